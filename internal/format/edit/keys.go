package edit

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

const (
	degree      = math.Pi / 180
	leastKeyGap = 0.001 // s
	usualKeyGap = 3.0   // s
)

// keyTimes returns the time of each key. Those that have none are spread evenly between those that have.
func (s *Shot) keyTimes() []float64 {
	times := make([]float64, len(s.Keys))
	times[0] = or(s.Keys[0].At, 0)
	last := 0
	for i := 1; i < len(times); i++ {
		if s.Keys[i].At == nil && i < len(times)-1 {
			continue
		}
		end := or(s.Keys[i].At, or(s.Seconds, times[last]+usualKeyGap*float64(i-last)))
		for k := last + 1; k <= i; k++ {
			times[k] = end - (end-times[last])*float64(i-k)/float64(i-last)
		}
		last = i
	}
	return times
}

// Keyed returns the camera of a shot that has keys, by the seconds from its start.
func (s *Shot) Keyed() func(time float64) render.Camera {
	times, last := s.keyTimes(), len(s.Keys)-1
	eased := func(i int) bool { return or(s.Ease, true) && (i == 0 || i == last) }
	// A point that two keys in a row share is held still between them, where a spline would wander.
	path := func(of func(Key) [3]float64) func(float64) geom.Vec3 {
		points := lists.Map(s.Keys, of)
		still := func(i int) bool {
			return eased(i) || i > 0 && points[i] == points[i-1] || i < last && points[i] == points[i+1]
		}
		var axes [3]spline
		for k := range axes {
			axes[k] = newSpline(times, lists.Map(points, func(p [3]float64) float64 { return p[k] }), still)
		}
		return func(t float64) geom.Vec3 { return geom.Vec3{X: axes[0].at(t), Y: axes[1].at(t), Z: axes[2].at(t)} }
	}
	// A lens or a roll rests wherever it stops rising or falling, and never passes its keys' range.
	setting := func(values []float64) func(float64) float64 {
		curve := newSpline(times, values, func(i int) bool {
			return eased(i) || i > 0 && values[i] == values[i-1] || i < last && values[i] == values[i+1] ||
				i > 0 && i < last && (values[i] > values[i-1]) == (values[i] > values[i+1])
		})
		least, most := slices.Min(values), slices.Max(values)
		return func(t float64) float64 { return min(max(curve.at(t), least), most) }
	}
	// A key with no lens keeps that of the key before.
	held := or(s.Lens, UsualLens)
	if first := slices.IndexFunc(s.Keys, func(k Key) bool { return k.Lens != nil }); first >= 0 && s.Lens == nil {
		held = *s.Keys[first].Lens
	}
	lens := setting(lists.Map(s.Keys, func(k Key) float64 {
		held = or(k.Lens, held)
		return held
	}))
	eye, target := path(func(k Key) [3]float64 { return *k.Eye }), path(func(k Key) [3]float64 { return *k.Target })
	roll := setting(lists.Map(s.Keys, func(k Key) float64 { return k.Roll * degree }))
	return func(t float64) render.Camera {
		return render.Camera{Eye: eye(t), Target: target(t), FOV: FieldOfView(lens(t)), Roll: roll(t)}
	}
}
