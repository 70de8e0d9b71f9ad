package obstacles

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// modelScale shrinks the bricks and tiles of a building to suit a model of one.
const modelScale = 0.35

// overhead is the height over a frame's foot from which trim may be added to it, in metres.
const overhead = 0.7

// frame draws each solid as what its shape and its place show it to be.
func (m *model) frame(solids []piece, carried hole.Object) {
	const (
		stout    = 0.3  // m across; anything thicker is a building or a roof
		shortest = 0.45 // m, of a beam; anything shorter is an axle
		grounded = 0.05 // m over the foot of the frame
	)
	floor, top := extent(slices.Concat(solids...), up())
	for _, p := range solids {
		low, high := extent(p, up())
		standing, way := low < floor+grounded, longWay(p)
		switch upright := math.Abs(way.Y) > math.Sqrt2/2; {
		case standing && !upright:
			m.pier(p)
		case high > floor+overhead && pointed(p) && len(p) > boxFaces:
			m.canopy(p)
		case high > floor+overhead && pointed(p):
			m.cap(p)
		case size(p, thinWay(p)) > stout && carried.Kind == obstacle.Sails:
			m.tower(p)
		case upright && carried.Kind == obstacle.Bar:
			m.striped(p, up(), 0.2)
		case upright:
			m.banded(m.timber, p, up(), 0, 0.85)
		case size(p, way) > shortest && len(p) == boxFaces && high-low < stout:
			m.banded(m.timber, p, way, 0.02, 0.98)
			if top > floor+overhead {
				m.roof(p, way, top)
			}
		default:
			draw(m.iron, way, p)
		}
	}
	if carried.Kind == obstacle.Wheel && carried.Movement != nil && len(solids) > 2 {
		m.spout(solids[1], carried)
	}
}

// pointed reports whether a solid narrows upwards to much less than its base.
func pointed(p piece) bool {
	const slice, narrowing = 0.05, 0.35 // shares of its height, and of the base's width
	x := geom.Vec3{X: 1}
	return size(portion(p, up(), 1-slice, 1), x) < narrowing*size(portion(p, up(), 0, slice), x)
}

// pier draws masonry under a coping.
func (m *model) pier(p piece) {
	const coping, drip = 0.03, 0.004 // m
	under := p.Support(up()) - coping
	draw(m.In(m.Masonry).Span(modelScale*m.Masonry().Span), geom.Vec3{}, slimmed(p.Cut(up(), under), up(), drip))
	draw(m.In(m.Stone), geom.Vec3{}, p.Cut(up().Scale(-1), -under))
}

// canopy draws a parasol in gores of two colours, with a finial.
func (m *model) canopy(p piece) {
	for i, f := range p {
		[]mesh.Pen{m.In(m.Ivory), m.In(m.Accent)}[i%2].Polygon(f.Corners...)
	}
	m.finial(p)
}

// cap draws a roof on a fascia, with a finial.
func (m *model) cap(p piece) {
	const fascia = 0.08 // a share of its height
	draw(m.painted, geom.Vec3{}, portion(p, up(), 0, fascia))
	draw(m.In(m.Roof).Span(modelScale*m.Roof().Span), geom.Vec3{}, portion(p, up(), fascia, 1))
	m.finial(p)
}

func (m *model) finial(roof piece) {
	const radius = 0.028 // m
	shape.Ball(m.brass, centre(roof).Plan().At(roof.Support(up())+radius/2), radius)
}

// tower draws a weatherboarded mill on a sill, with a window in each wall.
func (m *model) tower(p piece) {
	const courses, lap, sill = 9, 0.008, 0.05 // a count; m; a share of its height
	draw(m.timber, geom.Vec3{}, portion(p, up(), 0, sill))
	walls := slimmed(p, up(), 2*lap)
	for i := range courses {
		course := portion(walls, up(), sill+(1-sill)*float64(i)/courses, sill+(1-sill)*float64(i+1)/courses)
		draw(m.pale.Shaded(1-0.07*float64(i%2)), geom.Vec3{}, course)
	}
	for i, f := range p {
		if math.Abs(f.Normal.Y) > 0.5 {
			continue
		}
		m.window(p, f)
		// A corner post is what is left of the solid outside the inner faces of two walls.
		for _, g := range p[:i] {
			if math.Abs(g.Normal.Y) < 0.5 && f.Normal.Dot(g.Normal) > -0.5 {
				draw(m.timber, up(), portion(skin(skin(p, f, 5*lap), g, 5*lap), up(), sill, 1))
			}
		}
	}
}

// skin returns the part of a piece that is within some depth of the plane of a face.
func skin(p piece, f shape.Face, depth float64) piece {
	return p.Cut(f.Normal.Scale(-1), depth-shape.Mean(f.Corners).Dot(f.Normal))
}

// window sets a window of four panes low in a wall.
func (m *model) window(p piece, wall shape.Face) {
	const depth, bar = 0.02, 0.012 // m
	aside, middle := across(wall.Normal), shape.Mean(wall.Corners)
	opening := strip(portion(skin(p, wall, depth), up(), 0.22, 0.46), aside, middle, size(p, up())/6)
	casing, pane := bordered(opening, wall.Normal, bar)
	if len(pane) == 0 {
		return
	}
	drawTimbers(m.painted, casing...)
	draw(m.In(m.Glass), up(), pane.Chip(wall.Normal, depth/2))
	draw(m.pale, up(), strip(pane, aside, middle, bar/2).Chip(wall.Normal, depth/5))
	draw(m.pale, aside, strip(pane, up(), centre(pane), bar/2).Chip(wall.Normal, depth/4))
}

// roof draws a small roof along a beam, resting on the tops of the posts.
func (m *model) roof(p piece, way geom.Vec3, top float64) {
	const width, rise, verge = 0.42, 0.16, 0.07 // m
	roof := parts.RoofOf(m.Model)
	roof.Cover, roof.Trim, roof.Thickness = roof.Cover.Span(modelScale*m.Roof().Span), m.painted, 0.025
	const seated = 0.004 // m by which its soffit is let into the posts
	roof.Placed(centre(p).Plan().At(top-seated), shape.Heading(way.Plan())).Hipped(geom.Vec3{}, width, size(p, way)+2*verge, rise)
}

// spout leads a pipe up from a standard and over a wheel, and pours water on the side that is going down.
func (m *model) spout(standard piece, wheel hole.Object) {
	const radius, clear, lead = 0.016, 0.14, 0.3 // m; m over the paddles; a share of the wheel's radius
	hub, reach := wheel.Movement.Pivot, 0.0
	for _, f := range wheel.Faces {
		for _, v := range f.Vertices {
			reach = max(reach, v.Sub(hub).Cross(wheel.Movement.Axis).Len())
		}
	}
	const bend = 0.05 // m
	top := hub.Y + reach + clear
	foot := centre(standard).Plan().At(standard.Support(up()) - radius)
	over := hub.Add(wheel.Movement.Axis.Cross(up()).Scale(lead * reach)).Plan()
	way, nozzle := over.Sub(foot.Plan()).Unit().Scale(bend), over.At(top-clear*0.7)
	m.brass.Tube([]geom.Vec3{foot, foot.Plan().At(top - bend), foot.Plan().Add(way).At(top), over.Sub(way).At(top), over.At(top - bend), nozzle}, 6, radius)
	m.In(m.Water).Tube([]geom.Vec3{nozzle, over.At(hub.Y + 0.6*reach)}, 5, 0.7*radius, radius)
}
