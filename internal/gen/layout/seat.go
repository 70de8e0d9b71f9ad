package layout

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gen/fit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/packing"
)

// A seat is a hole reduced to a few points, from which the packer learns how it would sit on the land.
type seat struct {
	fall, rise float64 // m; as in a fit.Give
	area       float64
	points     [seatPoints]fit.Sample
	footing    []fit.Sample // the corners of its landmark
}

const seatPoints = 7

// seats studies each hole, with its best doors.
func (b *Brief) seats(ctx context.Context) ([]seat, error) {
	const trusted = 0.85 // the share of a hole's give that is counted on, as it may get other doors
	seats := make([]seat, len(b.Slots))
	return seats, parallel.For(ctx, len(seats), func(i int) {
		s := b.Slots[i]
		give := fit.Rigid(s.Access.Piece.Outline)
		if s.Drafted {
			best := func(doors []packing.Door) *geom.Vec3 {
				if len(doors) == 0 {
					return nil
				}
				return new(doors[0].At.At(doors[0].Height + s.Access.Base))
			}
			give = fit.Study(s.Hole, fit.Doors{
				Entrance: best(s.Access.Piece.Entrances), Exit: best(s.Access.Piece.Exits), Bypass: Ends(s.Access.Bypasses),
				Accessible: s.Accessible, Paths: s.Access.Bypasses,
			}).Give
		}
		seats[i] = seat{trusted * give.Fall, trusted * give.Rise, s.Access.Area(0), extremes(give.Samples), footingOf(s.Landmark, give.Samples)}
	})
}

// footingOf returns the corners of a landmark, each at the level of the nearest part of its hole.
func footingOf(l *site.Landmark, samples []fit.Sample) []fit.Sample {
	if l == nil {
		return nil
	}
	at := l.Position.Plan()
	nearest := slices.MinFunc(samples, func(a, b fit.Sample) int { return cmp.Compare(a.At.Dist(at), b.At.Dist(at)) })
	return lists.Map(l.Footprint(0), func(corner geom.Vec2) fit.Sample {
		return fit.Sample{At: corner, Height: nearest.Height, Share: nearest.Share}
	})
}

// Ends returns both ends of each of some ways.
func Ends(ways []site.Walkway) (ends []geom.Vec3) {
	for _, w := range ways {
		ends = append(ends, w.Points[0], w.Points[len(w.Points)-1])
	}
	return ends
}

// extremes picks a few samples that are far from each other.
func extremes(samples []fit.Sample) (picked [seatPoints]fit.Sample) {
	for i := range picked {
		picked[i] = samples[0]
		farthest := 0.0
		for _, s := range samples[1:] {
			nearest := s.At.Dist(samples[0].At)
			for _, p := range picked[:i] {
				nearest = min(nearest, s.At.Dist(p.At))
			}
			if i > 0 && nearest > farthest {
				picked[i], farthest = s, nearest
			}
		}
	}
	return picked
}

// A sitting is how a hole would lie in some place.
type sitting struct {
	level, change float64 // of its tee's end, and from there to its cup's
	depth, worst  float64 // m of cut or fill, on average and at the most
}

// sit fits a seat to the ground by least squares.
func (s *seat) sit(place geom.Motion, ground func(geom.Vec2) float64) (sat sitting) {
	x := geom.Vec2{X: 1}.Rotate(place.Turn)
	var heights [seatPoints]float64
	var mean, meanShare, covariance, variance float64
	for i, p := range s.points {
		heights[i] = ground(place.Shift.Add(x.Scale(p.At.X)).Sub(x.Left().Scale(p.At.Z))) - p.Height
		mean, meanShare = mean+heights[i]/seatPoints, meanShare+p.Share/seatPoints
	}
	for i, p := range s.points {
		covariance, variance = covariance+(p.Share-meanShare)*heights[i], variance+(p.Share-meanShare)*(p.Share-meanShare)
	}
	const tiny = 1e-9
	sat.change = min(max(covariance/(variance+tiny), -s.fall), s.rise)
	sat.level = mean - sat.change*meanShare
	for i, p := range s.points {
		off := math.Abs(heights[i] - sat.level - sat.change*p.Share)
		sat.depth, sat.worst = sat.depth+off/seatPoints, max(sat.worst, off)
	}
	return sat
}

// cost prices a sitting in metres of link. It is least where the hole runs downhill as far as it can, or
// else lies along the contours.
func (s *seat) cost(sat sitting) float64 {
	const (
		earthPrice  = 0.4  // for each m³
		uphillPrice = 4.0  // for each metre of fall that the hole could have taken
		steepPrice  = 25.0 // for each squared metre of cut or fill past what a bank can hide
		hidden      = 0.5  // m
	)
	over := max(sat.worst-hidden, 0)
	return earthPrice*s.area*sat.depth + uphillPrice*(s.fall+sat.change) + steepPrice*over*min(over, 1)
}

// footingCost prices the cut or the foundation that a landmark would need, in metres of link.
func (s *seat) footingCost(place geom.Motion, sat sitting, ground func(geom.Vec2) float64) (cost float64) {
	const price, hidden = 3.0, 0.5 // for each squared metre at a corner, past what a bank or a plinth hides
	for _, p := range s.footing {
		over := max(math.Abs(ground(place.Apply(p.At))-p.Height-sat.level-sat.change*p.Share)-hidden, 0)
		cost += price * over * min(over, 1)
	}
	return cost
}
