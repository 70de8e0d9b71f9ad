// Package circuit builds a layout on its land: it routes the walkways, and solves the levels of the
// gate and the holes.
package circuit

import (
	"context"
	"errors"
	"fmt"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/sim/route"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A Circuit is all that is walked or played on, in world space.
type Circuit struct {
	Gate     site.Gate
	Holes    []site.Hole
	Walkways []site.Walkway
	Bypasses []site.Walkway
}

// A builder holds the inputs of Build.
type builder struct {
	*layout.Layout
	stakes  layout.Stakeout
	ground  *terrain.Field
	toWorld geom.Motion
	datum   float64 // the designer's level of the world's origin
}

// Build makes the circuit of a layout on the natural ground.
func Build(ctx context.Context, l *layout.Layout, stakes layout.Stakeout, natural *terrain.Field) (Circuit, error) {
	f := stakes.Plot.Frame()
	b := builder{Layout: l, stakes: stakes, ground: natural, toWorld: f.LayoutToWorld(), datum: f.OriginInLayout().Y}
	ways, err := b.routeWays(ctx)
	if err != nil {
		return Circuit{}, err
	}
	stops := b.levelStops()
	links := make([]levels.Link, len(ways))
	for i, w := range ways {
		// Stairs early in the round shut a wheelchair out of all the holes after them.
		weight := 1 + 3/float64(1+i*i)
		links[i] = w.link(stops[i].Fixed && stops[(i+1)%len(stops)].Fixed, weight)
	}
	solved, err := levels.Solve(ctx, stops, links)
	if steep, ok := errors.AsType[*levels.Error](err); ok {
		return Circuit{}, b.tooSteep(steep.Link)
	} else if err != nil {
		return Circuit{}, err
	}
	c := Circuit{Gate: stakes.Gate}
	c.Gate.Position.Y = site.Round(solved[0])
	for i, s := range l.Slots {
		place, lift := b.placeOf(i), solved[i+1]-s.Access.Base
		c.Holes = append(c.Holes, placedHole(i+1, s, place, lift))
		if s.Access.Bypass != nil {
			c.Bypasses = append(c.Bypasses, s.Access.Bypass.Moved(place, lift).Joining(i+1, i+1))
		}
	}
	c.Walkways, err = b.buildWays(ways, stops, solved)
	return c, err
}

// placeOf is the motion that takes slot i to the world.
func (b builder) placeOf(i int) geom.Motion {
	place := b.Packed.Places[i]
	return geom.Motion{Turn: place.Turn, Shift: b.toWorld.Apply(place.Shift)}
}

func placedHole(number int, s layout.Slot, place geom.Motion, lift float64) site.Hole {
	h := rounded(s.Hole.Moved(place, lift))
	line := lists.Map(s.Line, func(p geom.Vec3) geom.Vec3 { return place.Apply(p.Plan()).At(p.Y + lift) })
	if line == nil {
		line = route.Line(h)
	}
	return site.Hole{Number: number, Hole: h, Line: site.RoundLine(line)}
}

// rounded rounds the coordinates of a hole that is the caller's own copy.
func rounded(h hole.Hole) hole.Hole {
	h.Tee, h.Cup = site.Round3(h.Tee), site.Round3(h.Cup)
	for i := range h.Tiles {
		h.Tiles[i].Vertices = site.RoundLine(h.Tiles[i].Vertices)
	}
	for i := range h.Objects {
		o := &h.Objects[i]
		o.Outline = site.RoundLine(o.Outline)
		for k := range o.Faces {
			o.Faces[k].Vertices = site.RoundLine(o.Faces[k].Vertices)
		}
	}
	return h
}

func (b builder) tooSteep(link int) error {
	name := site.WayName(link, len(b.Slots))
	if b.LinkStepFree(link) {
		return refusal.OfLayout(b.Blame("step_free", "%s has too little room for a ramp: lower step_free, "+
			"put holes with a raised tee or cup later, or choose gentler land", name))
	}
	return refusal.OfLayout(fmt.Errorf("%s has too little room for its stairs: choose gentler land, a larger site or a wider spacing, "+
		"or free the levels of pinned holes", name))
}
