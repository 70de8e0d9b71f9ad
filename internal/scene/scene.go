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

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/assets"
	"github.com/puttscape/puttscape/internal/scene/buildings"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/greens"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/land"
	"github.com/puttscape/puttscape/internal/scene/lights"
	"github.com/puttscape/puttscape/internal/scene/props"
	"github.com/puttscape/puttscape/internal/scene/rock"
	"github.com/puttscape/puttscape/internal/scene/ways"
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
	s, err := compose(ctx, c, Options{Assets: more}, draft)
	if err != nil {
		return nil, err
	}
	s.Horizon.Woods = s.library.Woods(flora.Woods(s.builder, s.Horizon.Level))
	return s.Scene, nil
}

// Compose returns a scene to export, which has no woods on its horizon.
func Compose(ctx context.Context, c *site.Course, options Options) (*Set, error) {
	return compose(ctx, c, options, false)
}

func compose(ctx context.Context, c *site.Course, options Options, draft bool) (*Set, error) {
	library, err := assets.Open(c.Theme, options.Assets)
	if err != nil {
		return nil, err
	}
	if c.Ground == nil || len(c.Ground.Heights) == 0 {
		return nil, errors.New("the course has no ground")
	}
	whole := kit.Options{
		Detail: options.Detail, Draft: draft, Compact: options.Compact,
		Bounds: c.Ground.Bounds(), Rim: float64(c.Ground.Heights[0]), Summit: float64(slices.Max(c.Ground.Heights)),
	}
	if options.Hole != 0 {
		if c, err = holeAlone(c, options.Hole); err != nil {
			return nil, err
		}
	}
	b, err := kit.NewBuilder(ctx, c, whole)
	if err != nil {
		return nil, err
	}
	s := &Set{Scene: &mesh.Scene{}, Course: c, builder: b, library: library, land: land.New(b)}
	parts := s.parts(options)
	built, errs := make([]groups, len(parts)), make([]error, len(parts))
	err = parallel.For(ctx, len(parts), func(i int) { built[i], errs[i] = parts[i]() })
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	s.Sun, s.Horizon = s.land.Light()
	for _, name := range Groups() {
		root := &mesh.Node{Name: name}
		for _, g := range built {
			root.Children = append(root.Children, g[name]...)
		}
		s.Roots = append(s.Roots, root)
	}
	return s, s.finish(options)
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

// groups holds nodes by the name of the root that they go under.
type groups map[string][]*mesh.Node

// A part builds one kind of thing. A scene's parts run at once.
type part func() (groups, error)

// parts lists all that is to be built, in the order that its nodes take under each root.
func (s *Set) parts(options Options) []part {
	b := s.builder
	crags := sync.OnceValue(func() []*mesh.Node { return rock.Build(b, s.land) })
	parts := []part{
		func() (groups, error) { return groups{"terrain": s.land.Ground()}, nil },
		func() (groups, error) { return groups{"plants": s.land.Tufts(crags()...)}, nil },
		func() (groups, error) { return groups{"water": s.land.Water()}, nil },
		func() (groups, error) {
			// A hedge shares the plants' textures, and a nursery serves one goroutine.
			nursery := flora.NewNursery(b)
			var err error
			if s.planting, err = flora.NewPlanting(b, nursery); options.Hole != 0 {
				return nil, err
			}
			return groups{"props": buildings.Boundary(b, nursery)}, err
		},
		func() (groups, error) { return groups{"structures": s.land.RetainingWalls()}, nil },
		func() (groups, error) { return groups{"structures": ways.Guards(b)}, nil },
		func() (groups, error) { return groups{"structures": crags()}, nil },
		func() (groups, error) {
			nodes, placed, err := props.Build(b)
			s.Props = placed
			return groups{"props": nodes}, err
		},
		func() (groups, error) {
			paving, structures := buildings.Entrance(b)
			return groups{"walkways": paving, "structures": structures}, nil
		},
	}
	for i := range b.Course.Holes {
		parts = append(parts, func() (groups, error) {
			hole, supports := greens.Build(b, s.library.Bare(&b.Course.Holes[i]))
			return groups{"holes": {hole}, "structures": supports}, nil
		})
	}
	for _, l := range b.Course.Landmarks {
		parts = append(parts, func() (groups, error) {
			node, err := s.buildLandmark(l)
			return groups{"landmarks": {node}}, err
		})
	}
	for name, w := range b.Course.NamedWays() {
		parts = append(parts, func() (groups, error) {
			paving, structures := ways.Build(b, w, name)
			return groups{"walkways": paving, "structures": structures}, nil
		})
	}
	return parts
}
