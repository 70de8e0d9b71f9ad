package walkway

import "math"

// A Room is the length that a curve has for climbing, in metres.
type Room struct {
	Slope   float64  // outside the aprons and the tight turns
	Stairs  float64  // the longest stretch of that which is straight enough for stairs
	schemes []scheme // by which an accessible curve climbs; it has neither of those lengths
}

const (
	slopeRadius  = 1.2 // m; a tighter turn is kept level, or its inner edge would be steep
	stairsRadius = 2.5 // m; on a tighter turn the treads would taper too much
)

// A stretch is the part of a curve between two stations.
type stretch struct{ from, to float64 }

func (s stretch) length() float64 { return s.to - s.from }

// stretches lists the parts of the curve, outside its aprons, that turn no tighter than a radius.
func (c *Curve) stretches(radius float64) []stretch { return c.stretchesWithin(radius, c.apron) }

// stretchesWithin is stretches, leaving out some length at each end.
func (c *Curve) stretchesWithin(radius, ends float64) (all []stretch) {
	const shortest = 0.05 // m
	for _, a := range c.arcs {
		s := stretch{max(a.station, ends), min(a.end(), c.Length()-ends)}
		switch last := len(all) - 1; {
		case math.Abs(a.curvature)*radius > 1 || s.length() <= 0:
		case last >= 0 && all[last].to == s.from:
			all[last].to = s.to
		default:
			all = append(all, s)
		}
	}
	kept := all[:0]
	for _, s := range all {
		if s.length() >= shortest {
			kept = append(kept, s)
		}
	}
	return kept
}

// straightest is the longest stretch that can take stairs.
func (c *Curve) straightest() (longest stretch) {
	for _, s := range c.stretches(stairsRadius) {
		if s.length() > longest.length() {
			longest = s
		}
	}
	return longest
}

// Room measures the curve's room to climb.
func (c *Curve) Room() Room {
	if c.accessible {
		return Room{schemes: c.schemes()}
	}
	room := Room{Stairs: c.straightest().length()}
	for _, s := range c.stretches(slopeRadius) {
		room.Slope += s.length()
	}
	return room
}
