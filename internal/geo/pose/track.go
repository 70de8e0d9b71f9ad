package pose

import (
	"errors"
	"fmt"
	"math"
	"sort"

	"github.com/puttscape/puttscape/geom"
)

// A Track is keyed motion that repeats for ever, before time 0 as after it.
//
// Each list of keys is in order of time, from 0 to less than Period. Between two keys, and from the
// last round to the first, positions and scales change linearly and rotations by Slerp. A whole turn
// therefore needs at least three keys. A list with no keys leaves its part of the transform at rest.
type Track struct {
	Period float64 // s
	// Once makes it play one time and not repeat. It has no period, and holds its first and last keys before and after them.
	Once      bool
	Positions []Key[geom.Vec3]
	Rotations []Key[Quat]
	Scales    []Key[geom.Vec3]
}

// A Key is a value at a time in seconds.
type Key[V any] struct {
	Time  float64
	Value V
}

// At returns the transform at a time in seconds. Keyed values replace those at rest; they are not
// added to them. The track must pass Check. A nil track returns rest.
func (t *Track) At(rest Transform, time float64) Transform {
	if t == nil {
		return rest
	}
	return Transform{
		Position: sample(t.Positions, t.period(), time, rest.Position, geom.Vec3.Lerp),
		Rotation: sample(t.Rotations, t.period(), time, rest.Rotation, Quat.Slerp),
		Scale:    sample(t.Scales, t.period(), time, rest.Scale, geom.Vec3.Lerp),
	}
}

// period is infinite for a track that plays once.
func (t *Track) period() float64 {
	if t.Once {
		return math.Inf(1)
	}
	return t.Period
}

func sample[V any](keys []Key[V], period, time float64, rest V, interpolate func(from, to V, share float64) V) V {
	if len(keys) == 0 {
		return rest
	}
	// The cycle is counted from the first key, so that the gap after the last one is in one piece.
	start := keys[0].Time
	if math.IsInf(period, 1) {
		time = max(time, start) // and the way round from the last key never gets anywhere
	}
	if time = math.Mod(time-start, period); time < 0 {
		time += period
	}
	next := sort.Search(len(keys), func(i int) bool { return keys[i].Time-start > time })
	from, to := keys[next-1], Key[V]{start + period, keys[0].Value}
	if next < len(keys) {
		to = keys[next]
	}
	return interpolate(from.Value, to.Value, (time-(from.Time-start))/(to.Time-from.Time))
}

// Check reports why a track can't be played.
func (t *Track) Check() error {
	const shortest, longest = 0.01, 3600.0 // s
	if !t.Once && !(t.Period >= shortest && t.Period <= longest) {
		return fmt.Errorf("a track's period must be from %v to %v s, not %v", shortest, longest, t.Period)
	}
	if len(t.Positions)+len(t.Rotations)+len(t.Scales) == 0 {
		return errors.New("a track has no keys")
	}
	const notFinite, notUnit = "is not finite", "is not a unit quaternion"
	finite := func(v geom.Vec3) bool { return v.Len() <= math.MaxFloat32 }
	unit := func(q Quat) bool { return math.Abs(q.dot(q)-1) < 1e-6 }
	return errors.Join(
		checkKeys("position", t.Positions, t.period(), finite, notFinite),
		checkKeys("rotation", t.Rotations, t.period(), unit, notUnit),
		checkKeys("scale", t.Scales, t.period(), finite, notFinite),
		checkArcs(t.Rotations),
	)
}

// checkArcs refuses neighbours that are half a turn apart, since rounding would decide which way to go.
func checkArcs(keys []Key[Quat]) error {
	const margin = 1e-3 // radians
	for i, key := range keys {
		if next := (i + 1) % len(keys); key.Value.AngleTo(keys[next].Value) > math.Pi-margin {
			return fmt.Errorf("rotation keys %d and %d are half a turn apart; put a key between them", i+1, next+1)
		}
	}
	return nil
}

func checkKeys[V any](what string, keys []Key[V], period float64, valid func(V) bool, fault string) error {
	for i, key := range keys {
		switch {
		case !(key.Time >= 0 && key.Time < period):
			return fmt.Errorf("%s key %d is at %v s, but must be from 0 to less than the period of %v s", what, i+1, key.Time, period)
		case i > 0 && key.Time <= keys[i-1].Time:
			return fmt.Errorf("%s key %d is at %v s, no later than the key before it", what, i+1, key.Time)
		case !valid(key.Value):
			return fmt.Errorf("%s key %d %s: %v", what, i+1, fault, key.Value)
		}
	}
	return nil
}
