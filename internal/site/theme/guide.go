package theme

import (
	_ "embed"
	"fmt"
	"reflect"
	"strings"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

//go:embed guide.txt
var guideText string

// A guide holds the comments of a theme file. Its methods also serve a nil one, which adds none.
type guide struct{ entries map[string]guideEntry }

// A guideEntry explains one key.
type guideEntry struct{ example, meaning string }

func readGuide() *guide {
	g := &guide{map[string]guideEntry{}}
	for line := range strings.Lines(guideText) {
		if setting, meaning, ok := strings.Cut(strings.TrimSpace(line), " | "); ok && line[0] != '#' {
			key, example, _ := strings.Cut(setting, " = ")
			g.entries[key] = guideEntry{example, meaning}
		}
	}
	return g
}

// Commented returns a theme as a file to edit, with every key explained. It leaves
// out the name, so that the new theme takes its file's.
func (t *Theme) Commented() string {
	values := t.values()
	delete(values, "name")
	origin := t.Name
	if !t.fromFile {
		origin += ": " + About(t.Name)
	}
	heading := fmt.Sprintf("A Puttscape theme, begun as a copy of %s. Try it with: puttscape view --theme THIS_FILE%s", origin, extension)
	return comment(heading) + "#\n" + comment(readGuide().entries["file"].meaning) + "\n" + newWriter(readGuide()).file(values)
}

func comment(text string) string { return wrapped("# ", strings.Fields(text)) }

// entry returns what the guide says of a key. Tables of one type share entries, with * for their name.
func (g *guide) entry(key string) guideEntry {
	if parts := strings.Split(key, "."); len(parts) > 2 && g.entries[key].meaning == "" {
		parts[1] = "*"
		key = strings.Join(parts, ".")
	}
	return g.entries[key]
}

// meaning explains a field, with the choices or the limits that its type and tag give.
func (g *guide) meaning(f tomlbind.Field) string {
	text, t := g.entry(f.Key).meaning, f.Value.Type()
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if e, isEnum := reflect.Zero(t).Interface().(enum); isEnum {
		return text + ": " + strings.Join(e.choices(), ", ")
	}
	if f.Tag.Get("range") != "" {
		least, most := limits(f.Tag)
		return fmt.Sprintf("%s (%g to %g)", text, least, most)
	}
	return text
}

// isTabulated reports whether a key is in a table that a file may have many of. Such keys are explained
// once, before the first.
func isTabulated(key string) bool {
	first, _, inTable := strings.Cut(key, ".")
	return inTable && (first == "species" || first == "materials" || first == "models")
}

// line returns the text for a field, given its setting, which is empty if it has none.
func (g *guide) line(f tomlbind.Field, setting string) string {
	const commentColumn = 32
	if g == nil || isTabulated(f.Key) {
		return setting + strings.Repeat("\n", min(len(setting), 1))
	}
	if setting == "" {
		setting = fmt.Sprintf("# %s = %s", lastName(f.Key), g.entry(f.Key).example)
	}
	if line := fmt.Sprintf("%-*s  # %s\n", commentColumn-2, setting, g.meaning(f)); len(line) <= lineWidth {
		return line
	}
	return comment(g.meaning(f)+":") + setting + "\n"
}

// section returns the comment before a table.
func (g *guide) section(key string, w *writer) string {
	if g == nil {
		return ""
	}
	text := comment(g.entry(key).meaning)
	if key == "materials" {
		text += "#\n"
		for _, m := range namedMaterials() {
			text += tabulated(m.name, m.use)
		}
	}
	rows := ""
	for _, f := range w.fields {
		if name, inside := strings.CutPrefix(f.Key, key+"."); inside && isTabulated(f.Key) && !strings.HasPrefix(name, "model.") {
			rows += tabulated(strings.TrimPrefix(name, tomlbind.AnyName+"."), g.meaning(f))
		}
	}
	if rows != "" {
		text += "#\n" + rows + "\n"
	}
	return text
}

// example returns a table's example as a comment. In the guide, \n parts its lines.
func (g *guide) example(key string) string {
	if g == nil {
		return ""
	}
	return "# " + strings.ReplaceAll(g.entry(key).example, `\n`, "\n# ") + "\n"
}

// tabulated returns a row of a table in a comment.
func tabulated(name, meaning string) string {
	const nameWidth = 16
	indent := "#   " + strings.Repeat(" ", nameWidth)
	return fmt.Sprintf("#   %-*s%s", nameWidth, name, strings.TrimPrefix(wrapped(indent, strings.Fields(meaning)), indent))
}
