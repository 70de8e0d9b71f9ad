package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/fogleman/gg"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/video"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	growthSide   = 900 // pixels along the longer side of the plan
	growthFooter = 40  // pixels under the plan, for the caption
	growthMargin = 10  // m of the surroundings that are shown
	growthRate   = 5   // turns a second
	growthPause  = 6   // frames for which a finished layer is shown
)

// Growth writes a GIF of the planting as it grows over a plan of the course: for each layer, the turns
// of its automaton, with older cells darker, and then the plants that they became. The frames are
// those that [course.Options.Growth] was given while the course was generated.
func Growth(ctx context.Context, w io.Writer, c *course.Course, frames []course.GrowthFrame) error {
	if err := cmp.Or(checkWriter(w), checkCourse(c), checkSite(c), checkFrames(frames)); err != nil {
		return err
	}
	model, err := site.Of(c)
	if err != nil {
		return err
	}
	m := newGrowthMap(c, model.Theme)
	var layers []string
	for _, f := range frames {
		layers = append(layers, f.Layer)
	}
	layers = slices.Compact(layers)
	film, err := video.GIFTo(w, m.size, growthRate, func() ([]*image.RGBA, error) {
		samples := []*image.RGBA{m.planted(func(course.Plant) bool { return true })}
		for i, f := range frames {
			if i+1 == len(frames) || frames[i+1].Layer != f.Layer {
				samples = append(samples, m.withCells(m.bare, f))
			}
		}
		return samples, nil
	})
	if err != nil {
		return err
	}
	defer film.Discard()
	show := func(picture *image.RGBA, text string, times int) {
		picture = m.captioned(picture, text)
		for ; times > 0 && err == nil; times-- {
			if err = ctx.Err(); err == nil {
				err = film.Add(picture)
			}
		}
	}
	grown := m.bare
	for i, layer := range layers {
		for _, f := range frames {
			if f.Layer == layer && err == nil {
				show(m.withCells(grown, f), fmt.Sprintf("%s: turn %d", layer, f.Turn), 1)
			}
		}
		grown = m.planted(func(p course.Plant) bool { return slices.Contains(layers[:i+1], p.Layer) })
		show(grown, layer+": the oldest cells that have room become plants", growthPause)
	}
	show(m.planted(func(course.Plant) bool { return true }), fmt.Sprintf("%d plants", len(c.Plants)), 2*growthPause)
	if err != nil {
		return err
	}
	return film.Commit()
}

// checkFrames refuses a frame whose picture has fewer pixels than it claims.
func checkFrames(frames []course.GrowthFrame) error {
	for i, f := range frames {
		if f.Ages == nil || !holdsItsPixels(f.Ages) {
			return fmt.Errorf("frame %d of the growth has no whole picture of its cells", i)
		}
	}
	return nil
}

func holdsItsPixels(g *image.Gray) bool {
	size, n := g.Rect.Size(), len(g.Pix)
	return g.Rect.Empty() || min(size.X, size.Y) > 0 && max(size.X, size.Y, g.Stride) <= n && size.X <= g.Stride && (size.Y-1)*g.Stride+size.X <= n
}

// A growthMap draws the plan that the growth is shown over.
type growthMap struct {
	course *course.Course
	theme  *theme.Theme
	corner geom.Vec2 // what lies at the picture's top left
	scale  float64   // pixels a metre
	size   image.Point
	bare   *image.RGBA // the course with no plants
}

func newGrowthMap(c *course.Course, t *theme.Theme) *growthMap {
	area := geom.Bounds(c.Site.Boundary...).Grow(growthMargin)
	m := &growthMap{course: c, theme: t, corner: area.Min, scale: growthSide / max(area.Size().X, area.Size().Z)}
	m.size = image.Pt(int(math.Round(area.Size().X*m.scale)), int(math.Round(area.Size().Z*m.scale))+growthFooter)
	m.bare = image.NewRGBA(image.Rectangle{Max: m.size})
	pen := gg.NewContextForRGBA(m.bare)
	pen.SetColor(theme.Colour(0xeae6d4))
	pen.Clear()
	m.fill(pen, c.Site.Boundary, 0xf8f5e9)
	m.trace(pen, c.Site.Boundary)
	pen.SetColor(captionInk())
	pen.Stroke()
	for _, pond := range c.Ponds {
		m.fill(pen, pond.Shore, 0xa5d3e8)
	}
	for _, w := range slices.Concat(c.Walkways, c.Bypasses, c.Routes) {
		right := slices.Clone(w.Right)
		slices.Reverse(right)
		m.fill(pen, slices.Concat(w.Left, right), 0xcbb594)
	}
	m.fill(pen, c.Gate.Forecourt, 0xcbb594)
	if len(c.Gate.Kiosk) > 0 {
		m.fill(pen, c.Gate.Kiosk, 0x8c6a55)
	}
	for _, b := range c.Retained.Buildings {
		m.fill(pen, b.Outline, 0x8c6a55)
	}
	pen.SetFontFace(typeface.Face(min(0.9*m.scale, 14)))
	for _, h := range c.Holes {
		for _, tile := range h.Tiles {
			m.fill(pen, geom.Plan(tile.Vertices), 0x7fcfae)
		}
		tee := m.pixel(h.Tee.Plan())
		pen.SetColor(captionInk())
		pen.DrawStringAnchored(strconv.Itoa(h.Number), tee.X, tee.Z, 0.5, 0.35)
	}
	return m
}

func (m *growthMap) pixel(p geom.Vec2) geom.Vec2 { return p.Sub(m.corner).Scale(m.scale) }

func (m *growthMap) trace(pen *gg.Context, outline geom.Polygon) {
	for _, p := range outline {
		pen.LineTo(m.pixel(p).X, m.pixel(p).Z)
	}
	pen.ClosePath()
}

// fill paints an outline, and strokes it too so that no seam shows between tiles.
func (m *growthMap) fill(pen *gg.Context, outline geom.Polygon, colour theme.Colour) {
	m.trace(pen, outline)
	pen.SetColor(colour)
	pen.FillPreserve()
	pen.Stroke()
}

func copyOf(picture *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
}

// planted returns the plan with some of the plants as discs, the taller over the shorter.
func (m *growthMap) planted(shown func(course.Plant) bool) *image.RGBA {
	picture := copyOf(m.bare)
	pen := gg.NewContextForRGBA(picture)
	for _, layer := range []string{theme.Flowers, theme.Reeds, theme.Shrubs, theme.Trees} {
		for _, p := range m.course.Plants {
			species, known := m.theme.Plant(p.Species)
			if p.Layer != layer || !known || !shown(p) {
				continue
			}
			species = species.In(m.theme.Season)
			colour, at := species.Leaf[1], m.pixel(p.Position.Plan())
			if len(species.Blooms) > 1 {
				colour = species.Blooms[p.Variant%len(species.Blooms)]
			}
			pen.DrawCircle(at.X, at.Z, p.Radius*m.scale)
			pen.SetColor(colour)
			pen.FillPreserve()
			pen.SetColor(species.Leaf[0])
			pen.SetLineWidth(min(p.Radius*m.scale/4, 1))
			pen.Stroke()
		}
	}
	return picture
}

// withCells returns a picture with the live cells of a turn laid over it.
func (m *growthMap) withCells(under *image.RGBA, f course.GrowthFrame) *image.RGBA {
	inks := [...]color.RGBA{{0xf5, 0xa6, 0x3a, 0xff}, {0xe8, 0x7a, 0x33, 0xff}, {0xcf, 0x4f, 0x3a, 0xff}, {0xa3, 0x2f, 0x4f, 0xff}, {0x66, 0x1f, 0x55, 0xff}}
	picture := copyOf(under)
	corner, cell := m.pixel(f.Area.Min), f.Area.Size().X*m.scale/float64(f.Ages.Rect.Dx())
	for y := range m.size.Y {
		row := int(math.Floor((float64(y) + 0.5 - corner.Z) / cell))
		for x := range m.size.X {
			if age := f.Ages.GrayAt(int(math.Floor((float64(x)+0.5-corner.X)/cell)), row).Y; age > 0 {
				picture.SetRGBA(x, y, inks[min(int(age)/2, len(inks)-1)])
			}
		}
	}
	return picture
}

func (m *growthMap) captioned(under *image.RGBA, text string) *image.RGBA {
	picture := copyOf(under)
	top := m.size.Y - growthFooter
	draw.Draw(picture, image.Rect(0, top, m.size.X, m.size.Y), image.NewUniform(captionInk()), image.Point{}, draw.Src)
	pen := gg.NewContextForRGBA(picture)
	pen.SetFontFace(typeface.Face(0.45 * growthFooter))
	pen.SetColor(color.White)
	pen.DrawString(text, 0.4*growthFooter, float64(top)+0.66*growthFooter)
	return picture
}
