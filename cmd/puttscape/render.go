package main

import (
	"image/png"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

func renderCommand() command {
	return command{
		name: "render", args: "DIR", summary: "Draw a picture of a saved course",
		about: "Draws the course in DIR as a PNG, on the CPU. The overview and the views of holes choose their own\n" +
			"angle: one that the subject fills, lit from the side, with no tree in the way.",
		examples: []example{
			{"render out --resolution 3840x2160 -o poster.png", "The whole course, large"},
			{"render out --view hole:7 --hour 18:30 -o seven.png", "One hole in the evening sun"},
			{"render out --view holes -o sheet.png", "Every hole on one sheet"},
			{"render out --time 42 -o moment.png", "The flythrough, 42 seconds in"},
			{"render out --eye 4,2.5,9 --target 0,0,3 -o look.png", "Any view"},
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "view", Usage: "show `VIEW`: overview (the default), top, hole:N, or holes for a sheet of them all"},
			&cli.Float64Flag{Name: "time", Usage: "show the flythrough `SECONDS` in; with another view, move the water on so far"},
			&cli.StringFlag{Name: "eye", Usage: "look from `X,Y,Z`, in the metres of course.json"},
			&cli.StringFlag{Name: "target", Usage: "with --eye, look at `X,Y,Z`"},
			&cli.Float64Flag{Name: "fov", Usage: "with --eye, see `DEGREES` from the bottom of the picture to the top (45 if unset)"},
			hourFlag(), fineFlag(),
			&cli.StringFlag{Name: "resolution", Usage: "make the picture `WxH` pixels (1280x720 if unset)"},
			outputFlag("write the picture to `FILE.png`", ""),
		},
		choices: map[string][]string{"view": {"overview", "top", "holes", "hole:"}},
		run:     runRender,
	}
}

// A renderResult is the result of render.
type renderResult struct {
	File   string `json:"file"`
	View   string `json:"view"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

func runRender(c *call) error {
	dir, err := c.oneArg("a course folder")
	if err != nil {
		return err
	}
	options, err := c.pictureOptions()
	if err != nil {
		return err
	}
	path := c.String("output")
	if path == "" {
		return usagef("give the picture's file with -o, as in -o picture.png")
	} else if !strings.EqualFold(filepath.Ext(path), ".png") {
		return usagef("-o: the picture is a PNG, so %q should end in .png", path)
	}
	saved, err := course.Load(dir)
	if err != nil {
		return err
	}
	file, err := safefile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	img, err := export.Picture(c.ctx, saved, options)
	if err != nil {
		return err
	}
	if err := png.Encode(file, img); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	width, height := img.Rect.Dx(), img.Rect.Dy()
	return c.result(renderResult{path, options.View, width, height}, func() {
		c.printf("Wrote %s, %dx%d.\n", oneLine(path), width, height)
	})
}

func (c *call) pictureOptions() (o export.PictureOptions, err error) {
	o.Time, o.Fine = c.Float64("time"), c.Bool("fine")
	if o.Hour, err = c.hour(); err != nil {
		return o, err
	}
	if o.Width, o.Height, err = c.resolution(); err != nil {
		return o, err
	}
	if !c.IsSet("eye") && !c.IsSet("target") && !c.IsSet("fov") {
		o.View, err = c.view()
		return o, err
	}
	if c.IsSet("view") {
		return o, usagef("give either --view, or --eye and --target")
	} else if !c.IsSet("eye") || !c.IsSet("target") {
		return o, usagef("a view of your own needs both --eye and --target")
	}
	if fov := c.Float64("fov"); c.IsSet("fov") && (fov < 1 || fov > 170) {
		return o, usagef("--fov: must be from 1 to 170 degrees, not %g", fov)
	}
	o.View, o.FieldOfView = "free", c.Float64("fov")*math.Pi/180
	if o.Eye, err = c.position("eye"); err != nil {
		return o, err
	}
	o.Target, err = c.position("target")
	return o, err
}

func (c *call) view() (string, error) {
	if !c.IsSet("view") {
		if c.IsSet("time") {
			return "flight", nil
		}
		return "overview", nil
	}
	view := strings.ToLower(c.String("view"))
	if n, err := strconv.Atoi(strings.TrimLeft(view, "hole -_=")); err == nil {
		return "", usagef("--view: there is no view %q; did you mean hole:%d?", c.String("view"), n)
	}
	number, isHole := strings.CutPrefix(view, "hole:")
	if !isHole {
		return c.choice("view", "overview", "top", "holes", "flight", "hole:N")
	}
	n, err := parseWhole(number)
	if err != nil {
		return "", usagef("--view: give the hole's number, as in hole:7: %v", err)
	}
	return "hole:" + strconv.FormatInt(n, 10), nil
}

// position reads a flag such as 4,1.5,-2.
func (c *call) position(name string) (geom.Vec3, error) {
	var xyz []float64
	parts := strings.Split(strings.Trim(c.String(name), "[]() "), ",")
	for _, part := range parts {
		if x, err := parseNumber(part); err == nil {
			xyz = append(xyz, x)
		}
	}
	if len(parts) != 3 || len(xyz) != 3 {
		return geom.Vec3{}, usagef("%s: %q is not three numbers with commas between them", dashed(name), c.String(name))
	}
	return geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}, nil
}

// resolution reads --resolution, or returns zeros if it wasn't given.
func (c *call) resolution() (width, height int, err error) {
	if !c.IsSet("resolution") {
		return 0, 0, nil
	}
	return c.wholeSides("resolution", render.MaxSide)
}

func fineFlag() cli.Flag {
	return &cli.BoolFlag{Name: "fine", Usage: "take 16 samples a pixel, not 4, and up to four times as long"}
}

func hourFlag() cli.Flag {
	return &cli.StringFlag{Name: "hour", Usage: "light the course as at `HOUR`, such as 18:30 or 18.5; the sun is up from 5 to 19"}
}

// hour reads --hour. It returns 0 if it wasn't given, and 24 for midnight.
func (c *call) hour() (float64, error) {
	if !c.IsSet("hour") {
		return 0, nil
	}
	text := strings.TrimSpace(c.String("hour"))
	hour, err := parseNumber(text)
	if clock := regexp.MustCompile(`^(\d\d?):([0-5]\d)$`).FindStringSubmatch(text); clock != nil {
		hours, _ := strconv.Atoi(clock[1])
		minutes, _ := strconv.Atoi(clock[2])
		hour, err = float64(hours)+float64(minutes)/60, nil
	}
	if err != nil || hour < 0 || hour > 24 {
		return 0, usagef("--hour: %q is not a time of day from 0 to 24, such as 18:30 or 18.5", text)
	}
	if hour == 0 {
		return 24, nil
	}
	return hour, nil
}
