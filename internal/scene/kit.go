package scene

import (
	"fmt"
	"math"
	"sync"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A finisher returns a finish, painting its textures the first time that it is called.
type finisher = func() mesh.TiledMaterial

// A kit holds the materials of all that people made. A course pays only for those that it uses.
type kit struct {
	// Building materials. Timber is solid wood, planks are boards side by side, stone is dressed,
	// and slate is stone with no joints.
	timber, planks, masonry, stone, slate, roof, ridge, plaster finisher
	paving, apron, kerb, rail                                   finisher
	// Plain colours. Paint is white, for a pen to tint.
	paint, ivory, accent, board, metal, dark, brass, lampGlass finisher
	// The surfaces of holes.
	felt, rough, blades, sand, gravel, ice, iceBed, water, mat finisher
	marks                                                      []finisher              // of transporters
	obstacles                                                  map[[3]float64]finisher // by sRGB colour

	flagLetters, signLetters, gateLetters func() *lettering

	// The ground's finishes depend on the whole stage, which paints them for the first piece that asks.
	ground        [2]mesh.TiledMaterial
	groundPainted sync.Once
}

func newKit(c *course.Course, whole *theme.Theme) *kit { return newKitWithin(math.MaxInt, c, whole) }

// newKitWithin returns a kit whose opaque textures have no more than some pixels a side.
func newKitWithin(pixels int, c *course.Course, whole *theme.Theme) *kit {
	laid := func(name string, s swatch) finisher {
		s.pixels = min(s.pixels, pixels)
		return laid(name, s)
	}
	t := whole.Built
	rail := laid("rail", grain(t.Rail))
	if t.Rail.Pattern != theme.Planks {
		rail = laid("rail", dressed(midway(t.Rail)))
	}
	ink, accent, board := t.Plaster, t.Accent, t.Metal
	return &kit{
		timber:  laid("timber", grain(t.Timber)),
		planks:  laid("planks", planks(t.Timber)),
		masonry: laid("masonry", pattern(t.Masonry, wallScale)),
		stone:   laid("stone", dressed(midway(t.Paving).Mix(texture.Linear(t.Plaster), 0.15).Mix(midway(t.Masonry), 0.2))),
		slate:   laid("slate", riven(midway(t.Paving))),
		ridge:   plain(mesh.Material{Name: "ridge", Roughness: 0.85}, texture.Linear(t.Roof.Dark)),
		roof:    laid("roof", pattern(t.Roof, 1)),
		plaster: laid("plaster", stucco(texture.Linear(t.Plaster))),
		paving:  laid("paving", pattern(t.Paving, 1)),
		apron:   laid("apron", setts(t)),
		kerb:    laid("kerb", dressed(texture.Linear(t.Kerb))),
		rail:    rail,

		paint:     plain(mesh.Material{Name: "paint", Roughness: 0.6}, texture.Grey(1)),
		ivory:     plain(mesh.Material{Name: "ivory", Roughness: 0.6}, texture.Linear(ink)),
		accent:    plain(mesh.Material{Name: "accent", Roughness: signRoughness}, texture.Linear(accent)),
		board:     plain(mesh.Material{Name: "sign_board", Roughness: signRoughness}, texture.Linear(board)),
		metal:     plain(mesh.Material{Name: "metal", Roughness: 0.45}, texture.Linear(t.Metal)),
		dark:      plain(mesh.Material{Name: "dark", Roughness: 1}, texture.Grey(0.006)),
		brass:     plain(mesh.Material{Name: "brass", Roughness: 0.35, Metallic: 0.4}, texture.RGB{0.8, 0.52, 0.13}),
		lampGlass: plain(mesh.Material{Name: "lamp_glass", Roughness: 0.25, Emissive: [3]float32{0.6, 0.42, 0.16}}, texture.RGB{0.9, 0.8, 0.55}),

		felt:      laid("felt", felt(t)),
		rough:     laid("rough", thicket(texture.Linear(t.Rough).Scale(1.1), 1)),
		blades:    plain(mesh.Material{Name: "rough_blades", Roughness: 0.9, DoubleSided: true}, texture.Linear(t.Rough).Mul(texture.RGB{3, 2.3, 1.5})),
		sand:      laid("sand", rakedSand(texture.Linear(t.Sand))),
		gravel:    laid("gravel", pebbles()),
		ice:       sheet(mesh.Material{Name: "ice", Colour: [4]float32{0.72, 0.88, 0.96, 0.5}, Roughness: 0.1}, facets()),
		iceBed:    laid("ice_bed", cracks()),
		water:     sheet(mesh.Material{Name: "hazard_water", Colour: [4]float32{0.005, 0.17, 0.3, 0.74}, Roughness: 0.08, Flow: [2]float32{0.05, 0.03}}, ripples()),
		mat:       laid("tee_mat", ribbedRubber()),
		marks:     markFinishes(),
		obstacles: obstacleFinishes(c),

		flagLetters: sync.OnceValue(func() *lettering { return newLettering("numerals", "0123456789", 128, ink, accent) }),
		signLetters: sync.OnceValue(func() *lettering { return newLettering("sign_letters", signText(c), 64, ink, board) }),
		gateLetters: sync.OnceValue(func() *lettering { return newLettering("gate_letters", gateName(c), 128, ink, board) }),
	}
}

func markFinishes() []finisher {
	var marks []finisher
	for i, colour := range markColours() {
		marks = append(marks, plain(mesh.Material{Name: fmt.Sprintf("mark_%d", i+1), Roughness: 0.4}, colour))
	}
	return marks
}

// obstacleFinishes gives the first few colours of a course's obstacles a material each, since not
// every importer reads tints.
func obstacleFinishes(c *course.Course) map[[3]float64]finisher {
	const most = 48
	finishes := map[[3]float64]finisher{}
	for _, h := range c.Holes {
		for _, o := range h.Objects {
			for _, f := range o.Faces {
				if finishes[f.Colour] == nil && len(finishes) < most {
					finishes[f.Colour] = plain(mesh.Material{Name: fmt.Sprintf("obstacle_%d", len(finishes)+1), Roughness: 0.65}, decoded(f.Colour))
				}
			}
		}
	}
	return finishes
}

// coloured returns a pen for a face of an obstacle.
func (k *kit) coloured(b *mesh.Builder, colour [3]float64) mesh.Pen {
	if finish := k.obstacles[colour]; finish != nil {
		return b.With(finish())
	}
	return b.With(k.paint()).Tinted(decoded(colour))
}

func decoded(sRGB [3]float64) (linear texture.RGB) {
	for i, s := range sRGB {
		linear[i] = float32(srgb.Decode(texture.Clamp(s)))
	}
	return linear
}

// A swatch describes a pair of textures that tile.
type swatch struct {
	pixels    int     // a side
	span      float64 // m a side
	roughness float32
	// at returns the colour and the relief, in metres, at a place from 0 to 1 each way.
	at func(u, v float64) (texture.RGB, float64)
}

// laid returns the finisher of an opaque, textured material.
func laid(name string, s swatch) finisher {
	return sync.OnceValue(func() mesh.TiledMaterial {
		colours, normals := texture.PaintRelief(s.pixels, s.pixels, func(u, v float64) (texture.RGB, float64) {
			colour, relief := s.at(u, v)
			return colour, relief / s.span
		})
		return mesh.TiledMaterial{Span: s.span, Material: &mesh.Material{
			Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: s.roughness,
			Texture:   &mesh.Texture{Name: name, Image: colours, Lossy: true},
			NormalMap: &mesh.Texture{Name: name + "_normals", Image: normals},
		}}
	})
}

// sheet returns the finisher of a translucent material, which takes only its relief from a swatch.
func sheet(m mesh.Material, s swatch) finisher {
	return sync.OnceValue(func() mesh.TiledMaterial {
		m.Blend = true
		m.NormalMap = &mesh.Texture{Name: m.Name + "_normals", Image: texture.NormalMap(s.pixels, s.pixels, func(u, v float64) float64 {
			_, relief := s.at(u, v)
			return relief / s.span
		})}
		return mesh.TiledMaterial{Material: &m, Span: s.span}
	})
}

// plain returns the finisher of an opaque material with no textures.
func plain(m mesh.Material, colour texture.RGB) finisher {
	m.Colour = [4]float32{min(colour[0], 1), min(colour[1], 1), min(colour[2], 1), 1}
	return func() mesh.TiledMaterial { return mesh.TiledMaterial{Material: &m} }
}

func midway(f theme.Finish) texture.RGB {
	return texture.Linear(f.Dark).Mix(texture.Linear(f.Light), 0.5)
}
