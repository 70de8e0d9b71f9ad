package gltf

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// addMesh returns the index of a mesh, or nil if it is nil or has no triangles.
func (e *encoder) addMesh(m *mesh.Mesh) *int {
	if m == nil {
		return nil
	}
	if index, known := e.meshes[m]; known {
		return &index
	}
	out := meshObject{Name: m.Name}
	for _, part := range m.Parts {
		switch authored := e.authoredOf(part); {
		case len(part.Indices) == 0:
		case authored != nil:
			out.Primitives = append(out.Primitives, e.addAuthoredPart(part, authored))
		case e.Compact:
			out.Primitives = append(out.Primitives, e.addCompactPart(part, e.quantiserOf(m)))
		default:
			out.Primitives = append(out.Primitives, e.addPart(part))
		}
	}
	if out.Primitives == nil {
		return nil
	}
	e.meshes[m] = add(&e.doc.Meshes, out)
	return new(e.meshes[m])
}

// A packedPart is a part's arrays as they are stored, from its indices on.
type packedPart struct{ arrays []array }

// An array is a part's indices, or one of its attributes.
type array struct {
	attribute string // empty for the indices
	data      []byte
	accessor  accessor // as yet with no view
	name      string   // of its content, in a parcel
}

// A partKey is the same for parts that share their arrays, and store them alike.
type partKey struct {
	positions     *[3]float32
	indices       *uint32
	relief, blend bool
}

func keyOf(part *mesh.Part) partKey {
	return partKey{&part.Positions[0], &part.Indices[0], part.Material.NormalMap != nil, part.Material.Blend}
}

func (e *encoder) addPart(part *mesh.Part) primitive {
	p := primitive{Attributes: map[string]int{}, Material: e.addMaterial(part.Material)}
	var packed *packedPart
	if e.packs != nil {
		packed = e.packs.parts[keyOf(part)]
	} else {
		packed = packPart(part, e.reliefOf(part.Material) != nil)
	}
	for _, a := range packed.arrays {
		if e.addArray(&p, a); a.attribute == "TANGENT" {
			e.countTangents(part.Material, len(a.data))
		}
	}
	return p
}

// packPart returns all the arrays of a part, with tangents if it has relief.
func packPart(part *mesh.Part, relief bool) *packedPart {
	arrays, count := shapeOf(part, false), len(part.Positions)
	attribute := func(name string, data []byte, a accessor) {
		a.Count = count
		arrays = append(arrays, array{attribute: name, data: data, accessor: a})
	}
	if part.UVs != nil {
		attribute("TEXCOORD_0", floats(part.UVs), accessor{ComponentType: spec.Float, Type: "VEC2"})
		if relief {
			attribute("TANGENT", floats(tangents(part)), accessor{ComponentType: spec.Float, Type: "VEC4"})
		}
	}
	if part.VertexColours != nil {
		data, component := colourBytes(vertexColours(part), part.Material.Blend)
		attribute("COLOR_0", data, accessor{ComponentType: component, Normalised: true, Type: "VEC4"})
	}
	return &packedPart{arrays}
}

// shapeOf returns a part's indices, its positions and any normals.
func shapeOf(part *mesh.Part, compact bool) []array {
	count := len(part.Positions)
	least, most := spec.Bounds(part.Positions)
	arrays := []array{indicesOf(part.Indices, count, compact), {
		attribute: "POSITION", data: floats(part.Positions), accessor: accessor{ComponentType: spec.Float, Type: "VEC3", Count: count, Min: least[:], Max: most[:]},
	}}
	if part.Normals != nil {
		arrays = append(arrays, array{attribute: "NORMAL", data: floats(part.Normals), accessor: accessor{ComponentType: spec.Float, Type: "VEC3", Count: count}})
	}
	return arrays
}

// addShape writes a part's triangles and any normals. It also returns the way to add more attributes.
func (e *encoder) addShape(part *mesh.Part, material int) (primitive, func(name string, data []byte, a accessor)) {
	p := primitive{Attributes: map[string]int{}, Material: material}
	for _, a := range shapeOf(part, e.Compact) {
		e.addArray(&p, a)
	}
	return p, func(name string, data []byte, a accessor) {
		a.Count = len(part.Positions)
		e.addArray(&p, array{attribute: name, data: data, accessor: a})
	}
}

// addArray writes an array of a primitive.
func (e *encoder) addArray(p *primitive, a array) {
	if a.attribute == "" {
		p.Indices = e.addElements(a, spec.ElementArrayBuffer)
	} else {
		p.Attributes[a.attribute] = e.addElements(a, spec.ArrayBuffer)
	}
}

func (e *encoder) addElements(a array, target int) int {
	a.accessor.BufferView, a.accessor.ByteOffset = e.addPooled(a.data, pool{target, len(a.data) / a.accessor.Count})
	return e.addAccessor(a.accessor)
}

func (e *encoder) addIndices(indices []uint32, vertices int) int {
	return e.addElements(indicesOf(indices, vertices, e.Compact), spec.ElementArrayBuffer)
}

func indicesOf(indices []uint32, vertices int, compact bool) array {
	a := accessor{ComponentType: spec.UnsignedShort, Count: len(indices), Type: "SCALAR"}
	var data []byte
	// The greatest index of each width is kept for restarting strips, and may not appear.
	switch {
	case vertices > math.MaxUint16:
		a.ComponentType, data = spec.UnsignedInt, make([]byte, 0, 4*a.Count)
		for _, i := range indices {
			data = binary.LittleEndian.AppendUint32(data, i)
		}
	case vertices > math.MaxUint8 || !compact:
		data = make([]byte, 0, 2*a.Count)
		for _, i := range indices {
			data = binary.LittleEndian.AppendUint16(data, uint16(i))
		}
	default:
		a.ComponentType, data = spec.UnsignedByte, lists.Map(indices, func(i uint32) byte { return byte(i) })
	}
	return array{data: data, accessor: a}
}

// vertexColours returns a part's vertex colours with their alphas.
func vertexColours(part *mesh.Part) [][4]float32 {
	colours := make([][4]float32, len(part.VertexColours))
	for i, c := range part.VertexColours {
		colours[i] = [4]float32{c[0], c[1], c[2], 1}
		if part.Opacities != nil {
			colours[i][3] = part.Opacities[i]
		}
	}
	return colours
}

// colourBytes returns colours at 8 bits a channel, or at 16 if some are so dark or so clear that 8 would band in linear light.
func colourBytes(colours [][4]float32, blended bool) (data []byte, componentType int) {
	const dark = 0.08 // above which half a step of 8 bits is under one level of sRGB
	wide := slices.ContainsFunc(colours, func(c [4]float32) bool { return slices.Min(c[:3]) < dark || blended && c[3] < dark })
	data = make([]byte, 0, 4*len(colours))
	for _, colour := range colours {
		for _, x := range colour {
			if wide {
				data = binary.LittleEndian.AppendUint16(data, uint16(spec.Unit(x)*math.MaxUint16+0.5))
			} else {
				data = append(data, byte(spec.Unit(x)*math.MaxUint8+0.5))
			}
		}
	}
	if wide {
		return data, spec.UnsignedShort
	}
	return data, spec.UnsignedByte
}
