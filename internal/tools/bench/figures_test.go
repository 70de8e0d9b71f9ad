package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestFiguresAreJudgedByTheirTargets(t *testing.T) {
	f := figures{}
	f.read("goos: linux\nBenchmarkMesh\nBenchmarkMesh-16   \t       7\t 262000 ns/op\t 3.350 x-speed\t 1.700 x-triangles\n" +
		"BenchmarkNoise \t 3\t 1.900 x-speed\nBenchmarkLife\n--- SKIP: BenchmarkLife\nPASS\n")
	for _, c := range []struct {
		target
		want string
	}{
		{target{"a", "Mesh", "x-speed", 2, 0}, "a 3.35 at least 2 met"},
		{target{"b", "Mesh", "x-triangles", 0, 2}, "b 1.70 at most 2 met"},
		{target{"c", "Mesh", "x-triangles", 0, 1.6}, "c 1.70 at most 1.6 MISSED"},
		{target{"d", "Noise", "x-speed", 2, 0}, "d 1.90 at least 2 MISSED"},
		{target{"e", "Life", "x-time", 0, 3}, "e - at most 3 not measured"},
	} {
		text, met := f.table([]group{{targets: []target{c.target}}})
		_, row, _ := strings.Cut(text, "\n")
		if got := strings.Join(strings.Fields(row), " "); got != c.want || met != strings.HasSuffix(c.want, " met") {
			t.Errorf("got %q and %v, want %q", got, met, c.want)
		}
	}
}

func TestEveryTargetHasItsBenchmark(t *testing.T) {
	for _, g := range groups {
		var source string
		files, _ := filepath.Glob(filepath.Join("..", "..", "..", g.pkg, "*_test.go"))
		for _, name := range files {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			source += string(text)
		}
		for _, target := range g.targets {
			if !regexp.MustCompile(g.pattern).MatchString(target.benchmark) ||
				!strings.Contains(source, "func Benchmark"+target.benchmark+"(") || !strings.Contains(source, `, "`+target.unit+`")`) {
				t.Errorf("the group %s runs no Benchmark%s that reports %s", g.name, target.benchmark, target.unit)
			}
		}
	}
}

func TestAnUnknownGroupIsRefused(t *testing.T) {
	if _, err := choose([]string{"life", "lfie"}); err == nil || !strings.Contains(err.Error(), `"lfie"`) {
		t.Errorf("the error is %v", err)
	}
}
