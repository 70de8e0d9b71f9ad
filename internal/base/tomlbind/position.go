package tomlbind

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// These bound the TOML library's work: its time grows with the square of the keys, and it takes some
// hundreds of bytes for each value. A recipe of 360 pinned slots has about 6,000 keys.
const (
	maxKeys  = 20_000
	maxMarks = 1_000_000 // brackets, commas and points
)

// A position is where a value stands in a file, and where the values inside it do.
type position struct {
	key, value int // offsets in bytes
	fields     map[string]*position
	items      []*position
}

// field returns the position of a key of a table, or failing that the table's own.
func (p *position) field(name string) *position {
	if f := p.fields[name]; f != nil {
		return f
	}
	return &position{key: p.key, value: p.value}
}

func (p *position) item(i int) *position {
	if i < len(p.items) {
		return p.items[i]
	} else if i == 0 && p.items == nil { // a list of one may have no brackets
		return p
	}
	return &position{key: p.key, value: p.value}
}

// find returns the position of a key, or of the nearest table round it. Its offsets are negative if the
// file has neither.
func (p *position) find(key string) *position {
	for _, step := range Steps(key) {
		if step.Name == "" {
			p = p.item(step.Index)
		} else {
			p = p.field(step.Name)
		}
	}
	return p
}

// has reports whether the file sets a key.
func (p *position) has(key string) bool {
	for _, step := range Steps(key) {
		if step.Name == "" {
			p = p.item(step.Index)
		} else if p = p.fields[step.Name]; p == nil {
			return false
		}
	}
	return true
}

// A positionFinder reads the positions of a file, as far as it is valid TOML.
type positionFinder struct {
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

// findPositions also refuses a file with more in it than any course could use.
func findPositions(text []byte) (*position, error) {
	if countMarks(text) > maxMarks && countMarks(textOrComment.ReplaceAll(text, nil)) > maxMarks {
		return nil, fmt.Errorf("its lists are past the limit of %d brackets, commas and points; simplify the outlines", maxMarks)
	}
	f, root := positionFinder{text: text}, &position{key: -1, value: -1}
	var parser unstable.Parser
	parser.Reset(text)
	for table := root; f.keys <= maxKeys && parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			f.keyValue(table, node)
		case unstable.Table:
			table, _, _ = f.enter(root, node)
		case unstable.ArrayTable:
			list, start, _ := f.enter(root, node)
			table = &position{key: start, value: start}
			list.items = append(list.items, table)
		}
	}
	if f.keys > maxKeys {
		return nil, fmt.Errorf("it is past the limit of %d keys", maxKeys)
	}
	return root, nil
}

// enter follows a dotted key from a table. It also returns where the key's last part starts and ends.
func (f *positionFinder) enter(p *position, node *unstable.Node) (at *position, start, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		f.keys++
		start, end = int(part.Raw.Offset), int(part.Raw.Offset+part.Raw.Length)
		if len(p.items) > 0 { // a table inside a list of tables belongs to the latest
			p = p.items[len(p.items)-1]
		}
		if p.fields == nil {
			p.fields = map[string]*position{}
		}
		name := string(part.Data)
		if p.fields[name] == nil {
			p.fields[name] = &position{key: start, value: start}
		}
		p = p.fields[name]
	}
	return p, start, end
}

func (f *positionFinder) keyValue(table *position, node *unstable.Node) (end int) {
	p, _, keyEnd := f.enter(table, node)
	return f.value(p, node.Value(), keyEnd)
}

// value records the position of a value that starts at or after an offset, and returns where it ends. The parser
// gives no range for a list, so brackets are found by stepping over what lies between values.
func (f *positionFinder) value(p *position, node *unstable.Node, from int) (end int) {
	p.value = f.skip(from)
	end = p.value + 1
	switch node.Kind {
	case unstable.Array:
		for items := node.Children(); items.Next(); {
			item := &position{key: f.skip(end)}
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
func (f *positionFinder) skip(at int) int {
	for comment := false; at < len(f.text); at++ {
		b := f.text[at]
		comment = b == '#' || comment && b != '\n'
		if !comment && strings.IndexByte(" \t\n,=", b) < 0 {
			break
		}
	}
	return min(at, len(f.text))
}

// LineAndColumn converts an offset in bytes. It counts both from 1, and columns in characters, as editors do.
func LineAndColumn(text []byte, offset int) (line, column int) {
	before := text[:min(max(offset, 0), len(text))]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}
