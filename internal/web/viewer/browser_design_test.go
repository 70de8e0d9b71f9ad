package viewer

import (
	"maps"
	"net/http"
	"strings"
	"testing"
)

func aSavedCourseShowsItsWarnings(t *testing.T, v visit) {
	v.Click("[aria-controls=audit]")
	if text := v.Text("#audit"); !strings.HasPrefix(text, `lane.golf:6:1: "windmill" is not a known record`) || v.Text("#warning-count") != "1" {
		t.Errorf("the tab counts %q warnings, and says:\n%s", v.Text("#warning-count"), text)
	}
	v.Click("[aria-controls=design]")
}

// marks returns the fields that are marked as invalid, each with its value and its description.
func (v visit) marks() (marks map[string]string) {
	v.Eval(`Object.fromEntries([...document.querySelectorAll("[aria-invalid=true]")].map(field =>
		[field.id, field.value + " | " + byId(field.getAttribute("aria-describedby")).innerText]))`, &marks)
	return marks
}

func refusedValuesAreMarked(t *testing.T, v visit) {
	want := map[string]string{}
	check := func(when string) {
		t.Helper()
		if got := v.marks(); !maps.Equal(got, want) {
			t.Errorf("%s the marks are %q, not %q", when, got, want)
		}
	}
	refuse := func(id, value, reason string) {
		t.Helper()
		v.Fill("#"+id, value)
		v.Wait(`byId("` + id + `").ariaInvalid === "true"`)
		want[id] = value + " | " + reason
		check("after " + value)
	}
	// The page refuses the first, the route the second and the generator the third.
	refuse("relief", "101", "Relief: must be from 0 to 100 m")
	refuse("seed", "9999999999999999999", `Seed: a seed is a whole number of up to 18 digits, not "9999999999999999999"`)
	refuse("hole-count", "1", "Holes: no course could be made with this")

	v.shows(v.after("the old count", func() { v.Fill("#hole-count", "2") }))
	delete(want, "hole-count")
	check("with the count put right")
	v.shows(v.after("the reset", func() { v.Click("#reset") }))
	clear(want)
	if check("after Reset"); !v.is(`byId("seed").value === "1"`) {
		t.Error("Reset leaves the refused seed in its field")
	}

	// Here the generator's error names the key.
	v.post("tweak", `{"relief": 101, "theme": "desert"}`, http.StatusOK, "")
	v.Wait(`byId("relief").ariaInvalid === "true"`)
	want["relief"] = "101 | Relief: must be from 0 to 100 m, not 101"
	check("with one bad value of two")
}
