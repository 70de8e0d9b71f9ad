package course

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// plantingSite describes the course as the land to plant and the things to keep off.
func (c *Course) plantingSite(t *theme.Theme) planting.Site {
	bearing := (c.Site.North + t.Light.Bearing) * math.Pi / 180
	site := planting.Site{
		Ground: c.Ground, Boundary: c.Site.Boundary, Holes: len(c.Holes), Gate: c.Gate.Position.Plan(),
		Outward: c.Gate.Inward.Scale(-1), Sunward: geom.Vec2{X: math.Sin(bearing), Z: -math.Cos(bearing)},
		Paths: c.entranceObstacles(), Things: c.standingObstacles(),
	}
	for _, h := range c.Holes {
		for _, tile := range h.Tiles {
			site.Greens = append(site.Greens, geom.Plan(tile.Vertices))
		}
		for _, object := range h.Objects { // one may stand out beyond the tiles
			bounds := geom.Bounds(geom.Plan(object.Outline)...)
			for _, face := range object.Faces {
				bounds = bounds.Union(geom.Bounds(geom.Plan(face.Vertices)...))
			}
			site.Things = append(site.Things, planting.Obstacle{Outline: bounds.Polygon(), Top: math.Inf(1)})
		}
	}
	for _, w := range c.allWays() {
		site.Paths = append(site.Paths, w.obstacles()...)
	}
	for _, pond := range c.Ponds {
		site.Ponds = append(site.Ponds, planting.Pond(pond))
	}
	return site
}

// obstacles returns the walkway's paving, a stretch at a time, with the headroom over it.
func (w Walkway) obstacles() (stretches []planting.Obstacle) {
	for i := 1; i < len(w.Points); i++ {
		stretches = append(stretches, planting.Obstacle{
			Outline: geom.Polygon{w.Left[i-1], w.Right[i-1], w.Right[i], w.Left[i]},
			Top:     max(w.Points[i-1].Y, w.Points[i].Y) + dimension.Headroom,
		})
	}
	return stretches
}

// entranceObstacles returns the forecourt, and the track that runs out from the gate to the land's edge.
func (c *Course) entranceObstacles() []planting.Obstacle {
	const trackWidth = 3 // m
	gate, length := c.Gate.Position.Plan(), c.Ground.Bounds().Size().Len()
	return []planting.Obstacle{
		{Outline: c.Gate.Forecourt, Top: math.Inf(1)},
		{Outline: geom.Polygon{gate, gate.Sub(c.Gate.Inward.Scale(length))}, Margin: trackWidth / 2.0, Top: math.Inf(1)},
	}
}

// standingObstacles returns the kiosk, the arch, the walls, the props and the areas to keep clear.
func (c *Course) standingObstacles() []planting.Obstacle {
	const archMargin, propMargin = 0.4, 0.05 // m
	gate := c.Gate.Position.Plan()
	side := c.Gate.Inward.Left().Scale(c.Gate.halfWidth())
	things := []planting.Obstacle{
		{Outline: c.Gate.Kiosk, Margin: propMargin, Top: c.Gate.Position.Y + dimension.KioskHeight},
		{Outline: geom.Polygon{gate.Sub(side), gate.Add(side)}, Margin: archMargin, Top: math.Inf(1)},
	}
	for _, panel := range c.fencePanels() {
		top := max(c.Ground.At(panel.A), c.Ground.At(panel.B)) + dimension.FenceHeight
		things = append(things, planting.Obstacle{Outline: geom.Polygon{panel.A, panel.B}, Margin: dimension.FenceReach, Top: top})
	}
	for _, outline := range append(slices.Clone(c.Site.KeepClear), c.Gate.gateway()) {
		things = append(things, planting.Obstacle{Outline: outline, Top: math.Inf(1)})
	}
	for _, wall := range c.Walls {
		for i := 1; i < len(wall.Top); i++ {
			a, b := wall.Top[i-1], wall.Top[i]
			things = append(things, planting.Obstacle{Outline: geom.Polygon{a.Plan(), b.Plan()}, Margin: wall.Thickness / 2, Top: max(a.Y, b.Y)})
		}
	}
	for _, p := range c.Props {
		top := p.Position.Y + max(p.Height, prop.Must(p.Kind).Headroom)
		things = append(things, planting.Obstacle{Outline: geom.Polygon{p.Position.Plan()}, Margin: p.Radius + propMargin, Top: top})
	}
	return things
}
