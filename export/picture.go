package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/scene"
)

const (
	degree                      = math.Pi / 180
	defaultWidth, defaultHeight = 1280, 720
	draftWidth, draftHeight     = 480, 270
	defaultFieldOfView          = 45 * degree
)

// PictureOptions say what Picture shows. The zero value is the overview, at 1280×720.
type PictureOptions struct {
	// View is "overview", "top", "hole:N", "holes" for a sheet of them all, "tee:N" or "gate" from a
	// person's height, "flight" for the flythrough at Time, or "free" for the view from Eye to Target.
	View string
	// Time is in seconds. It poses all that moves, in any view.
	Time float64
	// Eye, Target and FieldOfView are for the free view. The last is vertical, in radians; zero means 45°.
	Eye, Target geom.Vec3
	FieldOfView float64
	// Width and Height are in pixels. Left at zero, a sheet is as large as its holes need.
	Width, Height int
	// Hour is the time of day by the sun, up to 24 for midnight. Zero keeps the theme's own light.
	Hour float64
	// Exposure is in stops, from -10 to 10. Each doubles the light.
	Exposure float64
	// Aperture, unless it is zero, is the f-number of a full-frame camera, from 0.01 to 128. Only what is
	// Focus metres along the view is then sharp. A Focus of zero means the view's subject.
	Aperture, Focus float64
	// Fine takes 16 samples a pixel, not 4, and up to four times as long. A side over 4,096 pixels rules it out.
	Fine bool
	// Draft draws a quick picture to choose between courses by: 480×270 unless a size is given, with
	// coarse plants, blurred textures and no ambient occlusion.
	Draft bool
	// Assets are as in EngineOptions. Warn, if set, is told what is amiss with them, and with the theme's models.
	Assets map[string]string
	Warn   func(message string)
}

// Picture draws a course. The pixels are the same on any number of cores.
func Picture(ctx context.Context, c *course.Course, options PictureOptions) (*image.RGBA, error) {
	s, shot, err := options.prepare(ctx, c)
	if err != nil {
		return nil, err
	}
	if options.View == "holes" {
		return s.sheet(ctx, options)
	}
	return s.still(ctx, shot, options.Fine)
}

// writePreview writes the overview of a scene that is already built, as a PNG.
func writePreview(ctx context.Context, w io.Writer, c *course.Course, built *mesh.Scene) error {
	s, err := newStudio(ctx, c, built, 0, false)
	if err != nil {
		return err
	}
	img, err := s.still(ctx, render.Shot{Camera: s.overview(float64(defaultWidth) / defaultHeight), Width: defaultWidth, Height: defaultHeight}, false)
	if err != nil {
		return err
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
}

// prepare checks the options before any long work, and then builds the scene. A sheet has no one shot.
func (o PictureOptions) prepare(ctx context.Context, c *course.Course) (s *studio, shot render.Shot, err error) {
	width, height := defaultWidth, defaultHeight
	if o.Draft {
		width, height = draftWidth, draftHeight
	}
	width, height, err = pictureSize(o.Width, o.Height, width, height)
	if err = cmp.Or(checkLand(c), err, render.CheckExposure(o.Exposure), render.CheckLens(o.Aperture, o.Focus)); err != nil {
		return nil, shot, err
	}
	if len(c.Holes) == 0 {
		return nil, shot, errors.New("the course has no holes")
	}
	place, err := o.viewpoint(ctx, c, float64(width)/float64(height))
	if err != nil {
		return nil, shot, err
	}
	if s, err = buildStudio(ctx, c, scene.Assets{Paths: o.Assets, Warn: o.Warn}, o.Hour, o.Draft); err != nil {
		return nil, shot, err
	}
	return s, o.shot(place(s), width, height), nil
}

func (o PictureOptions) shot(camera render.Camera, width, height int) render.Shot {
	return render.Shot{Camera: camera, Width: width, Height: height, Time: o.Time, Exposure: o.Exposure, Aperture: o.Aperture, Focus: o.Focus}
}

// viewpoint returns what places the camera, once there is a scene to look at.
func (o PictureOptions) viewpoint(ctx context.Context, c *course.Course, aspect float64) (func(*studio) render.Camera, error) {
	switch o.View {
	case "", "overview":
		return func(s *studio) render.Camera { return s.overview(aspect) }, nil
	case "top":
		return func(s *studio) render.Camera { return s.top(aspect) }, nil
	case "gate":
		return func(s *studio) render.Camera { return s.gate(ctx, aspect) }, nil
	case "holes":
		return func(*studio) render.Camera { return render.Camera{} }, nil
	case "free":
		camera := render.Camera{Eye: o.Eye, Target: o.Target, FOV: cmp.Or(o.FieldOfView, defaultFieldOfView)}
		if err := camera.Check(); err != nil {
			return nil, err
		}
		if ground := c.Ground.At(o.Eye.Plan()); o.Eye.Y < ground {
			return nil, fmt.Errorf("the eye is under the ground, which is at a height of %.2f m there", ground)
		}
		if c.Sea != nil && o.Eye.Y <= c.Sea.Level {
			return nil, fmt.Errorf("the eye is under the sea, which is at a height of %.2f m", c.Sea.Level)
		}
		return func(*studio) render.Camera { return camera }, nil
	case "flight":
		if c.Flight == nil {
			return nil, errNoFlight
		}
		if length := c.Flight.Duration(); !(o.Time >= 0 && o.Time <= length+timeSlack) {
			return nil, fmt.Errorf("the flight has no moment at %g s; it runs from 0 to %.1f s", o.Time, length)
		}
		return func(s *studio) render.Camera { return s.flight(o.Time, aspect) }, nil
	}
	kind, text, _ := strings.Cut(o.View, ":")
	n, err := strconv.Atoi(text)
	if kind != "hole" && kind != "tee" || err != nil {
		return nil, fmt.Errorf("there is no view %q; the views are overview, top, hole:N, holes, tee:N, gate, flight and free", o.View)
	}
	if n < 1 || n > len(c.Holes) {
		return nil, fmt.Errorf("there is no hole %d; the course's holes are numbered 1 to %d", n, len(c.Holes))
	}
	if kind == "tee" {
		return func(s *studio) render.Camera { return s.tee(ctx, &c.Holes[n-1], aspect) }, nil
	}
	return func(s *studio) render.Camera { return s.hole(&c.Holes[n-1], aspect) }, nil
}

// timeSlack lets a flight's length, as rounded in a message, be given back as a time.
const timeSlack = 0.05 // s

var errNoFlight = errors.New("the course has no flythrough")

func pictureSize(width, height, usualWidth, usualHeight int) (w, h int, err error) {
	if width == 0 && height == 0 {
		return usualWidth, usualHeight, nil
	}
	return width, height, render.CheckSize(width, height)
}
