package greens

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func parsedHole(t *testing.T, text string) hole.Hole {
	t.Helper()
	file, err := hole.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file.Holes[0]
}

// awkwardHoles are turned and moved, so that no edge lies along an axis. Their lowest points are at 0.
func awkwardHoles(t *testing.T) map[string]hole.Hole {
	holes := map[string]hole.Hole{
		"surfaces": holetest.Grid(0.8, nil, "Trs.A", ".gi..", "wwp.C", "B...."),
		"ramp":     holetest.Grid(1, func(p geom.Vec2) float64 { return 0.4 * p.X }, "T....", "    .", "  C.."),
		"loop":     holetest.Loop(),
		"hairpin": parsedHole(t, `
			tile 1 4  0 0 3  1 0 3  1 0 1  0 0 1    0 0 2 0
			tile 2 5  0 0 1  1 0 1  2 0 1  2 0 0  0 0 0    1 3 0 0 0
			tile 3 4  1 0 2.5  2 0 2.5  2 0 1  1 0 1    0 0 2 0
			tee 1 0.5 0 2.6  cup 3 1.5 0 1.03`),
		"maze": parsedHole(t, `
			tile 1 4  0 0 2  1 0 2  1 0 1  0 0 1    0 0 2 0
			tile 2 5  0 0 1  1 0 1  2 0 1  2 0 0  0 0 0    1 3 0 0 0
			tile 3 4  1 0 2  2 0 2  2 0 1  1 0 1    0 0 2 0
			tee 1 0.5 0 1.6  cup 3 1.5 0 1.6`),
		"chute": parsedHole(t, `
			tile 1 4  0 1.6 5  2 1.6 5  2 1.6 4  0 1.6 4    0 0 2 0
			tile 2 4  0 1.6 4  2 1.6 4  1.05 1.2 3  0.95 1.2 3    1 0 3 0
			tile 3 4  0.95 1.2 3  1.05 1.2 3  1.05 0 1  0.95 0 1    2 0 4 0
			tile 4 4  0.95 0 1  1.05 0 1  2 0 0  0 0 0    3 0 0 0
			tee 1 1 1.6 4.6  cup 2 1 1.48 3.7`),
		"notch": parsedHole(t, `
			tile 1 5  0 0 1  1 0 1  2 0 1  2 0 0  0 0 0    2 3 0 0 0
			tile 2 3  0.85 0 3  1 0 1  0 0 1    0 1 0
			tile 3 4  1.1 0.5 3  2 0.5 3  2 0 1  1 0 1    0 0 1 0
			tee 1 0.5 0 0.5  cup 3 1.6 0.4 2.6`),
	}
	for name, h := range holes {
		holes[name] = h.Moved(geom.Motion{Turn: 0.6, Shift: geom.Vec2{X: -2, Z: 1}}, 0)
	}
	return holes
}

// eachGreen runs a test on every awkward hole, over ground that falls away beneath it.
func eachGreen(t *testing.T, test func(*testing.T, *green)) {
	s := scenetest.Hillside(t, 1.4, 0.1)
	for name, h := range awkwardHoles(t) {
		t.Run(name, func(t *testing.T) { test(t, newGreen(s, &site.Hole{Number: 7, Hole: h})) })
	}
}

// pointsOn returns points all over a tile, some way in from its edges.
func pointsOn(tile hole.Tile, margin float64) (points []geom.Vec3) {
	outline := geom.Plan(tile.Vertices)
	bounds := geom.Bounds(outline...)
	for x := bounds.Min.X; x < bounds.Max.X; x += 0.047 {
		for z := bounds.Min.Z; z < bounds.Max.Z; z += 0.047 {
			if p := (geom.Vec2{X: x, Z: z}); outline.Dist(p) < -margin {
				points = append(points, p.At(tile.HeightAt(p)))
			}
		}
	}
	return points
}

func TestFeltCoversTheTilesButForTheCup(t *testing.T) {
	eachGreen(t, func(t *testing.T, g *green) {
		want := -cupSides * cupLip * cupLip * math.Sin(2*math.Pi/cupSides) / 2
		for _, tile := range g.Tiles {
			if tile.Surface == hole.Grass {
				want += geom.Plan(tile.Vertices).Area()
			}
		}
		got := 0.0
		for _, s := range scenetest.Drawn(g.drawSurfaces).Triangles {
			if s.Material.Name == "felt" {
				got += s.Area * s.Normal.Y
			}
		}
		if math.Abs(got-want) > 1e-4 {
			t.Errorf("the felt covers %.5f m² in plan, want %.5f", got, want)
		}
	})
}

func TestCupIsAHoleOfTheRightSize(t *testing.T) {
	eachGreen(t, func(t *testing.T, g *green) {
		all := scenetest.Drawn(func(b *mesh.Builder) { g.drawSurfaces(b); g.drawCup(b) })
		for _, c := range []struct{ radius, depth float64 }{{0.95, basinDepth}, {1.05, 0}, {1.4, 0}} {
			for _, p := range shape.Regular(g.Cup.Plan(), c.radius*dimension.CupRadius, 17, 0.1) {
				green := g.tiles[g.CupTile].HeightAt(p)
				if _, y := all.Under(p.At(green + 0.05)); math.Abs(green-y-c.depth) > 1e-4 {
					t.Fatalf("%v cup radii out, the floor is %.4f m down, want %v", c.radius, green-y, c.depth)
				}
			}
		}
	})
}

func TestEachSurfaceHasAMaterialOfItsOwnAtItsTile(t *testing.T) {
	g := newGreen(scenetest.Hillside(t, -1, 0), &site.Hole{Hole: awkwardHoles(t)["surfaces"]})
	all, surfaces := scenetest.Drawn(g.drawSurfaces), map[string]hole.Surface{}
	for _, tile := range g.Tiles {
		p := tile.Centre().Lerp(tile.Vertices[0], 0.8)
		hit, y := all.Under(p.Add(shape.At(0, 0.001, 0)))
		if sunken := tile.Surface == hole.Water || tile.Surface == hole.Pit; sunken != (y < -0.02) {
			t.Errorf("%s lies at %.3f", tile.Surface, y)
		}
		if other, used := surfaces[hit.Material.Name]; used && other != tile.Surface {
			t.Errorf("%s and %s are both %s", tile.Surface, other, hit.Material.Name)
		}
		surfaces[hit.Material.Name] = tile.Surface
		if hit.Material.Blend != (tile.Surface == hole.Water || tile.Surface == hole.Ice) {
			t.Errorf("%s is translucent: %v", tile.Surface, hit.Material.Blend)
		}
		if mark, _ := all.Under(tile.Centre().Add(shape.At(0, 0.05, 0))); (mark.Material.Name == "mark_1") != (tile.Surface == hole.Transporter) {
			t.Errorf("the middle of %s shows %v", tile.Surface, mark)
		}
	}
}

// eachEdging runs a test on every awkward hole, with each kind of edging.
func eachEdging(t *testing.T, test func(*testing.T, *green, func(*mesh.Builder))) {
	eachGreen(t, func(t *testing.T, g *green) {
		for kind, name := range []string{sleepers: "sleepers", setStones: "stones", turfRoll: "turf"} {
			t.Run(name, func(t *testing.T) { test(t, g, func(b *mesh.Builder) { g.drawEdging(b, edging(kind)) }) })
		}
	})
}

func TestALevelCourseHasEveryEdgingAndNoMasonry(t *testing.T) {
	s, kinds := scenetest.Hillside(t, -dimension.BedDepth, 0), map[edging]int{}
	s.Course.Landform = "rolling"
	for number := 1; number <= 9; number++ {
		g := newGreen(s, &site.Hole{Number: number, Hole: holetest.Grid(1, nil, "T.C")})
		kinds[g.chooseEdging()]++
		if n := len(scenetest.Drawn(g.drawSupports).Triangles); n > 0 {
			t.Errorf("hole %d stands on %d triangles", number, n)
		}
	}
	if min(kinds[sleepers], kinds[setStones], kinds[turfRoll]) < 2 {
		t.Errorf("nine holes have the edgings %v", kinds)
	}
}

func TestEdgingsShowNoGapAndLineEveryWall(t *testing.T) {
	eachEdging(t, func(t *testing.T, g *green, draw func(*mesh.Builder)) {
		rails := scenetest.Drawn(draw)
		scenetest.WantNone(t, rails.BackFaces(rails, g.Terrain.HeightAt, 300))
		for _, tile := range g.Tiles {
			for i, neighbour := range tile.Neighbours {
				e := tileEdge{&tile, i}
				a, b := e.ends()
				for _, share := range []float64{0.2, 0.5, 0.8} {
					p, in := a.Lerp(b, share).Add(shape.At(0, dimension.BallRadius, 0)), e.direction().Left().At(0)
					if hit, _ := rails.Cast(p.Add(in.Scale(dimension.BallRadius)), p.Sub(in.Scale(0.001))); neighbour == 0 && (hit == nil || hit.Normal.Dot(in) < 0.99) {
						t.Errorf("no rail faces tile %d at %.2f", tile.ID, p)
					}
				}
			}
		}
	})
}

func TestNothingStandsInTheWayOfTheBall(t *testing.T) {
	eachEdging(t, func(t *testing.T, g *green, draw func(*mesh.Builder)) {
		solid := scenetest.Drawn(func(b *mesh.Builder) { draw(b); g.drawSupports(b) })
		for _, tile := range g.Tiles {
			for _, p := range pointsOn(tile, dimension.BallRadius) {
				hit, where := solid.Cast(p.Add(shape.At(0, 1e-3, 0)), p.Add(shape.At(0, 5, 0)))
				if hit != nil && (hit.Normal.Y > 0 || where.Y < p.Y+0.2) {
					t.Fatalf("%v stands on tile %d at %.2f", hit, tile.ID, where)
				}
			}
		}
	})
}

func TestEveryWallIsNearASupportThatReachesTheGround(t *testing.T) {
	eachGreen(t, func(t *testing.T, g *green) {
		var feet []geom.Segment // the lower edges of upright faces that end underground
		for _, s := range scenetest.Drawn(g.drawSupports).Triangles {
			buried := slices.DeleteFunc(slices.Clone(s.Corners[:]), func(p geom.Vec3) bool { return p.Y > g.Course.Ground.At(p.Plan()) })
			if len(buried) == 2 {
				feet = append(feet, geom.Segment{A: buried[0].Plan(), B: buried[1].Plan()})
			}
		}
		for _, e := range slices.Concat(g.walls...) {
			a, b := e.ends()
			for share := 0.05; share < 1; share += 0.1 {
				p, reach := a.Lerp(b, share), 0.85
				if !slices.ContainsFunc(e.tile.Vertices, func(v geom.Vec3) bool { return v.Y > 0.3 }) {
					reach = 1.5 * dimension.RailWidth // a low lane has a solid base
				}
				if !slices.ContainsFunc(feet, func(f geom.Segment) bool { return f.Dist(p.Plan()) < reach }) {
					t.Fatalf("nothing reaches the ground within %v m of %.2f", reach, p)
				}
			}
		}
	})
}

func TestHolesHaveNoFlickerAndNoGap(t *testing.T) {
	check := func(t *testing.T, g *green) {
		node, supports := Build(g.Builder, g.Hole)
		all := scenetest.SoupOf(append(supports, node)...)
		scenetest.WantNone(t, all.ZFights(all, g.Terrain.HeightAt))
		scenetest.WantNone(t, all.BackFaces(all, g.Terrain.HeightAt, 1500))
	}
	eachGreen(t, check)
	level := scenetest.Hillside(t, -0.3, 0)
	for _, h := range []hole.Hole{holetest.Drop(), holetest.Jump(), holetest.Pipe()} {
		t.Run(h.Name, func(t *testing.T) { check(t, newGreen(level, &site.Hole{Hole: h.Moved(geom.Motion{Turn: 0.6}, 0)})) })
	}
}

func TestConcaveFacesOfObstaclesKeepTheirAreaAndSide(t *testing.T) {
	ell := []geom.Vec3{shape.At(2, 1, 0), shape.At(1, 1, 0), shape.At(1, 3, 0), shape.At(0, 3, 0), shape.At(0, 0, 0), shape.At(2, 0, 0)}
	for _, way := range []float64{1, -1} {
		area := 0.0
		for _, s := range scenetest.Drawn(func(b *mesh.Builder) { drawFace(b.Pen(&mesh.Material{}), ell) }).Triangles {
			area += s.Area * math.Max(s.Normal.Z*way, 0)
		}
		if math.Abs(area-4) > 1e-6 {
			t.Errorf("%v m² faces %v along Z, want 4", area, way)
		}
		slices.Reverse(ell)
	}
}

func TestAHoleNodeSaysWhichItIs(t *testing.T) {
	h := &site.Hole{Number: 7, Hole: holetest.Grid(1, nil, "T.C")}
	h.Name, h.Par = "<Ünïcode & co>", 3
	node, _ := Build(scenetest.Hillside(t, -1, 0), h)
	if node.Name != "hole_07" || node.Extras["number"] != 7 || node.Extras["name"] != h.Name || node.Extras["par"] != 3 {
		t.Errorf("got %s with %v", node.Name, node.Extras)
	}
	flag := node.Children[len(node.Children)-1]
	top := 0.0
	for _, s := range scenetest.SoupOf(flag).Triangles {
		top = max(top, s.Corners[0].Y, s.Corners[1].Y, s.Corners[2].Y)
	}
	if !strings.HasSuffix(flag.Name, "_flag") || flag.Position != h.Cup || math.Abs(top-dimension.FlagHeight) > 1e-3 {
		t.Errorf("%s stands at %v and is %v m high", flag.Name, flag.Position, top)
	}
}

func BenchmarkLargestHole(b *testing.B) {
	rows := slices.Repeat([]string{strings.Repeat(".", 98), strings.Repeat(". ", 49)}, 34)
	rows[0] = "T" + rows[0][1:97] + "C"
	h := &site.Hole{Hole: holetest.Grid(0.3, func(p geom.Vec2) float64 { return p.X / 10 }, rows...)}
	s := scenetest.Hillside(b, -0.2, 0)
	for b.Loop() {
		Build(s, h)
	}
}

func TestFairingHalvesTheKinksOfABendAndOpensNoGap(t *testing.T) {
	const radius, turn, lengths = 0.3, 0.4, 7 // m, radians, a count
	for _, hand := range []float64{1, -1} {
		var s side
		at, way := geom.Vec2{}, geom.Vec2{X: 1}
		for i := range lengths + 1 {
			s.sections = append(s.sections, newSection(at.At(0), way.Rotate(-hand*turn/2), dimension.RailWidth))
			s.along = append(s.along, float64(i)*radius*turn)
			at, way = at.Add(way.Scale(radius*turn)), way.Rotate(hand*turn)
		}
		fair := s.faired(0.002).sections
		for i := 3; i < len(fair)-3; i++ {
			before, after := fair[i].inner.Sub(fair[i-1].inner).Unit(), fair[i+1].inner.Sub(fair[i].inner).Unit()
			if kink := math.Acos(before.Dot(after)); kink > 0.7*turn {
				t.Errorf("hand %v: the rail turns by %.2f at section %d", hand, kink, i)
			}
			if over := after.Cross(fair[i].inner.Sub(fair[i].foot.Plan())); over < -1e-9 || over > dimension.BallRadius/2 {
				t.Errorf("hand %v: section %d stands %.4f m over the felt", hand, i, over)
			}
		}
	}
}

func TestHolesTakeTheTrimsInTurnAndHaveNoneUnasked(t *testing.T) {
	lane := holetest.Grid(1, nil, "T.C")
	trimmed := func(b *kit.Builder, number int) (nodes []string) {
		node, _ := Build(b, &site.Hole{Number: number, Hole: lane})
		for _, s := range scenetest.SoupOf(node).Triangles {
			if strings.HasPrefix(s.Material.Name, "trim") {
				nodes = append(nodes, s.String())
			}
		}
		return slices.Compact(nodes)
	}
	plain := scenetest.Hillside(t, -dimension.BedDepth, 0)
	if got := trimmed(plain, 1); got != nil {
		t.Errorf("a theme with no trim has %v", got)
	}
	glow := theme.Material{Glow: 0xff00ff}
	neon := scenetest.OnLand(t, func(_, _ float64) float64 { return -dimension.BedDepth },
		site.Course{Theme: plain.Theme.WithMaterial("trim", glow).WithMaterial("trim_3", glow)}, kit.Options{Draft: true})
	for number, trim := range []string{1: "trim", "trim_3", "trim"}[1:] {
		id := site.HoleID(number + 1)
		if got, want := trimmed(neon, number+1), []string{id + "_rails/" + trim, id + "_cup/" + trim, id + "_tee/" + trim}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
