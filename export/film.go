package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/format/video"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/scene"
)

const (
	defaultFPS, defaultGIFFPS         = 30, 20
	minFPS, maxFPS                    = 0.01, 240
	defaultGIFWidth, defaultGIFHeight = 480, 270
)

// FilmOptions say what Film shows. The zero value is the whole flythrough with captions, at 1280×720
// and 30 frames a second, or for a GIF at 480×270 and 20.
type FilmOptions struct {
	// From and To are seconds into the flight, whose Shots give them for each hole and transition.
	// A To of zero, or one past the end, means the end.
	From, To      float64
	FPS           float64
	Width, Height int
	Hour          float64           // as in PictureOptions
	Exposure      float64           // as in PictureOptions
	Fine          bool              // as in PictureOptions
	Assets        map[string]string // as in EngineOptions
	NoCaptions    bool
	// Progress, if set, is told how many frames are stored, from none to all, one call at a time.
	Progress func(done, frames int)
	// Warn, if set, is told what is amiss with any model, and if ffmpeg has no H.264 encoder, so that browsers
	// won't play the MP4.
	Warn func(message string)
}

// Film draws a course's flythrough. By its ending, path is an .mp4, for which the ffmpeg program must
// be on the PATH, or a .gif. With a final slash or no ending, it is a folder for numbered PNGs.
//
// Memory doesn't grow with the film's length. If the work fails or ctx ends, no file is left half
// written and an earlier film at path stays whole. If that one can't be replaced, the error says where
// the new one is kept.
func Film(ctx context.Context, c *course.Course, path string, options FilmOptions) error {
	if err := checkLand(c); err != nil {
		return err
	}
	kind, err := video.KindOf(path)
	if err != nil {
		return err
	}
	f, err := newFilm(c, kind, options)
	if err != nil {
		return err
	}
	out, err := f.open(ctx, path, kind)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err = f.shoot(ctx, out); err == nil {
		err = out.Commit()
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err() // an interrupt also stops ffmpeg, whose error would hide the cause
	}
	return err
}

// A film is a flythrough being drawn. Its options have their defaults filled in.
type film struct {
	FilmOptions
	course *course.Course
	frames int
	studio *studio

	captioned *course.Hole // whose caption is set
	caption   caption
}

func newFilm(c *course.Course, kind video.Kind, o FilmOptions) (f *film, err error) {
	if c.Flight == nil {
		return nil, errNoFlight
	}
	width, height, fps := defaultWidth, defaultHeight, float64(defaultFPS)
	if kind == video.AsGIF {
		width, height, fps = defaultGIFWidth, defaultGIFHeight, defaultGIFFPS
	}
	if o.Width, o.Height, err = pictureSize(o.Width, o.Height, width, height); err != nil {
		return nil, err
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	length := c.Flight.Duration()
	o.FPS, o.To = cmp.Or(o.FPS, fps), min(cmp.Or(o.To, length), length)
	switch {
	case !(o.FPS >= minFPS && o.FPS <= maxFPS):
		return nil, fmt.Errorf("a film must have from %g to %d frames a second, not %g", minFPS, maxFPS, o.FPS)
	case !(o.From >= 0 && o.From < length):
		return nil, fmt.Errorf("the film can't start at %g s; the flight runs from 0 to %.1f s", o.From, length)
	case !(o.To > o.From):
		return nil, fmt.Errorf("the film must end after it starts, not run from %g to %g s", o.From, o.To)
	}
	// The last moment is left out, so that films of stretches that meet can be joined.
	const rounding = 1e-6 // frames
	frames := max(int(math.Ceil((o.To-o.From)*o.FPS-rounding)), 1)
	return &film{FilmOptions: o, course: c, frames: frames}, cmp.Or(checkHour(o.Hour), render.CheckExposure(o.Exposure))
}

// open starts the output first, so that a bad path is refused before any long work.
func (f *film) open(ctx context.Context, path string, kind video.Kind) (video.Writer, error) {
	size := image.Pt(f.Width, f.Height)
	switch kind {
	case video.AsMP4:
		return video.MP4(ctx, path, size, f.FPS, f.Warn)
	case video.AsGIF:
		return video.GIF(path, size, f.FPS, func() ([]*image.RGBA, error) { return f.samples(ctx) })
	}
	return video.Frames(path, f.frames)
}

// samples draws a few small frames from all through the film.
func (f *film) samples(ctx context.Context) (pictures []*image.RGBA, err error) {
	const most, side = 16, 320
	small, shrink := *f, max(1, max(f.Width, f.Height)/side)
	small.Width, small.Height = max(f.Width/shrink, 1), max(f.Height/shrink, 1)
	n := min(f.frames/4+1, most)
	for i := range n {
		picture, err := small.frame(ctx, (2*i+1)*f.frames/(2*n))
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
	}
	f.studio = small.studio
	return pictures, nil
}

// shoot draws each frame while the one before it is stored.
func (f *film) shoot(ctx context.Context, out video.Writer) error {
	work, ctx := errgroup.WithContext(ctx)
	drawn := make(chan *image.RGBA)
	work.Go(func() error {
		defer close(drawn)
		for i := range f.frames {
			picture, err := f.frame(ctx, i)
			if err != nil {
				return err
			}
			select {
			case drawn <- picture:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	work.Go(func() error {
		done := 0
		for picture := range drawn {
			f.report(done)
			if err := out.Add(picture); err != nil {
				return err
			}
			done++
		}
		if done == f.frames {
			f.report(done)
		}
		return nil
	})
	return work.Wait()
}

func (f *film) report(done int) {
	if f.Progress != nil {
		f.Progress(done, f.frames)
	}
}

func (f *film) frame(ctx context.Context, i int) (picture *image.RGBA, err error) {
	if f.studio == nil {
		if f.studio, err = buildStudio(ctx, f.course, scene.Assets{Paths: f.Assets, Warn: f.Warn}, f.Hour, false); err != nil {
			return nil, err
		}
	}
	time := f.From + float64(i)/f.FPS
	view := f.studio.flight(time, float64(f.Width)/float64(f.Height))
	picture, err = f.studio.still(ctx, render.Shot{Camera: view, Width: f.Width, Height: f.Height, Time: time, Moving: true, Exposure: f.Exposure}, f.Fine)
	if err != nil || f.NoCaptions {
		return picture, err
	}
	if number, opacity := captionAt(f.course.Flight, time); opacity > 0 && number >= 1 && number <= len(f.course.Holes) {
		if h := &f.course.Holes[number-1]; h != f.captioned {
			const height = 0.075 // of the frame's
			f.captioned, f.caption = h, newCaption(h, picture.Rect, height)
		}
		f.caption.draw(picture, opacity)
	}
	return picture, nil
}

// captionAt returns the hole that is shown at a moment, and how far its caption has faded in.
func captionAt(flight *camera.Flight, time float64) (hole int, opacity float64) {
	const fade = 0.6 // s
	for _, shot := range flight.Shots {
		if shot.Kind == camera.Hole && time >= shot.Start && time < shot.End {
			return shot.Hole, ease.InOut(min(time-shot.Start, shot.End-time) / fade)
		}
	}
	return 0, 0
}
