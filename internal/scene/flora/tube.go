package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// tube adds a trunk, branch or stalk with open ends. Its texture goes round it exactly once, and
// keeps its proportions as the tube narrows. girth gives the radius at each point.
func tube(pen mesh.Pen, path []geom.Vec3, sides int, girth ...float64) {
	flutedTube(pen, path, sides, girth, make([]float64, len(path)))
}

// flutedTube is a tube whose sides stand out and sink in by turns, by a share of the radius at each point.
func flutedTube(pen mesh.Pen, path []geom.Vec3, sides int, girth, flutes []float64) {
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
			swell := flutes[i] * float64(1-2*(k%sides%2))
			ring[k] = pen.Shaded(1+min(2*swell, 0)).Vertex(at.Add(out.Scale(girth[i]*(1+swell))), out.Add(axis.Scale(narrowing)), mesh.UV{U: float64(k) / float64(sides), V: -along})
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

// finger adds a tube of one thickness with a rounded end.
func (p *plant) finger(pen mesh.Pen, path []geom.Vec3, girth float64) {
	end, way := path[len(path)-1], tangent(path, len(path)-1)
	radii, rings := taper(0.88*girth, girth, len(path)), p.count(2, 3, 4)
	for i := range rings {
		sin, cos := math.Sincos(math.Pi / 2 * float64(i+1) / float64(rings))
		path, radii = append(path, end.Add(way.Scale(sin*girth))), append(radii, cos*girth)
	}
	tube(pen, path, p.count(6, 9, 14), radii...)
}
