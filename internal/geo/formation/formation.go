// Package formation shapes the large forms of land round a site: an island, a mountain, a canyon or terraces.
//
// The land is built outwards from the site's outline, so that shores and cliffs follow it whatever its
// shape. Inside it the ground is gentle but for a few crags and scarps.
package formation

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
)

// The landforms. Rolling land is noise alone, and has no formation.
const (
	Rolling  = "rolling"
	Island   = "island"
	Mountain = "mountain"
	Canyon   = "canyon"
	Terraces = "terraces"
)

// Names lists the landforms.
func Names() []string { return []string{Rolling, Island, Mountain, Canyon, Terraces} }

// Reach is how far from the outline, in metres, the land has come down to its plain or its sea bed.
const Reach = 36.0

const fullArea = 1500 // m², about what 18 holes take

// A Plan fixes all of a formation that a layout depends on.
type Plan struct {
	Seed    uint32         `json:"seed"`
	Variant uint32         `json:"variant,omitempty"` // picks one of the landform's plans, which are counted round and round
	Outline geom.Polygon   `json:"outline"`           // of the site
	Gate    geom.Vec2      `json:"gate"`              // on the outline, where the land is low and open
	Relief  float64        `json:"relief"`            // m from the lowest ground of the site to the highest
	Share   float64        `json:"share"`             // of that relief that the land keeps, having given way to the holes
	Smooth  bool           `json:"smooth,omitempty"`  // no crag, scarp or gorge lies inside the outline
	Spared  []geom.Polygon `json:"spared,omitempty"`  // nor near these
}

// A Formation is land of one form.
type Formation struct {
	Height  func(p geom.Vec2) float64
	Plain   float64 // the level of the land far from the site
	Sea     bool    // it covers all that lies below 0
	Stepped bool    // every scarp on the site is low enough for a flight of stairs
	// Gorge returns the distance from the rim of a gorge, which is negative within it. It is nil if there is none.
	Gorge   func(p geom.Vec2) float64
	Sights  []geom.Vec2   // places that a walk round the site should pass, in order
	Valleys [][]geom.Vec2 // each from its head down
}

// UsualRelief returns the relief in metres that suits a landform on a site of some area in m².
func UsualRelief(name string, area float64) float64 {
	relief := map[string]float64{Rolling: 2.4, Island: 9.5, Mountain: 14, Canyon: 9.5, Terraces: 6.6}[name]
	// Sites for 18 holes differ in area by half, and all get the full relief.
	return relief * clamp(min(area/fullArea, 1)*math.Sqrt(max(area/(1.5*fullArea), 1)), 0.35, 1.6)
}

// Room returns how much ground a round needs on a landform, against what it needs on an open lawn. Scarps and gorges leave corners that no hole can use.
func Room(name string) float64 {
	return 1 + map[string]float64{Island: 0.08, Mountain: 0.2, Canyon: 0.15, Terraces: 0.3}[name]
}

// Swell returns the most relief, in metres, that hills may have on the open ground of a plan.
func Swell(plan Plan) float64 {
	const share, most = 0.08, 0.7
	return min(share*plan.Relief*plan.Share, most)
}

// New shapes a landform other than Rolling to a plan, whose outline must enclose some ground. The detail seed
// changes the rocks and all beyond the site, but not where the site is steep. Swell is added to the open ground.
func New(name string, plan Plan, detail uint64, swell func(geom.Vec2) float64) Formation {
	s := newShaper(plan, detail, swell)
	s.wholeRelief, s.Relief = plan.Relief, plan.Relief*plan.Share
	switch name {
	case Island:
		return s.island()
	case Mountain:
		return s.mountain()
	case Canyon:
		return s.canyon()
	}
	return s.terraces()
}

// A shaper holds what all the landforms are made from.
type shaper struct {
	Plan
	draw, scenery dice // for the site, and for what lies beyond it
	bends, rock   *noise.Fractal
	hills         *noise.Fractal
	swell         func(geom.Vec2) float64
	edge, spared  *distanceField
	centre, axis  geom.Vec2 // the axis leads from the gate through the centre
	wholeRelief   float64   // m, before the site gave way to the holes; what stands beyond it need not
	radius        float64   // m, of a circle of the site's area
	size          float64   // of its rocks and bends, against those of a site for 18 holes
}

func newShaper(plan Plan, detail uint64, swell func(geom.Vec2) float64) *shaper {
	seed, bounds := uint64(plan.Seed), geom.Bounds(plan.Outline...)
	s := &shaper{
		Plan: plan, swell: swell, draw: dice{rng.New(seed, "site")}, scenery: dice{rng.New(detail, "scenery")},
		bends:  noise.NewFractal(rng.Derive(seed, "bends"), 3, 0.4),
		rock:   noise.NewFractal(rng.Derive(detail, "rock"), 3, 0.5),
		hills:  noise.NewFractal(rng.Derive(detail, "hills"), 2, 0.35),
		edge:   newDistanceField([]geom.Polygon{plan.Outline}, bounds.Grow(Reach)),
		centre: bounds.Centre(), radius: math.Sqrt(math.Abs(plan.Outline.Area()) / math.Pi),
	}
	s.size = clamp(math.Sqrt(math.Abs(plan.Outline.Area())/fullArea), 0.3, 1.5)
	if s.axis = s.centre.Sub(plan.Gate).Unit(); s.centre.Dist(plan.Gate) < 1e-3 {
		s.axis = geom.Vec2{X: 1}
	}
	if len(plan.Spared) > 0 {
		s.spared = newDistanceField(plan.Spared, bounds.Grow(Reach))
	}
	return s
}

// rugged returns how much of its crags and scarps the land keeps at p, from 0 to 1. Out is p's distance beyond the outline.
func (s *shaper) rugged(p geom.Vec2, out float64) float64 {
	share := ease.Between(p.Dist(s.Gate), 5, 10)
	if s.Smooth {
		share *= ease.Between(out, 0.5, 3)
	}
	if s.spared != nil {
		share *= ease.Between(s.spared.at(p), 2, 5)
	}
	return share
}

// offWay rises from 0 on the way to the gate to 1 well to either side of it.
func (s *shaper) offWay(p geom.Vec2) float64 {
	return ease.Between(geom.Segment{A: s.Gate, B: s.Gate.Sub(s.axis.Scale(2 * Reach))}.Dist(p), 7, 16)
}

// span returns the least and the greatest value of a function on the outline.
func (s *shaper) span(f func(geom.Vec2) float64) (least, most float64) {
	const samples = 4 // to a side
	least, most = math.Inf(1), math.Inf(-1)
	for i := range len(s.Outline) * samples {
		side := s.Outline.Edge(i / samples)
		v := f(side.A.Lerp(side.B, float64(i%samples)/samples))
		least, most = min(least, v), max(most, v)
	}
	return least, max(most, least+1)
}

// rim returns the farthest place where a ray from the centre leaves the site.
func (s *shaper) rim(towards geom.Vec2) geom.Vec2 {
	const step = 0.5 // m
	for d := geom.Bounds(s.Outline...).Size().Len() / 2; d > 0; d -= step {
		if p := s.centre.Add(towards.Scale(d)); s.edge.at(p) < 0 {
			return p
		}
	}
	return s.centre
}

// bent returns noise that belongs to the plan, with bumps some metres across.
func (s *shaper) bent(p geom.Vec2, across float64) float64 {
	return s.bends.Eval2(p.X/across, p.Z/across)
}

// rough returns the noise that breaks up a rock face, with bumps some metres across.
func (s *shaper) rough(p geom.Vec2, across float64) float64 {
	return s.rock.Eval2(p.X/across, p.Z/across)
}

// hilly returns the noise of the land beyond the site, with bumps some metres across.
func (s *shaper) hilly(p geom.Vec2, across float64) float64 {
	return s.hills.Eval2(p.X/across, p.Z/across)
}

type dice struct{ *rand.Rand }

func (d dice) between(least, most float64) float64 { return least + (most-least)*d.Float64() }

func (d dice) sign() float64 { return float64(2*d.IntN(2) - 1) }

// Valid reports whether land can be shaped from a plan that was read from a file.
func (p Plan) Valid() bool {
	const widest, farthest, highest, mostCorners = 2500, 1e8, 100, 500_000 // m, m, m
	corners := slices.Concat(p.Outline, slices.Concat(p.Spared...), geom.Polygon{p.Gate})
	size := geom.Bounds(p.Outline...).Size()
	return len(corners) <= mostCorners && size.X <= widest && size.Z <= widest && geom.Bounds(corners...).Size().Len() <= 4*widest && p.Gate.Len() <= farthest &&
		math.Abs(p.Outline.Area()) > 1e-3 && p.Relief >= 0 && p.Relief <= highest && p.Share >= 0 && p.Share <= 1
}
