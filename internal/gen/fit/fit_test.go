package fit

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func flat(geom.Vec2) float64 { return 0 }

// heightsAt lists the heights of the tiles over a point, lowest first.
func heightsAt(h hole.Hole, x, z float64) (heights []float64) {
	for _, t := range h.Tiles {
		if p := (geom.Vec2{X: x, Z: z}); geom.Plan(t.Vertices).Contains(p) {
			heights = append(heights, t.HeightAt(p))
		}
	}
	slices.Sort(heights)
	return heights
}

func measure(h hole.Hole) (areas map[hole.Surface]float64, walls float64) {
	areas = map[hole.Surface]float64{}
	for _, t := range h.Tiles {
		plan := geom.Plan(t.Vertices)
		areas[t.Surface] += plan.Area()
		for i, id := range t.Neighbours {
			if id == 0 {
				walls += plan.Edge(i).A.Dist(plan.Edge(i).B)
			}
		}
	}
	return areas, walls
}

// check holds a fitted hole to all that it must keep of a level draft.
func check(t *testing.T, draft hole.Hole, f Fitted) {
	t.Helper()
	var text bytes.Buffer
	if err := hole.Write(&text, hole.File{Holes: []hole.Hole{f.Hole}}); err != nil {
		t.Fatal(err)
	}
	if file, err := hole.Parse("fitted", text.Bytes()); err != nil || !cmp.Equal(file.Holes[0], f.Hole) {
		t.Errorf("it reads back differently: %v", err)
	}
	wantAreas, wantWalls := measure(draft)
	areas, walls := measure(f.Hole)
	for surface, want := range wantAreas {
		if math.Abs(areas[surface]-want) > 0.005 || math.Abs(walls-wantWalls) > 0.005 {
			t.Errorf("it has %v m² of %s and %v m of wall, not %v and %v", areas[surface], surface, walls, want, wantWalls)
		}
	}
	for _, tile := range f.Tiles {
		n := tile.Normal()
		still := tile.ID == f.TeeTile || tile.ID == f.CupTile || tile.Surface == hole.Water || tile.Surface == hole.Transporter
		if slope := n.Plan().Len() / n.Y; slope > 0.36 || still && slope > 0.001 {
			t.Errorf("tile %d, of %s, has a slope of %.3f", tile.ID, tile.Surface, slope)
		}
	}
	if f.Tee.Dist(draft.Tee) > 0.001 || f.Cup.Dist(draft.Cup.Add(geom.Vec3{Y: f.Change})) > 0.001 || f.Par == 0 {
		t.Errorf("the tee is at %v, the cup at %v, and the par %d", f.Tee, f.Cup, f.Par)
	}
	if walkway.Survey(f.Hole).Bypasses != nil {
		t.Error("the lane can't be walked")
	}
}

func TestAFitKeepsThePlanAndTakesTheChange(t *testing.T) {
	lanes := map[string][]string{
		"straight":  {"T.....C"},
		"horseshoe": {"T...", "   .", "C..."},
		"island":    {" ....  ", "T.  ..C", " ....  "},
		"hazards":   {"T...w...C", "  .....A ", "  B      "},
	}
	for name, rows := range lanes {
		for i, change := range []float64{-0.5, 0.15} {
			t.Run(name, func(t *testing.T) {
				draft := holetest.Grid(1, nil, rows...).Moved(geom.Motion{Turn: 0.3 + float64(i)}, 0)
				p := Study(draft, Doors{})
				f := p.Fit(func(p geom.Vec2) float64 { return p.X / 20 }, change, rng.New(1, name))
				if check(t, draft, f); math.Abs(f.Change-change) > 1e-6 {
					t.Errorf("it takes %v m of %v, with a give of %v and %v", f.Change, change, -p.Fall, p.Rise)
				}
			})
		}
	}
}

func TestOnLevelGroundTheDraftStays(t *testing.T) {
	draft := holetest.Grid(1, nil, "T...", "   .", "C...")
	if f := Study(draft, Doors{}).Fit(flat, 0, rng.New(1, "fit")); !cmp.Equal(f.Hole, draft) {
		t.Errorf("it has become %v", f.Hole)
	}
}

func TestTheFallComesWhereTheGroundFalls(t *testing.T) {
	const drop = 0.3
	for _, edge := range []float64{2.5, 7.5} {
		draft := holetest.Grid(1, nil, "T...ii...C")
		scarp := func(p geom.Vec2) float64 { return -drop * min(max(p.X-edge+0.5, 0), 1) }
		f := Study(draft, Doors{}).Fit(scarp, -drop, rng.New(2, "fit"))
		if got, want := heightsAt(f.Hole, 4.5, 0.5)[0], scarp(geom.Vec2{X: 4.5}); math.Abs(got-want) > drop/4 {
			t.Errorf("with a scarp at %v the middle is at %v, and the ground at %v", edge, got, want)
		}
	}
}

func TestATurnAtTheFootOfARunIsBanked(t *testing.T) {
	draft := holetest.Grid(1, nil, "T....", "    .", "    .", "    C")
	f := Study(draft, Doors{}).Fit(func(p geom.Vec2) float64 { return -p.X / 10 }, -0.4, rng.New(3, "fit"))
	check(t, draft, f)
	if outer, middle := heightsAt(f.Hole, 4.97, 0.03)[0], heightsAt(f.Hole, 4.5, 0.5)[0]; outer < middle+0.02 {
		t.Errorf("the turn's outer corner is at %v, and its middle at %v", outer, middle)
	}
}

func TestDoorsAndBypassesKeepTheirLevels(t *testing.T) {
	draft := holetest.Grid(1, nil, "T..........C")
	doors := Doors{Entrance: &geom.Vec3{X: 1.5}, Exit: &geom.Vec3{X: 10.5, Z: 1}, Bypass: []geom.Vec3{{X: 5}, {X: 7}}}
	f := Study(draft, doors).Fit(flat, -0.6, rng.New(4, "fit"))
	check(t, draft, f)
	for x, want := range map[float64]float64{1.99: 0, 10.01: -0.6, 4.75: f.BypassLift, 7.25: f.BypassLift} {
		if got := heightsAt(f.Hole, x, 0.5)[0]; math.Abs(got-want) > 0.001 {
			t.Errorf("at %v the lane is at %v, not %v", x, got, want)
		}
	}
}

func TestAnOverpassKeepsItsHeadroom(t *testing.T) {
	p := Study(holetest.Loop(), Doors{})
	f := p.Fit(func(p geom.Vec2) float64 { return -p.X / 8 }, -p.Fall, rng.New(5, "fit"))
	if decks := heightsAt(f.Hole, 1.4, 2.6); len(decks) != 2 || math.Abs(decks[1]-decks[0]-0.4) > 0.001 {
		t.Errorf("the lanes cross at heights of %v", decks)
	}
}

func TestAnObstacleStaysOnItsGround(t *testing.T) {
	draft := holetest.Block(holetest.Grid(1, nil, "T.....C"), geom.Rect{Min: geom.Vec2{X: 3.3, Z: 0.1}, Max: geom.Vec2{X: 3.7, Z: 0.3}}.Polygon())
	draft.Objects[0].Faces = []hole.Face{{Vertices: draft.Objects[0].Outline}}
	f := Study(draft, Doors{}).Fit(flat, -0.4, rng.New(6, "fit"))
	check(t, draft, f)
	for _, v := range f.Objects[0].Outline {
		if under := heightsAt(f.Hole, v.X, v.Z)[0]; math.Abs(v.Y-under) > 0.001 || under > -0.05 {
			t.Errorf("its corner %v is over ground at %v", v, under)
		}
	}
}

// A fan of three tiles has a sliver in the middle or along a wall, which a knot cuts where it is 0.4 mm wide.
func TestACutNearTheTipOfASliverIsWelded(t *testing.T) {
	for _, rays := range [][2]float64{{0.95, 1}, {0.5, 0.55}, {0, 0.05}} {
		rim := slices.Compact([]geom.Vec3{{Z: 1}, {X: 6, Z: 1}, {X: 6, Z: rays[1]}, {X: 6, Z: rays[0]}, {X: 6}})
		draft := hole.Hole{Tee: geom.Vec3{X: 0.5, Z: 0.7}, Cup: geom.Vec3{X: 5.5, Z: 0.3}}
		for i := range len(rim) - 1 {
			draft.Tiles = append(draft.Tiles, hole.Tile{ID: i + 1, Surface: hole.Grass, Vertices: []geom.Vec3{{}, rim[i], rim[i+1]}, Neighbours: []int{i, 0, (i + 2) % len(rim)}})
		}
		draft.TeeTile, draft.CupTile = holding(draft.Tiles, draft.Tee), holding(draft.Tiles, draft.Cup)
		d := newDraft(draft)
		b := d.bandAt(spot{0, geom.Vec2{X: 0.55, Z: 0.5}}, geom.Vec2{X: 1}, 1)
		h, err := d.folded([]fold{{band: b, knots: []float64{0, 1}, heights: []float64{0, -0.2}}})
		if err != nil {
			t.Fatalf("with a sliver at %v: %v", rays, err)
		}
		if areas, walls := measure(h); math.Abs(areas[hole.Grass]-6) > 0.005 || math.Abs(walls-14) > 0.005 {
			t.Errorf("with a sliver at %v it has %v m² and %v m of wall, not 6 and 14", rays, areas, walls)
		}
	}
}
