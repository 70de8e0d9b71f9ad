package gltf

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Clip is a shot with a camera of its own, since a lens belongs to a camera and not to an animation.
type Clip struct {
	Name    string
	Seconds float64
	Aspect  float64 // the width of its picture over the height
	// At returns the view some seconds after the start.
	At func(time float64) View
	// From and To are the scene's times at the start and the end, by which the balls roll.
	From, To float64
}

// A View is where a camera is, how it is turned, and its vertical field of view in radians.
type View struct {
	Eye      geom.Vec3
	Rotation pose.Quat
	FOV      float64
}

// Camera returns the name of the clip's node.
func (c Clip) Camera() string { return "camera_" + c.Name }

// Animation returns the name of the clip's animation.
func (c Clip) Animation() string { return "shot_" + c.Name }

// times returns those of the clip's keys.
func (c Clip) times() []float64 {
	times := make([]float64, int(c.Seconds*keysPerSecond)+1)
	for i := range times {
		times[i] = float64(i) / keysPerSecond
	}
	return onceThrough(times, c.Seconds)
}

// Zoom returns the time and the field of view of each of the clip's keys, or nil if its lens doesn't change.
func (c Clip) Zoom() [][2]float32 {
	keys := lists.Map(c.times(), func(t float64) [2]float32 { return [2]float32{float32(t), float32(c.At(t).FOV)} })
	if !slices.ContainsFunc(keys, func(key [2]float32) bool { return key[1] != keys[0][1] }) {
		return nil
	}
	return keys
}

// addClip writes a clip's camera and its animation, and returns the camera's node.
func (e *encoder) addClip(c Clip) int {
	times := c.times()
	views := lists.Map(times, c.At)
	var last pose.Quat
	positions := lists.Map(views, func(v View) [3]float32 { return mesh.Narrow(v.Eye) })
	rotations := lists.Map(views, func(v View) [4]float32 {
		last = v.Rotation.Near(last)
		return quaternion(last)
	})
	lens := add(&e.doc.Cameras, cameraObject{c.Camera(), "perspective", perspective{float32(c.Aspect), float32(views[0].FOV), nearPlane, farPlane}})
	index := add(&e.doc.Nodes, node{Name: c.Camera(), Camera: &lens, Translation: positions[0], Rotation: rotations[0]})
	input := e.addTimes(times)
	clip := animation{
		Name:     c.Animation(),
		Samplers: []animationSampler{{input, addFloats(e, positions), "LINEAR", nil}, {input, addFloats(e, rotations), "LINEAR", nil}},
		Channels: []channel{{0, channelTarget{index, "translation"}}, {1, channelTarget{index, "rotation"}}},
		Extras:   startsAt(c.From),
	}
	if zoom := c.Zoom(); zoom != nil {
		e.use(spec.PointerExtension)
		angles := addFloats(e, lists.Map(zoom, func(key [2]float32) [1]float32 { return [1]float32{key[1]} }))
		sampler := add(&clip.Samplers, animationSampler{input, angles, "LINEAR", nil})
		clip.Channels = append(clip.Channels, channel{sampler, channelTarget{noNode, spec.LensPointer(lens)}})
	}
	// It places every ball, since the shot before may have left one half way down its lane.
	add(&e.doc.Animations, e.withCued(clip, e.cued, c.From, c.To, (c.To-c.From)/c.Seconds))
	return index
}
