// Package spec holds the part of the glTF 2.0 specification that the reader and the writer spell alike.
package spec

import (
	"fmt"
	"math"
	"strings"
)

// The extensions that are both read and written.
const (
	LightsExtension     = "KHR_lights_punctual"
	TransformExtension  = "KHR_texture_transform"
	InstancingExtension = "EXT_mesh_gpu_instancing"
	QuantisingExtension = "KHR_mesh_quantization"
	EmissiveExtension   = "KHR_materials_emissive_strength"
	PointerExtension    = "KHR_animation_pointer"
)

// LensPointer returns the JSON pointer by which PointerExtension animates a camera's field of view.
func LensPointer(camera int) string { return fmt.Sprintf("/cameras/%d/perspective/yfov", camera) }

// The sizes of the headers in a GLB file, in bytes.
const (
	FileHeader  = 12
	ChunkHeader = 8
)

// The numbers that glTF takes from OpenGL.
const (
	SignedByte         = 5120
	UnsignedByte       = 5121
	SignedShort        = 5122
	UnsignedShort      = 5123
	UnsignedInt        = 5125
	Float              = 5126
	ArrayBuffer        = 34962
	ElementArrayBuffer = 34963
	Nearest            = 9728
	Linear             = 9729
	LinearMipmapLinear = 9987
	ClampToEdge        = 33071
	MirroredRepeat     = 33648
	Repeat             = 10497
)

// The media types of images.
const (
	PNG  = "image/png"
	JPEG = "image/jpeg"
)

// Daylight is the intensity of a sun that web viewers show as daylight, in lux.
const Daylight = 3

// A Sampler says how a texture is filtered and wrapped.
type Sampler struct {
	MagFilter int `json:"magFilter,omitempty"`
	MinFilter int `json:"minFilter,omitempty"`
	WrapS     int `json:"wrapS,omitempty"`
	WrapT     int `json:"wrapT,omitempty"`
}

// An Image lies in a buffer view or at a URI.
type Image struct {
	Name       string `json:"name,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *int   `json:"bufferView,omitempty"`
	URI        string `json:"uri,omitempty"`
}

// A BufferView is a stretch of a buffer.
type BufferView struct {
	Name       string `json:"name,omitempty"`
	Buffer     int    `json:"buffer"`
	ByteOffset int    `json:"byteOffset"`
	ByteLength int    `json:"byteLength"`
	ByteStride int    `json:"byteStride,omitempty"`
	Target     int    `json:"target,omitempty"`
}

// A Buffer lies at a URI, or with none in a GLB file's own chunk.
type Buffer struct {
	ByteLength int    `json:"byteLength"`
	URI        string `json:"uri,omitempty"`
}

// A Light is one of LightsExtension's. A sun's intensity is in lux, and any other's in candela.
type Light struct {
	Name      string      `json:"name"`
	Type      string      `json:"type"`
	Colour    *[3]float32 `json:"color"`
	Intensity *float64    `json:"intensity"`
	Range     float64     `json:"range,omitempty"`
	Spot      *Spot       `json:"spot,omitempty"`
}

// A Spot is the cone of a light, in radians.
type Spot struct {
	Inner float64 `json:"innerConeAngle"`
	Outer float64 `json:"outerConeAngle"`
}

// FullScale returns the whole number that stands for 1 in a normalised accessor.
func FullScale(componentType int) float64 {
	switch componentType {
	case SignedByte:
		return math.MaxInt8
	case UnsignedByte:
		return math.MaxUint8
	case SignedShort:
		return math.MaxInt16
	case UnsignedShort:
		return math.MaxUint16
	}
	return 1
}

// Unit holds a factor to the range that glTF allows.
func Unit(x float32) float32 { return min(max(x, 0), 1) }

// PlainName spells a name with A-Za-z0-9_ alone, and keeps it short.
func PlainName(name string) string {
	const longest = 56 // bytes; Blender cuts names at 63
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
	return name[:min(len(name), longest)]
}

// Bounds returns the corners of the box round one or more positions.
func Bounds(positions [][3]float32) (least, most [3]float32) {
	least, most = positions[0], positions[0]
	for _, position := range positions {
		for k, x := range position {
			least[k], most[k] = min(least[k], x), max(most[k], x)
		}
	}
	return least, most
}
