package packing_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/packing"
)

func ExamplePack() {
	lane := packing.Piece{
		Outline: []geom.Polygon{geom.Bounds(geom.Vec2{}, geom.Vec2{X: 1, Z: 5}).Polygon()},
		Entry:   geom.Vec2{X: 0.5, Z: 0.4},
		Exit:    geom.Vec2{X: 0.5, Z: 4.6},
	}
	layout, err := packing.Pack(context.Background(), []packing.Piece{lane, lane, lane, lane}, packing.Options{
		Seed:     7,
		Boundary: geom.Bounds(geom.Vec2{}, geom.Vec2{X: 18, Z: 14}).Polygon(),
	})
	if err != nil {
		log.Fatal(err)
	}
	first, second := lane.Outline[0].Moved(layout.Places[0]), lane.Outline[0].Moved(layout.Places[1])
	fmt.Println(len(layout.Places), "places and", len(layout.Links), "links")
	fmt.Println("1.5 m apart or more:", first.Gap(second) >= 1.5)
	// Output:
	// 4 places and 5 links
	// 1.5 m apart or more: true
}
