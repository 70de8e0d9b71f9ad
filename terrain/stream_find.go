package terrain

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/footprint"
)

// A StreamSearch says how many streams are wanted, and where they may run.
type StreamSearch struct {
	Count     int
	Length    float64        // m that a stream should run if it has the room; none is under a quarter of this
	Within    geom.Polygon   // if set, streams rise inside it, and leave it only to reach the sea
	Avoid     []geom.Polygon // areas, lines or points
	Crossings []geom.Polygon // such as paths, which a stream may cross but should not follow
	Clearance float64        // m from a stream's middle to anything avoided
	// A stream ends in one of the Outlets, in another stream, or on ground below Sea if that is set.
	// If PondRadius is over 0, it may also end in a hollow that has room for a pond of that size.
	Outlets    []geom.Polygon
	Sea        *float64
	PondRadius float64
	Seed       uint64
}

// A drainage holds where the rain on each sample of a field goes.
type drainage struct {
	*Field
	search   StreamSearch
	room     []float32 // m to the nearest place where no stream may be
	inland   []float32 // m inside the area in which streams rise
	crossing []bool
	outlet   []bool
	drained  []bool // too near a stream for another to rise there
}

// FindStreams returns lines for streams, the best first, each from its spring down. They follow the
// land's drainage, and prefer valleys that gather much of it. There are fewer than were asked for if
// the land has no more.
func (f *Field) FindStreams(ctx context.Context, search StreamSearch) (lines [][]geom.Vec2, err error) {
	if err := cmp.Or(f.check(), search.check()); err != nil || search.Count <= 0 {
		return nil, err
	}
	d := drainage{Field: f, search: search, drained: make([]bool, len(f.Heights))}
	d.markRoom()
	d.markOutlets()
	for len(lines) < search.Count && ctx.Err() == nil {
		line := d.bestLine()
		if line == nil {
			break
		}
		lines = append(lines, line)
		for _, piece := range footprint.Line(line) {
			d.addOutlet(piece, f.Cell/2)
		}
	}
	return lines, ctx.Err()
}

func (d *drainage) markRoom() {
	reach := d.search.Clearance + d.search.PondRadius + roomSought
	d.inland = d.layer(float32(reach))
	if d.search.Within != nil {
		d.inland = d.layer(float32(-reach))
		d.near(d.search.Within, reach, func(i int, distance float32) { d.inland[i] = -distance })
	}
	if d.room = slices.Clone(d.inland); d.search.Sea != nil {
		d.room = d.layer(float32(reach))
	}
	for _, area := range d.search.Avoid {
		d.near(area, reach, func(i int, distance float32) { d.room[i] = min(d.room[i], distance) })
	}
	d.crossing = make([]bool, len(d.Heights))
	for _, area := range d.search.Crossings {
		d.near(area, d.search.Clearance, func(i int, _ float32) { d.crossing[i] = true })
	}
}

func (d *drainage) markOutlets() {
	const basin = 8.0 // m round a hollow, within which it is the lowest place for a pond
	d.outlet = make([]bool, len(d.Heights))
	for _, area := range d.search.Outlets {
		d.addOutlet(area, 0)
	}
	var roomy []int
	for i, h := range d.Heights {
		if sea := d.search.Sea; sea != nil && float64(h) < *sea {
			d.outlet[i] = true
		} else if radius := d.search.PondRadius; radius > 0 && float64(min(d.room[i], d.inland[i])) > radius+d.search.Clearance && !d.crossing[i] && !d.onRim(i, 2) {
			roomy = append(roomy, i)
		}
	}
	slices.SortStableFunc(roomy, func(a, b int) int { return cmp.Compare(d.Heights[a], d.Heights[b]) })
	// A place is a hollow if nothing lower is near it. Marking squares of the basin's size finds that quickly.
	lower := map[[2]int]bool{}
	for _, i := range roomy {
		p := d.point(i).Sub(d.Min).Scale(2 / basin)
		square, hollow := [2]int{int(p.X), int(p.Z)}, !d.drained[i]
		for k := range 9 {
			hollow = hollow && !lower[[2]int{square[0] + k%3 - 1, square[1] + k/3 - 1}]
		}
		lower[square], d.outlet[i] = true, d.outlet[i] || hollow
	}
}

func (d *drainage) addOutlet(area geom.Polygon, margin float64) {
	d.near(area, d.search.Length/5, func(i int, distance float32) {
		d.drained[i], d.outlet[i] = true, d.outlet[i] || float64(distance) <= margin
	})
}

// flood fills the hollows until every open sample drains to an outlet (Barnes, Lehman and Mulla,
// "Priority-Flood", 2014). It returns the water's levels, and the samples that drain from the lowest up.
func (d *drainage) flood() (water []float32, order []int) {
	const (
		tilt      = 0.01 // of filled ground, so that it drains
		roughness = 0.01 // m, which breaks the ties of level land
		causeway  = 0.2  // m that a crossing is taken to stand over the land
	)
	water, floor, closed := d.layer(infinity), slices.Clone(d.Heights), make([]bool, len(d.Heights))
	var seeds []int
	for i := range floor {
		floor[i] += float32(roughness * rng.At(d.search.Seed, i, 0))
		if d.crossing[i] {
			floor[i] += causeway
		}
		if closed[i] = float64(d.room[i]) < d.search.Clearance || d.onRim(i, 1); d.outlet[i] && !closed[i] {
			water[i], closed[i], seeds = d.Heights[i], true, append(seeds, i)
		}
	}
	coneSweep{grid: d.Field, slope: tilt, floor: floor, closed: closed}.lower(water, seeds)
	for i, level := range water {
		if level < infinity && !d.outlet[i] {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(water[a], water[b]) })
	return water, order
}

// receivers returns the neighbour that each sample drains to, by steepest descent (O'Callaghan and
// Mark 1984), and the area in m² that drains through each.
func (d *drainage) receivers(water []float32, order []int) (next []int, catchment []float32) {
	next, catchment = slices.Repeat([]int{none}, len(water)), d.layer(float32(d.Cell*d.Cell))
	for _, i := range slices.Backward(order) {
		steepest := float32(0)
		for _, step := range d.steps() {
			if slope := (water[i] - water[i+step.offset]) / step.length; slope > steepest {
				next[i], steepest = i+step.offset, slope
			}
		}
		if next[i] != none {
			catchment[next[i]] += catchment[i]
		}
	}
	return next, catchment
}

// bestLine returns the way down from the best place for a spring, or nil if there is none.
func (d *drainage) bestLine() (line []geom.Vec2) {
	// The weights bring each term to metres of good stream.
	const valleyWeight, cutWeight, crossingWeight, dropWeight, fullCatchment, mostDrop = 1.0, 2.5, 0.5, 3.0, 200.0, 0.15
	const borderWeight = 1.5
	water, order := d.flood()
	next, catchment := d.receivers(water, order)
	length, merit := make([]float64, len(water)), make([]float64, len(water))
	spring, most := none, 0.0
	for _, i := range order {
		to := next[i]
		if to == none {
			length[i] = math.Inf(1)
			continue
		}
		run := d.point(i).Dist(d.point(to))
		gain := 0.3 + valleyWeight*math.Sqrt(min(float64(catchment[i])/fullCatchment, 1)) - cutWeight*float64(water[i]-d.Heights[i])
		gain -= borderWeight * min(max(1-float64(d.inland[i])/roomSought, 0), 1) // a stream along the boundary is not seen
		if d.crossing[i] {
			gain -= crossingWeight
		}
		length[i], merit[i] = length[to]+run, merit[to]+gain*run+dropWeight*min(float64(d.Heights[i]-d.Heights[to]), mostDrop*run)
		fit := length[i] >= d.search.Length/4 && length[i] <= d.search.Length && float64(d.inland[i]) > 2*d.search.Clearance
		if fit && merit[i] > most && !d.drained[i] && !d.crossing[i] {
			spring, most = i, merit[i]
		}
	}
	for i := spring; i != none; i = next[i] {
		line = append(line, d.point(i))
	}
	return line
}

func (s StreamSearch) check() error {
	if !(s.Length > 0 && s.Clearance >= 0 && s.PondRadius >= 0 && inRange(s.Length+s.Clearance+s.PondRadius)) {
		return fmt.Errorf("streams can't be sought with a length of %g m, a clearance of %g m and ponds of radius %g m", s.Length, s.Clearance, s.PondRadius)
	}
	return cmp.Or(checkLevel(s.Sea), checkOutlines(slices.Concat(s.Avoid, s.Crossings, s.Outlets, []geom.Polygon{s.Within})...))
}

func checkLevel(level *float64) error {
	if level != nil && !inRange(*level) {
		return fmt.Errorf("the level %g m is out of range", *level)
	}
	return nil
}
