package access

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A stop is a line on the floor that bounds where a chair or a clear space can be: the edge of a barrier,
// or of a surface that a worse one follows.
type stop struct {
	geom.Segment
	beyond grade  // whatever needs a better grade than this can't lie across the line
	name   string // of its barrier, or "" at the edge of a surface
}

// stopsOf returns all the stops of a floor.
func stopsOf(surfaces []surface, barriers []barrier) (stops []stop) {
	for i := range surfaces {
		if surfaces[i].grade != impassable {
			stops = appendRim(stops, &surfaces[i], surfaces)
		}
	}
	var under []*surface
	for _, b := range barriers {
		bounds, beyond := geom.Bounds(b.outline...), impassable
		if b.kerb {
			beyond = passable
		}
		under = under[:0]
		for i := range surfaces {
			if s := &surfaces[i]; s.grade != impassable && s.bounds.Overlaps(bounds) && b.high > s.low+LevelChange && b.low < s.high+Headroom {
				under = append(under, s)
			}
		}
		for i := range b.outline {
			side := b.outline.Edge(i)
			if len(b.outline) == 2 && i == 1 {
				break // a line has only one side
			}
			if slices.ContainsFunc(under, func(s *surface) bool { return !s.clip(side, 0).empty() }) {
				stops = append(stops, stop{side, beyond, b.name})
			}
		}
	}
	return stops
}

// appendRim adds the parts of a surface's sides from which the floor doesn't go on, level with it and as good.
func appendRim(stops []stop, s *surface, all []surface) []stop {
	const (
		probe = seam / 2 // m out from the side
		least = seam     // m; a shorter part is where the probe passes a corner
	)
	var near []*surface
	for i := range all {
		if other := &all[i]; other != s && other.grade != impassable && other.bounds.Overlaps(s.bounds) {
			near = append(near, other)
		}
	}
	for i := range s.outline {
		side, out := s.outline.Edge(i), s.inward[i].Scale(-probe)
		outside := geom.Segment{A: side.A.Add(out), B: side.B.Add(out)}
		var parts [level + 1][]interval
		for _, other := range near {
			part := other.clip(outside, probe/2)
			if shared := part.of(side); !part.empty() && s.meets(other, shared.A) && s.meets(other, shared.B) {
				parts[other.grade] = append(parts[other.grade], part)
			}
		}
		// What is left of the side, once all that is better than a grade is taken from it, has that grade beyond it.
		for beyond := impassable; beyond < s.grade; beyond++ {
			if beyond > impassable && parts[beyond] == nil {
				continue
			}
			for _, part := range uncovered(slices.Concat(parts[beyond+1:]...), min(least/side.A.Dist(side.B), 0.5)) {
				stops = append(stops, stop{Segment: part.of(side), beyond: beyond})
			}
		}
	}
	return stops
}

// meets reports whether a chair can roll from one surface to another at a point.
func (s *surface) meets(other *surface, p geom.Vec2) bool {
	return math.Abs(s.heightAt(p)-other.heightAt(p)) <= LevelChange
}

// An interval is a part of a segment, in shares of its length.
type interval struct{ from, to float64 }

func (v interval) empty() bool { return v.to <= v.from }

func (v interval) of(s geom.Segment) geom.Segment {
	return geom.Segment{A: s.A.Lerp(s.B, v.from), B: s.A.Lerp(s.B, v.to)}
}

// uncovered returns the parts of a segment, longer than some share of it, that are in none of some others. It sorts those.
func uncovered(covers []interval, least float64) (left []interval) {
	slices.SortFunc(covers, func(a, b interval) int { return cmp.Compare(a.from, b.from) })
	from := 0.0
	for _, c := range covers {
		if c.empty() {
			continue
		}
		if c.from-from > least {
			left = append(left, interval{from, c.from})
		}
		from = max(from, c.to)
	}
	if 1-from > least {
		left = append(left, interval{from, 1})
	}
	return left
}

// A pinch is a line between two stops that is shorter than the route must be wide there.
type pinch struct {
	geom.Segment
	need float64
	name string // of a barrier at either end, if there is one
}

// pinches yields those that are at least so long. A route is wide enough exactly if its middle crosses none.
func pinches(stops []stop, atLeast float64) iter.Seq[pinch] {
	var hard []stop
	var reach []geom.Rect
	var kerbs []geom.Segment
	for _, s := range stops {
		if s.beyond == impassable {
			hard, reach = append(hard, s), append(reach, geom.Bounds(s.A, s.B).Grow(RouteWidth))
		} else if s.name != "" {
			kerbs = append(kerbs, s.Segment)
		}
	}
	// The route may be narrower for 610 mm (403.5.1), which is allowed it only at a kerb.
	atKerb := func(p geom.Vec2) bool {
		const half = 0.305 // m
		return slices.ContainsFunc(kerbs, func(k geom.Segment) bool { return k.Dist(p) < half })
	}
	return func(yield func(pinch) bool) {
		for _, s := range hard {
			for _, end := range []geom.Vec2{s.A, s.B} {
				for k := range hard {
					if !reach[k].Contains(end) {
						continue
					}
					other := &hard[k]
					p := pinch{geom.Segment{A: end, B: other.A.Lerp(other.B, other.Along(end))}, RouteWidth, cmp.Or(s.name, other.name)}
					width := p.A.Dist(p.B) + rounding
					if width < atLeast || width >= RouteWidth {
						continue
					}
					if atKerb(p.A) && atKerb(p.B) {
						p.need = KerbWidth
					}
					if width < p.need && !yield(p) {
						return
					}
				}
			}
		}
	}
}
