package camera

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
)

// A Base is a flight from which another is to be made.
type Base struct {
	Flight *Flight
	Site   *Site // that it was planned over
	// Holes gives, for each hole of the new site, its number in the base, or 0 if it is new or has changed.
	Holes []int
}

// Revise returns a flight over a site that has changed, which differs from the base's as little as it
// can. It plans again only the shots of holes that have changed, the transitions to and from those, and
// any shot that is now too near something or blocked by it. All other control points are kept, unless a
// later ball must be brought back in time with what moves on its hole.
//
// If nothing needs planning, it returns the base's flight itself. The base sets the field of view, and
// whether the flight is directed.
func Revise(ctx context.Context, site *Site, base Base, o Options) (*Flight, error) {
	if err := errors.Join(base.Flight.Validate(), base.Site.validate()); err != nil {
		return nil, fmt.Errorf("the base can't be revised: %w", err)
	}
	f := base.Flight
	o.FieldOfView = min(max(f.FieldOfView, leastFieldOfView), mostFieldOfView)
	o.Directed = slices.ContainsFunc(f.Shots, func(s Shot) bool { return s.Move != "" })
	o, err := o.resolved(site)
	if err != nil {
		return nil, err
	}
	holes := len(base.Site.Lines)
	if len(base.Holes) != len(site.Lines) || slices.ContainsFunc(base.Holes, func(n int) bool { return n < 0 || n > holes }) {
		return nil, fmt.Errorf("the base must give a number from 0 to %d for each of the site's %d holes", holes, len(site.Lines))
	}
	sky := newSkyline(site)
	r := &reviser{director: newDirector(sky, o, f.Step), base: base}
	r.high = !o.Directed
	if !r.spliceable() {
		return o.plan(ctx, sky)
	}
	r.findNews()
	if r.cast() {
		return f, nil
	}
	revised, err := r.complete(ctx, len(site.Rolls))
	if errors.Is(err, errNoWay) {
		return o.plan(ctx, sky)
	}
	return revised, err
}

// A reviser is a director who starts from an earlier flight.
type reviser struct {
	*director
	base Base
	news spatial.Index[*shape] // the obstacles that the base didn't have
	was  *crew                 // of the base's site; made when first needed
}

// spliceable reports whether the base has the shots that Plan makes, each long enough to be joined to.
func (r *reviser) spliceable() bool {
	f := r.base.Flight
	if len(f.Shots) != 2*len(r.base.Site.Lines)+1 || f.FieldOfView != r.options.FieldOfView {
		return false
	}
	for i, s := range f.Shots {
		if first, end := r.stretch(i); i%2 == 1 && (s.Kind != Hole || s.Hole != i/2+1) || end <= first || s.Kind != Transition && end-first < overlap {
			return false
		}
	}
	return true
}

// stretch returns the range of the control points of one of the base's shots.
func (r *reviser) stretch(shot int) (first, end int) {
	f := r.base.Flight
	first, end = int(math.Round(f.Shots[shot].Start/f.Step))+peakOffset, int(math.Round(f.Shots[shot].End/f.Step))+peakOffset
	if shot == 0 {
		first = 0
	}
	if shot == len(f.Shots)-1 {
		end = len(f.Positions)
	}
	return first, end
}

func (r *reviser) stations(first, end int) (stations []station) {
	f := r.base.Flight
	for i := max(first, 0); i < min(end, len(f.Positions)); i++ {
		stations = append(stations, stationOf(f.Positions[i], f.Targets[i]))
	}
	return stations
}

func (r *reviser) findNews() {
	type identity struct {
		first, last   geom.Vec3
		radius, depth float64
	}
	identify := func(o Obstacle) identity { return identity{o.Top[0], o.Top[len(o.Top)-1], o.Radius, o.Depth} }
	old := make(map[identity]bool, len(r.base.Site.Obstacles))
	for _, o := range r.base.Site.Obstacles {
		old[identify(o)] = true
	}
	for _, o := range r.site.Obstacles {
		if !old[identify(o)] {
			s := newShape(o)
			r.news.Add(s.bounds, &s)
		}
	}
}

// disturbed reports whether anything is new near a station or before it.
func (r *reviser) disturbed(s station) bool {
	const reach, ahead = 3.0, 5.0 // m
	far := s.eye.Plan().Add(heading(s.yaw).Scale(ahead))
	for range r.news.Overlapping(geom.Bounds(s.eye.Plan(), far).Grow(reach)) {
		return true
	}
	for _, p := range [...]geom.Vec2{s.eye.Plan(), s.eye.Plan().Lerp(far, 0.25), s.eye.Plan().Lerp(far, 0.5), far} {
		if r.site.ground(p) != r.base.Site.ground(p) {
			return true
		}
	}
	return false
}

// spoilt reports whether a stretch of the base is now too near something, has much more of a picture
// filled, or has lost sight of something that it needs to show.
func (r *reviser) spoilt(first, end int, needs ...geom.Vec3) bool {
	const blocked, worse, lost = 0.16, 0.08, 0.4 // shares of a picture; of a good view
	own := r.stations(first, end)
	if !slices.ContainsFunc(own, r.disturbed) {
		return false
	}
	if r.was == nil {
		r.was = newCrew(newVolume(r.base.Site, newSkyline(r.base.Site).shapes), r.options, r.step)
	}
	f := r.base.Flight
	for frame := range int(float64(end-first)*r.step/frameTime) + 1 {
		p := f.At(float64(first-peakOffset)*r.step + float64(frame)*frameTime).Position
		if room := r.room(p); room < clearance && room < r.was.room(p) {
			return true
		}
	}
	views := make([]view, len(own))
	for i, s := range own {
		views[i] = r.view(s)
		if loom, _ := r.nearField(&views[i]); loom > blocked {
			if before, _ := r.was.nearField(&views[i]); loom > before+worse {
				return true
			}
		}
	}
	return slices.ContainsFunc(needs, func(p geom.Vec3) bool {
		now := r.dwell(views, p)
		return now < lost && now+lost < r.was.dwell(views, p)
	})
}

// kept returns a beat whose one option is a stretch of the base.
func (r *reviser) kept(kind Kind, hole, shot, first, end int) *beat {
	t := &take{stations: r.stations(first, end), move: r.base.Flight.Shots[shot].Move, sound: true}
	return &beat{kind: kind, hole: hole, options: []*option{{take: t}}}
}

// keptJoin gives a beat a stretch of the base as its join, unless that is spoilt.
func (r *reviser) keptJoin(b *beat, shot, first, end int) {
	if b.kept = !r.spoilt(first, end); b.kept {
		b.join = &take{stations: r.stations(first, end), move: r.base.Flight.Shots[shot].Move, sound: true}
	}
}

// keptHole returns the beat of a hole with its shot from the base, or nil if that won't do.
func (r *reviser) keptHole(number int) *beat {
	was, f := r.base.Holes[number-1], r.base.Flight
	if was == 0 {
		return nil
	}
	shot, marks := 2*was-1, newLine(r.site.Lines[number-1]).marks()
	first, end := r.stretch(shot)
	if r.spoilt(first, end, marks[0], marks[len(marks)-1]) {
		return nil
	}
	b := r.kept(Hole, number, shot, first, end)
	b.slip = [2]float64{f.Shots[shot].Start/f.Step - float64(first-peakOffset), f.Shots[shot].End/f.Step - float64(end-peakOffset)}
	b.options[0].marks = marks
	if i := slices.IndexFunc(f.Rolls, func(roll Roll) bool { return roll.Hole == was }); i >= 0 {
		roll := f.Rolls[i]
		roll.Hole, b.options[0].roll = number, &roll
	}
	return b
}

// openingEnd returns where the opening may be cut: once it is through the gate, or else halfway.
func (r *reviser) openingEnd() int {
	_, end := r.stretch(0)
	if gate := r.base.Site.Gate; gate != nil && r.base.Flight.Shots[0].Move == gateMove {
		inward := gate.To.Sub(gate.From).Unit()
		if i := slices.IndexFunc(r.base.Flight.Positions[:end], func(p geom.Vec3) bool { return p.Sub(gate.To).Dot(inward) > pastGate/2 }); i >= overlap {
			return i + 1
		}
	}
	return max(end/2, overlap)
}

// cast lists the beats, with what can be kept of each, and reports whether that is the whole of the base.
func (r *reviser) cast() (whole bool) {
	const closingKept = 4.0 // s
	shots := len(r.base.Flight.Shots)
	cut := r.openingEnd()
	// after is the base's shot that the last beat was kept from, or -2, and cut is where that ended.
	after := -1
	if r.beats = []*beat{r.kept(Opening, 0, 0, 0, cut)}; r.spoilt(0, cut) {
		r.beats[0], after = r.opening(), -2
	}
	whole = len(r.site.Lines) == len(r.base.Site.Lines)
	for i, was := range r.base.Holes {
		b, last := r.keptHole(i+1), r.beats[len(r.beats)-1]
		follows := b != nil && after == 2*was-3
		// Two holes that have come together may have the same move.
		if b != nil && !follows && !r.high && last.sketches == nil && last.options[0].move == b.options[0].move {
			b = nil
		}
		if b == nil {
			b, after = r.holeBeat(i+1), -2
		} else {
			first, end := r.stretch(2*was - 1)
			if follows {
				r.keptJoin(b, 2*was-2, cut, first)
			}
			after, cut = 2*was-1, end
		}
		whole = whole && b.kept && was == i+1
		r.beats = append(r.beats, b)
	}
	first, end := r.stretch(shots - 1)
	first = max(first, end-lead-max(r.count(closingKept), overlap))
	b := r.closing()
	if !r.spoilt(first, end) {
		b = r.kept(Closing, 0, shots-1, first, end)
		if b.options[0].marks = r.site.overview(); after == shots-2 {
			r.keptJoin(b, shots-1, cut, first)
		}
	}
	r.beats = append(r.beats, b)
	return whole && b.kept
}
