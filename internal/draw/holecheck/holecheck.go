// Package holecheck gathers the holes and the faults of hole files, and draws the one on the other.
package holecheck

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/samples"
)

// A Report is what some hole files hold.
type Report struct {
	Holes            []Hole
	Warnings, Errors []string
}

// A Hole is a hole as far as it could be read.
type Hole struct {
	hole.Hole
	File      string
	Estimated bool // its par comes from a playtest

	warnings, errors []hole.Fault
}

// ReadFile reads a hole file, or the sample course if the path is its name and no file's.
func ReadFile(path string) (hole.File, error) {
	if path == samples.CourseName {
		if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
			return hole.Parse(path, samples.Course())
		}
	}
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		return hole.File{}, fmt.Errorf("%s: this is a recipe, not a hole file; give it to generate, and then name the holes.golf that it writes", path)
	}
	if _, err := os.Stat(filepath.Join(path, folder.Index)); err == nil {
		return hole.File{}, fmt.Errorf("%s: this is a course folder; its holes are in %s", path, filepath.Join(path, folder.Holes))
	}
	return hole.ReadFile(path)
}

// Files reads hole files, and playtests each hole that has no par, unless its file has errors. Its own
// error is only ever the context's.
func Files(ctx context.Context, paths []string) (Report, error) {
	var r Report
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return r, err
		}
		r.add(path)
	}
	err := parallel.For(ctx, len(r.Holes), func(i int) {
		if h := &r.Holes[i]; h.Estimated {
			h.Par, _ = holegen.EstimatePar(h.Hole)
		}
	})
	return r, err
}

func (r *Report) add(path string) {
	file, err := ReadFile(path)
	holes := make([]Hole, len(file.Holes))
	for i, h := range file.Holes {
		if holes[i] = (Hole{Hole: h, File: path, Estimated: h.Par == 0 && err == nil}); h.Name == "" {
			holes[i].Name = fmt.Sprintf("Hole %d", len(r.Holes)+i+1)
		}
	}
	for _, f := range file.Warnings {
		if r.Warnings = append(r.Warnings, f.String()); f.Hole > 0 && f.Hole <= len(holes) {
			holes[f.Hole-1].warnings = append(holes[f.Hole-1].warnings, f)
		}
	}
	faults, listed := errors.AsType[hole.Faults](err)
	for _, f := range faults {
		if r.Errors = append(r.Errors, f.String()); f.Hole > 0 && f.Hole <= len(holes) {
			holes[f.Hole-1].errors = append(holes[f.Hole-1].errors, f)
		}
	}
	if err != nil && !listed {
		r.Errors = append(r.Errors, err.Error())
	}
	r.Holes = append(r.Holes, holes...)
}
