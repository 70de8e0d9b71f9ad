package main

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/base/safefile"
)

var update = flag.Bool("update", false, "add new names to the records in api/; it never removes or changes a line")

// holdToRecord fails unless the lines are those of a file in api/.
func holdToRecord(t *testing.T, name string, lines []string) {
	t.Helper()
	broken, added, err := compareRecord(filepath.Join(moduleRoot, "api", name), lines, *update)
	if err != nil {
		t.Fatal(err)
	}
	if len(broken) > 0 {
		t.Errorf("these are promised in api/%s, and are gone or changed:\n%s", name, strings.Join(broken, "\n"))
	}
	if len(added) > 0 {
		t.Errorf("these are not in api/%s. To keep them for good, run go test ./cmd/puttscape -run API -update\n%s", name, strings.Join(added, "\n"))
	}
}

// compareRecord returns the lines that only the record has, and those that it lacks. With add it
// records the latter, unless there is a break: what is new may then be only the broken form.
func compareRecord(path string, lines []string, add bool) (broken, added []string, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	broken, added = without(recorded, lines), without(lines, recorded)
	if !add || len(broken) > 0 || len(added) == 0 {
		return broken, added, nil
	}
	return nil, nil, safefile.Write(path, []byte(strings.Join(without(lines, nil), "\n")+"\n"))
}

// without returns in order, and once each, the lines that are not among the others.
func without(lines, others []string) []string {
	sorted := slices.Compact(slices.Sorted(slices.Values(lines)))
	return slices.DeleteFunc(sorted, func(line string) bool { return slices.Contains(others, line) })
}

func TestAnAPIRecordOnlyGrows(t *testing.T) {
	for _, c := range []struct {
		lines                 string
		add                   bool
		broken, added, record string
	}{
		{"b a b", false, "", "", "a\nb\n"},
		{"a", false, "b", "", "a\nb\n"},
		{"a b c", false, "", "c", "a\nb\n"},
		{"c a b", true, "", "", "a\nb\nc\n"},
		{"a", true, "b", "", "a\nb\n"},
		{"a B", true, "b", "B", "a\nb\n"},
	} {
		path := filepath.Join(t.TempDir(), "record.txt")
		if err := os.WriteFile(path, []byte("a\nb\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		broken, added, err := compareRecord(path, strings.Fields(c.lines), c.add)
		record, _ := os.ReadFile(path)
		if err != nil || strings.Join(broken, " ") != c.broken || strings.Join(added, " ") != c.added || string(record) != c.record {
			t.Errorf("%+v: broken %q, added %q, record %q, %v", c, broken, added, record, err)
		}
	}
}
