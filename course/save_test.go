package course

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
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
		Walls:    []Wall{{Top: []geom.Vec3{{Z: -1}, {X: 2, Z: -1}}, Thickness: 0.2}},
		Ponds:    []Pond{{Shore: box(-5, -4, -2, -2), Level: -0.25}},
		Props:    []Prop{{Kind: "sign", Hole: 1, Position: geom.Vec3{X: -4}, Height: 1, Radius: 0.25}},
		Audit:    Audit{Links: []float64{4}},
		Ground:   &terrain.Field{Min: geom.Vec2{X: -8, Z: -6}, Cell: 4, Cols: 5, Rows: 4, Heights: make([]float32, 20)},
		Flight:   &camera.Flight{FieldOfView: 1, Step: 1, Shots: []camera.Shot{{Kind: camera.Opening, End: 1}}},
	}
	alpine, _ := theme.Named(c.Theme)
	for i, s := range alpine.Species[:6] {
		x := float64(i)
		c.Ground.Heights[3*i] = float32(math.Sqrt(x))
		c.Plants = append(c.Plants, Plant{s.Layer, s.Name, i % 2, geom.Vec3{X: x, Y: x / 7, Z: -3}, x / 3, 1 + x, 0.5})
		c.Flight.Positions = append(c.Flight.Positions, geom.Vec3{X: x / 3, Y: 5, Z: 4})
		c.Flight.Targets = append(c.Flight.Targets, geom.Vec3{X: x})
	}
	return c
}

func courseDiff(a, b *Course) string {
	return cmp.Diff(a, b, cmp.AllowUnexported(Course{}, source{}), cmpopts.IgnoreFields(Course{}, "theme"), cmpopts.EquateEmpty())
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
	j := &job{course: handMade()}
	if err == nil {
		j.recipe, err = r.resolved()
	}
	if err == nil {
		j.course.source, err = j.source()
	}
	if err != nil {
		t.Fatal(err)
	}
	return j.course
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
		earlier.source = source{}
		c = withSource(t, r, err)
		counts[len(savedIn(t, c))] = true

		// With the earlier folder gone, the saved recipe still finds the course that it revised.
		r, err = ReadRecipeFS(savedIn(t, c), "out/recipe.toml")
		base, baseErr := (&job{recipe: r}).base()
		if diff := courseDiff(&earlier, base) + courseDiff(c, withSource(t, r, err)); baseErr != nil || diff != "" {
			t.Fatal(baseErr, diff)
		}
	}
	if len(counts) != 1 {
		t.Errorf("the folders had %v files", slices.Sorted(maps.Keys(counts)))
	}
}

func TestAMissingInputNamesItsLine(t *testing.T) {
	r, _ := recipeFrom("\nholes.files = ['gone.golf']")
	if _, err := (&job{recipe: r}).read(r.Holes.Files[0], 100); err == nil || !strings.HasPrefix(err.Error(), "in/r.toml:2:16: holes.files: in/gone.golf: ") {
		t.Errorf("got %v", err)
	}
}

func TestAnyHeightsAreStoredExactly(t *testing.T) {
	height := rapid.OneOf(rapid.Float32(), rapid.Just(float32(math.Copysign(0, -1))),
		rapid.Map(rapid.IntRange(-9e6, 9e6), func(mm int) float32 { return float32(mm) / 1000 }))
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := rapid.IntRange(2, 6).Draw(t, "cols"), rapid.IntRange(2, 6).Draw(t, "rows")
		want := rapid.SliceOfN(height, cols*rows, cols*rows).Draw(t, "heights")
		got, err := decodeGround(compress(encodeGround(&terrain.Field{Cols: cols, Rows: rows, Heights: want})), groundIndex{Cols: cols, Rows: rows})
		if err != nil || !slices.EqualFunc(want, got.Heights, func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
			t.Fatalf("got %v, %v", got.Heights, err)
		}
	})
}

func TestSmoothGroundInMillimetresTakesUnderHalfAByteASample(t *testing.T) {
	f := &terrain.Field{Cols: 200, Rows: 200}
	for i := range f.Cols * f.Rows {
		f.Heights = append(f.Heights, float32(math.Round(2000*math.Sin(float64(i%200)/31)*math.Cos(float64(i/200)/23))/1000))
	}
	if size := len(compress(encodeGround(f))); size > len(f.Heights)/2 {
		t.Errorf("%d samples take %d bytes", len(f.Heights), size)
	}
}

func TestTheIndexIsPlainJSONWithVectorsOnOneLine(t *testing.T) {
	c := handMade()
	readable, err := readableJSON(c)
	plain, _ := json.Marshal(c)
	var got, want any
	if err != nil || json.Unmarshal(readable, &got) != nil || json.Unmarshal(plain, &want) != nil || !cmp.Equal(got, want) {
		t.Fatalf("%v\n%s", err, readable)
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
