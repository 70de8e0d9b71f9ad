package model

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/geom"
)

// rig is a camera on a dolly. From 1 s to 3 s the dolly goes 4 m along X and turns a quarter to the left, and the lens widens.
const rig = `{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"],
	"nodes": [{"name": "dolly", "children": [1]}, {"name": "eye", "camera": 0, "translation": [0, 0, 2]}],
	"cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 1.5}}],
	"animations": [
		{"name": "go", "samplers": [{"input": 0, "output": 1, "interpolation": "LINEAR"}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
		{"name": "turn", "samplers": [{"input": 0, "output": 2}, {"input": 0, "output": 3}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}},
			{"sampler": 1, "target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/cameras/0/perspective/yfov"}}}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
		{"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
		{"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": 2, "type": "VEC4"},
		{"bufferView": 0, "byteOffset": 64, "componentType": 5126, "count": 2, "type": "SCALAR"},
		{"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 6, "type": "VEC3"}],
	"bufferViews": [{"buffer": 0, "byteLength": 144}], "buffers": [{"uri": "keys.bin", "byteLength": 144}]}`

func readRig(text, name string, clips ...string) (*Camera, error) {
	keys, _ := binary.Append(nil, binary.LittleEndian, []float32{ // floats can't fail
		1, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 1, 0, -math.Sqrt2 / 2, 0, -math.Sqrt2 / 2, 0.5, 1,
		9, 9, 9, 0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0, 0, 9, 9, 9, // the cubic spline of (t - 1)²
	})
	return ReadCamera(fstest.MapFS{"a.gltf": {Data: []byte(text)}, "keys.bin": {Data: keys}}, "a.gltf", name, clips)
}

func TestACameraFollowsEachKindOfSampler(t *testing.T) {
	for sampler, x := range map[string]func(s float64) float64{
		`1, "interpolation": "LINEAR"`:      func(s float64) float64 { return 2 * s },
		`1, "interpolation": "STEP"`:        func(s float64) float64 { return 4 * math.Floor(s/2) },
		`4, "interpolation": "CUBICSPLINE"`: func(s float64) float64 { return s * s },
	} {
		c, err := readRig(strings.Replace(rig, `1, "interpolation": "LINEAR"`, sampler, 1), "")
		if err != nil || c.Start != 1 || c.End != 3 || c.Aspect != 1.5 {
			t.Fatalf("%+v, %v", c, err)
		}
		for time := 0.0; time <= 4; time += 0.25 {
			s := min(max(time-1, 0), 2)
			sin, cos := math.Sincos(s * math.Pi / 4)
			if place, fov := c.At(time); place.Origin.Dist(geom.Vec3{X: x(s) + 2*sin, Z: 2 * cos}) > 1e-6 || math.Abs(fov-0.5-s/4) > 1e-6 {
				t.Errorf("with %s at %g s it is at %v, and sees %g", sampler, time, place.Origin, fov)
			}
		}
	}
	if c, err := readRig(rig, "eye", "go"); err != nil {
		t.Error(err)
	} else if place, fov := c.At(3); place.Origin != (geom.Vec3{X: 4, Z: 2}) || fov != 0.5 {
		t.Errorf("one clip alone leaves it at %v, seeing %g", place.Origin, fov)
	}
}

func TestAConstraintThatBlenderLeavesOutIsWarnedOf(t *testing.T) {
	old := strings.Replace(rig, `"version"`, `"generator": "Khronos glTF Blender I/O v3.4.50", "version"`, 1)
	for text, want := range map[string]bool{old: true, rig: false, strings.Replace(old, `0, "path": "rotation"`, `1, "path": "rotation"`, 1): false} {
		if c, err := readRig(text, ""); err != nil || (c.Warning != "") != want {
			t.Errorf("%+v and %v, for %s", c, err, text)
		}
	}
}

func TestACameraThatCantBeUsedSaysWhy(t *testing.T) {
	for _, c := range []struct{ from, to, name, clip, want string }{
		{`"camera": 0, `, ``, "", "", "tick Cameras"},
		{`"children"`, `"camera": 0, "children"`, "", "", `choose from "dolly", "eye" with the key camera`},
		{"", "", "eyes", "", `did you mean "eye"?`},
		{"", "", "", "trun", `did you mean "turn"?`},
		{`"rotation"`, `"translation"`, "", "", `choose from "go", "turn" with the key clip`},
		{`"perspective": {`, `"orthographic": {`, "", "", "not a perspective one"},
		{`"camera": 0, `, `"camera": 0, "children": [0], `, "", "", "they form a ring"},
		{`"LINEAR"`, `"CUBICSPLINE"`, "", "", "2 times and 2 values"},
		{`"LINEAR"`, `"SMOOTH"`, "", "", "no interpolation"},
		{`[{"bufferView": 0, `, `[{"bufferView": 0, "byteOffset": 4, `, "", "", "out of order"},
		{`"count": 2`, `"count": 600000`, "", "", "past the limit"},
		{"KHR_draco_mesh_compression", "EXT_meshopt_compression", "", "", "without compression"},
		{"keys.bin", "gone.bin", "", "", "is missing"},
	} {
		if _, err := readRig(strings.Replace(rig, c.from, c.to, 1), c.name, strings.Fields(c.clip)...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}

func FuzzReadCamera(f *testing.F) {
	f.Add(rig)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := readRig(text, "")
		if err != nil {
			return
		} else if !(c.Start <= c.End) {
			t.Fatalf("it runs from %g to %g s", c.Start, c.End)
		}
		for _, time := range []float64{c.Start - 1, c.Start, (c.Start + c.End) / 2, c.End, c.End + 1} {
			c.At(time)
		}
	})
}
