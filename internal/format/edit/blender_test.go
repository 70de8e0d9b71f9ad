package edit

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

func TestACameraKeyedInBlenderIsReproduced(t *testing.T) {
	dir := t.TempDir()
	script, err := filepath.Abs("testdata/keyed.py")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "blender"), "--background", "--factory-startup", "-noaudio", "--python-exit-code", "1", "--python", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "XDG_CONFIG_HOME="+dir, "XDG_CACHE_HOME="+dir)
	out, err := cmd.CombinedOutput()
	var poses map[string][]struct {
		Time, FOV      float64
		Eye, Ahead, Up geom.Vec3
	}
	if _, answer, _ := bytes.Cut(out, []byte("answer ")); err != nil || json.NewDecoder(bytes.NewReader(answer)).Decode(&poses) != nil {
		t.Fatalf("%v: %.3000s", err, out)
	}
	if text, _ := os.ReadFile(filepath.Join(dir, "curves.gltf")); !bytes.Contains(text, []byte("CUBICSPLINE")) {
		t.Error("Blender wrote no cubic spline")
	}
	takes := cutIn(t, dir, `shot = [
		{ name = "tracking", file = "sampled.glb", camera = "tracking" },
		{ name = "banking", file = "sampled.glb", camera = "banking" },
		{ name = "curved", file = "curves.gltf" }]`)
	for _, take := range takes {
		const reach = 5 // m, at which a turn of the camera is measured as a distance
		var eye, aim, lens float64
		for _, want := range poses[take.Name] {
			got := take.Camera(want.Time)
			_, up, ahead := got.Axes()
			eye, aim, lens = max(eye, got.Eye.Dist(want.Eye)), max(aim, reach*ahead.Dist(want.Ahead), reach*up.Dist(want.Up)), max(lens, math.Abs(got.FOV-want.FOV))
		}
		if take.Warning != "" && take.Name != "curved" {
			t.Errorf("%s turns by its keys, but: %s", take.Name, take.Warning)
		}
		t.Logf("%s: over %d moments the eye is within %.2f mm, and points %d m ahead and above within %.2f mm", take.Name, len(poses[take.Name]), 1000*eye, reach, 1000*aim)
		if !(eye < 0.01 && aim < 0.01 && lens < 1e-4) || len(poses[take.Name]) < 100 || math.Abs(take.Length-4) > 1e-5 {
			t.Errorf("%s is not as Blender has it: it lasts %g s, and its field of view is off by %g", take.Name, take.Length, lens)
		}
	}
}
