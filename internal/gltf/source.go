package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
)

// A source is someone else's GLB file, as far as it is read. Nothing in it is taken on trust.
type source struct {
	Asset              asset
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []sourceNode
	Meshes             []struct{ Primitives []sourcePrimitive }
	Materials          []json.RawMessage
	Textures           []struct{ Sampler, Source *int }
	Samplers           []sampler
	Images             []picture
	Accessors          []sourceAccessor
	BufferViews        []bufferView
	Buffers            []buffer
	Animations         []struct{}

	buffers [][]byte
}

type sourceNode struct {
	Name               string
	Mesh, Skin         *int
	Children           []int
	Matrix             *[16]float64
	Translation, Scale *[3]float64
	Rotation           *[4]float64
	Extensions         map[string]json.RawMessage
}

type sourcePrimitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
	Targets                 []struct{}
}

type sourceAccessor struct {
	sourceList
	Normalised bool `json:"normalized"`
	Count      int
	Type       string
	Sparse     *struct {
		Count           int
		Indices, Values sourceList
	}
}

// A sourceList is where some numbers lie, and of what type they are.
type sourceList struct {
	BufferView                *int
	ByteOffset, ComponentType int
}

// damaged returns the error for a file that breaks the specification.
func damaged(format string, args ...any) error {
	return fmt.Errorf("it is damaged (%s); export it again", fmt.Sprintf(format, args...))
}

// item returns an entry of one of the file's lists.
func item[T any](list []T, index int, what string) (T, error) {
	if index < 0 || index >= len(list) {
		var none T
		return none, damaged("there is no %s %d", what, index)
	}
	return list[index], nil
}

func parseGLB(data []byte) (*source, error) {
	const header, chunkHeader = 12, 8 // bytes
	word := func(b []byte) int64 { return int64(binary.LittleEndian.Uint32(b)) }
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer, not the model itself; run git lfs pull")
	case len(data) < header || string(data[:4]) != "glTF":
		return nil, errors.New("it is not a GLB file; export the model as glTF Binary (.glb)")
	case word(data[4:]) != 2:
		return nil, fmt.Errorf("it is glTF %d; export it as glTF 2.0", word(data[4:]))
	case word(data[8:]) > int64(len(data)) || word(data[8:]) < header:
		return nil, damaged("it has %d bytes, and should have %d", len(data), word(data[8:]))
	}
	chunks := map[string][]byte{}
	for rest := data[header:word(data[8:])]; len(rest) >= chunkHeader; {
		end := chunkHeader + word(rest)
		if end > int64(len(rest)) {
			return nil, damaged("a chunk runs past its end")
		}
		chunks[string(rest[4:chunkHeader])], rest = rest[chunkHeader:end], rest[end:]
	}
	s := &source{}
	if err := json.Unmarshal(bytes.TrimRight(chunks["JSON"], "\x00"), s); err != nil {
		return nil, damaged("%v", err)
	}
	if err := s.checkExtensions(); err != nil {
		return nil, err
	}
	for _, b := range s.Buffers {
		content := chunks["BIN\x00"]
		if b.URI != "" {
			var err error
			if content, err = embedded(b.URI); err != nil {
				return nil, err
			}
		}
		s.buffers = append(s.buffers, content)
	}
	return s, nil
}

func (s *source) checkExtensions() error {
	for _, name := range s.ExtensionsRequired {
		switch {
		case carried(name) || name == quantisingExtension || name == lightsExtension:
		case strings.Contains(name, "compression"):
			return fmt.Errorf("its meshes are compressed with %q; export it without compression", name)
		case strings.Contains(name, "_texture_"):
			return fmt.Errorf("its textures need %q; export them as PNG or JPEG", name)
		default:
			return fmt.Errorf("it needs the extension %q, which can't be carried over; export it without", name)
		}
	}
	return nil
}

// embedded returns the content of a data URI. No other kind is followed.
func embedded(uri string) ([]byte, error) {
	_, text, found := strings.Cut(uri, ";base64,")
	if !found || !strings.HasPrefix(uri, "data:") {
		return nil, fmt.Errorf("it refers to another file, %.80q; export it with everything packed inside", uri)
	}
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, damaged("%v", err)
	}
	return data, nil
}

func (s *source) view(index int) (data []byte, stride int, err error) {
	v, err := item(s.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if data, err = item(s.buffers, v.Buffer, "buffer"); err != nil {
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
	} else if a.Count > 3*maxModelTriangles {
		return nil, errTooLarge
	}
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
	size := map[int]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, float: 4}[list.ComponentType]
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
				x = max(x/fullScale(list.ComponentType), -1)
			}
			values[i][k] = x
		}
	}
	return values, nil
}

func component(data []byte, componentType int) float64 {
	switch componentType {
	case signedByte:
		return float64(int8(data[0]))
	case unsignedByte:
		return float64(data[0])
	case signedShort:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case unsignedShort:
		return float64(binary.LittleEndian.Uint16(data))
	case unsignedInt:
		return float64(binary.LittleEndian.Uint32(data))
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
}
