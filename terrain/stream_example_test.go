package terrain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

// A vale falls to the sea along X.
type vale struct{}

func (vale) Eval2(x, z float64) float64 { return 5 - x/6 + z*z/40 }

func ExampleField_FindStreams() {
	ctx, sea := context.Background(), 0.0
	land, err := terrain.Sample(ctx, vale{}, geom.Rect{Min: geom.Vec2{Z: -10}, Max: geom.Vec2{X: 40, Z: 10}}, 0.25)
	if err != nil {
		log.Fatal(err)
	}
	lines, err := land.FindStreams(ctx, terrain.StreamSearch{Count: 1, Length: 25, Sea: &sea})
	if err != nil {
		log.Fatal(err)
	}
	stream, err := terrain.NewStream(lines[0], terrain.StreamShape{Width: 1.2, Meander: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	if stream, err = land.Profile(stream, terrain.StreamProfile{Outlet: &sea, Waterfall: 1.5}); err != nil {
		log.Fatal(err)
	}
	if err := land.Carve(ctx, terrain.Waterworks{Streams: []terrain.Stream{stream}, Sea: &sea}); err != nil {
		log.Fatal(err)
	}
	spring, mouth := stream.Points[0], stream.Points[len(stream.Points)-1]
	fmt.Printf("from %.0f m down to %.0f m, at x = %.0f\n", spring.Y, mouth.Y, mouth.X)
	// Output: from 4 m down to 0 m, at x = 30
}
