package tiling

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// sagitta is about the most, in metres, that a straight piece of wall strays from the curve that it stands for.
const sagitta = 0.003

// Fair returns an outline as a smooth curve, with no detail much smaller than a length.
func Fair(outline geom.Polygon, fairing float64) geom.Polygon {
	knots := make([]knot, len(outline))
	for i, p := range outline {
		knots[i] = knot{Vec2: p, fairing: fairing}
	}
	return fair(knots)
}

// fair replaces each run of flowing knots with a smooth curve, which meets the knots at its ends in
// the direction of the walls there.
func fair(knots []knot) (outline geom.Polygon) {
	start := slices.IndexFunc(knots, func(k knot) bool { return !k.flows() })
	if start < 0 {
		return fairRing(knots)
	}
	knots = slices.Concat(knots[start:], knots[:start+1])
	for from, to := 0, 1; to < len(knots); to++ {
		if knots[to].flows() {
			continue
		}
		if to == from+1 {
			outline = append(outline, knots[from].Vec2)
		} else {
			outline = append(outline, chords(smoothingSpline(resample(knots[from:to+1])))...)
		}
		from = to
	}
	return outline
}

// fairRing fairs an outline that has no fixed knot. It goes round three times and keeps the middle
// lap, which the ends are too far off to disturb.
func fairRing(knots []knot) geom.Polygon {
	lap, step := resample(append(slices.Clone(knots), knots[0]))
	n := len(lap) - 1
	return chords(smoothingSpline(slices.Concat(lap[:n], lap[:n], lap), step)[n : 2*n+1])
}

// resample returns evenly spaced knots along a run, from end to end, and the distance between them.
func resample(run []knot) (samples []knot, step float64) {
	const longestStep, leastSteps = 0.03, 4 // m
	length := 0.0
	for i := range run[1:] {
		length += run[i].Dist(run[i+1].Vec2)
	}
	n := max(int(math.Ceil(length/longestStep)), leastSteps)
	step = length / float64(n)
	edge, passed := 0, 0.0
	for i := range n {
		along := float64(i) * step
		for edge < len(run)-2 && passed+run[edge].Dist(run[edge+1].Vec2) <= along {
			passed, edge = passed+run[edge].Dist(run[edge+1].Vec2), edge+1
		}
		a, b := run[edge], run[edge+1]
		t := (along - passed) / a.Dist(b.Vec2)
		sample := knot{Vec2: a.Lerp(b.Vec2, t), fairing: max(a.fairing, b.fairing)}
		if a.flows() && b.flows() {
			sample.fairing = a.fairing + (b.fairing-a.fairing)*t
		}
		samples = append(samples, sample)
	}
	return append(samples, run[len(run)-1]), step
}

// smoothingSpline returns the points that best trade nearness to evenly spaced samples against
// bending (Whittaker 1923; Eilers 2003, "A Perfect Smoother"). Unlike a blur, it hardly shrinks an arc
// whose radius is well over the fairing. The first two points and the last two stay.
func smoothingSpline(samples []knot, step float64) []geom.Vec2 {
	const pinned = 1e9 // the weight of a point that stays
	n := len(samples)
	// band[i][k] is the entry of the symmetric normal equations in row i and column i+k.
	band, points := make([][3]float64, n+2), make([]geom.Vec2, n+2)
	for i, s := range samples {
		weight := pinned
		if i >= 2 && i < n-2 {
			ratio := step * step / (s.fairing * s.fairing)
			weight = ratio * ratio
		}
		band[i][0], points[i] = weight, s.Scale(weight)
	}
	secondDifference := [3]float64{1, -2, 1}
	for i := range n - 2 {
		for j, a := range secondDifference {
			for k, b := range secondDifference[j:] {
				band[i+j][k] += a * b
			}
		}
	}
	for i := range n { // Gaussian elimination
		for j := 1; j <= 2; j++ {
			factor := band[i][j] / band[i][0]
			for k := j; k <= 2; k++ {
				band[i+j][k-j] -= factor * band[i][k]
			}
			points[i+j] = points[i+j].Sub(points[i].Scale(factor))
		}
	}
	for i := n - 1; i >= 0; i-- {
		points[i] = points[i].Sub(points[i+1].Scale(band[i][1])).Sub(points[i+2].Scale(band[i][2])).Scale(1 / band[i][0])
	}
	points[0], points[n-1] = samples[0].Vec2, samples[n-1].Vec2
	return points[:n]
}

// chords returns the starts of the fewest straight pieces that follow a finely sampled curve within
// the sagitta. An arc of length s that turns by a strays s·a/8 from its chord.
func chords(curve []geom.Vec2) (corners geom.Polygon) {
	const longest = 0.6 // m
	// due[i] is how many pieces the curve needs as far as point i.
	due := make([]float64, len(curve))
	for i := 1; i < len(curve); i++ {
		at := min(i, len(curve)-2)
		in, out := curve[at].Sub(curve[at-1]), curve[at+1].Sub(curve[at])
		length, turn := curve[i].Dist(curve[i-1]), math.Abs(math.Atan2(in.Cross(out), in.Dot(out)))
		due[i] = due[i-1] + max(math.Sqrt(length*turn/(8*sagitta)), length/longest)
	}
	total := due[len(due)-1]
	i, n := 0, math.Ceil(total)
	for k := 0.0; k < n; k++ {
		goal := total * k / n
		for due[i+1] <= goal {
			i++
		}
		corners = append(corners, curve[i].Lerp(curve[i+1], (goal-due[i])/(due[i+1]-due[i])))
	}
	return corners
}
