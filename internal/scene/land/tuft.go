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
	stripKinds = 2              // the first rows of their texture: fine turf, and long grass in seed
	tuftKinds  = 2 * stripKinds // the other rows are the same grasses as clumps
	clumpSides = 3
	clumpSunk  = 0.22 // the share of a clump that is under the ground, so that its blades don't leave from one point
	leafGain   = 1.7  // how much brighter a blade's tip is than the lawn, whose colour includes its shadows
)

// paintTufts returns the material of tufts.
func (l *Land) paintTufts(brightest texture.RGB) *mesh.Material {
	const name = "tufts"
	t := l.sized(tile{pixels: 512})
	img := l.cachedGrain(name, t, brightest, func() *image.NRGBA { return paintBlades(t.pixels, brightest) })
	return &mesh.Material{Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: 1, Cutoff: 0.4, Texture: &mesh.Texture{Name: name, Image: img}}
}

// A blade is one of those in a row of the tufts' texture. Its measures are shares of the row's width and height.
type blade struct {
	root, height, bend float64
	tint               texture.RGB
	seeding            bool
}

// bladesOf returns the blades of a kind of tuft, from left to right. A strip's grow in sheaves, and fit in a triangle.
// A clump's are shorter towards its corners, which makes it round.
func bladesOf(kind int) []blade {
	counts := [tuftKinds]int{84, 70, 36, 30}
	blades := make([]blade, counts[kind])
	for i := range blades {
		own := func(k int) float64 { return texture.Hash(64+uint64(kind), i, k) }
		root := (float64(i) + own(0)) / float64(len(blades))
		b := blade{root: root, bend: 0.15 * (own(1) - 0.5), tint: texture.Grey(0.76 + 0.08*math.Floor(4*own(2)))}
		b.height = (0.3 + 0.5*own(3)) * (0.55 + 0.7*texture.Noise(68+uint64(kind), root, 0, 9, 1))
		tallest := (0.96 - 2*math.Abs(root+b.bend-0.5)) * (0.7 + 0.3*own(5))
		if kind >= stripKinds {
			b.bend = min(max(root+3*b.bend, 0.02), 0.98) - root
			tallest = 0.97 - 0.4*math.Abs(root+b.bend-0.5)
			b.height = tallest * (0.6 + 0.4*own(3))
		}
		if b.seeding = own(4) < 0.08*float64(kind%stripKinds); b.seeding {
			b.height, b.tint = 1.4*b.height, texture.RGB{1.45, 1.05, 1.5}
		}
		b.height = min(b.height, tallest)
		blades[i] = b
	}
	return blades
}

// paintBlades returns a cut-out with a row of grass for each kind of tuft, as seen from the side. The roots are thin
// and have the lawn's colour, so that no line shows where they leave it.
func paintBlades(side int, brightest texture.RGB) *image.NRGBA {
	const reach = 9 // how many blades away one may bend
	var kinds [tuftKinds][]blade
	for kind := range kinds {
		kinds[kind] = bladesOf(kind)
	}
	return texture.PaintTranslucent(side, side, func(u, v float64) (texture.RGB, float64) {
		row, down := math.Modf(tuftKinds * v)
		blades, up := kinds[int(row)], 1-down
		halfWidth, grown := 0.0085, up // shares of the row's width, and of its height over the ground
		if row >= stripKinds {
			// A clump's blades fan out from the middle of the row's foot.
			spread := max(up, clumpSunk/2)
			u, halfWidth = 0.5+(u-0.5)/spread, 0.012/max(spread, 0.6)
			grown = texture.Clamp((up - clumpSunk) / (1 - clumpSunk))
		}
		// Shading in a few steps keeps the file small.
		colour := brightest.Mul(texture.RGB{0.68, 0.72, 0.68}.Mix(texture.Grey(1), math.Floor(12*grown)/5))
		nearest := int(texture.Clamp(u) * float64(len(blades)))
		for _, b := range blades[max(nearest-reach, 0):min(nearest+reach, len(blades))] {
			if up >= b.height {
				continue
			}
			along := up / b.height
			width := min(1-along*along*along, 0.5+3*grown)
			if b.seeding {
				width = max(0.35, 1-7*math.Abs(along-0.85))
			}
			if math.Abs(u-b.root-b.bend*along*along) < halfWidth*width {
				return colour.Mul(b.tint), 1
			}
		}
		return colour.Scale(0.85), 0
	})
}

// A tuft is a clump of grass, whose sides splay from its middle, or a strip: two triangles that lean apart from
// one line of roots. Both are hollow and seen from within. They have the ground's normal, so they are lit as the
// lawn is from every side; the back of a two-sided card would be lit from below.
type tuft struct {
	// The outline is counter-clockwise. A clump's is its rim. A strip's is an end of the roots, a tip, the other
	// end and the other tip.
	outline geom.Polygon
	height  float64 // m, of the tips
	kind    int
}

// uv returns a point in the tuft's row of the texture, from shares of the row's width and height.
func (t tuft) uv(across, up float64) mesh.UV {
	const margin = 0.01 // a share of a row, which keeps clear of the next
	return mesh.UV{U: across, V: (float64(t.kind) + 1 - margin - up*(1-2*margin)) / tuftKinds}
}

// drawClump draws a funnel round a point.
func (l *Land) drawClump(pen mesh.Pen, t tuft, middle geom.Vec2) {
	ground, normal := l.Terrain.Mesh.At, l.Course.Ground.Slope(middle).Scale(-1).At(1)
	root := pen.Vertex(middle.At(ground(middle)-t.height*clumpSunk/(1-clumpSunk)), normal, t.uv(0.5, 0))
	// Each side mirrors the last, so that they share their corners.
	for i := range clumpSides + 1 {
		p := t.outline[i%clumpSides]
		corner := pen.Vertex(p.At(ground(p)+t.height), normal, t.uv(float64(i%2), 1))
		if i > 0 {
			pen.Triangle(root, corner-1, corner)
		}
	}
}

// drawStrip draws a trough.
func (l *Land) drawStrip(pen mesh.Pen, t tuft) {
	const sunk = 0.012 // m
	ground, middle := l.Terrain.Mesh.At, t.outline[0].Lerp(t.outline[2], 0.5)
	normal := l.Course.Ground.Slope(middle).Scale(-1).At(1)
	// Over a hollow the roots are lowered until they touch it.
	depth := sunk + max((ground(t.outline[0])+ground(t.outline[2]))/2-ground(middle), 0)
	var corners [4]uint32
	for i, p := range t.outline {
		rise, uv := -depth, t.uv(float64(i/2), 0)
		if i%2 == 1 {
			rise, uv = t.height, t.uv(0.5, 1)
		}
		corners[i] = pen.Vertex(p.At(ground(p)+rise), normal, uv)
	}
	pen.Quad(corners[0], corners[1], corners[2], corners[3])
}

// drawPebble draws a low, uneven dome.
func (l *Land) drawPebble(pen mesh.Pen, foot geom.Vec3, radius float64, random *rand.Rand) {
	const sides = 5
	turn := 2 * math.Pi * random.Float64()
	top := pen.Vertex(foot.Add(geom.Vec3{Y: 0.55 * radius}), geom.Vec3{Y: 1}, mesh.UV{})
	for i := range sides {
		out := geom.Vec2{X: 1}.Rotate(turn + 2*math.Pi*float64(i)/sides)
		p := foot.Plan().Add(out.Scale(radius * (0.6 + 0.4*random.Float64())))
		pen.Shaded(0.7).Vertex(p.At(l.Terrain.Mesh.At(p)-0.05*radius), out.At(0.5), mesh.UV{})
	}
	for i := range uint32(sides) {
		pen.Triangle(top, top+1+i, top+1+(i+1)%sides)
	}
}

// drawHeap draws a soft heap of snow, in the texture and the colours of the snow round it. It is as long
// as a vector either way from its middle.
func (l *Land) drawHeap(b *mesh.Builder, middle, length geom.Vec2, radius, height float64) {
	const sides = 6
	pen, along := b.With(l.coats[snowCoat]()), length.Unit()
	add := func(out geom.Vec2, share, rise, tilt float64) uint32 {
		p := middle.Add(length.Scale(share * out.X)).Add(along.Left().Scale(-share * radius * out.Z))
		lean := along.Scale(out.X * radius / length.Len()).Add(along.Left().Scale(-out.Z)).Scale(tilt * height / radius)
		normal := lean.Sub(l.Course.Ground.Slope(p)).At(1)
		colour := l.coveringAt(middle)[snowCoat].colour.Mix(l.palette.snow, 0.6*rise)
		return l.coatVertex(pen, snowCoat, p.At(l.Terrain.Mesh.At(p)+rise*height), normal, colour)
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
