package preset

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// playable returns the triangles of a hole's still colliders, whatever the engine calls them.
func playable(t *testing.T, engine string, number int) [][3]geom.Vec3 {
	out := plain(t, engine)
	file := out.Files["colliders.glb"]
	if file == nil {
		file = out.Files["course.glb"]
	}
	g := readGLB(t, file)
	return g.triangles(slices.DeleteFunc(g.children(g.node(t, "colliders")), func(n glbNode) bool {
		return !strings.Contains(n.Name, site.HoleID(number)) || strings.Contains(n.Name, "_moving_")
	})...)
}

func (g *glb) children(n glbNode) (nodes []glbNode) {
	for _, i := range n.Children {
		nodes = append(nodes, g.Nodes[i])
	}
	return nodes
}

func TestCollidersFollowTheTilesAndOpenAtTheCup(t *testing.T) {
	for _, engine := range Engines() {
		for _, h := range lopsided(t).Holes {
			triangles := playable(t, engine, h.Number)
			for _, tile := range h.Tiles {
				p, want := tile.Centre(), tile.Centre().Y
				if tile.Surface == "water" || tile.Surface == "pit" || p.Dist(h.Cup) < 0.05 {
					want -= 0.088
				}
				if got := drop(triangles, p.Add(up(0.02))); math.Abs(got-want) > 0.001 {
					t.Errorf("%s: tile %d of hole %d collides at %g, not %g", engine, tile.ID, h.Number, got, want)
				}
			}
			wall, inCup := nearestWall(h), h.Cup.Sub(up(0.04))
			depth, side := h.Cup.Y-drop(triangles, h.Cup.Add(up(0.02))), cast(triangles, inCup, geom.Vec3{X: 0.6, Z: 0.8})
			if rail := cast(triangles, h.Tee.Add(up(0.02)), wall.Sub(h.Tee).Unit()); math.Abs(depth-0.088)+math.Abs(side-0.054)+math.Abs(rail-wall.Dist(h.Tee)) > 0.003 {
				t.Errorf("%s: hole %d has a cup %g deep and %g in radius, and a rail %g from the tee", engine, h.Number, depth, side, rail)
			}
		}
	}
}

func TestWalkwaysAndTrunksCollide(t *testing.T) {
	c := lopsided(t)
	for _, engine := range []string{"unity", "unreal"} {
		g := readGLB(t, plain(t, engine).Files["course.glb"])
		paths := g.triangles(slices.DeleteFunc(g.children(g.node(t, "colliders")), func(n glbNode) bool { return !strings.Contains(n.Name, "walkway") })...)
		for _, w := range c.Walkways {
			for i := 2; i < len(w.Points)-1; i++ {
				// A plank's gap may lie under one point, and a tread is up to a riser above the centre line.
				p := w.Points[i-1].Lerp(w.Points[i], 0.5)
				if y := max(drop(paths, p.Add(up(0.3))), drop(paths, p.Lerp(w.Points[i], 0.4).Add(up(0.3)))); y < p.Y-0.02 || y > p.Y+0.1 {
					t.Fatalf("%s: a walkway at %v collides at %g", engine, p, y)
				}
			}
		}
		for i, p := range readPlants(t, plain(t, engine)) {
			if p.layer != "trees" || i%5 != 0 {
				continue
			}
			n, trunk := g.node(t, p.name), g.starting("trunks_collider")
			if engine == "unreal" {
				n.Mesh = g.node(t, "UCX_"+g.Meshes[*n.Mesh].Name+"_01").Mesh
				trunk = []glbNode{n}
			}
			if far := cast(g.triangles(trunk...), n.Translation.Add(geom.Vec3{X: 0.8, Y: 0.2}), geom.Vec3{X: -1}); far > 0.8 {
				t.Fatalf("%s: nothing stands round the foot of %s", engine, p.name)
			}
		}
	}
}

func TestUnrealsHullsAreConvexAndNamedForMeshes(t *testing.T) {
	g := readGLB(t, plain(t, "unreal").Files["course.glb"])
	meshes := map[string]bool{}
	for _, m := range g.Meshes {
		meshes[m.Name] = true
	}
	for _, n := range g.children(g.node(t, "colliders")) {
		if found := regexp.MustCompile(`^UCX_(\w+)_\d\d+$`).FindStringSubmatch(n.Name); found == nil || !meshes[found[1]] {
			t.Fatalf("%s is named for no mesh", n.Name)
		}
		triangles := g.triangles(n)
		for _, face := range triangles {
			normal := face[1].Sub(face[0]).Cross(face[2].Sub(face[0]))
			for _, other := range triangles {
				if out := other[0].Sub(face[0]).Dot(normal.Unit()); normal.Len() > 1e-3 && out > 0.02 {
					t.Fatalf("%s has a corner %g m outside one of its faces", n.Name, out)
				}
			}
		}
	}
}

func TestAMovingObjectsHullsAreItsFacesAboutItsPivot(t *testing.T) {
	g := readGLB(t, plain(t, "unreal").Files["course.glb"])
	for name, o := range movingObjects(lopsided(t)) {
		hulls := g.starting("UCX_" + name + "_")
		var corners []geom.Vec3
		for _, triangle := range g.triangles(hulls...) {
			corners = append(corners, triangle[:]...)
		}
		if len(hulls) != len(o.Faces)/6 || g.Meshes[*g.node(t, name).Mesh].Name != name {
			t.Errorf("%s has %d hulls for %d faces", name, len(hulls), len(o.Faces))
		}
		for _, f := range o.Faces {
			if want := f.Vertices[0].Sub(o.Movement.Pivot); !slices.ContainsFunc(corners, func(p geom.Vec3) bool { return p.Dist(want) < 1e-5 }) {
				t.Errorf("no hull of %s has a corner at %v", name, want)
			}
		}
	}
}

func TestNamesAreUniqueAndOnlyCollidersEndAsGodotHeeds(t *testing.T) {
	for _, engine := range Engines() {
		seen := map[string]bool{}
		for _, n := range readGLB(t, plain(t, engine).Files["course.glb"]).Nodes {
			name := strings.TrimSuffix(n.Name, "_body-colonly")
			if seen[n.Name] || !regexp.MustCompile(`^\w+$`).MatchString(name) || regexp.MustCompile(`_(col|colonly|convcol|wheel|loop|rigid|noimp)$`).MatchString(name) {
				t.Errorf("%s has a node %q", engine, n.Name)
			}
			seen[n.Name] = true
		}
	}
}

func TestMarkersStandAtTeesAndCupsAndSayWhoseTheyAre(t *testing.T) {
	out := plain(t, "unreal")
	g := readGLB(t, out.Files["course.glb"])
	for i, h := range lopsided(t).Holes {
		tee, cup := g.node(t, site.HoleID(h.Number)+"_tee_marker"), g.node(t, site.HoleID(h.Number)+"_cup_marker")
		ahead, listed := tee.apply(geom.Vec3{Z: 1}).Sub(tee.Translation), factsOf(t, out).Holes[i]
		if tee.Translation.Dist(h.Tee)+cup.Translation.Dist(h.Cup) > 0.001 || ahead.Plan().Dot(h.Line[1].Sub(h.Tee).Plan().Unit()) < 0.95 {
			t.Errorf("hole %d has the markers %+v and %+v", h.Number, tee, cup)
		}
		if toWorld("unreal", geom.Vec3{X: listed.Cup[0], Y: listed.Cup[1], Z: listed.Cup[2]}).Dist(h.Cup) > 0.001 {
			t.Errorf("the cup at %v is listed at %v", h.Cup, listed.Cup)
		}
		for _, n := range []glbNode{tee, cup, g.node(t, site.HoleID(h.Number))} {
			if x := n.Extras; x["number"] != float64(h.Number) || x["name"] != h.Name || x["par"] != float64(h.Par) || x["surface"] != "grass" {
				t.Errorf("%s has the extras %v", n.Name, x)
			}
		}
	}
}

func TestPlantsCanBeEmptyMarkersAndGroupsLeftOut(t *testing.T) {
	out := sketch(t, Options{Engine: "godot", Markers: true, Without: []string{"terrain", "camera", "walkways"}})
	g := readGLB(t, out.Files["course.glb"])
	for i, p := range readPlants(t, out) {
		if i%20 != 0 {
			continue
		}
		if n := g.node(t, p.name); n.Mesh != nil || n.Translation.Dist(p.foot)+math.Abs(n.Scale.Y-p.height) > 0.001 || n.Extras["species"] != p.species {
			t.Fatalf("%+v has the marker %+v", p, n)
		}
	}
	for _, prefix := range []string{"terrain", "ground_body", "camera", "walkway_00_01_body", "patch"} {
		if left := g.starting(prefix); len(left) > 0 {
			t.Errorf("%s is still there", left[0].Name)
		}
	}
	if note := string(out.Files["README.md"]); len(g.Animations) != 1 || g.Animations[0].Name != "motion" || strings.Contains(note, "flythrough") || strings.Contains(note, "R16") {
		t.Errorf("the flight is kept, or the note speaks of what is left out:\n%s", note)
	}
}

func TestOneHoleAloneStaysWhereItStands(t *testing.T) {
	c := standard(t)
	number := 7
	if len(c.Bypasses) > 0 {
		number = c.Bypasses[len(c.Bypasses)-1].From
	}
	out := must(Make(t.Context(), c, Options{Engine: "unity", Hole: number, Detail: "low"}))(t)
	g, h := readGLB(t, out.Files["course.glb"]), c.Holes[number-1]
	if holes := g.children(g.node(t, "holes")); len(holes) != 1 || holes[0].Name != site.HoleID(number) || len(g.starting("walkway_")) > 0 || len(g.Animations) != 2 {
		t.Errorf("it has the holes %+v, or walkways, or the clips %v", holes, g.Animations)
	}
	ground := g.triangles(g.node(t, "ground"))
	if y := drop(ground, h.Tee); math.Abs(y-c.Ground.At(h.Tee.Plan())) > 0.02 || g.node(t, "sign_01").Extras["hole"] != float64(number) {
		t.Errorf("the ground under the tee is at %g, or the sign is another's", y)
	}
	for _, p := range readPlants(t, out) {
		if foot := toWorld("unity", p.foot); math.Abs(drop(ground, foot.Add(up(1)))-foot.Y) > (kit.Options{Detail: kit.Low}).FootTolerance() {
			t.Fatalf("%s is off the patch of land", p.name)
		}
	}
	if f := factsOf(t, out); f.Seconds > c.Flight.Duration()/5 || f.Triangles > 100_000 {
		t.Errorf("it has %g s of flight and %d triangles", f.Seconds, f.Triangles)
	}
}

func TestDetailSpendsMoreOrFewerTriangles(t *testing.T) {
	high := must(Make(t.Context(), lopsided(t), Options{Engine: "web", Detail: "high", Without: []string{"heightmap"}}))(t)
	if low, medium := sketch(t, Options{Engine: "web"}), plain(t, "web"); low.Triangles > medium.Triangles*2/3 || medium.Triangles > high.Triangles*9/10 {
		t.Errorf("the levels have %d, %d and %d triangles", low.Triangles, medium.Triangles, high.Triangles)
	}
}

func TestTheSameCourseGivesTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	files := func(cores int) map[string][]byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return must(Make(t.Context(), lopsided(t), Options{Engine: "unreal", Detail: "low", Loose: true, Hole: 1}))(t).Files
	}
	if !maps.EqualFunc(files(1), files(5), bytes.Equal) {
		t.Error("the files differ")
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	c := &site.Course{Theme: theme.All()[0]}
	for want, options := range map[string]Options{
		"did you mean godot":        {Engine: "godott"},
		"choose from low, medium":   {Engine: "web", Detail: "extreme"},
		"did you mean plants":       {Engine: "web", Without: []string{"plant"}},
		"did you mean oak":          {Engine: "web", Assets: map[string]string{"oaks": "a.glb"}},
		"count.py: it is not a GLB": {Engine: "web", Assets: map[string]string{"oak": "testdata/count.py"}},
	} {
		if _, err := Make(t.Context(), c, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, not %q", options, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Make(ctx, lopsided(t), Options{Engine: "web"}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled export gives %v", err)
	}
}
