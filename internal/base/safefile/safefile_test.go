package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v, want one file", entries)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteMakesFoldersAndReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "c.txt")
	must(t, Write(path, []byte("a long first version")))
	must(t, Write(path, []byte("second")))
	holds(t, path, "second")
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	path, broken := filepath.Join(t.TempDir(), "c.txt"), errors.New("broken")
	must(t, Write(path, []byte("old")))
	err := WriteFunc(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, broken)
	})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
}

func TestAnotherProgramCanWriteToTheTemporaryName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "film.mp4")
	f, err := Create(path)
	must(t, err)
	if filepath.Ext(f.Name()) != ".mp4" || f.Name() == path {
		t.Errorf("the temporary name is %s", f.Name())
	}
	must(t, os.WriteFile(f.Name(), []byte("frames"), 0o600))
	must(t, f.Commit())
	f.Discard()
	holds(t, path, "frames")
}

func TestErrorsNameTheTarget(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "file"), nil))
	for _, path := range []string{dir, filepath.Join(dir, "file", "under")} {
		if err := Write(path, nil); err == nil || !strings.HasPrefix(err.Error(), path+": can't write") {
			t.Errorf("writing %s: %v", path, err)
		}
	}
}

func TestLinksAndPermissionsAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither for every user")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(target, []byte("old"), 0o600))
	must(t, os.Symlink(target, link))
	must(t, Write(link, []byte("new")))
	holds(t, target, "new")
	if info, _ := os.Stat(target); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is now %v", info.Mode())
	}
}
