// Package gltf writes a scene as glTF 2.0. Unless it is asked to, it uses no extension that an importer must know.
package gltf

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// Options add to what a scene holds.
type Options struct {
	Extras map[string]any // for the scene as a whole
	// Flight, if set, gives the file a camera and its animations.
	Flight *camera.Flight
	// Clips are further shots. Their animations follow those of the flight.
	Clips []Clip
	// SunIntensity is that of a fine day in lux, and other lights are scaled alike. Zero means spec.Daylight.
	SunIntensity float64
	NoSun        bool
	// Shot, if set, is the name of the one shot of the flight to keep.
	Shot string
	// Compact writes for the web: integers for floats, and one node for siblings that share a mesh.
	// An importer must then know KHR_mesh_quantization, KHR_texture_transform and EXT_mesh_gpu_instancing.
	Compact bool
	// LODs adds each mesh's further levels of detail, as children whose names end in _LOD1, _LOD2 and so
	// on. An importer that doesn't know the names draws them all.
	LODs bool
	// AsDrawn writes for our own pages. An artist's materials are then the ones that the rasteriser draws. All lights
	// are there at any hour, and extras say what changes at night.
	AsDrawn bool
	// MaxBytes, if not 0, is a budget for a GLB file. The faintest normal maps are left out, if that keeps to it.
	MaxBytes int
	// Warn, if set, is told if the tracks' periods have no common multiple, so that motion jumps when it loops,
	// and if there are very many lights.
	Warn func(message string)

	packs *packs // the parts, if they have been encoded for a parcel
}

// An encoder gathers a document and the data that it points to.
type encoder struct {
	Options
	doc    document
	chunks [][][]byte    // the pieces of each buffer view
	size   int           // of the chunks, padded
	images []imageSource // in the order of doc.Images
	moving []movingNode
	cued   []movingNode // whose tracks play once, by the flight's clock
	lights []spec.Light
	lamps  int             // nodes with a light
	dark   float32         // from 0 by day to 1 at night
	names  map[string]bool // of the nodes

	tiled        map[*mesh.Material]bool // those whose UVs are stored scaled
	omitted      map[*mesh.Texture]bool  // the normal maps that are left out
	tangentBytes map[*mesh.Texture]int   // by the normal map that needs them

	// Each of these is written once, however often it is used.
	meshes     map[*mesh.Mesh]int
	materials  map[*mesh.Material]int
	textures   map[*mesh.Texture]int
	quantisers map[*mesh.Mesh]quantiser
	pools      map[pool]int   // their buffer views
	keyLists   map[string]int // the accessors of motion's keys, by their type and bytes

	runs              map[runKey][]run
	accessors         map[accessorKey]int
	lightIndices      map[string]int // by their JSON
	authoredMaterials map[*mesh.AuthoredMaterial]int
	authoredImages    map[*mesh.ImageFile]int
}

func newEncoder(scene *mesh.Scene, options Options, omitted map[*mesh.Texture]bool) (*encoder, error) {
	if err := scene.Check(); err != nil {
		return nil, err
	}
	e := &encoder{
		Options: options, meshes: map[*mesh.Mesh]int{}, materials: map[*mesh.Material]int{}, textures: map[*mesh.Texture]int{},
		quantisers: map[*mesh.Mesh]quantiser{}, keyLists: map[string]int{},
		pools: map[pool]int{}, omitted: omitted, tangentBytes: map[*mesh.Texture]int{},
		authoredMaterials: map[*mesh.AuthoredMaterial]int{}, authoredImages: map[*mesh.ImageFile]int{},
		lightIndices: map[string]int{}, names: map[string]bool{},
		runs: map[runKey][]run{}, accessors: map[accessorKey]int{},
	}
	if e.Compact {
		e.tiled = tiledMaterials(scene.Roots)
	}
	e.doc.Asset = asset{Version: "2.0", Generator: "Puttscape"}
	e.SunIntensity = cmp.Or(e.SunIntensity, spec.Daylight)
	sun, dark := daylightOf(scene)
	e.dark = dark
	for n := range mesh.All(scene.Roots) {
		e.names[n.Name] = true
	}
	roots := e.addNodes(scene.Roots)
	if e.lamps > manyLights && e.Warn != nil {
		e.Warn(fmt.Sprintf("the scene has %d lights, which may be more than a real-time renderer can draw", e.lamps))
	}
	if !options.NoSun {
		roots = append(roots, e.addSun(sun))
	}
	if options.Flight != nil {
		roots = append(roots, e.addCamera(options.Flight))
	}
	for _, clip := range options.Clips {
		roots = append(roots, e.addClip(clip))
	}
	e.addMotion() // last, so that the camera's clips have the same numbers whether or not anything moves
	e.layOutViews()
	e.doc.Scenes = []sceneRoots{{Name: "course", Nodes: roots, Extras: options.Extras}}
	return e, nil
}

// Encode writes a scene as a GLB file. The same scene gives the same bytes.
func Encode(ctx context.Context, w io.Writer, scene *mesh.Scene, options Options) error {
	e, pieces, err := encodeGLB(ctx, scene, options, nil)
	if err != nil {
		return err
	}
	options.Warn = nil // it has been told once
	// Tangents that other parts share are not saved, so one round may not be enough.
	omitted := map[*mesh.Texture]bool{}
	for options.MaxBytes > 0 && totalLength(pieces) > options.MaxBytes {
		faintest := e.faintestRelief(totalLength(pieces) - options.MaxBytes)
		if faintest == nil {
			break
		}
		maps.Copy(omitted, faintest)
		if e, pieces, err = encodeGLB(ctx, scene, options, omitted); err != nil {
			return err
		}
	}
	return writePieces(w, pieces)
}

func writePieces(w io.Writer, pieces [][]byte) error {
	if buffer, ok := w.(*bytes.Buffer); ok {
		buffer.Grow(totalLength(pieces))
	}
	for _, piece := range pieces {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// encodeGLB returns the pieces of a GLB file that lacks some normal maps, and the encoder that made them.
func encodeGLB(ctx context.Context, scene *mesh.Scene, options Options, omitted map[*mesh.Texture]bool) (*encoder, [][]byte, error) {
	e, err := newEncoder(scene, options, omitted)
	if err != nil {
		return nil, nil, err
	}
	if err := e.embedImages(ctx); err != nil {
		return nil, nil, err
	}
	pieces, err := e.glbPieces()
	return e, pieces, err
}

func totalLength(pieces [][]byte) (bytes int) {
	for _, piece := range pieces {
		bytes += len(piece)
	}
	return bytes
}

// add appends to one of the document's lists, and returns the index.
func add[T any](list *[]T, item T) int {
	*list = append(*list, item)
	return len(*list) - 1
}

// addOnce returns the index of an item in one of the document's lists, to which it is added if it is new.
func addOnce[T comparable](list *[]T, item T) int {
	if index := slices.Index(*list, item); index >= 0 {
		return index
	}
	return add(list, item)
}

func (e *encoder) use(extension string) {
	if !slices.Contains(e.doc.ExtensionsUsed, extension) {
		e.doc.ExtensionsUsed = append(e.doc.ExtensionsUsed, extension)
	}
}

func (e *encoder) require(extension string) {
	if e.use(extension); !slices.Contains(e.doc.ExtensionsRequired, extension) {
		e.doc.ExtensionsRequired = append(e.doc.ExtensionsRequired, extension)
	}
}

func padding(length int) int { return -length & 3 }

func (e *encoder) addView(data []byte, target int) int {
	view := spec.BufferView{ByteOffset: e.size, ByteLength: len(data), Target: target}
	e.chunks = append(e.chunks, [][]byte{data})
	e.size += len(data) + padding(len(data))
	return add(&e.doc.BufferViews, view)
}

type floatVector interface {
	[1]float32 | [2]float32 | [3]float32 | [4]float32
}

// addFloats writes vectors that are not a vertex attribute, and returns their accessor.
func addFloats[V floatVector](e *encoder, vectors []V) int {
	var first V
	kind := [...]string{1: "SCALAR", "VEC2", "VEC3", "VEC4"}[len(first)]
	return add(&e.doc.Accessors, accessor{BufferView: e.addView(floats(vectors), 0), ComponentType: spec.Float, Count: len(vectors), Type: kind})
}

// floats returns vectors as little-endian bytes.
func floats[V floatVector](vectors []V) []byte {
	var first V
	data := make([]byte, 0, 4*len(first)*len(vectors))
	for _, v := range vectors {
		for k := range len(v) {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v[k]))
		}
	}
	return data
}

func (e *encoder) glbPieces() ([][]byte, error) {
	text, err := e.text()
	if err != nil {
		return nil, err
	}
	head, err := frame(text, e.size)
	return append(head, e.bufferPieces()...), err
}

// text returns the JSON of a GLB file.
func (e *encoder) text() ([]byte, error) {
	if e.size > 0 {
		e.doc.Buffers = []spec.Buffer{{ByteLength: e.size}}
	}
	text, err := json.Marshal(e.doc)
	if err != nil {
		return nil, fmt.Errorf("the scene can't be written as glTF: %w", err)
	}
	return text, nil
}

// frame returns all of a GLB file that comes before a buffer of some bytes.
func frame(text []byte, size int) ([][]byte, error) {
	spaces := []byte("   "[:padding(len(text))])
	total := int64(spec.FileHeader + spec.ChunkHeader + len(text) + len(spaces))
	if size > 0 {
		total += spec.ChunkHeader + int64(size)
	}
	if total > math.MaxUint32 {
		return nil, fmt.Errorf("the scene takes %d MB, and a GLB file can hold only 4 GB", total>>20)
	}
	word := func(n int64) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	pieces := [][]byte{slices.Concat([]byte("glTF"), word(2), word(total), word(int64(len(text)+len(spaces))), []byte("JSON")), text, spaces}
	if size > 0 {
		pieces = append(pieces, append(word(int64(size)), "BIN\x00"...))
	}
	return pieces, nil
}
