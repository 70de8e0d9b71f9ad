package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/lists"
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
	slices.Sort(periods)
	motion, duration := animation{Name: "motion"}, loopDuration(slices.Compact(periods))
	e.warnOfJumps(duration)
	for _, n := range e.moving {
		addChannel := func(path string, cycle []float64, addValues func(times []float64) int) {
			if len(cycle) > 0 {
				times := repeated(cycle, n.Track.Period, duration)
				s := animationSampler{e.addTimes(times), addValues(times), "LINEAR", map[string]any{"period": n.Track.Period}}
				motion.Channels = append(motion.Channels, channel{add(&motion.Samplers, s), channelTarget{n.index, path}})
			}
		}
		addChannel("translation", keyTimes(n.Track.Positions), func(times []float64) int {
			return addKeys(e, lists.Map(times, func(t float64) [3]float32 { return mesh.Narrow(n.At(t).Position) }))
		})
		addChannel("rotation", rotationTimes(n.Track), func(times []float64) int {
			var last pose.Quat
			return addKeys(e, lists.Map(times, func(t float64) [4]float32 {
				last = n.At(t).Rotation.Near(last)
				return quaternion(last)
			}))
		})
		addChannel("scale", keyTimes(n.Track.Scales), func(times []float64) int {
			return addKeys(e, lists.Map(times, func(t float64) [3]float32 { return mesh.Narrow(n.At(t).Scale) }))
		})
	}
	if e.AsDrawn { // the pages have the flight as splines, and play one animation
		motion = e.withCued(motion, e.cuedWithin(0, math.Inf(1)), 0, math.Inf(1), 1)
	}
	add(&e.doc.Animations, motion)
}

// cuedWithin returns the nodes whose tracks play once, and that move between two of the scene's times.
func (e *encoder) cuedWithin(from, to float64) []movingNode {
	return slices.DeleteFunc(slices.Clone(e.cued), func(n movingNode) bool {
		keys := n.Track.Positions
		return len(keys) == 0 || keys[0].Time >= to || keys[len(keys)-1].Time <= from
	})
}

// startsAt returns the extras of a clip that starts at one of the scene's times. A ball passes what moves only if "motion" has that time too.
func startsAt(time float64) map[string]any {
	return map[string]any{"scene_time": math.Round(time*1e3) / 1e3}
}

// withCued adds the places of some nodes whose tracks play once to a clip, which plays a stretch of the scene's time at some rate.
func (e *encoder) withCued(clip animation, nodes []movingNode, from, to, rate float64) animation {
	for _, n := range nodes {
		keyed, end := keyTimes(n.Track.Positions), (to-from)/rate
		for i := range keyed {
			keyed[i] = (keyed[i] - from) / rate
		}
		if len(keyed) > 0 && keyed[len(keyed)-1] > 0 {
			end = min(end, keyed[len(keyed)-1])
		}
		times := onceThrough(keyed, end)
		places := addKeys(e, lists.Map(times, func(t float64) [3]float32 { return mesh.Narrow(n.At(from + rate*t).Position) }))
		sampler := add(&clip.Samplers, animationSampler{e.addTimes(times), places, "LINEAR", nil})
		clip.Channels = append(clip.Channels, channel{sampler, channelTarget{n.index, "translation"}})
	}
	return clip
}

// warnOfJumps says so if any node is not back where it began at the end of the loop. It names one whose period is the cause.
func (e *encoder) warnOfJumps(duration float64) {
	const unseen = 1e-3 // cycles
	firstOff := func(time float64) int {
		return slices.IndexFunc(e.moving, func(n movingNode) bool { return cyclesOff(time, n.Track.Period) > unseen })
	}
	if jumping := firstOff(duration); jumping >= 0 && e.Warn != nil {
		odd := e.moving[jumping]
		if i := firstOff(longestLoop); i >= 0 {
			odd = e.moving[i]
		}
		e.Warn(fmt.Sprintf("%s has a period of %g s, which has no common multiple with the others within %g s, so the animation \"motion\" "+
			"jumps when it starts again after %.4g s; periods that divide %[3]g s loop without a seam", odd.Name, odd.Track.Period, longestLoop, duration))
	}
}

// cyclesOff returns how far a duration is from a whole number of periods, from 0 to a half.
func cyclesOff(duration, period float64) float64 { return math.Abs(math.Remainder(duration/period, 1)) }

// loopDuration returns the least common multiple of some periods. If that is over longestLoop, it
// returns the multiple of the longest period at which the others are nearest to whole cycles.
func loopDuration(periods []float64) (best float64) {
	const rounding = 1e-9 // cycles
	longest, leastMiss := slices.Max(periods), math.Inf(1)
	for cycles := range max(int(longestLoop/longest+rounding), 1) {
		duration, miss := float64(cycles+1)*longest, 0.0
		for _, period := range periods {
			miss = max(miss, cyclesOff(duration, period))
		}
		if miss < leastMiss-rounding {
			best, leastMiss = duration, miss
		}
	}
	return best
}

func keyTimes[V any](keys []pose.Key[V]) []float64 {
	return lists.Map(keys, func(key pose.Key[V]) float64 { return key.Time })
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

// repeated is onceThrough for the times of every cycle.
func repeated(cycle []float64, period, duration float64) []float64 {
	var all []float64
	for n := -1.0; n*period < duration; n++ {
		for _, t := range cycle {
			all = append(all, t+float64(n*period))
		}
	}
	return onceThrough(all, duration)
}

// onceThrough returns 0, those of some rising times that fall within a duration, and the duration. They
// stay distinct as float32, as glTF demands.
func onceThrough(all []float64, duration float64) []float64 {
	const rounding = 1e-9 // s
	times := []float64{0}
	for _, t := range all {
		if t > rounding && float32(t) > float32(times[len(times)-1]) && float32(t) < float32(duration) {
			times = append(times, t)
		}
	}
	return append(times, duration)
}

// addKeys is addFloats for the keys of tracks, many of which are alike. Each list is written once.
func addKeys[V floatVector](e *encoder, keys []V) int {
	content := fmt.Sprint(len(keys), ":") + string(floats(keys))
	index, known := e.keyLists[content]
	if !known {
		index = addFloats(e, keys)
		e.keyLists[content] = index
	}
	return index
}

// addTimes writes the input of a sampler, and returns its accessor.
func (e *encoder) addTimes(times []float64) int {
	keys := lists.Map(times, func(t float64) [1]float32 { return [1]float32{float32(t)} })
	index := addKeys(e, keys)
	e.doc.Accessors[index].Min, e.doc.Accessors[index].Max = keys[0][:], keys[len(keys)-1][:]
	return index
}
