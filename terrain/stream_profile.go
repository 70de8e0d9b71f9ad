package terrain

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// A StreamProfile says what a stream's levels must meet.
type StreamProfile struct {
	// Ceilings, if set, has the highest level for each point, as under a bridge. It may be infinite.
	Ceilings []float64
	// Inlet and Outlet, if set, are the levels of the waters that the stream leaves and runs into.
	// They win over the ceilings.
	Inlet, Outlet *float64
	// Waterfall is the height in metres of one fall that is wanted, if the stream drops so far.
	Waterfall float64
	// Unstepped, if set, marks the points at which the water stays up by its banks, and is not sunk into
	// a plunge pool. The Waterfall wins over it.
	Unstepped []bool
	Seed      uint64
}

const (
	streamSunk = 0.16 // m from the lower bank down to the water, where nothing else decides
	mostLevee  = 0.25 // m that water may be carried over a dip, to save cutting through all that follows
	stepGrade  = 0.05 // steeper streams form steps and pools (Montgomery and Buffington 1997)
	leastFall  = 0.15 // m; a smaller step is a riffle
	fallRun    = 0.12 // m in plan from the lip of a fall to its foot
)

// Profile returns the stream with levels that follow the land and never rise. Where the land is
// gentle it has pools and runs, and where it is steep, falls with a plunge pool under each. A fall
// adds a point, and its pool is up to a third wider than the stream was.
func (f *Field) Profile(s Stream, p StreamProfile) (Stream, error) {
	if err := cmp.Or(f.checkGrid(), s.check(), p.check(s)); err != nil {
		return Stream{}, err
	}
	grade := f.gradeLine(s, p)
	if slices.ContainsFunc(grade, func(level float64) bool { return !inRange(level) }) {
		return Stream{}, fmt.Errorf("the land along the stream is not within %g m of zero", maxCoordinate)
	}
	steps := stepper{grade: grade, along: stations(geom.Plan(s.Points)), levels: slices.Clone(grade), unstepped: p.Unstepped, rng: rng.New(p.Seed, "steps")}
	last := len(grade) - 1
	if lip, foot, found := steps.steepest(p.Waterfall); found {
		steps.divide(0, lip)
		steps.pool(lip, foot)
		steps.divide(foot, last)
	} else {
		steps.divide(0, last)
	}
	return s.withFalls(steps.levels), nil
}

// gradeLine returns the highest levels that the water can have: they never rise, and lie under the
// banks but for small dips.
func (f *Field) gradeLine(s Stream, p StreamProfile) []float64 {
	held := make([]float64, len(s.Points))
	for i, at := range geom.Plan(s.Points) {
		out := s.aside(i).Scale(s.Widths[i]/2 + pondRim/2)
		held[i] = min(f.At(at), f.At(at.Add(out)), f.At(at.Sub(out))) - streamSunk
	}
	levels, level := nonIncreasing(held), math.Inf(1)
	for i := range levels {
		if level = min(level, levels[i], held[i]+mostLevee); p.Ceilings != nil {
			level = min(level, p.Ceilings[i])
		}
		if levels[i] = level; p.Inlet != nil {
			levels[i] = min(levels[i], *p.Inlet)
		}
		if p.Outlet != nil {
			levels[i] = max(levels[i], *p.Outlet)
		}
	}
	// Each end lies level with the water that it meets, until it is clear of that water's shore.
	const slackWater = 1.0 // m
	along := stations(geom.Plan(s.Points))
	length := along[len(along)-1]
	for i, at := range along {
		if p.Inlet != nil && at <= min(slackWater, 0.45*length) {
			levels[i] = *p.Inlet
		} else if p.Outlet != nil && length-at <= min(slackWater, 0.45*length) {
			levels[i] = *p.Outlet
		}
	}
	return levels
}

// nonIncreasing returns the nearest values, by least squares, that never rise: isotonic regression
// by pooling adjacent violators.
func nonIncreasing(values []float64) (fitted []float64) {
	type block struct{ sum, count float64 }
	var blocks []block
	for _, v := range values {
		b := block{v, 1}
		for n := len(blocks) - 1; n >= 0 && blocks[n].sum/blocks[n].count < b.sum/b.count; n-- {
			b, blocks = block{b.sum + blocks[n].sum, b.count + blocks[n].count}, blocks[:n]
		}
		blocks = append(blocks, b)
	}
	for _, b := range blocks {
		fitted = append(fitted, slices.Repeat([]float64{b.sum / b.count}, int(b.count))...)
	}
	return fitted
}

// A stepper sinks pools into a grade line. Each lies at the level of its lower end, so the water
// never stands higher than the line.
type stepper struct {
	grade, along, levels []float64
	unstepped            []bool
	rng                  *rand.Rand
}

// steepest returns the shortest stretch that drops by a height, with room for a plunge pool.
func (s stepper) steepest(height float64) (lip, foot int, found bool) {
	const lead, plunge, longest = 2.0, 1.6, 12.0 // m
	if height <= 0 {
		return 0, 0, false
	}
	best := math.Inf(1)
	for i := s.ahead(0, lead); i < len(s.grade)-1; i++ {
		for k := s.ahead(i, plunge); k <= s.ahead(i, longest); k++ {
			if drop := s.grade[i] - s.grade[k]; drop >= height {
				// Of stretches that are alike in length, the one that drops most has its lip at the cliff's top.
				if cost := s.along[k] - s.along[i] - drop/4; cost < best {
					lip, foot, found, best = i, k, true, cost
				}
				break
			}
		}
	}
	return lip, foot, found
}

// ahead returns the first point that is a distance or more past point i, or else the last.
func (s stepper) ahead(i int, distance float64) int {
	k, _ := slices.BinarySearch(s.along, s.along[i]+distance)
	return min(max(k, i+1), len(s.along)-1)
}

// divide makes pools and runs of the stretch between two points.
func (s stepper) divide(first, last int) {
	const (
		shortestPool, longestPool = 1.3, 3.4 // m
		deepestStep               = 1.1      // m, unless the land itself drops more
		runShare                  = 0.25     // of the reaches of a steep stream
	)
	for i := min(s.ahead(first, 1), last); i < last; {
		k := min(s.ahead(i, shortestPool+(longestPool-shortestPool)*s.rng.Float64()), last)
		for k > s.ahead(i, shortestPool) && s.grade[i]-s.grade[k] > deepestStep {
			k--
		}
		drop, run, chance := s.grade[i]-s.grade[k], s.along[k]-s.along[i], s.rng.Float64()
		if drop > 4*stepGrade*run || drop > stepGrade*run && chance > runShare || chance > 0.5 {
			s.pool(s.lipBefore(i, k), k)
		}
		i = k
	}
}

// lipBefore moves the lip of a pool down past the points that must stay unstepped.
func (s stepper) lipBefore(lip, foot int) int {
	for i := lip + 1; i < foot && s.unstepped != nil; i++ {
		if s.unstepped[i] {
			lip = i
		}
	}
	return lip
}

// pool drops the water just past the lip to the level of the foot.
func (s stepper) pool(lip, foot int) {
	for i := lip + 1; i < foot; i++ {
		s.levels[i] = s.grade[foot]
	}
}

// withFalls gives the stream its levels, and stands each big step nearly upright.
func (s Stream) withFalls(levels []float64) (out Stream) {
	const widening, narrowing = 0.33, 0.15 // of the width
	along := stations(geom.Plan(s.Points))
	scales := slices.Repeat([]float64{1}, len(levels))
	falls := func(i int) bool {
		drop, run := levels[i]-levels[i+1], along[i+1]-along[i]
		return drop > leastFall && drop > run/3 && run > 2*fallRun
	}
	for i := range len(levels) - 1 {
		if !falls(i) {
			continue
		}
		size := ease.Between(levels[i]-levels[i+1], 0, 0.8)
		for k := max(i-3, 0); k < min(i+7, len(levels)); k++ {
			past := along[k] - along[i]
			scales[k] += size * (widening*ease.Between(past, 0, 0.8)*(1-ease.Between(past, 1, 2.4)) - narrowing*(1-ease.Between(math.Abs(past), 0, 1)))
		}
	}
	for i, p := range geom.Plan(s.Points) {
		width := min(s.Widths[i]*min(max(scales[i], 1-narrowing), 1+widening), widestStream)
		out.Points, out.Widths = append(out.Points, p.At(levels[i])), append(out.Widths, width)
		if i+1 < len(levels) && falls(i) {
			foot := p.Lerp(s.Points[i+1].Plan(), fallRun/(along[i+1]-along[i]))
			out.Points, out.Widths = append(out.Points, foot.At(levels[i+1])), append(out.Widths, width)
		}
	}
	return out
}

func (p StreamProfile) check(s Stream) error {
	if p.Unstepped != nil && len(p.Unstepped) != len(s.Points) {
		return fmt.Errorf("a stream of %d points can't have %d marks of where it is unstepped", len(s.Points), len(p.Unstepped))
	}
	if p.Ceilings != nil && len(p.Ceilings) != len(s.Points) {
		return fmt.Errorf("a stream of %d points can't have %d ceilings", len(s.Points), len(p.Ceilings))
	}
	if i := slices.IndexFunc(p.Ceilings, func(level float64) bool { return !(level >= -maxCoordinate) }); i >= 0 {
		return fmt.Errorf("point %d of the stream can't have a ceiling at %g m", i, p.Ceilings[i])
	}
	for _, level := range []*float64{p.Inlet, p.Outlet, &p.Waterfall} {
		if level != nil && !inRange(*level) {
			return fmt.Errorf("a stream's inlet, outlet or waterfall can't be %g m", *level)
		}
	}
	if p.Inlet != nil && p.Outlet != nil && *p.Outlet > *p.Inlet {
		return fmt.Errorf("a stream can't run up from %g m to %g m", *p.Inlet, *p.Outlet)
	}
	return nil
}
