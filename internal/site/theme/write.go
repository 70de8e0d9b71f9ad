package theme

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

const lineWidth = 112 // characters

// values returns a fresh copy of the values in the theme's text.
func (t *Theme) values() map[string]any {
	return must(schema().Parse(FileName, []byte(t.source))).Value("").(map[string]any)
}

// resolved returns the values of a checked file as those of one that extends nothing. It uses up the file.
func (d *document) resolved(file *tomlbind.File, name string) map[string]any {
	values := file.Value("").(map[string]any)
	values["name"] = name
	delete(values, "extends")
	delete(values, "drop_species")
	for _, species := range items(values["species"]) {
		delete(species.(map[string]any), "model")
	}
	delete(values, "models")
	models := map[string]any{}
	for kind, entries := range d.Models {
		if len(entries) > 0 {
			models[kind], values["models"] = lists.Map(entries, modelEntry.value), models
		}
	}
	for material, e := range d.Materials {
		table := file.Value(tomlbind.Sub("materials", material)).(map[string]any)
		for key, saved := range e.images() {
			if table[key] = *saved; *saved == "" {
				delete(table, key)
			}
		}
	}
	return values
}

// plainText returns a theme's values as a file, in the order of the document's fields.
func plainText(values map[string]any) string { return newWriter(nil).file(values) }

// A writer makes the text of a theme file.
type writer struct {
	text   strings.Builder
	fields []tomlbind.Field
	guide  *guide // nil for no comments
}

func newWriter(g *guide) *writer {
	return &writer{fields: tomlbind.Fields(reflect.TypeFor[document]()), guide: g}
}

func (w *writer) file(values map[string]any) string {
	w.table("", "", values)
	return w.text.String()
}

// fieldsOf returns the fields of the table with a key.
func (w *writer) fieldsOf(table string) []tomlbind.Field {
	return slices.DeleteFunc(slices.Clone(w.fields), func(f tomlbind.Field) bool { return f.Key != tomlbind.Sub(table, lastName(f.Key)) })
}

func lastName(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

// isSection reports whether a field is written under a heading of its own.
func isSection(f tomlbind.Field) bool {
	t := f.Value.Type()
	isTable := t.Kind() == reflect.Map || t.Kind() == reflect.Struct && len(tomlbind.Keys(t)) > 0
	return f.Key == "species" || isTable && !strings.HasPrefix(f.Key, "species.")
}

// table writes a table's own values, and then the tables in it. In key, a name that the user chose is
// tomlbind.AnyName, and in heading it is that name.
func (w *writer) table(key, heading string, values map[string]any) {
	fields := w.fieldsOf(key)
	for _, f := range fields {
		if !isSection(f) {
			w.line(f, values[lastName(f.Key)])
		}
	}
	for _, f := range fields {
		if isSection(f) {
			w.section(f, tomlbind.Sub(heading, lastName(f.Key)), values[lastName(f.Key)])
		}
	}
}

func (w *writer) section(f tomlbind.Field, heading string, value any) {
	if value == nil && w.guide == nil {
		return
	}
	table, _ := value.(map[string]any)
	w.text.WriteString("\n" + w.guide.section(f.Key, w))
	switch f.Key {
	case "species":
		for i, species := range items(value) {
			w.text.WriteString(gapAfter(i) + "[[species]]\n")
			w.table(f.Key, heading, species.(map[string]any))
		}
	case "materials":
		w.text.WriteString(w.guide.example(f.Key))
		for i, name := range slices.Sorted(maps.Keys(table)) {
			fmt.Fprintf(&w.text, "%s[materials.%s]\n", gapAfter(i), name)
			w.table(tomlbind.Sub(f.Key, tomlbind.AnyName), tomlbind.Sub(heading, name), table[name].(map[string]any))
		}
	case "models":
		w.text.WriteString("[models]\n" + w.guide.example(f.Key))
		for _, kind := range slices.Sorted(maps.Keys(table)) {
			fmt.Fprintf(&w.text, "%s = %s\n", kind, literal(table[kind]))
		}
	default:
		fmt.Fprintf(&w.text, "[%s]\n", heading)
		w.table(f.Key, heading, table)
	}
}

// gapAfter returns the empty line between an item of a list and those before it.
func gapAfter(earlier int) string { return strings.Repeat("\n", min(earlier, 1)) }

// line writes one key. With a guide it has a comment, and if it is not set, it is a comment.
func (w *writer) line(f tomlbind.Field, value any) {
	line := ""
	if value != nil {
		line = lastName(f.Key) + " = " + literal(value)
		if list, isList := value.([]any); isList && len(line) > lineWidth {
			line = lastName(f.Key) + " = [\n" + wrapped("  ", lists.Map(list, func(item any) string { return literal(item) + "," })) + "]"
		}
	}
	w.text.WriteString(w.guide.line(f, line))
}

// wrapped fills lines with words.
func wrapped(indent string, words []string) string {
	var text strings.Builder
	line := ""
	for _, word := range words {
		if line != "" && len(indent)+len(line)+len(word) >= lineWidth {
			text.WriteString(indent + line + "\n")
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	return text.String() + indent + line + "\n"
}

// literal returns a value as TOML, on one line.
func literal(value any) string {
	switch v := value.(type) {
	case string:
		return quoted(v)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case []any:
		return "[" + strings.Join(lists.Map(v, literal), ", ") + "]"
	case map[string]any:
		pairs := lists.Map(slices.Sorted(maps.Keys(v)), func(name string) string { return name + " = " + literal(v[name]) })
		return "{ " + strings.Join(pairs, ", ") + " }"
	}
	return fmt.Sprint(value)
}

// quoted returns a TOML string. Go's own escapes are not all TOML's.
func quoted(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return `"` + b.String() + `"`
}
