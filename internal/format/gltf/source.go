package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A source is someone else's GLB file, as far as it is read. Nothing in it is taken on trust.
type source struct {
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []sourceNode
	Meshes             []struct{ Primitives []sourcePrimitive }
	Materials          []json.RawMessage
	Textures           []struct{ Sampler, Source *int }
	Samplers           []sampler
	Images             []imageObject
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
	word := func(b []byte) int64 { return int64(binary.LittleEndian.Uint32(b)) }
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer, not the model itself; run git lfs pull")
	case len(data) < fileHeader || string(data[:4]) != "glTF":
		return nil, errors.New("it is not a GLB file; export the model as glTF Binary (.glb)")
	case word(data[4:]) != 2:
		return nil, fmt.Errorf("it is glTF %d; export it as glTF 2.0", word(data[4:]))
	case word(data[8:]) > int64(len(data)) || word(data[8:]) < fileHeader:
		return nil, damaged("it has %d bytes, and should have %d", len(data), word(data[8:]))
	}
	chunks := map[string][]byte{}
	for rest := data[fileHeader:word(data[8:])]; len(rest) >= chunkHeader; {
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
		case materialExtension(name) || name == quantisingExtension || name == lightsExtension:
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
