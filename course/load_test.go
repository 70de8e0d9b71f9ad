package course

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/site"
)

func TestAnEditedIndexIsRefusedAtItsLine(t *testing.T) {
	for _, edit := range [][3]string{
		{`"theme": "alpine"`, `"theme": "lunar"`, "theme is unknown"},
		{`"size": [12, 10]`, `"size": [12, 1e9]`, "size must be"},
		{`"number": 1`, `"number": 2`, "holes[0].number must be 1"},
		{`"number": 1`, `"number": "one"`, `"number" can't be this JSON string`},
		{`"number": 1`, `"number" 1`, "invalid character"},
		{`"tee": [-2, 0, 0.5]`, `"tee": [-2, 0]`, "not a list of 3 numbers"},
		{`"tee": [-2, 0, 0.5]`, `"tee": [-2, 1e300, 0.5]`, "holes[0].tee must be within"},
		{`"last": 1`, `"last": 2`, "walkways[0].spans[0] must run"},
		{`"kind": "path"`, `"kind": "lift"`, `can't be "lift"`},
		{`"inward": [0, -1]`, `"inward": [0, 0]`, "gate.inward"},
		{`"hole": 1`, `"hole": 2`, "props[0].hole"},
		{`"kind": "sign"`, `"kind": "../x"`, "props[0].kind"},
		{`"thickness": 0.2`, `"thickness": -1`, "walls[0]"},
		{`"cols": 5`, `"cols": 80000`, "from 2 to 8193"},
		{`"cell": 4`, `"cell": 1`, "must cover the site"},
		{`"count": 6`, `"count": -1`, "data.plants.count"},
		{`"file": "data/flight`, `"file": "../flight`, "inside the course's folder"},
	} {
		saved := savedIn(t, handMade())
		index := saved["out/course.json"]
		before, _, found := strings.Cut(string(index.Data), edit[0])
		if !found {
			t.Fatalf("no %s in %s", edit[0], index.Data)
		}
		index.Data = bytes.Replace(index.Data, []byte(edit[0]), []byte(edit[1]), 1)
		_, err := LoadFS(saved, "out")
		if place := fmt.Sprintf("out/course.json:%d:", strings.Count(before, "\n")+1); !strings.HasPrefix(fmt.Sprint(err), place) || !strings.Contains(fmt.Sprint(err), edit[2]) {
			t.Errorf("%s:\n got %v\nwant %s … %s", edit[1], err, place, edit[2])
		}
	}
}

func TestADamagedOrNewerFolderSaysSo(t *testing.T) {
	named := func(saved fstest.MapFS, part string) string {
		for name := range saved {
			if strings.Contains(name, part) {
				return name
			}
		}
		return ""
	}
	edit := func(from, to string) func(fstest.MapFS) {
		return func(saved fstest.MapFS) {
			saved["out/course.json"].Data = regexp.MustCompile(from).ReplaceAll(saved["out/course.json"].Data, []byte(to))
		}
	}
	for want, damage := range map[string]func(fstest.MapFS){
		"no such course folder":      func(saved fstest.MapFS) { clear(saved) },
		"it has no course.json":      func(saved fstest.MapFS) { delete(saved, "out/course.json") },
		"the course needs it":        func(saved fstest.MapFS) { delete(saved, named(saved, "plants-")) },
		"changed since it was saved": func(saved fstest.MapFS) { saved[named(saved, "ground-")].Data[20]++ },
		"unexpected end":             edit(`(?s)"gate".*`, ""),
		"not a course that":          edit(`(?s).+`, `{"lessons": []}`),
		"use a newer Puttscape":      edit(`(?s).+`, `{"holes": "elsewhere", "format": 3}`),
		"fewer numbers":              edit(`"rows": 4`, `"rows": 8000`),
		"more numbers":               edit(`"count": 6`, `"count": 5`),
		"doesn't list":               edit(`"kinds"`, `"sorts"`),
		"which the theme desert":     edit(`"alpine"`, `"desert"`),
		"names tile 9":               edit(`"neighbours": \[0`, `"neighbours": [9`),
		"from 1 to 360, not 0":       edit(`"holes"`, `"lanes"`),
	} {
		saved := savedIn(t, handMade())
		damage(saved)
		if _, err := LoadFS(saved, "out"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestACourseThatCouldNotBeLoadedIsNotSaved(t *testing.T) {
	for want, spoil := range map[string]func(*Course){
		"whole grid":       func(c *Course) { c.Ground = nil },
		"heights within":   func(c *Course) { c.Ground.Heights[1] = float32(math.NaN()) },
		"impossible place": func(c *Course) { c.Plants[0].Height = math.Inf(1) },
		"data.flight":      func(c *Course) { c.Flight.Targets = nil },
	} {
		c := handMade()
		spoil(c)
		if _, err := c.Files(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

// FuzzLoad holds that whatever loads can be saved, and then loads the same. The data files are
// zipped and named here, so that the fuzzer gets past their checksums.
func FuzzLoad(f *testing.F) {
	whole := savedIn(f, handMade())
	unzipped := func(stem string) []byte {
		names, _ := fs.Glob(whole, "out/data/"+stem+"-*")
		r, err := gzip.NewReader(bytes.NewReader(whole[names[0]].Data))
		if err != nil {
			f.Fatal(err)
		}
		data, _ := io.ReadAll(r)
		return data
	}
	f.Add(whole["out/course.json"].Data, unzipped("ground"), unzipped("plants"), unzipped("flight"), unzipped("ids"))
	f.Fuzz(func(t *testing.T, index, ground, plants, flight, ids []byte) {
		saved := maps.Clone(whole)
		for stem, content := range map[string][]byte{"ground": ground, "plants": plants, "flight": flight, "ids": ids} {
			var data bytes.Buffer
			w := gzip.NewWriter(&data)
			if _, err := w.Write(content); errors.Join(err, w.Close()) != nil {
				t.Fatal(err)
			}
			name := "data/" + stem + "-" + folder.Tag(data.Bytes()) + ".gz"
			saved["out/"+name] = &fstest.MapFile{Data: data.Bytes()}
			index = regexp.MustCompile(`data/`+stem+`-[\w.]+`).ReplaceAll(index, []byte(name))
		}
		saved["out/course.json"] = &fstest.MapFile{Data: index}
		loaded, err := LoadFS(saved, "out")
		if err != nil {
			return
		}
		again, err := LoadFS(savedIn(t, loaded), "out")
		if err != nil {
			t.Fatal(err)
		}
		loaded.source, again.source = site.Source{}, site.Source{}
		if diff := courseDiff(loaded, again); diff != "" {
			t.Error(diff)
		}
	})
}
