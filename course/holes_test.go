package course

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/layout"
)

// plankHoles returns a hole file with a straight hole of par 5 for each name.
func plankHoles(names ...string) (text string) {
	for _, name := range names {
		text += "name " + name + "\npar 5\ntile 1 4 0 0 4 1 0 4 1 0 0 0 0 0 0 0 0 0\ntee 1 .5 0 3.5\ncup 1 .5 0 .5\n"
	}
	return text
}

// holesReader returns the reader of a recipe, in a folder with a few hole files.
func holesReader(t *testing.T, recipe string) (j brief.Reader, warnings *[]string, err error) {
	t.Helper()
	files := fstest.MapFS{
		"in/r.toml":     {Data: []byte(recipe)},
		"in/abc.golf":   {Data: []byte("course Alphabet 3\n" + plankHoles("A", "B", "C"))},
		"in/z.golf":     {Data: []byte(plankHoles("Z"))},
		"in/bare.golf":  {Data: []byte("A title\n" + strings.SplitN(plankHoles("x"), "\n", 3)[2])},
		"in/short.golf": {Data: []byte(plankHoles("S") + "tee 1 0\n")},
		"in/many.golf":  {Data: []byte(strings.Repeat(plankHoles("M"), 361))},
	}
	r, err := ReadRecipeFS(files, "in/r.toml")
	if err == nil {
		r, err = r.resolved()
	}
	warnings = new([]string)
	log := &warningLog{recipe: &r, tell: func(message string) { *warnings = append(*warnings, message) }}
	return r.reader(log.add), warnings, err
}

func choose(t *testing.T, r brief.Reader, tighten int) ([]hole.Hole, brief.Brief, error) {
	var b brief.Brief
	err := r.ChooseHoles(t.Context(), &b, tighten)
	return lists.Map(b.Slots, func(s layout.Slot) hole.Hole { return s.Hole }), b, err
}

func chosenHoles(t *testing.T, recipe string, tighten int) []hole.Hole {
	t.Helper()
	j, _, err := holesReader(t, recipe)
	if err != nil {
		t.Fatal(err)
	}
	holes, _, err := choose(t, j, tighten)
	if err != nil {
		t.Fatal(err)
	}
	return holes
}

func TestTheRunningOrderTakesSlotsThenFilesThenNewHoles(t *testing.T) {
	for _, c := range []struct{ holes, want string }{
		{``, strings.Repeat("*", 18)},
		{`files = ["abc.golf", "z.golf"]`, "ABCZ"},
		{`files = ["abc.golf"], count = 2`, "AB"},
		{`files = ["abc.golf"], count = 5`, "ABC**"},
		{`files = ["many.golf"], count = 2`, "MM"},
		{`slot = [{file = "z.golf"}, {family = "hill"}, {file = "abc.golf"}]`, "Z*ABC"},
		{`slot = [{file = "abc.golf", pick = 3}, {}, {file = "abc.golf", pick = 1}]`, "C*A"},
		{`slot = [{hole = 3, file = "z.golf"}, {file = "abc.golf", pick = 2}]`, "**ZB" + strings.Repeat("*", 14)},
		{`files = ["abc.golf"], slot = [{hole = 2, file = "z.golf"}, {family = "Dog Leg"}]`, "AZ*BC"},
	} {
		j, _, err := holesReader(t, "holes = {"+c.holes+"}")
		if err != nil {
			t.Fatal(err)
		}
		order, _, err := j.RunningOrder()
		got := ""
		for _, e := range order {
			if e.Given == nil {
				got += "*"
			} else {
				got += e.Given.Name
			}
		}
		if err != nil || got != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.holes, got, err, c.want)
		}
	}
}

func TestEveryHoleGetsANameAndAPar(t *testing.T) {
	j, warnings, err := holesReader(t, `holes = {files = ["abc.golf", "bare.golf"], slot = [{name = "First"}, {par = 9}, {family = "hill", name = "Mine", par = 7}]}`)
	if err != nil {
		t.Fatal(err)
	}
	for tighten := range 2 {
		holes, b, err := choose(t, j, tighten)
		var got []string
		for _, h := range holes {
			got = append(got, fmt.Sprint(h.Name, " ", h.Par))
		}
		if diff := cmp.Diff([]string{"First 5", "B 9", "Mine 7", "C 5", "Hole 5 2"}, got); diff != "" || err != nil || !b.Generated || b.Name != "Alphabet" {
			t.Error(diff, err, b.Generated)
		}
	}
	if len(*warnings) != 1 || !strings.HasPrefix((*warnings)[0], "in/bare.golf:1:1: ") {
		t.Errorf("the warnings are %q", *warnings)
	}
}

func TestASlotNumberedPastTheEndIsWarnedOf(t *testing.T) {
	j, warnings, err := holesReader(t, `holes = {count = 2, slot = [{hole = 2, file = "abc.golf"}, {hole = 5, file = "z.golf"}]}`)
	if err == nil {
		_, _, err = j.RunningOrder()
	}
	if err != nil || len(*warnings) != 1 || !strings.Contains((*warnings)[0], "no hole 5 in a course of 2") {
		t.Errorf("got %q, %v", *warnings, err)
	}
}

func TestTheSampleCourseGoesByName(t *testing.T) {
	all := chosenHoles(t, `holes.files = ["sample"]`, 0)
	if one := chosenHoles(t, `holes.slot = [{file = "sample", pick = 18}]`, 0); len(all) != 18 || !cmp.Equal(one, all[17:]) {
		t.Errorf("got %d holes, and %d of them by a pick", len(all), len(one))
	}
}

func TestACentreLineIsInTheDesignersCoordinates(t *testing.T) {
	h := chosenHoles(t, `holes.slot = [{line = [[10, 20], [10, 24], [13, 24]], widths = [0.9], heights = [5, 5, 5.25]}]`, 0)[0]
	if want := (geom.Vec3{X: 3, Y: 0.25, Z: -4}); h.Cup.Sub(h.Tee) != want || h.Par < 2 {
		t.Errorf("the cup is %v from the tee, with a par of %d", h.Cup.Sub(h.Tee), h.Par)
	}
}

func TestNewHolesShrinkForASmallSiteAndWhenTightened(t *testing.T) {
	ground := func(recipe string, tighten int) (sum float64) {
		for _, h := range chosenHoles(t, "holes.count = 5\n"+recipe, tighten) {
			sum += holegen.Ground(h)
		}
		return sum
	}
	free, tightened, fitted := ground("", 0), ground("", 2), ground("site.size = [16, 15]", 0)
	if spare := 16*15 - 60 - 2*(16+15.0); tightened > 0.85*free || fitted > 1.05*spare {
		t.Errorf("5 holes take %.0f m² freely, %.0f tightened, and %.0f of a spare %.0f", free, tightened, fitted, spare)
	}
}

func TestFaultsInTheHolesRecipeNameTheirPlace(t *testing.T) {
	const line = "line = [[0, 0], [4, 0]]"
	for holes, want := range map[string]string{
		`count = 361`:                                         "r.toml:1:18: holes.count: a course has from 1 hole up to the limit of 360",
		`difficulty = 5`:                                      "holes.difficulty: must be from 0 to 1",
		`families = ["hill", "volcanoe"]`:                     `r.toml:1:30: holes.families: there is no family "volcanoe"; did you mean "volcano"?`,
		`files = ["many.golf"]`:                               "361 holes are given, past the limit of 360",
		`files = ["none.golf", "short.golf"]`:                 "in/short.golf:6:1: tee is missing 2 numbers",
		`files = ["deep/sample"]`:                             "in/deep/sample: file does not exist",
		`slot = [{file = "abc.golf", pick = 4}]`:              "r.toml:1:45: holes.slot.pick: there is no hole 4 in in/abc.golf, which has 3",
		`slot = [{file = "abc.golf", par = 4}]`:               "add pick = N",
		`slot = [{pick = 1}]`:                                 "needs a file",
		`slot = [{file = "z.golf", family = "hill"}]`:         "has a file too",
		`slot = [{file = "abc.golf"}, {hole = 2}]`:            "hole 2 has a slot already",
		`slot = [{widths = [1]}]`:                             "needs a line",
		`slot = [{line = [[0, 0]]}]`:                          "from 2 points",
		`slot = [{line = [[0, 0], [4, 0, 1]]}]`:               "a point is [x, y]",
		`slot = [{line = [[0, 0], [400, 0]]}]`:                "past the limit of 200 m",
		`slot = [{line = [[0, 0], [4, 0], [4, 0]]}]`:          "r.toml:1:43: holes.slot.line: point 3 is within 0.1 m",
		`slot = [{line = [[0, 0], [4, 0], [0, 0.2]]}]`:        "r.toml:1:35: holes.slot.line: point 2 turns too sharply",
		`slot = [{line = [[0,9],[5,9],[5,12],[2,12],[2,7]]}]`: "runs into itself near [",
		`slot = [{` + line + `, widths = [1, 2, 3]}]`:         "one for each of the line's 2 points",
		`slot = [{` + line + `, widths = [90]}]`:              "m wide, not 90",
		`slot = [{` + line + `, heights = [0]}]`:              "a height for each",
		`slot = [{` + line + `, heights = [0, 30]}]`:          "steeper than 45°",
	} {
		j, _, err := holesReader(t, "holes = {"+holes+"}")
		if err == nil {
			_, _, err = choose(t, j, 0)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\n got %v\nwant %s", holes, err, want)
		}
	}
}
