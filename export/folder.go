// Package export writes a course in the forms that people use: a glTF scene, pictures, a film, a
// plan and a scorecard.
package export

import (
	"bytes"
	"context"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/draw/plan"
	"github.com/puttscape/puttscape/internal/draw/svg"
	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site"
)

// FolderOptions are the callbacks of Folder. Either may be nil.
type FolderOptions struct {
	// Progress is told the name of the stage under way, and the share of the work that is done.
	Progress func(stage string, done float64)
	// Warn is told where someone else's file was in the way, what is amiss with the theme's models, and if the
	// GLB's motion can't loop without a jump.
	Warn func(message string)
}

// Folder writes the saved course to dir, and with it course.glb, preview.png, plan.svg and
// scorecard.csv. It returns the paths of the files at the top of the folder, in order of name.
//
// All are made before any is written, so if it fails or ctx ends, an earlier course in dir is left
// whole. Other people's files are left alone.
func Folder(ctx context.Context, c *course.Course, dir string, options FolderOptions) ([]string, error) {
	files, warnings, err := folderFiles(ctx, c, options.Progress)
	if err != nil {
		return nil, err
	}
	model, err := site.Of(c)
	if err != nil {
		return nil, err
	}
	result, err := coursefile.Replace(ctx, dir, files, model.Theme)
	if err != nil {
		return nil, err
	}
	for _, warning := range append(warnings, result.Warnings...) {
		if options.Warn != nil {
			options.Warn(warning)
		}
	}
	var paths []string
	for _, name := range slices.Sorted(maps.Values(result.Names)) {
		if !strings.Contains(name, "/") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, nil
}

// A fileSet is the files of a folder, as they are made in parallel.
type fileSet struct {
	work     *errgroup.Group
	progress func(stage string, done float64)

	mutex sync.Mutex
	files map[string][]byte
	done  float64
}

// folderFiles makes every file of a course folder in memory.
func folderFiles(ctx context.Context, c *course.Course, progress func(string, float64)) (files map[string][]byte, warnings []string, err error) {
	// Files comes first because it checks the course, which the rest takes on trust.
	files, err = c.Files()
	if err != nil {
		return nil, nil, err
	}
	model, err := site.Of(c)
	if err != nil {
		return nil, nil, err
	}
	if sheet := plan.ScorecardSheet(model); sheet != nil {
		files["plan-scorecard.svg"] = svg.Encode(sheet)
	}
	work, ctx := errgroup.WithContext(ctx)
	set := &fileSet{work: work, progress: progress, files: files}
	set.advance(0)
	warn := func(message string) { warnings = append(warnings, message) } // the scene is built before the GLB is written
	built := sync.OnceValues(func() (*mesh.Scene, error) {
		defer set.advance(0.3)
		return buildScene(ctx, c, warn)
	})
	fromScene := func(write func(context.Context, io.Writer, *course.Course, *mesh.Scene) error) func(io.Writer) error {
		return func(w io.Writer) error {
			s, err := built()
			if err != nil {
				return err
			}
			return write(ctx, w, c, s)
		}
	}
	set.add("plan.svg", 0.05, func(w io.Writer) error { return Plan(w, c) })
	set.add("scorecard.csv", 0, func(w io.Writer) error { return Scorecard(w, c) })
	set.add("course.glb", 0.2, fromScene(func(ctx context.Context, w io.Writer, c *course.Course, s *mesh.Scene) error {
		return writeGLB(ctx, w, c, s, warn)
	}))
	set.add("preview.png", 0.45, fromScene(writePreview))
	err = work.Wait()
	return set.files, warnings, err
}

// add starts to make a file, which is about a given share of all the work.
func (s *fileSet) add(name string, share float64, write func(io.Writer) error) {
	s.work.Go(func() error {
		var content bytes.Buffer
		if err := write(&content); err != nil {
			return err
		}
		s.mutex.Lock()
		s.files[name] = content.Bytes()
		s.mutex.Unlock()
		s.advance(share)
		return nil
	})
}

func (s *fileSet) advance(share float64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.done += share; s.progress != nil {
		s.progress("drawing", min(s.done, 1))
	}
}
