package tomlbind

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// BackslashHint is the advice for a Windows path in double quotes, where TOML reads \ as an escape.
const BackslashHint = `write a path with / in place of \, or put it in 'single quotes'`

// syntaxError rewords an error of the TOML library, with its position and any hint.
func (f *File) syntaxError(err error) error {
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	row, column := located.Position()
	start := 0
	for range row - 1 {
		start += bytes.IndexByte(f.text[start:], '\n') + 1
	}
	line, _, _ := bytes.Cut(f.text[start:], []byte("\n"))
	message := strings.TrimPrefix(located.Error(), "toml: ")
	// The library names only the first byte of a character, as if that were the whole.
	if r, size := utf8.DecodeRune(line[min(column-1, len(line)):]); size > 1 {
		message = regexp.MustCompile(`U\+00[C-F]\w '.'`).ReplaceAllLiteralString(message, fmt.Sprintf("%#U", r))
	}
	if hint := f.syntaxHint(line, message); hint != "" {
		message += "; " + hint
	}
	return f.errorAt(start+column-1, "", fmt.Errorf("this is not valid TOML: %s", message))
}

// syntaxHint recognises the slips that people make when they type TOML.
func (f *File) syntaxHint(line []byte, message string) string {
	if strings.Contains(message, "already") {
		return "give each key, and each [table], only once"
	}
	line = line[:min(len(line), 500)]
	for _, slip := range [][2]string{
		{`^[^#"']*[“”‘’„«]|^[^#"]*"[^"]*[“”][^"]*$`, `use straight quotes, "like these"`},
		{`^[^#"']*[\x{a0}\x{2000}-\x{200b}\x{202f}\x{3000}]`, "the line holds a special space; type it again"},
		{`^[^#"']*[−–—]`, "use a plain - for a minus sign"},
		{`"[^"]*\\`, BackslashHint},
		{"^\\s*```", "take away the lines of backquotes that came with the pasted text"},
		{`^[^#]*[=,\[]\s*#[[:xdigit:]]{6}\b`, `put a colour in quotes, as "#64963c"`},
		{`^\s*(//|;)`, "a comment starts with #"},
		{`^\s*(tile|course|begin_hole)\s+[^=\s]`, "this looks like a hole file, not a " + f.schema.Noun},
		{`^\s*[\w.]+\s*:`, "write key = value"},
		{`=\s*[-+]?\d+,\d`, "write a number with a decimal point, as 2.5, and a list in [brackets]"},
		{`[=,\[]\s*[-+]?\.\d|\d\.\s*($|[,\]#])`, "a decimal point needs a digit on each side"},
		{`=\s*[\d.]+\s*[x×]\s*\d`, "write a size as [30, 20]"},
		{`=\s*[-+]?[\d.]+\s*[a-zA-Z°%]`, "write the number alone: lengths are in metres, unless a recipe sets units, and angles in degrees"},
		{`=\s*[-+]?0\d`, "a number can't start with 0"},
		{`=\s*(?i:true|false|yes|no)\s*($|#)`, "write true or false, in small letters"},
		{`=[\s\[]*[\pL./]`, `put text in "quotes"`},
	} {
		if regexp.MustCompile(slip[0]).Match(line) {
			return slip[1]
		}
	}
	return ""
}
