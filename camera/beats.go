package camera

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
)

// opening goes in through the gate if it can, and else starts from a view of the whole course.
func (d *director) opening() *beat {
	return &beat{kind: Opening, sketches: func() []sketch {
		if d.site.Gate == nil {
			return d.skylineSketches(true)
		}
		return append(d.gateSketches(*d.site.Gate), d.skylineSketches(true)...)
	}}
}

func (d *director) closing() *beat {
	return &beat{kind: Closing, sketches: func() []sketch { return d.skylineSketches(false) }}
}

func (d *director) holeBeat(number int) *beat {
	return &beat{kind: Hole, hole: number, sketches: func() []sketch {
		if d.high {
			return nil
		}
		l := newLine(d.site.Lines[number-1])
		all := d.laneSketches(l)
		for _, s := range d.site.Sights {
			if s.Hole == number {
				all = append(all, d.circleSketches(l, s)...)
			}
		}
		for _, p := range d.site.Passages {
			if p.Hole == number {
				all = append(all, d.throughSketches(l, p)...)
			}
		}
		if i := slices.IndexFunc(d.site.Rolls, func(r Roll) bool { return r.Hole == number }); i >= 0 {
			all = append(all, d.followSketches(l, &d.site.Rolls[i])...)
		}
		return all
	}}
}

// addAsides puts in what the camera turns aside for between two holes, one thing at most: a bridge to
// pass under, or a tall landmark that its hole's move won't circle. It returns the new beats.
func (d *director) addAsides() (added []*beat) {
	const farthest, tall = 14.0, 5.3 // m from the way between two holes; m
	lines, asides := d.site.Lines, map[int]*beat{}
	add := func(at geom.Vec3, hole int, sketches func() []sketch) bool {
		// The way to the first hole belongs to the gate, and so its landmark comes after it.
		best, least := 0, farthest
		for i := 1; i < len(lines); i++ {
			distance := geom.Segment{A: lines[i-1][len(lines[i-1])-1].Plan(), B: lines[i][0].Plan()}.Dist(at.Plan())
			if i+1 == hole {
				distance = 0
			}
			if asides[i] == nil && distance < least {
				best, least = i, distance
			}
		}
		if best > 0 {
			asides[best] = &beat{kind: Transition, hole: best, sketches: sketches, optional: true}
		}
		return best > 0
	}
	for _, p := range d.site.Passages {
		if p.Hole == 0 && add(p.From, 0, func() []sketch { return d.underSketches(p) }) {
			break
		}
	}
	circled := map[int]bool{}
	for _, b := range d.beats {
		if b.kind == Hole && len(b.options) > 0 && b.options[0].move == circleMove {
			circled[b.hole] = true
			b.favour(circleMove)
		}
	}
	for _, s := range slices.SortedStableFunc(slices.Values(d.site.Sights), func(a, b Sight) int { return cmp.Compare(b.Height, a.Height) }) {
		circles := len(circled) == 0 // one is circled in any case
		if !circled[s.Hole] && (circles || s.Height >= tall) && add(s.Foot, s.Hole, func() []sketch { return d.sightSketches(s, circles) }) && circles {
			circled[-1] = true
		}
	}
	for i := len(d.beats) - 1; i > 0; i-- {
		if b := d.beats[i]; b.kind == Hole && !b.kept && !d.high && asides[b.hole-1] != nil {
			d.beats, added = slices.Insert(d.beats, i, asides[b.hole-1]), append(added, asides[b.hole-1])
		}
	}
	return added
}

// favour makes a move the beat's first choice, unless it turns out much worse than it seemed.
func (b *beat) favour(move string) {
	const gain = 6
	for _, o := range b.options {
		if o.move == move && o.sketch != nil {
			o.cost, o.sketch.bias = o.cost-gain, o.sketch.bias-gain
		}
	}
}

// highTake shoots a hole as a high flight does, from above everything.
func (d *director) highTake(ctx context.Context, b *beat) (*take, error) {
	const cost = 16 // more than any low take that shows its hole well
	points := d.site.Lines[b.hole-1]
	s := &script{sky: d.sky, random: rng.New(d.options.Seed, "shots", b.hole), fieldOfView: d.options.FieldOfView}
	s.keys = s.hole(points)
	s.cut(Hole, b.hole)
	f, err := s.fly(ctx, d.pace, func(float64) {})
	if err != nil {
		return nil, err
	}
	t := &take{move: highMove, marks: newLine(points).marks(), cost: cost, sound: true}
	// It is a little slower than it might be, to be within what stations may ask for.
	const slower = 1.08
	count := max(int(math.Ceil(slower*f.Duration()/d.step)), overlap)
	t.stations = sampled(count+1, func(i int) Pose { return f.At(f.Duration() * float64(i) / float64(count)) })
	return t, nil
}

// sampled returns the stations whose spline passes through some evenly timed poses.
func sampled(count int, pose func(i int) Pose) []station {
	eyes, targets := make([]geom.Vec3, count), make([]geom.Vec3, count)
	for i := range count {
		p := pose(i)
		eyes[i], targets[i] = p.Position, p.Target
	}
	eyes, targets = prefiltered(eyes), prefiltered(targets)
	stations := make([]station, count)
	for i := range stations {
		stations[i] = stationOf(eyes[i], targets[i])
	}
	return stations
}
