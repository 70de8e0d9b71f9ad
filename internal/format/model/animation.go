package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

// maxKeys is the most keys of one curve.
const maxKeys = 500_000

type sourceAnimation struct {
	Name     string
	Samplers []sourceSampler
	Channels []struct {
		Sampler int
		Target  struct {
			Node       *int
			Path       string
			Extensions struct {
				Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
			}
		}
	}
}

type sourceSampler struct {
	Input, Output int
	Interpolation string
}

// A curve is a value through time, as an animation's sampler gives it.
type curve struct {
	times         []float64
	values        [][4]float64 // three to a key in a cubic spline: the tangent in, the value, and the tangent out
	interpolation string
	rotation      bool
}

// A target is something of a camera's that a channel can change.
type target struct {
	width int // of its values
	set   func(*curve)
}

// targets returns all that bears on a camera, by its JSON pointer.
func (c *Camera) targets() map[string]target {
	all := map[string]target{spec.LensPointer(*c.chain[0].Camera): {1, func(keys *curve) { c.zoom = keys }}}
	for _, l := range c.chain {
		for path, width := range map[string]int{"translation": 3, "rotation": 4, "scale": 3} {
			all[nodePointer(l.index, path)] = target{width, func(keys *curve) { l.curves[path] = keys }}
		}
	}
	return all
}

func nodePointer(node int, path string) string { return fmt.Sprintf("/nodes/%d/%s", node, path) }

// animate gives a camera the curves of some clips, or with none named, of all.
func (s *source) animate(c *Camera, clips []string) error {
	targets, keyed := c.targets(), map[string]bool{}
	var moving []string // the clips that bear on the camera
	clash := false
	for index := range s.Animations {
		clip, err := decoded[sourceAnimation](s.Animations, index, "animation")
		if err != nil {
			return err
		}
		name, moves := cmp.Or(clip.Name, fmt.Sprint("animation_", index)), false
		for _, channel := range clip.Channels {
			pointer := channel.Target.Extensions.Pointer.Pointer
			if channel.Target.Node != nil {
				pointer = nodePointer(*channel.Target.Node, channel.Target.Path)
			}
			to, bears := targets[pointer]
			if moves = moves || bears; !bears || len(clips) > 0 && !slices.Contains(clips, name) {
				continue
			}
			if clash = clash || keyed[pointer]; clash {
				continue
			}
			keys, err := s.curve(clip.Samplers, channel.Sampler, to.width)
			if err != nil {
				return err
			}
			to.set(keys)
			keyed[pointer], c.Start, c.End = true, min(c.Start, keys.times[0]), max(c.End, keys.times[len(keys.times)-1])
		}
		if moves {
			moving = append(moving, name)
		}
	}
	for _, name := range clips {
		if !slices.Contains(moving, name) {
			return unknown("clip for this camera called", name, moving)
		}
	}
	if clash {
		return fmt.Errorf("its clips move the camera in different ways at once; choose from %s with the key clip", quoted(moving))
	}
	return nil
}

func (s *source) curve(samplers []sourceSampler, index, width int) (*curve, error) {
	sampler, err := item(samplers, index, "sampler")
	if err != nil {
		return nil, err
	}
	c := &curve{interpolation: cmp.Or(sampler.Interpolation, "LINEAR"), rotation: width == 4}
	perKey := map[string]int{"LINEAR": 1, "STEP": 1, "CUBICSPLINE": 3}[c.interpolation]
	input, inputErr := item(s.Accessors, sampler.Input, "accessor")
	output, err := item(s.Accessors, sampler.Output, "accessor")
	switch err = cmp.Or(inputErr, err); {
	case err != nil:
		return nil, err
	case perKey == 0:
		return nil, damaged("there is no interpolation %.40q", c.interpolation)
	case input.Count > maxKeys:
		return nil, fmt.Errorf("its animation is past the limit of %d keys in a curve; shorten it", maxKeys)
	case input.Count < 1 || output.Count != perKey*input.Count:
		return nil, damaged("a sampler has %d times and %d values", input.Count, output.Count)
	}
	times, err := s.vectors(sampler.Input, 1, 1)
	if err != nil {
		return nil, err
	}
	if c.times = lists.Map(times, func(t [4]float64) float64 { return t[0] }); !slices.IsSorted(c.times) {
		return nil, damaged("the keys of accessor %d are out of order", sampler.Input)
	}
	c.values, err = s.vectors(sampler.Output, width, width)
	return c, err
}

// at follows appendix C of the glTF 2.0 specification. Before the first key and after the last, the value holds.
func (c *curve) at(time float64) [4]float64 {
	// The search passes keys of the same time, so the span that it finds is never empty.
	next, _ := slices.BinarySearchFunc(c.times, time, func(key, time float64) int { return cmp.Or(cmp.Compare(key, time), -1) })
	i, j := max(next-1, 0), min(next, len(c.times)-1)
	span, t := c.times[j]-c.times[i], 0.0
	if i != j && c.interpolation != "STEP" {
		t = (time - c.times[i]) / span
	}
	if c.interpolation == "CUBICSPLINE" {
		return c.weighted(c.values[3*i+1:], (1+2*t)*(1-t)*(1-t), span*t*(1-t)*(1-t), span*t*t*(t-1), t*t*(3-2*t))
	}
	if c.rotation {
		quat := func(k int) pose.Quat {
			q := c.weighted(c.values[k:], 1)
			return pose.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
		}
		q := quat(i).Slerp(quat(j), t)
		return [4]float64{q.X, q.Y, q.Z, q.W}
	}
	return c.weighted(c.values[i:], 1-t, t)
}

// weighted returns the weighted sum of the first values, as a unit quaternion if they are rotations.
func (c *curve) weighted(values [][4]float64, weights ...float64) (sum [4]float64) {
	for i, weight := range weights[:min(len(weights), len(values))] {
		for k := range sum {
			sum[k] += weight * values[i][k]
		}
	}
	if length := math.Sqrt(sum[0]*sum[0] + sum[1]*sum[1] + sum[2]*sum[2] + sum[3]*sum[3]); c.rotation && length > 0 {
		for k := range sum {
			sum[k] /= length
		}
	}
	return sum
}
