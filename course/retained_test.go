package course

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/audit"
)

const yard = `holes = {files = ["sample"], count = 3}
landmarks.count = 0
site.size = [30, 22]
terrain = {relief = 3, ponds = 1}
existing.tree = [{at = [16, 11], spread = 7, height = 12, species = "Oak"}, {at = [29.5, 20], spread = 4}]
existing.building = [{outline = [[-1, 1], [7, 1], [7, 4], [3, 4], [3, 8], [-1, 8]], ticket_office = true}]
`

func TestFaultsOfExistingThings(t *testing.T) {
	for text, want := range map[string]string{
		"existing.tree = [{at = [1, 1]}]":                             "needs a spread",
		"existing.tree = [{at = [1, 1], spread = 4, species='oaks'}]": `did you mean "oak"?`,
		"existing.tree = [{at = [1, 1], spread = 4, height = 90}]":    "height: must be from 1 to 45 m, not 90",
		"existing.building = [{outline = [[0, 0], [9, 0], [9, 1]]}]":  "must be at least 1.5 m wide",
	} {
		if got := faultsOf(text); !strings.Contains(got, want) {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
	for more, want := range map[string]string{
		"pond = [{centre = [21, 11], radius = 1}]":        "must keep 1.5 m from existing tree 1",
		"place = [{kind = 'bench', at = [15, 12]}]":       "would stand in existing tree 1",
		"pin = [{hole = 1, tee = [16, 9], heading = 90}]": "hole 1 is in the ground of existing tree 1",
		"stream = [{line = [[5, 20], [5, 6], [12, -2]]}]": "from existing building 1",
	} {
		if _, err := Generate(t.Context(), got(recipeFrom(yard+more))(t), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", more, err, want)
		}
	}
}

func TestExistingThingsAreReadFromLayers(t *testing.T) {
	circle := func(x, y, radius float64) string {
		return fmt.Sprintf("0\nCIRCLE\n8\nTREES\n10\n%v\n20\n%v\n40\n%v\n", x, y, radius)
	}
	drawing := "0\nSECTION\n2\nENTITIES\n" + circle(20, 30, 1) + circle(20, 30, 12) + circle(60, 30, 0.5) + circle(900, 0, 9) +
		"0\nLWPOLYLINE\n8\nHUT\n90\n3\n70\n1\n10\n5\n20\n5\n10\n25\n20\n5\n10\n5\n20\n20\n0\nENDSEC\n0\nEOF\n"
	r := got(got(ReadRecipeFS(fstest.MapFS{"plot.dxf": {Data: []byte(drawing)}, "r.toml": {Data: []byte(`units = "ft"
site.size = [100, 80]
existing.tree = [{file = "plot.dxf", layer = "trees", height = 30}, {at = [1, 2], spread = 9}]
existing.building = [{file = "plot.dxf", layer = "HUT", ticket_office = true}]`)}}, "r.toml"))(t).resolved())(t)
	trees := []TreeRecipe{{At: []float64{20, 30}, Spread: 24, Height: 30}, {At: []float64{1, 2}, Spread: 9}, {At: []float64{60, 30}, Spread: 19.685, Height: 30}}
	if diff := cmp.Diff(trees, r.Existing.Trees, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Error(diff)
	}
	if hut := r.settings().Retained().Buildings; len(hut) != 1 || !hut[0].TicketOffice || math.Abs(hut[0].Outline.Area()-150*0.3048*0.3048) > 1e-6 {
		t.Errorf("the buildings are %+v", hut)
	}
	if w := r.drawn.Warnings; len(w) != 1 || !strings.Contains(w[0].Message, "no crown for 1 tree, so a spread of 19.7 ft") {
		t.Errorf("the warnings are %v", w)
	}
}

func TestCheckWarnsAsGenerateWould(t *testing.T) {
	var levels strings.Builder
	for i := range 100 {
		fmt.Fprintln(&levels, 4*(i%10), 4*(i/10), map[bool]int{false: 50, true: 500}[i == 45])
	}
	r := got(ReadRecipeFS(fstest.MapFS{
		"levels.xyz": {Data: []byte(levels.String())},
		"trees.dxf":  {Data: []byte("0\nSECTION\n2\nENTITIES\n0\nPOINT\n8\nT\n10\n9\n20\n9\n0\nENDSEC\n0\nEOF\n")},
		"r.toml":     {Data: []byte("holes.count = 1\nsite.size = [30, 30]\nterrain.points = 'levels.xyz'\nexisting.tree = [{file = 'trees.dxf'}]")},
	}, "r.toml"))(t)
	var told []string
	err := r.Check(t.Context(), func(warning string) { told = append(told, warning) })
	if err != nil || len(told) != 2 || !strings.Contains(told[0], "no crown") || !strings.Contains(told[1], "line 46: the level 500") {
		t.Errorf("the warnings are %q, and the error %v", told, err)
	}
}

func TestExistingThingsAreKept(t *testing.T) {
	t.Parallel()
	c := mustGenerate(t, got(recipeFrom(yard))(t))
	oak, office, model := c.Retained.Trees[0], c.Retained.Buildings[0], modelOf(t, c)
	if x, y, _ := c.designers(oak.Position); x != 16 || y != 11 || oak.Species != "oak" || oak.Height != 12 || math.Abs(office.Outline.Area()-40) > 1e-6 {
		t.Fatalf("the course keeps %+v", c.Retained)
	}
	if gap := office.Outline.Gap(c.Gate.Forecourt); c.Gate.Kiosk != nil || gap > 2.5 {
		t.Errorf("the gate is %.1f m from the office, with the kiosk %v", gap, c.Gate.Kiosk)
	}
	if _, paved := model.OfficePath(); !paved {
		t.Error("no path leads to the office")
	}
	inside := func(p geom.Vec2, radius float64) bool {
		return p.Dist(oak.Position.Plan()) < oak.Spread/2+radius || office.Outline.Dist(p) < radius
	}
	for i, h := range c.Ground.Heights {
		if p := c.Ground.Point(i%c.Ground.Cols, i/c.Ground.Cols); inside(p, 0) && h != model.Existing.Heights[i] {
			t.Fatalf("the ground at %v has gone from %v to %v", p, model.Existing.Heights[i], h)
		}
	}
	for _, p := range c.Plants {
		if inside(p.Position.Plan(), p.Radius/2) {
			t.Errorf("%s is in the way", p.ID)
		}
	}
	for _, p := range c.Flight.Positions {
		if office.Outline.Dist(p.Plan()) < 0.6 && p.Y < office.Floor+office.Height+0.3 {
			t.Fatalf("the camera is in the office at %v", p)
		}
	}
	for _, run := range model.Fence() {
		for _, panel := range run.Panels() {
			if office.Outline.Contains(panel.A.Lerp(panel.B, 0.5)) {
				t.Errorf("the fence runs through the office at %v", panel)
			}
		}
	}

	dug := model
	dug.Existing = model.Ground.Crop(model.Ground.Bounds())
	for i := range dug.Existing.Heights {
		dug.Existing.Heights[i] += 0.05
	}
	overgrown := model
	overgrown.Retained.Trees = slices.Clone(model.Retained.Trees)
	overgrown.Retained.Trees[0].Position = c.Holes[1].Tee
	for want, err := range map[string]error{"the ground under existing tree 1 has moved by 0.05 m": audit.Check(dug, 1.5, 0), "runs into existing tree 1": audit.Check(overgrown, 1.5, 0)} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the audit says %v, not %s", err, want)
		}
	}

	dir := saved(t, c)
	mounded := got(revisedBy(t, dir, "revise.ground = [{centre = [19.5, 11], radius = 2.5, raise = 0.5}]\nrevise.move = [2]"))(t)
	if !reflect.DeepEqual(mounded.Retained, c.Retained) || mounded.Gate.Kiosk != nil {
		t.Errorf("a revision keeps %+v", mounded.Retained)
	}
	after, cut, fill := modelOf(t, mounded), 0.0, 0.0
	for i, h := range after.Ground.Heights {
		moved := float64(h-after.Existing.Heights[i]) * after.Ground.Cell * after.Ground.Cell
		cut, fill = cut+max(-moved, 0), fill+max(moved, 0)
	}
	if a := mounded.Audit; math.Abs(a.Cut-cut)+math.Abs(a.Fill-fill) > 0.01 {
		t.Errorf("the audit has a cut of %v and a fill of %v m³, and the ground %v and %v", a.Cut, a.Fill, cut, fill)
	}
	if _, paved := after.OfficePath(); !paved {
		t.Error("after a revision, no path leads to the office")
	}
	felled := got(revisedBy(t, dir, "existing.tree = [{at = [29.5, 20], spread = 4}]"))(t)
	if felled.Retained.Trees[0].ID != "existing_tree_02" || !slices.Contains(felled.Changes(), "existing tree 1 is no longer kept") {
		t.Errorf("a revision keeps %+v, and says %q", felled.Retained, felled.Changes())
	}
	if _, err := revisedBy(t, dir, "revise.remove = ['existing_tree_01']"); err == nil || !strings.Contains(err.Error(), "[[existing.tree]]") {
		t.Errorf("removing a tree by its id gives %v", err)
	}
}
