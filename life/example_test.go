package life_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/puttscape/puttscape/life"
)

func Example() {
	pattern, err := life.Parse("row.rle", []byte("x = 4, y = 1, rule = B3/S23\n4o!"))
	if err != nil {
		log.Fatal(err)
	}
	world, err := pattern.World()
	if err != nil {
		log.Fatal(err)
	}
	fate, err := life.Advance(context.Background(), world, 1000, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fate)
	if err := life.WriteRLE(os.Stdout, world); err != nil {
		log.Fatal(err)
	}
	// Output:
	// a still life since turn 2
	// #CXRLE Pos=0,-1 Gen=1000
	// x = 4, y = 3, rule = B3/S23
	// b2o$o2bo$b2o!
}
