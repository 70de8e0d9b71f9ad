package obstacles

import "github.com/puttscape/puttscape/geom"

// gate draws a framed and braced door from the first solid, and iron hangers from the others.
func (m *model) gate(solids []piece) {
	const stile, kickPlate = 0.05, 0.08 // m
	door := solids[0]
	normal, middle := thinWay(door), centre(door)
	aside := across(normal)
	rise := aside.Cross(normal)
	foot, _ := extent(door, rise)
	draw(m.iron, aside, door.Cut(rise, foot+kickPlate))
	stiles, panel := bordered(door.Cut(rise.Scale(-1), -(foot+kickPlate)), normal, stile)
	drawTimbers(m.pale, stiles...)
	draw(m.painted, rise, thinned(panel, normal, 0.4))
	for i, sign := range []float64{1, -1} {
		diagonal := aside.Scale(sign * size(panel, aside)).Add(rise.Scale(size(panel, rise))).Unit()
		// The two braces differ in thickness, so that their faces don't coincide where they cross.
		brace := thinned(panel, normal, 0.85-0.12*float64(i))
		draw(m.pale, diagonal, strip(brace, normal.Cross(diagonal), middle.Add(rise.Scale(kickPlate/2)), 0.8*stile))
	}
	for _, hanger := range solids[1:] {
		draw(m.iron, geom.Vec3{}, chamfered(hanger, up(), 0.003))
	}
}
