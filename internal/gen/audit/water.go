package audit

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// waterRule keeps the streams running downhill, and all that is built out of the water.
func (c *judged) waterRule() {
	for i, s := range c.Streams {
		for k := 1; k < len(s.Points); k++ {
			if s.Points[k].Y > s.Points[k-1].Y {
				c.reportAt(s.Points[k].Plan(), "stream %d runs uphill", i+1)
			}
		}
	}
	for i, a := range c.holes {
		for f := range c.features.Near(a.bounds, site.Water) {
			if a.touches(areaOf(f.Outline)) && !passesUnder(f, c.Holes[i]) {
				c.report(a.parts, "%s lies over hole %d", f.Name, i+1)
			}
		}
		for _, o := range c.Holes[i].Openings() {
			if c.features.Dist(o.Tile().Centre().Plan(), site.Water, dimension.Shallows) >= dimension.Shallows {
				c.reportAt(o.From.Plan(), "hole %d is open to a stream that isn't there", i+1)
			}
		}
	}
	c.seaRule()
}

// passesUnder reports whether some water is a stream that a hole has in play, and lies below the tiles that it meets.
func passesUnder(water *site.Feature, h site.Hole) bool {
	if water.Kind != site.StreamKind || len(h.StreamTiles) == 0 {
		return false
	}
	return !slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
		return geom.Plan(t.Vertices).Gap(water.Outline) == 0 && t.Centre().Y < slices.Min(water.Tops)+dimension.PadDepth
	})
}

func (c *judged) seaRule() {
	if c.Sea == nil {
		return
	}
	for _, h := range c.Holes {
		if holeshape.Lowest(h.Hole) < c.Sea.Level {
			c.report(h.Outline(), "hole %d lies under the sea", h.Number)
		}
	}
	for _, w := range c.Ways() {
		if slices.ContainsFunc(w.Points, func(p geom.Vec3) bool { return p.Y < c.Sea.Level }) {
			c.report(paving(w, 0).parts, "%s runs under the sea", w.Name())
		}
	}
}

// waterArea is that of the ponds, and of the streams and the sea within the boundary. None is counted twice.
func waterArea(c site.Course) (sum float64) {
	inPond := func(p geom.Vec2) bool {
		return slices.ContainsFunc(c.Ponds, func(pond site.Pond) bool { return pond.Shore.Contains(p) })
	}
	atSea := func(p geom.Vec2) bool { return c.Sea != nil && c.Ground != nil && c.Ground.At(p) < c.Sea.Level }
	for _, pond := range c.Ponds {
		sum += pond.Shore.Area()
	}
	for _, s := range c.Streams {
		for i := 1; i < len(s.Points); i++ {
			a, b := s.Points[i-1].Plan(), s.Points[i].Plan()
			if middle := a.Lerp(b, 0.5); c.Site.Boundary.Contains(middle) && !inPond(middle) && !atSea(middle) {
				sum += a.Dist(b) * (s.Widths[i-1] + s.Widths[i]) / 2
			}
		}
	}
	if c.Sea == nil || c.Ground == nil {
		return sum
	}
	for i, height := range c.Ground.Heights {
		if p := c.Ground.Point(i%c.Ground.Cols, i/c.Ground.Cols); float64(height) < c.Sea.Level && c.Site.Boundary.Contains(p) && !inPond(p) {
			sum += c.Ground.Cell * c.Ground.Cell
		}
	}
	return sum
}
