package kit

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// The sizes and shade of what carries a structure.
const (
	Footing    = 0.15 // m that whatever stands on the ground reaches into it
	PostWidth  = 0.07 // m
	underShade = 0.6  // posts and braces are stained darker, so that what they carry stands out
)

// A Post stands from the ground up to the underside of a deck.
type Post struct {
	At          geom.Vec2
	Ground, Top float64
}

// DrawPost draws a timber post from its top face down into the ground, with or without a pad of stone.
func (b *Builder) DrawPost(out *mesh.Builder, top shape.Facet, ground float64, padded bool) {
	const padHeight = 0.07 // m
	outline := geom.Plan(top)
	out.With(b.Materials.Timber()).Shaded(underShade).Sleeve(shape.Flat(outline, ground-Footing), top)
	if padded && top[0].Y > ground+4*padHeight {
		side := outline[1].Sub(outline[0])
		pad := shape.Rectangle(outline[0].Lerp(outline[2], 0.5), side.Unit(), 1.8*side.Len(), 1.8*side.Len())
		shape.Flat(pad, ground+padHeight).DrawSlab(out.With(b.Materials.Stone()), padHeight+Footing)
	}
}

// DrawBraces crosses two boards between posts that are tall enough, and far enough apart, to need them.
func (b *Builder) DrawBraces(out *mesh.Builder, one, other Post) {
	const (
		shortest, nearest = 0.6, 0.62 // m
		thickness, depth  = 0.022, 0.055
		offGround, under  = 0.18, 0.09
	)
	if min(one.Top-one.Ground, other.Top-other.Ground) < shortest || one.At.Dist(other.At) < nearest {
		return
	}
	pen := out.With(b.Materials.Timber()).Shaded(underShade)
	aside := other.At.Sub(one.At).Unit().Left().Scale(thickness / 2)
	pen.Beam(one.At.Add(aside).At(one.Ground+offGround), other.At.Add(aside).At(other.Top-under), thickness, depth)
	pen.Beam(one.At.Sub(aside).At(one.Top-under), other.At.Sub(aside).At(other.Ground+offGround), thickness, depth)
}
