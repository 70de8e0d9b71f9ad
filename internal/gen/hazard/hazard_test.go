package hazard_test

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/hazard"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

const laneLength, laneWidth = 6.0, 1.0

// lane is a generated hole along X, at a height of 0, whose middle is at some Z.
func lane(number int, z float64) site.Hole {
	const tiles, step, half = 20, laneLength / 20, laneWidth / 2
	h := hole.Hole{Name: "Lane", Par: 2, Tee: geom.Vec3{X: 0.45, Z: z}, Cup: geom.Vec3{X: 5.55, Z: z}, TeeTile: 2, CupTile: 19}
	for i := range tiles {
		near, far := site.Round(step*float64(i)), site.Round(step*float64(i+1))
		h.Tiles = append(h.Tiles, hole.Tile{
			ID: i + 1, Surface: hole.Grass, Neighbours: []int{0, (i + 2) % (tiles + 1), 0, i},
			Vertices: []geom.Vec3{{X: near, Z: z + half}, {X: far, Z: z + half}, {X: far, Z: z - half}, {X: near, Z: z - half}},
		})
	}
	return site.Hole{Number: number, Hole: h, Line: []geom.Vec3{h.Tee, h.Cup}, Draft: &h}
}

// meadow has a lane at Z = 0 on land that falls gently along Z, to a stream a metre wide along X.
func meadow(streamZ, level float64) hazard.Site {
	land := &terrain.Field{Min: geom.Vec2{X: -12, Z: -12}, Cell: 0.5, Cols: 61, Rows: 61}
	for i := range land.Cols * land.Rows {
		land.Heights = append(land.Heights, float32(-0.06-0.05*land.Point(i%land.Cols, i/land.Cols).Z))
	}
	stream := site.Stream{ID: site.FoundStream}
	for x := -8.0; x < 14; x += 0.4 {
		stream.Points, stream.Widths = append(stream.Points, geom.Vec3{X: x, Y: level, Z: streamZ}), append(stream.Widths, 1)
	}
	s := hazard.Site{
		Land: land, Boundary: land.Bounds().Polygon(), Streams: []site.Stream{stream}, Lowest: math.Inf(-1),
		Ceiling: func(geom.Polygon) float64 { return math.Inf(1) },
	}
	return with(s, lane(1, 0))
}

func with(s hazard.Site, holes ...site.Hole) hazard.Site {
	s.Holes, s.Built = holes, (&site.Course{Holes: holes}).Features()
	return s
}

func only(t *testing.T, hazards []hazard.Hazard) hazard.Hazard {
	t.Helper()
	if len(hazards) != 1 {
		t.Fatalf("%d hazards, want 1", len(hazards))
	}
	return hazards[0]
}

// lost putts straight at the side of a lane, once the hole has been through its file format.
func lost(t *testing.T, h hole.Hole, x, side float64) bool {
	t.Helper()
	var text bytes.Buffer
	if err := hole.Write(&text, hole.File{Holes: []hole.Hole{h}}); err != nil {
		t.Fatal(err)
	}
	file, err := hole.Parse("open", text.Bytes())
	if err != nil || len(file.Warnings) > 0 {
		t.Fatal(err, file.Warnings)
	}
	green := ball.NewGreen(file.Holes[0])
	from, _ := green.Slide(green.Tee(), geom.Vec2{X: x}, func(ball.Lie) {})
	result := green.Roll(from, ball.Shot{Angle: geom.Vec2{Z: side}.Angle(), Speed: 1.2})
	return result.End == ball.Lost && result.Penalty() == 1
}

func middleX(h site.Hole) float64 {
	brink := site.Brinks(h.Openings())[0]
	return (brink[0].X+brink[len(brink)-1].X)/2 + 0.01
}

func TestABayReachesTheLaneAndLeavesTheFarBank(t *testing.T) {
	s := meadow(2, -0.3)
	h := only(t, s.Choose(t.Context(), 1, 0))
	x := middleX(h.Hole)
	at := h.Stream.Nearest(geom.Vec2{X: x, Z: 1})
	if edge := h.Stream.Points[at].Z - h.Stream.Widths[at]/2; edge > laneWidth/2 || edge < laneWidth/2-0.2 {
		t.Errorf("the water's edge is at %.2f, and the lane's at %g", edge, laneWidth/2)
	}
	for i, p := range h.Stream.Points {
		if far := p.Z + h.Stream.Widths[i]/2; math.Abs(far-2.5) > 1e-6 {
			t.Fatalf("the far bank has moved to %.3f", far)
		}
	}
	if !lost(t, h.Hole.Hole, x, 1) || lost(t, s.Holes[0].Hole, x, 1) || lost(t, h.Hole.Hole, 0.45, 1) {
		t.Error("a ball should be lost at the opening, and nowhere else")
	}
	if closed := h.Hole.Closed(); !reflect.DeepEqual(closed.Tiles, lane(1, 0).Tiles) || !reflect.DeepEqual(s.Holes[0], lane(1, 0)) {
		t.Error("the hole that was given, or the one that is closed again, is not as it was")
	}
}

func TestARillRunsUnderTheLaneIntoTheStream(t *testing.T) {
	h := only(t, meadow(8, -0.8).Choose(t.Context(), 1, 1))
	spring, mouth := h.Stream.Points[0], h.Stream.Points[len(h.Stream.Points)-1]
	if !h.Stream.Rill() || spring.Z > -2 || math.Abs(mouth.Z-8) > 0.5 {
		t.Fatalf("it runs from %v to %v", spring, mouth)
	}
	x := middleX(h.Hole)
	if under := h.Stream.Points[h.Stream.Nearest(geom.Vec2{X: x})]; under.Plan().Dist(geom.Vec2{X: x}) > 0.3 {
		t.Errorf("the bridge is at %.2f, and the rill at %v", x, under)
	}
	if !lost(t, h.Hole.Hole, x, 1) || !lost(t, h.Hole.Hole, x, -1) {
		t.Error("a ball should be lost off both sides of the bridge")
	}
}

func TestHazardsGiveWay(t *testing.T) {
	own := lane(1, 0)
	own.Draft = nil
	tidal, crowded := meadow(2, -0.3), with(meadow(8, -0.8), lane(1, 0), lane(2, 2.5), lane(3, -2.5))
	tidal.Lowest, crowded.Holes[1].Draft, crowded.Holes[2].Draft = -0.1, nil, nil
	for name, c := range map[string]struct {
		hazard.Site
		rills int
	}{
		"the designer's own hole": {with(meadow(2, -0.3), own), 1},
		"a stream in a gorge":     {meadow(2, -2), 0},
		"a far stream":            {meadow(8, -0.8), 0},
		"a stream up the hill":    {meadow(-8, 0.15), 1},
		"a lane by the sea":       {tidal, 1},
		"no room between holes":   {crowded, 1},
	} {
		if got := c.Choose(t.Context(), 1, c.rills); len(got) > 0 {
			t.Errorf("%s has a hazard", name)
		}
	}
}

func TestAKeptHoleKeepsItsWaterOrIsClosed(t *testing.T) {
	for _, s := range []hazard.Site{meadow(2, -0.3), meadow(8, -0.8)} {
		was := only(t, s.Choose(t.Context(), 1, 1))
		holes, streams := []site.Hole{was.Hole}, []site.Stream{was.Stream}
		s = with(s, was.Hole.Closed())
		if kept, _ := s.Keep(t.Context(), holes, streams); !reflect.DeepEqual(only(t, kept), was) {
			t.Errorf("the hazard of %s has changed", was.Stream.ID)
		}
		s.Streams = nil
		if kept, closed := s.Keep(t.Context(), holes, streams); len(kept) != 0 || len(closed) != 1 || len(closed[0].Tiles) != len(lane(1, 0).Tiles) {
			t.Errorf("with no stream, %d holes are open and %d closed", len(kept), len(closed))
		}
	}
}

// jump is a generated hole along X, with a gap from X = 2.6 to 3.
func jump(t *testing.T) site.Hole {
	t.Helper()
	s := tiling.Sketch{Tee: geom.Vec3{X: 0.5}, Cup: geom.Vec3{X: 5}}
	l := s.Lane(geom.Vec3{}, 0, 0.8, 0)
	l.Straight(2)
	l.Jump(tiling.Jump{Ramp: 0.6, Rise: 0.16, Gap: 0.4, Width: 1.2})
	l.Straight(2.6)
	l.Stop()
	h, err := s.Hole()
	if err != nil {
		t.Fatal(err)
	}
	h.Par = 2
	return site.Hole{Number: 1, Hole: h, Line: []geom.Vec3{h.Tee, h.Cup}, Draft: &h}
}

func TestARillRunsThroughTheGapOfAJump(t *testing.T) {
	dry := jump(t)
	s := with(meadow(8, -0.8), dry)
	h := only(t, s.Choose(t.Context(), 1, 1))
	middle := geom.Vec2{X: 2.8}
	if at := h.Stream.Nearest(middle); math.Abs(h.Stream.Points[at].X-middle.X) > 0.02 || h.Stream.Widths[at] < 0.4 || h.Stream.Widths[at] > 0.7 {
		t.Errorf("the rill passes at %v, and is %.2f m wide", h.Stream.Points[at], h.Stream.Widths[at])
	}
	green := ball.NewGreen(h.Hole.Hole)
	// A ball needs 2.5 m/s to reach the lip.
	if short, long := green.Roll(green.Tee(), ball.Shot{Speed: 2.6}), green.Roll(green.Tee(), ball.Shot{Speed: 3.2}); short.End != ball.Lost || long.End == ball.Lost {
		t.Errorf("a short putt ends %v, and a long one %v", short.End, long.End)
	}
	closed := h.Hole.Closed()
	if !reflect.DeepEqual(closed.Tiles, dry.Tiles) || len(closed.Ledges) != 2 || closed.Validate() != nil {
		t.Errorf("closed again, it has the ledges %v: %v", closed.Ledges, closed.Validate())
	}
	kept, _ := with(s, closed).Keep(t.Context(), []site.Hole{h.Hole}, []site.Stream{h.Stream})
	if !reflect.DeepEqual(only(t, kept), h) {
		t.Error("a revision changes the hazard")
	}
}

func TestNoHoleIsOpenedBesideALandmarkOrAMovingObstacle(t *testing.T) {
	built, busy := lane(1, 0), lane(1, 0)
	block := geom.Rect{Min: geom.Vec2{X: 1, Z: 0.75}, Max: geom.Vec2{X: 5, Z: 0.8}}.Polygon()
	built.Objects = []hole.Object{{Kind: obstacle.StandIn, Faces: holetest.Cuboid(block[0].At(0), block[0].At(1).Add(geom.Vec3{X: 0.1, Z: 0.1}))}}
	for _, p := range block {
		built.Objects[0].Outline = append(built.Objects[0].Outline, p.At(0))
	}
	busy.Objects = holetest.Bar().Objects
	for name, h := range map[string]site.Hole{"landmark": built, "moving obstacle": busy} {
		if got := with(meadow(2, -0.3), h).Choose(t.Context(), 1, 0); len(got) > 0 {
			t.Errorf("the hole with a %s is opened", name)
		}
	}
}
