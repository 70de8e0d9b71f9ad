// Package measure finds the size and the shape of a mesh that was not built to known measurements.
//
// A mesh is measured at every level of detail, since any of them may be drawn.
package measure

import (
	"iter"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/srgb"
)

// Triangles yields the corners of each triangle of some parts.
func Triangles(parts ...*mesh.Part) iter.Seq[[3]geom.Vec3] {
	return func(yield func([3]geom.Vec3) bool) {
		for _, part := range parts {
			for t := range slices.Chunk(part.Indices, 3) {
				if !yield([3]geom.Vec3{mesh.Widen(part.Positions[t[0]]), mesh.Widen(part.Positions[t[1]]), mesh.Widen(part.Positions[t[2]])}) {
					return
				}
			}
		}
	}
}

// Count returns how many triangles some parts have.
func Count(parts []*mesh.Part) (triangles int) {
	for _, part := range parts {
		triangles += len(part.Indices) / 3
	}
	return triangles
}

// Below yields the corners of as much of a mesh as lies at or under a level, which may be infinite.
func Below(m *mesh.Mesh, level float64) iter.Seq[geom.Vec3] {
	return func(yield func(geom.Vec3) bool) {
		for t := range Triangles(slices.Concat(m.Levels()...)...) {
			for i, a := range t {
				if a.Y > level {
					continue
				}
				if !yield(a) {
					return
				}
				for _, b := range [...]geom.Vec3{t[(i+1)%3], t[(i+2)%3]} {
					if b.Y > level && !yield(a.Lerp(b, (level-a.Y)/(b.Y-a.Y))) {
						return
					}
				}
			}
		}
	}
}

// A Box is upright, with its sides along the axes.
type Box struct{ Min, Max geom.Vec3 }

// BoxOf returns the least box round some points, or the zero Box if there are none.
func BoxOf(points iter.Seq[geom.Vec3]) (b Box) {
	first := true
	for p := range points {
		if first {
			b, first = Box{p, p}, false
		}
		b.Min = geom.Vec3{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y), Z: min(b.Min.Z, p.Z)}
		b.Max = geom.Vec3{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y), Z: max(b.Max.Z, p.Z)}
	}
	return b
}

// Bounds returns the least box round a mesh.
func Bounds(m *mesh.Mesh) Box { return BoxOf(Below(m, math.Inf(1))) }

// Size returns the lengths of the box's sides.
func (b Box) Size() geom.Vec3 { return b.Max.Sub(b.Min) }

// Centre returns the middle of the box.
func (b Box) Centre() geom.Vec3 { return b.Min.Lerp(b.Max, 0.5) }

// Scaled returns the box, scaled about the origin by a factor over 0.
func (b Box) Scaled(by float64) Box { return Box{b.Min.Scale(by), b.Max.Scale(by)} }

// HalfPlan returns how far the box reaches from the origin along X and along Z, to either side.
func (b Box) HalfPlan() geom.Vec2 {
	return geom.Vec2{X: max(-b.Min.X, b.Max.X), Z: max(-b.Min.Z, b.Max.Z)}
}

// Reach returns how far in plan from the origin a mesh goes, at or under a level.
func Reach(m *mesh.Mesh, level float64) float64 {
	square := 0.0
	for p := range Below(m, level) {
		square = max(square, p.Plan().Dot(p.Plan()))
	}
	return math.Sqrt(square)
}

// An Opening is a way through a mesh along Z, centred on X = 0.
type Opening struct{ Width, Sill, Top float64 }

// Blocks reports whether any of a mesh stands in an opening, once the mesh is scaled.
func Blocks(m *mesh.Mesh, scale float64, o Opening) bool {
	way := geom.Bounds(geom.Vec2{X: -o.Width / 2, Z: o.Sill}, geom.Vec2{X: o.Width / 2, Z: o.Top})
	outline, elevation := way.Polygon(), make(geom.Polygon, 3)
	for t := range Triangles(slices.Concat(m.Levels()...)...) {
		for i, p := range t {
			elevation[i] = geom.Vec2{X: p.X, Z: p.Y}.Scale(scale)
		}
		if way.Overlaps(geom.Bounds(elevation...)) && outline.Gap(elevation) == 0 {
			return true
		}
	}
	return false
}

// Colour returns the mean linear colour of a part, from its texture at its vertices.
func Colour(part *mesh.Part) (mean [3]float64) {
	const samples = 64 // triangles
	m, weight := part.Material, 0.0
	for at := 0; at < len(part.Indices); at += 3 * (1 + len(part.Indices)/3/samples) {
		colour, alpha := texel(part, part.Indices[at:at+3])
		for k := range mean {
			if part.VertexColours != nil {
				colour[k] *= float64(part.VertexColours[part.Indices[at]][k])
			}
			mean[k] += alpha * colour[k] * float64(m.Colour[k])
		}
		weight += alpha
	}
	for k := range mean {
		mean[k] /= weight
	}
	return mean
}

// texel returns the linear colour of a part's texture in the middle of a triangle, and a weight that is its alpha but never 0.
func texel(part *mesh.Part, corners []uint32) (colour [3]float64, weight float64) {
	if part.Material.Texture == nil || part.UVs == nil {
		return [3]float64{1, 1, 1}, 1
	}
	var u, v float64
	for _, i := range corners {
		u, v = u+float64(part.UVs[i][0])/3, v+float64(part.UVs[i][1])/3
	}
	img := part.Material.Texture.Image
	c := img.NRGBAAt(int((u-math.Floor(u))*float64(img.Rect.Dx())), int((v-math.Floor(v))*float64(img.Rect.Dy())))
	for k, channel := range [...]uint8{c.R, c.G, c.B} {
		colour[k] = srgb.Decode(float64(channel) / math.MaxUint8)
	}
	return colour, float64(c.A) + 0.01
}
