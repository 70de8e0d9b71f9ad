package viewer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
)

const (
	// rescueName starts the name of the course folder that holds a copy of unsaved edits.
	rescueName = "unsaved-edits"
	// rescueDelay lets gestures that come one after another share a copy.
	rescueDelay = 3 * time.Second
)

// A rescue is a copy on disk of the course with unsaved edits, which outlives the process however it ends.
type rescue struct {
	dir    string // a folder that we made, or ""
	index  []byte // its course.json as we left it
	course *course.Course
}

// keepRescue keeps the copy up to date until ctx ends, and then says where it is.
func (v *Viewer) keepRescue(ctx context.Context) {
	var r rescue
	lasting := context.WithoutCancel(ctx)
	var due <-chan time.Time // later edits don't put it off, or steady work would never be copied
	for ctx.Err() == nil {
		c, changed := v.unsavedCourse()
		if c != r.course && due == nil {
			due = time.After(rescueDelay)
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-due:
			due = nil
			if err := r.hold(lasting, c, v.options.SaveDir); err != nil {
				v.notef("warning: no copy of the unsaved edits can be kept: %v", err)
			}
		}
	}
	done, _ := v.takeTurn(lasting) // which never ends
	defer done()
	c, _ := v.unsavedCourse()
	if err := r.hold(lasting, c, v.options.SaveDir); err != nil {
		v.notef("The unsaved edits could not be kept: %v", err)
	} else if c != nil {
		v.notef("Your unsaved edits are kept in %s. To go on with them, give that folder to puttscape view.", r.dir)
	}
}

// unsavedCourse returns the course that is shown if it has unsaved edits, and a channel that is closed at the next change.
func (v *Viewer) unsavedCourse() (*course.Course, <-chan struct{}) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.history.unsaved() {
		return v.shown.Course, v.changed
	}
	return nil, v.changed
}

// hold makes the copy that of a course, or with nil, removes it. It is inside saveDir if that can be written to.
func (r *rescue) hold(ctx context.Context, c *course.Course, saveDir string) (err error) {
	if r.dir != "" && !bytes.Equal(indexIn(r.dir), r.index) {
		r.dir = "" // our copy has been moved or replaced, and what has its name now is someone else's
	}
	if r.course = c; c == nil {
		if r.dir != "" && folder.Remove(r.dir) == nil {
			_ = os.Remove(r.dir) // it stays if the user has put something in it
		}
		r.dir = ""
		return nil
	}
	if r.dir == "" {
		if r.dir, err = newFolder(saveDir); err != nil {
			if r.dir, err = os.MkdirTemp("", "puttscape-"+rescueName+"-"); err != nil {
				return err
			}
		}
	}
	_, err = c.Save(ctx, r.dir)
	r.index = indexIn(r.dir)
	return err
}

// indexIn returns the course.json of a folder, or nil.
func indexIn(dir string) []byte {
	index, _ := os.ReadFile(filepath.Join(dir, folder.Index))
	return index
}

// newFolder makes a folder for a copy, under a name that nothing has, since an earlier run may have left its own.
func newFolder(parent string) (string, error) {
	if err := os.MkdirAll(filepath.Clean(parent), 0o777); err != nil {
		return "", err
	}
	dir := filepath.Join(parent, rescueName)
	for n := 2; ; n++ {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
		dir = filepath.Join(parent, fmt.Sprintf("%s-%d", rescueName, n))
	}
}
