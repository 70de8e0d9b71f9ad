package land

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A grain is the fine pattern of a kind of ground. It returns a colour, of which only the variation
// counts, and the relief in metres.
type grain func(u, v float64) (texture.RGB, float64)

// A tile is the square on which a grain repeats.
type tile struct {
	pixels int     // a side
	span   float64 // m a side
}

// count returns how many features of a size, in metres, fit along the side.
func (t tile) count(size float64) int { return max(int(t.span/size+0.5), 1) }

// noise returns tiling noise from -0.5 to 0.5, with features of a size.
func (t tile) noise(seed uint64, u, v, size float64) float64 {
	n := t.count(size)
	return texture.Noise(seed, u, v, n, n) - 0.5
}

func (t tile) cells(seed uint64, u, v, size float64) texture.Cell {
	n := t.count(size)
	return texture.Cells(seed, u, v, n, n, 1)
}

// nearest is cells with no edges.
func (t tile) nearest(seed uint64, u, v, size float64) texture.Cell {
	n := t.count(size)
	return texture.Nearest(seed, u, v, n, n)
}

// grit returns noise from -0.5 to 0.5 that differs from each pixel to the next.
func (t tile) grit(u, v float64) float64 {
	return texture.Hash(23, int(u*float64(t.pixels)), int(v*float64(t.pixels))) - 0.5
}

// strokes scatters strokes of a length and a width in metres, so many to the square metre.
func (t tile) strokes(seed uint64, density, length, width float64) func(u, v float64) texture.Stroke {
	count := max(int(density*t.span*t.span), 1)
	return texture.Scatter{Seed: seed, Count: count, Length: length / t.span, Width: width / t.span, Spread: math.Pi}.Draw(t.pixels)
}

// turfGrain is blades in small tussocks, with patches of clover and what the season strews on them.
func turfGrain(t tile, season theme.Season) grain {
	// The blades repeat twice a side, which the tussocks hide.
	blades := tile{t.pixels / 2, t.span / 2}.strokes(24, 7000, 0.062, 0.0085)
	straw := map[theme.Season]float64{theme.Spring: 0.02, theme.Autumn: 0.16, theme.Winter: 0.28}[season] + 0.03
	return func(u, v float64) (texture.RGB, float64) {
		blade, tussock, drift := blades(2*u, 2*v), t.noise(25, u, v, 0.085), t.noise(26, u, v, 0.3)
		light := (0.56 + 0.4*blade.Depth + 0.42*blade.Along*blade.Depth) * (0.85 + 0.3*blade.Value) * (1 + 0.62*tussock + 0.16*drift)
		c := texture.RGB{0.86, 0.98, 1}.Mix(texture.RGB{1.14, 1.02, 0.95}, blade.Along+tussock).Scale(light)
		if blade.Value > 1-straw {
			c = c.Mul(texture.RGB{1.5, 1.08, 1.5})
		}
		if drift < -0.1 {
			c = withClover(c, t.nearest(27, u, v, 0.045), -4*(drift+0.1))
		}
		return strewn(c, t, season, u, v, drift), 0
	}
}

// withClover lays a leaf of three lobes in a share of some cells.
func withClover(under texture.RGB, cell texture.Cell, share float64) texture.RGB {
	const radius = 0.42 // of a cell
	if cell.Value > share || cell.Dist > radius {
		return under
	}
	lobe := math.Abs(math.Cos(1.5*math.Atan2(cell.DY, cell.DX) + 50*cell.Value))
	if cell.Dist > radius*math.Sqrt(lobe) {
		return under.Scale(0.7)
	}
	return texture.RGB{0.72, 1.02, 1.35}.Scale(0.85 + 0.35*lobe)
}

// strewn adds daisies in spring and fallen leaves in autumn.
func strewn(under texture.RGB, t tile, season theme.Season, u, v, drift float64) texture.RGB {
	switch {
	case season == theme.Spring && drift > 0.12:
		if cell := t.nearest(28, u, v, 0.09); cell.Value < 0.3 && cell.Dist < 0.12 {
			return texture.RGB{3.5, 2, 0.5}.Mix(texture.RGB{4, 2.4, 12}, texture.Step(0.03, 0.05, cell.Dist))
		}
	case season == theme.Autumn:
		cell := t.nearest(29, u, v, 0.15)
		const halfLength, halfWidth = 0.27, 0.15 // of a cell
		if cell.Value >= 0.3+0.5*drift || cell.Dist > halfLength {
			break
		}
		sin, cos := math.Sincos(90 * cell.Value)
		along, across := (cell.DX*cos+cell.DY*sin)/halfLength, (cell.DY*cos-cell.DX*sin)/halfWidth
		if math.Abs(across) < 1-along*along {
			leaf := texture.Ramp(cell.Value/0.4, texture.RGB{1.5, 0.3, 0.4}, texture.RGB{2.3, 0.7, 0.4}, texture.RGB{2.4, 1.4, 0.6})
			return leaf.Scale(0.9 + 0.15*math.Copysign(1, across))
		}
	}
	return under
}

// withStones lays a stone in a share of some cells, pale on its crown and with a dark line round its foot.
// That shading has no direction, so it suits any sun.
func (t tile) withStones(under texture.RGB, seed uint64, u, v, size, share float64) texture.RGB {
	if t.nearest(seed, u, v, size).Value >= share {
		return under
	}
	cell := t.cells(seed, u, v, size)
	own := cell.Value / share
	_, tone := math.Modf(17 * own)
	sin, cos := math.Sincos(60 * own)
	along, across := cell.DX*cos+cell.DY*sin, 1.35*(cell.DY*cos-cell.DX*sin)
	out := max(math.Sqrt(along*along+across*across)/(0.2+0.24*own), 1.25-4*cell.Edge)
	stone := texture.Ramp(tone, texture.RGB{0.55, 0.55, 0.62}, texture.RGB{1.1, 0.98, 0.9}, texture.RGB{1.35, 1.42, 1.7}).Scale(1.1 - 0.3*out*out)
	return stone.Mix(under.Scale(0.55+0.45*texture.Step(1, 1.45, out)), texture.Step(0.9, 1.05, out))
}

// earthGrain is trodden soil with grit, gravel and a few larger stones in it.
func earthGrain(t tile) grain {
	return func(u, v float64) (texture.RGB, float64) {
		patch := t.noise(30, u, v, 0.25)
		c := texture.Grey(1 + 0.3*patch + 0.42*t.noise(31, u, v, 0.05) + 0.28*t.grit(u, v))
		c = t.withStones(c, 32, u, v, 0.028, 0.3+0.7*patch)
		return t.withStones(c, 33, u, v, 0.075, 0.2), 0
	}
}

// ripple returns the height of the ripples that wind leaves, from -1 to 1. Their crests are sharp, and they fork.
func ripple(t tile, u, v, wavelength float64) float64 {
	n := t.count(wavelength)
	phase := float64(n/3)*u + float64(n)*v + 2.4*t.noise(21, u, v, 6*wavelength) + 0.7*t.noise(34, u, v, 2*wavelength)
	phase -= math.Floor(phase)
	const crest = 0.68 // of the way from one trough to the next
	return (2*min(phase/crest, (1-phase)/(1-crest)) - 1) * texture.Step(-0.3, 0.2, t.noise(22, u, v, 7*wavelength))
}

// sandGrain is rippled sand, with coarse dark grit in its troughs and the odd pebble.
func sandGrain(t tile) grain {
	return func(u, v float64) (texture.RGB, float64) {
		height := ripple(t, u, v, 0.11)
		c := texture.Grey(1 + 0.11*height + (0.2-0.1*height)*t.grit(u, v) + 0.08*t.noise(35, u, v, 0.03))
		return t.withStones(c, 36, u, v, 0.035, 0.03+0.16*t.noise(37, u, v, 0.4)), 0.004 * height
	}
}

// snowGrain is a crust that the wind has carved, and that is blue in its dimples.
func snowGrain(t tile) grain {
	return func(u, v float64) (texture.RGB, float64) {
		height := 0.3*ripple(t, u, v, 0.3) + 0.8*t.noise(38, u, v, 0.35) + 0.3*t.noise(39, u, v, 0.07)
		c := texture.RGB{0.8, 0.87, 0.98}.Mix(texture.Grey(1.03), 0.55+height).Scale(1 + 0.11*t.grit(u, v))
		return c, 0.024*height + 0.0016*t.noise(40, u, v, 0.022)
	}
}

// fraying returns how early each place is covered as one kind of ground gives way to another, from 0 to 1.
// Where grass is one of the two, blades lie across the edge.
func fraying(t tile, grassy bool) func(u, v float64) float64 {
	lumps := func(u, v float64) float64 {
		return 0.5 + 0.9*t.noise(41, u, v, 0.2) + 0.5*t.noise(42, u, v, 0.06) + 0.2*t.noise(43, u, v, 0.02)
	}
	if !grassy {
		return lumps
	}
	blades := t.strokes(44, 1500, 0.075, 0.011)
	return func(u, v float64) float64 { return lumps(u, v) + 0.12 - 0.42*blades(u, v).Depth }
}
