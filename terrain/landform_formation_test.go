package terrain_test

import (
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

// Raise an island round a plot.
func ExampleFormation() {
	plot := geom.Rect{Max: geom.Vec2{X: 50, Z: 40}}
	island, err := terrain.Formation{Form: "island", Site: plot.Polygon()}.Source(7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the plot is dry:", island.Eval2(25, 20) > 0)
	fmt.Println("the sea bed is at", island.Eval2(100, 20))
	// Output:
	// the plot is dry: true
	// the sea bed is at -3
}

func TestAFormationRefusesWhatItCannotShape(t *testing.T) {
	plot := geom.Rect{Max: geom.Vec2{X: 50, Z: 40}}.Polygon()
	for name, f := range map[string]terrain.Formation{
		"no form":       {Site: plot},
		"unknown form":  {Form: "fjord", Site: plot},
		"no site":       {Form: "island"},
		"a line":        {Form: "canyon", Site: plot[:2]},
		"a vast site":   {Form: "canyon", Site: geom.Rect{Max: geom.Vec2{X: 1e6, Z: 9}}.Polygon()},
		"a lost corner": {Form: "mountain", Site: append(plot[:3:3], geom.Vec2{X: math.NaN()})},
		"a pit":         {Form: "terraces", Site: plot, Relief: -1},
		"no number":     {Form: "rolling", Site: plot, Relief: math.NaN()},
	} {
		if _, err := f.Source(1); err == nil {
			t.Errorf("%s: got no error", name)
		}
	}
}

func TestAFormationHasHeightsOnAnySite(t *testing.T) {
	for _, form := range []string{"rolling", "island", "mountain", "canyon", "terraces"} {
		for _, size := range []geom.Vec2{{X: 0.1, Z: 0.1}, {X: 200, Z: 0.5}, {X: 9, Z: 7}} {
			for _, relief := range []float64{0, 1e-9, 100} {
				land, err := terrain.Formation{Form: form, Site: geom.Rect{Max: size}.Polygon(), Relief: relief}.Source(3)
				if err != nil {
					t.Fatal(err)
				}
				for d := -40.0; d < 60; d += 0.7 {
					if h := land.Eval2(d, d/2); !(math.Abs(h) < 400) {
						t.Fatalf("%s on %v with a relief of %g: the height at %g is %g", form, size, relief, d, h)
					}
				}
			}
		}
	}
}
