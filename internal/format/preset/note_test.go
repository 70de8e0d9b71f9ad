package preset

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func TestTheNoteSaysWhichWayAHeadingFaces(t *testing.T) {
	// Each axis is given as its bearing from X towards the other level axis, with the sense of a turn.
	for _, e := range []struct {
		engine, axis   string
		other          int
		bearing, sense float64
	}{{"godot", "+Z", 2, 90, -1}, {"web", "+Z", 2, 90, -1}, {"unity", "+Z", 2, 90, -1}, {"blender", "-Y", 1, -90, 1}, {"unreal", "+Y", 1, 90, 1}} {
		out := sketch(t, Options{Engine: e.engine, Markers: true, Without: []string{"terrain", "colliders", "camera"}})
		if note := string(out.Files["README.md"]); !strings.Contains(note, "a thing that faces "+e.axis) {
			t.Errorf("%s's note doesn't give the axis %s:\n%s", e.engine, e.axis, note)
		}
		var f facts
		if err := json.Unmarshal(out.Files["export.json"], &f); err != nil {
			t.Fatal(err)
		}
		h := f.Holes[0] // whose cup lies straight ahead of its tee
		sin, cos := math.Sincos((e.bearing + e.sense*h.Heading) * math.Pi / 180)
		a, b := h.Cup[0]-h.Tee[0], h.Cup[e.other]-h.Tee[e.other]
		if ahead := (a*cos + b*sin) / math.Hypot(a, b); ahead < 0.9 {
			t.Errorf("in %s the tee faces %.0f° from its cup", e.engine, math.Acos(ahead)*180/math.Pi)
		}
	}
}

func TestTheNoteHidesOnlyTerrainThatIsThere(t *testing.T) {
	for without, want := range map[string]bool{"terrain": false, "water": true} {
		out := must(Make(t.Context(), lopsided(t), Options{Engine: "unity", Detail: "low", Markers: true, Without: []string{without}}))(t)
		if note := string(out.Files["README.md"]); strings.Contains(note, "so hide it") != want {
			t.Errorf("without %s, the note is:\n%s", without, note)
		}
	}
}
