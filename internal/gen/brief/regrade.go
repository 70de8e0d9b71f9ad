package brief

import (
	"context"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/circuit"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// draftLand gives a revision that keeps its ground that ground and its water, as the recipe edits them.
func (r Reader) draftLand(b *Brief) error {
	edits, err := r.waterEdits(b)
	if err != nil {
		return refusal.ForAnySeed(err)
	}
	if b.Regrade, err = grading.NewDraft(b.Base, edits, r.Grading(b)); err != nil {
		return refusal.ForAnySeed(err)
	}
	origin := b.Base.Site.Frame().OriginInLayout()
	b.Ponds, b.Streams = footprint.Moved(b.Regrade.Ponds(), geom.Motion{Shift: origin.Plan()}), nil
	var staying []geom.Polygon
	for _, h := range b.Base.Holes {
		if len(h.StreamTiles) > 0 && !slices.Contains(edits.Leaving, h.Number) {
			staying = append(staying, h.Outline()...)
		}
	}
	for _, s := range b.Regrade.Streams() {
		// A rill gives way to anything but its own hole.
		if !s.Rill() || footprint.Gap(water.Outlines([]site.Stream{s}, 1), staying, 1) == 0 {
			s.Points = lists.Map(s.Points, origin.Add)
			b.Streams = append(b.Streams, s)
		}
	}
	return nil
}

// regrading returns the options for grading a revision that keeps its ground.
func (r Reader) regrading(b *Brief) grading.Options {
	o := grading.Options{Seed: r.Seed("land"), Surveyed: r.Recipe.Terrain.Surveyed(), Blame: r.Blame, Mounds: r.mounds()}
	if origin, survey := b.Base.Site.Frame().OriginInLayout(), b.Terrain.Source; o.Surveyed {
		o.Survey = landform.LevelFunc(func(p geom.Vec2) float64 { return survey.Eval2(p.X+origin.X, p.Z+origin.Z) - origin.Y })
	}
	return o
}

// mounds returns the areas that a revision raises, lowers or levels, in the layout frame.
func (r Reader) mounds() (all []grading.Mound) {
	for i, g := range r.Recipe.Revise.Ground {
		all = append(all, grading.Mound{Key: tomlbind.Item("revise.ground", i), Outline: g.Polygon(), Raise: g.Raise, Level: g.Level})
	}
	return all
}

// earlierMounds returns those that the revisions before this one made, in the layout frame.
func (b *Brief) earlierMounds() []grading.Mound {
	if b.Base == nil {
		return nil
	}
	return lists.Map(b.Base.Ledger.Mounds, func(m site.Mound) grading.Mound {
		return grading.Mound{Outline: m.Outline.Moved(b.Base.Site.Frame().LayoutToWorld().Inverse()), Raise: m.Raise, Level: m.Level}
	})
}

// waterEdits reads what a revision does to ponds and streams, by their ids and by its lists.
func (r Reader) waterEdits(b *Brief) (e grading.WaterEdits, err error) {
	base, toWorld := b.Base, b.Base.Site.Frame().LayoutToWorld()
	for _, h := range base.Holes {
		if !slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return s.Kept && s.Was == h.Number }) {
			e.Leaving = append(e.Leaving, h.Number)
		}
	}
	e.Spared = lists.Map(b.Fixtures, func(f layout.Fixture) geom.Polygon { return f.Outline.Moved(toWorld) })
	for key, id := range r.namedWater {
		if err := r.checkWaterID(base, key, id); err != nil {
			return e, err
		}
	}
	e.Removed = slices.DeleteFunc(slices.Clone(r.Recipe.Revise.Remove), func(id string) bool { return !site.IsWater(id) })
	for i, s := range r.Recipe.Revise.Shifts {
		middle, found := grading.WaterMiddle(base, s.ID)
		if !found {
			continue
		}
		label, inLayout := grading.Label{Key: tomlbind.Item("revise.shift", i), Name: s.ID}, toWorld.Inverse().Apply(middle)
		if slices.Contains(e.Removed, s.ID) {
			return e, r.Blame(label.Key+".id", "%s is both removed and shifted", s.ID)
		}
		m := s.Motion(inLayout)
		m.Shift = toWorld.Apply(m.Apply(inLayout)).Sub(middle.Rotate(m.Turn))
		if pond, ok := base.Pond(s.ID); ok {
			e.Ponds = append(e.Ponds, grading.PondEdit{Label: label, ID: s.ID, Shore: pond.Shore.Moved(m)})
		} else {
			e.Streams = append(e.Streams, grading.StreamEdit{Label: label, ID: s.ID, Motion: m})
		}
	}
	for i, s := range r.Recipe.Revise.Shapes {
		label := grading.Label{Key: tomlbind.Item("revise.reshape", i), Name: s.ID}
		if pond, ok := base.Pond(s.ID); !ok {
			e.Streams = append(e.Streams, grading.StreamEdit{Label: label, ID: s.ID, Line: lineInWorld(s.Stream(), toWorld), Width: s.Width})
		} else if s.HasShore() {
			e.Ponds = append(e.Ponds, grading.PondEdit{Label: label, ID: s.ID, Shore: s.Shore().Moved(toWorld), Level: s.Level})
		} else {
			e.Ponds = append(e.Ponds, grading.PondEdit{Label: label, ID: s.ID, Shore: pond.Shore, Level: s.Level})
		}
	}
	if err := r.followLists(b, &e); err != nil {
		return e, err
	}
	r.drainForPins(b, &e)
	return e, nil
}

// drainForPins removes the ponds that were found, where a pin puts one of the base's holes. Those that the designer
// placed or edits stay, and the hole is refused.
func (r Reader) drainForPins(b *Brief, e *grading.WaterEdits) {
	was, _ := r.Inputs.Settings()
	spared := slices.Clone(e.Removed)
	for _, p := range was.Ponds {
		spared = append(spared, p.MadeIn(b.Base)...)
	}
	for _, id := range r.namedWater {
		spared = append(spared, id)
	}
	for i, pin := range r.Recipe.Pins {
		s := b.Slots[pin.Hole-1]
		if s.Kept || s.Was == 0 || s.Access.Piece.Pin == nil {
			continue
		}
		inLayout := footprint.Moved(slices.Concat(s.Access.Piece.Outline, s.Access.Piece.Annex), *s.Access.Piece.Pin)
		ground := footprint.Moved(inLayout, b.Base.Site.Frame().LayoutToWorld())
		for _, p := range b.Base.Ponds {
			if !slices.Contains(spared, p.ID) && footprint.Gap(ground, []geom.Polygon{p.Shore}, layout.WaterBerth) < layout.WaterBerth {
				e.Removed, spared = append(e.Removed, p.ID), append(spared, p.ID)
				b.lacks(tomlbind.Item("pin", i), "%s is taken away, as hole %d is pinned on it or beside it; to keep it, shift it or the hole", p.ID, pin.Hole)
			}
		}
	}
}

func lineInWorld(s recipe.Stream, toWorld geom.Motion) []geom.Vec2 {
	if s.Line == nil {
		return nil
	}
	return geom.Polygon(s.Course()).Moved(toWorld)
}

// namedWater yields each key of a revision that has the id of a pond or a stream, with that id.
func (r Reader) namedWater(yield func(key, id string) bool) {
	own := r.Recipe.Revise
	for _, list := range []struct {
		key, field string
		ids        []string
	}{
		{"revise.remove", "", own.Remove},
		{"revise.shift", ".id", lists.Map(own.Shifts, func(s recipe.Shift) string { return s.ID })},
		{"revise.reshape", ".id", lists.Map(own.Shapes, func(s recipe.Reshape) string { return s.ID })},
	} {
		for i, id := range list.ids {
			if site.IsWater(id) && !yield(tomlbind.Item(list.key, i)+list.field, id) {
				return
			}
		}
	}
}

func (r Reader) checkWaterID(base *site.Course, key, id string) error {
	ids := slices.Concat(lists.Map(base.Ponds, func(p site.Pond) string { return p.ID }), lists.Map(base.Streams, func(s site.Stream) string { return s.ID }))
	if slices.Contains(ids, id) {
		return nil
	} else if len(ids) == 0 {
		return r.Blame(key, "there is no %.40q: the course has no ponds or streams", id)
	}
	nearest, _ := spelling.Nearest(id, ids)
	return r.Blame(key, "the course has no %.40q; did you mean %q?", id, nearest)
}

// followLists adds the edits that turn the base's [[pond]] and [[stream]] lists into the recipe's. Water that
// was found is in neither, and stays.
func (r Reader) followLists(b *Brief, e *grading.WaterEdits) error {
	was, now := r.Inputs.Settings()
	toWorld := b.Base.Site.Frame().LayoutToWorld()
	named := func(id string) bool {
		for _, own := range r.namedWater {
			if own == id {
				return true
			}
		}
		return false
	}
	var stay, gone []string
	note := func(ids []string, stays bool) {
		if stays {
			stay = append(stay, ids...)
		} else {
			gone = append(gone, ids...)
		}
	}
	for _, p := range was.Ponds {
		note(p.MadeIn(b.Base), has(now.Ponds, p))
	}
	for _, s := range was.Streams {
		note(s.MadeIn(b.Base), has(now.Streams, s))
	}
	gone = slices.DeleteFunc(gone, named)
	// A pond that two of the list made is dug again for the one that stays.
	redone := func(ids []string) bool {
		return slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(gone, id) && slices.Contains(stay, id) })
	}
	inherit := func(ids []string) string {
		k := slices.IndexFunc(gone, func(id string) bool { return slices.Contains(ids, id) })
		if k < 0 {
			return ""
		}
		id := gone[k]
		gone = slices.DeleteFunc(gone, func(other string) bool { return other == id })
		return id
	}
	for i, p := range now.Ponds {
		if made := p.MadeIn(b.Base); !has(was.Ponds, p) || redone(made) {
			label := grading.Label{Key: tomlbind.Item("pond", i), Name: fmt.Sprint("pond ", i+1)}
			id := inherit(slices.DeleteFunc(made, func(id string) bool { _, isPond := b.Base.Pond(id); return !isPond }))
			e.Ponds = append(e.Ponds, grading.PondEdit{Label: label, ID: id, Shore: p.Shore().Moved(toWorld), Level: p.Level})
		}
	}
	for i, s := range now.Streams {
		if made := s.MadeIn(b.Base); !has(was.Streams, s) || redone(made) {
			if err := r.checkStream(b, i); err != nil {
				return err
			}
			label := grading.Label{Key: tomlbind.Item("stream", i) + ".line", Name: fmt.Sprint("stream ", i+1)}
			e.Streams = append(e.Streams, grading.StreamEdit{Label: label, ID: inherit(made), Line: lineInWorld(s, toWorld), Width: s.Breadth()})
		}
	}
	e.Removed = append(e.Removed, gone...)
	return nil
}

func has[T any](list []T, item T) bool {
	return slices.ContainsFunc(list, func(other T) bool { return alike(item, other) })
}

// warnOfLostWater tells of the ponds and streams that a revision names, but can't edit, as it makes all its water again.
func (r Reader) warnOfLostWater(b *Brief) error {
	for key, id := range r.namedWater {
		if b.Base == nil {
			break
		} else if err := r.checkWaterID(b.Base, key, id); err != nil {
			return refusal.ForAnySeed(err)
		}
		r.warn(key, "%s is not changed, as this revision makes the land and its water again; change it in the next revision", id)
	}
	return nil
}

// Grade shapes the ground for a brief's circuit: all of the natural land, or in a local revision only what has changed.
func (r Reader) Grade(ctx context.Context, b *Brief, stakes layout.Stakeout, natural *terrain.Field, built circuit.Circuit) (grading.Result, error) {
	if b.Regrade != nil {
		return b.Regrade.Shape(ctx, stakes, built, r.Grading(b))
	}
	return grading.Shape(ctx, stakes, natural, built, r.Grading(b))
}
