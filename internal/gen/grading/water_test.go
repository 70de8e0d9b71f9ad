package grading

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/site"
)

// hillside returns a plot that falls along X at 1:10, with some ponds placed on it.
func hillside(t *testing.T, ponds ...geom.Polygon) plot {
	t.Helper()
	p := newPlot(t, landform.Land{Source: landform.LevelFunc(func(p geom.Vec2) float64 { return (22 - p.X) / 10 }), Surveyed: true})
	p.Ponds, p.stakes.Ponds, p.PondLevels = 0, ponds, make([]*float64, len(ponds))
	return p
}

func (p *plot) draw(t *testing.T, lines ...[]geom.Vec2) {
	t.Helper()
	plan := water.Plan{Land: p.natural, Ponds: p.stakes.Ponds}
	for _, line := range lines {
		if err := plan.Draw(line, 1); err != nil {
			t.Fatal(err)
		}
	}
	plan.Connect()
	p.stakes.Streams, p.stakes.Ponds = plan.Streams, plan.Ponds
}

// checkWaters holds all water to its banks, to its bridges, and each stream to ending in other water at its level.
func checkWaters(t *testing.T, c Result) {
	t.Helper()
	waters := (&site.Course{Ponds: c.Ponds, Streams: c.Streams}).Waters()
	for f := range waters.All(site.Water) {
		for _, corner := range f.Roof() {
			out := corner.Plan().Add(corner.Plan().Sub(geom.Bounds(f.Outline...).Centre()).Unit().Scale(0.3))
			if waters.Dist(out, site.Water, 1) > 0.2 && c.Ground.At(out) < corner.Y-0.02 {
				t.Fatalf("water at %v runs out over ground at %.2f", corner, c.Ground.At(out))
			}
		}
	}
	for i, s := range c.Streams {
		end := s.Points[len(s.Points)-1]
		level, wet := (&site.Course{Ponds: c.Ponds, Streams: c.Streams[:i]}).Waters().WaterAt(end.Plan())
		if !wet || math.Abs(level-end.Y) > 0.1 {
			t.Errorf("stream %d ends at %v, where the water is %v, %v", i, end, level, wet)
		}
	}
	for _, w := range c.Walkways {
		for _, span := range w.Spans {
			for _, p := range w.Points[span.First : span.Last+1] {
				if level, wet := waters.WaterAt(p.Plan()); wet && (span.Support != site.OnBridge || p.Y-level < underBridge-0.01) {
					t.Fatalf("a span on %s is %v m over the water", span.Support, p.Y-level)
				}
			}
		}
	}
}

func TestStreamsJoinAndPassThroughPondsAndUnderBridges(t *testing.T) {
	p := hillside(t, disc(-7, 0, 2))
	p.draw(t, []geom.Vec2{{X: 4, Z: 9}, {X: 8, Z: 0.5}}, []geom.Vec2{{X: 19}, {X: -19}})
	c := p.shaped(t)
	if len(c.Streams) != 3 || len(c.Ponds) != 2 || c.Streams[0].Points[0].X > -18 {
		t.Fatalf("%d streams and %d ponds", len(c.Streams), len(c.Ponds))
	}
	checkWaters(t, c)
	for i, w := range c.Walkways {
		if len(w.Spans) <= len(p.Walkways[i].Spans) {
			t.Errorf("walkway %d has no bridge", i)
		}
	}
}

func TestANarrowPondDownASlopeRunsBetweenItsNeighbours(t *testing.T) {
	c := hillside(t, disc(-8, 0, 2.5), box(-5.2, -0.7, 4.2, 0.7), disc(7.5, 0, 3)).shaped(t)
	if len(c.Ponds) != 2 || len(c.Streams) != 1 || len(c.Walls) != 0 {
		t.Fatalf("%d ponds, %d streams and %d walls", len(c.Ponds), len(c.Streams), len(c.Walls))
	}
	if upper, lower := c.Ponds[0].Level, c.Ponds[1].Level; math.Abs(upper-0.8) > 0.3 || math.Abs(lower+0.75) > 0.3 || c.Streams[0].Points[0].Y != upper {
		t.Errorf("the ponds lie at %v and %v", upper, lower)
	}
	checkWaters(t, c)
}

func TestPondsThatOverlapAtSetLevelsSpill(t *testing.T) {
	p := hillside(t, disc(5.5, 0, 2.5), disc(9.5, 0, 2.5))
	p.PondLevels = []*float64{new(0.0), new(-1.0)}
	c := p.shaped(t)
	if len(c.Ponds) != 2 || len(c.Streams) != 1 || c.Ponds[0].Level != 0 || c.Ponds[1].Level != -1 {
		t.Fatalf("%d ponds and %d streams", len(c.Ponds), len(c.Streams))
	}
	checkWaters(t, c)
	if p.PondLevels[1] = new(0.0); len(p.shaped(t).Ponds) != 1 {
		t.Error("at one level they are not one pond")
	}
}

func TestALevelThatCannotBeHeldSaysWhy(t *testing.T) {
	for want, level := range map[string]float64{"a bank is at most": 4, "dug at most": -6, "would flood a walkway": 0.5} {
		p := hillside(t, disc(1, 0, 2.5))
		p.PondLevels[0] = &level
		if _, err := Shape(t.Context(), p.stakes, p.natural, p.Circuit, p.Options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABrookFindsItsWayBetweenTheHoles(t *testing.T) {
	p := hillside(t)
	p.Brooks = 1
	c := p.shaped(t)
	if c.FoundStreams != 1 || !c.Streams[0].Found() {
		t.Fatalf("%d streams", c.FoundStreams)
	}
	checkWaters(t, c)
	holes := (&site.Course{Holes: c.Holes}).Features()
	for i, at := range geom.Plan(c.Streams[0].Points) {
		if gap := holes.Dist(at, site.Played, 5) - c.Streams[0].Widths[i]/2; gap < leastBank-0.001 {
			t.Fatalf("it comes within %v m of a hole", gap)
		}
	}
}
