package grading

import (
	"math"
	"reflect"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func TestAMillStandsOnTheBankWithItsWheelInTheWater(t *testing.T) {
	p := hillside(t)
	p.Mills = []site.Landmark{{Kind: "watermill", Height: 5.5, Size: [2]float64{3, 3.8}, Hole: 3}}
	p.draw(t, []geom.Vec2{{X: 19}, {X: -19}})
	c := p.shaped(t)
	if len(c.Landmarks) != 1 {
		t.Fatalf("the landmarks are %v", c.Landmarks)
	}
	mill, water := c.Landmarks[0], (&site.Course{Streams: c.Streams}).Waters()
	level, wet := water.WaterAt(mill.Place().Apply(geom.Vec2{X: 1.95}))
	if _, flooded := water.WaterAt(mill.Position.Plan()); !wet || flooded || math.Abs(mill.Position.Y-level-0.5) > 0.1 {
		t.Errorf("the mill is at %v, and the water by it at %v", mill.Position, level)
	}
	if c.Ground.At(mill.Position.Plan()) > mill.Position.Y || math.Abs(mill.Position.X) > 7.5 {
		t.Errorf("the mill at %v is buried, or far from its hole", mill.Position)
	}
}

func TestAMillThatARevisionStandsLeavesItsStreamAsItIs(t *testing.T) {
	p := hillside(t)
	p.draw(t, []geom.Vec2{{X: 19}, {X: -19}})
	base := p.course(t)
	p.Mills = []site.Landmark{{Kind: "watermill", Height: 5.5, Size: [2]float64{3, 3.8}, Hole: 3}}
	built := circuitOf(base)
	built.Landmarks, p.Mills = p.course(t).Landmarks, nil
	c, _, err := p.revise(t, base, built, WaterEdits{})
	if err != nil || len(c.Landmarks) != 1 {
		t.Fatal(c.Landmarks, err)
	}
	if !reflect.DeepEqual(c.Streams, base.Streams) {
		t.Error("the stream has changed")
	}
}
