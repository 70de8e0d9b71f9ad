package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// tube adds a trunk, branch or stalk with open ends. Its texture goes round it exactly once, and
// keeps its proportions as the tube narrows. girth gives the radius at each point.
func tube(pen mesh.Pen, path []geom.Vec3, sides int, girth ...float64) {
	side, _ := basis(tangent(path, 0))
	var below []uint32
	along := 0.0
	for i, at := range path {
		before, after := max(i-1, 0), min(i+1, len(path)-1)
		if i > 0 {
			along += at.Dist(path[before]) / (math.Pi * (girth[i] + girth[before]))
		}
		axis := tangent(path, i)
		side = side.Sub(axis.Scale(side.Dot(axis))).Unit()
		narrowing := (girth[before] - girth[after]) / path[before].Dist(path[after])
		ring := make([]uint32, sides+1)
		for k := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(k%sides) / float64(sides))
			out := side.Scale(cos).Add(axis.Cross(side).Scale(sin))
			ring[k] = pen.Vertex(at.Add(out.Scale(girth[i])), out.Add(axis.Scale(narrowing)), mesh.UV{U: float64(k) / float64(sides), V: -along})
			if k > 0 && i > 0 {
				pen.Quad(below[k-1], below[k], ring[k], ring[k-1])
			}
		}
		below = ring
	}
}

// taper returns n radii that run evenly from one to another.
func taper(from, to float64, n int) []float64 {
	girth := make([]float64, n)
	for i := range girth {
		girth[i] = from + (to-from)*fraction(i, n)
	}
	return girth
}

// branch adds a tube that tapers along a path.
func (p *plant) branch(pen mesh.Pen, path []geom.Vec3, from, to float64) {
	tube(pen, path, p.count(3, 4, 5), taper(from, to, len(path))...)
}

// trunk adds a stem that flares at the ground and rises, bowing a little, to a point.
func (p *plant) trunk(pen mesh.Pen, top geom.Vec3, girth, topGirth float64) {
	bow := heading(p.between(0, 2*math.Pi), 0).Scale(0.6 * girth)
	path, radii := []geom.Vec3{p.root()}, []float64{1.3 * girth}
	switch p.detail {
	case Fine:
		path = append(path, rise(0), rise(min(2*girth, 0.2*top.Y)), top.Scale(0.55).Add(bow))
		radii = []float64{1.9 * girth, 1.5 * girth, 1.05 * girth, 0.45*girth + 0.5*topGirth}
	case Medium:
		path, radii = append(path, rise(min(2*girth, 0.2*top.Y))), []float64{1.8 * girth, girth}
	case Coarse:
	}
	tube(pen, append(path, top), p.count(4, 5, 8), append(radii, topGirth)...)
}

// finger adds a tube of one thickness with a rounded end.
func (p *plant) finger(pen mesh.Pen, path []geom.Vec3, girth float64) {
	end, way := path[len(path)-1], tangent(path, len(path)-1)
	radii := taper(0.88*girth, girth, len(path))
	if p.detail > Coarse {
		path, radii = append(path, end.Add(way.Scale(0.65*girth))), append(radii, 0.74*girth)
	}
	tube(pen, append(path, end.Add(way.Scale(girth))), p.count(5, 6, 10), append(radii, 0)...)
}
