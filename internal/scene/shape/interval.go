package shape

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// An Interval is a part of a line. From and To are fractions of its length.
type Interval struct{ From, To float64 }

// NonNegative narrows the interval to where a linear function, given at the line's ends, is not negative.
func (s Interval) NonNegative(atStart, atEnd float64) Interval {
	switch {
	case atStart < 0 && atEnd < 0:
		return Interval{1, 0}
	case atStart < 0:
		s.From = max(s.From, atStart/(atStart-atEnd))
	case atEnd < 0:
		s.To = min(s.To, atStart/(atStart-atEnd))
	}
	return s
}

// ClipSegment returns the interval of a segment that is inside a convex, counter-clockwise outline.
// If there is none, From is not less than To.
func ClipSegment(s geom.Segment, outline geom.Polygon) Interval {
	in := Interval{0, 1}
	for i := range outline {
		side := LeftOf(outline.Edge(i))
		in = in.NonNegative(side(s.A), side(s.B))
	}
	return in
}

// IntervalsBetween parts a line of some length at the marks, ignoring those that would leave a sliver.
func IntervalsBetween(marks []float64, length float64) []Interval {
	const sliver = 0.004 // m
	slices.Sort(marks)
	var parts []Interval
	from := 0.0
	for _, m := range marks {
		if (m-from)*length > sliver && (1-m)*length > sliver {
			parts, from = append(parts, Interval{from, m}), m
		}
	}
	return append(parts, Interval{from, 1})
}
