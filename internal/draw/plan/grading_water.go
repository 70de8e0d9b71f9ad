package plan

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// deepest returns the deepest place in a pond, and its depth.
func (s *sheet) deepest(p site.Pond) (at geom.Vec2, depth float64) {
	bed := s.course.Ground.Crop(geom.Bounds(p.Shore...))
	at = p.Shore[0]
	for i, height := range bed.Heights {
		if q := bed.Point(i%bed.Cols, i/bed.Cols); p.Level-float64(height) > depth && p.Shore.Contains(q) {
			at, depth = q, p.Level-float64(height)
		}
	}
	return at, depth
}

// waterDepth returns the depth under a point on the water's surface.
func (s *sheet) waterDepth(p geom.Vec3) float64 { return max(p.Y-s.course.Ground.At(p.Plan()), 0) }

// onSite returns the points of a stream that are within the boundary, and those of them that have a depth. Near a fall
// the water is in the air.
func (s *sheet) onSite(stream site.Stream) (all, bedded []geom.Vec3) {
	const nearFall = 1.0 // m
	var falls []geom.Segment
	for i := range len(stream.Points) - 1 {
		if stream.Reach(i) == site.Fall {
			falls = append(falls, geom.Segment{A: stream.Points[i].Plan(), B: stream.Points[i+1].Plan()})
		}
	}
	all = without(stream.Points, func(p geom.Vec3) bool { return !s.course.Site.Boundary.Contains(p.Plan()) })
	return all, without(all, func(p geom.Vec3) bool {
		return slices.ContainsFunc(falls, func(fall geom.Segment) bool { return fall.Dist(p.Plan()) < nearFall })
	})
}

// labelWaterDepths gives the level and the depth of each pond, and of each stream at intervals.
func (s *sheet) labelWaterDepths() {
	const apart, reach = 38, 10 // mm
	st := style{size: 2, colour: waterInk, italic: true, halo: white}
	text := func(level, depth float64) string { return "WL " + s.level(level) + " D " + s.figure(depth) }
	for n, p := range s.whole.Ponds {
		at, depth := s.deepest(p)
		s.spot(st, fmt.Sprintf("P%d %s", n+1, text(p.Level, depth)), s.at(at), farthestCallout)
	}
	for n, stream := range s.whole.Streams {
		var done []point
		_, bedded := s.onSite(stream)
		for _, p := range bedded {
			const wet = 0.03 // m; a spring has less
			at := s.at(p.Plan())
			if s.waterDepth(p) < wet || slices.ContainsFunc(done, func(q point) bool { return q.Dist(at) < apart }) {
				continue
			}
			if s.spot(st, fmt.Sprintf("S%d %s", n+1, text(p.Y, s.waterDepth(p))), at, reach) {
				done = append(done, at)
			}
		}
	}
	s.labelFalls()
	s.labelSea()
}

func (s *sheet) waterSchedule() section {
	var rows []row
	for n, p := range s.whole.Ponds {
		if _, depth := s.deepest(p); s.shows(s.all(p.Shore)...) {
			rows = append(rows, cells(fmt.Sprint("P", n+1), p.ID, s.frame.Unit.Area(math.Abs(p.Shore.Area()), 1), s.level(p.Level), s.figure(depth)))
		}
	}
	for n, stream := range s.whole.Streams {
		points, bedded := s.onSite(stream)
		depth := 0.0
		for _, p := range bedded {
			depth = max(depth, s.waterDepth(p))
		}
		if len(points) > 0 && s.shows(s.flat(points)...) {
			levels := s.level(points[0].Y) + " to " + s.level(points[len(points)-1].Y)
			rows = append(rows, cells(fmt.Sprint("S", n+1), stream.ID, s.frame.Unit.Length(lengthOf(geom.Plan(points)), 1), levels, s.figure(depth)))
		}
	}
	return s.schedule("Ponds and streams", []column{words("Ref"), words("Id"), figures("Size"), figures("Water level"), figures("Greatest D")}, rows)
}
