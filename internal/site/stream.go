package site

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
)

// A Stream is running water. Its surface is level across its width, and never rises along it.
type Stream struct {
	Points []geom.Vec3 `json:"points"`
	Widths []float64   `json:"widths"`
	ID     string      `json:"id,omitempty"`
}

// FoundStream is the stem of the id of a stream whose course the generator chose.
const FoundStream = "brook"

// Found reports whether the generator chose the stream's course, and not the designer. A revision keeps such a stream.
func (s Stream) Found() bool { return strings.HasPrefix(s.ID, FoundStream) }

// RillStream is the stem of the id of a small stream that was led under a hole, as its hazard.
const RillStream = "rill"

// Rill reports whether the stream is one of those. It comes and goes with its hole.
func (s Stream) Rill() bool { return strings.HasPrefix(s.ID, RillStream) }

// A Sea covers all the ground that lies below its level, out to the horizon.
type Sea struct {
	Level float64 `json:"level"`
}

// Washes reports whether ground at a height is under the sea or on its wet beach. With no sea it is not.
func (s *Sea) Washes(height float64) bool {
	const swash = 0.35 // m that waves run up
	return s != nil && height < s.Level+swash
}

// A Reach is how the water of a stretch of stream behaves.
type Reach int

// The kinds of reach, by their gradient (Emilien and others 2015).
const (
	Pool Reach = iota
	Riffle
	Fall
)

// Reach classes the stretch between point i and the next.
func (s Stream) Reach(i int) Reach {
	const stillest, steepest = 0.01, 0.5
	switch drop, run := s.Points[i].Y-s.Points[i+1].Y, s.Points[i].Plan().Dist(s.Points[i+1].Plan()); {
	case drop > steepest*run:
		return Fall
	case drop > stillest*run:
		return Riffle
	}
	return Pool
}

// Banks returns the water's edges beside point i.
func (s Stream) Banks(i int) (left, right geom.Vec3) {
	along := s.Points[min(i+1, len(s.Points)-1)].Sub(s.Points[max(i-1, 0)]).Plan()
	aside := along.Unit().Left().Scale(s.Widths[i] / 2).At(0)
	return s.Points[i].Add(aside), s.Points[i].Sub(aside)
}

// Quad returns the corners of the water between point i and the next.
func (s Stream) Quad(i int) []geom.Vec3 {
	left, right := s.Banks(i)
	nextLeft, nextRight := s.Banks(i + 1)
	return []geom.Vec3{left, right, nextRight, nextLeft}
}

// UsualWidth returns the stream's width away from its pools.
func (s Stream) UsualWidth() float64 { return slices.Sorted(slices.Values(s.Widths))[len(s.Widths)/2] }

// Stream returns the stream that has an id.
func (c *Course) Stream(id string) (Stream, bool) {
	if i := slices.IndexFunc(c.Streams, func(s Stream) bool { return s.ID == id }); i >= 0 && id != "" {
		return c.Streams[i], true
	}
	return Stream{}, false
}

// Nearest returns the index of the point that is nearest to a place.
func (s Stream) Nearest(at geom.Vec2) (nearest int) {
	for i, p := range s.Points {
		if p.Plan().Dist(at) < s.Points[nearest].Plan().Dist(at) {
			nearest = i
		}
	}
	return nearest
}

func (s Stream) features() (all []Feature) {
	for i := range len(s.Points) - 1 {
		flow := s.Points[i+1].Sub(s.Points[i]).Plan().Unit()
		all = append(all, Feature{Kind: StreamKind, Use: Water, Flow: flow}.roofed(s.Quad(i)...))
	}
	return all
}

func (m *checker) streams(streams []Stream) {
	const widest = 100 // m
	for i, s := range streams {
		key := tomlbind.Item("streams", i)
		if !m.need(len(s.Points) >= 2 && len(s.Widths) == len(s.Points), key, "must have two points or more, each with a width") {
			return
		}
		for k, width := range s.Widths {
			m.need(width > 0 && width <= widest, key+".widths", "must be over 0 and up to %d m", widest)
			m.need(k == 0 || s.Points[k].Y <= s.Points[k-1].Y, key+".points", "must not run uphill")
		}
	}
}
