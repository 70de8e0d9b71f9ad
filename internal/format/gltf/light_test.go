package gltf

import (
	"image"
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// lantern returns a scene with two scaled lamps that share a mesh, under a sun that is so high at its hour.
func lantern(sunHeight float64) *mesh.Scene {
	picture := &mesh.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 2, 2)), Lossy: true}
	glass := tile(&mesh.Material{
		Texture: picture, Cutoff: 0.25, EmissiveMap: picture, NightGlow: [3]float32{4, 2, 0},
		RoughnessMap: &mesh.Texture{Image: image.NewNRGBA(image.Rect(0, 0, 1, 1))},
	})
	lamp := &mesh.Mesh{Name: "lamp", Parts: []*mesh.Part{glass}, Lights: []mesh.Light{
		{Position: geom.Vec3{Y: 2}, Colour: [3]float32{1, 0.5, 0}, Strength: 5, Range: 9, AfterDark: true},
		{Colour: [3]float32{1, 1, 1}, Strength: 2, Direction: geom.Vec3{Y: -1}, InnerCone: 0.5, OuterCone: 0.5},
	}}
	return &mesh.Scene{
		Roots: []*mesh.Node{{Name: "a", Mesh: lamp}, {Name: "a_light", Mesh: lamp, Scale: geom.Vec3{X: 2, Y: 2, Z: 2}}},
		Sun:   mesh.Sun{Towards: geom.Vec3{Y: 1}, Colour: [3]float32{1, 1, 1}, AtHour: geom.Vec3{X: math.Sqrt(1 - sunHeight*sunHeight), Y: sunHeight}},
	}
}

const punctual = "extensions.KHR_lights_punctual.lights"

func TestByDayOnlyWhatAlwaysShinesIsWritten(t *testing.T) {
	f := encode(t, lantern(0.8), Options{})
	f.wantAt("materials.0", `{"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 0],
		"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}, "metallicFactor": 0, "roughnessFactor": 0}}`)
	f.wantAt("images.0.mimeType", `"image/png"`)
	f.wantAt(punctual+".0", `{"name": "lamp_light", "type": "spot", "color": [1, 1, 1], "intensity": 6, "spot": {"innerConeAngle": 0.499, "outerConeAngle": 0.5}}`)
	f.wantAt(punctual+".1.name", `"sun"`)
	f.want("the spot's aim", turned(f.rotation(1), geom.Vec3{Z: -1}), geom.Vec3{Y: -1})
}

func TestANightSceneOpensAsNight(t *testing.T) {
	for _, compact := range []bool{false, true} {
		f := encode(t, lantern(-0.6), Options{SunIntensity: 2000, Compact: compact})
		f.wantAt("materials.0.emissiveFactor", `[1, 0.5, 0]`)
		f.wantAt("materials.0.extensions", `{"KHR_materials_emissive_strength": {"emissiveStrength": 4}}`)
		f.wantAt("materials.0.emissiveTexture.index", `0`)
		f.wantAt(punctual+".0", `{"name": "lamp_light", "type": "point", "color": [1, 0.5, 0], "intensity": 10000, "range": 9}`)
		if green, _ := f.get(punctual + ".2.color.1").(float64); green <= 0 || green*float64(f.number(punctual+".2.intensity")) > 2000/4 {
			t.Errorf("the moon is %v", f.get(punctual+".2"))
		}
		names, lights := map[any]bool{}, 0
		for i := 0; f.get("nodes.%d", i) != nil; i++ {
			f.want("a name's being taken", names[f.get("nodes.%d.name", i)], false)
			names[f.get("nodes.%d.name", i)] = true
			if f.get("nodes.%d.extensions.KHR_lights_punctual", i) != nil {
				lights++
			}
		}
		f.want("the lights", lights, 5)
		f.wantAt("nodes.0.scale", `null`) // which would move its lights
	}
}

func TestThePagesGetTheNightAtAnyHour(t *testing.T) {
	f := encode(t, lantern(0.8), Options{AsDrawn: true})
	f.wantAt("materials.0.extras", `{"night_glow": [4, 2, 0]}`)
	f.wantAt("materials.0.emissiveFactor", `null`)
	f.wantAt("materials.0.emissiveTexture.index", `0`)
	f.wantAt("nodes.1.extras.after_dark", `true`)
	f.wantAt(punctual+".0.intensity", `15`)
}
