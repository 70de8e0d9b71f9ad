package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/format/video"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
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
	// Shots, if set, is the path of a shots file, whose shots are filmed in place of the flythrough.
	Shots string
	// Trailer, unless it is zero, is the length in seconds of a film that is cut from the course's best sights,
	// and ends on a title card. It is from 2 to 3,600.
	Trailer float64
	// Font, if set, is the path of a TrueType or OpenType file in which to set titles.
	Font string
	// From and To are seconds into the film. The flight's Shots give them for each hole and transition of the
	// flythrough. A To of zero, or one past the end, means the end.
	From, To      float64
	FPS           float64
	Width, Height int
	Hour          float64           // as in PictureOptions; for the shots that set none of their own
	Exposure      float64           // as in PictureOptions
	Fine          bool              // as in PictureOptions
	Assets        map[string]string // as in EngineOptions
	NoCaptions    bool
	// Progress, if set, is told how many frames are stored, from none to all, one call at a time.
	Progress func(done, frames int)
	// Warn, if set, is told what is amiss with any model, of each shot that passes through something, of letters
	// that a title can't show, and if ffmpeg has no H.264 encoder, so that browsers won't play the MP4.
	Warn func(message string)
}

// Film draws a course's flythrough, a trailer or an artist's shots. By its ending, path is an .mp4, for which the
// ffmpeg program must be on the PATH, or a .gif. With a final slash or no ending, it is a folder for numbered PNGs.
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

// A film is a list of shots being drawn. Its options have their defaults filled in.
type film struct {
	FilmOptions
	course *course.Course
	frames int
	font   typeface.Font
	takes  edit.Edit // a trailer has none until the film is prepared

	stage     *stage
	prepared  bool
	cards     map[*edit.Take]card
	lettering map[letteringKey]overlay
}

// newFilm checks all that it can without the scene.
func newFilm(c *course.Course, kind video.Kind, o FilmOptions) (f *film, err error) {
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
	f = &film{FilmOptions: o, course: c, font: typeface.Ours()}
	length, what, err := f.cut()
	if err == nil && f.Font != "" {
		f.font, err = typeface.Open(f.Font)
	}
	f.FPS, f.To = cmp.Or(f.FPS, fps), min(cmp.Or(f.To, length), length)
	switch {
	case err != nil:
		return nil, err
	case !(f.FPS >= minFPS && f.FPS <= maxFPS):
		return nil, fmt.Errorf("a film must have from %g to %d frames a second, not %g", minFPS, maxFPS, f.FPS)
	case !(f.From >= 0 && f.From < length):
		return nil, fmt.Errorf("the film can't start at %g s; %s runs from 0 to %.1f s", f.From, what, length)
	case !(f.To > f.From):
		return nil, fmt.Errorf("the film must end after it starts, not run from %g to %g s", f.From, f.To)
	}
	// The last moment is left out, so that films of stretches that meet can be joined.
	const rounding = 1e-6 // frames
	f.frames = max(int(math.Ceil((f.To-f.From)*f.FPS-rounding)), 1)
	return f, cmp.Or(checkHour(o.Hour), render.CheckExposure(o.Exposure))
}

// cut places the film's shots in time, unless it is a trailer. It returns their length, and what a message calls them.
func (f *film) cut() (length float64, what string, err error) {
	list, what := &edit.List{Shots: []edit.Shot{{Flight: edit.Whole}}}, "the flight"
	switch {
	case f.Trailer != 0 && f.Shots != "":
		return 0, "", errors.New("a film is a trailer or a list of shots, not both")
	case f.Trailer != 0:
		return f.Trailer, "the trailer", checkTrailer(f.course, f.Trailer)
	case f.Shots != "":
		if list, err = edit.Read(f.Shots); err != nil {
			return 0, "", err
		}
		what = "the list of shots"
	case f.course.Flight == nil:
		return 0, "", errNoFlight
	}
	if err := f.follow(list); err != nil {
		return 0, "", err
	}
	return f.takes.Length(), what, nil
}

// follow makes a list the film's. The film's own options come before the list's.
func (f *film) follow(list *edit.List) (err error) {
	list.Hour, f.Font = cmp.Or(f.Hour, list.Hour), cmp.Or(f.Font, list.Font)
	f.NoCaptions = f.NoCaptions || list.Captions != nil && !*list.Captions
	f.takes, err = list.Cut(f.course.Flight, subjectIDs(f.course))
	return err
}

// firstStudio builds the scene, and lights it for the hour of the first shot. That doesn't hang on From, so all
// the stretches of a film make the same choices.
func (f *film) firstStudio(ctx context.Context) (*studio, error) {
	if f.stage == nil {
		built, err := buildWith(ctx, f.course, scene.Assets{Paths: f.Assets, Warn: f.Warn}, false)
		if err != nil {
			return nil, err
		}
		f.stage = &stage{course: f.course, built: built}
	}
	if f.takes == nil {
		return f.stage.at(ctx, f.Hour)
	}
	return f.stage.at(ctx, f.takes[0].Hour)
}

// prepare does, once, what takes the scene: it chooses a trailer's shots and any orbits, and gives the warnings.
func (f *film) prepare(ctx context.Context) error {
	if f.prepared {
		return nil
	}
	s, err := f.firstStudio(ctx)
	if err != nil {
		return err
	}
	if f.Trailer != 0 {
		list, err := s.trailer(ctx, f.Trailer, f.aspect())
		if err != nil {
			return err
		}
		if err := f.follow(list); err != nil {
			return err
		}
	}
	if f.Shots != "" { // our own cameras were planned to keep clear
		if err := s.rehearse(ctx, f.takes, f.aspect(), f.Warn); err != nil {
			return err
		}
	}
	f.cards, err = newCards(f.course, f.takes, f.font, f.Warn)
	f.prepared = err == nil
	return err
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
	shrink := max(1, max(f.Width, f.Height)/side)
	small := image.Pt(max(f.Width/shrink, 1), max(f.Height/shrink, 1))
	n := min(f.frames/4+1, most)
	for i := range n {
		picture, err := f.frame(ctx, (2*i+1)*f.frames/(2*n), small)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
	}
	return pictures, nil
}

// shoot draws each frame while the one before it is stored.
func (f *film) shoot(ctx context.Context, out video.Writer) error {
	work, ctx := errgroup.WithContext(ctx)
	drawn := make(chan *image.RGBA)
	work.Go(func() error {
		defer close(drawn)
		for i := range f.frames {
			picture, err := f.frame(ctx, i, image.Pt(f.Width, f.Height))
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
