package scene

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// legDepth is how far furniture goes on below its foot, so that on a slope no leg ends in the air.
const legDepth = 0.3 // m

// furniture returns a node for each prop that people made. Those of a kind and height share a mesh.
func (s *stage) furniture() (nodes []*mesh.Node) {
	draw := map[string]func(*model, float64){
		prop.Sign: (*model).drawSign, prop.Bench: (*model).drawBench, prop.Lamp: lampOf(s.theme.Built.Lamp), prop.Bin: (*model).drawBin,
	}
	meshes, counts := map[string]*mesh.Mesh{}, map[string]int{}
	for _, p := range s.course.Props {
		if draw[p.Kind] == nil {
			continue
		}
		shape := fmt.Sprintf("%s_%.0fcm", p.Kind, 100*p.Height)
		if meshes[shape] == nil {
			m := &model{kit: s.kit}
			draw[p.Kind](m, p.Height)
			meshes[shape] = m.Mesh(shape)
		}
		counts[p.Kind]++
		foot := p.Position.Plan()
		node := &mesh.Node{Name: fmt.Sprintf("%s_%02d", p.Kind, counts[p.Kind]), Mesh: meshes[shape], Position: foot.At(s.land.heightAt(foot)), Rotation: pose.Yaw(p.Heading)}
		if i := slices.IndexFunc(s.course.Holes, func(h course.Hole) bool { return h.Number == p.Hole }); p.Kind == prop.Sign && i >= 0 {
			m := &model{kit: s.kit}
			m.writeSign(s.course.Holes[i], p.Height)
			node.Extras, node.Children = map[string]any{"hole": p.Hole}, nodeOf(node.Name+"_text", &m.Builder)
		}
		nodes, s.placedFurniture = append(nodes, node), append(s.placedFurniture, placedProp(p, node))
	}
	return nodes
}

// drawBench draws slats on two iron frames.
func (m *model) drawBench(height float64) {
	const length, seat, iron, slat, thickness = 1.36, 0.44, 0.036, 0.095, 0.03 // m
	timber, metal := m.in(m.timber), m.in(m.metal)
	for i := range 4 {
		z := 0.2 - 0.11*float64(i)
		timber.Shifted(mesh.UV{V: z}).Beam(at(-length/2, seat, z), at(length/2, seat, z), slat, thickness)
	}
	low, high := at(0, seat, -0.2), at(0, height-0.01, -0.28)
	for _, share := range []float64{0.3, 0.58, 0.86} {
		p, up, out := low.Lerp(high, share), high.Sub(low).Unit().Scale(slat/2), at(0, 0, thickness)
		end := func(x float64) facet {
			p := p.Add(at(x, 0, iron/2))
			return facet{p.Sub(up), p.Add(up), p.Add(up).Add(out), p.Sub(up).Add(out)}
		}
		timber.Shifted(mesh.UV{V: share}).Loft(end(-length/2), end(length/2))
	}
	for _, x := range []float64{0.1 - length/2, length/2 - 0.1} {
		aside := at(x, 0, 0)
		metal.Beam(at(x, -legDepth, 0.25), at(x, seat+0.2, 0.22), iron, iron)
		metal.Beam(at(x, -legDepth, -0.3), low.Add(aside), iron, iron)
		metal.Beam(low.Add(aside), high.Add(aside), iron+0.004, iron)
		metal.Beam(at(x, seat-0.03, -0.2), at(x, seat-0.03, 0.225), iron-0.006, iron)
		metal.Beam(at(x, seat+0.21, -0.24), at(x, seat+0.21, 0.26), iron+0.014, 0.024)
	}
}

// drawBin draws a drum of staves with iron hoops.
func (m *model) drawBin(height float64) {
	const radius, staves = 0.19, 12 // m, a count
	rim := flat(regular(at(0, 0, 0).Plan(), radius, staves, 0), height-0.02)
	for i := range staves {
		a, b := rim[i], rim[(i+1)%staves]
		m.in(m.timber).Shaded(1-0.22*float64(i%2)).Grained(at(0, 1, 0), a, a.Plan().At(-legDepth), b.Plan().At(-legDepth), b)
	}
	const hoop = radius + 0.008
	metal := m.in(m.metal)
	metal.Lathe(at(0, 0.12, 0), staves, ring(radius, 0), ring(hoop, 0), ring(hoop, 0.04), ring(radius, 0.04))
	metal.Lathe(at(0, height, 0), staves, ring(radius, -0.07), ring(hoop, -0.07), ring(hoop, -0.015), ring(0.12, 0), ring(0.12, -0.12))
	m.in(m.dark).Lathe(at(0, height-0.12, 0), staves, ring(0.12, 0), ring(0, 0))
}
