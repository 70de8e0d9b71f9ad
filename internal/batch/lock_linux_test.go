package batch_test

import (
	"context"
	"errors"
	"os"
	"syscall"
	"testing"

	"github.com/puttscape/puttscape/internal/batch"
)

// Every version locks these files with flock(2), so runs of different versions exclude each other.
func TestAWorkspaceWaitsForAnotherProgramsLock(t *testing.T) {
	f, err := batch.Open(unbroken(t, "1", 0))
	must(t, err)
	other, err := os.Open(f.Path(".batch/report.lock"))
	must(t, err)
	must(t, syscall.Flock(int(other.Fd()), syscall.LOCK_EX))
	ended, end := context.WithCancel(t.Context())
	end()
	if _, err := f.Workspace(ended, "report"); !errors.Is(err, context.Canceled) {
		t.Errorf("a lock that is held gives %v", err)
	}
	other.Close()
	space, err := f.Workspace(ended, "report")
	must(t, err)
	space.Close()
}
