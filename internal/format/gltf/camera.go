package gltf

import (
	"math"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	keysPerSecond = 30
	nearPlane     = 0.15 // m; the farther it is, the less close surfaces flicker in the distance
	farPlane      = 5000 // m
)

// addCamera writes the camera's node, the whole flight, and then each of its shots as a clip. The clips
// point into the whole flight's keys, so they add next to nothing to the file.
func (e *encoder) addCamera(flight *camera.Flight) int {
	from, to, shots := 0.0, flight.Duration(), flight.Shots
	for _, shot := range flight.Shots {
		if shot.Name() == e.Shot {
			from, to, shots = shot.Start, shot.End, nil
		}
	}
	times, positions, rotations := keys(flight, from, to)
	index := add(&e.doc.Nodes, node{Name: "camera", Camera: new(0), Translation: positions[0], Rotation: rotations[0]})
	e.doc.Cameras = []cameraObject{{"camera", "perspective", perspective{16.0 / 9, float32(flight.FieldOfView), nearPlane, farPlane}}}
	rotation, rotationData := e.packRotations(rotations)
	timeView, positionView := e.addView(floats(times), 0), e.addView(floats(positions), 0)
	rotation.BufferView = e.addView(rotationData, 0)

	const positionBytes = 3 * 4
	clip := func(name string, first, last int) {
		count := last - first + 1
		input := add(&e.doc.Accessors, accessor{
			BufferView: timeView, ComponentType: spec.Float, Count: count, Type: "SCALAR", Min: times[0][:], Max: times[count-1][:],
		})
		moves := add(&e.doc.Accessors, accessor{BufferView: positionView, ByteOffset: positionBytes * first, ComponentType: spec.Float, Count: count, Type: "VEC3"})
		rotation.ByteOffset, rotation.Count = len(rotationData)/len(rotations)*first, count
		turns := add(&e.doc.Accessors, rotation)
		start, end := from+float64(first)/keysPerSecond, from+float64(last)/keysPerSecond
		add(&e.doc.Animations, e.withCued(animation{
			Name:     name,
			Samplers: []animationSampler{{input, moves, "LINEAR", nil}, {input, turns, "LINEAR", nil}},
			Channels: []channel{{0, channelTarget{index, "translation"}}, {1, channelTarget{index, "rotation"}}},
			Extras:   startsAt(start),
		}, e.cuedWithin(start, end), start, end, 1))
	}
	clip("flythrough", 0, len(times)-1)
	for _, shot := range shots {
		first, last := int(math.Round(shot.Start*keysPerSecond)), int(math.Round(shot.End*keysPerSecond))
		if last = min(last, len(times)-1); first < last {
			// A clip named as a node is would be renamed by importers that keep one list of names.
			clip("fly_"+shot.Name(), first, last)
		}
	}
	return index
}

// packRotations returns the type and the bytes of some quaternions, which have 16 bits a part in a compact file.
func (e *encoder) packRotations(rotations [][4]float32) (a accessor, data []byte) {
	a = accessor{ComponentType: spec.Float, Type: "VEC4"}
	if e.Compact {
		a.ComponentType, a.Normalised = spec.SignedShort, true
	}
	packed := newColumn("", a, rotations)
	for i := range rotations {
		data = packed.write(data, i)
	}
	return a, data
}

// keys samples a flight between two times.
func keys(flight *camera.Flight, from, to float64) (times [][1]float32, positions [][3]float32, rotations [][4]float32) {
	var last pose.Quat
	for i := range int(math.Ceil((to-from)*keysPerSecond)) + 1 {
		t := float64(i) / keysPerSecond
		view := flight.At(from + t)
		// q and -q are the same rotation, but some players take the long way round between them.
		q := pose.LookRotation(view.Target.Sub(view.Position)).Near(last)
		times, positions, rotations = append(times, [1]float32{float32(t)}), append(positions, mesh.Narrow(view.Position)), append(rotations, quaternion(q))
		last = q
	}
	return times, positions, rotations
}
