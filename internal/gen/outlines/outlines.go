// Package outlines reads the drawings that a recipe names, and brings their boundaries and areas
// into the designer's coordinates, in metres.
package outlines

import (
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
)

// A Reader opens the drawings of a recipe, each once.
type Reader struct {
	Recipe *recipe.Recipe // which is not changed
	Open   func(name string, maxBytes int64) ([]byte, error)
	Blame  refusal.Blame
	Survey Survey
	// Kept is the system of the course that is revised, if it has one.
	Kept int

	Found
	drawings map[string]*drawing
}

// A Survey is what the land's file says of its coordinates.
type Survey struct {
	EPSG   int
	Name   string  // of a system that has no code
	Metres float64 // in its unit, or 0 if it states none
}

// Found is what the drawings hold. Its corners are [x, y], as a recipe has them.
type Found struct {
	EPSG      int // of the designer's coordinates; 0 if nothing says
	Boundary  [][]float64
	KeepClear [][][]float64
	Ponds     []Pond
	// Trees and Buildings hold those that each table of the recipe stands for, with only what the drawing says.
	Trees     map[int][]recipe.Tree
	Buildings map[int][]recipe.Building
	Warnings  []Warning
}

// A Pond is one of the outlines that a table of the recipe stands for.
type Pond struct {
	Table   int // from 0
	Outline [][]float64
}

// A Warning is about a key of the recipe.
type Warning struct{ Key, Message string }

// A Source is a layer that a recipe names.
type Source struct {
	File, Layer       string // the boundary's file, and all of a file, if they are ""
	FileKey, LayerKey string
}

// key returns the one to blame for what the layer holds.
func (s Source) key() string {
	if s.Layer == "" {
		return s.FileKey
	}
	return s.LayerKey
}

// subject names it in a message. A warning is kept with the course, so the file has no folder.
func (s Source) subject() string {
	if s.Layer == "" {
		return folder.PortableName(s.File)
	}
	return fmt.Sprintf("%s, layer %.60q", folder.PortableName(s.File), s.Layer)
}

func (r *Reader) fault(s Source, format string, args ...any) error {
	return r.Blame(s.key(), "%s: "+format, append([]any{s.subject()}, args...)...)
}

func (r *Reader) warn(s Source, format string, args ...any) {
	r.Warnings = append(r.Warnings, Warning{s.key(), s.subject() + ": " + r.Recipe.Units.Sprintf(format, args...)})
}

// Read fills in what is Found. The keys that name drawings must have been checked.
func (r *Reader) Read() error {
	if err := r.settleSystem(); err != nil {
		return err
	}
	plot := r.Recipe.Site
	if plot.BoundaryFile != "" {
		if err := r.readBoundary(Source{plot.BoundaryFile, plot.BoundaryLayer, boundaryKey, "site.boundary_layer"}); err != nil {
			return err
		}
	}
	var errs []error
	layers := plot.KeepClearLayers
	if len(layers) == 0 && plot.KeepClearFile != "" {
		layers = []string{""}
	}
	for i, layer := range layers {
		errs = append(errs, r.readKeepClear(r.complete(Source{plot.KeepClearFile, layer, "site.keep_clear_file", tomlbind.Item("site.keep_clear_layers", i)})))
	}
	for i, pond := range r.Recipe.Ponds {
		if key := tomlbind.Item("pond", i); pond.Drawn() {
			errs = append(errs, r.readPonds(r.complete(Source{pond.File, pond.Layer, key + ".file", key + ".layer"}), i))
		}
	}
	return errors.Join(append(errs, r.readExisting()...)...)
}

const boundaryKey = "site.boundary_file"

// complete gives a source with no file that of the boundary.
func (r *Reader) complete(s Source) Source {
	if s.File == "" {
		s.File, s.FileKey = r.Recipe.Site.BoundaryFile, boundaryKey
	}
	return s
}

// Apply puts what was found in a recipe, as if it had been typed there. Ponds, trees and buildings are left to the caller.
func (f Found) Apply(r *recipe.Recipe) {
	r.EPSG = f.EPSG
	if f.Boundary != nil {
		r.Site.Boundary = f.Boundary
	}
	if f.KeepClear != nil {
		r.Site.KeepClear = slices.Concat(r.Site.KeepClear, f.KeepClear)
	}
}
