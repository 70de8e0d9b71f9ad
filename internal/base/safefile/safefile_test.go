package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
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

var errOpen = errors.New("the file is open in another program")

// holdOpen plays Windows while a program has path open, for some number of tries to replace it. It
// returns the time that is spent waiting.
func holdOpen(t *testing.T, path string, tries int) *time.Duration {
	waited := new(time.Duration)
	t.Cleanup(func() { rename, isTransient, sleep = os.Rename, isSharingError, time.Sleep })
	isTransient = func(err error) bool { return errors.Is(err, errOpen) }
	sleep = func(d time.Duration) { *waited += d }
	rename = func(from, to string) error {
		if tries--; tries >= 0 && filepath.Base(to) == filepath.Base(path) {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: errOpen}
		}
		return os.Rename(from, to)
	}
	return waited
}

func TestAFileThatIsOpenForAMomentIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "film.mp4")
	must(t, Write(path, []byte("old")))
	holdOpen(t, path, 5)
	must(t, Write(path, []byte("new")))
	holds(t, path, "new")
}

func TestAFileThatStaysOpenLeavesTheNewOneBesideIt(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("film.mp4", []byte("film.mp4")))
	for _, kept := range []string{"film.new.mp4", "film.new2.mp4"} {
		waited := holdOpen(t, "film.mp4", 1000)
		err := Write("film.mp4", []byte(kept))
		if want := "film.mp4: can't replace it: " + errOpen.Error() + "; the new one is " + kept; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
		if *waited < time.Second || *waited > 3*time.Second {
			t.Errorf("it waited %v", *waited)
		}
	}
	names := listing(t)
	if !slices.Equal(names, []string{"film.mp4", "film.new.mp4", "film.new2.mp4"}) {
		t.Errorf("the folder holds %q", names)
	}
	for _, name := range names {
		if data, _ := os.ReadFile(name); string(data) != name {
			t.Errorf("%s holds %q", name, data)
		}
	}
}

func listing(t *testing.T) (names []string) {
	entries, err := os.ReadDir(".")
	must(t, err)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func TestOnlyAbandonedTemporaryFilesAreCleared(t *testing.T) {
	t.Chdir(t.TempDir())
	longAgo := time.Now().Add(-2 * abandonedAfter)
	live, err := Create("live.mp4")
	must(t, err)
	defer live.Discard()
	for _, name := range listing(t) {
		must(t, os.Chtimes(name, longAgo, longAgo))
	}
	want := append(listing(t), "a.png")

	for _, file := range []struct {
		name       string
		old, stays bool
	}{
		{name: hostPrefix() + "AAAAAAAAAA.mp4"},
		{name: hostPrefix() + "AAAAAAAAAA-lock"},
		{name: hostPrefix() + "BBBBBBBBBB-lock"},
		{name: ".puttscape-part-00000000-CCCCCCCCCC.mp4", stays: true}, // another machine is writing it
		{name: ".puttscape-part-00000000-CCCCCCCCCC-lock", old: true, stays: true},
		{name: ".puttscape-part-00000000-DDDDDDDDDD.mp4", old: true},
		{name: ".puttscape-part-EEEEEEEEEE.gif", stays: true}, // a version that takes no lock is writing it
		{name: ".puttscape-part-FFFFFFFFFF.gif", old: true},
		{name: ".puttscape-frames-1234", old: true},
		{name: ".puttscape-part-of-my-notes.txt", old: true, stays: true},
	} {
		must(t, os.WriteFile(file.name, nil, 0o666))
		if file.old {
			must(t, os.Chtimes(file.name, longAgo, longAgo))
		}
		if file.stays {
			want = append(want, file.name)
		}
	}
	must(t, Write("a.png", nil))
	if slices.Sort(want); !slices.Equal(listing(t), want) {
		t.Errorf("the folder holds %q, not %q", listing(t), want)
	}
	must(t, live.Commit())
}
