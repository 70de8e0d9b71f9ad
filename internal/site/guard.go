package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// GuardKind is the kind of the features of a guard.
const GuardKind = "guard"

const (
	guardStride = 0.1 // m between the places at which an edge is tried
	// guardFrom is a little under the limit, so that no drop between two of those places is missed.
	guardFrom    = dimension.GuardedDrop - 0.05
	guardOverrun = 4     // strides that a guard runs on past its drop
	guardGap     = 10    // strides: guards that would end nearer each other than this are one
	guardSetIn   = 0.045 // m from the edge of paving
)

// A Guard is a railing along a drop, where no span has a handrail. Like the fence it follows from the
// rest of the course, and is not saved.
type Guard struct {
	Of   string      // the id of what it guards
	Foot []geom.Vec3 // its line, at the level that people stand on
	// Planted says that its posts stand in the ground, with nothing built under them.
	Planted bool
}

// A brink is a place on the edge of where people stand.
type brink struct {
	at  geom.Vec3
	out geom.Vec2
}

// A rim is an unbroken row of brinks.
type rim struct {
	of      string
	brinks  []brink
	setOut  float64 // m from the edge to a guard
	planted bool
}

// add carries the rim on along an edge, whose outside is to its right.
func (r *rim) add(from, to geom.Vec3) {
	length := from.Plan().Dist(to.Plan())
	for k, n := 0.5, math.Ceil(length/guardStride); k < n; k++ {
		r.brinks = append(r.brinks, brink{from.Lerp(to, k/n), from.Sub(to).Plan().Unit().Left()})
	}
}

// Guards returns the railings of the greens, the ways, the forecourt and the approach.
func (c *Course) Guards() []Guard {
	return c.guards((&Course{Gate: c.Gate, Holes: c.Holes, Walkways: c.Walkways, Bypasses: c.Bypasses, Routes: c.Routes, Landmarks: c.Landmarks}).Features())
}

func (c *Course) guards(built *Features) []Guard {
	rims := c.entranceRims()
	for _, h := range c.Holes {
		rims = append(rims, h.rims()...)
	}
	for id, w := range c.NamedWays() {
		rims = append(rims, w.rims(id)...)
	}
	found := make([][]Guard, len(rims))
	parallel.Each(len(rims), func(k int) {
		r := rims[k]
		needed := make([]bool, len(r.brinks))
		for i, b := range r.brinks {
			needed[i] = built.DropBeside(c.Ground, b.at, b.out) > guardFrom
		}
		if slices.Contains(needed, true) {
			found[k] = r.guards(needed, built)
		}
	})
	return slices.Concat(found...)
}

// guards covers the brinks that need it, and runs on a little, but never into a way.
func (r rim) guards(needed []bool, built *Features) (all []Guard) {
	const aside, above = 0.012, 0.02 // m that a railing may stray from the edge
	var line []geom.Vec3
	wanted, holds := widened(needed), false
	end := func() {
		if holds && len(line) > 1 {
			all = append(all, Guard{Of: r.of, Foot: simplified(line, aside, above), Planted: r.planted})
		}
		line, holds = nil, false
	}
	for i, b := range r.brinks {
		foot := b.at.Add(b.out.Scale(r.setOut).At(0))
		if !wanted[i] || built.InTheWay(foot, r.of) {
			end()
			continue
		}
		line, holds = append(line, foot), holds || needed[i]
	}
	end()
	return all
}

// widened marks the overrun on each side of what is needed, and the short gaps between.
func widened(needed []bool) []bool {
	wanted, last := make([]bool, len(needed)), math.MinInt/2
	for i, need := range needed {
		if !need {
			continue
		}
		from := max(i-guardOverrun, 0)
		if i-last <= guardGap+2*guardOverrun {
			from = last
		}
		for k := from; k <= min(i+guardOverrun, len(needed)-1); k++ {
			wanted[k] = true
		}
		last = i
	}
	return wanted
}

func (g Guard) appendFeatures(all []Feature) []Feature {
	const radius, depth = 0.08, 0.15 // m, of its top rail
	up := geom.Vec3{Y: dimension.HandrailHeight}
	for i, p := range g.Foot[1:] {
		rail := Feature{ID: g.Of, Kind: GuardKind, Name: "a guard", Use: Overhead, Margin: radius, Depth: depth}.roofed(g.Foot[i].Add(up), p.Add(up))
		under := rail
		under.Use, under.Depth = Unplanted, 0
		all = append(all, rail, under)
	}
	return all
}
