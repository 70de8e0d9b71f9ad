// Package typeface is the type in which signs and captions are set.
package typeface

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/unicode/norm"

	"github.com/puttscape/puttscape/internal/base/textfile"
)

const longest = 60 // letters; more could not be read on any sign

var bold = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

// A Font is a typeface: ours, or one from a file.
type Font struct{ outlines *opentype.Font }

// Ours returns the typeface that is compiled in.
func Ours() Font { return Font{bold()} }

// Open reads a TrueType or OpenType file, or the first typeface of a collection. Its errors start with the path.
func Open(path string) (Font, error) {
	const maxBytes = 64 << 20
	data, err := textfile.Read(path, maxBytes)
	if err != nil {
		return Font{}, err
	}
	var f Font
	all, err := opentype.ParseCollection(data)
	if err == nil {
		f.outlines, err = all.Font(0)
	}
	if err != nil {
		return f, fmt.Errorf("%s: it is not a typeface that can be read; give a .ttf, .otf or .ttc file", path)
	}
	return f, nil
}

// Has reports whether the typeface can show a letter.
func (f Font) Has(r rune) bool {
	index, err := f.outlines.GlyphIndex(nil, r)
	return err == nil && index != 0 && unicode.IsGraphic(r)
}

// Face is Font.Face for our own typeface.
func Face(em float64) font.Face { return Ours().Face(em) }

// Face returns the type with an em of some pixels, for one goroutine's use.
func (f Font) Face(em float64) font.Face {
	face, err := opentype.NewFace(f.outlines, &opentype.FaceOptions{Size: em, DPI: 72})
	if err != nil {
		panic(err) // it has no way to fail
	}
	return face
}

// Legible is Font.Legible for our own typeface, cut to what a sign can hold.
func Legible(text, fallback string) string {
	shown := []rune(Ours().Legible(text, ""))
	switch {
	case len(shown) == 0:
		return fallback
	case len(shown) > longest:
		return strings.TrimSpace(string(shown[:longest-1])) + "…"
	}
	return string(shown)
}

// Legible returns as much of a text as the typeface can show, on one line. A letter with an accent
// that it lacks loses the accent. If most of the letters are missing, it returns the fallback.
func (f Font) Legible(text, fallback string) string {
	var kept []rune
	balance := 0 // letters shown, less letters lost
	for _, r := range norm.NFC.String(text) {
		if unicode.IsSpace(r) {
			r = ' '
		} else if !f.Has(r) {
			r = []rune(norm.NFKD.String(string(r)))[0]
		}
		vote := -1
		if f.Has(r) {
			kept, vote = append(kept, r), 1
		}
		if unicode.IsLetter(r) {
			balance += vote
		}
	}
	if shown := strings.Join(strings.Fields(string(kept)), " "); shown != "" && balance >= 0 {
		return shown
	}
	return fallback
}
