package landform

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/polyline"
	"github.com/puttscape/puttscape/internal/site"
)

// A Want is what the holes and the recipe ask of a landform's site.
type Want struct {
	Ground   float64      // m² that holes can stand on, if the land is to choose the site
	Boundary geom.Polygon // nil if it is
	Gate     *geom.Vec2
	Longest  float64        // m, of the longest hole
	Held     []geom.Polygon // what has its place on the site already
	Spared   []geom.Polygon // areas to keep clear, on the site or off it
}

// Plan chooses a site for the land, or fits the land to the site that is wanted.
func (land Land) Plan(ctx context.Context, w Want) (formation.Plan, error) {
	if land.Kept != nil {
		if land.Relief == nil || *land.Relief == land.Kept.Relief {
			return *land.Kept, nil
		}
		plan := land.withRelief(*land.Kept)
		plan.Smooth = land.Kept.Smooth // the kept holes stand by its cliffs, and bridges cross its gorge
		return plan, nil
	}
	plan := formation.Plan{Seed: uint32(rng.Derive(land.Seed, land.Form)), Variant: land.Variant, Spared: lists.Map(slices.Concat(w.Held, w.Spared), coarse)}
	if w.Boundary == nil {
		plan.Seed += uint32(land.conceded * draws) // a shape that the holes did not fit is seldom mended by its size alone
		plan, err := land.chooseSite(ctx, plan, w)
		return land.sparing(plan), err
	}
	plan.Outline = coarse(w.Boundary)
	plan.Gate = site.Round2(*cmp.Or(w.Gate, new(gateOn(plan.Outline, plan.Seed))))
	return land.sparing(land.withRelief(plan)), nil
}

// chooseSite gives a plan an outline with room for the holes. Crags, scarps and streams take their
// share of it, which is known only once they are shaped.
func (land Land) chooseSite(ctx context.Context, plan formation.Plan, w Want) (formation.Plan, error) {
	const rounds, usualShare, mostGrowth = 2, 0.8, 1.5
	// The fewer the holes, the less choice they have of how to share the lawns between stream, cliffs and boundary.
	const leeway, ample = 330, 1100 // m² more for the smallest round, and m² at which a round needs no more
	ground := max(w.Ground, w.Longest*w.Longest)
	ground = (ground + leeway*max(1-ground/ample, 0)) * formation.Room(land.Form) * land.concession().room
	area := ground / usualShare
	for round := 0; ; round++ {
		plan.Outline, plan.Gate = ownSite(land.Form, plan.Seed, area, slices.Concat(w.Held...))
		if plan = land.withRelief(plan); round == rounds {
			return plan, nil
		}
		survey, err := surveyOf(ctx, land.formation(plan), plan.Outline)
		if err != nil {
			return plan, err
		}
		area *= min(ground/max(survey.open, 1), mostGrowth)
	}
}

func (land Land) withRelief(plan formation.Plan) formation.Plan {
	plan.Relief = *cmp.Or(land.Relief, new(site.Round(formation.UsualRelief(land.Form, math.Abs(plan.Outline.Area())))))
	plan.Share, plan.Smooth = land.concession().relief, land.concession().smooth
	return plan
}

// draws is how many shapes a plan is chosen from.
const draws = 8

// sparing returns the one of several draws of a plan whose crags and gorge are least in the way of what it spares.
func (land Land) sparing(plan formation.Plan) formation.Plan {
	if len(plan.Spared) == 0 || plan.Smooth {
		return plan
	}
	best, least := plan, math.Inf(1)
	for range draws {
		bare := plan
		bare.Spared = nil
		with, without, clash := land.formation(plan), land.formation(bare), 0.0
		for _, area := range plan.Spared {
			for _, p := range append(geom.Polygon{geom.Bounds(area...).Centre()}, area...) {
				clash += math.Abs(with.Height(p) - without.Height(p))
			}
		}
		if clash < least-0.01 {
			best, least = plan, clash
		}
		plan.Seed++
	}
	return best
}

// ownSite draws a site of at least some area round the points that it must hold. With none, it has the
// designer's origin at a corner of its bounds, as a site of a given size has.
func ownSite(form string, seed uint32, area float64, held []geom.Vec2) (geom.Polygon, geom.Vec2) {
	const margin, growth = 4, 1.15 // m, and of the area
	for ; ; area *= growth {
		outline, gate := formation.Outline(form, seed, area)
		bounds := geom.Bounds(outline...)
		shift := geom.Motion{Shift: geom.Vec2{X: -bounds.Min.X, Z: -bounds.Max.Z}}
		if len(held) > 0 {
			shift.Shift = geom.Bounds(held...).Centre()
		}
		outline = coarse(outline.Moved(shift))
		if !slices.ContainsFunc(held, func(p geom.Vec2) bool { return outline.Dist(p) > -margin }) {
			return outline, site.Round2(shift.Apply(gate))
		}
	}
}

// gateOn picks the middle of one of the longer sides of an outline.
func gateOn(outline geom.Polygon, seed uint32) (gate geom.Vec2) {
	best := -1.0
	for i := range outline {
		side := outline.Edge(i)
		if merit := side.A.Dist(side.B) * (1 + rng.At(uint64(seed), i, 0)); merit > best {
			gate, best = side.A.Lerp(side.B, 0.5), merit
		}
	}
	return gate
}

// coarse drops the corners of an outline that make no difference to the land.
func coarse(outline geom.Polygon) geom.Polygon {
	const tolerance = 0.08 // m
	return site.RoundOutline(simplified(outline, tolerance))
}

func simplified(outline geom.Polygon, tolerance float64) geom.Polygon {
	if len(outline) <= 4 {
		return outline
	}
	if line := polyline.Simplify(append(outline[:len(outline):len(outline)], outline[0]), tolerance); len(line) > 3 {
		return line[:len(line)-1]
	}
	return outline
}
