package course

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// takeFromBase fills a brief with the holes of the course that is revised, and with its site
// wherever the recipe is silent.
func (j *job) takeFromBase(b *brief) error {
	base, err := j.base()
	if err != nil {
		return err
	}
	if count := j.recipe.Holes.Count; count != 0 && count != len(base.Holes) {
		return j.recipe.fault("holes.count", "a revision keeps the %d holes of its course, so it can't have %d", len(base.Holes), count)
	}
	b.base, b.name = base, base.Name
	out := geom.Motion{Shift: base.Site.worldInLayout()}
	if b.boundary == nil {
		b.boundary = base.Site.Boundary.Moved(out)
	}
	if b.keepClear == nil {
		b.keepClear = each(base.Site.KeepClear, func(area geom.Polygon) geom.Polygon { return area.Moved(out) })
	}
	if b.north == 0 {
		b.north = base.Site.North
	}
	onBoundary := max(0.6, -base.Site.Boundary.Dist(base.Gate.Position.Plan())) + 0.1 // m
	gate := base.Gate.shifted(out.Shift)
	gate.Position.Y += base.Site.Origin[2]
	if at := gate.Position.Plan(); math.Abs(b.boundary.Dist(at)) < onBoundary && (b.gateAt == nil || b.gateAt.Dist(at) < gateOffBoundary+onBoundary &&
		math.Abs(b.gateAt.Sub(at).Cross(gate.Inward)) < 0.1) {
		b.gate = &gate
	}
	for _, h := range base.Holes {
		line := each(h.Line, func(p geom.Vec3) geom.Vec3 { return p.Add(out.Shift.At(base.Site.Origin[2])) })
		b.slots = append(b.slots, slot{hole: h.Moved(out, base.Site.Origin[2]), line: line, kept: true})
	}
	return j.applyRevision(b)
}

func (j *job) applyRevision(b *brief) error {
	const missing = "there is no hole %d in a course of %d"
	for i, number := range j.recipe.Revise.Move {
		if number > len(b.slots) {
			return j.recipe.fault(itemKey("revise.move", i), missing, number, len(b.slots))
		}
		b.slots[number-1].kept = false
	}
	var holes []hole.Hole
	for _, s := range b.slots {
		holes = append(holes, s.hole)
	}
	for i, swap := range j.recipe.Revise.Replace {
		key := itemKey("revise.replace", i)
		if swap.Hole > len(b.slots) {
			return j.recipe.fault(key+".hole", missing, swap.Hole, len(b.slots))
		}
		h, err := j.replacement(key, swap)
		if err != nil {
			return err
		}
		holes[swap.Hole-1], b.slots[swap.Hole-1] = h, slot{}
	}
	err := j.completeHoles(holes)
	for i, h := range holes {
		b.slots[i].hole = h
	}
	return err
}

func (j *job) replacement(key string, swap ReplaceRecipe) (hole.Hole, error) {
	file, err := j.readHoles(swap.File)
	if err != nil {
		return hole.Hole{}, err
	}
	if swap.Pick > len(file.Holes) || swap.Pick == 0 && len(file.Holes) > 1 {
		return hole.Hole{}, j.recipe.fault(key, "%s has %d holes: say which to take, with pick from 1 to %[2]d", swap.File, len(file.Holes))
	}
	return file.Holes[max(swap.Pick-1, 0)], nil
}

// keepUnchanged pins the holes that a revision leaves alone, with their heights and bypasses, and
// keeps the walkways between them.
func (b *brief) keepUnchanged() {
	out := b.base.Site.worldInLayout().At(b.base.Site.Origin[2])
	for i := range b.slots {
		if s := &b.slots[i]; s.kept {
			s.access.Piece.Pin, s.level = &geom.Motion{}, new(s.access.Base)
			var bypass *site.Walkway
			if k := slices.IndexFunc(b.base.Bypasses, func(w Walkway) bool { return w.From == i+1 }); k >= 0 {
				bypass = new(b.base.Bypasses[k].ribbon().Moved(geom.Motion{Shift: out.Plan()}, out.Y))
			}
			s.access.KeepBypass(bypass)
		}
	}
	stays := func(stop int) bool {
		if stop == 0 {
			return b.gate != nil
		}
		return b.slots[stop-1].kept
	}
	for i, w := range b.base.Walkways {
		if stays(w.From) && stays(w.To) {
			b.ways[i] = new(w.ribbon().Moved(geom.Motion{Shift: out.Plan()}, out.Y))
		}
	}
}

// resettles reports whether a revision's holes should find new heights: the land has changed under
// them, and nothing else has. It compares the land beyond the site and its knolls, where only the
// approach is graded.
func (b *brief) resettles(c *Course) bool {
	if b.base == nil || slices.ContainsFunc(b.slots, func(s slot) bool { return !s.kept }) {
		return false
	}
	const (
		samples = 64
		same    = 0.02 // m, at the median
	)
	shift := c.Site.worldInLayout().Sub(b.base.Site.worldInLayout())
	radius := geom.Vec2{X: c.Size[0], Z: c.Size[1]}.Len()/2 + knollOverrun
	var gaps []float64
	for i := 0.0; i < samples; i++ {
		p := geom.Vec2{X: radius}.Rotate(2 * math.Pi * i / samples)
		gaps = append(gaps, math.Abs(c.Ground.At(p)+c.Site.Origin[2]-b.base.Ground.At(p.Add(shift))-b.base.Site.Origin[2]))
	}
	slices.Sort(gaps)
	return gaps[samples/2] > same
}
