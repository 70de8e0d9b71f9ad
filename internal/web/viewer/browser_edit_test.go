package viewer

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

// A pixel is a point of the window.
type pixel struct{ X, Y float64 }

// pixelSlack is how far, in metres, a thing may land from the point that a pointer was aimed at.
const pixelSlack = 0.2

// pixelOf returns where the ground at the designer's x and y shows.
func (v visit) pixelOf(x, y float64) (at pixel) {
	p := v.world(x, y)
	v.Eval(fmt.Sprintf("stage.project([%g, %g, %g])", p.X, v.edition().Ground.At(p), p.Z), &at)
	return at
}

// mouse sends one event of the main button: "Pressed", "Moved" or "Released".
func (v visit) mouse(what string, at pixel) {
	v.Send("Input.dispatchMouseEvent", map[string]any{"type": "mouse" + what, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
}

// touch sends one event of some fingers: "Start", "Move" or "End".
func (v visit) touch(what string, fingers ...pixel) {
	points := []any{}
	for id, at := range fingers {
		points = append(points, map[string]any{"id": id, "x": at.X, "y": at.Y})
	}
	v.Send("Input.dispatchTouchEvent", map[string]any{"type": "touch" + what, "touchPoints": points})
}

// edited makes a gesture, and returns once the page shows what came of it.
func (v visit) edited(what string, gesture func()) {
	v.t.Helper()
	was := v.edition().number
	gesture()
	v.Wait(fmt.Sprintf(`viewer.editor.outbox.entries.length === 0 && (viewer.edition > %d || byId("edit-status").innerText.startsWith("Not done"))`, was))
	if v.edition().number == was {
		v.t.Fatalf("%s: %s", what, v.Text("#edit-status"))
	}
	v.Wait(`!byId("save").disabled`)
}

func (v visit) says(selector, words string) {
	v.t.Helper()
	v.Wait(fmt.Sprintf("document.querySelector(%q).textContent.includes(%q)", selector, words))
}

// startEditing presses E, and looks down on the meadow with the designer's y up the screen.
func (v visit) startEditing() {
	v.Press("e")
	v.Wait("viewer.editor.things.edition === viewer.edition")
	v.Eval(`byId("pins").hidden = true; stage.camera = {eye: [0, 34, 12], target: [0, 0, 0], fov: 0.7}; stage.redraw()`, nil)
}

func (v visit) checkTee(hole int, x, y, slack float64) {
	v.t.Helper()
	if tee := v.edition().Holes[hole-1].Tee.Plan(); tee.Dist(v.world(x, y)) > slack {
		v.t.Errorf("the tee of hole %d is at %v, not %v", hole, tee, v.world(x, y))
	}
}

func TestEditingInABrowser(t *testing.T) {
	t.Parallel()
	out := saveMeadow(t)
	v := visit{fixture: start(t, out, filepath.Dir(out))}
	v.saver.export = saveBare
	v.Page = webtest.Browser(t).OpenPhone(v.link, 400, 640) // which has a mouse and keys too
	v.SkipDrawing()
	v.load()
	v.startEditing()
	for _, step := range []func(*testing.T, visit){
		aHoleIsDraggedByMouse, aRefusedDragGoesBack, aBenchIsAddedDraggedAndTurnedByTouch, aHoleIsMovedByKeys,
		aHoleIsDrawn, editsAreUndoneAndRedone, editsOutliveAReloadAndANewSeed, theSavedRecipeMakesTheEditedCourse,
	} {
		step(t, v)
	}
}

func aHoleIsDraggedByMouse(t *testing.T, v visit) {
	from, to := v.pixelOf(6, 8), v.pixelOf(4.5, 9)
	v.moved(func() { v.Drag(from.X, from.Y, to.X, to.Y) }) // with nothing selected, a drag orbits
	v.Eval("stage.camera = was", nil)
	v.ClickAt(from.X, from.Y)
	v.says("#edit-title", "Hole 1")
	camera := v.camera()
	v.mouse("Pressed", from)
	v.mouse("Moved", to)
	v.says("#edit-status", "It fits")
	// The hole's own mesh is under the pointer before the server has done anything.
	if !v.is(fmt.Sprintf("stage.pickHole(%g, %g) === 1 && stage.pickHole(%g, %g) === 0", to.X, to.Y, from.X, from.Y)) {
		t.Error("the hole doesn't follow the pointer")
	}
	v.edited("the drag", func() { v.mouse("Released", to) })
	v.checkTee(1, 4.5, 7, pixelSlack)
	if v.says("#changes", "Move hole 1"); v.camera() != camera {
		t.Error("the drag moved the camera")
	}
}

func aRefusedDragGoesBack(t *testing.T, v visit) {
	before, from, to := v.edition(), v.pixelOf(4.5, 9), v.pixelOf(17, 8)
	v.mouse("Pressed", from)
	v.mouse("Moved", to)
	v.says("#edit-status", "hole 2")
	v.mouse("Released", to)
	v.says("#edit-speech", "Not done")
	if v.edition() != before || !v.is(fmt.Sprintf("stage.pickHole(%g, %g) === 1", from.X, from.Y)) {
		t.Errorf("the hole has not gone back; the page says %q", v.Text("#edit-status"))
	}
}

func aBenchIsAddedDraggedAndTurnedByTouch(t *testing.T, v visit) {
	for _, selector := range []string{"#edit-tab", "#palette [value=props]", "#kinds [value=bench]"} {
		v.Click(selector)
	}
	v.Wait("stage.inset.bottom < 200") // the sheet has given way
	v.edited("the tap", func() {
		v.touch("Start", v.pixelOf(20, 15))
		v.touch("End")
	})
	v.says("#edit-title", "Bench")
	id := strings.Fields(v.Text("#edit-title"))[2]
	from, to := v.pixelOf(20, 15), v.pixelOf(21, 19)

	// A second finger makes a pinch of a drag.
	v.moved(func() {
		v.touch("Start", from)
		v.touch("Move", to)
		v.touch("Start", to, pixel{to.X - 60, to.Y})
		v.touch("Move", to, pixel{to.X - 90, to.Y})
		v.touch("End")
	})
	if v.Eval("stage.camera = was; stage.redraw()", nil); v.is("viewer.editor.tool.gesture || viewer.editor.outbox.entries.length") {
		t.Error("a pinch moved the bench")
	}
	v.edited("the finger's drag", func() {
		v.touch("Start", from)
		v.touch("Move", to)
		v.touch("End")
	})
	var knob pixel
	v.Wait(`stage.canvas.ariaBusy === "false"`)
	v.Eval(`(box => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))(byId("turn-handle").firstChild.getBoundingClientRect())`, &knob)
	v.edited("the turn", func() {
		v.touch("Start", knob)
		v.touch("Move", v.pixelOf(12, 19))
		v.touch("End")
	})
	if bench := v.edition().catalogue().byID[id]; bench.At.Plan().Dist(v.world(21, 19)) > pixelSlack || math.Remainder(*bench.Facing-270, 360) != 0 {
		t.Errorf("the bench is at %v, facing %g", bench.At, *bench.Facing)
	}
}

func aHoleIsMovedByKeys(t *testing.T, v visit) {
	camera, before := v.camera(), v.edition().Holes[1]
	v.Press("b")
	v.says("#edit-speech", "Hole 2")
	v.Eval(fmt.Sprintf("stage.halt(); stage.camera = {eye: [0, %g, %g], target: [0, 0, 0], fov: 0.7}", camera.Eye.Y, camera.Eye.Z), nil)
	for _, key := range []string{"ArrowUp", "Escape", "ArrowRight", "ArrowRight", "r"} {
		v.Press(key)
	}
	v.says("#edit-speech", "Moved 0.50 m, turned 15° right. It fits.")
	v.edited("Enter", func() { v.Press("Enter") })
	after := v.edition().Holes[1]
	middle := before.Tee.Plan().Add(before.Cup.Plan()).Scale(0.5)
	want := before.Tee.Plan().Sub(middle).Rotate(-15 * math.Pi / 180).Add(middle).Add(geom.Vec2{X: 0.5})
	if after.Tee.Plan().Dist(want) > 0.01 {
		t.Errorf("the tee went from %v to %v, not %v", before.Tee, after.Tee, want)
	}
}

func aHoleIsDrawn(t *testing.T, v visit) {
	v.Click("#edit-tab")
	v.Click("#palette [value=holes]")
	v.Wait("stage.inset.bottom < 200")
	for _, at := range []pixel{v.pixelOf(8, 16), v.pixelOf(12, 18)} {
		v.ClickAt(at.X, at.Y)
	}
	for range 12 {
		v.Press("ArrowRight")
	}
	v.Press(" ")
	v.says("#edit-status", "It fits")
	if !v.is(`byId("edit-numbers").value === "2"`) {
		t.Error("it is not offered the place between the two holes")
	}
	v.edited("the line", func() { v.Click("#edit-confirm") })
	v.checkTee(2, 8, 16, pixelSlack)
	if holes := v.edition().Holes; len(holes) != 3 || holes[1].Cup.Plan().Dist(v.world(15, 18)) > pixelSlack {
		t.Errorf("there are %d holes, and the second's cup is at %v", len(holes), holes[1].Cup)
	}
	v.says("#edit-title", "Hole 2")
}

func editsAreUndoneAndRedone(t *testing.T, v visit) {
	last := v.edition().Course
	const control = 2
	v.edited("Ctrl+Z", func() {
		v.Send("Input.dispatchKeyEvent", map[string]any{"type": "keyDown", "key": "z", "modifiers": control})
	})
	v.says("#edit-status", "Undone: Draw hole 2")
	if !v.is("stage.course.holes.length === 2") {
		t.Error("the page still has the hole")
	}
	if v.edited("redo", func() { v.Click("#redo") }); v.edition().Course != last || !v.is(`byId("redo").disabled`) {
		t.Error("redo doesn't lead back to the last course")
	}
	v.Click("#edit-tab")
	if v.edited("the oldest entry", func() { v.Click("#changes > :last-child button") }); v.edits().Done != 0 {
		t.Errorf("the oldest entry leaves %d edits", v.edits().Done)
	}
	v.says("#edit-status", "Undone: Move hole 1, and 5 edits after it.")
	if v.edited("the newest entry", func() { v.Click("#changes > :first-child button") }); v.edition().Course != last {
		t.Error("the newest entry doesn't lead back to the last course")
	}
}

func editsOutliveAReloadAndANewSeed(t *testing.T, v visit) {
	edited := v.edition()
	v.Reload()
	v.load()
	v.Click("[aria-controls=design]")
	v.Fill("#seed", "5")
	v.Click("#drop-cancel")
	v.Wait(`byId("seed").value === "1"`)
	if v.edition() != edited || !v.is(`stage.course.holes.length === 3 && !byId("unsaved").hidden && byId("changes").children.length === 7`) {
		t.Errorf("the edits are gone: %s", v.Text("#changes"))
	}
}

func theSavedRecipeMakesTheEditedCourse(t *testing.T, v visit) {
	edited := v.edition()
	v.askToReplace()
	v.Click("#save-replace")
	v.says("#news", "Saved to")
	v.Wait(`byId("unsaved").hidden`)
	checkRemade(t, filepath.Join(v.saveDir, "out"))

	// The folder that is watched now has the same course, which costs no history.
	s := v.await("the folder", func(s state) bool { return s.Locked["holes"] != "" })
	if v.edition() != edited || s.Edits.Count != 6 || s.Edits.Outdated {
		t.Errorf("after saving over the folder, the edits are %+v", s.Edits)
	}
}
