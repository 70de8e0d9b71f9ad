package main

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/base/safefile"
)

// A growthFilm is what --growth asks of generate. A saved course keeps its plants but not the turns
// that grew them, so only generate can show those.
type growthFilm struct {
	path   string // or "" if none is wanted
	frames []course.GrowthFrame
}

func growthFilmOf(c *call) (*growthFilm, error) {
	path := c.String("growth")
	if path != "" && !strings.EqualFold(filepath.Ext(path), ".gif") {
		return nil, usagef("--growth: %q must end in .gif", path)
	}
	return &growthFilm{path: path}, nil
}

// recording returns options that keep the turns, if they are wanted.
func (g *growthFilm) recording(options course.Options) course.Options {
	if g.path != "" {
		options.Growth = func(frames []course.GrowthFrame) { g.frames = frames }
	}
	return options
}

func (g *growthFilm) write(c *call, made *course.Course) error {
	if g.path == "" {
		return nil
	}
	c.progress("growth", 1)
	return safefile.WriteFunc(g.path, func(w io.Writer) error { return export.Growth(c.ctx, w, made, g.frames) })
}
