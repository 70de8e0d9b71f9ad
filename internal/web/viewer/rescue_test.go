package viewer

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/folder"
)

func TestTheCopyOfUnsavedEditsLeavesWhatHasTakenItsName(t *testing.T) {
	t.Parallel()
	ours, err := meadowCourse()
	if err != nil {
		t.Fatal(err)
	}
	theirs := *ours
	theirs.Name = "Theirs"
	for what, next := range map[string]*course.Course{"another edit": ours, "a save": nil} {
		var first, second rescue
		dir := t.TempDir()
		name := filepath.Join(dir, rescueName)
		// The user moves the copy away, and then another viewer makes its own.
		for _, err := range []error{
			first.hold(t.Context(), ours, dir), os.Rename(name, filepath.Join(dir, "kept")),
			second.hold(t.Context(), &theirs, dir), first.hold(t.Context(), next, dir),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if left, err := course.Load(name); err != nil || left.Name != theirs.Name {
			t.Errorf("after %s the other viewer's copy is lost (%v)", what, err)
		}
		if _, err := course.Load(name + "-2"); (err == nil) != (next != nil) {
			t.Errorf("after %s, a second copy: %v", what, err)
		}
	}
}

func TestUnsavedEditsAreCopiedWhileTheWorkGoesOn(t *testing.T) {
	t.Parallel()
	r := start(t, saveMeadow(t), t.TempDir())
	r.apply(gesture{Verb: placeVerb, Kind: "bench", At: r.world(6, 17)})
	for end := time.Now().Add(time.Minute); indexIn(filepath.Join(r.saveDir, rescueName)) == nil; time.Sleep(rescueDelay / 30) {
		if r.reportEdit("revising", 0); time.Now().After(end) {
			t.Fatalf("no %s was written", folder.Index)
		}
	}
}
