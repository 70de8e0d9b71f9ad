package setout

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

func courseOf(holes ...hole.Hole) *site.Course {
	c := &site.Course{Ground: &terrain.Field{Cell: 1, Cols: 2, Rows: 2, Heights: make([]float32, 4)}}
	for i, h := range holes {
		c.Holes = append(c.Holes, site.Hole{Number: i + 1, Hole: h})
	}
	return c
}

// helix returns a point of a lane or a walkway that turns and climbs, at a share of the way along it.
func helix(radius, share float64) geom.Vec3 {
	return geom.Vec2{X: radius}.Rotate(1.5 * math.Pi * share).At(0.2 * share)
}

func curvedLane(tiles int) hole.Hole {
	h := hole.Hole{Tee: helix(1.5, 0.05), Cup: helix(1.5, 0.95)}
	for i := range tiles {
		from, to := float64(i)/float64(tiles), float64(i+1)/float64(tiles)
		h.Tiles = append(h.Tiles, hole.Tile{
			ID: i + 1, Surface: hole.Grass, Neighbours: []int{i, 0, (i + 2) % (tiles + 1), 0},
			Vertices: []geom.Vec3{helix(1, from), helix(2, from), helix(2, to), helix(1, to)},
		})
	}
	return h
}

// stringsOf rebuilds the lines of a code from the table alone, as a builder would.
func stringsOf(t *testing.T, rows [][]string, code Code, f frame.Frame) (all [][2]geom.Vec3) {
	pegs := map[string]geom.Vec3{}
	for _, row := range rows[1:] {
		var xyz [3]float64
		for i := range xyz {
			xyz[i], _ = strconv.ParseFloat(row[1+i], 64)
		}
		if _, repeated := pegs[row[0]]; repeated {
			t.Errorf("two points are numbered %s", row[0])
		}
		pegs[row[0]] = f.ToWorld(xyz[0], xyz[1], xyz[2])
	}
	for _, row := range rows[1:] {
		if row[4] == string(code) && row[6] != "" {
			all = append(all, [2]geom.Vec3{pegs[row[0]], pegs[row[6]]})
		}
	}
	return all
}

func distanceTo(lines [][2]geom.Vec3, p geom.Vec3) float64 {
	least := math.Inf(1)
	for _, l := range lines {
		along := l[1].Sub(l[0])
		least = min(least, p.Dist(l[0].Lerp(l[1], min(max(p.Sub(l[0]).Dot(along)/along.Dot(along), 0), 1))))
	}
	return least
}

func TestStringLinesFollowACurveWithinTheTolerance(t *testing.T) {
	const steps = 400
	c, w := courseOf(curvedLane(steps)), site.Walkway{From: 1, Spans: []site.Span{{Last: steps, Kind: site.Ramp, Support: site.OnGround}}}
	for i := range steps + 1 {
		share := float64(i) / steps
		w.Points, w.Left, w.Right = append(w.Points, helix(4, share)), append(w.Left, helix(3.5, share).Plan()), append(w.Right, helix(4.5, share).Plan())
	}
	c.Walkways = []site.Walkway{w}
	for _, unit := range []frame.Unit{frame.Metre, frame.SurveyFoot} {
		f := frame.Frame{Origin: [3]float64{500_000.12345, 4_000_000.6789, 312.5}, Unit: unit}
		rows := Rows(Lines(c), f)
		for radius, code := range map[float64]Code{1: Lane, 2: Lane, 3.5: LeftEdge, 4.5: RightEdge} {
			lines := stringsOf(t, rows, code, f)
			for share := 0.0; share <= 1; share += 0.001 {
				if off := distanceTo(lines, helix(radius, share)); off > Tolerance {
					t.Fatalf("%s of radius %g is %.4f m off, in %s", code, radius, off, unit.Plural())
				}
			}
			// A chord of an arc that rises s from it is √(8rs) long.
			if least := 1.5 * math.Pi * radius / math.Sqrt(8*radius*Tolerance); code != Lane && float64(len(lines)) > 2.2*least {
				t.Errorf("%s has %d sides, where %.0f would do", code, len(lines), least)
			}
		}
	}
}

func placesOf(lines []Line, code Code) (places []geom.Vec3) {
	for _, l := range lines {
		for _, p := range l.Points {
			if l.Code == code {
				places = append(places, p.At)
			}
		}
	}
	return places
}

func TestAStraightLaneHasItsCornersAndItsChangesOfGrade(t *testing.T) {
	ramp := func(p geom.Vec2) float64 { return 0.1 * min(max(p.X-2, 0), 2) }
	lines := Lines(courseOf(holetest.Grid(1, ramp, "T.....", ".s...C")))
	var xs []float64
	for _, p := range placesOf(lines, Lane) {
		xs = append(xs, p.X)
	}
	if slices.Sort(xs); !slices.Equal(xs, []float64{0, 0, 2, 2, 4, 4, 6, 6}) {
		t.Errorf("the lane has points at x = %v", xs)
	}
	if sand, levels := placesOf(lines, "SAND"), placesOf(lines, Level); len(sand) != 4 || len(levels) != 0 {
		t.Errorf("the sand has points at %v, and there are levels at %v", sand, levels)
	}
}

func TestAPeakInsideALaneHasALevel(t *testing.T) {
	peak := func(p geom.Vec2) float64 { return 0.2 - 0.1*math.Abs(p.X-1) - 0.1*math.Abs(p.Z-1) }
	if levels := placesOf(Lines(courseOf(holetest.Grid(1, peak, "T.", ".C"))), Level); !slices.Equal(levels, []geom.Vec3{{X: 1, Y: 0.2, Z: 1}}) {
		t.Errorf("levels at %v", levels)
	}
}

func TestAFlightIsPeggedAtItsFootAndItsHead(t *testing.T) {
	c, w := courseOf(), site.Walkway{To: 1, Spans: []site.Span{
		{Last: 1, Kind: site.Path, Support: site.OnGround}, {First: 1, Last: 4, Kind: site.Stairs, Support: site.OnPosts},
	}}
	for _, p := range []geom.Vec3{{}, {X: 2}, {X: 2.3, Y: -0.16}, {X: 2.6, Y: -0.32}, {X: 2.9, Y: -0.48}} {
		w.Points, w.Left, w.Right = append(w.Points, p), append(w.Left, geom.Vec2{X: p.X, Z: -0.5}), append(w.Right, geom.Vec2{X: p.X, Z: 0.5})
	}
	c.Walkways = []site.Walkway{w}
	want := []Point{{501, geom.Vec3{Z: -0.5}, "path"}, {502, geom.Vec3{X: 2, Z: -0.5}, "stairs down 3 on posts"}, {503, geom.Vec3{X: 2.9, Y: -0.48, Z: -0.5}, ""}}
	if got := Of(Lines(c), "walkway_00_01")[0].Points; !slices.Equal(got, want) {
		t.Errorf("the left edge is %v", got)
	}
}

func TestAHoleKeepsItsNumbersUnlessTheOneBeforeRunsOver(t *testing.T) {
	plain, crowded := holetest.Grid(1, nil, "TC"), holetest.Grid(1, nil, "TC")
	for range block / 4 {
		crowded = holetest.Block(crowded, geom.Bounds(geom.Vec2{X: 1, Z: 0.5}).Grow(0.1).Polygon())
	}
	for want, first := range map[int]hole.Hole{2001: curvedLane(50), 2007: crowded} {
		if tee := Of(Lines(courseOf(first, plain)), "hole_02")[0]; tee.Code != Tee || tee.Points[0].Number != want {
			t.Errorf("hole 2 starts with %v, want the tee as %d", tee, want)
		}
	}
}
