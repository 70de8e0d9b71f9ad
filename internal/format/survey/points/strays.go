package points

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/geo/tin"
)

// dropOutlying leaves out the points that lie far from all the rest, as a benchmark does, or a typing error, and
// those whose level is a code for none, such as -99999.
func (f *Surface) dropOutlying() {
	const (
		leastReach = 300 // m
		reaches    = 10  // times the distance from the middle that holds most of the points
	)
	middle := Point{X: median(f.each(func(p Point) float64 { return p.X })), Y: median(f.each(func(p Point) float64 { return p.Y }))}
	distances := f.each(func(p Point) float64 { return apart(p, middle) })
	slices.Sort(distances)
	reach := max(reaches*distances[len(distances)*9/10], leastReach)
	var far, levelless []int
	var first Point
	f.points = slices.DeleteFunc(f.points, func(p Point) bool {
		switch {
		case apart(p, middle) > reach:
			if far = append(far, p.Line); len(far) == 1 {
				first = p
			}
		case math.Abs(p.Z) > maxLevel || isNoDataCode(f.levelUnit.FromMetres(p.Z)):
			levelless = append(levelless, p.Line)
		default:
			return false
		}
		return true
	})
	f.Warnings = slices.Concat(f.Warnings,
		onLines(far, f.planUnit.Sprintf("the point [%#.2f, %#.2f] is far from all the others, and is left out", frame.Length(first.X), frame.Length(first.Y))),
		onLines(levelless, "the level is one that no land has, so the point is left out"))
}

// isNoDataCode reports whether a level is -999 or -9999, with any decimals.
func isNoDataCode(level float64) bool {
	whole := math.Trunc(level - 1e-6)
	return whole == -999 || whole == -9999
}

// dropStrays warns of each level that is far from those round it. It leaves out those that no ground
// could have, and reports whether there were any.
func (f *Surface) dropStrays() (dropped bool) {
	const (
		absurd   = 10 // m
		mostTold = 10
	)
	around, kept := f.neighbours(), make([]Point, 0, len(f.points))
	var untold []int
	strays := 0
	for i, p := range f.points {
		off, usual, isStray := f.standsOut(p, around(i))
		fate := "it is used as it is, so check it"
		if isStray && math.Abs(off) > absurd {
			fate = "the point is left out"
		} else {
			kept = append(kept, p)
		}
		if !isStray {
			continue
		}
		if strays++; strays > mostTold {
			untold = append(untold, p.Line)
			continue
		}
		f.Warnings = append(f.Warnings, f.levelUnit.Sprintf("line %d: the level %#.2f is far from those round it, which are about %#.2f; %s", p.Line, frame.Length(p.Z), frame.Length(usual), fate))
	}
	f.Warnings = append(f.Warnings, onLines(untold, fmt.Sprintf("one more level, after those %d, is far from those round it", mostTold))...)
	dropped, f.points = len(kept) < len(f.points), kept
	return dropped
}

// standsOut judges a level against those of its neighbours. It returns how far it lies beyond theirs, and their median.
// The top of a wall is no stray, since it has others like it.
func (f *Surface) standsOut(p Point, neighbours []int32) (off, usual float64, isStray bool) {
	const (
		leastOff   = 1   // m
		leastSlope = 0.2 // down to its nearest neighbour
		spreads    = 2.5 // times the range of the neighbours' levels
		few        = 3
	)
	if len(neighbours) < 2 {
		return 0, 0, false
	}
	levels, nearest := make([]float64, 0, 16), math.Inf(1)
	for _, k := range neighbours {
		levels, nearest = append(levels, f.points[k].Z), min(nearest, apart(p, f.points[k]))
	}
	usual = median(levels)
	if len(levels) > few+1 { // one of them may be a stray too
		levels = levels[1 : len(levels)-1]
	}
	low, high := levels[0], levels[len(levels)-1]
	off = p.Z - min(max(p.Z, low), high)
	least := max(leastOff, leastSlope*nearest, spreads*(high-low))
	if len(neighbours) <= few { // at the edge, where a slope carries on past them all
		least = max(least, nearest)
	}
	return off, usual, math.Abs(off) > least
}

// neighbours returns a function that lists the points which one is joined to.
func (f *Surface) neighbours() func(point int) []int32 {
	eachJoin := func(visit func(from, to int32)) {
		for e, from := range f.net.Starts {
			to := f.net.Starts[tin.Next(int32(e))]
			if visit(from, to); f.net.Twins[e] < 0 {
				visit(to, from)
			}
		}
	}
	ends := make([]int32, len(f.points)+1)
	eachJoin(func(from, _ int32) { ends[from+1]++ })
	for i := range f.points {
		ends[i+1] += ends[i]
	}
	joined, next := make([]int32, ends[len(f.points)]), slices.Clone(ends)
	eachJoin(func(from, to int32) {
		joined[next[from]] = to
		next[from]++
	})
	return func(point int) []int32 { return joined[ends[point]:ends[point+1]] }
}
