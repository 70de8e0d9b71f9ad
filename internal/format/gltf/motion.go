package gltf

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	// longestLoop limits the search for a time in which every track makes whole cycles.
	longestLoop = 120.0 // s
	// widestArc limits the rotation between two keys. Blender interpolates quaternions linearly and
	// not by slerp, and over this arc the two differ by less than 0.01°.
	widestArc = math.Pi / 12
)

// A movingNode is a node with a track, and its index in the document.
type movingNode struct {
	index int
	*mesh.Node
}

// addMotion writes every track into one animation, if there are any. Each sampler's extras give its own period.
func (e *encoder) addMotion() {
	if len(e.moving) == 0 {
		return
	}
	var periods []float64
	for _, n := range e.moving {
		periods = append(periods, n.Track.Period)
	}
	motion, duration := animation{Name: "motion"}, loopDuration(periods)
	for _, n := range e.moving {
		addChannel := func(path string, cycle []float64, addValues func(times []float64) int) {
			if len(cycle) > 0 {
				times := repeated(cycle, n.Track.Period, duration)
				s := animationSampler{e.addTimes(times), addValues(times), "LINEAR", map[string]any{"period": n.Track.Period}}
				motion.Channels = append(motion.Channels, channel{add(&motion.Samplers, s), channelTarget{n.index, path}})
			}
		}
		addChannel("translation", keyTimes(n.Track.Positions), func(times []float64) int {
			return addFloats(e, mapped(times, func(t float64) [3]float32 { return mesh.Narrow(n.At(t).Position) }))
		})
		addChannel("rotation", rotationTimes(n.Track), func(times []float64) int {
			var last pose.Quat
			return addFloats(e, mapped(times, func(t float64) [4]float32 {
				last = n.At(t).Rotation.Near(last)
				return quaternion(last)
			}))
		})
		addChannel("scale", keyTimes(n.Track.Scales), func(times []float64) int {
			return addFloats(e, mapped(times, func(t float64) [3]float32 { return mesh.Narrow(n.At(t).Scale) }))
		})
	}
	add(&e.doc.Animations, motion)
}

// loopDuration returns the least common multiple of some periods. If that is over longestLoop, it
// returns the multiple of the longest period at which the others are nearest to whole cycles.
func loopDuration(periods []float64) (best float64) {
	const rounding = 1e-9 // cycles
	longest, leastMiss := slices.Max(periods), math.Inf(1)
	for cycles := range max(int(longestLoop/longest+rounding), 1) {
		duration, miss := float64(cycles+1)*longest, 0.0
		for _, period := range periods {
			miss = max(miss, math.Abs(math.Remainder(duration/period, 1)))
		}
		if miss < leastMiss-rounding {
			best, leastMiss = duration, miss
		}
	}
	return best
}

func keyTimes[V any](keys []pose.Key[V]) []float64 {
	return mapped(keys, func(key pose.Key[V]) float64 { return key.Time })
}

// rotationTimes returns the times of one cycle's rotation keys, with more between them so that no arc
// is over widestArc. Those after the last key may pass the period.
func rotationTimes(track *pose.Track) (times []float64) {
	keys := track.Rotations
	for i, from := range keys {
		to := keys[(i+1)%len(keys)]
		if i+1 == len(keys) {
			to.Time += track.Period
		}
		const rounding = 1e-6 // steps
		steps := max(math.Ceil(from.Value.AngleTo(to.Value)/widestArc-rounding), 1)
		for step := range int(steps) {
			times = append(times, from.Time+(to.Time-from.Time)*float64(step)/steps)
		}
	}
	return times
}

// repeated returns 0, the times of every cycle that fall within a duration, and the duration. They
// stay distinct as float32, as glTF demands.
func repeated(cycle []float64, period, duration float64) []float64 {
	times := []float64{0}
	for n := -1.0; n*period < duration; n++ {
		for _, t := range cycle {
			const rounding = 1e-9 // s
			if t += float64(n * period); t > rounding && float32(t) > float32(times[len(times)-1]) && float32(t) < float32(duration) {
				times = append(times, t)
			}
		}
	}
	return append(times, duration)
}

// addTimes writes the input of a sampler, and returns its accessor.
func (e *encoder) addTimes(times []float64) int {
	keys := mapped(times, func(t float64) [1]float32 { return [1]float32{float32(t)} })
	index := addFloats(e, keys)
	e.doc.Accessors[index].Min, e.doc.Accessors[index].Max = keys[0][:], keys[len(keys)-1][:]
	return index
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	out := make([]To, len(list))
	for i, item := range list {
		out[i] = convert(item)
	}
	return out
}
