package camera

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// lead is how many control points come before the one that stands for the first key. The ends are
// repeated this often, so that the camera starts and stops at rest.
const lead = degree - 1

// smoothSubject smooths the script's subject, but leaves it on the tees and cups.
func smoothSubject(keys []key) {
	const stiffness, pinned = 2, 400
	weights, none := make([]float64, len(keys)), make([]float64, len(keys))
	for i := range keys {
		weights[i] = 1
		// The middle of a pause is pinned, and its ends are left to round off.
		if i > 0 && i+1 < len(keys) && keys[i-1].subject == keys[i].subject && keys[i].subject == keys[i+1].subject {
			weights[i] = pinned
		}
	}
	for _, part := range []func(*key) *float64{
		func(k *key) *float64 { return &k.subject.X },
		func(k *key) *float64 { return &k.subject.Y },
		func(k *key) *float64 { return &k.subject.Z },
	} {
		values := make([]float64, len(keys))
		for i := range keys {
			values[i] = *part(&keys[i])
		}
		for i, v := range whittakerSmooth(values, weights, none, stiffness) {
			if weights[i] != pinned {
				*part(&keys[i]) = v
			}
		}
	}
}

// trace returns the control points of a smooth path near the orbits that the search found. Wherever
// smoothing would bring the camera too near something, or hide a tee or a cup, the path is held more
// tightly to those orbits and smoothed again. Its height is then solved to clear all that remains.
func trace(keys []key, found []orbit, sky *skyline) []geom.Vec3 {
	const rounds, tighten = 7, 3 // at most; times the weight of a key that is at fault
	weights := slices.Repeat([]float64{1}, len(keys))
	for round := 0; ; round++ {
		eyes := make([]geom.Vec3, len(keys))
		for i, o := range smoothOrbits(keys, found, weights) {
			eyes[i] = o.eye(keys[i].subject)
		}
		points := padded(eyes)
		short := sky.shortfall(points)
		sound := true
		for i := range keys {
			k := &keys[i]
			if short[i+lead] > 0 || k.focus == 1 && !sky.sees(k, splineAt(points, i)) && sky.sees(k, found[i].eye(k.subject)) {
				weights[i], sound = weights[i]*tighten, false
			}
		}
		if sound || round == rounds {
			const riseKeys = 5
			for i, rise := range envelope(short, riseKeys) {
				points[i].Y += rise
			}
			return holdEnds(points)
		}
	}
}

// smoothOrbits smooths each part of the orbits alone, and slows them where the script is calm.
func smoothOrbits(keys []key, found []orbit, weights []float64) []orbit {
	const turnStiffness, zoomStiffness, stillness = 5, 2, 12
	drag := make([]float64, len(keys))
	for i, k := range keys {
		drag[i] = stillness * k.calm * k.calm
	}
	drag[1], drag[len(drag)-1] = stillness, stillness
	smooth := func(part func(orbit) float64, stiffness float64) []float64 {
		values := make([]float64, len(keys))
		for i, o := range found {
			values[i] = part(o)
		}
		return whittakerSmooth(values, weights, drag, stiffness)
	}
	yaw := smooth(func(o orbit) float64 { return o.yaw }, turnStiffness)
	elevation := smooth(func(o orbit) float64 { return o.elevation }, turnStiffness)
	span := smooth(func(o orbit) float64 { return o.span }, zoomStiffness)
	orbits := make([]orbit, len(keys))
	for i := range orbits {
		orbits[i] = orbit{yaw[i], min(elevation[i], mostElevation), span[i]}
	}
	return orbits
}

// padded repeats the first and last points, lead times each.
func padded(points []geom.Vec3) []geom.Vec3 {
	return slices.Concat(slices.Repeat(points[:1], lead), points, slices.Repeat(points[len(points)-1:], lead))
}

// holdEnds levels the repeated points at each end, at the height of the highest.
func holdEnds(points []geom.Vec3) []geom.Vec3 {
	for _, end := range [][]geom.Vec3{points[:lead+1], points[len(points)-lead-1:]} {
		for i := range end {
			for _, other := range end {
				end[i].Y = max(end[i].Y, other.Y)
			}
		}
	}
	return points
}

// keyParameter returns the spline parameter of padded control points at which a key weighs most.
func keyParameter(key float64) float64 { return key + lead - (degree-1)/2 }

func splineAt(points []geom.Vec3, key int) geom.Vec3 {
	first, weights := basis(keyParameter(float64(key)), len(points))
	return blend(points[first:], weights)
}

// shortfall returns, for each control point, how far the part of the curve that it shapes falls
// below the floor. The weights of a B-spline sum to 1, so to raise each point by as much clears it.
func (s *skyline) shortfall(points []geom.Vec3) []float64 {
	const spacing, most = 0.05, 2000 // m between the places that are checked; places in one span
	short := make([]float64, len(points))
	for span := range len(points) - degree {
		longest := 0.0
		for i := range degree {
			longest = max(longest, points[span+i].Dist(points[span+i+1]))
		}
		worst, count := 0.0, min(int(longest/spacing)+1, most)
		for i := range count + 1 {
			first, weights := basis(float64(span)+float64(i)/float64(count), len(points))
			p := blend(points[first:], weights)
			worst = max(worst, float64(s.at(p).floor)-p.Y)
		}
		for i := span; i <= span+degree; i++ {
			short[i] = max(short[i], worst)
		}
	}
	return short
}

// sees reports whether the key's subject is in range of an eye and unhidden.
func (s *skyline) sees(k *key, eye geom.Vec3) bool {
	var hidden [1]float64
	distance := eye.Dist(k.subject)
	s.marchRay(k, eye.Sub(k.subject).Unit(), []float64{distance}, hidden[:])
	return hidden[0] == 0 && distance <= sightRange
}

// aim returns the control points of the gaze, which passes over each subject so as to put it low in
// the picture and leave room for what lies beyond.
func aim(keys []key, eyes []geom.Vec3, fieldOfView float64) []geom.Vec3 {
	targets := make([]geom.Vec3, len(keys))
	for i, k := range keys {
		eye := eyes[i+lead]
		to := k.subject.Sub(eye)
		sin, cos := math.Sincos(math.Atan2(to.Y, to.Plan().Len()) + math.Atan(k.drop*math.Tan(fieldOfView/2)))
		targets[i] = eye.Add(to.Plan().Unit().Scale(cos).At(sin).Scale(to.Len()))
	}
	return padded(targets)
}
