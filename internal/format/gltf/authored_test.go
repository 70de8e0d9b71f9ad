package gltf

import (
	"bytes"
	"image"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// leaf is an upright triangle with more in its material than is drawn. Its positions serve as both its UV sets.
const leaf = `{"asset": {"version": "2.0"}, "nodes": [{"name": "leaf_LOD0", "mesh": 0}, {"name": "leaf_LOD1", "mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 1}, "material": 0}]}],
	"materials": [{"name": "a leaf", "alphaMode": "MASK",
		"normalTexture": {"index": 0, "scale": 0.5, "extensions": {"KHR_texture_transform": {"offset": [4, 0]}}},
		"extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 0, "texCoord": 1}}}}],
	"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33648}], "images": [{"uri": "leaf.png"}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
	"bufferViews": [{"buffer": 0, "byteLength": 36, "byteStride": 12}], "buffers": [{"byteLength": 36, "uri": "leaf.bin"}]}`

func readLeaf(t *testing.T) *model.Model {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	m, err := model.Read("oak", fstest.MapFS{
		"leaf.gltf": {Data: []byte(leaf)}, "leaf.png": {Data: picture.Bytes()}, "leaf.bin": {Data: floats([][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})},
	}, "leaf.gltf")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAModelKeepsItsMaterialAndPicture(t *testing.T) {
	m := readLeaf(t)
	// Something of ours comes first, so that every index has to change.
	scene := sceneOf(tile(&mesh.Material{Texture: &mesh.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}}))
	scene.Roots = append(scene.Roots, &mesh.Node{Mesh: m.Mesh}, &mesh.Node{Mesh: m.Mesh})
	f := encode(t, scene, Options{})
	f.wantAt("materials.1", `{"name": "oak_a_leaf", "alphaMode": "MASK",
		"normalTexture": {"index": 1, "scale": 0.5, "extensions": {"KHR_texture_transform": {"offset": [4, 0]}}},
		"extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 1, "texCoord": 1}}}}`)
	f.wantAt("extensionsUsed", `["KHR_materials_sheen", "KHR_texture_transform", "KHR_lights_punctual"]`)
	f.wantAt("samplers.1", `{"wrapS": 33648}`)
	f.wantAt("meshes.2", `null`) // its coarser level was not asked for
	const attributes = "meshes.1.primitives.0.attributes."
	f.want("UVs", f.values(attributes+"TEXCOORD_0"), []float64{0, 0, 1, 0, 0, 1})
	f.want("more UVs", f.values(attributes+"TEXCOORD_1"), []float64{0, 0, 1, 0, 0, 1})
	f.want("tangents", f.values(attributes + "TANGENT")[:4], []float64{1, 0, 0, -1})
	f.want("the picture", f.view(f.number("images.1.bufferView")), m.Files["leaf.png"])
	f.want("a second export", encode(t, scene, Options{}).json, f.json)
}

func TestAModelIsWrittenAsDrawnForThePagesOrOnceItIsChanged(t *testing.T) {
	part := readLeaf(t).Mesh.Parts[0]
	recoloured, merged := *part, *part
	recoloured.Material = new(*part.Material)
	recoloured.Material.Colour[0] = 0.5
	merged.AuthoredUVs = nil
	for _, f := range []file{
		encode(t, sceneOf(part), Options{AsDrawn: true}), encode(t, sceneOf(&recoloured), Options{}), encode(t, sceneOf(&merged), Options{}),
	} {
		f.wantAt("materials.0.normalTexture", `{"index": 0}`)
		f.want("UVs", f.values("meshes.0.primitives.0.attributes.TEXCOORD_0"), []float64{2, 0, 2.5, 0, 2, 1})
	}
}
