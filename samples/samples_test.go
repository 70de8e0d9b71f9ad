package samples_test

import (
	"fmt"
	"io/fs"
	"log"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/samples"
)

func Example() {
	file, err := hole.Parse(samples.CourseName, samples.Course())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Name, "has", len(file.Holes), "holes")
	// Output: Wanderwell Gardens has 18 holes
}

func TestTheCourseHasWhatItsHeadingSays(t *testing.T) {
	data, err := fs.ReadFile(samples.FS(), "holes/sample.golf")
	if err != nil {
		t.Fatal(err)
	}
	file, err := hole.Parse("sample.golf", data)
	if err != nil || len(file.Warnings) > 0 {
		t.Fatal(err, file.Warnings)
	}
	names := map[string]bool{"": true}
	for i, h := range file.Holes {
		if names[h.Name] || h.Par == 0 {
			t.Errorf("hole %d is %q, par %d", i+1, h.Name, h.Par)
		}
		names[h.Name] = true
	}
	rise := func(number int) float64 { return file.Holes[number-1].Cup.Y - file.Holes[number-1].Tee.Y }
	if rise(6) > -0.5 || rise(10) < 0.15 || rise(15) < 0.15 {
		t.Errorf("from tee to cup, holes 6, 10 and 15 rise by %v, %v and %v m", rise(6), rise(10), rise(15))
	}
	headroom := 0.0
	for _, deck := range file.Holes[17].Tiles {
		for _, below := range file.Holes[17].Tiles {
			if geom.Plan(deck.Vertices).Gap(geom.Plan(below.Vertices)) == 0 {
				headroom = max(headroom, deck.Centre().Y-below.Centre().Y)
			}
		}
	}
	if headroom < 0.35 {
		t.Errorf("hole 18's bridge is %v m over its lane", headroom)
	}
}
