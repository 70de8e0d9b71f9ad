package holegen

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// The prices of edits.
const (
	slight   = 1.0
	marked   = 1.6
	drastic  = 4.0
	mostKind = 6 // options of one sort
)

// easing lists what may make the subject easier.
func (s Subject) easing() (options []option) {
	const hollow, lowered = -0.16, 0.3 // a slope that a ball can't rest on; a share
	all := patches(s.Hole)
	for _, patch := range all[:min(len(all), mostKind)] {
		options = append(options, option{resurfacing(patch, hole.Grass), slight})
	}
	sets := assemblies(s.Hole.Hole)
	for _, set := range sets[:min(len(sets), mostKind)] {
		price := slight
		if slices.ContainsFunc(set, isMoving) {
			price = drastic
		}
		options = append(options, option{removing(set), price})
	}
	if len(all)+len(sets) > mostKind { // one by one, they would take too long
		options = append(options, option{s.clearing(), drastic})
	}
	for _, cup := range s.cups(func(p geom.Vec2, room float64) float64 { return 2*room - p.Dist(s.Tee.Plan()) }) {
		options = append(options, option{movingCup(cup), slight}, option{inTurn(movingCup(cup), moundingCup(hollow)), marked})
	}
	return slices.Concat(options, s.retimings(1), s.tees(), []option{{moundingCup(hollow), marked}, {levelling(lowered), marked}})
}

// clearing returns the edit that takes out every hazard, and all that stands still and alone.
func (s Subject) clearing() edit {
	edits := lists.Map(patches(s.Hole), func(patch []hole.Tile) edit { return resurfacing(patch, hole.Grass) })
	if still := slices.DeleteFunc(assemblies(s.Hole.Hole), func(set []hole.Object) bool { return slices.ContainsFunc(set, isMoving) }); len(still) > 0 {
		edits = append(edits, removing(slices.Concat(still...)))
	}
	return inTurn(edits...)
}

// hardening lists what may make the subject harder.
func (s Subject) hardening() (options []option) {
	const mound = 0.1
	d := s.design()
	for _, patch := range patches(s.Hole) {
		if surface := patch[0].Surface; surface != hole.Water && surface != hole.Pit && len(options) < mostKind/2 {
			options = append(options, option{resurfacing(patch, d.deep()), marked})
		}
	}
	for _, cup := range s.cups(func(p geom.Vec2, room float64) float64 { return p.Dist(s.Tee.Plan()) - room }) {
		options = append(options, option{movingCup(cup), slight})
	}
	return slices.Concat(options, s.bumpers(d), s.traps(d), s.retimings(-1), []option{{moundingCup(mound), marked}, {levelling(0), marked}})
}

// retimings lists the edits that take each moving part some steps through the periods that divide the loop of all motion.
// A pendulum keeps the period that its length gives it.
func (s Subject) retimings(way int) (options []option) {
	periods := []float64{3, 4, 4.8, 6, 8, 12}
	for _, o := range s.Objects {
		if o.Movement == nil || o.Movement.Kind == hole.Swing || len(options) >= mostKind {
			continue
		}
		now, _ := slices.BinarySearch(periods, o.Movement.Period)
		if period := periods[min(max(now+2*way, 0), len(periods)-1)]; float64(way)*(period-o.Movement.Period) > 0 {
			options = append(options, option{changing(o, func(o *hole.Object) { o.Movement.Period = period }), slight})
		}
	}
	return options
}

// cups returns a few other places for the cup, on its own green and well apart, the best by some merit first.
func (s Subject) cups(merit func(p geom.Vec2, room float64) float64) (best []geom.Vec2) {
	const reach, step, apart, most = 1.2, 0.15, 0.5, 3 // m; a count
	if s.Pinned {
		return nil
	}
	type place struct {
		at    geom.Vec2
		merit float64
	}
	var places []place
	sketch, cup := tiling.Reopen(s.Hole.Hole), s.Cup.Plan()
	shortest := min(leastPutt, cup.Dist(s.Tee.Plan()))
	for x := -reach; x <= reach; x += step {
		for z := -reach; z <= reach; z += step {
			p := cup.Add(geom.Vec2{X: x, Z: z})
			room := sketch.Clearance(p.At(s.Cup.Y))
			sameGreen := room >= cupRoom && sketch.Clearance(p.Lerp(cup, 0.5).At(s.Cup.Y)) > 0
			if sameGreen && p.Dist(cup) <= reach && p.Dist(s.Tee.Plan()) >= shortest && s.free(geom.Polygon{p}) {
				places = append(places, place{p, merit(p, room)})
			}
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(b.merit, a.merit) })
	for _, p := range places {
		if len(best) < most && p.at.Dist(cup) >= apart/2 && !slices.ContainsFunc(best, func(q geom.Vec2) bool { return q.Dist(p.at) < apart }) {
			best = append(best, p.at)
		}
	}
	return best
}

// tees lists forward tees, on the line of play.
func (s Subject) tees() (options []option) {
	const stride, apart, farthest = 0.2, 0.8, 2.5 // m
	last, stations := s.Tee.Plan(), s.stations(stride)
	for i, frame := range stations {
		if s.Pinned || float64(i)*stride > farthest || frame.Shift.Dist(last) < apart {
			continue
		}
		if _, ok := movingTee(frame.Shift)(s.Hole.Hole); ok {
			options, last = append(options, option{movingTee(frame.Shift), marked}), frame.Shift
		}
	}
	return options
}

// bumpers lists posts that stand in the line of play, from the cup back.
func (s Subject) bumpers(d *design) (options []option) {
	const stride, apart, radius = 0.15, 0.7, 0.1 // m
	paint, last := d.paint(), s.Cup.Plan()
	for i, frame := range slices.Backward(s.stations(stride)) {
		if frame.Shift.Dist(last) < apart || len(options) == mostKind {
			continue
		}
		at := frame.Apply(geom.Vec2{Z: radius / 2 * float64(1-i%2*2)})
		if _, ok := footing(s.Hole.Hole, at, radius); ok && s.free(geom.Polygon{at}) {
			options, last = append(options, option{posting(at, radius, paint), slight}), at
		}
	}
	return options
}

// posting returns the edit that stands a post at a point. It leans with the green, so its foot meets that all round.
func posting(at geom.Vec2, radius float64, paint colour) edit {
	return func(h hole.Hole) (hole.Hole, bool) {
		tile, ok := footing(h, at, radius)
		if !ok {
			return h, false
		}
		o := post(at.At(0), radius, paint)
		lean := func(p geom.Vec3) geom.Vec3 { return p.Add(geom.Vec3{Y: tile.HeightAt(p.Plan())}) }
		o.Outline = lists.Map(o.Outline, lean)
		for i, f := range o.Faces {
			o.Faces[i].Vertices = lists.Map(f.Vertices, lean)
		}
		return amending(func(s *tiling.Reopened) bool { s.Place(o); return true })(h)
	}
}

// footing returns the tile at a point, and reports whether a post of some radius could stand there: on gentle grass in the
// open, with room for a ball all round.
func footing(h hole.Hole, at geom.Vec2, radius float64) (under hole.Tile, ok bool) {
	const ballRoom, steepest, even = 0.16, 0.99, 0.01 // m; the Y of the normal; m
	i := slices.IndexFunc(h.Tiles, func(t hole.Tile) bool { return geom.Plan(t.Vertices).Contains(at) })
	if i < 0 || at.Dist(h.Tee.Plan()) < 2*teeRoom || at.Dist(h.Cup.Plan()) < cupRoom+radius {
		return under, false
	}
	under, ok = h.Tiles[i], h.Tiles[i].Normal().Y > steepest
	tiling.Walls(h, func(a, b geom.Vec3) { ok = ok && (geom.Segment{A: a.Plan(), B: b.Plan()}).Dist(at) > radius+ballRoom })
	return under, ok && !slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
		return geom.Plan(t.Vertices).Dist(at) < radius && (t.Surface != hole.Grass || math.Abs(t.HeightAt(at)-under.HeightAt(at)) > even)
	}) && !slices.ContainsFunc(h.Objects, func(o hole.Object) bool {
		room := radius + ballRoom
		if o.Movement != nil || o.Kind == obstacle.StandIn {
			room += passage
		}
		return geom.Plan(o.Outline).Dist(at) < room
	})
}

// traps lists patches that lie by the line of play, from the cup back: in turn one that costs a stroke, and a mild one.
func (s Subject) traps(d *design) (options []option) {
	const stride, apart, long, rim = 0.2, 0.7, 1.5, 0.08 // m; m; times its width; m
	sketch, surfaces := tiling.Reopen(s.Hole.Hole), [...]hole.Surface{d.deep(), d.surface(hole.Sand, hole.Rough, hole.Gravel)}
	var taken []geom.Vec2
	for _, radius := range [...]float64{0.3, 0.22, 0.16} {
		for _, station := range slices.Backward(s.stations(stride)) {
			for _, side := range [...]float64{-1, 1} {
				frame := geom.Motion{Turn: station.Turn, Shift: station.Apply(geom.Vec2{Z: side * radius})}
				outline := stretched(tiling.Regular(14, radius), long).Moved(frame)
				y, level := sketch.LawnAt(frame.Shift)
				open := outline.Dist(s.Tee.Plan()) >= 2*teeRoom && outline.Dist(s.Cup.Plan()) >= cupRoom && s.free(outline)
				crowded := slices.ContainsFunc(taken, func(p geom.Vec2) bool { return p.Dist(frame.Shift) < apart })
				if len(options) < mostKind && level && open && !crowded && sketch.Fits(outline, y, rim) {
					options, taken = append(options, option{patching(outline, surfaces[len(options)%2]), marked}), append(taken, frame.Shift)
				}
			}
		}
	}
	return options
}
