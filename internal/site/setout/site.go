package setout

import (
	"fmt"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
)

// wayLines returns both edges of a walkway, with a point on each wherever a span starts.
func wayLines(id string, w site.Walkway) []Line {
	lines := []Line{{Of: id, Code: LeftEdge}, {Of: id, Code: RightEdge}}
	for _, span := range w.Spans {
		left, right := w.Edges(span)
		for side, edge := range [][]geom.Vec3{left, right} {
			l := &lines[side]
			// The last span's end gives way to this one's start, which is in the same place.
			l.Points = append(l.Points[:max(len(l.Points)-1, 0)], open(id, l.Code, edge, Tolerance).noted(spanNote(w, span)).Points...)
		}
	}
	return lines
}

func spanNote(w site.Walkway, span site.Span) string {
	note := span.Kind
	if span.Kind == site.Stairs {
		way := "up"
		if w.Points[span.Last].Y < w.Points[span.First].Y {
			way = "down"
		}
		note = fmt.Sprintf("stairs %s %d", way, span.Last-span.First)
	}
	if span.Support != site.OnGround {
		note += " on " + span.Support
	}
	return note
}

func gateLines(c *site.Course) []Line {
	g := c.Gate
	if len(g.Forecourt) == 0 {
		return nil
	}
	lines := []Line{spot(site.ArchKind, Gate, g.Position, ""), closed(site.ForecourtKind, Forecourt, atLevel(g.Forecourt, g.Position.Y), Tolerance)}
	if len(g.Kiosk) > 0 {
		lines = append(lines, closed(site.KioskKind, Kiosk, atLevel(g.Kiosk, g.Position.Y), Tolerance))
	}
	for id, w := range c.EntrancePaths() {
		lines = append(lines, wayLines(id, w)...)
	}
	return lines
}

// boundaryLines returns every corner of the site, on the finished ground.
func boundaryLines(c *site.Course) []Line {
	corners := lists.Map(c.Site.Boundary, func(p geom.Vec2) geom.Vec3 { return p.At(c.Ground.At(p)) })
	return []Line{{Of: "boundary", Code: Boundary, Closed: true, Points: pointsAt(corners)}}
}

func landmarkLines(c *site.Course) []Line {
	return lists.Map(c.Landmarks, func(l site.Landmark) Line {
		return closed(l.ID, Landmark, atLevel(l.Footprint(0), l.Position.Y), Tolerance)
	})
}

func wallLines(c *site.Course) []Line {
	return lists.Map(c.Walls, func(w site.Wall) Line { return open(w.ID, Wall, w.Top, RoughTolerance) })
}

// waterLines returns the ponds' shores and the streams' banks, at the level of the water.
func waterLines(c *site.Course) (lines []Line) {
	for _, p := range c.Ponds {
		lines = append(lines, closed(p.ID, Shore, atLevel(p.Shore, p.Level), RoughTolerance))
	}
	for _, s := range c.Streams {
		var left, right []geom.Vec3
		for i := range len(s.Points) + 1 {
			if i < len(s.Points) && c.Site.Boundary.Contains(s.Points[i].Plan()) {
				l, r := s.Banks(i)
				left, right = append(left, l), append(right, r)
			} else if left != nil {
				lines = append(lines, open(s.ID, Bank, left, RoughTolerance).noted("left"), open(s.ID, Bank, right, RoughTolerance).noted("right"))
				left, right = nil, nil
			}
		}
	}
	return lines
}
