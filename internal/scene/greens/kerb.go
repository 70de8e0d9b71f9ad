package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	plan "github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// lowerRails parts the rails at the ends of each kerb, and marks the lengths that it takes the place of.
func (g *green) lowerRails() {
	for _, k := range g.LoweredRails() {
		wall := k.Wall()
		for i := range g.rails {
			loop := partedAt(partedAt(g.rails[i], wall[0]), wall[len(wall)-1])
			for n := range loop {
				r := &loop[n]
				r.lowered = r.lowered || !r.ledge && k.Holds(r.start.foot) && k.Holds(r.end.foot) && k.Holds(r.start.foot.Lerp(r.end.foot, 0.5))
			}
			g.rails[i] = loop
		}
	}
}

// partedAt returns a loop with the length that passes a point cut in two there.
func partedAt(loop []railLength, p geom.Vec3) []railLength {
	const near = 0.002 // m
	for i, r := range loop {
		wall := geom.Segment{A: r.start.foot.Plan(), B: r.end.foot.Plan()}
		share := wall.Along(p.Plan())
		if r.start.foot.Lerp(r.end.foot, share).Dist(p) < near && min(p.Dist(r.start.foot), p.Dist(r.end.foot)) > near {
			return slices.Concat(loop[:i], []railLength{r.part(0, share), r.part(share, 1)}, loop[i+1:])
		}
	}
	return loop
}

// kerbSections returns the cuts across a kerb at each corner of its wall, with the green on the left. They are all
// square to the sill, and so to the way that a wheelchair rolls.
func kerbSections(k site.Kerb) (sections []railSection) {
	sill := k.Sill()
	for _, foot := range slices.Backward(k.Wall()) {
		sections = append(sections, railSection{foot: foot, inner: foot.Plan(), outer: sill.A.Lerp(sill.B, sill.Along(foot.Plan()))})
	}
	return sections
}

// drawKerbs lays each kerb as one dressed stone. Its face to the ball is upright, and the other is bevelled down to the paving.
func (g *green) drawKerbs(b *mesh.Builder) {
	const bevel, lip = 0.045, 0.002 // m: across; left over the paving, so that the two don't flicker
	for _, k := range g.LoweredRails() {
		top, sections := k.Top(), kerbSections(k)
		floor := top - dimension.KerbHeight
		var profiles []shape.Facet
		for _, s := range sections {
			brow := s.outer.Add(s.inner.Sub(s.outer).Unit().Scale(bevel))
			profiles = append(profiles, shape.Facet{
				s.outer.At(floor - deckDepth), s.inner.At(floor - deckDepth), s.inner.At(top), brow.At(top), s.outer.At(floor + lip),
			})
		}
		shape.Sweep(b.With(g.Materials.Stone()), profiles)
		g.drawJamb(b, sections[0], sections[len(sections)-1])
		g.drawJamb(b, sections[len(sections)-1], sections[0])
	}
}

// drawJamb stands a low block at one end of a kerb, on which the rail ends. It follows the wall on its inner side,
// and is square to the sill on the side that a wheelchair passes.
func (g *green) drawJamb(b *mesh.Builder, end, other railSection) {
	const proud, chamfer = 0.02, 0.012 // m: over the rail; of its top
	outline := g.jambOutline(end, other)
	if outline == nil {
		return
	}
	top := end.foot.Y + dimension.RailHeight + proud
	var middle geom.Vec2
	for _, p := range outline {
		middle = middle.Add(p.Scale(1 / float64(len(outline))))
	}
	crown := make(geom.Polygon, len(outline))
	for i, p := range outline {
		crown[i] = p.Add(middle.Sub(p).Unit().Scale(chamfer * math.Sqrt2))
	}
	shape.Sweep(b.With(g.Materials.Stone()), []shape.Facet{
		shape.Flat(outline, end.foot.Y-deckDepth), shape.Flat(outline, top-chamfer), shape.Flat(crown, top),
	})
}

// jambOutline returns the ground of the block at one end of a kerb, counter-clockwise, or nil if no rail ends there.
func (g *green) jambOutline(end, other railSection) geom.Polygon {
	const width, reveal, near = 0.1, 0.004, 0.004 // m: along the wall; by which it stands out from the rail; a tolerance
	for _, r := range slices.Concat(g.rails...) {
		on := r.along
		switch {
		case r.lowered || r.ledge:
			continue
		case r.end.foot.Dist(end.foot) < near:
			on = on.Scale(-1)
		case r.start.foot.Dist(end.foot) >= near:
			continue
		}
		aside, out, back := end.outer.Sub(other.outer).Unit(), end.outer.Sub(end.inner).Unit(), r.along.Left().Scale(-1)
		far := end.inner.Add(on.Scale(width))
		return plan.Hull([]geom.Vec2{
			end.inner.Sub(back.Scale(reveal)), far.Sub(back.Scale(reveal)), far.Add(back.Scale(dimension.RailWidth + 4*reveal)),
			end.inner.Add(out.Scale(dimension.RailWidth + 4*reveal)), end.inner.Add(out.Scale(dimension.RailWidth + 4*reveal)).Add(aside.Scale(width)),
		})
	}
	return nil
}

// kerbSolids returns the bodies of the hole's kerbs.
func (g *green) kerbSolids() (solids []shape.Solid) {
	for _, k := range g.LoweredRails() {
		top, sections := k.Top(), kerbSections(k)
		section := func(s railSection) []geom.Vec3 {
			return []geom.Vec3{s.outer.At(s.foot.Y - deckDepth), s.inner.At(s.foot.Y - deckDepth), s.inner.At(top), s.outer.At(top)}
		}
		for i, s := range sections[1:] {
			solids = append(solids, shape.Solid{From: section(sections[i]), To: section(s)})
		}
	}
	return solids
}
