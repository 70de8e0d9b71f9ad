package tiling

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A Station is a point of a centre line, with the lane's width there.
type Station struct {
	geom.Vec3
	Width float64
}

// A StationError is a fault at one point of a centre line.
type StationError struct {
	Index   int
	Problem error
}

func (e *StationError) Error() string { return fmt.Sprintf("point %d %v", e.Index+1, e.Problem) }
func (e *StationError) Unwrap() error { return e.Problem }

// The shape of a lane along a centre line, in metres.
const (
	leastLeg       = 0.1  // between two points
	leastInside    = 0.05 // the radius of the inner wall of a bend
	leastStep      = 0.02 // along a wall, from one tile to the next
	levelEnd       = 0.3  // of the line, at the tee and at the cup
	leastCap       = 0.4  // from the tee or the cup to the end wall
	steepestInside = 2.0  // rise over run, along the inner wall of a bend
	bendWidths     = 1.5  // the radius of a bend that has room, in widths of its lane
)

// facet is the most that a bend turns from one straight piece to the next.
const facet = 15 * degree

// A section is a cut across a lane.
type section struct {
	Station
	heading float64
}

// CentreLine tiles a lane from a tee at the first of two or more stations to a cup at the last. Corners
// become arcs, widths and heights change evenly from station to station, and the ends are rounded.
func CentreLine(line []Station) (hole.Hole, error) {
	sections, err := sectionsOf(line)
	if err != nil {
		return hole.Hole{}, err
	}
	first, last := sections[0], sections[len(sections)-1]
	s := Sketch{Tee: first.Vec3, Cup: last.Vec3}
	back := max(first.Width/2, leastCap)
	l := s.Lane(first.Add(geom.Vec2{X: -back}.Rotate(first.heading).At(0)), first.heading, first.Width, leastCap)
	for _, c := range sections {
		l.moveTo(c)
	}
	l.Straight(max(last.Width/2, leastCap))
	l.Stop()
	return s.Hole()
}

// moveTo draws the lane on to a section, unless that is too near to make a tile.
func (l *Lane) moveTo(c section) {
	const mostKnots = 40 // in the wall of one region, which keeps its tiling quick
	next := Lane{At: c.Plan(), Heading: c.heading, Y: c.Y, Width: c.Width}
	left, right := l.front()
	nextLeft, nextRight := next.front()
	if min(left.Plan().Dist(nextLeft.Plan()), right.Plan().Dist(nextRight.Plan())) < leastStep {
		return
	}
	level := rounded(left).Y == rounded(nextLeft).Y
	if !level || len(l.left) >= mostKnots {
		l.close(true)
		l.reopen()
	}
	if l.At, l.Heading, l.Width = next.At, next.Heading, next.Width; level {
		l.mark()
		return
	}
	l.Y = next.Y
	l.sketch.add(hole.Grass, right, nextRight, nextLeft, left)
	l.reopen()
}

// sectionsOf returns the cuts across a lane at its ends and round its bends.
func sectionsOf(line []Station) ([]section, error) {
	legs := make([]geom.Vec2, len(line)-1)
	for i := range legs {
		if legs[i] = line[i+1].Plan().Sub(line[i].Plan()); legs[i].Len() < leastLeg {
			return nil, &StationError{i + 1, frame.Errorf("is within %g of the one before; move it, or leave it out", frame.Length(leastLeg))}
		}
	}
	// A bend of radius r takes r times its reach from the leg on each side of it.
	turns, reach := make([]float64, len(line)), make([]float64, len(line))
	for i := 1; i < len(legs); i++ {
		turns[i] = math.Atan2(legs[i-1].Cross(legs[i]), legs[i-1].Dot(legs[i]))
		reach[i] = math.Tan(math.Abs(turns[i]) / 2)
	}
	// Heights and widths change only between the level stretches at the two ends.
	last := len(legs) - 1
	sections := levelStretch(line[0], legs[0], 0, min(levelEnd, legs[0].Len()/3))
	end := levelStretch(line[last+1], legs[last], -min(levelEnd, legs[last].Len()/3), 0)
	line = slices.Concat([]Station{sections[1].Station}, line[1:last+1], []Station{end[0].Station})
	legs[0], legs[last] = line[1].Plan().Sub(line[0].Plan()), line[last+1].Plan().Sub(line[last].Plan())
	for i := 1; i < len(legs); i++ {
		radius := min(bendWidths*line[i].Width, legs[i-1].Len()/(reach[i-1]+reach[i]), legs[i].Len()/(reach[i]+reach[i+1]))
		cut := radius * reach[i]
		// toward returns the station that the arc's end is at, on the way to a neighbour.
		toward := func(other Station, leg geom.Vec2) Station { return line[i].mix(other, cut/leg.Len()) }
		from, to := toward(line[i-1], legs[i-1]), toward(line[i+1], legs[i])
		if radius < max(from.Width, line[i].Width, to.Width)/2+leastInside {
			return nil, &StationError{i, errors.New("turns too sharply for the lane's width; move the points beside it farther off, or narrow the lane")}
		}
		// The inner wall of a bend is short, but climbs as much as the rest.
		inner := math.Abs(turns[i]) / 2 * (radius - max(from.Width, line[i].Width, to.Width)/2)
		if max(math.Abs(from.Y-line[i].Y), math.Abs(to.Y-line[i].Y)) > steepestInside*inner+flat {
			return nil, &StationError{i, errors.New("turns too sharply for the lane's slope; level the lane there, or move the points beside it farther off")}
		}
		sections = append(sections, arc(from, line[i], to, legs[i-1].Angle(), turns[i], radius)...)
	}
	return append(sections, end...), nil
}

func (s Station) mix(other Station, t float64) Station {
	return Station{s.Lerp(other.Vec3, t), s.Width + (other.Width-s.Width)*t}
}

// levelStretch returns two sections at a station's height and width, at distances along a leg from it.
func levelStretch(s Station, leg geom.Vec2, from, to float64) (sections []section) {
	for _, along := range [...]float64{from, to} {
		sections = append(sections, section{Station{s.Add(leg.Unit().Scale(along).At(0)), s.Width}, leg.Angle()})
	}
	return sections
}

// arc returns the sections of a bend, whose middle has the width and height of the corner that it replaces.
func arc(from, corner, to Station, heading, turn, radius float64) (sections []section) {
	n := max(2*math.Ceil(math.Abs(turn)/facet/2), 2)
	spoke := geom.Vec2{Z: math.Copysign(radius, turn)}.Rotate(heading)
	for k := 0.0; k <= n; k++ {
		s := from.mix(corner, 2*k/n)
		if 2*k > n {
			s = corner.mix(to, 2*k/n-1)
		}
		s.Vec3 = from.Plan().Sub(spoke).Add(spoke.Rotate(turn * k / n)).At(s.Y)
		sections = append(sections, section{s, heading + turn*k/n})
	}
	return sections
}
