package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"testing"
)

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// Compiling for every target takes minutes. Checking types takes seconds, and finds what breaks a build
// for another system: a name that it lacks or spells otherwise, or assembly that has no Go beside it.
func TestTheProgramIsSoundForEveryTarget(t *testing.T) {
	positions, parsed := token.NewFileSet(), map[string]*ast.File{}
	for _, target := range targets() {
		checked := map[string]*types.Package{"unsafe": types.Unsafe}
		for _, p := range must(target.packages(t.Context())) {
			if checked[p.ImportPath] != nil {
				continue
			}
			var files []*ast.File
			for _, name := range p.GoFiles {
				path := filepath.Join(p.Dir, name)
				if parsed[path] == nil {
					parsed[path] = must(parser.ParseFile(positions, path, nil, parser.SkipObjectResolution))
				}
				files = append(files, parsed[path])
				if name := bodiless(parsed[path]); p.Module.Main && name != "" && !hasAssembly(p.Dir, target) {
					t.Errorf("%s: %s: %s has no body", target, path, name)
				}
			}
			config := types.Config{
				IgnoreFuncBodies: !p.Module.Main,
				Sizes:            types.SizesFor("gc", target.processor),
				Error:            func(err error) { t.Errorf("%s: %v", target, err) },
				Importer:         importerFunc(func(path string) (*types.Package, error) { return checked[cmp.Or(p.ImportMap[path], path)], nil }),
			}
			checked[p.ImportPath], _ = config.Check(p.ImportPath, positions, files, nil) // Error has had them all
		}
		if main := checked[mainPackage]; main == nil || main.Scope().Lookup("main") == nil {
			t.Errorf("%s: the program was not reached", target)
		}
	}
}

// bodiless returns the name of a function that the file leaves to assembly, or "".
func bodiless(file *ast.File) string {
	for _, declared := range file.Decls {
		if f, ok := declared.(*ast.FuncDecl); ok && f.Body == nil {
			return f.Name.Name
		}
	}
	return ""
}

func hasAssembly(dir string, t target) bool {
	return len(must(filepath.Glob(filepath.Join(dir, "*_"+t.processor+".s")))) > 0
}
