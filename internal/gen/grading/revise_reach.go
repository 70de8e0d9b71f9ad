package grading

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/site"
)

// Water that is lowered for new works takes all that lies downstream with it. This file keeps that within a revision's reach.

const (
	carvedFully = 3.5 // m from what has changed, beyond which the carving of water fades out
	// tallestDyke is by how much water that stays up may be higher than a bank would hold, in m. A wall holds the rest.
	tallestDyke = 0.8
	// leastHeadroom is between such water and the deck of a new bridge, in m.
	leastHeadroom = 0.15
)

// A drawdown is the error of a grading that would lower kept water far from the works that it is lowered for.
type drawdown struct{ water, cause string }

func (d *drawdown) Error() string {
	return fmt.Sprintf("%s would lie too far below %s, which would flood it: move one of them, or remove the water", d.cause, d.water)
}

// keptCeiling returns the highest level at which kept water within an outline may stay, given what is newly built.
func (w *waterworks) keptCeiling(outline geom.Polygon) float64 {
	level := w.added.ceiling(outline)
	if w.dyked {
		return min(level+tallestDyke, w.added.lowestWayOver(outline)-leastHeadroom-forgiven)
	}
	return level
}

// causes returns the outlines of all that the revision builds, takes away or reshapes.
func (r *reviser) causes() []geom.Polygon {
	_, added := r.was.part(r.built.Pads())
	all := slices.Concat(padOutlines(added), padOutlines(r.gone), r.draft.changed, waterNotIn(nil, r.base.Streams, nil, r.settledParts()))
	for _, p := range r.draft.placed {
		// A pond that a new one is joined to has changed only where they meet, unless it has another level.
		was, _ := r.base.Pond(p.ID)
		if !slices.Equal(was.Shore, p.Shore) || !slices.ContainsFunc(r.Ponds, func(now site.Pond) bool { return now.ID == p.ID && now.Level == was.Level }) {
			all = append(all, p.Shore)
		}
	}
	for _, p := range r.Ponds {
		if _, known := r.base.Pond(p.ID); !known {
			all = append(all, p.Shore)
		}
	}
	for _, reach := range r.reaches {
		if first := max(reach.settled-1, 0); reach.settled < len(reach.Points) {
			all = append(all, water.Outlines([]site.Stream{reach.Stream}, 1)[first:]...)
		}
	}
	for _, m := range r.mounds() {
		all = append(all, m.Outline)
	}
	return all
}

// restoreBeyond gives the base's ground back to all that is far from the causes of a revision. A pond whose shore has
// changed in one place is healed and carved again as a whole.
func (r *reviser) restoreBeyond(causes []geom.Polygon) {
	const seam = 0.5 // m
	was, near := covering(r.base.Ground, r.Ground.Bounds().Grow(-r.Ground.Cell/2)), revision.Around(regradeReach, causes...)
	for i, now := range r.Ground.Heights {
		if now == was.Heights[i] {
			continue
		}
		if d := near.Dist(pointOf(r.Ground, i), regradeReach); d == regradeReach {
			r.Ground.Heights[i] = was.Heights[i]
		} else {
			r.Ground.Heights[i] = moved(now, float64(was.Heights[i]-now)*ease.Between(d, regradeReach-seam, regradeReach))
		}
	}
}

// checkDrawdown reports kept water that has been lowered beyond where its bed can be carved again.
func (r *reviser) checkDrawdown(causes []geom.Polygon) error {
	near := revision.Around(carvedFully, causes...)
	blame := func(id string, outlines ...geom.Polygon) error {
		fault, least := &drawdown{id, "what is built"}, math.Inf(1)
		for _, outline := range outlines {
			if level, cause := r.added.limit(outline); level < least {
				fault.cause, least = cause, level
			}
		}
		return refusal.OfLayout(fault)
	}
	for _, s := range r.Streams {
		was, kept := r.base.Stream(s.ID)
		for i := 0; kept && i < len(s.Points); i++ {
			p := s.Points[i]
			if k := was.Nearest(p.Plan()); was.Points[k].Plan() == p.Plan() && was.Points[k].Y != p.Y && !near.Contains(p.Plan()) {
				return blame(s.ID, outlinesOf(nil, []site.Stream{s})...)
			}
		}
	}
	for _, p := range r.Ponds {
		if was, kept := r.base.Pond(p.ID); kept && was.Level != p.Level && slices.ContainsFunc(p.Shore, func(at geom.Vec2) bool { return !near.Contains(at) }) {
			return blame(p.ID, p.Shore)
		}
	}
	return nil
}
