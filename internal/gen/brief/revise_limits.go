package brief

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// followLimits adds to a revision's wishes what keeps its generated holes within the recipe's limits. The
// earliest holes give way, and those that slots speak for never do.
func (r Reader) followLimits(b *Brief, wishes []holeWish) {
	limits := r.Recipe.Holes
	for _, i := range excess(b, limits.Moving, func(i int) (has, asked bool) {
		w := wishes[i]
		asked = w.obstacle != "" && w.obstacle != obstacle.None
		return asked || w.obstacle == "" && len(movingKinds(b.Slots[i].Hole)) > 0, asked
	}) {
		wishes[i].obstacle = obstacle.None
	}
	for _, i := range excess(b, limits.Unbuildable, func(i int) (has, asked bool) {
		w := wishes[i]
		return w.family == holegen.Wormhole || w.family == "" && unbuildable(b.Slots[i].Hole), w.family != ""
	}) {
		if wishes[i].thaw = true; teleports(b.Slots[i].Hole) {
			wishes[i].family, wishes[i].familyKey = holegen.Pipe, "holes.unbuildable"
		}
	}
}

// excess returns the slots of the generated holes that have something, are not asked to, and are past a limit.
func excess(b *Brief, limit *int, test func(slot int) (has, asked bool)) (slots []int) {
	if limit == nil {
		return nil
	}
	left := *limit
	for i, s := range b.Slots {
		if has, asked := test(i); has && asked {
			left--
		} else if has && s.Draft != nil {
			slots = append(slots, i)
		}
	}
	return slots[:max(len(slots)-max(left, 0), 0)]
}

func movingKinds(h hole.Hole) (kinds []string) {
	for _, o := range h.Objects {
		if o.Movement != nil {
			kinds = append(kinds, o.Kind)
		}
	}
	return kinds
}

func teleports(h hole.Hole) bool {
	return slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool { return t.Surface == hole.Transporter && len(t.Pipe) == 0 })
}

func unbuildable(h hole.Hole) bool { return teleports(h) || holeshape.Surfaces(h)[hole.Ice] > 0 }

// reviewHoleKeys warns of what a revision could not do to its holes, and of each setting that is new and has
// nothing to act on. One that repeats what made the course is passed over.
func (r Reader) reviewHoleKeys(b *Brief, c site.Course) {
	const noDrawing = "applies to the holes that a revision draws, and this one draws none"
	for _, w := range b.unmet {
		r.Warn(w)
	}
	was, now := r.Inputs.Settings()
	draws := slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return s.Remade && s.Drafted })
	alters := slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return s.Altered != nil })
	places := slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return !s.Kept })
	newSeed := func(stage string) bool {
		return now.Seeds.Get(stage) != nil && *now.Seeds.Get(stage) != *cmp.Or(was.Seeds.Get(stage), &was.Seed)
	}
	difficulty := func(h recipe.Holes) float64 { return *cmp.Or(h.Difficulty, new(recipe.DefaultDifficulty)) }
	if !draws && now.Holes.Difficulty != nil && difficulty(now.Holes) != difficulty(was.Holes) {
		r.warn("holes.difficulty", "%s; for a hole that the course has, use revise.easier, revise.harder or a slot's difficulty", noDrawing)
	}
	if !draws && now.Holes.Size != 0 && now.Holes.Size != cmp.Or(was.Holes.Size, 1) {
		r.warn("holes.size", "%s; make the course afresh for holes of another size", noDrawing)
	}
	if !draws && !slices.Equal(now.Holes.Families, was.Holes.Families) && r.hasOtherFamily(b, c) {
		r.warn("holes.families", "%s; for a hole that the course has, give a slot a family", noDrawing)
	}
	if !draws && !alters && newSeed("holes") {
		r.warn("seeds.holes", "%s", noDrawing)
	}
	if !places && newSeed("layout") {
		r.warn("seeds.layout", "applies to the holes that a revision places, and this one places none; name some in revise.move")
	}
	if now.Seed != was.Seed {
		r.warn("seed", "a revision keeps its holes and their places, so a new seed changes only what lies round them; make the course afresh for new holes")
	}
}

// hasOtherFamily reports whether a generated hole may be of a family that the recipe does not list.
func (r Reader) hasOtherFamily(b *Brief, c site.Course) bool {
	listed := lists.Map(r.Recipe.Holes.Families, recipe.FamilyName)
	return len(listed) > 0 && slices.ContainsFunc(c.Holes, func(h site.Hole) bool { return h.Draft != nil && !slices.Contains(listed, b.familyOf(h.Number-1)) })
}

// familyOf returns the family of a revision's hole, or "" if that is not known. A course that was saved
// without its holes' families has only their names to tell by.
func (b *Brief) familyOf(slot int) string {
	if len(b.families[slot]) > 0 {
		return b.families[slot][0]
	}
	if s := b.Slots[slot]; s.Was > 0 && !s.Remade {
		return holegen.FamilyByName(b.Base.Holes[s.Was-1].Name, b.Base.Theme.Words.Hole)
	}
	return ""
}
