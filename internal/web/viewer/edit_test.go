package viewer

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// meadow has two short holes along its south side, and leaves the rest level and nearly empty.
const meadow = `name = "Meadow"
landmarks.count = 0
terrain = {relief = 0, ponds = 0, streams = 0}
site = {size = [24, 22], gate = [12, 0]}
plants = {trees.density = 0.15, shrubs.density = 0, flowers.density = 0, reeds.density = 0}
camera.style = "high"
holes.files = ["lane.golf", "lane.golf"]
pin = [{hole = 1, tee = [6, 6], heading = 0}, {hole = 2, tee = [18, 10], heading = 180, level = 0}]
`

const someModel = "../../../cmd/puttscape/testdata/format-2-theme/course/data/5f8d6e9a0563/flag.glb"

var meadowCourse = sync.OnceValues(func() (*course.Course, error) {
	recipe, err := course.ReadRecipeFS(fstest.MapFS{"meadow.toml": {Data: []byte(meadow)}, "lane.golf": {Data: []byte(lane("One"))}}, "meadow.toml")
	if err != nil {
		return nil, err
	}
	return course.Generate(context.Background(), recipe, course.Options{})
})

// saveMeadow saves the meadow in a new folder, as "out".
func saveMeadow(t *testing.T) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out")
	c, err := meadowCourse()
	if err == nil {
		_, err = c.Save(t.Context(), out)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// world returns the place in the world of the designer's x and y.
func (r *fixture) world(x, y float64) geom.Vec2 {
	return r.edition().model.Site.Frame().ToWorld(x, y, 0).Plan()
}

func (r *fixture) request(g gesture) string {
	text, _ := json.Marshal(editRequest{g, r.edition().number})
	return string(text)
}

// apply makes a gesture that must succeed, and returns the id of anything that it added.
func (r *fixture) apply(g gesture) string {
	r.t.Helper()
	var result editResult
	status, answer := r.send(http.MethodPost, r.address("edit"), r.request(g))
	if err := json.Unmarshal([]byte(answer), &result); status != http.StatusOK || err != nil {
		r.t.Fatalf("%+v: status %d, %s", g, status, answer)
	}
	return result.ID
}

func (r *fixture) travelTo(step int) {
	r.t.Helper()
	r.post("history", fmt.Sprintf(`{"edition": %d, "to": %d}`, r.edition().number, step), http.StatusOK, "")
}

func (r *fixture) saveAs(name string) string {
	r.t.Helper()
	r.post("save", fmt.Sprintf(`{"name": %q, "edition": %d, "replace": true}`, name, r.edition().number), http.StatusOK, "")
	return filepath.Join(r.saveDir, name)
}

func (r *fixture) edits() editsState {
	s, _ := r.state()
	return s.Edits
}

// checkRemade makes a saved course again from its recipe.toml, as generate does, and compares every file.
func checkRemade(t *testing.T, dir string) {
	t.Helper()
	recipe, err := course.ReadRecipe(filepath.Join(dir, folder.Recipe))
	if err != nil {
		t.Fatal(err)
	}
	again, err := course.Generate(t.Context(), recipe, course.Options{})
	if err != nil {
		t.Fatal(err)
	}
	files, err := again.Files()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if saved, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(saved, files[name]) {
			t.Errorf("the recipe makes another %s than the one that was saved (%v)", name, err)
		}
	}
}

func TestEditing(t *testing.T) {
	t.Parallel()
	out := saveMeadow(t)
	r := start(t, out, filepath.Dir(out))
	r.saver.export = saveBare
	for _, step := range []func(*testing.T, *fixture){
		badGesturesChangeNothing, thingsAreAddedMovedAndDeleted, aForgottenCourseIsMadeAgain,
		gesturesBetweenSavesShareALetter, nothingDropsUnsavedEditsUnasked, aRecipesCourseIsEditedToo,
	} {
		step(t, r)
	}
}

func badGesturesChangeNothing(t *testing.T, r *fixture) {
	onHole := r.edition().Holes[0].Line[0].Plan().Add(geom.Vec2{Z: -1})
	for why, g := range map[string]gesture{
		"no edit called":   {Verb: "paint", ID: "hole_01"},
		"nothing called":   {Verb: removeVerb, ID: "hole_09"},
		"the palette":      {Verb: placeVerb, Kind: "../ship.glb"},
		"off the edge":     {Verb: shiftVerb, ID: "hole_01", By: geom.Vec2{X: 1e300}},
		"a tee and a cup":  {Verb: drawVerb, Number: 1, Line: []geom.Vec2{{}}},
		"at most 100 m":    {Verb: drawVerb, Number: 1, Line: []geom.Vec2{{}, {X: 900}}},
		"radius":           {Verb: placeVerb, Kind: site.PondKind, Radius: 1e9},
		"is not a hole":    {Verb: easierVerb, ID: r.edition().Props[0].ID},
		"hole 2":           {Verb: shiftVerb, ID: "hole_01", By: geom.Vec2{X: 11.5}},
		"hole 1":           {Verb: placeVerb, Kind: "bench", At: onHole},
		"part of hole 1":   {Verb: placeVerb, Kind: site.PondKind, At: onHole, Radius: 2},
		"runs into itself": {Verb: drawVerb, Number: 1, Line: []geom.Vec2{{}, {X: 6}, {X: 6, Z: -4}, {X: 3, Z: -4}, {X: 3, Z: 3}}},
	} {
		r.post("check", r.request(g), http.StatusOK, why)
		r.post("edit", r.request(g), http.StatusUnprocessableEntity, why)
	}
	r.post("edit", `{"verb": "place", "model": "ship.glb", "edition": 1}`, http.StatusBadRequest, "unknown field")
	r.post("edit", `{"verb": "remove", "id": "hole_01", "edition": 7}`, http.StatusConflict, "has just changed")
	r.post("history", `{"edition": 1, "to": 1}`, http.StatusUnprocessableEntity, "numbered from 0 to 0")
	if s, _ := r.state(); s.Edition != 1 || s.Edits.Count != 0 || s.Work != nil {
		t.Errorf("the state is %+v", s)
	}
}

func thingsAreAddedMovedAndDeleted(t *testing.T, r *fixture) {
	const slack = 0.011 // m
	at := r.world(6, 17)
	id := r.apply(gesture{Verb: placeVerb, Kind: "bench", At: at, Turn: 90})
	if bench := r.edition().catalogue().byID[id]; bench == nil || bench.At.Plan().Dist(at) > slack || *bench.Facing != 90 {
		t.Fatalf("the new bench is %+v", bench)
	}
	stale := r.request(gesture{Verb: removeVerb, ID: id})
	r.apply(gesture{Verb: shiftVerb, ID: id, By: geom.Vec2{X: 1, Z: -1}, Turn: 30})
	if bench := r.edition().catalogue().byID[id]; bench.At.Plan().Dist(r.world(7, 18)) > slack || *bench.Facing != 120 {
		t.Errorf("the moved bench is at %v, facing %g", bench.At, *bench.Facing)
	}
	r.post("edit", stale, http.StatusConflict, "has just changed")

	pond := r.apply(gesture{Verb: placeVerb, Kind: site.PondKind, At: r.world(17, 17), Radius: 2})
	if ponds := r.edition().Ponds; len(ponds) != 1 || ponds[0].ID != pond || !ponds[0].Shore.Contains(r.world(17, 17)) {
		t.Errorf("after adding %q the ponds are %v", pond, ponds)
	}
	r.apply(gesture{Verb: removeVerb, ID: id})
	var list listing
	_, text := r.send(http.MethodGet, r.address("things.json")+fmt.Sprint("&since=", r.edition().number-1), "")
	if err := json.Unmarshal([]byte(text), &list); err != nil || !slices.Contains(list.Gone, id) || slices.ContainsFunc(list.Things, func(t thing) bool { return t.Number > 0 }) {
		t.Errorf("after deleting %s, the page is sent %.300s", id, text)
	}
}

func aForgottenCourseIsMadeAgain(t *testing.T, r *fixture) {
	var second *course.Course
	r.update(func() {
		second, r.history.steps[1].course, r.history.steps[2].course = r.history.steps[2].course, nil, nil
	})
	if r.travelTo(2); r.edition().Course == second || !sameCourse(r.edition().Course, second) {
		t.Error("undo gives another course than the one that was shown then")
	}
}

func gesturesBetweenSavesShareALetter(t *testing.T, r *fixture) {
	checkRemade(t, r.saveAs("first"))
	r.apply(gesture{Verb: placeVerb, Kind: "lamp", At: r.world(12, 18)})
	var letters string
	for _, step := range r.edits().Steps {
		letters += step.Letter
	}
	if notes := r.edition().Revisions; letters != "AAB" || len(notes) != 2 || notes[1].Letter != "B" {
		t.Errorf("the steps have the letters %s, and the plan %+v", letters, notes)
	}
}

func nothingDropsUnsavedEditsUnasked(t *testing.T, r *fixture) {
	edited := r.edition()
	for _, body := range []string{`{"seed": "2"}`, `{"holes": 1}`, `{"stages": {"layout": "2"}}`, `{}`} {
		r.post("tweak", body, http.StatusPreconditionRequired, "not saved")
	}
	r.post("reset", "{}", http.StatusPreconditionRequired, "not saved")
	if status, _ := r.send(http.MethodPost, r.address("reset")+"&drop=1", "{}"); status != http.StatusPreconditionRequired {
		t.Errorf("consent that was given on an earlier course gets status %d", status)
	}
	recipe := filepath.Join(r.saveDir, "out", folder.Recipe)
	write(t, filepath.Join(r.saveDir, "statue.glb"), read(t, filepath.FromSlash(someModel)))
	write(t, recipe, strings.Replace(read(t, recipe), "'Meadow'", "'Pasture'", 1)+"[[place]]\nmodel = '../statue.glb'\nheight = 0.8\nat = [4, 18]\n")
	if r.await("the offer of the new course", func(s state) bool { return s.Edits.Outdated }); r.edition() != edited {
		t.Fatal("a change on disk took the edits away")
	}

	// A reroll is one more revision, which keeps what was placed.
	s := r.tweak(`{"stages": {"props": "9"}}`)
	if lamp := edited.Props[slices.IndexFunc(edited.Props, func(p course.Prop) bool { return p.Position.Plan().Dist(r.world(12, 18)) < 0.1 })]; s.Edits.Done != 4 ||
		s.Settings.Stages["props"] != 9 || !slices.Contains(r.edition().Props, lamp) {
		t.Errorf("after a reroll the lamp is gone, or the state is %+v", s)
	}
	s = r.after("the new course", func() { r.send(http.MethodPost, r.address("tweak")+fmt.Sprint("&drop=", s.Edition), "{}") })
	if r.Name() != "Pasture" || s.Edits.Count != 0 || s.Edits.Unsaved || s.Edits.Outdated {
		t.Errorf("with consent, %q is shown, with the edits %+v", r.Name(), s.Edits)
	}
}

func aRecipesCourseIsEditedToo(t *testing.T, r *fixture) {
	id := r.apply(gesture{Verb: placeVerb, Kind: "statue", At: r.world(20, 18)})
	if second := r.edition().catalogue().byID[id]; id != "statue_02" || second.Height != 0.8 {
		t.Errorf("another copy of the model is %q, %+v", id, second)
	}
	r.apply(gesture{Verb: removeVerb, ID: "hole_01"})
	if holes := r.edition().Holes; len(holes) != 1 || holes[0].Tee.Plan().Dist(r.world(18, 10)) > 0.001 {
		t.Errorf("%d holes are left, and the first has its tee at %v", len(holes), holes[0].Tee)
	}
	checkRemade(t, r.saveAs("second"))
}

func TestUnsavedEditsOutliveTheServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	earlier := write(t, filepath.Join(dir, rescueName, "notes.txt"), "mine")
	var shown *course.Course
	t.Run("a course of format 1 is edited", func(t *testing.T) {
		r := start(t, filepath.FromSlash("../../../cmd/puttscape/testdata/format-1/course"), dir)
		id := r.edition().Plants[0].ID
		if r.apply(gesture{Verb: removeVerb, ID: id}); r.edition().catalogue().byID[id] != nil {
			t.Errorf("%s is still there", id)
		}
		shown = r.edition().Course
	})
	kept, err := course.Load(filepath.Join(dir, rescueName+"-2"))
	if err != nil || !sameCourse(kept, shown) || read(t, earlier) != "mine" {
		t.Errorf("the copy is not the course that was shown (%v), or an earlier one was touched", err)
	}
}

func TestADrawnHoleLeavesTheLevelsOfOtherPins(t *testing.T) {
	t.Parallel()
	c, err := meadowCourse()
	if err != nil {
		t.Fatal(err)
	}
	b, err := newBase(c)
	if err != nil {
		t.Fatal(err)
	}
	recipe, err := b.recipe(gesture{Verb: drawVerb, Number: 2, Line: []geom.Vec2{{}, {X: 4}}}, "A")
	if pins := recipe.Pins; err != nil || len(pins) != 2 || pins[0].Level == nil || pins[1].Heading != 90 {
		t.Errorf("the pins are %+v (%v)", pins, err)
	}
}

func TestTheCopyOfUnsavedEditsGoesWhenTheyDo(t *testing.T) {
	t.Parallel()
	c, err := meadowCourse()
	if err != nil {
		t.Fatal(err)
	}
	var r rescue
	dir := t.TempDir()
	for _, held := range []*course.Course{c, nil} {
		err := r.hold(t.Context(), held, dir)
		if left, _ := os.ReadDir(dir); err != nil || (len(left) == 0) != (held == nil) {
			t.Errorf("the folder holds %v (%v)", left, err)
		}
	}
}

func TestASettingWaitsForTheFirstEdit(t *testing.T) {
	t.Parallel()
	r := start(t, saveMeadow(t), t.TempDir())
	// The pond comes within half a metre of hole 2, which no new course would allow.
	pond := gesture{Verb: placeVerb, Kind: site.PondKind, At: r.world(20.8, 8), Radius: 2}
	edited := make(chan error)
	_, begun := r.state()
	go func() {
		_, err := r.edit(t.Context(), editRequest{pond, 1})
		edited <- err
	}()
	<-begun
	r.post("tweak", `{"relief": 0.5}`, http.StatusOK, "")
	if err, s := <-edited, r.edits(); err != nil || s.Done != 2 || s.Outdated || len(r.edition().Ponds) != 1 {
		t.Fatalf("the edits are %+v (%v)", s, err)
	}
	c := r.edition().model
	if gap := footprint.Gap(c.Holes[1].Outline(), []geom.Polygon{c.Ponds[0].Shore}, 1); gap >= 0.5 {
		t.Errorf("the pond is %.2f m from the hole", gap)
	}
}

func TestARefusalGivesNoAdviceOnARecipe(t *testing.T) {
	t.Parallel()
	c, err := meadowCourse()
	if err != nil {
		t.Fatal(err)
	}
	b, _ := newBase(c)
	recipe, _ := b.recipe(gesture{settings: tweaks{Relief: new(0.5)}}, "A")
	recipe.Ponds = []course.PondRecipe{{Centre: []float64{18, 8}, Radius: 2}}
	_, err = course.Generate(t.Context(), recipe, course.Options{})
	if err == nil || !strings.Contains(err.Error(), "revise.move") || reason(err) != "hole 2 is in the water or within 0.5 m of it" {
		t.Errorf("a pond over a hole gets %v", err)
	}
}
