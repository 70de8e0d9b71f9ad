package gltf

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// coarsestStep is the most by which positions are rounded. A mesh too wide for that keeps its floats.
const coarsestStep = 1.0 / 256 // m

// A lattice is the points that a mesh's 16-bit positions stand for. One with no step means floats.
type lattice struct {
	origin geom.Vec3
	step   float64
}

// latticeOf returns a mesh's lattice. Its step is a power of two and its origin lies on a whole step,
// so that neighbouring meshes of a like size round the corners that they share alike.
func (e *encoder) latticeOf(m *mesh.Mesh) lattice {
	if l, known := e.lattices[m]; known {
		return l
	}
	var corners [][3]float32
	for _, part := range m.Parts {
		if len(part.Indices) > 0 {
			least, most := bounds(part.Positions)
			corners = append(corners, least, most)
		}
	}
	var l lattice
	if corners != nil && e.modelOf(m) == nil {
		const steps, finest = 2 * (math.MaxInt16 - 1), 1.0 / (1 << 14) // across a mesh; m
		least, most := bounds(corners)
		size, middle := mesh.Widen(most).Sub(mesh.Widen(least)), mesh.Widen(least).Lerp(mesh.Widen(most), 0.5)
		if step := portable.Exp2(math.Ceil(math.Log2(max(size.X/steps, size.Y/steps, size.Z/steps, finest)))); step <= coarsestStep {
			l = lattice{rounded(middle.Scale(1 / step)).Scale(step), step}
		}
	}
	e.lattices[m] = l
	return l
}

func rounded(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Round(v.X), Y: math.Round(v.Y), Z: math.Round(v.Z)}
}

// placing returns the position and scale with which a node puts a mesh on this lattice in its place.
func (l lattice) placing(n *mesh.Node) (position, scale geom.Vec3) {
	t := n.At(0)
	if l.step == 0 {
		return t.Position, t.Scale
	}
	return t.Matrix().Point(l.origin), t.Scale.Scale(l.step)
}

// dequantising returns a node that scales its mesh's whole numbers back to metres. If the node has an
// origin of its own or children, it keeps its transform, and the mesh moves to a child.
func (e *encoder) dequantising(n *mesh.Node) *mesh.Node {
	l, out := e.latticeOf(n.Mesh), *n
	switch {
	case l.step == 0:
	case len(n.Children) == 0 && n.Position == (geom.Vec3{}):
		out.Position, out.Scale = l.placing(n)
	default:
		out.Mesh, out.Children = nil, append([]*mesh.Node{{Name: n.Name + "_mesh", Mesh: n.Mesh}}, n.Children...)
	}
	return &out
}

// addInstances writes one node for each mesh that several plain siblings share, and returns the others.
func (e *encoder) addInstances(nodes []*mesh.Node) (others []*mesh.Node, indices []int) {
	plain := func(n *mesh.Node) bool { return n.Mesh != nil && n.Extras == nil && len(n.Children) == 0 }
	sharing := map[*mesh.Mesh][]*mesh.Node{}
	for _, n := range nodes {
		if plain(n) {
			sharing[n.Mesh] = append(sharing[n.Mesh], n)
		}
	}
	for _, n := range nodes {
		switch all := sharing[n.Mesh]; {
		case !plain(n) || len(all) < 2 || e.addMesh(n.Mesh) == nil:
			others = append(others, n)
		case n == all[0]:
			indices = append(indices, e.addInstanced(all))
		}
	}
	return others, indices
}

func (e *encoder) addInstanced(nodes []*mesh.Node) int {
	var positions, scales [][3]float32
	var rotations [][4]float32
	for _, n := range nodes {
		position, scale := e.latticeOf(n.Mesh).placing(n)
		positions, rotations, scales = append(positions, mesh.Narrow(position)), append(rotations, quaternion(n.At(0).Rotation)), append(scales, mesh.Narrow(scale))
	}
	list := func(data []byte, kind string) int {
		return add(&e.doc.Accessors, accessor{BufferView: e.addView(data, 0), ComponentType: float, Count: len(nodes), Type: kind})
	}
	// An importer that passed over the extension would silently keep one plant of each kind.
	e.require(instancingExtension)
	return add(&e.doc.Nodes, node{
		Name: nodes[0].Name + "_instances", Mesh: e.addMesh(nodes[0].Mesh),
		Extensions: extensions{instancingExtension: {"attributes": map[string]int{
			"TRANSLATION": list(floats(positions), "VEC3"), "ROTATION": list(floats(rotations), "VEC4"), "SCALE": list(floats(scales), "VEC3"),
		}}},
	})
}

// A column is one attribute of interleaved vertices.
type column struct {
	name string
	accessor
	write func(vertex []byte, i int) []byte
}

// addCompactPart writes a part as interleaved whole numbers, and each distinct vertex once.
func (e *encoder) addCompactPart(part *mesh.Part, l lattice) primitive {
	e.require(quantisingExtension)
	columns := compactColumns(part, l)
	var data, vertex []byte
	seen, renumbered := map[string]uint32{}, make([]uint32, len(part.Positions))
	for i := range part.Positions {
		vertex = vertex[:0]
		for k := range columns {
			columns[k].ByteOffset = len(vertex)
			vertex = columns[k].write(vertex, i)
			vertex = append(vertex, make([]byte, padding(len(vertex)))...)
		}
		index, known := seen[string(vertex)]
		if !known {
			index, data = uint32(len(seen)), append(data, vertex...)
			seen[string(vertex)] = index
		}
		renumbered[i] = index
	}
	indices := make([]uint32, len(part.Indices))
	for i, index := range part.Indices {
		indices[i] = renumbered[index]
	}
	p := primitive{Attributes: map[string]int{}, Material: e.addMaterial(part.Material), Indices: e.addIndices(indices, len(seen))}
	view := e.addView(data, arrayBuffer)
	e.doc.BufferViews[view].ByteStride = len(vertex)
	for _, c := range columns {
		c.BufferView, c.Count = view, len(seen)
		p.Attributes[c.name] = add(&e.doc.Accessors, c.accessor)
	}
	return p
}

func compactColumns(part *mesh.Part, l lattice) []column {
	positions, kind := part.Positions, float
	if l.step > 0 {
		positions, kind = make([][3]float32, len(part.Positions)), signedShort
		for i, p := range part.Positions {
			positions[i] = mesh.Narrow(rounded(mesh.Widen(p).Sub(l.origin).Scale(1 / l.step)))
		}
	}
	least, most := bounds(positions)
	columns := []column{newColumn("POSITION", accessor{ComponentType: kind, Type: "VEC3", Min: least[:], Max: most[:]}, positions)}
	if part.Normals != nil {
		columns = append(columns, newColumn("NORMAL", accessor{ComponentType: signedByte, Normalised: true, Type: "VEC3"}, part.Normals))
	}
	if part.UVs != nil {
		uvs := accessor{ComponentType: unsignedShort, Normalised: true, Type: "VEC2"}
		if slices.ContainsFunc(part.UVs, func(uv [2]float32) bool { return uv[0] != unit(uv[0]) || uv[1] != unit(uv[1]) }) {
			uvs = accessor{ComponentType: float, Type: "VEC2"}
		}
		columns = append(columns, newColumn("TEXCOORD_0", uvs, part.UVs))
		if part.Material.NormalMap != nil {
			columns = append(columns, newColumn("TANGENT", accessor{ComponentType: signedByte, Normalised: true, Type: "VEC4"}, tangents(part)))
		}
	}
	if part.VertexColours != nil {
		columns = append(columns, newColumn("COLOR_0", accessor{ComponentType: unsignedByte, Normalised: true, Type: "VEC3"}, part.VertexColours))
	}
	return columns
}

func newColumn[V [2]float32 | [3]float32 | [4]float32](name string, a accessor, values []V) column {
	return column{name, a, func(vertex []byte, i int) []byte {
		for k := range len(values[i]) {
			x := values[i][k]
			whole := float64(x)
			if a.Normalised {
				whole = math.Round(min(max(whole, -1), 1) * fullScale(a.ComponentType))
			}
			switch a.ComponentType {
			case float:
				vertex = binary.LittleEndian.AppendUint32(vertex, math.Float32bits(x))
			case signedShort, unsignedShort:
				vertex = binary.LittleEndian.AppendUint16(vertex, uint16(int(whole)))
			default:
				vertex = append(vertex, byte(int(whole)))
			}
		}
		return vertex
	}}
}

// fullScale returns the whole number that stands for 1 in a normalised accessor.
func fullScale(componentType int) float64 {
	switch componentType {
	case signedByte:
		return math.MaxInt8
	case unsignedByte:
		return math.MaxUint8
	case signedShort:
		return math.MaxInt16
	case unsignedShort:
		return math.MaxUint16
	}
	return 1
}
