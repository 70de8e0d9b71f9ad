package scenetest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A Triangle is a triangle in world space.
type Triangle struct {
	Corners  [3]geom.Vec3
	U        [3]float64 // the corners' first texture coordinates
	Normal   geom.Vec3
	Area     float64
	Node     string
	Material *mesh.Material
}

func (s Triangle) String() string { return s.Node + "/" + s.Material.Name }

// A Soup is the triangles of some nodes, with the bounds in plan of each bucket of them.
type Soup struct {
	Triangles []Triangle
	buckets   []geom.Rect
}

const bucketSize = 32

// SoupOf returns the triangles of some nodes and their children.
func SoupOf(nodes ...*mesh.Node) *Soup {
	s := &Soup{}
	for _, n := range nodes {
		s.add(n, func(p geom.Vec3) geom.Vec3 { return p })
	}
	for bucket := range slices.Chunk(s.Triangles, bucketSize) {
		bounds := geom.Bounds()
		for _, t := range bucket {
			bounds = bounds.Union(geom.Bounds(geom.Plan(t.Corners[:])...))
		}
		s.buckets = append(s.buckets, bounds.Grow(1e-4))
	}
	return s
}

func (s *Soup) add(n *mesh.Node, parent func(geom.Vec3) geom.Vec3) {
	local := n.At(0).Matrix()
	place := func(p geom.Vec3) geom.Vec3 { return parent(local.Point(p)) }
	for _, child := range n.Children {
		s.add(child, place)
	}
	if n.Mesh == nil {
		return
	}
	for _, part := range n.Mesh.Parts {
		for indices := range slices.Chunk(part.Indices, 3) {
			t := Triangle{Node: n.Name, Material: part.Material}
			for k, i := range indices {
				p := part.Positions[i]
				t.Corners[k] = place(shape.At(float64(p[0]), float64(p[1]), float64(p[2])))
				if part.UVs != nil {
					t.U[k] = float64(part.UVs[i][0])
				}
			}
			cross := t.Corners[1].Sub(t.Corners[0]).Cross(t.Corners[2].Sub(t.Corners[0]))
			t.Normal, t.Area = cross.Unit(), cross.Len()/2
			s.Triangles = append(s.Triangles, t)
		}
	}
}

// Drawn returns the soup of what a function draws.
func Drawn(draw func(*mesh.Builder)) *Soup {
	var b mesh.Builder
	draw(&b)
	return SoupOf(kit.NodeOf("drawn", &b)...)
}

// Cast returns the first triangle on the way from one point to another, or nil, and the point where
// it is met (Möller and Trumbore 1997). Of two that lie back to back, it returns the one that faces the ray.
func (s *Soup) Cast(from, to geom.Vec3) (*Triangle, geom.Vec3) {
	const slack, backToBack = 1e-6, 1e-4
	way, reach := to.Sub(from).Unit(), geom.Bounds(from.Plan(), to.Plan())
	var first *Triangle
	nearest, rank := to.Dist(from), to.Dist(from)
	for i, bucket := range s.buckets {
		if !bucket.Overlaps(reach) {
			continue
		}
		for k := i * bucketSize; k < min((i+1)*bucketSize, len(s.Triangles)); k++ {
			t := &s.Triangles[k]
			e1, e2, offset := t.Corners[1].Sub(t.Corners[0]), t.Corners[2].Sub(t.Corners[0]), from.Sub(t.Corners[0])
			p, q := way.Cross(e2), offset.Cross(e1)
			det := e1.Dot(p)
			u, v, d := offset.Dot(p)/det, way.Dot(q)/det, e2.Dot(q)/det
			if r := d - math.Copysign(backToBack, det); u >= -slack && v >= -slack && u+v <= 1+slack && d > 0 && r < rank {
				first, nearest, rank = t, d, r
			}
		}
	}
	return first, from.Add(way.Scale(nearest))
}

// Under returns the first triangle below a point, and its height there.
func (s *Soup) Under(p geom.Vec3) (*Triangle, float64) {
	t, hit := s.Cast(p, p.Add(shape.At(0, -50, 0)))
	return t, hit.Y
}

// Volume is that of the solids, if they are closed.
func (s *Soup) Volume(origin geom.Vec3) (sum float64) {
	for _, t := range s.Triangles {
		sum += t.Corners[0].Sub(origin).Dot(t.Normal) * t.Area / 3
	}
	return sum
}

// exposed reports whether a point of a face can be seen from outside.
func (s *Soup) exposed(p, normal geom.Vec3) bool {
	for _, lean := range []geom.Vec3{{}, {X: 0.7}, {X: -0.7}, {Z: 0.7}, {Z: -0.7}, {Y: 0.7}} {
		if hit, _ := s.Cast(p.Sub(lean.Scale(1e-3)).Add(normal.Scale(3e-4)), p.Add(normal.Add(lean).Unit().Scale(4))); hit == nil {
			return true
		}
	}
	return false
}

// overlap returns the middle of the part that two triangles in one plane share, and its area.
func overlap(a, b Triangle) (geom.Vec3, float64) {
	x := a.Corners[1].Sub(a.Corners[0]).Unit()
	z := x.Cross(a.Normal)
	flatten := func(t Triangle) (f shape.Facet) {
		for _, c := range t.Corners {
			f = append(f, shape.At(c.Sub(a.Corners[0]).Dot(x), 0, c.Sub(a.Corners[0]).Dot(z)))
		}
		return f
	}
	shared, _ := flatten(a).Clip(geom.Plan(flatten(b)))
	middle := a.Corners[0]
	for _, p := range shared {
		middle = middle.Add(x.Scale(p.X).Add(z.Scale(p.Z)).Scale(1 / float64(len(shared))))
	}
	return middle, geom.Plan(shared).Area()
}

// ZFights lists the places where two faces lie in one plane, facing one way, in the open. The world
// holds the soup and whatever else may hide it.
func (s *Soup) ZFights(world *Soup, ground func(geom.Vec2) float64) (places []string) {
	const samePlane, noticed = 2e-4, 1e-4 // m, m²
	for i, bucket := range s.buckets {
		for k := i; k < len(s.buckets); k++ {
			if !bucket.Overlaps(s.buckets[k]) {
				continue
			}
			for m := i * bucketSize; m < min((i+1)*bucketSize, len(s.Triangles)); m++ {
				for n := max(k*bucketSize, m+1); n < min((k+1)*bucketSize, len(s.Triangles)); n++ {
					a, b := &s.Triangles[m], &s.Triangles[n]
					off := func(c geom.Vec3) bool { return math.Abs(c.Sub(a.Corners[0]).Dot(a.Normal)) > samePlane }
					if a.Normal.Dot(b.Normal) < 0.9999 || slices.ContainsFunc(b.Corners[:], off) {
						continue
					}
					if p, area := overlap(*a, *b); area > noticed && p.Y > ground(p.Plan()) && world.exposed(p, a.Normal) {
						places = append(places, fmt.Sprintf("%v and %v share %.1f cm² at %.2f, facing %.1f", a, b, area*1e4, p, a.Normal))
					}
				}
			}
		}
	}
	return places
}

// BackFaces lists the places where a ray to the soup from somewhere over the ground meets the back of a face.
func (s *Soup) BackFaces(world *Soup, ground func(geom.Vec2) float64, rays int) (places []string) {
	random := rng.New(1, "gaps")
	for range rays {
		t := s.Triangles[random.IntN(len(s.Triangles))]
		target := t.Corners[0].Lerp(t.Corners[1].Lerp(t.Corners[2], random.Float64()), math.Sqrt(random.Float64()))
		from := target.Plan().Add(geom.Vec2{X: 1 + 2*random.Float64()}.Rotate(2 * math.Pi * random.Float64()))
		eye := from.At(ground(from) + 0.4 + 3*random.Float64())
		if over, _ := world.Cast(eye, eye.Add(shape.At(0, 9, 0))); over != nil {
			continue // the eye may be inside something
		}
		if hit, p := world.Cast(eye, eye.Lerp(target, 1.001)); hit != nil && hit.Normal.Dot(p.Sub(eye)) > 0 && !hit.Material.DoubleSided {
			places = append(places, fmt.Sprintf("the back of %v shows at %.2f from %.2f", hit, p, eye))
		}
	}
	return places
}

// WantNone fails the test with the first few of any faults.
func WantNone(t *testing.T, faults []string) {
	t.Helper()
	for _, f := range faults[:min(len(faults), 8)] {
		t.Error(f)
	}
}
