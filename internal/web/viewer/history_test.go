package viewer

import (
	"testing"

	"github.com/puttscape/puttscape/course"
)

func TestALongHistoryKeepsFewCoursesAndUndoesCheaply(t *testing.T) {
	const steps = 1000
	h := newHistory(new(course.Course), nil)
	check := func() {
		t.Helper()
		kept := 0
		for _, s := range h.steps {
			if s.course != nil {
				kept++
			}
		}
		if kept > mostKept || h.steps[0].course == nil || h.saved.course == nil || h.current().course == nil {
			t.Fatalf("at step %d, %d courses are kept, or one that is needed is not", h.at, kept)
		}
	}
	for i := 1; i <= steps; i++ {
		if h.push(&step{course: new(course.Course)}); i == steps/3 {
			h.markSaved()
		}
		check()
	}
	remade := 0
	for to := steps - 1; to >= 0; to-- {
		for i := h.nearestKept(to) + 1; i <= to; i++ {
			h.keep(i, new(course.Course))
			remade++
		}
		h.at = to
		if check(); to >= steps-2 && remade > 0 {
			t.Errorf("undo number %d has to remake a course", steps-to)
		}
	}
	// With the first course alone it would be half the square of the steps.
	if t.Logf("%d courses were remade", remade); remade > 10*steps {
		t.Errorf("undoing %d steps remakes %d courses", steps, remade)
	}
}
