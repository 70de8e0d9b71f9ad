package gltf

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// manyLights is about as many as a forward renderer, such as three.js, has room for.
const manyLights = 200

// daylightOf returns the sun or the moon that a file is lit by, and how dark it is, from 0 to 1.
func daylightOf(scene *mesh.Scene) (sun mesh.Sun, dark float32) {
	if scene.Sun.AtHour == (geom.Vec3{}) {
		return scene.Sun, 0
	}
	d := lighting.New(scene, geom.Vec3{})
	return mesh.Sun{Towards: d.Towards, Colour: d.Sun.Scale(1 / lighting.SunStrength)}, d.Dark
}

// addLight writes a light, once however many nodes have it, and returns the extensions of such a node.
func (e *encoder) addLight(l spec.Light) extensions {
	key, _ := json.Marshal(l) // one that can't be written fails with the document
	if _, known := e.lightIndices[string(key)]; !known {
		e.use(spec.LightsExtension)
		e.lightIndices[string(key)] = add(&e.lights, l)
		e.doc.Extensions = extensions{spec.LightsExtension: {"lights": e.lights}}
	}
	return extensions{spec.LightsExtension: {"light": e.lightIndices[string(key)]}}
}

// newLight returns a light whose colour does not pass 1, since any more goes into its intensity.
func newLight(name, kind string, colour [3]float32, intensity float64) spec.Light {
	peak := max(colour[0], colour[1], colour[2], 1)
	return spec.Light{
		Name: name, Type: kind, Colour: &[3]float32{colour[0] / peak, colour[1] / peak, colour[2] / peak}, Intensity: new(intensity * float64(peak)),
	}
}

func (e *encoder) addSun(sun mesh.Sun) int {
	const standOff = 50 // m; it lights the same from anywhere, but is easier to find above the course
	return add(&e.doc.Nodes, node{
		Name: "sun", Translation: mesh.Narrow(sun.Towards.Scale(standOff)), Rotation: quaternion(pose.LookRotation(sun.Towards.Scale(-1))),
		Extensions: e.addLight(newLight("sun", "directional", sun.Colour, e.SunIntensity)),
	})
}

// shining returns a mesh's lights that are written, at the strength that they have at the scene's hour.
func (e *encoder) shining(m *mesh.Mesh) (lights []mesh.Light) {
	if m == nil {
		return nil
	}
	for _, l := range m.Lights {
		if l.AfterDark && !e.AsDrawn {
			l.Strength *= float64(e.dark)
		}
		if l.Strength > 0 {
			lights = append(lights, l)
		}
	}
	return lights
}

// addLamps writes a child for each light of a node's mesh, and returns their indices.
func (e *encoder) addLamps(n *mesh.Node, lights []mesh.Light) (indices []int) {
	for _, l := range lights {
		// Importers take candela and lux alike, so the sun's intensity is the unit of both.
		light := newLight(n.Mesh.Name+"_light", "point", l.Colour, l.Strength*e.SunIntensity)
		light.Range = max(l.Range, 0)
		out := node{Name: e.freeName(n.Name + "_light"), Translation: mesh.Narrow(l.Position)}
		if l.Direction != (geom.Vec3{}) {
			const least = 1e-3 // radians, between the cones and from either end of their range
			outer := min(max(l.OuterCone, least), math.Pi/2-least)
			light.Type, light.Spot = "spot", &spec.Spot{Inner: max(min(l.InnerCone, outer-least), 0), Outer: outer}
			out.Rotation = quaternion(pose.LookRotation(l.Direction))
		}
		if e.AsDrawn {
			out.Extras = map[string]any{"after_dark": l.AfterDark, "radius": l.Radius}
		}
		out.Extensions = e.addLight(light)
		indices = append(indices, add(&e.doc.Nodes, out))
	}
	e.lamps += len(lights)
	return indices
}

// freeName takes a name that no node has, which is the stem or the stem and a number.
func (e *encoder) freeName(stem string) string {
	name := stem
	for n := 2; e.names[name]; n++ {
		name = fmt.Sprintf("%s_%d", stem, n)
	}
	e.names[name] = true
	return name
}
