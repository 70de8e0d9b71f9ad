package coursefile

import (
	"bytes"
	"encoding/json"
	"strings"
)

// jsonWidth is the length in bytes up to which a list or an object keeps to one line.
const jsonWidth = 100

// readableJSON writes a value indented, but with each vector, and anything else that is short, on
// one line. json.Indent would give every number a line of its own.
func readableJSON(value any) ([]byte, error) {
	var compact bytes.Buffer
	e := json.NewEncoder(&compact)
	e.SetEscapeHTML(false)
	if err := e.Encode(value); err != nil {
		return nil, err
	}
	in := compact.Bytes()
	out := make([]byte, 0, 2*len(in))
	depth, inlineUntil := 0, -1
	newLine := func() { out = append(append(out, '\n'), strings.Repeat("  ", depth)...) }
	for i := 0; i < len(in); i++ {
		b, inline := in[i], i <= inlineUntil
		switch {
		case b == '"':
			end := stringEnd(in, i)
			out, i = append(out, in[i:end+1]...), end
		case b == ':' || b == ',' && inline:
			out = append(out, b, ' ')
		case inline:
			out = append(out, b)
		case b == ',':
			out = append(out, b)
			newLine()
		case b == '[' || b == '{':
			out = append(out, b)
			if inlineUntil = shortEnd(in, i); inlineUntil < 0 {
				depth++
				newLine()
			}
		case b == ']' || b == '}':
			depth--
			newLine()
			out = append(out, b)
		default:
			out = append(out, b)
		}
	}
	return out, nil
}

// stringEnd returns the offset of the quote that closes the string which opens at start.
func stringEnd(text []byte, start int) int {
	i := start + 1
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}

// shortEnd returns the offset of the bracket that closes the one at start, or -1 if it is too far.
func shortEnd(text []byte, start int) int {
	for i, depth := start, 0; i < start+jsonWidth; i++ {
		switch text[i] {
		case '"':
			i = stringEnd(text, i)
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}
