package walkway

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// Paths round a hole serve a lane that is too narrow to drive and too wide to reach across. The first follows its wall
// from the tee to the cup. The others lie by the balls that are then out of reach, and a chair crosses the lane to
// them. The walkways must still come up to the hole, so the balls by their doors are played from those.

// pathsRound returns the trial that leaves the least out of reach. It has no paths if none leads from the tee to the cup.
func (c *chairSurvey) pathsRound(doors, starts, ends []door, l lack) (best trial) {
	for _, slack := range []float64{0.15, 0.35} { // m by which a path may draw away from the wall
		if best = best.or(c.pathsOn(newRoadmap(c.ground, pathGauge, dimension.AlongsideOffset+slack), doors, starts, ends, l)); best.isMended() {
			break
		}
	}
	return best
}

// or returns the better of two trials with paths, either of which may be the zero one.
func (t trial) or(other trial) trial {
	if t.paths == nil || other.isMended() || other.paths != nil && len(other.Reach.Beyond) < len(t.Reach.Beyond) {
		return other
	}
	return t
}

func (t trial) isMended() bool { return t.paths != nil && t.fault == nil }

// pathsOn is pathsRound, for the ways of one roadmap.
func (c *chairSurvey) pathsOn(m *roadmap, doors, starts, ends []door, l lack) (best trial) {
	const (
		mostTrials, mostPaths = 8, 4
		mostFollowed          = 3 // of the first paths that have doors
	)
	var tried []way
	followed := 0
	for _, w := range m.ways(nearest(starts, c.Tee), nearest(ends, c.Cup)) {
		if slices.ContainsFunc(tried, w.isLike) {
			continue
		}
		path := c.firstPath(w, l)
		if path == nil {
			continue
		}
		t := c.tryOpen([]site.Walkway{*path})
		if t.hasDoors() {
			followed++
		}
		for ; t.hasDoors(); t = c.nextPath(m, doors, t) {
			if best = best.or(t); best.isMended() {
				return best
			}
			if len(t.paths) == mostPaths {
				break
			}
		}
		if tried = append(tried, w); len(tried) == mostTrials || followed == mostFollowed {
			break
		}
	}
	return best
}

func (t trial) hasDoors() bool { return len(t.entrances) > 0 && len(t.exits) > 0 }

// nearest prices some doors by their distance from a goal, which counts for more than the length of a path.
func nearest(doors []door, goal geom.Vec3) []door {
	const price = 4.0 // for each metre
	doors = slices.Clone(doors)
	for i := range doors {
		doors[i].cost += price * doors[i].At.Dist(goal.Plan())
	}
	return doors
}

// firstPath builds the path from the tee to the cup, with square ends where it needs them and has the room.
func (c *chairSurvey) firstPath(w way, l lack) *site.Walkway {
	var r *site.Walkway
	// If it can, it stays level for as far as the place where a chair may cross to the next path.
	for _, w.apron = range []float64{3.1, 2.75, 0} { // m
		if r = c.pave(w); r != nil {
			break
		}
	}
	if r == nil || c.touches(*r) {
		return nil
	}
	square := func(end, step int) {
		squared := r.Moved(geom.Motion{}, 0)
		if squareOff(&squared, end, step); !c.touches(squared) {
			r = &squared
		}
	}
	if l.start {
		square(0, 1)
	}
	if l.ends {
		square(len(r.Points)-1, -1)
	}
	return r
}

// mostFirst returns the items in falling order of a score, which is taken once for each.
func mostFirst[T any](items []T, score func(T) int) []T {
	order, scores := make([]int, len(items)), make([]int, len(items))
	for i, item := range items {
		order[i], scores[i] = i, score(item)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	sorted := make([]T, len(items))
	for i, k := range order {
		sorted[i] = items[k]
	}
	return sorted
}

// within counts the balls that lie within a distance of a line.
func within(balls []geom.Vec3, line []geom.Vec2, distance float64) (count int) {
	for _, p := range balls {
		for i, b := range line[1:] {
			if (geom.Segment{A: line[i], B: b}).Dist(p.Plan()) < distance {
				count++
				break
			}
		}
	}
	return count
}

// nextPath returns a trial with one more path or bay, the shortest of those by the most balls that are out of reach.
// It has no doors if none is found that helps.
func (c *chairSurvey) nextPath(m *roadmap, doors []door, t trial) trial {
	in, out := t.entrances[0], t.exits[0]
	next := c.pathBetween(m, doors, t, []door{in, out})
	// A short lane may have room for it only if the walkway comes in by its very end.
	first := slices.MaxFunc(t.entrances, func(a, b door) int { return cmp.Compare(a.At.Dist(out.At), b.At.Dist(out.At)) })
	if !next.isMended() && first != in {
		return next.or(c.pathBetween(m, doors, t, []door{first, out}))
	}
	return next
}

// pathBetween is nextPath, with some doors kept for the walkways.
func (c *chairSurvey) pathBetween(m *roadmap, doors []door, t trial, kept []door) trial {
	const (
		reach      = dimension.AlongsideWidth/2 + access.ClubReach - 0.15 // m from a path's centre line
		nearby     = dimension.AlongsideOffset + 0.2                      // m from it
		byDoor     = 0.5                                                  // m from its middle, within which no other paving could come nearer
		mostTrials = 3
	)
	stray := slices.DeleteFunc(slices.Clone(t.stray), func(p geom.Vec3) bool {
		return slices.ContainsFunc(kept, func(d door) bool { return d.At.Dist(p.Plan()) < byDoor })
	})
	taken := outlines(t.paths)
	var tried []way
	// One that runs close by the wall looks better than one that just reaches.
	worth := func(w way) int { return within(stray, w.corners, reach)*len(stray) + within(stray, w.corners, nearby) }
	for _, w := range mostFirst(c.waysOn(m, doors, t, kept), worth) {
		if within(t.Reach.Beyond, w.corners, reach) == 0 || slices.ContainsFunc(tried, w.isLike) {
			continue
		}
		r := c.pave(w)
		if r == nil || !isClear(r.Outline(), taken, kept) || c.touches(*r) {
			continue
		}
		if next := c.tryOpen(append(slices.Clip(t.paths), *r)); next.hasDoors() && len(next.Reach.Beyond) < len(t.Reach.Beyond) {
			return next
		}
		if tried = append(tried, w); len(tried) == mostTrials {
			break
		}
	}
	return trial{}
}

// isClear reports whether some paving keeps off other paths, and leaves some doors to the walkways.
func isClear(paving geom.Polygon, paths []geom.Polygon, doors []door) bool {
	return footprint.Gap([]geom.Polygon{paving}, paths, dimension.RailWidth) >= dimension.RailWidth && len(routeGauge.beside(doors, paving)) == len(doors)
}

// waysOn lists the bays and then the paths that the chair of a trial could get on to, from the green or across it.
func (c *chairSurvey) waysOn(m *roadmap, doors []door, t trial, kept []door) (ways []way) {
	const most = 48
	taken := outlines(t.paths)
	for _, d := range kept {
		taken = append(taken, footprint.Offset(c.kerb(d).Outline(), dimension.RailWidth))
	}
	free := pathGauge.beside(doors, taken...)
	on := slices.DeleteFunc(slices.Clone(free), func(d door) bool {
		k := c.kerb(d)
		_, others := t.survey.Hindrances(k)
		return others || !t.survey.Reaches(d.inside()) && site.Hole{Hole: c.Hole}.KerbAcross(k, t.paths) == nil
	})
	for _, d := range on {
		ways = append(ways, bayAt(d))
	}
	return append(ways, m.ways(thinned(on, most), thinned(free, most))...)
}
