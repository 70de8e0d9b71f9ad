package theme

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

func TestAWrittenThemeIsTheSameTheme(t *testing.T) {
	for _, want := range All() {
		text := want.Commented()
		if want.Name = "my"; !reflect.DeepEqual(settings(read(t, text)), settings(want)) || !reflect.DeepEqual(read(t, text).materials, want.materials) {
			t.Errorf("this is another theme:\n%s", text)
		}
	}
}

// documented returns the fields that need words of their own. A species' model has the keys of any other.
func documented() []tomlbind.Field {
	return slices.DeleteFunc(tomlbind.Fields(reflect.TypeFor[document]()), func(f tomlbind.Field) bool {
		return strings.HasPrefix(f.Key, "species.model.") || strings.HasPrefix(f.Key, "hazards.")
	})
}

func TestAWrittenThemeExplainsEveryKey(t *testing.T) {
	g, text := readGuide(), All()[0].Commented()
	prose := strings.Join(strings.Fields(strings.ReplaceAll(text, "\n#", "\n")), " ")
	for _, f := range documented() {
		e := g.entry(f.Key)
		if e.meaning == "" || !strings.Contains(prose, e.meaning) || !strings.Contains(text, lastName(f.Key)) {
			t.Errorf("%s is not explained; add it to guide.txt", f.Key)
		}
		if tomlbind.IsOptional(f.Tag) && !isSection(f) && !isTabulated(f.Key) && e.example == "" {
			t.Errorf("%s is optional, so it needs an example in guide.txt", f.Key)
		}
	}
}

func TestEveryOptionalKeyCanBeUncommented(t *testing.T) {
	for _, theme := range All() {
		text := regexp.MustCompile(`(?m)^# (\w+ = \S.*  # |\w+ = \S+$)`).ReplaceAllString(theme.Commented(), "$1")
		text = strings.NewReplacer("\ntexture = \"cobbles", "\n#", "\nsize = 1.5", "\n#", "\nbench = ", "\n#", "\nextends", "\n#", "\ndrop_species", "\n#").Replace(text)
		if got := read(t, text); got.Name != "cove" || got.Light.Hour == 0 || got.Plants.Reeds.Rule == "" {
			t.Errorf("%s takes no examples from:\n%s", theme.Name, text)
		}
	}
}

func TestTheManualNamesEveryKeyAndMaterial(t *testing.T) {
	page := string(must(os.ReadFile("../../../docs/themes.md")))
	names := MaterialNames()
	for _, f := range documented() {
		names = append(names, lastName(f.Key))
	}
	for _, name := range names {
		if !regexp.MustCompile("[`.\\[]" + name + "[`.\\]]").MatchString(page) {
			t.Errorf("docs/themes.md lacks %s", name)
		}
	}
}
