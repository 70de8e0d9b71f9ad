package assets

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// A block is the least and the greatest X, Y and Z of a box.
type block = [6]float64

func blocks(boxes ...block) *model.Model {
	var b mesh.Builder
	m, pen := &model.Model{}, b.Pen(&mesh.Material{Colour: [4]float32{1, 1, 1, 1}})
	for _, x := range boxes {
		pen.Box(geom.Vec3{X: x[0], Y: x[1], Z: x[2]}, geom.Vec3{X: x[3], Y: x[4], Z: x[5]})
		m.Height = max(m.Height, x[4])
	}
	m.Mesh = b.Mesh("blocks")
	return m
}

// open returns the library of a builder whose theme has one model, and what it has warned of so far.
func open(t *testing.T, b *kit.Builder, kind string, m *model.Model) (*Library, *strings.Builder) {
	t.Helper()
	b.Theme = b.Theme.WithModels(kind, m)
	var warnings strings.Builder
	l, err := Open(b.Theme, Options{Warn: func(message string) { warnings.WriteString(message + "\n") }})
	if err != nil {
		t.Fatal(err)
	}
	return l, &warnings
}

func boundsOf(nodes ...*mesh.Node) measure.Box {
	var points []geom.Vec3
	for _, t := range scenetest.Corners(nodes...) {
		points = append(points, t[:]...)
	}
	return measure.BoxOf(slices.Values(points))
}

func TestAFenceHasNoGapButAtTheGateAndFollowsTheGround(t *testing.T) {
	b, node := scenetest.Meadow(t, "parkland"), &mesh.Node{Name: "boundary"}
	l, warnings := open(t, b, theme.FenceModel, blocks(block{0, 0, -0.1, 1.3, 1, 0.1}))
	if err := l.Built(b, []*mesh.Node{node}, nil, nil); err != nil || warnings.Len() > 0 {
		t.Fatal(err, warnings)
	}
	tops := slices.DeleteFunc(scenetest.Corners(node), func(c [3]geom.Vec3) bool { return mesh.Normal(c[:]).Y < 0.5 })
	for _, run := range b.Course.Fence() {
		for _, panel := range run.Panels() {
			for _, share := range []float64{0.01, 0.4, 0.99} {
				for _, aside := range []float64{-0.08, 0.08} {
					p := panel.A.Lerp(panel.B, share).Add(panel.B.Sub(panel.A).Unit().Left().Scale(aside))
					if height := scenetest.HeightOver(tops, p) - b.Terrain.HeightAt(p); !(math.Abs(height-1) < 0.1) {
						t.Fatalf("at %v the fence is %g m high", p, height)
					}
				}
			}
		}
	}
	for _, c := range tops {
		if b.Course.Gate.Forecourt.Gap(geom.Plan(c[:])) == 0 {
			t.Fatalf("the fence crosses the gate at %v", c[0])
		}
	}
}

// fitted returns the nodes that a model of a kind gives a hole.
func fitted(t *testing.T, h hole.Hole, kind string, m *model.Model) (node *mesh.Node, warnings string) {
	t.Helper()
	b, node := scenetest.Hillside(t, -1, 0), &mesh.Node{Name: "hole_01"}
	b.Course.Holes = []site.Hole{{Hole: h, Number: 1}}
	if moves := h.Objects[0].Movement; moves != nil {
		node.Children = []*mesh.Node{{Name: "hole_01_moving_1", Position: moves.Pivot}}
	}
	l, said := open(t, b, kind, m)
	if err := l.Built(b, []*mesh.Node{node}, nil, nil); err != nil {
		t.Fatal(err)
	}
	return node.Children[len(node.Children)-1], said.String()
}

func TestAModelOfAMovingObstacleFillsTheSolidThatTheBallMeets(t *testing.T) {
	const lean = 0.6 // radians by which the artist's arms differ from ours
	spun := func(m *model.Model, axis geom.Vec3) *model.Model {
		for i, p := range m.Mesh.Parts[0].Positions {
			m.Mesh.Parts[0].Positions[i] = mesh.Narrow(pose.AxisAngle(axis, lean).Rotate(mesh.Widen(p)))
		}
		return m
	}
	for _, c := range []struct {
		hole  hole.Hole
		model *model.Model
	}{
		{holetest.Gate(), blocks(block{-3, 0, -1, 3, 9, 1})},
		{holetest.Bar(), spun(blocks(block{-20, 0, -1, 20, 2, 1}), geom.Vec3{Y: 1})},
		{holetest.Sails(), spun(blocks(block{-9, 8, -1, 9, 10, 1}, block{-1, 0, -1, 1, 18, 1}), geom.Vec3{Z: 1})},
	} {
		c.hole = c.hole.Moved(geom.Motion{Turn: 1, Shift: geom.Vec2{X: 2}}, 0)
		o := c.hole.Objects[0]
		node, warnings := fitted(t, c.hole, obstacle.ModelKind(o.Kind), c.model)
		got, want := boundsOf(node), measure.BoxOf(slices.Values(cornersOf(o)))
		if got.Min.Dist(want.Min) > 0.07 || got.Max.Dist(want.Max) > 0.07 || warnings != "" {
			t.Errorf("the %s fills %.2f, not %.2f. %s", o.Kind, got, want, warnings)
		}
	}
}

func TestAFrameThatShutsTheDoorwayIsWarnedOf(t *testing.T) {
	h := holetest.Gate()
	leg := func(z float64) hole.Object {
		return hole.Object{Kind: obstacle.Frame, Faces: holetest.Cuboid(geom.Vec3{X: 2, Z: z}, geom.Vec3{X: 2.1, Y: 1, Z: z + 0.1})}
	}
	h.Objects = append(h.Objects[:1:1], leg(0), leg(0.9))
	node, warnings := fitted(t, h, "sliding_gate_frame", blocks(block{-5, 0, -1, -4, 8, 1}, block{4, 0, -1, 5, 8, 1}, block{-5, 8, -1, 5, 9, 1}))
	if got := boundsOf(node); got.Min.Dist(geom.Vec3{X: 2}) > 1e-5 || got.Max.Dist(geom.Vec3{X: 2.1, Y: 1, Z: 1}) > 1e-5 || warnings != "" {
		t.Errorf("the frame fills %.2f. %s", got, warnings)
	}
	if _, warnings = fitted(t, h, "sliding_gate_frame", blocks(block{-5, 0, -1, 5, 9, 1})); !strings.Contains(warnings, "blocks the way of the ball") {
		t.Errorf("a wall gets the warnings %q", warnings)
	}
}

func TestTheNameIsWrittenOnBothSidesOfAGatesBoard(t *testing.T) {
	posts := []block{{-1.8, 0, -0.2, -1.5, 4, 0.2}, {1.5, 0, -0.2, 1.8, 4, 0.2}}
	for want, board := range map[string]block{
		"": {-1.5, 2.8, -0.05, 1.5, 3.4, 0.05}, "no upright, flat face": {-1.5, 3, -0.05, 1.5, 3.05, 0.05}, "blocks the way in": {-1.5, 1, -0.05, 1.5, 3, 0.05},
	} {
		b, node := scenetest.Hillside(t, 0, 0), &mesh.Node{Name: "arch"}
		b.Course.Gate = site.Gate{Inward: geom.Vec2{Z: 1}, Forecourt: geom.Bounds(geom.Vec2{X: -2}, geom.Vec2{X: 2, Z: 3}).Polygon()}
		l, warnings := open(t, b, theme.GateModel, blocks(append(posts, board)...))
		if err := l.Built(b, []*mesh.Node{node}, nil, nil); err != nil || !strings.Contains(warnings.String(), want) || want == "" && warnings.Len() > 0 {
			t.Fatalf("the warnings are %q, and should say %q; the error is %v", warnings, want, err)
		}
		if want != "" {
			continue
		}
		text := measure.Bounds(node.Children[0].Mesh)
		if text.Min.Y < 2.8 || text.Max.Y > 3.4 || text.Size().Y < 0.3 || text.HalfPlan().X > 1.5 || math.Abs(text.Size().Z-0.106) > 0.001 {
			t.Errorf("the name fills %.3f", text)
		}
	}
}

func TestHeavyPlantsUseTheirLevelsOfDetailOrAreWarnedOfOrRefused(t *testing.T) {
	heavy := func(triangles int) *model.Model {
		m := blocks(block{-1, 0, -1, 1, 4, 1})
		part := m.Mesh.Parts[0]
		part.Indices = slices.Repeat(part.Indices, triangles/12)
		return m
	}
	levelled := heavy(12_000)
	levelled.Mesh.LODs = []mesh.LOD{{Mesh: heavy(120).Mesh, Below: 100}}
	for _, c := range []struct {
		model           *model.Model
		trees, mostLeft int
		says            string
	}{{levelled, 5000, 700_000, ""}, {heavy(12_000), 300, 3_600_000, "draw 3600000 triangles, which will be slow"}, {heavy(12_000), 5000, 60_000_000, "past the limit"}} {
		b, all := scenetest.Hillside(t, 0, 0), &mesh.Node{}
		l, warnings := open(t, b, theme.Trees, c.model)
		var plants []kit.Placed
		for i := range c.trees {
			all.Children = append(all.Children, &mesh.Node{})
			plants = append(plants, kit.Placed{Species: b.Theme.Layer(theme.Trees)[0], Height: 4 + float64(i)/5000, Radius: 2, Node: all.Children[i]})
		}
		if err := l.Plants(b, plants, 700_000); err != nil {
			warnings.WriteString(err.Error())
		}
		drawn, last := mesh.Triangles(all.Children), plants[c.trees-1]
		if drawn > c.mostLeft || last.Mesh != c.model.Mesh || !strings.Contains(warnings.String(), c.says) || c.says == "" && warnings.Len() > 0 {
			t.Errorf("%d trees draw %d triangles, the largest as %s, with the messages %q", c.trees, drawn, last.Mesh.Name, warnings)
		}
		if woods := mesh.Triangles(l.Woods(plants)); woods == 0 || woods > woodsTriangles {
			t.Errorf("as woods they draw %d", woods)
		}
	}
}

func TestAModelThatIsShrunkOrUnseenIsWarnedOf(t *testing.T) {
	b := scenetest.Hillside(t, 0, 0)
	b.Course.Gate = site.Gate{Inward: geom.Vec2{Z: 1}, Kiosk: geom.Bounds(geom.Vec2{X: 2}, geom.Vec2{X: 4, Z: 2}).Polygon()}
	b.Theme = b.Theme.WithModels("chapel", blocks(block{-1, 0, -1, 1, 5, 1}))
	l, warnings := open(t, b, theme.KioskModel, blocks(block{-2, 0, -1, 2, 3, 1}))
	if err := l.Built(b, []*mesh.Node{{Name: site.KioskKind}}, nil, nil); err != nil {
		t.Fatal(err)
	}
	l.WarnOfUnseen(nil)
	if said := warnings.String(); strings.Count(said, "\n") != 2 || !strings.Contains(said, "scaled to 50%, and is 1.5 m tall") || !strings.Contains(said, "has no chapel") {
		t.Errorf("the warnings are %q", said)
	}
}

func TestAModelledSpeciesGlowsInItsOwnColours(t *testing.T) {
	b, m := scenetest.Hillside(t, 0, 0), blocks(block{-1, 0, -1, 1, 4, 1})
	l, _ := open(t, b, theme.Trees, m)
	plants := []kit.Placed{{Kind: "elm", Species: theme.Species{Name: "elm", Layer: theme.Trees, Glow: 3}, Height: 4, Radius: 2, Node: &mesh.Node{}}}
	if err := l.Plants(b, plants, 1000); err != nil {
		t.Fatal(err)
	}
	if got, shared := plants[0].Node.Mesh.Parts[0].Material.NightGlow, m.Mesh.Parts[0].Material.NightGlow; got != [3]float32{3, 3, 3} || shared != [3]float32{} {
		t.Errorf("the plant glows at %v, and the model that scenes share at %v", got, shared)
	}
}

func TestABollardStandsOnTheGroundAndIsAsBrightAsOurs(t *testing.T) {
	b, m := scenetest.Hillside(t, 0, 0), blocks(block{-0.1, 0, -0.1, 0.1, 0.5, 0.1})
	m.Mesh.Lights = []mesh.Light{{Strength: 1, Colour: [3]float32{0, 0, 1}}}
	ours := blocks(block{-0.1, -1, -0.1, 0.1, 0.1, 0.1}).Mesh
	ours.Name, ours.Lights = "hole_light_post_100cm", []mesh.Light{{Strength: 5, Range: 4}}
	node := &mesh.Node{Mesh: ours, Position: geom.Vec3{Y: 0.7}}
	l, _ := open(t, b, theme.BollardModel, m)
	l.Bollards(b, &mesh.Node{Children: []*mesh.Node{node}})
	light, box := node.Mesh.Lights[0], boundsOf(node)
	if light.Strength != 5 || light.Colour[2] != 1 || !light.AfterDark || math.Abs(box.Min.Y) > 0.01 || math.Abs(box.Max.Y-0.5) > 0.01 {
		t.Errorf("it fills %.2f, and has the light %+v", box, light)
	}
}
