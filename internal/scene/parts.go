package scene

import (
	"reflect"
	"slices"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/buildings"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/greens"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/props"
	"github.com/puttscape/puttscape/internal/scene/rock"
	"github.com/puttscape/puttscape/internal/scene/ways"
	"github.com/puttscape/puttscape/internal/site"
)

// groups holds nodes by the name of the root that they go under.
type groups map[string][]*mesh.Node

// A part builds one kind of thing. A scene's parts run at once.
type part func() (groups, error)

// A partKey names a part that is kept from scene to scene.
type partKey struct{ kind, name string }

// builtReach is how far from its triangles a hole, a way or a building looks at the ground and at its neighbours, in metres.
const builtReach = 1.0

// parts lists all that is to be built, in the order that its nodes take under each root.
func (s *Set) parts(options Options) []part {
	b := s.builder
	crags := sync.OnceValue(func() []*mesh.Node { return rock.Build(b, s.land) })
	parts := []part{
		func() (groups, error) { return groups{"terrain": s.land.Ground()}, nil },
		func() (groups, error) { return groups{"plants": s.land.Tufts(crags()...)}, nil },
		func() (groups, error) { return groups{"water": s.land.Water()}, nil },
		func() (groups, error) { return s.plantsAndFence(options) },
		func() (groups, error) { return groups{"structures": s.land.RetainingWalls()}, nil },
		func() (groups, error) { return groups{"structures": ways.Guards(b)}, nil },
		func() (groups, error) { return groups{"structures": crags()}, nil },
		func() (groups, error) {
			nodes, placed, err := props.Build(b)
			s.Props = placed
			return groups{"props": nodes}, err
		},
		func() (groups, error) {
			lists := s.reuse(partKey{kind: "entrance"}, b.Course.Name, kit.Ground, func() [][]*mesh.Node { return both(buildings.Entrance(b)) })
			return groups{"walkways": lists[0], "structures": lists[1]}, nil
		},
	}
	for i := range b.Course.Holes {
		parts = append(parts, func() (groups, error) { return s.hole(&b.Course.Holes[i]), nil })
	}
	for _, l := range b.Course.Landmarks {
		parts = append(parts, func() (groups, error) { return s.landmark(l) })
	}
	for _, own := range b.Course.Retained.Buildings {
		parts = append(parts, func() (groups, error) {
			nodes := b.ReuseNode(partKey{"existing", own.ID}, own, kit.Ground, builtReach, func() []*mesh.Node { return []*mesh.Node{buildings.Existing(b, own)} })
			return groups{"structures": nodes}, nil
		})
	}
	for name, w := range b.Course.NamedWays() {
		parts = append(parts, func() (groups, error) { return s.way(name, w), nil })
	}
	for name, w := range b.Course.EntrancePaths() {
		parts = append(parts, func() (groups, error) { return s.way(name, w), nil })
	}
	return parts
}

func both(a, b []*mesh.Node) [][]*mesh.Node { return [][]*mesh.Node{a, b} }

// reuse is [kit.Builder.ReuseNodes] for a part that an artist's model may be fitted to. If there are any, it is made afresh.
func (s *Set) reuse(key partKey, inputs any, reads kit.Layer, build func() [][]*mesh.Node) [][]*mesh.Node {
	if s.library.Any() {
		return build()
	}
	return s.builder.ReuseNodes(key, inputs, reads, builtReach, build)
}

// plantsAndFence are one part, since a hedge shares the plants' textures, and a nursery serves one goroutine.
func (s *Set) plantsAndFence(options Options) (_ groups, err error) {
	b := s.builder
	nursery := flora.SharedNursery(b, "plants")
	if s.planting, err = flora.NewPlanting(b, nursery); err != nil || options.Hole != 0 {
		return nil, err
	}
	runs := b.Course.Fence()
	// The fence goes round everything, so it is the ground along it that must be the same.
	var line []geom.Rect
	for _, run := range runs {
		for _, panel := range run.Panels() {
			line = append(line, geom.Bounds(panel.A, panel.B).Grow(builtReach))
		}
	}
	fence := kit.Renew(b, partKey{kind: "fence"}, func(last keptFence) keptFence {
		moved := slices.ContainsFunc(line, func(area geom.Rect) bool { return b.Changed(kit.Ground, area) })
		if last.nodes == nil || moved || s.library.Any() || !reflect.DeepEqual(last.runs, runs) {
			return keptFence{runs, buildings.Boundary(b, nursery)}
		}
		return last
	})
	return groups{"props": kit.CopyOf(fence.nodes)}, nil
}

type keptFence struct {
	runs  any
	nodes []*mesh.Node
}

func (s *Set) hole(h *site.Hole) groups {
	b := s.builder
	inputs := []any{h, b.Course.FirstNumber(h.Number), b.Course.PlayedThrough(h.Number)}
	if b.Materials.Rationed() {
		inputs = append(inputs, b.Course.Holes)
	}
	lists := s.reuse(partKey{"hole", site.HoleID(h.Number)}, inputs, kit.Ground|kit.Built, func() [][]*mesh.Node {
		hole, supports := greens.Build(b, s.library.Bare(h))
		return both([]*mesh.Node{hole}, supports)
	})
	return groups{"holes": lists[0], "structures": lists[1]}
}

func (s *Set) landmark(l site.Landmark) (_ groups, err error) {
	lists := s.reuse(partKey{"landmark", l.ID}, []any{l, s.Course.Streams}, kit.Ground, func() [][]*mesh.Node {
		var node *mesh.Node
		if node, err = s.buildLandmark(l); err != nil {
			return both(nil, nil)
		}
		return both([]*mesh.Node{node}, nil)
	})
	return groups{"landmarks": lists[0]}, err
}

func (s *Set) way(name string, w site.Walkway) groups {
	b := s.builder
	// Its ends are scribed to their holes.
	ends := without(b.Course.Holes, func(h site.Hole) bool { return h.Number != w.From && h.Number != w.To })
	inputs := []any{w, ends, b.Course.FirstNumber(w.From), b.Course.FirstNumber(w.To)}
	lists := b.ReuseNodes(partKey{"way", name}, inputs, kit.Ground|kit.Built, builtReach, func() [][]*mesh.Node { return both(ways.Build(b, w, name)) })
	return groups{"walkways": lists[0], "structures": lists[1]}
}
