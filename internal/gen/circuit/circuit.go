// Package circuit builds a layout on its land: it routes the walkways, solves the levels of the gate
// and the holes, and has each new hole fitted to the ground between the levels of its two ends.
package circuit

import (
	"context"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A Circuit is all that is walked or played on, and the landmarks, in world space.
type Circuit struct {
	Gate       site.Gate
	Holes      []site.Hole
	Walkways   []site.Walkway // one for each link, so any route comes after those of the circuit
	Bypasses   []site.Walkway
	Landmarks  []site.Landmark
	Accessible int // how many holes, from the first
}

// A builder holds the inputs of Build.
type builder struct {
	*layout.Layout
	stakes  layout.Stakeout
	ground  *terrain.Field
	water   *site.Features // that a local revision keeps
	toWorld geom.Motion
	datum   float64 // the designer's level of the world's origin
	// resettled is set if a revision has changed the land, and nothing else.
	resettled bool
}

// Build makes the circuit of a layout on the natural ground.
func Build(ctx context.Context, l *layout.Layout, stakes layout.Stakeout, natural *terrain.Field) (Circuit, error) {
	f := stakes.Plot.Frame()
	b := builder{Layout: l, stakes: stakes, ground: natural, toWorld: f.LayoutToWorld(), datum: f.OriginInLayout().Y}
	b.resettled, b.water = b.resettles(), b.keptWater()
	ways, err := b.routeWays(ctx)
	if err != nil {
		return Circuit{}, err
	}
	stands, err := b.newStands(ctx, ways)
	if err != nil {
		return Circuit{}, err
	}
	solved, exits, err := b.solveLevels(ctx, stands, ways)
	if err == nil && slices.ContainsFunc(stands, func(s stand) bool { return s.plan != nil }) {
		// A hole may take less than it was asked to, so the levels are solved again for the holes as they are.
		if err = b.fitHoles(ctx, stands, ways, solved, exits); err == nil {
			solved, _, err = b.solveLevels(ctx, stands, ways)
		}
	}
	if err != nil {
		return Circuit{}, err
	}
	c := Circuit{Gate: stakes.Gate, Accessible: l.Accessible}
	if !b.Local {
		c.Gate.Position.Y = site.Round(solved[0])
	}
	for i, s := range stands {
		if b.Local && b.Slots[i].Kept {
			h, bypasses := b.keptHole(i)
			c.Holes, c.Bypasses = append(c.Holes, h), append(c.Bypasses, bypasses...)
			continue
		}
		c.Holes = append(c.Holes, s.placed(i+1, solved[i+1]))
		for _, w := range s.bypasses {
			c.Bypasses = append(c.Bypasses, w.Moved(geom.Motion{}, solved[i+1]-s.base).Joining(i+1, i+1))
		}
	}
	c.Landmarks = b.landmarks(c.Holes)
	c.Walkways, err = b.buildWays(ways, stands, solved)
	c.cutKerbs()
	return c, err
}

// cutKerbs lowers the rails of the accessible holes wherever a way meets them, and those of no others.
func (c Circuit) cutKerbs() {
	ways := slices.Concat(c.Walkways, c.Bypasses)
	for i, h := range c.Holes {
		if c.Holes[i].Kerbs = nil; i < c.Accessible {
			c.Holes[i] = h.WithKerbs(ways)
		}
	}
}

// placeOf is the motion that takes slot i to the world.
func (b builder) placeOf(i int) geom.Motion {
	place := b.Packed.Places[i]
	return geom.Motion{Turn: place.Turn, Shift: b.toWorld.Apply(place.Shift)}
}

func (b builder) tooSteep(link int) error {
	name := b.LinkName(link)
	if b.LinkAccessible(link) {
		return refusal.OfLayout(fmt.Errorf("%s has too little room to climb at a wheelchair's slope", name))
	}
	if b.LinkStepFree(link) {
		return refusal.OfLayout(b.Blame("step_free", "%s has too little room for a ramp: lower step_free, "+
			"put holes with a raised tee or cup later, or choose gentler land", name))
	}
	return refusal.OfLayout(fmt.Errorf("%s has too little room for its stairs: choose gentler land, a larger site or a wider spacing, "+
		"or free the levels of pinned holes", name))
}
