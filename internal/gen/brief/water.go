package brief

import (
	"context"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// planWater adds to a brief the water that the holes are laid out round.
func (r Reader) planWater(ctx context.Context, b *Brief) error {
	if b.Scope.Ground {
		return r.draftLand(b)
	}
	if err := r.warnOfLostWater(b); err != nil {
		return err
	}
	plan := water.Plan{Land: b.Land, Sea: b.Sea, Boundary: b.Boundary, Dry: r.dryGround(b), Seed: r.Seed("land"), Ponds: r.handPonds()}
	for i, own := range r.Recipe.Streams {
		if err := r.checkStream(b, i); err != nil {
			return refusal.ForAnySeed(err)
		}
		if err := plan.Draw(own.Course(), own.Breadth()); err != nil {
			return r.Blame(tomlbind.Item("stream", i)+".line", "%v", err)
		}
	}
	if r.streamsComeFirst(b) {
		if err := b.findStreams(ctx, &plan, r.streamCount(b)); err != nil {
			return err
		}
	}
	if b.keepsLandform() && !r.keepsBrooks(b) {
		r.keepStreams(b, &plan)
	}
	plan.Connect()
	b.Ponds, b.Streams = plan.Ponds, plan.Streams
	b.Crossings = slices.Concat(b.Crossings, b.keptRills())
	return ctx.Err()
}

// checkStream reports a stream that is drawn where none can run.
func (r Reader) checkStream(b *Brief, i int) error {
	own, key := r.Recipe.Streams[i], tomlbind.Item("stream", i)+".line"
	if b.Boundary != nil && own.Strays(b.Boundary) {
		return r.Blame(key, "stream %d misses the site, or runs more than %g beyond it: draw it in the site's coordinates", i+1, frame.AtMost(recipe.StreamOverrun))
	}
	for k, area := range b.KeepClear {
		if half := own.Breadth() / 2; footprint.Gap(footprint.Line(own.Course()), []geom.Polygon{area}, half) < half {
			return r.Blame(key, "stream %d runs into area %d of site.keep_clear: move one of them", i+1, k+1)
		}
	}
	return nil
}

// dryGround returns what is fixed before the packing, and must stay out of found water.
func (r Reader) dryGround(b *Brief) []geom.Polygon {
	const gateRoom, holeRoom = 4, 1.2 // m
	dry := slices.Concat(b.Spared(), b.FixtureGround())
	// A revision must come to the same answer, so the gate is where it was asked for and not where it was built.
	if gate := r.Recipe.Site.Gate; gate != nil {
		dry = append(dry, geom.Bounds(recipe.InLayout(gate)).Grow(gateRoom).Polygon())
	} else if land := b.Terrain.Planned; land != nil {
		dry = append(dry, geom.Bounds(land.Gate).Grow(gateRoom).Polygon())
	}
	for _, s := range b.Slots {
		if pin := s.Access.Piece.Pin; pin != nil && b.Base == nil {
			for _, part := range footprint.Moved(slices.Concat(s.Access.Piece.Outline, s.Access.Works), *pin) {
				dry = append(dry, geom.Bounds(part...).Grow(holeRoom).Polygon())
			}
		}
	}
	if b.Base != nil && !b.keepsLandform() {
		dry = append(dry, b.builtInBase(holeRoom)...)
	}
	return dry
}

// streamCount returns how many streams are to be found.
func (r Reader) streamCount(b *Brief) int {
	const usually, sometimes, leastRelief = 0.8, 0.4, 1.0
	chance := rng.At(rng.Derive(r.Seed("land"), "streams"), 0, 0)
	switch {
	case r.Recipe.Terrain.Streams != nil:
		return *r.Recipe.Terrain.Streams
	case b.keepsLandform():
		return len(b.foundInBase(b.Base.Site.Frame().OriginInLayout()))
	case r.namesMill() && len(r.Recipe.Streams) == 0:
		return max(len(b.Drainage), 1)
	case b.Surveyed || len(r.Recipe.Streams) > 0:
		return 0
	case b.Landform == formation.Mountain || b.Landform == formation.Canyon:
		return max(len(b.Drainage), 1)
	case r.Tight(b):
		return 0
	case b.Landform == formation.Island || b.Landform == formation.Terraces:
		if chance < usually {
			return max(len(b.Drainage), 1)
		}
	case chance < sometimes && b.Terrain.Settings.Relief >= leastRelief && r.Recipe.Theme.Land.Ponds > 0 && r.Recipe.Terrain.Ponds == nil && len(r.Recipe.Ponds) == 0:
		return 1
	}
	return 0
}

// Tight reports whether the designer's site has no ground to spare for a stream, or for landmarks.
func (r Reader) Tight(b *Brief) bool {
	const easyGap, aStream = 2.4, 150 // m; m² that one denies to holes
	need := b.Need(len(b.Slots), easyGap, layout.EasyFit)
	if count := r.Recipe.Terrain.Streams; count != nil && b.Surveyed {
		need += aStream * float64(*count)
	}
	return r.Recipe.Boundary() != nil && b.Area < need
}

// streamsComeFirst reports whether the holes are laid out round the found streams. Otherwise those
// are brooks, which take what room the holes leave.
func (r Reader) streamsComeFirst(b *Brief) bool {
	crowded := r.Tight(b) || r.Recipe.Boundary() != nil && b.Terrain.Softened()
	forMill := b.hasNamedMill() && r.Recipe.Boundary() != nil
	return b.Boundary != nil && !crowded && (b.Surveyed || forMill || b.Landform != formation.Rolling && b.Landform != "")
}

// findStreams adds streams to a plan, first in the valleys that were shaped for them.
func (b *Brief) findStreams(ctx context.Context, plan *water.Plan, count int) error {
	size := geom.Bounds(b.Boundary...).Size()
	brook := water.Character{Width: 1.1, Meander: 0.85, Length: 0.8 * min(max(size.X, size.Z), 100)}
	main := brook
	switch b.Landform {
	case formation.Canyon:
		main.Width, main.Meander = 2.2, 0.5
	case formation.Mountain:
		main.Width, main.Drop = 1.25, 3
	}
	for _, valley := range b.Drainage {
		if count > 0 && plan.Follow(valley, main) {
			count, main = count-1, brook
		}
	}
	if !b.Surveyed && len(plan.Streams) > 0 {
		return nil // a landform's site is sized for no more, so any others take what room the holes leave
	} else if !b.Surveyed {
		count = min(count, 1)
	}
	return plan.Find(ctx, geom.Bounds(b.Boundary...), count, main, nil)
}

// foundInBase returns the streams that were found for the course that is revised, moved by a shift.
func (b *Brief) foundInBase(shift geom.Vec3) (found []site.Stream) {
	for _, s := range b.Base.Streams {
		if s.Found() {
			s.Points = lists.Map(s.Points, shift.Add)
			found = append(found, s)
		}
	}
	return found
}

// keptStreams returns as many of those as the recipe wants.
func (r Reader) keptStreams(b *Brief, shift geom.Vec3) []site.Stream {
	found := b.foundInBase(shift)
	return found[:min(len(found), r.streamCount(b))]
}

// keepsBrooks reports whether a revision leaves its found streams to the grading, as its course did.
// It can if no hole has to be placed round them.
func (r Reader) keepsBrooks(b *Brief) bool {
	if !b.keepsLandform() || b.Gate == nil || r.streamsComeFirst(b) || r.streamCount(b) > len(b.foundInBase(geom.Vec3{})) {
		return false
	}
	return !slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return !s.Kept })
}

// keepStreams gives a plan the found streams of the course that is revised, and the ponds that they ended in.
func (r Reader) keepStreams(b *Brief, plan *water.Plan) {
	origin := b.Base.Site.Frame().OriginInLayout()
	kept := r.keptStreams(b, origin)
	if plan.Keep(kept) {
		return
	}
	for _, pond := range b.Base.Ponds {
		shore := pond.Shore.Moved(geom.Motion{Shift: origin.Plan()})
		fed := slices.ContainsFunc(kept, func(s site.Stream) bool { return shore.Contains(s.Points[len(s.Points)-1].Plan()) })
		if fed && footprint.Gap(plan.Ponds, []geom.Polygon{shore}, 1) > 0 {
			plan.Ponds = append(plan.Ponds, shore)
		}
	}
}

// Grading returns the options for grading the land of a brief.
func (r Reader) Grading(b *Brief) grading.Options {
	if b.Scope.Ground {
		return r.regrading(b)
	}
	land, holes := b.Terrain, len(b.Slots)
	o := grading.Options{
		Seed: r.Seed("land"), Relief: land.Settings.Relief, Surveyed: b.Surveyed, Blame: r.Blame, Hazards: r.hazards(b), Mills: b.mills,
		Mounds:     append(b.earlierMounds(), r.mounds()...),
		PondLevels: lists.Map(r.Recipe.Ponds, func(p recipe.Pond) *float64 { return p.Level }), Spared: b.FixtureGround(),
	}
	if count := r.Recipe.Terrain.Ponds; count != nil {
		o.Ponds = *count
	} else if len(r.Recipe.Ponds) == 0 {
		// A theme gives its number of ponds for a course of the usual size.
		o.Ponds = (r.Recipe.Theme.Land.Ponds*holes + recipe.DefaultHoleCount - 1) / recipe.DefaultHoleCount
		// The ponds that streams were planned to end in count, but not those that a kept brook added.
		if b.keepsLandform() && !r.streamsComeFirst(b) && len(r.Recipe.Streams) == 0 && len(b.Ponds) > 0 {
			o.Ponds = min(o.Ponds+len(b.Ponds), len(b.Base.Ponds))
		}
		o.Ponds = max(o.Ponds-len(b.Ponds), 0)
	}
	o.Brooks = max(r.streamCount(b)-(len(b.Streams)-len(r.Recipe.Streams)), 0)
	if r.keepsBrooks(b) {
		o.KeptBrooks = r.keptStreams(b, geom.Vec3{})
	} else if b.keepsLandform() && r.Recipe.Terrain.Streams == nil {
		o.Brooks = 0
	}
	return o
}

// handPonds returns the outlines of the ponds that are placed by hand, in the layout's coordinates.
func (r Reader) handPonds() []geom.Polygon { return lists.Map(r.Recipe.Ponds, recipe.Pond.Shore) }
