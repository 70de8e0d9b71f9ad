package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

// version returns the files of the nth of a series of courses, which share no content.
func version(n int) map[string][]byte {
	return map[string][]byte{
		Index:                               fmt.Appendf(nil, `{"generator": "puttscape", "seed": %d}`, n),
		fmt.Sprintf("data/ground-%d", n):    fmt.Appendf(nil, "ground %d", n),
		fmt.Sprintf("inputs/%d/my.golf", n): fmt.Appendf(nil, "holes %d", n),
		"preview.png":                       fmt.Appendf(nil, "preview %d", n),
		"recipe.toml":                       fmt.Appendf(nil, "seed = %d", n),
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func replace(t *testing.T, dir string, files map[string][]byte) string {
	t.Helper()
	result, err := Replace(t.Context(), dir, files)
	must(t, err)
	return strings.Join(result.Warnings, "\n")
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	must(t, safefile.Write(filepath.Join(dir, name), []byte(content)))
}

// holds checks that a folder has just these files, a manifest, and no empty subfolder.
func holds(t *testing.T, dir string, files map[string][]byte, others map[string]string) {
	t.Helper()
	got, want := map[string]string{}, map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if entries, _ := os.ReadDir(filepath.Join(dir, name)); err == nil && len(entries) == 0 && name != manifestName {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			got[name] = string(data)
		}
		return err
	}))
	for name, data := range files {
		want[name] = string(data)
	}
	maps.Copy(want, others)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the folder differs (-want +got):\n%s", diff)
	}
}

func TestANewCourseReplacesOnlyOurFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "out")
	replace(t, dir, version(1))
	others := map[string]string{"notes.txt": "mine", "data/survey.csv": "mine", "inputs/1/more.golf": "mine"}
	for name, content := range others {
		put(t, dir, name, content)
	}
	next := version(2)
	delete(next, "preview.png")
	if warnings := replace(t, dir, next); warnings != "" {
		t.Error(warnings)
	}
	holds(t, dir, next, others)
}

func TestOurFilesStepAsideForTheirs(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "preview.png", "a photograph")
	replace(t, dir, version(1))
	put(t, dir, "recipe.toml", "seed = 2 # edited")
	put(t, dir, "preview.new.png", "retouched")
	put(t, dir, "inputs/1/my.golf", "edited")
	warnings := replace(t, dir, version(2))
	holds(t, dir, version(2), map[string]string{
		"preview.png": "a photograph", "preview.new.png": "retouched", "preview.new2.png": "preview 2",
		"recipe.toml": "seed = 2 # edited", "recipe.new.toml": "seed = 2", "inputs/1/my.golf": "edited",
	})
	for _, name := range []string{"preview.new2.png", "recipe.new.toml", "my.golf was edited"} {
		if !strings.Contains(warnings, name) {
			t.Errorf("no warning has %q:\n%s", name, warnings)
		}
	}

	for _, name := range []string{"preview.png", "preview.new.png", "recipe.toml", "inputs/1/my.golf", "inputs/1"} {
		must(t, os.Remove(filepath.Join(dir, name)))
	}
	replace(t, dir, version(3))
	holds(t, dir, version(3), nil)
}

func TestTheirFileStaysTheirsThoughItOnceEqualledOurs(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "recipe.toml", "seed = 1")
	if warnings := replace(t, dir, version(1)); warnings != "" {
		t.Error(warnings)
	}
	replace(t, dir, version(2))
	holds(t, dir, version(2), map[string]string{"recipe.toml": "seed = 1", "recipe.new.toml": "seed = 2"})
}

func TestAFileThatCannotStepAsideStopsEverything(t *testing.T) {
	for _, name := range []string{Index, manifestName, "inputs/1/my.golf", "data"} {
		dir := t.TempDir()
		put(t, dir, name, `{"format": 1}`)
		if _, err := Replace(t.Context(), dir, version(1)); err == nil || !strings.Contains(err.Error(), filepath.FromSlash(name)) {
			t.Errorf("with their %s: %v", name, err)
		}
		entries, _ := os.ReadDir(dir)
		if data, _ := os.ReadFile(filepath.Join(dir, name)); string(data) != `{"format": 1}` || len(entries) != 1 {
			t.Errorf("their %s holds %q, in %v", name, data, entries)
		}
		if early := name == Index || name == manifestName; early != (Check(dir) != nil) {
			t.Errorf("with their %s, Check gives %v", name, Check(dir))
		}
	}
}

func TestADamagedCourseIsReplaced(t *testing.T) {
	for _, index := range []string{"", `{"form`, "\x00\x00", `{"generator":"puttscape", "name": "edited"}`} {
		dir := t.TempDir()
		replace(t, dir, version(1))
		put(t, dir, Index, index)
		put(t, dir, "data/ground-1", "grou")
		replace(t, dir, version(1))
		holds(t, dir, version(1), nil)
	}
}

// endsAfter is a context that ends when it has been asked a number of times.
type endsAfter struct {
	context.Context
	left *int
}

func (c endsAfter) Err() error {
	if *c.left--; *c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptAtAnyMomentLeavesTheEarlierCourse(t *testing.T) {
	dir := t.TempDir()
	replace(t, dir, version(1))
	for moment := 0; ; moment++ {
		_, err := Replace(endsAfter{t.Context(), new(moment)}, dir, version(2))
		if err == nil && moment > len(version(2)) {
			break
		} else if !errors.Is(err, context.Canceled) {
			t.Fatalf("at moment %d: %v", moment, err)
		}
		holds(t, dir, version(1), nil)
	}
	holds(t, dir, version(2), nil)
}

// halfway stages a course and makes the first few of its moves.
func halfway(t *testing.T, dir string, files map[string][]byte, steps int) {
	f, err := open(dir)
	must(t, err)
	defer f.close()
	must(t, f.readManifest())
	now := manifest{}
	for name, data := range files {
		now[entry{name, checksum(data)}] = true
	}
	moves, err := f.stage(t.Context(), files, now)
	must(t, err)
	for _, m := range moves[:steps] {
		must(t, f.apply(m))
	}
}

func TestAfterAKillAtAnyMomentACourseIsWholeAndTheNextRunTidies(t *testing.T) {
	for steps := range len(version(2)) + 2 {
		dir := t.TempDir()
		replace(t, dir, version(1))
		halfway(t, dir, version(2), steps)
		index, _ := os.ReadFile(filepath.Join(dir, Index))
		n := 1 + strings.Count(string(index), "2")
		if data, _ := os.ReadFile(filepath.Join(dir, fmt.Sprintf("data/ground-%d", n))); string(data) != fmt.Sprint("ground ", n) {
			t.Errorf("after %d steps the index is %s, and its ground %q", steps, index, data)
		}
		if warnings := replace(t, dir, version(3)); warnings != "" {
			t.Error(warnings)
		}
		holds(t, dir, version(3), nil)
	}
}

func TestAFailedRenameIsUndone(t *testing.T) {
	dir := t.TempDir()
	replace(t, dir, version(1))
	f, err := open(dir)
	must(t, err)
	defer f.close()
	// Nothing can be renamed over a folder, so the last move fails.
	must(t, os.Remove(filepath.Join(dir, Index)))
	put(t, dir, Index+"/x", "x")
	if err := f.commit(t.Context(), version(2), manifest{}); err == nil {
		t.Error("no error")
	}
	want := version(1)
	delete(want, Index)
	holds(t, dir, want, map[string]string{Index + "/x": "x"})
}

func TestRunsIntoOneFolderTakeTurns(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for n := range 6 {
		runs.Go(func() {
			if result, err := Replace(t.Context(), dir, version(n)); err != nil || result.Warnings != nil {
				t.Error(result.Warnings, err)
			}
		})
	}
	runs.Wait()
	index, _ := os.ReadFile(filepath.Join(dir, Index))
	holds(t, dir, version(int(index[len(index)-2]-'0')), nil)
}

func TestAManifestReachesNothingOutsideItsFolder(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "out")
	put(t, parent, "precious", "x")
	put(t, dir, manifestName, string(manifest{{"../precious", checksum([]byte("x"))}: true, {"up/precious", checksum([]byte("x"))}: true}.bytes()))
	if err := os.Symlink(parent, filepath.Join(dir, "up")); err != nil {
		t.Skip(err)
	}
	replace(t, dir, version(1))
	_, err := os.Stat(filepath.Join(dir, "up", "precious"))
	must(t, err)
}

// This holds whether or not the file system tells the spellings apart.
func TestAnInputOutlastsAChangeOfItsSpelling(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"inputs/1/café.golf", "inputs/1/Café.golf", "inputs/1/Cafe\u0301.golf"} {
		replace(t, dir, map[string][]byte{Index: version(1)[Index], name: []byte("holes")})
		_, err := os.Stat(filepath.Join(dir, name))
		if entries, _ := os.ReadDir(filepath.Join(dir, "inputs", "1")); err != nil || len(entries) != 1 {
			t.Fatalf("for %s the folder has %v: %v", name, entries, err)
		}
	}
	replace(t, dir, version(2))
	holds(t, dir, version(2), nil)
}

// A file system that ignores case lists a file under only one of its names.
func TestNamesAlikeAreOneFileUnlessBothAreListed(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "inputs/café", "")
	f, err := open(dir)
	must(t, err)
	defer f.close()
	for other, want := range map[string]bool{"inputs/CAFÉ": true, "inputs/cafe\u0301": true, "inputs/cafe": false, "café": false} {
		if got := f.sameFileName("inputs/café", []string{other}); got != want {
			t.Errorf("%s gives %t", other, got)
		}
	}
}

// FuzzManifest adds lines to a manifest. Unless they give the checksum of a file, that file is safe.
func FuzzManifest(f *testing.F) {
	const theirs = "their notes"
	sum := checksum([]byte("other notes"))
	f.Add(sum + "  notes.txt\r\n" + sum + "  mine/notes.txt\n" + sum + "  mine\n")
	f.Add(sum + "  ../notes.txt\n" + sum + "  " + manifestName + "\n" + sum + "  data/notes.txt\n" + sum + "  " + staging)
	f.Fuzz(func(t *testing.T, lines string) {
		if strings.Contains(lines, checksum([]byte(theirs))) {
			return
		}
		dir, others := t.TempDir(), map[string]string{"notes.txt": theirs, "mine/notes.txt": theirs, "data/notes.txt": theirs}
		for name, content := range others {
			put(t, dir, name, content)
		}
		put(t, dir, manifestName, manifestHeading+"\n"+lines)
		replace(t, dir, version(1))
		holds(t, dir, version(1), others)
	})
}

func TestFilesThatTheirsReferToStayUntilNothingDoes(t *testing.T) {
	for name, text := range map[string]string{
		"course.gltf": `{"buffers": [{"uri": "data\/ground-1"}], "images": [{"uri": "inputs/1/my.golf"}] oops`,
		"recipe.toml": "from = 'inputs/1' # and data/ground-1",
	} {
		dir := t.TempDir()
		replace(t, dir, version(1))
		put(t, dir, name, text)
		left := map[string]string{name: text, "data/ground-1": "ground 1", "inputs/1/my.golf": "holes 1"}
		for n := 2; n <= 3; n++ {
			next := version(n)
			delete(next, "recipe.toml")
			replace(t, dir, next)
			holds(t, dir, next, left)
		}
		pruned := t.TempDir()
		must(t, os.CopyFS(pruned, os.DirFS(dir)))
		must(t, Remove(pruned))
		holds(t, pruned, nil, left)

		must(t, os.Remove(filepath.Join(dir, name)))
		replace(t, dir, version(4))
		holds(t, dir, version(4), nil)
	}
}

func TestConvertedLineEndsAreNotAnEdit(t *testing.T) {
	dir, files := t.TempDir(), version(1)
	files["plan.svg"], files["inputs/1/dos.golf"], files["picture"] = []byte("a\nb\n"), []byte("a\r\nb\r\n"), []byte("\x00\n")
	replace(t, dir, files)
	put(t, dir, "plan.svg", "a\r\nb\r\n")
	put(t, dir, "inputs/1/dos.golf", "a\nb\n")
	put(t, dir, "picture", "\x00\r\n") // not text, so this is an edit
	replace(t, dir, version(2))
	holds(t, dir, version(2), map[string]string{"picture": "\x00\r\n"})
}

func TestAHeldFolderKeepsOtherRunsWaiting(t *testing.T) {
	dir := t.TempDir()
	replace(t, dir, version(1))
	held, release, err := Hold(t.Context(), dir, func() { t.Error("a free folder was waited for") })
	must(t, err)
	other, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	if _, _, err := Hold(other, dir, giveUp); !errors.Is(err, context.Canceled) {
		t.Errorf("a second run got %v", err)
	}
	_, err = Replace(held, dir, version(2))
	must(t, err)
	release()
	holds(t, dir, version(2), nil)
	replace(t, dir, version(3))
}

func TestACourseEditedWhileItsFolderIsHeldIsNotReplaced(t *testing.T) {
	const edited = `{"generator": "puttscape", "seed": 7}`
	dir := t.TempDir()
	replace(t, dir, version(1))
	held, release, err := Hold(t.Context(), dir, nil)
	must(t, err)
	put(t, dir, Index, edited)
	if _, err := Replace(held, dir, version(2)); err == nil || !strings.Contains(err.Error(), "changed during this run") {
		t.Errorf("got %v", err)
	}
	release()
	holds(t, dir, version(1), map[string]string{Index: edited})
}
