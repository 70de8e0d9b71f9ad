package holegen

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// standOff is how far the tee and the cup are from a landmark that is played through, at least, in
// metres. Walkways need it to reach them, and the camera to see them.
const standOff = 2.0

// A building is a landmark that a hole is played through.
type building struct {
	landmark.Kind
	turning bool // its sails turn, if it has any
	bar     bool // a bar turns in its passage
	variant int  // of what else is in there

	frame geom.Motion // from the lane's coordinates at the middle of its floor, once it is drawn
	y     float64
}

func (b *building) windmill() bool { return b.Name == landmark.Windmill }

// outline returns its footprint in the hole's coordinates.
func (b *building) outline() geom.Polygon { return tiling.Box(b.Depth, b.Width).Moved(b.frame) }

// heading returns the turn that points its front, which is along Z, at the tee.
func (b *building) heading() float64 {
	front := geom.Vec2{X: -1}.Rotate(b.frame.Turn)
	return math.Atan2(front.X, front.Z)
}

// seam starts a new region, so that no curve on one side of the lane's front edge bends a wall on the other.
func (d *design) seam(width float64) { *d.lane = *d.lane.Fork(tiling.Branch{Width: width})[0] }

// squarely draws part of a lane whose walls stay exactly where they are put.
func (d *design) squarely(draw func()) {
	d.seam(d.lane.Width)
	rounding := d.lane.Rounding
	d.lane.Rounding = 0
	d.crisply(func() {
		draw()
		d.seam(d.lane.Width)
	})
	d.lane.Rounding = rounding
}

// playThrough leads the lane from the tee up to the landmark's front, through it, and out at the back.
func (d *design) playThrough(b *building) {
	if b.windmill() {
		d.underSails(b)
		d.pathed = true
	} else {
		d.straightThrough(b)
	}
	if d.runOn > 0 {
		d.lane.Straight(d.runOn)
	}
	d.set(b.frame, b.y, d.standIns(b)...)
	d.reserve(tiling.Box(b.Depth+2*landmark.Threshold+0.4, b.Width).Moved(b.frame))
	d.reserve(span(-b.Depth/2-standOff, 0, -0.1, 0.1).Moved(b.frame)) // the line from the tee
	d.busy++
}

// straightThrough tapers the lane to a width that the passage takes, and keeps it so from threshold to threshold.
func (d *design) straightThrough(b *building) {
	l, width := d.lane, min(d.width, d.graded(landmark.LaneWidth, 0.75))
	if b.bar || d.accessible {
		width = landmark.LaneWidth
	}
	toThreshold := standOff + d.roomy(0.02, 0.5) - landmark.Threshold - l.At.Dist(d.sketch.Tee.Plan())
	l.Run(tiling.Stretch{Length: max(toThreshold, 0.3+math.Abs(width-l.Width)), Width: width})
	d.squarely(func() {
		l.Straight(landmark.Threshold)
		d.passage(b)
	})
}

// underSails draws a windmill's forecourt, which is so wide that the sails clear its rails and can't
// press a ball against them, and then the narrow lane through its doorway.
func (d *design) underSails(b *building) {
	const forecourt, porch, plain = 1.7, 0.09, 0.7 // m: its width; from its end to the mill; of it under and before the sails
	l := d.lane
	toForecourt := standOff + d.roomy(0.5, 0.9) - plain - porch - l.At.Dist(d.sketch.Tee.Plan())
	l.Run(tiling.Stretch{Length: max(toForecourt, 0.3+math.Abs(forecourt-l.Width)), Width: forecourt})
	d.squarely(func() {
		l.Straight(plain)
		doorway := d.graded(0.7, 0.52)
		if d.accessible {
			doorway = landmark.LaneWidth
		}
		d.seam(doorway)
		l.Straight(porch)
		d.passage(b)
	})
	// The way round the sails rejoins the lane here.
	d.narrow()
	l.Straight(plain)
	hub := geom.Vec3{X: -b.Depth/2 - landmark.SailStandOff, Y: landmark.SweepingHeight - landmark.SailRadius}
	o := d.turningSails(hub, landmark.SailRadius, landmark.SailWidth, d.period(12, 8))
	if !b.turning {
		// In an X they are all far over the ball, and so is their outline.
		o.Movement, o.Outline = nil, ring(geom.Plan(o.Outline), hub.Y)
	}
	d.set(b.frame, b.y, o)
}

// passage draws the lane from the landmark's front to the end of its far threshold. Whatever is in it
// is low enough to be stepped over.
func (d *design) passage(b *building) {
	const plain = 0.3 // m at each end
	l, inner := d.lane, b.Depth-2*plain
	b.frame, b.y = geom.Motion{Turn: l.Heading, Shift: l.Ahead(b.Depth/2, 0).Plan()}, l.Y
	l.Straight(plain)
	switch form := b.variant % 3; {
	case b.bar:
		const radius, pin = 0.3, 0.24
		at := geom.Vec2{Z: d.side * (l.Width/2 - radius - ballGap)}
		d.set(b.frame, b.y, d.capstan(at, radius, 1), mast(at, pin))
		l.Straight(inner)
	case b.windmill() || d.accessible: // a chair needs all of the passage
		l.Straight(inner)
	case form == 0: // a waist
		pinch := (d.graded(0.66, 0.5) - l.Width) / 2
		l.Run(tiling.Stretch{Length: inner, Bulge: tiling.Bulge{Left: pinch, Right: pinch}})
	case form == 1: // a swell
		l.Run(tiling.Stretch{Length: inner, Hump: min(inner*d.graded(0.04, 0.06), 0.12)})
	default: // a post on each side in turn
		aside := d.side * (l.Width/2 - 0.17)
		for _, way := range [...]float64{-1, 1} {
			d.sketch.Place(post(d.local(b.frame, way*inner/3, way*aside), 0.06, d.paint()))
		}
		l.Straight(inner)
	}
	l.Straight(plain + landmark.Threshold)
}

// standIns returns the two blocks of the footprint that flank the passage. The first carries the rest.
func (d *design) standIns(b *building) []hole.Object {
	const parapet = 0.5 // m over the passage
	stone, half := colourOf(d.theme.Built.Masonry.Light), b.Depth/2
	block := func(side float64) hole.Object {
		base := span(-half, half, side*landmark.PassageWidth/2, side*b.Width/2)
		return standing(obstacle.StandIn, base, upright(base, 0, landmark.PassageHeight, 1, stone))
	}
	top, left := landmark.PassageHeight+parapet, block(-1)
	if b.windmill() {
		hub := landmark.SweepingHeight - landmark.SailRadius
		top = hub + parapet
		left.Faces = append(left.Faces, upright(span(-half-landmark.SailStandOff, 0, -0.08, 0.08), hub-0.08, hub+0.08, 1, obstacle.Iron())...)
	}
	left.Faces = append(left.Faces, upright(tiling.Box(b.Depth, b.Width), landmark.PassageHeight, top, 0.9, stone)...)
	return []hole.Object{left, block(1)}
}

// clearOf reports whether the hole keeps off the landmark, but for the lane through it, and its cup stands well away.
func (d *design) clearOf(b *building) bool {
	const (
		margin = 0.35 // m round the footprint
		inner  = 0.95 // m from the middle, within which the lane comes and goes
		bypass = 1.2  // m round the ends of a windmill's sails
	)
	var kept []geom.Polygon
	for _, side := range [...]float64{-1, 1} {
		kept = append(kept,
			span(-b.Depth/2-margin, b.Depth/2+margin, side*inner, side*(b.Width/2+margin)),
			span(-b.Depth/2, b.Depth/2, side*landmark.PassageWidth/2, side*inner))
		if b.windmill() {
			kept = append(kept, span(-b.Depth/2-bypass, b.Depth/2, side*inner, side*(landmark.SailRadius+bypass)))
		}
	}
	const touching = 0.05 // m
	return b.outline().Dist(d.sketch.Cup.Plan()) >= standOff && footprint.Gap(footprint.Moved(kept, b.frame), d.sketch.Plan(), touching) >= touching
}

// standInOutlines returns the ground of the landmark that a hole is played through, if any.
func standInOutlines(h hole.Hole) (outlines []geom.Polygon) {
	for _, o := range h.Objects {
		if o.Kind == obstacle.StandIn {
			outlines = append(outlines, geom.Plan(o.Outline))
		}
	}
	return outlines
}
