package preset

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/scene/landmarks"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func landmarkOf(kind landmark.Kind) site.Landmark {
	height, _ := kind.Heights(kind.Passable)
	return site.Landmark{ID: kind.Name + "_01", Kind: kind.Name, Size: [2]float64{kind.Width, kind.Depth}, Height: height, Through: kind.Passable}
}

func TestAFewHullsHoldEachLandmarkAndLeaveItsPassageOpen(t *testing.T) {
	const slack = 0.001 // m
	b := scenetest.Hillside(t, -0.06, 0)
	holds := func(hull scene.Solid, p geom.Vec3) bool {
		return p.Y > hull.From[0].Y-slack && p.Y < hull.To[0].Y+slack && geom.Plan(hull.From).Dist(p.Plan()) < slack
	}
	for _, kind := range landmark.Kinds() {
		l := landmarkOf(kind)
		n := must(landmarks.Build(b, l))(t)
		hulls := landmarkHulls(l, n)
		held := func(p geom.Vec3) bool {
			return slices.ContainsFunc(hulls, func(hull scene.Solid) bool { return holds(hull, p) })
		}
		inPassage := func(p geom.Vec3) bool {
			return l.Through && math.Abs(p.X) < landmark.PassageWidth/2 && p.Y < landmark.PassageHeight
		}
		if len(hulls) > 8 {
			t.Errorf("a %s has %d hulls", kind.Name, len(hulls))
		}
		for _, part := range solidParts(n.Mesh) {
			for _, v := range part.Positions {
				if p := mesh.Widen(v); p.Y > 0 && !inPassage(p) && !held(p) {
					t.Fatalf("no hull of a %s holds %v", kind.Name, p)
				}
			}
		}
		for z := -kind.Depth; l.Through && z < kind.Depth; z += 0.1 {
			if held(geom.Vec3{X: -0.74, Y: 0.02, Z: z}) || held(geom.Vec3{X: 0.74, Y: 2.29, Z: z}) {
				t.Fatalf("the passage of a %s is blocked at Z = %.1f", kind.Name, z)
			}
		}
	}
}

func TestAHoleAloneTakesItsOwnLandmarkWhichAnAssetCanReplace(t *testing.T) {
	c := *lopsided(t)
	own := landmarkOf(must(landmark.Named("barn"))(t))
	own.Hole, own.Position, own.Heading = 1, c.Holes[0].Tee.Lerp(c.Holes[0].Cup, 0.5), 1
	other := landmarkOf(must(landmark.Named("chapel"))(t))
	other.Hole, other.Position = 2, own.Position.Add(geom.Vec3{X: 2})
	c.Landmarks = []site.Landmark{other, own}

	var cube mesh.Builder
	cube.Pen(&mesh.Material{}).Box(geom.Vec3{X: -0.5, Z: -0.5}, geom.Vec3{X: 0.5, Y: 1, Z: 0.5})
	asset := encoded(t, &mesh.Scene{Roots: []*mesh.Node{{Name: "cube", Mesh: cube.Mesh("cube")}}}, gltf.Options{NoSun: true})
	warnings := ""
	options := Options{
		Engine: "unity", Hole: 1, Detail: "low", Without: []string{"heightmap", "plants"}, Warn: func(s string) { warnings += s },
		Assets: map[string]string{"barn": filepath.Join(save(t, t.TempDir(), asset.Files), "course.glb")},
	}
	g := readGLB(t, must(Make(t.Context(), &c, options))(t).Files["course.glb"])
	built := g.children(g.node(t, "landmarks"))
	if len(built) != 1 || built[0].Name != "barn_01" || built[0].Extras["hole"] != 1.0 || !strings.Contains(warnings, "blocks the way") {
		t.Fatalf("the landmarks are %+v, with the warnings %q", built, warnings)
	}
	for _, n := range []glbNode{built[0], g.node(t, "barn_01_collider")} {
		if top := drop(g.triangles(n), own.Position.Add(geom.Vec3{X: 1.5, Y: 20})); math.Abs(top-own.Position.Y-own.Height) > 0.001 {
			t.Errorf("%s is %g m high, not %g", n.Name, top-own.Position.Y, own.Height)
		}
	}

	options.Assets, options.Without = nil, append(options.Without, "landmarks")
	g = readGLB(t, must(Make(t.Context(), &c, options))(t).Files["course.glb"])
	if left := slices.Concat(g.starting("landmarks"), g.starting("barn")); len(left) > 0 {
		t.Errorf("%s is still there", left[0].Name)
	}
}

func TestAPipesMarkersAreAtItsEndsAndItsOutletFacesOut(t *testing.T) {
	h := holetest.Pipe()
	markers, line := pipeMarkers(&site.Hole{Number: 4, Hole: h}), h.Tiles[2].Pipe
	if len(markers) != 2 || markers[0].Name != "hole_04_pipe_1_mouth_marker" || markers[0].Position != line[0] || markers[1].Position != line[3] ||
		markers[1].Rotation.Rotate(geom.Vec3{Z: 1}).Dist(line[3].Sub(line[2]).Unit()) > 1e-9 {
		t.Errorf("the markers are %+v", markers)
	}
}
