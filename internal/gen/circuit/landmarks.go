package circuit

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// landmarks stands each landmark with its finished hole.
func (b builder) landmarks(holes []site.Hole) (all []site.Landmark) {
	for i, s := range b.Slots {
		if s.Landmark == nil {
			continue
		}
		l, kept := s.Landmark.Moved(b.placeOf(i), -b.datum), s.Kept && !b.resettled
		if kept && b.Local {
			l, kept = b.keptLandmark(l)
		}
		switch {
		case kept && b.Local:
			all = append(all, l)
			continue
		case l.Through:
			doorway := l.Place().Apply(geom.Vec2{Z: l.Size[1] / 2})
			l.Position.Y = laneLevel(holes[i], doorway)
		case !kept || l.ID == "":
			l.Position.Y = b.floorBeside(holes[i], l)
		}
		all = append(all, l.Rounded())
	}
	for _, l := range b.Standing {
		if l = l.Moved(b.toWorld, -b.datum); b.resettled || b.Base == nil {
			l.Position.Y = landmarks.NaturalFloor(l, b.ground.At)
		}
		if l = l.Rounded(); b.Local {
			l, _ = b.keptLandmark(l)
		}
		all = append(all, l)
	}
	if b.Local {
		b.inBaseOrder(all)
	}
	return (site.Course{Landmarks: all}).After(b.Base).Landmarks
}

// floorBeside returns the level of a landmark beside a hole: that of the land, as far as it stays in
// touch with the lane.
func (b builder) floorBeside(h site.Hole, l site.Landmark) float64 {
	const below, above = 0.5, 0.8 // m
	return min(max(landmarks.NaturalFloor(l, b.ground.At), holeshape.Lowest(h.Hole)-below), laneLevel(h, l.Position.Plan())+above)
}

// laneLevel returns the height of a hole at a point, or else at its nearest corner.
func laneLevel(h site.Hole, p geom.Vec2) (level float64) {
	const seam = 0.001 // m
	least := math.Inf(1)
	for _, t := range h.Tiles {
		if geom.Plan(t.Vertices).Dist(p) < seam {
			return t.HeightAt(p)
		}
		for _, v := range t.Vertices {
			if d := v.Plan().Dist(p); d < least {
				level, least = v.Y, d
			}
		}
	}
	return level
}
