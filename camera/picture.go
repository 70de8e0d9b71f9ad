package camera

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

// What a picture costs.
const (
	loomCost       = 26.0  // if all of it is something tall and near
	walledCost     = 110.0 // and as much again as this, by the square of the share
	bareCost       = 0.35  // with nothing in its foreground
	skylessCost    = 1.6   // with no sky along its top
	lowGazeCost    = 0.9   // with the horizon in its top quarter, or above it
	steepCost      = 4.0   // for each radian lower still
	emptyCost      = 6.0   // with no subject
	deadEndCost    = 14.0  // and with a cliff or a thicket in its place
	croppedCost    = 1.3   // with the top cut off a landmark
	outwardCost    = 0.6   // looking straight away from the course
	wholeSightGain = 0.5   // with a landmark whole
)

// halo is the distance from a subject within which nothing counts as hiding it.
const halo = 0.3 // m

// A viewfinder judges pictures of a site.
type viewfinder struct {
	*volume
	lens
	middle geom.Vec3 // of the course
}

// picture returns the cost of the view from a station, which is meant to show some marks. What looms counts by a share.
func (f *viewfinder) picture(s station, marks []geom.Vec3, looms float64) float64 {
	v := f.view(s)
	loom, foreground := f.nearField(&v)
	cost := looms*loom*(loomCost+walledCost*loom) + bareCost*(1-foreground)

	cost += skylessCost * (1 - f.skyShare(&v))
	below := f.horizonPitch() - s.pitch
	cost += lowGazeCost*ease.Between(below, -1*deg, 1*deg) + steepCost*max(below, 0)

	whole, cropped := f.landmarks(&v)
	lack := max(1-f.shown(&v, marks)-whole*whole, 0)
	if lack > 0.5 {
		cost += deadEndCost * (2*lack - 1) * looms * f.deadEnd(&v)
	}
	cost += emptyCost*lack*lack + croppedCost*cropped*looms - wholeSightGain*min(whole, 1)
	return cost + outwardCost*(1-v.forward.Plan().Unit().Dot(f.middle.Sub(s.eye).Plan().Unit()))/2
}

// nearField casts a fan of short rays. It returns the share of the picture that is filled by what is
// tall and near, and how much there is, from 0 to 1, of a foreground that frames it.
func (f *viewfinder) nearField(v *view) (loom, foreground float64) {
	const (
		harmless, overwhelming = 5.0, 1.4  // m away
		underfoot, atEyeLevel  = 0.9, 0.05 // m from a thing's top up to the eye
		sheerShare             = 0.55
	)
	depths := [...]float64{0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.3, 2.6, 2.95, 3.35, 3.8, 4.3}
	columns := [...][2]float64{{-0.92, 0.6}, {-0.69, 0.8}, {-0.46, 1}, {-0.23, 1.3}, {0, 1.4}, {0.23, 1.3}, {0.46, 1}, {0.69, 0.8}, {0.92, 0.6}}
	rows := [...][2]float64{{-0.8, 0.8}, {-0.3, 1.3}, {0.2, 1.2}, {0.75, 0.7}} // each a place and a weight
	// A longer lens makes a thing loom from farther away.
	stretch := math.Sqrt(max(math.Tan(usualFieldOfView/2)/float64(f.lens), 1))
	for _, row := range rows {
		for _, column := range columns {
			ray := v.ray(column[0], row[0]).Scale(stretch)
			for _, depth := range depths {
				m, top := f.at(v.eye.Add(ray.Scale(depth)))
				if m == air {
					continue
				}
				near := min((harmless-depth)/(harmless-overwhelming), 1)
				weight := near * near * (1 - ease.Between(v.eye.Y-top, atEyeLevel, underfoot)) * row[1] * column[1]
				if m == sheer {
					weight *= sheerShare
				}
				loom += weight
				foreground += 1.0 / 3
				break
			}
		}
	}
	return loom / float64(len(rows)*len(columns)), min(foreground, 1)
}

// deadEnd returns how much of the view straight ahead ends within a few strides.
func (f *viewfinder) deadEnd(v *view) (share float64) {
	const rays, depth, row = 5, 9.0, 0.15 // a count; m; a place up the picture
	for i := range rays {
		share += f.hidden(v.eye, v.eye.Add(v.ray((2*float64(i)+1)/rays-1, row).Scale(depth)), 0) / rays
	}
	return share * share
}

// skyShare returns how much of the top of the picture is open sky.
func (f *viewfinder) skyShare(v *view) (share float64) {
	const (
		row, rays         = 0.8, 4
		nearest, farthest = 2.0, 90.0 // m
		detailed          = 16.0      // m, past which only the land is minded
		distantHills      = 0.04      // rise over run
		growth            = 1.3
	)
	for i := range rays {
		ray := v.ray((2*float64(i)+1)/rays-1, row)
		open := ray.Y > distantHills
		for depth := nearest; open && depth < farthest; depth *= growth {
			if p := v.eye.Add(ray.Scale(depth)); depth > detailed {
				open = p.Y > f.site.ground(p.Plan())
			} else if m, _ := f.at(p); m == opaque {
				open = false
			}
		}
		if open {
			share += 1.0 / rays
		}
	}
	return share
}

// shown returns how well the picture shows some marks, which lie on level things. At 1 it has a subject.
func (f *viewfinder) shown(v *view, marks []geom.Vec3) (sum float64) {
	const (
		enough, closeUp = 2.6, 7.0   // marks; m, from which one counts in full through the usual lens
		edgeOn, inFull  = 0.03, 0.17 // sines of the angle down to one
	)
	full := closeUp * math.Tan(usualFieldOfView/2) / float64(f.lens)
	for _, p := range marks {
		distance := v.eye.Dist(p)
		if held := v.holds(p) * ease.Between((v.eye.Y-p.Y)/distance, edgeOn, inFull); held > 0 && sum < 1 {
			sum += held * min(full/distance, 1) * (1 - f.hidden(v.eye, p, halo)) / enough
		}
	}
	return sum
}

// landmarks returns how much of the picture's interest comes from landmarks that it holds whole, and
// how badly it cuts the tops off others.
func (f *viewfinder) landmarks(v *view) (whole, cropped float64) {
	const large, farthest = 0.9, 35.0 // a height in the picture, of which 2 fills it; m
	for _, s := range f.site.Sights {
		x, foot, depth := v.project(s.Foot)
		if math.Abs(x) > 1 || depth > farthest {
			continue
		}
		_, top, _ := v.project(s.at(1))
		central := 1 - ease.Between(math.Abs(x), 0.6, 1)
		cropped += central * ease.Between(top, 0.92, 1.15)
		if fits := (1 - ease.Between(top, 0.9, 1)) * ease.Between(foot, -1.1, -0.9); fits > 0 {
			whole += fits * central * min((top-foot)/large, 1) * (1 - f.hidden(v.eye, s.at(0.4), s.Radius+halo))
		}
	}
	return whole, min(cropped, 1)
}

// sees returns how well a view shows a point from close by, from 0 to 1.
func (f *viewfinder) sees(v *view, p geom.Vec3) float64 {
	held := v.holds(p)
	if held == 0 || v.eye.Dist(p) > sightRange {
		return 0
	}
	return held * (1 - f.hidden(v.eye, p, halo))
}
