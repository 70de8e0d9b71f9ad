package water

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// A slope falls along X at its own gradient, through 0 at x = 30.
type slope float64

func (s slope) Eval2(x, _ float64) float64 { return float64(s) * (30 - x) }

func box(left, top, right, bottom float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: left, Z: top}, geom.Vec2{X: right, Z: bottom}).Polygon()
}

func end(s site.Stream) geom.Vec2 { return s.Points[len(s.Points)-1].Plan() }

func TestADrawnStreamRunsDownhillToWater(t *testing.T) {
	for name, p := range map[string]*Plan{
		"a pond of its own": {},
		"a pond nearby":     {Ponds: []geom.Polygon{box(25, -2, 29, 2)}},
		"the sea":           {Sea: &site.Sea{}},
	} {
		p.Land = slope(0.1)
		if err := p.Draw([]geom.Vec2{{X: 24}, {X: 2}}, 1); err != nil {
			t.Fatal(err)
		}
		p.Connect()
		mouth := end(p.Streams[0])
		if reached := p.InSea(mouth) && p.Ponds == nil || len(p.Ponds) == 1 && p.Ponds[0].Contains(mouth); !reached || p.Streams[0].Points[0].X != 2 {
			t.Errorf("%s: it runs from %v to %v, with %d ponds", name, p.Streams[0].Points[0], mouth, len(p.Ponds))
		}
	}
}

func TestAValleysStreamKeepsOffDryGroundAndEndsInsideTheSite(t *testing.T) {
	p := Plan{Land: slope(0.1), Boundary: box(0, -10, 40, 10), Dry: []geom.Polygon{box(6, -3, 8, 3)}}
	if !p.Follow([]geom.Vec2{{X: 2}, {X: 44}}, Character{Width: 1}) {
		t.Fatal("there is no stream")
	}
	p.Connect()
	if spring := p.Streams[0].Points[0]; spring.X < 8.5 || spring.X > 10 || slices.ContainsFunc(p.Ponds[0], func(q geom.Vec2) bool { return !p.Boundary.Contains(q) }) {
		t.Errorf("it rises at %v, and ends in %v", spring, geom.Bounds(p.Ponds[0]...))
	}
}

func TestOnlyANarrowPondDownASlopeRuns(t *testing.T) {
	bent := geom.Polygon{{X: 0, Z: -0.6}, {X: 8, Z: -0.6}, {X: 14, Z: 5.2}, {X: 13.2, Z: 6}, {X: 7.5, Z: 0.6}, {X: 0, Z: 0.6}}
	p, level := Plan{Land: slope(0.1)}, Plan{Land: slope(0.01)}
	if p.Run(box(0, 0, 9, 5)) || p.Run(box(0, 0, 1, 12)) || level.Run(bent) || !p.Run(bent) {
		t.Fatal("the wrong ponds run")
	}
	for _, at := range geom.Plan(p.Streams[0].Points) {
		if !bent.Contains(at) {
			t.Errorf("it strays to %v", at)
		}
	}
	if s := p.Streams[0]; s.Points[0].X > 1 || end(s).X < 12.5 {
		t.Errorf("it runs from %v to %v", s.Points[0], end(s))
	}
}

func TestARevisionKeepsItsStreamsEvenOnOtherLand(t *testing.T) {
	following := func(land slope, z float64) *Plan {
		p := &Plan{Land: land, Boundary: box(-10, -10, 60, 10)}
		p.Follow([]geom.Vec2{{Z: z}, {X: 20, Z: z}}, Character{Width: 1})
		return p
	}
	earlier, same, other := following(0.1, 0).Streams, following(0.1, 0), following(-0.1, 5)
	if !same.Keep(earlier) || !reflect.DeepEqual(same.Streams, earlier) {
		t.Error("a stream that was found again has changed")
	}
	if other.Keep(earlier) || len(other.Streams) != 1 || math.Abs(other.Streams[0].Points[0].X-20) > 0.1 || end(other.Streams[0]).Len() > 0.1 {
		t.Errorf("on land that slopes the other way it is %v", other.Streams)
	}
}

func TestAStreamEndsInOneThatItCrossesButPassesItsTributary(t *testing.T) {
	for reach, want := range map[float64]float64{8: 10, 0: 24} {
		p := Plan{Land: slope(0.1)}
		for _, line := range [][]geom.Vec2{{{X: 10, Z: -8}, {X: 10, Z: reach}}, {{X: 2}, {X: 24}}} {
			if err := p.Draw(line, 1); err != nil {
				t.Fatal(err)
			}
		}
		p.Connect()
		if mouth := end(p.Streams[1]); math.Abs(mouth.X-want) > 0.7 || len(p.Ponds) != 1 {
			t.Errorf("it ends at %v, not at x = %v, and there are %d ponds", mouth, want, len(p.Ponds))
		}
	}
}
