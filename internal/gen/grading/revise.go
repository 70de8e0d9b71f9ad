package grading

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gen/circuit"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	regradeReach = revision.Reach - 1 // m from what has changed, so that what stands on a changed cell is within the revision's reach
	leastSkirt   = 12                 // m of ground beyond a site that has grown
)

// A reviser grades the finished ground of a course again, near what has changed.
type reviser struct {
	*waterworks
	draft *Draft
	base  *site.Course

	was        padSet         // those of the base
	kept, gone []terrain.Pad  // of those
	healed     *terrain.Field // stands for the natural land
	dried      []geom.Polygon // where there was water, and is none now
	open       []site.Hole    // the circuit's holes; the grader's are closed
	stayed     []site.Pond
	flows      []flow
}

// Shape grades the ground for a circuit, of which much may be the base's. It heals the land where things have gone,
// cuts and fills for those that are new, and changes nothing more than regradeReach from either.
func (d *Draft) Shape(ctx context.Context, stakes layout.Stakeout, built circuit.Circuit, o Options) (Result, error) {
	result, err := d.reviser(stakes, built, o).shape(ctx, built)
	if errors.As(err, new(*drawdown)) {
		r := d.reviser(stakes, built, o)
		r.dyked = true
		return r.shape(ctx, built)
	}
	return result, err
}

func (r *reviser) shape(ctx context.Context, built circuit.Circuit) (Result, error) {
	d, stakes := r.draft, r.stakes
	if _, added := r.was.part(r.built.Pads()); !d.edited && len(r.gone)+len(added) == 0 && slices.Equal(stakes.Plot.Boundary, d.base.Site.Boundary) {
		return r.unchanged(built), nil
	}
	r.Ground = cloned(r.Ground)
	for _, step := range []func() error{
		r.giveWay, r.heal, r.levelWater,
		func() error { return r.regrade(ctx) },
		func() error { return r.recarve(ctx) },
		r.finish,
	} {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if err := step(); err != nil {
			return Result{}, err
		}
	}
	return r.Result, nil
}

func (d *Draft) reviser(stakes layout.Stakeout, built circuit.Circuit, o Options) *reviser {
	base := d.base
	grown := func(f *terrain.Field) *terrain.Field {
		if f == nil || slices.Equal(stakes.Plot.Boundary, base.Site.Boundary) {
			return f
		}
		return covering(f, geom.Bounds(stakes.Plot.Boundary...).Grow(leastSkirt))
	}
	g := &grader{Result: Result{Circuit: built, Ground: grown(base.Ground), Existing: grown(base.Existing), Warnings: d.warnings}, options: o, stakes: stakes}
	g.Holes = lists.Map(built.Holes, site.Hole.Closed)
	r := &reviser{waterworks: &waterworks{grader: g}, draft: d, base: base, open: built.Holes}
	r.liftMills()
	r.built = g.features()
	was := r.basePads()
	r.was = padSetOf(was)
	r.kept, r.gone = padSetOf(r.built.Pads()).part(was)
	return r
}

// unchanged is the result of a revision that needs no earthworks.
func (r *reviser) unchanged(built circuit.Circuit) Result {
	b := r.base
	return Result{
		Circuit: built, Ground: b.Ground, Existing: b.Existing, Walls: b.Walls, Ponds: b.Ponds, Streams: b.Streams, Revised: true,
		Cut: b.Audit.Cut, Fill: b.Audit.Fill, SteepestBank: b.Audit.SteepestBank,
	}
}

// regrade cuts and fills for the pads that are new, and for those whose ground has been moved.
func (r *reviser) regrade(ctx context.Context) error {
	const moundBank = 1.5 // m beside a kept pad, past which a wall leaves a mound as it was asked for
	all := r.pads()
	kept, added := r.was.part(all)
	works := r.earthworksWithin()
	if works.Pads, works.Kept = r.rebedded(kept); len(works.Pads)+len(added) == 0 {
		return nil
	}
	rebedded := padOutlines(works.Pads)
	works.Pads, works.Kept = append(works.Pads, added...), slices.Concat(works.Kept, r.shorePads(), r.keptApproach())
	causes := slices.Concat(padOutlines(r.gone), r.dried, lists.Map(r.mounds(), func(m Mound) geom.Polygon { return m.Outline }))
	var graded terrain.Grading
	var err error
	alter(r.Ground, footprint.Bounds(padOutlines(works.Pads)).Grow(revision.Reach), func(part *terrain.Field) {
		if len(rebedded) == 0 {
			causes = nil // they count only beside those
		}
		var fromNew, fromKept, fromCause *terrain.Field
		parallel.Do(
			func() { fromNew = part.Distances(padOutlines(added), revision.Reach) },
			func() { fromCause = part.Distances(causes, revision.Reach) },
			func() { fromKept = part.Distances(rebedded, 2*moundBank) },
		)
		works.Only = func(p geom.Vec2) bool {
			return fromNew.At(p) < regradeReach || fromKept.At(p) < moundBank && fromCause.At(p) < regradeReach
		}
		graded, err = part.Grade(ctx, works)
	})
	r.SteepestBank = graded.SteepestBank
	r.renewWalls(graded.Walls, added, works.Within)
	regraded := revision.Around(0, padOutlines(works.Pads)...)
	for _, h := range r.Holes {
		if regraded.Touches(h.Outline()...) {
			r.propUp(h, all)
		}
	}
	return err
}

// rebedded sorts the kept pads into those whose ground has been moved, which need earthworks again, and those that limit
// the earthworks. One that needs only fill is both, so that the banks above it are left alone.
func (r *reviser) rebedded(pads []terrain.Pad) (again, kept []terrain.Pad) {
	const trace, headroom = 0.002, 0.3 // m; m under the ceiling of a deck
	for _, pad := range pads {
		raised, lowered, grounded := false, false, pad.Floor == pad.Ceiling
		for _, p := range append(slices.Clip(pad.Outline), geom.Bounds(pad.Outline...).Centre()) {
			now, was := r.Ground.At(p), r.base.Ground.At(p)
			raised = raised || now > was+trace && (grounded || now > pad.Ceiling-headroom)
			lowered = lowered || now < was-trace && grounded && now < r.healed.At(p)-trace
		}
		if raised {
			again = append(again, pad)
			continue
		}
		if kept = append(kept, pad); lowered {
			pad.Ceiling = math.Inf(1)
			again = append(again, pad)
		}
	}
	return again, kept
}

// finish fits what stands on the ground to it, and brings the audit's figures up to date.
func (r *reviser) finish() error {
	r.Holes = r.holesByWater()
	r.restandMills()
	r.Walls = r.reseated(r.Walls)
	r.Bypasses = lists.Map(r.Bypasses, func(w site.Walkway) site.Walkway { return r.whereChanged(w, r.decked(w)) })
	r.Walkways = lists.Map(r.Walkways, r.guarded)
	r.measure()
	return nil
}

// measure works out the whole site's cut and fill. Without the existing ground, it does so from the base's. Where the natural land isn't known, the healed
// ground stands for it, so that what was moved for something that has gone no longer counts.
func (r *reviser) measure() {
	r.SteepestBank, r.Revised = max(r.SteepestBank, r.base.Audit.SteepestBank), true
	if r.Existing != nil {
		r.Cut, r.Fill = earthMoved(r.Existing, r.Ground)
		return
	}
	was := covering(r.base.Ground, r.Ground.Bounds().Grow(-r.Ground.Cell/2))
	cut, fill, area := r.base.Audit.Cut, r.base.Audit.Fill, r.Ground.Cell*r.Ground.Cell
	for i, now := range r.Ground.Heights {
		if now == was.Heights[i] {
			continue
		}
		natural := float64(r.healed.Heights[i])
		if p := pointOf(r.Ground, i); r.options.Survey != nil {
			natural = r.options.Survey.Eval2(p.X, p.Z)
		}
		before, after := float64(was.Heights[i])-natural, float64(now)-natural
		cut += (max(-after, 0) - max(-before, 0)) * area
		fill += (max(after, 0) - max(before, 0)) * area
	}
	r.Cut, r.Fill = max(cut, 0), max(fill, 0)
}
