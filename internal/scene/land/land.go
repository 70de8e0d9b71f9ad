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
	l.near = sync.OnceValue(func() *groundPainter { return l.newGroundPainter(l.nearMap()) })
	l.far = sync.OnceValue(func() *groundPainter { return l.newGroundPainter(l.farMap()) })
	for k := range coatCount {
		l.coats[k] = sync.OnceValue(func() mesh.TiledMaterial { return l.paintCoat(k) })
		l.edges[k] = sync.OnceValue(func() mesh.TiledMaterial { return l.paintEdge(k) })
		l.brightest[k] = l.coatStyle(k).brightest
	}
	return l
}
