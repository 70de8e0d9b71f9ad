package export

import (
	"errors"
	"fmt"
	"io"

	"github.com/puttscape/puttscape/course"
)

// checkCourse refuses a course that can't be drawn. All that draws one takes it on trust.
func checkCourse(c *course.Course) error {
	if err := c.Validate(); err != nil {
		return fmt.Errorf("the course can't be drawn: %w", err)
	}
	return nil
}

// checkLand is checkCourse for what draws the ground too.
func checkLand(c *course.Course) error {
	if c != nil && c.Ground == nil {
		return errors.New("the course has no ground")
	}
	return checkCourse(c)
}

// checkSite refuses a course that has no outline to frame a drawing by.
func checkSite(c *course.Course) error {
	if c == nil || len(c.Site.Boundary) == 0 {
		return errors.New("the course has no boundary")
	}
	return nil
}

// checkPlay refuses a course that lacks what a plan marks the way round by.
func checkPlay(c *course.Course) error {
	if len(c.Gate.Forecourt) == 0 {
		return errors.New("the course has no gate")
	}
	for _, h := range c.Holes {
		if len(h.Line) < 2 {
			return fmt.Errorf("hole %d has no line of play", h.Number)
		}
	}
	return nil
}

func checkWriter(w io.Writer) error {
	if w == nil {
		return errors.New("the writer is nil")
	}
	return nil
}
