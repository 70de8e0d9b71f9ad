package landmarks

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// touching is the widest gap between two pieces that still hold each other, in metres.
const touching = 0.012

// A box is a region with its sides along the axes.
type box struct{ min, max geom.Vec3 }

func boxOf(points ...geom.Vec3) box {
	b := box{points[0], points[0]}
	for _, p := range points[1:] {
		b.min = shape.At(min(b.min.X, p.X), min(b.min.Y, p.Y), min(b.min.Z, p.Z))
		b.max = shape.At(max(b.max.X, p.X), max(b.max.Y, p.Y), max(b.max.Z, p.Z))
	}
	return b
}

func (b box) near(o box) bool {
	return b.min.Y <= o.max.Y+touching && o.min.Y <= b.max.Y+touching &&
		b.min.X <= o.max.X+touching && o.min.X <= b.max.X+touching &&
		b.min.Z <= o.max.Z+touching && o.min.Z <= b.max.Z+touching
}

// clip returns the part of a triangle that is in the box (Sutherland and Hodgman 1974).
func (b box) clip(t scenetest.Triangle) []geom.Vec3 {
	corners := t.Corners[:]
	for _, normal := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		limit := max(b.min.Dot(normal), b.max.Dot(normal))
		if shape.Support(corners, normal) <= limit {
			continue
		}
		var kept []geom.Vec3
		for i, p := range corners {
			q := corners[(i+1)%len(corners)]
			overP, overQ := p.Dot(normal)-limit, q.Dot(normal)-limit
			if overP <= 0 {
				kept = append(kept, p)
			}
			if overP*overQ < 0 {
				kept = append(kept, p.Lerp(q, overP/(overP-overQ)))
			}
		}
		corners = kept
	}
	return corners
}

// A piece is triangles that are joined at their corners.
type piece struct {
	triangles []*scenetest.Triangle
	boxes     []box
	bounds    box
}

func piecesOf(s *scenetest.Soup) (pieces []*piece) {
	parent, owner := make([]int, len(s.Triangles)), map[geom.Vec3]int{}
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for i, t := range s.Triangles {
		parent[i] = i
		for _, c := range t.Corners {
			if other, seen := owner[c]; seen {
				parent[root(i)] = root(other)
			}
			owner[c] = i
		}
	}
	byRoot := map[int]*piece{}
	for i := range s.Triangles {
		p, bounds := byRoot[root(i)], boxOf(s.Triangles[i].Corners[:]...)
		if p == nil {
			p = &piece{bounds: bounds}
			byRoot[root(i)], pieces = p, append(pieces, p)
		}
		p.triangles, p.boxes = append(p.triangles, &s.Triangles[i]), append(p.boxes, bounds)
		p.bounds = boxOf(p.bounds.min, p.bounds.max, bounds.min, bounds.max)
	}
	return pieces
}

func (p *piece) touches(q *piece) bool {
	if !p.bounds.near(q.bounds) {
		return false
	}
	for i, a := range p.triangles {
		if !p.boxes[i].near(q.bounds) {
			continue
		}
		for k, b := range q.triangles {
			if p.boxes[i].near(q.boxes[k]) && (edgeMeets(a, b) || edgeMeets(b, a)) {
				return true
			}
		}
	}
	return false
}

// edgeMeets reports whether an edge of a enters the thin slab about b.
func edgeMeets(a, b *scenetest.Triangle) bool {
	for i, from := range a.Corners {
		to, inside := a.Corners[(i+1)%3], shape.Interval{To: 1}
		within := func(origin, inwards geom.Vec3) {
			inside = inside.NonNegative(from.Sub(origin).Dot(inwards)+touching, to.Sub(origin).Dot(inwards)+touching)
		}
		within(b.Corners[0], b.Normal)
		within(b.Corners[0], b.Normal.Scale(-1))
		for k, corner := range b.Corners {
			within(corner, b.Normal.Cross(b.Corners[(k+1)%3].Sub(corner)).Unit())
		}
		if inside.From <= inside.To {
			return true
		}
	}
	return false
}

// floating lists the pieces that no chain of touching pieces joins to the ground.
func floating(s *scenetest.Soup, ground func(geom.Vec2) float64) (faults []string) {
	var held, loose []*piece
	for _, p := range piecesOf(s) {
		grounded := func(t *scenetest.Triangle) bool { return clearance(*t, ground) <= touching }
		if slices.ContainsFunc(p.triangles, grounded) {
			held = append(held, p)
		} else {
			loose = append(loose, p)
		}
	}
	for i := 0; i < len(held); i++ {
		loose = slices.DeleteFunc(loose, func(p *piece) bool {
			touches := p.touches(held[i])
			if touches {
				held = append(held, p)
			}
			return touches
		})
	}
	for _, p := range loose {
		faults = append(faults, fmt.Sprintf("%v touches nothing, from %.2f to %.2f", p.triangles[0], p.bounds.min, p.bounds.max))
	}
	return faults
}

// clearance returns the height over the ground of a triangle's lowest corner.
func clearance(t scenetest.Triangle, ground func(geom.Vec2) float64) float64 {
	least := math.Inf(1)
	for _, c := range t.Corners {
		least = min(least, c.Y-ground(c.Plan()))
	}
	return least
}

func TestFloatingFindsOnlyWhatNothingHolds(t *testing.T) {
	for gap, want := range map[float64]int{-0.1: 0, 0: 0, 0.03: 2} {
		s := scenetest.Drawn(func(b *mesh.Builder) {
			pen := b.Pen(&mesh.Material{})
			shape.Block(pen, 0, 0, 1, 1, 0, 1)
			shape.Block(pen, 0, 0, 3, 0.2, 1+gap, 1.5)
			shape.Block(pen, 1.2, 0, 0.1, 0.1, 1.5, 2)
		})
		if got := floating(s, func(geom.Vec2) float64 { return 0 }); len(got) != want {
			t.Errorf("with a gap of %v m, %d pieces float, want %d: %q", gap, len(got), want, got)
		}
	}
}
