package drawing

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// A Face is one style of the type in which text is measured, and which a writer may embed. It has the
// Latin, Greek and Cyrillic alphabets, at nearly the widths of Helvetica.
type Face struct {
	Name     string
	TrueType []byte
	advances func() map[rune]float64 // in ems
}

// Missing stands for a letter that the type lacks.
const Missing = '□'

var regular, bold, italic = newFace("regular", goregular.TTF), newFace("bold", gobold.TTF), newFace("italic", goitalic.TTF)

func newFace(name string, file []byte) *Face {
	const em, lastLetter = 2048, 0x2700 // past the last letter the type has only two ligatures
	return &Face{name, file, sync.OnceValue(func() map[rune]float64 {
		outlines, err := sfnt.Parse(file)
		if err != nil {
			panic(err) // the font is compiled in
		}
		advances, scratch := map[rune]float64{}, new(sfnt.Buffer)
		for r := range rune(lastLetter) {
			if glyph, _ := outlines.GlyphIndex(scratch, r); glyph != 0 && unicode.IsGraphic(r) {
				advance, _ := outlines.GlyphAdvance(scratch, glyph, fixed.I(em), font.HintingNone)
				advances[r] = float64(advance.Round()) / em
			}
		}
		return advances
	})}
}

// Face returns the text's face. There is no bold italic: bold serves for it.
func (t Text) Face() *Face {
	switch {
	case t.Bold:
		return bold
	case t.Italic:
		return italic
	}
	return regular
}

// Width returns the text's length in mm. A letter that the type lacks is given the room of an ideograph, since
// a reader of SVG finds it in another font.
func (t Text) Width() (width float64) {
	const ideograph = 1.1 // ems
	advances := t.Face().advances()
	for _, r := range t.Text {
		advance, known := advances[r]
		switch {
		case known:
			width += advance
		case unicode.Is(unicode.Mn, r):
		case r < 0x2000:
			width += advances[shown(r)]
		default:
			width += ideograph
		}
	}
	return width * t.Size
}

// Typeset returns a text as the type can show it. A letter with an accent that the type lacks loses the
// accent, and any other that it lacks becomes [Missing].
func Typeset(text string) string { return strings.Map(shown, norm.NFC.String(Plain(text))) }

// shown returns what the type shows for a letter, or -1 for a mark or a joiner, which takes no room.
func shown(r rune) rune {
	if regular.advances()[r] > 0 {
		return r
	}
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return -1
	}
	parts := []rune(norm.NFKD.String(string(r)))
	if regular.advances()[parts[0]] > 0 && (len(parts) == 1 || unicode.Is(unicode.Mn, parts[1])) {
		return parts[0]
	}
	return Missing
}
