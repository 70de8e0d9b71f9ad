// Package flora models a theme's plants and boulders in code, and sets out the plants of a scene.
//
// A tree or a bush is a branching skeleton with a cluster of cut-out cards at the end of each twig. The
// sprites on the cards are nearly grey and are shared. Colour is in the materials, and vertex colours only
// deepen the shade inside and under a crown.
package flora

import (
	"fmt"

	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A Detail is how many triangles a model may spend.
type Detail int

// The levels of detail.
const (
	Coarse Detail = iota // for the far distance, and for very large courses
	Medium
	Fine // for seeing from a step or two away
)

// A Model is a mesh with its foot at the origin. It runs a little way into the ground, and just
// fits an upright cylinder of its Height and Radius. A herb that has died back is lower.
type Model struct {
	Mesh           *mesh.Mesh
	Height, Radius float64
	Triangles      int
}

// A Nursery builds models on demand, and caches their meshes, materials and textures. The zero
// Nursery is ready for the species of one theme. It is for one goroutine at a time.
type Nursery struct {
	// Draft paints the textures of foliage small, for plants that are seen only from far away.
	Draft bool
	// Compact is for a download. A species has one variant for each colour of its flowers, but a tree of one
	// colour has another at each level of detail. Wood is less smooth, and has no normal maps.
	Compact bool
	// Season picks the leaves and blooms that show, and Snow, from 0 to 1, is how much lies on them.
	Season theme.Season
	Snow   float64

	// distant is for the woods on the horizon, whose crowns have one card to a cluster, and only their main limbs.
	distant bool

	models     map[modelKey]Model
	materials  map[string]*mesh.Material
	detailMaps map[detailMap][2]*mesh.Texture
	sprites    map[sprite]*mesh.Texture
}

// NewNursery returns a nursery for a scene, in its theme's season.
func NewNursery(b *kit.Builder) *Nursery {
	return &Nursery{Draft: b.Draft, Compact: b.Compact, Season: b.Theme.Season, Snow: b.Theme.Ground.Snow}
}

// SharedNursery returns the nursery that a line of scenes has for some purpose. The scenes must take turns.
func SharedNursery(b *kit.Builder, purpose string) *Nursery {
	type key string
	return kit.Shared(b, key(purpose), func() *Nursery { return NewNursery(b) })
}

type modelKey struct {
	species string
	variant int
	detail  Detail
}

// forms gives the way to model each form.
func forms() map[theme.Form]func(*plant) {
	return map[theme.Form]func(*plant){
		theme.Broadleaf: (*plant).broadleaf,
		theme.Slender:   (*plant).slender,
		theme.Column:    (*plant).column,
		theme.Weeping:   (*plant).weeping,
		theme.Umbrella:  (*plant).umbrella,
		theme.Conifer:   (*plant).conifer,
		theme.Palm:      (*plant).palm,
		theme.Saguaro:   (*plant).saguaro,
		theme.Yucca:     (*plant).yucca,
		theme.Bush:      (*plant).bush,
		theme.Paddles:   (*plant).paddles,
		theme.Rosette:   (*plant).rosette,
		theme.Pads:      (*plant).pads,
		theme.Barrel:    (*plant).barrel,
		theme.Fern:      (*plant).fern,
		theme.Tuft:      (*plant).tuft,
		theme.Daisies:   (*plant).daisies,
		theme.Spires:    (*plant).spires,
		theme.Rushes:    (*plant).rushes,
	}
}

// Plant returns a model of a species at a middling size. Variants past the last start again.
func (n *Nursery) Plant(s theme.Species, variant int, detail Detail) Model {
	variant = cycle(variant, s.Variants)
	if colours := max(len(s.Blooms), 1); n.Compact && s.Layer == theme.Trees && colours == 1 {
		variant = cycle(int(detail), s.Variants)
	} else if n.Compact {
		variant %= colours
	}
	return cached(&n.models, modelKey{s.Name, variant, detail}, func() Model { return n.grow(s.In(n.Season), variant, detail) })
}

func (n *Nursery) grow(s theme.Species, variant int, detail Detail) Model {
	height := s.Height.At(0.6)
	p := &plant{
		species: s, variant: variant, detail: detail, nursery: n, dormant: s.Dormant(n.Season),
		height: height, radius: height * s.Radius, clear: height * s.Trunk,
		shaded: texture.Tint(texture.Linear(s.Leaf[1]), texture.Linear(s.Leaf[0])),
		random: rng.New(0, s.Name, variant),
	}
	forms()[s.Form](p)
	name := fmt.Sprintf("%s_%d%s", s.Name, variant+1, [...]string{"_coarse", "_medium", ""}[detail])
	m := p.builder.Mesh(name)
	size := extentOf(m)
	if p.body != (extent{}) {
		size = extent{min(size.top, p.body.top), min(size.reach, p.body.reach)}
	}
	model := fitted(m, size, extent{p.height * p.stature(), p.radius}, p.clear)
	model.Height = p.height
	return model
}

// withered is the share of its height that a herb keeps when it dies back.
const withered = 0.6

// stature returns the share of its height that a plant has in the season.
func (p *plant) stature() float64 {
	if p.dormant && !p.species.Form.IsTree() && p.species.Form != theme.Bush && p.species.Form != theme.Rushes {
		return withered
	}
	return 1
}

func cycle(i, n int) int { return (i%n + n) % n }
