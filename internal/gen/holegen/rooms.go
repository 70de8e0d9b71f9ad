package holegen

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// bridge crosses between two pools: on an open causeway, or on a humped deck with rails.
func (d *design) bridge() {
	l, length, deck := d.lane, d.sized(1, 2), d.gap(0.62, 0.46)
	pool := d.sized(0.4, 0.8)
	if d.form(2) == 1 {
		d.causeway(deck, pool+0.15)
		return
	}
	offset := deck/2 + tiling.SideGap + pool/2
	d.widen(2*offset + pool)
	l.Straight(0.3)
	lanes := l.Fork(tiling.Branch{Left: offset, Width: pool}, tiling.Branch{Width: deck}, tiling.Branch{Left: -offset, Width: pool})
	hazard, bay := d.deep(), 0.14*length*d.size
	lanes[0].Run(tiling.Stretch{Length: length, Surface: hazard, Bulge: tiling.Bulge{Left: bay * d.between(0.3, 1)}})
	lanes[1].Run(tiling.Stretch{Length: length, Hump: length / d.scale * d.graded(0.07, 0.12)})
	lanes[2].Run(tiling.Stretch{Length: length, Surface: hazard, Bulge: tiling.Bulge{Right: bay * d.between(0.3, 1)}})
	l.Join(-offset, lanes...)
	l.Straight(0.3)
	d.narrow()
	d.busy++
}

// causeway is a neck of grass, with no rails, across an oval pool.
func (d *design) causeway(neck, pool float64) {
	const rim, arcSteps = 0.15, 9
	l, radius, long := d.lane, neck/2+pool, d.between(1.05, 1.3)
	frame := l.Room(stretched(lobed(max(radius+rim, l.Width/2+0.3)), long), 0, &tiling.Door{Turn: d.bend(0, 15), Width: d.width})
	y, hazard, skew := l.Y, d.deep(), d.side*d.graded(0, 14)*degree
	for _, side := range [...]float64{90 * degree, -90 * degree} {
		shore := make(geom.Polygon, arcSteps+1)
		for i := range shore {
			shore[i] = geom.Vec2{X: radius}.Rotate(side + skew + math.Acos(neck/2/radius)*(2*float64(i)/arcSteps-1))
		}
		d.then(func() bool { return d.sketch.Patch(tiling.Fair(stretched(shore, long), 0.07).Moved(frame), y, hazard) })
	}
	d.busy++
}

// splitRoute offers two ways round an island: one short and narrow over a swell, one long and plain.
func (d *design) splitRoute() {
	l := d.lane
	if d.form(2) == 0 {
		d.roundabout()
		return
	}
	const nose = 0.24 // the island's width at each end
	short, long := d.gap(0.58, 0.46), d.sized(0.65, 0.9)
	d.widen(short + nose + long)
	l.Straight(0.3)
	widths := [2]float64{long, short}
	if d.side < 0 {
		widths = [2]float64{short, long}
	}
	first := (l.Width - widths[0]) / 2
	lanes := l.Fork(tiling.Branch{Left: first, Width: widths[0]}, tiling.Branch{Left: (widths[1] - l.Width) / 2, Width: widths[1]})
	round, over := lanes[0], lanes[1]
	if d.side < 0 {
		round, over = over, round
	}
	turn, radius := d.bend(40, 62), d.sized(0.7, 1.05)
	round.Fairing /= 2 // or it would straighten the bends, and close up the island
	round.Run(tiling.Stretch{Length: math.Abs(turn) * radius, Turn: turn})
	round.Run(d.belly(tiling.Stretch{Length: 2 * math.Abs(turn) * radius, Turn: -2 * turn}))
	round.Run(tiling.Stretch{Length: math.Abs(turn) * radius, Turn: turn})
	chord := 4 * radius * math.Sin(math.Abs(turn))
	over.Run(tiling.Stretch{Length: chord, Hump: chord / d.scale * d.graded(0.05, 0.085)})
	l.Join(-first, lanes...)
	l.Straight(0.3)
	d.narrow()
}

// roundabout is a room with an island off its middle.
func (d *design) roundabout() {
	l, radius := d.lane, d.sized(1.05, 1.6)
	// The room and its island lean the same way, so that the ways round keep their width.
	lean, reach := d.side*d.between(0, 70), d.size*d.between(0.1, 0.35)
	frame := l.Room(lobed(radius, lobe{lean, 90, reach}), 0, &tiling.Door{Turn: d.bend(0, 50), Width: d.width})
	core := radius - d.gap(0.72, 0.68)
	island := lobed(core, lobe{lean, 80, reach * radius / core}, lobe{180, 70, 0.3}).Moved(geom.Motion{Shift: geom.Vec2{Z: d.side * 0.1}})
	island, y := tiling.Fair(island.Moved(frame), 0.08), l.Y
	d.then(func() bool { return d.sketch.Island(island, y) })
}

// court is a room that keeps its straight walls, even on a flowing hole.
func (d *design) court(outline geom.Polygon, left float64, door *tiling.Door) (frame geom.Motion) {
	d.crisply(func() { frame = d.lane.Room(outline, left, door) })
	return frame
}

// labyrinth is a court with walls that stand out from one side and then the other.
func (d *design) labyrinth() {
	const thickness = 0.07
	l, walls := d.lane, 2+d.form(2)
	pitch, width := d.sized(0.62, 0.85), max(d.sized(1.6, 2.5), l.Width+0.7)
	length, aside := pitch*float64(walls+1), (width-l.Width)/2-0.001
	last := d.side * portable.Pow(-1, float64(walls))
	// The court keeps its corners, so that the walls in it meet its sides squarely. Each door is in
	// line with a side, or in the middle.
	in, out := float64(d.random.IntN(2)), float64(d.random.IntN(2))
	frame := d.court(tiling.Box(length, width), -d.side*aside*in, &tiling.Door{Left: -last * aside * out, Width: l.Width})
	colour := d.paint()
	for i := range walls {
		gap, side := d.graded(1, 0.62)*width/2.2, d.side*portable.Pow(-1, float64(i))
		at := d.local(frame, pitch*float64(i+1)-length/2, side*gap/2)
		wall := tiling.Box(thickness, width-gap-0.004).Moved(geom.Motion{Turn: frame.Turn, Shift: at.Plan()})
		d.sketch.Place(prism(wall, at.Y, 0.11, colour))
	}
	d.busy, d.furnished = d.busy+2, true
}

// pinball is a round court full of bumpers.
func (d *design) pinball() {
	l, radius := d.lane, d.sized(0.95, 1.55)
	frame := l.Room(d.outline(radius), 0, &tiling.Door{Turn: d.bend(0, 40+40*d.hard), Width: d.width})
	count, turn := int(float64(3+2*d.form(2)+d.random.IntN(2))*max(d.scale, 1)), d.between(0, 2*math.Pi)
	var bumpers []geom.Vec3
	for i := range count {
		p := geom.Vec2{X: 0.52 * radius}.Rotate(turn + 2*math.Pi*float64(i)/float64(count))
		bumpers = append(bumpers, frame.Apply(p).At(l.Y))
	}
	if d.form(2) == 1 {
		d.centrepiece(frame)
	}
	d.posts(bumpers...)
}

// wormhole sends the lane the long way round a hairpin, and offers a transporter that cuts it out.
func (d *design) wormhole() {
	const padRadius = 0.17
	l := d.lane
	d.onward(d.sized(0.1, 0.8))
	radius := max(d.sized(0.8, 1.15), l.Width/2+0.35)
	frame := l.Room(d.surround(radius), -d.side*0.2, &tiling.Door{Turn: d.bend(80, 100), Width: d.width})
	in := d.local(frame, radius-0.42, -d.side*d.graded(0.1, 0.35))
	l.Straight(d.sized(0.2, 0.6))
	turn := -d.bend(85, 105)
	l.Run(d.belly(tiling.Stretch{Length: math.Abs(turn) * (l.Width/2 + d.sized(0.2, 0.5)), Turn: turn}))
	d.onward(d.sized(0.3, 0.9))
	d.green(d.sized(0.95, 1.3))
	// The ball keeps its heading, so the way out is placed for it to run on towards the cup.
	out := d.sketch.Cup.Sub(in.Sub(d.sketch.Tee).Unit().Scale(d.between(0.7, 1)))
	d.then(func() bool { return d.sketch.Transporters(in, out, padRadius) })
	d.busy++
}

// spare returns the apron that a large hole adds round a feature which keeps its size.
func (d *design) spare() float64 { return 0.7 * max(d.scale-1, 0) }

// backed ends the lane in a room that holds a feature of some radius, close to its far wall so that
// the cup is easy to reach from outside. It returns the feature's frame.
func (d *design) backed(radius, apron float64) geom.Motion {
	const rim = 0.14
	if d.accessible {
		return d.flanked(radius)
	}
	room := max(radius+rim+apron, d.lane.Width/2+0.3)
	frame := d.lane.Room(d.surround(room), d.side*d.between(0, 0.25), nil)
	frame.Shift = frame.Apply(geom.Vec2{X: room - radius - rim}.Rotate(d.bend(0, 35)))
	return frame
}

// moundSides is how many faces go round a cone or a bowl.
const moundSides = 20

// volcano puts the cup in a crater on top of a cone.
func (d *design) volcano() {
	radius, height := d.roomy(0.66, 0.82), d.graded(0.16, 0.27)
	d.cone(d.backed(radius, d.sized(0.1, 0.5)+d.spare()), radius, height)
}

// cone raises a volcano at the origin of a frame.
func (d *design) cone(frame geom.Motion, radius, height float64) {
	const crater = 0.02 // deep
	foot := d.local(frame, 0, 0)
	d.sketch.Cup = foot.Add(geom.Vec3{Y: height - crater})
	d.then(func() bool {
		return d.sketch.Mound(tiling.Regular(moundSides, radius).Moved(frame), foot,
			tiling.Contour{Size: 0.82, Height: 0.2 * height}, tiling.Contour{Size: 0.42, Height: height}, tiling.Contour{Size: 0.24, Height: height - crater})
	})
}

// pyramid puts the cup on a square platform with four sloping faces, or hides it behind a pointed one.
func (d *design) pyramid() {
	l := d.lane
	if d.form(2) == 0 {
		half, height := d.roomy(0.65, 0.82), d.graded(0.1, 0.19)
		room := half + d.sized(0.25, 0.55) + d.spare()
		frame := d.court(tiling.Box(2*room, 2*max(room, l.Width/2+0.3)), 0, nil)
		frame.Shift = d.local(frame, room-half-0.14, 0).Plan()
		d.platform(frame, half, height)
		return
	}
	half := max(d.sized(0.95, 1.3), l.Width/2+0.3)
	frame := d.court(tiling.Regular(4, half).Moved(geom.Motion{Turn: 45 * degree}), 0, nil)
	d.sketch.Cup = d.local(frame, half*math.Sqrt2-0.7, 0)
	// Each entry is a distance ahead, a distance to the side and a size, as shares of the court.
	group := [][3]float64{{-0.3, 0, 0.27}, {0.15, 0.62, 0.16}, {0.15, -0.62, 0.16}}
	if d.form(4) == 3 {
		group = [][3]float64{{-0.1, 0.4, 0.28}, {-0.1, -0.3, 0.18}, {0.1, -0.75, 0.11}}
	}
	for _, p := range group {
		at := d.local(frame, p[0]*half, d.side*p[1]*half)
		size := p[2] * half / max(d.scale, 1)
		base := tiling.Regular(4, size).Moved(geom.Motion{Turn: frame.Turn + 45*degree, Shift: at.Plan()})
		d.sketch.Place(solid(base, at.Y, band{0.2, 1.08 * size, obstacle.Masonry()}, band{0, 1.35 * size, obstacle.Brass()}))
	}
	d.busy, d.furnished = d.busy+2, true
}

// platform raises the cup on a square with four sloping faces, at the origin of a frame.
func (d *design) platform(frame geom.Motion, half, height float64) {
	foot := frame.Shift.At(d.lane.Y)
	d.sketch.Cup = foot.Add(geom.Vec3{Y: height})
	d.then(func() bool {
		return d.sketch.Mound(tiling.Regular(4, half).Moved(frame), foot, tiling.Contour{Size: 0.45, Height: height})
	})
}

// islandGreen rings the cup with a moat that one neck of grass crosses.
func (d *design) islandGreen() {
	const arcSteps = 16
	island, moat := d.graded(0.56, 0.46), d.sized(0.28, 0.5)
	if d.accessible { // the island is played from across the moat
		island, moat = 0.8*island, 0.22
	}
	// The moat is thinnest behind the island.
	shift := moat - 0.18
	frame := d.backed(island+moat, d.sized(0, 0.3)+d.spare())
	frame.Turn += d.side * d.graded(0, 25) * degree
	d.sketch.Cup = d.local(frame, shift+0.08, 0)
	neck := d.graded(0.6, 0.46) / 2
	var shore geom.Polygon
	arc := func(centre, radius, way float64) {
		reach := math.Pi - math.Asin(neck/radius)
		for i := range arcSteps + 1 {
			shore = append(shore, geom.Vec2{X: radius}.Rotate(way*reach*(2*float64(i)/arcSteps-1)).Add(geom.Vec2{X: centre}))
		}
	}
	arc(0, island+moat, 1)
	arc(shift, island, -1)
	y, hazard := d.lane.Y, d.deep()
	d.then(func() bool { return d.sketch.Patch(tiling.Fair(shore.Moved(frame), 0.04), y, hazard) })
	d.busy++
}

// twoTiers has two greens at different heights, with a broad bank or a narrow ramp between them.
func (d *design) twoTiers() {
	l, rise := d.lane, d.graded(0.18, 0.36)
	if d.form(4) >= 2 {
		rise *= -1.4
	}
	if d.form(2) == 0 {
		l.Room(d.outline(d.sized(0.85, 1.25)), 0, &tiling.Door{Turn: d.bend(20, 80), Width: d.gap(0.8, 0.6)})
		l.Run(tiling.Stretch{Length: math.Abs(rise) * 4.4, Rise: rise})
		d.green(d.sized(0.75, 1.2))
		return
	}
	d.widen(d.sized(1.5, 2.5))
	l.Straight(d.sized(0.3, 0.7))
	// The bank is a waist between the two greens, or they run together.
	bank := tiling.Stretch{Length: math.Abs(rise) * 4, Rise: rise, Width: l.Width + d.between(-0.15, 0.15)*d.size, Turn: d.bend(0, 12)}
	if pinch := -0.05 * bank.Length * bank.Length * d.size; d.chance(0.6) {
		bank.Bulge = tiling.Bulge{Left: pinch, Right: pinch}
	}
	l.Run(bank)
	l.Run(tiling.Stretch{Length: d.sized(0.4, 0.9), Turn: d.bend(0, 15)})
	depth, way := l.Width/2*d.between(0.85, 1), d.side*d.graded(10, 60)*degree
	d.sketch.Cup = l.Ahead((depth-0.6)*math.Cos(way), (l.Width/2-0.6)*math.Sin(way))
	l.Cap(depth)
}
