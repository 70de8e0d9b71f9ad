package export

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A card is a title and its subtitle, in the colours of a theme.
type card struct {
	title, subtitle string
	font            typeface.Font
	built           theme.Built
}

// newCards returns the card of each take that has one, and warns of letters that can't be set.
func newCards(c *course.Course, takes edit.Edit, font typeface.Font, warn func(string)) (map[*edit.Take]card, error) {
	model, err := site.Of(c)
	if err != nil {
		return nil, err
	}
	par := 0
	for _, h := range c.Holes {
		par += h.Par
	}
	facts := strings.NewReplacer("{name}", c.Name, "{holes}", spelling.Counted(len(c.Holes), "hole"), "{par}", strconv.Itoa(par))
	cards := map[*edit.Take]card{}
	for i := range takes {
		if t := &takes[i]; t.Title+t.Subtitle != "" {
			cards[t] = card{
				settable(facts.Replace(t.Title), "Minigolf", font, warn), settable(facts.Replace(t.Subtitle), "", font, warn), font, model.Theme.Built,
			}
		}
	}
	return cards, nil
}

// settable returns what a typeface can show of a text, or else a fallback, and warns if that is not as it should read.
func settable(text, fallback string, font typeface.Font, warn func(string)) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	shown := font.Legible(text, fallback)
	shaped := []*unicode.RangeTable{unicode.Arabic, unicode.Hebrew, unicode.Devanagari, unicode.Bengali, unicode.Tamil, unicode.Telugu, unicode.Khmer, unicode.Myanmar}
	if strings.ContainsFunc(text, func(r rune) bool { return !font.Has(r) && unicode.IsLetter(r) }) {
		warn(fmt.Sprintf("the typeface lacks letters of %.80q, so the title card has %.80q; give one that has them with --font", text, shown))
	} else if strings.ContainsFunc(shown, func(r rune) bool { return unicode.In(r, shaped...) }) {
		warn(fmt.Sprintf("titles are set letter by letter from the left, so %.80q won't be joined and ordered as its script needs", text))
	}
	return shown
}

// set lays the card out in the middle of a frame: the title, a rule with a flag on it, and the subtitle. The picture is
// shaded behind them, and after dark they glow.
func (c card) set(frame image.Rectangle, dark float64) overlay {
	width, height := float64(frame.Dx()), float64(frame.Dy())
	unit := min(height, 0.9*width)
	lines, em := c.fit(c.title, 0.84*width, 0.145*unit)
	below, small := c.fit(c.subtitle, 0.8*width, 0.052*unit)
	const leading = 1.14 // ems
	gap := 0.125 * unit  // between the two texts
	block := leading*(em*float64(len(lines))+small*float64(len(below))) + gap
	top := max(0.42*height-block/2, 0.04*height)

	letters, trim := gg.NewContext(frame.Dx(), frame.Dy()), gg.NewContext(frame.Dx(), frame.Dy())
	y := top
	write := func(lines []string, em float64) {
		letters.SetFontFace(c.font.Face(max(em, 1)))
		for _, line := range lines {
			y += leading * em
			letters.DrawStringAnchored(line, width/2, y-0.27*em, 0.5, 0)
		}
	}
	ink := mixed(c.built.Plaster, color.White, 0.72)
	letters.SetColor(ink)
	write(lines, em)
	c.drawRule(trim, width/2, y+0.8*gap, unit, ink)
	y += gap
	write(below, small)
	letters.DrawImage(trim.Image(), 0, 0)

	out, shade := image.NewRGBA(frame), mixed(c.built.Roof.Dark, color.RGBA{4, 12, 28, 0xff}, 0.9)
	draw.DrawMask(out, frame, image.NewUniform(shade), image.Point{}, scrim(frame, top+block/2, 0.5*block+0.3*unit), image.Point{}, draw.Over)
	halo := blurred(letters.Image(), 0.016*unit)
	draw.DrawMask(out, frame, image.NewUniform(mixed(shade, c.built.Accent, dark)), image.Point{}, halo, image.Pt(0, -int(0.005*unit*(1-dark))), draw.Over)
	draw.Draw(out, frame, letters.Image(), image.Point{}, draw.Over)
	return overlay{out, frame}
}

// drawRule draws a line either side of a cup, with a flag in the theme's colour standing in it.
func (c card) drawRule(pen *gg.Context, x, y, unit float64, ink color.Color) {
	accent, thick, pole := mixed(c.built.Accent, color.White, 0.12), max(0.005*unit, 1), 0.078*unit
	pen.SetColor(accent)
	for _, side := range []float64{-1, 1} {
		pen.DrawRectangle(x+side*0.045*unit, y-thick/2, side*0.24*unit, thick)
	}
	pen.Fill()
	pen.MoveTo(x, y-pole)
	pen.LineTo(x+0.72*pole, y-0.76*pole)
	pen.LineTo(x, y-0.52*pole)
	pen.Fill()
	pen.SetColor(ink)
	pen.DrawRectangle(x-thick/2, y-pole, thick, pole)
	pen.Fill()
	pen.DrawEllipse(x, y, 0.022*unit, 0.007*unit)
	pen.Fill()
}

// fit breaks a text into the lines that let it be set largest within a width, and returns them with their em.
func (c card) fit(text string, width, largest float64) (best []string, em float64) {
	const measuredAt, mostLines, lineCost = 100, 4, 0.2 // px; a count; the share of its size that each further line must gain
	if text == "" {
		return nil, 0
	}
	ruler := gg.NewContext(1, 1)
	ruler.SetFontFace(c.font.Face(measuredAt))
	measure := func(line string) float64 {
		w, _ := ruler.MeasureString(line)
		return w
	}
	bestWorth := 0.0
	for n := 1; n <= mostLines; n++ {
		lines := broken(text, n)
		widest := measure(slices.MaxFunc(lines, func(a, b string) int { return cmp.Compare(measure(a), measure(b)) }))
		size := min(largest*min(1, 2.4/float64(len(lines))), measuredAt*width/max(widest, 1))
		if worth := size / (1 + lineCost*float64(len(lines)-1)); worth > bestWorth {
			best, em, bestWorth = lines, size, worth
		}
	}
	return best, em
}

// broken splits a text into up to n lines of about one length, at spaces, or anywhere in a script that has none.
func broken(text string, n int) (lines []string) {
	rest := []rune(text)
	for ; n > 1; n-- {
		ideal, at := len(rest)/n, 0
		for i := 1; i < len(rest); i++ {
			breaks := rest[i] == ' ' || rest[i-1] == '-' || unicode.In(rest[i], unicode.Han, unicode.Hiragana, unicode.Katakana)
			if breaks && (at == 0 || max(i-ideal, ideal-i) < max(at-ideal, ideal-at)) {
				at = i
			}
		}
		if at == 0 {
			break
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:at]))), []rune(strings.TrimSpace(string(rest[at:])))
	}
	return append(lines, string(rest))
}

// scrim returns a mask that is densest along a row, and fades to nothing a reach above and below it.
func scrim(frame image.Rectangle, middle, reach float64) *image.Alpha {
	const densest = 0.42
	mask := image.NewAlpha(frame)
	for y := range frame.Dy() {
		density := uint8(math.Round(255 * densest * ease.InOut(1.25*(1-math.Abs(float64(y)-middle)/reach))))
		for x := range frame.Dx() {
			mask.Pix[y*mask.Stride+x] = density
		}
	}
	return mask
}

// blurred returns a picture with no detail finer than some pixels.
func blurred(picture image.Image, radius float64) image.Image {
	whole := picture.Bounds()
	shrink := max(radius, 1)
	small, out := image.NewRGBA(image.Rect(0, 0, int(float64(whole.Dx())/shrink)+1, int(float64(whole.Dy())/shrink)+1)), image.NewRGBA(whole)
	draw.BiLinear.Scale(small, small.Rect, picture, whole, draw.Src, nil)
	draw.CatmullRom.Scale(out, whole, small, small.Rect, draw.Src, nil)
	return out
}

// mixed returns the colour a share of the way from one opaque colour to another.
func mixed(from, to color.Color, share float64) color.RGBA {
	r0, g0, b0, _ := from.RGBA()
	r1, g1, b1, _ := to.RGBA()
	channel := func(a, b uint32) uint8 { return uint8(math.Round((float64(a)*(1-share) + float64(b)*share) / 0x101)) }
	return color.RGBA{channel(r0, r1), channel(g0, g1), channel(b0, b1), 0xff}
}
