package flora

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A sphere is a unit sphere, made by cutting each edge of an octahedron into n: 8n² triangles.
type sphere struct {
	points    []geom.Vec3
	triangles [][3]int // counter-clockwise from outside
}

func newSphere(n int) sphere {
	var g sphere
	known := map[[3]int]int{}
	point := func(at [3]int) int {
		if _, ok := known[at]; !ok {
			// The sines spread the points evenly along the octahedron's edges.
			spread := func(i int) float64 { return math.Sin(math.Pi / 2 * float64(i) / float64(n)) }
			known[at] = len(g.points)
			g.points = append(g.points, geom.Vec3{X: spread(at[0]), Y: spread(at[1]), Z: spread(at[2])}.Unit())
		}
		return known[at]
	}
	for octant := range 8 {
		x, y, z := 1-octant&1*2, 1-octant&2, 1-octant&4/2 // 1 or -1, by a bit each
		at := func(i, j int) int { return point([3]int{x * i, y * j, z * (n - i - j)}) }
		face := func(a, b, c int) {
			if x*y*z < 0 {
				b, c = c, b
			}
			g.triangles = append(g.triangles, [3]int{a, b, c})
		}
		for i := range n {
			for j := range n - i {
				face(at(i, j), at(i+1, j), at(i, j+1))
				if i+j < n-1 {
					face(at(i+1, j), at(i+1, j+1), at(i, j+1))
				}
			}
		}
	}
	return g
}

// A projection is one of the five planes of a box mapping: the top and bottom share one, and on each of
// the four sides the texture stands upright.
type projection int

const fromAbove projection = 4

func projectionFor(normal geom.Vec3) projection {
	if math.Abs(normal.Y) > max(math.Abs(normal.X), math.Abs(normal.Z)) {
		return fromAbove
	}
	return projection(cycle(int(math.Round(normal.Plan().Angle()/(math.Pi/2))), 4))
}

func (f projection) uv(p geom.Vec3) mesh.UV {
	return [...]mesh.UV{{U: -p.Z, V: -p.Y}, {U: -p.X, V: -p.Y}, {U: p.Z, V: -p.Y}, {U: p.X, V: -p.Y}, {U: p.X, V: p.Z}}[f]
}

// ellipsoid adds a small, smooth ellipsoid with three half-axes that make a right-handed set.
func ellipsoid(pen mesh.Pen, g sphere, centre, x, y, z geom.Vec3) {
	vertices := make([]uint32, len(g.points))
	for i, p := range g.points {
		at := x.Scale(p.X).Add(y.Scale(p.Y)).Add(z.Scale(p.Z))
		normal := x.Scale(p.X / x.Dot(x)).Add(y.Scale(p.Y / y.Dot(y))).Add(z.Scale(p.Z / z.Dot(z)))
		vertices[i] = pen.Shaded(0.85+0.15*p.Y).Vertex(centre.Add(at), normal, mesh.UV{})
	}
	for _, t := range g.triangles {
		pen.Triangle(vertices[t[0]], vertices[t[1]], vertices[t[2]])
	}
}

// spheroid adds an ellipsoid that is round in plan.
func spheroid(pen mesh.Pen, g sphere, centre geom.Vec3, radius, halfHeight float64) {
	ellipsoid(pen, g, centre, geom.Vec3{X: radius}, rise(halfHeight), geom.Vec3{Z: radius})
}
