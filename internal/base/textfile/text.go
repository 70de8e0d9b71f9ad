// Package textfile reads text files as editors and operating systems save them.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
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
	endMarks      = "\x00\x1a" // a C string's terminator, and the end-of-file mark of DOS
	sniffLength   = 4096       // bytes looked at to recognise UTF-16 that has no byte-order mark
)

// Decode returns a file's text as UTF-8 with LF line ends, and with no byte-order mark or final NUL.
// It reads UTF-8, UTF-16 with or without a byte-order mark, UTF-32 with one, and Windows-1252.
// Lines keep their numbers. Text that is clean already is returned without a copy.
func Decode(data []byte) ([]byte, error) {
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBinary, err)
		}
		// A final NUL of one byte is half a character here.
		data = bytes.TrimSuffix(data, []byte(string(utf8.RuneError)))
	}
	text := unixLines(trimEnd(withoutMarks(data)))
	if bytes.HasPrefix(text, []byte(`{\rtf`)) {
		return nil, fmt.Errorf("%w: it is rich text, as TextEdit and WordPad write; save it as plain text", ErrBinary)
	}
	for i, b := range text {
		if b < ' ' && (b < '\t' || b > '\r') {
			line := 1 + bytes.Count(text[:i], []byte("\n"))
			return nil, fmt.Errorf("%w: line %d holds the control byte 0x%02x; save it as plain text", ErrBinary, line, b)
		}
	}
	if !utf8.Valid(text) {
		text = fromWindows1252(text)
	}
	return text, nil
}

// wideEncoding returns the encoding of UTF-16 or UTF-32 text, and nil for any other.
func wideEncoding(data []byte) encoding.Encoding {
	// Mostly Latin text in UTF-16 has a zero in every other byte, and few in the bytes between.
	var zeros [2]int
	head := bytes.TrimRight(data[:min(len(data), sniffLength)], "\x00")
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	highBytes := func(at int) bool { return zeros[at] > len(head)/4 && zeros[1-at] <= zeros[at]/8 }
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), highBytes(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case highBytes(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// withoutMarks drops every byte-order mark, since files that were joined keep theirs in the middle.
func withoutMarks(data []byte) []byte {
	if !bytes.Contains(data, []byte(byteOrderMark)) {
		return data
	}
	return bytes.ReplaceAll(data, []byte(byteOrderMark), nil)
}

// trimEnd drops end marks from among the white space at the end of a file.
func trimEnd(data []byte) []byte {
	last := len(bytes.TrimRight(data, endMarks+" \t\r\n"))
	if mark := bytes.IndexAny(data[last:], endMarks); mark >= 0 {
		return data[:last+mark]
	}
	return data
}

// unixLines turns CRLF and CR into LF. CR CR LF, which is CRLF converted twice, is one line end too.
func unixLines(data []byte) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	out := make([]byte, 0, len(data))
	for {
		line, rest, found := bytes.Cut(data, []byte("\r"))
		out = append(out, line...)
		if !found {
			return out
		}
		if !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
			out = append(out, '\n')
		}
		data = rest
	}
}

// fromWindows1252 decodes each line that is not UTF-8, so that a file edited on two systems reads well.
func fromWindows1252(data []byte) []byte {
	out := make([]byte, 0, len(data)+len(data)/8)
	for line := range bytes.Lines(data) {
		if utf8.Valid(line) {
			out = append(out, line...)
			continue
		}
		for _, b := range line {
			out = utf8.AppendRune(out, charmap.Windows1252.DecodeByte(b))
		}
	}
	return out
}
