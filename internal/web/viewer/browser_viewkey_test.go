package viewer

import (
	"math"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/geom"
)

func itCopiesTheViewAsAKey(t *testing.T, v visit) {
	// This is how a page on plain HTTP finds the browser.
	v.Eval(`Object.defineProperty(navigator, "clipboard", {value: undefined, configurable: true});
		addEventListener("copy", ({target}) => (window.copied = target.value.slice(target.selectionStart, target.selectionEnd)))`, nil)
	for name, gesture := range map[string]func(){"the button": func() { v.Click("#copy-view") }, "K": func() { v.Press("k") }} {
		v.Eval(`window.copied = ""; stage.halt(); stage.canvas.focus(); stage.camera = {...stage.camera, eye: stage.camera.eye.map((x) => x + 1)}`, nil)
		gesture()
		v.Wait(`copied && document.activeElement === stage.canvas`)
		var line string
		v.Eval("copied", &line)
		var shot struct {
			Keys []struct {
				Eye, Target [3]float64
				Lens        float64
			}
		}
		if err := toml.Unmarshal([]byte("keys = [\n"+line+"\n"+line+"\n]"), &shot); err != nil {
			t.Fatalf("%s copies %q: %v", name, line, err)
		}
		key, want := shot.Keys[1], v.camera()
		off := func(p [3]float64, q geom.Vec3) bool { return q.Dist(geom.Vec3{X: p[0], Y: p[1], Z: p[2]}) > 0.001 }
		if off(key.Eye, want.Eye) || off(key.Target, want.Target) || math.Abs(2*math.Atan(20.25/2/key.Lens)-want.FOV) > 0.002 {
			t.Errorf("%s copies %q for the camera %+v", name, line, want)
		}
	}
	v.Eval(`delete navigator.clipboard; byId("view-key-notice").hidden = true`, nil)
}
