package site

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

func landOf(height func(p geom.Vec2) float64) *terrain.Field {
	const side = 201
	f := &terrain.Field{Min: geom.Vec2{X: -20, Z: -20}, Cell: 0.2, Cols: side, Rows: side}
	for i := range side * side {
		f.Heights = append(f.Heights, float32(height(f.Point(i%side, i/side))))
	}
	return f
}

func gradedFor(t *testing.T, h Hole) *terrain.Field {
	t.Helper()
	ground := landOf(func(geom.Vec2) float64 { return 0 })
	if _, err := ground.Grade(t.Context(), terrain.Earthworks{Slope: dimension.BankSlope, Pads: NewFeatures(h.features(nil)...).Pads()}); err != nil {
		t.Fatal(err)
	}
	return ground
}

func TestTheGroundComesUpToJustUnderASlopingGreen(t *testing.T) {
	for name, lie := range map[string]func(geom.Vec2) float64{
		"1:8": func(p geom.Vec2) float64 { return p.X / 8 }, "1:5 in a cut": func(p geom.Vec2) float64 { return p.X/5 - 1 },
		"a hill": func(p geom.Vec2) float64 { return 0.6 - math.Abs(p.X-4)/7 },
	} {
		h := Hole{Hole: holetest.Grid(1, lie, "T.......", ".......C").Moved(geom.Motion{Turn: 0.7}, 0)}
		ground := gradedFor(t, h)
		for _, tile := range h.Tiles {
			for _, v := range append(slices.Clone(tile.Vertices), tile.Centre()) {
				if depth := v.Y - ground.At(v.Plan()); depth < dimension.BedDepth-0.002 || depth > 0.17 {
					t.Fatalf("%s: the ground is %.3f m under %.2f", name, depth, v)
				}
			}
		}
		if depth := h.Cup.Y - ground.At(h.Cup.Plan()); depth < dimension.PadDepth-0.002 {
			t.Errorf("%s: the ground is only %.3f m under the cup", name, depth)
		}
	}
}

func TestOnlyALaneOverAnotherIsADeck(t *testing.T) {
	hill := Hole{Hole: holetest.Grid(1, func(p geom.Vec2) float64 { return p.X / 4 }, "T.......C")}
	if slices.Contains(hill.Decks(), true) {
		t.Errorf("a plain slope has the decks %v", hill.Decks())
	}
	over := holetest.Grid(1, nil, "T.C").Moved(geom.Motion{Turn: math.Pi / 2}, 0.6)
	under := holetest.Grid(1, nil, "T.C")
	over = over.Moved(geom.Motion{Shift: under.Tiles[1].Centre().Sub(over.Tiles[1].Centre()).Plan()}, 0)
	under.Tiles = append(under.Tiles, over.Tiles...)
	if got := (Hole{Hole: under}).Decks(); !slices.Equal(got, []bool{false, false, false, false, true, false}) {
		t.Errorf("a flyover has the decks %v", got)
	}
}

func TestAGuardStandsOnlyOnTheSideOfACliff(t *testing.T) {
	h := Hole{Number: 1, Hole: holetest.Grid(1, nil, "T....C")}
	rim := geom.Bounds(slices.Concat(h.Outline()...)...).Max.Z
	for setBack, want := range map[float64]float64{0.5: 6, 1.3: 0} {
		c := Course{Holes: []Hole{h}, Ground: landOf(func(p geom.Vec2) float64 { return -0.06 - 10*max(p.Z-rim-setBack, 0) })}
		length := 0.0
		for _, g := range c.Guards() {
			length += Run(geom.Plan(g.Foot)).Length()
			if slices.ContainsFunc(g.Foot, func(p geom.Vec3) bool { return p.Z < rim-0.5 }) {
				t.Errorf("a guard runs round to the safe side: %v", g.Foot)
			}
		}
		if math.Abs(length-want) > 1 {
			t.Errorf("%v m from a cliff there are %.1f m of guard, want about %v", setBack, length, want)
		}
	}
}

func TestTheFenceFollowsTheGroundAndStopsAtCliffsAndWater(t *testing.T) {
	rolling := func(p geom.Vec2) float64 { return 0.4 * math.Sin(p.X) }
	stream := Stream{Points: []geom.Vec3{{X: -15}, {X: 15}}, Widths: []float64{2, 2}}
	for name, c := range map[string]struct {
		Course
		runs int
		open float64 // m of the boundary, besides the gate's front
	}{
		"rolling": {Course{Ground: landOf(rolling)}, 1, 0},
		"cliff":   {Course{Ground: landOf(func(p geom.Vec2) float64 { return min(max(2*p.Z, -2), 2) })}, 3, 2 * 2.3},
		"stream":  {Course{Ground: landOf(rolling), Streams: []Stream{stream}}, 3, 2 * 3.2},
		"beach":   {Course{Ground: landOf(func(p geom.Vec2) float64 { return p.Z / 10 }), Sea: &Sea{Level: -beachHeight}}, 2, 40},
	} {
		c.Gate, c.Site.Boundary = gateAt(geom.Vec2{Z: 10}), geom.Rect{}.Grow(10).Polygon()
		runs, length := c.Fence(), 0.0
		for _, r := range runs {
			length += r.Length()
			for _, panel := range r.Panels() {
				if sag := (c.Ground.At(panel.A)+c.Ground.At(panel.B))/2 - c.Ground.At(panel.A.Lerp(panel.B, 0.5)); math.Abs(sag) > 0.15 {
					t.Errorf("%s: the panel %v is %.2f m off the ground", name, panel, sag)
				}
			}
		}
		if len(runs) != c.runs || math.Abs(80-6.24-length-c.open) > 1 {
			t.Errorf("%s: %d runs of %.1f m in all", name, len(runs), length)
		}
	}
}
