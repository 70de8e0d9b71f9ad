package camera_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
)

func Example() {
	site := &camera.Site{
		Lines: [][]geom.Vec3{
			{{X: 0}, {X: 6}},
			{{X: 9, Z: 1}, {X: 9, Z: 5}, {X: 6, Z: 7}},
		},
		// A tree 5 m tall stands just where the camera would wait behind the first tee.
		Obstacles: []camera.Obstacle{{Top: []geom.Vec3{{X: -3.5, Y: 5}}, Radius: 1.5}},
	}
	flight, err := camera.Plan(context.Background(), site, camera.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, shot := range flight.Shots {
		pose := flight.At(shot.Start)
		fmt.Println(shot.Name(), "starts looking down:", pose.Target.Y < pose.Position.Y)
	}
	fmt.Println("clear of the tree:", site.Clearance(flight) > 0.4)
	// Output:
	// opening starts looking down: true
	// hole_01 starts looking down: true
	// transition_01 starts looking down: true
	// hole_02 starts looking down: true
	// closing starts looking down: true
	// clear of the tree: true
}
