package terrain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

// Make hills, weather them, and mesh them to within 2 cm.
func Example() {
	ctx := context.Background()
	hills := terrain.Landform{Relief: 3, FeatureSize: 40, Roughness: 0.4, Warp: 0.25}.Source(7)
	field, err := terrain.Sample(ctx, hills, geom.Rect{Max: geom.Vec2{X: 64, Z: 48}}, 0.5)
	if err != nil {
		log.Fatal(err)
	}
	if err := field.Erode(ctx, 7, 1); err != nil {
		log.Fatal(err)
	}
	mesh, err := field.Mesh(ctx, func(geom.Vec2) float64 { return 0.02 })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(field.Cols, "×", field.Rows, "samples; the mesh keeps under half:", len(mesh.Vertices) < len(field.Heights)/2)
	// Output: 129 × 97 samples; the mesh keeps under half: true
}

// hillside climbs 1 in 2 along X. Any type with this method is a Source.
type hillside struct{}

func (hillside) Eval2(x, _ float64) float64 { return x / 2 }

// Cut a level terrace into a hillside that is too steep for a bank.
func ExampleField_Grade() {
	ctx := context.Background()
	field, err := terrain.Sample(ctx, hillside{}, geom.Rect{Max: geom.Vec2{X: 20, Z: 20}}, 0.2)
	if err != nil {
		log.Fatal(err)
	}
	terrace := geom.Rect{Min: geom.Vec2{X: 8, Z: 7}, Max: geom.Vec2{X: 12, Z: 13}}
	result, err := field.Grade(ctx, terrain.Earthworks{
		Pads:  []terrain.Pad{{Outline: terrace.Polygon(), Floor: 4, Ceiling: 4}},
		Slope: 1.0 / 3,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("terrace at %.1f m, held by %d wall\n", field.At(terrace.Centre()), len(result.Walls))
	// Output: terrace at 4.0 m, held by 1 wall
}
