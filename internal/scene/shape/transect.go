package shape

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A Side is one edge of a band, such as a walkway or a wall.
type Side int

// The sides, as seen along the band.
const (
	Left Side = iota
	Right
)

// A Transect is a level line across a band.
type Transect struct {
	Edges [2]geom.Vec2 // by side
	Y     float64
}

// In returns the point that is some way in from an edge, and some way up.
func (s Transect) In(from Side, distance, up float64) geom.Vec3 {
	return s.Edges[from].Add(s.Edges[1-from].Sub(s.Edges[from]).Unit().Scale(distance)).At(s.Y + up)
}

// Middle returns the point half way across.
func (s Transect) Middle() geom.Vec3 { return s.Edges[Left].Lerp(s.Edges[Right], 0.5).At(s.Y) }

// Lerp interpolates between two transects.
func (s Transect) Lerp(t Transect, share float64) Transect {
	return Transect{[2]geom.Vec2{s.Edges[0].Lerp(t.Edges[0], share), s.Edges[1].Lerp(t.Edges[1], share)}, s.Y + (t.Y-s.Y)*share}
}

// At returns the transect at another height.
func (s Transect) At(y float64) Transect { return Transect{s.Edges, y} }

// Section returns an upright rectangle between two distances from an edge and two heights. It is
// counter-clockwise when seen from farther along the band.
func (s Transect) Section(from Side, near, far, low, high float64) Facet {
	if from == Left {
		near, far = far, near
	}
	return Facet{s.In(from, near, low), s.In(from, far, low), s.In(from, far, high), s.In(from, near, high)}
}

// Strip returns the surface from one transect to another, less a margin at each side.
func Strip(a, b Transect, margin, up float64) Facet {
	return Facet{a.In(Right, margin, up), b.In(Right, margin, up), b.In(Left, margin, up), a.In(Left, margin, up)}
}

// Simplified drops the transects that are collinear with their neighbours.
func Simplified(all []Transect) []Transect {
	const inLine, longest = 1e-4, 1.2 // m
	kept := []Transect{all[0]}
	for i := 1; i < len(all)-1; i++ {
		last, s, next := kept[len(kept)-1], all[i], all[i+1]
		guess := last.Lerp(next, geom.Segment{A: last.Middle().Plan(), B: next.Middle().Plan()}.Along(s.Middle().Plan()))
		if max(guess.Edges[0].Dist(s.Edges[0]), guess.Edges[1].Dist(s.Edges[1]), math.Abs(guess.Y-s.Y)) > inLine || last.Middle().Dist(next.Middle()) > longest {
			kept = append(kept, s)
		}
	}
	return append(kept, all[len(all)-1])
}

// Resampled returns evenly spaced transects, the ends included, no more than some distance apart.
// measure gives the point of a transect that distances are taken between.
func Resampled(transects []Transect, most float64, measure func(Transect) geom.Vec3) []Transect {
	lengths, total := make([]float64, len(transects)-1), 0.0
	for i := range lengths {
		lengths[i] = measure(transects[i]).Plan().Dist(measure(transects[i+1]).Plan())
		total += lengths[i]
	}
	out, n := []Transect{transects[0]}, math.Ceil(total/most)
	i, before := 0, 0.0
	for k := 1.0; k < n; k++ {
		for ; before+lengths[i] < total*k/n; i++ {
			before += lengths[i]
		}
		out = append(out, transects[i].Lerp(transects[i+1], (total*k/n-before)/lengths[i]))
	}
	return append(out, transects[len(transects)-1])
}

// Inset returns a row of transects with its ends drawn in by some distance, or at most to the next transect.
func Inset(transects []Transect, by float64) []Transect {
	out := append([]Transect(nil), transects...)
	last := len(out) - 1
	for _, pair := range [][2]int{{0, 1}, {last, last - 1}} {
		a, b := transects[pair[0]], transects[pair[1]]
		out[pair[0]] = a.Lerp(b, min(by/max(a.Middle().Plan().Dist(b.Middle().Plan()), by), 0.9/float64(max(3-last, 1))))
	}
	return out
}

// Ahead returns the direction in which the band runs.
func (s Transect) Ahead() geom.Vec2 { return s.Edges[Right].Sub(s.Edges[Left]).Unit().Left() }

// Mitred returns the transects of a band of some width along a line, which may end where it began.
func Mitred(line []geom.Vec3, width float64) []Transect {
	const sharpest = 0.5 // the least cosine of half a turn that is mitred in full
	line = slices.CompactFunc(slices.Clone(line), func(a, b geom.Vec3) bool { return a.Plan().Dist(b.Plan()) < 1e-3 })
	last := len(line) - 1
	if last < 1 {
		return nil
	}
	transects := make([]Transect, len(line))
	for i, p := range line {
		behind, ahead := line[max(i-1, 0)], line[min(i+1, last)]
		if line[0] == line[last] && i%last == 0 {
			behind, ahead = line[last-1], line[1]
		}
		in, out := p.Sub(behind).Plan().Unit(), ahead.Sub(p).Plan().Unit()
		along := in.Add(out).Unit()
		aside := along.Left().Scale(width / 2 / max(along.Dot(in), along.Dot(out), sharpest))
		transects[i] = Transect{[2]geom.Vec2{p.Plan().Add(aside), p.Plan().Sub(aside)}, p.Y}
	}
	return transects
}
