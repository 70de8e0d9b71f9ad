package greens

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func child(n *mesh.Node, name string) *mesh.Node {
	for found := range mesh.All(n.Children) {
		if found.Name == name {
			return found
		}
	}
	return nil
}

func TestAnObjectOfAnUnknownKindIsItsFacesAndSwingsAboutItsPivot(t *testing.T) {
	h := &site.Hole{Number: 3, Hole: holetest.Pendulum()}
	h.Objects[0].Kind = "<censer>"
	node, _ := Build(scenetest.Hillside(t, -1, 0), h)
	swung := child(node, "hole_03_moving_1")
	if x := swung.Extras; x["kind"] != "<censer>" || x["movement"] != hole.Swing || x["amplitude"] != 15.0 || child(node, "hole_03_obstacles") != nil {
		t.Errorf("it has the extras %v, or is also drawn at rest", x)
	}
	// A quarter of a period on, it has swung 15° about X, from a pivot at Y = 1 and Z = 0.5.
	sin, cos := math.Sincos(15 * math.Pi / 180)
	place := swung.At(0.5).Matrix()
	for _, f := range h.Objects[0].Faces {
		for _, v := range f.Vertices {
			want := shape.At(v.X, 1+(v.Y-1)*cos-(v.Z-0.5)*sin, 0.5+(v.Y-1)*sin+(v.Z-0.5)*cos)
			if !slices.ContainsFunc(swung.Mesh.Parts[0].Positions, func(p [3]float32) bool { return place.Point(mesh.Widen(p)).Dist(want) < 1e-5 }) {
				t.Fatalf("no vertex is at %v", want)
			}
		}
	}
}

func TestAStandInGivesWayToItsOwnLandmarkAndNoEdgingEntersItsWalls(t *testing.T) {
	h := &site.Hole{Number: 2, Hole: holetest.Grid(1, nil, "T.....C")}
	outline := shape.Flat(geom.Bounds(geom.Vec2{X: 2, Z: 2}, geom.Vec2{X: 5, Z: 3}).Polygon(), 0)
	h.Objects = []hole.Object{{Kind: obstacle.StandIn, Outline: outline, Faces: holetest.Cuboid(shape.At(2, 0, 2), shape.At(5, 3, 3))}}
	b := scenetest.Hillside(t, -dimension.BedDepth, 0)
	for _, number := range []int{1, 2} {
		b.Course.Landmarks = []site.Landmark{{Hole: number, Through: true, Position: shape.At(3.5, 0, 0.5), Heading: math.Pi / 2, Size: [2]float64{4, 3}}}
		node, _ := Build(b, h)
		if drawn, collides := child(node, "hole_02_obstacles") != nil, BodyOf(b, h).Obstacles != nil; drawn != (number == 1) || collides != drawn {
			t.Errorf("with a landmark on hole %d, the stand-in is drawn: %v, and collides: %v", number, drawn, collides)
		}
	}
	for kind := range turfRoll + 1 {
		for _, s := range scenetest.Drawn(func(out *mesh.Builder) { newGreen(b, h).drawEdging(out, kind) }).Triangles {
			if p := s.Corners[0]; math.Abs(p.X-3.5) < 1.5 && math.Abs(p.Z-0.5) > landmark.PassageWidth/2 {
				t.Fatalf("%v is in the wall of the passage, at %.2f", s, p)
			}
		}
	}
}

func TestFlagsWaveOutOfStepInOneWind(t *testing.T) {
	b := scenetest.Hillside(t, -1, 0)
	var tips []float64
	for number := 1; number <= 3; number++ {
		h := holetest.Grid(1, nil, "T.C").Moved(geom.Motion{Turn: 2 * float64(number)}, 0)
		flag := newGreen(b, &site.Hole{Number: number, Hole: h}).flag("flag")
		tip := func(time float64) geom.Vec3 {
			place := flag.At(time).Matrix()
			for n := range mesh.All(flag.Children) {
				place = place.Mul(n.At(time).Matrix())
			}
			return place.Point(shape.At((1-lastHinge)*fly, 0, 0)).Sub(h.Cup)
		}
		moved := 0.0
		for time := 0.0; time < 3; time += 0.1 {
			if p := tip(time); p.X > -0.7*fly || p.Dist(tip(time+obstacle.Loop)) > 1e-9 {
				t.Fatalf("the tip of flag %d is at %v after %v s, and at %v a loop later", number, p, time, tip(time+obstacle.Loop))
			}
			moved = max(moved, tip(time).Dist(tip(0)))
		}
		swing := tip(0.2).Z - tip(0).Z
		if moved < 0.1 || slices.ContainsFunc(tips, func(other float64) bool { return math.Abs(other-swing) < 0.005 }) {
			t.Errorf("flag %d moves by %.3f m, and starts by %.3f where others start by %.3f", number, moved, swing, tips)
		}
		tips = append(tips, swing)
	}
}

func TestABallLeavesALedgeFreelyOverAClosedSide(t *testing.T) {
	b := scenetest.Hillside(t, -dimension.BedDepth, 0)
	for _, h := range []hole.Hole{holetest.Drop(), holetest.Jump()} {
		placed := &site.Hole{Hole: h}
		node, supports := Build(b, placed)
		seen := scenetest.SoupOf(append(supports, node)...)
		var rails mesh.Builder
		for _, s := range BodyOf(b, placed).Rails {
			rails.Pen(&mesh.Material{}).Loft(s.From, s.To)
		}
		met := scenetest.SoupOf(&mesh.Node{Mesh: rails.Mesh("")})
		for _, l := range h.Ledges {
			for _, share := range []float64{0.03, 0.5, 0.97} {
				p, along := l.From.Lerp(l.To, share), shape.At(0.1, 0, 0)
				over := p.Add(shape.At(0, 0.01, 0))
				for _, soup := range []*scenetest.Soup{seen, met} {
					if hit, at := soup.Cast(over.Sub(along), over.Add(along)); hit != nil {
						t.Errorf("%s: %v is in the way at %.3f", h.Name, hit, at)
					}
				}
				if l.From.X > 3 {
					along = along.Scale(-1) // a landing faces back
				}
				for under := p.Sub(shape.At(0, 0.01, 0)); under.Y > 0; under.Y -= 0.03 {
					if hit, _ := seen.Cast(under.Add(along), under.Sub(along.Scale(0.1))); hit == nil || hit.Normal.Dot(along) <= 0 {
						t.Errorf("%s: the side is open at %.3f", h.Name, under)
					}
				}
			}
		}
	}
}

func TestAPipeHasAMouthATubeOnPostsAndAnOpenOutlet(t *testing.T) {
	h := holetest.Pipe()
	node, supports := Build(scenetest.Hillside(t, -0.3, 0), &site.Hole{Hole: h})
	all, line := scenetest.SoupOf(append(supports, node)...), h.Tiles[2].Pipe
	if hit, y := all.Under(line[0].Add(shape.At(0, 0.1, 0))); hit.Material.Name != "dark" || y > line[0].Y-dimension.BallRadius {
		t.Errorf("the mouth shows %v at %.3f", hit, y)
	}
	open := line[1].Lerp(line[2], 0.6)
	if _, y := all.Under(open.Add(shape.At(0, 0.2, 0))); math.Abs(y-open.Y-pipeRadius) > 0.003 {
		t.Errorf("the top of the tube is %.3f m over its centre line", y-open.Y)
	}
	if hit, _ := all.Cast(shape.At(3.15, -0.1, 0.5), shape.At(3.85, -0.1, 0.5)); hit == nil || hit.Material.Name != "timber" {
		t.Errorf("under the tube stands %v", hit)
	}
	out := line[3].Sub(line[2]).Unit()
	if hit, at := all.Cast(line[3].Add(out.Scale(0.05)), line[3].Sub(out)); hit == nil || hit.Material.Name != "dark" || at.Sub(line[3]).Dot(out) > -0.01 {
		t.Errorf("the outlet shows %v at %.3f", hit, at)
	}
	if slices.ContainsFunc(all.Triangles, func(s scenetest.Triangle) bool { return s.Material.Name == "mark_1" }) {
		t.Error("it is marked as a transporter too")
	}
}
