package viewer

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/inputerr"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

func lane(name string) string {
	return "tile 1 4  0 0 0  0 0 4  1 0 4  1 0 0  0 0 0 0\ntee 1 0.5 0 0.5\ncup 1 0.5 0 3.5\npar 2\nname \"" + name + "\"\n"
}

func TestItFollowsAHoleFileHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	holes := write(t, filepath.Join(dir, "holes", "lane.golf"), lane("One"))
	recipe := write(t, filepath.Join(dir, "park.toml"), "[holes]\nfiles = [\"holes/lane.golf\"]\n")
	r := start(t, recipe, dir)
	shows := func(name string, change func()) {
		t.Helper()
		if s := r.after(name, change); r.edition().Course.Holes[0].Name != name || s.Fault != "" {
			t.Fatalf("the hole is %q, with the fault %q; want %q", r.edition().Course.Holes[0].Name, s.Fault, name)
		}
	}
	shows("Two", func() { // as an editor saves, by putting another file in its place
		if err := os.Rename(write(t, holes+"~", lane("Two")), holes); err != nil {
			t.Fatal(err)
		}
	})
	good := r.edition()
	write(t, holes, "tile 1 4 0 0 zero\n")
	r.awaitFault("lane.golf:1:")
	write(t, recipe, "[holes]\nfiles = [\"later/lane.golf\"]\n")
	r.awaitFault("later/lane.golf")
	if r.edition() != good {
		t.Error("a mistake took the last good course away")
	}
	shows("Three", func() { write(t, filepath.Join(dir, "later", "lane.golf"), lane("Three")) })
}

func TestTweaksAreSavedInARecipeThatMakesTheSameCourse(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := start(t, write(t, filepath.Join(dir, "park.toml"), twoHoles), dir)
	r.post("tweak", `{"seed": "9007199254740993", "theme": "desert"}`, http.StatusOK, "") // overtaken by the next
	r.tweak(`{"holes": 1, "relief": 0}`)
	before := r.edition().Course
	s := r.tweak(`{"stages": {"plants": "5"}}`)
	shown := r.edition().Course
	if shown.Seed != 9007199254740993 || shown.Theme != "desert" || len(shown.Holes) != 1 || *s.Settings.Relief != 0 || !s.Tweaked {
		t.Errorf("the course has seed %d, theme %s and %d holes", shown.Seed, shown.Theme, len(shown.Holes))
	}
	if !reflect.DeepEqual(shown.Holes, before.Holes) || reflect.DeepEqual(shown.Plants, before.Plants) {
		t.Error("a reroll of the plants must change them, and no hole")
	}

	r.post("save", fmt.Sprintf(`{"name": "dunes", "edition": %d}`, s.Edition), http.StatusOK, "dunes")
	recipe, err := course.ReadRecipe(filepath.Join(dir, "dunes", "recipe.toml"))
	if err != nil {
		t.Fatal(err)
	}
	again, err := course.Generate(t.Context(), recipe, course.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(again.Holes, shown.Holes) || !reflect.DeepEqual(again.Plants, shown.Plants) || *recipe.Terrain.Relief != 0 {
		t.Error("the saved recipe makes another course than the one that was shown")
	}
	if read(t, filepath.Join(dir, "park.toml")) != twoHoles {
		t.Error("the user's recipe was changed")
	}
}

func TestAnEditOfTheRecipeOverrulesOnlyTheSameTweak(t *testing.T) {
	page := tweaks{Seed: new(seed(5)), Theme: new("desert"), Stages: map[string]seed{"land": 1, "plants": 2}}
	recipe := course.Recipe{Seed: 1}
	was := settingsOf(recipe)
	recipe.Theme, recipe.Seeds.Land = "alpine", new(int64(7))
	page.withoutEdited(was, settingsOf(recipe)).apply(&recipe)
	if recipe.Seed != 5 || recipe.Theme != "alpine" || *recipe.Seeds.Land != 7 || *recipe.Seeds.Plants != 2 {
		t.Errorf("the recipe became %+v", recipe)
	}
	if later := page.with(tweaks{Seed: new(seed(6))}); len(later.Stages) != 0 || *later.Theme != "desert" {
		t.Errorf("a new seed gives %+v", later)
	}
}

func TestASavedCourseIsShownAsSavedUntilSomethingChanges(t *testing.T) {
	t.Parallel()
	dir, saved := t.TempDir(), webtest.Course(t, 1)
	saveWith := func(plants int) {
		saved.Plants = saved.Plants[:plants] // no recipe would make this
		if _, err := saved.Save(t.Context(), dir); err != nil {
			t.Fatal(err)
		}
	}
	saveWith(3)
	r := start(t, dir, t.TempDir())
	if s, _ := r.state(); s.Plants != 3 {
		t.Errorf("the saved course has 3 plants, and %d are shown", s.Plants)
	}
	recipe := filepath.Join(dir, "recipe.toml")
	if s := r.after("the edited recipe", func() { edit(t, recipe, "parkland", "desert") }); *s.Settings.Theme != "desert" {
		t.Errorf("after an edit the theme is %s", *s.Settings.Theme)
	}
	r.post("tweak", `{"relief": 101}`, http.StatusOK, "")
	r.awaitFault("terrain.relief")
	saveWith(2)
	r.await("the course that was saved next", func(s state) bool { return s.Plants == 2 && s.Fault == "" && !s.Tweaked })
}

func TestSavingNeverOverwritesWhatIsNotOurs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	saveDir := filepath.Join(dir, "saves")
	theirs := []string{"file", "photos/preview.png", "school/course.json"}
	for _, name := range theirs {
		write(t, filepath.Join(saveDir, name), `{"mine": true}`)
	}
	r := start(t, write(t, filepath.Join(dir, "park.toml"), twoHoles), saveDir)
	save := func(name string, replace bool, status int, want string) {
		t.Helper()
		r.post("save", fmt.Sprintf(`{"name": %q, "edition": 1, "replace": %v}`, name, replace), status, want)
	}
	refusals := map[string]string{
		"file": "is a file", "photos": "other things", "school": "is yours", "": "a name", "..": "a dot", ".git": "a dot",
		"../beside": "not a path", `..\beside`: "not a path", filepath.Join(dir, "beside"): "not a path", strings.Repeat("x", 300): "limit",
	}
	if os.Symlink(t.TempDir(), filepath.Join(saveDir, "link")) == nil {
		refusals["link"] = "a link"
	}
	for name, why := range refusals {
		save(name, true, http.StatusUnprocessableEntity, why)
	}
	r.post("save", `{"name": "park", "edition": 7}`, http.StatusUnprocessableEntity, "has just changed")

	save("park", false, http.StatusOK, "")
	theirs = append(theirs, "park/plan.svg", "park/notes.txt")
	write(t, filepath.Join(saveDir, "park", "plan.svg"), `{"mine": true}`)
	write(t, filepath.Join(saveDir, "park", "notes.txt"), `{"mine": true}`)
	save("park", false, http.StatusConflict, "already holds a course")
	save("park", true, http.StatusOK, "plan.svg is yours or was edited")
	for _, name := range theirs {
		if read(t, filepath.Join(saveDir, name)) != `{"mine": true}` {
			t.Errorf("%s was overwritten", name)
		}
	}
	if beside, _ := os.ReadDir(dir); len(beside) != 2 {
		t.Errorf("beside the save folder are %v", beside)
	}
}

func TestACancelThatOvertakesItsSaveStillStopsIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := start(t, saveLanes(t), dir)
	r.post("cancel-save", `{"id": "a"}`, http.StatusOK, "")
	r.post("save", `{"id": "a", "name": "park", "edition": 1}`, http.StatusUnprocessableEntity, "cancelled")
	if made, _ := os.ReadDir(dir); len(made) > 0 {
		t.Errorf("it made %v", made)
	}
}

func TestTheRecipeThatIsWatchedIsOneThatMakesTheFoldersCourse(t *testing.T) {
	t.Parallel()
	out := saveLanes(t)
	recipe := filepath.Join(out, "recipe.toml")
	generate := func(from string, seed int64, want string) {
		t.Helper()
		r, err := course.ReadRecipe(from)
		if err != nil {
			t.Fatal(err)
		}
		r.Seed = seed
		c, err := course.Generate(t.Context(), r, course.Options{})
		if err == nil {
			_, err = c.Save(t.Context(), out)
		}
		if got := path.Base(sourceAt(t.Context(), out).file()); err != nil || got != want {
			t.Fatalf("with seed %d, %s is watched, not %s (%v)", seed, got, want, err)
		}
	}
	edit(t, recipe, "'Lane'", "'Edited' # by hand")
	generate(recipe, 1, "recipe.toml")
	generate(recipe, 2, "recipe.new.toml")
	edit(t, filepath.Join(out, "recipe.new.toml"), "'Edited'", "'Again'")
	generate(recipe, 3, "recipe.new2.toml")
}

func TestAChangeJustBeforeABuildIsNotMissed(t *testing.T) {
	t.Parallel()
	out := saveLanes(t)
	r := start(t, out, t.TempDir())
	r.tweak(`{"relief": 0}`) // by now the files are watched
	edit(t, filepath.Join(out, "recipe.toml"), "'Lane'", "'Edited'")
	r.rebuild(func() {})
	r.await("the edit", func(state) bool { return r.Name() == "Edited" })
}

func TestOnlySettingsThatChangedAreBlamed(t *testing.T) {
	good := tweaks{Seed: new(seed(1)), Holes: new(2), Stages: map[string]seed{"land": 4}}
	asked := good.with(tweaks{Holes: new(9), Stages: map[string]seed{"layout": 0}})
	for key, want := range map[string][]string{
		"holes.count": {"holes"}, "site.size": {"holes", "stages.layout"}, "seed": {"holes", "stages.layout"},
	} {
		err := errors.Join(errors.New("theme: this only looks like a key"), &inputerr.KeyError{Key: key, Err: errors.New("no")})
		if got := slices.Sorted(maps.Keys(refusals(err, asked, good))); !slices.Equal(got, want) {
			t.Errorf("an error about %s blames %q, not %q", key, got, want)
		}
	}
}

func TestBadRequestsChangeNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	r := start(t, write(t, filepath.Join(dir, "park.toml"), twoHoles), dir)
	for body, why := range map[string]string{
		`{"seed": "x"}`: "whole number", `{"seed": "99999999999999999999"}`: "whole number", `{"holes": 0}`: "at least 1", `{"holes": 1.5}`: "holes can't be",
		`{"stages": {"sky": "1"}}`: "no stage", `{"files": ["x"]}`: "unknown field", `{`: "EOF", `{"theme": "` + strings.Repeat("x", 5000) + `"}`: "too large",
	} {
		r.post("tweak", body, http.StatusBadRequest, why)
	}
	for _, route := range []string{"GET events", "GET scene.glb", "GET light.json?at=night", "GET plan.svg", "POST tweak", "POST reset", "POST save", "POST cancel-save",
		"GET things.json", "POST check", "POST edit", "POST history"} {
		method, path, _ := strings.Cut(route, " ")
		if status, _ := r.send(method, r.address(path)+"X", `{}`); status != http.StatusForbidden {
			t.Errorf("%s with a wrong key: status %d", route, status)
		}
	}
	if status, _ := r.send(http.MethodGet, r.address("park.toml"), ""); status != http.StatusNotFound {
		t.Errorf("the recipe's file: status %d", status)
	}
	if s, _ := r.state(); s.Edition != 1 || s.Tweaked || s.Work != nil {
		t.Errorf("the state is %+v", s)
	}
}
