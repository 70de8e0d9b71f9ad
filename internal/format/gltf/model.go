package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// The limits of a model.
const (
	MaxModelBytes      = 256 << 20
	maxModelTriangles  = 2_000_000
	maxModelPrimitives = 20_000
	farthestVertex     = 1e7 // m
)

var errTooLarge = fmt.Errorf("it is past the limit of %d triangles in %d parts; simplify it", maxModelTriangles, maxModelPrimitives)

// A Model is someone else's GLB, made into one mesh with its foot at the origin. Its materials and
// textures are written out as they came.
type Model struct {
	// Mesh has the model's shape alone. A node may use it if the model is among Options.Models.
	Mesh *mesh.Mesh
	// Height is from its foot to its top.
	Height float64
	// Warnings say what was changed or left behind.
	Warnings []string

	source         *source
	primitives     []modelPrimitive // one for each of Mesh.Parts
	modelMaterials map[int]*modelMaterial
	images         map[int]imageSource
	size           int // triangles and a third of the vertices so far
}

// A modelPrimitive is what a primitive has besides its shape.
type modelPrimitive struct {
	material *modelMaterial
	uvs      [][][2]float32 // by set
	tangents [][4]float32
	colours  [][4]float32
}

// ReadModel reads a GLB file, and gives its mesh a name. An error says why it can't be carried over.
func ReadModel(name string, data []byte) (*Model, error) {
	s, err := parseGLB(data)
	if err != nil {
		return nil, err
	}
	m := &Model{Mesh: &mesh.Mesh{Name: name}, source: s, modelMaterials: map[int]*modelMaterial{}, images: map[int]imageSource{}}
	if len(s.Scenes) > 0 {
		scene, err := item(s.Scenes, s.Scene, "scene")
		if err != nil {
			return nil, err
		}
		if err := m.readNodes(scene.Nodes, pose.Identity().Matrix(), map[int]bool{}); err != nil {
			return nil, err
		}
	}
	if len(m.primitives) == 0 {
		return nil, errors.New("its scene has no triangles")
	}
	if len(s.Animations) > 0 {
		m.warn("its animations are left behind")
	}
	return m, m.stand()
}

func (m *Model) warn(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !slices.Contains(m.Warnings, message) {
		m.Warnings = append(m.Warnings, message)
	}
}

func (m *Model) readNodes(indices []int, parent pose.Matrix, seen map[int]bool) error {
	for _, index := range indices {
		n, err := item(m.source.Nodes, index, "node")
		switch {
		case err != nil:
			return err
		case seen[index]:
			return damaged("node %d has two parents", index)
		case len(seen) > maxModelPrimitives:
			return errTooLarge
		case n.Skin != nil:
			return fmt.Errorf("its node %.80q is skinned; apply the armature, or export it without skinning", n.Name)
		case n.Extensions[instancingExtension] != nil:
			return fmt.Errorf("its node %.80q is instanced; export it without GPU instances", n.Name)
		}
		seen[index] = true
		place := parent.Mul(n.matrix())
		if n.Mesh != nil {
			shape, err := item(m.source.Meshes, *n.Mesh, "mesh")
			if err != nil {
				return err
			}
			for _, p := range shape.Primitives {
				if err := m.readPrimitive(p, place); err != nil {
					return err
				}
			}
		}
		if err := m.readNodes(n.Children, place, seen); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) readPrimitive(p sourcePrimitive, place pose.Matrix) error {
	index, ok := p.Attributes["POSITION"]
	if !ok {
		return nil // the specification has it skipped
	}
	positions, err := m.source.vectors(index, 3, 3)
	if err != nil {
		return err
	}
	indices, corners, err := m.source.triangles(p, len(positions), place.Handedness() < 0)
	if err != nil {
		return err
	}
	// Triangles that have collapsed count too, or a small file could have them read without end.
	if m.size += max(len(indices), corners, len(positions)) / 3; m.size > maxModelTriangles || len(m.primitives) >= maxModelPrimitives {
		return errTooLarge
	}
	if len(indices) == 0 {
		return nil
	}
	part := &mesh.Part{Indices: indices}
	for _, v := range positions {
		at := place.Point(vector(v[:]))
		if !(at.Len() < farthestVertex) {
			return damaged("a vertex lies %g m away", at.Len())
		}
		part.Positions = append(part.Positions, mesh.Narrow(at))
	}
	if len(p.Targets) > 0 {
		m.warn("its shape keys are left behind")
	}
	out := modelPrimitive{}
	if out.material, err = m.readMaterial(p.Material); err != nil {
		return err
	}
	if err := m.readAttributes(p, place, part, &out); err != nil {
		return err
	}
	m.Mesh.Parts, m.primitives = append(m.Mesh.Parts, part), append(m.primitives, out)
	return nil
}

func (m *Model) readAttributes(p sourcePrimitive, place pose.Matrix, part *mesh.Part, out *modelPrimitive) (err error) {
	read := func(name string, least, most int) (values [][4]float64) {
		index, ok := p.Attributes[name]
		if !ok || err != nil {
			return nil
		}
		if values, err = m.source.vectors(index, least, most); err == nil && len(values) != len(part.Positions) {
			values, err = nil, damaged("%s has %d elements for %d vertices", name, len(values), len(part.Positions))
		}
		return values
	}
	for _, v := range read("NORMAL", 3, 3) {
		part.Normals = append(part.Normals, direction(place.Normal(vector(v[:]))))
	}
	for _, v := range read("COLOR_0", 3, 4) {
		out.colours = append(out.colours, [4]float32{unit(float32(v[0])), unit(float32(v[1])), unit(float32(v[2])), unit(float32(v[3]))})
	}
	for set := range out.material.uvSets {
		var uvs [][2]float32
		for _, v := range read(fmt.Sprintf("TEXCOORD_%d", set), 2, 2) {
			uvs = append(uvs, [2]float32{float32(v[0]), float32(v[1])})
		}
		if uvs == nil && err == nil {
			return fmt.Errorf("its material %q has a texture, but the mesh lacks UV map %d; unwrap it, and export its UVs", out.material.name, set+1)
		}
		out.uvs = append(out.uvs, uvs)
	}
	if out.material.normalSet < 0 || err != nil {
		return err
	}
	if part.Normals == nil {
		part.Normals = smoothNormals(part)
	}
	for _, v := range read("TANGENT", 4, 4) {
		t := direction(place.Direction(vector(v[:])))
		out.tangents = append(out.tangents, [4]float32{t[0], t[1], t[2], float32(math.Copysign(1, v[3]*place.Handedness()))})
	}
	if out.tangents == nil {
		mapped := *part
		mapped.UVs = out.uvs[out.material.normalSet]
		out.tangents = tangents(&mapped)
	}
	return err
}

// direction returns a vector at unit length, or up if it has no direction.
func direction(v geom.Vec3) [3]float32 {
	if length := v.Len(); length > 0 && !math.IsInf(length, 0) {
		return mesh.Narrow(v.Scale(1 / length))
	}
	return [3]float32{0, 1, 0}
}

func smoothNormals(part *mesh.Part) (normals [][3]float32) {
	sums := make([]geom.Vec3, len(part.Positions))
	for t := range slices.Chunk(part.Indices, 3) {
		a := mesh.Widen(part.Positions[t[0]])
		n := mesh.Widen(part.Positions[t[1]]).Sub(a).Cross(mesh.Widen(part.Positions[t[2]]).Sub(a))
		for _, v := range t {
			sums[v] = sums[v].Add(n)
		}
	}
	for _, sum := range sums {
		normals = append(normals, direction(sum))
	}
	return normals
}

// stand finds the model's height. Its origin is taken for its foot, unless that would leave it in
// the air, mostly underground, or off to one side.
func (m *Model) stand() error {
	const roots, gap, flat = 0.25, 0.01, 1e-3 // shares of its size
	var used [][3]float32
	for _, part := range m.Mesh.Parts {
		for _, i := range part.Indices {
			used = append(used, part.Positions[i])
		}
	}
	low, high := bounds(used)
	least, most := mesh.Widen(low), mesh.Widen(high)
	size := most.Sub(least)
	if !(size.Y > flat*size.Len()) {
		return errors.New("it has no height to scale by; stand it upright, with +Y up")
	}
	var foot geom.Vec3
	if least.Y < -roots*size.Y || least.Y > gap*size.Y {
		foot.Y = least.Y
	}
	if plan := geom.Bounds(least.Plan(), most.Plan()); !plan.Grow(gap * size.Y).Contains(geom.Vec2{}) {
		foot = plan.Centre().At(foot.Y)
	}
	if m.Height = most.Y - foot.Y; foot == (geom.Vec3{}) {
		return nil
	}
	m.warn("its origin is not at its foot, so (%.3g, %.3g, %.3g) is put on the ground instead", foot.X, foot.Y, foot.Z)
	for _, part := range m.Mesh.Parts {
		for i, p := range part.Positions {
			part.Positions[i] = mesh.Narrow(mesh.Widen(p).Sub(foot))
		}
	}
	return nil
}
