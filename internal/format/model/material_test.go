package model

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

const (
	normalMap = `"normalTexture": {"index": 0, "scale": 0.5}`
	sheen     = `"KHR_materials_sheen": {"sheenColorTexture": {"index": 0}}`
	specular  = `"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 0}, "glossinessFactor": 0.5}`
	colourMap = `"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}`
)

// painted reads the card with a picture of one row.
func painted(t *testing.T, row []color.NRGBA, changes ...string) *mesh.Part {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, len(row), 1))
	for x, c := range row {
		img.SetNRGBA(x, 0, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return mustRead(t, append(changes, "PICTURE", base64.StdEncoding.EncodeToString(file.Bytes()))...).Mesh.Parts[0]
}

func at(t *mesh.Texture, u float64) color.NRGBA {
	return t.Image.NRGBAAt(int(u*float64(t.Image.Rect.Dx())), 0)
}

var red, green, hidden = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255}

func TestAPaletteKeepsItsColoursApart(t *testing.T) {
	m := painted(t, []color.NRGBA{red, green, hidden}, normalMap, colourMap, `"wrapS": 33648`, `"magFilter": 9728`, "MASK", "OPAQUE").Material
	same(t, "texels", []color.NRGBA{at(m.Texture, 0.3), at(m.Texture, 0.36), at(m.Texture, 0.7)}, []color.NRGBA{red, green, {B: 255, A: 255}})
}

func TestACutOutHasNoFringeAndAMirroredImageIsDoubled(t *testing.T) {
	part := painted(t, []color.NRGBA{green, hidden}, normalMap, colourMap)
	same(t, "the cutoff", part.Material.Cutoff, float32(0.5))
	same(t, "pixels", part.Material.Texture.Image.Pix, []byte{0, 255, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 255})
	same(t, "the bottom right's UV", part.UVs[1], [2]float32{0.5, 1})
}

func TestUVsAreTransformedAsInTheExtensionsExample(t *testing.T) {
	// It shows the lower left quarter of the image, turned a quarter clockwise.
	part := mustRead(t, `"wrapS": 33648`, ``,
		`"scale": 0.5`, `"extensions": {"KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}}`).Mesh.Parts[0]
	same(t, "UVs", part.UVs[:3], [][2]float32{{0.5, 1}, {0.5, 0.5}, {0, 1}})
}

func TestFactorsAndStrengthsAreDrawn(t *testing.T) {
	lean := []color.NRGBA{{R: 218, G: 128, B: 218, A: 255}} // 45°
	m := painted(t, lean, `"alphaMode": "MASK"`, `"occlusionTexture": {"index": 0, "strength": 0.5}, "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0}`,
		sheen, `"KHR_materials_emissive_strength": {"emissiveStrength": 4}`).Material
	same(t, "half the slope", at(m.NormalMap, 0), color.NRGBA{R: 185, G: 128, B: 242, A: 255})
	same(t, "half the occlusion", at(m.Occlusion, 0), color.NRGBA{R: 236, G: 236, B: 236, A: 255})
	same(t, "the glow", []any{m.Emissive, at(m.EmissiveMap, 0)}, []any{[3]float32{4, 2, 0}, lean[0]})

	m = painted(t, lean, normalMap, colourMap, sheen, `"KHR_materials_unlit": {}`).Material
	same(t, "unlit", []any{m.Colour, m.Emissive, at(m.EmissiveMap, 0)}, []any{[4]float32{3: 1}, [3]float32{1, 1, 1}, lean[0]})
}

func TestSpecularGlossinessConvertsBackToWhatItWasMadeFrom(t *testing.T) {
	base := [3]float32{0.8, 0.5, 0.1}
	for _, metallic := range []float32{0, 0.3, 0.9, 1} {
		// The two models' terms, from the appendices of the specification and of the extension.
		var diffuse, shine [3]float32
		for k, x := range base {
			shine[k] = dielectric*(1-metallic) + x*metallic
			diffuse[k] = x * (1 - dielectric) * (1 - metallic) / (1 - shine[0])
		}
		gotBase, gotMetallic := metallicOf(diffuse, shine)
		same(t, fmt.Sprint("a metalness of ", metallic), []any{gotBase, gotMetallic}, []any{base, metallic})
	}
	m := painted(t, []color.NRGBA{red}, sheen, specular).Material
	same(t, "texels", []color.NRGBA{at(m.Texture, 0), at(m.RoughnessMap, 0)}, []color.NRGBA{red, {R: 255, G: 128, B: 255, A: 255}})
	if pbr, _ := m.Authored.JSON["pbrMetallicRoughness"].(map[string]any); pbr["metallicRoughnessTexture"] == nil {
		t.Errorf("an export would have %v", pbr)
	}
}
