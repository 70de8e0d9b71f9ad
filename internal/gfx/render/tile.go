package render

import "image"

// A worker draws one tile at a time.
type worker struct {
	target
	frame *frame
	bin   *bin
	// placed[id>>clusterBits] holds the triangle with a number. The first is unused.
	placed        []placedCluster
	order         []uint64 // in which clusters are drawn
	pixels        [tileWidth * tileHeight]pixel
	triangleCache [triangleCacheSize]shadingTriangle
	pages         pageCache
	blockerSearch blockerSearch
	probe         probe
	haze          hazeRun
	lamps         []tileLamp // those that may light this tile
	spare         *target    // for shadow pages

	batch  [batchSize]surface
	queued int // of the batch

	mirror *mirror // of the translucent layer being drawn, or nil
	// These keep what lies behind a translucent layer.
	solid [tileWidth * tileHeight][samples]int64
	under [tileWidth * tileHeight]pixel
}

// A pixel is linear light, and how much of it ambient occlusion may take away, summed over the channels.
type pixel struct {
	light   vec
	ambient float32
}

// start begins a tile, and draws its solid triangles into the visibility buffer.
func (w *worker) start(f *frame, tile int) {
	left, top := tile%f.across*tileWidth, tile/f.across*tileHeight
	w.reset(left, top, min(tileWidth, f.width-left), min(tileHeight, f.height-top))
	w.frame, w.bin, w.placed, w.pages = f, &f.bins[tile], append(w.placed[:0], placedCluster{}), pageCache{}
	for i := range w.triangleCache {
		w.triangleCache[i].id = 0
	}
	w.drawNearestFirst(w.bin.solid)
}

func (w *worker) rect() image.Rectangle {
	return image.Rect(w.left, w.top, w.left+w.width, w.top+w.height)
}

// drawTile shades what start found, lays what is translucent over it, and writes the pixels.
func (w *worker) drawTile() {
	w.chooseLamps()
	w.mirror, w.probe, w.haze = nil, probe{at: grey(farthest)}, hazeRun{}
	for y := range w.height {
		clear(w.pixels[y*tileWidth:][:w.width])
		for x := range w.width {
			w.enqueue(x, y, allSamples)
		}
	}
	w.flush()
	for rest := w.bin.translucent; len(rest) > 0; {
		var layer []*visibleCluster
		layer, rest = nextLayer(rest)
		w.overlay(layer)
	}
	w.store()
}

// drawLayer adds a translucent object to the visibility buffer, and keeps in solid what it may cover.
// It returns that part of the tile.
func (w *worker) drawLayer(layer []*visibleCluster) image.Rectangle {
	area := extent(layer).Intersect(w.rect()).Sub(w.rect().Min)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(w.solid[y*tileWidth:][area.Min.X:area.Max.X], w.keys[y*tileWidth+area.Min.X:])
	}
	least := w.least // the layer may be taken out again
	w.drawNearestFirst(layer)
	w.least = least
	return area
}

// overlay blends the nearest layer of a translucent object over the tile.
func (w *worker) overlay(layer []*visibleCluster) {
	area := w.drawLayer(layer)
	w.mirror = w.frame.mirrors[layer[0].object]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			i := y*tileWidth + x
			var covered uint8
			for s := range samples {
				if w.keys[i][s] != w.solid[i][s] {
					covered |= 1 << s
				}
			}
			if covered != 0 {
				w.under[i] = w.pixels[i]
				w.enqueue(x, y, covered)
				w.keys[i] = w.solid[i]
			}
		}
	}
	w.flush()
}

// store writes the tile into the frame.
func (w *worker) store() {
	f := w.frame
	for y := range w.height {
		pixels := w.pixels[y*tileWidth:][:w.width]
		out := f.hdr[(w.top+y)*f.width+w.left:][:w.width]
		for x := range pixels {
			out[x].set(pixels[x].light)
		}
		if f.occlusion != nil {
			shares := f.occlusion.share[(w.top+y)*f.width+w.left:][:w.width]
			for x := range pixels {
				shares[x] = uint8(255 * saturate(pixels[x].ambient/(pixels[x].light.sum()+tiny)))
			}
		}
	}
}
