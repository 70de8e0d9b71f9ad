package hole_test

import (
	"fmt"
	"log"
	"os"

	"github.com/puttscape/puttscape/course/hole"
)

func Example() {
	file, err := hole.Parse("wedge.golf", []byte(`name Wedge
tile 1 3  0 0 0  0 0 -4  2 0 0   0 0 0
tee 1  0.5 0 -0.5
cup 1  0.2 0 -3`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Warnings[0])

	file.Name, file.Holes[0].Par = "Odds and Ends", 2
	if err := hole.Write(os.Stdout, file); err != nil {
		log.Fatal(err)
	}
	// Output:
	// wedge.golf:2:1: tile 1 runs clockwise; it is turned round
	// course "Odds and Ends" 1
	//
	// begin_hole
	// name "Wedge"
	// par 2
	// tee 1  0.5 0 -0.5
	// cup 1  0.2 0 -3
	// tile 1 3  0 0 0  2 0 0  0 0 -4   0 0 0
	// end_hole
}
