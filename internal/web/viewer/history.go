package viewer

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
)

// mostKept is how many of a history's courses stay in memory. Any other is made again from its gestures.
const mostKept = 12

// A step is one gesture that was applied, or at the start of a history, the course before any.
type step struct {
	gesture  gesture
	letter   string
	label    string   // of the gesture, such as "Move hole 3"
	changes  []string // what came of it
	warnings []string
	course   *course.Course // nil if it has been forgotten
}

// A history is the edits that have been made to a course, for undo and redo.
type history struct {
	steps  []*step
	at     int    // the step that is shown
	saved  *step  // the last one to be saved, or the first
	letter string // of the gestures until the next save; empty before the first
}

func newHistory(c *course.Course, warnings []string) history {
	first := &step{course: c, warnings: warnings}
	return history{steps: []*step{first}, saved: first}
}

func (h *history) current() *step { return h.steps[h.at] }

func (h *history) unsaved() bool { return h.current() != h.saved }

// push adds a step after the one that is shown, in place of any that were undone.
func (h *history) push(s *step) {
	h.steps, h.letter = append(slices.Clone(h.steps[:h.at+1]), s), s.letter
	h.at++
	h.keep(h.at, s.course)
}

// markSaved closes the revision letter of the gestures so far.
func (h *history) markSaved() {
	if h.saved = h.current(); h.letter != "" && h.saved.letter == h.letter {
		h.letter = h.saved.course.NextLetter()
	}
}

// keep gives a step its course. If too many are then kept, it drops the one that is least missed. Those that
// stay lie close together near the step that is shown, and ever farther apart away from it.
func (h *history) keep(at int, c *course.Course) {
	h.steps[at].course = c
	var kept []int
	for i, s := range h.steps {
		if s.course != nil {
			kept = append(kept, i)
		}
	}
	if len(kept) <= mostKept {
		return
	}
	kept = append(kept, len(h.steps))
	var spare *step
	least := math.Inf(1)
	for k := 1; k < len(kept)-1; k++ {
		i := kept[k]
		loss := float64(kept[k+1]-kept[k-1]) / math.Abs(float64(i-h.at))
		if i != at && i != h.at && h.steps[i] != h.saved && loss < least {
			spare, least = h.steps[i], loss
		}
	}
	spare.course = nil
}

// nearestKept returns the last step, up to a given one, whose course is in memory.
func (h *history) nearestKept(at int) int {
	for h.steps[at].course == nil {
		at--
	}
	return at
}

// tweaks returns the settings that were changed by the steps up to the one that is shown.
func (h *history) tweaks() (all tweaks) {
	for _, s := range h.steps[:h.at+1] {
		all = all.with(s.gesture.settings)
	}
	return all
}

// An editsState is what a page shows of the history.
type editsState struct {
	// Steps are those round the one that is shown. The first of them has the number First, from 1.
	Steps   []stepState `json:"steps"`
	First   int         `json:"first"`
	Done    int         `json:"done"` // how many are applied; the rest were undone
	Count   int         `json:"count"`
	Unsaved bool        `json:"unsaved"`
	// Outdated is set if the files now give another course, which waits until the edits may be dropped.
	Outdated bool `json:"outdated"`
}

type stepState struct {
	Label   string   `json:"label"`
	Letter  string   `json:"letter"`
	Changes []string `json:"changes"`
	Saved   bool     `json:"saved"`
}

func (h *history) state() editsState {
	const before, after = 30, 10 // steps
	s := editsState{Steps: []stepState{}, First: max(h.at-before, 1), Done: h.at, Count: len(h.steps) - 1, Unsaved: h.unsaved()}
	for _, step := range h.steps[s.First:min(h.at+1+after, len(h.steps))] {
		s.Steps = append(s.Steps, stepState{step.label, step.letter, step.changes, step == h.saved})
	}
	return s
}
