package main

import (
	"bytes"
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/golfer"
	"github.com/puttscape/puttscape/internal/sim/match"
	"github.com/puttscape/puttscape/internal/web/game"
)

// These tests hold the program to files that were saved once and are never made again. None of them
// expects anything of what the generator makes from a seed.
const (
	format1       = "testdata/format-1"
	format1Course = format1 + "/course"
)

func loadFormat1(t *testing.T) *course.Course {
	t.Helper()
	c, err := course.Load(format1Course)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// copyOfFormat1 returns a copy of one of the fixture's folders, to write in.
func copyOfFormat1(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	if err := os.CopyFS(dir, os.DirFS(path.Join(format1, name))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// runOK runs a command, which must succeed with no warning.
func runOK(t *testing.T, args ...string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := run(t.Context(), args, newConsole(nil, &stdout, &stderr)); status != exitDone || stderr.Len() > 0 {
		t.Fatalf("%s: status %d: %s", args, status, &stderr)
	}
}

func contentOf(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func decodeJSON(t *testing.T, text []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// expect compares two values, and their numbers to the millionth.
func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6), cmpopts.IgnoreUnexported(course.Course{}, course.Recipe{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func xyz(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func TestFormat1CourseLoads(t *testing.T) {
	c := loadFormat1(t)
	expect(t, "heading", []any{c.Name, c.Seed, c.Theme, c.Size}, []any{"Format Öne", int64(4), "parkland", [2]float64{22, 19}})
	expect(t, "site", []any{c.Site.Origin, c.Site.North, c.Site.Boundary[3], c.Site.KeepClear[0][2]},
		[]any{[3]float64{111, 209.5, 51}, 15.0, geom.Vec2{X: 7, Z: -9.5}, geom.Vec2{X: -8, Z: 6.5}})
	expect(t, "gate", []any{c.Gate.Position, c.Gate.Inward, c.Gate.Kiosk[2]}, []any{xyz(0, -0.4, 9.5), geom.Vec2{Z: -1}, geom.Vec2{X: -4.1, Z: 7.1}})
	expect(t, "counts", []int{len(c.Holes), len(c.Walkways), len(c.Bypasses), len(c.Walls), len(c.Ponds), len(c.Props)}, []int{3, 4, 2, 1, 1, 11})
	if t.Failed() {
		return
	}
	expect(t, "hole 3", []any{c.Holes[2].Name, c.Holes[2].Par, c.Holes[2].Tee, c.Holes[2].Cup},
		[]any{"Upstairs", 3, xyz(7.8551, 0.14, 4.3872), xyz(3.6034, 2.54, 1.3934)})
	expect(t, "transporter", c.Holes[1].Tiles[2], hole.Tile{
		ID: 3, Surface: hole.Transporter, Target: 7, Neighbours: []int{2, 0, 4, 0},
		Vertices: []geom.Vec3{xyz(8.5472, 0.21, -3.1981), xyz(7.4052, 0.21, -2.8298), xyz(7.5586, 0.21, -2.3539), xyz(8.7007, 0.21, -2.7223)},
	})
	object := c.Holes[0].Objects[0]
	expect(t, "object", []any{object.Faces[0].Colour, object.Outline[0], object.Tiles}, []any{[3]float64{0.8, 0.2, 0.1}, xyz(3.304, 0.2, -1.9213), []int{3}})
	out := c.Walkways[3]
	expect(t, "way out", []any{out.From, out.To, out.Left[0], out.Spans[2]},
		[]any{3, 0, geom.Vec2{X: 2.9524, Z: 1.0018}, course.Span{First: 14, Last: 22, Kind: "stairs", Support: "bridge", Handrail: true}})
	expect(t, "bypass", c.Bypasses[0].Spans, []course.Span{{Last: 23, Kind: "stones", Support: "ground"}})
	expect(t, "wall, pond and audit", []float64{c.Walls[0].Thickness, c.Ponds[0].Level, c.Audit.LeastGap}, []float64{0.5657, -0.5295, 2.4353})
	expect(t, "prop", c.Props[0], course.Prop{Kind: "sign", Hole: 1, Position: xyz(-1.053, 0.139, -2.696), Heading: -0.146, Height: 1.25, Radius: 0.32, ID: "sign_01"})
}

// The values come from a separate decoder, written from docs/course-folder.md.
func TestFormat1DataFilesLoad(t *testing.T) {
	c := loadFormat1(t)
	g, weighted := c.Ground, 0.0
	for i, h := range g.Heights {
		weighted += math.Round(float64(h)*1e4) / 1e4 * float64(i%7)
	}
	expect(t, "ground", []any{g.Min, g.Cell, g.Cols, g.Rows, g.Heights[1], g.Heights[150*311+155], math.Round(weighted * 1e4)},
		[]any{geom.Vec2{X: -31, Z: -29.5}, 0.2, 311, 296, float32(0.8244), float32(-0.643), 2045629844.0})
	expect(t, "plants", []any{len(c.Plants), c.Plants[1], c.Plants[len(c.Plants)-1]}, []any{
		87,
		course.Plant{Layer: "shrubs", Species: "rhododendron", Position: xyz(1.155, 3.0015, -15.5), Heading: math.Pi, Height: 1.2683376, Radius: 0.9292512, ID: "rhododendron_0002"},
		course.Plant{
			Layer: "flowers", Species: "fern", Variant: 1, Position: xyz(10.0261888, -0.4628491, 6.6563105),
			Heading: 1.9004172, Height: 0.4671013, Radius: 0.5027954, ID: "fern_0004",
		},
	})
	f := c.Flight
	expect(t, "flight", []any{f.FieldOfView, f.Duration(), f.At(6.973116023), f.Shots[4]}, []any{
		0.7984415, 63.1067,
		camera.Pose{Position: xyz(-2.1572642, 6.5288067, 9.3751475), Target: xyz(0.5478, 0.6165617, 1.5911783)},
		camera.Shot{Kind: camera.Transition, Hole: 2, Start: 35.5946804, End: 43.30697},
	})
}

func TestFormat1CourseLosesNothingWhenSavedAgain(t *testing.T) {
	c, dir := loadFormat1(t), t.TempDir()
	if warnings, err := c.Save(t.Context(), dir); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	again, err := course.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(again, c) {
		t.Error("the course that was saved again loads as another")
	}
	// The new index may have more fields, and its data files other names, since gzip may change.
	was, now := decodeJSON(t, contentOf(t, format1Course, "course.json")), decodeJSON(t, contentOf(t, dir, "course.json"))
	// The saved audit leaves out the stairs of a bypass, which has two flights of seven risers.
	audit := was.(map[string]any)["audit"].(map[string]any)
	audit["flights"], audit["risers"] = audit["flights"].(float64)+2, audit["risers"].(float64)+14
	newField := cmp.FilterPath(func(p cmp.Path) bool {
		field, ok := p.Last().(cmp.MapIndex)
		old, _ := p.Last().Values()
		return ok && (!old.IsValid() || field.Key().String() == "file" || field.Key().String() == "format")
	}, cmp.Ignore())
	if diff := cmp.Diff(was, now, newField); diff != "" {
		t.Errorf("course.json (-was +now):\n%s", diff)
	}
	for _, name := range []string{"inputs/168ae2bf3467/glider.rle", "inputs/21e1746ba38b/holes.golf", "inputs/6e35816bf0d5/land.r16"} {
		expect(t, name, contentOf(t, dir, name), contentOf(t, format1Course, name))
	}
}

func TestFormat1CourseIsDrawn(t *testing.T) {
	t.Parallel()
	// From over the first hole, its band of sand runs across the middle, with grass beyond.
	file := filepath.Join(t.TempDir(), "sand.png")
	runOK(t, "render", format1Course, "--eye", "2.1,3,-2.15", "--target", "2.11,0.2,-2.155", "--fov", "20", "--resolution", "32x32", "-o", file)
	picture, err := png.Decode(bytes.NewReader(contentOf(t, file)))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := picture.At(16, 16).RGBA(); r <= g || g <= b {
		t.Errorf("the sand is drawn as %v", picture.At(16, 16))
	}
	if r, g, b, _ := picture.At(16, 1).RGBA(); g <= r || g <= b {
		t.Errorf("the grass is drawn as %v", picture.At(16, 1))
	}
	var plan strings.Builder
	if err := export.Plan(&plan, loadFormat1(t)); err != nil {
		t.Fatal(err)
	}
	for _, label := range []string{"Café Ford", "Pond", "Retaining wall", "Stairs", "Stepping stones", "Obstacle", "Transporter", "Bench"} {
		if !strings.Contains(plan.String(), label) {
			t.Errorf("the plan has no %s", label)
		}
	}
}

func TestFormat1CourseIsPlayed(t *testing.T) {
	t.Parallel()
	m := match.New(game.Holes(loadFormat1(t)), 1, 1)
	for ; !m.Over(); m.Advance() {
		if _, err := m.Putt(0, m.Plan(golfer.Expert, 0)()); err != nil {
			t.Fatal(err)
		}
		// The last hole is there for its stairs, and climbs higher than a ball can be putted.
		if m.Hole() < 2 && m.Card(0).Strokes >= m.Limit() {
			t.Fatalf("an expert can't finish hole %d", m.Hole()+1)
		}
	}
	expect(t, "holes played", len(m.Card(0).Scores), 3)
}

func TestFormat1CourseIsRevisedInItsOwnFolder(t *testing.T) {
	t.Parallel()
	was, dir := loadFormat1(t), copyOfFormat1(t, "course")
	recipe, err := course.Revision(dir)
	if err != nil {
		t.Fatal(err)
	}
	recipe.Theme = "desert"
	now, err := course.Generate(t.Context(), recipe, course.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// A warning would mean that the old files were not known for ours.
	if warnings, err := now.Save(t.Context(), dir); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	expect(t, "what a revision keeps", []any{now.Name, now.Site, now.Gate, now.Holes}, []any{was.Name, was.Site, was.Gate, was.Holes})
	expect(t, "theme", now.Theme, "desert")
}

func TestFormat1HoleFilesAreRead(t *testing.T) {
	saved, err := hole.ReadFile(format1Course + "/holes.golf")
	if err != nil || saved.Warnings != nil {
		t.Fatal(saved.Warnings, err)
	}
	expect(t, "the course's own file", saved.Holes, game.Holes(loadFormat1(t)))

	typed, err := hole.ReadFile(format1 + "/holes.golf")
	if err != nil || typed.Warnings != nil || len(typed.Holes) != 2 {
		t.Fatal(typed, err)
	}
	first, second := typed.Holes[0], typed.Holes[1]
	var surfaces []hole.Surface
	for _, tile := range second.Tiles {
		surfaces = append(surfaces, tile.Surface)
	}
	expect(t, "names", []string{typed.Name, first.Name, second.Name}, []string{"Two Holes", "Café Ford", `The "Wormhole"`})
	expect(t, "first hole", []any{first.Par, first.Tee, first.CupTile, first.Tiles[1].Neighbours}, []any{3, xyz(0, 0, 2.5), 3, []int{1, 0, 3, 0}})
	expect(t, "a corner, turned and then shifted", first.Objects[0].Faces[0].Vertices[0], xyz(0.4, 0.2, -0.9))
	expect(t, "surfaces", surfaces, []hole.Surface{"grass", "ice", "transporter", "water", "pit", "gravel", "transporter", "rough", "grass"})
	expect(t, "portals", []int{second.Tiles[2].Target, second.Tiles[6].Target}, []int{7, 3})
}
