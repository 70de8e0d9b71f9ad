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

// asides returns what the camera turns aside for on its way to each hole: one landmark or bridge at
// most. The tallest landmark is circled.
func (d *director) asides() [][]*beat {
	const farthest = 14.0 // m from the way between two holes
	lines := d.site.Lines
	all := make([][]*beat, len(lines))
	add := func(at geom.Vec3, hole int, sketches func() []sketch) bool {
		// The way to the first hole belongs to the gate, and so its landmark comes after it.
		best, least := 0, farthest
		for i := 1; i < len(lines); i++ {
			distance := geom.Segment{A: lines[i-1][len(lines[i-1])-1].Plan(), B: lines[i][0].Plan()}.Dist(at.Plan())
			if i+1 == hole {
				distance = 0
			}
			if all[i] == nil && distance < least {
				best, least = i, distance
			}
		}
		if best > 0 {
			all[best] = []*beat{{kind: Transition, hole: best, sketches: sketches, optional: true}}
		}
		return best > 0
	}
	circled := false
	for _, s := range slices.SortedStableFunc(slices.Values(d.site.Sights), func(a, b Sight) int { return cmp.Compare(b.Height, a.Height) }) {
		circles := !circled
		circled = add(s.Foot, s.Hole, func() []sketch { return d.sightSketches(s, circles) }) || circled
	}
	for _, p := range d.site.Passages {
		if p.Hole == 0 && add(p.From, 0, func() []sketch { return d.underSketches(p) }) {
			break
		}
	}
	return all
}

// highTake shoots a hole as a high flight does, from above everything.
func (d *director) highTake(ctx context.Context, b *beat) (*take, error) {
	const cost = 12 // more than any low take that shows its hole well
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
