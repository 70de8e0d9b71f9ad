package viewer

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"path/filepath"
	"testing"
)

func TestItFollowsAThemeAndItsTexture(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "lane.golf"), lane("One"))
	own := write(t, filepath.Join(dir, "cove.toml"), "extends = 'desert'\nland.relief = 0.1\n")
	r := start(t, write(t, filepath.Join(dir, "park.toml"), `theme = "cove.toml"
holes.files = "lane.golf"
landmarks.count = 0
plants = {trees.density = 0, shrubs.density = 0, flowers.density = 0}`), dir)
	s := r.await("the first course", func(state) bool { return true })
	if choice := s.Themes[0]; choice.Label != "cove.toml" || *s.Settings.Theme != choice.Value || *s.Settings.Relief != 0.1 || s.ThemeFile != own {
		t.Errorf("the page is told %+v", s)
	}
	r.post("tweak", `{"theme": "park.toml"}`, http.StatusBadRequest, "name a theme file in the recipe")

	edit(t, own, "0.1\n", "0.1\nmaterials.felt.texture = 'felt.png'")
	r.awaitFault("cove.toml:3:26: materials.felt.texture")
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	s = r.after("the texture", func() { write(t, filepath.Join(dir, "felt.png"), picture.String()) })
	files, err := r.edition().Files()
	if err != nil || s.Fault != "" {
		t.Fatal(err, s.Fault)
	}
	for name, data := range files {
		if filepath.Base(name) == "felt.png" && bytes.Equal(data, picture.Bytes()) {
			return
		}
	}
	t.Error("the course that would be saved lacks the texture")
}
