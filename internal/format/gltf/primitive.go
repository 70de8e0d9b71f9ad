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

func (e *encoder) addPart(part *mesh.Part) primitive {
	p, attribute := e.addShape(part, e.addMaterial(part.Material))
	if part.UVs != nil {
		attribute("TEXCOORD_0", floats(part.UVs), accessor{ComponentType: spec.Float, Type: "VEC2"})
		if e.reliefOf(part.Material) != nil {
			data := floats(tangents(part))
			e.countTangents(part.Material, len(data))
			attribute("TANGENT", data, accessor{ComponentType: spec.Float, Type: "VEC4"})
		}
	}
	if part.VertexColours != nil {
		data, component := colourBytes(vertexColours(part), part.Material.Blend)
		attribute("COLOR_0", data, accessor{ComponentType: component, Normalised: true, Type: "VEC4"})
	}
	return p
}

// addShape writes a part's triangles and any normals. It also returns the way to add more attributes.
func (e *encoder) addShape(part *mesh.Part, material int) (primitive, func(name string, data []byte, a accessor)) {
	p := primitive{Attributes: map[string]int{}, Material: material, Indices: e.addIndices(part.Indices, len(part.Positions))}
	attribute := func(name string, data []byte, a accessor) {
		a.Count = len(part.Positions)
		a.BufferView, a.ByteOffset = e.addPooled(data, pool{spec.ArrayBuffer, len(data) / a.Count})
		p.Attributes[name] = e.addAccessor(a)
	}
	least, most := spec.Bounds(part.Positions)
	attribute("POSITION", floats(part.Positions), accessor{ComponentType: spec.Float, Type: "VEC3", Min: least[:], Max: most[:]})
	if part.Normals != nil {
		attribute("NORMAL", floats(part.Normals), accessor{ComponentType: spec.Float, Type: "VEC3"})
	}
	return p, attribute
}

func (e *encoder) addIndices(indices []uint32, vertices int) int {
	a := accessor{ComponentType: spec.UnsignedShort, Count: len(indices), Type: "SCALAR"}
	var data []byte
	// The greatest index of each width is kept for restarting strips, and may not appear.
	switch {
	case vertices > math.MaxUint16:
		a.ComponentType, data = spec.UnsignedInt, make([]byte, 0, 4*a.Count)
		for _, i := range indices {
			data = binary.LittleEndian.AppendUint32(data, i)
		}
	case vertices > math.MaxUint8 || !e.Compact:
		data = make([]byte, 0, 2*a.Count)
		for _, i := range indices {
			data = binary.LittleEndian.AppendUint16(data, uint16(i))
		}
	default:
		a.ComponentType, data = spec.UnsignedByte, lists.Map(indices, func(i uint32) byte { return byte(i) })
	}
	a.BufferView, a.ByteOffset = e.addPooled(data, pool{spec.ElementArrayBuffer, len(data) / a.Count})
	return e.addAccessor(a)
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
