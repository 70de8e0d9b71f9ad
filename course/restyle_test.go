package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestARevisionMakesRoomForItsThemesModels(t *testing.T) {
	art, dir := t.TempDir(), t.TempDir()
	got(0, os.CopyFS(art, studio(t)))(t)
	write := func(name, text string) Recipe {
		got(0, os.WriteFile(filepath.Join(art, name), []byte(text), 0o600))(t)
		r, _ := ReadRecipe(filepath.Join(art, name)) // a theme is no recipe
		return r
	}
	base := got(Generate(t.Context(), write("base.toml", `site.size = [30, 30]
holes = {files = ["sample"], count = 1}
landmarks = {count = 1, kinds = ["chapel"]}
terrain = {relief = 0, ponds = 0, streams = 0, landform = "rolling"}
plants = {trees.density = 0, shrubs.density = 0, flowers.density = 0}`), Options{}))(t)
	got(base.Save(t.Context(), dir))(t)
	// The model is 0.4 m wide and 0.5 m tall.
	write("big.toml", `extends = "desert"
landmarks = {own = ["spire"], shared = []}
models = {spire = {file = "kit/bin.gltf", scale = 10}, kiosk = {file = "kit/bin.gltf", scale = 8}}`)
	again := write("again.toml", "theme = 'big.toml'\nlandmarks.kinds = ['spire']\nrevise.from = '"+dir+"'")
	var said strings.Builder
	c := got(Generate(t.Context(), again, Options{Warn: func(message string) { said.WriteString(message) }}))(t)

	model := got(c.toSite())(t)
	place, _ := model.Gate.Place()
	if plot := geom.Bounds(model.Gate.Kiosk.Moved(place.Inverse())...).Size(); plot.Z < 3.19 {
		t.Errorf("a kiosk 3.2 m wide has a plot of %.2f", plot)
	}
	if l := c.Landmarks; len(l) != 1 || l[0].Kind != "spire" || l[0].Height < 4.8 || l[0].Size[0] < 2.8 {
		t.Errorf("a spire 5 m tall gives the landmarks %+v", l)
	}
	if c.Holes[0].Tee != base.Holes[0].Tee || !strings.Contains(said.String(), "takes the place of the chapel") || strings.Contains(said.String(), "[land]") {
		t.Errorf("the tee went from %v to %v, with the warnings %q", base.Holes[0].Tee, c.Holes[0].Tee, &said)
	}
}

func TestAnArtistsThemeOutlivesItsUseInAFolder(t *testing.T) {
	own, dir := handMade(), t.TempDir()
	own.theme = got(theme.Read(studio(t), "Art/Alpine.toml"))(t)
	for range 2 {
		if warnings := got(own.Save(t.Context(), dir))(t); warnings != nil {
			t.Errorf("saving the same theme warns of %q", warnings)
		}
	}
	warnings := got(handMade().Save(t.Context(), dir))(t)
	got(handMade().Save(t.Context(), dir))(t)
	kept := got(filepath.Glob(filepath.Join(dir, "earlier-themes", "*", "alpine.toml")))(t)
	if len(kept) != 1 || len(warnings) != 1 || !strings.Contains(warnings[0], kept[0]) {
		t.Fatalf("the folder keeps %q, with the warnings %q", kept, warnings)
	}
	own.theme = got(theme.Read(safefile.Disk{}, filepath.ToSlash(kept[0])))(t)
	expectStudiosTheme(t, "the theme that was kept", own)
}
