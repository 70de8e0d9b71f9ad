package landform

import (
	"context"
	"math"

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
	Spared   []geom.Polygon // what has its place already
}

// Plan chooses a site for the land, or fits the land to the site that is wanted.
func (land Land) Plan(ctx context.Context, w Want) (formation.Plan, error) {
	plan := formation.Plan{Seed: uint32(rng.Derive(land.Seed, "plan")), Spared: lists.Map(w.Spared, coarse)}
	if w.Boundary != nil {
		plan.Outline = coarse(w.Boundary)
		plan.Gate = site.Round2(gateOn(plan.Outline, plan.Seed))
		if w.Gate != nil {
			plan.Gate = *w.Gate
		}
		return land.sparing(land.withRelief(plan)), ctx.Err()
	}
	// Crags, scarps and streams take their share of the site, which is known only once they are shaped.
	const rounds, usualShare = 2, 0.8
	ground := w.Ground * land.concession().room
	area := ground / usualShare
	for round := 0; ; round++ {
		plan.Outline, plan.Gate = ownSite(land.Form, plan.Seed, area)
		if plan = land.withRelief(plan); round == rounds {
			return plan, nil
		}
		survey, err := surveyOf(ctx, land.formation(plan), plan.Outline, land.Form == formation.Island)
		if err != nil {
			return plan, err
		}
		area *= min(ground/max(survey.open, 1), 1.5)
	}
}

func (land Land) withRelief(plan formation.Plan) formation.Plan {
	plan.Relief = formation.UsualRelief(land.Form, math.Abs(plan.Outline.Area()))
	if land.Relief != nil {
		plan.Relief = *land.Relief
	}
	plan.Relief, plan.Smooth = site.Round(plan.Relief*land.concession().relief), land.concession().smooth
	return plan
}

// sparing returns the one of several draws of a plan whose crags and gorge are least in the way of what it spares.
func (land Land) sparing(plan formation.Plan) formation.Plan {
	const draws = 8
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

// ownSite draws a site that has the designer's origin at a corner of its bounds, as a site of a given size has.
func ownSite(form string, seed uint32, area float64) (geom.Polygon, geom.Vec2) {
	outline, gate := formation.Outline(form, seed, area)
	bounds := geom.Bounds(outline...)
	shift := geom.Motion{Shift: geom.Vec2{X: -bounds.Min.X, Z: -bounds.Max.Z}}
	return coarse(outline.Moved(shift)), site.Round2(shift.Apply(gate))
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
