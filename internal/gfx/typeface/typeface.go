// Package typeface is the type in which signs and captions are set.
package typeface

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/unicode/norm"
)

const longest = 60 // letters; more could not be read on any sign

var bold = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

// Face returns the type with an em of some pixels, for one goroutine's use.
func Face(em float64) font.Face {
	face, err := opentype.NewFace(bold(), &opentype.FaceOptions{Size: em, DPI: 72})
	if err != nil {
		panic(err) // it has no way to fail
	}
	return face
}

// Legible returns as much of a text as the typeface can show, on one line. A letter with an accent
// that it lacks loses the accent. If most of the letters are missing, it returns the fallback.
func Legible(text, fallback string) string {
	has := func(r rune) bool {
		index, err := bold().GlyphIndex(nil, r)
		return err == nil && index != 0 && unicode.IsGraphic(r)
	}
	var kept []rune
	balance := 0 // letters shown, less letters lost
	for _, r := range norm.NFC.String(text) {
		if unicode.IsSpace(r) {
			r = ' '
		} else if !has(r) {
			r = []rune(norm.NFKD.String(string(r)))[0]
		}
		vote := -1
		if has(r) {
			kept, vote = append(kept, r), 1
		}
		if unicode.IsLetter(r) {
			balance += vote
		}
	}
	shown := []rune(strings.Join(strings.Fields(string(kept)), " "))
	switch {
	case len(shown) == 0 || balance < 0:
		return fallback
	case len(shown) > longest:
		return strings.TrimSpace(string(shown[:longest-1])) + "…"
	}
	return string(shown)
}
