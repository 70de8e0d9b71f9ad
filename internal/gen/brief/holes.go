package brief

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// ChooseHoles fills a brief with the holes in playing order, each in coordinates of its own and with a
// name, a par and any landmark. Each step of tighten makes the generated ones smaller.
func (r Reader) ChooseHoles(ctx context.Context, b *Brief, tighten int) error {
	order, name, err := r.RunningOrder()
	if err != nil {
		return refusal.ForAnySeed(err)
	}
	holes := make([]hole.Hole, len(order))
	for i, e := range order {
		if e.Given != nil {
			holes[i] = *e.Given
		}
	}
	if err := r.checkAccessible(ctx, order); err != nil {
		return err
	}
	b.modelled = r.modelled(order)
	chosen := r.chooseLandmarks(order, b.modelled, b.Terrain)
	namesakes := r.namesakes(chosen, b.Terrain)
	made, err := r.generateHoles(ctx, order, namesakes, tighten)
	if err != nil {
		return err
	}
	for _, m := range made {
		holes[m.Slot] = m.Hole
	}
	for i, e := range order {
		holes[i].Name, holes[i].Par = cmp.Or(e.slot.Name, holes[i].Name), cmp.Or(e.slot.Par, holes[i].Par)
	}
	b.Name, b.Generated = name, len(made) > 0
	b.Slots = lists.Map(holes, func(h hole.Hole) layout.Slot { return layout.Slot{Hole: h} })
	b.families = make([][]string, len(order))
	for _, m := range made {
		b.families[m.Slot] = m.Families
		b.Slots[m.Slot].Drafted, b.Slots[m.Slot].OwnPar = true, order[m.Slot].slot.Par != 0
	}
	b.namesakes = slices.DeleteFunc(namesakes, func(l site.Landmark) bool {
		return order[l.Hole-1].Given != nil || order[l.Hole-1].slot.Name != ""
	})
	r.giveLandmarks(b, order, chosen, made)
	return r.completeHoles(ctx, b.Slots)
}

// plainName returns what a hole with no name of its own is called.
func plainName(number int) string { return fmt.Sprintf("Hole %d", number) }

// completeHoles names the holes that have no name, and playtests those that have no par.
func (r Reader) completeHoles(ctx context.Context, slots []layout.Slot) error {
	doubtful := make([]bool, len(slots))
	err := parallel.For(ctx, len(slots), func(i int) {
		h := &slots[i].Hole
		if h.Name = cmp.Or(h.Name, plainName(i+1)); h.Par == 0 {
			h.Par, doubtful[i] = holegen.EstimatePar(*h)
		}
	})
	for i, s := range slots {
		if doubtful[i] {
			r.warn("", "hole %d has no par, and an expert can hardly finish it, so its par of %d is a guess; puttscape playtest shows why", i+1, s.Hole.Par)
		}
	}
	return err
}

// generateHoles makes a hole for each entry of the running order that has none.
func (r Reader) generateHoles(ctx context.Context, order []Entry, namesakes []site.Landmark, tighten int) ([]holegen.Made, error) {
	wanted, count := r.Recipe.Holes, 0.0
	o := holegen.Options{Seed: r.Seed("holes"), Theme: r.Recipe.Theme, Difficulty: *cmp.Or(wanted.Difficulty, new(recipe.DefaultDifficulty))}
	o.Moving, o.Unbuildable = wanted.Moving, wanted.Unbuildable
	for _, name := range wanted.Families {
		o.Families = append(o.Families, recipe.FamilyName(name))
	}
	for i, e := range order {
		o.Slots = append(o.Slots, e.wanted(r.stepFree(i, len(order)), r.accessible(i)))
		switch {
		case e.Given != nil:
		case r.accessible(i):
			count += holegen.AccessibleShare
		default:
			count++
		}
	}
	for _, l := range namesakes {
		o.Slots[l.Hole-1].Landmark, o.Slots[l.Hole-1].Through = l.Kind, l.Through && order[l.Hole-1].Given == nil
	}
	if count == 0 {
		return nil, nil
	}
	o.Size, o.Ground = r.holeRoom(order, count, tighten)
	return holegen.Generate(ctx, o)
}

// stepFree reports whether a slot's hole must be passed with no stairs. The last hole of the step-free run need not be,
// unless it is accessible or the way out is step-free too.
func (r Reader) stepFree(slot, holes int) bool {
	return r.accessible(slot) || slot+1 < r.Recipe.StepFreeRun() || r.Recipe.StepFreeRun() >= holes
}

// accessible reports whether a slot's hole must be playable from a wheelchair.
func (r Reader) accessible(slot int) bool { return slot < r.Recipe.Accessible }

// holeRoom returns the size and the ground of a count of generated holes, and warns if the site
// can't give them the size that the recipe asks for.
func (r Reader) holeRoom(order []Entry, count float64, tighten int) (size, ground float64) {
	const (
		tightening = 0.84 // the share of their ground that holes keep at each step
		// yielding is the share of any extra size that they give up at each step. None is left at the
		// last, so asking for larger holes never keeps a course off its site.
		yielding = 0.5
		nearly   = 0.95 // the share of the ground for a size that is as good as all of it
	)
	asked := cmp.Or(r.Recipe.Holes.Size, 1)
	size = asked - max(asked-1, 0)*min(yielding*float64(tighten), 1)
	ground = min(count*holegen.GroundFor(max(size, 1)), r.groundLeft(order)) * portable.Pow(tightening, float64(tighten))
	if r.Recipe.Holes.Size != 0 && ground < nearly*count*holegen.GroundFor(asked) {
		r.warn("holes.size", "the site has no room for holes of size %g, so they are smaller; give a larger site, or fewer holes", asked)
	}
	return size, ground
}

// groundLeft returns what the site can spare for generated holes, as holegen.Ground measures it.
func (r Reader) groundLeft(order []Entry) float64 {
	const (
		gateGround = 60.0 // m²
		edgeMargin = 1.0  // m
		gapCost    = 0.5  // the share by which a usual hole's ground grows for each metre of extra spacing
	)
	area := r.siteArea()
	if area == 0 {
		return math.Inf(1)
	}
	boundary := r.Recipe.Boundary()
	for i := range boundary {
		area -= edgeMargin * boundary.Edge(i).A.Dist(boundary.Edge(i).B)
	}
	area = (area - gateGround) / (1 + gapCost*max(r.Recipe.Site.Spacing-dimension.MinGap, 0))
	for _, e := range order {
		if e.Given != nil {
			area -= holegen.Ground(*e.Given)
		}
	}
	return max(area, 1)
}
