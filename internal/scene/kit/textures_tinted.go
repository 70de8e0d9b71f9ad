package kit

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// AshlarCourse is the height of a course of [Materials.Ashlar], in metres. One starts at the floor.
const AshlarCourse = 0.24

// Coloured returns a pen that gives one of the grey materials a colour, such as 0xc9b797. Each colour has
// its own copy of the material, with the same textures, since not every importer reads vertex colours.
func (m *Model) Coloured(material LazyMaterial, colour theme.Colour) mesh.Pen {
	grey := material()
	tiled := Renamed(grey, fmt.Sprintf("%s_%06x", grey.Material.Name, uint32(colour)))
	tint := texture.Tint(texture.Grey(neutralGrey), texture.Linear(colour))
	for i := range tint {
		tiled.Material.Colour[i] *= tint[i]
	}
	shared, _ := m.coloured.LoadOrStore(tiled.Material.Name, tiled)
	return m.With(shared.(mesh.TiledMaterial)).Within(m.Chord)
}

// greyFinish is a finish whose mean is about neutralGrey.
func greyFinish() theme.Finish { return theme.Finish{Dark: 0xcecece, Light: 0xebebeb, Joint: 0x858585} }

// enamel is grey paint, a little uneven in tone.
func enamel() ProceduralTexture {
	return ProceduralTexture{64, 0.6, glossPaint, func(u, v float64) (texture.RGB, float64) {
		m := mottle(u, v)
		return texture.Grey(neutralGrey).Scale(m), 0.001 * m
	}}
}

// ashlar is grey blocks of uneven length in level courses, with worn edges.
func ashlar() ProceduralTexture {
	const rows, cols, span = 8, 4, 8 * AshlarCourse
	return ProceduralTexture{256, span, 0.9, func(u, v float64) (texture.RGB, float64) {
		row, down := split(v, rows)
		start := u + float64(row%2)/(2*cols) + 0.06*texture.Hash(51, row, 0)
		col, along := split(start+0.035*math.Sin(2*math.Pi*(2*start+texture.Hash(52, row, 0))), cols)
		m := mottle(u, v)
		edge := span*min(min(along, 1-along)/cols, min(down, 1-down)/rows) + 0.07*(m-1)
		tone, warmth := 0.78+0.42*texture.Hash(53, col, row), float32(0.1*(texture.Hash(54, col, row)-0.5))
		colour := texture.RGB{1 + warmth, 1, 1 - warmth}.Scale(neutralGrey * tone * m)
		return colour.Scale(0.5 + 0.5*texture.Step(0.002, 0.014, edge)), 0.009*texture.Step(0, 0.03, edge) + 0.012*m
	}}
}
