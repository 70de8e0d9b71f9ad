package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A file is a GLB, read by the specification and with none of the encoder's types.
type file struct {
	t    *testing.T
	json any
	bin  []byte
}

func encode(t *testing.T, scene *mesh.Scene, options Options) file {
	t.Helper()
	var out bytes.Buffer
	if err := Encode(t.Context(), &out, scene, options); err != nil {
		t.Fatal(err)
	}
	data := out.Bytes()
	word := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	if string(data[:4]) != "glTF" || word(4) != 2 || word(8) != len(data) || string(data[16:20]) != "JSON" || (word(12)|len(data))%4 != 0 {
		t.Fatalf("bad header % x", data[:20])
	}
	f, end := file{t: t}, 20+word(12)
	if err := json.Unmarshal(data[20:end], &f.json); err != nil {
		t.Fatal(err)
	}
	if end < len(data) {
		if f.bin = data[end+8:]; word(end) != len(f.bin) || string(data[end+4:end+8]) != "BIN\x00" {
			t.Fatalf("bad chunk % x", data[end:end+8])
		}
	}
	return f
}

// get follows a path such as "nodes.2.name", and returns nil if it leads nowhere.
func (f file) get(format string, args ...any) any {
	v := f.json
	for key := range strings.SplitSeq(fmt.Sprintf(format, args...), ".") {
		switch in := v.(type) {
		case map[string]any:
			v = in[key]
		case []any:
			v = nil
			if i, err := strconv.Atoi(key); err == nil && i < len(in) {
				v = in[i]
			}
		}
	}
	return v
}

func (f file) number(format string, args ...any) int {
	x, _ := f.get(format, args...).(float64)
	return int(x)
}

func (f file) view(index int) []byte {
	return f.bin[f.number("bufferViews.%d.byteOffset", index):][:f.number("bufferViews.%d.byteLength", index)]
}

// values returns the numbers of the accessor whose index lies at a path.
func (f file) values(path string) (values []float64) {
	a := f.number("%s", path)
	data := f.view(f.number("accessors.%d.bufferView", a))[f.number("accessors.%d.byteOffset", a):]
	width := map[any]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[f.get("accessors.%d.type", a)]
	for i := range width * f.number("accessors.%d.count", a) {
		switch f.number("accessors.%d.componentType", a) {
		case 5121:
			values = append(values, float64(data[i]))
		case 5123:
			values = append(values, float64(binary.LittleEndian.Uint16(data[2*i:])))
		case 5125:
			values = append(values, float64(binary.LittleEndian.Uint32(data[4*i:])))
		case 5126:
			values = append(values, float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))))
		}
	}
	return values
}

func (f file) want(what string, got, want any) {
	f.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
		f.t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (f file) wantAt(path, wantJSON string) {
	f.t.Helper()
	var want any
	if err := json.Unmarshal([]byte(wantJSON), &want); err != nil {
		f.t.Fatal(err)
	}
	f.want(path, f.get("%s", path), want)
}

func (f file) rotation(node int) []float64 {
	q := make([]float64, 4)
	for i := range q {
		q[i], _ = f.get("nodes.%d.rotation.%d", node, i).(float64)
	}
	return q
}

// turned applies a quaternion to a vector.
func turned(q []float64, v geom.Vec3) geom.Vec3 {
	axis := geom.Vec3{X: q[0], Y: q[1], Z: q[2]}
	return v.Add(axis.Cross(axis.Cross(v).Add(v.Scale(q[3]))).Scale(2))
}

// tile is a level triangle whose texture has its right along X and its top towards -Z.
func tile(m *mesh.Material) *mesh.Part {
	return &mesh.Part{
		Material: m, Indices: []uint32{0, 1, 2}, Positions: [][3]float32{{0, 1, 0}, {2, 1, 0}, {0, 1, -3}},
		Normals: [][3]float32{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}}, UVs: [][2]float32{{0, 1}, {1, 1}, {0, 0}},
	}
}

func sceneOf(parts ...*mesh.Part) *mesh.Scene {
	return &mesh.Scene{Roots: []*mesh.Node{{Name: "root", Mesh: &mesh.Mesh{Parts: parts}}}}
}

func TestNodesShareMeshesAndKeepTheirPlaces(t *testing.T) {
	part := tile(&mesh.Material{})
	part.VertexColours = [][3]float32{{0, 0.5, 1}, {2, 1, 1}, {1, 1, 1}}
	shared := &mesh.Mesh{Parts: []*mesh.Part{part, {Material: part.Material}}}
	f := encode(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "plants", Mesh: &mesh.Mesh{}, Children: []*mesh.Node{
		{Name: "a", Mesh: shared, Position: geom.Vec3{X: 1, Y: 2, Z: 3}, Rotation: pose.Yaw(math.Pi / 3), Scale: geom.Vec3{X: 2, Y: 3, Z: 2}},
		{Name: "b", Mesh: shared, Extras: map[string]any{"name": "<\"é\">"}},
	}}}}, Options{})
	f.wantAt("scenes.0.nodes", `[0, 3]`)
	f.wantAt("nodes.0", `{"name": "plants", "children": [1, 2]}`)
	f.wantAt("nodes.1", `{"name": "a", "mesh": 0, "translation": [1, 2, 3], "rotation": [0, 0.5, 0, 0.866025], "scale": [2, 3, 2]}`)
	f.wantAt("nodes.2", `{"name": "b", "mesh": 0, "extras": {"name": "<\"é\">"}}`)
	f.wantAt("meshes.1", `null`)
	f.wantAt("meshes.0.primitives.1", `null`)
	const attributes = "meshes.0.primitives.0.attributes."
	f.want("positions", f.values(attributes+"POSITION"), []float64{0, 1, 0, 2, 1, 0, 0, 1, -3})
	f.want("UVs", f.values(attributes+"TEXCOORD_0"), []float64{0, 1, 1, 1, 0, 0})
	f.want("tints", f.values(attributes + "COLOR_0")[:5], []float64{0, 32768, 65535, 65535, 65535})
	f.wantAt(fmt.Sprintf("accessors.%d.min", f.number(attributes+"POSITION")), `[0, 1, -3]`)
	f.wantAt(fmt.Sprintf("accessors.%d.max", f.number(attributes+"POSITION")), `[2, 1, 0]`)
}

func TestLightTintsTakeOneByteAChannel(t *testing.T) {
	part := tile(&mesh.Material{})
	part.VertexColours = [][3]float32{{0.2, 0.6, 1}, {1, 1, 1}, {1, 1, 1}}
	f := encode(t, sceneOf(part), Options{})
	f.want("tints", f.values("meshes.0.primitives.0.attributes.COLOR_0")[:5], []float64{51, 153, 255, 255, 255})
}

func TestIndicesWidenBeforeTheyReachTheRestartValue(t *testing.T) {
	for vertices, want := range map[int]int{65535: 5123, 65536: 5125} {
		part := &mesh.Part{Material: &mesh.Material{}, Positions: make([][3]float32, vertices), Normals: make([][3]float32, vertices)}
		part.Indices = []uint32{0, 1, uint32(vertices - 1)}
		f := encode(t, sceneOf(part), Options{})
		f.want("the indices' type", f.number("accessors.%d.componentType", f.number("meshes.0.primitives.0.indices")), want)
		f.want("indices", f.values("meshes.0.primitives.0.indices"), []float64{0, 1, float64(vertices - 1)})
	}
}

func TestTangentsFollowTheTexture(t *testing.T) {
	m := &mesh.Material{NormalMap: &mesh.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))}}
	upright, mirrored, collapsed := tile(m), tile(m), tile(m)
	mirrored.UVs, collapsed.UVs = [][2]float32{{1, 1}, {0, 1}, {1, 0}}, make([][2]float32, 3)
	f := encode(t, sceneOf(upright, mirrored, collapsed), Options{})
	for i, want := range [][]float64{{1, 0, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, 1}} {
		f.want("a tangent", f.values(fmt.Sprintf("meshes.0.primitives.%d.attributes.TANGENT", i))[:4], want)
	}
}

func TestMaterialsAndTexturesSurvive(t *testing.T) {
	flat := func(c color.NRGBA) *image.NRGBA {
		return &image.NRGBA{Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, 64), Stride: 32, Rect: image.Rect(0, 0, 8, 8)}
	}
	veil, bumps := color.NRGBA{10, 200, 30, 128}, color.NRGBA{128, 128, 255, 255}
	normals := &mesh.Texture{Image: flat(bumps), Lossy: true}
	f := encode(t, sceneOf(
		tile(&mesh.Material{
			Name: "water", Colour: [4]float32{0.5, 1.5, 0, 0.25}, Roughness: 0.125, Blend: true, DoubleSided: true,
			Texture: &mesh.Texture{Image: flat(veil), Lossy: true, Clamp: true}, NormalMap: normals, NormalRepeat: 30,
		}),
		tile(&mesh.Material{NormalMap: normals}),
	), Options{})
	f.wantAt("materials.0", `{"name": "water", "alphaMode": "BLEND", "doubleSided": true,
		"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0, 0.25], "baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 0.125},
		"normalTexture": {"index": 1, "extensions": {"KHR_texture_transform": {"scale": [30, 30]}}}}`)
	f.wantAt("materials.1.normalTexture", `{"index": 1}`)
	f.wantAt("extensionsUsed", `["KHR_texture_transform", "KHR_lights_punctual"]`)
	f.wantAt("extensionsRequired", `null`)
	for i, want := range []struct {
		format string
		colour color.NRGBA
		wrap   int
	}{{"png", veil, 33071}, {"jpeg", bumps, 10497}} {
		source := f.number("textures.%d.source", i)
		img, format, err := image.Decode(bytes.NewReader(f.view(f.number("images.%d.bufferView", source))))
		if err != nil {
			t.Fatal(err)
		}
		f.want("the type", []any{format, f.get("images.%d.mimeType", source)}, []any{want.format, "image/" + want.format})
		f.want("the wrap", f.number("samplers.%d.wrapS", f.number("textures.%d.sampler", i)), want.wrap)
		got, _ := color.NRGBAModel.Convert(img.At(3, 3)).(color.NRGBA)
		if got.A != want.colour.A || math.Abs(float64(got.G)-float64(want.colour.G)) > 2 {
			t.Errorf("texture %d is %v, not %v", i, got, want.colour)
		}
	}
}

func TestTheSunShinesAwayFromWhereItStands(t *testing.T) {
	towards := geom.Vec3{X: 0.48, Y: 0.8, Z: -0.36}
	f := encode(t, &mesh.Scene{Sun: mesh.Sun{Towards: towards, Colour: [3]float32{2, 1, 1}}}, Options{})
	f.wantAt("extensions.KHR_lights_punctual.lights", `[{"name": "sun", "type": "directional", "color": [1, 0.5, 0.5], "intensity": 6}]`)
	f.want("the light's back", turned(f.rotation(0), geom.Vec3{Z: 1}), towards)
}

func TestTheCameraFollowsTheFlightRoundAndRound(t *testing.T) {
	flight := &camera.Flight{FieldOfView: 0.8, Step: 0.5, Shots: []camera.Shot{{Kind: camera.Opening, End: 4}, {Kind: camera.Hole, Hole: 1, Start: 4, End: 10}}}
	for i := range 25 {
		flight.Positions = append(flight.Positions, geom.Vec2{X: 9}.Rotate(0.7*float64(i)).At(3))
		flight.Targets = append(flight.Targets, geom.Vec3{})
	}
	f := encode(t, &mesh.Scene{}, Options{Flight: flight})
	f.wantAt("nodes.1.name", `"camera"`)
	f.wantAt("cameras.0.perspective.yfov", `0.8`)
	f.wantAt("animations.0.channels", `[{"sampler": 0, "target": {"node": 1, "path": "translation"}}, {"sampler": 1, "target": {"node": 1, "path": "rotation"}}]`)
	for a, clip := range []struct {
		name       string
		start, end float64
	}{{"flythrough", 0, 10}, {"fly_opening", 0, 4}, {"fly_hole_01", 4, 10}} {
		f.want("the name", f.get("animations.%d.name", a), clip.name)
		samplers := fmt.Sprintf("animations.%d.samplers.", a)
		times, moves, turns := f.values(samplers+"0.input"), f.values(samplers+"0.output"), f.values(samplers+"1.output")
		f.want("the keys", len(times), int(30*(clip.end-clip.start))+1)
		for i, time := range times {
			pose, q := flight.At(clip.start+time), turns[4*i:]
			f.want("the position", geom.Vec3{X: moves[3*i], Y: moves[3*i+1], Z: moves[3*i+2]}, pose.Position)
			f.want("the gaze", turned(q, geom.Vec3{Z: -1}), pose.Target.Sub(pose.Position).Unit())
			f.want("the roll", turned(q, geom.Vec3{X: 1}).Y, 0.0)
			if len(q) > 4 && q[0]*q[4]+q[1]*q[5]+q[2]*q[6]+q[3]*q[7] <= 0 || t.Failed() {
				t.Fatalf("%s goes wrong, or flips its sign, at %g s", clip.name, time)
			}
		}
	}
}
