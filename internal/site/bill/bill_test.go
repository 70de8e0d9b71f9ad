package bill

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

func rect(x0, z0, x1, z1 float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
}

// yardGround is level, but for a terrace 1 m high past x = 20, and two troughs whose sides slope at 3:4.
func yardGround() *terrain.Field {
	f := &terrain.Field{Min: geom.Vec2{X: -2, Z: -10}, Cell: 0.25, Cols: 129, Rows: 121}
	for i := range f.Cols * f.Rows {
		p, y := f.Point(i%f.Cols, i/f.Cols), 0.0
		if p.X > 20 {
			y = 1
		} else if p.Z >= -8 && p.Z <= -2 {
			y = -0.75 * max(2-math.Abs(p.X-12), 1-math.Abs(p.X-16), 0)
		}
		f.Heights = append(f.Heights, float32(y))
	}
	return f
}

// yardWay is 1 m wide: 4 m of path, three steps of 0.3 by 0.16 m, 3 m of deck, 2 m of bridge and 1.5 m of stones.
func yardWay() site.Walkway {
	w := site.Walkway{To: 1, Spans: []site.Span{
		{First: 0, Last: 1, Kind: site.Path, Support: site.OnGround},
		{First: 1, Last: 4, Kind: site.Stairs, Support: site.OnGround, Handrail: true},
		{First: 4, Last: 5, Kind: site.Landing, Support: site.OnPosts, Handrail: true},
		{First: 5, Last: 6, Kind: site.Path, Support: site.OnBridge},
		{First: 6, Last: 7, Kind: site.Stones, Support: site.OnGround},
	}}
	for _, p := range [][2]float64{{0, 0.22}, {4, 0.22}, {4.3, 0.38}, {4.6, 0.54}, {4.9, 0.7}, {7.9, 0.7}, {9.9, 0.7}, {11.4, 0.7}} {
		w.Points = append(w.Points, geom.Vec3{X: p[0], Y: p[1], Z: 10})
		w.Left, w.Right = append(w.Left, geom.Vec2{X: p[0], Z: 9.5}), append(w.Right, geom.Vec2{X: p[0], Z: 10.5})
	}
	return w
}

// yard is a course that is simple enough to measure on paper. Its one lane is five tiles of 1 m², 1 m off the ground.
func yard(t *testing.T) *site.Course {
	own, err := theme.Named("parkland")
	if err != nil {
		t.Fatal(err)
	}
	lane := holetest.Grid(1, func(geom.Vec2) float64 { return 1 }, "T.s.", "   C")
	lane = holetest.Block(lane, rect(1.4, 0.4, 1.6, 0.6))
	inside, outside := geom.Vec3{X: 5, Z: 15}, geom.Vec3{X: 5, Z: 19.5}
	oak, box := site.Plant{Layer: theme.Trees, Species: "oak", Position: inside}, site.Plant{Layer: theme.Shrubs, Species: "box", Position: inside}
	return &site.Course{
		Theme: own, Ground: yardGround(), Site: site.Plot{Boundary: rect(-1, -9.5, 29, 19)}, Audit: site.Audit{Cut: 30, Fill: 12.5},
		Holes: []site.Hole{{Number: 1, Hole: lane}}, Walkways: []site.Walkway{yardWay()},
		Walls:     []site.Wall{{Top: []geom.Vec3{{X: 20, Y: 1.08, Z: 0}, {X: 20, Y: 1.08, Z: 5}}, Thickness: 0.5}},
		Ponds:     []site.Pond{{Shore: rect(10, -7, 14, -3)}},
		Streams:   []site.Stream{{Points: []geom.Vec3{{X: 16, Z: -7}, {X: 16, Z: -3}}, Widths: []float64{2, 2}}},
		Landmarks: []site.Landmark{{Kind: "windmill", Position: geom.Vec3{X: 25, Y: 1, Z: 12}, Size: [2]float64{3, 3}, Height: 6}},
		Props:     []site.Prop{{Kind: "bench", Position: inside}, {Kind: "bench", Position: inside}, {Kind: "rock", Position: inside}, {Kind: "rock", Position: outside}},
		Plants:    []site.Plant{oak, oak, oak, box, {Layer: theme.Trees, Species: "oak", Position: outside}},
	}
}

func named(b Bill, name string) Item {
	if i := slices.IndexFunc(b, func(item Item) bool { return item.Name == name }); i >= 0 {
		return b[i]
	}
	return Item{}
}

func TestQuantitiesAreThoseWorkedOutOnPaper(t *testing.T) {
	want := map[string]float64{
		"cut": 30, "fill": 12.5, "earth_in": 0, "earth_out": 17.5,
		"turf": 4, "sand": 1, "edging": 12, "lane_bases": 12 * (1 - 0.12), "cups": 1, "plain_obstacle": 1,
		"paving": 4, "paving_edges": 8, "paving_bases": 8 * (0.22 - 0.12), "stairs": 3, "decks": 3, "bridges": 2, "stepping_stones": 1.5,
		"handrails": 2 * (3*0.34 + 3), "guards": 12,
		"wall_faces": 5 * 1.08, "liners": 16 * 1.25, "stream_liners": 4 * 2 * 1.25, "fence": 2 * (30 + 28.5),
		"windmill": 1, "bench": 2, "rock": 1, "oak": 3, "box": 1,
	}
	got := Of(yard(t))
	for _, item := range got {
		slack := 0.005
		if item.Name == "guards" { // they stand on the rail, and cut its corners
			slack = 0.2
		}
		if quantity, listed := want[item.Name]; !listed || math.Abs(item.Quantity-quantity) > slack {
			t.Errorf("%s: %g %s, want %g", item.Name, item.Quantity, item.Unit, quantity)
		}
	}
	if len(got) != len(want) {
		t.Errorf("%d items, want %d", len(got), len(want))
	}
}

func TestFeetGiveSquareFeetAndCubicYards(t *testing.T) {
	c := yard(t)
	c.Site.Units = "ft"
	b := Of(c)
	for _, want := range []Item{
		{Name: "edging", Quantity: 39.37, Unit: "ft"}, {Name: "turf", Quantity: 43.06, Unit: "ft2"},
		{Name: "cut", Quantity: 39.24, Unit: "yd3"}, {Name: "stairs", Quantity: 3, Unit: "each"},
	} {
		if got := named(b, want.Name); got.Quantity != want.Quantity || got.Unit != want.Unit {
			t.Errorf("%s: %g %s, want %g %s", want.Name, got.Quantity, got.Unit, want.Quantity, want.Unit)
		}
	}
}

func TestRailsAreCountedOnceAndOnlyWhereTheyStand(t *testing.T) {
	c := yard(t)
	divided := holetest.Grid(1, func(geom.Vec2) float64 { return 2 }, "T.", "C.")
	divided.Tiles[0].Neighbours[1], divided.Tiles[2].Neighbours[3] = 0, 0
	divided.Ledges = []hole.Ledge{{From: geom.Vec3{Y: 2}, To: geom.Vec3{Y: 2, Z: 2}}}
	c.Holes[0].Hole = divided
	c.Holes[0].Kerbs = [][]geom.Vec3{{{X: 1.5, Y: 2, Z: -0.1}, {X: 0.5, Y: 2, Z: -0.1}, {X: 0.5, Y: 2}, {X: 1.5, Y: 2}}}
	b := Of(c)
	if got := named(b, "kerbs").Quantity; got != 1 {
		t.Errorf("%g m of kerb", got)
	}
	if edging, raised, bases := named(b, "edging"), named(b, "raised_lanes"), named(b, "lane_bases"); edging.Quantity != 8+1-2-1 || raised.Quantity != 4 || bases.Quantity != 0 {
		t.Errorf("%g m of rail, %g m² on posts and %g m² of base", edging.Quantity, raised.Quantity, bases.Quantity)
	}
}

func TestTheNearestRateAppliesAndTheRestAreNamed(t *testing.T) {
	c := yard(t)
	if EstimateOf(c) != nil {
		t.Error("a course with no rates has a cost")
	}
	c.Rates = map[string]float64{"turf": 10.5, "cut": 2, "plants": 1000, "trees": 100, "box": 7, "furniture": 1, "fence": 0, "gravel": 99}
	e := EstimateOf(c)
	if want := 4*10.5 + 30*2 + 3*100 + 7 + 2*1; e.Cost != want {
		t.Errorf("it costs %g, want %g", e.Cost, want)
	}
	for name, want := range map[string]bool{"sand": true, "rock": true, "windmill": true, "fence": false, "earth_in": false, "oak": false} {
		if slices.Contains(e.Unpriced, name) != want {
			t.Errorf("%s is unpriced: %t", name, !want)
		}
	}
	rows := Of(c).Rows(true)
	if total := rows[len(rows)-1]; total[6] != "411.00" || !strings.Contains(total[2], "sand, edging") {
		t.Errorf("the total is %q", total)
	}
	if got := (&Estimate{Cost: 1234567.5}).Summary(); got != "1,234,567.50, with every item priced" {
		t.Error(got)
	}
}

func TestEveryItemHasItsOwnNameThatTakesARate(t *testing.T) {
	c := yard(t)
	c.Theme.Species[0].Name, c.Plants[0].Species = "turf", "turf"
	c.Props[0].Kind = "ship"
	for _, kind := range append(obstacle.Kinds(), "=own") {
		c.Holes[0].Objects = append(c.Holes[0].Objects, hole.Object{Kind: kind})
	}
	known, seen := RateNames(c.Theme, []string{"ship"}), map[string]bool{}
	for _, item := range Of(c) {
		if seen[item.Name] || !slices.Contains(known, item.Name) {
			t.Errorf("%q is repeated, or takes no rate", item.Name)
		}
		seen[item.Name] = true
	}
}
