package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/web/webtest"
)

func TestEveryCommandSaysThatACourseIsDamagedOrNewer(t *testing.T) {
	saved := webtest.Course(t, 1)
	for want, damage := range map[string]func() error{
		"course.json: the course is in format 3": func() error {
			return os.WriteFile("out/course.json", []byte(`{"format": 3, "generator": "puttscape", "holes": "elsewhere"}`), 0o666)
		},
		"the course is damaged: unexpected end": func() error {
			return os.Truncate("out/course.json", int64(bytes.LastIndexByte(contentOf(t, "out/course.json")[:2000], '\n')))
		},
		"it has changed since it was saved": func() error {
			ground, _ := filepath.Glob("out/data/ground-*")
			return os.Truncate(ground[0], 100)
		},
		"the course needs it, so restore the file": func() error { return os.RemoveAll("out/data") },
		"it has no course.json":                    func() error { return os.Remove("out/course.json") },
	} {
		t.Chdir(t.TempDir())
		writeFiles(t, map[string]string{"revise.toml": `revise.from = "out"`})
		if _, err := saved.Save(t.Context(), "out"); err != nil {
			t.Fatal(err)
		}
		if err := damage(); err != nil {
			t.Fatal(err)
		}
		for _, line := range []string{
			"render out -o new.png", "film out -o new.gif", "export out --for web -o new", "playtest out", "view out", "play out",
			"generate out -o new", "generate out/course.json -o new", "generate --from out -o new", "generate revise.toml -o new",
			"batch out --seeds 1 -o new", "batch --from out --seeds 1 -o new",
		} {
			if status, said := runLine(t, line); status != exitFailed || !strings.Contains(said, want) || matches(".", "new*") > 0 {
				t.Errorf("%s gives status %d and %q, not %q", line, status, said, want)
			}
		}
	}
}
