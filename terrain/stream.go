package terrain

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/geo/noise"
)

// A Stream is running water: the middle of its surface from the source down, and its width in
// metres at each of those points.
type Stream struct {
	Points []geom.Vec3
	Widths []float64
}

// A StreamShape says how a stream lies along its line.
type StreamShape struct {
	Width   float64 // m, on average
	Meander float64 // m that it may wander to either side
	Seed    uint64
}

const (
	streamStride   = 0.4 // m between the points of a stream
	widestStream   = 100 // m
	longestStream  = 1e5 // m
	shortestStream = 0.1 // m
)

// NewStream returns a stream that runs along a line from its first point to its last, with rounded
// bends and a width that varies. It has no levels until Profile gives it some.
func NewStream(line []geom.Vec2, shape StreamShape) (Stream, error) {
	if err := shape.check(line); err != nil {
		return Stream{}, err
	}
	const (
		bendWidths = 4.0  // from one bend to the next, in widths (Leopold and Wolman 1960)
		leastBend  = 4.5  // m
		swell      = 0.22 // of the width
	)
	plan := resample(line, streamStride)
	smoothLine(plan, max(0.7, 0.7*shape.Width))
	wander, bend := noise.NewFractal(shape.Seed, 2, 0.3), max(bendWidths*shape.Width, leastBend)
	bent := slices.Clone(plan)
	for i := 1; i < len(plan)-1; i++ {
		along, free := float64(i)*streamStride, float64(min(i, len(plan)-1-i))*streamStride
		swing := math.Sin(math.Pi*along/bend+3*wander.Eval2(along/(3*bend), 0.5)) * (0.7 + 0.3*wander.Eval2(along/bend, 7.5))
		bent[i] = plan[i].Add(plan[i+1].Sub(plan[i-1]).Unit().Left().Scale(shape.Meander * swing * ease.Between(free, 0, bend/2)))
	}
	smoothLine(bent, streamStride)
	var s Stream
	for i, p := range resample(bent, streamStride) {
		s.Points = append(s.Points, p.At(0))
		s.Widths = append(s.Widths, shape.Width*(1+swell*wander.Eval2(float64(i)*streamStride/bend, 19.5)))
	}
	return s, nil
}

// smoothLine is a Gaussian blur of points that are a stride apart, which leaves the ends where they are.
func smoothLine(line []geom.Vec2, deviation float64) {
	for range int(math.Ceil(2 * deviation * deviation / (streamStride * streamStride))) {
		before := line[0]
		for i := 1; i < len(line)-1; i++ {
			before, line[i] = line[i], line[i].Lerp(before.Lerp(line[i+1], 0.5), 0.5)
		}
	}
}

// stations returns how far along a line each of its points lies.
func stations(line []geom.Vec2) []float64 {
	along := make([]float64, len(line))
	for i := 1; i < len(line); i++ {
		along[i] = along[i-1] + line[i].Dist(line[i-1])
	}
	return along
}

// aside returns the direction to the left of point i.
func (s Stream) aside(i int) geom.Vec2 {
	return s.Points[min(i+1, len(s.Points)-1)].Sub(s.Points[max(i-1, 0)]).Plan().Unit().Left()
}

func (s StreamShape) check(line []geom.Vec2) error {
	if !(s.Width > 0 && s.Width <= widestStream/2 && s.Meander >= 0 && s.Meander <= widestStream) {
		return fmt.Errorf("a stream can't be %g m wide and meander by %g m", s.Width, s.Meander)
	}
	return checkCourse(line)
}

func checkCourse(line []geom.Vec2) error {
	if len(line) < 2 {
		return fmt.Errorf("a stream needs 2 points or more, not %d", len(line))
	}
	if err := checkOutlines(line); err != nil {
		return err
	}
	if length := stations(line)[len(line)-1]; length < shortestStream || length > longestStream {
		return fmt.Errorf("a stream must be from %g to %g m long, not %g", shortestStream, longestStream, length)
	}
	return nil
}

func (s Stream) check() error {
	if len(s.Widths) != len(s.Points) {
		return fmt.Errorf("a stream of %d points can't have %d widths", len(s.Points), len(s.Widths))
	}
	if slices.ContainsFunc(s.Widths, func(w float64) bool { return !(w > 0 && w <= widestStream) }) {
		return fmt.Errorf("a stream's widths must be over 0 and up to %d m", widestStream)
	}
	if slices.ContainsFunc(s.Points, func(p geom.Vec3) bool { return !inRange(p.Y) }) {
		return errors.New("a stream has a level that is out of range")
	}
	return checkCourse(geom.Plan(s.Points))
}
