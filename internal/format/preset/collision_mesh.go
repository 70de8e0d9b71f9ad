package preset

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A collisionMesh is bare triangles that share their corners, so that a ball finds no seam between them.
type collisionMesh struct {
	mesh.Part
	corners map[[3]float32]uint32
}

func collisionMeshOf(solids ...scene.Solid) *collisionMesh {
	s := &collisionMesh{}
	for _, solid := range solids {
		s.solid(solid)
	}
	return s
}

// face adds a convex face. Triangles with next to no area are left out, since they have no sound normal.
func (s *collisionMesh) face(corners ...geom.Vec3) {
	const leastArea = 1e-7 // m²
	for i := 2; i < len(corners); i++ {
		a, b, c := corners[0], corners[i-1], corners[i]
		if b.Sub(a).Cross(c.Sub(a)).Len() < 2*leastArea {
			continue
		}
		if t := [3]uint32{s.corner(a), s.corner(b), s.corner(c)}; t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			s.Indices = append(s.Indices, t[:]...)
		}
	}
}

func (s *collisionMesh) corner(v geom.Vec3) uint32 {
	p := [3]float32{float32(v.X), float32(v.Y), float32(v.Z)}
	index, known := s.corners[p]
	if !known {
		if s.corners == nil {
			s.corners = map[[3]float32]uint32{}
		}
		index, s.Positions = uint32(len(s.Positions)), append(s.Positions, p)
		s.corners[p] = index
	}
	return index
}

func (s *collisionMesh) solid(solid scene.Solid) {
	for i := range solid.From {
		next := (i + 1) % len(solid.From)
		s.face(solid.From[i], solid.From[next], solid.To[next], solid.To[i])
	}
	back := slices.Clone(solid.From)
	slices.Reverse(back)
	s.face(back...)
	s.face(solid.To...)
}

func (s *collisionMesh) polyhedron(p shape.Polyhedron) {
	for _, f := range p {
		s.face(f.Corners...)
	}
}

// copy adds the triangles of a node's mesh, where they stand within its parent at time 0.
func (s *collisionMesh) copy(n *mesh.Node) {
	place := n.At(0).Matrix()
	for _, part := range n.Mesh.Parts {
		corner := func(i uint32) geom.Vec3 { return place.Point(mesh.Widen(part.Positions[i])) }
		for t := range slices.Chunk(part.Indices, 3) {
			a, b, c := corner(t[0]), corner(t[1]), corner(t[2])
			if place.Handedness() < 0 {
				b, c = c, b
			}
			s.face(a, b, c)
		}
	}
}

// hasVolume reports whether a closed mesh holds enough for an engine to make a hull of it.
func (s *collisionMesh) hasVolume() bool {
	const least = 1e-7 // m³
	volume := 0.0
	for t := range slices.Chunk(s.Indices, 3) {
		corner := func(k int) geom.Vec3 { return mesh.Widen(s.Positions[t[k]]).Sub(mesh.Widen(s.Positions[0])) }
		volume += corner(0).Dot(corner(1).Cross(corner(2))) / 6
	}
	return volume > least
}
