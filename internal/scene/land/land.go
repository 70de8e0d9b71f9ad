// Package land models the ground, its colour maps, its water and its retaining walls, and lights them.
package land

import (
	"sync"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

// A Land builds the land of one scene. Its methods may be called at once.
type Land struct {
	*kit.Builder
	// maps returns the near colour map and the far one.
	maps func() [2]groundMap
	// groundMaterials returns the materials of the near map and the far one, painting them on first use.
	groundMaterials func() [2]mesh.TiledMaterial
}

// New returns the land of a scene, with nothing painted yet.
func New(b *kit.Builder) *Land {
	l := &Land{Builder: b}
	l.maps = sync.OnceValue(func() [2]groundMap {
		near, far := l.groundMaps()
		return [2]groundMap{near, far}
	})
	l.groundMaterials = sync.OnceValue(l.paintMaterials)
	return l
}
