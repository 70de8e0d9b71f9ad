// Package kit holds what every part of a scene is modelled with: the builder that carries the course and
// its theme, the meshed terrain, and the materials with their procedural textures.
package kit

import (
	"bytes"
	"context"
	"maps"
	"math"
	"reflect"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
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
	Flight    *FlightPath

	memory  *memory
	changes changes
	stamps  map[Layer]func() []stamp
}

// Options say how finely a scene is built, and on what land.
type Options struct {
	Detail  Detail
	Draft   bool      // it is for a small picture, so plants are coarse and textures are blurred
	Compact bool      // it is to be downloaded, so its rock and its far terrain are coarser, and faint relief is left out
	Bounds  geom.Rect // of the whole course's land, which is more than the ground's if one hole is built alone
	// Rim and Summit are the heights of that land at its edge and at its top.
	Rim, Summit float64
	// Piecewise is for a scene that others will follow. Its builder remembers what it makes, and its ground is left in squares.
	Piecewise bool
}

// NewBuilder meshes the ground of a course that has one, and prepares its materials.
func NewBuilder(ctx context.Context, c *site.Course, options Options) (*Builder, error) {
	return NextBuilder(ctx, nil, c, options)
}

// NextBuilder is [NewBuilder] for a scene that takes what it can from that of another builder, which may be nil.
func NextBuilder(ctx context.Context, last *Builder, c *site.Course, options Options) (*Builder, error) {
	b := &Builder{Options: options, Course: c, Theme: c.Theme, memory: &memory{shared: &store{}}}
	if options.Piecewise {
		b.memory.now = map[any]made{}
	}
	steps := []func(){func() { b.Terrain = newTerrain(b.Course) }, func() { b.Flight = newFlightPath(c) }}
	if err := parallel.For(ctx, len(steps), func(i int) { steps[i]() }); err != nil {
		return nil, err
	}
	if last != nil && !last.leadsTo(b) {
		last = nil
	}
	if last != nil {
		// The materials that are kept have the textures of the last theme.
		b.Course = new(*c)
		b.Course.Theme, b.Theme, b.memory.last, b.memory.shared = last.Theme, last.Theme, last.memory.now, last.memory.shared
	}
	b.Materials = Shared(b, "materials", b.newMaterials).forCourse(c)
	b.compareWith(last)
	var err error
	if b.Terrain.Mesh, err = b.meshGround(ctx, b.Terrain.fromDetail); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Builder) newMaterials() *Materials {
	const draftPixels = 32
	if b.Draft {
		return newMaterials(draftPixels, b.Compact, b.Theme)
	}
	return newMaterials(math.MaxInt, b.Compact, b.Theme)
}

// leadsTo reports whether another builder has the same setting, which is all that any piece may depend on unasked.
func (b *Builder) leadsTo(next *Builder) bool {
	setting := func(b *Builder) []any {
		c := b.Course
		first := *b.Terrain.Focus
		first.Numbers, first.Plants = nil, nil
		return []any{b.Options, c.Seed, c.Landform, c.Site, c.Retained, c.Gate, c.Sea, c.Ground.Bounds(), c.Ground.Cell, first}
	}
	return b.Piecewise && b.memory.shared.count.Load() < mostShared && reflect.DeepEqual(setting(b), setting(next)) &&
		(b.Theme == next.Theme || maps.EqualFunc(b.Theme.Files(), next.Theme.Files(), bytes.Equal))
}

// compareWith notes where each layer differs from that of another builder, which may be nil.
func (b *Builder) compareWith(last *Builder) {
	c, t, flight := b.Course, b.Terrain, b.Flight
	b.stamps = map[Layer]func() []stamp{
		Built:  sync.OnceValue(func() []stamp { return builtStamps(c, t.Features) }),
		Shaded: sync.OnceValue(func() []stamp { return shadeStamps(c) }),
		Flown:  sync.OnceValue(flight.stamps),
	}
	if last == nil {
		return
	}
	note := func(layer Layer, find func() Areas) { b.Note(layer, sync.OnceValue(find)) }
	for layer, stamps := range b.stamps {
		note(layer, func() Areas { return unmatched(last.stamps[layer](), stamps()) })
	}
	was := last.Terrain
	note(Ground, func() Areas { return Differences(was.ground, t.ground) })
	note(Distance, func() Areas { return Differences(&was.FromPlay.Field, &t.FromPlay.Field) })
	note(detailed, func() Areas { return Differences(&was.fromDetail.Field, &t.fromDetail.Field) })
	note(Meshed, func() Areas { return t.Mesh.differences(was.Mesh) })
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
