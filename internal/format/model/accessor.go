package model

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

func (s *source) buffer(index int) ([]byte, error) {
	b, err := item(s.Buffers, index, "buffer")
	if err != nil || b.URI == "" {
		return s.chunk, err
	}
	if _, known := s.buffers[index]; !known {
		data, err := s.folder.fetch(b.URI)
		if err != nil {
			return nil, err
		}
		if len(data) < b.ByteLength {
			return nil, damaged("%.40q has %d bytes, and should have %d", b.URI, len(data), b.ByteLength)
		}
		s.buffers[index] = data
	}
	return s.buffers[index], nil
}

func (s *source) view(index int) (data []byte, stride int, err error) {
	v, err := item(s.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if data, err = s.buffer(v.Buffer); err != nil {
		return nil, 0, err
	}
	const widestStride = 252 // bytes
	if v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteLength > len(data)-v.ByteOffset || v.ByteStride < 0 || v.ByteStride > widestStride {
		return nil, 0, damaged("buffer view %d does not fit its buffer", index)
	}
	return data[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

// vectors returns an accessor's elements, which must have from least to most components. Those that
// they lack are 1, which suits a colour with no alpha.
func (s *source) vectors(index, least, most int) ([][4]float64, error) {
	a, err := item(s.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[a.Type]
	if width < least || width > most || a.Count < 0 {
		return nil, damaged("accessor %d has the wrong type or count", index)
	}
	// Many primitives may name one accessor, so the size of the file is no bound on the work.
	const maxElements = 24 * maxTriangles
	if a.Count > 3*maxTriangles || s.elements+a.Count > maxElements {
		return nil, errTooLarge
	}
	s.elements += a.Count
	values, err := s.numbers(a.sourceList, a.Count, width, a.Normalised)
	if err != nil || a.Sparse == nil {
		return values, err
	}
	if a.Sparse.Count < 0 || a.Sparse.Count > a.Count {
		return nil, damaged("accessor %d changes more elements than it has", index)
	}
	changes := a.Sparse.Values
	changes.ComponentType = a.ComponentType
	places, placesErr := s.numbers(a.Sparse.Indices, a.Sparse.Count, 1, false)
	changed, err := s.numbers(changes, a.Sparse.Count, width, a.Normalised)
	if err := errors.Join(placesErr, err); err != nil {
		return nil, err
	}
	for i, place := range places {
		if place[0] < 0 || place[0] >= float64(len(values)) {
			return nil, damaged("accessor %d changes an element that it lacks", index)
		}
		values[int(place[0])] = changed[i]
	}
	return values, nil
}

func (s *source) numbers(list sourceList, count, width int, normalised bool) ([][4]float64, error) {
	size := map[int]int{spec.SignedByte: 1, spec.UnsignedByte: 1, spec.SignedShort: 2, spec.UnsignedShort: 2, spec.UnsignedInt: 4, spec.Float: 4}[list.ComponentType]
	if size == 0 {
		return nil, damaged("there is no component type %d", list.ComponentType)
	}
	if list.BufferView == nil || count == 0 {
		return make([][4]float64, count), nil
	}
	data, stride, err := s.view(*list.BufferView)
	if err != nil {
		return nil, err
	}
	stride = max(stride, size*width)
	if list.ByteOffset < 0 || (count-1)*stride+size*width > len(data)-list.ByteOffset {
		return nil, damaged("an accessor runs past buffer view %d", *list.BufferView)
	}
	values := make([][4]float64, count)
	for i := range values {
		values[i] = [4]float64{1, 1, 1, 1}
		for k := range width {
			x := component(data[list.ByteOffset+i*stride+k*size:], list.ComponentType)
			if math.IsNaN(x) || math.IsInf(x, 0) {
				return nil, damaged("buffer view %d holds %v", *list.BufferView, x)
			} else if normalised {
				x = max(x/spec.FullScale(list.ComponentType), -1)
			}
			values[i][k] = x
		}
	}
	return values, nil
}

func component(data []byte, componentType int) float64 {
	switch componentType {
	case spec.SignedByte:
		return float64(int8(data[0]))
	case spec.UnsignedByte:
		return float64(data[0])
	case spec.SignedShort:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case spec.UnsignedShort:
		return float64(binary.LittleEndian.Uint16(data))
	case spec.UnsignedInt:
		return float64(binary.LittleEndian.Uint32(data))
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
}

// The modes of a primitive that has faces. Those below are points and lines.
const list, fan = 4, 6

func (p sourcePrimitive) mode() int {
	if p.Mode == nil {
		return list
	}
	return *p.Mode
}

// triangles returns a primitive's indices, three to a triangle, and how many corners it lists.
func (s *source) triangles(p sourcePrimitive, vertices int, mirrored bool) (indices []uint32, corners int, err error) {
	mode := p.mode()
	if mode < list || mode > fan {
		return nil, 0, damaged("there is no primitive mode %d", mode)
	}
	corners, corner := vertices, func(i int) float64 { return float64(i) }
	if p.Indices != nil {
		listed, err := s.vectors(*p.Indices, 1, 1)
		if err != nil {
			return nil, 0, err
		}
		corners, corner = len(listed), func(i int) float64 { return listed[i][0] }
	}
	for i := 0; i+2 < corners; i++ {
		t := [3]float64{corner(i), corner(i + 1), corner(i + 2)}
		switch {
		case mode == list:
			i += 2
		case mode == fan:
			t[0] = corner(0)
		case i%2 == 1:
			t[1], t[2] = t[2], t[1]
		}
		if mirrored {
			t[1], t[2] = t[2], t[1]
		}
		if slices.Min(t[:]) < 0 || slices.Max(t[:]) >= float64(vertices) {
			return nil, 0, damaged("a triangle has a vertex that its mesh lacks")
		}
		if t[0] != t[1] && t[1] != t[2] && t[0] != t[2] {
			indices = append(indices, uint32(t[0]), uint32(t[1]), uint32(t[2]))
		}
	}
	return indices, corners, nil
}

// matrices returns the first so many elements of an accessor of 4×4 matrices.
func (s *source) matrices(index, count int) ([]pose.Matrix, error) {
	a, err := item(s.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if a.Type != "MAT4" || a.Count < count {
		return nil, damaged("accessor %d has the wrong type or count", index)
	}
	columns, err := s.numbers(a.sourceList, 4*count, 4, false)
	var all []pose.Matrix
	for c := range slices.Chunk(columns, 4) {
		all = append(all, pose.Matrix{X: vector(c[0][:]), Y: vector(c[1][:]), Z: vector(c[2][:]), Origin: vector(c[3][:])})
	}
	return all, err
}
