package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puttscape/puttscape/internal/batch"
)

const helpWidth = 96 // columns

// version returns the version and the fingerprint of its arithmetic, both of which a seed's course depends on. It is what
// a batch and its workers must agree on.
func version() string { return batch.Build() }

func programHelp(all []command) string {
	var rows [][2]string
	for _, c := range all {
		rows = append(rows, [2]string{c.name, c.summary})
	}
	return "Puttscape turns minigolf holes and a seed into a finished, landscaped course.\n\n" +
		"Usage:\n  puttscape COMMAND [ARGUMENTS] [FLAGS]\n  puttscape --version\n\n" +
		"Commands:\n" + columns(rows) + "\n" + exampleList([]example{
		{"generate", "Make a course of 18 holes in the folder out"},
		{"generate my-holes.golf --size 40x30 --theme alpine", "Lay out your own holes on your own plot"},
		{"generate --help", "See a command's flags and examples"},
	})
}

func (c command) help() string {
	var rows [][2]string
	for _, f := range c.allFlags() {
		var names []string
		for _, name := range f.Names() {
			names = append(names, dashed(name))
		}
		slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
		placeholder, usage := flagUsage(f)
		if fallback := flagDefault(f); fallback != "" {
			usage += " (default: " + fallback + ")"
		}
		rows = append(rows, [2]string{strings.Join(names, ", ") + " " + placeholder, usage})
	}
	about := cmp.Or(strings.TrimSpace(c.about), c.summary)
	return fmt.Sprintf("Usage:\n  %s [FLAGS]\n\n%s\n\nFlags:\n%s\n%s",
		strings.TrimSpace(program+" "+c.name+" "+c.args), about, columns(rows), exampleList(c.examples))
}

// flagUsage returns the name of a flag's value, which its usage gives in backquotes, and that usage.
func flagUsage(f cli.Flag) (placeholder, usage string) {
	if described, ok := f.(cli.DocGenerationFlag); ok {
		usage = described.GetUsage()
	}
	if parts := strings.Split(usage, "`"); len(parts) > 2 {
		placeholder = parts[1]
	} else if takesValue(f) {
		placeholder = "VALUE"
	}
	return placeholder, strings.ReplaceAll(usage, "`", "")
}

func flagDefault(f cli.Flag) string {
	described, ok := f.(cli.DocGenerationFlag)
	if !ok || !described.TakesValue() {
		return ""
	}
	if text := strings.Trim(described.GetDefaultText(), `"`); text != "0" {
		return text
	}
	return ""
}

func exampleList(examples []example) string {
	var items []string
	for _, e := range examples {
		items = append(items, fmt.Sprintf("  # %s\n  %s %s\n", e.does, program, e.line))
	}
	return "Examples:\n" + strings.Join(items, "\n")
}

// columns sets out terms, each with its description wrapped beside it.
func columns(rows [][2]string) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row[0]))
	}
	var b strings.Builder
	for _, row := range rows {
		line := fmt.Sprintf("  %-*s ", width, row[0])
		for word := range strings.FieldsSeq(row[1]) {
			if len(line)+1+len(word) > helpWidth {
				b.WriteString(line + "\n")
				line = strings.Repeat(" ", width+3)
			}
			line += " " + word
		}
		b.WriteString(line + "\n")
	}
	return b.String()
}
