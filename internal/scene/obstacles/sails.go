package obstacles

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// sails draws a hub from the solid in the middle, and a sail from each of the others.
func (m *model) sails(solids []piece, cloth mesh.Pen) {
	axis, hub := thinWay(solids[0]), shape.Mean(lists.Map(solids, centre))
	for _, p := range solids {
		out := centre(p).Sub(hub)
		out = out.Sub(axis.Scale(out.Dot(axis)))
		if out.Len() > size(p, longWay(p))/4 {
			m.sail(p, axis, out.Unit(), cloth)
			continue
		}
		radius := size(p, across(axis)) / 2
		draw(m.painted, geom.Vec3{}, thinned(p, axis, 0.8))
		draw(m.brass, geom.Vec3{}, slimmed(p, axis, radius/2))
	}
}

// across returns a direction that is square to an axis.
func across(axis geom.Vec3) geom.Vec3 {
	if math.Abs(axis.Y) > 0.5 {
		return axis.Cross(geom.Vec3{X: 1}).Unit()
	}
	return axis.Cross(up()).Unit()
}

// sail draws a lattice on a stock, with cloth on one side of it. The tip, which meets the ball, is boarded over.
func (m *model) sail(blade piece, axis, out geom.Vec3, cloth mesh.Pen) {
	const mostBays = 12
	aside, middle := axis.Cross(out), centre(blade)
	width := size(blade, aside)
	root, end := extent(blade, out)
	lath, tip := 0.008+width/28, end-min(0.4*width, (end-root)/4)
	draw(m.painted, aside, slab(blade, out, tip, end))
	draw(m.timber, out, strip(slab(blade, out, root+lath/2, tip), aside, middle, 2.6*lath))
	hems, _ := bordered(thinned(blade, axis, 0.8), axis, lath)
	for _, hem := range hems {
		drawTimbers(m.pale, hem.Cut(out, tip))
	}
	within := slimmed(blade, axis, lath/2).Cut(out, tip)
	bays := min(max(int((tip-root)/(0.4*width)), 2), mostBays)
	for i := 1; i < bays; i++ {
		at := root + (tip-root)*float64(i)/float64(bays)
		draw(m.pale, aside, slab(thinned(within, axis, 0.6), out, at-lath/2, at+lath/2))
	}
	draw(cloth, out, thinned(within, axis, 0.2).Cut(aside, middle.Dot(aside)).Cut(out.Scale(-1), -(root+(tip-root)/float64(bays))))
}
