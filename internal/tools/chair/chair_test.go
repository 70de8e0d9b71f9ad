package chair

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/export"
)

var saved = flag.String("course", "", "the absolute path of a course's folder, or a pattern for several, through which to roll the chair")

func TestSavedCourses(t *testing.T) {
	if *saved == "" {
		t.Skip("it needs -course")
	}
	files, _ := filepath.Glob(filepath.Join(*saved, "course.glb"))
	if len(files) == 0 {
		t.Fatalf("%s has no course.glb", *saved)
	}
	for _, file := range files {
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			var c struct{ Accessible int }
			if err := json.Unmarshal(read(t, filepath.Join(filepath.Dir(file), "course.json")), &c); err != nil {
				t.Fatal(err)
			}
			if err := round(readGLB(t, read(t, file)), max(c.Accessible, 1)); err != nil {
				t.Error(err)
			}
		})
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func exported(t *testing.T, r course.Recipe) *model {
	t.Helper()
	c, err := course.Generate(t.Context(), r, course.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var glb bytes.Buffer
	if err := export.GLB(t.Context(), &glb, c); err != nil {
		t.Fatal(err)
	}
	return readGLB(t, glb.Bytes())
}

func TestAChairIsStoppedOnACourseThatIsOnlyStepFree(t *testing.T) {
	err := round(exported(t, course.Recipe{Seed: 1, StepFree: 1, Holes: course.HolesRecipe{Count: 1}}), 1)
	if err == nil || !strings.Contains(err.Error(), "hole_01") || !strings.Contains(err.Error(), "a step") {
		t.Errorf("got %v, want a chair that is stopped by the rail of hole 1", err)
	}
}
