// Package kit holds what every part of a scene is modelled with: the builder that carries the course and
// its theme, the meshed terrain, and the materials with their procedural textures.
package kit

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A Builder is what the parts of one scene share. They only read it, so they can be built at once.
type Builder struct {
	Options
	Course    *site.Course
	Theme     *theme.Theme
	Terrain   *Terrain
	Materials *Materials
}

// Options say how finely a scene is built, and on what land.
type Options struct {
	Detail  Detail
	Draft   bool      // it is for a small picture, so plants are coarse and textures are blurred
	Compact bool      // it is to be downloaded, so its rock and its far terrain are coarser, and faint relief is left out
	Bounds  geom.Rect // of the whole course's land, which is more than the ground's if one hole is built alone
	// Rim and Summit are the heights of that land at its edge and at its top.
	Rim, Summit float64
}

// NewBuilder meshes the ground of a course that has one, and prepares its materials.
func NewBuilder(ctx context.Context, c *site.Course, options Options) (*Builder, error) {
	meshed, err := newTerrain(ctx, c, options)
	if err != nil {
		return nil, err
	}
	const draftPixels = 32
	pixels := math.MaxInt
	if options.Draft {
		pixels = draftPixels
	}
	return &Builder{Options: options, Course: c, Theme: c.Theme, Terrain: meshed, Materials: newMaterials(pixels, options.Compact, c, c.Theme)}, nil
}

// NewModel returns an empty model that is made of the scene's materials.
func (b *Builder) NewModel() *Model { return &Model{Materials: b.Materials} }

// NodeOf returns a node for what a mesh builder holds, or none if it is empty.
func NodeOf(name string, b *mesh.Builder) []*mesh.Node {
	if m := b.Mesh(name); m != nil {
		m.Weld()
		return []*mesh.Node{{Name: name, Mesh: m}}
	}
	return nil
}
