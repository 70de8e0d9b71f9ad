// Package tomlbind reads a TOML file that a person wrote into a struct, by its toml tags, and reports
// every mistake with its line, column and cause. The TOML library could bind the values, but it stops
// at the first of the wrong type, and words the error in Go's terms.
//
// A key is spelled as in the file, with indices from 0: "terrain.relief", or "pin[2].tee".
package tomlbind

import (
	"fmt"
	"reflect"

	"github.com/pelletier/go-toml/v2"

	"github.com/puttscape/puttscape/internal/base/inputerr"
	"github.com/puttscape/puttscape/internal/base/textfile"
)

// A Schema holds the rules of one kind of file that its struct does not express.
type Schema struct {
	Noun     string            // what messages call such a file: "recipe"
	Required bool              // a field without omitempty must be set
	NonZero  []string          // keys where a 0 is refused, since it would be taken for the default
	Hints    map[string]string // advice for a word where no text is wanted, by "key=word"
	// Repeats lets one value stand for every item of a list of fixed length.
	Repeats bool
}

// A File is a TOML file that has been parsed. It is kept after binding, so that a fault which shows
// only later can still name its line.
type File struct {
	schema   Schema
	name     string
	text     []byte
	root     *position
	values   map[string]any
	waived   map[string]bool // required keys that it may leave out
	snapshot reflect.Value
}

// Parse parses the content of a file. The name is for messages.
func (s Schema) Parse(name string, data []byte) (*File, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &File{schema: s, name: name, text: text, values: map[string]any{}, waived: map[string]bool{}}
	if f.root, err = findPositions(text); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := toml.Unmarshal(text, &f.values); err != nil {
		return nil, f.syntaxError(err)
	}
	return f, nil
}

// Has reports whether the file itself sets a key.
func (f *File) Has(key string) bool { return f.root.has(key) }

// Value returns a key's value as the TOML library decodes it, or nil if there is none. The key "" gives the whole file.
func (f *File) Value(key string) any {
	var value any = f.values
	for _, step := range Steps(key) {
		table, _ := value.(map[string]any)
		list, _ := value.([]any)
		if value = table[step.Name]; step.Name == "" && step.Index < len(list) {
			value = list[step.Index]
		}
	}
	return value
}

// Text returns the string that the file gives for a key, or "" if it gives none.
func (f *File) Text(key string) string {
	text, _ := f.Value(key).(string)
	return text
}

// Waive lets the file leave out a key that its schema requires.
func (f *File) Waive(key string) { f.waived[key] = true }

// Snapshot remembers the struct that ptr points to as it was read. A value that later differs, as
// when a flag has replaced it, is not blamed on the file.
func (f *File) Snapshot(ptr any) {
	f.snapshot = reflect.New(reflect.TypeOf(ptr).Elem()).Elem()
	f.snapshot.Set(reflect.ValueOf(ptr).Elem())
	unshare(f.snapshot)
}

// Locates reports whether an error about a key of the struct that ptr points to would name a line.
// The file may be nil.
func (f *File) Locates(ptr any, key string) bool {
	return f.offset(reflect.ValueOf(ptr).Elem(), key) >= 0
}

// Errorf returns an error about a key of the struct that ptr points to. It names the value's line if
// the value is from the file, which may be nil.
func (f *File) Errorf(ptr any, key, format string, args ...any) error {
	return f.errorAt(f.offset(reflect.ValueOf(ptr).Elem(), key), key, fmt.Errorf(format, args...))
}

// offset returns where a key's value stands in the file. It is negative if the value is not from there.
func (f *File) offset(current reflect.Value, key string) int {
	if f == nil || f.snapshot.IsValid() && differ(lookUp(current, key), lookUp(f.snapshot, key)) {
		return -1
	}
	return f.root.find(key).value
}

// differ reports whether a value has been replaced. A table counts as the same whatever has changed
// inside it. Values are also compared as they print, since NaN equals nothing.
func differ(now, was any) bool {
	printed := func(value any) string { return fmt.Sprint(reflect.Indirect(reflect.ValueOf(value))) }
	return reflect.ValueOf(now).Kind() != reflect.Struct && !reflect.DeepEqual(now, was) && printed(now) != printed(was)
}

// errorAt returns an error about a key, at an offset that is negative for a value not from the file.
func (f *File) errorAt(offset int, key string, err error) error {
	e := &inputerr.KeyError{Key: WithoutIndices(key), Err: err}
	for _, step := range Steps(key) {
		if step.Name == "" {
			e.Entries = append(e.Entries, step.Index+1)
		}
	}
	if offset >= 0 {
		e.File = f.name
		e.Line, e.Column = LineAndColumn(f.text, offset)
	}
	return e
}
