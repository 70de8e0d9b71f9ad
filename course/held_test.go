package course

import (
	"bytes"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/puttscape/puttscape/internal/format/coursefile"
)

func TestARevisionOfACourseInMemoryIsThatOfItsFolder(t *testing.T) {
	base, err := Generate(t.Context(), Recipe{Seed: 2, Holes: HolesRecipe{Count: 2}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	recipe := fstest.MapFS{"next.toml": {Data: []byte("name = 'Again'\n[revise]\nfrom = 'base'\n")}}
	model, _ := base.toSite()
	held := coursefile.Hold(recipe, "base", model)
	held.Prepare()
	folder := maps.Clone(recipe)
	files, _ := base.Files()
	for name, data := range files {
		folder["base/"+name] = &fstest.MapFile{Data: data}
	}
	filesOf := func(r Recipe, err error) map[string][]byte {
		if err != nil {
			t.Fatal(err)
		}
		c, err := Generate(t.Context(), r, Options{})
		if err != nil {
			t.Fatal(err)
		}
		files, _ := c.Files()
		return files
	}
	got, want := filesOf(ReadRecipeFS(held, "next.toml")), filesOf(ReadRecipeFS(folder, "next.toml"))
	if len(want) == 0 || !maps.EqualFunc(got, want, bytes.Equal) {
		t.Error("the revisions differ")
	}
}
