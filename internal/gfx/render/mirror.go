package render

import (
	"context"
	"image"
)

const (
	mirrorShrink = 2    // a reflection is drawn this many times smaller than the picture
	mirrorMargin = 3    // of its pixels round the water, for ripples to reach into
	levelWithin  = 0.01 // m; water that is not as level as this reflects only the sky
	choppy       = 0.15 // and so does water that is rougher than this
	rippleDepth  = 1.5  // m; how far behind the surface a reflection seems to lie, when ripples shift it
)

// A mirror is what a sheet of level water reflects: the scene as an eye as far under the water would
// see it, upside down.
type mirror struct {
	hdr    []halfVec
	window image.Rectangle // in the whole of the small picture
}

// drawMirrors draws a reflection for each sheet of water in view.
func (f *frame) drawMirrors(ctx context.Context, shot Shot) error {
	f.mirrors = map[*object]*mirror{}
	for rest := f.translucent; len(rest) > 0; {
		var sheet []*visibleCluster
		sheet, rest = nextLayer(rest)
		o := sheet[0].object
		height := float64(o.world.hi.y)
		if !o.material.flows || o.material.roughness > choppy || o.world.hi.y-o.world.lo.y > levelWithin || shot.Eye.Y <= height {
			continue
		}
		seen := extent(sheet)
		window := image.Rect(seen.Min.X, f.height-seen.Max.Y, seen.Max.X, f.height-seen.Min.Y)
		window = image.Rectangle{window.Min.Div(mirrorShrink), window.Max.Div(mirrorShrink)}.Inset(-mirrorMargin)
		under := shot.Camera
		under.Eye.Y, under.Target.Y, under.Roll = 2*height-shot.Eye.Y, 2*height-shot.Target.Y, -shot.Roll
		l := newLens(under, float64(f.width)/mirrorShrink, float64(f.height)/mirrorShrink, window.Min)
		l.clipBelow(height + levelWithin)
		reflection, err := f.newFrame(ctx, l, window.Size())
		if err == nil {
			reflection.hdr = make([]halfVec, window.Dx()*window.Dy())
			err = reflection.drawTiles(ctx)
		}
		if err != nil {
			return err
		}
		f.mirrors[o] = &mirror{reflection.hdr, window}
	}
	return nil
}

// reflection returns what the water that is being laid over the tile reflects at a surface.
func (w *worker) reflection(s *surface) vec {
	f, m := w.frame, w.mirror
	tilt := s.normal.sub(s.smooth).scale(rippleDepth * f.lens.focal / s.depth)
	x := float32(w.left+int(s.x)) + 0.5 + tilt.dot(f.lens.right)
	y := float32(f.height-w.top-int(s.y)) - 0.5 + tilt.dot(f.lens.up.add(f.lens.forward))
	return m.at(x/mirrorShrink-float32(m.window.Min.X), y/mirrorShrink-float32(m.window.Min.Y))
}

// at interpolates the reflection at a place in its window, in pixels.
func (m *mirror) at(x, y float32) vec {
	width, height := m.window.Dx(), m.window.Dy()
	x, y = atMost(atLeast(x-0.5, 0), float32(width-1)), atMost(atLeast(y-0.5, 0), float32(height-1))
	left, top := int(x), int(y)
	right, upper, lower := min(left+1, width-1), m.hdr[top*width:], m.hdr[min(top+1, height-1)*width:]
	fx, fy := x-float32(left), y-float32(top)
	return upper[left].vec().lerp(upper[right].vec(), fx).lerp(lower[left].vec().lerp(lower[right].vec(), fx), fy)
}
