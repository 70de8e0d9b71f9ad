package theme

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// Default names the theme of a recipe that gives none.
const Default = "parkland"

// Resolve returns the theme that a name means to a course: its own, if it has one of that name, and
// otherwise the built-in one. own may be nil.
func Resolve(name string, own *Theme) (*Theme, error) {
	if own != nil && own.Name == name {
		return own, nil
	}
	return Named(name)
}

//go:embed builtin/*.toml
var builtinFiles embed.FS

// A builtin is an embedded theme.
type builtin struct{ name, source string }

// parsedBuiltins holds each *Theme that has been loaded, by name. Nearly every course has one of them.
var parsedBuiltins sync.Map

func (b builtin) load() *Theme {
	t, ok := parsedBuiltins.Load(b.name)
	if !ok {
		t, _ = parsedBuiltins.LoadOrStore(b.name, must(new(reader).parse(b.name+extension, []byte(b.source))))
	}
	return tomlbind.Clone(t.(*Theme))
}

// rank puts the default first, then the other whole themes, and then those that extend one.
func (b builtin) rank() int {
	switch {
	case b.name == Default:
		return 0
	case strings.Contains(b.source, "\nextends = "):
		return 2
	}
	return 1
}

// builtins lists the embedded themes by rank, and then by name. The tests load each, so none can panic.
var builtins = sync.OnceValue(func() (all []builtin) {
	for _, entry := range must(builtinFiles.ReadDir("builtin")) {
		b := builtin{strings.TrimSuffix(entry.Name(), extension), string(must(builtinFiles.ReadFile("builtin/" + entry.Name())))}
		all = append(all, b)
	}
	slices.SortStableFunc(all, func(a, b builtin) int { return cmp.Compare(a.rank(), b.rank()) })
	return all
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Names returns the names of the built-in themes, the default first.
func Names() (names []string) {
	for _, b := range builtins() {
		names = append(names, b.name)
	}
	return names
}

// About returns what the built-in theme of a name is like, from the first line of its file.
func About(name string) string {
	i := slices.Index(Names(), name)
	if i < 0 {
		return ""
	}
	line, _, _ := strings.Cut(builtins()[i].source, "\n")
	_, about, _ := strings.Cut(line, ": ")
	return strings.TrimRight(about, ".\r")
}

// All returns a fresh copy of every built-in theme, the default first.
func All() (all []*Theme) {
	for _, b := range builtins() {
		all = append(all, b.load())
	}
	return all
}

// Named returns a fresh copy of a built-in theme. The empty name means the default.
func Named(name string) (*Theme, error) {
	if i := slices.Index(Names(), cmp.Or(name, Default)); i >= 0 {
		return builtins()[i].load(), nil
	}
	if nearest, likely := spelling.Nearest(name, Names()); likely {
		return nil, fmt.Errorf("there is no theme %.60q; did you mean %s?", name, nearest)
	}
	return nil, fmt.Errorf("there is no theme %.60q: choose one of %s, or a file whose name ends in %s", name, strings.Join(Names(), ", "), extension)
}
