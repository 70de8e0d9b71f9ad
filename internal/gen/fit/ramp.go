package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// Gradients of a fitted green. A ball rests on grass up to about 0.13.
const (
	steepest      = 0.34 // that can be walked
	steepestFacet = 0.45 // of a tile so short that it is a single step
	steepestRise  = 0.2  // that a ramp adds against the play
	steepestSand  = 0.2
	onFeature     = 0.12 // added to the draft's own hills, which keep their character
	gentle        = 0.07 // under an obstacle, or across the line of play
	level         = 0.01 // below which a tile of the draft has no slope
)

// A ramp is a band between the tee and the cup in which the green may change its height.
type ramp struct {
	*band
	station    int     // the waypoint at its middle
	fall, rise float64 // m that it can take
	plain      bool    // the draft is level and empty there
}

// easing is the length at each end of a ramp in which its slope builds up.
func easing(width float64) float64 {
	const share, longest = 0.3, 0.45 // m
	return min(share*width, longest)
}

// run is the length that a ramp would have if it were at its steepest throughout.
func run(width float64) float64 { return width - easing(width) - knotPlay }

// findRamps picks the bands that can take the most fall, with a shelf between each and the next.
func (p *Plan) findRamps() (chosen []ramp) {
	const most, landing = 3, 0.15 // ramps; m
	all := p.candidates()
	slices.SortStableFunc(all, func(a, b ramp) int { return cmp.Compare(b.fall, a.fall) })
	var taken []spot
	for _, r := range all {
		if len(chosen) == most {
			break
		}
		room := r.band
		if p.isStep(r) {
			room = p.bandAt(p.line[r.station].spot, r.normal, r.width+2*stepLanding)
		}
		if !slices.ContainsFunc(taken, func(s spot) bool { return room.covers(s, landing) }) {
			chosen = append(chosen, r)
			taken = append(taken, p.covered(room)...)
		}
	}
	slices.SortStableFunc(chosen, func(a, b ramp) int { return cmp.Compare(a.station, b.station) })
	return chosen
}

// covered returns the spots of the grid, and the corners of tiles, that are in a band.
func (p *Plan) covered(b *band) (spots []spot) {
	all := slices.Clone(p.spots)
	for i := range p.plans {
		all = append(all, p.corners(i)...)
	}
	return slices.DeleteFunc(all, func(s spot) bool { return !b.covers(s, 0) })
}

// candidates lays bands of each width square across the lane, at each waypoint.
func (p *Plan) candidates() (all []ramp) {
	leastFall := 0.04 // m
	if p.doors.Accessible {
		leastFall /= 4
	}
	for station, w := range p.line {
		normal := p.squareTo(w)
		for _, width := range [...]float64{0.6, 0.8, 1, 1.3, 1.6, 2, 2.4, 3, 3.8} {
			b := p.bandAt(w.spot, normal, width)
			if !p.spares(b) {
				break
			}
			if r := p.rate(b, station); r.fall > leastFall {
				all = append(all, r)
			}
		}
	}
	return all
}

// squareTo returns the lane's direction at a waypoint: that in which it is narrowest, near the line of play.
func (p *Plan) squareTo(w waypoint) (normal geom.Vec2) {
	const step, steps, turnPrice = math.Pi / 18, 4, 0.25 // radians; to each side; for a squared radian
	least := math.Inf(1)
	for i := -steps; i <= steps; i++ {
		turn := step * float64(i)
		if cost := p.chord(w.spot, w.heading.Rotate(turn)) * (1 + turnPrice*turn*turn); cost < least {
			normal, least = w.heading.Rotate(turn), cost
		}
	}
	return normal
}

// spares reports whether each shelf lies wholly to one side of a band.
func (p *Plan) spares(b *band) bool {
	return !slices.ContainsFunc(p.shelves, func(s shelf) bool { return b.touches(s) })
}

func (b *band) touches(s shelf) bool {
	least, most := b.span(s)
	return most > 0 && least < b.width
}

// rate finds what a band can take as a ramp, which is nothing unless it parts the tee from the cup.
func (p *Plan) rate(b *band, station int) ramp {
	const askew = 0.6 // the cosine of the angle between a ramp and the play, past which it is a side slope
	r := ramp{band: b, station: station, plain: true}
	if b.depth(p.shelves[0][0]) > 0 || b.depth(p.shelves[1][0]) < b.width {
		return r
	}
	limit := steepest
	for _, footing := range p.footings {
		if least, most := b.span(footing); b.touches(footing) {
			if r.plain, limit = false, gentle; least < easing(b.width) || most > b.width-easing(b.width) {
				return r
			}
		}
	}
	if slices.ContainsFunc(p.line, func(w waypoint) bool { return b.covers(w.spot, 0) && w.heading.Dot(b.normal) < askew }) {
		limit = gentle
	}
	if p.doors.Accessible {
		limit = min(limit, p.chairLimit(b, station))
	}
	down, up := limit, min(limit, steepestRise)
	for i, s := range b.sides {
		if s == within && b.sideOf(p.plans[i]...) == within {
			down, up = min(down, p.slopeLeft(i, b.normal.Scale(-1))), min(up, p.slopeLeft(i, b.normal))
			r.plain = r.plain && p.gradients[i].Len() < level
		}
	}
	r.fall, r.rise = down*run(b.width), up*run(b.width)
	return r
}

// slopeLeft is how much more a tile may rise in some direction.
func (d *draft) slopeLeft(tile int, uphill geom.Vec2) float64 {
	g, added := d.gradients[tile], steepest
	if g.Len() > level {
		added = onFeature
	} else if d.Tiles[tile].Surface != hole.Grass {
		added = steepestSand
	}
	limit, aside := d.slopeLimit(tile, uphill), g.Cross(uphill)
	if g.Len() > limit {
		return 0
	}
	return min(added, math.Sqrt(limit*limit-aside*aside)-g.Dot(uphill))
}

// slopeLimit is the steepest that a tile may become and still be walked over.
func (d *draft) slopeLimit(tile int, uphill geom.Vec2) float64 {
	const oneStep = 0.2 // m
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range d.Tiles[tile].Vertices {
		y := v.Y + onFeature*v.Plan().Dot(uphill)
		low, high = min(low, y), max(high, y)
	}
	if d.gradients[tile].Len() > level && high-low < oneStep {
		return steepestFacet
	}
	return steepest
}
