package walkway

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A path alongside is the bypass of an accessible hole. It leaves the green over a kerb, runs close by the rail, and
// comes back over another. It leads round what a chair can't pass, and a ball can be played from it.

// pathGauge keeps as near to the rail as it can. It is wide enough to be the space at the start of play.
var pathGauge = gauge{
	width: dimension.AlongsideWidth, stub: dimension.AlongsideOffset, radius: dimension.AlongsideWidth/2 + 0.02,
	setback: dimension.AlongsideWidth/2 + 0.04, apron: dimension.AlongsideOffset, accessible: true,
}

// A lack is what a path must make up for.
type lack struct {
	stray []geom.Vec3 // the resting places that can be played from neither end of the green
	start bool        // the green has no space at the start of play
	// ends says that a chair has no room on the green at all, so the lane's two ends must be played from the path too.
	ends bool
}

// alongside returns a trial with the least paving that mends a bare hole's faults, and how much that is. If it finds
// none, the trial has the fault that is left.
func (c *chairSurvey) alongside(bare trial, most paving) (trial, paving) {
	doors := c.kerbed(pathGauge)
	if bare.Start.Width == 0 && bare.Reach.Beyond == nil {
		if t, ok := c.bay(doors); ok {
			return t, onePath
		}
	}
	far := c.surveyFrom(c.floor(nil), c.Cup, c.CupTile)
	byCup, _ := far.Reach(site.Hole{Hole: c.Hole}) // its places say more than its fault
	l := lack{start: bare.Start.Width == 0, ends: bare.Reach.Spaces == nil && byCup.Spaces == nil, stray: slices.DeleteFunc(slices.Clone(bare.Reach.Beyond), func(p geom.Vec3) bool {
		const apart = 0.3 // m
		return !slices.ContainsFunc(byCup.Beyond, func(q geom.Vec3) bool { return p.Dist(q) < apart })
	})}
	var best trial
	_, tooDeep := c.deepest(l.stray)
	if tooDeep && most == onePath {
		return c.refused(bare, best, byCup, l.stray), noPath
	}
	starts, ends := c.doorsBy(doors, bare.survey, c.Tee, l.start), c.doorsBy(doors, far, c.Cup, false)
	if !tooDeep {
		if best = c.bestPath(starts, ends, l); best.isMended() {
			return best, onePath
		}
	}
	if most == pathsRound {
		if round := c.pathsRound(doors, starts, ends, l); round.paths != nil {
			if best = round; best.fault == nil {
				return best, pathsRound
			}
		}
	}
	return c.refused(bare, best, byCup, l.stray), noPath
}

// refused returns a bare hole's trial with the fault that says most: that of the best paths, if any could be built.
func (c *chairSurvey) refused(bare, best trial, byCup access.Reach, stray []geom.Vec3) trial {
	if best.paths != nil {
		stray = best.Reach.Beyond
	}
	at, tooDeep := c.deepest(stray)
	fault := bare.fault
	switch {
	case tooDeep:
		return bare.failing(access.ReachClause, at, "a ball can rest too far from the walls to be played from a path alongside, and no way to it was found on the green")
	case best.paths != nil:
		return bare.failing(best.fault.Clause, best.fault.At, "%w, with the best paving that was found", best.fault.Cause)
	case bare.Reach.Spaces != nil && byCup.Spaces != nil && !bare.survey.Reaches(byCup.Spaces[0].Centre.Plan()):
		// What stops the chair on its way to the cup is the root of the other faults.
		fault = bare.survey.Blocked(byCup.Spaces[0].Centre.Plan())
	case len(stray) > 0:
		return bare.failing(access.ReachClause, at, "a ball can rest beyond a club's reach of the route on the green, and no path alongside was found that comes nearer")
	}
	return bare.failing(fault.Clause, fault.At, "%w, and no path alongside was found to make up for that", fault.Cause)
}

// bestPath tries a few paths between some doors, the shortest first, until one leaves no fault. If none
// does it returns the trial with the least out of reach, which has no path if none could be built.
func (c *chairSurvey) bestPath(starts, ends []door, l lack) (best trial) {
	const mostTrials = 6
	var tried []way
	for _, w := range newRoadmap(c.ground, pathGauge, 0).ways(starts, ends) {
		if slices.ContainsFunc(tried, w.isLike) {
			continue
		}
		path := c.path(w, l)
		if path == nil {
			continue
		}
		if best = best.or(c.try([]site.Walkway{*path})); best.isMended() {
			break
		}
		if tried = append(tried, w); len(tried) == mostTrials {
			break
		}
	}
	return best
}

// failing returns the trial with another fault in place of its first.
func (t trial) failing(clause access.Clause, at geom.Vec2, format string, args ...any) trial {
	t.fault = &access.Fault{Clause: clause, At: at, Cause: fmt.Errorf(format, args...)}
	return t
}

// deepest returns the one of some places that is farthest inside the hole, and whether that is too far to reach from outside it.
func (c *chairSurvey) deepest(places []geom.Vec3) (at geom.Vec2, tooDeep bool) {
	depth := math.Inf(-1)
	for _, p := range places {
		if d := -c.ground.At(p.Plan()); d > depth {
			at, depth = p.Plan(), d
		}
	}
	return at, depth > access.ClubReach-dimension.RailWidth
}

// doorsBy returns the doors that a chair can come up to from the green by a goal. If it has no room there, or must
// have paving there, they are those near the goal.
func (c *chairSurvey) doorsBy(doors []door, s *access.Survey, goal geom.Vec3, paved bool) []door {
	const most, near = 64, 1.4 // a count; m
	doors = slices.DeleteFunc(slices.Clone(doors), func(d door) bool {
		_, others := s.Hindrances(c.kerb(d))
		return others
	})
	reached := slices.DeleteFunc(slices.Clone(doors), func(d door) bool { return !s.Reaches(d.inside()) })
	if len(reached) == 0 || paved {
		reached = slices.DeleteFunc(slices.Clone(doors), func(d door) bool { return d.At.Dist(goal.Plan()) > near })
	}
	return thinned(reached, most)
}

// path builds the path that follows a way. It is nil if that can't be built, or plainly leaves something lacking.
func (c *chairSurvey) path(w way, l lack) *site.Walkway {
	curve, ok := w.rounded()
	if !ok || l.start && !l.ends && !slices.ContainsFunc(curve.arcs, c.holdsStart) {
		return nil
	}
	line, limit := footprint.Line(w.corners), access.ClubReach+dimension.AlongsideWidth/2
	if l.ends {
		limit += overrun
	}
	if slices.ContainsFunc(l.stray, func(p geom.Vec3) bool { return footprint.Gap(line, []geom.Polygon{{p.Plan()}}, limit) >= limit }) {
		return nil
	}
	r := c.paved(curve, w.from, w.to)
	if r == nil {
		return nil
	}
	if l.ends {
		squareOff(r, 0, 1)
		squareOff(r, len(r.Points)-1, -1)
	}
	const lost = 0.08 // m of reach, as no space comes right up to the edge of the paving
	outline := r.Outline()
	if c.touches(*r) || slices.ContainsFunc(l.stray, func(p geom.Vec3) bool { return outline.Dist(p.Plan()) > access.ClubReach-lost }) {
		return nil
	}
	return r
}

// overrun is how far, in metres, a path that is squared off runs on past the side of its door.
const overrun = 0.7

// squareOff makes a square corner of the quarter turn by which a path leaves a wall, and lets it run on past the door.
// The path's points are taken from one end, by a step of 1 or -1.
func squareOff(r *site.Walkway, end, step int) {
	const square = 0.1 // the cosine of the angle that is as good as a right one
	door, across := r.Points[end].Plan(), func(i int) geom.Vec2 { return r.Left[i].Sub(r.Right[i]).Unit() }
	turned := end
	for turned >= 0 && turned < len(r.Points) && math.Abs(across(turned).Dot(across(end))) > square {
		turned += step
	}
	if turned < 0 || turned == len(r.Points) || r.Points[turned].Plan().Dist(door) > dimension.AlongsideWidth {
		return
	}
	inner, outer := r.Right, r.Left
	if r.Left[end].Dist(r.Left[turned]) < r.Right[end].Dist(r.Right[turned]) {
		inner, outer = r.Left, r.Right
	}
	aside, out := outer[end].Sub(inner[end]).Unit(), r.Points[end+step].Plan().Sub(door).Unit()
	width, depth := outer[end].Sub(door).Dot(aside)+overrun, outer[turned].Sub(door).Dot(out)
	corner, nearest := door.Add(aside.Scale(width)).Add(out.Scale(depth)), end
	for i := end; i != turned; i += step {
		ray, from := outer[i].Sub(inner[i]).Unit(), inner[i].Sub(door)
		reach := (width - from.Dot(aside)) / ray.Dot(aside)
		if rise := ray.Dot(out); rise*reach > depth-from.Dot(out) {
			reach = (depth - from.Dot(out)) / rise
		}
		if outer[i] = inner[i].Add(ray.Scale(reach)); outer[i].Dist(corner) < outer[nearest].Dist(corner) {
			nearest = i
		}
	}
	outer[nearest] = corner
}

// holdsStart reports whether a piece of a path is straight, long enough and near enough to be the space at the start of play.
func (c *chairSurvey) holdsStart(a arc) bool {
	whole := access.Space{Centre: a.from.Add(a.along.Scale(a.length / 2)).At(c.Tee.Y), Ahead: a.along, Width: access.StartWidth, Length: a.length}
	return a.curvature == 0 && a.length >= access.StartLength && whole.Dist(c.Tee) < access.ClubReach
}

// paved builds a curve on the ground between two levels, or returns nil if it can't climb so far.
func (c *chairSurvey) paved(curve *Curve, from, to float64) *site.Walkway {
	ground := min(from, to) - dimension.PavingDepth
	r, err := curve.Build(Setting{
		From: End{from, from - dimension.BedDepth}, To: End{to, to - dimension.BedDepth}, StepFree: true,
		Ground: func(geom.Vec2) float64 { return ground },
	})
	if err != nil {
		return nil
	}
	return &r
}

// touches reports whether some paving runs into the hole's rails or its works, but for its ends.
func (c *chairSurvey) touches(r site.Walkway) bool {
	const underRail = 0.15 // m at each end
	var middle []geom.Polygon
	for i, length := 0, r.Length(0, len(r.Points)-1); i < len(r.Points); i++ {
		if along := r.Length(0, i); along > underRail && along < length-underRail {
			middle = append(middle, geom.Polygon{r.Left[i], r.Right[i]})
		}
	}
	return footprint.Gap(middle, slices.Concat(c.outlines, c.works), dimension.RailWidth) < 0.9*dimension.RailWidth
}

// bay returns a trial with a paved space beside the tee, for a lane that is too narrow for one but has no other fault.
func (c *chairSurvey) bay(doors []door) (trial, bool) {
	const mostTrials = 3
	// The wall behind the tee is left to the walkway, where a chair need not turn.
	ahead := c.Cup.Sub(c.Tee).Plan().Unit()
	doors = slices.Clone(doors)
	for i := range doors {
		doors[i].cost += max(-doors[i].Out().Dot(ahead), 0)
	}
	doors = c.serving(doors, c.ground, c.Tee, c.TeeTile, pathGauge)
	for _, d := range doors[:min(len(doors), mostTrials)] {
		if r := c.pave(bayAt(d)); r != nil && !c.touches(*r) {
			if t := c.try([]site.Walkway{*r}); t.fault == nil {
				return t, true
			}
		}
	}
	return trial{}, false
}

// bayAt returns the way of a bay, which runs straight out from a door.
func bayAt(d door) way {
	const length = access.StartLength + 0.3 // m, which leaves that much beyond the kerb
	return way{corners: []geom.Vec2{d.At, d.At.Add(d.Out().Scale(length))}, from: d.height, to: d.height, cost: d.cost}
}

// pave builds the path or the bay that follows a way, or returns nil if it can't.
func (c *chairSurvey) pave(w way) *site.Walkway {
	curve, ok := w.rounded()
	if !ok {
		return nil
	}
	if w.apron > 0 {
		if curve.apron = w.apron; curve.Length() < 2*w.apron+PathNeed(w.to-w.from) {
			return nil
		}
	}
	r := c.paved(curve, w.from, w.to)
	if r != nil && len(w.corners) == 2 {
		r.Spans = []site.Span{{Last: len(r.Points) - 1, Kind: site.Landing, Support: site.OnGround}}
	}
	return r
}

// rounded returns the curve of a path that follows the way, if it has room for its turns and its kerbs.
func (w way) rounded() (*Curve, bool) {
	const apart = dimension.AlongsideWidth + 0.1 // m between its doors, which leaves a piece of rail between their kerbs
	if w.corners[0].Dist(w.corners[len(w.corners)-1]) < apart {
		return nil, false
	}
	return pathGauge.round(w.corners, 1)
}

// isLike reports whether two ways have much the same doors.
func (w way) isLike(other way) bool {
	return w.corners[0].Dist(other.corners[0])+w.corners[len(w.corners)-1].Dist(other.corners[len(other.corners)-1]) < access.ChairWidth
}
