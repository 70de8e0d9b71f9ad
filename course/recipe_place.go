package course

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// These bound the TOML library's work: its time grows with the square of the keys, and it takes some
// hundreds of bytes for each value. A recipe of 360 pinned slots has about 6,000 keys.
const (
	maxRecipeKeys  = 20_000
	maxRecipeMarks = 1_000_000 // brackets, commas and points
)

// A keyStep is one part of a key: a name, or else an index.
type keyStep struct {
	name  string
	index int
}

// keySteps splits a key such as "pin[2].tee".
func keySteps(key string) (steps []keyStep) {
	for _, part := range strings.FieldsFunc(key, func(r rune) bool { return r == '.' || r == '[' }) {
		if i, err := strconv.ParseUint(strings.TrimSuffix(part, "]"), 10, 31); err == nil {
			steps = append(steps, keyStep{index: int(i)})
		} else {
			steps = append(steps, keyStep{name: part})
		}
	}
	return steps
}

// A textPlace is where a value stands in a recipe file, and where the values inside it do.
type textPlace struct {
	key, value int // offsets in bytes
	fields     map[string]*textPlace
	items      []*textPlace
}

// field returns the place of a key of a table, or failing that a place that stands for the table.
func (p *textPlace) field(name string) *textPlace {
	if f := p.fields[name]; f != nil {
		return f
	}
	return &textPlace{key: p.key, value: p.value}
}

func (p *textPlace) item(i int) *textPlace {
	if i < len(p.items) {
		return p.items[i]
	}
	return &textPlace{key: p.key, value: p.value}
}

// find returns the place of a key, or of the nearest table round it. Its offsets are negative if the
// file has neither.
func (p *textPlace) find(key string) *textPlace {
	for _, step := range keySteps(key) {
		if step.name == "" {
			p = p.item(step.index)
		} else {
			p = p.field(step.name)
		}
	}
	return p
}

// has reports whether the file sets a key.
func (p *textPlace) has(key string) bool {
	for _, step := range keySteps(key) {
		if step.name == "" {
			p = p.item(step.index)
		} else if p = p.fields[step.name]; p == nil {
			return false
		}
	}
	return true
}

// A placeFinder reads the places of a file, as far as it is valid TOML.
type placeFinder struct {
	text []byte
	keys int
}

// textOrComment matches the parts of TOML in which brackets, commas and points mean nothing.
var textOrComment = regexp.MustCompile(`#.*|"""(?s:\\.|.)*?"""|'''(?s:.*?)'''|"(?:\\.|[^"\n])*"|'[^'\n]*'`)

func countMarks(text []byte) (n int) {
	for _, mark := range "[{,." {
		n += bytes.Count(text, []byte{byte(mark)})
	}
	return n
}

// findPlaces also refuses a file with more in it than any course could use.
func findPlaces(text []byte) (*textPlace, error) {
	if countMarks(text) > maxRecipeMarks && countMarks(textOrComment.ReplaceAll(text, nil)) > maxRecipeMarks {
		return nil, fmt.Errorf("its lists are past the limit of %d brackets, commas and points; simplify the outlines", maxRecipeMarks)
	}
	f, root := placeFinder{text: text}, &textPlace{key: -1, value: -1}
	var parser unstable.Parser
	parser.Reset(text)
	for table := root; f.keys <= maxRecipeKeys && parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			f.keyValue(table, node)
		case unstable.Table:
			table, _, _ = f.enter(root, node)
		case unstable.ArrayTable:
			list, start, _ := f.enter(root, node)
			table = &textPlace{key: start, value: start}
			list.items = append(list.items, table)
		}
	}
	if f.keys > maxRecipeKeys {
		return nil, fmt.Errorf("it is past the limit of %d keys", maxRecipeKeys)
	}
	return root, nil
}

// enter follows a dotted key from a table. It also returns where the key's last part starts and ends.
func (f *placeFinder) enter(p *textPlace, node *unstable.Node) (at *textPlace, start, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		f.keys++
		start, end = int(part.Raw.Offset), int(part.Raw.Offset+part.Raw.Length)
		if len(p.items) > 0 { // a table inside a list of tables belongs to the latest
			p = p.items[len(p.items)-1]
		}
		if p.fields == nil {
			p.fields = map[string]*textPlace{}
		}
		name := string(part.Data)
		if p.fields[name] == nil {
			p.fields[name] = &textPlace{key: start, value: start}
		}
		p = p.fields[name]
	}
	return p, start, end
}

func (f *placeFinder) keyValue(table *textPlace, node *unstable.Node) (end int) {
	p, _, keyEnd := f.enter(table, node)
	return f.value(p, node.Value(), keyEnd)
}

// value places a value that starts at or after an offset, and returns where it ends. The parser
// gives no range for a list, so brackets are found by stepping over what lies between values.
func (f *placeFinder) value(p *textPlace, node *unstable.Node, from int) (end int) {
	p.value = f.skip(from)
	end = p.value + 1
	switch node.Kind {
	case unstable.Array:
		for items := node.Children(); items.Next(); {
			item := &textPlace{key: f.skip(end)}
			end = f.value(item, items.Node(), end)
			p.items = append(p.items, item)
		}
	case unstable.InlineTable:
		for pairs := node.Children(); pairs.Next(); {
			end = f.keyValue(p, pairs.Node())
		}
	default:
		return int(node.Raw.Offset + node.Raw.Length)
	}
	return f.skip(end) + 1
}

// skip steps over spaces, comments, commas and equals signs.
func (f *placeFinder) skip(at int) int {
	for comment := false; at < len(f.text); at++ {
		b := f.text[at]
		comment = b == '#' || comment && b != '\n'
		if !comment && strings.IndexByte(" \t\n,=", b) < 0 {
			break
		}
	}
	return min(at, len(f.text))
}

// lineAndColumn counts both from 1, and columns in characters, as editors do.
func lineAndColumn(text []byte, offset int) (line, column int) {
	before := text[:min(max(offset, 0), len(text))]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}
