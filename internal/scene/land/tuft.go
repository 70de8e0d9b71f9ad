package land

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

const (
	tuftSides  = 3
	tuftsASide = 2    // of their texture
	tuftReach  = 0.49 // from a tuft's root to its corners, in its square of the texture
	leafGain   = 1.7  // how much brighter a blade's tip is than the lawn, whose colour includes its shadows
)

// tuftCorner returns where a corner of a tuft lies in its square of the texture, from the root.
func tuftCorner(i int) geom.Vec2 {
	return geom.Vec2{X: tuftReach}.Rotate(2 * math.Pi * float64(i) / tuftSides)
}

// paintTufts returns the material of tufts.
func (l *Land) paintTufts(brightest texture.RGB) *mesh.Material {
	const name = "tufts"
	t := l.sized(tile{pixels: 512})
	img := l.cachedGrain(name, t, brightest, func() *image.NRGBA { return paintRosettes(t.pixels, brightest) })
	return &mesh.Material{Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: 1, Cutoff: 0.4, Texture: &mesh.Texture{Name: name, Image: img}}
}

// paintRosettes returns a cut-out of four rosettes of blades, as seen from above.
func paintRosettes(side int, brightest texture.RGB) *image.NRGBA {
	const blades = 66 // of a rosette
	var corners [tuftSides]geom.Vec2
	for i := range corners {
		corners[i] = tuftCorner(i)
	}
	return texture.PaintTranslucent(side, side, func(u, v float64) (texture.RGB, float64) {
		col, x := math.Modf(tuftsASide * u)
		row, y := math.Modf(tuftsASide * v)
		variant, from := uint64(tuftsASide*row+col), geom.Vec2{X: x - 0.5, Z: y - 0.5}
		up := 0.0 // from 0 at the root to 1 at the rim
		for _, corner := range corners {
			up = max(up, -from.Dot(corner)*2/(tuftReach*tuftReach))
		}
		// Shading in a few steps keeps the file small.
		colour := brightest.Mul(texture.RGB{0.55, 0.62, 0.55}.Mix(texture.Grey(1), math.Ceil(8*up)/6))
		if up >= 1 {
			return colour.Scale(0.85), 0
		}
		round := (from.Angle()/(2*math.Pi) + 1) * blades
		for i := int(round) - 2; i <= int(round)+2; i++ {
			own := func(k int) float64 { return texture.Hash(64+variant, i%blades, k) }
			along := up / (0.45 + 0.53*own(0))
			middle := float64(i) + own(1) + 3*(own(2)-0.5)*along*along
			if math.Abs(round-middle)*from.Len() < 0.115*(1-along*along) {
				return colour.Scale(0.76 + 0.08*math.Floor(4*own(3))), 1
			}
		}
		return colour.Scale(0.85), 0
	})
}

// drawTuft draws a funnel that is seen from within, with a rosette on it. It has the ground's normal, so it
// is lit as the lawn is from every side; the back of a two-sided card would be lit from below.
func drawTuft(pen mesh.Pen, foot, normal geom.Vec3, radius, height float64, random *rand.Rand) {
	const sunk = 0.015 // m
	variant, turn := random.IntN(tuftsASide*tuftsASide), 2*math.Pi*random.Float64()
	uv := func(from geom.Vec2) mesh.UV {
		return mesh.UV{U: (float64(variant%tuftsASide) + 0.5 + from.X) / tuftsASide, V: (float64(variant/tuftsASide) + 0.5 + from.Z) / tuftsASide}
	}
	root := pen.Vertex(foot.Sub(geom.Vec3{Y: sunk}), normal, uv(geom.Vec2{}))
	for i := range tuftSides {
		out := tuftCorner(i).Rotate(turn).Scale(radius / tuftReach)
		pen.Vertex(foot.Add(out.At(height*(0.8+0.4*random.Float64()))), normal, uv(tuftCorner(i)))
	}
	for i := range uint32(tuftSides) {
		pen.Triangle(root, root+1+i, root+1+(i+1)%tuftSides)
	}
}

// drawPebble draws a low, uneven dome.
func (l *Land) drawPebble(pen mesh.Pen, foot geom.Vec3, radius float64, random *rand.Rand) {
	const sides = 5
	turn := 2 * math.Pi * random.Float64()
	top := pen.Vertex(foot.Add(geom.Vec3{Y: 0.55 * radius}), geom.Vec3{Y: 1}, mesh.UV{})
	for i := range sides {
		out := geom.Vec2{X: 1}.Rotate(turn + 2*math.Pi*float64(i)/sides)
		p := foot.Plan().Add(out.Scale(radius * (0.6 + 0.4*random.Float64())))
		pen.Shaded(0.7).Vertex(p.At(l.Terrain.HeightAt(p)-0.05*radius), out.At(0.5), mesh.UV{})
	}
	for i := range uint32(sides) {
		pen.Triangle(top, top+1+i, top+1+(i+1)%sides)
	}
}

// drawHeap draws a soft heap of snow, in the texture and the colours of the snow round it. It is as long
// as a vector either way from its middle.
func (l *Land) drawHeap(b *mesh.Builder, middle, length geom.Vec2, radius, height float64) {
	const sides = 8
	pen, along := b.With(l.coats[snowCoat]()), length.Unit()
	add := func(out geom.Vec2, share, rise, tilt float64) uint32 {
		p := middle.Add(length.Scale(share * out.X)).Add(along.Left().Scale(-share * radius * out.Z))
		lean := along.Scale(out.X * radius / length.Len()).Add(along.Left().Scale(-out.Z)).Scale(tilt * height / radius)
		normal := lean.Sub(l.Course.Ground.Slope(p)).At(1)
		colour := l.coveringAt(middle)[snowCoat].colour.Mix(l.palette.snow, 0.6*rise)
		return l.coatVertex(pen, snowCoat, p.At(l.Terrain.HeightAt(p)+rise*height), normal, colour)
	}
	top := add(geom.Vec2{}, 0, 1, 0)
	for i := range sides {
		out := geom.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / sides)
		add(out, 0.55, 0.72, 1)
		add(out, 1, -0.05, 0.35)
	}
	for i := range uint32(sides) {
		inner, next := top+1+2*i, top+1+2*((i+1)%sides)
		pen.Triangle(top, inner, next)
		pen.Quad(inner, inner+1, next+1, next)
	}
}

func pebbleMaterial(brightest texture.RGB) *mesh.Material {
	return kit.Plain(mesh.Material{Name: "ground_pebbles", Roughness: 0.85}, brightest)().Material
}
