package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Foundation draws a plinth with a chamfered top on a convex plan, from a bottom that is under the ground.
// If gap is not 0, it is in two halves that leave a passage so wide along Z.
func Foundation(pen mesh.Pen, plan geom.Polygon, bottom, top, gap float64) {
	const chamfer = 0.04 // m
	pieces := []geom.Polygon{plan}
	if gap > 0 {
		pieces = nil
		for _, side := range []float64{-1, 1} {
			if half, _ := shape.Flat(plan, 0).Split(func(p geom.Vec2) float64 { return side*p.X - gap/2 }); half != nil {
				pieces = append(pieces, geom.Plan(half))
			}
		}
	}
	for _, piece := range pieces {
		Tower{Plan: piece, Bottom: min(bottom, top-chamfer), Top: top - chamfer}.Draw(pen, nil)
		Moulding(pen, piece, shape.Ring(0, top-chamfer), shape.Ring(-chamfer, top))
		pen.Polygon(shape.Flat(Grown(piece, -chamfer), top)...)
	}
}

// Steps draws a solid flight that comes down from a landing at the face, to the ground some run out from it.
// Its middle is at U = 0, and its sides go on down to a bottom. If the run is short, the steps are steep.
func (f Face) Steps(pen mesh.Pen, width, run, bottom, ground, top float64) {
	const mostRisers, nosing, riserShade = 24, 0.04, 0.68 // a count, m, a share
	risers := min(max(math.Ceil((top-ground)/dimension.MaxRiser), 1), mostRisers)
	rise, tread := max(top-ground, 0)/risers, run/risers
	side := Outline{{0, bottom}, {run, bottom}}
	for i := risers; i > 0; i-- {
		y := top - rise*(i-1)
		side = append(side, Point{tread * i, y}, Point{tread * (i - 1), y})
	}
	section := f.Section()
	section.fill(pen, side, width/2, 1)
	section.fill(pen, side, -width/2, -1)
	for i, a := range side {
		b := side[(i+1)%len(side)]
		// A riser is darker under its nosing, so that the steps show from straight ahead.
		if b.Y > a.Y+nosing {
			under := Point{b.U, b.Y - nosing}
			section.edge(pen.Shaded(riserShade), a, under, -width/2, width/2)
			a = under
		}
		section.edge(pen, a, b, -width/2, width/2)
	}
}
