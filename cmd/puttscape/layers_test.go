package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/puttscape/puttscape/"

// moduleImports returns the packages of this module that each one's product code imports.
func moduleImports(t *testing.T) map[string][]string {
	root, imports := filepath.Join("..", ".."), map[string][]string{}
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && path != root && (d.Name() == "testdata" || d.Name()[0] == '.'):
			return filepath.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		dir, err := filepath.Rel(root, filepath.Dir(path))
		if dir = filepath.ToSlash(dir); file.Name.Name == "main" && dir != "cmd/puttscape" {
			return err // a tool of the project's own, which nothing can import
		}
		list := imports[dir]
		for _, spec := range file.Imports {
			name := strings.Trim(spec.Path.Value, `"`)
			if name == "C" {
				t.Errorf("%s uses cgo", path)
			}
			if own, ok := strings.CutPrefix(name, module); ok {
				list = append(list, own)
			}
		}
		imports[dir] = list
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

// The internal packages that are not listed fall between the others. Since chains of imports are
// followed through them, none can carry an import upwards.
func TestImportsRunFromHigherLayersToLower(t *testing.T) {
	layers := map[string]int{
		"geom": 1, "life": 1, "samples": 1, "internal/noise": 1, "internal/theme": 1,
		"terrain": 2, "packing": 2, "camera": 2, "course/hole": 2,
		"internal/ball": 3, "internal/golfer": 3, "internal/walkway": 3,
		"course":         4,
		"internal/scene": 5,
		"internal/gltf":  6, "internal/render": 6,
		"export":         7,
		"internal/batch": 8, "internal/queue": 8, "internal/report": 8,
		"internal/web": 8, "internal/viewer": 8, "internal/game": 8,
		"cmd/puttscape": 9,
	}
	imports := moduleImports(t)
	for from := range imports {
		layer, listed := layers[from]
		if !listed {
			if !strings.HasPrefix(from, "internal/") {
				t.Errorf("the public package %s has no layer", from)
			}
			continue
		}
		seen := map[string]bool{}
		var follow func(chain []string)
		follow = func(chain []string) {
			for _, next := range imports[chain[len(chain)-1]] {
				if seen[next] {
					continue
				}
				seen[next] = true
				longer := append(slices.Clone(chain), next)
				if layers[next] > layer || layers[next] == 2 && layer == 2 || next == "internal/testenv" {
					t.Errorf("layer %d must not import %s: %s", layer, next, strings.Join(longer, " → "))
				}
				follow(longer)
			}
		}
		follow([]string{from})
	}
	if !slices.Contains(imports["course"], "terrain") {
		t.Errorf("the imports were not read: course has %v", imports["course"])
	}
}
