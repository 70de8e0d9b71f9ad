package viewer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
)

var (
	errStale   = errors.New("the course has just changed; look at it, and try again")
	errUnsaved = errors.New("this would drop edits that are not saved")
)

// anyEdition is for a change that means the same whichever course it comes to.
const anyEdition = -1

// An editRequest is a gesture, with the edition that the page showed when it was made.
type editRequest struct {
	gesture
	Edition int `json:"edition"`
}

type editResult struct {
	Edition int    `json:"edition"`
	ID      string `json:"id"` // of the thing that was added, if any
}

// takeTurn waits until nothing else may change the course or its history. The caller must then call done.
func (v *Viewer) takeTurn(ctx context.Context) (done func(), err error) {
	select {
	case v.turn <- struct{}{}:
		return func() { <-v.turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// editing runs a change of the history in its turn, unless the course is no longer the edition that was meant.
func (v *Viewer) editing(ctx context.Context, number int, change func(shown *edition) error) (editResult, error) {
	done, err := v.takeTurn(ctx)
	if err != nil {
		return editResult{}, err
	}
	defer done()
	shown := v.edition()
	if number != shown.number && number != anyEdition {
		return editResult{}, errStale
	}
	defer v.update(func() { v.editWork = nil })
	err = change(shown)
	return editResult{Edition: v.edition().number}, err
}

func (v *Viewer) reportEdit(stage string, done float64) {
	v.update(func() { v.editWork = &progress{stage, done} })
}

func (v *Viewer) isEdited() bool {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.history.at > 0 || v.editWork != nil
}

// edit applies a gesture to the course that is shown.
func (v *Viewer) edit(ctx context.Context, request editRequest) (editResult, error) {
	var added string
	result, err := v.editing(ctx, request.Edition, func(shown *edition) (err error) {
		g := request.rounded(shown.model.Site)
		s := &step{gesture: g, letter: cmp.Or(v.history.letter, shown.NextLetter())}
		if s.label, err = shown.vet(g); err != nil {
			return err
		}
		v.reportEdit("revising", 0)
		s.course, err = shown.revise(ctx, g, s.letter, course.Options{
			Progress: func(_ string, done float64) { v.reportEdit("revising", generatingShare*done) },
		})
		if err != nil {
			return err
		}
		s.changes, s.warnings = s.course.Changes(), s.course.Audit.Warnings
		for _, warning := range s.warnings {
			if !slices.Contains(shown.Audit.Warnings, warning) {
				s.changes = append(slices.Clip(s.changes), "warning: "+warning)
			}
		}
		made, err := v.newEdition(ctx, s.course, s.warnings, v.reportEdit)
		if err != nil {
			return err
		}
		v.update(func() {
			v.history.push(s)
			v.publish(made)
		})
		added = made.catalogue().added(g, shown.catalogue())
		return nil
	})
	result.ID = added
	return result, err
}

// travel undoes or redoes, until so many steps are applied.
func (v *Viewer) travel(ctx context.Context, number, to int) (editResult, error) {
	return v.editing(ctx, number, func(*edition) error {
		h := &v.history
		if to < 0 || to >= len(h.steps) {
			return fmt.Errorf("the edits are numbered from 0 to %d, not %d", len(h.steps)-1, to)
		}
		c, err := v.courseAt(ctx, to)
		if err != nil {
			return err
		}
		made, err := v.newEdition(ctx, c, h.steps[to].warnings, v.reportEdit)
		if err != nil {
			return err
		}
		v.update(func() {
			h.at = to
			v.publish(made)
		})
		return nil
	})
}

// courseAt returns a step's course. One that was forgotten is made again by the same revisions, and so is the same.
func (v *Viewer) courseAt(ctx context.Context, at int) (*course.Course, error) {
	h := &v.history
	from := h.nearestKept(at)
	c := h.steps[from].course
	for i := from + 1; i <= at; i++ {
		v.reportEdit("replaying", generatingShare*float64(i-from-1)/float64(at-from))
		b, err := newBase(c)
		if err == nil {
			c, err = b.revise(ctx, h.steps[i].gesture, h.steps[i].letter, course.Options{})
		}
		if err != nil {
			return nil, err
		}
		v.update(func() { h.keep(i, c) })
	}
	return c, nil
}

// release lets the next build take the place of the edits. If they are unsaved, the user must have agreed
// while looking at this edition. The mutex must be held.
func (v *Viewer) release(agreed int) error {
	if v.history.unsaved() && agreed != v.shown.number {
		return errUnsaved
	}
	v.released = v.history.current()
	return nil
}

// yieldsTo reports whether the edits give way to a course that the files or the settings have made, and
// if not, whether that is a new one to tell the user of. The caller must have the turn.
func (v *Viewer) yieldsTo(c *course.Course) (yields, outdated bool) {
	v.mutex.Lock()
	h, released := v.history, v.released
	v.mutex.Unlock()
	switch {
	case len(h.steps) <= 1 || released == h.current():
		return true, false
	case sameCourse(c, h.saved.course, h.steps[0].course): // such as our own save, coming back
		return false, false
	}
	return !h.unsaved(), h.unsaved()
}

// sameCourse reports whether a course would be saved just as one of some others is.
func sameCourse(c *course.Course, others ...*course.Course) bool {
	index := func(c *course.Course) []byte {
		files, _ := c.Files() // one that can't be saved is like no other
		return files[folder.Index]
	}
	own := index(c)
	for _, other := range others {
		if own != nil && bytes.Equal(own, index(other)) {
			return true
		}
	}
	return false
}

// answerEdit answers 428 if the page must ask the user, 409 if it must look again, and 422 if the edit itself is refused.
func answerEdit(w http.ResponseWriter, result any, err error) {
	switch {
	case errors.Is(err, errUnsaved):
		http.Error(w, err.Error(), http.StatusPreconditionRequired)
	case errors.Is(err, errStale):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		http.Error(w, reason(err), http.StatusUnprocessableEntity)
	default:
		writeJSON(w, result)
	}
}

// handleEdit goes on until ctx ends, and not the request, so that a reload of the page loses no gesture.
func (v *Viewer) handleEdit(ctx context.Context) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request editRequest
		if !readRequest(w, r, &request) {
			return
		}
		if request.Verb == tuneVerb {
			http.Error(w, "settings are changed by /tweak", http.StatusBadRequest)
			return
		}
		result, err := v.edit(ctx, request)
		answerEdit(w, result, err)
	}
}

func (v *Viewer) handleHistory(ctx context.Context) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Edition int `json:"edition"`
			To      int `json:"to"`
		}
		if readRequest(w, r, &request) {
			result, err := v.travel(ctx, request.Edition, request.To)
			answerEdit(w, result, err)
		}
	}
}
