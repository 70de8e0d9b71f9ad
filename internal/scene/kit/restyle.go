package kit

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Restyle gives some finished nodes the materials that the theme's artist asks for. It replaces the
// materials of their parts, and leaves alone those of imported models, and those that it has given before.
func (b *Builder) Restyle(nodes []*mesh.Node) {
	r := restyler{b, map[*mesh.Material]*style{}}
	for n := range mesh.All(nodes) {
		for _, part := range partsOf(n.Mesh) {
			if s := r.styleOf(part.Material); s != nil {
				s.apply(part)
			}
		}
	}
}

// partsOf returns the parts of a mesh, which may be nil, at all its levels of detail.
func partsOf(m *mesh.Mesh) []*mesh.Part {
	if m == nil {
		return nil
	}
	parts := slices.Clone(m.Parts)
	for _, level := range m.LODs {
		parts = append(parts, partsOf(level.Mesh)...)
	}
	return parts
}

// A restyler makes each changed material once.
type restyler struct {
	*Builder
	styles map[*mesh.Material]*style // nil for a material that stays as it is
}

type repainting struct {
	texture *mesh.Texture
	colour  theme.Colour
}

// A style is an artist's change, and the material that results.
type style struct {
	theme.Material
	result *mesh.Material
}

func (r restyler) styleOf(old *mesh.Material) *style {
	s, known := r.styles[old]
	if known {
		return s
	}
	if change, changed := ChangeTo(r.Theme, old.Name); changed && old.Authored == nil {
		// The result is filed under itself, with no style, since a shared mesh is met again.
		s = Shared(r.Builder, old, func() *style {
			s := r.newStyle(old, change)
			Shared(r.Builder, s.result, func() *style { return nil })
			return s
		})
	}
	r.styles[old] = s
	return s
}

func (r restyler) newStyle(old *mesh.Material, change theme.Material) *style {
	if old.Cutoff > 0 { // its texture is its outline, as with leaves and letters, and must stay in place
		if change.Texture != nil {
			change.Colour = new(theme.ColourOf(meanColourOf(change), 1))
		}
		change.Texture, change.NormalMap, change.RoughnessMap, change.GlowMap, change.Size = nil, nil, nil, nil, 0
	}
	s := &style{change, new(*old)}
	r.setColour(s.result, change)
	setFinish(s.result, change)
	setGlow(s.result, change)
	return s
}

func (r restyler) setColour(m *mesh.Material, change theme.Material) {
	colour := texture.Grey(1)
	if change.Colour != nil {
		colour = texture.Linear(*change.Colour)
	}
	switch {
	case change.Texture != nil:
		// The old relief and wear were those of the old pattern.
		m.Texture, m.NormalMap, m.Occlusion, m.RoughnessMap = change.Texture, nil, nil, nil
	case change.Colour == nil:
		return
	case m.Texture != nil && m.Cutoff == 0:
		// A factor can only darken, so the pattern is painted afresh.
		m.Texture = Shared(r.Builder, repainting{m.Texture, *change.Colour}, func() *mesh.Texture { return repaint(m.Texture, *change.Colour) })
		colour = texture.Grey(1)
	}
	m.Colour = colour.Alpha(m.Colour[3])
}

// repaint returns a texture with the light and shade of another, whose mean is a colour.
func repaint(old *mesh.Texture, colour theme.Colour) *mesh.Texture {
	img := old.Image
	width, height := img.Rect.Dx(), img.Rect.Dy()
	levels, sum := make([]float64, width*height), 0.0
	for i := range levels {
		levels[i] = linearAt(img, i).Luminance()
		sum += levels[i]
	}
	const darkest = 1e-6
	mean, want := max(sum/float64(len(levels)), darkest), texture.Linear(colour)
	painted := *old
	painted.Name += "_" + colour.String()[1:]
	painted.Image = texture.Paint(width, height, func(u, v float64) texture.RGB {
		return want.Scale(max(levels[int(v*float64(height))*width+int(u*float64(width))], darkest) / mean)
	})
	return &painted
}

func linearAt(img *image.NRGBA, pixel int) (c texture.RGB) {
	for k := range c {
		c[k] = float32(srgb.Decode(float64(img.Pix[4*pixel+k]) / math.MaxUint8))
	}
	return c
}

func setFinish(m *mesh.Material, change theme.Material) {
	if change.NormalMap != nil {
		m.NormalMap, m.NormalRepeat, m.Occlusion = change.NormalMap, 0, nil
	}
	if change.Roughness != nil {
		m.Roughness, m.RoughnessMap = float32(*change.Roughness), nil
	}
	if change.RoughnessMap != nil {
		m.RoughnessMap = change.RoughnessMap
		if change.Roughness == nil {
			m.Roughness = 1
		}
	}
	if change.Metallic != nil {
		m.Metallic = float32(*change.Metallic)
	}
}

// setGlow makes a material glow all day, unless it is one that lights up at dusk.
func setGlow(m *mesh.Material, change theme.Material) {
	atDusk := m.NightGlow != [3]float32{}
	glow := texture.Linear(change.Glow)
	switch {
	case change.Glow != 0:
	case change.GlowMap != nil:
		glow = texture.Grey(1)
	case atDusk && change.Colour != nil: // coloured glass gives coloured light
		glow = texture.Linear(*change.Colour).Scale(float64(slices.Max(m.NightGlow[:])))
	case atDusk:
		glow = m.NightGlow
	case change.GlowStrength > 0 && change.Colour != nil:
		glow = texture.Linear(*change.Colour)
	default:
		return
	}
	glow = glow.Scale(cmp.Or(change.GlowStrength, 1))
	m.EmissiveMap = cmp.Or(change.GlowMap, m.EmissiveMap)
	if atDusk {
		byDay := slices.Max(m.Emissive[:]) / slices.Max(m.NightGlow[:])
		m.NightGlow, m.Emissive = glow, glow.Scale(float64(byDay))
	} else {
		m.Emissive = glow
	}
}

// apply gives a part the style's material, with the UVs and the vertex colours that show it true.
func (s *style) apply(part *mesh.Part) {
	part.Material = s.result
	own := cmp.Or(s.Texture, s.NormalMap, s.RoughnessMap, s.GlowMap)
	if own != nil && part.UVs == nil {
		projectUVs(part)
	}
	if part.UVs != nil && (own != nil || s.Size > 0) {
		across, aspect := 1.0, 1.0
		if s.Size > 0 {
			across = repeatOf(part) / s.Size
		}
		if own != nil {
			aspect = float64(own.Image.Rect.Dx()) / float64(own.Image.Rect.Dy())
		}
		for i, uv := range part.UVs {
			part.UVs[i] = [2]float32{uv[0] * float32(across), uv[1] * float32(across*aspect)}
		}
	}
	if s.Texture != nil || s.Colour != nil {
		untint(part, s.Texture == nil)
	}
}

// untint takes the hue from a part's vertex colours. They keep the shadows of joints and pits, and
// may keep the tone that tells one piece from the next.
func untint(part *mesh.Part, keepTone bool) {
	const shadow = 0.27 // the brightest that is not a tone
	for i, c := range part.VertexColours {
		level := float64(slices.Max(c[:]))
		if level > shadow && !keepTone {
			level = 1
		}
		part.VertexColours[i] = texture.Grey(level)
	}
}

// repeatOf returns the metres that one repeat of a part's textures covers, on the median of its area.
func repeatOf(part *mesh.Part) float64 {
	type patch struct{ repeat, area float64 }
	var patches []patch
	rest := 0.0
	for t := range slices.Chunk(part.Indices, 3) {
		origin, a, b, c := mesh.Widen(part.Positions[t[0]]), part.UVs[t[0]], part.UVs[t[1]], part.UVs[t[2]]
		area := mesh.Widen(part.Positions[t[1]]).Sub(origin).Cross(mesh.Widen(part.Positions[t[2]]).Sub(origin)).Len()
		if mapped := math.Abs(float64(b[0]-a[0])*float64(c[1]-a[1]) - float64(b[1]-a[1])*float64(c[0]-a[0])); mapped > 0 {
			patches, rest = append(patches, patch{math.Sqrt(area / mapped), area}), rest+area/2
		}
	}
	slices.SortStableFunc(patches, func(a, b patch) int { return cmp.Compare(a.repeat, b.repeat) })
	for _, p := range patches {
		if rest -= p.area; rest <= 0 {
			// To the millimetre, so that two parts that meet agree.
			const perMetre = 1000
			return max(math.Round(p.repeat*perMetre), 1) / perMetre
		}
	}
	return 1
}

// projectUVs gives a part that has none UVs in metres, laid flat on each triangle.
func projectUVs(part *mesh.Part) {
	flat := mesh.Part{Material: part.Material}
	for t := range slices.Chunk(part.Indices, 3) {
		uv := mesh.Upright(mesh.Widen(part.Positions[t[0]]), mesh.Widen(part.Positions[t[1]]), mesh.Widen(part.Positions[t[2]]))
		for _, i := range t {
			at := uv(mesh.Widen(part.Positions[i]))
			flat.Indices, flat.UVs = append(flat.Indices, uint32(len(flat.Indices))), append(flat.UVs, [2]float32{float32(at.U), float32(at.V)})
			flat.Positions, flat.Normals = append(flat.Positions, part.Positions[i]), append(flat.Normals, part.Normals[i])
			if part.VertexColours != nil {
				flat.VertexColours = append(flat.VertexColours, part.VertexColours[i])
			}
			if part.Opacities != nil {
				flat.Opacities = append(flat.Opacities, part.Opacities[i])
			}
		}
	}
	*part = flat
	(&mesh.Mesh{Parts: []*mesh.Part{part}}).Weld()
}
