package camera

import (
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Site is what a flight shows and what it keeps clear of. Lengths are in metres.
type Site struct {
	// Lines holds each hole's line of play from tee to cup, in playing order.
	Lines [][]geom.Vec3
	// Ground gives the height of the land anywhere. If it is nil the land is level at 0. It is
	// called from several goroutines.
	Ground    func(geom.Vec2) float64
	Obstacles []Obstacle
	// Front is the direction in which the opening shot looks, roughly. If it is zero, that is from
	// the first tee towards the middle of the course.
	Front geom.Vec2
	// Landmarks are points that the opening and closing shots take in, as well as the lines of play.
	Landmarks []geom.Vec3
	// Rolls are those that a directed flight may follow, one for a hole at most.
	Rolls []Roll
	// Gate, if set, is the way in that a directed flight takes.
	Gate *Passage
	// Passages are other openings that it may go through.
	Passages []Passage
	// Sights are the tall things that it shows whole, and circles.
	Sights []Sight
}

// A Passage is a straight way through something or under it. The obstacles must leave it open.
type Passage struct {
	From, To geom.Vec3 // the middle of its floor, at each end
	Hole     int       // from 1, if that hole is played through it in this direction
}

// A Sight is a landmark.
type Sight struct {
	Foot           geom.Vec3
	Height, Radius float64
	Hole           int // from 1, if it belongs to one
}

// An Obstacle is an upright bounding shape: all that lies within Radius of Top in plan, and from Top
// down by Depth. A high flight passes over or round it, and a directed one may pass under it too.
type Obstacle struct {
	// Top is one point (for a cylinder), two (for a wall, which may slope) or a flat polygon.
	Top    []geom.Vec3
	Radius float64
	Depth  float64 // 0 if it reaches the ground
	Sheer  bool    // a directed flight can see through it, as through a railing
}

// maxReach is how far from the origin anything on a site may be.
const maxReach = 10_000 // m

func (s *Site) validate() error {
	astray := func(p geom.Vec3) bool { return !(p.Len() <= maxReach) }
	if s == nil {
		return errors.New("there is no site")
	}
	for i, line := range s.Lines {
		if len(line) < 2 || slices.ContainsFunc(line, astray) {
			return fmt.Errorf("the line of hole %d needs at least 2 points, all within %d m of the origin", i+1, maxReach)
		}
	}
	for i, o := range s.Obstacles {
		if len(o.Top) == 0 || slices.ContainsFunc(o.Top, astray) || !(o.Radius >= 0 && o.Radius <= maxReach && o.Depth >= 0) {
			return fmt.Errorf("obstacle %d needs a top within %d m of the origin, and a radius and a depth of 0 or more", i, maxReach)
		}
	}
	if slices.ContainsFunc(s.Landmarks, astray) {
		return fmt.Errorf("every landmark must be within %d m of the origin", maxReach)
	}
	crooked := func(p Passage) bool { return astray(p.From) || astray(p.To) || p.From.Plan() == p.To.Plan() }
	if s.Gate != nil && crooked(*s.Gate) || slices.ContainsFunc(s.Passages, crooked) {
		return fmt.Errorf("the gate and every passage need two ends that are apart, and within %d m of the origin", maxReach)
	}
	if slices.ContainsFunc(s.Sights, func(l Sight) bool {
		return astray(l.Foot) || !(l.Height > 0 && l.Radius >= 0 && l.Height+l.Radius <= maxReach)
	}) {
		return fmt.Errorf("every sight needs a foot within %d m of the origin, a height, and a radius of 0 or more", maxReach)
	}
	if astray(s.Front.At(0)) {
		return fmt.Errorf("the front, %v, is not a direction", s.Front)
	}
	return validateRolls(s.Rolls)
}

func (s *Site) ground(p geom.Vec2) float64 {
	if s.Ground == nil {
		return 0
	}
	return s.Ground(p)
}
