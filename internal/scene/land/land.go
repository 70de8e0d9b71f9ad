// Package land models the ground, its tufts, its water and its retaining walls, and lights them.
package land

import (
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// A Land builds the land of one scene. Its methods may be called at once.
type Land struct {
	*kit.Builder
	palette *groundPalette
	// near and far return what decides the ground's colour round the holes, and over all the land.
	near, far func() *groundPainter
	// coats and edges are the opaque material of each coat, and the cut-out one.
	coats, edges [coatCount]kit.LazyMaterial
	// brightest is the mean colour of each coat's textures.
	brightest [coatCount]texture.RGB
}

// New returns the land of a scene, with nothing painted yet.
func New(b *kit.Builder) *Land {
	l := &Land{Builder: b, palette: newGroundPalette(b.Theme)}
	l.near = sync.OnceValue(func() *groundPainter { return l.renewPainter("near", l.nearMap()) })
	l.far = sync.OnceValue(func() *groundPainter { return l.renewPainter("far", l.farMap()) })
	b.Note(kit.Painted, sync.OnceValue(l.repainted))
	for k := range coatCount {
		l.coats[k] = l.shared("coat", k, l.paintCoat)
		l.edges[k] = l.shared("edge", k, l.paintEdge)
		l.brightest[k] = l.coatStyle(k).brightest
	}
	return l
}

// A key names a piece of the land that is kept from scene to scene.
type key struct {
	kind  string
	index int
}

func (l *Land) shared(kind string, k coat, paint func(coat) mesh.TiledMaterial) kit.LazyMaterial {
	return sync.OnceValue(func() mesh.TiledMaterial {
		return kit.Shared(l.Builder, key{kind, int(k)}, func() mesh.TiledMaterial { return paint(k) })
	})
}

// squares returns those in which the ground's surface and its tufts are drawn.
func (l *Land) squares() kit.Squares {
	const side, mostAcross = 12.0, 24 // m; a count
	return l.Terrain.Mesh.Squares(side, mostAcross)
}
