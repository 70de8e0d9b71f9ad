package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// MillBerth is the room in metres that a water mill keeps from all else.
const MillBerth = 0.9

// Banks returns a mill in each place on the banks of some streams, with its wheel over the water. A rill
// is too small to turn one.
func Banks(mill site.Landmark, streams []site.Stream) (places []site.Landmark) {
	const setBack = 0.05 // m from the water's edge to its wall
	for _, s := range streams {
		for i := 0; i < len(s.Points) && !s.Rill(); i++ {
			left, right := s.Banks(i)
			for _, bank := range []geom.Vec3{left, right} {
				toWater := s.Points[i].Sub(bank).Plan().Unit()
				mill.Position = bank.Add(toWater.Scale(-mill.Size[0]/2 - setBack).At(landmark.MillFreeboard))
				mill.Heading = toWater.Angle()
				places = append(places, mill)
			}
		}
	}
	return places
}

// GroundUnder returns the least and the greatest height of the ground round a landmark's footprint, over its floor.
func GroundUnder(l site.Landmark, ground func(geom.Vec2) float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	outline := l.Footprint(0)
	for i := range outline {
		for _, p := range []geom.Vec2{outline[i], outline[i].Lerp(outline.Edge(i).B, 0.5)} {
			y := ground(p) - l.Position.Y
			low, high = min(low, y), max(high, y)
		}
	}
	return low, high
}

// LevelBank returns the place for a mill that is most nearly level with its floor, among those that are allowed.
// It reports false if none is level enough.
func LevelBank(mill site.Landmark, streams []site.Stream, ground func(geom.Vec2) float64, allowed func(site.Landmark) bool) (best site.Landmark, ok bool) {
	least := 1.0 // m
	for _, place := range Banks(mill, streams) {
		low, high := GroundUnder(place, ground)
		if off := max(high, -low); off < least && allowed(place) {
			best, least, ok = place, off, true
		}
	}
	return best, ok
}

// NaturalFloor returns the level at which a landmark's cut and fill would balance.
func NaturalFloor(l site.Landmark, ground func(geom.Vec2) float64) float64 {
	points, sum := append(l.Footprint(0), l.Position.Plan()), 0.0
	for _, p := range points {
		sum += ground(p)
	}
	return sum/float64(len(points)) + dimension.BedDepth
}
