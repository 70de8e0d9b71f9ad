package drawing

import (
	"strings"
	"unicode"

	"github.com/puttscape/puttscape/geom"
)

// CapHeight is the height of capitals and figures, as a share of the type's size.
const CapHeight = 0.72

// A Text is one line of text, in a [Face] or a font like it.
type Text struct {
	Text         string
	At           geom.Vec2 // level with the middle of the capitals
	Anchor       Anchor
	Size         float64 // mm
	Turn         float64 // radians about At, counter-clockwise on the paper
	Colour       string
	Bold, Italic bool
}

// An Anchor says which part of a text stands at its point.
type Anchor int

// The anchors.
const (
	Left Anchor = iota
	Middle
	Right
)

// Plain returns a text on one line, without control characters, noncharacters or bidirectional controls.
func Plain(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, text)), " ")
}
