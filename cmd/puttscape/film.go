package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/format/video"
)

func filmCommand() command {
	return command{
		name: "film", args: "DIR", summary: "Draw the flythrough of a saved course, a trailer, or your own shots",
		about: "Draws the flythrough of the course in DIR, on the CPU, with a caption for each hole. An MP4 needs the\n" +
			"ffmpeg program. A GIF or a folder of numbered PNGs needs nothing more. A trailer is cut from the course's\n" +
			"best sights; with -o FILE.toml its shots are written to edit, in the form that --shots reads.",
		examples: []example{
			{"film out -o course.mp4", "The whole flythrough"},
			{"film out --shot hole:7 -o seven.gif", "One hole's flight"},
			{"film out --trailer 20 -o trailer.mp4", "Its best sights, and a title card"},
			{"film out --trailer 20 -o shots.toml", "That trailer's shots, to edit"},
			{"film out --shots shots.toml -o mine.mp4", "Your own shots"},
			{"film out --from 10 --to 20 --resolution 1920x1080 -o frames/", "Ten seconds, as numbered PNGs"},
		},
		flags: []cli.Flag{
			&cli.Float64Flag{Name: "trailer", Usage: "cut the course's best sights to `SECONDS`, with a title card"},
			shotsFlag("film the shots that `FILE.toml` lists"),
			&cli.StringFlag{Name: "font", Usage: "set titles in the typeface `FILE.ttf`"},
			&cli.Float64Flag{Name: "from", Usage: "start `SECONDS` into the film"},
			&cli.Float64Flag{Name: "to", Usage: "end `SECONDS` into the film"},
			&cli.StringFlag{Name: "shot", Usage: "film one `SHOT`: opening, hole:N, transition:N (from hole N to the next) or closing"},
			&cli.Float64Flag{Name: "fps", Usage: "draw `N` frames a second (30 if unset, or 20 for a GIF)"},
			&cli.StringFlag{Name: "resolution", Usage: "make the frames `WxH` pixels (1280x720 if unset, or 480x270 for a GIF)"},
			hourFlag(), exposureFlag(), fineFlag(), assetFlag(),
			&cli.BoolFlag{Name: "no-captions", Usage: "leave out the holes' numbers, names and pars"},
			outputFlag("write the film to `PATH`: FILE.mp4, FILE.gif or FOLDER/; or a trailer's shots to FILE.toml", ""),
		},
		choices: map[string][]string{"shot": {"opening", "hole:", "transition:", "closing"}},
		run:     runFilm,
	}
}

func shotsFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "shots", Usage: usage}
}

// shots reads --shots.
func (c *call) shots() (string, error) {
	if c.IsSet("shots") && c.String("shots") == "" {
		return "", usagef("--shots: name a shots file")
	}
	return c.String("shots"), nil
}

// A filmResult is the result of film.
type filmResult struct {
	File   string  `json:"file"`
	Frames int     `json:"frames"`
	From   float64 `json:"from"`
	To     float64 `json:"to"`
}

func runFilm(c *call) error {
	dir, err := c.oneArg("a course folder")
	if err != nil {
		return err
	}
	options, err := c.filmOptions()
	if err != nil {
		return err
	}
	wanted, err := c.shot()
	if err != nil {
		return err
	}
	path := c.String("output")
	if path == "" {
		return usagef("give the film's file or folder with -o, as in -o film.mp4")
	} else if namesRecipe(path) {
		return writeTrailerShots(c, dir, path, options)
	}
	if _, err := video.KindOf(path); err != nil {
		return usagef("-o: %v", err)
	}
	saved, err := course.Load(dir)
	if err != nil {
		return err
	}
	if wanted.Kind != "" && saved.Flight != nil {
		if options.From, options.To, err = findShot(saved, wanted); err != nil {
			return err
		}
	}
	length, whole := filmLength(saved, options)
	var frames int
	show := c.filmProgress()
	options.Progress = func(done, all int) {
		frames = all
		show(done, all)
	}
	if err := export.Film(c.ctx, saved, path, options); err != nil {
		return err
	}
	to := min(length, cmp.Or(options.To, length))
	return c.result(filmResult{path, frames, options.From, to}, func() {
		c.printf("Wrote %s: %s, from %.1f to %.1f s%s.\n", oneLine(path), spelling.Counted(frames, "frame"), options.From, to, whole)
	})
}

// filmLength returns the seconds of the whole of a film, and for the flythrough the words that say so. It leaves
// any mistake for export.Film to report.
func filmLength(saved *course.Course, options export.FilmOptions) (seconds float64, words string) {
	switch {
	case options.Shots != "":
		if list, err := edit.Read(options.Shots); err == nil {
			seconds = list.Length(saved.Flight)
		}
		return seconds, ""
	case options.Trailer != 0 || saved.Flight == nil:
		return options.Trailer, ""
	}
	return saved.Flight.Duration(), fmt.Sprintf(" of the flight's %.1f", saved.Flight.Duration())
}

// writeTrailerShots writes a trailer as a shots file. It replaces none, since the one there may have been edited.
func writeTrailerShots(c *call, dir, path string, options export.FilmOptions) error {
	if options.Trailer == 0 {
		return usagef("-o: only a trailer is written as a shots file; add --trailer SECONDS, or end the name in .mp4 or .gif")
	} else if c.IsSet("from") || c.IsSet("to") {
		return usagef("a shots file holds the whole trailer, so leave out --from and --to")
	} else if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s is there already, and may hold your edits; delete it, or choose another name", path)
	}
	saved, err := course.Load(dir)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := export.TrailerShots(c.ctx, &text, saved, options); err != nil {
		return err
	}
	if err := safefile.WriteNew(path, text.Bytes()); err != nil {
		return err
	}
	return c.result(filmResult{File: path, To: options.Trailer}, func() {
		c.printf("Wrote %s: the shots of a trailer of %g s. Edit it, and film it with --shots.\n", oneLine(path), options.Trailer)
	})
}

func (c *call) filmOptions() (o export.FilmOptions, err error) {
	o = export.FilmOptions{
		From: c.Float64("from"), To: c.Float64("to"), FPS: c.Float64("fps"),
		Trailer: c.Float64("trailer"), Font: c.String("font"), Fine: c.Bool("fine"), NoCaptions: c.Bool("no-captions"), Warn: c.warn,
	}
	if o.Exposure, err = c.exposure(); err != nil {
		return o, err
	}
	if o.Shots, err = c.shots(); err != nil {
		return o, err
	}
	switch {
	case c.IsSet("trailer") && c.IsSet("shots"):
		return o, usagef("give either --trailer or --shots")
	case c.IsSet("shot") && (c.IsSet("trailer") || c.IsSet("shots")):
		return o, usagef("--shot picks a part of the flythrough; for a part of any other film, give --from and --to")
	case c.IsSet("trailer") && !(o.Trailer >= edit.MinTrailer && o.Trailer <= edit.MaxTrailer):
		return o, usagef("--trailer: must be from %d to %d seconds, not %g", edit.MinTrailer, edit.MaxTrailer, o.Trailer)
	case namesRecipe(c.String("shot")):
		return o, usagef("--shot picks a part of the flythrough; for a file of shots, write --shots")
	case c.IsSet("shot") && (c.IsSet("from") || c.IsSet("to")):
		return o, usagef("give either --shot, or --from and --to")
	case o.From < 0:
		return o, usagef("--from: must be 0 or more, not %g", o.From)
	case c.IsSet("to") && o.To <= o.From:
		return o, usagef("--to: must be later than the start at %g s, not %g", o.From, o.To)
	case c.IsSet("fps") && o.FPS <= 0:
		return o, usagef("--fps: must be above zero, not %g", o.FPS)
	}
	if o.Hour, err = c.hour(); err != nil {
		return o, err
	}
	if o.Assets, err = c.assets(); err != nil {
		return o, err
	}
	o.Width, o.Height, err = c.resolution()
	return o, err
}

// shot reads --shot as a kind and a hole.
func (c *call) shot() (camera.Shot, error) {
	if !c.IsSet("shot") {
		return camera.Shot{}, nil
	}
	// The names in course.json, such as hole_03, serve too.
	word, number, numbered := strings.Cut(strings.ReplaceAll(c.String("shot"), "_", ":"), ":")
	word, err := oneOf("--shot", word, []string{"opening", "hole", "transition", "closing"})
	shot := camera.Shot{Kind: camera.Kind(word)}
	switch {
	case err != nil:
		return shot, err
	case shot.Kind == camera.Hole || shot.Kind == camera.Transition:
		n, err := parseWhole(number)
		if err != nil {
			return shot, usagef("--shot: give the hole's number, as in %s:7", word)
		}
		shot.Hole = int(n)
	case numbered:
		return shot, usagef("--shot: the %s takes no number", word)
	}
	return shot, nil
}

func findShot(saved *course.Course, wanted camera.Shot) (from, to float64, err error) {
	shots, last := saved.Flight.Shots, len(saved.Holes)
	if i := slices.IndexFunc(shots, func(s camera.Shot) bool { return s.Kind == wanted.Kind && s.Hole == wanted.Hole }); i >= 0 {
		return shots[i].Start, shots[i].End, nil
	}
	if wanted.Kind == camera.Transition && wanted.Hole == last {
		return 0, 0, fmt.Errorf("hole %d is the last, so no transition leaves it; the shot after it is the closing", last)
	}
	return 0, 0, fmt.Errorf("the flight has no such shot; the course's holes are numbered 1 to %d", last)
}

// filmProgress shows a bar on a terminal. Elsewhere, since a film can take an hour, it logs a line now and then.
func (c *call) filmProgress() func(done, frames int) {
	const interval = 10 * time.Second
	var start, logged time.Time
	return func(done, frames int) {
		c.progress(fmt.Sprintf("frame %d/%d", done, frames), float64(done)/float64(frames))
		if now := time.Now(); done == 0 {
			start, logged = now, now
		} else if !c.terminal && !c.quiet && now.Sub(logged) >= interval && done < frames {
			left := now.Sub(start) / time.Duration(done) * time.Duration(frames-done)
			c.notef("frame %d of %d, about %s left", done, frames, left.Round(time.Second))
			logged = now
		}
	}
}
