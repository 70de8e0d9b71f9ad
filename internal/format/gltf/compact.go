package gltf

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// coarsestStep is the most by which positions are rounded. A mesh too wide for that keeps its floats.
const coarsestStep = 1.0 / 256 // m

// A quantiser is the grid of points that a mesh's 16-bit positions stand for. One with no step means floats.
type quantiser struct {
	origin geom.Vec3
	step   float64
}

// quantiserOf returns a mesh's quantiser. Its step is a power of two and its origin lies on a whole
// step, so that neighbouring meshes of a similar size round their shared vertices to the same points.
func (e *encoder) quantiserOf(m *mesh.Mesh) quantiser {
	if !e.Compact || m == nil {
		return quantiser{}
	}
	if q, known := e.quantisers[m]; known {
		return q
	}
	var corners [][3]float32
	for _, part := range m.Parts {
		if len(part.Indices) > 0 {
			least, most := spec.Bounds(part.Positions)
			corners = append(corners, least, most)
		}
	}
	var q quantiser
	if corners != nil && !slices.ContainsFunc(m.Parts, func(p *mesh.Part) bool { return e.authoredOf(p) != nil }) {
		const steps, finest = 2 * (math.MaxInt16 - 1), 1.0 / (1 << 14) // across a mesh; m
		least, most := spec.Bounds(corners)
		size, middle := mesh.Widen(most).Sub(mesh.Widen(least)), mesh.Widen(least).Lerp(mesh.Widen(most), 0.5)
		if step := portable.Exp2(math.Ceil(math.Log2(max(size.X/steps, size.Y/steps, size.Z/steps, finest)))); step <= coarsestStep {
			q = quantiser{rounded(middle.Scale(1 / step)).Scale(step), step}
		}
	}
	e.quantisers[m] = q
	return q
}

func rounded(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Round(v.X), Y: math.Round(v.Y), Z: math.Round(v.Z)}
}

// dequantising returns a transform that first scales a mesh's integers back to metres.
func (q quantiser) dequantising(t pose.Transform) pose.Transform {
	if q.step > 0 {
		t.Position, t.Scale = t.Matrix().Point(q.origin), t.Scale.Scale(q.step)
	}
	return t
}

// A column is one attribute of interleaved vertices.
type column struct {
	name string
	accessor
	write func(vertex []byte, i int) []byte
}

// addCompactPart writes a part as interleaved integers, and each distinct vertex once.
func (e *encoder) addCompactPart(part *mesh.Part, q quantiser) primitive {
	e.require(spec.QuantisingExtension)
	columns := e.compactColumns(part, q)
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
	const tangentBytes = 4
	e.countTangents(part.Material, tangentBytes*len(seen))
	view, offset := e.addPooled(data, pool{spec.ArrayBuffer, len(vertex)})
	for _, c := range columns {
		c.BufferView, c.ByteOffset, c.Count = view, offset+c.ByteOffset, len(seen)
		p.Attributes[c.name] = e.addAccessor(c.accessor)
	}
	return p
}

func (e *encoder) compactColumns(part *mesh.Part, q quantiser) []column {
	positions, kind := part.Positions, spec.Float
	if q.step > 0 {
		positions, kind = make([][3]float32, len(part.Positions)), spec.SignedShort
		for i, p := range part.Positions {
			positions[i] = mesh.Narrow(rounded(mesh.Widen(p).Sub(q.origin).Scale(1 / q.step)))
		}
	}
	least, most := spec.Bounds(positions)
	columns := []column{newColumn("POSITION", accessor{ComponentType: kind, Type: "VEC3", Min: least[:], Max: most[:]}, positions)}
	if part.Normals != nil {
		columns = append(columns, newColumn("NORMAL", accessor{ComponentType: spec.SignedByte, Normalised: true, Type: "VEC3"}, part.Normals))
	}
	if part.UVs != nil && e.textured(part.Material) {
		columns = append(columns, uvColumn(part, e.tiled[part.Material]))
		if e.reliefOf(part.Material) != nil {
			columns = append(columns, newColumn("TANGENT", accessor{ComponentType: spec.SignedByte, Normalised: true, Type: "VEC4"}, tangents(part)))
		}
	}
	if part.Opacities != nil {
		columns = append(columns, newColumn("COLOR_0", accessor{ComponentType: spec.UnsignedByte, Normalised: true, Type: "VEC4"}, vertexColours(part)))
	} else if part.VertexColours != nil {
		columns = append(columns, newColumn("COLOR_0", accessor{ComponentType: spec.UnsignedByte, Normalised: true, Type: "VEC3"}, part.VertexColours))
	}
	return columns
}

func newColumn[V [2]float32 | [3]float32 | [4]float32](name string, a accessor, values []V) column {
	return column{name, a, func(vertex []byte, i int) []byte {
		for k := range len(values[i]) {
			x := values[i][k]
			whole := float64(x)
			if a.Normalised {
				whole = math.Round(min(max(whole, -1), 1) * spec.FullScale(a.ComponentType))
			}
			switch a.ComponentType {
			case spec.Float:
				vertex = binary.LittleEndian.AppendUint32(vertex, math.Float32bits(x))
			case spec.SignedShort, spec.UnsignedShort:
				vertex = binary.LittleEndian.AppendUint16(vertex, uint16(int(whole)))
			default:
				vertex = append(vertex, byte(int(whole)))
			}
		}
		return vertex
	}}
}
