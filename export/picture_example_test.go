package export_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
)

func ExamplePicture() {
	ctx := context.Background()
	recipe := course.Recipe{Seed: 7, Holes: course.HolesRecipe{Files: []string{"sample"}, Count: 1}}
	c, err := course.Generate(ctx, recipe, course.Options{})
	if err != nil {
		log.Fatal(err)
	}
	evening, err := export.Picture(ctx, c, export.PictureOptions{View: "hole:1", Hour: 18, Width: 320, Height: 180})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(evening.Bounds().Size())
	// Output: (320,180)
}
