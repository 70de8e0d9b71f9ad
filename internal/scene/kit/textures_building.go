package kit

import (
	"math"

	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The sizes of the patterns.
const (
	PlankWidth    = 0.14 // m
	planksARepeat = 8
	wallScale     = 0.7 // of the stones in a wall, against those in paving
)

// pattern returns the texture of a theme's finish. scale sizes irregular stones.
func pattern(f theme.Finish, scale float64) ProceduralTexture {
	switch f.Pattern {
	case theme.Planks:
		return planks(f)
	case theme.Bricks:
		return coursed(f, 1.32, 6, 16, 0.009)
	case theme.Blocks:
		return coursed(f, 1.6, 4, 10, 0.01)
	case theme.Shingles:
		return shingles(f)
	case theme.Thatch:
		return thatch(f)
	default:
		return flagstones(f, 2.1*scale)
	}
}

// A palette is a theme's finish in linear light.
type palette struct{ dark, light, joint texture.RGB }

func paletteOf(f theme.Finish) palette {
	return palette{texture.Linear(f.Dark), texture.Linear(f.Light), texture.Linear(f.Joint)}
}

// wood returns the colour and relief of timber whose grain runs along u. The saw cuts through the
// tree's rings, which show as long arches, and part round the knots.
func (p palette) wood(u, v, tone float64) (texture.RGB, float64) {
	const rings, knotsAlong, knotsAcross = 30, 2, 5 // to a repeat
	knot := texture.Cells(17, u, v, knotsAlong, knotsAcross, 0.7)
	fromKnot := math.Sqrt(2.25*knot.DX*knot.DX+knot.DY*knot.DY) + 0.9*texture.Step(0.45, 0.5, knot.Value) // half the cells have none
	swirl := texture.Step(0.42, 0.05, fromKnot)
	_, age := math.Modf(rings*v + 5*texture.Noise(2, u, v, 2, 6) - 4*swirl*knot.DY + rings)
	late := texture.Step(0.45, 0.9, age) * texture.Step(1, 0.9, age)
	figure, fibre := texture.Noise(1, u, v, 2, 12), texture.Noise(3, u, v, 7, 110)
	colour := p.dark.Mix(p.light, tone+0.9*(figure-0.5)+0.15)
	dark := 0.34*late + 0.36*texture.Step(0.55, 0.9, fibre) + 0.8*texture.Step(0.13, 0.06, fromKnot)
	return colour.Mix(p.joint, dark), 0.0003*late - 0.0004*fibre
}

func grain(f theme.Finish) ProceduralTexture {
	p := paletteOf(f)
	return ProceduralTexture{256, 0.8, 0.46, func(u, v float64) (texture.RGB, float64) { return p.wood(u, v, 0.6) }}
}

// EndGrainSpan is the width of [Materials.EndGrain], in metres.
const EndGrainSpan = 0.4

// endGrain is the rings of a tree about the middle of the texture, with cracks from drying.
func endGrain(f theme.Finish) ProceduralTexture {
	const rings = 22 // to its width
	p := paletteOf(f)
	return ProceduralTexture{128, EndGrainSpan, 0.85, func(u, v float64) (texture.RGB, float64) {
		radius, turn := math.Hypot(u-0.5, v-0.5), math.Atan2(v-0.5, u-0.5)/(2*math.Pi)
		_, age := math.Modf(rings * (radius + 0.04*texture.Noise(18, u, v, 5, 5)))
		crack := texture.Step(0.8, 0.9, texture.Noise(19, turn, radius, 23, 2))
		dark := 0.5*texture.Step(0.4, 0.9, age) + 0.7*crack + 0.5*texture.Step(0.04, 0.01, radius)
		return p.light.Scale(1.25).Mix(p.joint, dark), -0.001 * crack
	}}
}

func planks(f theme.Finish) ProceduralTexture {
	p := paletteOf(f)
	return ProceduralTexture{256, planksARepeat * PlankWidth, 0.54, func(u, v float64) (texture.RGB, float64) {
		board, across := split(v, planksARepeat)
		colour, relief := p.wood(u+texture.Hash(4, board, 0), v, 0.2+0.8*texture.Hash(5, board, 0))
		face := texture.Step(0, 0.009, min(across, 1-across)*PlankWidth)
		return p.joint.Scale(0.6).Mix(colour, face), relief + 0.003*face
	}}
}

// split returns which of n equal parts holds a coordinate that repeats, and how far through it that is.
func split(u float64, n int) (int, float64) {
	whole, part := math.Modf((u - math.Floor(u)) * float64(n))
	return int(whole) % n, part
}

// mottle returns the slight unevenness of stone, as a factor near 1.
func mottle(u, v float64) float64 {
	return 0.86 + 0.17*texture.Noise(6, u, v, 14, 14) + 0.11*texture.Noise(7, u, v, 70, 70)
}

// coursed lays rectangular blocks in running bond, with joints of a width in metres.
func coursed(f theme.Finish, span float64, cols, rows int, joint float64) ProceduralTexture {
	p := paletteOf(f)
	return ProceduralTexture{512, span, 0.88, func(u, v float64) (texture.RGB, float64) {
		row, down := split(v, rows)
		col, along := split(u+float64(row%2)/float64(2*cols), cols)
		edge := span * min(min(along, 1-along)/float64(cols), min(down, 1-down)/float64(rows))
		m := mottle(u, v)
		colour := p.dark.Mix(p.light, texture.Hash(8, col, row))
		return p.joint.Mix(colour, texture.Step(0.25*joint, 0.75*joint, edge)).Scale(m), 0.003*texture.Step(0, 1.3*joint, edge) + 0.004*m
	}}
}

func flagstones(f theme.Finish, span float64) ProceduralTexture {
	const across = 7
	p := paletteOf(f)
	return ProceduralTexture{512, span, 0.88, func(u, v float64) (texture.RGB, float64) {
		cell, m := texture.Cells(9, u, v, across, across, 0.85), mottle(u, v)
		edge := cell.Edge*span/across + 0.03*(m-1) // chipped, not ruled
		colour := p.dark.Mix(p.light, cell.Value)
		return p.joint.Mix(colour, texture.Step(0.003, 0.009, edge)).Scale(m), 0.004*texture.Step(0, 0.018, edge) + 0.005*m
	}}
}

// Sett is the side of a stone of [Materials.Apron], in metres.
const Sett = 0.11

// setts are the small square stones of aprons, between the colours of the kerb and the paving.
func setts(t theme.Built) ProceduralTexture {
	const across = 10
	const span = across * Sett
	p, kerb := paletteOf(t.Paving), texture.Linear(t.Kerb)
	dark, light := kerb.Mix(p.dark, 0.5).Scale(0.85), kerb.Mix(p.light, 0.72).Scale(0.92)
	return ProceduralTexture{256, span, 0.85, func(u, v float64) (texture.RGB, float64) {
		cell := texture.Cells(10, u, v, across, across, 0.16)
		edge := cell.Edge * span / across
		colour := dark.Scale(0.5).Mix(dark.Mix(light, cell.Value), texture.Step(0.001, 0.008, edge))
		return colour.Scale(mottle(u, v)), 0.004 * texture.Step(0, 0.016, edge)
	}}
}

// dressed is smooth stone in lengths along u, for kerbs, copings and treads.
func dressed(colour texture.RGB) ProceduralTexture {
	const lengths, span = 4, 1.6
	return ProceduralTexture{256, span, 0.85, func(u, v float64) (texture.RGB, float64) {
		stone, along := split(u, lengths)
		face, m := texture.Step(0, 0.011, min(along, 1-along)*span/lengths), mottle(u, v)
		return colour.Scale(m * (0.88 + 0.22*texture.Hash(11, stone, 0)) * (0.5 + 0.5*face)), 0.003*face + 0.004*m
	}}
}

// riven is the face of a natural slab.
func riven(colour texture.RGB) ProceduralTexture {
	return ProceduralTexture{128, 0.9, 0.85, func(u, v float64) (texture.RGB, float64) {
		layer := texture.Fractal(16, u, v, 4, 4, 3)
		return colour.Scale(mottle(u, v) * (0.75 + 0.3*layer)), 0.012 * layer
	}}
}

// granite is the weathered skin of a field stone: speckled, pitted, and ringed with lichen.
func granite(colour texture.RGB) ProceduralTexture {
	return ProceduralTexture{256, 0.7, 0.66, func(u, v float64) (texture.RGB, float64) {
		cloud, grit := texture.Fractal(35, u, v, 5, 5, 3)-0.5, texture.Noise(36, u, v, 75, 75)-0.5
		lichen := texture.Step(0.7, 0.76, texture.Noise(37, u, v, 11, 11)+0.25*grit+0.4*cloud)
		stone := colour.Scale(1.05 + 0.75*cloud + 0.6*grit)
		return stone.Mix(colour.Mul(texture.RGB{1.25, 1.35, 0.95}), 0.7*lichen), 0.016*cloud + 0.0008*grit
	}}
}

// stucco is the plaster of a wall.
func stucco(colour texture.RGB) ProceduralTexture {
	return ProceduralTexture{128, 1, 0.9, func(u, v float64) (texture.RGB, float64) {
		n := texture.Fractal(12, u, v, 8, 8, 3)
		return colour.Scale(0.86 + 0.1*n), 0.003 * n
	}}
}

func shingles(f theme.Finish) ProceduralTexture {
	const cols, rows = 6, 8
	p := paletteOf(f)
	return ProceduralTexture{256, 1.1, 0.52, func(u, v float64) (texture.RGB, float64) {
		row, down := split(v, rows)
		col, along := split(u+float64(row%2)/(2*cols), cols)
		side := math.Abs(2*along - 1)
		// The course above shades the top of each, and its lower corners are rounded.
		lit := texture.Step(-0.1, 0.3, down) * texture.Step(1, 0.88, side) * texture.Step(1.04, 0.92, down+0.25*side*side*side)
		colour := p.dark.Mix(p.light, texture.Hash(13, col, row))
		return p.joint.Mix(colour, lit).Scale(mottle(u, v)), 0.006 * lit * (0.5 + down)
	}}
}

func thatch(f theme.Finish) ProceduralTexture {
	const layers = 4
	p := paletteOf(f)
	return ProceduralTexture{256, 1.2, 0.95, func(u, v float64) (texture.RGB, float64) {
		straw := texture.Noise(14, u, v, 90, 5)
		_, down := split(v+0.09*texture.Noise(15, u, 0.5, 48, 1), layers)
		colour := p.dark.Mix(p.light, 1.6*straw-0.3)
		return p.joint.Mix(colour, 0.3+texture.Step(0, 0.6, down)), 0.004*straw + 0.006*down
	}}
}
