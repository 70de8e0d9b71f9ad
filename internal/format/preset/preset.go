// Package preset makes the files with which a course goes into an engine or a modelling tool: the
// scene with its colliders and markers, a heightmap with masks, a list of plants, and a note of the steps.
// The preset for CAD has a builder's drawings and tables in their place.
package preset

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Options say what to make. They are those of export.EngineOptions, which explains them.
type Options struct {
	Engine, Detail string
	Hole           int
	Without        []string
	Loose, Markers bool
	Assets         map[string]string
	Shots          edit.Edit // each with its camera
	Progress       func(stage string, done float64)
	Warn           func(message string)
}

// Details returns the levels of detail, from the least.
func Details() []string { return []string{"low", "medium", "high"} }

// Groups returns the things that can be left out.
func Groups() []string { return append(scene.Groups(), "sun", "camera", "colliders", "heightmap") }

// An Output is the files of a preset, by their slash-separated names.
type Output struct {
	Files map[string][]byte
	// Triangles is how many the scene draws, counting a shared mesh each time and colliders not at all.
	Triangles int
}

// A job is one preset in the making.
type job struct {
	Options
	engine engine
	detail scene.Detail
	set    *scene.Set
	files  map[string][]byte
	facts  facts
}

// Make returns the files of a preset.
func Make(ctx context.Context, c *site.Course, options Options) (Output, error) {
	if options.Progress == nil {
		options.Progress = func(string, float64) {}
	}
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	if options.Engine == CAD {
		return makeCAD(ctx, c, options)
	}
	j, err := newJob(options)
	if err != nil {
		return Output{}, err
	}
	j.Progress("modelling", 0)
	j.set, err = scene.Compose(ctx, c, scene.Options{
		Detail: j.detail, Hole: j.Hole, Compact: j.engine.compact, Assets: scene.Assets{Paths: j.Assets, Warn: j.Warn},
		Apart: func(theme.Species) bool { return j.Markers || j.engine.compact }, // to be emptied or instanced
	})
	if err != nil {
		return Output{}, err
	}
	j.Progress("writing the scene", 0.35)
	if err := j.writeScene(ctx); err != nil {
		return Output{}, err
	}
	if j.keeps("heightmap") {
		j.Progress("writing the heightmap", 0.6)
		if err := j.writeLand(ctx); err != nil {
			return Output{}, err
		}
	}
	j.writePlantList()
	if err := j.writeNotes(); err != nil {
		return Output{}, err
	}
	j.Progress("writing the notes", 1)
	return Output{j.files, j.facts.Triangles}, nil
}

func newJob(options Options) (*job, error) {
	j := &job{Options: options, files: map[string][]byte{}}
	index, err := find("engine", j.Engine, Targets())
	if err != nil {
		return nil, err
	}
	j.engine, j.Detail = engines()[index], cmp.Or(j.Detail, "medium")
	if index, err = find("level of detail", j.Detail, Details()); err != nil {
		return nil, err
	}
	j.detail = scene.Low + scene.Detail(index)
	for _, group := range j.Without {
		if _, err := find("group", group, Groups()); err != nil {
			return nil, err
		}
	}
	if j.Hole != 0 && !j.keeps("holes") {
		j.Warn(fmt.Sprintf("the holes are left out, so this is only the land round hole %d", j.Hole))
	}
	return j, nil
}

// find returns the index of a word, or an error that says what there is.
func find(what, word string, known []string) (int, error) {
	if index := slices.Index(known, word); index >= 0 {
		return index, nil
	}
	if nearest, likely := spelling.Nearest(word, known); likely {
		return 0, fmt.Errorf("there is no %s %q; did you mean %s?", what, word, nearest)
	}
	return 0, fmt.Errorf("there is no %s %q; choose from %s", what, word, strings.Join(known, ", "))
}

func (j *job) keeps(group string) bool { return !slices.Contains(j.Without, group) }
