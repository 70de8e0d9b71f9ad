package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A joiner makes one part of all the primitives that have the same material and attributes.
type joiner struct {
	parts []*mesh.Part
	byKey map[partKey]*mesh.Part
}

type partKey struct {
	material          *mesh.Material
	colours, tangents bool
}

func (j *joiner) add(part *mesh.Part) {
	key := partKey{part.Material, part.VertexColours != nil, part.AuthoredTangents != nil}
	to := j.byKey[key]
	if to == nil {
		if j.byKey == nil {
			j.byKey = map[partKey]*mesh.Part{}
		}
		j.byKey[key], j.parts = part, append(j.parts, part)
		return
	}
	for _, i := range part.Indices {
		to.Indices = append(to.Indices, i+uint32(len(to.Positions)))
	}
	to.Positions, to.Normals, to.UVs = append(to.Positions, part.Positions...), append(to.Normals, part.Normals...), append(to.UVs, part.UVs...)
	to.VertexColours, to.Opacities = append(to.VertexColours, part.VertexColours...), append(to.Opacities, part.Opacities...)
	to.AuthoredTangents = append(to.AuthoredTangents, part.AuthoredTangents...)
	for set, uvs := range part.AuthoredUVs {
		to.AuthoredUVs[set] = append(to.AuthoredUVs[set], uvs...)
	}
}

// readMesh adds the primitives of a node's mesh.
func (r *reader) readMesh(node int, to *joiner) error {
	n := r.Nodes[node]
	if len(r.Meshes[*n.Mesh].Primitives) == 0 {
		return nil // or its instances would count towards no limit
	}
	places, err := r.instances(node)
	if err != nil {
		return err
	}
	joints, err := r.joints(n.Skin)
	if err != nil {
		return err
	}
	for _, place := range places {
		for _, p := range r.Meshes[*n.Mesh].Primitives {
			if r.primitives++; r.primitives > maxPrimitives {
				return errTooLarge
			}
			part, err := r.readPrimitive(p, place, joints)
			if err != nil {
				return err
			}
			if part != nil {
				to.add(part)
			}
		}
	}
	return nil
}

// vertices reads a primitive's attributes, and keeps the first error.
type vertices struct {
	*reader
	attributes map[string]int
	count      int
	used       []uint32 // for each vertex of the part, that of the primitive
	err        error
}

// read returns an attribute for each vertex of the part, or nil if there is none.
func (v *vertices) read(name string, least, most int) [][4]float64 {
	index, given := v.attributes[name]
	if !given || v.err != nil {
		return nil
	}
	values, err := v.vectors(index, least, most)
	if err == nil && len(values) != v.count {
		err = damaged("%s has %d elements for %d vertices", name, len(values), v.count)
	}
	if v.err = err; err != nil {
		return nil
	}
	return lists.Map(v.used, func(i uint32) [4]float64 { return values[i] })
}

// readPrimitive returns a primitive in the model's space, or nil if it has no triangles.
func (r *reader) readPrimitive(p sourcePrimitive, place pose.Matrix, joints []pose.Matrix) (*mesh.Part, error) {
	index, given := p.Attributes["POSITION"]
	if !given {
		return nil, nil // the specification has it skipped
	}
	if mode := p.mode(); mode >= 0 && mode < list {
		r.warn("its loose points or lines are left behind")
		return nil, nil
	}
	if len(p.Targets) > 0 {
		r.warn("its shape keys are left behind")
	}
	positions, err := r.vectors(index, 3, 3)
	if err != nil {
		return nil, err
	}
	indices, corners, err := r.triangles(p, len(positions), place.Handedness() < 0)
	if err != nil {
		return nil, err
	}
	// Triangles that have collapsed count too, or a small file could have them read without end.
	if r.size += max(len(indices), corners) / 3; r.size > maxTriangles {
		return nil, errTooLarge
	}
	if len(indices) == 0 {
		return nil, nil
	}
	m, err := r.readMaterial(p.Material)
	if err != nil {
		return nil, err
	}
	_, smooth := p.Attributes["NORMAL"]
	part := &mesh.Part{Material: m.drawn, Indices: indices}
	v := &vertices{reader: r, attributes: p.Attributes, count: len(positions), used: renumber(indices, len(positions), smooth)}
	v.readShape(part, positions, v.skinning(place, joints))
	v.readColours(part)
	v.readUVs(part, m)
	return part, v.err
}

// renumber changes indices so as to skip the vertices that no triangle has, and returns the old number of each
// that is kept. Unless they are shared, each corner gets a vertex of its own.
func renumber(indices []uint32, count int, shared bool) (used []uint32) {
	if !shared {
		used = slices.Clone(indices)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return used
	}
	numbers := make([]uint32, count)
	for _, i := range indices {
		numbers[i] = 1
	}
	for i, needed := range numbers {
		if needed == 1 {
			numbers[i], used = uint32(len(used)), append(used, uint32(i))
		}
	}
	for k, i := range indices {
		indices[k] = numbers[i]
	}
	return used
}

func (v *vertices) readShape(part *mesh.Part, positions [][4]float64, place func(vertex int) pose.Matrix) {
	for i, from := range v.used {
		at := place(i).Point(vector(positions[from][:]))
		if !(at.Len() < farthestVertex) {
			v.err = cmp.Or(v.err, damaged("a vertex lies %g m away", at.Len()))
			return
		}
		part.Positions = append(part.Positions, mesh.Narrow(at))
	}
	for i, n := range v.read("NORMAL", 3, 3) {
		part.Normals = append(part.Normals, direction(place(i).Normal(vector(n[:]))))
	}
	if part.Normals == nil {
		part.Normals = flatNormals(part) // as the specification has it, and any tangents are then ignored
	} else if part.Material.Authored.NormalSet >= 0 {
		for i, given := range v.read("TANGENT", 4, 4) {
			t := direction(place(i).Direction(vector(given[:])))
			part.AuthoredTangents = append(part.AuthoredTangents, [4]float32{t[0], t[1], t[2], float32(math.Copysign(1, given[3]*place(i).Handedness()))})
		}
	}
}

func (v *vertices) readColours(part *mesh.Part) {
	for _, c := range v.read("COLOR_0", 3, 4) {
		part.VertexColours = append(part.VertexColours, [3]float32{spec.Unit(float32(c[0])), spec.Unit(float32(c[1])), spec.Unit(float32(c[2]))})
		if part.Material.Blend || part.Material.Cutoff > 0 {
			part.Opacities = append(part.Opacities, spec.Unit(float32(c[3])))
		}
	}
}

func (v *vertices) readUVs(part *mesh.Part, m *material) {
	if m.uvSets == 0 {
		return
	}
	sets := make([][][2]float32, m.uvSets)
	for set := range sets {
		sets[set] = make([][2]float32, len(v.used))
		values := v.read(fmt.Sprintf("TEXCOORD_%d", set), 2, 2)
		if values == nil && v.err == nil {
			v.warn("its material %.80q has a texture, but the mesh lacks UV map %d, so one texel colours all of it", m.name, set+1)
		}
		for i, uv := range values {
			sets[set][i] = [2]float32{float32(uv[0]), float32(uv[1])}
		}
	}
	if m.drawn.Authored.OwnUVs {
		part.AuthoredUVs = sets
	}
	part.UVs = lists.Map(sets[m.mapping.set], m.mapping.apply)
	const farthestUV, margin = 1e7, 0.01 // repeats
	for _, uv := range part.UVs {
		for k, x := range uv {
			if !(math.Abs(float64(x)) < farthestUV) {
				v.err = cmp.Or(v.err, damaged("a UV is %g", x))
				return
			}
			if m.clampedAlone[k] && (x < -margin || x > 1+margin) {
				m.clampedAlone[k] = false
				v.warn("its material %.80q is clamped along one axis alone; pictures and pages repeat it along both", m.name)
			}
		}
	}
}

// direction returns a vector at unit length, or up if it has no direction.
func direction(v geom.Vec3) [3]float32 {
	const shortest = 1e-100 // whose square is still exact
	if length := v.Len(); length > shortest && !math.IsInf(length, 0) {
		return mesh.Narrow(v.Scale(1 / length))
	}
	return [3]float32{0, 1, 0}
}

// flatNormals returns the normals of a part whose triangles share no vertex.
func flatNormals(part *mesh.Part) [][3]float32 {
	normals := make([][3]float32, len(part.Positions))
	for t := range slices.Chunk(part.Indices, 3) {
		a := mesh.Widen(part.Positions[t[0]])
		n := direction(mesh.Widen(part.Positions[t[1]]).Sub(a).Cross(mesh.Widen(part.Positions[t[2]]).Sub(a)))
		normals[t[0]], normals[t[1]], normals[t[2]] = n, n, n
	}
	return normals
}
