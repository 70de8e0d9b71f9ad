// Package scene turns a course into the meshes, materials and textures that are drawn and exported.
// All but an artist's own models is modelled and painted in code. This package assembles the scene from what its
// subpackages model: land, rock, greens, obstacles, ways, buildings, landmarks, props and flora.
package scene

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/assets"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/land"
	"github.com/puttscape/puttscape/internal/scene/lights"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Build returns the scene of a course. It is the same on any number of cores.
func Build(ctx context.Context, c *site.Course) (*mesh.Scene, error) {
	return BuildWith(ctx, c, Assets{}, false)
}

// BuildWith is Build with some more of an artist's models. A draft is for a small picture of a whole course: it has
// everything in its place, but coarse plants and blurred textures.
func BuildWith(ctx context.Context, c *site.Course, more Assets, draft bool) (*mesh.Scene, error) {
	s, err := compose(ctx, nil, c, Options{Assets: more}, kit.Options{Draft: draft}, true)
	if err != nil {
		return nil, err
	}
	return s.Scene, nil
}

// Follow is BuildWith for a scene that others will follow. It remakes only what differs from the last of those, which may be
// nil and is left as it is, and the result is the same as from none. The ground is in squares, each a node under the usual one.
func Follow(ctx context.Context, last *Set, c *site.Course, more Assets) (*Set, error) {
	var from *kit.Builder
	if last != nil {
		from = last.builder
	}
	return compose(ctx, from, c, Options{Assets: more}, kit.Options{Piecewise: true}, true)
}

// Compose returns a scene to export, which has no woods on its horizon.
func Compose(ctx context.Context, c *site.Course, options Options) (*Set, error) {
	return compose(ctx, nil, c, options, kit.Options{}, false)
}

// compose builds a scene. whole says whether it is a draft or piecewise, and is filled in with the rest.
func compose(ctx context.Context, last *kit.Builder, c *site.Course, options Options, whole kit.Options, wooded bool) (*Set, error) {
	library, err := assets.Open(c.Theme, options.Assets)
	if err != nil {
		return nil, err
	}
	if c.Ground == nil || len(c.Ground.Heights) == 0 {
		return nil, errors.New("the course has no ground")
	}
	whole.Detail, whole.Compact = options.Detail, options.Compact
	whole.Bounds, whole.Rim, whole.Summit = c.Ground.Bounds(), float64(c.Ground.Heights[0]), float64(slices.Max(c.Ground.Heights))
	if c.Focus != nil {
		whole.Summit = c.Focus.Summit
	}
	c = withExistingPlanted(c)
	if options.Hole != 0 {
		if c, err = holeAlone(c, options.Hole); err != nil {
			return nil, err
		}
	}
	b, err := kit.NextBuilder(ctx, last, c, whole)
	if err != nil {
		return nil, err
	}
	// Scenes that share nurseries and meshes are built one at a time.
	turn := kit.Shared(b, partKey{kind: "turn"}, func() *sync.Mutex { return new(sync.Mutex) })
	turn.Lock()
	defer turn.Unlock()
	defer b.Settle()
	s := &Set{Scene: &mesh.Scene{}, Course: c, builder: b, library: library, land: land.New(b)}
	parts := s.parts(options)
	var woods []Placed
	parts = append(parts, func() (groups, error) {
		if s.Sun, s.Horizon = s.land.Light(); wooded {
			woods = flora.Woods(b, s.Horizon.Level)
		}
		return nil, nil
	})
	built, errs := make([]groups, len(parts)), make([]error, len(parts))
	err = parallel.For(ctx, len(parts), func(i int) { built[i], errs[i] = parts[i]() })
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	for _, name := range Groups() {
		root := &mesh.Node{Name: name}
		for _, g := range built {
			root.Children = append(root.Children, g[name]...)
		}
		s.Roots = append(s.Roots, root)
	}
	if err := s.finish(options); err != nil {
		return nil, err
	}
	s.Horizon.Woods = library.Woods(woods)
	return s, nil
}

// withExistingPlanted returns a course whose plants include its existing trees, which are modelled, lit and exported as any other is.
func withExistingPlanted(c *site.Course) *site.Course {
	if len(c.Retained.Trees) == 0 {
		return c
	}
	planted := *c
	planted.Plants = slices.Concat(c.Plants, lists.Map(c.Retained.Trees, func(t site.ExistingTree) site.Plant { return t.Plant(c.Theme) }))
	return &planted
}

// finish does all that needs the whole scene: it puts in the artist's models and materials, the lights, and the plants.
func (s *Set) finish(options Options) error {
	b := s.builder
	s.Landmarks = s.placedLandmarks(s.root("landmarks").Children)
	if err := s.library.Built(b, s.Roots, s.Props, s.Landmarks); err != nil {
		return err
	}
	furniture := s.root("props")
	furniture.Children = append(furniture.Children, lights.Fixtures(b, s.Roots)...)
	b.Restyle(s.Roots)
	lights.Kindle(s.Roots)
	s.library.Bollards(b, furniture)
	furniture.Children = append(furniture.Children, balls(s.Course)...)
	plants := s.root("plants")
	planted, placed := s.planting.Nodes(s.roomForPlants(), func(species theme.Species) bool {
		return s.library.Covers(species) || options.Apart != nil && options.Apart(species)
	})
	plants.Children, s.Plants = append(planted, plants.Children...), placed // the tufts come last
	if err := s.library.Plants(b, s.Plants, s.roomForModels()); err != nil {
		return err
	}
	if s.library.WarnOfUnused(); options.Hole == 0 {
		s.library.WarnOfUnseen(s.Plants)
	}
	return nil
}

func (s *Set) root(name string) *mesh.Node { return s.Roots[slices.Index(Groups(), name)] }

// Groups returns the names of a scene's roots, in order.
func Groups() []string {
	return []string{"terrain", "holes", "walkways", "structures", "water", "plants", "props", "landmarks"}
}
