package textfile

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func utf16Of(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestSavedFormsReadAsTheCleanText(t *testing.T) {
	const clean = "name “Café”\n\npar 2\n"
	forms := map[string]string{
		"clean":                 clean,
		"byte-order mark":       "\uFEFF" + clean,
		"joined files":          "\uFEFFname “Café”\n\n\uFEFFpar 2\n",
		"CRLF":                  strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(clean, "\n", "\r"),
		"CRLF converted twice":  strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"mixed line ends":       "name “Café”\r\n\rpar 2\n",
		"final NUL":             clean + "\x00",
		"final NUL and newline": clean + "\x00\r\n",
		"DOS end of file":       clean + "\x1a",
		"Windows-1252":          "name \x93Caf\xe9\x94\n\npar 2\n",
		"UTF-16LE":              utf16Of("\uFEFF"+clean, binary.LittleEndian),
		"UTF-16BE":              utf16Of("\uFEFF"+clean, binary.BigEndian),
		"bare UTF-16LE":         utf16Of(clean, binary.LittleEndian),
		"bare UTF-16BE":         utf16Of(clean, binary.BigEndian),
		"UTF-16 and a NUL":      utf16Of(clean+"\x00", binary.LittleEndian),
		"UTF-16 and half a NUL": utf16Of(clean, binary.LittleEndian) + "\x00",
	}
	for name, saved := range forms {
		if got, err := Decode([]byte(saved)); err != nil || string(got) != clean {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestBinaryIsRefused(t *testing.T) {
	for _, data := range []string{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "PK\x03\x04", "glTF\x02\x00\x00\x00", "par 2\n\x00par 3", `{\rtf1\ansi par 2\par}`} {
		if _, err := Decode([]byte(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func TestReadKeepsToItsLimit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "five")
	if err := os.WriteFile(path, []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := Read(path, 5); err != nil || string(data) != "12345" {
		t.Errorf("at the limit: got %q, %v", data, err)
	}
	if _, err := Read(path, 4); err == nil || err.Error() != path+": the file is larger than the limit of 4 bytes" {
		t.Errorf("past the limit: got %v", err)
	}
	if _, err := ReadAll(strings.NewReader("12345"), 4); err == nil {
		t.Error("a stream past the limit was read")
	}
	if _, err := Read(dir, 5); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder: got %v", err)
	}
	if _, err := Read(filepath.Join(dir, "none"), 5); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
}

// FuzzDecode checks that what is read is clean, and reads the same once a Windows editor has saved it.
func FuzzDecode(f *testing.F) {
	f.Add([]byte("caf\xe9\r\r\ncafé\r\x1a"))
	f.Add([]byte(utf16Of("tile 1\r\n", binary.BigEndian)))
	f.Add([]byte("\xff\xfe\x00\x00a\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Decode(data)
		if err != nil {
			return
		}
		if !utf8.Valid(text) || strings.ContainsAny(string(text), "\r\x00\uFEFF") {
			t.Fatalf("%q is not clean", text)
		}
		windows := "\uFEFF" + strings.ReplaceAll(string(text), "\n", "\r\n")
		for _, saved := range []string{windows, utf16Of(windows+"\x00", binary.LittleEndian)} {
			if again, err := Decode([]byte(saved)); err != nil || string(again) != string(text) {
				t.Errorf("%q reads as %q, %v", saved, again, err)
			}
		}
	})
}

func TestRarerEncodingsAreRead(t *testing.T) {
	for saved, want := range map[string]string{
		"caf\xe9\ncafé\n":                         "café\ncafé\n",
		"\xff\xfe\x00\x00\xe9\x00\x00\x00":        "é",
		"\x00\x00\xfe\xff\x00\x00\x00\xe9":        "é",
		utf16Of("# 日本語のコース", binary.LittleEndian): "# 日本語のコース",
		utf16Of("\uFEFF一", binary.BigEndian):      "一",
		"*\x00":                                   "*",
		"\x00":                                    "",
	} {
		if got, err := Decode([]byte(saved)); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}
