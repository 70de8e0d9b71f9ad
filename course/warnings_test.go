package course

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/base/folder"
)

func TestACourseKeepsItsWarningsWhereverItWasMade(t *testing.T) {
	const recipe = `[holes]
count = 1
files = ["lane.golf"]
slot = [{hole = 5, par = 3}]
[[plants.stamp]]
file = "block.rle"
at = [0, 0]
`
	generate := func(dir, heading string, fromFile bool) (c *Course, told []string) {
		r, err := ReadRecipeFS(fstest.MapFS{
			dir + "park.toml": {Data: []byte(heading + recipe)},
			dir + "lane.golf": {Data: []byte("tile 1 4 0 0 0 0 0 4 1 0 4 1 0 0 0 0 0 0\ntee 1 0.5 0 0.5\ncup 1 0.5 0 3.5\npar 2\nwindmill 3\n")},
			dir + "block.rle": {Data: []byte("x = 2, y = 2\n2o$2o")},
		}, dir+"park.toml")
		if err != nil {
			t.Fatal(err)
		}
		if !fromFile {
			read := r
			read.Holes.Slots = []SlotRecipe{{}}
			r.file().Snapshot(&read) // as if a program had set the slot
		}
		if c, err = Generate(t.Context(), r, Options{Warn: func(message string) { told = append(told, message) }}); err != nil {
			t.Fatal(err)
		}
		return c, told
	}
	c, told := generate("home/ann/", "", true)
	for _, start := range []string{"lane.golf:5:1: ", "holes.slot.hole, entry 1: there is no hole 5", "block.rle:2:"} {
		if !slices.ContainsFunc(c.Audit.Warnings, func(w string) bool { return strings.HasPrefix(w, start) }) {
			t.Errorf("no warning starts with %q: %q", start, c.Audit.Warnings)
		}
	}
	if len(told) != len(c.Audit.Warnings) || !strings.HasPrefix(told[0], "home/ann/") {
		t.Errorf("the caller should hear the same warnings with their whole paths, but hears %q", told)
	}

	elsewhere, _ := generate("", "# every line is lower\n", false)
	ours, err := c.Files()
	if err != nil {
		t.Fatal(err)
	}
	if theirs, err := elsewhere.Files(); err != nil || !bytes.Equal(ours[folder.Index], theirs[folder.Index]) {
		t.Errorf("made elsewhere, the course differs (%v): its warnings are %q", err, elsewhere.Audit.Warnings)
	}
	dir := t.TempDir()
	if _, err := c.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	if loaded, err := Load(dir); err != nil || !slices.Equal(loaded.Audit.Warnings, c.Audit.Warnings) {
		t.Errorf("the warnings don't outlive saving: %v", err)
	}
}
