package export

import (
	"context"
	"fmt"
	"image"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site"
)

// A studio is a course that is ready to be drawn.
type studio struct {
	course   *course.Course
	renderer *render.Renderer
	roots    []*mesh.Node
	sun      geom.Vec3
	draft    bool
	hour     float64   // or 0 for the theme's own
	light    geom.Vec3 // towards the sun or the moon at that hour
	dark     float64   // from 0 by day to 1 at night
}

func checkHour(hour float64) error {
	if !(hour >= 0 && hour <= 24) {
		return fmt.Errorf("the hour must be from 0 to 24, not %g", hour)
	}
	return nil
}

func buildStudio(ctx context.Context, c *course.Course, more scene.Assets, hour float64, draft bool) (*studio, error) {
	if err := checkHour(hour); err != nil {
		return nil, err
	}
	built, err := buildWith(ctx, c, more, draft)
	if err != nil {
		return nil, err
	}
	return newStudio(ctx, c, built, hour, draft)
}

func buildWith(ctx context.Context, c *course.Course, more scene.Assets, draft bool) (*mesh.Scene, error) {
	model, err := site.Of(c)
	if err != nil {
		return nil, err
	}
	return scene.BuildWith(ctx, model, more, draft)
}

func newStudio(ctx context.Context, c *course.Course, built *mesh.Scene, hour float64, draft bool) (*studio, error) {
	// Views are chosen by the theme's sun at any hour, so that a series through the day lines up.
	s := &studio{course: c, roots: built.Roots, sun: built.Sun.Towards, draft: draft, hour: hour}
	options := render.Options{NoOcclusion: draft}
	if hour != 0 {
		options.Sun = lighting.SunAt(hour, site.Plot(c.Site).Frame().Towards(0))
	}
	light := lighting.New(built, options.Sun)
	s.light, s.dark = light.Towards, float64(light.Dark)
	var err error
	s.renderer, err = render.New(ctx, built, options)
	return s, err
}

func (s *studio) still(ctx context.Context, shot render.Shot, fine bool) (*image.RGBA, error) {
	if s.draft {
		// Ambient occlusion, which a draft lacks, takes about this much light from a course.
		const occluded = 0.25 // stops
		shot.Exposure = max(shot.Exposure-occluded, -render.MaxExposure)
	}
	if s.drawsFine(shot, fine) {
		return s.renderer.DrawFine(ctx, shot)
	}
	return s.renderer.Draw(ctx, shot)
}

// drawsFine reports whether a shot takes 16 samples a pixel. A small one does unless it is a draft, since
// it has many details to each pixel and costs little.
func (s *studio) drawsFine(shot render.Shot, asked bool) bool {
	const small = 800 * 450 // pixels
	return (asked || !s.draft && shot.Width*shot.Height <= small) && 2*max(shot.Width, shot.Height) <= render.MaxSide
}
