package course

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/format/coursefile"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const oneFlatHole = `
holes = {files = ["sample"], count = 1}
landmarks.count = 0
terrain = {relief = 0, ponds = 0, landform = "rolling"}
plants = {trees.density = 0.2, shrubs.density = 0.1, flowers.density = 0}
`

// studio returns an artist's folder: a recipe, and a theme that has a built-in one's name, a texture and a model.
func studio(t *testing.T) fstest.MapFS {
	t.Helper()
	var picture bytes.Buffer
	corners, err := binary.Append(nil, binary.LittleEndian, []float32{-0.2, 0, 0, 0.2, 0, 0, 0, 0.5, 0})
	if err != nil || png.Encode(&picture, image.NewGray(image.Rect(0, 0, 512, 512))) != nil {
		t.Fatal("the files can't be made")
	}
	return fstest.MapFS{
		"park.toml": {Data: []byte(`theme = 'Art\Alpine.toml'` + oneFlatHole)},
		"Art/Alpine.toml": {Data: []byte(`extends = "alpine"
built.felt = ["#123456", "#234567"]
materials.paving.texture = "slabs.png"
models.bin = "../kit/bin.gltf"`)},
		"Art/slabs.png":  {Data: picture.Bytes()},
		"kit/a/body.bin": {Data: corners},
		"kit/bin.gltf": {Data: []byte(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a/body.bin", "byteLength": 36}]}`)},
	}
}

// got returns a value, and fails the test that is then given if there was an error.
func got[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func expectStudiosTheme(t *testing.T, what string, c *Course) {
	t.Helper()
	expectFelt(t, what, c, ownFelt)
	if paving, _ := c.theme.Material("paving"); paving.Texture == nil || len(c.theme.Models("bin")) != 1 || c.Theme != "alpine" {
		t.Errorf("%s has lost its texture, its model or its name", what)
	}
}

func TestACourseOutlivesItsThemesFiles(t *testing.T) {
	art, dir := t.TempDir(), filepath.Join(t.TempDir(), "out")
	got(0, os.CopyFS(art, studio(t)))(t)
	first := got(Generate(t.Context(), got(ReadRecipe(filepath.Join(art, "park.toml")))(t), Options{}))(t)
	got(first.Save(t.Context(), dir))(t)
	got(0, os.RemoveAll(art))(t)

	files := got(first.Files())(t)
	assets := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !coursefile.IsAsset(name) })
	expectOnce := func(what string, files map[string][]byte) {
		t.Helper()
		if n := strings.Count(fmt.Sprint(slices.Collect(maps.Keys(files))), "body.bin"); n != 1 {
			t.Errorf("%s holds the model %d times", what, n)
		}
	}
	expectOnce("the course", files)
	loaded := got(Load(dir))(t)
	expectStudiosTheme(t, "the loaded course", loaded)
	again := got(Generate(t.Context(), got(ReadRecipe(filepath.Join(dir, "recipe.toml")))(t), Options{}))(t)
	if !reflect.DeepEqual(got(loaded.Files())(t), files) || !reflect.DeepEqual(got(again.Files())(t), files) {
		t.Error("the course's files change when it is loaded, or made again from its recipe")
	}

	revised := got(Generate(t.Context(), got(Revision(dir))(t), Options{}))(t)
	if warnings := got(revised.Save(t.Context(), dir))(t); warnings != nil {
		t.Errorf("saving it again warns: %q", warnings)
	}
	expectStudiosTheme(t, "the revision", got(Load(dir))(t))
	expectOnce("the revision", got(revised.Files())(t))
	remade := got(got(ReadRecipe(dir))(t).resolved())(t)
	if remade.theme.Built.Felt[0] != ownFelt {
		t.Error("the revision's recipe loses the theme")
	}
	builtIn := got(Revision(dir))(t)
	builtIn.Theme = "alpine"
	if felt := got(builtIn.resolved())(t).theme.Built.Felt[0]; felt != alpineFelt {
		t.Errorf("the built-in theme is taken for the file of its name: the felt is %v", felt)
	}

	for _, name := range assets {
		saved := savedIn(t, first)
		saved["out/"+name].Data = bytes.ReplaceAll(files[name], []byte("\n"), []byte("\r\n"))
		if _, err := LoadFS(saved, "out"); strings.HasSuffix(name, ".gltf") && err != nil {
			t.Errorf("with Windows line ends: %v", err)
		}
		saved["out/"+name].Data = []byte("other")
		if _, err := LoadFS(saved, "out"); !strings.Contains(fmt.Sprint(err), "has changed since it was saved") {
			t.Errorf("a change to %s gives %v", name, err)
		}
	}
}

func TestAnEditedRecipeKeepsItsThemesFilesInTheFolder(t *testing.T) {
	dir, c := t.TempDir(), handMade()
	c.source.Files = got(got(ReadRecipeFS(studio(t), "park.toml"))(t).Files(t.Context()))(t)
	recipe := c.source.Files["recipe.toml"]
	delete(c.source.Files, "recipe.toml")
	got(c.Save(t.Context(), dir))(t)
	got(0, os.WriteFile(filepath.Join(dir, "mine.toml"), recipe, 0o666))(t)
	got(handMade().Save(t.Context(), dir))(t)
	got(got(ReadRecipe(filepath.Join(dir, "mine.toml")))(t).resolved())(t)
}

func TestARecipesFilesHoldItsTheme(t *testing.T) {
	packed := fstest.MapFS{}
	for name, data := range got(got(ReadRecipeFS(studio(t), "park.toml"))(t).Files(t.Context()))(t) {
		packed[name] = &fstest.MapFile{Data: data}
	}
	r := got(got(ReadRecipeFS(packed, "recipe.toml"))(t).resolved())(t)
	expectStudiosTheme(t, "the packed recipe", &Course{Theme: r.theme.Name, theme: r.theme})
}

func TestAWrittenThemeGivesTheSameCourse(t *testing.T) {
	files := fstest.MapFS{
		"a.toml": {Data: []byte(`theme = "desert"` + oneFlatHole)}, "b.toml": {Data: []byte(`theme = "desert.toml"` + oneFlatHole)},
		"desert.toml": {Data: []byte(got(theme.Named("desert"))(t).Commented())},
	}
	made := func(recipe string) *Course {
		c := got(Generate(t.Context(), got(ReadRecipeFS(files, recipe))(t), Options{}))(t)
		c.theme, c.source.Recipe, c.source.Files = nil, "", nil
		return c
	}
	if a, b := made("a.toml"), made("b.toml"); len(a.Plants) == 0 || !reflect.DeepEqual(got(a.Files())(t), got(b.Files())(t)) {
		t.Error("the courses differ")
	}
}

func TestAThemesMistakesKeepTheirOwnPlaces(t *testing.T) {
	for name, want := range map[string]string{
		"bad.toml":   `bad.toml:1:11: extends: there is no theme "moon"`,
		"gone.toml":  "park.toml:1:9: theme: gone.toml: file does not exist",
		`a\new.toml`: `park.toml:1:9: theme: "a\new.toml" holds a control character`,
	} {
		files := fstest.MapFS{"park.toml": {Data: []byte(`theme = "` + name + `"`)}, "bad.toml": {Data: []byte(`extends = "moon"`)}}
		_, err := got(ReadRecipeFS(files, "park.toml"))(t).resolved()
		if message := fmt.Sprint(err); !strings.HasPrefix(message, want) || strings.Contains(message, "\n") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
