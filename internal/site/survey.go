package site

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/terrain"
)

// A Survey says where a course's land was measured. A nil one is that of land that is made up, and has no limit.
type Survey struct {
	// Limit outlines the ground that has the survey's levels. An outline within another is a large gap.
	Limit []geom.Polygon `json:"limit"`
	// Filled outlines, in the same way, the small gaps within that, whose levels are interpolated.
	Filled []geom.Polygon `json:"filled,omitempty"`
}

// Covers reports whether a point is within the limit.
func (s *Survey) Covers(p geom.Vec2) bool { return s == nil || evenOdd(s.Limit, p) }

// Measured reports whether a point is within the limit, and in no gap.
func (s *Survey) Measured(p geom.Vec2) bool {
	return s == nil || evenOdd(s.Limit, p) && !evenOdd(s.Filled, p)
}

func evenOdd(outlines []geom.Polygon, p geom.Vec2) (inside bool) {
	for _, outline := range outlines {
		inside = inside != outline.Contains(p)
	}
	return inside
}

// Clip returns the stretches of a line that are within the limit.
func (s *Survey) Clip(line []geom.Vec2) [][]geom.Vec2 {
	if s == nil {
		return [][]geom.Vec2{line}
	}
	return clipped(line, s.Limit, s.Covers)
}

// Split returns the stretches of a line that are on measured ground, and those that cross filled gaps.
func (s *Survey) Split(line []geom.Vec2) (measured, filled [][]geom.Vec2) {
	if s == nil || len(s.Filled) == 0 {
		return s.Clip(line), nil
	}
	inGap := func(p geom.Vec2) bool { return evenOdd(s.Filled, p) }
	for _, stretch := range s.Clip(line) {
		measured = append(measured, clipped(stretch, s.Filled, func(p geom.Vec2) bool { return !inGap(p) })...)
		filled = append(filled, clipped(stretch, s.Filled, inGap)...)
	}
	return measured, filled
}

// clipped cuts a line where it crosses some outlines, and returns the stretches that are to be kept.
func clipped(line []geom.Vec2, outlines []geom.Polygon, keep func(geom.Vec2) bool) (stretches [][]geom.Vec2) {
	var sides []geom.Segment
	around := geom.Bounds(line...)
	for _, outline := range outlines {
		for i := range outline {
			if side := outline.Edge(i); around.Overlaps(geom.Bounds(side.A, side.B)) {
				sides = append(sides, side)
			}
		}
	}
	kept, crossed := false, true // the side that the line is on need be asked only after a crossing
	for i := 1; i < len(line); i++ {
		from := line[i-1]
		cuts := crossings(geom.Segment{A: from, B: line[i]}, sides)
		for k, to := range append(cuts, line[i]) {
			if to.Dist(from) > 1e-9 {
				joined := kept
				if crossed {
					kept, crossed = keep(from.Lerp(to, 0.5)), false
				}
				if kept && joined {
					stretches[len(stretches)-1] = append(stretches[len(stretches)-1], to)
				} else if kept {
					stretches = append(stretches, []geom.Vec2{from, to})
				}
			}
			from, crossed = to, crossed || k < len(cuts)
		}
	}
	return stretches
}

// crossings returns where a segment meets some others, in order along it.
func crossings(s geom.Segment, others []geom.Segment) (points []geom.Vec2) {
	const slack = 1e-9 // of a segment, so that a crossing at the end of one is not lost to rounding
	var shares []float64
	along := s.B.Sub(s.A)
	for _, other := range others {
		side, apart := other.B.Sub(other.A), other.A.Sub(s.A)
		if turn := along.Cross(side); turn != 0 {
			if t, u := apart.Cross(side)/turn, apart.Cross(along)/turn; numberIn(t, -slack, 1+slack) && numberIn(u, -slack, 1+slack) {
				shares = append(shares, min(max(t, 0), 1))
			}
		}
	}
	slices.Sort(shares)
	for _, t := range shares {
		points = append(points, s.A.Lerp(s.B, t))
	}
	return points
}

// SameGrid reports whether two fields are whole, and have their samples in the same places.
func SameGrid(a, b *terrain.Field) bool {
	return a != nil && b != nil && a.Min == b.Min && a.Cell == b.Cell && a.Cols == b.Cols && a.Rows == b.Rows && len(a.Heights) == len(b.Heights)
}

func (m *checker) survey(c *Course) {
	m.need(c.Existing == nil || SameGrid(c.Existing, c.Ground) && heightsInReach(c.Existing),
		"data.existing", "must be on the ground's grid, with heights within %d m of zero", farthestReach)
	if c.Survey == nil {
		return
	}
	for k, outlines := range [][]geom.Polygon{c.Survey.Limit, c.Survey.Filled} {
		for i, outline := range outlines {
			m.outline(tomlbind.Item([]string{"survey.limit", "survey.filled"}[k], i), outline)
			m.need(!slices.ContainsFunc(outline, func(p geom.Vec2) bool { return !inReach(p.At(0)) }), "survey", "must be within %d m of the origin", farthestReach)
		}
	}
}
