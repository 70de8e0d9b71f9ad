package course

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/site/theme"
)

// ownTheme returns alpine under a name, with a felt and names that no built-in theme has.
func ownTheme(t *testing.T, name string) *theme.Theme {
	t.Helper()
	alpine, _ := theme.Named("alpine")
	text := strings.NewReplacer(`"alpine"`, `"`+name+`"`, "#1a8250", "#123456").Replace(string(alpine.Files()[theme.FileName]))
	text = regexp.MustCompile(`(?s)(hole|course_first) = \[.*?]`).ReplaceAllString(text, `$1 = ["Yeti"]`)
	own, err := theme.Parse("own.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return own
}

const ownFelt, alpineFelt, desertFelt theme.Colour = 0x123456, 0x1a8250, 0x278c52

func expectFelt(t *testing.T, what string, c *Course, want theme.Colour) {
	t.Helper()
	if got, err := c.toSite(); err != nil {
		t.Errorf("%s: %v", what, err)
	} else if got.Theme.Built.Felt[0] != want {
		t.Errorf("%s has the felt %v, not %v", what, got.Theme.Built.Felt[0], want)
	}
}

func TestACourseKeepsItsTheme(t *testing.T) {
	c := handMade()
	expectFelt(t, "a course built by hand", c, alpineFelt)
	c.theme = ownTheme(t, "alpine")
	saved := savedIn(t, c)
	loaded, err := LoadFS(saved, "out")
	if err != nil {
		t.Fatal(err)
	}
	expectFelt(t, "the loaded course", loaded, ownFelt)
	loaded.Theme = "desert"
	expectFelt(t, "a course whose Theme was changed", loaded, desertFelt)
	loaded.Theme = "lunar"
	if err := loaded.Validate(); !strings.Contains(fmt.Sprint(err), `there is no theme "lunar"`) {
		t.Errorf("an unknown theme gives %v", err)
	}

	index := saved["out/course.json"]
	index.Data = regexp.MustCompile(`,\s*"theme": \{.*?}`).ReplaceAll(index.Data, nil)
	if loaded, err = LoadFS(saved, "out"); err != nil {
		t.Fatal(err)
	}
	expectFelt(t, "a folder with no theme", loaded, alpineFelt)
}

func TestARevisionKeepsItsBasesThemeUnlessItNamesAnother(t *testing.T) {
	base, dir := handMade(), t.TempDir()
	base.Theme, base.theme = "yeti", ownTheme(t, "yeti")
	if _, err := base.Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]theme.Colour{"": ownFelt, "yeti": ownFelt, "alpine": alpineFelt} {
		recipe := Recipe{Theme: name, Revise: ReviseRecipe{From: dir}}
		if r, err := recipe.resolved(); err != nil {
			t.Errorf("theme = %q: %v", name, err)
		} else if r.theme.Built.Felt[0] != want || r.Theme != r.theme.Name {
			t.Errorf("theme = %q gives %s, with the felt %v", name, r.Theme, r.theme.Built.Felt[0])
		}
	}
}

func TestACourseIsNamedInItsThemesWords(t *testing.T) {
	r, err := Recipe{Holes: HolesRecipe{Slots: []SlotRecipe{{File: "sample", Pick: 1}}}}.resolved()
	if err != nil {
		t.Fatal(err)
	}
	r.theme = ownTheme(t, "yeti")
	land, _ := r.reader(ignore).Land()
	if b, _, err := r.reader(ignore).LayOut(t.Context(), land); err != nil || !strings.HasPrefix(b.Name, "Yeti ") {
		t.Errorf("got %+v, %v", b, err)
	}
}
