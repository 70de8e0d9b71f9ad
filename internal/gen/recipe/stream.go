package recipe

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Stream mirrors course.StreamRecipe.
type Stream struct {
	Line  [][]float64 `unit:"length"`
	Width float64     `unit:"length"`
}

// The default and the limits of the streams.
const (
	defaultStreamWidth = 1.2 // m
	minStreamWidth     = 0.5 // m
	maxStreamWidth     = 8   // m
	minStreamLength    = 3   // m
	maxStreamLength    = 2 * dimension.MaxSiteSide
	maxStreams         = 20
	maxStreamPoints    = 1000
	StreamOverrun      = 15 // m that a stream may run beyond the site's bounding box
)

func checkStreams(c *checker) {
	if count := c.recipe.Terrain.Streams; count != nil && (*count < 0 || *count > maxStreams) {
		c.Fault("terrain.streams", "must be from 0 to %d, not %d", maxStreams, *count)
	}
	if len(c.recipe.Streams) > maxStreams {
		c.Fault(tomlbind.Item("stream", maxStreams), "is past the limit of %d streams", maxStreams)
		return
	}
	for i, s := range c.recipe.Streams {
		key := tomlbind.Item("stream", i)
		s.checkWidth(c, key)
		s.checkLine(c, key)
	}
}

func (r Stream) checkWidth(c *checker, key string) {
	if r.Width != 0 && (r.Width < minStreamWidth || r.Width > maxStreamWidth) {
		c.Fault(key+".width", "must be from %#g to %g, not %#g", frame.AtLeast(minStreamWidth), frame.AtMost(maxStreamWidth), frame.Length(r.Width))
	}
}

func (r Stream) checkLine(c *checker, key string) {
	if r.checkPoints(c, key) {
		r.checkCourse(c, key+".line")
	}
}

func (r Stream) checkPoints(c *checker, key string) bool {
	if r.Line == nil {
		c.Fault(key, "needs a line, such as [[2, 30], [12, 22], [20, 6]]")
		return false
	}
	if len(r.Line) < 2 || len(r.Line) > maxStreamPoints {
		c.Fault(key+".line", "must have from 2 to %d points, not %d", maxStreamPoints, len(r.Line))
		return false
	}
	for i, point := range r.Line {
		if len(point) != 2 {
			c.Fault(tomlbind.Item(key+".line", i), "point %d must be two numbers, not %d", i+1, len(point))
			return false
		}
	}
	return true
}

func (r Stream) checkCourse(c *checker, key string) {
	pieces, length := footprint.Line(r.Course()), 0.0
	for _, piece := range pieces {
		length += piece[0].Dist(piece[len(piece)-1])
	}
	if !(length >= minStreamLength && length <= maxStreamLength) {
		c.Fault(key, "is %.4g long, and a stream must be from %#g to %g; coordinates are in %v", frame.Length(length), frame.AtLeast(minStreamLength), frame.AtMost(maxStreamLength), frame.UnitName{})
		return
	}
	for i, piece := range pieces {
		if k := slices.IndexFunc(pieces[:max(i-1, 0)], func(earlier geom.Polygon) bool { return earlier.Edge(0).Gap(piece.Edge(0)) < 0.01 }); k >= 0 {
			c.Fault(key, "crosses itself after points %d and %d: list the points in order along the stream", k+1, i+1)
			return
		}
		if i > 0 && piece[1].Sub(piece[0]).Unit().Dot(pieces[i-1][1].Sub(pieces[i-1][0]).Unit()) < -0.95 {
			c.Fault(key, "doubles back at point %d: list the points in order along the stream", i+1)
			return
		}
	}
}

// Course returns the stream's line in the layout frame, without repeated points.
func (r Stream) Course() []geom.Vec2 { return slices.Compact(lists.Map(r.Line, InLayout)) }

// Breadth returns the stream's width, or else the usual one.
func (r Stream) Breadth() float64 { return cmp.Or(r.Width, defaultStreamWidth) }

// Strays reports whether the stream misses a site, or runs so far beyond it that there may be no land.
func (r Stream) Strays(boundary geom.Polygon) bool {
	line, land := r.Course(), geom.Bounds(boundary...).Grow(StreamOverrun)
	return land.Union(geom.Bounds(line...)) != land || footprint.Gap(footprint.Line(line), []geom.Polygon{boundary}, 1) > 0
}
