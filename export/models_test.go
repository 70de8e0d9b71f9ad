package export

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
)

// writeBlocks writes a magenta model of boxes, each given as its least and its greatest X, Y and Z.
func writeBlocks(t *testing.T, path string, boxes ...[6]float64) {
	t.Helper()
	var b mesh.Builder
	pen := b.Pen(&mesh.Material{Name: "paint", Colour: [4]float32{1, 0, 1, 1}, Roughness: 1})
	for _, x := range boxes {
		pen.Box(geom.Vec3{X: x[0], Y: x[1], Z: x[2]}, geom.Vec3{X: x[3], Y: x[4], Z: x[5]})
	}
	var file bytes.Buffer
	if err := gltf.Encode(t.Context(), &file, &mesh.Scene{Roots: []*mesh.Node{{Name: "blocks", Mesh: b.Mesh("blocks")}}}, gltf.Options{NoSun: true}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

// giantsCourse returns a course that was planned round models far larger than ours, once it has been saved and loaded.
func giantsCourse(t *testing.T, dir string) *course.Course {
	t.Helper()
	text := "extends = 'parkland'\nlandmarks.own = ['hulk']\n[models]\n"
	for kind, boxes := range map[string][][6]float64{
		"trees": {{-0.2, 0, -0.2, 0.2, 3, 0.2}, {-2.5, 3, -2.5, 2.5, 5, 2.5}},
		"lamp":  {{-0.1, 0, -0.1, 0.1, 5, 0.1}, {-0.5, 4.6, -0.5, 0.5, 5, 0.5}},
		"bench": {{-1.3, 0, -0.5, 1.3, 2, 0.5}},
		"flag":  {{-0.02, 0, -0.02, 0.02, 2.4, 0.02}, {0, 1.9, -0.01, 0.8, 2.4, 0.01}},
		"kiosk": {{-2, 0, -2, 2, 6, 2}},
		"gate":  {{-3, 0, -1, -2, 7, 1}, {2, 0, -1, 3, 7, 1}, {-3, 5, -1, 3, 7, 1}},
		"hulk":  {{-3, 0, -2, -0.8, 3, 2}, {0.8, 0, -2, 3, 3, 2}, {-4, 3, -2, 4, 11, 2}},
	} {
		writeBlocks(t, filepath.Join(dir, kind+".glb"), boxes...)
		text += kind + " = '" + kind + ".glb'\n"
	}
	recipe := course.Recipe{Seed: 2, Theme: filepath.Join(dir, "giants.toml")}
	recipe.Holes.Count, recipe.Holes.Slots, recipe.Terrain.Landform = 2, []course.SlotRecipe{{Hole: 2, Landmark: "Hulk"}}, "rolling"
	if err := os.WriteFile(recipe.Theme, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := course.Generate(t.Context(), recipe, course.Options{})
	if err == nil {
		_, err = c.Save(t.Context(), filepath.Join(dir, "out"))
	}
	if err == nil {
		c, err = course.Load(filepath.Join(dir, "out"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// checkClear checks that a model is off the greens, unless it belongs there, and that the flight keeps out of its box,
// or 0.3 m clear of the sides of a way through it.
func checkClear(t *testing.T, c *course.Course, n *mesh.Node) {
	t.Helper()
	triangles := scenetest.Corners(&mesh.Node{Mesh: n.Mesh, Position: n.Position, Rotation: n.Rotation, Scale: n.Scale})
	for _, h := range c.Holes {
		for _, corners := range triangles {
			for _, tile := range h.Tiles {
				if geom.Plan(tile.Vertices).Gap(geom.Plan(corners[:])) == 0 && !strings.HasSuffix(n.Name, "_flag") && n.Name != "hulk_01" {
					t.Fatalf("%s hangs over hole %d, at %.2f", n.Name, h.Number, corners)
				}
			}
		}
	}
	place, box := n.At(0), measure.Bounds(n.Mesh)
	place.Rotation.Y = -place.Rotation.Y
	for time := 0.0; time < c.Flight.Duration(); time += 0.1 {
		eye := place.Rotation.Rotate(c.Flight.At(time).Position.Sub(place.Position)).Scale(1 / place.Scale.Y)
		underCrown := eye.Y < 3 && box.Max.X == 2.5 && eye.Plan().Len() > 0.3
		inGateway := n.Name == "arch" && math.Abs(eye.X) < 1.7 && eye.Y < 4.7
		inPassage := n.Name == "hulk_01" && math.Abs(eye.X) < 0.5 && eye.Y < 2.7
		if measure.BoxOf(slices.Values([]geom.Vec3{box.Min, box.Max, eye})) == box && !underCrown && !inGateway && !inPassage {
			t.Fatalf("at %.1f s the flight is inside %s, at %.2f", time, n.Name, eye)
		}
	}
}

func TestACourseIsPlannedRoundTheTrueSizeOfItsThemesModels(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := giantsCourse(t, dir)
	if l := c.Landmarks[len(c.Landmarks)-1]; l.Kind != "hulk" || !l.Through || l.Hole != 2 || !strings.Contains(c.Holes[1].Name, "Hulk") {
		t.Errorf("the last landmark is %+v, and its hole is called %s", l, c.Holes[1].Name)
	}
	model, err := site.Of(c)
	if err != nil {
		t.Fatal(err)
	}
	writeBlocks(t, filepath.Join(dir, "post.glb"), [6]float64{-10, 0, -10, 10, 100, 10})
	var warnings []string
	given := scene.Assets{Paths: map[string]string{"sign": filepath.Join(dir, "post.glb")}, Warn: func(s string) { warnings = append(warnings, s) }}
	built, err := scene.BuildWith(t.Context(), model, given, true)
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	seen := map[string]bool{}
	for n := range mesh.All(built.Roots) {
		if n.Mesh == nil || n.Mesh.Parts[0].Material.Authored == nil {
			continue
		}
		kind, _, _ := strings.Cut(n.Name, "_")
		least, most := 1.0, 1.0
		if species, isPlant := model.Theme.Find(strings.TrimRight(n.Name, "_0123456789")); isPlant {
			kind, least, most = species.Layer, 0.79, 1.11
		}
		if kind == "sign" {
			least, most = 0.01, 0.03
		} else {
			checkClear(t, c, n)
		}
		if seen[kind] = true; n.Scale.Y < least || n.Scale.Y > most || math.Abs(n.Scale.X-n.Scale.Y) > 0 {
			t.Errorf("%s has the scale %v", n.Name, n.Scale)
		}
		if kind == "lamp" && (len(n.Mesh.Lights) != 1 || n.Mesh.Lights[0].Position.Y < 4 || !n.Mesh.Lights[0].AfterDark) {
			t.Errorf("%s has the lights %+v", n.Name, n.Mesh.Lights)
		}
	}
	for _, kind := range []string{"trees", "lamp", "sign", "hole", "kiosk", "arch", "hulk"} {
		if !seen[kind] {
			t.Errorf("no %s has its model", kind)
		}
	}
}
