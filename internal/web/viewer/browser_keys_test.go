package viewer

import (
	"fmt"
	"testing"
)

// keyDown sends a key's press, or one of the repeats that follow while it is held.
func (v visit) keyDown(key string, repeat bool) { v.sendKey("keyDown", key, repeat) }
func (v visit) keyUp(key string)                { v.sendKey("keyUp", key, false) }

func (v visit) sendKey(kind, key string, repeat bool) {
	text := map[string]string{"Enter": "\r", " ": " "}[key]
	v.Send("Input.dispatchKeyEvent", map[string]any{"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": text[0], "autoRepeat": repeat})
}

func (v visit) is(condition string) (met bool) {
	v.Eval("Boolean("+condition+")", &met)
	return met
}

const (
	planIsOpen = `!byId("plan").hidden`
	isPlaying  = `byId("play").title === "Pause"`
)

func shortcutsWorkAfterAClick(t *testing.T, v visit) {
	for _, clicks := range [][]string{
		{"[aria-controls=holes]", "#hole-list button"}, {"#scrub"}, {"#overview"}, {"#show-help", "#help-close"},
	} {
		for _, selector := range clicks {
			v.Click(selector)
		}
		v.Eval(`window.presses = 0; document.activeElement.addEventListener("click", () => presses++, {once: true})`, nil)
		v.keyDown(" ", false)
		if !v.is(isPlaying) {
			t.Fatalf("after a click on %s, Space doesn't play", clicks)
		}
		v.keyDown(" ", true)
		v.keyUp(" ")
		if v.is("presses") {
			t.Errorf("after a click on %s, a held Space presses it again", clicks)
		}
		if v.Press("p"); !v.is(planIsOpen) {
			t.Errorf("after a click on %s, P doesn't open the plan", clicks)
		}
		marked := `document.querySelector("#hole-list [aria-current=true]")`
		v.Eval("void (window.marked = "+marked+")", nil)
		if v.Press("n"); v.is(planIsOpen + " || marked === " + marked) {
			t.Errorf("after a click on %s, N doesn't go to the next hole", clicks)
		}
	}

	v.Click("#scrub")
	var before float64
	v.Eval(`byId("scrub").valueAsNumber`, &before)
	if v.Press("ArrowRight"); !v.is(fmt.Sprintf(`byId("scrub").valueAsNumber > %g`, before)) {
		t.Error("the scrubber has lost its own keys")
	}
}

func aButtonReachedByKeyboardTakesSpace(t *testing.T, v visit) {
	v.Click("#show-scene")
	v.Press("Tab") // to Plan, which was clicked in an earlier step
	if v.Press(" "); !v.is(planIsOpen) || v.is(isPlaying) {
		t.Error("Space should press the button that Tab reached, and do nothing else")
	}
	v.Click("#show-scene")

	v.Click("[aria-controls=design]")
	v.Click("#theme")
	v.Press("Escape")
	if v.Press("p"); !v.is(planIsOpen) {
		t.Error("after a click on the menu of themes, P doesn't open the plan")
	}
	v.Click("#hole-count")
	if v.Press("p"); !v.is(planIsOpen) {
		t.Error("a key that is typed in a field is taken as a shortcut")
	}
	v.Click("#show-scene")
	v.Click("[aria-controls=design]")
}
