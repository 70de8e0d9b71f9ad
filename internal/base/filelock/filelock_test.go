package filelock

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestALockIsHeldUntilItsFileIsClosed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	open := func() *os.File {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { file.Close() })
		return file
	}
	first, second := open(), open()
	ended, end := context.WithCancel(t.Context())
	end()
	if err := Wait(ended, first); err != nil {
		t.Fatalf("a free lock was waited for: %v", err)
	}
	if err := Wait(ended, second); !errors.Is(err, context.Canceled) {
		t.Errorf("a lock that is held was not waited for: %v", err)
	}
	first.Close()
	if err := Wait(t.Context(), second); err != nil {
		t.Error(err)
	}
}
