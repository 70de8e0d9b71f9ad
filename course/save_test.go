package course

import (
	"bytes"
	stdcmp "cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// handMade returns a small valid course with something of every kind, that owes nothing to the generator.
func handMade() *Course {
	box := func(x0, z0, x1, z1 float64) geom.Polygon {
		return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
	}
	walk := func(from, to int, x float64) Walkway {
		return Walkway{
			From: from, To: to, Points: []geom.Vec3{{X: x, Z: 3}, {X: x, Y: 1.0 / 3, Z: 1}},
			Left: []geom.Vec2{{X: x - 0.5, Z: 3}, {X: x - 0.5, Z: 1}}, Right: []geom.Vec2{{X: x + 0.5, Z: 3}, {X: x + 0.5, Z: 1}},
			Spans: []Span{{First: 0, Last: 1, Kind: "path", Support: "ground"}},
		}
	}
	lane := hole.Hole{Name: `"<Tom & Jerry>" [1,{`, Par: 2, Tee: geom.Vec3{X: -2, Z: 0.5}, Cup: geom.Vec3{X: 2, Z: 0.5}, TeeTile: 7, CupTile: 7}
	lane.Tiles = []hole.Tile{{ID: 7, Surface: hole.Grass, Neighbours: make([]int, 4)}}
	for _, p := range box(-3, 0, 3, 1) {
		lane.Tiles[0].Vertices = append(lane.Tiles[0].Vertices, p.At(0))
	}
	c := &Course{
		Name: "Café\\", Seed: math.MaxInt64, Theme: "alpine", Size: [2]float64{12, 10},
		Site:     Site{Boundary: box(-6, -5, 6, 5), KeepClear: []geom.Polygon{box(4, -4, 5, -3)}, Origin: [3]float64{5e5, 6e6, 120}, North: 30},
		Gate:     Gate{Position: geom.Vec3{Z: 5}, Inward: geom.Vec2{Z: -1}, Forecourt: box(-3, 3, 3, 5), Kiosk: box(3, 3, 5, 5)},
		Holes:    []Hole{{Number: 1, Hole: lane, Line: []geom.Vec3{lane.Tee, lane.Cup}}},
		Walkways: []Walkway{walk(0, 1, -2), walk(1, 0, 2)},
		Bypasses: []Walkway{walk(1, 1, 0)},
		Walls:    []Wall{{Top: []geom.Vec3{{Z: -1}, {X: 2, Z: -1}}, Thickness: 0.2, ID: "wall_004"}},
		Ponds:    []Pond{{Shore: box(-5, -4, -2, -2), Level: -0.25, ID: "pond_02"}},
		Props:    []Prop{{Kind: "sign", Hole: 1, Position: geom.Vec3{X: -4}, Height: 1, Radius: 0.25, ID: "sign_01"}},
		Audit:    Audit{Links: []float64{4}},
		Ground:   &terrain.Field{Min: geom.Vec2{X: -8, Z: -6}, Cell: 4, Cols: 5, Rows: 4, Heights: make([]float32, 20)},
		Flight:   &camera.Flight{FieldOfView: 1, Step: 1, Shots: []camera.Shot{{Kind: camera.Opening, End: 1}}},
	}
	alpine, _ := theme.Named(c.Theme)
	for i, s := range alpine.Species[:6] {
		x := float64(i)
		c.Ground.Heights[3*i] = float32(math.Sqrt(x))
		c.Plants = append(c.Plants, Plant{s.Layer, s.Name, i % 2, geom.Vec3{X: x, Y: x / 7, Z: -3}, x / 3, 1 + x, 0.5, s.Name + "_0007"})
		c.Flight.Positions = append(c.Flight.Positions, geom.Vec3{X: x / 3, Y: 5, Z: 4})
		c.Flight.Targets = append(c.Flight.Targets, geom.Vec3{X: x})
	}
	return c
}

func courseDiff(a, b *Course) string {
	return cmp.Diff(a, b, cmp.AllowUnexported(Course{}), cmpopts.IgnoreFields(Course{}, "theme"), cmpopts.EquateEmpty())
}

// savedIn returns a file system with a saved course in its folder "out".
func savedIn(t testing.TB, c *Course) fstest.MapFS {
	t.Helper()
	files, err := c.Files()
	if err != nil {
		t.Fatal(err)
	}
	saved := fstest.MapFS{}
	for name, data := range files {
		saved["out/"+name] = &fstest.MapFile{Data: data}
	}
	return saved
}

// withSource gives the hand-made course the source of a recipe, as Generate would.
func withSource(t *testing.T, r Recipe, err error) *Course {
	t.Helper()
	c := handMade()
	if err == nil {
		r, err = r.resolved()
	}
	if err == nil {
		c.Name = stdcmp.Or(r.Name, c.Name)
		c.source, err = r.source(&brief.Brief{Name: c.Name})
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestACourseLoadsBackEqual(t *testing.T) {
	inputs := t.TempDir()
	file := filepath.Join(inputs, "my holes é.golf")
	if err := os.WriteFile(file, []byte("any\r\nbytes\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	want, dir := withSource(t, Recipe{Holes: HolesRecipe{Files: []string{file}}}, nil), t.TempDir()
	if warnings, err := want.Save(t.Context(), dir); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	for _, path := range []string{dir, filepath.Join(dir, "course.json")} {
		if got, err := Load(path); err != nil {
			t.Error(err)
		} else if diff := courseDiff(want, got); diff != "" {
			t.Error(diff)
		}
	}
	for name, f := range savedIn(t, want) {
		if bytes.Contains(f.Data, []byte(filepath.Base(filepath.Dir(inputs)))) {
			t.Errorf("%s holds a path of this computer", name)
		}
	}
	holes, err := hole.ReadFile(filepath.Join(dir, "holes.golf"))
	if diff := cmp.Diff([]hole.Hole{want.Holes[0].Hole}, holes.Holes, cmpopts.EquateEmpty()); err != nil || diff != "" {
		t.Errorf("holes.golf: %v\n%s", err, diff)
	}
}

func TestTheSavedRecipeSavesAsItself(t *testing.T) {
	r, err := ReadRecipeFS(fstest.MapFS{
		"r.toml":   {Data: []byte("name = 'A'\nseed = 0\nholes.files = ['a/h.golf', 'b/h.golf', 'what?.golf']")},
		"a/h.golf": {Data: []byte("a")}, "b/h.golf": {Data: []byte("b")}, "what?.golf": {Data: []byte("c")},
	}, "r.toml")
	first := withSource(t, r, err)
	saved := savedIn(t, first)
	for _, name := range []string{"out/recipe.toml", "out"} {
		r, err = ReadRecipeFS(saved, name)
		if diff := courseDiff(first, withSource(t, r, err)); diff != "" {
			t.Errorf("from %s: %s", name, diff)
		}
		for i, want := range []string{"a", "b", "c"} {
			if f := saved[r.Holes.Files[i]]; f == nil || string(f.Data) != want {
				t.Errorf("%s does not lead to file %s", r.Holes.Files[i], want)
			}
		}
	}
}

func TestRevisionsInheritSettingsAndDoNotNest(t *testing.T) {
	r, err := recipeFrom("seed = 5\ntheme = 'alpine'\nholes.count = 1\n[terrain]\nrelief = 3\nerosion = 2")
	c, counts := withSource(t, r, err), map[int]bool{}
	for range 3 {
		saved := savedIn(t, c)
		saved["next.toml"] = &fstest.MapFile{Data: []byte("revise.from = 'out'\nterrain.erosion = 0")}
		r, err = ReadRecipeFS(saved, "next.toml")
		want := Recipe{Name: c.Name, Seed: 5, Theme: "alpine", Terrain: TerrainRecipe{Relief: new(3.0), Erosion: new(0.0)}, Revise: ReviseRecipe{From: "out"}}
		if diff := recipeDiff(want, r); diff != "" {
			t.Fatal(err, diff)
		}
		earlier := *c
		earlier.source = site.Source{}
		c = withSource(t, r, err)
		counts[len(savedIn(t, c))] = true

		// With the earlier folder gone, the saved recipe still finds the course that it revised.
		r, err = ReadRecipeFS(savedIn(t, c), "out/recipe.toml")
		base, baseErr := (&inputs{recipe: &r}).Base()
		if baseErr != nil {
			t.Fatal(baseErr)
		}
		if len(base.Source.Files) > 0 || strings.Contains(base.Source.Recipe, "revise") {
			t.Fatalf("the base has a base of its own:\n%s", base.Source.Recipe)
		}
		base.Source = site.Source{}
		if diff := courseDiff(&earlier, fromSite(*base)) + courseDiff(c, withSource(t, r, err)); diff != "" {
			t.Fatal(diff)
		}
	}
	if len(counts) != 1 {
		t.Errorf("the folders had %v files", slices.Sorted(maps.Keys(counts)))
	}
}

func TestAMissingInputNamesItsLine(t *testing.T) {
	r, _ := recipeFrom("\nholes.files = ['gone.golf']")
	if _, err := (&inputs{recipe: &r}).Read(r.Holes.Files[0], 100); err == nil || !strings.HasPrefix(err.Error(), "in/r.toml:2:16: holes.files: in/gone.golf: ") {
		t.Errorf("got %v", err)
	}
}

func TestTheIndexIsPlainJSONWithVectorsOnOneLine(t *testing.T) {
	c := handMade()
	readable := savedIn(t, c)["out/course.json"].Data
	plain, err := json.Marshal(c)
	var got, want map[string]any
	if err := errors.Join(err, json.Unmarshal(readable, &got), json.Unmarshal(plain, &want)); err != nil {
		t.Fatal(err)
	}
	maps.DeleteFunc(got, func(key string, _ any) bool { return key == "format" || key == "generator" || key == "data" })
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if !bytes.Contains(readable, []byte("\n      \"tee\": [-2, 0, 0.5],\n")) {
		t.Errorf("got %s", readable)
	}
}

func TestAGeneratedCourseLoadsBackEqual(t *testing.T) {
	want, err := Generate(t.Context(), Recipe{Seed: 4, Holes: HolesRecipe{Files: []string{"sample"}, Count: 3}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	got, err := LoadFS(savedIn(t, want), "out")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(want.Ground.Heights, got.Ground.Heights) {
		t.Error("the heights differ")
	}
	want.Ground.Heights, got.Ground.Heights = nil, nil // too many to compare by reflection
	if diff := courseDiff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheModelHasTheFieldsOfThePublicTypes(t *testing.T) {
	unexported := []string{"Formation", "Ledger", "Focus", "Survey"} // in Course
	var saved func(reflect.Type) []string
	saved = func(typ reflect.Type) (fields []string) {
		for typ.Kind() == reflect.Slice || typ.Kind() == reflect.Pointer {
			typ = typ.Elem()
		}
		if typ.Kind() != reflect.Struct {
			return []string{typ.String()}
		}
		for f := range typ.Fields() {
			if tag := f.Tag.Get("json"); f.IsExported() && tag != "-" && !slices.Contains(unexported, f.Name) {
				fields = append(append(fields, tag), saved(f.Type)...)
			}
		}
		return fields
	}
	if diff := cmp.Diff(saved(reflect.TypeFor[Course]()), saved(reflect.TypeFor[site.Course]())); diff != "" {
		t.Error(diff)
	}
}

func TestThingsKeepTheirIDsWhenOthersComeAndGo(t *testing.T) {
	c := handMade()
	first, second := c.Plants[0], c.Plants[1]
	changed := c.Plants[2]
	changed.Species = first.Species
	c.Plants = []Plant{second, first, first, changed}
	c.Props = append([]Prop{{Kind: "sign", Hole: 1, Height: 1, ID: "../x"}, {Kind: "rock", Height: 1}}, c.Props...)
	loaded, err := LoadFS(savedIn(t, c), "out")
	if err != nil {
		t.Fatal(err)
	}
	got := append(lists.Map(loaded.Plants, func(p Plant) string { return p.ID }), lists.Map(loaded.Props, func(p Prop) string { return p.ID })...)
	want := []string{second.ID, first.ID, first.Species + "_0008", first.Species + "_0009", "sign_02", "boulder_0001", "sign_01"}
	if !slices.Equal(got, want) || c.Props[1].ID != "" {
		t.Errorf("got %q, want %q; the caller's rock has %q", got, want, c.Props[1].ID)
	}
}

func TestAFolderWithNoIDsGetsThemAndTheStairsOfItsBypasses(t *testing.T) {
	c := handMade()
	c.Bypasses[0].Spans[0].Kind = "stairs"
	saved := savedIn(t, c)
	index := saved["out/course.json"]
	index.Data = regexp.MustCompile(`,\s*"(id": "\w+"|ids": \{.*?})`).ReplaceAll(index.Data, nil)
	loaded, err := LoadFS(saved, "out")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{loaded.Walls[0].ID, loaded.Ponds[0].ID, loaded.Props[0].ID, loaded.Plants[0].ID}
	if want := []string{"wall_001", "pond_01", "sign_01", c.Plants[0].Species + "_0001"}; !slices.Equal(got, want) || loaded.Audit.Flights != 1 {
		t.Errorf("got %q and %d flights, want %q and 1", got, loaded.Audit.Flights, want)
	}
}
