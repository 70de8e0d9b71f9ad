// Package flight plans the camera's flight through a course.
package flight

import (
	"context"
	"fmt"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/site"
)

// Options are the camera's, and whether a directed flight may follow a ball.
type Options struct {
	camera.Options
	Ball bool
}

// Plan returns the flythrough of a planted course, and how near it comes to anything.
func Plan(ctx context.Context, c site.Course, o Options) (flight *camera.Flight, clearance float64, err error) {
	s := cameraSite(c)
	if o.Directed && o.Ball {
		s.Rolls, err = rolls(ctx, c)
	}
	if err == nil {
		flight, err = camera.Plan(ctx, s, o.Options)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("planning the flythrough: %w", err)
	}
	return flight, s.Clearance(flight), nil
}
