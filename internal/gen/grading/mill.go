package grading

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// A water mill is stood last of all, since only then is it known where the water lies, and at what level.
const (
	deepestMillCut = 1.0 // m
	tallestFooting = 1.2 // m from its floor down to the ground
)

// standMills gives each mill the best stretch of bank that is free, and leaves out any that finds none.
// The base is the course that is revised, if its ground is kept.
func (g *grader) standMills(base *site.Course) {
	for _, mill := range g.options.Mills {
		c := g.Course(g.stakes)
		b := banks{&c, c.Features()}
		if stood, ok := b.best(mill); ok {
			g.Landmarks = append(slices.Clone(g.Landmarks), stood)
			g.Landmarks = (site.Course{Landmarks: g.Landmarks}).After(base).Landmarks
			g.cutFor(stood)
		}
	}
}

// banks are the edges of a graded course's streams.
type banks struct {
	*site.Course
	built *site.Features
}

func (b banks) best(mill site.Landmark) (best site.Landmark, ok bool) {
	if mill.ID != "" {
		if kept, cost := b.tried(mill.Moved(b.Site.Frame().LayoutToWorld(), 0)); !math.IsInf(cost, 1) {
			return kept, true
		}
	}
	least := math.Inf(1)
	for _, place := range landmarks.Banks(mill, b.Streams) {
		if stood, cost := b.tried(place); cost < least {
			best, least = stood, cost
		}
	}
	return best, !math.IsInf(least, 1)
}

// tried returns a mill at the level that the water gives it, and how bad its place is, in metres from
// the holes. That is infinite where it can't stand.
func (b banks) tried(mill site.Landmark) (site.Landmark, float64) {
	const cutPrice, crowdingPrice, apart = 4.0, 0.7, 12.0 // for each metre; for each metre that it lacks of that many from another landmark
	level, wet := b.waterAtWheel(mill)
	mill.Position.Y = level + landmark.MillFreeboard
	mill = mill.Rounded()
	if !wet || !b.free(mill) {
		return mill, math.Inf(1)
	}
	low, high := landmarks.GroundUnder(mill, b.Ground.At)
	if high > deepestMillCut || low < -tallestFooting {
		return mill, math.Inf(1)
	}
	cost := b.fromHoles(mill) + cutPrice*max(high, 0)
	for _, other := range b.Landmarks {
		cost += crowdingPrice * max(apart-other.Position.Dist(mill.Position), 0)
	}
	return mill, cost
}

// waterAtWheel returns the level of the water under the middle of a mill's wheel, and whether there is
// water under all of it, with no fall.
func (b banks) waterAtWheel(mill site.Landmark) (level float64, wet bool) {
	const out, along, calm = 0.45, 0.7, 0.2 // m from the wall; to each side; of fall there
	at := func(z float64) (float64, bool) {
		return b.built.WaterAt(mill.Place().Apply(geom.Vec2{X: mill.Size[0]/2 + out, Z: z}))
	}
	level, wet = at(0)
	for _, z := range []float64{-along, along} {
		beside, found := at(z)
		wet = wet && found && math.Abs(beside-level) < calm
	}
	return level, wet
}

// free reports whether a mill has dry ground to itself, well inside the site.
func (b banks) free(mill site.Landmark) bool {
	const wading = 0.3 // m by which a bend of its stream may come under its wall
	whole, dry := []geom.Polygon{mill.Footprint(0), mill.Wheel()}, mill.Footprint(-wading)
	if slices.ContainsFunc(whole[0], func(p geom.Vec2) bool { return b.Site.Boundary.Dist(p) > -dimension.EdgeClearance }) {
		return false
	}
	for f := range b.built.Near(footprint.Bounds(whole).Grow(landmarks.MillBerth), site.Taken) {
		if f.Kind == site.StreamKind {
			if f.Outline.Gap(dry) == 0 {
				return false
			}
		} else if berth := landmarks.MillBerth + f.Margin; footprint.Gap(whole, []geom.Polygon{f.Outline}, berth) < berth {
			return false
		}
	}
	return true
}

// fromHoles returns how far a mill is from its own hole, or from the nearest if it has none.
func (b banks) fromHoles(mill site.Landmark) float64 {
	least := math.Inf(1)
	for _, h := range b.Holes {
		if mill.Hole == 0 || mill.Hole == h.Number {
			least = footprint.Gap(h.Outline(), []geom.Polygon{{mill.Position.Plan()}}, least)
		}
	}
	return least
}

// cutFor lowers the ground to a mill's floor, and less and less out to its berth.
func (g *grader) cutFor(mill site.Landmark) {
	ground, outline, bed := g.Ground, mill.Footprint(0), mill.Position.Y-dimension.BedDepth
	near := geom.Bounds(outline...).Grow(landmarks.MillBerth)
	for i, h := range ground.Heights {
		if p := ground.Point(i%ground.Cols, i/ground.Cols); near.Contains(p) && float64(h) > bed {
			cut := (float64(h) - bed) * (1 - ease.Between(outline.Dist(p), 0, landmarks.MillBerth))
			ground.Heights[i] = float32(math.Round((float64(h)-cut)*1000) / 1000)
			g.Cut += cut * ground.Cell * ground.Cell
		}
	}
}
