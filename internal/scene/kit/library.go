package kit

import (
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Materials is the library of materials for all that is built. Each is lazy, so a scene paints only
// the textures that it uses.
type Materials struct {
	// Building materials. Timber is solid wood, planks are boards side by side, stone is dressed,
	// and slate is stone with no joints.
	Timber, Planks, Masonry, Stone, Slate, Roof, Ridge, Plaster LazyMaterial
	Paving, Apron, Kerb                                         LazyMaterial
	// EndGrain is the rings of a sawn log, whose pith is in the middle of the texture.
	EndGrain LazyMaterial
	// The edgings of holes.
	RailTimber, RailEnds, RailStone, RailTurf, RailBlades LazyMaterial
	// Natural surfaces. They are grey, for vertex colours to tint; see [Recoloured].
	Crag, Sod LazyMaterial
	Snow      LazyMaterial
	// Grey building materials, for [Model.Coloured]. Ashlar is coursed blocks, freestone has no joints,
	// boards lie along U, and cloth is matt and has two sides, so it also serves for leaves.
	Ashlar, Freestone, Boards, Shingles, Cloth LazyMaterial
	// Dressing and Dome are freestone under names by which a theme changes them with its stone and its roofs.
	Dressing, Dome LazyMaterial
	// Boulder is Crag with no normal map, for small stones. It is grey too.
	Boulder  LazyMaterial
	coloured *sync.Map // the copies of grey materials, by name
	// Glass is an opaque pane: dark by day, and lit from within at night.
	Glass LazyMaterial
	// Plain colours. Paint is white, for a pen to tint.
	Paint, Ivory, Accent, Flag, Board, Metal, Dark, Brass, LampGlass LazyMaterial
	// Enamel is grey gloss paint that has worn unevenly, for [Model.Coloured].
	Enamel LazyMaterial
	// Flame glows yellow at a V of 1 and red at 0.
	Flame LazyMaterial
	// The surfaces of holes.
	Felt, Rough, Blades, Sand, Gravel, Ice, IceBed, Water, Mat LazyMaterial
	Marks                                                      []LazyMaterial              // of transporters
	obstacles                                                  map[[3]float64]LazyMaterial // by sRGB colour

	// Numerals are the digits on flags and on the roundels of signs.
	Numerals func() *Lettering
	// Chord is how far the side of something round may stray from its circle, in metres.
	Chord float64

	trims []LazyMaterial
}

const (
	brassColour = 0xe7bf65
	glossPaint  = 0.36 // a roughness
)

// How far the side of something round may stray from its circle, in metres: at arm's length, and in a
// download or a small picture.
const fineChord, coarseChord = 0.0035, 0.012

// Sides returns how many sides something round needs, to show no facets.
func (m *Materials) Sides(radius float64) int { return mesh.Sides(radius, m.Chord) }

// On returns a pen on a builder, whose round shapes show no facets and whose beams are bevelled.
func (m *Materials) On(b *mesh.Builder, material LazyMaterial) mesh.Pen {
	return b.With(material()).Within(m.Chord)
}

// newMaterials returns a library whose opaque textures have no more than some pixels a side.
func newMaterials(pixels int, compact bool, whole *theme.Theme) *Materials {
	type cacheKey struct {
		name, tables string
		pixels       int
	}
	tables := fmt.Sprint(whole.Built, whole.Rocks, whole.Ground) // all that the textures read of the theme
	textured := func(name string, s ProceduralTexture) LazyMaterial {
		s.Pixels = min(s.Pixels, pixels)
		material := s.material(name, func() []*image.NRGBA { return texture.Cached(cacheKey{name, tables, s.Pixels}, s.paint) })
		if compact {
			return evenlyRough(material, s.Roughness)
		}
		return material
	}
	// A normal map costs a tangent at every vertex. That is too much for relief that doesn't show, and in a
	// download for any that is faint.
	smooth := func(name string, s ProceduralTexture) LazyMaterial { return withoutRelief(textured(name, s)) }
	faint := func(name string, s ProceduralTexture) LazyMaterial {
		if compact {
			return smooth(name, s)
		}
		return textured(name, s)
	}
	t := whole.Built
	// Wear costs a UV at every vertex.
	glossy := func(m mesh.Material, colour theme.Colour) LazyMaterial {
		if compact {
			return Plain(m, texture.Linear(colour))
		}
		return worn(Plain(m, texture.Linear(colour)))
	}
	timber := smooth("timber", grain(t.Timber))
	ends := smooth("end_grain", endGrain(t.Timber))
	// The theme's rail is of timber or of stone, and the other edging borrows from the buildings.
	railTimber, railStone := smooth("rail_timber", grain(t.Rail)), faint("rail_stone", granite(meanColour(t.Paving).Mix(texture.Linear(whole.Rocks.Light), 0.5)))
	if t.Rail.Pattern != theme.Planks {
		railTimber, railStone = copyOf(timber, "rail_timber"), faint("rail_stone", granite(meanColour(t.Rail)))
	}
	ink, accent, board := t.Plaster, t.Accent, t.Metal
	chord := fineChord
	if compact || pixels < roughnessPixels {
		chord = coarseChord
	}
	freestone := faint("freestone", riven(texture.Grey(neutralGrey/0.9)))
	rock := textured("crag", crag(whole.Rocks))
	return &Materials{
		Timber:  timber,
		Planks:  textured("planks", planks(t.Timber)),
		Masonry: textured("masonry", pattern(t.Masonry, wallScale)),
		Stone:   smooth("stone", dressed(meanColour(t.Paving).Mix(texture.Linear(t.Plaster), 0.15).Mix(meanColour(t.Masonry), 0.2))),
		Slate:   faint("slate", riven(meanColour(t.Paving))),
		Ridge:   Plain(mesh.Material{Name: "ridge", Roughness: 0.85}, texture.Linear(t.Roof.Dark)),
		Roof:    textured("roof", pattern(t.Roof, 1)),
		Plaster: smooth("plaster", stucco(texture.Linear(t.Plaster))),
		Paving:  textured("paving", pattern(t.Paving, 1)),
		Apron:   textured("apron", setts(t)),
		Kerb:    smooth("kerb", dressed(texture.Linear(t.Kerb))),

		EndGrain:   ends,
		RailTimber: railTimber,
		RailEnds:   copyOf(ends, "rail_ends"),
		RailStone:  railStone,
		RailTurf:   smooth("rail_turf", longGrass(whole)),
		RailBlades: Plain(mesh.Material{Name: "rail_blades", Roughness: 0.9, DoubleSided: true}, turfColour(whole).Mul(texture.RGB{1.45, 1.3, 1.1})),

		Crag: rock,
		Sod:  sod(whole.Ground.Cover, pixels),
		Snow: Plain(mesh.Material{Name: "snow", Roughness: 0.8}, SnowColour()),

		Ashlar:    faint("ashlar", ashlar()),
		Freestone: freestone,
		Dressing:  copyOf(freestone, "dressing"),
		Dome:      copyOf(freestone, "dome"),
		Boards:    faint("boards", planks(greyFinish())),
		Shingles:  faint("shingles", shingles(greyFinish())),
		Boulder:   withoutRelief(func() mesh.TiledMaterial { return Renamed(rock(), "boulder") }),
		Cloth:     Plain(mesh.Material{Name: "cloth", Roughness: 0.9, DoubleSided: true}, texture.Grey(neutralGrey)),
		Glass:     windowGlass(),

		Paint:     Plain(mesh.Material{Name: "paint", Roughness: glossPaint}, texture.Grey(1)),
		Ivory:     Plain(mesh.Material{Name: "ivory", Roughness: glossPaint}, texture.Linear(ink)),
		Accent:    Plain(mesh.Material{Name: "accent", Roughness: signRoughness}, texture.Linear(accent)),
		Flag:      Plain(mesh.Material{Name: "flag", Roughness: signRoughness}, texture.Linear(accent)),
		Board:     Plain(mesh.Material{Name: "sign_board", Roughness: signRoughness}, texture.Linear(board)),
		Metal:     glossy(mesh.Material{Name: "metal", Roughness: 0.32}, t.Metal),
		Dark:      Plain(mesh.Material{Name: "dark", Roughness: 1}, texture.Grey(0.006)),
		Brass:     glossy(mesh.Material{Name: "brass", Roughness: 0.27, Metallic: 0.6}, brassColour),
		LampGlass: lampGlass(whole),
		Enamel:    smooth("enamel", enamel()),
		Flame:     flame(),

		Felt:     textured("felt", felt(t)),
		Rough:    faint("rough", mattedTurf(texture.Linear(t.Rough).Scale(1.1), 1)),
		Blades:   Plain(mesh.Material{Name: "rough_blades", Roughness: 0.9, DoubleSided: true}, texture.Linear(t.Rough).Mul(texture.RGB{3, 2.3, 1.5})),
		Sand:     textured("sand", rakedSand(texture.Linear(t.Sand))),
		Gravel:   textured("gravel", pebbles()),
		Ice:      translucent(mesh.Material{Name: "ice", Colour: [4]float32{0.72, 0.88, 0.96, 0.5}, Roughness: 0.1}, icePlates()),
		IceBed:   textured("ice_bed", cracks()),
		Water:    translucent(mesh.Material{Name: "hazard_water", Colour: [4]float32{0.005, 0.17, 0.3, 0.74}, Roughness: 0.08, Flow: [2]float32{0.05, 0.03}}, ripples()),
		Mat:      textured("tee_mat", ribbedRubber()),
		Marks:    markMaterials(),
		coloured: new(sync.Map),

		Numerals: sync.OnceValue(func() *Lettering {
			return newLettering("numerals", "0123456789", 128, inkOn(whole, accent, "flag"), groundOf(whole, accent, "numerals", "accent", "flag"))
		}),
		trims: trims(whole),
		Chord: chord,
	}
}

func markMaterials() []LazyMaterial {
	var marks []LazyMaterial
	for i, colour := range markColours() {
		marks = append(marks, Plain(mesh.Material{Name: fmt.Sprintf("mark_%d", i+1), Roughness: 0.4}, colour))
	}
	return marks
}

// mostObstacleColours is how many of a course's obstacles' colours have a material of their own.
const mostObstacleColours = 48

// forCourse returns the same materials, with one for each of the first few colours of a course's obstacles, since not
// every importer reads vertex colours.
func (m *Materials) forCourse(c *site.Course) *Materials {
	own := *m
	own.obstacles = map[[3]float64]LazyMaterial{}
	for _, h := range c.Holes {
		for _, o := range h.Objects {
			for _, f := range o.Faces {
				if own.obstacles[f.Colour] == nil && len(own.obstacles) < mostObstacleColours {
					packed := packedColour(f.Colour)
					plain := Plain(mesh.Material{Name: fmt.Sprintf("obstacle_%06x", uint32(packed)), Roughness: glossPaint}, texture.Linear(packed))()
					shared, _ := m.coloured.LoadOrStore(plain.Material.Name, plain)
					own.obstacles[f.Colour] = func() mesh.TiledMaterial { return shared.(mesh.TiledMaterial) }
				}
			}
		}
	}
	return &own
}

// Rationed reports whether some obstacle's colour may lack a material. Its look then depends on the other holes.
func (m *Materials) Rationed() bool { return len(m.obstacles) == mostObstacleColours }

// ObstaclePen returns a pen for a face of an obstacle.
func (m *Materials) ObstaclePen(b *mesh.Builder, colour [3]float64) mesh.Pen {
	if material := m.obstacles[colour]; material != nil {
		return b.With(material())
	}
	return b.With(m.Paint()).Tinted(linearOf(colour))
}

// Painted is [Materials.ObstaclePen] with the texture of weathered paint.
func (m *Model) Painted(colour [3]float64) mesh.Pen {
	if m.obstacles[colour] == nil {
		return m.In(m.Enamel).Tinted(texture.Tint(texture.Grey(neutralGrey), linearOf(colour)))
	}
	return m.Coloured(m.Enamel, packedColour(colour))
}

func packedColour(sRGB [3]float64) (packed theme.Colour) {
	for _, share := range sRGB {
		packed = packed<<8 | theme.Colour(math.Round(255*texture.Clamp(share)))
	}
	return packed
}

func linearOf(sRGB [3]float64) (linear texture.RGB) {
	for i, s := range sRGB {
		linear[i] = float32(srgb.Decode(texture.Clamp(s)))
	}
	return linear
}

func meanColour(f theme.Finish) texture.RGB {
	return texture.Linear(f.Dark).Mix(texture.Linear(f.Light), 0.5)
}
