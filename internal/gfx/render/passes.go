package render

import (
	"context"
	"image"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Hit is the surface that a pixel shows.
type Hit struct {
	Depth  float64    // m along the camera's axis; 0 for the sky
	Normal geom.Vec3  // of unit length, in the world, with the normal map; zero for the sky
	Node   *mesh.Node // nil for the sky and the plain
}

// Passes finds the surface at the middle of each pixel of a shot, as Draw shows it or, if fine, DrawFine.
// It sees through what is translucent unless that is water or at least half opaque. Several goroutines
// call visit at once, each for pixels of its own.
func (r *Renderer) Passes(ctx context.Context, shot Shot, fine bool, visit func(x, y int, hit Hit)) error {
	if err := shot.check(); err != nil {
		return err
	}
	lodLens := shot.lens()
	if fine {
		lodLens = shot.doubled().lens()
	}
	f, err := r.at(shot.Time, lodLens).newFrame(ctx, shot.lens(), image.Pt(shot.Width, shot.Height))
	if err != nil {
		return err
	}
	const middle = 4 // eighths of a pixel
	all := [samples]int64{middle, middle, middle, middle}
	return f.eachSurface(ctx, newPattern(all, all), func(w *worker, s *surface) {
		var hit Hit
		if s.depth > 0 {
			if s.material.textured {
				w.readTextures(s)
			}
			hit.Depth, hit.Normal = float64(s.depth), s.normal.unit().wide()
		}
		if s.id != 0 {
			hit.Node = w.placed[s.id>>clusterBits].object.node
		}
		visit(w.left+int(s.x), w.top+int(s.y), hit)
	})
}

// eachSurface locates the nearest surface among each pixel's samples, without shading it.
func (f *frame) eachSurface(ctx context.Context, p pattern, visit func(*worker, *surface)) error {
	return parallel.For(ctx, len(f.bins), func(tile int) {
		w, _ := f.workers.Get().(*worker)
		defer f.workers.Put(w)
		usual := w.pattern
		w.pattern = p
		w.start(f, tile)
		for rest := w.bin.translucent; len(rest) > 0; {
			var layer []*visibleCluster
			if layer, rest = nextLayer(rest); !layer[0].object.material.foam {
				w.drawMostlyOpaque(layer)
			}
		}
		for y := range w.height {
			for x := range w.width {
				visit(w, w.nearest(x, y))
			}
		}
		w.pattern = usual
	})
}

// drawMostlyOpaque adds a translucent object to the visibility buffer where it is water or at least half opaque.
func (w *worker) drawMostlyOpaque(layer []*visibleCluster) {
	area := w.drawLayer(layer)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			i := y*tileWidth + x
			if w.keys[i] == w.solid[i] {
				continue
			}
			s := w.nearest(x, y)
			if s.material.flows {
				s.alpha = 1
			} else if s.material.textured {
				w.readTextures(s)
			}
			if s.material.blend && s.alpha*s.fade < 0.5 {
				w.keys[i] = w.solid[i]
			}
		}
	}
}

// nearest locates the surface at the nearest sample of a pixel of the tile. It is good until the next call.
func (w *worker) nearest(x, y int) *surface {
	keys, best := &w.keys[y*tileWidth+x], 0
	for i, key := range keys {
		if key > keys[best] {
			best = i
		}
	}
	s := &w.batch[0]
	s.fragment = fragment{id: int32(keys[best] & idMask), x: uint8(x), y: uint8(y), own: 1 << best, mask: 1 << best}
	w.locate(s)
	return s
}
