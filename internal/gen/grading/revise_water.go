package grading

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// forgiven is by how much kept water may stand higher than new works would have it, in m, sooner than be lowered.
const forgiven = 0.1

// keptWater returns the outlines of the water that stays where it was.
func (r *reviser) keptWater() []geom.Polygon {
	return outlinesOf(r.stayed, r.settledParts())
}

func (r *reviser) settledParts() (parts []site.Stream) {
	for _, f := range r.flows {
		if f.settled > 1 {
			parts = append(parts, site.Stream{Points: f.Points[:f.settled], Widths: f.Widths[:f.settled]})
		}
	}
	return parts
}

// driedUp returns the outlines of the base's water that doesn't stay where it was.
func (r *reviser) driedUp() []geom.Polygon {
	return waterNotIn(r.base.Ponds, r.base.Streams, r.stayed, r.settledParts())
}

// waterNotIn returns the outlines of some ponds, and of the stretches of some streams, that are not among others.
func waterNotIn(ponds []site.Pond, streams []site.Stream, otherPonds []site.Pond, otherStreams []site.Stream) (outlines []geom.Polygon) {
	for _, p := range ponds {
		if !slices.ContainsFunc(otherPonds, func(other site.Pond) bool { return other.Level == p.Level && slices.Equal(other.Shore, p.Shore) }) {
			outlines = append(outlines, p.Shore)
		}
	}
	// Two streams may share a point, where one joins the other.
	type section struct {
		at    geom.Vec3
		width float64
	}
	known := map[section]bool{}
	for _, s := range otherStreams {
		for i, p := range s.Points {
			known[section{p, s.Widths[i]}] = true
		}
	}
	for _, s := range streams {
		for i := range len(s.Points) - 1 {
			if !known[section{s.Points[i], s.Widths[i]}] || !known[section{s.Points[i+1], s.Widths[i+1]}] {
				outlines = append(outlines, geom.Plan(s.Quad(i)))
			}
		}
	}
	return outlines
}

// shorePads returns the kept water as ground that earthworks must spare: its beds are not filled, nor its banks cut through.
func (r *reviser) shorePads() (pads []terrain.Pad) {
	const rim, crest = 0.25, 0.1 // m
	for f := range (&site.Course{Ponds: r.stayed, Streams: r.settledParts()}).Waters().All(site.Water) {
		pads = append(pads,
			terrain.Pad{Outline: f.Outline, Margin: -r.Ground.Cell / 2, Floor: math.Inf(-1), Ceiling: math.Inf(-1)},
			terrain.Pad{Outline: f.Outline, Margin: rim, Floor: f.Top + crest, Ceiling: math.Inf(1)})
	}
	return pads
}

// levelWater gives the new ponds their levels, divides the streams into reaches, and bridges the walkways.
func (r *reviser) levelWater() error {
	d := r.draft
	r.land = r.Ground
	r.plan = water.Plan{Land: r.Ground, Sea: r.stakes.Sea, Boundary: r.stakes.Plot.Boundary, Seed: r.options.Seed}
	r.plan.Streams = lists.Map(r.flows, func(f flow) site.Stream { return f.Stream })
	r.plan.Dry, _ = dryAreas(r.built)
	r.stakes.Ponds = append(lists.Map(r.placed, func(p PondEdit) geom.Polygon { return p.Shore }), d.ends...)
	r.options.PondLevels = lists.Map(r.placed, func(p PondEdit) *float64 { return p.Level })
	if err := r.placePonds(); err != nil {
		return err
	}
	r.keepLevels()
	r.plan.Ponds = lists.Map(r.ponds, func(p pond) geom.Polygon { return p.Shore })
	r.plan.ConnectFrom(len(r.flows))
	for _, shore := range r.plan.Ponds[len(r.ponds):] {
		r.ponds = append(r.ponds, r.balanced(shore))
	}
	if err := r.divideFlows(); err != nil {
		return err
	}
	var all, added []geom.Polygon
	for _, p := range r.ponds {
		if all = append(all, p.Shore); !slices.ContainsFunc(r.stayed, func(was site.Pond) bool { return was.ID == p.id }) {
			added = append(added, p.Shore)
		}
	}
	for _, reach := range r.reaches {
		kept := max(reach.settled-1, 0)
		tail := water.Outlines([]site.Stream{reach.Stream}, water.Swell)[kept:]
		all, added = slices.Concat(all, water.Outlines([]site.Stream{reach.Stream}, 1)[:kept], tail), append(added, tail...)
	}
	r.rebridge(all, added)
	return nil
}

// keepLevels adds the ponds that stay, at their levels unless new works would be flooded. One that is reshaped
// keeps its level too, if the land will hold that.
func (r *reviser) keepLevels() {
	const deepest = 0.6 // m under the level that the land would give it
	for i := range r.ponds {
		p := &r.ponds[i]
		k := slices.IndexFunc(r.base.Ponds, func(was site.Pond) bool { return was.ID == p.id && was.Shore.Gap(p.Shore) == 0 })
		if k < 0 || p.fixed || p.spills {
			continue
		}
		if was := r.base.Ponds[k].Level; was > p.Level-deepest && was < min(r.land.PondIn(p.Shore).Level+usualDam, r.ceiling(p.Shore)+forgiven) || r.dyked && was < r.keptCeiling(p.Shore)+forgiven {
			p.Level = was
		}
	}
	for _, was := range r.stayed {
		p := pond{Pond: terrain.Pond{Shore: was.Shore, Level: was.Level}, id: was.ID, kept: true}
		if most := r.keptCeiling(p.Shore); most < p.Level-forgiven {
			mouth{pond: &p}.lower(most)
		}
		r.ponds = append(r.ponds, p)
	}
}

// divideFlows makes reaches of the streams. One that is kept stays whole, unless it runs through a new pond.
func (r *reviser) divideFlows() error {
	for _, i := range r.plan.MainsFirst() {
		var f flow
		if i < len(r.flows) {
			f = r.flows[i]
		}
		f.Stream = r.plan.Streams[i]
		ponded := slices.ContainsFunc(f.Points, func(at geom.Vec3) bool {
			return slices.ContainsFunc(r.ponds, func(p pond) bool { return !p.kept && p.Shore.Contains(at.Plan()) })
		})
		if f.settled == len(f.Points) && !ponded {
			r.addReach(&reach{flow: f, from: r.mouthAt(f.Points[0].Plan(), nil), to: r.mouthAt(f.Points[len(f.Points)-1].Plan(), r.reaches)})
			continue
		}
		before := len(r.reaches)
		if r.divide(f); f.Key != "" && len(r.reaches) == before {
			return r.blameStream(f.Label, "lies wholly in other water: draw it over dry land")
		}
	}
	for _, reach := range r.reaches {
		if p := reach.from.pond; p != nil && !p.kept && !p.fixed && reach.settled > 0 {
			p.Level = min(max(p.Level, reach.Points[0].Y), r.ceiling(p.Shore)) // so that its outflow need not be lowered
		}
	}
	return r.checkStreams()
}

// keepAsItWas holds a stream that is drawn again no higher than it ran, where it follows its old course, since its bed
// has been healed. It also keeps falls away from the mills that stood by it.
func (w *waterworks) keepAsItWas(r *reach) {
	const sameBed, millRace = 1.0, 2.5 // m beyond its old bank; m from a wheel
	for i, at := range geom.Plan(r.Points) {
		if len(r.was.Points) == 0 {
			return
		}
		k := r.was.Nearest(at)
		if r.was.Points[k].Plan().Dist(at) < r.was.Widths[k]/2+sameBed {
			r.ceilings[i] = min(r.ceilings[i], max(r.was.Points[k].Y, w.floorOf(r.to)))
		}
		r.inPlay[i] = r.inPlay[i] || slices.ContainsFunc(w.riverside, func(mill site.Landmark) bool { return mill.Wheel().Dist(at) < millRace })
	}
}

// floorOf returns the level of the pond or the sea at a mouth, or of a stream that is kept there.
func (w *waterworks) floorOf(m mouth) float64 {
	if m.reach != nil && !m.kept() || m == (mouth{}) {
		return math.Inf(-1)
	} else if m.reach != nil {
		return m.reach.Points[m.point].Y
	}
	return *w.levelAt(m, geom.Vec2{})
}

// recarve settles the streams, and carves the beds and banks of all the water that is not as it was.
func (r *reviser) recarve(ctx context.Context) error {
	if err := r.settle(); err != nil {
		return err
	}
	r.listWater()
	changed := append(waterNotIn(r.Ponds, r.Streams, r.base.Ponds, r.base.Streams), r.dried...)
	if len(changed) == 0 {
		return nil
	}
	causes := r.causes()
	if err := r.checkDrawdown(causes); err != nil {
		return err
	}
	var err error
	alter(r.Ground, footprint.Bounds(changed).Grow(revision.Reach+1), func(part *terrain.Field) {
		carved := cloned(part)
		err = carved.Carve(ctx, r.toCarve(r.pads()))
		for i, d := range part.Distances(changed, regradeReach).Heights {
			part.Heights[i] = moved(part.Heights[i], float64(carved.Heights[i]-part.Heights[i])*(1-ease.Between(float64(d), carvedFully, regradeReach)))
		}
	})
	r.restoreBeyond(causes)
	near := revision.Around(1, changed...)
	r.breachWalls(near.Contains)
	return cmp.Or(err, r.checkPondsHeld())
}

// listWater puts the ponds in the result, and sorts them and the streams as the base has them.
func (r *reviser) listWater() {
	for _, p := range r.ponds {
		k := slices.IndexFunc(r.stayed, func(was site.Pond) bool { return was.ID == p.id })
		if k < 0 {
			r.Ponds = append(r.Ponds, site.Pond{Shore: site.RoundOutline(water.Evenly(p.Shore)), Level: site.Round(p.Level), ID: p.id})
			continue
		}
		was := r.stayed[k]
		if !p.kept {
			r.warn("", "%s is lowered by %.2f, so that it floods nothing", p.id, frame.Length(was.Level-p.Level))
			was.Level = site.Round(p.Level)
		}
		r.Ponds = append(r.Ponds, was)
	}
	inOrderOf(r.Ponds, r.base.Ponds, func(p site.Pond) string { return p.ID })
	inOrderOf(r.Streams, r.base.Streams, func(s site.Stream) string { return s.ID })
}

// inOrderOf sorts things as an earlier list has their ids, with the new ones last.
func inOrderOf[T any](things, earlier []T, id func(T) string) {
	place := func(thing T) int {
		if i := slices.IndexFunc(earlier, func(was T) bool { return id(was) == id(thing) }); i >= 0 {
			return i
		}
		return len(earlier)
	}
	slices.SortStableFunc(things, func(a, b T) int { return cmp.Compare(place(a), place(b)) })
}
