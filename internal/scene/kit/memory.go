package kit

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// mostShared bounds what a line of scenes shares. Past it the next scene starts from nothing.
const mostShared = 4096

// A memory is what a builder has made, and what it may take from the builder before it.
//
// Whatever is kept must not change, but by the steps that finish a scene, which change nothing the second time. It must
// not refer to a builder either, or no scene would ever be freed.
type memory struct {
	last   map[any]made // it is only read
	mutex  sync.Mutex
	now    map[any]made // nil if no scene will follow
	shared *store
}

// A made is a piece of a scene, with all that it was made from.
type made struct {
	value  any
	inputs any
	area   geom.Rect // in which it read the course
}

// A store holds what all the scenes of one setting have in common.
type store struct {
	values sync.Map
	count  atomic.Int64
}

// Shared returns what build makes, which it calls once for each key in a line of scenes. That may depend only on the
// key, and on the builder's setting: its options, its theme and seed, the site, the gate, the sea,
// and the focus's measures of the land.
func Shared[T any](b *Builder, key any, build func() T) T {
	s := b.memory.shared
	once, known := s.values.Load(key)
	if !known {
		if once, known = s.values.LoadOrStore(key, sync.OnceValue(build)); !known {
			s.count.Add(1)
		}
	}
	return once.(func() T)()
}

// Reuse returns what build makes, or what it made for the last scene under the same key if that would be the same.
// build also returns the area in which it read some layers of the course. Besides those it may depend only on the key, the
// inputs and the builder's setting.
func Reuse[T any](b *Builder, key, inputs any, reads Layer, build func() (T, geom.Rect)) T {
	m, known := b.memory.last[key]
	if !known || b.Changed(reads, m.area) || !reflect.DeepEqual(m.inputs, inputs) {
		m.value, m.area = build()
	}
	m.inputs = inputs
	b.memory.keep(key, m)
	return m.value.(T)
}

// Renew is [Reuse] for what can be mended in part. renew is given what it returned for the last scene, or else zero.
func Renew[T any](b *Builder, key any, renew func(last T) T) T {
	last, _ := b.memory.last[key].value.(T)
	value := renew(last)
	b.memory.keep(key, made{value: value})
	return value
}

func (m *memory) keep(key any, piece made) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.now != nil {
		m.now[key] = piece
	}
}

// ReuseNodes is [Reuse] for lists of nodes that read the course only within some metres of their triangles.
// The nodes are the caller's to change, but not their meshes.
func (b *Builder) ReuseNodes(key, inputs any, reads Layer, reach float64, build func() [][]*mesh.Node) [][]*mesh.Node {
	if !b.Piecewise {
		return build()
	}
	lists := Reuse(b, key, inputs, reads, func() ([][]*mesh.Node, geom.Rect) {
		lists, area := build(), geom.Bounds()
		for _, nodes := range lists {
			area = area.Union(boundsOf(nodes, pose.Identity().Matrix()))
		}
		if area == geom.Bounds() { // there is no telling what it was left out for
			area = b.Bounds
		}
		return lists, area.Grow(reach)
	})
	copies := make([][]*mesh.Node, len(lists))
	for i, nodes := range lists {
		copies[i] = CopyOf(nodes)
	}
	return copies
}

// ReuseNode is [Builder.ReuseNodes] for one list.
func (b *Builder) ReuseNode(key, inputs any, reads Layer, reach float64, build func() []*mesh.Node) []*mesh.Node {
	return b.ReuseNodes(key, inputs, reads, reach, func() [][]*mesh.Node { return [][]*mesh.Node{build()} })[0]
}

// CopyOf returns copies of some nodes and of all under them, with the same meshes.
func CopyOf(nodes []*mesh.Node) (copies []*mesh.Node) {
	for _, n := range nodes {
		own := *n
		own.Children = CopyOf(n.Children)
		copies = append(copies, &own)
	}
	return copies
}

// boundsOf returns the bounds in plan of some nodes at rest.
func boundsOf(nodes []*mesh.Node, parent pose.Matrix) geom.Rect {
	area := geom.Bounds()
	for _, n := range nodes {
		world := parent.Mul(n.At(0).Matrix())
		if n.Mesh != nil {
			area = area.Union(n.Mesh.Box().Plan(world))
		}
		area = area.Union(boundsOf(n.Children, world))
	}
	return area
}

// Settle lets go of the last scene, once this one is whole.
func (b *Builder) Settle() { b.memory.last, b.changes = nil, changes{} }
