package scene

import (
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/focus"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// holeAlone returns a course of one hole, its sign, its landmark, and the land and planting round it, all
// where they stand in the whole. Scripts find its sign as sign_01, so its things are numbered afresh.
func holeAlone(c *site.Course, number int) (*site.Course, error) {
	const margin = 3.0 // m
	index := slices.IndexFunc(c.Holes, func(h site.Hole) bool { return h.Number == number })
	if index < 0 {
		return nil, fmt.Errorf("there is no hole %d; the course has holes 1 to %d", number, len(c.Holes))
	}
	alone := *c
	if c.Focus != nil { // its land is measured afresh, and it keeps its look
		alone.Focus = &site.Focus{Numbers: c.Focus.Numbers}
	}
	alone.Holes, alone.Gate, alone.Walkways, alone.Bypasses, alone.Routes = c.Holes[index:index+1], site.Gate{}, nil, nil, nil
	alone.Retained = site.Retained{}
	alone.Landmarks = without(c.Landmarks, func(l site.Landmark) bool { return l.Hole != number })
	area := geom.Bounds(slices.Concat(focus.Footprints(focus.Built(&alone))...)...).Grow(margin)
	for _, l := range alone.Landmarks {
		area = area.Union(geom.Bounds(l.Footprint(margin)...))
	}
	for _, p := range c.Props {
		if p.Kind == prop.Sign && p.Hole == number {
			area = area.Union(geom.Bounds(p.Position.Plan()).Grow(1))
		}
	}
	alone.Ground = c.Ground.Crop(area)
	outside := func(p geom.Vec3) bool { return !area.Contains(p.Plan()) }
	alone.Bypasses = without(c.Bypasses, func(w site.Walkway) bool { return w.From != number })
	alone.Walls = without(c.Walls, func(w site.Wall) bool { return slices.ContainsFunc(w.Top, outside) })
	alone.Plants = without(c.Plants, func(p site.Plant) bool { return outside(p.Position) })
	alone.Props = without(c.Props, func(p site.Prop) bool { return outside(p.Position) || p.Kind == prop.Sign && p.Hole != number })
	return new(alone.Renumbered()), nil
}

func without[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}
