package walkway

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// An End is the height of a walkway where it meets a hole, and that of the ground under the hole.
type End struct{ Level, Pad float64 }

// A Setting is what a walkway is built between and over.
type Setting struct {
	From, To  End
	StepFree  bool
	Ground    func(geom.Vec2) float64 // before grading
	Obstacles Obstacles               // the aprons spread as far as these allow
	Water     Water
}

const (
	pointSpacing = 0.2  // m
	turnSpacing  = 0.22 // radians between the points of a turn
	deckHeight   = 0.55 // m over the ground, above which a span stands on posts
	guardedDrop  = 0.6  // m beside a span, above which it has handrails
	guardedRamp  = 0.15 // m of rise
	// inset starts a walkway under the middle of the rail, so that no crack shows.
	inset = dimension.RailWidth / 2
)

// Build makes the walkway that follows the curve.
func (c *Curve) Build(s Setting) (site.Walkway, error) {
	rise, room := s.To.Level-s.From.Level, c.Room()
	climb, ok := room.Climb(rise, s.StepFree)
	if !ok {
		return site.Walkway{}, errors.New("it has too little room to climb")
	}
	if plan := schemeFor(room.schemes, rise); plan != nil {
		height := func(station float64) float64 { return plan.height(c, rise, station) }
		spans, stations := c.spans(plan.profile, height, s)
		widths := lists.Map(stations, func(station float64) float64 { return plan.halfWidth(c, station) })
		return c.ribbon(spans, stations, s.From.Level, height, widths, widths), nil
	}
	p := c.bestProfile(climb, s)
	spans, stations := c.spans(p, p.height, s)
	return c.ribbon(spans, stations, s.From.Level, p.height, c.halfWidths(stations, p, s, 1), c.halfWidths(stations, p, s, -1)), nil
}

// spans returns a span for each section of a profile, and the stations of all their points.
func (c *Curve) spans(p profile, height func(station float64) float64, s Setting) (spans []site.Span, stations []float64) {
	for _, part := range p {
		span := site.Span{First: max(len(stations)-1, 0), Kind: part.kind, Support: site.OnGround}
		stations = append(stations[:span.First], c.stations(part)...)
		span.Last = len(stations) - 1
		drop := 0.0
		for _, station := range stations[span.First:] {
			drop = max(drop, s.From.Level+height(station)-c.groundAt(station, s))
		}
		if drop > deckHeight {
			span.Support = site.OnPosts
		}
		span.Handrail = part.handrail || drop > guardedDrop || part.risers > 1 || part.kind == site.Ramp && math.Abs(part.rise) > guardedRamp
		spans = append(spans, span)
	}
	return spans, stations
}

// ribbon returns the walkway that has a height over some level, and a distance to each edge, at each of its stations.
func (c *Curve) ribbon(spans []site.Span, stations []float64, level float64, height func(station float64) float64, left, right []float64) site.Walkway {
	r := site.Walkway{Spans: spans}
	for i, station := range stations {
		point, along := c.at(station)
		r.Points = append(r.Points, point.At(level+height(station)))
		r.Left = append(r.Left, point.Add(along.Left().Scale(left[i])))
		r.Right = append(r.Right, point.Sub(along.Left().Scale(right[i])))
	}
	return r
}

// groundAt estimates the ground once the banks from the pads at both ends have been graded.
func (c *Curve) groundAt(station float64, s Setting) float64 {
	p, _ := c.at(station)
	from := max(station-c.apron, 0) * dimension.BankSlope
	to := max(c.Length()-station-c.apron, 0) * dimension.BankSlope
	return min(max(s.Ground(p), s.From.Pad-from, s.To.Pad-to), s.From.Pad+from, s.To.Pad+to)
}

// bestProfile puts the stairs where the walkway then keeps nearest to the ground.
func (c *Curve) bestProfile(climb Climb, s Setting) (best profile) {
	const places, samples = 8, 16
	const wetPrice = 100 // for each metre of stairs over water
	window := c.straightest()
	spare, least := window.length()-stairsLength(climb.Risers), math.Inf(1)
	for i := range places + 1 {
		share := float64(i) / places
		from := window.from + spare*share
		p := c.profile(climb, s.To.Level-s.From.Level, from)
		misfit := 0.01*math.Abs(share-0.5) + wetPrice*s.Water.under(c, stretch{from, from + stairsLength(climb.Risers)})
		for k := 0.5; k < samples; k++ {
			station := c.Length() * k / samples
			over := s.From.Level + p.height(station) - dimension.PadDepth - c.groundAt(station, s)
			misfit += over * over
		}
		if best == nil || misfit < least {
			best, least = p, misfit
		}
	}
	return best
}

// stations chooses the points of a section, both ends included. On stairs they mark the treads.
func (c *Curve) stations(part section) []float64 {
	crowded := 0.03   // m
	if c.accessible { // or the rounding of their heights would show as a slope
		crowded = 0.1
	}
	from, to := max(part.from, inset), min(part.to, c.Length()-inset)
	marks := []float64{from}
	for _, a := range c.arcs {
		if part.risers == 0 && a.station > marks[len(marks)-1]+crowded && a.station < to-crowded {
			marks = append(marks, a.station)
		}
	}
	marks = append(marks, to)
	var stations []float64
	for i, mark := range marks[1:] {
		length := mark - marks[i]
		turn := math.Abs(c.arcAt(mark-length/2).curvature) * length
		steps := math.Ceil(max(length/pointSpacing, turn/turnSpacing))
		if part.risers > 0 {
			steps = float64(part.risers)
		}
		for k := 0.0; k < steps; k++ {
			stations = append(stations, marks[i]+length*k/steps)
		}
	}
	return append(stations, to)
}

// halfWidths gives the distance to the edge on one side, 1 for left and -1 for right. Each apron
// swells as far as it has room to, except on the inside of a tight turn.
func (c *Curve) halfWidths(stations []float64, p profile, s Setting, side float64) []float64 {
	widths := slices.Repeat([]float64{c.width / 2}, len(stations))
	if c.gauge != mainGauge {
		return widths
	}
	for _, apron := range []stretch{{0, p[0].to}, {c.Length(), p[len(p)-1].from}} {
		for _, swell := range []float64{0.12, 0.06} {
			swollen, fits := slices.Clone(widths), true
			for i, station := range stations {
				t := (station - apron.from) / (apron.to - apron.from)
				if t >= 1 {
					continue
				}
				swollen[i] += swell * (1 - t*t*t*t) * (1 - t*t*t*t)
				point, along := c.at(station)
				fits = fits && c.arcAt(station).curvature*side*(c.width/2+swell) < 0.9 &&
					(math.Abs(station-apron.from) < 2*dimension.RailWidth || s.Obstacles.allow(point.Add(along.Left().Scale(side*swollen[i])), 0))
			}
			if fits {
				widths = swollen
				break
			}
		}
	}
	return widths
}
