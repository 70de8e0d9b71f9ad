package main

import (
	"encoding/binary"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/export"
	"github.com/puttscape/puttscape/internal/format/preset"
	"github.com/puttscape/puttscape/internal/site"
)

// The files are made from the saved fixture, so they don't vary with the generator.
func TestAPIOfTheFiles(t *testing.T) {
	t.Parallel()
	var s surface
	dir, saved := t.TempDir(), t.TempDir()
	if _, err := export.Folder(t.Context(), loadFormat1(t), saved, export.FolderOptions{}); err != nil {
		t.Fatal(err)
	}
	s.addFolder(t, "course", saved)
	// Only a revised course has a ledger.
	for f := range reflect.TypeFor[site.Ledger]().Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		s.addf("course: course.json may have .ledger.%s", name)
	}

	for _, engine := range preset.Engines() {
		out := filepath.Join(dir, engine)
		runOK(t, "export", format1Course, "--for", engine, "--hole", "1", "--detail", "low", "--without", "plants,props", "-o", out)
		s.addFolder(t, "export for "+engine, out)
	}
	// This warns that the fixture has no existing ground.
	if status, said := runLine(t, "export "+format1Course+" --for cad -o "+filepath.Join(dir, preset.CAD)); status != exitDone {
		t.Fatal(said)
	}
	s.addFolder(t, "export for "+preset.CAD, filepath.Join(dir, preset.CAD))
	batch := copyOfFormat1(t, "batch")
	runOK(t, "batch", "--report", "--seeds", "1,3", "-o", batch)
	for _, name := range []string{"results.csv", "index.html", "sheets/sheet-01.jpg"} {
		s.addFile(t, "batch", name, contentOf(t, batch, name))
	}
	holdToRecord(t, "files.txt", s)
}

func (s *surface) addFolder(t *testing.T, what, dir string) {
	files := os.DirFS(dir)
	if err := fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		s.addFile(t, what, name, content)
		return err
	}); err != nil {
		t.Fatal(err)
	}
}

// addFile adds a file's name, and the names inside it that a script may look for.
func (s *surface) addFile(t *testing.T, what, name string, content []byte) {
	place := what + ": " + regexp.MustCompile(`[0-9a-f]{12}`).ReplaceAllString(name, "*")
	s.addf("%s", place)
	switch path.Ext(name) {
	case ".json":
		s.addJSON(place+" has ", decodeJSON(t, content))
	case ".csv":
		heading, _, _ := strings.Cut(strings.TrimPrefix(string(content), "\uFEFF"), "\n")
		for column := range strings.SplitSeq(heading, ",") {
			s.addf("%s has the column %s", place, column)
		}
	case ".glb":
		s.addScene(t, place, content)
	}
}

func (s *surface) addJSON(key string, value any) {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			s.addJSON(key+"."+name, field)
		}
	case []any:
		for _, item := range v {
			s.addJSON(key+"[]", item)
		}
	case float64:
		s.addf("%s number", key)
	default:
		s.addf("%s %T", key, v)
	}
}

// addScene adds the paths of a GLB's nodes, their extras and its animations, with N for each number.
func (s *surface) addScene(t *testing.T, place string, glb []byte) {
	const lengthAt, textAt = 12, 20 // bytes, of the JSON chunk
	type part struct {
		Name            string
		Nodes, Children []int
		Extras          any
	}
	var document struct{ Scenes, Nodes, Animations []part }
	if err := json.Unmarshal(glb[textAt:][:binary.LittleEndian.Uint32(glb[lengthAt:])], &document); err != nil {
		t.Fatal(err)
	}
	number := regexp.MustCompile(`\d+`)
	var walk func(path string, p part)
	walk = func(path string, p part) {
		if p.Extras != nil {
			s.addJSON(place+" has "+path+" with extras", p.Extras)
		}
		for _, i := range append(p.Nodes, p.Children...) {
			child := path + "/" + number.ReplaceAllString(document.Nodes[i].Name, "N")
			s.addf("%s has %s", place, child)
			walk(child, document.Nodes[i])
		}
	}
	walk("scene", document.Scenes[0])
	for _, a := range document.Animations {
		s.addf("%s has the animation %s", place, number.ReplaceAllString(a.Name, "N"))
	}
}
