// Package focus measures a course for its scene, which spends its triangles where people play.
//
// A budget is shared over the whole site, so by itself any change would shift it everywhere. A local revision
// therefore keeps the measures of its base, as a [site.Focus]. Only close to play does the present course count.
package focus

import (
	"math"
	"reflect"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/raster"
)

// Distances up to exact are those from the course as it is. At some times that, they are those that the focus has.
const exact, overBy = 2.5, 1.8 // m, or two cells if that is more

// A Gauge is a course's focus, with what was needed to take it.
type Gauge struct {
	*site.Focus
	// Features are those of the course, but for its plants.
	Features *site.Features
	// Footprints are the outlines of all that is walked or played on.
	Footprints []geom.Polygon
	// FromPlay is the distance from those, give or take a cell. From 2.5 to 4.5 m it goes over to FromFirstPlay,
	// the distance from the focus's play, which no local revision changes.
	FromPlay, FromFirstPlay *raster.Field

	near  *raster.Field // the distance from the footprints, as far as it counts
	walls *site.Features
}

// Of returns the gauge of a course that has ground. It takes any measures that the course has not kept.
func Of(c *site.Course) *Gauge {
	const fieldSide = 400 // samples, at most
	g := &Gauge{Focus: &site.Focus{}, Features: Built(c)}
	g.Footprints, g.walls = Footprints(g.Features), wallsOf(g.Features)
	area := c.Ground.Bounds()
	cell := max(0.5, area.Size().X/fieldSide, area.Size().Z/fieldSide)
	g.near = raster.New(area, cell, float32(overBy*max(exact, 2*cell)))
	for _, p := range g.Footprints {
		g.near.AddPolygon(p, cell)
	}
	g.near.Chamfer()
	if c.Focus != nil {
		*g.Focus = *c.Focus
	}
	measured := g.Pitch > 0
	if !measured {
		g.Holes, g.Summit = len(c.Holes), float64(slices.Max(c.Ground.Heights))
		g.measurePlay(2 * cell)
	}
	g.FromFirstPlay = g.fromLattice(area, cell)
	g.FromPlay = g.From(nil)
	if !measured {
		g.measureFaces(c)
	}
	if g.outgrownBy(c.Plants) {
		g.Plants = g.census(c.Plants)
	}
	return g
}

// Carried returns the focus that a course takes from its base, or nil if it has no base or is no different. was gives
// the number that each hole had there, or 0 for a new one.
func Carried(base, c *site.Course, was []int, samePlanting bool) *site.Focus {
	if base == nil || base.Site.Origin != c.Site.Origin {
		return nil
	}
	if slices.Equal(base.Ground.Heights, c.Ground.Heights) && slices.Equal(base.Plants, c.Plants) &&
		reflect.DeepEqual(base.Holes, c.Holes) && reflect.DeepEqual(base.Ways(), c.Ways()) && reflect.DeepEqual(base.Landmarks, c.Landmarks) &&
		reflect.DeepEqual(base.Walls, c.Walls) {
		return base.Focus
	}
	var f site.Focus
	if base.Focus == nil || (&Gauge{Focus: base.Focus}).outgrownBy(base.Plants) {
		f = *Of(base).Focus
	} else {
		f = *base.Focus
	}
	if !samePlanting {
		replanted := *c
		f.Plants, replanted.Focus = nil, &f
		f.Plants = Of(&replanted).Plants
	}
	unused := slices.Max(append([]int{f.Holes}, f.Numbers...))
	f.Numbers = make([]int, len(was))
	for i, number := range was {
		if f.Numbers[i] = base.FirstNumber(number); number == 0 {
			unused++
			f.Numbers[i] = unused
		}
	}
	return &f
}

// From returns the distance from play, and from whatever else draw adds to a distance field. draw may be nil.
func (g *Gauge) From(draw func(*raster.Field)) *raster.Field {
	f := g.near.Within(g.near.Window())
	f.Heights = slices.Clone(f.Heights)
	if draw != nil {
		draw(f)
		f.Chamfer()
	}
	from := float32(max(exact, 2*f.Cell))
	for i, near := range f.Heights {
		if near > from {
			f.Heights[i] = near + (max(g.FromFirstPlay.Heights[i], from)-near)*min((near/from-1)/(overBy-1), 1)
		}
	}
	return f
}

// measurePlay finds the points of a lattice that are on play, or next to it.
func (g *Gauge) measurePlay(pitch float64) {
	g.Pitch, g.Play = pitch, [][3]int{}
	area := g.near.Bounds()
	for row := int(math.Ceil(area.Min.Z / pitch)); float64(row)*pitch <= area.Max.Z; row++ {
		for col := int(math.Ceil(area.Min.X / pitch)); float64(col)*pitch <= area.Max.X; col++ {
			if g.near.At(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(pitch)) > pitch/2 {
				continue
			}
			if last := len(g.Play) - 1; last >= 0 && g.Play[last][0] == row && g.Play[last][2] == col-1 {
				g.Play[last][2] = col
			} else {
				g.Play = append(g.Play, [3]int{row, col, col})
			}
		}
	}
}

func (g *Gauge) run(r [3]int) geom.Segment {
	z := float64(r[0]) * g.Pitch
	return geom.Segment{A: geom.Vec2{X: float64(r[1]) * g.Pitch, Z: z}, B: geom.Vec2{X: float64(r[2]) * g.Pitch, Z: z}}
}

// fromLattice returns the distance from the focus's play.
func (g *Gauge) fromLattice(area geom.Rect, cell float64) *raster.Field {
	f := raster.New(area, cell, float32(area.Size().Len()))
	for _, r := range g.Play {
		line := g.run(r)
		f.Each(geom.Bounds(line.A, line.B).Grow(cell), func(p geom.Vec2, value *float32) { *value = min(*value, float32(line.Dist(p))) })
	}
	f.Chamfer()
	return f
}

// PlayBounds returns the bounds of the focus's play, and its area in m².
func (g *Gauge) PlayBounds() (bounds geom.Rect, area float64) {
	var ends []geom.Vec2
	for _, r := range g.Play {
		ends, area = append(ends, g.run(r).A, g.run(r).B), area+float64(r[2]-r[1]+1)*g.Pitch*g.Pitch
	}
	if len(ends) == 0 {
		return geom.Rect{}, 0
	}
	return geom.Bounds(ends...), area
}

// Built returns the features of a course but for its plants, which are many and shape no ground.
func Built(c *site.Course) *site.Features {
	bare := *c
	bare.Plants = nil
	return bare.Features()
}

// Footprints returns the outlines of the features that the ground is graded for.
func Footprints(features *site.Features) (all []geom.Polygon) {
	for f := range features.All(site.Taken) {
		if f.Pads != nil {
			all = append(all, f.Outline)
		}
	}
	return all
}
