package scene

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A shard is a triangle in world space.
type shard struct {
	corners  [3]geom.Vec3
	u        [3]float64 // the corners' first texture coordinates
	normal   geom.Vec3
	area     float64
	node     string
	material *mesh.Material
}

func (s shard) String() string { return s.node + "/" + s.material.Name }

// A soup is the triangles of some nodes, with the bounds in plan of each bowlful.
type soup struct {
	shards []shard
	bowls  []geom.Rect
}

const bowlful = 32

func soupOf(nodes ...*mesh.Node) *soup {
	s := &soup{}
	for _, n := range nodes {
		s.pour(n, func(p geom.Vec3) geom.Vec3 { return p })
	}
	for bowl := range slices.Chunk(s.shards, bowlful) {
		bounds := geom.Bounds()
		for _, t := range bowl {
			bounds = bounds.Union(geom.Bounds(geom.Plan(t.corners[:])...))
		}
		s.bowls = append(s.bowls, bounds.Grow(1e-4))
	}
	return s
}

func (s *soup) pour(n *mesh.Node, parent func(geom.Vec3) geom.Vec3) {
	local := n.At(0).Matrix()
	place := func(p geom.Vec3) geom.Vec3 { return parent(local.Point(p)) }
	for _, child := range n.Children {
		s.pour(child, place)
	}
	if n.Mesh == nil {
		return
	}
	for _, part := range n.Mesh.Parts {
		for indices := range slices.Chunk(part.Indices, 3) {
			t := shard{node: n.Name, material: part.Material}
			for k, i := range indices {
				p := part.Positions[i]
				t.corners[k] = place(at(float64(p[0]), float64(p[1]), float64(p[2])))
				if part.UVs != nil {
					t.u[k] = float64(part.UVs[i][0])
				}
			}
			cross := t.corners[1].Sub(t.corners[0]).Cross(t.corners[2].Sub(t.corners[0]))
			t.normal, t.area = cross.Unit(), cross.Len()/2
			s.shards = append(s.shards, t)
		}
	}
}

// drawn returns the soup of what a function draws.
func drawn(draw func(*mesh.Builder)) *soup {
	var b mesh.Builder
	draw(&b)
	return soupOf(nodeOf("drawn", &b)...)
}

// cast returns the first triangle on the way from one point to another, or nil, and the point where
// it is met (Möller and Trumbore 1997). Of two that lie back to back, it returns the one that faces the ray.
func (s *soup) cast(from, to geom.Vec3) (*shard, geom.Vec3) {
	const slack, backToBack = 1e-6, 1e-4
	way, reach := to.Sub(from).Unit(), geom.Bounds(from.Plan(), to.Plan())
	var first *shard
	nearest, rank := to.Dist(from), to.Dist(from)
	for i, bowl := range s.bowls {
		if !bowl.Overlaps(reach) {
			continue
		}
		for k := i * bowlful; k < min((i+1)*bowlful, len(s.shards)); k++ {
			t := &s.shards[k]
			e1, e2, offset := t.corners[1].Sub(t.corners[0]), t.corners[2].Sub(t.corners[0]), from.Sub(t.corners[0])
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

// under returns the first triangle below a point, and its height there.
func (s *soup) under(p geom.Vec3) (*shard, float64) {
	t, hit := s.cast(p, p.Add(at(0, -50, 0)))
	return t, hit.Y
}

// volume is that of the solids, if they are closed.
func (s *soup) volume(origin geom.Vec3) (sum float64) {
	for _, t := range s.shards {
		sum += t.corners[0].Sub(origin).Dot(t.normal) * t.area / 3
	}
	return sum
}

// exposed reports whether a point of a face can be seen from outside.
func (s *soup) exposed(p, normal geom.Vec3) bool {
	for _, lean := range []geom.Vec3{{}, {X: 0.7}, {X: -0.7}, {Z: 0.7}, {Z: -0.7}, {Y: 0.7}} {
		if hit, _ := s.cast(p.Sub(lean.Scale(1e-3)).Add(normal.Scale(3e-4)), p.Add(normal.Add(lean).Unit().Scale(4))); hit == nil {
			return true
		}
	}
	return false
}

// overlap returns the middle of the part that two triangles in one plane share, and its area.
func overlap(a, b shard) (geom.Vec3, float64) {
	x := a.corners[1].Sub(a.corners[0]).Unit()
	z := x.Cross(a.normal)
	flatten := func(t shard) (f facet) {
		for _, c := range t.corners {
			f = append(f, at(c.Sub(a.corners[0]).Dot(x), 0, c.Sub(a.corners[0]).Dot(z)))
		}
		return f
	}
	shared, _ := flatten(a).punched(geom.Plan(flatten(b)))
	middle := a.corners[0]
	for _, p := range shared {
		middle = middle.Add(x.Scale(p.X).Add(z.Scale(p.Z)).Scale(1 / float64(len(shared))))
	}
	return middle, geom.Plan(shared).Area()
}

// flickers lists the places where two faces lie in one plane, facing one way, in the open. The world
// holds the soup and whatever else may hide it.
func (s *soup) flickers(world *soup, ground func(geom.Vec2) float64) (places []string) {
	const samePlane, noticed = 2e-4, 1e-4 // m, m²
	for i, bowl := range s.bowls {
		for k := i; k < len(s.bowls); k++ {
			if !bowl.Overlaps(s.bowls[k]) {
				continue
			}
			for m := i * bowlful; m < min((i+1)*bowlful, len(s.shards)); m++ {
				for n := max(k*bowlful, m+1); n < min((k+1)*bowlful, len(s.shards)); n++ {
					a, b := &s.shards[m], &s.shards[n]
					off := func(c geom.Vec3) bool { return math.Abs(c.Sub(a.corners[0]).Dot(a.normal)) > samePlane }
					if a.normal.Dot(b.normal) < 0.9999 || slices.ContainsFunc(b.corners[:], off) {
						continue
					}
					if p, area := overlap(*a, *b); area > noticed && p.Y > ground(p.Plan()) && world.exposed(p, a.normal) {
						places = append(places, fmt.Sprintf("%v and %v share %.1f cm² at %.2f, facing %.1f", a, b, area*1e4, p, a.normal))
					}
				}
			}
		}
	}
	return places
}

// gaps lists the places where a look at the soup from somewhere over the ground meets the back of a face.
func (s *soup) gaps(world *soup, ground func(geom.Vec2) float64, looks int) (places []string) {
	random := rng.New(1, "gaps")
	for range looks {
		t := s.shards[random.IntN(len(s.shards))]
		target := t.corners[0].Lerp(t.corners[1].Lerp(t.corners[2], random.Float64()), math.Sqrt(random.Float64()))
		from := target.Plan().Add(geom.Vec2{X: 1 + 2*random.Float64()}.Rotate(2 * math.Pi * random.Float64()))
		eye := from.At(ground(from) + 0.4 + 3*random.Float64())
		if over, _ := world.cast(eye, eye.Add(at(0, 9, 0))); over != nil {
			continue // the eye may be inside something
		}
		if hit, p := world.cast(eye, eye.Lerp(target, 1.001)); hit != nil && hit.normal.Dot(p.Sub(eye)) > 0 && !hit.material.DoubleSided {
			places = append(places, fmt.Sprintf("the back of %v shows at %.2f from %.2f", hit, p, eye))
		}
	}
	return places
}

// wantNone fails the test with the first few of any faults.
func wantNone(t *testing.T, faults []string) {
	t.Helper()
	for _, f := range faults[:min(len(faults), 8)] {
		t.Error(f)
	}
}
