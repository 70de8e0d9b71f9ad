package audit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
)

// A round is the accessible holes as a player in a wheelchair finds them, from the gate and back to it.
type round struct {
	*judged
	played   []site.AccessibleHole
	legs     []site.AccessibleLeg
	breaches []breach
}

// A breach is a fault that counts against a hole.
type breach struct {
	access.Fault
	hole int
	on   string // the way that it is on, or ""
}

// playRound measures the accessible holes, and the route that joins them.
func (c *judged) playRound() *round {
	r := &round{judged: c}
	count := min(c.Accessible, len(c.Holes))
	if count == 0 {
		return r
	}
	ways := slices.Clone(c.Walkways[:count])
	back, hasBack := c.wayBack(count)
	if hasBack {
		ways = append(ways, back)
	}
	for i, h := range c.Holes[:count] {
		r.play(h, ways[i:min(i+2, len(ways))])
	}
	if hasBack {
		r.leave(back)
	} else {
		none := access.Fault{Clause: access.OrderClause, At: c.Holes[count-1].Cup.Plan(), Cause: errors.New("no route leads from it to the gate but through other holes")}
		r.note(&r.played[count-1].Unmet, count, "", none)
	}
	return r
}

// wayBack returns the way from the last accessible hole to the gate.
func (c *judged) wayBack(last int) (site.Walkway, bool) {
	for _, w := range slices.Concat(c.Routes, c.Walkways) {
		if w.From == last && w.To == 0 {
			return w, true
		}
	}
	return site.Walkway{}, false
}

// note records some faults against a hole, and adds their clauses to a list.
func (r *round) note(unmet *[]string, hole int, on string, faults ...access.Fault) {
	for _, f := range faults {
		r.breaches = append(r.breaches, breach{f, hole, on})
		if !slices.Contains(*unmet, string(f.Clause)) {
			*unmet = append(*unmet, string(f.Clause))
		}
	}
}

// setOff surveys a floor for a chair that leaves the last start of play, or the gate, by a way. If it can't, the
// survey starts again on that way, so that one fault doesn't count against all the holes after it.
func (r *round) setOff(f *access.Floor, w site.Walkway) (s *access.Survey, from geom.Vec2, stuck *access.Fault) {
	from = r.Gate.Position.Plan()
	if w.From > 0 {
		start := r.played[w.From-1].Start
		if start == nil {
			return f.Survey(halfway(w)), halfway(w), nil
		}
		from = start[0].Lerp(start[2], 0.5)
	}
	s = f.Survey(from)
	if stuck = s.Blocked(halfway(w)); stuck != nil {
		return f.Survey(halfway(w)), halfway(w), stuck
	}
	return s, from, nil
}

// halfway returns the middle of a way's centre line.
func halfway(w site.Walkway) geom.Vec2 {
	left := w.Length(0, len(w.Points)-1) / 2
	for i, p := range w.Points[1:] {
		length := w.Length(i, i+1)
		if left < length {
			return w.Points[i].Lerp(p, left/length).Plan()
		}
		left -= length
	}
	return w.Points[0].Plan()
}

// play measures a hole, and the route to it. Its ways are the one to it, and any from it.
func (r *round) play(h site.Hole, ways []site.Walkway) {
	in := ways[0]
	s, from, stuck := r.setOff(r.floor([]int{in.From, h.Number}, ways), in)
	row := site.AccessibleHole{Hole: h.Number}
	r.measureKerbs(&row, h, ways)
	leg := r.measureLeg(s, h.Number, in, r.pathsBeside(h.Number))
	switch {
	case stuck == nil:
	case in.From == 0 || in.Outline().Contains(stuck.At):
		r.note(&leg.Unmet, h.Number, in.Name(), *stuck)
	default:
		r.note(&r.played[in.From-1].Unmet, in.From, "", *stuck)
	}
	report := s.Play(h)
	r.note(&row.Unmet, h.Number, "", report.Faults...)
	row.Spaces = lists.Map(report.Reach.Spaces, func(space access.Space) geom.Polygon { return site.RoundOutline(space.Outline()) })
	if !math.IsInf(report.Reach.Farthest, 1) {
		row.Reach = site.Round(report.Reach.Farthest)
	}
	if start := report.Start; start != (access.Space{}) {
		row.Start, row.StartSlope, row.StartGap = site.RoundOutline(start.Outline()), site.Round(s.Slope(start)), site.Round(start.Dist(h.Tee))
		trace(&leg, s, from, start.Centre.Plan())
	}
	r.played, r.legs = append(r.played, row), append(r.legs, leg)
}

// leave measures the way from the last accessible hole to the gate.
func (r *round) leave(w site.Walkway) {
	s, from, stuck := r.setOff(r.floor([]int{w.From, 0}, []site.Walkway{w}), w)
	leg, gate := r.measureLeg(s, w.From, w, nil), r.Gate.Position.Plan()
	for i, h := range r.holes {
		for _, part := range paving(w, 0).parts {
			if i+1 != w.From && areaOf(part).touches(h) {
				r.note(&leg.Unmet, w.From, w.Name(), access.Fault{Clause: access.OrderClause, At: part[0], Cause: fmt.Errorf("the way out goes through hole %d", i+1)})
				break
			}
		}
	}
	if blocked := cmp.Or(stuck, s.Blocked(gate)); blocked == nil {
		trace(&leg, s, from, gate)
	} else {
		r.note(&leg.Unmet, w.From, "", access.Fault{Clause: access.OrderClause, At: blocked.At, Cause: frame.Errorf("the way out is barred, as %w", *blocked)})
	}
	r.legs = append(r.legs, leg)
}

// trace gives a leg its line between two places.
func trace(leg *site.AccessibleLeg, s *access.Survey, from, to geom.Vec2) {
	leg.Line = site.RoundLine(s.Line(from, to))
	leg.GreenSlope = site.Round(s.SteepestGreen(leg.Line))
}

// measureLeg measures the paving of a walkway, and of any paths beside the hole that it counts against.
func (r *round) measureLeg(s *access.Survey, hole int, walkway site.Walkway, paths []site.Walkway) site.AccessibleLeg {
	leg := site.AccessibleLeg{From: walkway.From, To: walkway.To}
	least := func(figure *float64, measured float64) {
		if *figure == 0 || measured != 0 && measured < *figure {
			*figure = site.Round(measured)
		}
	}
	for _, w := range append([]site.Walkway{walkway}, paths...) {
		ramps := access.MeasureRamps(w)
		r.note(&leg.Unmet, hole, w.Name(), ramps.Faults...)
		width, narrow := s.ClearWidth(w)
		if narrow != nil {
			r.note(&leg.Unmet, hole, w.Name(), *narrow)
		}
		leg.Slope, leg.RampRise = max(leg.Slope, site.Round(ramps.Steepest)), max(leg.RampRise, site.Round(ramps.Rise))
		least(&leg.Width, width)
		least(&leg.Landing, ramps.Landing)
		least(&leg.Extension, ramps.Extension)
	}
	return leg
}

// measureKerbs wants a kerb where each of some walkways meets a hole, and measures those of its paths too.
func (r *round) measureKerbs(row *site.AccessibleHole, h site.Hole, walkways []site.Walkway) {
	for _, w := range slices.Concat(walkways, r.pathsBeside(h.Number)) {
		for _, door := range []struct {
			stop int
			at   geom.Vec3
		}{{w.From, w.Points[0]}, {w.To, w.Points[len(w.Points)-1]}} {
			if door.stop != h.Number {
				continue
			}
			height, width, fault := access.MeasureKerb(h, door.at)
			if width == 0 && w.From == w.To {
				continue // a path needs only one way on to it
			}
			if fault != nil {
				r.note(&row.Unmet, h.Number, w.Name(), *fault)
			}
			if row.KerbHeight = max(row.KerbHeight, site.Round(height)); row.KerbWidth == 0 || width < row.KerbWidth {
				row.KerbWidth = site.Round(width)
			}
		}
	}
}

// accessRule holds the accessible holes to the clauses of the standard.
func (c *judged) accessRule() {
	for _, b := range c.round().breaches {
		on := ""
		if b.on != "" {
			on = ", on " + b.on
		}
		// The clause is in the format, since that is what tells one rule from another.
		c.reportAt(b.At, "%s breaks ADA "+string(b.Clause)+": %v%s", site.StopName(b.hole), b.Cause, on)
	}
}

// record adds the round's measures to an audit.
func (r *round) record(a *site.Audit) {
	a.AccessibleHoles, a.AccessibleRoute = r.played, r.legs
	a.Accessible = len(r.played)
	for _, b := range r.breaches {
		a.Accessible, a.Unmet = min(a.Accessible, b.hole-1), append(a.Unmet, string(b.Clause))
	}
	if len(r.played) > 0 && 2*a.Accessible < len(r.Holes) {
		a.Unmet = append(a.Unmet, string(access.ShareClause))
	}
	slices.Sort(a.Unmet)
	a.Unmet = slices.Compact(a.Unmet)
}
