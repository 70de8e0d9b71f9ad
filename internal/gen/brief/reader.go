// Package brief reads a checked recipe and its files into what each stage is to do. If the holes
// don't fit, it finds by trial what would help.
package brief

import (
	"errors"
	"io/fs"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/flight"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
)

// A Reader is a recipe, with the means to open its inputs and to speak of its keys.
type Reader struct {
	Recipe recipe.Recipe
	Inputs Inputs
	Blame  refusal.Blame
	Warn   func(Warning)
	Memo   *Memo // it may be nil

	restraint restraint
	restyle   restyle
	hasty     bool  // as in LayOutQuickly
	tighten   int   // the first step at which a local revision draws its new holes
	spurned   []int // the holes of a revision, from 0, whose slots are left out
	opened    []int // the numbers of the holes of a revision that give up the landmarks that they are played through
}

// Inputs opens what a recipe names. The caller must change nothing that it returns.
type Inputs interface {
	// FS is where the files are, for a look at one before it is read.
	FS() fs.FS
	// Read returns a file of up to a size.
	Read(name string, maxBytes int64) ([]byte, error)
	// ReadHoles returns a hole file, or the sample course.
	ReadHoles(name string) ([]byte, error)
	// Model returns an artist's file, with its place in a course folder.
	Model(name string) (site.Model, error)
	// Base returns the course that is revised.
	Base() (*site.Course, error)
	// Settings returns copies of those that made that course, and of the recipe's own, in a form that can be compared.
	Settings() (was, now *recipe.Recipe)
}

// A Warning tells of something that was mended or overlooked.
type Warning struct {
	Key     string // of the recipe, if it is about one
	File    string // the input whose path the message may start with
	Message string
}

func (r Reader) warn(key, format string, args ...any) {
	r.Warn(Warning{Key: key, Message: r.Recipe.Units.Sprintf(format, args...)})
}

// Seed returns the seed of a stage's random numbers. The stage is a key of the recipe's seeds.
func (r Reader) Seed(stage string) uint64 {
	seed := r.Recipe.Seed
	if own := r.Recipe.Seeds.Get(stage); own != nil {
		seed = *own
	}
	return rng.Derive(uint64(seed), stage)
}

// Camera returns the options of the flythrough.
func (r Reader) Camera() flight.Options {
	c := r.Recipe.Camera
	return flight.Options{
		Options: camera.Options{Pace: c.Pace, FieldOfView: c.FieldOfView(), Seed: r.Seed("camera"), Directed: c.Directed()},
		Ball:    c.Ball == nil || *c.Ball,
	}
}

// CheckInputs reports the faults of the hole files and the heightmap, which no seed could mend.
func (r Reader) CheckInputs() error {
	_, err := r.Land()
	if err == nil && r.Recipe.Revise.From == "" {
		_, _, err = r.RunningOrder()
	}
	for i := range r.Recipe.Revise.Replace {
		_, fault := r.replacement(i)
		err = errors.Join(err, fault)
	}
	return err
}
