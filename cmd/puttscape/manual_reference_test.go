package main

// These tests hold the references complete. That of the recipe's keys is in the package course.

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/site"
)

// flagsIn returns the flags that stand in a text.
func flagsIn(text string) []string {
	return captures(regexp.MustCompile("(?:^|[`\\s])(--[a-z][a-z-]*|-[a-z]\\b)"), text)
}

func (p manualPage) wholeText() string {
	text := p.prose
	for _, b := range p.blocks {
		text += b.text
	}
	return text
}

func TestManualHasEveryCommandAndFlag(t *testing.T) {
	index, rows := readPage(t, "docs/commands.md"), map[string]string{}
	for _, m := range regexp.MustCompile("(?m)^\\| `([a-z]+)[ `].*\\]\\((.*)\\) \\|$").FindAllStringSubmatch(index.prose, -1) {
		rows[m[1]], _ = index.follow(m[2])
	}
	for _, c := range commands() {
		if rows[c.name] == "" {
			t.Errorf("%s has no row for %s", index.name, c.name)
			continue
		}
		text := readPage(t, rows[c.name]).wholeText()
		if c.name == "batch" { // whose page says that it takes their flags too
			text += readPage(t, rows["generate"]).wholeText() + readPage(t, rows["render"]).wholeText()
		}
		described := flagsIn(text)
		for _, f := range c.flags {
			if !slices.ContainsFunc(f.Names(), func(name string) bool { return slices.Contains(described, dashed(name)) }) {
				t.Errorf("%s doesn't describe %s %s", rows[c.name], c.name, dashed(longName(f)))
			}
		}
	}
	for _, f := range (command{}).allFlags() {
		if name := dashed(longName(f)); !slices.Contains(flagsIn(index.prose), name) {
			t.Errorf("%s doesn't describe %s", index.name, name)
		}
	}
}

// A command inside a sentence has words such as DIR in it and can't be run, so only its names are checked.
func TestManualSentencesNameOnlyCommandsAndFlagsThatExist(t *testing.T) {
	flags := map[string][]string{"": {"--version"}}
	for _, c := range commands() {
		for _, f := range c.allFlags() {
			for _, name := range f.Names() {
				flags[c.name], flags[""] = append(flags[c.name], dashed(name)), append(flags[""], dashed(name))
			}
		}
	}
	for _, p := range manual(t) {
		for _, span := range captures(spanPattern, p.prose) {
			line, ours := strings.CutPrefix(span, program+" ")
			verb, _, _ := strings.Cut(line, " ")
			if strings.HasPrefix(verb, "--") || verb == "COMMAND" {
				verb = ""
			}
			if flags[verb] == nil && ours {
				t.Errorf("%s: %s: there is no such command", p.name, span)
			}
			for _, name := range flagsIn(line) {
				if flags[verb] != nil && !slices.Contains(flags[verb], name) {
					t.Errorf("%s: %s: there is no such flag", p.name, span)
				}
			}
		}
	}
}

// typeFields adds the dotted name of each JSON field that a type can have.
func typeFields(fields map[string]bool, prefix string, of reflect.Type) {
	switch kind := of.Kind(); {
	case of.Implements(reflect.TypeFor[json.Marshaler]()):
	case kind == reflect.Slice || kind == reflect.Pointer:
		typeFields(fields, prefix, of.Elem())
	case kind == reflect.Struct:
		for f := range of.Fields() {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.Anonymous {
				typeFields(fields, prefix, f.Type)
			} else if f.IsExported() && name != "-" {
				fields[prefix+name] = true
				typeFields(fields, prefix+name+".", f.Type)
			}
		}
	}
}

// valueFields adds the dotted name of each field in decoded JSON.
func valueFields(fields map[string]bool, prefix string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			valueFields(fields, prefix, item)
		}
	case map[string]any:
		for name, item := range value {
			fields[prefix+name] = true
			valueFields(fields, prefix+name+".", item)
		}
	}
}

// checkFolderReference compares docs/course-folder.md with a real folder, and with the types of the
// fields that this one may lack. A field has a row of its own, or is named in its parent's.
func checkFolderReference(t *testing.T, dir string) {
	page := readPage(t, "docs/course-folder.md")
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range entries {
		if !regexp.MustCompile("`" + regexp.QuoteMeta(e.Name()) + "/?`").MatchString(page.prose) {
			t.Errorf("%s doesn't describe %s", page.name, e.Name())
		}
	}

	var index any
	data, err := os.ReadFile(filepath.Join(dir, "course.json"))
	if err == nil {
		err = json.Unmarshal(data, &index)
	}
	if err != nil {
		t.Fatal(err)
	}
	fields := map[string]bool{"inputs": true}
	valueFields(fields, "", index)
	typeFields(fields, "", reflect.TypeFor[course.Course]())
	typeFields(fields, "data.flight.", reflect.TypeFor[camera.Flight]())
	typeFields(fields, "survey.", reflect.TypeFor[site.Survey]())
	typeFields(fields, "ledger.", reflect.TypeFor[site.Ledger]())

	// A draft has the fields of a hole. Those of the formation, the focus and the ledger's entries are the generator's own.
	private := regexp.MustCompile(`^(formation|focus|ledger\.\w+)\.`)
	maps.DeleteFunc(fields, func(field string, _ bool) bool {
		return private.MatchString(field) || strings.HasPrefix(field, "holes.draft.") && fields[strings.Replace(field, "draft.", "", 1)]
	})
	fields["formation"], fields["focus"], fields["ledger"], fields["survey"] = true, true, true, true

	audit := readPage(t, "docs/audit.md").prose
	_, tables, _ := strings.Cut(page.prose, "## `course.json`")
	described := map[string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`.*?) \\|(.*)").FindAllStringSubmatch(tables, -1) {
		for _, field := range captures(spanPattern, row[1]) {
			if described[field] = true; !fields[field] {
				t.Errorf("%s has a row for %s, which course.json lacks", page.name, field)
			}
			text := row[2] + map[string]string{"audit": audit, "data.ground": "`file`", "data.plants": "`file`", "data.flight": "`file`"}[field]
			for _, child := range captures(spanPattern, text) {
				described[field+"."+child] = true
			}
		}
	}
	for field := range fields {
		if !described[field] {
			t.Errorf("%s doesn't describe %s", page.name, field)
		}
	}
}
