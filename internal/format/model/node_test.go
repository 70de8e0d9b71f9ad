package model

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// withNodes reads the card with other nodes, of which all that have no parent are its scene.
func withNodes(t *testing.T, nodes string, changes ...string) *Model {
	t.Helper()
	return mustRead(t, append(changes, `"scenes": [{"nodes": [0]}],`, ``, `{"children": [1], "scale": [1, 2, 1]}, {"name": "card", "mesh": 0}`, nodes)...)
}

func TestNamesSortMeshesIntoLevelsAndColliders(t *testing.T) {
	for names, want := range map[string]struct {
		cards    []int // in each level
		warnings int
	}{
		"a b":                                {[]int{2}, 0},
		"a_LOD2 a_LOD0 b_LOD0 a_LOD1":        {[]int{2, 1, 1}, 0},
		"a_LOD0 a_LOD1.001 pot":              {[]int{2, 2}, 0},
		"a leaves a_lod_1":                   {[]int{2, 1}, 0},
		"TreeLOD1 TreeLOD3":                  {[]int{1, 1}, 0},
		"clod1 clod2 lodge":                  {[]int{3}, 0},
		"a UCX_a_01 a-colonly a_Collider":    {[]int{1}, 3},
		"a a_col floor-col collision_course": {[]int{3}, 1},
		"UCX_a":                              {[]int{1}, 0},
	} {
		m := withNodes(t, strings.Join(lists.Map(strings.Fields(names), func(name string) string { return `{"mesh": 0, "name": "` + name + `"}` }), ","))
		same(t, names, lists.Map(m.Mesh.Levels(), func(parts []*mesh.Part) int { return len(parts[0].Indices) / 6 }), want.cards)
		same(t, names+": warnings", len(m.Warnings), want.warnings)
		checkSound(t, m)
	}
}

func TestLevelsComeFromTheExtensionAndStandTogether(t *testing.T) {
	m := withNodes(t, `{"mesh": 0, "translation": [0, 5, 0], "extensions": {"MSFT_lod": {"ids": [1]}}}, {"mesh": 0, "translation": [9, 5, 0]}`)
	same(t, "the coarser level", m.Mesh.LODs[0].Mesh.Parts[0].Positions, m.Mesh.Parts[0].Positions)
}

func TestInstancesAndJointsPlaceVertices(t *testing.T) {
	m := withNodes(t, `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}`)
	same(t, "instances at the card's corners", []any{m.Triangles, m.Max}, []any{8, geom.Vec3{X: 2, Y: 2}})
	// Each vertex has joint 0 four times, with its two bytes of UV as the weights: none for the top left, and double for the bottom right.
	m = withNodes(t, `{"mesh": 0, "skin": 0}, {"scale": [3, 3, 3]}`, `"meshes"`, `"skins": [{"joints": [1]}], "meshes"`,
		`"POSITION": 0`, `"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3`, `"type": "VEC2"}`, `"type": "VEC2"}, {"componentType": 5121, "count": 4, "type": "VEC4"},
		{"bufferView": 0, "byteOffset": 12, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"}`)
	same(t, "skinned corners", m.Mesh.Parts[0].Positions[3:], [][3]float32{{6, 0, 0}, {3, 3, 0}, {0, 1, 0}})
}

const spot = `"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [0.5, 0.25, 0], "intensity": 24, "range": 7, "spot": {}}]}}, "scenes"`

func TestALightIsAsBrightFromEachExporter(t *testing.T) {
	const watts = 24 * 4 * math.Pi
	for generator, intensity := range map[string]float64{
		"THREE.GLTFExporter": 24, "a photometric one": 24 * 683, "Khronos glTF Blender I/O v4.2.57": 24 * 683, "Khronos glTF Blender I/O v1.7.33": watts,
	} {
		m := mustRead(t, `"scenes"`, strings.Replace(spot, "24", fmt.Sprint(intensity), 1), `"2.0"`, `"2.0", "generator": "`+generator+`"`,
			`"mesh": 0`, `"mesh": 0, "translation": [0, 5, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}`)
		same(t, generator, m.Mesh.Lights, []mesh.Light{{
			Colour: [3]float32{1, 0.5, 0}, Strength: 4, Range: 7, Radius: 0.16, Direction: geom.Vec3{Z: -1}, OuterCone: math.Pi / 4,
		}})
	}
}
