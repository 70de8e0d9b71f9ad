package course

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// fly plans the flythrough of the finished course.
func (j *job) fly() error {
	c := j.course
	site := c.cameraSite(j.recipe.theme)
	var err error
	c.Flight, err = camera.Plan(j.ctx, site, camera.Options{
		Pace: j.recipe.Camera.Pace, FieldOfView: j.recipe.Camera.fieldOfView(), Seed: j.seed("camera", j.recipe.Seeds.Camera),
	})
	if err != nil {
		return fmt.Errorf("planning the flythrough: %w", err)
	}
	c.Audit.CameraClearance = tidy(site.Clearance(c.Flight))
	return nil
}

// cameraSite describes the course as lines of play among bounding shapes.
func (c *Course) cameraSite(t *theme.Theme) *camera.Site {
	site := &camera.Site{Ground: c.Ground.At, Front: c.Gate.Inward}
	for _, p := range slices.Concat(c.Gate.Forecourt, c.Gate.Kiosk) {
		site.Landmarks = append(site.Landmarks, p.At(c.Gate.Position.Y), p.At(c.Gate.Position.Y+dimension.ArchHeight))
	}
	var b bounding
	for _, h := range c.Holes {
		site.Lines = append(site.Lines, h.Line)
		b.addHole(h)
	}
	for _, w := range c.allWays() {
		b.addWalkway(w)
	}
	b.addEntrance(c.Gate)
	b.addFence(c)
	for _, wall := range c.Walls {
		for i := 1; i < len(wall.Top); i++ {
			b.add(wall.Thickness/2, 0, wall.Top[i-1], wall.Top[i])
		}
	}
	for _, pond := range c.Ponds {
		b.add(0, 0, levelled(pond.Shore, pond.Level)...)
	}
	for _, p := range c.Props {
		b.add(p.Radius, 0, above(p.Position, p.Height))
	}
	for _, p := range c.Plants {
		b.addPlant(p, t)
	}
	site.Obstacles = b
	return site
}
