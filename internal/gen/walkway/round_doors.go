package walkway

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// tryOpen is try, where a ball may also be played from the walkways. It keeps only the doors from which that can be done.
// If the likeliest two won't do, it has their fault, and all its doors with those first.
func (c *chairSurvey) tryOpen(paths []site.Walkway) trial {
	t := c.try(paths)
	if paths == nil || len(t.Faults) != 1 || t.Faults[0].Clause != access.ReachClause {
		return t
	}
	if t = c.withDoors(t); !t.hasDoors() {
		return t
	}
	t.stray = t.Reach.Beyond
	entrances, exits := byReach(t.entrances, t.stray), byReach(t.exits, t.stray)
	in, out := entrances[0], exits[0]
	if t.Report = c.playFrom(paths, in, out); t.Faults != nil {
		t.entrances, t.exits, t.fault = entrances, exits, &t.Faults[0]
		return t
	}
	t.entrances = slices.DeleteFunc(t.entrances, func(d door) bool { return d != in && c.playFrom(paths, d, out).Faults != nil })
	t.exits = slices.DeleteFunc(t.exits, func(d door) bool { return d != out && c.playFrom(paths, in, d).Faults != nil })
	t.fault = nil
	return t
}

// byReach returns some doors in order of how many of some balls can be played from a walkway there, the most first.
func byReach(doors []door, balls []geom.Vec3) []door {
	const reach = 1.25 // m from the middle of the door
	return mostFirst(doors, func(d door) int { return within(balls, []geom.Vec2{d.At, d.At}, reach) })
}

// playFrom measures the hole with some paths, and walkways at two doors. One that turns at once leaves more out of
// reach on its outer side, so each is tried both ways. The report is the first that has a fault, if any has.
func (c *chairSurvey) playFrom(paths []site.Walkway, in, out door) (r access.Report) {
	const apart = 3.5 // m between doors that have no ball in common
	sides := [][2]float64{{1, 1}, {-1, -1}}
	if in.At.Dist(out.At) < apart {
		sides = append(sides, [2]float64{1, -1}, [2]float64{-1, 1})
	}
	paved := outlines(paths)
	for _, side := range sides {
		f := c.floor(paths, c.kerb(in), c.kerb(out))
		for i, d := range []door{in, out} {
			if w := c.turningFrom(d, side[i], paved); w != nil {
				f.AddWay(*w)
			}
		}
		if r = f.Survey(footingOn(paths[0])).Play(site.Hole{Hole: c.Hole}); r.Faults != nil {
			break
		}
	}
	return r
}

// turningFrom returns the start of a walkway that turns from a door as far as some paving lets it, to the left
// for a side of 1 and to the right for -1. It is nil if there is no room for any.
func (c *chairSurvey) turningFrom(d door, side float64, paved []geom.Polygon) *site.Walkway {
	corner := d.At.Add(d.Out().Scale(routeGauge.stub))
	for _, turn := range []float64{math.Pi / 2, math.Pi / 4, math.Pi / 8, 0} {
		curve, ok := routeGauge.round([]geom.Vec2{d.At, corner, corner.Add(d.Out().Rotate(side * turn).Scale(access.Landing))}, 1)
		if !ok {
			continue
		}
		if w := c.paved(curve, d.height, d.height); w != nil && footprint.Gap([]geom.Polygon{w.Outline()}, paved, dimension.RailWidth) > 0 {
			return w
		}
	}
	return nil
}
