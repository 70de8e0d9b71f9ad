package tomlbind

import (
	"fmt"
	"strconv"
	"strings"
)

// A Step is one part of a key: a name, or else an index.
type Step struct {
	Name  string
	Index int
}

// Steps splits a key such as "pin[2].tee".
func Steps(key string) (steps []Step) {
	for _, part := range strings.FieldsFunc(key, func(r rune) bool { return r == '.' || r == '[' }) {
		if i, err := strconv.ParseUint(strings.TrimSuffix(part, "]"), 10, 31); err == nil {
			steps = append(steps, Step{Index: int(i)})
		} else {
			steps = append(steps, Step{Name: part})
		}
	}
	return steps
}

// Sub returns the key of a name in a table. The top table's key is "".
func Sub(table, name string) string {
	if table == "" {
		return name
	}
	return table + "." + name
}

// Item returns the key of an item of a list.
func Item(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

// WithoutIndices turns "pin[2].tee" into "pin.tee".
func WithoutIndices(key string) (plain string) {
	for _, step := range Steps(key) {
		if step.Name != "" {
			plain = Sub(plain, step.Name)
		}
	}
	return plain
}

// within reports whether key is outer, or a part of it.
func within(key, outer string) bool {
	rest, ok := strings.CutPrefix(key, outer)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
