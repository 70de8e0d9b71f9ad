package theme

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

const (
	// Default names the theme of a recipe that gives none.
	Default = "parkland"
	// FileName is the name of the theme's own file among its Files.
	FileName = "theme.toml"
	// MaxBytes is the limit of a theme file.
	MaxBytes = 1 << 20
)

// Parse reads and validates a theme file. The error lists every mistake, a line each, with its place
// in the file of that name.
func Parse(name string, data []byte) (*Theme, error) {
	for _, b := range builtins() { // nearly every course has one of these, so each is parsed only once
		if b.source == string(data) {
			return b.load(), nil
		}
	}
	return parse(name, data)
}

func parse(name string, data []byte) (*Theme, error) {
	file, err := tomlbind.Schema{Noun: "theme", Required: true}.Parse(name, data)
	if err != nil {
		return nil, err
	}
	t := &Theme{source: string(data)}
	c := file.Bind(t)
	t.check(c, file)
	if err := c.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

// Files returns the files that the theme was read from, by name.
func (t *Theme) Files() map[string][]byte { return map[string][]byte{FileName: []byte(t.source)} }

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

// A builtin is an embedded theme, parsed on first use.
type builtin struct {
	name, source string
	parsed       func() *Theme
}

func (b builtin) load() *Theme { return tomlbind.Clone(b.parsed()) }

// builtins lists the embedded themes, the default first. The tests load each, so none can panic.
var builtins = sync.OnceValue(func() (all []builtin) {
	for _, entry := range must(builtinFiles.ReadDir("builtin")) {
		data := must(builtinFiles.ReadFile("builtin/" + entry.Name()))
		b := builtin{strings.TrimSuffix(entry.Name(), ".toml"), string(data), sync.OnceValue(func() *Theme {
			return must(parse(entry.Name(), data))
		})}
		if b.name == Default {
			all = slices.Insert(all, 0, b)
		} else {
			all = append(all, b)
		}
	}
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
	return nil, fmt.Errorf("there is no theme %q: choose one of %s", name, strings.Join(Names(), ", "))
}
