package kit

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	signRoughness = 0.5
	letterCutoff  = 0.4 // under a half, so that thin strokes last into the distance
	// A letter's cell is one line high. These are shares of that height.
	letterEm, letterBaseline, letterTracking = 0.8, 0.79, 0.025
)

// A Lettering is one texture that holds each letter once, however many signs use it. The letters are
// opaque, on the colour of the board that they are fixed to, so they stay smooth at any distance. They are
// cut out only where the theme changes them or their board.
type Lettering struct {
	Material mesh.TiledMaterial
	cells    map[rune]image.Rectangle
	mask     *image.Alpha
}

// newLettering draws the letters of a legible text, in cells of some height in pixels. With a nil
// ground they are cut out.
func newLettering(name, text string, height int, ink, ground color.Color) *Lettering {
	face := typeface.Face(letterEm * float64(height))
	letters := []rune(text)
	slices.Sort(letters)
	letters = slices.Compact(letters)
	tracking := int(letterTracking * float64(height))
	widths := make([]int, len(letters))
	for i, r := range letters {
		advance, _ := face.GlyphAdvance(unslashed(r))
		widths[i] = advance.Ceil() + 2*tracking
	}
	cells, size := shelve(widths, height)
	l := &Lettering{cells: map[rune]image.Rectangle{}, mask: image.NewAlpha(image.Rectangle{Max: size})}
	pen := font.Drawer{Dst: l.mask, Src: image.Opaque, Face: face}
	for i, r := range letters {
		l.cells[r] = cells[i]
		pen.Dot = fixed.P(cells[i].Min.X+tracking, cells[i].Min.Y+int(letterBaseline*float64(height)))
		pen.DrawString(string(unslashed(r)))
	}
	m := &mesh.Material{Name: name, Colour: [4]float32{1, 1, 1, 1}, Roughness: signRoughness, Texture: &mesh.Texture{Name: name, Clamp: true}}
	if ground == nil {
		m.Texture.Image, m.Colour, m.Cutoff = l.cutOut(), texture.Linear(ink).Alpha(1), letterCutoff
	} else {
		m.Texture.Image = l.painted(ink, ground)
	}
	l.Material.Material = m
	return l
}

// cutOut returns white letters with nothing between them.
func (l *Lettering) cutOut() *image.NRGBA {
	img := image.NewNRGBA(l.mask.Rect)
	for i, cover := range l.mask.Pix {
		copy(img.Pix[4*i:], []uint8{math.MaxUint8, math.MaxUint8, math.MaxUint8, cover})
	}
	return img
}

func (l *Lettering) painted(ink, ground color.Color) *image.NRGBA {
	img := image.NewNRGBA(l.mask.Rect)
	draw.Draw(img, img.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	draw.DrawMask(img, img.Rect, image.NewUniform(ink), image.Point{}, l.mask, image.Point{}, draw.Over)
	return img
}

// groundOf returns the colour behind some letters, or nil if the theme changes any of some materials.
func groundOf(t *theme.Theme, colour theme.Colour, materials ...string) color.Color {
	for _, name := range materials {
		if _, changed := ChangeTo(t, name); changed {
			return nil
		}
	}
	return colour
}

// inkOn returns the colour of letters on a material, which has some colour unless the artist changes it. It is
// the theme's plaster, or where that could not be read, the better of a dark and a light one.
func inkOn(t *theme.Theme, usual theme.Colour, material string) theme.Colour {
	const soot, chalk, legible = 0x201a16, 0xfff6e0, 2 // two colours; a ratio of contrast, as WCAG measures it
	ground := texture.Linear(usual)
	if change, _ := ChangeTo(t, material); change.Colour != nil || change.Texture != nil {
		ground = meanColourOf(change)
	}
	contrast := func(ink theme.Colour) float64 {
		const flare = 0.05
		a, b := texture.Linear(ink).Luminance()+flare, ground.Luminance()+flare
		return max(a/b, b/a)
	}
	switch {
	case contrast(t.Built.Plaster) >= legible:
		return t.Built.Plaster
	case contrast(soot) > contrast(chalk):
		return soot
	}
	return chalk
}

// BoardLettering returns the letters of a text in the colours of the theme's sign boards. After dark they
// shine at some multiple of their colour.
func (b *Builder) BoardLettering(name, text string, height int, shine float64) *Lettering {
	type key string
	return Reuse(b, key(name), []any{text, height, shine}, 0, func() (*Lettering, geom.Rect) { return b.boardLettering(name, text, height, shine), geom.Rect{} })
}

func (b *Builder) boardLettering(name, text string, height int, shine float64) *Lettering {
	ink := inkOn(b.Theme, b.Theme.Built.Metal, "sign_board")
	l := newLettering(name, text, height, ink, groundOf(b.Theme, b.Theme.Built.Metal, name, "sign_board"))
	m := l.Material.Material
	const dayShine = 0.3 // enough for pale letters to be read in shade
	m.Emissive = texture.Linear(ink).Scale(dayShine)
	m.NightGlow = texture.Linear(b.Theme.Built.Plaster).Scale(shine)
	if m.Cutoff == 0 {
		m.EmissiveMap = &mesh.Texture{Name: name + "_glow", Image: l.painted(color.White, color.Black), Clamp: true}
	}
	return l
}

// unslashed swaps the typeface's zero, which has a programmer's slash, for its letter O.
func unslashed(r rune) rune {
	if r == '0' {
		return 'O'
	}
	return r
}

// shelve packs cells in rows, with gutters that keep them apart in mip-maps, in the least square that
// holds them and has a power of two for its side.
func shelve(widths []int, height int) ([]image.Rectangle, image.Point) {
	gutter := height / 8
	for side := 256; ; side *= 2 {
		var cells []image.Rectangle
		corner := image.Pt(gutter, gutter)
		for _, w := range widths {
			if corner.X+w+gutter > side {
				corner = image.Pt(gutter, corner.Y+height+gutter)
			}
			cells = append(cells, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(w, height))})
			corner.X += w + gutter
		}
		if corner.Y+height+gutter <= side {
			return cells, image.Pt(side, side)
		}
	}
}

// Width returns the length of a line of text, in line heights.
func (l *Lettering) Width(line string) float64 {
	sum := 0.0
	for _, r := range line {
		if cell, ok := l.cells[r]; ok {
			sum += float64(cell.Dx()) / float64(cell.Dy())
		}
	}
	return sum
}

// Fit breaks a text into the one or two lines that let it be largest in a box, and returns their height.
func (l *Lettering) Fit(text string, width, height float64) (lines []string, size float64) {
	const worthwhile = 1.2 // how much larger a second line must make the letters
	lines, size = []string{text}, min(height, width/l.Width(text))
	best := size * worthwhile
	for i, r := range text {
		if r != ' ' {
			continue
		}
		if two := min(height/2, width/math.Max(l.Width(text[:i]), l.Width(text[i+1:]))); two > best {
			lines, size, best = []string{text[:i], text[i+1:]}, two, two
		}
	}
	return lines, size
}

// Write sets a text as large as fits in an upright box that faces along Z. The pen must be of l's material.
func (l *Lettering) Write(pen mesh.Pen, text string, centre geom.Vec3, width, height float64) {
	lines, size := l.Fit(text, width, height)
	side := float64(l.Material.Material.Texture.Image.Rect.Dx())
	for i, line := range lines {
		corner := centre.Add(shape.At(-l.Width(line)*size/2, (float64(len(lines))/2-float64(i))*size, 0))
		for _, r := range line {
			cell, advance := l.cells[r], l.Width(string(r))*size
			perMetre := float64(cell.Dy()) / size
			if r != ' ' {
				pen.Mapped(func(p geom.Vec3) mesh.UV {
					return mesh.UV{U: (float64(cell.Min.X) + (p.X-corner.X)*perMetre) / side, V: (float64(cell.Min.Y) + (corner.Y-p.Y)*perMetre) / side}
				}, corner, corner.Add(shape.At(0, -size, 0)), corner.Add(shape.At(advance, -size, 0)), corner.Add(shape.At(advance, 0, 0)))
			}
			corner.X += advance
		}
	}
}
