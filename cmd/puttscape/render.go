package main

import (
	"image"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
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
			{"render out --view tee:3 --aperture 0.7 --exposure 0.5 -o tee.png", "A player's view, with depth of field"},
			{"render out --view gate --passes depth,normal,id -o gate.png", "The entrance, with passes for a compositor"},
			{"render out --view holes -o sheet.png", "Every hole on one sheet"},
			{"render out --time 42 -o moment.png", "The flythrough, 42 seconds in"},
			{"render out --eye 4,2.5,9 --target 0,0,3 -o look.png", "Any view"},
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "view", Usage: "show `VIEW`: overview (the default), top, hole:N, tee:N, gate, or holes for a sheet of them all"},
			&cli.Float64Flag{Name: "time", Usage: "show the flythrough `SECONDS` in; with another view, move the water on so far"},
			&cli.StringFlag{Name: "eye", Usage: "look from `X,Y,Z`, in the metres of course.json"},
			&cli.StringFlag{Name: "target", Usage: "with --eye, look at `X,Y,Z`"},
			&cli.Float64Flag{Name: "fov", Usage: "with --eye, see `DEGREES` from the bottom of the picture to the top (45 if unset)"},
			hourFlag(), exposureFlag(),
			&cli.StringFlag{Name: "aperture", Usage: "blur what is out of focus as a full-frame camera does at the f-number `N`, such as 1.4"},
			&cli.Float64Flag{Name: "focus", Usage: "with --aperture, focus `METRES` away (on the view's subject if unset)"},
			&cli.StringFlag{Name: "passes", Usage: "also write `PASSES` beside the picture: any of depth, normal and id, with commas between"},
			fineFlag(), assetFlag(),
			&cli.StringFlag{Name: "resolution", Usage: "make the picture `WxH` pixels (1280x720 if unset)"},
			outputFlag("write the picture to `FILE.png`", ""),
		},
		choices: map[string][]string{"view": {"overview", "top", "holes", "hole:", "tee:", "gate"}, "passes": passNames()},
		run:     runRender,
	}
}

// A renderResult is the result of render.
type renderResult struct {
	File   string        `json:"file"`
	View   string        `json:"view"`
	Width  int           `json:"width"`
	Height int           `json:"height"`
	Passes *passesResult `json:"passes,omitempty"`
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
	if err := c.readLens(&options); err != nil {
		return err
	}
	if options.Assets, err = c.assets(); err != nil {
		return err
	}
	options.Warn = c.warn
	passes, err := c.passes()
	if err != nil {
		return err
	}
	if len(passes) > 0 && options.View == "holes" {
		return usagef("--passes: a sheet has many cameras; draw each hole with --view hole:N")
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
	files, err := createPictureFiles(path, passes)
	if err != nil {
		return err
	}
	defer files.discard()
	return c.writePicture(saved, options, files)
}

func (c *call) writePicture(saved *course.Course, options export.PictureOptions, files *pictureFiles) (err error) {
	var img *image.RGBA
	var passes *export.Passes
	if len(files.passes) > 0 {
		img, passes, err = export.PictureWithPasses(c.ctx, saved, options)
	} else {
		img, err = export.Picture(c.ctx, saved, options)
	}
	if err != nil {
		return err
	}
	result := renderResult{File: files.paths[0], View: options.View, Width: img.Rect.Dx(), Height: img.Rect.Dy()}
	if result.Passes, err = files.write(img, passes); err != nil {
		return err
	}
	return c.result(result, func() {
		c.printf("Wrote %s, %dx%d.\n", oneLine(result.File), result.Width, result.Height)
		if result.Passes == nil {
			return
		}
		c.printf("Its passes are %s.\n", oneLine(strings.Join(files.paths[1:], ", ")))
		if unit := result.Passes.DepthUnit; unit > 0 {
			c.printf("Each step of depth is %g m.\n", unit)
		}
	})
}

// readLens reads --exposure, --aperture and --focus.
func (c *call) readLens(o *export.PictureOptions) (err error) {
	if o.Exposure, err = c.exposure(); err != nil {
		return err
	}
	if c.IsSet("aperture") {
		text := c.String("aperture")
		o.Aperture, err = parseNumber(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(text), "f"), "/"))
		if err != nil || o.Aperture < render.MinAperture || o.Aperture > render.MaxAperture {
			return usagef("--aperture: %q is not an f-number from %g to %d, such as 1.4 or f/1.4", text, render.MinAperture, render.MaxAperture)
		}
	}
	switch o.Focus = c.Float64("focus"); {
	case !c.IsSet("focus"):
	case o.Focus < render.MinFocus || o.Focus > render.MaxFocus:
		return usagef("--focus: must be from %g to %d metres, not %g", render.MinFocus, render.MaxFocus, o.Focus)
	case o.Aperture == 0:
		return usagef("--focus: everything is sharp without --aperture; try --aperture 1.4")
	}
	return nil
}

func exposureFlag() cli.Flag {
	return &cli.Float64Flag{Name: "exposure", Usage: "brighten by `STOPS`, each of which doubles the light; darken with -1"}
}

func (c *call) exposure() (float64, error) {
	stops := c.Float64("exposure")
	if render.CheckExposure(stops) != nil {
		return 0, usagef("--exposure: must be from %d to %d stops, not %g", -render.MaxExposure, render.MaxExposure, stops)
	}
	return stops, nil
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
	kind := "hole"
	if strings.HasPrefix(view, "tee") {
		kind = "tee"
	}
	if n, err := strconv.Atoi(strings.TrimLeft(view, kind+" -_=")); err == nil {
		return "", usagef("--view: there is no view %q; did you mean %s:%d?", c.String("view"), kind, n)
	}
	number, numbered := strings.CutPrefix(view, kind+":")
	if !numbered {
		return c.choice("view", "overview", "top", "holes", "flight", "gate", "hole:N", "tee:N")
	}
	n, err := parseWhole(number)
	if err != nil {
		return "", usagef("--view: give the hole's number, as in %s:7: %v", kind, err)
	}
	return kind + ":" + strconv.FormatInt(n, 10), nil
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
	hour, err := lighting.ParseHour(c.String("hour"))
	if err != nil {
		return 0, usagef("--hour: %v", err)
	}
	return hour, nil
}
