package mesh

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// creaseCosine separates smooth bends in a lathe's profile from sharp ones, at about 40°.
const creaseCosine = 0.76

// Sides returns how many sides a circle needs for no chord to stray from it by more than a tolerance.
// The count is even, so that a round thing is as wide one way as the other.
func Sides(radius, tolerance float64) int {
	const fewest, most = 4, 48
	if radius <= tolerance {
		return fewest
	}
	// The slack keeps a radius that is just at a step from falling either way by rounding.
	const slack = 1e-6
	return min(max(2*int(math.Ceil(math.Pi/2/math.Acos(1-tolerance/radius)-slack)), fewest), most)
}

// Sides returns the sides that the pen gives a circle that is asked to have some. Four or fewer make a
// square or a triangle, and stay so.
func (p Pen) Sides(asked int, radius float64) int {
	if p.chord == 0 || asked <= 4 {
		return asked
	}
	return max(asked, Sides(radius, p.chord))
}

// Shows reports whether a detail of some size is larger than the pen's tolerance, if it has one.
func (p Pen) Shows(size float64) bool { return p.chord > 0 && size > p.chord }

// A Ring is one point of a lathe's profile.
type Ring struct{ Radius, Y float64 }

// Lathe turns a profile about the upright through a foot. A profile that rises faces outwards; one
// that starts and ends with no radius is closed. Gentle bends are shaded smoothly.
func (p Pen) Lathe(foot geom.Vec3, sides int, profile ...Ring) {
	slope := func(i int) geom.Vec2 { // the normal of band i, as outwards and upwards
		return geom.Vec2{X: profile[i+1].Y - profile[i].Y, Z: profile[i].Radius - profile[i+1].Radius}.Unit()
	}
	blend := func(band, beside int) geom.Vec2 {
		if beside < 0 || beside > len(profile)-2 || slope(band).Dot(slope(beside)) < creaseCosine {
			return slope(band)
		}
		return slope(band).Add(slope(beside))
	}
	girth := 0.0
	for _, r := range profile {
		girth = max(girth, 2*math.Pi*r.Radius)
	}
	sides = p.Sides(sides, girth/(2*math.Pi))
	ring := func(r Ring, normal geom.Vec2, along float64) uint32 {
		first := uint32(len(p.part.Positions))
		for i := range sides + 1 {
			out := geom.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i%sides) / float64(sides))
			p.Vertex(foot.Add(out.Scale(r.Radius).At(r.Y)), out.Scale(normal.X).At(normal.Z), UV{girth * float64(i) / float64(sides), -along})
		}
		return first
	}
	along := 0.0
	for i := range len(profile) - 1 {
		lower := ring(profile[i], blend(i, i-1), along)
		along += math.Hypot(profile[i+1].Radius-profile[i].Radius, profile[i+1].Y-profile[i].Y)
		p.band(lower, ring(profile[i+1], blend(i, i+1), along), sides)
	}
}

// Tube adds a smooth pipe with closed ends along a path, with the grain along it. It takes a radius
// for each point, the last of which serves for the rest.
func (p Pen) Tube(path []geom.Vec3, sides int, radii ...float64) {
	if len(path) < 2 {
		return
	}
	sides = p.Sides(sides, slices.Max(radii))
	side, _ := frame(path[1].Sub(path[0]).Unit())
	along, before := 0.0, uint32(0)
	for i, at := range path {
		behind, ahead := at.Sub(path[max(i-1, 0)]), path[min(i+1, len(path)-1)].Sub(at)
		axis := behind.Unit().Add(ahead.Unit()).Unit()
		along += behind.Len()
		side = side.Sub(axis.Scale(side.Dot(axis))).Unit() // parallel transport, so that the pipe never twists
		up, radius := axis.Cross(side), radii[min(i, len(radii)-1)]
		first, rim := uint32(len(p.part.Positions)), make([]geom.Vec3, sides)
		for k := range sides + 1 {
			sin, cos := math.Sincos(2 * math.Pi * float64(k%sides) / float64(sides))
			out := side.Scale(cos).Add(up.Scale(sin))
			p.Vertex(at.Add(out.Scale(radius)), out, UV{along, 2 * math.Pi * radii[0] * float64(k) / float64(sides)})
			if i == 0 {
				rim[sides-1-k%sides] = at.Add(out.Scale(radius))
			} else {
				rim[k%sides] = at.Add(out.Scale(radius))
			}
		}
		if i > 0 {
			p.band(before, first, sides)
		}
		if i == 0 || i == len(path)-1 {
			p.Polygon(rim...)
		}
		before = first
	}
}

// band joins two rings of sides+1 vertices each.
func (p Pen) band(lower, upper uint32, sides int) {
	for i := range uint32(sides) {
		p.Quad(lower+i, lower+i+1, upper+i+1, upper+i)
	}
}
