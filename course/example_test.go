package course_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puttscape/puttscape/course"
)

func ExampleGenerate() {
	c, err := course.Generate(context.Background(), course.Recipe{
		Seed:     7,
		Theme:    "desert",
		StepFree: 3,
		Holes:    course.HolesRecipe{Count: 3},
		Site:     course.SiteRecipe{Size: []float64{24, 18}},
	}, course.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(c.Holes), "holes and", len(c.Walkways), "walkways on", c.Audit.SiteArea, "m²")
	fmt.Println(c.Audit.Flights, "flights of stairs")
	// Output:
	// 3 holes and 4 walkways on 432 m²
	// 0 flights of stairs
}
