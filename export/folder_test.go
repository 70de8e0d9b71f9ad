package export

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/course"
)

// twoHoles is generated once, and no test changes it.
var twoHoles = sync.OnceValues(func() (*course.Course, error) {
	recipe := course.Recipe{Seed: 1, Holes: course.HolesRecipe{Files: []string{"sample"}, Count: 2}, Terrain: course.TerrainRecipe{Relief: new(5.0)}}
	return course.Generate(context.Background(), recipe, course.Options{})
})

func TestAnInterruptWhileDrawingLeavesTheEarlierCourse(t *testing.T) {
	c, err := twoHoles()
	if err != nil {
		t.Fatal(err)
	}
	dir, renamed := t.TempDir(), *c
	if _, err := c.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	renamed.Name = "Another"
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err = Folder(ctx, &renamed, dir, FolderOptions{Progress: func(_ string, done float64) {
		if done > 0 { // something has been drawn
			interrupt()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left, err := course.Load(dir); err != nil || left.Name != c.Name {
		t.Errorf("the earlier course is gone: %v", err)
	}
	if _, err := os.Stat(filepath.Join(dir, "plan.svg")); err == nil {
		t.Error("the folder has the plan of a course that it does not hold")
	}
}

// FuzzAnEditedCourseIsRefusedOrDrawn changes one number of course.json, in the field of a given rank.
func FuzzAnEditedCourseIsRefusedOrDrawn(f *testing.F) {
	c, err := twoHoles()
	if err != nil {
		f.Fatal(err)
	}
	files, err := c.Files()
	if err != nil {
		f.Fatal(err)
	}
	index := files["course.json"]
	fields := regexp.MustCompile(`"\w+": [\s\[]*(-?[\d.]+(?:e-?\d+)?)`).FindAllSubmatchIndex(index, -1)
	f.Add(uint(2), 1999.0)
	f.Add(uint(40), -1.0)
	f.Fuzz(func(t *testing.T, rank uint, number float64) {
		saved := fstest.MapFS{}
		for name, data := range files {
			saved[name] = &fstest.MapFile{Data: data}
		}
		at := fields[rank%uint(len(fields))][2:]
		saved["course.json"].Data = slices.Concat(index[:at[0]], []byte(strconv.FormatFloat(number, 'f', -1, 64)), index[at[1]:])
		edited, err := course.LoadFS(saved, ".")
		if err != nil {
			return
		}
		_, err = buildScene(t.Context(), edited, nil)
		if err = errors.Join(err, Plan(io.Discard, edited), Scorecard(io.Discard, edited)); err != nil {
			t.Errorf("it loads, but can't be drawn: %v", err)
		}
	})
}
