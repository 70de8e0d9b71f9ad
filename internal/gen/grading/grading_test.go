package grading

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/circuit"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// A plot is the inputs of Shape.
type plot struct {
	stakes  layout.Stakeout
	natural *terrain.Field
	circuit.Circuit
	Options
}

func box(left, top, right, bottom float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: left, Z: top}, geom.Vec2{X: right, Z: bottom}).Polygon()
}

func disc(x, z, radius float64) (shore geom.Polygon) {
	for i := range 40 {
		shore = append(shore, geom.Vec2{X: x, Z: z}.Add(geom.Vec2{X: radius}.Rotate(float64(i)*math.Pi/20)))
	}
	return shore
}

func lane(number int, outline geom.Polygon, level float64) site.Hole {
	tile := hole.Tile{ID: 1, Vertices: lists.Map(outline, func(p geom.Vec2) geom.Vec3 { return p.At(level) })}
	return site.Hole{Number: number, Hole: hole.Hole{Tiles: []hole.Tile{tile}}}
}

func parkland(seed int, relief float64) landform.Land {
	settings := theme.All()[0].Land
	settings.Backdrop, settings.Relief = settings.Backdrop*min(relief/settings.Relief, 1), relief
	return landform.FromNoise(settings, rng.Derive(uint64(seed), "land"))
}

// newPlot returns a site of 44 by 32 m, with two rows of lanes at the land's own height and a straight walkway between each pair.
func newPlot(t testing.TB, land landform.Land) plot {
	t.Helper()
	gate := site.Gate{Position: geom.Vec3{Z: 16}, Inward: geom.Vec2{Z: -1}, Forecourt: box(-2, 13.5, 2, 16), Kiosk: box(2, 13.5, 4, 16)}
	c := plot{
		stakes:  layout.Stakeout{Size: [2]float64{44, 32}, Plot: site.Plot{Origin: [3]float64{22, 16, 0}, Boundary: box(-22, -16, 22, 16)}, Gate: gate},
		Options: Options{Seed: land.Seed, Relief: land.Settings.Relief, Ponds: 1},
	}
	c.Blame = func(key, format string, args ...any) error { return fmt.Errorf(key+": "+format, args...) }
	ground, err := land.Raise(t.Context(), c.stakes)
	if err != nil {
		t.Fatal(err)
	}
	gate.Position.Y = ground.At(gate.Position.Plan())
	c.natural, c.Gate = ground, gate
	for x := -15.0; x <= 15; x += 15 {
		for _, z := range []float64{-8, 8} {
			c.Holes = append(c.Holes, lane(len(c.Holes)+1, box(x-3, z-0.6, x+3, z+0.6), ground.Eval2(x, z)))
		}
		w := site.Walkway{To: 1, Spans: []site.Span{
			{Last: 2, Kind: "apron", Support: "ground"}, {First: 2, Last: 35, Kind: "path", Support: "ground"}, {First: 35, Last: 37, Kind: "apron", Support: "ground"},
		}}
		from, to := geom.Vec3{X: x, Y: ground.Eval2(x, -8), Z: -7.4}, geom.Vec3{X: x, Y: ground.Eval2(x, 8), Z: 7.4}
		for i := range 38 {
			p := from.Lerp(to, float64(i)/37)
			w.Points = append(w.Points, p)
			w.Left, w.Right = append(w.Left, geom.Vec2{X: x + 0.52, Z: p.Z}), append(w.Right, geom.Vec2{X: x - 0.52, Z: p.Z})
		}
		c.Walkways = append(c.Walkways, w)
	}
	return c
}

func (p plot) shaped(t testing.TB) Result {
	t.Helper()
	r, err := Shape(t.Context(), p.stakes, p.natural, p.Circuit, p.Options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// knolled returns the plot's ground with only its knolls raised.
func (p plot) knolled(t *testing.T) *terrain.Field {
	t.Helper()
	g := grader{Result{Circuit: p.Circuit, Ground: p.natural.Crop(p.natural.Bounds())}, p.Options, p.stakes}
	if err := g.raiseKnolls(t.Context()); err != nil {
		t.Fatal(err)
	}
	return g.Ground
}

func TestShapeChangesNoneOfItsInputs(t *testing.T) {
	p, twin := newPlot(t, parkland(1, 6)), newPlot(t, parkland(1, 6))
	p.stakes.Ponds = []geom.Polygon{disc(1, -2, 3)}
	r := p.shaped(t)
	if reflect.DeepEqual(r.Circuit, twin.Circuit) || slices.Equal(r.Ground.Heights, twin.natural.Heights) {
		t.Fatal("grading built no bridge, or moved no earth")
	}
	if !reflect.DeepEqual(p.Circuit, twin.Circuit) || !slices.Equal(p.natural.Heights, twin.natural.Heights) {
		t.Error("the circuit or the natural ground was changed")
	}
}

func TestNothingIsBuriedOrAfloatThroughAMesh(t *testing.T) {
	for seed, relief := range []float64{0, 2.4, 6, 15} {
		p := newPlot(t, parkland(seed, relief))
		c, before := p.shaped(t), p.knolled(t).Heights
		mesh, err := c.Ground.Mesh(t.Context(), func(geom.Vec2) float64 { return 0.02 })
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range c.Holes {
			v, least := h.Tiles[0].Vertices, math.Inf(1)
			for i := range 61 * 13 {
				p := v[0].Lerp(v[3], float64(i%61)/60).Add(v[1].Sub(v[0]).Scale(float64(i/61) / 12))
				least = min(least, p.Y-mesh.At(p.Plan()))
			}
			if math.Abs(least-dimension.BedDepth) > 0.045 {
				t.Errorf("relief %v: hole %d comes within %v m of the ground", relief, h.Number, least)
			}
		}
		for _, w := range c.Walkways {
			for i, p := range w.Points {
				if max(mesh.At(p.Plan()), mesh.At(w.Left[i]), mesh.At(w.Right[i])) > p.Y-0.03 {
					t.Fatalf("relief %v: the paving is buried at %v", relief, p)
				}
			}
		}
		gained := 0.0
		for i, h := range c.Ground.Heights {
			gained += float64(h-before[i]) * c.Ground.Cell * c.Ground.Cell
			if mm := float64(h) * 1000; math.Abs(mm-math.Round(mm)) > 0.01 {
				t.Fatalf("relief %v: a height of %v m", relief, h)
			}
		}
		if math.Abs(c.Fill-c.Cut-gained) > 1 || c.SteepestBank > dimension.BankSlope {
			t.Errorf("relief %v: the land gained %v m³ from %v of fill and %v of cut, with banks of %v", relief, gained, c.Fill, c.Cut, c.SteepestBank)
		}
	}
}

// pointsOverWater counts the points of walkways that are over water, which must all be on bridges.
func pointsOverWater(t *testing.T, c Result) (count int) {
	t.Helper()
	for _, w := range c.Walkways {
		for _, span := range w.Spans {
			for _, p := range w.Points[span.First : span.Last+1] {
				for _, pond := range c.Ponds {
					if !pond.Shore.Contains(p.Plan()) {
						continue
					}
					if count++; span.Support != "bridge" || p.Y-pond.Level < underBridge-0.001 {
						t.Fatalf("a span on %s is %v m over the water", span.Support, p.Y-pond.Level)
					}
				}
			}
		}
	}
	return count
}

func TestFoundPondsStayOffTheHolesAndUnderTheBridges(t *testing.T) {
	for seed := range 4 {
		p := newPlot(t, parkland(seed, 1))
		p.Ponds, p.stakes.Plot.KeepClear = 3, []geom.Polygon{box(4, -5, 11, 5)}
		c := p.shaped(t)
		if len(c.Ponds) != 3 || c.Found != 3 {
			t.Fatalf("seed %d: %d ponds", seed, len(c.Ponds))
		}
		dry := append(c.Gate.Outline(), p.stakes.Plot.KeepClear[0])
		for _, h := range c.Holes {
			dry = append(dry, h.Outline()...)
		}
		for _, pond := range c.Ponds {
			if gap := footprint.Gap(dry, []geom.Polygon{pond.Shore}, 1); gap < pondClearance {
				t.Errorf("seed %d: a pond is %v m from what must stay dry", seed, gap)
			}
		}
		pointsOverWater(t, c)
	}
}

func TestAPondPlacedByHandLiesWhereItWasPut(t *testing.T) {
	p := newPlot(t, parkland(0, 2.4))
	p.Ponds, p.stakes.Ponds, p.PondLevels = 0, []geom.Polygon{disc(1, -2, 3)}, []*float64{nil}
	c := p.shaped(t)
	if len(c.Ponds) != 1 {
		t.Fatalf("%d ponds", len(c.Ponds))
	}
	for _, q := range c.Ponds[0].Shore {
		if r := q.Dist(geom.Vec2{X: 1, Z: -2}); math.Abs(r-3) > 0.2 {
			t.Fatalf("the shore is %v m from the centre", r)
		}
	}
	if pointsOverWater(t, c) == 0 {
		t.Error("there is no bridge")
	}
}

func TestAPondThatCannotBeDugSaysWhy(t *testing.T) {
	p := newPlot(t, parkland(0, 2.4))
	p.stakes.Plot.KeepClear = []geom.Polygon{box(8, -5, 11, 5)}
	for want, shore := range map[string]geom.Polygon{"outside the site": disc(21, 0, 2), "part of hole 3": disc(0, -9, 2), "area 1 of site.keep_clear": disc(7, 0, 2)} {
		p.stakes.Ponds, p.PondLevels = []geom.Polygon{shore}, []*float64{nil}
		if _, err := Shape(t.Context(), p.stakes, p.natural, p.Circuit, p.Options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALaneTooNarrowToHoldFillStandsOnAPier(t *testing.T) {
	p := newPlot(t, parkland(0, 0))
	p.Ponds, p.Holes = 0, append(p.Holes, lane(7, box(-21, -3, -20.75, 0), 2))
	c := p.shaped(t)
	drop := 2 - c.Ground.At(c.Holes[6].Tiles[0].Centre().Plan())
	if drop < 0.03 || drop > 0.3 || len(c.Ponds) != 0 || len(c.Walls) != 1 || c.Walls[0].Top[0].Y >= 2 {
		t.Errorf("the lane is %v m over the ground, with walls %v", drop, c.Walls)
	}
}

func TestTheWayInMeetsAGateThatStandsOverTheLand(t *testing.T) {
	tilted := landform.Land{Source: landform.LevelFunc(func(p geom.Vec2) float64 { return p.X/10 - p.Z/20 }), Surveyed: true}
	for _, land := range []landform.Land{parkland(2, 15), tilted} {
		p := newPlot(t, land)
		p.Gate.Position.Y++
		c := p.shaped(t)
		last := c.Gate.Position.Y - dimension.PavingDepth
		for d := 0.1; d < 9; d += 0.5 {
			here := c.Ground.At(c.Gate.Outside(d))
			if math.Abs(here-last) > 0.2 {
				t.Fatalf("the way steps from %v to %v, %v m from the gate", last, here, d)
			}
			last = here
		}
	}
}

func TestKnollsRiseOnlyBetweenTheWorks(t *testing.T) {
	p := newPlot(t, parkland(0, 2.4))
	before, after := p.natural, p.knolled(t)
	tallest := float32(0)
	for i, h := range after.Heights {
		tallest = max(tallest, h-before.Heights[i])
	}
	if tallest < 0.8 || !slices.Equal(after.Heights[:before.Cols], before.Heights[:before.Cols]) {
		t.Errorf("the tallest is %v m, or the field's edge moved", tallest)
	}
	for _, h := range p.Holes {
		if q := h.Tiles[0].Centre().Plan(); math.Abs(after.At(q)-before.At(q)) > 0.1 {
			t.Errorf("the land under hole %d moved", h.Number)
		}
	}
}

func BenchmarkLand(b *testing.B) {
	for b.Loop() {
		newPlot(b, parkland(0, 2.4)).shaped(b)
	}
}
