package gltf

import (
	"bytes"
	"hash/crc32"

	"github.com/puttscape/puttscape/internal/format/model/spec"
)

// A pool is a buffer view that many accessors share, whose elements are all of one size. It saves the JSON of a
// view for each.
type pool struct{ target, elementBytes int }

// A runKey is the same for equal runs, and seldom for others.
type runKey struct {
	pool
	checksum uint32
	name     string // of its content, in place of the checksum
}

// A run is some elements in a pool.
type run struct {
	span
	data []byte
}

// A span is where a run lies.
type span struct{ view, offset int }

// addPooled puts elements in a pool, unless the same ones are there already, and returns their view and where they
// start in it. It keeps data.
func (e *encoder) addPooled(data []byte, p pool) (view, offset int) {
	key := runKey{pool: p}
	if e.packs != nil {
		key.name = e.packs.names[startOf(data)]
	}
	if key.name == "" {
		key.checksum = crc32.ChecksumIEEE(data)
	}
	for _, r := range e.runs[key] {
		if bytes.Equal(r.data, data) {
			return r.view, r.offset
		}
	}
	view, known := e.pools[p]
	if !known || e.AsDrawn { // the pages read each view whole
		view = e.addView(nil, p.target)
		e.pools[p] = view
		if p.target == spec.ArrayBuffer {
			e.doc.BufferViews[view].ByteStride = p.elementBytes
		}
	}
	offset = e.doc.BufferViews[view].ByteLength
	e.doc.BufferViews[view].ByteLength += len(data)
	e.chunks[view], e.runs[key] = append(e.chunks[view], data), append(e.runs[key], run{span{view, offset}, data})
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
	for i := range e.doc.BufferViews {
		view := &e.doc.BufferViews[i]
		view.ByteOffset = e.size
		e.size += view.ByteLength + padding(view.ByteLength)
	}
}

// bufferPieces returns the data of all the views, in order and padded.
func (e *encoder) bufferPieces() (pieces [][]byte) {
	for i, chunk := range e.chunks {
		pieces = append(append(pieces, chunk...), make([]byte, padding(e.doc.BufferViews[i].ByteLength)))
	}
	return pieces
}
