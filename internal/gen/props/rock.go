package props

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	rockClearance = 0.12 // from anything built
	groundAHole   = 200  // m²; on a roomier site, rocks keep to the ground near the holes
	rockReach     = 9    // from the line of play
	meanGroup     = 3.0  // rocks
)

// rocks sets out groups of one boulder and a few smaller stones, mostly on shores and banks.
func (f *furnisher) rocks(kind theme.Rocks) {
	if len(f.Holes) == 0 {
		return
	}
	f.rockGroups(kind, int(math.Round(f.usualGroups(kind))), func(random *rand.Rand) geom.Vec2 {
		line := f.Holes[random.IntN(len(f.Holes))].Line
		return line[random.IntN(len(line))].Plan().Add(anyWay(random).Scale(rockReach * math.Sqrt(random.Float64())))
	})
}

// usualGroups returns how many groups of rocks the whole site has.
func (f *furnisher) usualGroups(kind theme.Rocks) float64 {
	area := min(math.Abs(f.Boundary.Area()), groundAHole*float64(len(f.Holes)))
	return kind.Abundance * area / 100 / meanGroup
}

// rockGroups sets out up to a number of groups, each at the best of some places that are drawn.
func (f *furnisher) rockGroups(kind theme.Rocks, count int, draw func(*rand.Rand) geom.Vec2) {
	const tries = 12
	if kind.Variants == 0 {
		return
	}
	random := rng.New(f.seed, "rocks")
	groups := f.removed(prop.Rock, 2*kind.Radius.Max)
	for range count {
		radius := kind.Radius.At(0.4 + 0.6*random.Float64())
		best, most := geom.Vec2{}, 0.0
		for range tries {
			p := draw(random)
			if appeal := random.Float64(); f.open(p, radius+rockClearance) && groups.clear(p, 0) {
				if appeal *= f.stoniness(p, radius); appeal > most {
					best, most = p, appeal
				}
			}
		}
		if most > 0 {
			f.rockGroup(kind, best, radius, random)
			groups.addCircle(best, 2.5+2*radius)
		}
	}
}

func anyWay(random *rand.Rand) geom.Vec2 {
	return geom.Vec2{X: 1}.Rotate(2 * math.Pi * random.Float64())
}

// stoniness says how naturally a rock lies at a place. It is 0 on the brink of a drop.
func (f *furnisher) stoniness(p geom.Vec2, radius float64) float64 {
	const shore, brink = 0.9, 0.8 // m from the water; a slope
	slope := f.unevenness(p, radius) / radius
	if slope > brink {
		return 0
	}
	appeal := 0.15 + 2*slope
	if f.features.Dist(p, site.Water, radius+shore) < radius+shore {
		appeal += 2
	}
	return appeal
}

// rockGroup puts down a boulder, and smaller stones that lean on it, mostly to one side.
func (f *furnisher) rockGroup(kind theme.Rocks, centre geom.Vec2, radius float64, random *rand.Rand) {
	const nestling = 0.8 // the share of their radii at which two rocks meet
	type stone struct {
		at     geom.Vec2
		radius float64
	}
	group := []stone{{centre, radius}}
	way := anyWay(random)
	for range 2 + random.IntN(3) {
		small := max(radius*(0.25+0.35*random.Float64()), kind.Radius.Min/2)
		way = way.Rotate(0.8 + 0.9*random.Float64())
		p := centre.Add(way.Scale((radius + small) * (nestling + 0.35*random.Float64())))
		free := f.open(p, small+rockClearance) && f.stoniness(p, small) > 0
		for _, other := range group {
			free = free && other.at.Dist(p) >= nestling*(small+other.radius)
		}
		if free {
			group = append(group, stone{p, small})
		}
	}
	for _, rock := range group {
		f.put(site.Prop{Kind: prop.Rock, Variant: random.IntN(kind.Variants), Radius: rock.radius, Height: rock.radius * kind.Height.At(random.Float64())},
			rock.at, anyWay(random))
	}
}
