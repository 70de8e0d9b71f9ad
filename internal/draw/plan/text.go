package plan

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/draw/drawing"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

const middle, right = drawing.Middle, drawing.Right

// A style is a way of setting text. The zero anchor is the left end.
type style struct {
	size   float64 // mm
	colour string
	bold   bool
	italic bool
	anchor drawing.Anchor
	turn   float64 // radians, counter-clockwise
	halo   string  // the colour of the patch that keeps lines off a label
}

func (s style) anchored(a drawing.Anchor) style {
	s.anchor = a
	return s
}

// text sets a line of text, with the middle of its capitals at the height of a point.
func (c *canvas) text(s style, at point, text string) {
	c.lacksLetters = c.lacksLetters || strings.ContainsRune(drawing.Typeset(text), drawing.Missing)
	c.add(drawing.Text{
		Text: drawing.Plain(text), At: c.stored(at), Anchor: s.anchor, Size: s.size, Turn: s.turn,
		Colour: cmp.Or(s.colour, ink), Bold: s.bold, Italic: s.italic,
	})
}

// name sets a user's text from the left, in at most a width: smaller if need be, down to a least
// size, and then cut short. The reader's font may be wider than ours, so it is clipped too.
func (c *canvas) name(s style, at point, text string, width, least float64) {
	text = drawing.Plain(text)
	if natural := s.width(text); natural > width {
		s.size = max(min(least, s.size), s.size*width/natural*0.999)
	}
	text = s.shortened(text, width)
	c.clipped(path{}.rect(box(at.X-0.5, at.Z-s.size*0.8, width+1.5, s.size*1.6)), func() { c.text(s, at, text) })
}

// leastType is the size of the smallest text that can be read, in mm.
const leastType = 1.5

// widerFont and widerBold are how many times wider than ours the font of an SVG's reader may be, as DejaVu Sans is.
const widerFont, widerBold = 1.15, 1.25

// fitting returns a style in which a text keeps within some room. A set carries its own type, but a sheet alone must allow
// for a wider one.
func (a *album) fitting(st style, text string, room float64) style {
	switch {
	case a.inSet:
	case st.bold:
		room /= widerBold
	default:
		room /= widerFont
	}
	st.size = max(st.size*min(1, room/st.width(text)), min(st.size, leastType))
	return st
}

// shortened cuts a text short, if it is longer than a width.
func (s style) shortened(text string, width float64) string {
	const mostLetters = 500 // more than any line holds
	if s.width(text) <= width {
		return text
	}
	letters := []rune(text)
	for letters = letters[:min(len(letters), mostLetters)]; len(letters) > 0 && s.width(string(letters)+"…") > width; {
		letters = letters[:len(letters)-1]
	}
	return strings.TrimSpace(string(letters)) + "…"
}

// width returns the length of a text on the paper.
func (s style) width(text string) float64 {
	return drawing.Text{Text: text, Size: s.size, Bold: s.bold, Italic: s.italic}.Width()
}

// wrapped breaks a text into lines of at most a width.
func (s style) wrapped(text string, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && s.width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, s.shortened(word, width))
		}
	}
	return lines
}

// fixed formats a number with some decimals, and never as minus zero.
func fixed(x float64, decimals int) string {
	unit := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(x*unit)/unit+0, 'f', decimals, 64)
}

// trimmed formats a number with no more decimals than it needs, up to three.
func trimmed(x float64) string { return strings.TrimSuffix(strings.TrimRight(fixed(x, 3), "0"), ".") }

// signed formats a level as surveyors do.
func signed(level float64) string { return withSign(fixed(level, 2)) }

func withSign(number string) string {
	if rest, below := strings.CutPrefix(number, "-"); below {
		return "−" + rest
	}
	return "+" + number
}

// level writes a height as the designer's level.
func (a *album) level(y float64) string { return signed(a.frame.Level(y)) }

// fineLevel is level for a green, which is built to the millimetre or to the hundredth of a foot.
func (a *album) fineLevel(y float64) string {
	if a.frame.Unit != frame.Metre {
		return a.level(y)
	}
	return withSign(fixed(a.frame.Level(y), 3))
}

// figure writes a length in the designer's unit, which the title block names.
func (a *album) figure(metres float64) string { return fixed(a.frame.Unit.FromMetres(metres), 2) }

// upright returns the turn of text that lies along a direction and reads from the bottom or the right.
func upright(direction point) float64 {
	if direction.X < -1e-6 || direction.X < 1e-6 && direction.Z > 0 {
		direction = direction.Scale(-1)
	}
	return direction.Angle()
}

func capitalised(name string) string {
	return strings.ToUpper(name[:min(len(name), 1)]) + strings.ReplaceAll(name[min(len(name), 1):], "_", " ")
}
