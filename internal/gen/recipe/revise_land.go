package recipe

import (
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Reshape mirrors course.ReshapeRecipe.
type Reshape struct {
	ID      string
	Outline [][]float64 `unit:"length"`
	Centre  []float64   `unit:"length"`
	Radius  float64     `unit:"length"`
	Level   *float64    `unit:"length"`
	Line    [][]float64 `unit:"length"`
	Width   float64     `unit:"length"`
}

// Ground mirrors course.GroundRecipe.
type Ground struct {
	Outline [][]float64 `unit:"length"`
	Centre  []float64   `unit:"length"`
	Radius  float64     `unit:"length"`
	Raise   float64     `unit:"length"`
	Level   *float64    `unit:"length"`
}

const maxMounds = 100

func (r Revise) checkLand(c *checker) {
	if r.From == "" && len(r.Shapes)+len(r.Ground) > 0 {
		c.Reject("revise", "needs revise.from, the course folder to start from")
	}
	if len(r.Shapes) > MaxPonds+maxStreams {
		c.Fault(tomlbind.Item("revise.reshape", MaxPonds+maxStreams), "is past the limit of %d ponds and streams", MaxPonds+maxStreams)
		return
	} else if len(r.Ground) > maxMounds {
		c.Fault(tomlbind.Item("revise.ground", maxMounds), "is past the limit of %d areas", maxMounds)
		return
	}
	for i, s := range r.Shapes {
		switch key := tomlbind.Item("revise.reshape", i); {
		case !site.IsWater(s.ID):
			c.Fault(key, `needs the id of a pond or a stream, such as "pond_01" or "brook_01"`)
		case slices.ContainsFunc(r.Shapes[:i], func(earlier Reshape) bool { return earlier.ID == s.ID }):
			c.Fault(key+".id", "%.40q is reshaped twice", s.ID)
		case slices.Contains(r.Remove, s.ID):
			c.Fault(key+".id", "%.40q is both removed and reshaped", s.ID)
		case slices.ContainsFunc(r.Shifts, func(shift Shift) bool { return shift.ID == s.ID }):
			c.Fault(key+".id", "%.40q is both shifted and reshaped: draw its new shape in its new place", s.ID)
		case strings.HasPrefix(s.ID, site.PondKind):
			s.checkPond(c, key)
		default:
			s.checkStream(c, key)
		}
	}
	for i, g := range r.Ground {
		g.check(c, tomlbind.Item("revise.ground", i))
	}
}

func (s Reshape) checkPond(c *checker, key string) {
	switch {
	case s.Line != nil || s.Width != 0:
		c.Fault(key, "%.40s is a pond, which has an outline, or a centre and a radius, and no line or width", s.ID)
	case s.HasShore() || s.Level == nil:
		if s.area().check(c, key, pondArea) {
			s.area().checkReach(c, key)
		}
	}
}

func (s Reshape) checkStream(c *checker, key string) {
	switch {
	case s.HasShore() || s.Level != nil:
		c.Fault(key, "%.40s is a stream, which has a line and a width, and takes its levels from the land", s.ID)
	case s.Line == nil && s.Width == 0:
		c.Fault(key, "needs a line or a width")
	case s.Line != nil:
		s.Stream().checkLine(c, key)
	}
	s.Stream().checkWidth(c, key)
}

// HasShore reports whether it gives a pond a shore, and not only a level.
func (s Reshape) HasShore() bool { return s.Outline != nil || s.Centre != nil || s.Radius != 0 }

func (s Reshape) area() Area { return Area{s.Outline, s.Centre, s.Radius} }

// Shore returns a pond's new outline in the layout frame.
func (s Reshape) Shore() geom.Polygon { return s.area().Polygon() }

// Stream returns a stream's new line and width. Either may be unset.
func (s Reshape) Stream() Stream { return Stream{s.Line, s.Width} }

func (g Ground) check(c *checker, key string) {
	if g.area().check(c, key, anyArea) {
		g.area().checkReach(c, key)
	}
	switch {
	case g.Raise != 0 && g.Level != nil:
		c.Fault(key, "has both raise and level; give one")
	case g.Raise == 0 && g.Level == nil:
		c.Fault(key, "needs raise, in %v and less than 0 to lower the ground, or a level to make it flat at", frame.UnitName{})
	case math.Abs(g.Raise) > dimension.TallestMound:
		c.Fault(key+".raise", "must be from %#g to %g, not %#g", frame.AtLeast(-dimension.TallestMound), frame.AtMost(dimension.TallestMound), frame.Length(g.Raise))
	}
}

func (g Ground) area() Area { return Area{g.Outline, g.Centre, g.Radius} }

// Polygon returns the area's outline in the layout frame.
func (g Ground) Polygon() geom.Polygon { return g.area().Polygon() }

// checkReach reports a sound area that is too vast or too far off to lie on any site.
func (a Area) checkReach(c *checker, key string) {
	bounds := geom.Bounds(a.Polygon()...)
	if size := bounds.Size(); max(size.X, size.Z) > dimension.MaxSiteSide || bounds.Centre().Len() > maxMapReach/2 {
		c.Fault(key, "is larger than a site can be, or lies far from any; coordinates are in %v", frame.UnitName{})
	}
}
