package scene

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/assets"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/greens"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/land"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/scene/ways"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The types that an exporter shares with the packages that do the modelling.
type (
	// A Detail is how many triangles the plants and the terrain may spend.
	Detail = kit.Detail
	// A Placed is a plant, a prop or a landmark where it stands.
	Placed = kit.Placed
	// Assets are models that stand in for ours, besides those that the theme names.
	Assets = assets.Options
	// A Solid is a convex collider.
	Solid = shape.Solid
)

// The levels of detail.
const (
	Low    = kit.Low
	Medium = kit.Medium
	High   = kit.High
)

// Options vary a scene that is to be exported.
type Options struct {
	Detail Detail
	// Compact is for a scene that is to be downloaded. Its rock and its far terrain are coarser, its plants have
	// fewer variants, and faint relief is left out.
	Compact bool
	// Hole, if not 0, is the number of the one hole to build, on a patch of its land.
	Hole int
	// Apart, if set, picks species whose plants each have a node, though they would be merged.
	Apart  func(theme.Species) bool
	Assets Assets
}

// A Set is a scene, with what an exporter needs to know of the things in it.
type Set struct {
	*mesh.Scene
	Course                   *site.Course // as much of it as was built
	Plants, Props, Landmarks []Placed

	builder  *kit.Builder
	library  *assets.Library
	land     *land.Land
	planting *flora.Planting
}

// HasModels reports whether an artist has given any model.
func (s *Set) HasModels() bool { return s.library.Any() || len(s.Course.Ledger.Models) > 0 }

// HasModel reports whether an artist's model stands for a species.
func (s *Set) HasModel(species theme.Species) bool { return s.library.Covers(species) }

// Body returns the colliders of one of the set's holes.
func (s *Set) Body(h *site.Hole) greens.Body { return greens.BodyOf(s.builder, h) }

// Slabs returns the colliders of the walking surfaces, by the names of their nodes.
func (s *Set) Slabs() map[string][]Solid { return ways.Slabs(s.Course) }

// GroundLayers returns the names of the layers that the ground's colour is mixed from.
func GroundLayers() []string { return land.Layers() }

// GroundShares returns the weights of the ground's layers, as [land.Land.Shares] does.
func (s *Set) GroundShares(area geom.Rect, samples int) func(geom.Vec2) [8]float32 {
	return s.land.Shares(area, samples)
}

// GroundColours returns the linear colour of each of the ground's layers.
func (s *Set) GroundColours() [8]texture.RGB { return s.land.Colours() }
