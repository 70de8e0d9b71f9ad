package obstacles

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// pendulum draws a bob from the first solid, with a brass rim and a boss, and a collared rod from each of the others.
func (m *model) pendulum(solids []piece) {
	const sides = 12
	bob := solids[0]
	normal := thinWay(bob)
	aside := across(normal)
	width := min(size(bob, aside), size(bob, normal.Cross(aside)))
	rim, panel := bordered(bob, normal, width/10)
	draw(m.brass, geom.Vec3{}, rim...)
	draw(m.painted, up(), thinned(panel, normal, 0.86))
	disc := func(radius float64) piece {
		p := panel
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			out := aside.Scale(cos).Add(normal.Cross(aside).Scale(sin))
			p = p.Cut(out, centre(bob).Dot(out)+radius)
		}
		return p
	}
	draw(m.In(m.Ivory), geom.Vec3{}, thinned(disc(width/4), normal, 0.93))
	draw(m.brass, geom.Vec3{}, disc(width/9))
	for _, rod := range solids[1:] {
		m.banded(m.brass, rod, longWay(rod), 0, 0.33, 0.67, 1)
	}
}
