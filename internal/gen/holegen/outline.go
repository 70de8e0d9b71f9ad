package holegen

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/tiling"
)

// A lobe pushes out part of a circle, or dents it.
type lobe struct {
	angle, spread float64 // degrees: to its middle, and from there to each end
	reach         float64 // as a share of the radius
}

// lobed returns a circle about the origin with lobes on it.
func lobed(radius float64, lobes ...lobe) geom.Polygon {
	const corners = 36
	outline := make(geom.Polygon, corners)
	for i := range outline {
		angle, share := 360*float64(i)/corners, 1.0
		for _, l := range lobes {
			if off := math.Abs(math.Remainder(angle-l.angle, 360)); off < l.spread {
				share += l.reach * (1 + math.Cos(math.Pi*off/l.spread)) / 2
			}
		}
		outline[i] = geom.Vec2{X: radius * share}.Rotate(angle * degree)
	}
	return outline
}

// stretched returns an outline that is so many times as long along X.
func stretched(outline geom.Polygon, times float64) geom.Polygon {
	return lists.Map(outline, func(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: p.X * times, Z: p.Z} })
}

// outline returns the shape of a room, about a radius from its middle to its walls.
func (d *design) outline(radius float64) geom.Polygon {
	const leastClover = 0.95 // the radius under which three lobes would be mere knobs
	radius = max(radius, d.lane.Width/2+0.3)
	if !d.flowing() {
		switch d.random.IntN(3) {
		case 0:
			return tiling.Regular(6, radius).Moved(geom.Motion{Turn: 30 * degree})
		case 1:
			return tiling.Regular(8, radius)
		}
		return tiling.Regular(4, radius*0.92).Moved(geom.Motion{Turn: 45 * degree})
	}
	// A small room has no width to spare for dents.
	bold, turn := min(0.45+d.size, 1)*d.between(0.85, 1.15), d.between(-30, 30)
	var lobes []lobe
	forms := 4
	if radius < leastClover {
		forms--
	}
	switch d.random.IntN(forms) {
	case 0: // an egg, lying aslant
		turn += d.side * 50
		lobes = []lobe{{turn, 100, 0.5 * bold}, {turn + 180, 110, 0.25 * bold}}
	case 1: // a kidney, with its hollow at the far side
		lobes = []lobe{{turn + 65, 80, 0.6 * bold}, {turn - 65, 80, 0.45 * bold}, {turn, 50, -0.25 * bold}}
	case 2: // a pear, with its stalk to one side
		lobes = []lobe{{turn + d.side*60, 78, 0.7 * bold}}
	default: // a clover leaf
		lobes = []lobe{{turn / 2, 60, 0.45 * bold}, {turn/2 + 105, 66, 0.45 * bold}, {turn/2 - 105, 66, 0.3 * bold}}
	}
	return lobed(radius*math.Sqrt(math.Pi/lobed(1, lobes...).Area()), lobes...)
}

// surround returns the shape of a room that holds a circle, and touches it on the far side.
func (d *design) surround(radius float64) geom.Polygon {
	if !d.flowing() {
		return tiling.Regular(8, radius)
	}
	reach := d.size * d.between(0.45, 0.8)
	switch d.random.IntN(3) {
	case 0: // a teardrop
		return lobed(radius, lobe{180, 100, reach})
	case 1: // a comma
		return lobed(radius, lobe{-d.side * 125, 85, reach})
	}
	return lobed(radius, lobe{110, 62, 0.7 * reach}, lobe{-110, 62, 0.55 * reach})
}

// tee starts the lane, in a bay that may be wider or narrower than it.
func (d *design) tee(fairing float64) {
	const setBack, leastWidth = 0.52, 0.85 // from the back wall; of a bay
	width, length := d.width, d.sized(1, 1.6)+d.lead
	switch {
	case d.chance(0.65 * min(2*d.size, 1)):
		width = min(width*d.between(1.2, 1.45), 1.7*d.scale)
	case fairing > 0:
		width = max(0.8*width, min(leastWidth, width))
	}
	if fairing == 0 {
		d.lane = d.sketch.Lane(geom.Vec3{X: -setBack}, 0, width, 0)
		d.lane.Straight(length)
		if width != d.width {
			d.lane.Run(tiling.Stretch{Length: 0.6, Width: d.width, Even: true})
		}
		return
	}
	depth := width / 2 * d.between(0.85, 1)
	d.lane = d.sketch.Bay(geom.Vec3{X: depth - setBack - 0.08*d.size}, width, depth, fairing)
	d.lane.Rounding = d.between(0.15, 0.3)
	// A wide bay needs the length to narrow in.
	d.run(tiling.Stretch{Length: max(length-depth, 2.2*(width-d.width)) + 0.3*d.size})
}

// green ends the lane in a putting green of about a radius, with the cup near one of its far walls.
func (d *design) green(radius float64) {
	const swept = 0.6 // the share of flowing greens that the lane swells into, with no neck
	if d.accessible {
		radius = max(radius, 1) // a chair must get past the cup
	}
	var outline geom.Polygon
	var frame geom.Motion
	if d.flowing() && d.chance(swept) {
		d.swell(max(0.92*radius, d.lane.Width/2+0.15))
		outline, frame = lobed(d.lane.Width/2), d.lane.Frame()
		d.lane.Cap(d.lane.Width / 2)
	} else {
		outline = d.outline(radius)
		frame = d.lane.Room(outline, d.side*d.between(0.4, 1)*max(radius-d.lane.Width/2-0.25, 0), nil)
	}
	way, fromWall := geom.Vec2{X: 1}.Rotate(d.between(-1, 1)*d.graded(40, 110)*degree), d.graded(0.75, 0.5)
	cup := geom.Vec2{}
	for -outline.Dist(cup) > fromWall {
		cup = cup.Add(way.Scale(0.02))
	}
	d.sketch.Cup = frame.Apply(cup).At(d.lane.Y)
}

// swell widens the lane as far as the middle of a green's round end.
func (d *design) swell(radius float64) {
	const hollow = 0.4 // the least radius of the inner wall
	l, length := d.lane, 0.3+radius*(1+0.9*d.size)
	curl := func(length, radius float64) float64 { return d.side * length / (radius + hollow) }
	switch form := d.random.IntN(4); {
	case form == 0: // a teardrop
		l.Run(tiling.Stretch{Length: length, Width: 2 * radius, Turn: d.bend(12, 30)})
	case form == 1 || d.size < 0.25: // a comma
		l.Run(tiling.Stretch{Length: length, Width: 2 * radius, Turn: curl(length, radius) * d.graded(0.45, 0.95)})
	case form == 2: // a kidney
		radius = max(0.82*radius, l.Width/2+0.15)
		l.Run(tiling.Stretch{Length: 0.5 * length, Width: 2 * radius})
		l.Run(tiling.Stretch{Length: 0.8 * length, Turn: curl(0.8*length, radius) * d.graded(0.65, 1), Width: 2.1 * radius})
	default: // a pear
		shoulders := l.Width + 0.45*(2*radius-l.Width)
		l.Run(tiling.Stretch{Length: 0.35 * length, Width: shoulders})
		l.Run(tiling.Stretch{Length: 0.3 * length, Width: 0.94 * shoulders, Turn: d.bend(10, 20)})
		l.Run(tiling.Stretch{Length: 0.5 * length, Width: 2 * radius, Turn: d.bend(5, 20)})
	}
}
