package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module     = "github.com/puttscape/puttscape/"
	moduleRoot = "../.."

	// peerLayer holds the packages that know nothing of each other.
	peerLayer = 4
)

// moduleSource returns the files of each package, without its tests, by its path in the module. It
// takes those of every system and architecture.
func moduleSource(t *testing.T) map[string][]*ast.File {
	t.Helper()
	root, packages := os.DirFS(filepath.FromSlash(moduleRoot)), map[string][]*ast.File{}
	err := fs.WalkDir(root, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != "." && (d.Name() == "testdata" || d.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		packages[path.Dir(name)] = append(packages[path.Dir(name)], file)
		return err
	})
	if err != nil || packages["course"] == nil {
		t.Fatalf("the module's source was not read: %v", err)
	}
	return packages
}

func isProgram(files []*ast.File) bool { return files[0].Name.Name == "main" }

func isPublic(name string, files []*ast.File) bool {
	return !isProgram(files) && !slices.Contains(strings.Split(name, "/"), "internal")
}

// servesTests reports whether an import is fit only for tests.
func servesTests(name string) bool {
	if own, ok := strings.CutPrefix(name, module); ok {
		return own == "internal/tools/testenv" || strings.HasSuffix(own, "test") && own != "internal/sim/playtest"
	}
	return regexp.MustCompile(`^testing$|/nats-server/|/chromedp/|/go-cmp/|/go-internal/|^pgregory\.net/`).MatchString(name)
}

// documentedLayers reads the table of packages in docs/architecture.md, which so stays true.
func documentedLayers(t *testing.T) map[string]int {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(moduleRoot, "docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	layers, layer := map[string]int{}, 0
	for _, row := range regexp.MustCompile(`(?m)^\| (\d*) ?\|(.*?)\|`).FindAllStringSubmatch(string(page), -1) {
		if n, err := strconv.Atoi(row[1]); err == nil {
			layer = n
		}
		for _, cell := range regexp.MustCompile("(\\*\\*)?`(.*?)`").FindAllStringSubmatch(row[2], -1) {
			if bold, name := cell[1] != "", cell[2]; bold || strings.HasPrefix(name, "cmd/") {
				layers[name] = layer
			} else {
				layers["internal/"+name] = layer
			}
		}
	}
	return layers
}

func TestImportsRunFromHigherLayersToLower(t *testing.T) {
	layers, packages := documentedLayers(t), moduleSource(t)
	for name := range layers {
		if _, err := os.Stat(filepath.Join(moduleRoot, name)); err != nil {
			t.Errorf("docs/architecture.md lists %s, and there is no such folder", name)
		}
	}
	for from, files := range packages {
		if layerOf(layers, from) == 0 {
			t.Errorf("%s needs a place in the table of docs/architecture.md", from)
		}
		for _, file := range files {
			for _, spec := range file.Imports {
				if fault := importFault(layers, from, strings.Trim(spec.Path.Value, `"`)); fault != "" {
					t.Errorf("%s must not import %s: %s", from, spec.Path.Value, fault)
				}
			}
		}
	}
}

// layerOf returns the layer of the nearest listed folder that holds a package, or 0 if none does.
func layerOf(layers map[string]int, name string) int {
	for name != "." && layers[name] == 0 {
		name = path.Dir(name)
	}
	return layers[name]
}

// importFault says why one package must not import another, or returns "".
func importFault(layers map[string]int, from, imported string) string {
	to, own := strings.CutPrefix(imported, module)
	switch {
	case imported == "C":
		return "the program is built without cgo"
	case servesTests(module + from):
	case servesTests(imported):
		return "that is for tests"
	case own && layerOf(layers, to) > layerOf(layers, from):
		return "that is in a higher layer"
	case own && layerOf(layers, to) == peerLayer && layerOf(layers, from) == peerLayer:
		return "the packages of that layer know nothing of each other"
	case own && strings.HasPrefix(from, "internal/scene") && (to == "packing" || strings.HasPrefix(to, "internal/gen/")):
		return "the scene is built from a saved course, with no generator"
	}
	return ""
}

func TestEachImportRuleCanBeBroken(t *testing.T) {
	layers := documentedLayers(t)
	for _, pair := range [][2]string{
		{"course", module + "internal/gfx/render"},
		{"geom", module + "terrain"},
		{"internal/gen/planting", module + "course"},
		{"packing", module + "terrain"},
		{"internal/scene/ways", module + "internal/gen/walkway"},
		{"internal/scene", module + "packing"},
		{"export", module + "internal/tools/holetest"},
		{"internal/batch/queue", "github.com/nats-io/nats-server/v2/server"},
		{"life", "C"},
	} {
		if importFault(layers, pair[0], pair[1]) == "" {
			t.Errorf("%s is allowed to import %s", pair[0], pair[1])
		}
	}
}

func TestOnlyProgramsPrint(t *testing.T) {
	prints := regexp.MustCompile(`^(fmt\.Print.*|os\.Std(out|err)|log\.(Print|Fatal|Panic).*)$`)
	for name, files := range moduleSource(t) {
		if isProgram(files) || servesTests(module+name) {
			continue
		}
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if use, ok := node.(*ast.SelectorExpr); ok {
					if owner, ok := use.X.(*ast.Ident); ok && prints.MatchString(owner.Name+"."+use.Sel.Name) {
						t.Errorf("%s uses %s.%s; it should report through a callback or an error", name, owner.Name, use.Sel.Name)
					}
				}
			}
		}
	}
}
