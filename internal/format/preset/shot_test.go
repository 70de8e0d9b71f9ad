package preset

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/format/model"
)

// withShots returns a bare preset that has a stretch of the flight, and then a shot that zooms, rolls and ends looking straight down.
func withShots(t *testing.T, engine string) (Output, edit.Edit) {
	dir := save(t, t.TempDir(), map[string][]byte{"shots.toml": []byte(`
		[[shot]]
		from = 9
		to = 11
		seconds = 1
		[[shot]]
		name = "crane"
		seconds = 1.51
		keys = [{ eye = [3, 4, 9], target = [0, 0, 0], lens = 20, roll = -15 }, { eye = [0, 12, 0], target = [0, 0, 0], lens = 50, roll = 30 }]`)})
	takes := must(must(edit.Read(filepath.Join(dir, "shots.toml")))(t).Cut(lopsided(t).Flight, nil))(t)
	return sketch(t, Options{Engine: engine, Shots: takes, Without: []string{"terrain", "plants", "structures", "walkways", "landmarks", "colliders"}}), takes
}

func TestShotsAreClipsWithCamerasOfTheirOwn(t *testing.T) {
	t.Parallel()
	var outputs []Output
	for _, engine := range []string{"godot", "web"} {
		out, takes := withShots(t, engine)
		outputs = append(outputs, out)
		var names []string
		for _, a := range readGLB(t, out.Files["course.glb"]).Animations {
			names = append(names, a.Name)
		}
		if names[0] != "flythrough" || !slices.Contains(names, "shot_01") || !strings.Contains(string(out.Files["README.md"]), "| `shot_crane` | `camera_crane` | 1 | 1.51 |") {
			t.Errorf("%s has the clips %v, and the note %s", engine, names, out.Files["README.md"])
		}
		path := filepath.Join(save(t, t.TempDir(), out.Files), "course.glb")
		for _, take := range takes {
			c := must(model.OpenCamera(path, "camera_"+take.Name, nil))(t)
			for _, time := range []float64{0, 0.5, take.Length} {
				want := take.Camera(time)
				_, up, forward := want.Axes()
				if place, fov := c.At(time); place.Origin.Dist(want.Eye)+place.Y.Dist(up)+place.Z.Add(forward).Len()+math.Abs(fov-want.FOV) > 1e-4 {
					t.Errorf("at %g s %s is %+v and sees %g, not %+v", time, take.Name, place, fov, want)
				}
			}
		}
	}
	validate(t, outputs...)
}

// A timeline is what Blender shows on each frame.
type timeline struct {
	Poses []struct {
		Time, FOV float64
		Eye, Up   geom.Vec3
	}
	Probes []probe
}

func timelineOf(t *testing.T, out Output) timeline {
	return ask[timeline](t, blender(t, save(t, t.TempDir(), out.Files), "open_course.py", script(t, "cut.py")))
}

func TestOneHoleMovesInBlenderAsItDoesInItsShot(t *testing.T) {
	t.Parallel()
	c := lopsided(t)
	got := timelineOf(t, sketch(t, Options{Engine: "blender", Hole: 3, Without: []string{"terrain", "plants", "structures", "walkways", "landmarks"}}))
	for i := range got.Probes {
		got.Probes[i].Time += c.Flight.Shots[5].Start
	}
	checkProbes(t, c, got.Probes, "")
	checkProbes(t, c, got.Probes, "_collider")
}

func TestBlenderCutsTheShotsTogether(t *testing.T) {
	t.Parallel()
	out, takes := withShots(t, "blender")
	got := timelineOf(t, out)
	if len(got.Poses) != 76 {
		t.Errorf("it plays %d frames", len(got.Poses))
	}
	for i, p := range got.Probes {
		take, _, _ := takes.At(p.Time)
		got.Probes[i].Time = take.Clock(p.Time - take.Start)
	}
	checkProbes(t, lopsided(t), got.Probes, "")
	for _, pose := range got.Poses {
		take, _, _ := takes.At(pose.Time)
		want := take.Camera(pose.Time - take.Start)
		if _, up, _ := want.Axes(); toWorld("blender", pose.Eye).Dist(want.Eye) > 0.002 || toWorld("blender", pose.Up).Dist(up) > 0.002 || math.Abs(pose.FOV-want.FOV) > 0.002 {
			t.Fatalf("the camera is %+v, not %+v", pose, want)
		}
	}
}
