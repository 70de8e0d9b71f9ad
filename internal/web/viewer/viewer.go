// Package viewer is the server of the page on which a course is tuned and edited. It keeps the last good
// course, makes another when a setting or a file changes, revises it for each gesture, and tells every open page.
package viewer

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/web"
)

// generatingShare is about how much of the wait for a course goes before its scene is built.
const generatingShare = 0.75

// Options are the settings and callbacks of a Viewer. A callback may be nil.
type Options struct {
	// SaveDir is the folder in which the page may save course folders. It can write nowhere else.
	SaveDir string
	// Theme, unless it is empty, takes the place of the recipe's: a built-in theme's name, or a file's path.
	Theme string
	// Assets gives the paths of models that stand in for ours, by kind. They are shown, but not saved.
	Assets map[string]string
	// Progress is told the progress of the first course.
	Progress func(stage string, done float64)
	// Note is told of mistakes in the files, of each new course, and of what is saved.
	Note func(message string)
}

// A Viewer shows one recipe or saved course, and follows it as it changes.
type Viewer struct {
	options Options
	wake    chan struct{} // holds a value when another course is wanted
	turn    chan struct{} // holds a value while a build, an edit or a save is under way
	saver   saver

	mutex       sync.Mutex
	source      source
	files       *trackingFS // what the latest build has read
	assetFiles  []string    // the absolute paths of all that the assets have read
	base        settings    // what the recipe itself says
	badRecipe   bool        // the latest build could not read it
	tweaks      tweaks
	shown       *edition
	fault       string
	refused     map[string]string // by setting, if the latest build failed
	work        *progress         // nil at rest
	cancelBuild func()
	changed     chan struct{} // closed and replaced at each update

	history  history   // changed only by whoever has the turn, who may read it without the mutex
	editWork *progress // nil unless an edit is under way
	released *step     // whose edits the next build may drop
	outdated bool      // the files give another course than the one that was edited
}

// Open loads the course folder at path, or generates from the recipe there. With no path it makes a
// small course, to try a theme on.
func Open(ctx context.Context, path string, options Options) (*Viewer, error) {
	v := &Viewer{
		options: options, source: sourceAt(ctx, path), files: newTrackingFS(), saver: saver{export: export.Folder},
		wake: make(chan struct{}, 1), turn: make(chan struct{}, 1), changed: make(chan struct{}), cancelBuild: func() {},
	}
	if options.Progress == nil {
		options.Progress = func(string, float64) {}
	}
	made, err := v.build(ctx, options.Progress)
	if err != nil {
		return nil, err
	}
	v.finishBuild(made, nil)
	for _, warning := range v.shown.warnings {
		v.notef("warning: %s", warning)
	}
	return v, nil
}

// Name returns the name of the course that is shown.
func (v *Viewer) Name() string { return v.edition().Name }

// Serve serves the page to clients that have the key, and watches the files, until ctx ends.
func (v *Viewer) Serve(ctx context.Context, server *web.Server, key web.Key) error {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	workers.Go(func() { v.watch(ctx) })
	workers.Go(func() { v.buildLoop(ctx) })
	workers.Go(func() { v.keepRescue(ctx) })
	v.route(ctx, server, key)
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

// rebuild makes a change that calls for another course.
func (v *Viewer) rebuild(change func()) {
	v.update(func() {
		change()
		v.wantBuild()
	})
}

// wantBuild asks for another course, and cancels any build that is under way. The mutex must be held.
func (v *Viewer) wantBuild() {
	v.cancelBuild()
	v.work, v.refused = &progress{Stage: "reading"}, nil
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

// buildLoop builds each course that is asked for, one at a time.
func (v *Viewer) buildLoop(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-v.wake:
		}
		done, err := v.takeTurn(ctx)
		if err != nil {
			return
		}
		buildCtx, cancel := context.WithCancel(ctx)
		v.update(func() { v.cancelBuild = cancel })
		made, err := v.build(buildCtx, func(stage string, done float64) {
			v.update(func() { v.work = &progress{stage, done} })
		})
		var note string
		v.update(func() {
			if buildCtx.Err() == nil && len(v.wake) == 0 {
				note = v.finishBuild(made, err)
			}
		})
		cancel()
		done()
		if note != "" {
			v.notef("%s", note)
		}
	}
}

// A built is the result of a build that succeeded.
type built struct {
	edition  *edition // nil if the one that is shown stays
	history  *history // nil if the edits stay
	outdated bool
}

// finishBuild publishes the result of a build, and returns a note of it. The mutex must be held.
func (v *Viewer) finishBuild(made built, err error) string {
	if v.work, v.fault, v.released = nil, "", nil; err != nil {
		v.fault = err.Error()
		if !v.badRecipe {
			v.refused = refusals(err, v.settings(), v.shown.settings)
		}
		return v.fault
	}
	if v.outdated = made.outdated; made.history != nil {
		v.history = *made.history
	}
	if made.edition != nil {
		v.publish(made.edition)
	}
	switch {
	case made.outdated:
		return "The files have changed. The page keeps its unsaved edits, and asks what to do."
	case made.edition == nil:
		return ""
	}
	return fmt.Sprintf("Showing %q (%s, seed %d)", v.shown.Name, v.shown.Theme, v.shown.Seed)
}

// build makes a course from the present files and tweaks, and its scene unless edits stand in the way.
func (v *Viewer) build(ctx context.Context, report func(stage string, done float64)) (made built, err error) {
	var warnings []string
	c, err := v.course(ctx, course.Options{
		Progress: func(stage string, done float64) { report(stage, generatingShare*done) },
		Warn:     func(message string) { warnings = append(warnings, message) },
	})
	if err != nil {
		return made, err
	}
	if warnings == nil { // it was loaded; Generate's own warnings are preferred for their fuller places
		warnings = c.Audit.Warnings
	}
	var yields bool
	switch yields, made.outdated = v.yieldsTo(c); {
	case yields:
		made.history = new(newHistory(c, warnings))
	case len(v.options.Assets) > 0: // one of them may be what changed
		c, warnings = v.history.current().course, v.history.current().warnings
	default:
		return made, nil
	}
	made.edition, err = v.newEdition(ctx, c, warnings, report)
	return made, err
}

// followAsset watches one of an asset's files, and those of earlier builds, since a side file may be missing only for now.
func (v *Viewer) followAsset(path string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if !slices.Contains(v.assetFiles, absolute(path)) {
		v.assetFiles = append(v.assetFiles, absolute(path))
	}
	for _, name := range v.assetFiles {
		_, _ = v.files.Stat(name) // which records it
	}
}

// course loads the saved course if nothing has changed it, and otherwise generates one.
func (v *Viewer) course(ctx context.Context, options course.Options) (*course.Course, error) {
	var from source
	var wanted tweaks
	files := newTrackingFS()
	v.update(func() { from, v.files = v.source, files })
	recipe, err := from.recipe(files)
	recipe.Theme = cmp.Or(filepath.ToSlash(v.options.Theme), recipe.Theme)
	v.update(func() {
		if v.badRecipe = err != nil; err == nil {
			base := settingsOf(recipe)
			v.tweaks, v.base = v.tweaks.withoutEdited(v.base, base), base
		}
		wanted = v.tweaks
	})
	if from.saved() && wanted.none() && v.options.Theme == "" {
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
