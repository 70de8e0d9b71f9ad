package holegen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
)

// An accessible hole is played from a wheelchair, which drives on the green from the tee to the cup. What a chair
// can't pass stands beside its way, or else in a neck that a path runs alongside, so the ball must still take it.

// What is kept for a chair on the green, in metres. Each has a margin over what the standard asks.
const (
	chairWay  = 1.05  // past an obstacle or a hazard
	chairLane = 1.2   // between two walls, which it must also turn in
	chairRest = 1.3   // of level lane at each end of a step
	chairStep = 0.095 // the rise of a step
	stepRun   = 0.42  // its length
	// reachMargin is what a new hole spares of a club's reach, as the measure depends a little on its heading.
	reachMargin = 0.03
)

// AccessibleShare is how many times the usual ground an accessible hole is given, with its path.
const AccessibleShare = 1.2

// An accessibleForm is how a family is drawn for a wheelchair.
type accessibleForm struct {
	draw  func(*design)
	least float64 // as in a family
	ends  bool
}

// accessibleFormOf returns a family's form. Those that wind over themselves or fall by a storey have none.
func accessibleFormOf(family string) (accessibleForm, bool) {
	f, ok := map[string]accessibleForm{
		"straight":     {(*design).seatedStraight, 28, false},
		"dog-leg":      {(*design).seatedDogLeg, 27, false},
		"hill":         {(*design).seatedHill, 30, true},
		"double-wave":  {(*design).wavesAlongside, 33, true},
		"bridge":       {(*design).seatedBridge, 33, true},
		"pyramid":      {(*design).seatedPyramid, 30, true},
		"volcano":      {(*design).seatedVolcano, 30, true},
		"labyrinth":    {(*design).seatedLabyrinth, 33, true},
		"lightning":    {(*design).lightning, 28, false},
		"horseshoe":    {(*design).seatedHorseshoe, 36, false},
		"split-route":  {(*design).seatedRoundabout, 37, false},
		"funnel":       {(*design).seatedFunnel, 34, true},
		"island-green": {(*design).islandGreen, 33, true},
		"two-tiers":    {(*design).seatedTiers, 29, true},
		"serpentine":   {(*design).serpentine, 28, false},
		"pinball":      {(*design).seatedPinball, 37, false},
		Wormhole:       {(*design).wormhole, 42, true},
		"jump":         {(*design).jumpAlongside, 35, true},
	}[family]
	return f, ok
}

// form returns a family as the brief's hole would be drawn, and reports whether it can be.
func (b brief) form(f family) (family, bool) {
	if !b.accessible {
		return f, true
	}
	form, ok := accessibleFormOf(f.name)
	f.draw, f.least, f.ends, f.stepped = form.draw, form.least, form.ends, false
	f.approached = slices.Contains([]string{"pyramid", "volcano", "island-green", "two-tiers"}, f.name)
	return f, ok
}

// CheckAccessible returns an error unless an accessible hole can be of one of some families.
func CheckAccessible(names ...string) error {
	can := func(name string) bool { _, ok := accessibleFormOf(name); return ok }
	if len(names) == 0 || slices.ContainsFunc(names, can) {
		return nil
	}
	return fmt.Errorf("a hole of the family %s can't be accessible, as no wheelchair could follow the ball from one level to the other (ADA %s)",
		strings.Join(names, " or "), access.GreenRouteClause)
}

// drivable reports whether a drawing can be played from a wheelchair, with a path alongside only if it was drawn for one.
// Any accessible hole may be the last, which is left by two doors.
func drivable(h hole.Hole, pathed bool) bool {
	var a walkway.Access
	if pathed {
		a = walkway.SurveyWithPath(h)
	} else {
		a = walkway.SurveyGreen(h)
	}
	return a.Fault == nil && a.Reach <= access.ClubReach-reachMargin && a.LeftByTwo()
}

// drives reports whether the subject can be played from a wheelchair: by the kerbs that it has, if it has any.
func (s Subject) drives() bool {
	switch {
	case len(s.Kerbs) == 0 && len(s.Paths) > 1:
		return walkway.SurveyAs(s.Closed().Hole, nil, true).Fault == nil
	case len(s.Kerbs) == 0:
		return drivable(s.Closed().Hole, true)
	}
	doors := slices.DeleteFunc(s.LoweredRails(), func(k site.Kerb) bool {
		return slices.ContainsFunc(s.Paths, func(path site.Walkway) bool { return path.Outline().Gap(k.Outline()) == 0 })
	})
	return len(doors) > 0 && access.Serves(s.WithKerbs(s.Paths), s.Paths, doors, reachMargin)
}

// passing returns the width that is kept free beside a hazard or an obstacle.
func (d *design) passing() float64 {
	if d.accessible {
		return chairWay
	}
	return passage
}

// teeGreen starts the lane in a bay that holds the level space at the start of play, and a kerb in any of its walls.
func (d *design) teeGreen(fairing float64) {
	const setBack = 0.6 // m from the back wall
	width, length := max(d.width, d.between(1.5, 1.65+0.3*d.size)), access.StartLength+0.2+d.lead
	d.reserve(span(0.15-setBack, access.StartLength+0.25-setBack, -0.65, 0.65))
	if fairing == 0 {
		d.lane = d.sketch.Lane(geom.Vec3{X: -setBack}, 0, width, 0)
		d.lane.Straight(length)
		return
	}
	depth := width / 2 * d.between(0.5, 0.75)
	d.lane = d.sketch.Bay(geom.Vec3{X: depth - setBack}, width, depth, fairing)
	d.lane.Rounding = d.between(0.15, 0.3)
	d.lane.Straight(length - depth)
}

// step changes the level by as much as a chair may climb at 1:4, or by some share of that.
func (d *design) step(share float64) {
	d.reserve(span(-chairWay, stepRun+chairWay, -chairWay/2, chairWay/2).Moved(d.lane.Frame()))
	d.lane.Run(tiling.Stretch{Length: stepRun, Rise: share * chairStep, Even: true})
}

// bankedTurn is a turn whose outer side curls up into a berm, beside the level way that a chair takes.
func (d *design) bankedTurn(turn, radius float64) {
	d.lane.Run(tiling.Stretch{
		Length: math.Abs(turn) * radius, Turn: turn, Bank: math.Copysign(d.between(0.1, 0.16), turn), Berm: d.between(0.4, 0.55),
	})
}

// roundOff ends a broad lane in a green that is as wide, with the cup near its far wall.
func (d *design) roundOff(length float64) {
	const fromWall = 0.5
	l := d.lane
	l.Run(tiling.Stretch{Length: length, Turn: d.bend(0, 18) * length, Width: l.Width + d.size*d.between(0, 0.3)*length})
	depth, way := l.Width/2*d.between(0.85, 1), d.side*d.graded(0, 65)*degree
	d.sketch.Cup = l.Ahead((depth-fromWall)*math.Cos(way), (l.Width/2-fromWall)*math.Sin(way))
	l.Cap(depth)
}
