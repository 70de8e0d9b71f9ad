// Package viewer is the server of the page on which a course is tuned. It keeps the last good course,
// makes another when a setting or a file changes, and tells every open page.
package viewer

import (
	"bytes"
	"context"
	"fmt"
	"sync"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/web"
)

// generatingShare is about how much of the wait for a course goes before its scene is built.
const generatingShare = 0.75

// Options are the settings and callbacks of a Viewer. A callback may be nil.
type Options struct {
	// Shelf is the folder in which the page may save course folders. It can write nowhere else.
	Shelf string
	// Progress is told how the first course is coming on.
	Progress func(stage string, done float64)
	// Note is told of mistakes in the files, of each new course, and of what is saved.
	Note func(message string)
}

// A Viewer shows one recipe or saved course, and follows it as it changes.
type Viewer struct {
	options Options
	wake    chan struct{} // holds a value when another course is wanted
	saving  sync.Mutex

	mutex   sync.Mutex
	source  source
	read    *reading // of the latest attempt
	base    settings // what the recipe itself says
	tweaks  tweaks
	shown   *edition
	fault   string
	work    *progress // nil at rest
	abandon func()    // ends the attempt under way
	changed chan struct{}
}

// An edition is one good course. It never changes.
type edition struct {
	number   int
	course   *course.Course
	warnings []string
	scene    *web.Scene
	plan     func() ([]byte, error)
}

// Open loads the course folder at path, or generates from the recipe there.
func Open(ctx context.Context, path string, options Options) (*Viewer, error) {
	v := &Viewer{
		options: options, source: sourceAt(path), read: newReading(),
		wake: make(chan struct{}, 1), changed: make(chan struct{}), abandon: func() {},
	}
	if options.Progress == nil {
		options.Progress = func(string, float64) {}
	}
	var err error
	if v.shown, err = v.attempt(ctx, options.Progress); err != nil {
		return nil, err
	}
	for _, warning := range v.shown.warnings {
		v.notef("warning: %s", warning)
	}
	return v, nil
}

// Name returns the name of the course that is shown.
func (v *Viewer) Name() string { return v.edition().course.Name }

// Serve gives the page to those who hold the key, and follows the files, until ctx ends.
func (v *Viewer) Serve(ctx context.Context, server *web.Server, key web.Key) error {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	workers.Go(func() { v.follow(ctx) })
	workers.Go(func() { v.remake(ctx) })
	v.route(server, key)
	return server.Serve(ctx)
}

func (v *Viewer) edition() *edition {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.shown
}

// update changes the viewer's state, and lets the pages know.
func (v *Viewer) update(change func()) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	change()
	close(v.changed)
	v.changed = make(chan struct{})
}

// restart makes a change that calls for another course, and gives up any that is under way.
func (v *Viewer) restart(change func()) {
	v.update(func() {
		change()
		v.abandon()
		v.work = &progress{Stage: "reading"}
		select {
		case v.wake <- struct{}{}:
		default:
		}
	})
}

// remake makes each course that is asked for, one at a time.
func (v *Viewer) remake(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-v.wake:
		}
		attempt, abandon := context.WithCancel(ctx)
		v.update(func() { v.abandon = abandon })
		made, err := v.attempt(attempt, func(stage string, done float64) {
			v.update(func() { v.work = &progress{stage, done} })
		})
		var news string
		v.update(func() {
			if attempt.Err() == nil && len(v.wake) == 0 {
				news = v.conclude(made, err)
			}
		})
		abandon()
		if news != "" {
			v.notef("%s", news)
		}
	}
}

// conclude shows what came of an attempt, and describes it.
func (v *Viewer) conclude(made *edition, err error) string {
	if v.work, v.fault = nil, ""; err != nil {
		v.fault = err.Error()
		return v.fault
	}
	made.number, v.shown = v.shown.number+1, made
	return fmt.Sprintf("Showing %q (%s, seed %d)", made.course.Name, made.course.Theme, made.course.Seed)
}

// attempt makes a course from the files and the tweaks as they stand.
func (v *Viewer) attempt(ctx context.Context, report func(stage string, done float64)) (*edition, error) {
	e := &edition{number: 1}
	c, err := v.course(ctx, course.Options{
		Progress: func(stage string, done float64) { report(stage, generatingShare*done) },
		Warn:     func(message string) { e.warnings = append(e.warnings, message) },
	})
	if err != nil {
		return nil, err
	}
	report("scene", generatingShare)
	e.course = c
	e.plan = sync.OnceValues(func() ([]byte, error) {
		var svg bytes.Buffer
		err := export.Plan(&svg, c)
		return svg.Bytes(), err
	})
	e.scene, err = web.NewScene(ctx, c)
	return e, err
}

// course loads the saved course if nothing has changed it, and otherwise generates one.
func (v *Viewer) course(ctx context.Context, options course.Options) (*course.Course, error) {
	var from source
	var wanted tweaks
	files := newReading()
	v.update(func() { from, v.read = v.source, files })
	recipe, err := from.recipe(files)
	v.update(func() {
		if err == nil {
			base := settingsOf(recipe)
			v.tweaks, v.base = v.tweaks.yieldingTo(v.base, base), base
		}
		wanted = v.tweaks
	})
	if from.saved() && wanted.none() {
		c, loadErr := course.LoadFS(files, from.path)
		if loadErr == nil && err != nil {
			v.update(func() { v.base = settings{absent: true} })
		}
		return c, loadErr
	}
	if err != nil {
		return nil, err
	}
	wanted.apply(&recipe)
	return course.Generate(ctx, recipe, options)
}

func (v *Viewer) notef(format string, args ...any) {
	if v.options.Note != nil {
		v.options.Note(fmt.Sprintf(format, args...))
	}
}
