package course

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/levels"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/sim/route"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// toWorld is the motion that takes the layout frame to the world.
func (s Site) toWorld() geom.Motion { return geom.Motion{Shift: s.worldInLayout().Scale(-1)} }

// placeOf is the motion that takes slot i to the world.
func (l *layout) placeOf(i int, site Site) geom.Motion {
	return geom.Motion{Turn: l.Places[i].Turn, Shift: site.toWorld().Apply(l.Places[i].Shift)}
}

// stakeOut sets the course's site and gate, and with them the world's origin.
func (j *job) stakeOut(l *layout) error {
	c, bounds := j.course, geom.Bounds(l.Boundary...)
	centre := tidy2(bounds.Centre())
	if c.Size = [2]float64{tidy(bounds.Size().X), tidy(bounds.Size().Z)}; max(c.Size[0], c.Size[1]) > maxSiteSide {
		return fmt.Errorf("the holes need a site of %.0fx%.0f m, past the limit of %d m a side", c.Size[0], c.Size[1], maxSiteSide)
	}
	c.Site = Site{Origin: [3]float64{centre.X, -centre.Z + 0, 0}, North: l.north} // adding 0 turns -0 into 0
	if j.recipe.Terrain.Heightmap != "" {
		c.Site.Origin[2] = math.Round(l.land.Eval2(centre.X, centre.Z)) + 0
	}
	inWorld := func(area geom.Polygon) geom.Polygon { return each(area.Moved(c.Site.toWorld()), tidy2) }
	c.Site.Boundary, c.Site.KeepClear = inWorld(l.Boundary), each(l.keepClear, inWorld)
	if l.gate != nil {
		c.Gate = l.gate.shifted(c.Site.toWorld().Shift)
		c.Gate.Position.Y = tidy(c.Gate.Position.Y - c.Site.Origin[2])
	} else {
		c.Gate = newGate(geom.Motion{Turn: l.Gate.Turn, Shift: c.Site.toWorld().Apply(l.Gate.Shift)}, l.kioskSide)
	}
	return nil
}

// settle routes the walkways, solves the heights of the gate and the holes, and builds them all.
func (j *job) settle(l *layout) error {
	c := j.course
	ways, err := j.routeWays(l)
	if err != nil {
		return err
	}
	stops := j.levelStops(l)
	links := make([]levels.Link, len(ways))
	for i, w := range ways {
		// Stairs early in the round shut a wheelchair out of all the holes after them.
		weight := 1 + 3/float64(1+i*i)
		links[i] = w.link(stops[i].Fixed && stops[(i+1)%len(stops)].Fixed, weight)
	}
	solved, err := levels.Solve(j.ctx, stops, links)
	if steep := new(levels.Error); errors.As(err, &steep) {
		return j.tooSteep(steep.Link, len(l.slots))
	} else if err != nil {
		return err
	}
	c.Gate.Position.Y = tidy(solved[0])
	for i, s := range l.slots {
		place, lift := l.placeOf(i, c.Site), solved[i+1]-s.access.Base
		h := Hole{Number: i + 1, Hole: tidyHole(s.hole.Moved(place, lift))}
		if h.Line = each(s.line, func(p geom.Vec3) geom.Vec3 { return place.Apply(p.Plan()).At(p.Y + lift) }); h.Line == nil {
			h.Line = route.Line(h.Hole)
		}
		h.Line = each(h.Line, tidy3)
		c.Holes = append(c.Holes, h)
		if s.access.Bypass != nil {
			c.Bypasses = append(c.Bypasses, newWalkway(i+1, i+1, s.access.Bypass.Moved(place, lift)))
		}
	}
	return j.buildWays(ways, stops, solved)
}

func (j *job) tooSteep(link, holes int) error {
	if j.stepFree(link, holes) {
		return ruleError{j.recipe.fault("step_free", "%s has too little room for a ramp: lower step_free, "+
			"put holes with a raised tee or cup later, or choose gentler land", wayName(link, holes))}
	}
	return ruleError{fmt.Errorf("%s has too little room for its stairs: choose gentler land, a larger site or a wider spacing, "+
		"or free the levels of pinned holes", wayName(link, holes))}
}

// levelStops gives the gate and each hole the level that the ground suggests, and the price of
// the earthworks at any other.
func (j *job) levelStops(l *layout) []levels.Stop {
	c := j.course
	keep := !l.resettles(c)
	stops := []levels.Stop{j.earthworks(c.Gate.outline(), dimension.PavingDepth)}
	if l.gate != nil && keep {
		stops[0] = levels.Stop{Natural: c.Gate.Position.Y, Fixed: true}
	}
	for i, s := range l.slots {
		pinned := slices.ContainsFunc(j.recipe.Pins, func(pin PinRecipe) bool { return pin.Hole == i+1 && pin.Level != nil })
		if s.level != nil && (keep || pinned) {
			stops = append(stops, levels.Stop{Natural: *s.level - c.Site.Origin[2], Fixed: true})
		} else {
			stops = append(stops, j.earthworks(footprint.Moved(s.access.Piece.Outline, l.placeOf(i, c.Site)), dimension.PadDepth))
		}
	}
	return stops
}

// earthworks prices the levels of something that stands a depth above its pad.
func (j *job) earthworks(outline []geom.Polygon, depth float64) levels.Stop {
	const (
		mostSamples = 48
		verge       = 8.0 // m² of pad round the outline
		price       = 0.4 // for each m³, against the costs of climbing
		bankShare   = 1.5 // the banks' volume over the pad's, at a depth of a metre
	)
	var heights []float64
	area, sum := verge, 0.0
	corners := slices.Concat(outline...)
	for i := 0; i < len(corners); i += 1 + len(corners)/mostSamples {
		heights = append(heights, j.course.Ground.At(corners[i])+depth)
		sum += heights[len(heights)-1]
	}
	for _, part := range outline {
		area += math.Abs(part.Area())
	}
	natural := math.Round(sum/float64(len(heights))/levels.Step) * levels.Step
	return levels.Stop{Natural: natural, Cost: func(level float64) (cost float64) {
		for _, y := range heights {
			d := math.Abs(level - y)
			cost += d * (1 + bankShare*d)
		}
		return price * area * cost / float64(len(heights))
	}}
}

func newWalkway(from, to int, r site.Walkway) Walkway {
	w := Walkway{From: from, To: to, Points: each(r.Points, tidy3), Left: each(r.Left, tidy2), Right: each(r.Right, tidy2)}
	for _, s := range r.Spans {
		w.Spans = append(w.Spans, Span(s))
	}
	return w
}

func (w Walkway) ribbon() site.Walkway {
	r := site.Walkway{Points: w.Points, Left: w.Left, Right: w.Right}
	for _, s := range w.Spans {
		r.Spans = append(r.Spans, site.Span(s))
	}
	return r
}
