package export_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
)

func ExampleForEngine() {
	ctx := context.Background()
	c, err := course.Generate(ctx, course.Recipe{Seed: 1, Holes: course.HolesRecipe{Files: []string{"sample"}, Count: 1}}, course.Options{})
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "unity")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is only a temporary folder

	result, err := export.ForEngine(ctx, c, dir, export.EngineOptions{Engine: "unity", Detail: "low", Without: []string{"heightmap"}})
	if err != nil {
		fmt.Println(err)
	}
	for _, path := range result.Files {
		fmt.Println(filepath.Base(path))
	}
	// Output:
	// README.md
	// course.glb
	// export.json
	// plants.csv
}
