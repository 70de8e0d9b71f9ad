package land

import (
	"cmp"
	"image"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A coat is a kind of ground with a tiling texture of its own. Each lies over those before it.
type coat int

const (
	coverCoat coat = iota // the theme's turf or sand, which is under all the others
	oasisCoat             // turf on damp sand
	earthCoat
	beachCoat
	wetCoat
	snowCoat
	coatCount
)

// frayWidth is how far the edge of a coat strays either way, in metres.
const frayWidth = 0.13

// edgeAlpha returns the alpha of a vertex that is some metres inside a coat.
func edgeAlpha(inside float64) float64 {
	return texture.Clamp(kit.FrayCutoff + (kit.FrayWhole-kit.FrayCutoff)*(inside+frayWidth)/(2*frayWidth))
}

// A covering is what lies on the ground at a point.
type covering [coatCount]struct {
	colour texture.RGB
	inside float64 // about how many metres within the coat's edge it is; negative outside
}

// outside is how far a point is taken to be from a coat that is nowhere near.
const outside = -1.0 // m

func newCovering(cover texture.RGB) (c covering) {
	for i := range c {
		c[i].colour, c[i].inside = cover, outside
	}
	c[coverCoat].inside = -outside
	return c
}

// lay adds a patch of a coat, over any that is there.
func (c *covering) lay(k coat, colour texture.RGB, inside float64) {
	const blend = 0.15 // m
	on := &c[k]
	if on.inside > outside {
		colour = on.colour.Mix(colour, texture.Step(-blend, blend, inside-min(on.inside, 0)))
	}
	on.colour, on.inside = colour, min(max(on.inside, inside), -outside)
}

// stain mixes a share of a colour into the cover.
func (c *covering) stain(colour texture.RGB, share float64) {
	c[coverCoat].colour = c[coverCoat].colour.Mix(colour, share)
}

// colour returns that of the ground from too far off to see its grain.
func (c *covering) colour() texture.RGB {
	mixed := c[coverCoat].colour
	for _, on := range c[coverCoat+1:] {
		if on.inside > -frayWidth {
			mixed = mixed.Mix(on.colour, texture.Step(-frayWidth, frayWidth, on.inside))
		}
	}
	return mixed
}

// coverName is that of the cover's material, by which a theme changes it.
const coverName = "ground"

// A coatStyle says how a coat's materials are painted.
type coatStyle struct {
	name      string
	tile      tile
	grain     func(tile) grain
	brightest texture.RGB // the mean of its texture, which vertex colours darken
	roughness float32
	relief    bool // it has a normal map
	grassy    bool // its edge is with grass
}

func brightestOf(colours ...texture.RGB) (most texture.RGB) {
	for _, c := range colours {
		most = most.Max(c)
	}
	return most
}

func (l *Land) coatStyle(k coat) coatStyle {
	p := l.palette
	turf := func(t tile) grain { return turfGrain(t, l.Theme.Season) }
	earth := brightestOf(p.worn, p.track, p.shore, p.gravel, p.steep, p.track.Mix(p.snowHollow, 0.6*p.snowfall))
	cover := brightestOf(p.lawn[1], p.wild[1], p.lawn[1].Mix(p.dry, 0.4))
	styles := [coatCount]coatStyle{
		coverCoat: {name: coverName, tile: tile{1024, 3.2}, grain: turf, brightest: cover, roughness: 1},
		oasisCoat: {name: "ground_turf", tile: tile{512, 2}, grain: turf, brightest: p.lush.Mix(p.lawn[1], 0.25), roughness: 1, grassy: true},
		earthCoat: {name: "ground_earth", tile: tile{512, 2}, grain: earthGrain, brightest: earth, roughness: 0.95, grassy: !p.sandy},
		beachCoat: {name: "ground_sand", tile: tile{512, 2.4}, grain: sandGrain, brightest: p.sand, roughness: 0.95, grassy: !p.sandy},
		wetCoat:   {name: "ground_wet", tile: tile{256, 1.2}, grain: earthGrain, brightest: brightestOf(p.shore, p.gravel, p.sand).Scale(wetShade), roughness: 0.5},
		snowCoat:  {name: "ground_snow", tile: tile{512, 4}, grain: snowGrain, brightest: p.snow, roughness: 0.85, relief: true},
	}
	if p.sandy {
		styles[coverCoat].grain, styles[coverCoat].relief = sandGrain, true
	}
	if l.Course.Sea != nil {
		styles[wetCoat].grain = sandGrain
	}
	return styles[k]
}

// sized returns a tile with as many pixels as the scene can afford.
func (l *Land) sized(t tile) tile {
	const draftPixels = 32
	if l.Compact {
		t.pixels /= 2
	}
	if l.Draft {
		t.pixels = draftPixels
	}
	return t
}

// paintCoat returns the opaque material of a coat.
func (l *Land) paintCoat(k coat) mesh.TiledMaterial {
	s := l.coatStyle(k)
	t := l.sized(s.tile)
	m := &mesh.Material{Name: s.name, Colour: texture.Grey(1).Alpha(1), Roughness: s.roughness}
	own := l.ownMaterial(k)
	if m.Texture = own.Texture; own.Texture == nil {
		colours := l.cachedGrain(s.name, t, s.brightest, func() *image.NRGBA { return paintGrain(t, s.grain(t), s.brightest, nil) })
		m.Texture = &mesh.Texture{Name: s.name, Image: colours, Lossy: true}
		if s.relief && !l.Draft && !l.Compact {
			name := s.name + "_normals"
			normals := l.cachedGrain(name, t, texture.RGB{}, func() *image.NRGBA { return grainNormals(t, s.grain(t)) })
			m.NormalMap = &mesh.Texture{Name: name, Image: normals}
		}
	} else if own.Colour != nil {
		m.Colour = texture.Linear(*own.Colour).Alpha(1)
	}
	kit.Refinish(m, own)
	if l.Draft && own.Texture == nil {
		// Its few texels keep their usual size, so that they blend as the full grain does, and don't show as speckle.
		t.span *= float64(t.pixels) / float64(s.tile.pixels)
	}
	return mesh.TiledMaterial{Material: m, Span: cmp.Or(own.Size, t.span)}
}

// ownMaterial returns the artist's changes to a coat. Only the cover has any here, since the others are
// changed by name, as any material is.
func (l *Land) ownMaterial(k coat) (own theme.Material) {
	if k == coverCoat {
		own, _ = l.Theme.Material(coverName)
	}
	return own
}

// paintEdge returns the cut-out material of a coat's edge. Its tile is small, since its alpha rules out a JPEG.
func (l *Land) paintEdge(k coat) mesh.TiledMaterial {
	s := l.coatStyle(k)
	t := l.sized(tile{128, 0.75})
	name := s.name + "_edge"
	img := l.cachedGrain(name, t, s.brightest, func() *image.NRGBA {
		early := fraying(t, s.grassy)
		return paintGrain(t, s.grain(t), s.brightest, func(u, v float64) float64 { return kit.FrayAlpha(early(u, v)) })
	})
	return mesh.TiledMaterial{Span: t.span, Material: &mesh.Material{
		Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: s.roughness, Cutoff: kit.FrayCutoff,
		Texture: &mesh.Texture{Name: name, Image: img},
	}}
}

// cachedGrain returns an image of the ground, which is the same on any course with the same kind of land.
func (l *Land) cachedGrain(name string, t tile, colour texture.RGB, paint func() *image.NRGBA) *image.NRGBA {
	type key struct {
		name       string
		tile       tile
		colour     texture.RGB
		season     theme.Season
		sandy, sea bool
	}
	return texture.CachedOne(key{name, t, colour, l.Theme.Season, l.palette.sandy, l.Course.Sea != nil}, paint)
}

// paintGrain returns a grain in a colour, which is about its mean. With no alpha it is opaque.
func paintGrain(t tile, pattern grain, mean texture.RGB, alpha func(u, v float64) float64) *image.NRGBA {
	const mostSamples = 61 // a side; a prime, so that they fall in with no pattern
	samples := min(mostSamples, t.pixels)
	var sum texture.RGB
	for i := range samples * samples {
		c, _ := pattern((float64(i%samples)+0.5)/float64(samples), (float64(i/samples)+0.5)/float64(samples))
		sum = texture.RGB{sum[0] + c[0], sum[1] + c[1], sum[2] + c[2]}
	}
	gain := texture.RGB{mean[0] / sum[0], mean[1] / sum[1], mean[2] / sum[2]}.Scale(float64(samples * samples))
	return texture.PaintTranslucent(t.pixels, t.pixels, func(u, v float64) (texture.RGB, float64) {
		c, _ := pattern(u, v)
		if alpha == nil {
			return c.Mul(gain), 1
		}
		return c.Mul(gain), alpha(u, v)
	})
}

func grainNormals(t tile, pattern grain) *image.NRGBA {
	const most = 256 // pixels a side
	side := min(t.pixels, most)
	return texture.NormalMap(side, side, func(u, v float64) float64 {
		_, relief := pattern(u, v)
		return relief / t.span
	})
}
