// Package scene turns a course into the meshes, materials and textures that are drawn and exported.
// Everything is modelled and painted in code.
package scene

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A stage is what the pieces of one scene share. They only read it, so they can be built at once.
type stage struct {
	ctx     context.Context
	course  *course.Course
	theme   *theme.Theme
	land    *land
	kit     *kit
	draft   bool // it is for a small picture
	options Options
	whole   geom.Rect // the course's land, of which one hole alone has a part
	// Each of these is written by the one piece that places such things.
	placedPlants, placedRocks, placedFurniture []Placed
}

// A piece builds one kind of thing, for any of the scene's groups.
type piece func() groups

// groups holds nodes by the name of the root that they go under.
type groups map[string][]*mesh.Node

// under makes a piece of nodes that all go in one group.
func under(group string, build func() []*mesh.Node) piece {
	return func() groups { return groups{group: build()} }
}

// Build returns the scene of a course. It is the same on any number of cores.
func Build(ctx context.Context, c *course.Course) (*mesh.Scene, error) {
	set, err := Compose(ctx, c, Options{})
	if err != nil {
		return nil, err
	}
	return set.wooded(), nil
}

// wooded returns the scene with the woods on its horizon.
func (s *Set) wooded() *mesh.Scene {
	s.Horizon.Woods = s.stage.woods(s.Horizon.Level)
	return s.Scene
}

// Compose returns a scene to export, which has no woods on its horizon.
func Compose(ctx context.Context, c *course.Course, options Options) (*Set, error) {
	s, err := newStage(ctx, c, options)
	if err != nil {
		return nil, err
	}
	return s.build()
}

// Sketch is a quick Build for a small picture of a whole course. It has everything in its place, but
// coarse plants and blurred textures.
func Sketch(ctx context.Context, c *course.Course) (*mesh.Scene, error) {
	s, err := newStage(ctx, c, Options{})
	if err != nil {
		return nil, err
	}
	const swatchPixels = 32
	s.draft, s.kit = true, newKitWithin(swatchPixels, c, s.theme)
	set, err := s.build()
	if err != nil {
		return nil, err
	}
	return set.wooded(), nil
}

func (s *stage) build() (*Set, error) {
	pieces := s.pieces()
	built := make([]groups, len(pieces))
	if err := parallel.For(s.ctx, len(pieces), func(i int) { built[i] = pieces[i]() }); err != nil {
		return nil, err
	}
	scene := &mesh.Scene{}
	scene.Sun, scene.Horizon = s.light()
	for _, name := range Groups() {
		root := &mesh.Node{Name: name}
		for _, g := range built {
			root.Children = append(root.Children, g[name]...)
		}
		scene.Roots = append(scene.Roots, root)
	}
	return &Set{scene, s.course, s.placedPlants, slices.Concat(s.placedRocks, s.placedFurniture), s}, nil
}

func newStage(ctx context.Context, c *course.Course, options Options) (*stage, error) {
	if c.Ground == nil {
		return nil, errors.New("the course has no ground")
	}
	t, err := theme.Of(c)
	if err != nil {
		return nil, err
	}
	whole := c.Ground.Bounds()
	if options.Hole != 0 {
		if c, err = holeAlone(c, options.Hole); err != nil {
			return nil, err
		}
	}
	l, err := newLand(ctx, c, options.Detail)
	if err != nil {
		return nil, err
	}
	return &stage{ctx: ctx, course: c, theme: t, land: l, kit: newKit(c, t), options: options, whole: whole}, nil
}

// pieces lists all that is to be built, in the order that its nodes take within each group.
func (s *stage) pieces() []piece {
	pieces := []piece{
		under("terrain", s.terrain),
		under("water", s.water),
		s.greenery,
		under("props", s.rocks),
		under("structures", s.retainingWalls),
		under("props", s.furniture),
		s.gate,
	}
	c := s.course
	for i := range c.Holes {
		pieces = append(pieces, func() groups { return s.hole(&c.Holes[i]) })
	}
	for name, w := range namedWalkways(c) {
		pieces = append(pieces, func() groups { return s.walkway(w, name) })
	}
	return pieces
}

// namedWalkways yields the walkways and then the bypasses, with the names of their nodes.
func namedWalkways(c *course.Course) iter.Seq2[string, course.Walkway] {
	return func(yield func(string, course.Walkway) bool) {
		nth := map[int]int{}
		for i, w := range slices.Concat(c.Walkways, c.Bypasses) {
			name := fmt.Sprintf("walkway_%02d_%02d", w.From, w.To)
			if i >= len(c.Walkways) {
				nth[w.From]++
				name = fmt.Sprintf("bypass_%02d_%d", w.From, nth[w.From])
			}
			if !yield(name, w) {
				return
			}
		}
	}
}

// nodeOf returns a node for what a builder holds, or none if it is empty.
func nodeOf(name string, b *mesh.Builder) []*mesh.Node {
	if m := b.Mesh(name); m != nil {
		return []*mesh.Node{{Name: name, Mesh: m}}
	}
	return nil
}
