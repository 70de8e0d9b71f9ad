package export

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"

	"github.com/fogleman/gg"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
)

func captionInk() color.NRGBA { return color.NRGBA{0x1c, 0x26, 0x22, 0xff} }

// An overlay is a picture to lay over a part of another.
type overlay struct {
	label image.Image
	at    image.Rectangle
}

// newCaption sets a label for a picture's lower left corner: a hole's number in a disc, its name and its par.
// Its height is a share of the frame's.
func newCaption(h *course.Hole, frame image.Rectangle, share float64) overlay {
	height := max(math.Round(share*min(float64(frame.Dy()), float64(frame.Dx())*0.75)), 1)
	margin, gap := int(0.5*height), 0.36*height
	number, par := strconv.Itoa(h.Number), fmt.Sprintf("Par %d", h.Par)
	nameFace, parFace := typeface.Face(0.48*height), typeface.Face(0.38*height)
	ruler := gg.NewContext(1, 1)
	ruler.SetFontFace(parFace)
	parWidth, _ := ruler.MeasureString(par)
	ruler.SetFontFace(nameFace)
	fixed := height + parWidth + 3*gap
	name := shortened(ruler, typeface.Legible(h.Name, "Hole "+number), float64(frame.Dx()-2*margin)-fixed)
	nameWidth, _ := ruler.MeasureString(name)

	width := math.Ceil(fixed + nameWidth)
	pen := gg.NewContext(int(width), int(height))
	ground := captionInk()
	ground.A = 0xd0
	pen.SetColor(ground)
	pen.DrawRoundedRectangle(0, 0, width, height, height/2)
	pen.Fill()
	pen.SetRGB255(0xff, 0xf8, 0xe8)
	pen.DrawCircle(height/2, height/2, 0.41*height)
	pen.Fill()
	baseline := 0.67 * height
	pen.SetFontFace(nameFace)
	pen.DrawString(name, height+gap*0.6, baseline)
	pen.SetRGB255(0xf2, 0xcf, 0x74)
	pen.SetFontFace(parFace)
	pen.DrawString(par, height+nameWidth+1.6*gap, baseline)
	pen.SetColor(captionInk())
	em := min(0.48, 1.1/float64(len(number))) * height
	pen.SetFontFace(typeface.Face(em))
	pen.DrawStringAnchored(number, height/2, height/2+0.36*em, 0.5, 0)
	corner := image.Pt(frame.Min.X+margin, frame.Max.Y-margin-int(height))
	return overlay{pen.Image(), pen.Image().Bounds().Add(corner)}
}

// shortened cuts a text to a width, with an ellipsis.
func shortened(ruler *gg.Context, text string, width float64) string {
	for letters := []rune(text); len(letters) > 1; letters = letters[:len(letters)-1] {
		if w, _ := ruler.MeasureString(text); w <= width {
			break
		}
		text = string(letters[:len(letters)-1]) + "…"
	}
	return text
}

func (c overlay) draw(picture *image.RGBA, opacity float64) {
	mask := image.NewUniform(color.Alpha{uint8(math.Round(255 * opacity))})
	draw.DrawMask(picture, c.at, c.label, image.Point{}, mask, image.Point{}, draw.Over)
}
