package land

import (
	"fmt"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// A drawnSquare is the surface of one square, and the edges of its coats. Either may be nil.
type drawnSquare struct{ body, fringe *mesh.Mesh }

// Ground returns the land's surface, the edges of its coats, and the block of earth that it lies on.
func (l *Land) Ground() []*mesh.Node {
	squares, normals := l.squares(), l.groundNormals()
	mapped := kit.Shared(l.Builder, key{kind: "far ground"}, l.farGround)
	drawn := make([]drawnSquare, squares.Count())
	parallel.Each(len(drawn), func(i int) {
		sheet := l.sheetOf(squares.Triangles(i), normals)
		drawn[i] = kit.Reuse(l.Builder, key{"surface", i}, sheet.digest(), kit.Painted|kit.Distance|kit.Built, func() (drawnSquare, geom.Rect) {
			const wallBlur = 0.3 // m
			return l.drawSquare(sheet, mapped), squares.Area(i).Grow(wallBlur)
		})
	})
	coloured := sync.OnceValue(func() *mesh.Material { return l.withColourMap(mapped.Material) })
	var bodies, fringes []*mesh.Mesh
	for _, d := range drawn {
		bodies, fringes = append(bodies, withMaterial(d.body, mapped.Material, coloured)), append(fringes, d.fringe)
	}
	nodes := l.joined("ground", bodies)
	// The group has no mesh of its own, and so gets no collider.
	if fringe := l.joined("ground_edges", fringes); fringe != nil {
		nodes = append(nodes, &mesh.Node{Name: "ground_decals", Children: fringe})
	}
	return append(nodes, l.earthBlock()...)
}

// A sheet is some of the terrain's triangles, with their own list of vertices.
type sheet struct {
	vertices  [][2]geom.Vec3 // the position and the normal
	triangles [][3]uint32
}

func (l *Land) sheetOf(indices []uint32, normals []geom.Vec3) (s sheet) {
	own := make(map[uint32]uint32, len(indices)/4)
	for t := range slices.Chunk(indices, 3) {
		for k, v := range t {
			index, known := own[v]
			if !known {
				index = uint32(len(s.vertices))
				own[v], s.vertices = index, append(s.vertices, [2]geom.Vec3{l.Terrain.Mesh.Vertices[v], normals[v]})
			}
			t[k] = index
		}
		s.triangles = append(s.triangles, [3]uint32(t))
	}
	return s
}

var sheetSeed = maphash.MakeSeed()

// digest returns a hash that tells sheets apart.
func (s sheet) digest() uint64 {
	var h maphash.Hash
	h.SetSeed(sheetSeed)
	for _, v := range s.vertices {
		maphash.WriteComparable(&h, v)
	}
	for _, t := range s.triangles {
		maphash.WriteComparable(&h, t)
	}
	return h.Sum64()
}

func (l *Land) drawSquare(from sheet, mapped mesh.TiledMaterial) drawnSquare {
	_, changed := l.Theme.Material(coverName)
	s := &surface{
		Land: l, midpoints: map[[2]uint32]uint32{}, placed: map[placement]uint32{}, coarseness: l.coarseness(), mapped: mapped, ownCover: changed,
		vertices: make([]groundVertex, 0, len(from.vertices)),
	}
	s.steep.surface = s
	for _, v := range from.vertices {
		s.add(v[0], v[1])
	}
	for _, t := range s.refined(from.triangles) {
		s.draw(t)
	}
	return drawnSquare{s.body.Mesh("ground"), s.fringe.Mesh("ground_edges")}
}

// withMaterial returns a mesh, which may be nil, with another material in place of one.
func withMaterial(m *mesh.Mesh, old *mesh.Material, other func() *mesh.Material) *mesh.Mesh {
	if m == nil {
		return nil
	}
	i := slices.IndexFunc(m.Parts, func(p *mesh.Part) bool { return p.Material == old })
	if i < 0 {
		return m
	}
	changed, part := &mesh.Mesh{Name: m.Name, Parts: slices.Clone(m.Parts)}, *m.Parts[i]
	part.Material, changed.Parts[i] = other(), &part
	return changed
}

// joined returns one node for the squares of a surface, or none if all are nil. In a piecewise scene each is a child of it.
func (l *Land) joined(name string, squares []*mesh.Mesh) []*mesh.Node {
	var whole mesh.Builder
	group := &mesh.Node{Name: name}
	for i, m := range squares {
		switch {
		case m == nil:
		case l.Piecewise:
			group.Children = append(group.Children, &mesh.Node{Name: fmt.Sprintf("%s_%03d", name, i+1), Mesh: m})
		default:
			whole.Add(m, geom.Vec3{}, 0, 1)
		}
	}
	if group.Children != nil {
		return []*mesh.Node{group}
	}
	return kit.NodeOf(name, &whole)
}
