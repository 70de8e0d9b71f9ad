package terrain

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A Wall holds back the land above a cut. The field steps up within its thickness.
type Wall struct {
	Top       []geom.Vec3 // the centre line of its top, with the higher ground on its left
	Thickness float64
}

const (
	wallStride = 0.25 // m between the points of a wall
	wallTail   = 4    // strides that a wall runs on past its step, sinking into the ground
	wallGap    = 6    // strides: walls that would end nearer each other than this are one wall
	coping     = 0.08 // m that a wall stands above the land that it holds
	// leastStep is the least that needs a wall on steep natural land, in m.
	leastStep    = 0.1
	steepestWall = 0.9 // along its top
	faceSlope    = 1.6 // of a face that is cut in rock
	faceReach    = 3.0 // m; a face runs no farther, lest it shave a whole cliff
)

// walls holds each step that the cut has left by a wall, or lays it back as a face of rock.
func (g *grader) walls(tallest float64) []Wall {
	var walled, faces [][]geom.Vec2
	for _, line := range g.stepLines() {
		if tallest > 0 && !g.fits(g.raiseWall(line), tallest) {
			faces = append(faces, line)
		} else {
			walled = append(walled, line)
		}
	}
	g.cutRock(faces)
	return lists.Map(walled, g.raiseWall)
}

// fits reports whether a wall is low enough, runs down no cliff, and stands wholly on land that may be built on.
func (g *grader) fits(wall Wall, tallest float64) bool {
	room, last := g.with(g.room), len(wall.Top)-1
	for k, p := range wall.Top {
		across := wall.Top[min(k+1, last)].Sub(wall.Top[max(k-1, 0)]).Plan().Unit().Left().Scale(wall.Thickness / 2)
		behind := wall.Top[max(k-wallTail, 0)]
		if p.Y-g.At(p.Plan().Sub(across)) > tallest || math.Abs(p.Y-behind.Y) > steepestWall*wallTail*wallStride || room.At(p.Plan()) < (wall.Thickness+g.Cell)/2 {
			return false
		}
	}
	return true
}

// cutRock lays back the steps along some lines. A face grows steeper where it runs out of room.
func (g *grader) cutRock(lines [][]geom.Vec2) {
	if len(lines) == 0 {
		return
	}
	closed, run := make([]bool, len(g.Heights)), g.layer(0)
	for i := range closed {
		closed[i] = g.hidden[i] || g.zone[i] <= 0 || g.room[i] < dimension.FenceReach+g.diagonal || g.least != nil && g.least[i] > -infinity
	}
	var feet []int
	for _, line := range lines {
		for k := 1; k < len(line); k++ {
			g.near(line[k-1:k+1], 1.5*float64(g.diagonal), func(i int, _ float32) {
				if !g.rock[i] && g.zone[i] <= 0 && !g.hidden[i] {
					feet = append(feet, i)
				}
				g.rock[i] = true
			})
		}
	}
	coneSweep{
		grid: g.Field, slope: faceSlope, closed: closed,
		enter: func(i int, by step) { g.rock[i], run[i] = true, run[i-by.offset]+by.length },
		halt:  func(i int) bool { return run[i] > faceReach },
	}.lower(g.Heights, feet)
}

// stepLines returns the stretches of the zone's edge at which the ground steps.
func (g *grader) stepLines() (lines [][]geom.Vec2) {
	stepped := g.stepped()
	if !slices.Contains(stepped, 1) {
		return nil
	}
	for _, contour := range g.with(g.zone).Contours(0) {
		line := resample(contour, wallStride)
		closed := contour[0] == contour[len(contour)-1]
		needed := make([]bool, len(line))
		for k, p := range line {
			needed[k] = g.with(stepped).At(p) > 0
		}
		for _, run := range runs(needed, closed) {
			plan := make([]geom.Vec2, run.length)
			for k := range plan {
				at := run.first + k
				if closed {
					at = (at + len(line) - 1) % (len(line) - 1)
				}
				plan[k] = line[at]
			}
			if len(plan) > 1 {
				lines = append(lines, plan)
			}
		}
	}
	return lines
}

// stepped marks with 1 the samples on each side of a step that the cut has left at the zone's edge.
func (g *grader) stepped() []float32 {
	marks, steps := g.layer(0), g.steps()
	for _, in := range g.frontier(func(i int) bool { return g.zone[i] <= 0 }) {
		depth := g.natural[in] - g.Heights[in]
		for _, step := range steps {
			out := in + step.offset
			excess := min(g.Heights[out]-g.Heights[in]-g.slope*step.length, depth)
			bothCut := g.Heights[out] < g.natural[out]
			if g.zone[out] > 0 && !g.hidden[in] && !g.hidden[out] && (excess > leastStep || bothCut && excess > millimetre/10) {
				marks[in], marks[out] = 1, 1
			}
		}
	}
	return marks
}

// A run is a stretch of a line's points. On a closed line it may pass the end and go round.
type run struct{ first, length int }

// runs returns the stretches that cover the needed points with a tail at each end. The last point of
// a closed line repeats the first.
func runs(needed []bool, closed bool) (all []run) {
	for k, need := range needed {
		switch last := len(all) - 1; {
		case !need:
		case last >= 0 && k-wallTail-(all[last].first+all[last].length) < wallGap:
			all[last].length = k + wallTail + 1 - all[last].first
		default:
			all = append(all, run{k - wallTail, 2*wallTail + 1})
		}
	}
	if len(all) == 0 {
		return nil
	}
	first, last, around := &all[0], &all[len(all)-1], len(needed)-1
	switch {
	case !closed:
		first.first, first.length = max(first.first, 0), first.length+min(first.first, 0)
		last.length = min(last.length, len(needed)-last.first)
		return all
	case first.first+around-(last.first+last.length) >= wallGap:
	case len(all) == 1:
		return []run{{0, len(needed)}}
	default:
		last.length = first.first + around + first.length - last.first
		all = all[1:]
	}
	for i := range all {
		all[i].first = (all[i].first%around + around) % around
	}
	return all
}

// raiseWall gives a wall a top that is even, and clear of the ground all across its thickness.
func (g *grader) raiseWall(plan []geom.Vec2) Wall {
	half, last := float64(g.diagonal), len(plan)-1
	ground, natural := make([]float64, len(plan)), g.with(g.natural)
	held := func(p geom.Vec2) float64 { return min(g.At(p), natural.At(p)) } // a wall retains natural ground, never fill
	for k, p := range plan {
		across := plan[min(k+1, last)].Sub(plan[max(k-1, 0)]).Unit().Left().Scale(half)
		ground[k] = max(held(p.Add(across)), held(p.Add(across.Scale(0.5))), held(p), held(p.Sub(across)))
	}
	wall := Wall{Thickness: 2 * half}
	for k, p := range plan {
		reach := min(2, k, last-k)
		sum := 0.0
		for _, h := range ground[k-reach : k+reach+1] {
			sum += h
		}
		top := max(sum/float64(2*reach+1)+coping, ground[k]+coping/2)
		if plan[0] != plan[last] {
			top += (held(p) - top) * (1 - ease.InOut(float64(min(k, last-k))/(wallTail-1)))
		}
		wall.Top = append(wall.Top, p.At(top))
	}
	return wall
}

// resample returns points evenly spaced along a line, about a stride apart, with the same ends.
func resample(line []geom.Vec2, stride float64) []geom.Vec2 {
	length := 0.0
	for k := 1; k < len(line); k++ {
		length += line[k].Dist(line[k-1])
	}
	pieces := max(int(math.Round(length/stride)), 3)
	points, passed := []geom.Vec2{line[0]}, 0.0
	for k := 1; k < len(line); k++ {
		piece := line[k].Dist(line[k-1])
		for len(points) < pieces {
			next := length * float64(len(points)) / float64(pieces)
			if next >= passed+piece {
				break
			}
			points = append(points, line[k-1].Lerp(line[k], (next-passed)/piece))
		}
		passed += piece
	}
	return append(points, line[len(line)-1])
}
