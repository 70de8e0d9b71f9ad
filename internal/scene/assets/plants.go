package assets

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Limits on the triangles that an artist's models draw, with a shared mesh counted each time.
const (
	manyTriangles  = 3_000_000 // past which pictures and pages are slow
	mostTriangles  = 40_000_000
	woodsTriangles = 1_500_000
)

// A load adds up what each model draws.
type load struct {
	paths           []string
	triangles, uses map[string]int
	total           int
}

func (l *load) add(c choice, m *mesh.Mesh) {
	if l.uses == nil {
		l.triangles, l.uses = map[string]int{}, map[string]int{}
	}
	if l.uses[c.Path]++; l.uses[c.Path] == 1 {
		l.paths = append(l.paths, c.Path)
	}
	count := measure.Count(m.Parts)
	l.triangles[c.Path], l.total = l.triangles[c.Path]+count, l.total+count
}

// weigh warns of a load that is slow to draw, and refuses one that is past the limit.
func (l *Library) weigh(what string, all load) error {
	if all.total <= manyTriangles {
		return nil
	}
	worst := slices.MaxFunc(all.paths, func(a, b string) int { return all.triangles[a] - all.triangles[b] })
	cause := fmt.Sprintf("%s stands %d times and draws %d of them. Simplify it, or give it coarser meshes whose names end in _LOD1 and _LOD2",
		worst, all.uses[worst], all.triangles[worst])
	if all.total > mostTriangles {
		return fmt.Errorf("the models of the %s draw %d triangles, past the limit of %d; %s", what, all.total, mostTriangles, cause)
	}
	l.warn("the models of the %s draw %d triangles, which will be slow; %s", what, all.total, cause)
	return nil
}

// A ladder holds each model's mesh from each of its levels of detail down.
type ladder map[*mesh.Mesh][]*mesh.Mesh

func (l ladder) of(m *mesh.Mesh) []*mesh.Mesh {
	if l[m] == nil {
		l[m] = []*mesh.Mesh{m}
		for i, lod := range m.LODs {
			if lod.Mesh != nil {
				l[m] = append(l[m], &mesh.Mesh{Name: fmt.Sprintf("%s_coarse_%d", m.Name, i+1), Parts: lod.Mesh.Parts, LODs: m.LODs[i+1:], Lights: m.Lights})
			}
		}
	}
	return l[m]
}

// Plants replaces the plants that have models. While those are over a budget of triangles, the ones that look
// smallest from the holes and the walkways step down through their levels of detail.
func (l *Library) Plants(b *kit.Builder, plants []kit.Placed, budget int) error {
	const viewingDistance = 2.5 // m, from an eye to a plant at the edge of a path
	type step struct {
		plant *kit.Placed
		to    *mesh.Mesh
		loss  float64 // how large the triangles would look
	}
	var steps []step
	chosen, levels := map[*kit.Placed]choice{}, ladder{}
	for i := range plants {
		p := &plants[i]
		c, ok := l.pick(p.Variant, p.Kind, p.Species.Layer)
		if !ok {
			continue
		}
		c = l.glowing(c, p.Species)
		c.stand(p, c.grown(p.Height, p.Radius))
		c.bed(p, b.Terrain)
		if chosen[p] = c; c.trueSize {
			p.Species = b.Theme.Variant(p.Species, p.Variant)
		}
		budget -= measure.Count(c.Mesh.Parts)
		size := p.Height / (b.Terrain.FromPlay.At(p.Foot.Plan()) + viewingDistance)
		for _, coarser := range levels.of(c.Mesh)[1:] {
			steps = append(steps, step{p, coarser, size * size / float64(measure.Count(coarser.Parts))})
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.loss, b.loss) })
	for _, s := range steps {
		if saved := measure.Count(s.plant.Mesh.Parts) - measure.Count(s.to.Parts); budget < 0 && saved > 0 {
			s.plant.Mesh, s.plant.Node.Mesh, budget = s.to, s.to, budget+saved
		}
	}
	var all load
	for i := range plants {
		if c, ok := chosen[&plants[i]]; ok {
			all.add(c, plants[i].Mesh)
		}
	}
	return l.weigh("plants", all)
}

// glowing returns a species' model, which after dark shines in its own colours as brightly as the species does.
func (l *Library) glowing(c choice, s theme.Species) choice {
	if s.Glow == 0 {
		return c
	}
	key := glowKey{c.Mesh, s.Name}
	if l.glows[key] == nil {
		l.glows[key] = withGlow(c.Mesh, s, map[*mesh.Material]*mesh.Material{})
	}
	c.Model.Model = new(*c.Model.Model)
	c.Mesh = l.glows[key]
	return c
}

type glowKey struct {
	mesh    *mesh.Mesh
	species string
}

// withGlow copies a mesh, which may be nil, since scenes share it. A material that gives light already keeps its own.
func withGlow(m *mesh.Mesh, s theme.Species, made map[*mesh.Material]*mesh.Material) *mesh.Mesh {
	if m == nil {
		return nil
	}
	lit := *m
	lit.Name, lit.Parts, lit.LODs = m.Name+"_"+s.Name, nil, slices.Clone(m.LODs)
	for _, part := range m.Parts {
		if made[part.Material] == nil {
			material := *part.Material
			if material.Name += "_" + s.Name; material.Emissive == [3]float32{} {
				material.NightGlow, material.EmissiveMap = texture.RGB(material.Colour[:3]).Scale(s.Glow), material.Texture
			}
			made[part.Material] = &material
		}
		copied := *part
		copied.Material = made[part.Material]
		lit.Parts = append(lit.Parts, &copied)
	}
	for i, level := range lit.LODs {
		lit.LODs[i].Mesh = withGlow(level.Mesh, s, made)
	}
	return &lit
}

// Woods returns the nodes of the trees on the horizon, with their coarsest models. If even those are too
// heavy, the farthest of them are left out.
func (l *Library) Woods(trees []kit.Placed) (nodes []*mesh.Node) {
	var replaced []*mesh.Node
	levels := ladder{}
	for _, p := range trees {
		c, ok := l.pick(p.Variant, p.Kind, p.Species.Layer)
		if !ok {
			nodes = append(nodes, p.Node)
			continue
		}
		c = l.glowing(c, p.Species)
		c.stand(&p, c.grown(p.Height, p.Radius))
		meshes := levels.of(c.Mesh)
		p.Node.Mesh, replaced = meshes[len(meshes)-1], append(replaced, p.Node)
	}
	slices.SortStableFunc(replaced, func(a, b *mesh.Node) int { return cmp.Compare(a.Position.Plan().Len(), b.Position.Plan().Len()) })
	left := woodsTriangles
	for _, n := range replaced {
		if left -= measure.Count(n.Mesh.Parts); left >= 0 {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
