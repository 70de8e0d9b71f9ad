package holegen

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
)

// What is kept free on a hole, in metres.
const (
	teeRoom = 0.6  // round the tee
	cupRoom = 0.33 // round the cup
	passage = 0.52 // beside a hazard or an obstacle, for a player to walk by
)

// surface picks one of some surfaces by how well each suits the theme, or the first if none does.
func (d *design) surface(among ...hole.Surface) hole.Surface {
	pick, total := among[0], 0.0
	for _, s := range d.theme.Surfaces {
		if slices.Contains(among, hole.Surface(s.Name)) {
			if total += s.Weight; d.chance(s.Weight / total) {
				pick = hole.Surface(s.Name)
			}
		}
	}
	return pick
}

// deep picks a hazard that swallows the ball.
func (d *design) deep() hole.Surface { return d.surface(hole.Water, hole.Pit) }

// dress adds hazards and boulders to a hole whose families left it plain.
func (d *design) dress() {
	mild := []hole.Surface{hole.Sand, hole.Rough, hole.Gravel}
	if d.icy {
		mild = append(mild, hole.Ice)
	}
	kinds := slices.Clone(mild)
	if d.chance(0.25 + 0.6*d.hard) {
		kinds = append(kinds, hole.Water, hole.Pit)
	}
	surface := d.surface(kinds...)
	for want := int(d.between(1, 2.3)*max(d.scale, 1) + 1.5*d.hard); d.busy < want; d.busy++ {
		if d.chance(0.22) && d.boulders() {
			continue
		}
		d.bunker(surface)
		// A hole keeps mostly to one kind, and has at most one that costs a stroke.
		if surface == hole.Water || surface == hole.Pit || d.chance(0.3) {
			surface = d.surface(mild...)
		}
	}
}

// A verge is the edge of some level grass, measured along its length.
type verge struct {
	outline geom.Polygon
	y       float64
	length  float64
}

// verge picks the edge of one of the lawns, favouring the large ones.
func (d *design) verge() (v verge) {
	total := 0.0
	for _, lawn := range d.sketch.Lawns() {
		outline := geom.Plan(lawn)
		if total += outline.Area(); d.chance(outline.Area() / total) {
			v = verge{outline: outline, y: lawn[0].Y}
		}
	}
	for i := range v.outline {
		v.length += v.outline.Edge(i).A.Dist(v.outline.Edge(i).B)
	}
	return v
}

func (v verge) point(along float64) geom.Vec2 {
	along -= v.length * math.Floor(along/v.length)
	for i := range v.outline {
		e := v.outline.Edge(i)
		length := e.A.Dist(e.B)
		if along <= length {
			return e.A.Lerp(e.B, along/length)
		}
		along -= length
	}
	return v.outline[0]
}

// inside returns a point that far in from the edge, which is taken as smooth.
func (v verge) inside(along, depth float64) geom.Vec2 {
	const span = 0.3 // m to each side over which the edge's direction is taken
	before, after := v.point(along-span), v.point(along+span)
	return v.point(along).Lerp(before.Lerp(after, 0.5), 0.5).Add(after.Sub(before).Unit().Left().Scale(depth))
}

// offMarkers reports whether an outline keeps off the tee and the cup.
func (d *design) offMarkers(outline geom.Polygon) bool {
	return outline.Dist(d.sketch.Tee.Plan()) >= teeRoom && outline.Dist(d.sketch.Cup.Plan()) >= cupRoom
}

// reserve keeps hazards and ornaments out of an area.
func (d *design) reserve(area geom.Polygon) { d.reserved = append(d.reserved, area) }

// free reports whether an outline keeps off the tee, the cup and all that is reserved.
func (d *design) free(outline geom.Polygon) bool {
	return d.offMarkers(outline) && !slices.ContainsFunc(d.reserved, func(area geom.Polygon) bool { return area.Gap(outline) == 0 })
}

// bunker lays a rounded patch along a wall, as large as will leave a way past, if there is room for one.
func (d *design) bunker(surface hole.Surface) {
	const tries, corners, offWall, fairing = 60, 14, 0.1, 0.12
	for try := range tries {
		v, scale := d.verge(), (1-0.6*float64(try)/tries)*(1+d.scale)/2
		middle, long, deep, fat := d.between(0, v.length), d.between(0.65, 1.1)*scale, d.between(0.28, 0.42)*scale, d.between(-0.3, 0.3)
		roomy := func(along, depth float64) bool {
			return d.sketch.Clearance(v.inside(along, offWall+depth+d.passing()/2).At(v.y)) >= d.passing()/2
		}
		if !roomy(middle, 2*deep) || !roomy(middle-0.7*long, 1.7*deep) || !roomy(middle+0.7*long, 1.7*deep) {
			continue
		}
		outline := make(geom.Polygon, corners)
		for i := range outline {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
			outline[i] = v.inside(middle+long*cos, offWall+deep+deep*sin*(1+fat*cos))
		}
		if wellRounded(outline) && d.free(outline) && d.sketch.Patch(tiling.Fair(outline, fairing), v.y, surface) {
			return
		}
	}
}

// wellRounded reports whether an outline is free of the spikes and nicks that a sharp corner of a wall puts in it.
func wellRounded(outline geom.Polygon) bool {
	for i := range outline {
		e, f := outline.Edge(i), outline.Edge((i+1)%len(outline))
		u, v := e.B.Sub(e.A), f.B.Sub(f.A)
		if turn := math.Atan2(u.Cross(v), u.Dot(v)); turn < -22*degree || turn > 72*degree || u.Len() < 0.04 {
			return false
		}
	}
	return true
}

// boulders puts a rock and its smaller fellow in open grass, and reports whether there was room.
func (d *design) boulders() bool {
	for range 20 {
		v, radius := d.verge(), d.between(0.12, 0.2)
		along, depth := d.between(0, v.length), d.between(0.35, 0.8)
		at := v.inside(along, depth).At(v.y)
		if d.accessible && d.sketch.Clearance(v.inside(along, depth+radius+chairWay/2).At(v.y)) < chairWay/2 {
			continue
		}
		if rock := d.rock(at, radius); d.sketch.Clearance(at) > radius+0.28 && d.stand(rock) {
			beside := geom.Vec2{X: 1.75*radius + 0.12}.Rotate(d.between(0, 2*math.Pi))
			d.stand(d.rock(at.Add(beside.At(0)), 0.55*radius))
			return true
		}
	}
	return false
}

// stand places an obstacle if it has level grass to stand on, with room for a ball all round.
func (d *design) stand(o hole.Object) bool {
	const ballRoom = 0.08
	outline := geom.Plan(o.Outline)
	if !d.free(outline) || !d.sketch.Fits(outline, o.Outline[0].Y, ballRoom) {
		return false
	}
	d.sketch.Place(o)
	return true
}

// posts stands a matching post at each place, once the lane has ended.
func (d *design) posts(places ...geom.Vec3) {
	colour, radius, rocks := d.paint(), d.between(0.07, 0.1), d.chance(0.25)
	d.busy++
	d.furnished = true
	d.then(func() bool {
		for _, at := range places {
			o := post(at, radius, colour)
			if rocks {
				o = d.rock(at, radius*d.between(1.2, 1.7))
			}
			if !d.stand(o) {
				return false
			}
		}
		return true
	})
}
