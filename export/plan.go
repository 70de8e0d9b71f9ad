package export

import (
	"cmp"
	"errors"
	"io"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/draw/plan"
	"github.com/puttscape/puttscape/internal/draw/svg"
	"github.com/puttscape/puttscape/internal/site"
)

// Plan writes the course's site plan as SVG: an A3 sheet at a standard scale, in the designer's
// coordinates, with a key and the scorecard.
func Plan(w io.Writer, c *course.Course) error {
	if err := cmp.Or(checkWriter(w), checkLand(c), checkSite(c)); err != nil {
		return err
	}
	if err := checkPlay(c); err != nil {
		return err
	}
	model, err := site.Of(c)
	if err != nil {
		return err
	}
	_, err = w.Write(svg.Encode(plan.Drawing(model)))
	return err
}

// Scorecard writes a CSV with a row for each hole: its name, par and length, and for setting out, the
// position and level of its tee and its cup. These are in metres, in the designer's coordinates. The
// heading is from the tee to the cup, in degrees clockwise from the y axis, as a pin takes it.
func Scorecard(w io.Writer, c *course.Course) error {
	if c == nil {
		return errors.New("the course is nil")
	}
	if err := checkWriter(w); err != nil {
		return err
	}
	// A scorecard needs no theme, which site.Of would insist on.
	holes := lists.Map(c.Holes, func(h course.Hole) site.Hole { return site.Hole(h) })
	return plan.WriteScorecard(w, holes, site.Plot(c.Site).Frame())
}
