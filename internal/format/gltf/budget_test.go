package gltf

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// embossed returns a material whose normals all lean by some levels of red.
func embossed(name string, lean uint8) *mesh.Material {
	img := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	img.Pix = bytes.Repeat([]byte{128 + lean, 128, 255, 255}, 16)
	return &mesh.Material{Name: name, NormalMap: &mesh.Texture{Name: name, Image: img}}
}

func TestTheFaintestReliefGoesFirstAndOnlyIfThatKeepsTheBudget(t *testing.T) {
	water := embossed("water", 1)
	water.Blend = true
	scene := sceneOf(tile(embossed("deep", 60)), tile(embossed("faint", 5)), tile(water))
	for i, part := range scene.Roots[0].Mesh.Parts {
		part.Positions[1][0] += float32(i) // or they would share their vertices
	}
	for _, compact := range []bool{false, true} {
		size := func(most int) int {
			var out bytes.Buffer
			if err := Encode(t.Context(), &out, scene, Options{Compact: compact, MaxBytes: most}); err != nil {
				t.Fatal(err)
			}
			return out.Len()
		}
		whole := size(0)
		if size(whole) != whole || size(whole-1) >= whole || size(100) != whole {
			t.Errorf("a file of %d bytes has %d, %d and %d, for budgets of that, of one less and of 100", whole, size(whole), size(whole-1), size(100))
		}
		f := encode(t, scene, Options{Compact: compact, MaxBytes: whole - 1})
		for i, kept := range []bool{true, false, true} {
			f.want("a normal map", f.get("materials.%d.normalTexture", i) != nil, kept)
			f.want("tangents", f.get("meshes.0.primitives.%d.attributes.TANGENT", i) != nil, kept)
		}
	}
}

func TestCompactUVsReadTheSamePlaceInARepeatingTexture(t *testing.T) {
	material := embossed("tiled", 9)
	strips := func(length float64, starts ...float64) *mesh.Part {
		var b mesh.Builder
		for _, x := range starts {
			b.Pen(material).Polygon(geom.Vec3{X: x, Z: x}, geom.Vec3{X: x, Z: x + 1.3}, geom.Vec3{X: x + length, Z: x})
		}
		return b.Mesh("").Parts[0]
	}
	parts := []*mesh.Part{strips(9.7, -200.4, 0.3, 77.7), strips(150, 3.1)}
	f := encode(t, sceneOf(parts...), Options{Compact: true})
	scale := float64(f.number("materials.0.normalTexture.extensions.KHR_texture_transform.scale.0"))
	for i, want := range []int{5122, 5126} { // the long strip needs floats
		a := f.number("meshes.0.primitives.%d.attributes.TEXCOORD_0", i)
		f.want("the type", f.number("accessors.%d.componentType", a), want)
		view := f.number("accessors.%d.bufferView", a)
		read := func(vertex, k int) float64 {
			data := f.view(view)[f.number("accessors.%d.byteOffset", a)+vertex*f.number("bufferViews.%d.byteStride", view):]
			if want == 5122 {
				return scale * float64(int16(binary.LittleEndian.Uint16(data[2*k:]))) / math.MaxInt16
			}
			return scale * float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*k:])))
		}
		for vertex, uv := range parts[i].UVs {
			first := vertex / 3 * 3
			for k := range uv {
				if shift := math.Round(read(first, k) - float64(parts[i].UVs[first][k])); math.Abs(read(vertex, k)-shift-float64(uv[k])) > 1.0/2000 {
					t.Errorf("vertex %d of part %d reads at %v, for %v", vertex, i, read(vertex, k), uv[k])
				}
			}
		}
	}
}
