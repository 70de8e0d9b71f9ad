package export

import (
	"io"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/plan"
)

// Plan writes the course's site plan as SVG: an A3 sheet at a standard scale, in the designer's
// coordinates, with a key and the scorecard.
func Plan(w io.Writer, c *course.Course) error {
	drawing, err := plan.Drawing(c)
	if err != nil {
		return err
	}
	_, err = w.Write(drawing)
	return err
}
