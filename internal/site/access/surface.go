package access

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// A grade says what a surface is good for. Each includes those before it.
type grade int

const (
	impassable grade = iota
	passable         // a route may cross it
	gentle           // a ball may be played from it
	level            // play may start from it
)

const (
	rounding = 2 / site.StepsPerMetre // m that saving a course may add to a rise
	seam     = 0.012                  // m: a narrower gap between two surfaces is none (302.3)
)

// A surface is a flat, convex piece of the floor.
type surface struct {
	outline   geom.Polygon // counter-clockwise
	inward    []geom.Vec2  // the unit normal of each side
	bounds    geom.Rect
	centre    geom.Vec3
	gradient  geom.Vec2
	slope     float64 // the gradient's length, less what rounding may have added
	low, high float64
	green     bool
	grade     grade
	why       *Fault // it is impassable
}

func (f *Floor) addSurface(corners []geom.Vec3, green bool, why *Fault) {
	const sliver = 1e-8 // m²
	tile := hole.Tile{Vertices: corners}
	s := surface{outline: footprint.Hull(geom.Plan(corners)), centre: tile.Centre(), gradient: gradientOf(tile), green: green, why: why}
	if s.outline.Area() < sliver {
		return
	}
	for i, p := range s.outline {
		s.inward = append(s.inward, s.outline.Edge(i).B.Sub(p).Unit().Left())
	}
	s.bounds = geom.Bounds(s.outline...).Grow(seam)
	if s.low, s.high = levels(corners); s.high-s.low > rounding {
		s.slope = s.gradient.Len() * (1 - rounding/(s.high-s.low))
	}
	switch {
	case why != nil:
	case green && s.slope > GreenSlope:
		s.why = &Fault{Clause: GreenRouteClause, Cause: fmt.Errorf("the green slopes at %s, past the limit of 1:4", Ratio(s.slope))}
	case !green && s.slope > RampSlope:
		s.why = &Fault{Clause: RampSlopeClause, Cause: fmt.Errorf("the paving slopes at %s, past the limit of 1:12", Ratio(s.slope))}
	case s.slope > RunningSlope:
		s.grade = passable
	case s.slope > LevelSlope:
		s.grade = gentle
	default:
		s.grade = level
	}
	f.surfaces = append(f.surfaces, s)
}

// gradientOf returns the direction in which a tile rises fastest, as long as its slope.
func gradientOf(t hole.Tile) geom.Vec2 {
	const upright = 1e-6
	normal := t.Normal()
	return normal.Plan().Scale(-1 / max(math.Abs(normal.Y), upright)).Scale(math.Copysign(1, normal.Y))
}

// Ratio writes a slope as the standard does, such as "1:12". It rounds towards the steeper.
func Ratio(slope float64) string {
	const flattest, slack = 1000, 1e-6
	if slope < 1.0/flattest {
		return "level"
	}
	return fmt.Sprintf("1:%g", math.Floor(10/slope+slack)/10)
}

func (s *surface) heightAt(p geom.Vec2) float64 {
	return s.centre.Y + s.gradient.Dot(p.Sub(s.centre.Plan()))
}

// clip returns the part of a segment that is within a margin of each side of the surface (Cyrus and Beck 1978).
func (s *surface) clip(line geom.Segment, margin float64) interval {
	part := interval{0, 1}
	for i, corner := range s.outline {
		a, b := line.A.Sub(corner).Dot(s.inward[i])+margin, line.B.Sub(corner).Dot(s.inward[i])+margin
		switch {
		case a < 0 && b < 0:
			return interval{}
		case a < 0:
			part.from = max(part.from, a/(a-b))
		case b < 0:
			part.to = min(part.to, a/(a-b))
		}
	}
	return part
}

// withRisesLimited returns the surfaces, with those made impassable that rise too far with no landing.
func withRisesLimited(surfaces []surface) []surface {
	surfaces = slices.Clone(surfaces)
	limitRise(surfaces, RampSlope, GreenRise, GreenRouteClause)
	limitRise(surfaces, RunningSlope, RampRise, RampRiseClause)
	return surfaces
}

// limitRise finds each unbroken patch that is steeper than a slope, and closes it if it rises more than it may.
func limitRise(surfaces []surface, slope, mostRise float64, clause Clause) {
	var steep []*surface
	for i := range surfaces {
		if s := &surfaces[i]; s.grade != impassable && s.slope > slope {
			steep = append(steep, s)
		}
	}
	for len(steep) > 0 {
		patch, low, high := []*surface{steep[0]}, steep[0].low, steep[0].high
		steep = steep[1:]
		for i := 0; i < len(patch); i++ {
			steep = slices.DeleteFunc(steep, func(s *surface) bool {
				if !s.bounds.Overlaps(patch[i].bounds) || s.outline.Gap(patch[i].outline) > seam {
					return false
				}
				patch, low, high = append(patch, s), min(low, s.low), max(high, s.high)
				return true
			})
		}
		if high-low <= mostRise+rounding {
			continue
		}
		why := &Fault{Clause: clause, Cause: frame.Errorf("a slope steeper than %s rises %.2f, past the limit of %.2f",
			Ratio(slope), frame.Length(high-low), frame.Length(mostRise))}
		for _, s := range patch {
			s.grade, s.why = impassable, why
		}
	}
}
