package landmarks

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// drawCap draws the curb, the cap and the windshaft on a tower of some radius. It returns the middle of
// the back of the cap's frame.
func (w windmill) drawCap(radius float64) (tail geom.Vec3) {
	const frame = 0.1 // m deep
	plan := parts.Polygonal(geom.Vec2{}, radius, millSides)
	parts.Cornice(w.trim, plan, shape.Ring(0.02, w.curb-0.1), shape.Ring(0.09, w.curb-0.04), shape.Ring(0.09, w.curb+0.02))
	eaves := shape.At(0, w.curb+frame, 0)
	parts.Cornice(w.oak, plan, shape.Ring(0, w.curb), shape.Ring(0, eaves.Y+0.01))
	front := w.hub.Z - 0.38
	if w.chance(0.5) {
		w.drawBoatCap(eaves, radius+0.2, front)
	} else {
		w.drawOgeeCap(eaves, radius+0.3, front)
	}
	neck := shape.At(0, w.hub.Y, front)
	w.oak.Tube([]geom.Vec3{neck.Sub(geom.Vec3{Z: 0.1}), w.hub}, 8, 0.11)
	w.iron.Tube([]geom.Vec3{neck.Sub(geom.Vec3{Z: 0.05}), neck.Add(geom.Vec3{Z: 0.09})}, 8, 0.16)
	tail = shape.At(0, w.curb+frame/2+0.01, -radius-0.5)
	for _, x := range []float64{-0.16, 0.16} {
		parts.Beam(w.oak, shape.At(x, tail.Y, -radius+0.1), shape.At(x, tail.Y, tail.Z-0.1), geom.Vec3{Y: 1}, 0.1, frame-0.03)
	}
	return tail
}

// drawBoatCap draws a cap like an upturned boat, with a boarded gable at each end.
func (w windmill) drawBoatCap(eaves geom.Vec3, half, front float64) {
	const stations = 5
	height := half * w.between(1, 1.2)
	arch := []parts.Point{{U: 1}, {U: 0.95, Y: 0.28}, {U: 0.76, Y: 0.58}, {U: 0.42, Y: 0.84}, {Y: 1}}
	var frames []shape.Facet
	for i := range stations {
		share := float64(i) / (stations - 1)
		z, end := -half+(front+half)*share, (2*share-1)*(2*share-1)
		var rib shape.Facet
		for _, p := range slices.Concat(arch, parts.Outline(arch[:len(arch)-1]).Mirrored()) {
			rib = append(rib, eaves.Add(shape.At(p.U*half*(1-0.3*end), p.Y*height*(1-0.16*end), z)))
		}
		frames = append(frames, rib)
	}
	last := len(frames[0]) - 1
	for i, to := range frames[1:] {
		from := frames[i]
		for k := range last {
			// The texture runs down from the ridge, by an even step for each facet.
			down := func(k int) float64 { return 0.36 * height * math.Abs(float64(k-last/2)) }
			w.roofing.Mapped(func(p geom.Vec3) mesh.UV {
				if p == from[k] || p == to[k] {
					return mesh.UV{U: p.Z, V: down(k)}
				}
				return mesh.UV{U: p.Z, V: down(k + 1)}
			}, from[k], from[k+1], to[k+1], to[k])
		}
		w.oak.Polygon(from[last], from[0], to[0], to[last])
	}
	for _, gable := range []shape.Facet{frames[0].Reversed(), frames[stations-1]} {
		w.paint.Grained(geom.Vec3{Y: 1}, gable...)
		w.trim.Tube(gable, 4, 0.055)
		w.trim.Tube([]geom.Vec3{gable[0], gable[last]}, 4, 0.05)
	}
	for _, k := range []int{0, last / 2, last} {
		var edge []geom.Vec3
		for _, rib := range frames {
			edge = append(edge, rib[k])
		}
		w.trim.Tube(edge, 4, 0.045)
	}
	w.drawVane(frames[stations/2][last/2])
}

// drawOgeeCap draws a domed cap with a point, and a dormer for the windshaft.
func (w windmill) drawOgeeCap(eaves geom.Vec3, radius, front float64) {
	const dormer, wall = 0.36, 0.56 // m: half its width, and its height
	roof, height := parts.RoofOf(w.Model), radius*w.between(1.35, 1.6)
	roof.Cover, roof.Trim, roof.Ridge = w.roofing, w.trim, w.trim
	profile := []mesh.Ring{{Radius: radius, Y: roof.Thickness}}
	for _, r := range []mesh.Ring{{Radius: 0.9, Y: 0.14}, {Radius: 0.85, Y: 0.33}, {Radius: 0.66, Y: 0.53}, {Radius: 0.34, Y: 0.69}, {Radius: 0.13, Y: 0.82}, {Y: 1}} {
		profile = append(profile, shape.Ring(r.Radius*radius, r.Y*height))
	}
	roof.Turret(eaves, millSides, true, profile...)
	f, y := parts.Facing(0, front), eaves.Y
	f.Upright = true
	f.Wall(w.paint, parts.Figure(-dormer, y-0.03, dormer, y-0.03, dormer, y+wall+0.08, 0, y+wall+0.32, -dormer, y+wall+0.08), 0.2-front, 0)
	roof.Gable(shape.At(0, y+wall, front/2+0.1), 2*dormer+0.2, front, 0.3)
	w.drawVane(eaves.Add(geom.Vec3{Y: height}))
}

// drawVane draws a finial with a pennant that streams away from the sails.
func (w windmill) drawVane(foot geom.Vec3) {
	brass := w.In(w.Brass)
	w.iron.Tube([]geom.Vec3{foot.Sub(geom.Vec3{Y: 0.05}), foot.Add(geom.Vec3{Y: 0.7})}, 4, 0.018)
	shape.Ball(brass, foot.Add(geom.Vec3{Y: 0.14}), 0.09)
	parts.Plank(brass, geom.Vec3{}, 0.01, foot.Add(shape.At(0, 0.47, 0)), foot.Add(shape.At(0, 0.66, 0)), foot.Add(shape.At(0, 0.55, -0.42)))
}

// drawFantail draws the small wheel that turns the cap into the wind, on its frame.
func (w windmill) drawFantail(tail geom.Vec3) {
	const cheek, radius = 0.16, 0.56 // m
	axle, across := tail.Add(shape.At(0, 1.45, -0.42)), geom.Vec3{X: 1}
	for _, side := range []float64{-cheek, cheek} {
		aside := across.Scale(side)
		parts.Beam(w.trim, tail.Add(aside), tail.Lerp(axle, 1.06).Add(aside), across, 0.08, 0.06)
		parts.Beam(w.trim, shape.At(side, tail.Y+0.75, -0.3), axle.Add(aside), across, 0.06, 0.045)
	}
	for _, share := range []float64{0.18, 0.36, 0.54} {
		rung := tail.Lerp(axle, share)
		parts.Strut(w.trim, rung.Sub(across.Scale(cheek)), rung.Add(across.Scale(cheek)), geom.Vec3{Y: 1}, 0.04, 0.04)
	}
	w.iron.Tube([]geom.Vec3{axle.Sub(across.Scale(cheek + 0.06)), axle.Add(across.Scale(cheek + 0.06))}, 6, 0.02)
	part := w.scene.NewModel()
	paint := func(colour theme.Colour) mesh.Pen {
		return part.Coloured(part.Freestone, colour).Placed(geom.Vec3{}, math.Pi/2)
	}
	parts.Rotor(paint(0x35363a), []mesh.Pen{paint(whitePaint), paint(w.colour)}, 8, 0.2, radius)
	w.turn("fantail", part, axle, across, 6)
}

// drawTailPole draws the pole by which a miller turns the cap from the stage, with its braces and its capstan.
func (w windmill) drawTailPole(tail geom.Vec3) {
	const spread = 1.45 // m each way, of the beam across the cap
	foot, across := shape.At(0, millStage+0.3, -1.72), geom.Vec3{X: 1}
	parts.Beam(w.oak, foot, tail.Add(geom.Vec3{Y: 0.25}), across, 0.13, 0.23)
	beam := shape.At(0, tail.Y+0.02, tail.Z+0.36)
	parts.Beam(w.trim, beam.Sub(across.Scale(spread)), beam.Add(across.Scale(spread)), geom.Vec3{Y: 1}, 0.12, 0.12)
	for _, side := range []float64{-1, 1} {
		parts.Beam(w.trim, foot.Lerp(tail, 0.26), beam.Add(shape.At(side*(spread-0.15), 0.1, -0.04)), geom.Vec3{Z: 1}, 0.07, 0.07)
	}
	capstan := foot.Add(shape.At(0, 0.35, -0.1))
	cartwheel(w.Coloured(w.Freestone, w.colour), capstan, 0.38)
	w.iron.Tube([]geom.Vec3{capstan, capstan.Add(geom.Vec3{Z: 0.15})}, 6, 0.03)
}
