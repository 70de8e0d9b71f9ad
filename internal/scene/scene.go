// Package scene turns a course into the meshes, materials and textures that are drawn and exported.
// Everything is modelled and painted in code.
package scene

import (
	"context"
	"errors"
	"fmt"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/mesh"
	"github.com/puttscape/puttscape/internal/parallel"
	"github.com/puttscape/puttscape/internal/theme"
)

// A stage is what the pieces of one scene share. They only read it, so they can be built at once.
type stage struct {
	ctx    context.Context
	course *course.Course
	theme  *theme.Theme
	land   *land
	kit    *kit
	draft  bool // it is for a small picture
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
	s, err := newStage(ctx, c)
	if err != nil {
		return nil, err
	}
	return s.build()
}

// Sketch is a quick Build for a small picture of a whole course. It has everything in its place, but
// coarse plants and blurred textures.
func Sketch(ctx context.Context, c *course.Course) (*mesh.Scene, error) {
	s, err := newStage(ctx, c)
	if err != nil {
		return nil, err
	}
	const swatchPixels = 32
	s.draft, s.kit = true, newKitWithin(swatchPixels, c, s.theme)
	return s.build()
}

func (s *stage) build() (*mesh.Scene, error) {
	pieces := s.pieces()
	built := make([]groups, len(pieces))
	if err := parallel.For(s.ctx, len(pieces), func(i int) { built[i] = pieces[i]() }); err != nil {
		return nil, err
	}
	scene := &mesh.Scene{}
	scene.Sun, scene.Horizon = s.light()
	scene.Horizon.Woods = s.woods(scene.Horizon.Level)
	for _, name := range []string{"terrain", "holes", "walkways", "structures", "water", "plants", "props"} {
		root := &mesh.Node{Name: name}
		for _, g := range built {
			root.Children = append(root.Children, g[name]...)
		}
		scene.Roots = append(scene.Roots, root)
	}
	return scene, nil
}

func newStage(ctx context.Context, c *course.Course) (*stage, error) {
	if c.Ground == nil {
		return nil, errors.New("the course has no ground")
	}
	t, err := theme.Named(c.Theme)
	if err != nil {
		return nil, err
	}
	l, err := newLand(ctx, c)
	if err != nil {
		return nil, err
	}
	return &stage{ctx: ctx, course: c, theme: t, land: l, kit: newKit(c, t)}, nil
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
	for _, w := range c.Walkways {
		pieces = append(pieces, func() groups { return s.walkway(w, fmt.Sprintf("walkway_%02d_%02d", w.From, w.To)) })
	}
	nth := map[int]int{}
	for _, w := range c.Bypasses {
		nth[w.From]++
		name := fmt.Sprintf("bypass_%02d_%d", w.From, nth[w.From])
		pieces = append(pieces, func() groups { return s.walkway(w, name) })
	}
	return pieces
}

// nodeOf returns a node for what a builder holds, or none if it is empty.
func nodeOf(name string, b *mesh.Builder) []*mesh.Node {
	if m := b.Mesh(name); m != nil {
		return []*mesh.Node{{Name: name, Mesh: m}}
	}
	return nil
}
