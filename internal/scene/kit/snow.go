package kit

import (
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	deepestSnow = 0.075 // m, on a broad, level face under the heaviest fall
	// The least Y of the normal of a face that holds snow, in the lightest fall and in the heaviest.
	flattestHold, steepestHold = 0.9, 0.42
)

// LaySnow adds a blanket of snow to whatever faces the sky in a mesh, from some height up, if the theme has
// snow. The heavier the fall, the thicker it lies and the steeper the faces that hold it. The mesh may be nil.
// Other meshes may shelter it.
func (b *Builder) LaySnow(m *mesh.Mesh, lowest float64, shelters ...*mesh.Mesh) {
	fall := b.Theme.Ground.Snow
	if fall == 0 || m == nil {
		return
	}
	caught := catchers(m, NewOverhead(append(shelters, m)...), lowest, flattestHold+(steepestHold-flattestHold)*fall)
	var out mesh.Builder
	drawBlanket(out.With(b.Materials.Snow()), caught, deepestSnow*fall)
	if blanket := out.Mesh(m.Name); blanket != nil {
		blanket.Weld()
		m.Parts = append(m.Parts, blanket.Parts...)
	}
}

// holdsSnow is false of leaves, cloth, water and lights, and of outcrops and hedges, which have snow of their own.
func holdsSnow(m *mesh.Material) bool {
	lit := m.Emissive != [3]float32{} || m.NightGlow != [3]float32{} || strings.HasPrefix(m.Name, trimName(0))
	snowed := m.Name == "snow" || strings.Contains(m.Name, "_rock") || strings.HasPrefix(m.Name, "hedge")
	return !lit && !snowed && !m.Blend && !m.DoubleSided && m.Cutoff == 0
}

// catchers returns the triangles of a mesh that are level enough for snow, and that some of it can fall on.
func catchers(m *mesh.Mesh, sky *Overhead, lowest, leastY float64) (all [][3]geom.Vec3) {
	const over, smallest = 0.004, 5e-5 // m; m²
	for _, part := range m.Parts {
		if !holdsSnow(part.Material) {
			continue
		}
		for indices := range slices.Chunk(part.Indices, 3) {
			t := cornersOf(part, indices)
			middle := t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3)
			open := func(corner geom.Vec3) bool {
				return math.IsInf(sky.Ceiling(middle.Lerp(corner, 0.8).Add(geom.Vec3{Y: over})), 1)
			}
			if mesh.Normal(t[:]).Y > leastY && middle.Y > lowest && geom.Plan(t[:]).Area() > smallest && slices.ContainsFunc(append(t[:], middle), open) {
				all = append(all, t)
			}
		}
	}
	return all
}

// A drift is what the triangles that meet at a corner make of the snow there.
type drift struct {
	normal  geom.Vec3 // their sum
	breadth float64   // m across the widest
	out     geom.Vec2 // away from the blanket; zero but on its rim
}

// drawBlanket raises some triangles by a depth, or less where they are narrow, and rounds their rim down.
func drawBlanket(pen mesh.Pen, triangles [][3]geom.Vec3, depth float64) {
	const heaped, rounding = 0.6, 0.35 // snow's greatest depth, in breadths; how far its rim draws in, in depths
	edges, drifts := map[[2]geom.Vec3]bool{}, map[geom.Vec3]drift{}
	for _, t := range triangles {
		for i, p := range t {
			edges[[2]geom.Vec3{p, t[(i+1)%3]}] = true
		}
	}
	onRim := func(t [3]geom.Vec3, i int) bool { return !edges[[2]geom.Vec3{t[(i+1)%3], t[i]}] }
	for _, t := range triangles {
		breadth := 2 * geom.Plan(t[:]).Area() / max(t[0].Dist(t[1]), t[1].Dist(t[2]), t[2].Dist(t[0]))
		for i, p := range t {
			d := drifts[p]
			d.normal, d.breadth = d.normal.Add(mesh.Normal(t[:])), max(d.breadth, breadth)
			for _, k := range []int{i, (i + 2) % 3} {
				if onRim(t, k) {
					d.out = d.out.Sub(t[(k+1)%3].Sub(t[k]).Plan().Unit().Left())
				}
			}
			drifts[p] = d
		}
	}
	top := func(p geom.Vec3) uint32 {
		d := drifts[p]
		deep, out := min(depth, heaped*d.breadth), d.out.Unit()
		return pen.Vertex(p.Add(out.Scale(-rounding*deep).At(deep)), d.normal.Unit().Add(out.Scale(rounding).At(0)), mesh.UV{})
	}
	foot := func(p geom.Vec3) uint32 { return pen.Vertex(p, drifts[p].out.Unit().At(rounding), mesh.UV{}) }
	for _, t := range triangles {
		tops := [3]uint32{top(t[0]), top(t[1]), top(t[2])}
		pen.Triangle(tops[0], tops[1], tops[2])
		for i, p := range t {
			if k := (i + 1) % 3; onRim(t, i) {
				pen.Quad(foot(p), foot(t[k]), tops[k], tops[i])
			}
		}
	}
}
