package brief

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/placing"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// A Brief is what the layout must satisfy, and what was learnt in gathering that.
type Brief struct {
	layout.Brief
	Terrain   landform.Land // as it is shaped for the site
	Scope     Scope
	Regrade   *grading.Draft // the land and the water of a revision that keeps its ground
	Name      string         // of the course
	Undone    []int          // the numbers of the holes whose pins a revision's move undoes
	rerouted  bool           // the walkways at a gate that is kept are made again
	Generated bool           // some holes are generated, and could be asked for smaller
	tighten   int            // how far they were made so

	families [][]string // of each slot's hole, as far as they are known
	unmet    []Warning  // of what a revision asks of its holes in vain
	recast   []int      // the holes of the base, by their slots, that a [[holes.slot]] has put others in place of

	Orders *placing.Orders // what the designer has settled by hand

	// Landmarks, besides those of the slots.
	mills     []site.Landmark // that the grading is to stand on a stream
	named     []site.Landmark // that slots ask for
	inherited []site.Landmark // that a revision is to keep
	namesakes []site.Landmark // that holes may be named after
	modelled  []site.Landmark // that given or kept holes have stand-ins for
	optional  bool            // some could be left out, to make room
}

// LayOut gathers the holes and the site, and finds a first layout for them. If there is none, the error says what would help.
func (r Reader) LayOut(ctx context.Context, land landform.Land) (*Brief, *layout.Layout, error) {
	b, l, err := r.fit(ctx, land)
	if layout.Misfit(err) {
		err = advisor{Reader: r, ctx: ctx, land: b.Terrain, brief: b}.explain(err)
	}
	return b, l, r.blameObstruction(b, err)
}

// tightest is the last step by which generated holes are made smaller.
const tightest = 3

// LayOutQuickly is LayOut with no advice. On a roomy site it gives up sooner than draw smaller holes, so it may miss
// a layout, but any that it finds is LayOut's.
func (r Reader) LayOutQuickly(ctx context.Context, land landform.Land) (*Brief, *layout.Layout, error) {
	r.hasty = true
	return r.fit(ctx, land)
}

// fit tries fewer landmarks if the holes don't fit, then none, then gentler land, and then smaller generated holes.
func (r Reader) fit(ctx context.Context, land landform.Land) (*Brief, *layout.Layout, error) {
	if r.Scope().Ground {
		return r.fitLocally(ctx, land)
	}
	draft, err := r.gather(ctx, land, 0)
	for tried := land; err == nil && draft.optional; draft, err = r.gather(ctx, land, 0) {
		b, l, err := r.packWithLandmarks(ctx, draft, tried)
		if !layout.Misfit(err) {
			return b, l, err
		}
		if r.restraint++; b.Base != nil {
			r.restraint = noLandmarks
		}
		tried = b.Terrain
	}
	if err != nil {
		return nil, nil, err
	}
	return r.fitHoles(ctx, draft, land)
}

// packWithLandmarks makes a brief search for a layout of a draft whose landmarks can give way. On a
// tight site they do so before the land does. Elsewhere it is not room that is lacking.
func (r Reader) packWithLandmarks(ctx context.Context, draft *Brief, land landform.Land) (*Brief, *layout.Layout, error) {
	if !r.Tight(draft) {
		return r.pack(ctx, draft, land, draft.Boundary != nil && draft.Base == nil)
	}
	b, err := r.site(ctx, *draft, land)
	if err != nil {
		return nil, nil, err
	}
	if b.crowdedByLand() {
		return b, nil, layout.ErrCrowded
	}
	b.Yields = true
	l, err := layout.Pack(ctx, &b.Brief, 0)
	_, b.Yields = b.Terrain.Gentler()
	return b, l, err
}

// fitHoles lays out a draft that has no landmark to spare.
func (r Reader) fitHoles(ctx context.Context, draft *Brief, land landform.Land) (*Brief, *layout.Layout, error) {
	r.restraint = noLandmarks
	for tighten := 0; ; tighten++ {
		shrinks := draft.Generated && draft.Boundary != nil && tighten < tightest
		b, l, err := r.pack(ctx, draft, land, shrinks)
		if !layout.Misfit(err) || !shrinks || r.hasty && !r.Tight(draft) {
			return b, l, err
		}
		if draft, err = r.gather(ctx, land, tighten+1); err != nil {
			return nil, nil, err
		}
		land = b.Terrain
	}
}

// pack lays out a draft on the land, which gives way for as long as the holes don't fit and it can.
func (r Reader) pack(ctx context.Context, draft *Brief, land landform.Land, shrinks bool) (*Brief, *layout.Layout, error) {
	for {
		b, err := r.site(ctx, *draft, land)
		if err != nil {
			return nil, nil, err
		}
		gentler, yields := b.Terrain.Gentler()
		if land = gentler; yields && b.crowdedByLand() {
			continue
		}
		b.Yields = yields || shrinks
		if l, err := layout.Pack(ctx, &b.Brief, 0); !yields || !layout.Misfit(err) {
			b.Yields = yields // any later layout is of these holes
			return b, l, err
		}
	}
}

// crowdedByLand reports whether cliffs leave so little of a given site that packing it would most likely fail.
func (b *Brief) crowdedByLand() bool {
	const fit = (layout.EasyFit + layout.TightFit) / 2
	return len(b.Unbuildable)+len(b.Crossings) > 0 && b.Area > 0 && b.Area < b.Need(len(b.Slots), b.LeastGap(), fit)
}

// gather drafts the brief, all but the shaping of its land. The higher tighten is, the smaller the generated holes.
func (r Reader) gather(ctx context.Context, land landform.Land, tighten int) (*Brief, error) {
	s := r.Recipe.Site
	b := &Brief{Terrain: land, Brief: layout.Brief{
		Boundary: r.Recipe.Boundary(), Area: r.siteArea(), KeepClear: r.Recipe.KeepClear(),
		North: s.North, Unit: r.Recipe.Units, Spacing: s.Spacing, StepFree: r.Recipe.StepFreeRun(), Seed: r.Seed("layout"), Blame: r.Blame, Theme: r.Recipe.Theme,
	}}
	if s.Gate != nil {
		b.GateAt = new(recipe.InLayout(s.Gate))
	}
	if tighten == tightest && len(r.Recipe.Holes.Families) == 0 {
		r.Recipe.Holes.Families = []string{"straight", "dog-leg", "hill"} // the slimmest, once holes can shrink no more
	}
	err := cmp.Or(r.retain(b), r.readOrders(b))
	if err != nil {
		return nil, err
	} else if r.Recipe.Revise.From != "" {
		err = r.takeFromBase(ctx, b, tighten)
	} else {
		err = r.ChooseHoles(ctx, b, tighten)
	}
	if err == nil {
		err = cmp.Or(r.checkRetained(b), r.followOrders(b))
	}
	if err != nil {
		return nil, err
	}
	b.Name = r.name(b.Name)
	b.Accessible = min(r.Recipe.Accessible, len(b.Slots))
	for i := range b.Slots {
		b.Slots[i].Accessible = r.accessible(i)
	}
	surveyed := slices.Clone(b.Slots)
	err = parallel.For(ctx, len(b.Slots), func(i int) {
		if s := &surveyed[i]; b.Local && s.Inherited() && !b.newlyAccessible(*s) {
			s.Access = walkway.AsBuilt(s.Hole, s.Landmark, nil)
			s.Access.Accessible = s.Accessible
		} else {
			s.Access, s.Landmark = r.survey(b, i)
		}
	})
	b.Slots = surveyed
	r.flankWindmills(b)
	if err != nil {
		return b, err
	}
	return b, r.checkSurveys(b)
}

// site completes a copy of a draft with its land and water, and with all that has a fixed place on them.
func (r Reader) site(ctx context.Context, draft Brief, land landform.Land) (*Brief, error) {
	b := &draft
	b.Slots = slices.Clone(b.Slots)
	if err := r.shapeLand(ctx, b, land); err != nil {
		return nil, err
	}
	r.leaveOutInland(b)
	if err := r.pin(b); err != nil {
		return nil, err
	}
	if err := r.planWater(ctx, b); err != nil {
		return nil, err
	}
	r.planTorrent(b)
	if err := r.bankMills(b); err != nil {
		return nil, err
	}
	r.reserveBanks(b)
	if err := r.bringGateToOffice(b); err != nil {
		return nil, err
	}
	b.KeepWayToOffice()
	b.Ways = make([]*site.Walkway, b.Links())
	if b.Base != nil {
		b.keepUnchanged()
	}
	return b, nil
}

// pin fixes the holes that the recipe pins.
func (r Reader) pin(b *Brief) error {
	const farthest = 12 // m from a pinned level to the land
	for i := range b.Slots {
		b.Slots[i].Access.Piece.Pin = b.Slots[i].Shift
	}
	for i, pin := range r.Recipe.Pins {
		key := tomlbind.Item("pin", i)
		if pin.Hole > len(b.Slots) {
			return refusal.ForAnySeed(r.Blame(key+".hole", noSuchHole, pin.Hole, len(b.Slots)))
		}
		s, at := &b.Slots[pin.Hole-1], recipe.InLayout(pin.Tee)
		if ground := b.Land.Eval2(at.X, at.Z); pin.Level != nil && math.Abs(*pin.Level-ground) > farthest {
			return r.Blame(key+".level", "%#g is too far from the land, which lies at %#.1f there: "+
				"give a heightmap in the same datum, or leave the level out", frame.Length(*pin.Level), frame.Length(ground))
		}
		place, unmoved := pin.Place(s.Hole)
		if unmoved && slices.Contains(r.Recipe.Revise.Move, pin.Hole) {
			b.Undone = append(b.Undone, pin.Hole)
			continue
		}
		if s.Shift != nil && s.Was > 0 {
			return refusal.ForAnySeed(r.Blame(key, "hole %d has a [[revise.shift]] too; give one or the other", pin.Hole))
		}
		if s.Kept = s.Kept && unmoved; s.Kept {
			place = geom.Motion{}
		}
		if s.Access.Piece.Pin = &place; pin.Level != nil {
			s.Level, s.LevelPinned = new(*pin.Level-s.Hole.Tee.Y+s.Access.Base), true
		}
	}
	return nil
}

const noSuchHole = "there is no hole %d in a course of %d"
