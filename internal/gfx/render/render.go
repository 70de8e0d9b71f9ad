// Package render draws a scene on the CPU, with the same pixels on any number of cores.
//
// A picture is cut into tiles, each drawn whole by one worker. The worker first finds which triangle
// is nearest at four samples in each pixel, and then shades each surface that it found once (Burns
// and Hunt, "The visibility buffer", 2013). All that depends on neither the camera nor the time is kept
// from one picture to the next.
package render

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// MaxSide is the most pixels along a side of a picture.
const MaxSide = dimension.MaxRasterSide

// Options say how a scene is lit. The zero value is the scene's own sun, with every effect.
type Options struct {
	// Sun, unless it is zero, points to where the sun stands instead. Its light reddens as it sinks,
	// and when it has set there is moonlight.
	Sun geom.Vec3
	// NoShadows and NoOcclusion leave out all shadows, and all that makes ambient light differ from place to place.
	NoShadows, NoOcclusion bool
}

// A Renderer draws one scene, at any time. Several goroutines may use it at once.
type Renderer struct {
	*graph
	options   Options
	curves    *curves
	light     daylight
	land      backdrop
	roots     []*mesh.Node
	lampsMove bool
	// These are of the objects that keep still.
	volume       *volume // or nil
	stillLamps   []lamp
	stillShadows *shadows // or nil

	workers sync.Pool
	buffers sync.Pool // of *frameBuffers
}

// New prepares a scene, which must not change afterwards.
func New(ctx context.Context, scene *mesh.Scene, options Options) (*Renderer, error) {
	if err := scene.Check(); err != nil {
		return nil, err
	}
	r := &Renderer{options: options, curves: newCurves()}
	var err error
	if r.graph, err = newGraph(ctx, scene, r.curves); err != nil {
		return nil, err
	}
	r.light = newDaylight(lighting.New(scene, options.Sun))
	r.land = newBackdrop(scene.Horizon, siteBounds(r.still, r.movingAt(0)))
	if !options.NoShadows && len(r.still)+len(r.moving) > 0 {
		r.stillShadows = newShadows(r.still, r.light.towards, nil)
	}
	r.roots = scene.Roots
	r.placeLamps()
	if !options.NoOcclusion {
		indirect, err := r.light.Volume(ctx, scene.Roots)
		if err != nil {
			return nil, err
		}
		r.volume = newVolume(indirect)
	}
	r.workers.New = func() any { return &worker{target: target{pattern: rotatedGrid()}} }
	r.buffers.New = func() any { return new(frameBuffers) }
	return r, nil
}

// siteBounds returns the box round the objects on the site.
func siteBounds(lists ...[]object) box {
	bounds := emptyBox()
	for _, objects := range lists {
		for i := range objects {
			if o := &objects[i]; o.zone == onSite && o.level == 0 {
				bounds.join(o.world)
			}
		}
	}
	if bounds == emptyBox() {
		return box{}
	}
	return bounds
}

// A Shot is one picture to draw.
type Shot struct {
	Camera
	Width, Height int
	Time          float64 // s; it poses the nodes that have tracks, and moves water and clouds
	// Moving trades a little sharpness for steadiness, as the frames of a film need.
	Moving bool
	// Exposure is in stops: each doubles the light before the tone curve.
	Exposure float64
	// Aperture, unless it is 0, is the f-number of a lens that is sharp only at the depth Focus, in metres.
	// A Focus of 0 is the target's.
	Aperture, Focus float64
}

func (s Shot) check() error {
	if math.IsNaN(s.Time) || math.IsInf(s.Time, 0) {
		return fmt.Errorf("a picture's time must be a number of seconds, not %v", s.Time)
	}
	return errors.Join(CheckSize(s.Width, s.Height), s.Check(), CheckExposure(s.Exposure), CheckLens(s.Aperture, s.Focus))
}

func (s Shot) lens() lens {
	return newLens(s.Camera, float64(s.Width), float64(s.Height), image.Point{})
}

// doubled returns the shot that DrawFine halves.
func (s Shot) doubled() Shot {
	s.Width, s.Height, s.Moving = 2*s.Width, 2*s.Height, false
	return s
}

// CheckSize reports a size that can't be drawn.
func CheckSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide {
		return fmt.Errorf("a picture's sides must be from 1 to %d pixels, not %dx%d", MaxSide, width, height)
	}
	return nil
}

// A moment is the scene at the time of one picture. The picture's reflections share it.
type moment struct {
	*Renderer
	time    float32
	posed   []object // those that move
	lamps   []lamp
	shadows *shadows // or nil
	// lodLens picks the levels of detail. It is the picture's own, so that a reflection matches what it reflects.
	lodLens lens
}

func (r *Renderer) at(time float64, l lens) *moment {
	m := &moment{Renderer: r, time: float32(time), posed: r.movingAt(time), shadows: r.stillShadows, lodLens: l}
	m.findLamps(time)
	if m.shadows != nil && len(m.posed) > 0 {
		m.shadows = newShadows(m.posed, r.light.towards, r.stillShadows)
	}
	return m
}

// A frame is a picture being drawn.
type frame struct {
	*moment
	lens          lens
	width, height int
	bins          []bin
	across        int               // tiles in a row
	translucent   []*visibleCluster // the farthest object first
	lampPixels    []image.Rectangle // those that each lamp may light
	mirrors       map[*object]*mirror
	hdr           []halfVec  // linear light, row by row
	occlusion     *occlusion // or nil
}

// frameBuffers are kept from one picture to the next.
type frameBuffers struct {
	hdr       []halfVec
	occlusion occlusion
}

func (m *moment) newFrame(ctx context.Context, l lens, size image.Point) (*frame, error) {
	f := &frame{moment: m, lens: l, width: size.X, height: size.Y}
	f.coverLamps()
	return f, f.bin(ctx)
}

// Draw returns a new, opaque sRGB picture.
func (r *Renderer) Draw(ctx context.Context, shot Shot) (*image.RGBA, error) {
	if err := shot.check(); err != nil {
		return nil, err
	}
	l := shot.lens()
	f, err := r.at(shot.Time, l).newFrame(ctx, l, image.Pt(shot.Width, shot.Height))
	if err != nil {
		return nil, err
	}
	buffers, _ := r.buffers.Get().(*frameBuffers)
	defer r.buffers.Put(buffers)
	buffers.hdr = resized(buffers.hdr, f.width*f.height)
	f.hdr = buffers.hdr
	if !r.options.NoOcclusion {
		f.occlusion = &buffers.occlusion
		f.occlusion.resize(f.width, f.height)
	}
	if r.stillShadows != nil {
		defer r.stillShadows.age()
	}
	if err = f.drawMirrors(ctx, shot); err == nil {
		err = f.drawTiles(ctx)
	}
	if err != nil {
		return nil, err
	}
	picture, err := f.develop(ctx, shot)
	if err != nil || !shot.Moving {
		return picture, err
	}
	return soften(ctx, picture)
}

// DrawFine draws at twice the size and halves the picture, for 16 samples a pixel.
func (r *Renderer) DrawFine(ctx context.Context, shot Shot) (*image.RGBA, error) {
	shot = shot.doubled()
	large, err := r.Draw(ctx, shot)
	if err != nil {
		return nil, err
	}
	whole := newMipLevel(large.Pix, shot.Width, shot.Height)
	half := whole.downsampled(r.curves)
	return &image.RGBA{Pix: half.pix, Stride: 4 * half.width, Rect: image.Rect(0, 0, half.width, half.height)}, nil
}

func (f *frame) drawTiles(ctx context.Context) error {
	return parallel.For(ctx, len(f.bins), func(i int) {
		w, _ := f.workers.Get().(*worker)
		defer f.workers.Put(w)
		w.start(f, i)
		w.drawTile()
	})
}
