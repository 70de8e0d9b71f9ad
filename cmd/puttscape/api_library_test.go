package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/tools/testenv"
)

func publicPackages(t *testing.T) (names []string) {
	for name, files := range moduleSource(t) {
		if isPublic(name, files) {
			names = append(names, name)
		}
	}
	return names
}

func TestAPIOfTheLibrary(t *testing.T) {
	public := publicPackages(t)
	compiled := compilerImporter(t, public)
	var lines []string
	for _, name := range public {
		pkg, err := compiled.Import(module + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range exported(pkg) {
			if strings.Contains(line, "/internal/") {
				t.Errorf("%s shows a type that its users can't name: %s", name, line)
			}
			lines = append(lines, name+": "+line)
		}
	}
	holdToRecord(t, "library.txt", lines)
}

func TestEachPublicPackageHasAnExampleThatRuns(t *testing.T) {
	example := regexp.MustCompile(`(?s)\nfunc Example.*// Output:`)
	for _, name := range publicPackages(t) {
		tests, _ := filepath.Glob(filepath.Join(moduleRoot, name, "*_test.go")) // the pattern is well formed
		if !slices.ContainsFunc(tests, func(path string) bool {
			text, err := os.ReadFile(path)
			return err == nil && example.Match(text)
		}) {
			t.Errorf("%s has no Example with an output", name)
		}
	}
}

// compilerImporter reads packages as the compiler left them, which is far quicker than checking
// their source again.
func compilerImporter(t *testing.T, names []string) types.Importer {
	list := exec.CommandContext(t.Context(), testenv.Program(t, "go"), "list", "-export", "-f", "{{.ImportPath}} {{.Export}}")
	for _, name := range names {
		list.Args = append(list.Args, module+name)
	}
	list.Stderr = t.Output()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[path] = file
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
}

// exported returns a line for each thing that a user of a package can rely on. A change that would
// break a user alters a line, and one that would not only adds lines.
func exported(pkg *types.Package) (lines []string) {
	spell := speller{pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("const %s %s = %s", name, spell.of(object.Type()), object.Val().ExactString()))
		case *types.Var:
			lines = append(lines, fmt.Sprintf("var %s %s", name, spell.of(object.Type())))
		case *types.Func:
			lines = append(lines, "func "+spell.function(object))
		case *types.TypeName:
			for _, line := range spell.declaration(object) {
				lines = append(lines, "type "+name+" "+line)
			}
		}
	}
	return lines
}

// A speller writes types as one package sees them, without the names of parameters, which are free
// to change.
type speller struct{ home *types.Package }

func (s speller) declaration(name *types.TypeName) (lines []string) {
	t := name.Type()
	if name.IsAlias() {
		return []string{"= " + s.of(types.Unalias(t))}
	}
	switch under := t.Underlying().(type) {
	case *types.Interface:
		return s.methodsAsked(under)
	case *types.Struct:
		lines = s.fields(under)
	default:
		lines = []string{s.of(under)}
	}
	ofValue := types.NewMethodSet(t)
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if f := m.Obj().(*types.Func); f.Exported() && ofValue.Lookup(f.Pkg(), f.Name()) != nil {
			lines = append(lines, "method "+s.function(f))
		} else if f.Exported() {
			lines = append(lines, "pointer method "+s.function(f))
		}
	}
	return lines
}

func (s speller) fields(t *types.Struct) []string {
	lines := []string{"struct"}
	if types.Comparable(t) {
		lines = append(lines, "is comparable")
	}
	for i := range t.NumFields() {
		if f := t.Field(i); f.Exported() {
			kind := "field"
			if f.Embedded() {
				kind = "embeds"
			}
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", kind, f.Name(), s.of(f.Type()), t.Tag(i))))
		}
	}
	return lines
}

// methodsAsked gives one line to an interface that users can implement, since a new method would
// break them.
func (s speller) methodsAsked(t *types.Interface) []string {
	var methods, lines []string
	for m := range t.Methods() {
		if m.Exported() {
			methods, lines = append(methods, s.function(m)), append(lines, "method "+s.function(m))
		}
	}
	if len(methods) == t.NumMethods() {
		return []string{"interface { " + strings.Join(methods, "; ") + " }"}
	}
	return append(lines, "sealed interface")
}

func (s speller) function(f *types.Func) string { return f.Name() + s.signature(f.Signature()) }

func (s speller) signature(sig *types.Signature) (text string) {
	list := func(vars *types.Tuple, variadic bool) string {
		var items []string
		for v := range vars.Variables() {
			items = append(items, s.of(v.Type()))
		}
		if last := len(items) - 1; variadic {
			items[last] = "..." + strings.TrimPrefix(items[last], "[]")
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	for p := range sig.TypeParams().TypeParams() {
		text += fmt.Sprintf("[%s %s]", p, s.of(p.Constraint()))
	}
	if text += list(sig.Params(), sig.Variadic()); sig.Results().Len() > 0 {
		text += " " + list(sig.Results(), false)
	}
	return text
}

func (s speller) of(t types.Type) string {
	if sig, ok := t.(*types.Signature); ok {
		return "func" + s.signature(sig)
	}
	return types.TypeString(t, func(p *types.Package) string {
		switch {
		case p == s.home:
			return ""
		case strings.Contains(p.Path(), "/internal/"):
			return p.Path()
		}
		return strings.TrimPrefix(p.Path(), module)
	})
}

func TestAPIChangesAreToldApart(t *testing.T) {
	const source = `package p
		const Most = 3
		type Options struct { Size int "json:\"size\""; hidden bool }
		type Source interface { At(x float64) float64 }
		func (o Options) Check(strict bool) error { return nil }
		func Run(o Options, progress func(done int), names ...string) {}`
	lines := func(source string) []string {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return exported(pkg)
	}
	const unseen, addition, breach = "nothing", "an addition", "a break"
	for _, c := range [][3]string{
		{"hidden", "secret", unseen},
		{"strict", "exact", unseen},
		{"done int", "steps int", unseen},
		{"hidden bool", "Shown bool", addition},
		{"const Most", "const Least = 1; const Most", addition},
		{"Run", "run", breach},
		{"Most = 3", "Most = 4", breach},
		{"Most =", "Most int =", breach},
		{"Size int", "Size int64", breach},
		{"size", "length", breach},
		{"hidden bool", "hidden []bool", breach},
		{"float64 }", "float64; Close() }", breach},
		{"(o Options) Check", "(o *Options) Check", breach},
		{"done int", "done float64", breach},
		{"...string", "[]string", breach},
	} {
		before, after := lines(source), lines(strings.Replace(source, c[0], c[1], 1))
		got := unseen
		if len(without(before, after)) > 0 {
			got = breach
		} else if len(without(after, before)) > 0 {
			got = addition
		}
		if got != c[2] {
			t.Errorf("%q to %q is taken for %s, not %s", c[0], c[1], got, c[2])
		}
	}
}
