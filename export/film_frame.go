package export

import (
	"context"
	"image"
	"math"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site"
)

const captionFade = 0.6 // s

// frame draws one of the film's frames at a size.
func (f *film) frame(ctx context.Context, i int, size image.Point) (*image.RGBA, error) {
	if err := f.prepare(ctx); err != nil {
		return nil, err
	}
	time := f.From + float64(i)/f.FPS
	take, leaving, share := f.takes.At(time)
	if leaving == nil {
		return f.layer(ctx, take, time-take.Start, size)
	}
	// The one that leaves goes first, since its hour is lit already.
	over, err := f.layer(ctx, leaving, time-leaving.Start, size)
	if err != nil {
		return nil, err
	}
	picture, err := f.layer(ctx, take, time-take.Start, size)
	if err == nil {
		overlay{over, over.Rect}.draw(picture, share)
	}
	return picture, err
}

// layer draws a take some seconds after its start, with its lettering and its fades.
func (f *film) layer(ctx context.Context, t *edit.Take, time float64, size image.Point) (*image.RGBA, error) {
	s, err := f.stage.at(ctx, t.Hour)
	if err != nil {
		return nil, err
	}
	picture, err := s.still(ctx, render.Shot{
		Camera: widened(t.Camera(time), t.Aspect, f.aspect()), Width: size.X, Height: size.Y, Time: t.Clock(time), Moving: true, Exposure: f.Exposure,
	}, f.Fine)
	if err != nil {
		return nil, err
	}
	if card, titled := f.cards[t]; titled {
		// It comes up once the picture under it has nearly arrived.
		start := max(t.Dissolve, t.FadeIn) / 2
		opacity := ease.Between(time, start, start+min(captionFade, t.Length/4))
		f.lettered(picture, t, opacity, func() overlay { return card.set(picture.Rect, s.dark) })
	} else if h, opacity := f.captionAt(t, time); h != nil && !f.NoCaptions {
		const height = 0.075 // of the frame's
		f.lettered(picture, h, opacity, func() overlay { return newCaption(h, picture.Rect, height) })
	}
	if brightness := t.Brightness(time); brightness < 1 {
		overlay{image.Black, picture.Rect}.draw(picture, 1-brightness)
	}
	return picture, nil
}

func (f *film) aspect() float64 { return float64(f.Width) / float64(f.Height) }

// widened fits a camera that was framed for one shape of picture to another. A narrower one sees more above
// and below, so that it loses nothing at the sides.
func widened(c render.Camera, planned, aspect float64) render.Camera {
	const widest = 90 * degree
	if aspect < planned {
		c.FOV = max(c.FOV, min(2*math.Atan(math.Tan(c.FOV/2)*planned/aspect), widest))
	}
	return c
}

// A letteringKey tells apart the overlays that a film has set.
type letteringKey struct {
	of    any
	frame image.Rectangle
}

// lettered lays a title or a caption on a picture. It is set only if it is not one of the last few.
func (f *film) lettered(picture *image.RGBA, of any, opacity float64, set func() overlay) {
	const kept = 2 // as many as show in a dissolve
	key := letteringKey{of, picture.Rect}
	if _, known := f.lettering[key]; !known {
		if f.lettering == nil || len(f.lettering) >= kept {
			f.lettering = map[letteringKey]overlay{}
		}
		f.lettering[key] = set()
	}
	f.lettering[key].draw(picture, opacity)
}

// captionAt returns the hole, if any, that a take shows at a moment, and how far its caption has faded in.
func (f *film) captionAt(t *edit.Take, time float64) (h *course.Hole, opacity float64) {
	for i := range f.course.Holes {
		if h := &f.course.Holes[i]; t.Orbit == site.HoleID(h.Number) {
			return h, ease.InOut(min(time, t.Length-time) / captionFade)
		}
	}
	if t.Flight == "" {
		return nil, 0
	}
	clock := t.Clock(time)
	for _, shot := range f.course.Flight.Shots {
		if shot.Kind == camera.Hole && clock >= shot.Start && clock < shot.End && shot.Hole >= 1 && shot.Hole <= len(f.course.Holes) {
			return &f.course.Holes[shot.Hole-1], ease.InOut(min(clock-shot.Start, shot.End-clock) / captionFade)
		}
	}
	return nil, 0
}
