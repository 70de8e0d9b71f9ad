package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// drawBrokenSpar draws a round spar whose second end is snapped off in splinters.
func (w wreck) drawBrokenSpar(from, to geom.Vec3, butt, tip float64) {
	const splinters = 3
	along := to.Sub(from).Unit()
	w.wood.Tube([]geom.Vec3{from, to}, 8, butt, tip)
	side := along.Cross(geom.Vec3{Z: 1}).Unit()
	for i := range splinters {
		root := to.Add(pose.AxisAngle(along, 2*math.Pi*float64(i)/splinters).Rotate(side).Scale(0.45 * tip))
		w.turned(w.sawn).Tube([]geom.Vec3{root.Sub(along.Scale(0.01)), root.Add(along.Scale(w.between(0.1, 0.3)))}, 3, 0.55*tip, 0.004)
	}
}

// drawMainmast draws the mast from the keel up, with its top, its yard and its rigging, and the bowsprit.
func (w wreck) drawMainmast() {
	keel := w.place(geom.Vec3{X: wreckMast})
	at := func(y float64) geom.Vec3 { return keel.Add(w.up((y - keel.Y) / w.up(1).Y)) }
	head, hounds := at(w.Height-0.32), at(w.Height-1.25)
	w.drawBrokenSpar(keel, head, 0.16, 0.075)
	w.rope.Tube([]geom.Vec3{at(3.8), at(4)}, 8, 0.13)
	w.drawTop(hounds)
	for _, side := range []float64{-1, 1} {
		w.drawShrouds(hounds, side)
	}
	heel := w.at(0.8, hullDeck, 0, 0)
	sprit := heel.Lerp(w.at(1, 1.02, 0, 0), 1.85)
	w.drawBrokenSpar(heel, sprit, 0.1, 0.06)
	parts.Rope(w.rope, hounds, heel.Lerp(sprit, 0.93), 0.18, 0.018)
	parts.Rope(w.rope, at(w.Height-0.45), w.at(hullMizzen, hullPoop, 0, 0).Add(w.up(0.7)), 0.4, 0.016)
	w.drawYard(at(w.Height - 1.55))
	var flag [][]geom.Vec3
	for i := range 5 {
		fly := head.Add(shape.At(0.24*float64(i), -0.012*float64(i*i), 0.07*math.Sin(1.9*float64(i))))
		flag = append(flag, []geom.Vec3{fly.Sub(w.up(0.05 + 0.03*float64(i))), fly.Sub(w.up(0.42 - 0.055*float64(i)))})
	}
	parts.Cloth(w.turned(w.Coloured(w.Cloth, w.colour)), flag)
}

// drawTop draws the lookout's platform round the mast.
func (w wreck) drawTop(centre geom.Vec3) {
	const sides, radius, height = 7, 0.4, 0.36 // m
	w.oak.Tube([]geom.Vec3{centre.Sub(w.up(0.2)), centre, centre.Add(w.up(0.05))}, sides, 0.12, radius, radius)
	ring := shape.Regular(geom.Vec2{}, 1, sides, 0)
	at := func(i int, out, y float64) geom.Vec3 {
		return centre.Add(w.tilt().Rotate(ring[i%sides].Scale(out).At(y)))
	}
	for i := range sides {
		parts.Beam(w.wood, at(i, radius-0.05, 0), at(i, radius+0.03, height+0.04), ring[i].At(0), 0.055, 0.055)
		parts.Strut(w.paint, at(i, radius+0.02, height-0.05), at(i+1, radius+0.02, height-0.05), w.up(1), 0.03, 0.12)
	}
}

// drawShrouds draws the ropes from the rail to the masthead on one side, and the ratlines across them.
func (w wreck) drawShrouds(hounds geom.Vec3, side float64) {
	const ratlines = 6
	head := hounds.Sub(w.up(0.1))
	var feet []geom.Vec3
	for _, x := range []float64{0.05, 0.4, 0.75} {
		foot := w.at(w.along(wreckMast+x, 1), 1, side, -hullPlank/2)
		parts.Rope(w.rope, foot, head, 0, 0.017)
		feet = append(feet, foot)
	}
	for i := range ratlines {
		share := 0.12 * float64(i+1)
		parts.Rope(w.rope, feet[0].Lerp(head, share), feet[2].Lerp(head, share), 0, 0.012)
	}
}

// drawYard draws the yard, which has slipped aft of the shrouds and hangs askew, and the rags of its sail.
func (w wreck) drawYard(sling geom.Vec3) {
	const cloths, panels = 8, 5
	side := w.lee()
	along := shape.At(-1, w.between(-0.2, -0.08), 0.16*side).Unit()
	sling = sling.Add(shape.At(0, 0, 0.15*side))
	fore, aft := sling.Sub(along.Scale(0.55)), sling.Add(along.Scale(2.25))
	w.oak.Tube([]geom.Vec3{fore, sling, aft}, 6, 0.05, 0.075, 0.04)
	parts.Rope(w.rope, aft.Lerp(sling, 0.05), sling.Sub(geom.Vec3{Z: 0.15 * side}).Add(w.up(1.2)), 0.05, 0.014)
	canvas := w.turned(w.Coloured(w.Cloth, pick[theme.Colour](w.building, 0xe8d2ae, 0xe8d2ae, 0x4a4644)))
	drop := sling.Y - 3.5
	seam := func(across, down float64) geom.Vec3 {
		belly := 0.34*math.Sin(2.4*down)*math.Sin(math.Pi*(0.15+0.7*across)) + 0.05*down*math.Sin(19*across)
		return sling.Add(along.Scale(0.25 + 1.85*across)).Add(shape.At(0, -(drop+2*across*along.Y)*down, side*belly))
	}
	// Each cloth is torn off at a length of its own, and has parted from its neighbours towards the end.
	for i := range cloths {
		length, point := w.between(0.55, 1), w.between(0.1, 0.9)
		var rows [][]geom.Vec3
		for k := range panels + 1 {
			// The first rows are level with those of the next cloth, and the last two taper.
			down, parted := 0.15*float64(k), 0.0
			switch k {
			case panels - 1:
				down, parted = 0.85*length, 0.2
			case panels:
				down, parted = length, 0.9
			}
			left, right := (float64(i)+point*parted)/cloths, (float64(i+1)-(1-point)*parted)/cloths
			rows = append(rows, []geom.Vec3{seam(left, down), seam(right, down)})
		}
		parts.Cloth(canvas.Shaded(1-0.1*float64(i%2)), rows)
	}
}
