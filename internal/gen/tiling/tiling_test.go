package tiling

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// measure returns a hole's area by surface and the length of its walls, in plan.
func measure(h hole.Hole) (areas map[hole.Surface]float64, walls float64) {
	areas = map[hole.Surface]float64{}
	for _, t := range h.Tiles {
		areas[t.Surface] += geom.Plan(t.Vertices).Area()
	}
	Walls(h, func(a, b geom.Vec3) { walls += a.Plan().Dist(b.Plan()) })
	return areas, walls
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

func tiled(t *testing.T, s *Sketch) hole.Hole {
	t.Helper()
	h, err := s.Hole()
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestALaneHasTheAreaAndWallsOfItsCentreLine(t *testing.T) {
	var s Sketch
	l := s.Lane(geom.Vec3{X: -0.5}, 0, 1, 0)
	l.Straight(2)
	l.Run(Stretch{Length: math.Pi, Turn: math.Pi / 2, Rise: 0.3})
	l.Run(Stretch{Length: 1, Surface: hole.Ice})
	l.Run(Stretch{Length: 2, Hump: 0.2})
	l.Straight(1)
	s.Cup = l.Ahead(-0.5, 0)
	l.Stop()
	h := tiled(t, &s)
	areas, walls := measure(h)
	near(t, "the grass", areas[hole.Grass], 5+math.Pi, 0.05)
	near(t, "the ice", areas[hole.Ice], 1, 0.005)
	near(t, "the walls", walls, 2*(6+math.Pi)+2, 0.03)
	near(t, "the cup's distance from its place", h.Cup.Dist(geom.Vec3{X: 3.5, Y: 0.3, Z: -5.5}), 0, 0.002)
}

func TestCornersRoomsAndForksLeaveNoSeam(t *testing.T) {
	var s Sketch
	l := s.Lane(geom.Vec3{X: -0.5}, 0, 1, 0)
	l.Straight(1)
	l.Corner(math.Pi/2, 0)
	l.Room(Box(3, 3), 0, &Door{Turn: -math.Pi / 2, Width: 2})
	branches := l.Fork(Branch{Left: 0.75, Width: 0.5}, Branch{Left: -0.75, Width: 0.5})
	for _, b := range branches {
		b.Straight(1)
	}
	l.Join(-0.75, branches...)
	l.Straight(1)
	s.Cup = l.Ahead(-0.5, 0)
	l.Stop()
	areas, walls := measure(tiled(t, &s))
	// The lane, the corner, a porch, the room, a porch, the branches and the end.
	near(t, "the area", areas[hole.Grass], 1+1+0.3+9+0.6+1+2, 1e-9)
	near(t, "the walls", walls, 3+2+0.6+9+0.6+(2+4)+4, 1e-9)
}

func TestInsetsTakeTheirAreaFromTheGrassAndAddOnlyIslandWalls(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		s := Sketch{Tee: geom.Vec3{X: 0.03}, Cup: geom.Vec3{X: 5.94}}
		l := s.Lane(geom.Vec3{}, 0, 4, 0)
		l.Straight(6)
		l.Stop()
		sand, cut, walls := 0.0, 0.0, 20.0
		for i := range 12 {
			at := geom.Vec2{X: 6 * random.Float64(), Z: 4*random.Float64() - 2}
			shape := Regular(3+random.IntN(9), 0.1+0.4*random.Float64()).Moved(geom.Motion{Turn: random.Float64(), Shift: at})
			switch {
			case i%3 == 0 && s.Patch(shape, 0, hole.Sand):
				sand += shape.Area()
			case i%3 == 1 && s.Island(shape, 0):
				cut, walls = cut+shape.Area(), walls+float64(len(shape))*shape[0].Dist(shape[1])
			case i%3 == 2:
				s.Mound(shape, at.At(0), Contour{Size: 0.4, Height: 0.05})
			}
		}
		areas, got := measure(tiled(t, &s))
		near(t, "the sand", areas[hole.Sand], sand, 0.01)
		near(t, "the grass", areas[hole.Grass], 24-sand-cut, 0.01)
		near(t, "the walls", got, walls, 0.02)
	}
}

func stations(width float64, points ...[3]float64) (line []Station) {
	for _, p := range points {
		line = append(line, Station{geom.Vec3{X: p[0], Y: p[1], Z: p[2]}, width})
	}
	return line
}

// heightsAt returns the heights of the tiles over a point.
func heightsAt(h hole.Hole, p geom.Vec2) (heights []float64) {
	for _, t := range h.Tiles {
		if geom.Plan(t.Vertices).Contains(p) {
			heights = append(heights, t.HeightAt(p))
		}
	}
	return heights
}

func TestACentreLineHasItsWidthsAndHeights(t *testing.T) {
	line := stations(1, [3]float64{0, 0, 0}, [3]float64{3, 0.3, 0}, [3]float64{6, 0.3, 0})
	line[1].Width = 2
	h, err := CentreLine(line)
	if err != nil {
		t.Fatal(err)
	}
	if h.Tee != line[0].Vec3 || h.Cup != line[2].Vec3 {
		t.Errorf("the tee is at %v and the cup at %v", h.Tee, h.Cup)
	}
	near(t, "the height halfway up", heightsAt(h, geom.Vec2{X: 1.65, Z: 0.1})[0], 0.15, 0.002)
	if len(heightsAt(h, geom.Vec2{X: 3.01, Z: 0.98})) != 1 || len(heightsAt(h, geom.Vec2{X: 3.01, Z: 1.02})) != 0 {
		t.Error("the lane is not 2 m wide at its second point")
	}
}

func TestACentreLineCrossesItselfOnlyByABridge(t *testing.T) {
	loop := func(height float64) []Station {
		return stations(0.8, [3]float64{0, 0, 0}, [3]float64{3.5, 0, 0}, [3]float64{5, height / 4, 0}, [3]float64{5, height / 2, 3},
			[3]float64{2, height, 3}, [3]float64{2, height, -2})
	}
	crossing := geom.Vec2{X: 2.01, Z: 0.01}
	h, err := CentreLine(loop(0.5))
	if heights := heightsAt(h, crossing); err != nil || len(heights) != 2 || math.Abs(heights[1]-heights[0]-0.5) > 1e-9 {
		t.Errorf("got the levels %v, %v", heights, err)
	}
	for _, height := range []float64{0, 0.2} {
		_, err := CentreLine(loop(height))
		if overlap, ok := errors.AsType[*OverlapError](err); !ok || overlap.At.Dist(crossing) > 1 {
			t.Errorf("at a height of %v: got %#v", height, err)
		}
	}
}

func TestAnyCentreLineIsTiledOrRefusedAtAPlace(t *testing.T) {
	random, made := rand.New(rand.NewPCG(7, 8)), 0
	for range 300 {
		line, heading := stations(1, [3]float64{}), 7*random.Float64()
		wildness, stride := math.Pow(random.Float64(), 2), 0.1+4*random.Float64()
		for range 1 + random.IntN(12) {
			heading += wildness * random.NormFloat64() * float64(random.IntN(3))
			step := geom.Vec2{X: stride * (0.5 + random.Float64())}.Rotate(heading)
			rise := step.Len() * 0.15 * random.NormFloat64() * float64(random.IntN(2))
			line = append(line, Station{line[len(line)-1].Add(step.At(rise)), 0.6 + 0.3*min(stride, 2)*random.Float64()})
		}
		h, err := CentreLine(line)
		_, overlaps := errors.AsType[*OverlapError](err)
		if _, placed := errors.AsType[*StationError](err); overlaps || placed {
			continue
		}
		if made++; err != nil || h.Cup.Dist(line[len(line)-1].Vec3) > 0.005 {
			t.Errorf("%v: the cup is at %v, %v", line, h.Cup, err)
		}
	}
	if made < 170 {
		t.Errorf("only %d lines were tiled", made)
	}
}
