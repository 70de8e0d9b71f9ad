package model

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/textfile"
	"github.com/puttscape/puttscape/internal/format/model/spec"
)

// A source is someone else's glTF file, as far as it is read. Nothing in it is taken on trust.
type source struct {
	Asset                              struct{ Version, Generator string }
	ExtensionsUsed, ExtensionsRequired []string
	Extensions                         struct {
		Punctual struct{ Lights []spec.Light } `json:"KHR_lights_punctual"`
	}
	Scene  int
	Scenes []struct{ Nodes []int }
	Nodes  []sourceNode
	Meshes []struct {
		Name       string
		Primitives []sourcePrimitive
	}
	Skins []struct {
		Joints              []int
		InverseBindMatrices *int
	}
	Materials   []json.RawMessage
	Textures    []struct{ Sampler, Source *int }
	Samplers    []spec.Sampler
	Images      []spec.Image
	Accessors   []sourceAccessor
	BufferViews []spec.BufferView
	Buffers     []spec.Buffer
	Animations  []json.RawMessage
	Cameras     []json.RawMessage

	folder   *folder
	chunk    []byte         // a GLB file's own buffer
	buffers  map[int][]byte // those that have been needed
	elements int            // read from accessors so far
}

// sceneExtensions are those that are read, besides the ones that go with a material.
var sceneExtensions = []string{spec.QuantisingExtension, spec.LightsExtension, spec.InstancingExtension, "MSFT_lod"}

type sourceNode struct {
	Name               string
	Mesh, Skin, Camera *int
	Children           []int
	Matrix             *[16]float64
	Translation, Scale *[3]float64
	Rotation           *[4]float64
	Extensions         struct {
		Punctual   struct{ Light *int }                `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
		LOD        struct{ IDs []int }                 `json:"MSFT_lod"`
	}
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

func readSource(fsys fs.FS, file string) (*source, error) {
	s := &source{
		folder:  &folder{fsys: fsys, base: path.Dir(file), files: map[string][]byte{}, listings: map[string][]fs.DirEntry{}},
		buffers: map[int][]byte{},
	}
	text, err := s.folder.read(path.Base(file))
	switch {
	case err != nil:
	case bytes.HasPrefix(text, []byte(lfsPointer)):
		err = errors.New("it is a Git LFS pointer, not the model itself; run git lfs pull")
	case bytes.HasPrefix(text, []byte("glTF")):
		text, s.chunk, err = splitGLB(text)
	default:
		if text, err = textfile.Decode(text); err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
			err = errors.New("it is not a GLB file or a .gltf; export the model as glTF 2.0")
		}
	}
	if err != nil {
		return nil, err
	}
	if err := s.parse(text); err != nil {
		return nil, err
	}
	return s, nil
}

// lfsPointer starts the file that Git leaves in the place of a large one.
const lfsPointer = "version https://git-lfs"

func splitGLB(data []byte) (text, bin []byte, err error) {
	word := func(b []byte) int64 { return int64(binary.LittleEndian.Uint32(b)) }
	switch {
	case len(data) < spec.FileHeader:
		return nil, nil, damaged("it has only %d bytes", len(data))
	case word(data[4:]) != 2:
		return nil, nil, fmt.Errorf("it is glTF %d; export it as glTF 2.0", word(data[4:]))
	case word(data[8:]) > int64(len(data)) || word(data[8:]) < spec.FileHeader:
		return nil, nil, damaged("it has %d bytes, and should have %d", len(data), word(data[8:]))
	}
	for rest := data[spec.FileHeader:word(data[8:])]; len(rest) >= spec.ChunkHeader; {
		end := spec.ChunkHeader + word(rest)
		if end > int64(len(rest)) {
			return nil, nil, damaged("a chunk runs past its end")
		}
		switch string(rest[4:spec.ChunkHeader]) {
		case "JSON":
			text = bytes.TrimRight(rest[spec.ChunkHeader:end], "\x00")
		case "BIN\x00":
			bin = rest[spec.ChunkHeader:end]
		}
		rest = rest[end:]
	}
	return text, bin, nil
}

func (s *source) parse(text []byte) error {
	text, err := plainIntegers(text)
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, s) // it reads what it can, so the version is known even if the rest doesn't fit
	if v := s.Asset.Version; v != "" && v != "2" && !strings.HasPrefix(v, "2.") {
		return fmt.Errorf("it is glTF %.20q; export it as glTF 2.0", v)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return damaged("on line %d, %v", lineAt(text, int(syntax.Offset)), err)
	}
	return cmp.Or(jsonFault(err), checkLists(text))
}

// checkLists refuses a null in a list of sound JSON, outside extras. Scripts write that for NaN, and Go would read it as 0.
func checkLists(text []byte) error {
	depth, extrasDepth, last := 0, 0, byte(0)
	var n int // the token's length
	for at := 0; at < len(text); at += n {
		n = tokenLength(text[at:])
		switch c := text[at]; {
		case c <= ' ':
			continue
		case c == '[' || c == '{':
			depth++
		case (c == ',' || c == '}') && depth == extrasDepth:
			extrasDepth = 0
		case extrasDepth == 0 && last != ':' && string(text[at:at+n]) == `"extras"`:
			extrasDepth = depth
		case extrasDepth == 0 && c == 'n' && (last == '[' || last == ','):
			return damaged("on line %d, a list holds null", lineAt(text, at))
		}
		if last = text[at]; last == ']' || last == '}' {
			depth--
		}
	}
	return nil
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// jsonFault words an error of the JSON decoder's without the names of Go types.
func jsonFault(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return damaged("%s can't be this %.40s", strings.ToLower(wrong.Field), wrong.Value)
	} else if err != nil {
		return damaged("%v", err)
	}
	return nil
}

// plainIntegers respells whole numbers such as 3.0 and 1e2, which glTF takes for integers and Go does not.
// It also refuses more values than could be decoded quickly.
func plainIntegers(text []byte) ([]byte, error) {
	const maxValues, exact = 4_000_000, 1 << 53
	out, values := make([]byte, 0, len(text)), 0
	for len(text) > 0 {
		token := text[:tokenLength(text)]
		text = text[len(token):]
		if token[0] == ',' {
			if values++; values > maxValues {
				return nil, fmt.Errorf("its JSON is past the limit of %d values; simplify it", maxValues)
			}
		}
		if startsNumber(token[0]) && bytes.ContainsAny(token, ".eE") {
			if x, err := strconv.ParseFloat(string(token), 64); err == nil && x == math.Trunc(x) && math.Abs(x) < exact {
				out = strconv.AppendInt(out, int64(x), 10)
				continue
			}
		}
		out = append(out, token...)
	}
	return out, nil
}

func startsNumber(c byte) bool { return c == '-' || '0' <= c && c <= '9' }

// tokenLength returns the length of the JSON string or number that starts a text, or else 1.
func tokenLength(text []byte) int {
	n := 1
	switch {
	case text[0] == '"':
		for ; n < len(text) && text[n] != '"'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		return min(n+1, len(text))
	case startsNumber(text[0]):
		for n < len(text) && strings.IndexByte("0123456789+-.eE", text[n]) >= 0 {
			n++
		}
	}
	return n
}

func (s *source) checkExtensions() error {
	for _, name := range s.ExtensionsRequired {
		switch {
		case materialExtension(name) || slices.Contains(sceneExtensions, name):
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
