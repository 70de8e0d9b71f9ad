package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// What keeps a moving part from pinching a ball, in metres.
const (
	skim      = 0.012 // between it and the felt, which no ball can get under
	ballGap   = 0.07  // between it and anything still that it passes, which a ball fits in
	kerbDepth = 0.1
)

// A machine is a moving obstacle with its frame, about the middle of its bay on the lane's centre line.
type machine struct {
	objects []hole.Object // what moves, and then its frames
	// long is how far its bay reaches ahead and behind, and near how far to the side that has no footway.
	// The footway starts at far on the other side.
	long, near, far float64
	// The kerbs that close the rest of the bay have their faces at kerbAt ahead, and start at kerbFrom to
	// each side. With a kerbFrom of 0 there are none.
	kerbAt, kerbFrom float64
}

// period returns one of some periods, which run from the easiest to the hardest.
func (d *design) period(periods ...float64) float64 {
	return periods[min(int(d.graded(0, float64(len(periods)))), len(periods)-1)]
}

// sails returns four sails in an X, which face the tee from a hub. No part is farther from it than the radius.
func sails(hub geom.Vec3, radius, width float64, paint colour) (faces []hole.Face) {
	const thickness = 0.03
	blade := obstacle.Blade(radius, width)
	for i := range 4 {
		faces = append(faces, plate(blade.Moved(geom.Motion{Turn: (45 + 90*float64(i)) * degree}), hub, thickness, obstacle.Cloth())...)
	}
	return append(faces, plate(tiling.Regular(8, obstacle.HubShare*width), hub, 2*thickness, paint)...)
}

// turningSails returns sails as a moving object.
func (d *design) turningSails(hub geom.Vec3, radius, width, period float64) hole.Object {
	const half = 0.03 // of the hub's thickness
	m := hole.Movement{Kind: hole.Turn, Period: period, Phase: d.phase, Pivot: hub, Axis: geom.Vec3{X: -1}}
	return moving(obstacle.Sails, m, span(hub.X-half, hub.X+half, -radius, radius), sails(hub, radius, width, d.paint()))
}

// smallMill has a tunnel through its foot, which its sails sweep.
func (d *design) smallMill(doorway float64) machine {
	const radius, width, front, back, pier, tunnel, eaves, peak = 0.7, 0.24, -0.15, 0.35, 0.15, 0.2, 0.92, 1.25
	hub, half := geom.Vec3{X: front - ballGap - 0.025, Y: radius + skim}, doorway/2+pier
	foot := func(side float64) hole.Object {
		base := span(front, back, side*doorway/2, side*half)
		return standing(obstacle.Frame, base, upright(base, 0, tunnel, 1, obstacle.Stone()))
	}
	left, middle := foot(-1), (front+back)/2
	left.Faces = slices.Concat(left.Faces,
		upright(span(front-0.01, back+0.01, -half-0.01, half+0.01), tunnel, eaves, 0.6, obstacle.Cloth()),
		upright(span(middle-0.22, middle+0.22, -0.8*half, 0.8*half), eaves, peak, 0.06, d.paint()),
		upright(span(hub.X, middle, -0.025, 0.025), hub.Y-0.025, hub.Y+0.025, 1, obstacle.Iron()))
	return machine{
		objects: []hole.Object{d.turningSails(hub, radius, width, d.period(8, 6, 4.8)), left, foot(1)},
		long:    0.8, near: radius + 0.2, far: radius + 0.04, kerbAt: front, kerbFrom: half,
	}
}

// capstan returns a bar, or a cross of two, that turns about a point of the felt.
func (d *design) capstan(at geom.Vec2, radius float64, beams int) hole.Object {
	const width, top, drum, drumTop = 0.06, 0.09, 0.1, 0.2
	solids := [][]hole.Face{upright(tiling.Regular(8, drum).Moved(geom.Motion{Shift: at}), skim, drumTop, 1, obstacle.Timber())}
	paint := d.paint()
	for i := range beams {
		beam := tiling.Box(2*radius, width).Moved(geom.Motion{Turn: 90 * degree * float64(i), Shift: at})
		solids = append(solids, upright(beam, skim-0.004, top, 1, paint))
	}
	m := hole.Movement{Kind: hole.Turn, Period: d.period(6, 4.8, 4), Phase: d.phase, Pivot: at.At(0), Axis: geom.Vec3{Y: d.side}}
	if beams > 1 { // its arms come round twice as often
		m.Period = 8
	}
	return moving(obstacle.Bar, m, tiling.Regular(16, radius+0.002).Moved(geom.Motion{Shift: at}), solids...)
}

// mast returns the post that a capstan turns on.
func mast(at geom.Vec2, height float64) hole.Object {
	base := tiling.Regular(8, 0.035).Moved(geom.Motion{Shift: at})
	return standing(obstacle.Frame, base, upright(base, 0, height, 1, obstacle.Iron()))
}

// turningBar stands a little off the lane's line, so that its arms cross that and its drum doesn't.
func (d *design) turningBar(float64) machine {
	const height, canopy, peak = 1.3, 0.26, 1.55
	radius, aside := 0.55, 0.22
	if d.accessible { // a ball that stops beside it must be within reach
		radius, aside = 0.45, 0.17
	}
	at := geom.Vec2{Z: d.side * aside}
	pole := mast(at, height)
	pole.Faces = append(pole.Faces, upright(tiling.Regular(8, canopy).Moved(geom.Motion{Shift: at}), height, peak, 0.08, d.paint())...)
	return machine{
		objects: []hole.Object{d.capstan(at, radius, 1+int(d.graded(0.3, 1.5))), pole},
		long:    radius + 0.25, near: radius + aside + 0.16, far: radius - aside,
	}
}

// gantry returns two posts that stand on the kerbs, of which the first carries some solids.
func gantry(face, half, height float64, carried ...[]hole.Face) []hole.Object {
	const size, inset = 0.08, 0.01
	leg := func(side float64) hole.Object {
		base := span(face+inset, face+inset+size, side*(half-size), side*half)
		return standing(obstacle.Frame, base, upright(base, 0, height, 1, obstacle.Timber()))
	}
	left := leg(-1)
	left.Faces = append(left.Faces, slices.Concat(carried...)...)
	return []hole.Object{left, leg(1)}
}

// slidingGate hangs from a track before the doorway, and passes it by to each side, so it shuts on nothing.
func (d *design) slidingGate(doorway float64) machine {
	const half, thickness, top, travel, face, track, hanger = 0.21, 0.04, 0.95, 0.36, 0.05, 1.08, 0.02
	middle, reach := geom.Vec3{X: face - ballGap - thickness/2, Y: top / 2}, half+travel
	solids := [][]hole.Face{plate(span(-half, half, skim-top/2, top/2), middle, thickness, d.paint())}
	for _, z := range [...]float64{-0.6 * half, 0.6 * half} {
		strap := span(middle.X-hanger/2, middle.X+hanger/2, z-hanger, z+hanger)
		solids = append(solids, upright(strap, top, track, 1, obstacle.Iron()))
	}
	m := hole.Movement{Kind: hole.Slide, Period: d.period(6, 4.8, 4), Phase: d.phase, Pivot: middle, Axis: geom.Vec3{Z: 1}, Amplitude: travel}
	gate := moving(obstacle.Gate, m, span(middle.X-thickness/2, middle.X+thickness/2, -reach, reach), solids...)
	beam := upright(span(middle.X-0.03, face+0.04, -reach-0.06, reach+0.06), track, track+0.1, 1, obstacle.Timber())
	return machine{
		objects: append([]hole.Object{gate}, gantry(face, reach+0.03, 1.3, beam)...),
		long:    0.65, near: reach + 0.18, far: reach + 0.06, kerbAt: face, kerbFrom: doorway / 2,
	}
}

// pendulum swings so little that its bob always meets a ball from the side, and never comes down on one.
func (d *design) pendulum(doorway float64) machine {
	const (
		height, swing          = 1.6, 12 // m; degrees
		period                 = 2.4     // s, which is near the true one for its length
		half, thickness, face  = 0.14, 0.12, 0.1
		shoulder, neck, reach  = 0.2, 0.3, 0.49
		foot, rod, postsAcross = skim + 0.006, 0.015, 0.6 // the bob's corners dip 6 mm as they pass
	)
	pivot := geom.Vec3{X: face - ballGap - thickness/2, Y: height}
	bob := geom.Polygon{{X: -half, Z: foot}, {X: half, Z: foot}, {X: half, Z: shoulder}, {X: half / 3, Z: neck}, {X: -half / 3, Z: neck}, {X: -half, Z: shoulder}}
	m := hole.Movement{Kind: hole.Swing, Period: period, Phase: d.phase, Pivot: pivot, Axis: geom.Vec3{X: -1}, Amplitude: swing}
	swung := moving(obstacle.Pendulum, m, span(pivot.X-thickness/2, pivot.X+thickness/2, -reach, reach),
		plate(bob, geom.Vec3{X: pivot.X}, thickness, d.paint()),
		upright(span(pivot.X-rod, pivot.X+rod, -rod, rod), neck, height+0.04, 1, obstacle.Iron()))
	beam := upright(span(face, face+kerbDepth, -postsAcross-0.06, postsAcross+0.06), height-0.05, height+0.07, 1, obstacle.Timber())
	axle := upright(span(pivot.X-0.04, face+0.02, -0.02, 0.02), height-0.02, height+0.02, 1, obstacle.Iron())
	return machine{
		objects: append([]hole.Object{swung}, gantry(face, postsAcross, height+0.15, beam, axle)...),
		long:    0.65, near: postsAcross + 0.14, far: postsAcross + 0.06, kerbAt: face, kerbFrom: doorway / 2,
	}
}

// waterWheel stands in a channel, along which its paddles sweep towards the cup. The channel's cheeks
// are longer than the stretch in which a paddle is as low as a ball, so no ball is caught on their ends.
func (d *design) waterWheel(doorway float64) machine {
	const (
		radius, drum, paddles    = 0.7, 0.56, 6
		paddleRoot, thickness    = 0.5, 0.025
		cheek, cheekWidth, sill  = 0.35, 0.12, 0.12
		clearance, standardShare = 0.012, 0.45
	)
	hub, width, half := geom.Vec3{Y: radius + skim}, doorway-2*clearance, doorway/2+cheekWidth
	solids := [][]hole.Face{roller(tiling.Regular(12, drum*math.Cos(15*degree)), hub, width, obstacle.Timber())}
	paint := d.paint()
	for i := range paddles {
		paddle := span(paddleRoot, radius, -thickness/2, thickness/2).Moved(geom.Motion{Turn: 2 * math.Pi * float64(i) / paddles})
		solids = append(solids, roller(paddle, hub, width-0.004, paint))
	}
	m := hole.Movement{Kind: hole.Turn, Period: d.period(12, 8), Phase: d.phase, Pivot: hub, Axis: geom.Vec3{Z: 1}}
	bearing := func(side float64) hole.Object {
		base := span(-cheek, cheek, side*doorway/2, side*half)
		standard := span(-0.14, 0.14, side*(doorway/2+0.01), side*(half-0.01))
		return standing(obstacle.Frame, base, upright(base, 0, sill, 1, obstacle.Stone()), upright(standard, sill, hub.Y+0.08, standardShare, obstacle.Timber()))
	}
	left := bearing(-1)
	left.Faces = append(left.Faces, roller(tiling.Regular(8, 0.03), hub, 2*half, obstacle.Iron())...)
	return machine{
		objects: []hole.Object{moving(obstacle.Wheel, m, span(-radius, radius, -width/2, width/2), solids...), left, bearing(1)},
		long:    0.95, near: 0.95, far: half + 0.1, kerbAt: -cheek + 0.02, kerbFrom: half,
	}
}
