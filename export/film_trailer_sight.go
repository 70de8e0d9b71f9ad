package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A sightKind is what a shot of a trailer is of.
type sightKind int

const (
	vistaSight   sightKind = iota // the whole course under its skyline
	closingSight                  // the same, with room for a title
	landSight                     // a few holes in their land
	gateSight
	landmarkSight
	holeSight
	waterSight
	moverSight
	dropSight
)

// A scale is how much a shot takes in.
type scale int

const (
	wide scale = iota
	medium
	tight
)

// A treatment is how a kind of sight is filmed.
type treatment struct {
	scale   scale
	appeal  float64   // added to the merit of its pictures
	ample   float64   // the share of the picture that shows it well
	lens    float64   // mm
	margin  float64   // the share of the picture that its outline may span
	angles  []float64 // from which it is looked down on
	horizon float64   // the highest that the horizon should be in the picture, whose top is 1
}

func (k sightKind) treatment() treatment {
	return [...]treatment{
		vistaSight:    {wide, 0, 0.08, 22, 1.05, degrees(11, 16, 22), 0.55},
		closingSight:  {wide, 0, 0.06, 22, 1.1, degrees(10, 14, 20), 0.3},
		landSight:     {wide, 0.1, 0.09, 24, 1.1, degrees(14, 22), 0.6},
		gateSight:     {medium, 0.75, 0.13, 24, 0.8, degrees(0, 6), 0.6},
		landmarkSight: {medium, 0.3, 0.13, 26, 0.84, degrees(3, 11, 20), 0.6},
		holeSight:     {medium, 0.1, 0.2, 22, 1, degrees(13, 22), 0.65},
		waterSight:    {medium, 0.2, 0.16, 24, 1.2, degrees(11, 20), 0.6},
		moverSight:    {tight, 0.4, 0.06, 26, 0.62, degrees(9, 18), 0.65},
		dropSight:     {tight, 0.8, 0.4, 26, 0.75, degrees(13, 22), 0.7},
	}[k]
}

// A sight is something that a trailer could show.
type sight struct {
	mark
	treatment
	kind sightKind
	hole int      // the number of the one that it is at, or 0
	own  []string // the nodes that it is made of
	// flown, if it is not empty, is the stretch of the flight that shows it. Otherwise places are tried all round it.
	flown [2]float64
	// cue, unless it is 0, is the scene's time at which its shot should end.
	cue float64
}

func newSight(kind sightKind, m mark, hole int, own ...string) sight {
	return sight{mark: m, treatment: kind.treatment(), kind: kind, hole: hole, own: own}
}

// sights returns what is worth scouting for a trailer of some shots, which have a usual length.
func (s *studio) sights(shots int, usual float64) []sight {
	c := s.course
	const heart, most = 0.55, 0.68 // of the course's width, for the opening and the closing view
	whole := marks(c)[0]
	if len(c.Holes) > fewHoles && c.Landform != "" && c.Landform != "rolling" {
		// As in the overview, the summit belongs behind the holes, and terraces and a gorge face the camera.
		var land subject
		land.takeInLandform(c)
		whole.front = land.front.Unit().Scale(0.35)
	}
	opening, closing := whole.narrowed(heart), whole.narrowed(most)
	if c.Sea != nil {
		closing = whole // an island is only seen to be one with its shore in the picture
	}
	found := []sight{newSight(vistaSight, opening, 0, "holes", "landmarks"), newSight(closingSight, closing, 0, "holes", "landmarks")}
	if shots == 0 {
		return found
	}
	found = append(found, newSight(gateSight, gateMark(c.Gate), 0, "arch"))
	var holes, lands, landmarks, movers []sight
	for i := range c.Holes {
		h := &c.Holes[i]
		holes = append(holes, newSight(holeSight, holeMark(h, c.Landmarks), h.Number, site.HoleID(h.Number)))
		movers = append(movers, moverSights(h)...)
		if i%3 == 1 {
			lands = append(lands, landSightAt(c, h))
		}
	}
	for _, l := range c.Landmarks {
		one := newSight(landmarkSight, landmarkMark(l), l.Hole, l.ID)
		// Its door and its ornament are on its front, and sails are nothing from the side.
		if one.front = one.front.Scale(2); site.Landmark(l).HasSails() {
			one.front, one.own = one.front.Scale(1.5), append(one.own, lists.Map(moverSights(holeNumbered(c, l.Hole)), func(m sight) string { return m.id })...)
		}
		landmarks = append(landmarks, one)
	}
	limit := 2*shots + 4 // of each kind
	for _, kind := range [][]sight{holes, lands, landmarks, movers, waterSights(c), dropSights(c)} {
		found = append(found, spread(kind, limit)...)
	}
	return append(found, flownSights(c, usual, 3*limit)...)
}

// narrowed returns a mark whose outline is a share as wide, so that it fills a picture with its edges cut off.
// One that is small already stays whole.
func (m mark) narrowed(share float64) mark {
	const small = 22 // m across
	middle := m.middle().Plan()
	share = min(max(share, small/geom.Bounds(geom.Plan(m.outline)...).Size().Len()), 1)
	m.outline = lists.Map(m.outline, func(p geom.Vec3) geom.Vec3 { return middle.Lerp(p.Plan(), share).At(p.Y) })
	return m
}

// spread returns up to some number of a list's items, from all through it.
func spread[T any](items []T, most int) (kept []T) {
	n := min(len(items), most)
	for i := range n {
		kept = append(kept, items[(2*i+1)*len(items)/(2*n)])
	}
	return kept
}

// holeNumbered returns a hole, or an empty one if there is none of that number.
func holeNumbered(c *course.Course, number int) *course.Hole {
	if i := slices.IndexFunc(c.Holes, func(h course.Hole) bool { return h.Number == number }); i >= 0 {
		return &c.Holes[i]
	}
	return new(course.Hole)
}

// landSightAt returns the holes and the landmarks round a hole.
func landSightAt(c *course.Course, middle *course.Hole) sight {
	const reach = 11 // m
	at := middle.Tee.Lerp(middle.Cup, 0.5)
	m := mark{id: "round_" + site.HoleID(middle.Number)}
	for i := range c.Holes {
		if h := &c.Holes[i]; h.Tee.Lerp(h.Cup, 0.5).Dist(at) < reach {
			m.outline, m.sights = append(m.outline, holeOutline(h)...), append(m.sights, inTheOpen(greenSights(h, 4), c.Landmarks)...)
		}
	}
	for _, l := range c.Landmarks {
		if l.Position.Dist(at) < reach {
			m.outline = append(m.outline, landmarkOutline(l)...)
		}
	}
	m.outline = extremes(m.outline)
	return newSight(landSight, m, 0, "holes", "landmarks")
}

// moverSights returns a hole's moving obstacles, each with a little of the lane round it.
func moverSights(h *course.Hole) (found []sight) {
	const lane = 0.55 // m
	for i, o := range h.Objects {
		if o.Movement == nil || len(o.Faces) == 0 || len(o.Outline) == 0 {
			continue
		}
		m := mark{id: fmt.Sprintf("%s_moving_%d", site.HoleID(h.Number), i+1), girth: 0.3}
		for _, f := range o.Faces {
			m.outline = append(m.outline, f.Vertices...)
		}
		m.outline = append(m.outline, o.Movement.Pivot)
		foot := geom.Bounds(geom.Plan(m.outline)...).Centre().At(o.Outline[0].Y)
		for k := range 4 {
			p := foot.Add(geom.Vec2{X: lane}.Rotate(float64(k) * math.Pi / 2).At(0))
			m.outline, m.sights = append(m.outline, p), append(m.sights, raised(p.Lerp(foot, 0.5), 2*sightHeight))
		}
		m.outline = extremes(m.outline)
		found = append(found, newSight(moverSight, m, h.Number, m.id))
	}
	return found
}

// waterSights returns the ponds, and the steepest stretch of each stream.
func waterSights(c *course.Course) (found []sight) {
	const reach = 2.5 // m round the fall
	for _, p := range c.Ponds {
		if p.ID != "" && len(p.Shore) > 0 {
			found = append(found, newSight(waterSight, pondMark(p), 0, p.ID))
		}
	}
	for _, stream := range c.Streams {
		m, greatest := mark{id: stream.ID}, -1.0
		for _, at := range stream.Points {
			if !c.Site.Boundary.Contains(at.Plan()) {
				continue
			}
			near := slices.DeleteFunc(slices.Clone(stream.Points), func(p geom.Vec3) bool { return p.Plan().Dist(at.Plan()) > reach })
			if top, foot := near[0], near[len(near)-1]; len(near) > 1 && top.Y-foot.Y > greatest {
				// A fall shows its face downstream.
				m.outline, m.front, greatest = near, foot.Sub(top).Plan().Unit().Scale(0.3), top.Y-foot.Y
			}
		}
		if m.sights = lists.Map(spread(m.outline, 8), func(p geom.Vec3) geom.Vec3 { return raised(p, sightHeight) }); len(m.sights) > 0 {
			one := newSight(waterSight, m, 0, stream.ID)
			one.margin, one.ample, one.appeal = 0.65, 0.07, one.appeal+0.3*min(greatest, 1)
			found = append(found, one)
		}
	}
	return found
}

// dropSights returns the end of each roll of the ball, which is best seen coming towards the camera.
func dropSights(c *course.Course) (found []sight) {
	const approach, linger, stick = 0.8, 0.35, 0.2 // m; s; m of the flagstick
	if c.Flight == nil {
		return nil
	}
	for _, roll := range c.Flight.Rolls {
		h, last := holeNumbered(c, roll.Hole), len(roll.Path)-1
		if h.Number == 0 {
			continue
		}
		m := mark{id: fmt.Sprintf("ball_%02d", h.Number), outline: []geom.Vec3{h.Cup, raised(h.Cup, stick)}}
		for i := last; i >= 0 && roll.Path[i].Dist(h.Cup) < approach; i-- {
			m.outline, m.front = append(m.outline, roll.Path[i]), h.Cup.Sub(roll.Path[i]).Plan().Unit().Scale(0.2)
			if p := roll.Path[i]; p.Plan().Dist(h.Cup.Plan()) > 4*dimension.BallRadius {
				m.sights = append(m.sights, p)
			}
		}
		m.outline, m.sights = extremes(m.outline), append(spread(m.sights, 8), raised(h.Cup, dimension.BallRadius))
		one := newSight(dropSight, m, h.Number, site.HoleID(h.Number)+"_green", m.id)
		one.cue = roll.Start + roll.Step*float64(last) + linger
		found = append(found, one)
	}
	return found
}

// flownSights returns stretches of the flight that last some seconds: up to the gate, and some number from its holes.
func flownSights(c *course.Course, length float64, most int) (found []sight) {
	if c.Flight == nil || c.Flight.Duration() < 3*length {
		return nil
	}
	stretch := func(kind sightKind, id string, hole int, middle float64, own ...string) sight {
		one := newSight(kind, mark{id: id}, hole, own...)
		one.flown = [2]float64{middle - length/2, middle + length/2}
		return one
	}
	for _, shot := range c.Flight.Shots {
		for t := shot.Start + length/2; shot.Kind == camera.Hole && t+length/2 < shot.End; t += length {
			one := stretch(holeSight, shot.Name(), shot.Hole, t, shot.Name())
			if i := slices.IndexFunc(c.Landmarks, func(l course.Landmark) bool { return l.Hole == shot.Hole }); i >= 0 {
				one.own = append(one.own, c.Landmarks[i].ID)
			}
			found = append(found, one)
		}
	}
	found = spread(found, most)
	const step, opening, within = 0.1, 90, 1.5 // s; s; m
	var times []float64
	for t := length; t < min(c.Flight.Duration(), opening); t += step {
		times = append(times, t)
	}
	fromGate := func(t float64) float64 { return c.Flight.At(t).Position.Dist(raised(c.Gate.Position, eyeHeight)) }
	if through := slices.MinFunc(times, func(a, b float64) int { return cmp.Compare(fromGate(a), fromGate(b)) }); fromGate(through) < within {
		for _, early := range []float64{1, 1.5} { // lengths; the name over the gate is out of the picture before the camera is under it
			found = append(found, stretch(gateSight, gateID, 0, max(through-early*length, length/2), "arch"))
		}
	}
	return found
}
