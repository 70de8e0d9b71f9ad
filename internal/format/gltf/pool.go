package gltf

import "github.com/puttscape/puttscape/internal/format/model/spec"

// A pool is a buffer view that many accessors share, whose elements are all of one size. It saves the JSON of a
// view for each.
type pool struct{ target, elementBytes int }

// A run is some elements in a pool.
type run struct {
	pool
	data string
}

// A span is where a run lies.
type span struct{ view, offset int }

// addPooled puts elements in a pool, unless the same ones are there already, and returns their view and where they start in it.
func (e *encoder) addPooled(data []byte, p pool) (view, offset int) {
	key := run{p, string(data)}
	if at, known := e.runs[key]; known {
		return at.view, at.offset
	}
	view, known := e.pools[p]
	if !known || e.AsDrawn { // the pages read each view whole
		view = e.addView(nil, p.target)
		e.pools[p] = view
		if p.target == spec.ArrayBuffer {
			e.doc.BufferViews[view].ByteStride = p.elementBytes
		}
	}
	offset = len(e.chunks[view])
	e.chunks[view], e.runs[key] = append(e.chunks[view], data...), span{view, offset}
	return view, offset
}

// An accessorKey tells apart the accessors of pooled elements.
type accessorKey struct {
	span
	componentType, count int
	kind                 string
	normalised, bounded  bool
}

// addAccessor writes an accessor of pooled elements, once however many primitives have it.
func (e *encoder) addAccessor(a accessor) int {
	key := accessorKey{span{a.BufferView, a.ByteOffset}, a.ComponentType, a.Count, a.Type, a.Normalised, a.Min != nil}
	if _, known := e.accessors[key]; !known {
		e.accessors[key] = add(&e.doc.Accessors, a)
	}
	return e.accessors[key]
}

// layOutViews places the views end to end again, once the pools have grown.
func (e *encoder) layOutViews() {
	e.size = 0
	for i, chunk := range e.chunks {
		e.doc.BufferViews[i].ByteOffset, e.doc.BufferViews[i].ByteLength = e.size, len(chunk)
		e.size += len(chunk) + padding(len(chunk))
	}
}
