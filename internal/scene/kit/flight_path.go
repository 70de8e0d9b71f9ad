package kit

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/internal/site"
)

// A FlightPath is the points that the camera passes near the ground. Each depends only on the control points round it,
// so what keeps off them stays as it is when another part of the flight changes.
type FlightPath struct {
	points []geom.Vec3
	runs   spatial.Index[[]geom.Vec3]
}

func newFlightPath(c *site.Course) *FlightPath {
	const (
		step, mostSteps = 0.2, 100 // m between points, at most; between two control points
		aloft           = 12       // m
		perMetre        = 1024     // to which they are rounded, since the time of a control point is not exact
		run             = 32       // points that are indexed together
	)
	path, f := &FlightPath{}, c.Flight
	if f == nil {
		return path
	}
	rounded := func(x float64) float64 { return math.Round(x*perMetre) / perMetre }
	for t, from := 0, f.At(0).Position; float64(t)*f.Step < f.Duration()+f.Step/2; t++ {
		to := f.At(float64(t+1) * f.Step).Position
		steps := min(int(rounded(from.Dist(to))/step)+1, mostSteps)
		for i := range steps {
			p := f.At((float64(t) + float64(i)/float64(steps)) * f.Step).Position
			if p = (geom.Vec3{X: rounded(p.X), Y: rounded(p.Y), Z: rounded(p.Z)}); p.Y < c.Ground.At(p.Plan())+aloft {
				path.points = append(path.points, p)
			}
		}
		from = to
	}
	for points := range slices.Chunk(path.points, run) {
		path.runs.Add(geom.Bounds(geom.Plan(points)...), points)
	}
	return path
}

// Within returns the points over an area, in order of place.
func (f *FlightPath) Within(area geom.Rect) (points []geom.Vec3) {
	for run := range f.runs.Overlapping(area) {
		for _, p := range run {
			if area.Contains(p.Plan()) {
				points = append(points, p)
			}
		}
	}
	slices.SortFunc(points, func(a, b geom.Vec3) int { return cmp.Or(ComparePlaces(a.Plan(), b.Plan()), cmp.Compare(a.Y, b.Y)) })
	return points
}

func (f *FlightPath) stamps() []stamp {
	all := make([]stamp, len(f.points))
	for i, p := range f.points {
		all[i] = stampOf(geom.Bounds(p.Plan()), p.Y)
	}
	return all
}

// ComparePlaces orders points. An index yields things in an order that depends on all that it holds, so where the order
// matters they are sorted by this.
func ComparePlaces(a, b geom.Vec2) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z)) }

// CompareFeatures orders features by their places.
func CompareFeatures(a, b *site.Feature) int {
	return cmp.Or(slices.CompareFunc(a.Outline, b.Outline, ComparePlaces), cmp.Compare(a.Margin, b.Margin), cmp.Compare(a.Top, b.Top), cmp.Compare(a.Kind, b.Kind))
}
