package course

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/props"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// furnish places the signs, benches, lamps, bins and rocks on the graded land.
func (j *job) furnish() error {
	c := j.course
	placed, err := props.Place(j.ctx, c.furnishingSite(), j.recipe.theme.Rocks, j.seed("props", j.recipe.Seeds.Props))
	if err != nil {
		return err
	}
	c.Props = nil
	signed := map[int]bool{}
	for _, p := range placed {
		for _, v := range []*float64{&p.Position.X, &p.Position.Y, &p.Position.Z, &p.Heading, &p.Height, &p.Radius} {
			*v = math.Round(*v*1000) / 1000 // the saved course is the shorter for it
		}
		c.Props, signed[p.Hole] = append(c.Props, Prop(p)), true
	}
	for _, h := range c.Holes {
		if !signed[h.Number] {
			j.warn(fmt.Sprintf("hole %d has no sign, as there is no free ground near its tee; a wider spacing would leave some", h.Number))
		}
	}
	return nil
}

// furnishingSite describes the course as the things that props serve and keep off.
func (c *Course) furnishingSite() props.Site {
	site := props.Site{Ground: c.Ground.At, Boundary: c.Site.Boundary}
	keepOff := func(outline geom.Polygon, margin float64) {
		site.Obstacles = append(site.Obstacles, props.Obstacle{Outline: outline, Margin: margin})
	}
	for _, h := range c.Holes {
		served := props.Hole{Number: h.Number, Line: h.Line}
		if len(h.Line) < 2 {
			served.Line = []geom.Vec3{h.Tee, h.Cup}
		}
		if i := slices.IndexFunc(c.Walkways, func(w Walkway) bool { return w.To == h.Number }); i >= 0 {
			served.Approach = c.Walkways[i].Points
		}
		site.Holes = append(site.Holes, served)
		for _, tile := range h.Tiles {
			keepOff(geom.Plan(tile.Vertices), dimension.RailWidth)
		}
		for _, object := range h.Objects { // one may stand out beyond the tiles
			for _, face := range object.Faces {
				keepOff(geom.Plan(face.Vertices), 0)
			}
		}
	}
	for _, w := range c.Walkways {
		site.Paths = append(site.Paths, props.Path{Points: w.Points, Left: w.Left, Right: w.Right})
	}
	for _, w := range c.allWays() {
		for _, stretch := range w.obstacles() {
			keepOff(stretch.Outline, 0)
		}
	}
	for _, wall := range c.Walls {
		for i := 1; i < len(wall.Top); i++ {
			keepOff(geom.Plan(wall.Top[i-1:i+1]), wall.Thickness/2)
		}
	}
	for _, outline := range slices.Concat(c.Site.KeepClear, []geom.Polygon{c.Gate.Forecourt, c.Gate.Kiosk, c.Gate.gateway()}) {
		keepOff(outline, 0)
	}
	for _, panel := range c.fencePanels() {
		keepOff(geom.Polygon{panel.A, panel.B}, dimension.FenceReach+0.1)
	}
	for _, pond := range c.Ponds {
		site.Ponds = append(site.Ponds, pond.Shore)
	}
	return site
}
