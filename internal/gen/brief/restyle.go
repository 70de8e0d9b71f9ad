package brief

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A restyle is how a course makes room for the models of a new theme. Its places are in that course's world.
type restyle struct {
	gate      *site.Gate      // nil if it stays as it is
	rerouted  bool            // the walkways at the gate are made again
	landmarks []site.Landmark // nil if they stay as they are
	replaced  map[string]bool // the ids of those that gave way to another kind
}

// Restyles returns readers that make room for the models of a revision's new theme, the most complete first.
// Only building one shows whether it keeps every rule. There are none if nothing needs to change, or can.
func (r Reader) Restyles() (all []Reader) {
	const mostGates = 3
	if r.Recipe.Revise.From == "" {
		return nil
	}
	base, err := r.Inputs.Base()
	if err != nil || base.Theme == r.Recipe.Theme {
		return nil
	}
	gates := r.grownGates(base)
	gates = gates[:min(len(gates), mostGates)]
	for _, s := range append(slices.Clone(gates), restyle{}) {
		course := *base
		if s.gate != nil {
			course.Gate = *s.gate
		}
		if s.landmarks, s.replaced = r.restyledLandmarks(course); s.landmarks != nil {
			all = append(all, r.with(s))
		}
	}
	for _, s := range gates {
		all = append(all, r.with(s))
	}
	return all
}

func (r Reader) with(s restyle) Reader {
	r.restyle = s
	return r
}

// LayOutOnce is LayOut with a brief search, in which nothing gives way.
func (r Reader) LayOutOnce(ctx context.Context, land landform.Land) (*Brief, *layout.Layout, error) {
	draft, err := r.gather(ctx, land, 0)
	if err != nil {
		return nil, nil, err
	}
	b, err := r.site(ctx, *draft, land)
	if err != nil {
		return nil, nil, err
	}
	if r.restyle.gate != nil && b.Gate == nil {
		return nil, nil, errors.New("the gate is placed afresh")
	}
	b.Yields = true
	l, err := layout.Pack(ctx, &b.Brief, 0)
	return b, l, err
}

// KeepsLandmarks reports whether a course has every landmark that its brief inherited.
func (b *Brief) KeepsLandmarks(c site.Course) bool {
	return !slices.ContainsFunc(b.inherited, func(l site.Landmark) bool { return !hasID(c, l.ID) })
}

func hasID(c site.Course, id string) bool {
	return slices.ContainsFunc(c.Landmarks, func(l site.Landmark) bool { return l.ID == id })
}

// grownGates returns the larger gates that a course has room for: first those that hold both the theme's gate
// and its kiosk, and of those first the ones that leave the walkways as they are.
func (r Reader) grownGates(c *site.Course) (all []restyle) {
	was := layout.PlanOf(c.Gate)
	arch, kiosk := was.HoldingGate(r.Recipe.Theme), was.HoldingKiosk(r.Recipe.Theme)
	plans := slices.Compact([]layout.GatePlan{arch.HoldingKiosk(r.Recipe.Theme), arch, kiosk})
	for i, plan := range plans {
		if plan == was || slices.Index(plans, plan) < i {
			continue
		}
		for _, rerouted := range []bool{false, true} {
			if gate, ok := r.placeGate(*c, plan, rerouted); ok {
				all = append(all, restyle{gate: &gate, rerouted: rerouted})
			}
		}
	}
	return all
}

// placeGate finds room for a gate of some size where a course has its own. If its walkways are made again, it may
// step back from a curved boundary, and aside unless the recipe gives its place.
func (r Reader) placeGate(c site.Course, plan layout.GatePlan, rerouted bool) (site.Gate, bool) {
	const steepest = 2.0 // m between the forecourt and the ground that it spreads onto
	place, side := c.Gate.Place()
	room, asides, backs := roomOn(c, "", 0, rerouted), []float64{0}, []float64{0} // m
	if rerouted {
		if backs = append(backs, 0.2, 0.4, 0.6); r.Recipe.Site.Gate == nil {
			asides = append(asides, 0.5, -0.5, 1, -1, 1.5, -1.5)
		}
	}
	for _, aside := range asides {
		for _, back := range backs {
			for _, side := range []float64{side, -side} {
				gate := plan.At(geom.Motion{Turn: place.Turn, Shift: place.Apply(geom.Vec2{X: aside, Z: back})}, side)
				gate.Position.Y, gate.Inward = c.Gate.Position.Y, c.Gate.Inward
				if room.holds(gate.Outline(), c.Gate.Outline(), 0) && nearLevel(c, gate.Outline(), gate.Position.Y, steepest) {
					return gate, true
				}
			}
		}
	}
	return c.Gate, false
}

// A room is what stands on a saved course, and must be kept clear of.
type room struct {
	boundary geom.Polygon
	taken    []takenGround
}

type takenGround struct {
	outline   []geom.Polygon
	clearance float64 // m
}

// roomOn returns the room for the landmark with some id at some hole, or for the gate if the id is empty.
func roomOn(c site.Course, id string, hole int, rerouted bool) room {
	const (
		byHole, byOwnHole = 0.8, 0.4 // m in which a putter is swung
		byWay             = dimension.WalkwayWidth/2 + 0.05
		byOthers          = 0.6
	)
	r := room{boundary: c.Site.Boundary}
	add := func(clearance float64, outline ...geom.Polygon) {
		for _, part := range outline {
			r.taken = append(r.taken, takenGround{[]geom.Polygon{part}, clearance})
		}
	}
	for _, h := range c.Holes {
		if h.Number != hole {
			add(byHole, h.Outline()...)
		} else if !c.PlayedThrough(hole) {
			add(byOwnHole, h.Outline()...)
		}
	}
	for _, w := range c.Ways() {
		if !rerouted || w.From != 0 && w.To != 0 {
			add(byWay, footprint.Line(geom.Plan(w.Points))...)
		}
	}
	for _, l := range c.Landmarks {
		if l.ID != id {
			add(byOthers, l.Grounds()...)
		}
	}
	for _, p := range c.Ponds {
		add(byOthers, p.Shore)
	}
	add(byOthers, slices.Concat(c.Site.KeepClear, c.Retained.Ground(), water.Outlines(c.Streams, 1))...)
	if id != "" {
		add(byHole, c.Gate.Outline()...)
	}
	return r
}

// holds reports whether some ground is free, and a margin inside the boundary. It may come as near to
// anything as the ground that it takes the place of did.
func (r room) holds(ground, before []geom.Polygon, margin float64) bool {
	const rounding = 0.01 // m
	for _, t := range r.taken {
		gap := footprint.Gap(ground, t.outline, t.clearance)
		if gap < t.clearance && (before == nil || gap < footprint.Gap(before, t.outline, t.clearance)-rounding) {
			return false
		}
	}
	outermost := func(parts []geom.Polygon) float64 {
		most := math.Inf(-1)
		for _, p := range slices.Concat(parts...) {
			most = max(most, r.boundary.Dist(p))
		}
		return most
	}
	return outermost(ground) <= max(-margin, outermost(before))+rounding
}

// nearLevel reports whether the land at each corner of some ground is within a height of a level.
func nearLevel(c site.Course, ground []geom.Polygon, level, within float64) bool {
	return !slices.ContainsFunc(slices.Concat(ground...), func(p geom.Vec2) bool { return math.Abs(c.Ground.At(p)-level) > within })
}
