package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// card is an upright square, 1 m a side, that faces along Z. Its parent doubles its height.
const card = `{"asset": {"version": "2.0"}, "extensionsRequired": [], "scenes": [{"nodes": [0]}],
	"nodes": [{"children": [1], "scale": [1, 2, 1]}, {"name": "card", "mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
	"materials": [{"name": "a leaf", "alphaMode": "MASK", "normalTexture": {"index": 0, "scale": 0.5},
		"extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 0}}}}],
	"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33648}], "images": [{"uri": "data:image/png;base64,PICTURE"}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
		{"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"}],
	"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}], "buffers": [{"byteLength": 64}]}`

func cardPicture() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))) // a buffer can't fail
	return file.Bytes()
}

// cardGLB packs a variation of the card's JSON with its vertices.
func cardGLB(text string) []byte {
	text = strings.Replace(text, "PICTURE", base64.StdEncoding.EncodeToString(cardPicture()), 1)
	var bin []byte
	for _, corner := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		bin = append(append(bin, floats([][3]float32{{corner[0], corner[1], 0}})...), byte(255*corner[0]), byte(255-255*corner[1]), 0, 0)
	}
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(28+len(text)+len(bin)), word(len(text)), []byte("JSON"+text), word(len(bin)), []byte("BIN\x00"), bin)
}

func readCard(changes ...string) (*Model, error) {
	return ReadModel("oak", cardGLB(strings.NewReplacer(changes...).Replace(card)))
}

func TestAModelKeepsItsShapeMaterialAndPicture(t *testing.T) {
	m, err := readCard()
	if err != nil || m.Height != 2 || m.Warnings != nil {
		t.Fatalf("%+v, %v", m, err)
	}
	// Something of ours comes first, so that every index has to change.
	ours := &mesh.Mesh{Parts: []*mesh.Part{{
		Material:  &mesh.Material{Texture: &mesh.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}},
		Positions: make([][3]float32, 3), Indices: []uint32{0, 1, 2},
	}}}
	f := encode(t, &mesh.Scene{Roots: []*mesh.Node{{Mesh: ours}, {Mesh: m.Mesh}, {Mesh: m.Mesh}}}, Options{Models: []*Model{m}})
	for path, want := range map[string][]float64{
		"attributes.POSITION": {0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 0}, "indices": {0, 1, 2, 1, 3, 2},
		"attributes.TEXCOORD_0": {0, 1, 1, 1, 0, 0, 1, 0}, "attributes.TANGENT": slices.Repeat([]float64{1, 0, 0, 1}, 4),
	} {
		if diff := cmp.Diff(want, f.values("meshes.1.primitives.0."+path), cmpopts.EquateApprox(0, 1e-6)); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
	}
	for path, want := range map[string]any{
		"materials.1.name": "oak_a_leaf", "materials.1.alphaMode": "MASK", "materials.1.normalTexture.scale": 0.5, "materials.1.normalTexture.index": 1.0,
		"materials.1.extensions.KHR_materials_sheen.sheenColorTexture.index": 1.0, "extensionsUsed.0": "KHR_materials_sheen",
		"textures.1.source": 1.0, "samplers.1.wrapS": 33648.0, "meshes.2": nil,
	} {
		if got := f.get("%s", path); got != want {
			t.Errorf("%s is %v, not %v", path, got, want)
		}
	}
	if !bytes.Equal(f.view(f.number("images.1.bufferView")), cardPicture()) {
		t.Error("the picture was changed")
	}
}

func TestAModelStandsOnItsFootWithItsFacesOut(t *testing.T) {
	for place, want := range map[string]struct{ height, low, warnings float64 }{
		`"scale": [-1, 1, 1]`:                                        {1, 0, 0},
		`"translation": [0, -0.125, 0]`:                              {0.875, -0.125, 0}, // roots
		`"translation": [0, -0.5, 0]`:                                {1, 0, 1},
		`"translation": [40, 3, 0]`:                                  {1, 0, 1},
		`"rotation": [0, 0, 1, 0]`:                                   {1, 0, 1},
		`"matrix": [3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1]`: {3, 0, 0},
	} {
		m, err := readCard(`"scale": [1, 2, 1]`, place)
		if err != nil {
			t.Fatal(err)
		}
		part := m.Mesh.Parts[0]
		least, most := bounds(part.Positions)
		if m.Height != want.height || float64(least[1]) != want.low || least[0]*most[0] > 0 || float64(len(m.Warnings)) != want.warnings || part.Normals[0][2] != 1 {
			t.Errorf("%s gives a height of %g from %v, the normal %v and %q", place, m.Height, least, part.Normals[0], m.Warnings)
		}
	}
}

func TestASparseAccessorChangesItsElements(t *testing.T) {
	// The first byte of the buffer is 0, so vertex 0 becomes a copy of vertex 1.
	m, err := readCard(`"type": "VEC3"`, `"type": "VEC3", "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 16}}`)
	if err != nil || m.Mesh.Parts[0].Positions[0] != [3]float32{1, 0, 0} {
		t.Errorf("%+v, %v", m, err)
	}
}

func TestAModelThatCannotBeCarriedOverIsRefusedWithTheReason(t *testing.T) {
	for want, change := range map[string][]string{
		"without compression":         {`[], "scenes"`, `["KHR_draco_mesh_compression"], "scenes"`},
		"as PNG or JPEG":              {`[], "scenes"`, `["KHR_texture_basisu"], "scenes"`},
		`extension "ACME_wind"`:       {`[], "scenes"`, `["ACME_wind"], "scenes"`},
		`"card" is skinned`:           {`"mesh": 0`, `"mesh": 0, "skin": 0`},
		"is instanced":                {`"mesh": 0`, `"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {}}`},
		"two parents":                 {`"mesh": 0`, `"children": [0]`},
		"no triangles":                {`, "mesh": 0`, ``},
		"points or lines":             {`"mode": 5`, `"mode": 1`},
		"lacks UV map 1":              {`, "TEXCOORD_0": 1`, ``},
		`another file, "../leaf.png"`: {`data:image/png;base64,PICTURE`, `../leaf.png`},
		"not a sound PNG":             {`PICTURE`, `AAAA`},
		"no height":                   {`[1, 2, 1]`, `[1, 0, 1]`},
		"runs past":                   {`"count": 4`, `"count": 5`},
		"past the limit":              {`"count": 4`, `"count": 4000000000`},
	} {
		if _, err := readCard(change...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, not %q", change, err, want)
		}
	}
	whole := cardGLB(card)
	for length := range whole {
		if _, err := ReadModel("oak", whole[:length]); err == nil {
			t.Fatalf("its first %d bytes are taken for a model", length)
		}
	}
}

func TestNoValueInAModelCausesAPanic(t *testing.T) {
	for _, at := range regexp.MustCompile(`\b\d+\b|\{[^{}]*\}`).FindAllStringIndex(card, -1) {
		for _, value := range []string{"-1", "0", "7", "1e300", "9223372036854775807", "null", "{}", `"x"`} {
			m, err := ReadModel("oak", cardGLB(card[:at[0]]+value+card[at[1]:]))
			if err != nil {
				continue
			}
			if encode(t, &mesh.Scene{Roots: []*mesh.Node{{Mesh: m.Mesh}}}, Options{Models: []*Model{m}}); !(m.Height > 0) || math.IsInf(m.Height, 0) {
				t.Errorf("%s at byte %d gives the height %g", value, at[0], m.Height)
			}
		}
	}
}

func TestCollapsedTrianglesCountTowardsTheLimit(t *testing.T) {
	// An accessor with no buffer view is all zeros, so each of these lists 100,000 triangles of one vertex.
	collapsed := strings.Repeat(`{"attributes": {"POSITION": 0}, "indices": 2}, `, maxModelTriangles/100_000)
	_, err := readCard(`"primitives": [`, `"primitives": [`+collapsed,
		`"type": "VEC2"}`, `"type": "VEC2"}, {"componentType": 5121, "count": 300000, "type": "SCALAR"}`)
	if !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

// FuzzModel changes the card's JSON, and then the file that holds it from a given byte on. A model that
// is accepted must be written as a sound one: of the same height when it is read back.
func FuzzModel(f *testing.F) {
	f.Add(card, uint(0), []byte{})
	f.Add(card, uint(len(cardGLB(card))-64), []byte{0, 0, 0x80, 0xbf})
	for _, change := range [][2]string{
		{`"scale": [1, 2, 1]`, `"rotation": [0, 0.6, 0, 0.8], "translation": [4, 3, 0]`},
		{`"scale": [1, 2, 1]`, `"matrix": [-3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1]`},
		{`"TEXCOORD_0": 1}, "mode": 5`, `"TEXCOORD_0": 1, "NORMAL": 0, "COLOR_0": 0}, "mode": 6, "targets": [{}]`},
		{`"type": "VEC3"`, `"type": "VEC3", "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 16}}`},
		{`"scale": 0.5`, `"texCoord": 0, "extensions": {"KHR_texture_transform": {"texCoord": 0}, "ACME_wind": {}}`},
	} {
		f.Add(strings.Replace(card, change[0], change[1], 1), uint(0), []byte{})
	}
	f.Fuzz(func(t *testing.T, text string, at uint, patch []byte) {
		data := cardGLB(text)
		copy(data[at%uint(len(data)):], patch)
		m, err := ReadModel("oak", data)
		if err != nil {
			return
		}
		var out bytes.Buffer
		if err := Encode(t.Context(), &out, &mesh.Scene{Roots: []*mesh.Node{{Mesh: m.Mesh}}}, Options{Models: []*Model{m}}); err != nil {
			t.Fatal(err)
		}
		back, err := ReadModel("oak", out.Bytes())
		if err != nil || !(math.Abs(back.Height/m.Height-1) < 0.02) {
			t.Errorf("a model %g m high reads back as %+v, %v", m.Height, back, err)
		}
	})
}
