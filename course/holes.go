package course

import (
	"cmp"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// chooseHoles gives the holes in playing order, each in coordinates of its own and with a name and a
// par, and says whether any are generated. Each step of tighten makes those smaller.
func (j *job) chooseHoles(tighten int) (holes []hole.Hole, generated bool, err error) {
	order, err := j.runningOrder()
	if err != nil {
		return nil, false, refusal.ForAnySeed(err)
	}
	holes = make([]hole.Hole, len(order))
	for i, e := range order {
		if e.given != nil {
			holes[i] = *e.given
		}
	}
	made, err := j.generateHoles(order, tighten)
	if err != nil {
		return nil, false, err
	}
	for _, m := range made {
		holes[m.Slot] = m.Hole
	}
	for i, e := range order {
		holes[i].Name, holes[i].Par = cmp.Or(e.slot.Name, holes[i].Name), cmp.Or(e.slot.Par, holes[i].Par)
	}
	return holes, len(made) > 0, j.completeHoles(holes)
}

// completeHoles names the holes that have no name, and playtests those that have no par.
func (j *job) completeHoles(holes []hole.Hole) error {
	doubtful := make([]bool, len(holes))
	err := parallel.For(j.ctx, len(holes), func(i int) {
		h := &holes[i]
		if h.Name = cmp.Or(h.Name, fmt.Sprintf("Hole %d", i+1)); h.Par == 0 {
			h.Par, doubtful[i] = holegen.EstimatePar(*h)
		}
	})
	for i, h := range holes {
		if doubtful[i] {
			j.warn(fmt.Sprintf("hole %d has no par, and an expert can hardly finish it, so its par of %d is a guess; puttscape playtest shows why", i+1, h.Par))
		}
	}
	return err
}

// generateHoles makes a hole for each entry of the running order that has none.
func (j *job) generateHoles(order []orderEntry, tighten int) ([]holegen.Made, error) {
	const tightening = 0.84 // the share of their ground that holes keep at each step
	r := j.recipe.Holes
	o := holegen.Options{Seed: j.seed("holes", j.recipe.Seeds.Holes), Theme: j.recipe.theme, Difficulty: *cmp.Or(r.Difficulty, new(usualDifficulty))}
	for _, name := range r.Families {
		o.Families = append(o.Families, familyName(name))
	}
	for _, e := range order {
		o.Slots = append(o.Slots, holegen.Slot{Given: e.given != nil, Family: familyName(e.slot.Family)})
		if e.given == nil {
			o.Ground += holegen.UsualGround
		}
	}
	if o.Ground == 0 {
		return nil, nil
	}
	o.Ground = min(o.Ground, j.groundLeft(order)) * portable.Pow(tightening, float64(tighten))
	return holegen.Generate(j.ctx, o)
}

// groundLeft returns what the site can spare for generated holes, as holegen.Ground measures it.
func (j *job) groundLeft(order []orderEntry) float64 {
	const (
		gateGround = 60.0 // m²
		edgeMargin = 1.0  // m
		gapCost    = 0.5  // the share by which a usual hole's ground grows for each metre of extra spacing
	)
	area := j.siteArea()
	if area == 0 {
		return math.Inf(1)
	}
	boundary := j.recipe.boundary()
	for i := range boundary {
		area -= edgeMargin * boundary.Edge(i).A.Dist(boundary.Edge(i).B)
	}
	area = (area - gateGround) / (1 + gapCost*max(j.recipe.Site.Spacing-dimension.MinGap, 0))
	for _, e := range order {
		if e.given != nil {
			area -= holegen.Ground(*e.given)
		}
	}
	return max(area, 1)
}
