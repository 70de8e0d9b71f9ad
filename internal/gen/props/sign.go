package props

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// viewpoint returns where a player who is arriving at the hole reads something at p: the last point
// of the approach that is still a few steps away.
func (h lane) viewpoint(p geom.Vec2) geom.Vec2 {
	const reading = 1.8
	from := h.Line[0].Plan()
	for i := len(h.Approach) - 1; i >= 0; i-- {
		from = h.Approach[i].Plan()
		if from.Dist(p) >= reading && from.Dist(h.door().Plan()) >= reading {
			break
		}
	}
	return from
}

// door returns where a player steps on to the hole.
func (h lane) door() geom.Vec3 {
	if len(h.Approach) == 0 {
		return h.Line[0]
	}
	return h.Approach[len(h.Approach)-1]
}

func (f *furnisher) signs() { f.signsFor(func(lane) bool { return true }) }

// signsFor gives a sign to each of some holes that has none, unless the designer removed it.
func (f *furnisher) signsFor(wanted func(lane) bool) {
	signKind := f.Theme.Prop(prop.Sign)
	for _, h := range f.Holes {
		if !wanted(h) || f.ledger.Unsigned(h.Number) || slices.ContainsFunc(f.props, func(p site.Prop) bool { return p.Hole == h.Number }) {
			continue
		}
		// A wider search costs more, and is seldom needed.
		for _, reach := range []float64{2.4, 5, 12} {
			if p, cost := f.signPlace(h, reach); cost < reach || reach > 10 && !math.IsInf(cost, 1) {
				f.put(site.Prop{Kind: prop.Sign, Hole: h.Number, Height: signKind.Height + f.signLift(h, p), Radius: signKind.Radius}, p, h.viewpoint(p).Sub(p))
				f.sights.addLine(p, h.viewpoint(p), signKind.Radius/2)
				break
			}
		}
	}
}

// signPlace returns the best place for a hole's sign within some reach of its door, and what it costs.
// The cost is infinite if there is none.
func (f *furnisher) signPlace(h lane, reach float64) (best geom.Vec2, least float64) {
	const (
		samples   = 18   // from the door to the limit of reach
		clearance = 0.03 // round the sign
		steepest  = 0.2  // of unevenness under it
		// Costs, in metres farther from the door.
		hiding, misleading = 4.0, 1.5
		raising            = 2.0 // for each metre of pier that it needs
	)
	door, tee := h.door().Plan(), h.Line[0].Plan()
	least = math.Inf(1)
	signKind := f.Theme.Prop(prop.Sign)
	for row := -samples; row <= samples; row++ {
		for col := -samples; col <= samples; col++ {
			p := door.Add(geom.Vec2{X: float64(col), Z: float64(row)}.Scale(reach / samples))
			cost := p.Dist(door) + 0.25*max(p.Dist(tee)-door.Dist(tee), 0)
			if cost >= least || !f.fits(p, signKind.Radius+clearance) || f.unevenness(p, signKind.Radius) > steepest {
				continue
			}
			if !f.sights.clear(p, signKind.Radius) {
				cost += hiding
			}
			cost += raising * f.signLift(h, p)
			for _, other := range f.Holes {
				if other.door().Plan().Dist(p) < door.Dist(p) {
					cost += misleading
				}
			}
			if cost < least {
				best, least = p, cost
			}
		}
	}
	return best, least
}

// signLift returns how far a pier raises a sign, to the eye of a player on a platform beside it. Heights come in steps, so
// that signs can share their meshes.
func (f *furnisher) signLift(h lane, p geom.Vec2) float64 {
	const step, mostSteps, guarded, overHandrail = 0.25, 10, 0.55, 0.45
	signKind := f.Theme.Prop(prop.Sign)
	if signKind.Variants > 0 {
		return signKind.Height // an artist's keeps its size
	}
	beside := h.door()
	for _, q := range h.Approach {
		if q.Plan().Dist(p) < beside.Plan().Dist(p) {
			beside = q
		}
	}
	lift := beside.Y - f.Ground(p)
	if lift > guarded {
		lift += overHandrail
	}
	return step * min(max(math.Floor(lift/step), 0), mostSteps)
}
