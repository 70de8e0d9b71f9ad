package brief

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
)

// takeFromBase fills a brief with the holes of the course that is revised, and with its site
// wherever the recipe is silent.
func (r Reader) takeFromBase(ctx context.Context, b *Brief) error {
	base, err := r.Inputs.Base()
	if err != nil {
		return err
	}
	if count := r.Recipe.Holes.Count; count != 0 && count != len(base.Holes) {
		return r.Blame("holes.count", "a revision keeps the %d holes of its course, so it can't have %d", len(base.Holes), count)
	}
	b.Base, b.Name = base, base.Name
	origin := base.Site.Frame().OriginInLayout()
	out := geom.Motion{Shift: origin.Plan()}
	if b.Boundary == nil {
		b.Boundary = base.Site.Boundary.Moved(out)
	}
	if b.KeepClear == nil {
		b.KeepClear = lists.Map(base.Site.KeepClear, func(area geom.Polygon) geom.Polygon { return area.Moved(out) })
	}
	if b.North == 0 {
		b.North = base.Site.North
	}
	onBoundary := max(0.6, -base.Site.Boundary.Dist(base.Gate.Position.Plan())) + 0.1 // m
	gate := base.Gate.Shifted(out.Shift)
	gate.Position.Y += origin.Y
	if at := gate.Position.Plan(); math.Abs(b.Boundary.Dist(at)) < onBoundary && (b.GateAt == nil || b.GateAt.Dist(at) < recipe.MaxGateOffset+onBoundary &&
		math.Abs(b.GateAt.Sub(at).Cross(gate.Inward)) < 0.1) {
		b.Gate = &gate
	}
	for _, h := range base.Holes {
		line := lists.Map(h.Line, func(p geom.Vec3) geom.Vec3 { return p.Add(origin) })
		b.Slots = append(b.Slots, layout.Slot{Hole: h.Moved(out, origin.Y), Line: line, Kept: true})
	}
	return r.applyRevision(ctx, b)
}

func (r Reader) applyRevision(ctx context.Context, b *Brief) error {
	for i, number := range r.Recipe.Revise.Move {
		if number > len(b.Slots) {
			return r.Blame(tomlbind.Item("revise.move", i), noSuchHole, number, len(b.Slots))
		}
		b.Slots[number-1].Kept = false
	}
	for i, swap := range r.Recipe.Revise.Replace {
		key := tomlbind.Item("revise.replace", i)
		if swap.Hole > len(b.Slots) {
			return r.Blame(key+".hole", noSuchHole, swap.Hole, len(b.Slots))
		}
		h, err := r.replacement(i)
		if err != nil {
			return err
		}
		b.Slots[swap.Hole-1] = layout.Slot{Hole: h}
	}
	return r.completeHoles(ctx, b.Slots)
}

func (r Reader) replacement(i int) (hole.Hole, error) {
	swap, key := r.Recipe.Revise.Replace[i], tomlbind.Item("revise.replace", i)
	file, err := r.readHoles(swap.File)
	if err != nil {
		return hole.Hole{}, err
	}
	if swap.Pick > len(file.Holes) || swap.Pick == 0 && len(file.Holes) > 1 {
		return hole.Hole{}, r.Blame(key, "%s has %d holes: say which to take, with pick from 1 to %[2]d", swap.File, len(file.Holes))
	}
	return file.Holes[max(swap.Pick-1, 0)], nil
}

// keepUnchanged pins the holes that a revision leaves alone, with their heights and bypasses, and
// keeps the walkways between them.
func (b *Brief) keepUnchanged() {
	out := b.Base.Site.Frame().OriginInLayout()
	for i := range b.Slots {
		if s := &b.Slots[i]; s.Kept {
			s.Access.Piece.Pin, s.Level = &geom.Motion{}, new(s.Access.Base)
			var bypass *site.Walkway
			if k := slices.IndexFunc(b.Base.Bypasses, func(w site.Walkway) bool { return w.From == i+1 }); k >= 0 {
				bypass = new(b.Base.Bypasses[k].Moved(geom.Motion{Shift: out.Plan()}, out.Y))
			}
			s.Access.KeepBypass(bypass)
		}
	}
	stays := func(stop int) bool {
		if stop == 0 {
			return b.Gate != nil
		}
		return b.Slots[stop-1].Kept
	}
	for i, w := range b.Base.Walkways {
		if stays(w.From) && stays(w.To) {
			b.Ways[i] = new(w.Moved(geom.Motion{Shift: out.Plan()}, out.Y))
		}
	}
}
