package camera

import (
	"context"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// The search chooses, for every key, one of a grid of departures from the scripted orbit.
const (
	yaws, yawStep                     = 36, 10 * deg
	tilts, tiltStep, firstTilt        = 9, 7 * deg, -1
	zooms, zoomStep, firstZoom        = 6, 0.15, -3
	departures                        = yaws * tilts * zooms
	leastElevation, mostElevation     = 15 * deg, 80 * deg
	yawStride, tiltStride, zoomStride = tilts * zooms, zooms, 1
)

// What the search weighs. The costs are for one key.
const (
	crashCost   = 1000.0 // for being too near something
	crampedCost = 5.0    // for being nearer than is comfortable
	loomingCost = 5.0    // for having something tall a metre ahead
	hiddenCost  = 60.0   // for a hidden tee or cup
	clutterCost = 10.0   // for a picture that is filled by what stands before the subject
	yawCost     = 6.0    // for facing a quarter turn from the scripted way
	tiltCost    = 0.17   // for one step; it grows with the square
	zoomCost    = 0.2    // the same
	moveCost    = 1.0    // for changing the departure by one step of yaw
	// composedCost is for each step from a wide view, which would lose a part of the course.
	composedCost = 4.0
	// sightRange is the farthest from which a tee or a cup is shown.
	sightRange = 9.0 // m
)

// departed returns the key's orbit with a departure applied.
func (k *key) departed(d int) orbit {
	return orbit{
		k.yaw + float64(d/yawStride)*yawStep,
		min(max(k.elevation+float64(d/tiltStride%tilts+firstTilt)*tiltStep, leastElevation), mostElevation),
		k.span + float64(d%zooms+firstZoom)*zoomStep,
	}
}

// search returns the orbits, one for each key, that keep clear and keep the subject in sight at the
// least cost in departures from the script. It is Viterbi's algorithm: from one key to the next
// the departure may change by a step in each of its three directions.
func search(ctx context.Context, keys []key, sky *skyline, progress func(done float64)) ([]orbit, error) {
	const batch = 64 // keys that are evaluated at once
	var total [departures]float64
	came, keyCosts := make([][departures]uint16, len(keys)), make([][departures]float64, batch)
	for first := 0; first < len(keys); first += batch {
		progress(float64(first) / float64(len(keys)))
		some := keys[first:min(first+batch, len(keys))]
		if err := sky.evaluateAll(ctx, some, keyCosts); err != nil {
			return nil, err
		}
		for k := range some {
			if i := first + k; i > 0 {
				viterbiStep(&total, &came[i], keys[i].yaw-keys[i-1].yaw, keys[i].calm)
			}
			for d := range total {
				total[d] += keyCosts[k][d]
			}
		}
	}
	best := 0
	for d := range total {
		if total[d] < total[best] {
			best = d
		}
	}
	orbits := make([]orbit, len(keys))
	for i := len(keys) - 1; i >= 0; i-- {
		orbits[i] = keys[i].departed(best)
		best = int(came[i][best])
	}
	for i := 1; i < len(orbits); i++ {
		orbits[i].yaw = nearest(orbits[i-1].yaw, orbits[i].yaw)
	}
	return orbits, nil
}

// viterbiStep replaces each departure's total by the cheapest from which it can be reached, and notes
// which that is. The three directions are independent, so each takes one pass.
func viterbiStep(total *[departures]float64, came *[departures]uint16, scriptedTurn, calm float64) {
	for d := range came {
		came[d] = uint16(d)
	}
	pass := func(stride, count int, up, down float64) {
		before, from := *total, *came
		offer := func(to, d int, cost float64) {
			if cost += before[d]; cost < total[to] {
				total[to], came[to] = cost, from[d]
			}
		}
		for first := 0; first < departures; first += stride * count {
			for d := first; d < first+stride*(count-1); d++ {
				offer(d+stride, d, up)
				offer(d, d+stride, down)
			}
		}
		for d := 0; d < stride && count == yaws; d++ { // yaw goes round
			offer(d, d+stride*(count-1), up)
			offer(d+stride*(count-1), d, down)
		}
	}
	// A change of yaw against a scripted turn only slows that turn, so it is not penalised.
	move, with := moveCost*(1+5*calm), min(max(scriptedTurn/yawStep, -0.9), 0.9)
	pass(yawStride, yaws, move*(1+with), move*(1-with))
	pass(tiltStride, tilts, move*0.7, move*0.7)
	pass(zoomStride, zooms, move*0.5, move*0.5)
}

// evaluateAll finds the costs of each key, on all cores. The keys of a pause are equal, and share theirs.
func (s *skyline) evaluateAll(ctx context.Context, keys []key, keyCosts [][departures]float64) error {
	return parallel.For(ctx, len(keys), func(i int) {
		if i > 0 && keys[i] == keys[i-1] {
			return
		}
		own := *s // for its own recent blocks
		own.evaluate(&keys[i], &keyCosts[i])
		for k := i + 1; k < len(keys) && keys[k] == keys[i]; k++ {
			keyCosts[k] = keyCosts[i]
		}
	})
}

// evaluate sets the cost of each departure from a key.
func (s *skyline) evaluate(k *key, costs *[departures]float64) {
	var hidden [departures]float64
	var distances [zooms]float64
	for zoom := range distances {
		distances[zoom] = portable.Exp(k.departed(zoom).span)
	}
	for ray := 0; ray < departures; ray += zooms {
		out := k.departed(ray).outward()
		s.marchRay(k, out, distances[:], hidden[ray:])
		tilt := float64(ray/tiltStride%tilts + firstTilt)
		// An error of yaw costs most where the subject is a tee or a cup.
		angle := tiltCost*tilt*tilt + yawCost*(0.1+0.9*k.focus)*(1-math.Cos(float64(ray/yawStride)*yawStep))
		turn := min(ray/yawStride, yaws-ray/yawStride)
		angle += composedCost * k.composed * (float64(turn) + math.Abs(tilt))
		for zoom, distance := range distances {
			cost := angle + zoomCost*float64((zoom+firstZoom)*(zoom+firstZoom))
			cost += composedCost * k.composed * math.Abs(float64(zoom+firstZoom))
			eye := k.subject.Add(out.Scale(distance))
			if c := s.at(eye); eye.Y < float64(c.floor) {
				cost += crashCost
			} else if eye.Y < float64(c.comfort) {
				cost += crampedCost
			}
			// A lamp or a bough just ahead fills the picture, though it may hide nothing that matters.
			for _, ahead := range [...]float64{1, 2} {
				if p := eye.Sub(out.Scale(ahead)); distance > 2*ahead && p.Y < float64(s.at(p).comfort)-comfortHeight {
					cost += loomingCost / ahead
				}
			}
			if k.focus == 1 && distance > sightRange {
				cost += hiddenCost
			}
			costs[ray+zoom] = cost
		}
	}
	addOcclusionCost(k, &hidden, costs)
}

// addOcclusionCost adds the cost of what stands before the subject. The lines of sight from the departures
// round about make a cone, which is wide near the camera, and what blocks them crowds the picture.
func addOcclusionCost(k *key, hidden, costs *[departures]float64) {
	for d := range costs {
		aside := func(steps int) float64 { return hidden[(d+departures+steps*yawStride)%departures] }
		below := hidden[d]
		if d/tiltStride%tilts > 0 {
			below = hidden[d-tiltStride]
		}
		clutter := 0.3*hidden[d] + 0.2*below + 0.17*(aside(1)+aside(-1)) + 0.08*(aside(2)+aside(-2))
		costs[d] += clutterCost*clutter + hiddenCost*k.focus*k.focus*k.focus*hidden[d]
	}
}

// marchRay marches from the key's subject along out, and sets how hidden the subject is, from 0 to 1,
// at each of some rising distances.
func (s *skyline) marchRay(k *key, out geom.Vec3, distances, hidden []float64) {
	const samples = 40 // at most
	// Between holes the subject is a point in the air, so obstacles near it do not count as hiding it.
	at := 0.3 + 0.3*(1-k.focus)*(1-k.focus)*distances[0]
	step := max(cellSize, distances[len(distances)-1]/samples)
	opaque := 1.5 - 1.4*k.focus // m of obstacle that hide the subject wholly
	share := 0.0
	for i, distance := range distances {
		for ; at < distance && share < 1; at += step {
			if p := k.subject.Add(out.Scale(at)); s.at(p).hides(p.Y) {
				share = min(share+step/opaque, 1)
			}
		}
		hidden[i] = share
	}
}
