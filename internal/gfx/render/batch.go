package render

import "math/bits"

// Surfaces are shaded in batches, a step at a time. The steps for one surface depend on each other, so
// the processor's pipeline stays fuller when it does the same step for many surfaces.

const (
	batchSize  = 96
	allSamples = 1<<samples - 1
)

// A fragment is the samples of a pixel that one shading serves.
type fragment struct {
	id        int32 // of a triangle, or 0 for the backdrop
	x, y      uint8 // in the tile
	own, mask uint8 // the samples that the triangle covers, and those with its neighbours' added
	primary   bool  // it is the pixel's first, and the one that ambient occlusion reads
}

func (f *fragment) pixel() int { return (int(f.y)*tileWidth + int(f.x)) % (tileWidth * tileHeight) }

// enqueue adds to the batch the surfaces seen at some samples of a pixel. Triangles that share a vertex
// count as one smooth surface, so a fine mesh costs little more to shade than a coarse one. After a pixel's
// first surface, so do all the triangles of an object, or each pixel of a far tree would cost four.
func (w *worker) enqueue(x, y int, todo uint8) {
	if w.queued > batchSize-samples {
		w.flush()
	}
	keys := &w.keys[y*tileWidth+x]
	ids := [samples]int32{int32(keys[0] & idMask), int32(keys[1] & idMask), int32(keys[2] & idMask), int32(keys[3] & idMask)}
	for primary := true; todo != 0; primary = false {
		id := ids[bits.TrailingZeros8(todo)%samples]
		own := (isZero(ids[0]^id) | isZero(ids[1]^id)<<1 | isZero(ids[2]^id)<<2 | isZero(ids[3]^id)<<3) & todo
		mask := own
		if own != todo && id != 0 {
			if primary {
				mask |= w.neighbours(id, &ids) & todo
			} else {
				mask |= w.siblings(id, &ids) & todo
			}
		}
		s := &w.batch[w.queued]
		s.id, s.x, s.y, s.own, s.mask, s.primary = id, uint8(x), uint8(y), own, mask, primary
		w.queued++
		todo &^= mask
	}
}

// isZero returns 1 for 0, and 0 for anything greater.
func isZero(n int32) uint8 { return uint8(uint32(n-1) >> 31) }

// neighbours returns the samples whose triangles share a vertex with a given one.
func (w *worker) neighbours(id int32, ids *[samples]int32) uint8 {
	touching := &w.placed[id>>clusterBits].cluster.touching[id%clusterTriangles]
	is := func(other int32) uint8 {
		return uint8(touching[other>>6&1]>>(other&63)) & isZero((other^id)>>clusterBits)
	}
	return is(ids[0]) | is(ids[1])<<1 | is(ids[2])<<2 | is(ids[3])<<3
}

// siblings returns the samples whose triangles are of the same object as a given one.
func (w *worker) siblings(id int32, ids *[samples]int32) (mask uint8) {
	o := w.placed[id>>clusterBits].object
	for i, other := range ids {
		var same uint8
		if w.placed[other>>clusterBits].object == o {
			same = 1
		}
		mask |= same << i
	}
	return mask
}

// flush shades the batch into the tile's pixels.
func (w *worker) flush() {
	batch := w.batch[:w.queued]
	w.queued = 0
	for i := range batch {
		w.locate(&batch[i])
	}
	for i := range batch {
		if s := &batch[i]; s.material.textured {
			w.readTextures(s)
		}
	}
	for i := range batch {
		batch[i].face(&w.frame.light)
	}
	if w.frame.shadows != nil {
		w.castShadows(batch)
	}
	if len(w.lamps) > 0 {
		w.lightByLamps(batch)
	}
	for i := range batch {
		w.shade(&batch[i])
	}
	if o := w.frame.occlusion; o != nil {
		for i := range batch {
			if s := &batch[i]; s.primary && !s.material.blend {
				o.record(w.left+int(s.x), w.top+int(s.y), s)
			}
		}
	}
}
