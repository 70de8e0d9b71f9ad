package grading

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// giveWay makes the kept water yield to what is newly built on it: a pond or a stream draws back its shore, and a rill
// rises farther down. Water that can't is reported.
func (r *reviser) giveWay() error {
	r.findAdded()
	r.placed = slices.Clone(r.draft.placed)
	for _, p := range r.draft.kept {
		shore, err := r.yieldedPond(p)
		switch {
		case err != nil:
			return err
		case shore != nil:
			r.placed = append(r.placed, PondEdit{Label: Label{Name: p.ID}, ID: p.ID, Shore: shore})
		default:
			r.stayed = append(r.stayed, p)
		}
	}
	for _, f := range r.draft.flows {
		if f.Rill() && f.settled > 0 {
			f = r.belowAdded(f)
		}
		if len(f.Points) == 0 {
			continue
		}
		if err := r.narrow(&f); err != nil {
			return err
		}
		r.flows = append(r.flows, f)
	}
	return nil
}

// findAdded gathers what is newly built, which alone may lower the water that is kept. A mill takes its stream as it finds it.
func (r *reviser) findAdded() {
	var features []site.Feature
	for f := range r.built.All(site.Taken) {
		isMill := slices.ContainsFunc(r.Landmarks, func(l site.Landmark) bool {
			return l.Entry().Needs == landmark.Stream && f.Kind == site.LandmarkKind && f.Outline.Contains(l.Position.Plan())
		})
		// A hole that is open to a stream stands where it stood, though its green may have been changed.
		open := slices.ContainsFunc(r.open, func(h site.Hole) bool { return len(h.StreamTiles) > 0 && site.HoleID(h.Number) == f.ID })
		if _, added := r.was.part(f.Pads); len(added) > 0 && !isMill && !open {
			features = append(features, *f)
		}
	}
	r.added = &waterworks{grader: &grader{}, built: site.NewFeatures(features...)}
	r.added.Walkways = slices.DeleteFunc(slices.Concat(r.Walkways, r.Bypasses), r.isKept)
}

// yieldedPond returns the shore that a pond draws back to, or nil if nothing new stands in it.
func (r *reviser) yieldedPond(p site.Pond) (geom.Polygon, error) {
	const leastShare = 0.5 // of its area
	var over []geom.Polygon
	name, bounds := "", geom.Bounds(p.Shore...)
	for f := range r.added.built.Near(bounds.Grow(pondClearance), site.Taken) {
		if blocksWater(f) {
			if over = append(over, f.Outline); f.Outline.Gap(p.Shore) == 0 {
				name = f.Name
			}
		}
	}
	if name == "" {
		return nil, nil
	}
	shore := outlineOf(bounds, func(at geom.Vec2) float64 {
		inside := -p.Shore.Dist(at)
		for _, outline := range over {
			inside = min(inside, outline.Dist(at)-pondClearance)
		}
		return inside
	})
	if shore.Area() < leastShare*p.Shore.Area() {
		return nil, refusal.OfLayout(fmt.Errorf("%s would stand in %s: move one of them, or remove the pond", name, p.ID))
	}
	return shore, nil
}

// belowAdded returns the part of a rill that lies below all that is newly built by it. That may be nothing.
func (r *reviser) belowAdded(f flow) flow {
	const room, shortest = 0.9, 8 // m; points
	first := 0
	for i, p := range f.Points {
		if r.added.built.Dist(p.Plan(), site.Taken, room) < room && !r.inPlay(f) {
			first = i + 1
		}
	}
	if first > 0 && f.settled-first < shortest {
		return flow{}
	}
	f.Points, f.Widths, f.settled = f.Points[first:], f.Widths[first:], f.settled-first
	return f
}

// inPlay reports whether a hole is still open to a stream.
func (r *reviser) inPlay(f flow) bool {
	return slices.ContainsFunc(r.open, func(h site.Hole) bool {
		return slices.ContainsFunc(h.Openings(), func(o site.Opening) bool {
			k := f.Nearest(o.From.Plan())
			return o.Plan().Dist(f.Points[k].Plan()) < f.Widths[k]
		})
	})
}

// narrow draws back the near bank of a kept stream from what is newly built beside it, as when a bay's hole has moved.
func (r *reviser) narrow(f *flow) error {
	const step = 0.05 // m
	kept := f.Stream
	f.Points, f.Widths = slices.Clone(f.Points), slices.Clone(f.Widths)
	for i := range f.settled {
		left, right := kept.Banks(i)
		across, touched := left.Sub(right).Unit().Scale(step), ""
		for _, bank := range []*geom.Vec3{&left, &right} {
			across = across.Scale(-1)
			for name := inTheWay(r.added.built, bank.Plan(), leastBank); name != "" && left.Dist(right) > step; name = inTheWay(r.added.built, bank.Plan(), leastBank) {
				*bank, touched = bank.Add(across), name
			}
		}
		middle := left.Lerp(right, 0.5)
		over := inTheWay(r.added.built, middle.Plan(), leastBank)
		if touched != "" && left.Dist(right) < narrowestStream {
			over = touched
		}
		if over != "" {
			return refusal.OfLayout(fmt.Errorf("%s would stand in %s: move one of them, or remove the stream", over, f.ID))
		} else if touched != "" {
			f.Points[i], f.Widths[i] = site.Round2(middle.Plan()).At(f.Points[i].Y), site.Round(left.Dist(right))
		}
	}
	return nil
}
