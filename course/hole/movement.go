package hole

import (
	"errors"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
)

// The limits of a movement.
const (
	minPeriod, maxPeriod = 0.5, 600 // s
	maxSlide             = 10       // m each way
	maxSwing             = 180      // degrees each way
	maxSpeed             = 10       // m/s, of any corner
	maxMovingCorners     = 2000     // of all the faces of an object
	offUnit              = 1e-6     // by which the length of an axis may differ from 1
)

// A Movement is how an object moves, over and over. The object's points are where they stand before it.
type Movement struct {
	Kind   MovementKind `json:"kind"`
	Period float64      `json:"period"`          // s
	Phase  float64      `json:"phase,omitempty"` // the share of a period that has passed at time 0
	Pivot  geom.Vec3    `json:"pivot"`           // a point of the axis
	Axis   geom.Vec3    `json:"axis"`            // a unit vector
	// Amplitude is how far it goes each way: in metres for a slide, and in degrees for a swing.
	Amplitude float64 `json:"amplitude,omitempty"`
}

// A MovementKind is a way of moving.
type MovementKind string

// The ways of moving, as the hole format spells them.
const (
	Turn  MovementKind = "turn"  // once round the axis in a period, counter-clockwise when it points at the viewer
	Slide MovementKind = "slide" // to and fro along the axis, as a sine
	Swing MovementKind = "swing" // to and fro about the axis, as a sine
)

// mapped returns the movement after a rigid motion f.
func (m Movement) mapped(f func(geom.Vec3) geom.Vec3) *Movement {
	m.Pivot, m.Axis = f(m.Pivot), f(m.Axis).Sub(f(geom.Vec3{}))
	if math.Abs(m.Axis.Len()-1) > offUnit {
		m.Axis = m.Axis.Unit()
	}
	return &m
}

func (k MovementKind) known() bool { return k == Turn || k == Slide || k == Swing }

// check returns what is wrong with the movement of some faces. Each test is written so that NaN fails it.
func (m Movement) check(faces []Face) error {
	switch {
	case !m.Kind.known():
		return fmt.Errorf("%.40q is not a movement; use turn, slide or swing", m.Kind)
	case !(m.Period >= minPeriod && m.Period <= maxPeriod):
		return fmt.Errorf("a period is from %v to %v seconds, not %v", minPeriod, maxPeriod, m.Period)
	case !(math.Abs(m.Phase) <= 1):
		return fmt.Errorf("a phase is a share of the period, from -1 to 1, not %v", m.Phase)
	case m.Axis == geom.Vec3{}:
		return fmt.Errorf("the %s has no axis; 0 1 0 points up", m.Kind)
	case !(math.Abs(m.Axis.Len()-1) <= offUnit):
		return fmt.Errorf("the axis of the %s has a length of %v, not 1", m.Kind, m.Axis.Len())
	case m.Kind == Turn && m.Amplitude != 0:
		return errors.New("a turn goes all the way round, and takes no amplitude")
	case m.Kind == Slide && !(m.Amplitude > 0 && m.Amplitude <= maxSlide):
		return fmt.Errorf("a slide goes more than 0 and at most %d m each way, not %v", maxSlide, m.Amplitude)
	case m.Kind == Swing && !(m.Amplitude > 0 && m.Amplitude <= maxSwing):
		return fmt.Errorf("a swing goes more than 0 and at most %d degrees each way, not %v", maxSwing, m.Amplitude)
	}
	corners, radius := 0, 0.0
	for _, f := range faces {
		corners += len(f.Vertices)
		for _, v := range f.Vertices {
			if !(v.Dist(m.Pivot) <= maxAcross) {
				return fmt.Errorf("the pivot of the %s is not a point within %d m of its object", m.Kind, maxAcross)
			}
			radius = max(radius, v.Sub(m.Pivot).Cross(m.Axis).Len())
		}
	}
	if corners > maxMovingCorners {
		return fmt.Errorf("the faces of a moving object have %d corners in all, past the limit of %d", corners, maxMovingCorners)
	}
	// The margin keeps a hole valid when its coordinates are rounded.
	if speed := m.topSpeed(radius); speed > maxSpeed*(1+slack) {
		return fmt.Errorf("the %s reaches %.3g m/s, past the limit of %d; give it a longer period", m.Kind, speed, maxSpeed)
	}
	return nil
}

// topSpeed returns the greatest speed of a point at some distance from the axis.
func (m Movement) topSpeed(radius float64) float64 {
	rate := 2 * math.Pi / m.Period
	switch m.Kind {
	case Slide:
		return rate * m.Amplitude
	case Swing:
		return rate * radius * m.Amplitude * math.Pi / 180
	}
	return rate * radius
}

// movementOf reads a turn, a slide or a swing, in its object's own coordinates.
func movementOf(r record) Movement {
	n := len(r.numbers)
	m := Movement{Kind: MovementKind(r.keyword), Period: r.numbers[0].value, Phase: r.numbers[1].value, Pivot: vec3(r.numbers[n-6:]), Axis: vec3(r.numbers[n-3:])}
	if m.Kind != Turn {
		m.Amplitude = r.numbers[2].value
	}
	return m
}
