package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/playtest"
)

// A Fitted is a hole with its heights, and the par of its playtest. Its tee is where the draft's was.
type Fitted struct {
	hole.Hole
	Change     float64 // m by which its cup and its exit were raised
	BypassLift float64 // m by which its bypass must be
}

// Fit folds the hole to follow the ground, and to raise its cup by a change that is within its give. If that
// can't be finished, or is much harder than the draft, plainer and gentler fits are tried, and at
// last the draft itself is returned.
func (p *Plan) Fit(ground func(geom.Vec2) float64, change float64, random *rand.Rand) Fitted {
	for i, share := range [...]float64{1, 1, 0.6, 0.3} {
		folds := p.folds(ground, share*change, i == 0, random)
		if len(folds) == 0 {
			break
		}
		h, err := p.folded(folds)
		if err != nil || p.doors.Accessible && !p.serves(h, folds) {
			continue
		}
		par, ok := p.playsWell(h)
		// Only the swells, tiers and banks give way to a queue, since the hole must still meet the ground.
		if !ok || i == 0 && p.Par != 0 && playtest.Queues(h, par) {
			continue
		}
		h.Par = par
		return p.fitted(h, folds)
	}
	return p.fitted(p.Hole, nil)
}

// playsWell returns the par of a fit, and whether it can be finished and is not much harder than the draft.
// The expert's rounds are slow, so it plays only where the advanced golfer's leave a doubt.
func (p *Plan) playsWell(h hole.Hole) (par int, ok bool) {
	const mostHarder = 1 // strokes of par
	play := playtest.Rate(h)
	return play.Par, (p.Par == 0 || play.Par <= p.Par+mostHarder) && (play.Steady || playtest.Playable(h))
}

func (p *Plan) fitted(h hole.Hole, folds []fold) Fitted {
	f := Fitted{Hole: h, Change: lift(folds, p.shelves[1][0])}
	if p.doors.Bypass != nil {
		door := p.door(p.doors.Bypass[0])
		f.BypassLift = p.height(door) + lift(folds, door) - p.doors.Bypass[0].Y
	}
	return f
}

// folds shapes each ramp for its share of a change. An ornate hole may have tiers, swells and banks too.
func (p *Plan) folds(ground func(geom.Vec2) float64, change float64, ornate bool, random *rand.Rand) (folds []fold) {
	const (
		flat       = 0.03 // m of relief under a hole, below which the land suggests nothing
		negligible = 1e-4 // m
	)
	heights := make([]float64, len(p.Samples))
	for i, s := range p.Samples {
		heights[i] = ground(s.At)
	}
	ornate = ornate && slices.Max(heights)-slices.Min(heights) > flat
	for i, part := range p.divide(ground, change) {
		r := p.ramps[i]
		if ornate && r.plain && !p.doors.Accessible {
			if f, ok := p.ornament(r, ground, part, random); ok {
				folds = append(folds, f)
				continue
			}
		}
		if math.Abs(part) > negligible {
			folds = append(folds, p.slope(r.band, part))
		}
	}
	if ornate {
		folds = append(folds, p.banks(folds, ground)...)
	}
	return folds
}

// divide shares a change among the ramps. Each takes what the ground does from the shelf before it to the
// one after, and what is left goes to those with room for it.
func (p *Plan) divide(ground func(geom.Vec2) float64, change float64) []float64 {
	const slight = 0.03 // m, which is not worth a fold of its own
	sums, counts := make([]float64, len(p.ramps)+1), make([]float64, len(p.ramps)+1)
	for _, s := range p.spots {
		passed := 0
		for _, r := range p.ramps {
			if r.depth(s) > r.width/2 {
				passed++
			}
		}
		sums[passed] += ground(s.at)
		counts[passed]++
	}
	parts, room := make([]float64, len(p.ramps)), make([]float64, len(p.ramps))
	for i, r := range p.ramps {
		if counts[i] > 0 && counts[i+1] > 0 {
			parts[i] = min(max(sums[i+1]/counts[i+1]-sums[i]/counts[i], -r.fall), r.rise)
		}
		if math.Abs(parts[i]) < slight {
			parts[i] = 0
		}
		change -= parts[i]
	}
	total := 0.0
	for i, r := range p.ramps {
		if room[i] = r.rise - parts[i]; change < 0 {
			room[i] = r.fall + parts[i]
		}
		total += room[i]
	}
	for i := 0; i < len(parts) && total > 0; i++ {
		parts[i] += change * room[i] / total
	}
	return parts
}

// ornament makes a tier of a ramp with a good fall and room to spare, or a swell of one that is nearly level.
func (p *Plan) ornament(r ramp, ground func(geom.Vec2) float64, change float64, random *rand.Rand) (fold, bool) {
	const (
		leastTier, tierSlope, tierChance = 0.15, 0.27, 0.6 // m
		shortestTier                     = 0.8             // m
		leastSwell, swellSlope           = 1.2, 0.06       // m; the most that it may fall besides
		swellChance                      = 0.7
	)
	middle, draw := p.line[r.station].spot, random.Float64()
	if -change > leastTier && draw < tierChance && r.fall/run(r.width) >= tierSlope {
		for width := shortestTier; width < r.width; width += waypointSpacing {
			if b := p.bandAt(middle, r.normal, width); -change < tierSlope*run(width) && p.spares(b) && p.rate(b, r.station).fall >= -change {
				return p.slope(b, change), true
			}
		}
	}
	if r.width < leastSwell || math.Abs(change) > swellSlope*r.width || draw > swellChance {
		return fold{}, false
	}
	return p.swellIn(r, ground, change), true
}

// swellIn turns a swell towards the land's fall line, so that a putt breaks on it. It is a hollow where the land is.
func (p *Plan) swellIn(r ramp, ground func(geom.Vec2) float64, change float64) fold {
	const (
		skew, shrink = 0.4, 0.75 // radians; of the ramp's width
		height       = 0.032     // of its width, at which a ball can rest on most of it
		tallest      = 0.08      // m
	)
	middle := p.line[r.station].spot
	rise := func(way geom.Vec2) float64 { return ground(middle.at.Add(way)) - ground(middle.at) }
	b := p.bandAt(middle, r.normal.Rotate(math.Copysign(skew, rise(r.normal)*rise(r.normal.Rotate(math.Pi/2)))), shrink*r.width)
	inside := !slices.ContainsFunc(p.covered(b), func(s spot) bool { return !r.covers(s, waypointSpacing/2) })
	if turned := p.rate(b, r.station); !inside || !p.spares(b) || !turned.plain || turned.fall == 0 {
		b = r.band
	}
	return p.swell(b, change, math.Copysign(min(height*b.width, tallest), -rise(r.normal)-rise(r.normal.Scale(-1))))
}
