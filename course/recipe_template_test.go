package course

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// templateExample matches the # before an example. A comment has a space after its own.
var templateExample = regexp.MustCompile(`(?m)^#([\w\[])`)

func projectFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryKeyIsInTheTemplateAndTheManual(t *testing.T) {
	r, err := recipeFrom(templateExample.ReplaceAllString(projectFile(t, "cmd/puttscape/init.toml"), "$1"))
	if err != nil {
		t.Fatal(err)
	}
	inTemplate, inManual := map[string]bool{}, map[string]bool{}
	tomlbind.Walk(&r, func(f tomlbind.Field) {
		if r.file().Has(f.Key) {
			inTemplate[tomlbind.WithoutIndices(f.Key)] = true
		}
	})
	// The manual's headings name tables, and the first cells of its rows name their keys.
	var tables []string
	code := regexp.MustCompile("`\\[*([a-z_.]+)]*`")
	for line := range strings.Lines(projectFile(t, "docs/recipe.md")) {
		switch {
		case strings.HasPrefix(line, "## At the top"):
			tables = []string{""}
		case strings.HasPrefix(line, "##"):
			tables = nil
			for _, match := range code.FindAllStringSubmatch(line, -1) {
				outer, _, _ := strings.Cut(match[1], ".")
				tables, inManual[match[1]], inManual[outer] = append(tables, match[1]), true, true
			}
		case strings.HasPrefix(line, "|"):
			for _, match := range code.FindAllStringSubmatch(strings.Split(line, "|")[1], -1) {
				for _, table := range tables {
					inManual[tomlbind.Sub(table, match[1])] = true
				}
			}
		}
	}
	for _, key := range tomlbind.Keys(reflect.TypeFor[Recipe]()) {
		if !inTemplate[key] {
			t.Errorf("cmd/puttscape/init.toml has no example of %s", key)
		}
		if !inManual[key] {
			t.Errorf("docs/recipe.md has no row for %s", key)
		}
		delete(inManual, key)
	}
	if len(inManual) > 0 {
		t.Errorf("docs/recipe.md has keys that a recipe does not: %v", inManual)
	}
}

func TestTheTemplateSetsNothingUntilItsExamplesAreUncommented(t *testing.T) {
	template := projectFile(t, "cmd/puttscape/init.toml")
	r, err := recipeFrom(template)
	if diff := recipeDiff(Recipe{Seed: DefaultSeed}, r); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := recipeFrom(templateExample.ReplaceAllString(template, "$1")); err != nil {
		t.Error(err)
	}
	// Some examples are alternatives, so their values are checked a paragraph at a time.
	for paragraph := range strings.SplitSeq(template, "\n\n") {
		text := strings.Replace(template, paragraph, templateExample.ReplaceAllString(paragraph, "$1"), 1)
		if !strings.Contains(paragraph, "#size = [") && !strings.Contains(paragraph, "#boundary") {
			text = strings.Replace(text, "#size = [", "size = [", 1) // the gate needs a site
		}
		if faults := faultsOf(text); faults != "" {
			t.Errorf("%s\ngives %s", paragraph, faults)
		}
	}
}
