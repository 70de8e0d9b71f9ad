package vector

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
)

// A DXF is pairs of lines: a group code, and a value. A pair with the code 0 starts a record. The codes are those of
// Autodesk's DXF Reference.

var dxfStart = regexp.MustCompile(`^(0[ \t]*\n\s*SECTION|999[ \t]*\n)`)

// A group is a code and its value. The value of a code for numbers has been read.
type group struct {
	code   int
	text   string
	number float64
}

type record struct {
	kind     string
	line     int
	groups   []group
	vertices []record // of a POLYLINE
}

// A document is the parts of a DXF that place things.
type document struct {
	header   record
	entities []record
	blocks   map[string]*block // by their names, in capitals
}

type block struct {
	record
	entities []record
}

// isNumeric reports whether a code is one of those for numbers that are used here.
func isNumeric(code int) bool { return code >= 10 && code < 100 || code >= 210 && code <= 230 }

// eachRecord calls visit with the records up to the end of the file.
func eachRecord(text string, visit func(record)) error {
	line := 0
	next := func() (value string) {
		value, text, _ = strings.Cut(text, "\n")
		line++
		return strings.TrimSpace(value)
	}
	var r record
	for text != "" {
		codeText := next()
		if codeText == "" { // a code is never empty, so this is a stray line
			continue
		}
		code, err := strconv.Atoi(codeText)
		if err != nil {
			return fmt.Errorf("line %d: %.40q is not a group code, so the DXF is damaged", line, codeText)
		}
		g := group{code: code, text: next()}
		if isNumeric(code) {
			// Some programs write the decimal comma of the place where they run.
			if g.number, err = strconv.ParseFloat(strings.Replace(g.text, ",", ".", 1), 64); err != nil || math.IsNaN(g.number) || math.IsInf(g.number, 0) {
				return fmt.Errorf("line %d: %.40q is not a number", line, g.text)
			}
		}
		if code != 0 {
			r.groups = append(r.groups, g)
			continue
		}
		visit(r)
		if r = (record{kind: strings.ToUpper(g.text), line: line}); r.kind == "EOF" {
			return nil
		}
	}
	if r.kind != "ENDSEC" {
		return fmt.Errorf("it is cut short: it ends on line %d, in the middle of a section", line)
	}
	return nil
}

func parseDXF(text string) (*document, error) {
	d, section, hasEntities := &document{blocks: map[string]*block{}}, "", false
	var list *[]record // that the next entity goes in
	err := eachRecord(text, func(r record) {
		switch {
		case r.kind == "SECTION":
			if section, list = r.text(2), nil; section == "HEADER" {
				d.header = r
			} else if section == "ENTITIES" {
				list, hasEntities = &d.entities, true
			}
		case r.kind == "BLOCK" && section == "BLOCKS":
			b := &block{record: r}
			d.blocks[strings.ToUpper(r.text(2))], list = b, &b.entities
		case r.kind == "ENDSEC" || r.kind == "ENDBLK":
			list = nil
		case list == nil:
		case r.kind == "VERTEX" && len(*list) > 0:
			owner := &(*list)[len(*list)-1]
			owner.vertices = append(owner.vertices, r)
		default:
			*list = append(*list, r)
		}
	})
	if err == nil && !hasEntities {
		err = errors.New("it has no ENTITIES section, so nothing is drawn in it")
	}
	return d, err
}

// variable returns the value of one of the header's numbers, or 0.
func (d *document) variable(name string) float64 {
	for i, g := range d.header.groups {
		if g.code == 9 && g.text == name && i+1 < len(d.header.groups) {
			return d.header.groups[i+1].number
		}
	}
	return 0
}

// find returns the first group with a code.
func (r record) find(code int) (g group, ok bool) {
	for _, g := range r.groups {
		if g.code == code {
			return g, true
		}
	}
	return g, false
}

// Before 2007 a DXF spells the letters that its code page lacks as \U+00E9.
var escapedLetter = regexp.MustCompile(`\\U\+[0-9A-Fa-f]{4}`)

func (r record) text(code int) string {
	g, _ := r.find(code)
	if !strings.Contains(g.text, `\U+`) {
		return g.text
	}
	return escapedLetter.ReplaceAllStringFunc(g.text, func(escape string) string {
		letter, _ := strconv.ParseUint(escape[3:], 16, 16) // it is four hexadecimal digits
		return string(rune(letter))
	})
}

func (r record) numberOr(code int, unset float64) float64 {
	if g, ok := r.find(code); ok {
		return g.number
	}
	return unset
}

func (r record) number(code int) float64 { return r.numberOr(code, 0) }

// numbers returns the values of all the groups with a code.
func (r record) numbers(code int) (values []float64) {
	for _, g := range r.groups {
		if g.code == code {
			values = append(values, g.number)
		}
	}
	return values
}

// flag reports whether any of some bits is set in the group with a code.
func (r record) flag(code, bits int) bool { return int(math.Mod(r.number(code), 1<<16))&bits != 0 }

// point returns the point whose x has a code. It is in the DXF's own axes, with Z up.
func (r record) point(code int) geom.Vec3 {
	return geom.Vec3{X: r.number(code), Y: r.number(code + 10), Z: r.number(code + 20)}
}

// split divides the groups into records, each of which starts with one that has a code. Those before the first are dropped.
func (r record) split(code int) (parts []record) {
	start := -1
	for i, g := range r.groups {
		if g.code == code {
			start, parts = i, append(parts, record{kind: r.kind, line: r.line})
		}
		if start >= 0 {
			parts[len(parts)-1].groups = r.groups[start : i+1]
		}
	}
	return parts
}

// until returns the record without the first group that has a code, or any after it.
func (r record) until(code int) record {
	for i, g := range r.groups {
		if g.code == code {
			r.groups = r.groups[:i]
			break
		}
	}
	return r
}
