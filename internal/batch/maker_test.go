package batch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/samples"
)

func TestAnOrderReachesNoFileOutsideItself(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if err := os.WriteFile("mine.golf", samples.Course(), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"mine.golf", filepath.Join(dir, "mine.golf"), "../" + filepath.Base(dir) + "/mine.golf"} {
		order := &Order{Recipe: map[string][]byte{folder.Recipe: fmt.Appendf(nil, "[holes]\ncount = 1\nfiles = [%q]", path)}}
		result, err := order.Make(t.Context(), Job{Seed: 1})
		if r := result.Record; err != nil || r.Status != Failed || !strings.HasPrefix(r.Reason, "holes.files") || !strings.Contains(r.Reason, "does not exist") {
			t.Errorf("%s: %v, %+v", path, err, r)
		}
	}
}

func TestACourseUnderTheFloorIsScoredButNotDrawn(t *testing.T) {
	order := &Order{Recipe: map[string][]byte{folder.Recipe: []byte("[holes]\ncount = 1\nfiles = ['sample']")}}
	result, err := order.Make(t.Context(), Job{Seed: 1, Floor: 101})
	if err != nil || result.Record.Status != Pruned || result.Record.Score() == 0 || result.Files != nil {
		t.Errorf("%v, %+v, %d files", err, result.Record, len(result.Files))
	}
}

func TestAResultMayNameOnlyACoursesFiles(t *testing.T) {
	order := &Order{Settings: Settings{Growth: "growth.gif"}}
	for name, allowed := range map[string]bool{
		"course.json": true, "growth.gif": true, "inputs/0123456789ab/my holes.golf": true,
		"../course.json": false, "/course.json": false, "data/../../x": false, `data/..\..\x`: false, "course.sha256": false, "run.sh": false, "": false,
	} {
		result := Result{Record{Seed: 3, Status: Done}, map[string][]byte{previewName: {1}, name: {1}}, []byte{1}}
		if err := order.Check(result, 3); (err == nil) != allowed {
			t.Errorf("%q: %v", name, err)
		}
		if order.Check(result, 4) == nil {
			t.Error("the result of one seed passes for another's")
		}
	}
}
