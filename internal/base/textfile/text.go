// Package textfile reads text files as editors and operating systems save them.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ErrBinary is the cause of every error of Decode.
var ErrBinary = errors.New("this is not a text file")

const (
	byteOrderMark = "\uFEFF"
	terminators   = "\x00\x1a" // NUL, and the end-of-file mark of DOS
)

// Decode returns a file's text as UTF-8 with LF line ends, and with no byte-order mark or final NUL.
// It reads UTF-8, UTF-16 with or without a byte-order mark, UTF-32 with one, and Windows-1252.
// Lines keep their numbers. Text that is clean already is returned without a copy.
func Decode(text []byte) (_ []byte, err error) {
	if wide := wideEncoding(text); wide != nil {
		// An odd last byte is a final NUL.
		if text, err = wide.NewDecoder().Bytes(text[:len(text)&^1]); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBinary, err)
		}
	}
	if bytes.Contains(text, []byte("\r")) || bytes.Contains(text, []byte(byteOrderMark)) {
		// CR CR LF is CRLF converted twice. Files that were concatenated have marks in the middle.
		text = []byte(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", byteOrderMark, "").Replace(string(text)))
	}
	if end := bytes.IndexAny(text, terminators); end >= 0 && len(bytes.Trim(text[end:], terminators+" \t\n")) == 0 {
		text = text[:end]
	}
	if bytes.HasPrefix(text, []byte(`{\rtf`)) {
		return nil, fmt.Errorf("%w: it is rich text, as TextEdit and WordPad write; save it as plain text", ErrBinary)
	}
	if i := slices.IndexFunc(text, func(b byte) bool { return b < '\t' || b > '\r' && b < ' ' }); i >= 0 {
		line := 1 + bytes.Count(text[:i], []byte("\n"))
		return nil, fmt.Errorf("%w: line %d holds the control byte 0x%02x; save it as plain text", ErrBinary, line, text[i])
	}
	if utf8.Valid(text) {
		return text, nil
	}
	// Line by line, so that a file edited on two systems keeps the accents of both.
	var decoded []byte
	for line := range bytes.Lines(text) {
		if !utf8.Valid(line) {
			line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // it accepts every byte
		}
		decoded = append(decoded, line...)
	}
	return decoded, nil
}

// wideEncoding returns the encoding of UTF-16 or UTF-32 text, and nil for any other. Every format that
// we read starts with an ASCII character, whose zero byte shows UTF-16 that has no byte-order mark.
func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case len(data) < 2:
		return nil
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
