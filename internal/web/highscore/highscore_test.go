package highscore

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// twoHoles are those of testdata/format-1.jsonl, which must stay readable for good.
func twoHoles() []hole.Hole {
	square := []geom.Vec3{{}, {Z: 1}, {X: 2, Z: 1}, {X: 2}}
	h := hole.Hole{
		Tee: geom.Vec3{X: 0.25, Z: 0.5}, Cup: geom.Vec3{X: 1.75, Z: 0.5}, TeeTile: 1, CupTile: 1,
		Tiles: []hole.Tile{{ID: 1, Surface: hole.Grass, Vertices: square, Neighbours: []int{0, 0, 0, 0}}},
	}
	second := h.Moved(geom.Motion{Shift: geom.Vec2{Z: -3}}, 0.5)
	second.Objects = []hole.Object{{Outline: []geom.Vec3{{X: 1, Y: 0.5, Z: -2.6}, {X: 1, Y: 0.5, Z: -2.4}, {X: 1.2, Y: 0.5, Z: -2.5}}}}
	return []hole.Hole{h, second}
}

func open(t *testing.T, path string, holes []hole.Hole) (*Store, []string) {
	t.Helper()
	s, warnings, err := Open(path, holes)
	if err != nil {
		t.Fatal(err)
	}
	return s, warnings
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func table(s *Store) string {
	var rows []string
	for _, e := range s.Best(4) {
		rows = append(rows, fmt.Sprint(e.Name, " ", e.Total()))
	}
	return strings.Join(rows, ", ")
}

func fixture(t *testing.T) []byte {
	text, err := os.ReadFile("testdata/format-1.jsonl")
	must(t, err)
	return text
}

const fixtureTable = "Eagle 3, Zoë 4, <b>Bo</b> 4, Zoë 7"

func TestTheFirstFormatIsReadHoweverItWasSavedSince(t *testing.T) {
	text := fixture(t)
	for name, text := range map[string][]byte{
		"as written":    text,
		"CRLF":          bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")),
		"with a mark":   append([]byte("\ufeff"), text...),
		"no last break": bytes.TrimSpace(text),
		"blank lines":   bytes.ReplaceAll(text, []byte("\n"), []byte("\n \n")),
	} {
		path := filepath.Join(t.TempDir(), FileName)
		must(t, os.WriteFile(path, text, 0o666))
		s, warnings := open(t, path, twoHoles())
		if got := table(s); got != fixtureTable || warnings != nil {
			t.Errorf("%s: got %s, with warnings %q", name, got, warnings)
		}
		must(t, s.Add(Round{Name: "Ace", Scores: []int{1, 1}}))
		if again, warnings := open(t, path, twoHoles()); again.Len() != 7 || warnings != nil {
			t.Errorf("%s: after a round is added there are %d, with warnings %q", name, again.Len(), warnings)
		}
	}
}

func TestLinesThatCannotBeReadAreNamedAndKept(t *testing.T) {
	path, holes := filepath.Join(t.TempDir(), FileName), fingerprint(twoHoles())
	text := string(fixture(t)) + `{"puttscape_scores":2,"scores":"new"}` + "\n" +
		`{"puttscape_scores":1,"holes":"` + holes + `","scores":[1]}` + "\n" +
		`{"puttscape_scores":1,"holes":"` + holes + `","scores":[-5,1]}` + "\n" + `{"puttscape_scores":1,"ho`
	must(t, os.WriteFile(path, []byte(text), 0o666))
	s, warnings := open(t, path, twoHoles())
	for i, want := range []string{":8:1: this round was written by a newer", ":9:1: this round does not have 2", ":10:1:", ":11:1: this line is not"} {
		if len(warnings) != 4 || !strings.HasPrefix(warnings[i], path+want) {
			t.Fatalf("the warnings are %q", warnings)
		}
	}
	must(t, s.Add(Round{Name: "Two\nlines", Scores: []int{1, 1}}))
	after, err := os.ReadFile(path)
	must(t, err)
	if again, _ := open(t, path, twoHoles()); !strings.HasPrefix(string(after), text) || again.Best(1)[0].Name != "Two\nlines" {
		t.Errorf("the file is now:\n%s", after)
	}
}

func TestMovementsLedgesAndPipesArePartOfAHole(t *testing.T) {
	for name, c := range map[string]struct {
		hole   func() hole.Hole
		change func(*hole.Hole)
	}{
		"no movement": {holetest.Gate, func(h *hole.Hole) { h.Objects[0].Movement = nil }},
		"its kind":    {holetest.Gate, func(h *hole.Hole) { h.Objects[0].Movement.Kind = hole.Swing }},
		"a period":    {holetest.Gate, func(h *hole.Hole) { h.Objects[0].Movement.Period += 0.01 }},
		"a phase":     {holetest.Gate, func(h *hole.Hole) { h.Objects[0].Movement.Phase += 0.01 }},
		"a travel":    {holetest.Gate, func(h *hole.Hole) { h.Objects[0].Movement.Amplitude += 0.01 }},
		"an axis":     {holetest.Sails, func(h *hole.Hole) { h.Objects[0].Movement.Axis.X *= -1 }},
		"a pivot":     {holetest.Sails, func(h *hole.Hole) { h.Objects[0].Movement.Pivot.Y += 0.01 }},
		"a sail":      {holetest.Sails, func(h *hole.Hole) { h.Objects[0].Faces = h.Objects[0].Faces[6:] }},
		"a ledge":     {holetest.Jump, func(h *hole.Hole) { h.Ledges = h.Ledges[:1] }},
		"a pipe": {holetest.Pipe, func(h *hole.Hole) {
			h.Tiles[slices.IndexFunc(h.Tiles, func(t hole.Tile) bool { return t.Pipe != nil })].Pipe[1].Y -= 0.01
		}},
	} {
		changed := c.hole()
		if c.change(&changed); fingerprint([]hole.Hole{changed}) == fingerprint([]hole.Hole{c.hole()}) {
			t.Errorf("a change to %s keeps the table", name)
		}
	}
	// The first format took no account of a still object's faces.
	faced := twoHoles()
	faced[1].Objects[0].Faces = holetest.Cuboid(geom.Vec3{}, geom.Vec3{X: 1, Y: 1, Z: 1})
	if !bytes.Contains(fixture(t), []byte(fingerprint(faced))) {
		t.Error("the saved rounds of a hole with a still object are lost")
	}
}

func TestRoundsBelongToTheHolesAndOutliveANewCourse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, FileName)
	generate := func(seed int) {
		index := fmt.Appendf(nil, `{"format": 1, "generator": %q, "seed": %d}`, folder.Generator, seed)
		_, err := folder.Replace(t.Context(), dir, map[string][]byte{folder.Index: index})
		must(t, err)
	}
	generate(1)
	first, _ := open(t, path, twoHoles())
	meanwhile, _ := open(t, path, twoHoles())
	must(t, first.Add(Round{Name: "Ann", Scores: []int{2, 3}}))
	must(t, meanwhile.Add(Round{Name: "Bo", Scores: []int{2, 2}}))
	generate(2)
	for name, change := range map[string]func([]hole.Hole){
		"a cup":     func(h []hole.Hole) { h[0].Cup.X -= 0.01 },
		"a surface": func(h []hole.Hole) { h[1].Tiles[0].Surface = hole.Ice },
		"an object": func(h []hole.Hole) { h[1].Objects = nil },
		"the order": slices.Reverse[[]hole.Hole],
	} {
		holes := twoHoles()
		change(holes)
		other, _ := open(t, path, holes)
		if other.Len() != 0 {
			t.Errorf("with a change to %s, the table is still %s", name, table(other))
		}
		must(t, other.Add(Round{Name: "Cy", Scores: []int{1, 1}}))
	}
	renamed := twoHoles()
	renamed[0].Name, renamed[0].Par = "New", 5
	if s, _ := open(t, path, renamed); table(s) != "Bo 4, Ann 5" {
		t.Errorf("back on the first holes the table is %s", table(s))
	}
}

func TestSomeoneElsesFileIsLeftAlone(t *testing.T) {
	path, holes := filepath.Join(t.TempDir(), "notes.txt"), []hole.Hole{holetest.Grid(1, nil, "TC")}
	s, _ := open(t, path, holes)
	must(t, os.WriteFile(path, []byte("shopping"), 0o666))
	if err := s.Add(Round{Name: "Ann", Scores: []int{2}}); err == nil || table(s) != "Ann 2" {
		t.Errorf("adding gave %v, and the table %s", err, table(s))
	}
	if _, _, err := Open(path, holes); err == nil || !strings.HasPrefix(err.Error(), path+": ") {
		t.Errorf("opening gave %v", err)
	}
	if text, _ := os.ReadFile(path); string(text) != "shopping" {
		t.Errorf("the file now holds %q", text)
	}
}

func TestCheckWritableForetellsAddAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	readOnly, locked, dangling := filepath.Join(dir, "read-only"), filepath.Join(dir, "locked"), filepath.Join(dir, "dangling")
	must(t, os.WriteFile(readOnly, fixture(t), 0o444))
	must(t, os.Mkdir(locked, 0o555))
	// Root may write anywhere, and Windows ignores a folder's mode. A link into no folder stops everyone.
	writable := map[string]bool{filepath.Join(dir, "new", "folder", FileName): true, os.DevNull: true}
	if os.Geteuid() > 0 {
		writable[readOnly], writable[filepath.Join(locked, FileName)] = false, false
	}
	if os.Symlink(filepath.Join(dir, "absent", FileName), dangling) == nil {
		writable[dangling] = false
	}
	for path, want := range writable {
		s, _ := open(t, path, twoHoles())
		checked := s.CheckWritable()
		if left, _ := os.ReadDir(filepath.Dir(path)); filepath.Base(path) == FileName && len(left) > 0 {
			t.Errorf("%s: the check left %v", path, left)
		}
		added := s.Add(Round{Name: "Ann", Scores: []int{2, 3}})
		if (checked == nil) != want || (added == nil) != want || !want && !strings.HasPrefix(checked.Error(), path+": ") {
			t.Errorf("%s: the check gave %v, and adding %v", path, checked, added)
		}
	}
}

// FuzzStore checks that whatever a file holds, a round that is added to it is there when it is next opened.
func FuzzStore(f *testing.F) {
	text, err := os.ReadFile("testdata/format-1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(text)
	f.Add(append([]byte("\ufeff"), bytes.ReplaceAll(text[:len(text)-9], []byte("\n"), []byte("\r\n"))...))
	f.Fuzz(func(t *testing.T, text []byte) {
		path := filepath.Join(t.TempDir(), FileName)
		must(t, os.WriteFile(path, text, 0o666))
		s, _, err := Open(path, twoHoles())
		if err != nil {
			return
		}
		must(t, s.Add(Round{Name: "Ace", Scores: []int{1, 1}}))
		again, _ := open(t, path, twoHoles())
		after, err := os.ReadFile(path)
		if err != nil || !bytes.HasPrefix(after, text) || again.Len() != s.Len() || table(again) != table(s) || again.Best(1)[0].Total() != 2 {
			t.Errorf("%s became %s (%v)", table(s), table(again), err)
		}
	})
}
