package export

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestAnEditedGLTFKeepsTheFilesThatItNames(t *testing.T) {
	c, err := twoHoles()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	export := func(loose bool, without ...string) {
		options := EngineOptions{Engine: "web", Detail: "low", Loose: loose, Without: append(without, "plants", "heightmap")}
		if _, err := ForEngine(t.Context(), c, dir, options); err != nil {
			t.Fatal(err)
		}
	}
	export(true)
	path := filepath.Join(dir, "course.gltf")
	var scene struct{ Buffers, Images []struct{ URI string } }
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &scene)
	}
	if err != nil || len(scene.Buffers) == 0 || len(scene.Images) == 0 {
		t.Fatal(scene, err)
	}
	if err := os.WriteFile(path, append([]byte(`{"extras": "mine", `), text[1:]...), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, loose := range []bool{true, false} {
		export(loose, "terrain")
		for _, file := range append(scene.Buffers, scene.Images...) {
			if _, err := os.Stat(filepath.Join(dir, file.URI)); err != nil {
				t.Errorf("after an export with Loose %t: %v", loose, err)
			}
		}
	}
}
