package obstacles

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Sails draws a windmill's sails within some solids, as [Draw] does, with their boards in some paint.
func Sails(into *kit.Model, t *theme.Theme, paint theme.Colour, solids []shape.Polyhedron) {
	newModel(into, t, paint).sails(solids)
}

// sails draws a hub from the solid in the middle, and a sail from each of the others.
func (m *model) sails(solids []piece) {
	axis, hub := thinWay(solids[0]), shape.Mean(lists.Map(solids, centre))
	for _, p := range solids {
		out := centre(p).Sub(hub)
		out = out.Sub(axis.Scale(out.Dot(axis)))
		if out.Len() > size(p, longWay(p))/4 {
			m.sail(p, axis, out.Unit())
			continue
		}
		m.hub(p, axis)
	}
}

// across returns a direction that is square to an axis.
func across(axis geom.Vec3) geom.Vec3 {
	if math.Abs(axis.Y) > 0.5 {
		return axis.Cross(geom.Vec3{X: 1}).Unit()
	}
	return axis.Cross(up()).Unit()
}

// hub draws a boarded disc in an iron tyre, with a boss.
func (m *model) hub(p piece, axis geom.Vec3) {
	radius := size(p, across(axis)) / 2
	tyre, disc := bordered(thinned(p, axis, 0.85), axis, radius/8)
	draw(m.iron, geom.Vec3{}, tyre...)
	draw(m.painted, geom.Vec3{}, thinned(disc, axis, 0.8))
	draw(m.brass, geom.Vec3{}, slimmed(p, axis, 0.65*radius))
}

// sail draws a stock, with a wind board on its narrow side and a lattice over cloth on its broad one. The
// tip, which meets the ball, is boarded over.
func (m *model) sail(blade piece, axis, out geom.Vec3) {
	const mostBays, canvas = 10, 0xfff3d6
	aside := axis.Cross(out)
	root, end := extent(blade, out)
	left, right := extent(blade, aside)
	width := right - left
	lath, stock := 0.004+width/26, left+0.32*width
	heel, tip := root+0.1*(end-root), end-min(0.05+0.12*width, (end-root)/4)
	draw(m.painted, aside, slab(blade, out, tip, end))
	draw(m.timber.Shaded(0.7), out, slab(blade.Cut(out, tip), aside, stock-1.3*lath, stock+1.3*lath))
	spread := slab(blade, out, heel, tip)
	draw(m.painted, out, thinned(spread, axis, 0.5).Cut(aside, stock-1.3*lath))
	frame, within := bordered(thinned(spread, axis, 0.85).Cut(aside.Scale(-1), -(stock+1.3*lath)), axis, 0.8*lath)
	drawTimbers(m.timber, frame...)
	draw(m.timber, out, strip(thinned(within, axis, 0.65), aside, aside.Scale((stock+right)/2), 0.6*lath))
	bays := min(max(int((tip-heel)/(0.38*width)), 2), mostBays)
	for i := range bays {
		bay := portion(within, out, float64(i)/float64(bays), float64(i+1)/float64(bays))
		// The cloth is thin and has two sides, so one sheet serves. Its breadths differ a little in tone.
		if front := thinned(bay, axis, 0.02); len(front) > 0 {
			sheet := slices.MaxFunc(front, func(a, b shape.Face) int { return cmp.Compare(a.Normal.Dot(axis), b.Normal.Dot(axis)) })
			m.Coloured(m.Cloth, canvas).Shaded(1 - 0.08*float64(i%2)).Polygon(sheet.Corners...)
		}
		if i > 0 {
			draw(m.timber, aside, portion(thinned(bay, axis, 0.9), out, 0, 0.1))
		}
	}
}
