package render

import (
	"context"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// Depth of field sorts the pixels into layers by their circles of confusion, blurs each layer with a
// disc, and lays them over each other from back to front. A layer's opacity is its share of the disc
// among the pixels that are not in front of it, so nothing sharp leaks into the blur behind it, and blur
// in front spreads over what is sharp. This is the normalised layered model of Ikoma and others, "Depth
// from defocus with learned optics for imaging and occlusion-aware depth estimation" (2021).

// The limits of the f-number, and of the distance that is sharp.
const (
	MinAperture = 0.01 // far past any real lens, so that a whole course can look like a model
	MaxAperture = 128
	MinFocus    = 0.1    // m
	MaxFocus    = 10_000 // m
)

const (
	// sensorHeight is that of a full-frame camera. With the field of view it gives the focal length.
	sensorHeight = 0.024 // m

	// The radii of layers grow by a pixel up to evenLayers, and then double with each layersPerOctave.
	evenLayers, layersPerOctave = 5, 4
	sharpLayer                  = 31 // those before it are nearer
	defocusLayers               = 2*sharpLayer + 1

	layerBlock = 16 // pixels along a side of the blocks whose layers are listed
)

// CheckLens reports an f-number or a distance of focus that is out of range. Zero leaves each unset.
func CheckLens(aperture, focus float64) error {
	switch {
	case aperture != 0 && !(aperture >= MinAperture && aperture <= MaxAperture):
		return fmt.Errorf("the aperture must be an f-number from %g to %d, not %g", MinAperture, MaxAperture, aperture)
	case focus != 0 && !(focus >= MinFocus && focus <= MaxFocus):
		return fmt.Errorf("the focus must be from %g to %d m, not %g", MinFocus, MaxFocus, focus)
	case focus != 0 && aperture == 0:
		return fmt.Errorf("a focus of %g m needs an aperture, or everything is sharp", focus)
	}
	return nil
}

// layerRadius returns the radius of a layer's disc, in pixels.
func layerRadius(layer int) float64 {
	steps := max(layer-sharpLayer, sharpLayer-layer)
	if steps <= evenLayers {
		return float64(steps)
	}
	return evenLayers * portable.Exp2(float64(steps-evenLayers)/layersPerOctave)
}

// layerOf undoes layerRadius, for a radius that is negative in front of the focus. A pixel with a
// fraction is shared between two layers.
func layerOf(radius float64) float32 {
	steps := math.Abs(radius)
	if steps > evenLayers {
		steps = min(evenLayers+layersPerOctave*math.Log2(steps/evenLayers), sharpLayer)
	}
	return float32(sharpLayer + math.Copysign(steps, radius))
}

// A weighted is light that has been multiplied by a weight, and that weight.
type weighted struct {
	light  vec
	weight float32
}

func (a weighted) plus(b weighted, k float32) weighted {
	return weighted{a.light.plus(b.light, k), a.weight + b.weight*k}
}

func (a weighted) scale(k float32) weighted { return weighted{a.light.scale(k), a.weight * k} }

// A defocus is a picture being blurred.
type defocus struct {
	size   image.Point
	sharp  []halfVec
	layers []float32 // of each pixel
	// present has, for each block, a bit for each layer that is in it.
	present []uint64
	across  int // blocks in a row
	blurred []weighted
	patches sync.Pool
}

// defocus blurs the frame as a thin lens would.
func (f *frame) defocus(ctx context.Context, shot Shot) error {
	d := newDefocus(f.hdr, image.Pt(f.width, f.height))
	focus := shot.Focus
	if focus == 0 {
		focus = shot.Eye.Dist(shot.Target)
	}
	focalLength := sensorHeight / 2 / math.Tan(shot.FOV/2)
	perDioptre := focalLength / shot.Aperture / 2 * float64(f.lens.focal) // pixels of radius
	// A pixel on an outline goes with its nearest sample, or the colour of what is in front would spread
	// through the blur behind it as a halo.
	err := f.eachSurface(ctx, rotatedGrid(), func(w *worker, s *surface) {
		dioptres := 1 / focus
		if s.depth > 0 {
			dioptres -= 1 / float64(s.depth)
		}
		d.set(w.left+int(s.x), w.top+int(s.y), perDioptre*dioptres)
	})
	if err != nil {
		return err
	}
	return d.apply(ctx)
}

func newDefocus(light []halfVec, size image.Point) *defocus {
	blocks := size.Add(image.Pt(layerBlock-1, layerBlock-1)).Div(layerBlock)
	return &defocus{
		size: size, sharp: light, layers: make([]float32, len(light)), blurred: make([]weighted, len(light)),
		present: make([]uint64, blocks.X*blocks.Y), across: blocks.X, patches: sync.Pool{New: func() any { return new(patch) }},
	}
}

// set gives a pixel the radius of its blur. No block lies in two tiles, so workers may call it at once.
func (d *defocus) set(x, y int, radius float64) {
	layer := layerOf(radius)
	d.layers[y*d.size.X+x] = layer
	d.present[y/layerBlock*d.across+x/layerBlock] |= 0b11 << int(layer)
}

// holds reports whether a layer may have any of some pixels.
func (d *defocus) holds(layer int, pixels image.Rectangle) bool {
	for y := pixels.Min.Y / layerBlock; y*layerBlock < pixels.Max.Y; y++ {
		for x := pixels.Min.X / layerBlock; x*layerBlock < pixels.Max.X; x++ {
			if d.present[y*d.across+x]>>layer&1 != 0 {
				return true
			}
		}
	}
	return false
}

// apply replaces the sharp light with the blurred.
func (d *defocus) apply(ctx context.Context) error {
	whole := image.Rectangle{Max: d.size}
	for layer := defocusLayers - 1; layer >= 0; layer-- {
		kernel := newDisc(layerRadius(layer))
		side, margin := patchSide*kernel.cell, kernel.margin()*kernel.cell
		var corners []image.Point
		for y := 0; y < d.size.Y; y += side {
			for x := 0; x < d.size.X; x += side {
				if d.holds(layer, image.Rect(x, y, x+side, y+side).Inset(-margin).Intersect(whole)) {
					corners = append(corners, image.Pt(x, y))
				}
			}
		}
		if err := parallel.For(ctx, len(corners), func(i int) { d.blurPatch(layer, &kernel, corners[i]) }); err != nil {
			return err
		}
	}
	for i, b := range d.blurred {
		if b.weight > 0 {
			d.sharp[i].set(b.light.scale(1 / b.weight))
		}
	}
	return nil
}
