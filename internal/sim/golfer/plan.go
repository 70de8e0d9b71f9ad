package golfer

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/route"
)

const (
	// arrivalSpeed is how fast a putt is meant to reach the cup: firm, but slow enough to drop.
	arrivalSpeed = 0.6  // m/s
	leastSpeed   = 0.25 // m/s
	// blindCost is the extra cost of a lie with no straight line to the cup.
	blindCost = 0.35 // strokes
	// nearMiss is the most that a shot is forgiven for passing near the cup, while it is being
	// adjusted. It leads the search to the cup where misses all roll back to the same place.
	nearMiss      = 0.5 // strokes
	nearMissRange = 0.4 // m
	// noRouteCost is the cost of a lie from which no route leads, to which its distance is added.
	noRouteCost = 100.0 // strokes
)

// A planner chooses one shot.
type planner struct {
	*Golfer
	from   ball.Lie
	ready  float64 // s on the course's clock: the earliest moment for the putt
	random *rand.Rand
	effort int     // multiplies the shots that are tried
	haste  float64 // multiplies the worth of getting nearer, against the risk of a penalty
}

// A candidate is a shot that has been tried.
type candidate struct {
	ball.Shot
	cost float64
}

func byCost(a, b candidate) int { return cmp.Compare(a.cost, b.cost) }

func (p *planner) plan() ball.Shot {
	aims := slices.Compact(p.aims())
	candidates := make([]candidate, 0, 3*len(aims)+p.tries*p.effort)
	for i, aim := range aims {
		aims[i] = p.timed(aim)
		candidates = append(candidates, p.try(aims[i]))
	}
	// Most putts are short and plain, and need no search.
	if direct := candidates[0]; direct.cost == 0 && (!p.careful || p.expectedCost(direct.Shot, plainEnough) < plainEnough) {
		return direct.Shot
	}
	for _, aim := range aims {
		for _, firmer := range [...]float64{0.85, 1.25} {
			candidates = append(candidates, p.try(ball.Shot{Angle: aim.Angle, Speed: aim.Speed * firmer, Time: aim.Time}))
		}
	}
	candidates = p.explore(candidates, aims[0])
	best := candidate{candidates[0].Shot, math.Inf(1)}
	for _, i := range p.shortlist(candidates) {
		i = p.hillClimb(i)
		i.Shot = p.timed(i.Shot)
		if p.careful {
			i.cost = p.expectedCost(i.Shot, best.cost)
		}
		if i.cost < best.cost {
			best = i
		}
	}
	if p.careful && p.effort > 1 {
		best = p.centre(best)
	}
	return best.Shot
}

// plainEnough is the cost below which a direct putt is taken without looking for a better shot.
const plainEnough = 0.4 // strokes

// aims returns the plain shots: at the cup if it is in sight, and at the farthest point of the route
// that is, with the strength to stop there and with the strength for the whole way.
func (p *planner) aims() []ball.Shot {
	g := p.green
	at, sight := g.Position(p.from), g.Cup()
	// work is the square of the speed spent so far, and most is the most that it has been.
	var work, most, toSight float64
	hidden := 0
	for i, leg := range p.routes.From(p.from) {
		to := g.Position(leg.To)
		if leg.By != route.Roll {
			if most = max(most, work+leg.Speed*leg.Speed); hidden == 0 {
				toSight = most
			}
			at, hidden = to, math.MaxInt32
			continue
		}
		work += 2 * (g.Friction(leg.To.Tile)*to.Dist(at) + ball.Gravity*(to.Y-at.Y))
		at, most = to, max(most, work)
		const mostHidden = 3 // waypoints in a row that may be hidden before it stops looking
		if hidden++; i == 0 || hidden <= mostHidden && g.Clear(p.from, leg.To) {
			sight, toSight, hidden = leg.To, most, 0
		}
	}
	shot := func(to ball.Lie, work float64) ball.Shot {
		return ball.Shot{Angle: to.At.Sub(p.from.At).Angle(), Speed: min(math.Sqrt(work+arrivalSpeed*arrivalSpeed), ball.MaxSpeed)}
	}
	if g.Clear(p.from, g.Cup()) {
		straight := 2 * g.Friction(p.from.Tile) * p.from.At.Dist(g.Cup().At)
		return []ball.Shot{shot(g.Cup(), min(most, straight+2*ball.Gravity*max(at.Y-g.Position(p.from).Y, 0))), shot(g.Cup(), most)}
	}
	return []ball.Shot{shot(sight, toSight), shot(sight, most)}
}

// explore adds shots spread evenly over the fan and the strengths, more thickly near the route.
func (p *planner) explore(candidates []candidate, aim ball.Shot) []candidate {
	const golden = 0.6180339887498949
	count := p.tries * p.effort
	fan := min(p.fan*p.haste, math.Pi)
	softest := max(0.6*aim.Speed, leastSpeed)
	shift, strength := p.random.Float64(), p.random.Float64()
	for i := range count {
		side := 2*(float64(i)+shift)/float64(count) - 1
		strength = math.Mod(strength+golden, 1)
		candidates = append(candidates, p.try(ball.Shot{
			Angle: aim.Angle + fan*side*(0.25+0.75*side*side),
			Speed: softest + (ball.MaxSpeed-softest)*strength,
			Time:  aim.Time,
		}))
	}
	return candidates
}

// shortlist returns the best candidates that differ from each other. The first, which is the plainest,
// is always among those of a careful golfer: a fluke that holes out may yet be the worse shot.
func (p *planner) shortlist(candidates []candidate) (list []candidate) {
	if p.careful {
		list = append(list, candidates[0])
	}
	slices.SortStableFunc(candidates, byCost)
	for _, i := range candidates {
		alike := func(j candidate) bool {
			return math.Abs(i.Angle-j.Angle) < p.aimError && math.Abs(i.Speed-j.Speed) < 2*p.speedError*j.Speed
		}
		if len(list) < p.candidates*p.effort && !slices.ContainsFunc(list, alike) {
			list = append(list, i)
		}
	}
	return list
}

// hillClimb tries ever smaller changes to a shot, and keeps those that help.
func (p *planner) hillClimb(best candidate) candidate {
	const aimStep, speedStep, lastShare = 4 * degree, 0.12, 0.25
	for i := 0; i < p.refinements && best.cost > 0; i++ {
		size := 1 - (1-lastShare)*float64(i)/float64(p.refinements)
		other := p.try(ball.Shot{
			Angle: best.Angle + size*aimStep*p.random.NormFloat64(),
			Speed: best.Speed * max(1+size*speedStep*p.random.NormFloat64(), 0.5),
			Time:  best.Time,
		})
		if other.cost < best.cost {
			best = other
		}
	}
	return best
}

// centre moves a shot towards the middle of the shots that work, where errors matter least.
func (p *planner) centre(best candidate) candidate {
	for range 2 * p.effort {
		shot := p.mishit(best.Shot, 0.7*p.random.NormFloat64(), p.random.NormFloat64())
		if cost := p.expectedCost(shot, best.cost); cost < best.cost {
			best = candidate{shot, cost}
		}
	}
	return best
}

// try rolls a shot as it is meant.
func (p *planner) try(s ball.Shot) candidate {
	s.Speed = min(s.Speed, ball.MaxSpeed)
	result := p.green.Roll(p.from, s)
	if result.End == ball.Holed {
		return candidate{s, 0}
	}
	return candidate{s, p.cost(result) - nearMiss*max(1-result.Miss/nearMissRange, 0)}
}

// expectedCost returns the mean cost of a shot over a fixed spread of the golfer's errors. It gives up, and
// returns at least bound, once the mean must be that high.
func (p *planner) expectedCost(s ball.Shot, bound float64) float64 {
	// The columns are aim, strength and time. Each is the normal distribution cut into equal parts.
	spread := [...][3]float64{
		{-1.47, 0.37, 0.79}, {1.47, -0.37, 0.37}, {-0.79, -0.79, -1.47}, {0.79, 0.79, -0.79}, {-0.37, 1.47, -0.37}, {0.37, -1.47, 1.47}, {0, 0, 0},
	}
	mean, moment := 0.0, s.Time
	for i, e := range spread {
		s.Luck, s.Time = uint64(i), moment+e[2]*p.timeError
		if mean += p.cost(p.green.Roll(p.from, p.mishit(s, e[0], e[1]))) / float64(len(spread)); mean >= bound {
			break
		}
	}
	return mean
}

// cost guesses how many more strokes will be needed after a result.
func (p *planner) cost(r ball.Result) float64 {
	if r.End == ball.Holed {
		return 0
	}
	left := p.routes.Cost(r.Lie)
	switch cup := p.green.Cup(); {
	case math.IsInf(left, 1):
		left = noRouteCost + r.Lie.At.Dist(cup.At)
	case !p.green.Clear(r.Lie, cup):
		left += blindCost
	}
	return 1 + float64(r.Penalty()) + p.haste*left
}
