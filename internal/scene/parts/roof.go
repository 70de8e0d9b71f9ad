package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A Roof is what a roof is made of. Each of its shapes is a closed solid, drawn about the middle of the
// underside of its eaves.
type Roof struct {
	// Trim is for fascias and barge boards, Lining for the underside, and Ridge for the rolls on ridges and hips.
	Cover, Trim, Lining, Ridge mesh.Pen
	Thickness                  float64 // m, upright, at the eaves
	// Strip, unless it is nil, draws the theme's trim along the eaves.
	Strip *mesh.Pen
}

const (
	ridgeRoll = 0.032 // m, its radius
	roofDrip  = 0.03  // m that the covering stands out from the fascia
)

// RoofOf returns the theme's own roof.
func RoofOf(m *kit.Model) Roof {
	r := Roof{Cover: m.In(m.Roof), Trim: m.In(m.Timber), Lining: m.In(m.Planks), Ridge: m.In(m.Ridge), Thickness: 0.06}
	if trim, set := m.Trim(0); set {
		r.Strip = new(m.In(trim))
	}
	return r
}

// outline runs the theme's trim, if it has one, round some corners.
func (r Roof) outline(corners ...geom.Vec3) {
	const radius = 0.016 // m
	if r.Strip != nil {
		Loop(*r.Strip, radius, corners...)
	}
}

// Placed returns a roof whose shapes are turned about Y and moved.
func (r Roof) Placed(position geom.Vec3, heading float64) Roof {
	for _, pen := range []*mesh.Pen{&r.Cover, &r.Trim, &r.Lining, &r.Ridge} {
		*pen = pen.Placed(position, heading)
	}
	if r.Strip != nil {
		r.Strip = new(r.Strip.Placed(position, heading))
	}
	return r
}

// Gable draws two slopes with their ridge along Z, and barge boards. The underside rises from the eaves
// to the ridge, so a wall that is x from the middle meets it at rise × (1 − 2x/width). The ridge's
// roll reaches about Thickness + 0.07 m higher.
func (r Roof) Gable(eaves geom.Vec3, width, depth, rise float64) {
	const barge, bargeDrop, bargeLift = 0.045, 0.07, 0.025 // m
	x, z, top := width/2, depth/2-barge, r.Thickness
	for _, heading := range []float64{0, math.Pi} {
		half := r.Placed(eaves, heading)
		edge, slope := x-roofDrip, shape.At(x, -rise, 0)
		under := rise * roofDrip / x
		half.Cover.Polygon(shape.At(x, top, z), shape.At(x, top, -z), shape.At(0, rise+top, -z), shape.At(0, rise+top, z))
		half.Ridge.Polygon(shape.At(edge, top/2+under, z), shape.At(edge, top/2+under, -z), shape.At(x, top, -z), shape.At(x, top, z))
		half.Trim.Polygon(shape.At(edge, under, z), shape.At(edge, under, -z), shape.At(edge, top/2+under, -z), shape.At(edge, top/2+under, z))
		half.Lining.Polygon(shape.At(0, rise, z), shape.At(0, rise, -z), shape.At(edge, under, -z), shape.At(edge, under, z))
		for _, end := range []float64{1, -1} {
			at := end * depth / 2
			board := shape.Facet{shape.At(0, rise-bargeDrop, at), shape.At(x, -bargeDrop, at), shape.At(x, top+bargeLift, at), shape.At(0, rise+top+bargeLift, at)}
			if end < 0 {
				board = board.Reversed()
			}
			Plank(half.Trim, slope, barge, board...)
		}
	}
	end := depth / 2
	r.Placed(eaves, 0).outline(shape.At(x, 0, end), shape.At(0, rise, end), shape.At(-x, 0, end), shape.At(-x, 0, -end), shape.At(0, rise, -end), shape.At(x, 0, -end))
	ridge, reach := eaves.Add(shape.At(0, rise+top, 0)), shape.At(0, 0, z+barge/2)
	r.Ridge.Tube([]geom.Vec3{ridge.Sub(reach), ridge.Add(reach)}, 6, 2*ridgeRoll)
}

// Hipped draws four slopes with a fascia and a level soffit, and rolls along the ridge and hips. All of
// it is within the width, the depth and the height. On a square it is a pyramid.
func (r Roof) Hipped(eaves geom.Vec3, width, depth, height float64) {
	level := eaves.Add(shape.At(0, r.Thickness, 0))
	board := shape.LevelRect(level, width-2*ridgeRoll-2*roofDrip, depth-2*ridgeRoll-2*roofDrip)
	board.DrawSkirt(r.Trim, eaves.Y)
	r.Lining.Polygon(board.Raised(-r.Thickness).Reversed()...)
	rim := shape.LevelRect(level, width-2*ridgeRoll, depth-2*ridgeRoll)
	r.Trim.Polygon(rim.Reversed()...)
	r.outline(rim...)
	short := min(width, depth)
	ridge := shape.LevelRect(eaves.Add(shape.At(0, height-ridgeRoll, 0)), width-short, depth-short)
	for i := range rim {
		k := (i + 1) % len(rim)
		r.Cover.Polygon(rim[i], rim[k], ridge[k], ridge[i])
		r.Ridge.Tube([]geom.Vec3{rim[i].Lerp(ridge[i], 0.02), ridge[i]}, 6, 0.8*ridgeRoll)
	}
	if ridge[0] != ridge[2] {
		r.Ridge.Tube([]geom.Vec3{ridge[0], ridge[2]}, 6, ridgeRoll)
	}
}

// Cone draws a round roof of many flat sides, with a cap on its point.
func (r Roof) Cone(eaves geom.Vec3, radius, height float64, sides int) {
	r.Turret(eaves, sides, false, shape.Ring(radius, r.Thickness), shape.Ring(0, height))
}

// Spire draws a steep roof that flares at its eaves, with rolls on its hips. The radius is to a corner,
// and a side faces along X.
func (r Roof) Spire(eaves geom.Vec3, radius, height float64, sides int) {
	r.Turret(eaves, sides, true, shape.Ring(radius, r.Thickness), shape.Ring(0.66*radius, r.Thickness+min(0.4*radius, height/4)), shape.Ring(0, height))
}

// Turret draws a roof of any profile on a regular polygon, such as an ogee or an onion. The profile
// starts at Thickness, and ends with no radius.
func (r Roof) Turret(eaves geom.Vec3, sides int, rolls bool, profile ...mesh.Ring) {
	const capShare = 0.12 // of the radius
	r = r.Placed(eaves, 0)
	ring := func(at mesh.Ring) shape.Facet {
		return shape.Flat(shape.Regular(geom.Vec2{}, at.Radius, sides, math.Pi/float64(sides)), at.Y)
	}
	board := ring(shape.Ring(profile[0].Radius-roofDrip, r.Thickness))
	board.DrawSkirt(r.Trim, 0)
	r.Lining.Polygon(board.Raised(-r.Thickness).Reversed()...)
	r.Trim.Polygon(ring(profile[0]).Reversed()...)
	r.outline(ring(profile[0])...)
	hips := make([][]geom.Vec3, sides)
	for level, at := range profile {
		upper, lower := ring(at), ring(profile[max(level-1, 0)])
		for i := range sides {
			k := (i + 1) % sides
			r.Cover.Polygon(lower[i], lower[k], upper[k], upper[i])
			hips[i] = append(hips[i], upper[i])
		}
	}
	if rolls {
		for _, hip := range hips {
			r.Ridge.Tube(hip, 4, 0.8*ridgeRoll)
		}
	}
	point, below := profile[len(profile)-1], profile[len(profile)-2]
	radius := min(capShare*profile[0].Radius, below.Radius)
	foot := point.Y - (point.Y-below.Y)*radius/below.Radius
	r.Ridge.Lathe(geom.Vec3{}, 8, shape.Ring(0, foot), shape.Ring(radius+1.5*ridgeRoll, foot), shape.Ring(ridgeRoll, point.Y+ridgeRoll), shape.Ring(0, point.Y+ridgeRoll))
}

// Thatch draws a hipped roof in thick, shaggy layers, with a bolster on its ridge. All of it is within
// the width, the depth and the height.
func (r Roof) Thatch(eaves geom.Vec3, width, depth, height float64) {
	const layers, lap, bolster, shag = 3, 0.09, 0.09, 0.035 // m, but for the first
	short, thick := min(width, depth), max(r.Thickness, 0.1)
	ring := func(inset, y, ragged float64) (points shape.Facet) {
		const tufts = 5 // a side
		corners := shape.LevelRect(eaves.Add(shape.At(0, y, 0)), width-2*inset, depth-2*inset)
		for i, corner := range corners {
			for k := range tufts {
				lift := ragged * float64((3*i+2*k)%tufts) / tufts
				points = append(points, corner.Lerp(corners[(i+1)%4], float64(k)/tufts).Add(shape.At(0, lift, 0)))
			}
		}
		return points
	}
	join := func(pen mesh.Pen, lower, upper shape.Facet) {
		for i := range lower {
			k := (i + 1) % len(lower)
			pen.Grained(lower[k].Sub(lower[i]).Plan().At(0), lower[i], lower[k], upper[k], upper[i])
		}
	}
	lower := ring(thick, 0, 0)
	r.Lining.Polygon(shape.LevelRect(eaves, width-2*thick, depth-2*thick).Reversed()...)
	r.outline(shape.LevelRect(eaves.Add(shape.At(0, thick/2, 0)), width-thick/2, depth-thick/2)...)
	step := (height - bolster - thick) / layers
	for i := range layers {
		inset := short / 2 * float64(i) / layers
		lip := ring(max(inset-lap, 0), thick+step*float64(i)+min(float64(i), 1)*shag, shag)
		upper := ring(short/2*float64(i+1)/layers, thick+step*float64(i+1), 0)
		join(r.Cover.Shaded(0.6), lower, lip)
		join(r.Cover, lip, upper)
		lower = upper
	}
	along := shape.At(width-short, 0, depth-short).Scale(0.5)
	if width == depth {
		along = shape.At(bolster, 0, 0)
	}
	along = along.Add(along.Unit().Scale(bolster))
	ridge := eaves.Add(shape.At(0, height-bolster, 0))
	r.Cover.Shaded(0.75).Tube([]geom.Vec3{ridge.Sub(along), ridge.Add(along)}, 8, bolster)
}
