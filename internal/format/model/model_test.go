package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model/spec"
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

func cardVertices() (bin []byte) {
	for _, corner := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		bin, _ = binary.Append(bin, binary.LittleEndian, [3]float32{corner[0], corner[1], 0}) // floats can't fail
		bin = append(bin, byte(255*corner[0]), byte(255-255*corner[1]), 0, 0)
	}
	return bin
}

// cardGLB packs a variation of the card's JSON with its vertices.
func cardGLB(text string) []byte {
	text, bin := strings.Replace(text, "PICTURE", base64.StdEncoding.EncodeToString(cardPicture()), 1), cardVertices()
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(28+len(text)+len(bin)), word(len(text)), []byte("JSON"+text), word(len(bin)), []byte("BIN\x00"), bin)
}

func readBytes(data []byte) (*Model, error) {
	return Read("oak", fstest.MapFS{"oak.glb": {Data: data}}, "oak.glb")
}

func changed(changes ...string) string { return strings.NewReplacer(changes...).Replace(card) }

func readCard(changes ...string) (*Model, error) { return readBytes(cardGLB(changed(changes...))) }

func mustRead(t *testing.T, changes ...string) *Model {
	t.Helper()
	m, err := readCard(changes...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestAModelKeepsItsShapeAndIsMeasured(t *testing.T) {
	for _, m := range []*Model{mustRead(t), mustRead(t, `"count": 4`, `"count": 4.0`, `"index": 0`, `"index": 0e0`, `5126`, `5.126e3`, `"mesh": 0`, `"extras": {"a": [1, null], "b": [null]}, "mesh": 0`)} {
		part := m.Mesh.Parts[0]
		same(t, "positions", part.Positions, [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0}})
		same(t, "normals", part.Normals, slices.Repeat([][3]float32{{0, 0, 1}}, 6))
		same(t, "measures", []any{m.Height, m.Radius, m.Max, m.Triangles, len(m.Warnings)}, []any{2.0, 1.0, geom.Vec3{X: 1, Y: 2}, 2, 0})
	}
	same(t, "a name with a number", mustRead(t, `a leaf`, `\" 1.0`).Mesh.Parts[0].Material.Name, "oak___1_0")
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
		least, most := spec.Bounds(part.Positions)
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
		"without compression":            {`[], "scenes"`, `["KHR_draco_mesh_compression"], "scenes"`},
		"as PNG or JPEG":                 {`[], "scenes"`, `["KHR_texture_basisu"], "scenes"`},
		`extension "ACME_wind"`:          {`[], "scenes"`, `["ACME_wind"], "scenes"`},
		"no skin 0":                      {`"mesh": 0`, `"mesh": 0, "skin": 0`},
		`glTF "1.0"`:                     {`"2.0"`, `"1.0"`},
		"on line 2":                      {`"children":`, `"children"`},
		"count can't be this number 4.5": {`"count": 4`, `"count": 4.5`},
		"a list holds null":              {`"scale": [1, 2, 1]`, `"extras": {"a": [1]}, "scale": [null, 2, 1]`},
		`alpha mode "CLIP"`:              {`MASK`, `CLIP`},
		"two parents":                    {`"mesh": 0`, `"children": [0]`},
		"no triangles":                   {`, "mesh": 0`, ``},
		"not a sound PNG":                {`PICTURE`, `AAAA`},
		"no height":                      {`[1, 2, 1]`, `[1, 0, 1]`},
		"runs past":                      {`"count": 4`, `"count": 5`},
		"past the limit":                 {`"count": 4`, `"count": 4000000000`},
	} {
		if _, err := readCard(change...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, not %q", change, err, want)
		}
	}
	whole := cardGLB(card)
	for length := range whole {
		if _, err := readBytes(whole[:length]); err == nil {
			t.Fatalf("its first %d bytes are taken for a model", length)
		}
	}
}

func TestWhatIsLeftBehindIsNamed(t *testing.T) {
	for want, change := range map[string][]string{
		"animations":            {`"scenes"`, `"animations": [{}], "scenes"`},
		"cameras":               {`"mesh": 0`, `"mesh": 0, "camera": 0`},
		"of its 2 scenes":       {`[{"nodes": [0]}]`, `[{"nodes": [0]}, {}]`},
		`"ACME_wind"`:           {`"scenes"`, `"extensionsUsed": ["ACME_wind"], "scenes"`},
		`"ACME_sheen"`:          {`KHR_materials_sheen`, `ACME_sheen`},
		"shape keys":            {`"mode": 5`, `"mode": 5, "targets": [{}]`},
		"points or lines":       {`"primitives": [`, `"primitives": [{"attributes": {"POSITION": 0}, "mode": 1}, `},
		"lacks UV map 1":        {`, "TEXCOORD_0": 1`, ``},
		`"leaf.png" is missing`: {`data:image/png;base64,PICTURE`, `leaf.png`},
		"UVs of its own":        {`"alphaMode"`, `"occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}, "alphaMode"`},
	} {
		if got := mustRead(t, change...).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q gives %q, not %q", change, got, want)
		}
	}
}

// checkSound fails unless the rasteriser and the encoder could take a model on trust.
func checkSound(t *testing.T, m *Model) {
	t.Helper()
	finite := func(values ...any) bool { _, err := json.Marshal(values); return err == nil }
	if err := (&mesh.Scene{Roots: []*mesh.Node{{Mesh: m.Mesh}}}).Check(); err != nil || !(m.Height > 0) || !finite(m.Height, m.Radius, m.Mesh.Lights) {
		t.Fatalf("%+v, %v", m, err)
	}
	for _, p := range slices.Concat(m.Mesh.Levels()...) {
		n, drawn := len(p.Positions), p.Material
		if len(p.Normals) != n || int(slices.Max(p.Indices)) >= n || len(p.VertexColours)%n != 0 || p.AsAuthored() == nil ||
			!finite(p.Positions, p.Normals, p.UVs, p.AuthoredTangents, drawn.Colour, drawn.Emissive, drawn.Roughness, drawn.Metallic) {
			t.Fatalf("%+v", p)
		}
		for _, picture := range []*mesh.Texture{drawn.Texture, drawn.NormalMap, drawn.Occlusion, drawn.RoughnessMap, drawn.EmissiveMap} {
			if picture != nil && (len(p.UVs) != n || bits.OnesCount(uint(len(picture.Image.Pix))) != 1) {
				t.Fatalf("a texture of %v has %d UVs for %d vertices", picture.Image.Rect, len(p.UVs), n)
			}
		}
	}
}

// variations of the card reach the rest of the reader.
var variations = [][]string{
	{},
	{`"scale": [1, 2, 1]`, `"rotation": [0, 0.6, 0, 0.8], "translation": [4, 3, 0]`, `"TEXCOORD_0": 1}, "mode": 5`, `"TEXCOORD_0": 1, "NORMAL": 0, "COLOR_0": 0}, "mode": 6`,
		`"type": "VEC3"`, `"type": "VEC3", "sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 0}}`},
	{`"scale": 0.5`, `"texCoord": 0, "extensions": {"KHR_texture_transform": {"texCoord": 0, "rotation": 1}}`, sheen, specular},
	{`"scenes"`, spot, `"mesh": 0}`, `"mesh": 0, "skin": 0, "extensions": {"KHR_lights_punctual": {"light": 0}, "MSFT_lod": {"ids": [2]}}},
		{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}`, `"meshes"`, `"skins": [{"joints": [0]}], "meshes"`},
}

func TestNoValueInAModelCausesAPanic(t *testing.T) {
	for _, variation := range variations {
		checkSound(t, mustRead(t, variation...))
		text := changed(variation...)
		for _, at := range regexp.MustCompile(`\b\d+\b|\{[^{}]*\}`).FindAllStringIndex(text, -1) {
			for _, value := range []string{"-1", "0", "7", "1e300", "9223372036854775807", "null", "{}", `"x"`} {
				if m, err := readBytes(cardGLB(text[:at[0]] + value + text[at[1]:])); err == nil {
					checkSound(t, m)
				}
			}
		}
	}
}

func TestCollapsedTrianglesCountTowardsTheLimit(t *testing.T) {
	// An accessor with no buffer view is all zeros, so each of these lists 100,000 triangles of one vertex.
	collapsed := strings.Repeat(`{"attributes": {"POSITION": 0}, "indices": 2}, `, maxTriangles/100_000)
	_, err := readCard(`"primitives": [`, `"primitives": [`+collapsed,
		`"type": "VEC2"}`, `"type": "VEC2"}, {"componentType": 5121, "count": 300000, "type": "SCALAR"}`)
	if !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

// FuzzModel changes the card's JSON, and then the file that holds it from a given byte on.
func FuzzModel(f *testing.F) {
	f.Add(card, uint(len(cardGLB(card))-64), []byte{0, 0, 0x80, 0xbf})
	for _, variation := range variations {
		f.Add(changed(variation...), uint(0), []byte{})
	}
	f.Fuzz(func(t *testing.T, text string, at uint, patch []byte) {
		data := cardGLB(text)
		copy(data[at%uint(len(data)):], patch)
		if m, err := readBytes(data); err == nil {
			checkSound(t, m)
		}
	})
}
