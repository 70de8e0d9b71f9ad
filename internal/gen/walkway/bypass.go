package walkway

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// bypass finds the shortest narrow way round the outside of the hole, from the part with the tee to
// the part with the cup, that has room for its steps and leaves good doors for the walkways.
func (f *footing) bypass(ground *footprint.Map, works []geom.Polygon, base float64, entrances, exits []door) (best *site.Walkway) {
	const doorPrice = 3.0 // m of bypass for each metre by which a walkway's best door gets worse
	doors := slices.DeleteFunc(f.doors(ground, bypassGauge), func(d door) bool {
		const clearance = dimension.BypassWidth/2 + 0.05 // m
		return footprint.Gap(works, []geom.Polygon{{d.At}}, clearance) < clearance
	})
	in := func(region int) []door {
		return thinned(slices.DeleteFunc(slices.Clone(doors), func(d door) bool { return f.region[d.Part] != region }), 48)
	}
	pad := base - dimension.PadDepth
	least := math.Inf(1)
	for _, w := range newRoadmap(ground, bypassGauge, 0).ways(in(f.region[entrances[0].Part]), in(f.region[exits[0].Part])) {
		if w.cost >= least {
			break
		}
		curve, ok := bypassGauge.round(w.corners, 1)
		if !ok {
			continue
		}
		r, err := curve.Build(Setting{From: End{w.from, pad}, To: End{w.to, pad}, Ground: func(geom.Vec2) float64 { return pad }})
		if err != nil {
			continue
		}
		on, off := mainGauge.beside(entrances, r.Outline()), mainGauge.beside(exits, r.Outline())
		if len(on) == 0 || len(off) == 0 {
			continue
		}
		cost := w.cost + doorPrice*(on[0].cost-entrances[0].cost+off[0].cost-exits[0].cost) + cramp(on) + cramp(off)
		if cost < least {
			best, least = &r, cost
		}
	}
	if best != nil {
		lighten(best, base)
	}
	return best
}

// cramp is the cost of leaving the packer few doors to choose from.
func cramp(doors []door) float64 { return 2 / float64(len(usualChoice.offered(doors, 0))) }

// lighten makes a bypass stepping stones where it lies on the ground, and timber elsewhere.
func lighten(r *site.Walkway, base float64) {
	const onGround = 0.06 // m over the hole's lowest point
	var spans []site.Span
	for _, s := range r.Spans {
		if s.Kind != site.Stairs && max(r.Points[s.First].Y, r.Points[s.Last].Y) < base+onGround {
			s.Kind, s.Support, s.Handrail = site.Stones, site.OnGround, false
			if last := len(spans) - 1; last >= 0 && spans[last].Kind == site.Stones {
				spans[last].Last = s.Last
				continue
			}
		} else {
			s.Support = site.OnPosts
		}
		spans = append(spans, s)
	}
	r.Spans = spans
}

// thinned keeps at most a number of items, evenly spread.
func thinned[T any](all []T, most int) []T {
	if len(all) <= most {
		return all
	}
	kept := make([]T, most)
	for i := range kept {
		kept[i] = all[i*len(all)/most]
	}
	return kept
}
