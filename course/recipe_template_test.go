package course

import (
	"os"
	"regexp"
	"strings"
	"testing"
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
		if !strings.Contains(paragraph, "#size") && !strings.Contains(paragraph, "#boundary") {
			text = strings.Replace(text, "#size", "size", 1) // the gate needs a site
		}
		if faults := faultsOf(text); faults != "" {
			t.Errorf("%s\ngives %s", paragraph, faults)
		}
	}
}
