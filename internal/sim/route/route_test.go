package route

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// passesThrough reports whether the route from the tee crosses the grid's cell in a column and row.
func passesThrough(h hole.Hole, w Weights, col, row int) bool {
	g := ball.NewGreen(h)
	return slices.ContainsFunc(New(h, g, w).From(g.Tee()), func(leg Leg) bool {
		return h.Tiles[leg.To.Tile].Centre().Plan().Dist(geom.Vec2{X: float64(col) + 0.5, Z: float64(row) + 0.5}) < 0.1
	})
}

func TestCostOfAStraightLaneIsItsLength(t *testing.T) {
	h := holetest.Grid(1, nil, "T....C")
	g := ball.NewGreen(h)
	if cost := New(h, g, Weights{Length: 1, Turn: 1}).Cost(g.Tee()); math.Abs(cost-5) > 1e-9 {
		t.Errorf("five metres cost %g", cost)
	}
}

func TestACupAgainstARailHasARoute(t *testing.T) {
	h := holetest.Grid(1, nil, "T.C")
	h.Cup.X = 2.99
	g := ball.NewGreen(h)
	if cost := New(h, g, Weights{Length: 1}).Cost(g.Tee()); math.Abs(cost-2.49) > 1e-9 {
		t.Errorf("the cost is %g", cost)
	}
}

func TestEachWeightChangesTheRoute(t *testing.T) {
	hill := func(p geom.Vec2) float64 {
		if p.Z < 1.5 && p.X == 2 {
			return 0.5
		}
		return 0
	}
	for name, c := range map[string]struct {
		hole     hole.Hole
		weights  Weights
		col, row int // on the way that only these weights take
	}{
		"climb":       {holetest.Grid(1, hill, "T..C", ".  .", "...."), Weights{Length: 1, Climb: 20}, 1, 2},
		"hazard":      {holetest.Grid(1, nil, " ww", "T..C", ".  .", "...."), Weights{Length: 1, Hazard: 20}, 1, 3},
		"transporter": {holetest.Grid(1, nil, "AT.....CB"), Weights{Length: 1, Transporter: 20}, 4, 0},
		"turn":        {holetest.Grid(1, nil, "...........", ".         .", ".         .", ".         .", "T. ... ...C", " . . . .", " ... ..."), Weights{Length: 1, Turn: 20}, 3, 0},
	} {
		if plain, weighed := passesThrough(c.hole, Weights{Length: 1}, c.col, c.row), passesThrough(c.hole, c.weights, c.col, c.row); plain || !weighed {
			t.Errorf("%s: the other way is taken without the weight: %t, and with it: %t", name, plain, weighed)
		}
	}
}

// along returns points every few centimetres along a line.
func along(line []geom.Vec3) (points []geom.Vec3) {
	for i, p := range line[1:] {
		for share := 0.0; share < 1; share += 0.03 / p.Dist(line[i]) {
			points = append(points, line[i].Lerp(p, share))
		}
	}
	return points
}

// room returns how far p is from the walls and hazards of its level and from the objects, or -1 if
// it is off the green.
func room(h hole.Hole, p geom.Vec3) float64 {
	least, on := math.Inf(1), false
	for _, t := range h.Tiles {
		outline := geom.Plan(t.Vertices)
		if math.Abs(t.HeightAt(p.Plan())-p.Y) > 0.01 {
			continue
		}
		on = on || outline.Dist(p.Plan()) < 1e-9
		for i, n := range t.Neighbours {
			if n == 0 || t.Surface == hole.Water {
				least = min(least, outline.Edge(i).Dist(p.Plan()))
			}
		}
	}
	for _, o := range h.Objects {
		least = min(least, geom.Plan(o.Outline).Dist(p.Plan()))
	}
	if !on {
		return -1
	}
	return least
}

func TestLineKeepsToTheGreenAndAwayFromItsEdges(t *testing.T) {
	block := geom.Rect{Min: geom.Vec2{X: 2.2, Z: 1}, Max: geom.Vec2{X: 2.8, Z: 1.8}}.Polygon()
	for name, h := range map[string]hole.Hole{
		"dog-leg":   holetest.Grid(1, nil, "T...", "   .", "   .", "   C"),
		"horseshoe": holetest.Grid(1, func(p geom.Vec2) float64 { return 0.1 * p.X }, "T...", "   .", "C..."),
		"bridge":    holetest.Loop(),
		"pond":      holetest.Grid(1, nil, ".....", "T.w.C", "..w.."),
		"object":    holetest.Block(holetest.Grid(1, nil, ".....", "T...C", "....."), block),
	} {
		line := Line(h)
		if line[0] != h.Tee || line[len(line)-1] != h.Cup || len(line) > 60 {
			t.Errorf("%s: the line is %v", name, line)
		}
		for _, p := range along(line) {
			if r := room(h, p); r < 0.25 {
				t.Errorf("%s: at %v the line has %.2f m of room", name, p, r)
				break
			}
		}
	}
}

func TestLineIsStraightWhereItCanBe(t *testing.T) {
	if line := Line(holetest.Grid(1, nil, "T...", "....", "...C")); len(line) != 2 {
		t.Errorf("the line over an open green is %v", line)
	}
}

func TestRoutesCrossPipesDropsAndJumps(t *testing.T) {
	for _, c := range []struct {
		hole        hole.Hole
		by          Means
		least, most float64 // m/s
	}{{holetest.Pipe(), Pipe, 0, 0}, {holetest.Drop(), Leap, 0.2, 0.6}, {holetest.Jump(), Leap, 1.71, 2.2}} {
		g := ball.NewGreen(c.hole)
		legs := New(c.hole, g, Weights{Length: 0.1, Turn: 0.1, Leap: 0.1}).From(g.Tee())
		legs = slices.DeleteFunc(legs, func(l Leg) bool { return l.By == Roll })
		if len(legs) != 1 || legs[0].By != c.by || legs[0].Speed < c.least || legs[0].Speed > c.most {
			t.Errorf("%s: the legs that are not rolled are %+v", c.hole.Name, legs)
		}
	}
}

func TestMovingObjectCostsByTheTimeThatItBlocksTheWay(t *testing.T) {
	// A gate as wide as the lane rises and sinks by 0.3 m. It bars a ball while its foot is under 43 mm.
	cost := func(foot float64) float64 {
		h := holetest.Gate()
		h.Objects[0].Faces = holetest.Cuboid(geom.Vec3{X: 3.475, Y: foot, Z: -0.1}, geom.Vec3{X: 3.525, Y: 1, Z: 1.1})
		h.Objects[0].Movement = &hole.Movement{Kind: hole.Slide, Period: 4, Axis: geom.Vec3{Y: 1}, Amplitude: 0.3}
		g := ball.NewGreen(h)
		return New(h, g, Weights{Length: 1e-6, Blocked: 1}).Cost(g.Tee())
	}
	for _, foot := range []float64{0.4, 0.2, 0.04, -0.1} {
		want := math.Acos(min((foot-0.043)/0.3, 1)) / math.Pi
		if odds := cost(foot); math.Abs(odds/(1+odds)-want) > 0.05 {
			t.Errorf("a gate that blocks %.2f of the time costs %.2f", want, odds)
		}
	}
}

func TestLineKeepsToTheMiddleOfLanesWithMoversLedgesAndPipes(t *testing.T) {
	for _, h := range holetest.Features() {
		line := Line(h)
		for i, p := range line[1:] {
			if p.X <= line[i].X || math.Abs(p.Z-0.5) > 0.05 {
				t.Errorf("%s: the line is %v", h.Name, line)
			}
		}
	}
}

func TestLineJumpsOnlyWhereItMust(t *testing.T) {
	jumps := func(line []geom.Vec3) bool {
		return slices.ContainsFunc(along(line), func(p geom.Vec3) bool { return p.X < 2 && p.Z > 1.1 && p.Z < 1.9 })
	}
	if line := Line(holetest.Grid(1, nil, "AT..", "   .", "BC..")); jumps(line) {
		t.Errorf("with a way round, the line is %v", line)
	}
	if line := Line(holetest.Grid(1, nil, "A.T", "", "B.C")); !jumps(line) || !slices.Contains(line, geom.Vec3{X: 0.5, Z: 2.5}) {
		t.Errorf("with only a transporter, the line is %v", line)
	}
}

func TestLineGoesAsNearAsItCanToACupOutOfReach(t *testing.T) {
	h := holetest.Grid(1, nil, "T...", "   .", "   .", "", "   C")
	line := Line(h)
	if last := line[len(line)-2]; line[len(line)-1] != h.Cup || last.X < 3 || last.Z < 1.9 {
		t.Errorf("the line is %v", line)
	}
	if line := Line(holetest.Grid(1, nil, "T C")); len(line) != 2 {
		t.Errorf("between two lone tiles the line is %v", line)
	}
}

func TestAWallThatRoundingBendsInwardsDoesNotShutTheLinkBesideIt(t *testing.T) {
	for _, bend := range []float64{-1e-4, 0, 1e-4} {
		h := holetest.Grid(1, nil, "TC")
		court, lane := &h.Tiles[0], h.Tiles[1].ID
		// The court's right side is the link and then 1 m of wall, or the other way round.
		for _, right := range [][]geom.Vec3{{{X: 1 + bend, Z: 2}, {X: 1, Z: 1}, {X: 1}}, {{X: 1, Z: 1}, {X: 1}, {X: 1 + bend, Z: -1}}} {
			court.Vertices = append([]geom.Vec3{{Z: right[2].Z}, {Z: right[0].Z}}, right...)
			court.Neighbours = make([]int, 5)
			court.Neighbours[slices.Index(court.Vertices, geom.Vec3{X: 1, Z: 1})] = lane
			g := ball.NewGreen(h)
			if !g.Clear(g.Tee(), g.Cup()) {
				t.Errorf("with the side %v, the way to the cup is shut", right)
			}
		}
	}
}
