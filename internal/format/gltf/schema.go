package gltf

import (
	"encoding/json"

	"github.com/puttscape/puttscape/internal/format/model/spec"
)

// These types spell the JSON of the glTF 2.0 specification, as far as it is used.

type document struct {
	Asset              asset             `json:"asset"`
	ExtensionsUsed     []string          `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string          `json:"extensionsRequired,omitempty"`
	Extensions         extensions        `json:"extensions,omitempty"`
	Scene              int               `json:"scene"`
	Scenes             []sceneRoots      `json:"scenes"`
	Nodes              []node            `json:"nodes,omitempty"`
	Cameras            []cameraObject    `json:"cameras,omitempty"`
	Animations         []animation       `json:"animations,omitempty"`
	Meshes             []meshObject      `json:"meshes,omitempty"`
	Materials          []any             `json:"materials,omitempty"`
	Textures           []texture         `json:"textures,omitempty"`
	Samplers           []spec.Sampler    `json:"samplers,omitempty"`
	Images             []spec.Image      `json:"images,omitempty"`
	Accessors          []accessor        `json:"accessors,omitempty"`
	BufferViews        []spec.BufferView `json:"bufferViews,omitempty"`
	Buffers            []spec.Buffer     `json:"buffers,omitempty"`
}

type extensions map[string]map[string]any

type asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type sceneRoots struct {
	Name   string         `json:"name"`
	Nodes  []int          `json:"nodes,omitempty"`
	Extras map[string]any `json:"extras,omitempty"`
}

type node struct {
	Name        string         `json:"name,omitempty"`
	Mesh        *int           `json:"mesh,omitempty"`
	Camera      *int           `json:"camera,omitempty"`
	Translation [3]float32     `json:"translation,omitzero"`
	Rotation    [4]float32     `json:"rotation,omitzero"`
	Scale       *[3]float32    `json:"scale,omitempty"`
	Children    []int          `json:"children,omitempty"`
	Extensions  extensions     `json:"extensions,omitempty"`
	Extras      map[string]any `json:"extras,omitempty"`
}

type cameraObject struct {
	Name        string      `json:"name"`
	Type        string      `json:"type"`
	Perspective perspective `json:"perspective"`
}

type perspective struct {
	AspectRatio float32 `json:"aspectRatio"`
	YFOV        float32 `json:"yfov"`
	Near        float32 `json:"znear"`
	Far         float32 `json:"zfar"`
}

type animation struct {
	Name     string             `json:"name"`
	Samplers []animationSampler `json:"samplers"`
	Channels []channel          `json:"channels"`
	Extras   map[string]any     `json:"extras,omitempty"`
}

type animationSampler struct {
	Input         int            `json:"input"`
	Output        int            `json:"output"`
	Interpolation string         `json:"interpolation"`
	Extras        map[string]any `json:"extras,omitempty"`
}

type channel struct {
	Sampler int           `json:"sampler"`
	Target  channelTarget `json:"target"`
}

// A channelTarget is a part of a node's transform or, with noNode, whatever its path points to as a JSON pointer.
type channelTarget struct {
	Node int
	Path string
}

const noNode = -1

func (t channelTarget) MarshalJSON() ([]byte, error) {
	if t.Node == noNode {
		return json.Marshal(map[string]any{"path": "pointer", "extensions": extensions{spec.PointerExtension: {"pointer": t.Path}}})
	}
	return json.Marshal(map[string]any{"node": t.Node, "path": t.Path})
}

type meshObject struct {
	Name       string      `json:"name,omitempty"`
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    int            `json:"indices"`
	Material   int            `json:"material"`
}

type material struct {
	Name        string         `json:"name,omitempty"`
	PBR         pbr            `json:"pbrMetallicRoughness"`
	Normal      *textureUse    `json:"normalTexture,omitempty"`
	Occlusion   *textureUse    `json:"occlusionTexture,omitempty"`
	EmissiveMap *textureUse    `json:"emissiveTexture,omitempty"`
	Emissive    [3]float32     `json:"emissiveFactor,omitzero"`
	AlphaMode   string         `json:"alphaMode,omitempty"`
	Cutoff      float32        `json:"alphaCutoff,omitempty"`
	Extensions  extensions     `json:"extensions,omitempty"`
	DoubleSided bool           `json:"doubleSided,omitempty"`
	Extras      materialExtras `json:"extras,omitzero"`
}

type materialExtras struct {
	Flow      [2]float32 `json:"flow,omitzero"`
	NightGlow [3]float32 `json:"night_glow,omitzero"`
	Solid     bool       `json:"solid,omitempty"`
}

type pbr struct {
	Colour       [4]float32  `json:"baseColorFactor"`
	Texture      *textureUse `json:"baseColorTexture,omitempty"`
	Metallic     float32     `json:"metallicFactor"`
	Roughness    float32     `json:"roughnessFactor"`
	RoughnessMap *textureUse `json:"metallicRoughnessTexture,omitempty"`
}

type textureUse struct {
	Index      int        `json:"index"`
	Extensions extensions `json:"extensions,omitempty"`
}

type texture struct {
	Name    string `json:"name,omitempty"`
	Sampler int    `json:"sampler"`
	Source  int    `json:"source"`
}

type accessor struct {
	BufferView    int       `json:"bufferView"`
	ByteOffset    int       `json:"byteOffset,omitempty"`
	ComponentType int       `json:"componentType"`
	Normalised    bool      `json:"normalized,omitempty"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
}
