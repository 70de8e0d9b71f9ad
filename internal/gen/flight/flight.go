// Package flight plans the camera's flight through a course.
package flight

import (
	"context"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Plan returns the flythrough of a planted course, and how near it comes to anything.
func Plan(ctx context.Context, c site.Course, o camera.Options) (flight *camera.Flight, clearance float64, err error) {
	s := cameraSite(c)
	if flight, err = camera.Plan(ctx, s, o); err != nil {
		return nil, 0, fmt.Errorf("planning the flythrough: %w", err)
	}
	return flight, s.Clearance(flight), nil
}

// cameraSite describes the course as lines of play among bounding shapes.
func cameraSite(c site.Course) *camera.Site {
	s := &camera.Site{Ground: c.Ground.At, Front: c.Gate.Inward}
	if sea := c.Sea; sea != nil {
		s.Ground = func(p geom.Vec2) float64 { return max(c.Ground.At(p), sea.Level) }
	}
	for _, p := range slices.Concat(c.Gate.Outline()...) {
		s.Landmarks = append(s.Landmarks, p.At(c.Gate.Position.Y), p.At(c.Gate.Position.Y+c.Theme.HeightOf(theme.GateModel, dimension.ArchHeight)))
	}
	for _, l := range c.Landmarks {
		s.Landmarks = append(s.Landmarks, l.Position, l.Position.Add(geom.Vec3{Y: l.Height / 2}), l.Position.Add(geom.Vec3{Y: l.Height}))
	}
	for _, h := range c.Holes {
		s.Lines = append(s.Lines, h.Line)
	}
	for f := range c.Features().All(site.Tangible) {
		s.Obstacles = append(s.Obstacles, camera.Obstacle{Top: f.Roof(), Radius: f.Margin + f.Clearance.Camera, Depth: f.Depth})
	}
	return s
}
