package gltf

import (
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// slide returns a track that is at X = 0 a quarter of the way through, and at X = 2 half a period later.
func slide(period float64) *pose.Track {
	return &pose.Track{Period: period, Positions: []pose.Key[geom.Vec3]{{Time: period / 4}, {Time: 3 * period / 4, Value: geom.Vec3{X: 2}}}}
}

func TestMotionFollowsTheFlythroughAndLoopsWithEveryTrack(t *testing.T) {
	flight := &camera.Flight{FieldOfView: 0.8, Step: 1, Shots: []camera.Shot{{Kind: camera.Opening, End: 1}}}
	flight.Positions, flight.Targets = slices.Repeat([]geom.Vec3{{Z: 1}}, 9), make([]geom.Vec3, 9)
	encode(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "still"}}}, Options{Flight: flight}).wantAt("animations.2", `null`)

	f := encode(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "a", Track: slide(4)}, {Name: "b", Track: slide(6)}}}, Options{Flight: flight})
	f.wantAt("animations.0.name", `"flythrough"`)
	f.wantAt("animations.2.name", `"motion"`)
	f.wantAt("nodes.0", `{"name": "a", "translation": [1, 0, 0]}`)
	f.wantAt("animations.2.channels.1", `{"sampler": 1, "target": {"node": 1, "path": "translation"}}`)
	f.wantAt("animations.2.samplers.1.extras", `{"period": 6}`)
	f.want("the quicker's times", f.values("animations.2.samplers.0.input"), []float64{0, 1, 3, 5, 7, 9, 11, 12})
	f.want("the slower's times", f.values("animations.2.samplers.1.input"), []float64{0, 1.5, 4.5, 7.5, 10.5, 12})
	f.want("its positions", f.values("animations.2.samplers.1.output"), []float64{1, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0, 1, 0, 0})
}

func TestTheLoopIsTheLeastCommonMultipleOrTheNearestThingToIt(t *testing.T) {
	for want, periods := range map[float64][]float64{
		2.1: {0.3, 0.7}, 60: {3, 4, 5}, 120: {40, 60}, 500: {500, 7},
		113: {1, 1 / math.Pi}, // 355/113 is the best approximation of π in reach
	} {
		if got := loopDuration(periods); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v loop in %v s, not %v", periods, got, want)
		}
	}
}

func TestLevelsOfDetailAppearOnlyWhenAskedFor(t *testing.T) {
	coarse := &mesh.Mesh{Name: "coarse", Parts: []*mesh.Part{tile(&mesh.Material{})}}
	fine := &mesh.Mesh{Parts: []*mesh.Part{tile(&mesh.Material{})}, LODs: []mesh.LOD{{Mesh: coarse, Below: 80}, {Below: 2}}}
	scene := &mesh.Scene{Roots: []*mesh.Node{{Name: "oak", Mesh: fine}, {Name: "elm", Mesh: fine}}}
	f := encode(t, scene, Options{NoSun: true})
	f.wantAt("nodes", `[{"name": "oak", "mesh": 0}, {"name": "elm", "mesh": 0}]`)
	f.wantAt("meshes.1", `null`)
	f.wantAt("materials.1", `null`)

	f = encode(t, scene, Options{LODs: true})
	f.wantAt("nodes.0", `{"name": "oak", "mesh": 0, "children": [1, 2]}`)
	f.wantAt("nodes.1", `{"name": "oak_LOD1", "mesh": 1, "extras": {"lod": 1, "below_pixels": 80}}`)
	f.wantAt("nodes.2", `{"name": "oak_LOD2", "extras": {"lod": 2, "below_pixels": 2}}`)
	f.wantAt("nodes.4.mesh", `1`)

	f = encode(t, scene, Options{LODs: true, Compact: true})
	f.wantAt("nodes.0.children", `[1, 2]`)
	f.wantAt("nodes.1.name", `"oak_instances_LOD1"`)
	f.want("its instances", len(f.values("nodes.1.extensions.EXT_mesh_gpu_instancing.attributes.SCALE")), 2*3)
}

func TestAMirroredNodeIsNotInstancedAndAZeroScaleIsKept(t *testing.T) {
	m := &mesh.Mesh{Parts: []*mesh.Part{tile(&mesh.Material{})}}
	f := encode(t, &mesh.Scene{Roots: []*mesh.Node{
		{Name: "a", Mesh: m}, {Name: "b", Mesh: m}, {Name: "mirrored", Mesh: m, Scale: geom.Vec3{X: -1, Y: 1, Z: 1}},
		{Name: "vanished", Track: &pose.Track{Period: 1, Scales: []pose.Key[geom.Vec3]{{}}}},
	}}, Options{Compact: true})
	f.wantAt("nodes.1.name", `"mirrored"`)
	f.wantAt("nodes.2.scale", `[0, 0, 0]`)
}

func TestABadTrackOrLevelIsRefusedByItsNodesName(t *testing.T) {
	for want, n := range map[string]*mesh.Node{
		`"gate", a track's period`: {Name: "gate", Track: slide(0)},
		`"oak", level of detail 2`: {Name: "oak", Mesh: &mesh.Mesh{LODs: []mesh.LOD{{Below: 10}, {Below: 20}}}},
	} {
		err := Encode(t.Context(), io.Discard, &mesh.Scene{Roots: []*mesh.Node{{Children: []*mesh.Node{n}}}}, Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, with no %s", err, want)
		}
	}
}

func TestTracksThatAreAlikeShareTheirKeys(t *testing.T) {
	f := encode(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "a", Track: slide(4)}, {Name: "b", Track: slide(4)}}}, Options{})
	f.want("the second sampler", f.get("animations.0.samplers.1"), f.get("animations.0.samplers.0"))
	f.wantAt("accessors.2", `null`)
}

func TestOnlyALoopThatJumpsIsWarnedOf(t *testing.T) {
	for period, want := range map[float64]string{7: "", 41.3: "gate has a period of 41.3 s"} {
		got := ""
		encode(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "gate", Track: slide(period)}, {Name: "flag", Track: slide(3)}}}, Options{Warn: func(s string) { got += s }})
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("a period of %v s gives the warning %q", period, got)
		}
	}
}

func TestATrackThatPlaysOnceGoesWithTheFlightAndTheShotsThatShowIt(t *testing.T) {
	flight := &camera.Flight{FieldOfView: 0.8, Step: 1, Shots: []camera.Shot{{Kind: camera.Opening, End: 1}, {Kind: camera.Hole, Hole: 1, Start: 1, End: 3}}}
	flight.Positions, flight.Targets = slices.Repeat([]geom.Vec3{{Z: 1}}, 9), make([]geom.Vec3, 9)
	roll := &pose.Track{Once: true, Positions: []pose.Key[geom.Vec3]{{Time: 2, Value: geom.Vec3{X: 4}}, {Time: 4, Value: geom.Vec3{X: 8}}}}
	f := encode(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "ball", Track: roll}}}, Options{Flight: flight})
	f.wantAt("nodes.0", `{"name": "ball", "translation": [4, 0, 0]}`)
	f.want("its times in the flight", f.values("animations.0.samplers.2.input"), []float64{0, 2, 4})
	f.want("its places", f.values("animations.0.samplers.2.output"), []float64{4, 0, 0, 4, 0, 0, 8, 0, 0})
	f.wantAt("animations.1.channels.2", `null`)
	f.want("its times in the shot", f.values("animations.2.samplers.2.input"), []float64{0, 1, 2})
	f.want("its places there", f.values("animations.2.samplers.2.output"), []float64{4, 0, 0, 4, 0, 0, 6, 0, 0})
	f.wantAt("animations.2.extras", `{"scene_time": 1}`)
	f.wantAt("animations.3", `null`)
	later := Clip{Name: "later", Seconds: 1, Aspect: 1, From: 7, To: 8, At: func(float64) View { return View{Rotation: pose.Yaw(0), FOV: 1} }}
	f = encode(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "ball", Track: roll}}}, Options{Clips: []Clip{later}})
	f.want("its places in a shot after its roll", f.values("animations.0.samplers.2.output"), []float64{8, 0, 0, 8, 0, 0})
	if late := roll.At(pose.Identity(), 1e4).Position; late.X != 8 {
		t.Errorf("long after its last key the ball is at %v", late)
	}
}
