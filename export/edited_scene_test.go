package export

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// namedFiles returns the content of the files that a .gltf names, in its order.
func namedFiles(t *testing.T, path string) (files [][]byte) {
	t.Helper()
	var scene struct{ Buffers, Images []struct{ URI string } }
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &scene)
	}
	if err != nil || len(scene.Images) == 0 {
		t.Fatal(scene, err)
	}
	for _, file := range append(scene.Buffers, scene.Images...) {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(path), file.URI))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func TestAnEditedGLTFAndANewOneEachKeepTheirOwnTextures(t *testing.T) {
	c, err := twoHoles()
	if err != nil {
		t.Fatal(err)
	}
	export := func(dir string, hole int) string {
		options := EngineOptions{Engine: "web", Detail: "low", Loose: true, Hole: hole, Without: []string{"plants", "heightmap"}}
		if _, err := ForEngine(t.Context(), c, dir, options); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, "course.gltf")
	}
	dir := t.TempDir()
	edited := export(dir, 1)
	before, fresh := namedFiles(t, edited), namedFiles(t, export(t.TempDir(), 2))
	text, err := os.ReadFile(edited)
	if err == nil {
		err = os.WriteFile(edited, append([]byte(`{"extras": "mine", `), text[1:]...), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	for round := range 2 {
		export(dir, 2)
		if !slices.EqualFunc(namedFiles(t, edited), before, bytes.Equal) {
			t.Errorf("export %d changed a file of the edited scene", round)
		}
		if !slices.EqualFunc(namedFiles(t, filepath.Join(dir, "course.new.gltf")), fresh, bytes.Equal) {
			t.Errorf("export %d differs from one to an empty folder", round)
		}
	}
}
