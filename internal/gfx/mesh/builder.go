package mesh

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Builder gathers triangles into one part for each material. The zero Builder is ready to use.
type Builder struct {
	parts  []*Part // in order of first use
	lights []Light
}

// A TiledMaterial is a material, and the size at which its textures repeat.
type TiledMaterial struct {
	Material *Material
	Span     float64 // m that one repeat of the textures covers; 0 means 1
}

// A Pen adds shapes in one material to a Builder. Shapes take their UVs from lengths in metres, so
// that no texture is stretched. The methods that return a Pen leave their receiver as it was.
type Pen struct {
	part     *Part
	span     float64
	offset   UV
	colour   [3]float32
	opacity  float32
	origin   geom.Vec3
	sin, cos float64
	chord    float64
}

// A UV is a place on a surface, in metres to the right of and down its texture.
type UV struct{ U, V float64 }

// Pen returns a pen whose textures repeat every metre.
func (b *Builder) Pen(m *Material) Pen {
	return Pen{part: b.part(m), span: 1, colour: white(), opacity: 1, cos: 1}
}

// With returns a pen for a tiled material.
func (b *Builder) With(m TiledMaterial) Pen { return b.Pen(m.Material).Span(m.Span) }

func white() [3]float32 { return [3]float32{1, 1, 1} }

func (b *Builder) part(m *Material) *Part {
	for _, p := range b.parts {
		if p.Material == m {
			return p
		}
	}
	b.parts = append(b.parts, &Part{Material: m})
	return b.parts[len(b.parts)-1]
}

// Mesh returns what has been built, or nil if that is nothing.
func (b *Builder) Mesh(name string) *Mesh {
	m := &Mesh{Name: name, Lights: b.lights}
	for _, p := range b.parts {
		if len(p.Indices) > 0 {
			m.Parts = append(m.Parts, p)
		}
	}
	if len(m.Parts) == 0 {
		return nil
	}
	return m
}

// Add copies in another mesh: scaled evenly, then turned about Y, then moved.
func (b *Builder) Add(m *Mesh, position geom.Vec3, heading, scale float64) {
	for _, from := range m.Parts {
		pen := b.Pen(from.Material).Placed(position, heading)
		first := uint32(len(pen.part.Positions))
		for i, p := range from.Positions {
			var uv UV
			if from.UVs != nil {
				uv = UV{float64(from.UVs[i][0]), float64(from.UVs[i][1])}
			}
			if from.VertexColours != nil {
				pen.colour = from.VertexColours[i]
			}
			if from.Opacities != nil {
				pen.opacity = from.Opacities[i]
			}
			pen.Vertex(Widen(p).Scale(scale), Widen(from.Normals[i]), uv)
		}
		for _, i := range from.Indices {
			pen.part.Indices = append(pen.part.Indices, first+i)
		}
	}
}

// Span returns a pen whose textures repeat every so many metres.
func (p Pen) Span(metres float64) Pen {
	if metres > 0 {
		p.span = metres
	}
	return p
}

// Within returns a pen whose round shapes stray from their circles by no more than some metres, whatever
// few sides they are asked for. With 0 they have just those sides.
func (p Pen) Within(chord float64) Pen {
	p.chord = chord
	return p
}

// Shifted returns a pen that starts elsewhere in its textures, so that copies of a shape differ.
func (p Pen) Shifted(by UV) Pen {
	p.offset = UV{p.offset.U + by.U, p.offset.V + by.V}
	return p
}

// Tinted returns a pen with a linear vertex colour, which multiplies the material's.
func (p Pen) Tinted(colour [3]float32) Pen {
	p.colour = colour
	return p
}

// Shaded returns a pen whose vertex colour is multiplied by a share from 0 to 1.
func (p Pen) Shaded(share float64) Pen {
	for i := range p.colour {
		p.colour[i] *= float32(share)
	}
	return p
}

// Faded returns a pen whose vertex alpha is multiplied by a share from 0 to 1.
func (p Pen) Faded(share float64) Pen {
	p.opacity *= float32(share)
	return p
}

// Placed returns a pen whose shapes are turned about Y and moved, before any placing that p does.
func (p Pen) Placed(position geom.Vec3, heading float64) Pen {
	sin, cos := math.Sincos(heading)
	p.origin = p.turned(position).Add(p.origin)
	p.sin, p.cos = p.sin*cos+p.cos*sin, p.cos*cos-p.sin*sin
	return p
}

func (p Pen) turned(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: v.X*p.cos + v.Z*p.sin, Y: v.Y, Z: v.Z*p.cos - v.X*p.sin}
}

// Vertex adds a vertex and returns its index. The normal may have any length; a zero one points up.
func (p Pen) Vertex(position, normal geom.Vec3, uv UV) uint32 {
	part := p.part
	if normal = normal.Unit(); normal == (geom.Vec3{}) {
		normal.Y = 1
	}
	if part.Opacities == nil && p.opacity != 1 {
		part.Opacities = slices.Repeat([]float32{1}, len(part.Positions))
	}
	if part.Opacities != nil {
		part.Opacities = append(part.Opacities, p.opacity)
	}
	if part.VertexColours == nil && (p.colour != white() || p.opacity != 1) {
		part.VertexColours = make([][3]float32, len(part.Positions), cap(part.Positions))
		for i := range part.VertexColours {
			part.VertexColours[i] = white()
		}
	}
	if part.VertexColours != nil {
		part.VertexColours = append(part.VertexColours, p.colour)
	}
	if m := part.Material; m.Texture != nil || m.NormalMap != nil || m.RoughnessMap != nil || m.EmissiveMap != nil {
		part.UVs = append(part.UVs, [2]float32{float32((uv.U + p.offset.U) / p.span), float32((uv.V + p.offset.V) / p.span)})
	}
	part.Positions = append(part.Positions, Narrow(p.turned(position).Add(p.origin)))
	part.Normals = append(part.Normals, Narrow(p.turned(normal)))
	return uint32(len(part.Positions) - 1)
}

// Triangle joins three vertices, counter-clockwise from the front. One with no area is left out.
func (p Pen) Triangle(a, b, c uint32) {
	const leastArea = 1e-10 // m²
	at := p.part.Positions
	if origin := Widen(at[a]); Widen(at[b]).Sub(origin).Cross(Widen(at[c]).Sub(origin)).Len() > 2*leastArea {
		p.part.Indices = append(p.part.Indices, a, b, c)
	}
}

// Quad joins four vertices, counter-clockwise from the front.
func (p Pen) Quad(a, b, c, d uint32) {
	p.Triangle(a, b, c)
	p.Triangle(a, c, d)
}
