package chair

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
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

// with returns a copy of a model that has one more part: a level square with sides 4 m long, at a height over a point.
func (m *model) with(node string, over point, height float64) *model {
	corner := func(x, z float64) point { return point{over[0] + x, over[1] + height, over[2] + z} }
	square := []triangle{{corner(-2, -2), corner(-2, 2), corner(2, 2)}, {corner(-2, -2), corner(2, 2), corner(2, -2)}}
	return &model{append(slices.Clip(m.parts), part{node, "timber", square}), m.origins}
}

func TestAChairGoesRoundAnAccessibleCourse(t *testing.T) {
	const holes = 2
	m := exported(t, course.Recipe{Seed: 1, Accessible: holes, Holes: course.HolesRecipe{Count: holes + 1}})
	if err := round(m, holes); err != nil {
		t.Fatal(err)
	}

	tee := m.middle("hole_01_tee")
	tilted := &model{origins: m.origins}
	for _, p := range m.parts {
		p.triangles = slices.Clone(p.triangles)
		for i := range 3 * len(p.triangles) {
			corner := &p.triangles[i/3][i%3]
			corner[1] += corner[0] / 10
		}
		tilted.parts = append(tilted.parts, p)
	}
	for want, spoilt := range map[string]*model{"a step": m.with("hole_01_green", tee, 0.06), "awning": m.with("awning", tee, 1.5), "a slope": tilted} {
		if err := round(spoilt, holes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a chair that is stopped by %s", err, want)
		}
	}
}

func TestAChairIsStoppedOnACourseThatIsOnlyStepFree(t *testing.T) {
	// Both ends of a single hole can be reached from the forecourt, so it takes two to make the chair cross a rail.
	err := round(exported(t, course.Recipe{Seed: 1, StepFree: 2, Holes: course.HolesRecipe{Count: 2}}), 2)
	if err == nil || !strings.Contains(err.Error(), "hole_01") || !strings.Contains(err.Error(), "a step") {
		t.Errorf("got %v, want a chair that is stopped by the rail of hole 1", err)
	}
}
