package terrain

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
)

const white = 65535 // the highest shade

// A Heightmap is a picture of land: black is low and white is high.
type Heightmap struct {
	shades Field // from 0 to white, with a cell of one pixel
}

// Size returns the picture's width and height in pixels.
func (h *Heightmap) Size() (cols, rows int) { return h.shades.Cols, h.shades.Rows }

// Source lays the heightmap over a rectangle, with the middles of its corner pixels on the
// rectangle's corners and its top row along the least Z. Black is at one height and white at
// another. Beyond the rectangle the land carries on a little way and then levels out.
func (h *Heightmap) Source(extent geom.Rect, blackHeight, whiteHeight float64) Source {
	f := &h.shades
	// An average of the whole picture, a few dozen samples wide, keeps the detail of its edge from
	// being drawn out into stripes.
	const broadSide = 49
	broad := &Field{Cell: 1.0 / (broadSide - 1), Cols: broadSide, Rows: broadSide, Heights: make([]float32, broadSide*broadSide)}
	for i := range broad.Heights {
		p := broad.Point(i%broadSide, i/broadSide)
		broad.Heights[i] = float32(f.Eval2(p.X*float64(f.Cols-1), p.Z*float64(f.Rows-1)))
	}
	blur(broad.Heights, broadSide, 1)
	blur(broad.Heights, broadSide, 1)
	return &placedHeightmap{spline{f}, spline{broad}, extent, blackHeight, (whiteHeight - blackHeight) / white}
}

type placedHeightmap struct {
	sharp, broad    spline
	extent          geom.Rect
	black, perShade float64
}

func (m *placedHeightmap) Eval2(x, z float64) float64 {
	const fade = 3.0 // m over which the slope and the detail of the edge die away
	size := m.extent.Size()
	u, v := (x-m.extent.Min.X)/size.X, (z-m.extent.Min.Z)/size.Z
	shade := m.sharp.Eval2(u*float64(m.sharp.Cols-1), v*float64(m.sharp.Rows-1))
	edgeU, edgeV := within(u, 2), within(v, 2)
	if beyond := math.Hypot((u-edgeU)*size.X, (v-edgeV)*size.Z); beyond > 0 {
		faded := 1 - portable.Exp(-beyond/fade)
		back := faded * fade / beyond
		edge, inside := m.broad.Eval2(u, v), m.broad.Eval2(edgeU-(u-edgeU)*back, edgeV-(v-edgeV)*back)
		shade += (edge-shade)*faded + edge - inside
	}
	return m.black + shade*m.perShade
}

// newHeightmap takes over a grid of whole shades. If they came from 8 bits, whatever they were
// saved in since, it smooths the terraces away.
func newHeightmap(shades []float32, cols int) *Heightmap {
	h := &Heightmap{Field{Cell: 1, Cols: cols, Rows: len(shades) / cols, Heights: shades}}
	// Programs widen a byte by repeating it or by shifting it.
	for _, step := range []uint16{257, 256} {
		if !slices.ContainsFunc(shades, func(s float32) bool { return uint16(s)%step != 0 }) {
			dequantise(&h.shades, step)
			break
		}
	}
	return h
}

// dequantise finds smooth land that would round to the given shades. It blurs, from broadly to finely,
// and each time brings every sample back to within half a step of where it was.
func dequantise(f *Field, step uint16) {
	given := make([]uint8, len(f.Heights))
	for i, s := range f.Heights {
		given[i] = uint8(uint16(s) / step)
	}
	restore := func() {
		for i, s := range f.Heights {
			middle := float32(given[i]) * float32(step)
			f.Heights[i] = clamp(s, middle-float32(step)/2, middle+float32(step)/2)
		}
	}
	for radius := terraceWidth(given, f.Cols); radius > 0; radius = radius * 2 / 3 {
		blur(f.Heights, f.Cols, radius)
		restore()
	}
	for range 3 {
		blur(f.Heights, f.Cols, 1)
		restore()
	}
}

// terraceWidth returns the mean number of pixels from one change of shade to the next.
func terraceWidth(shades []uint8, cols int) int {
	changes := 1
	for i := cols + 1; i < len(shades); i++ {
		if shades[i] != shades[i-cols] || i%cols != 0 && shades[i] != shades[i-1] {
			changes++
		}
	}
	return min(len(shades)/changes, max(cols, len(shades)/cols)/8)
}

// clamp is quicker than min and max, which must look out for NaN.
func clamp(x, low, high float32) float32 {
	switch {
	case x < low:
		return low
	case x > high:
		return high
	}
	return x
}
