package access

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// A Reach says how far a player must reach for the ball.
type Reach struct {
	// Farthest is the greatest distance from a place where a ball can rest to the nearest space that the chair gets to.
	// It is infinite if there is no such space.
	Farthest float64
	At       geom.Vec3   // that place
	Beyond   []geom.Vec3 // places that are out of reach, a little apart
	Spaces   []Space     // a few, from which all other places are within reach
}

// Reach measures a hole of the floor against a club's reach.
func (s *Survey) Reach(h site.Hole) (r Reach, _ *Fault) {
	const apart = 0.25 // m between the places in Beyond
	stands := s.stands()
	var tried []Space
	for _, ball := range restingPlaces(h.Hole) {
		// Only a place that no space so far is near enough can change the answer, and few are.
		enough := min(r.Farthest, ClubReach)
		if within(tried, ball, enough) && within(r.Spaces, ball, ClubReach) ||
			slices.ContainsFunc(r.Beyond, func(p geom.Vec3) bool { return p.Dist(ball) < apart }) {
			continue
		}
		space, gap := nearestSpace(stands, ball)
		if gap > r.Farthest {
			r.Farthest, r.At = gap, ball
		}
		if gap > ClubReach {
			r.Beyond = append(r.Beyond, ball)
			continue
		}
		if tried = append(tried, space); !within(r.Spaces, ball, ClubReach) {
			r.Spaces = append(r.Spaces, space)
		}
	}
	switch {
	case math.IsInf(r.Farthest, 1):
		return r, &Fault{ReachClause, r.At.Plan(), errors.New("a ball can rest where the route has no space to play it from")}
	case r.Beyond != nil:
		return r, &Fault{ReachClause, r.At.Plan(), frame.Errorf("a ball can rest %.2f from the nearest space on the route, and a club reaches %.3f",
			frame.Length(r.Farthest), frame.Length(ClubReach))}
	}
	return r, nil
}

// within reports whether a ball is within a distance of any of some spaces. The last is the likeliest.
func within(spaces []Space, ball geom.Vec3, distance float64) bool {
	for i := len(spaces) - 1; i >= 0; i-- {
		if spaces[i].Dist(ball) <= distance {
			return true
		}
	}
	return false
}

// A stand is a place on the route, with the headings at which a clear space fits round it.
type stand struct {
	at       geom.Vec3
	headings compass
}

// stands returns them all. The chair need only get to the next cell, since it is tried with a margin and a space is not.
func (s *Survey) stands() (all []stand) {
	for z, r := range s.rows {
		for i := r.start; i < r.start+r.end-r.first; i++ {
			c, fits := &s.cells[i], ^compass(s.struck[i]>>headings)
			if fits == 0 || c.surface == 0 || s.surfaces[c.surface-1].grade < gentle {
				continue
			}
			n, served := node{r.first + i - r.start, s.firstRow + z}, c.reached
			for _, by := range neighbours {
				if k := s.index(n.add(by)); k >= 0 {
					served |= s.cells[k].reached
				}
			}
			if fits &= headingsOf(served); fits != 0 {
				all = append(all, stand{n.point().At(float64(c.height)), fits})
			}
		}
	}
	return all
}

// nearestSpace returns the space that is nearest a ball, and its distance. Of those that hold the ball, it is the most central.
func nearestSpace(stands []stand, ball geom.Vec3) (best Space, least float64) {
	corner := geom.Vec2{X: SpaceWidth, Z: SpaceLength}.Len() / 2
	squared := func(s *stand) float64 {
		if math.Abs(s.at.Y-ball.Y) > ClubReach {
			return math.Inf(1)
		}
		to := s.at.Plan().Sub(ball.Plan())
		return to.Dot(to)
	}
	least = math.Inf(1)
	try := func(s *stand) {
		for left := s.headings; left != 0; left &= left - 1 {
			space := Space{s.at, directions[bits.TrailingZeros32(left)], SpaceWidth, SpaceLength}
			if d := space.Dist(ball); d < least {
				best, least = space, d
			}
		}
	}
	// The nearest middle gives a bound that rules out most others.
	closest, bound := -1, math.Inf(1)
	for i := range stands {
		if d := squared(&stands[i]); d < bound {
			closest, bound = i, d
		}
	}
	if closest < 0 {
		return best, least
	}
	try(&stands[closest])
	for i := 0; i < len(stands) && least > 0; i++ {
		if squared(&stands[i]) < (least+corner)*(least+corner) {
			try(&stands[i])
		}
	}
	return best, least
}
