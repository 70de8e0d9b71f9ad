package formation

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

const (
	faceWidth    = 1.3   // m in plan, from the foot of a scarp to its brow
	steepestLawn = 0.135 // of the open ground, so that holes can stand on it
)

// A crag is a mass of rock that stands on the land.
type crag struct {
	at             geom.Vec2
	radius, height float64   // m
	long           geom.Vec2 // the direction in which it is stretched
	top            float64   // the share of its radius that is level: 0 for a peak, more for a butte
}

func (d dice) crag(at geom.Vec2, radius, height, top float64) crag {
	return crag{at, radius, height, geom.Vec2{X: 1}.Rotate(d.between(0, math.Pi)), top}
}

// rise returns the height of the tallest of some crags at p.
func (s *shaper) rise(crags []crag, p geom.Vec2) (height float64) {
	const (
		stretch = 1.2
		tier    = 3.2 // m from one ledge to the next
	)
	for _, c := range crags {
		from := p.Sub(c.at)
		if from.Dot(from) > 3*c.radius*c.radius {
			continue
		}
		away := geom.Vec2{X: from.Dot(c.long) / stretch, Z: from.Cross(c.long) * stretch}.Len() / c.radius
		up := 1 - away*(1+0.3*s.bent(p, c.radius))
		if up <= 0 {
			continue
		}
		// Ridged noise cuts gullies between buttresses. It fades at the foot, which so stays where the plan has it.
		up *= 1 - 0.75*math.Abs(s.rough(p, 1.3*c.radius))*min(2*away, 1)
		up = min(up/(1-c.top), 1+0.1*up)
		tiers := max(math.Round(c.height/tier), 1)
		ledged := stair(up*tiers+0.3, 0.55) / tiers
		height = max(height, c.height*lerp(up, ledged, 0.65*ease.Between(up, 0, 0.08)*(1-ease.Between(up, 0.75, 1))))
	}
	return height
}

// stair is x as level treads at the whole numbers. The riser between two takes a share of the way.
func stair(x, riser float64) float64 {
	whole := math.Floor(x)
	return whole + ease.Between(x-whole, 0.5-riser/2, 0.5+riser/2)
}

// besideGate returns a point for a valley to make for, some share of the site's radius to the left of the gate.
func (s *shaper) besideGate(share float64) geom.Vec2 {
	return s.Gate.Add(s.axis.Left().Scale(share * s.radius))
}

// place returns a point about some way in from the outline, in a direction from the centre.
func (s *shaper) place(towards geom.Vec2, in float64) geom.Vec2 {
	rim := s.rim(towards)
	return rim.Sub(towards.Scale(min(in, rim.Dist(s.centre))))
}
