package course_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/puttscape/puttscape/course"
)

// A course can be made, saved and loaded with no disk.
func ExampleReadRecipeFS() {
	inputs := fstest.MapFS{
		"park.toml": {Data: []byte("name = 'Pocket Park'\nholes.files = ['lane.golf']")},
		"lane.golf": {Data: []byte("par 2\ntile 1 4  0 0 4  1 0 4  1 0 0  0 0 0  0 0 0 0\ntee 1 0.5 0 3.5\ncup 1 0.5 0 0.5")},
	}
	recipe, err := course.ReadRecipeFS(inputs, "park.toml")
	if err != nil {
		log.Fatal(err)
	}
	made, err := course.Generate(context.Background(), recipe, course.Options{})
	if err != nil {
		log.Fatal(err)
	}
	files, err := made.Files()
	if err != nil {
		log.Fatal(err)
	}
	saved := fstest.MapFS{}
	for name, data := range files {
		saved[name] = &fstest.MapFile{Data: data}
	}
	loaded, err := course.LoadFS(saved, ".")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Name, "has par", loaded.Holes[0].Par)
	// Output: Pocket Park has par 2
}
