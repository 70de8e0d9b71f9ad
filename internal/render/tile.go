package render

import (
	"image"
	"math/bits"
)

// A worker draws one tile at a time.
type worker struct {
	target
	frame *frame
	bin   *bin
	// pieces[id>>clusterBits] holds the triangle with a number. The first is unused.
	pieces  []piece
	pixels  [tileWidth * tileHeight]pixel
	facets  [facetSlots]facet
	pages   pageCache
	lamps   []*lamp // those that may light this tile
	spare   *target // for shadow pages
	hiddens [tileWidth * tileHeight][samples]int64
}

// A pixel is linear light, and how much of it ambient occlusion may take away, summed over the channels.
type pixel struct {
	light   vec
	ambient float32
}

// start takes on a tile, and draws its solid triangles into the visibility buffer.
func (w *worker) start(f *frame, tile int) {
	left, top := tile%f.across*tileWidth, tile/f.across*tileHeight
	w.reset(left, top, min(tileWidth, f.width-left), min(tileHeight, f.height-top))
	w.frame, w.bin, w.pieces, w.pages = f, &f.bins[tile], append(w.pieces[:0], piece{}), pageCache{}
	for i := range w.facets {
		w.facets[i].id = 0
	}
	for _, p := range w.bin.solid {
		w.draw(p)
	}
}

func (w *worker) draw(p piece) {
	if id := int64(len(w.pieces)) << clusterBits; id < idMask {
		w.pieces = append(w.pieces, p)
		w.cluster(&w.frame.lens.projection, p.object, p.cluster, id)
	}
}

func (w *worker) rect() image.Rectangle {
	return image.Rect(w.left, w.top, w.left+w.width, w.top+w.height)
}

func (w *worker) drawTile() {
	w.chooseLamps()
	for y := range w.height {
		for x := range w.width {
			w.resolve(x, y)
		}
	}
	for layers := w.bin.clear; len(layers) > 0; {
		n := 1
		for n < len(layers) && layers[n].object == layers[0].object {
			n++
		}
		w.overlay(layers[:n])
		layers = layers[n:]
	}
	w.develop()
}

// A fragment is the samples of a pixel that one shading serves.
type fragment struct {
	id        int32
	own, mask uint8 // the samples that the triangle covers, and those with its neighbours' added
}

const allSamples = 1<<samples - 1

// nextFragment takes a fragment from the samples still to do. Triangles that share a vertex are one
// smooth surface, so a fine mesh costs little more to shade than a coarse one.
func (w *worker) nextFragment(keys *[samples]int64, todo uint8) fragment {
	id := keys[bits.TrailingZeros8(todo)&(samples-1)] & idMask
	f := fragment{id: int32(id)}
	for rest := todo; rest != 0; rest &= rest - 1 {
		bit := rest & -rest
		other := keys[bits.TrailingZeros8(rest)&(samples-1)] & idMask
		if other == id {
			f.own |= bit
		} else if other^id < clusterTriangles && touch(w.pieces[id>>clusterBits].cluster, id, other) {
			f.mask |= bit
		}
	}
	f.mask |= f.own
	return f
}

// touch reports whether two triangles of a cluster share a vertex.
func touch(c *cluster, i, j int64) bool {
	a, b := &c.triangles[i%clusterTriangles], &c.triangles[j%clusterTriangles]
	const ones, tops = 0x000100010001, 0x800080008000
	lanes := uint64(b[0]) | uint64(b[1])<<16 | uint64(b[2])<<32
	return ((lanes^uint64(a[0])*ones)-ones|(lanes^uint64(a[1])*ones)-ones|(lanes^uint64(a[2])*ones)-ones)&tops != 0
}

// resolve shades the solid surfaces and the backdrop in a pixel.
func (w *worker) resolve(x, y int) {
	keys, out := &w.keys[y*tileWidth+x], &w.pixels[y*tileWidth+x]
	px, py := w.left+x, w.top+y
	var s surface
	if ((keys[0]^keys[1])|(keys[0]^keys[2])|(keys[0]^keys[3]))&idMask == 0 {
		*out = w.shadeSolid(&s, fragment{int32(keys[0] & idMask), allSamples, allSamples}, px, py)
		w.frame.occlusion.record(px, py, &s)
		return
	}
	*out = pixel{}
	most := 0
	for todo := uint8(allSamples); todo != 0; {
		f := w.nextFragment(keys, todo)
		todo &^= f.mask
		p, count := w.shadeSolid(&s, f, px, py), bits.OnesCount8(f.mask)
		share := float32(count) / samples
		out.light, out.ambient = out.light.plus(p.light, share), out.ambient+p.ambient*share
		if count > most {
			most = count
			w.frame.occlusion.record(px, py, &s)
		}
	}
}

func (w *worker) shadeSolid(s *surface, f fragment, x, y int) pixel {
	if f.id == 0 {
		return w.shadeBackdrop(s, x, y)
	}
	w.interpolate(s, f, x, y)
	return w.shade(s)
}

// overlay blends the nearest layer of a translucent object over the tile.
func (w *worker) overlay(layer []*sighting) {
	var area image.Rectangle
	for _, s := range layer {
		area = area.Union(s.pixels)
	}
	area = area.Intersect(w.rect()).Sub(w.rect().Min)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(w.hiddens[y*tileWidth:][area.Min.X:area.Max.X], w.keys[y*tileWidth+area.Min.X:])
	}
	for _, s := range layer {
		w.draw(s.piece)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			keys, hidden := &w.keys[y*tileWidth+x], &w.hiddens[y*tileWidth+x]
			var covered uint8
			for i := range samples {
				if keys[i] != hidden[i] {
					covered |= 1 << i
				}
			}
			if covered != 0 {
				w.blend(x, y, covered)
				*keys = *hidden
			}
		}
	}
}

func (w *worker) blend(x, y int, todo uint8) {
	var s surface
	var light vec
	clearness := float32(1)
	for todo != 0 {
		f := w.nextFragment(&w.keys[y*tileWidth+x], todo)
		todo &^= f.mask
		w.interpolate(&s, f, w.left+x, w.top+y)
		share := float32(bits.OnesCount8(f.mask)) / samples
		light = light.plus(w.shade(&s).light, share)
		clearness -= s.alpha * share
	}
	out := &w.pixels[y*tileWidth+x]
	out.light, out.ambient = light.plus(out.light, clearness), out.ambient*clearness
}

// develop tones the tile into the picture.
func (w *worker) develop() {
	f, c := w.frame, w.frame.curves
	for y := range w.height {
		pixels := w.pixels[y*tileWidth:][:w.width]
		out := f.picture.Pix[f.picture.PixOffset(w.left, w.top+y):]
		for x := range pixels {
			light, rgba := pixels[x].light, out[4*x:4*x+4:4*x+4]
			rgba[0], rgba[1], rgba[2], rgba[3] = c.tone(light.x), c.tone(light.y), c.tone(light.z), 255
		}
		if f.occlusion != nil {
			shares := f.occlusion.share[(w.top+y)*f.width+w.left:][:w.width]
			for x := range pixels {
				shares[x] = uint8(255 * saturate(pixels[x].ambient/(pixels[x].light.sum()+tiny)))
			}
		}
	}
}
