package render

import (
	"image"
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func plain() Options { return Options{NoShadows: true, NoOcclusion: true} }

func paint(r, g, b float32) *mesh.Material {
	return &mesh.Material{Colour: [4]float32{r, g, b, 1}, Roughness: 1}
}

// glowing returns a material that shows as just its colour, in any light.
func glowing(r, g, b float32) *mesh.Material {
	m := paint(0, 0, 0)
	m.Emissive = [3]float32{r, g, b}
	return m
}

// quad returns a flat part with a texture's corners on its own, which run counter-clockwise from the
// texture's bottom left.
func quad(m *mesh.Material, corners ...geom.Vec3) *mesh.Part {
	part := &mesh.Part{Material: m, Indices: []uint32{0, 1, 2, 0, 2, 3}, UVs: [][2]float32{{0, 1}, {1, 1}, {1, 0}, {0, 0}}}
	n := narrow(mesh.Normal(corners))
	for _, c := range corners {
		part.Positions = append(part.Positions, [3]float32{float32(c.X), float32(c.Y), float32(c.Z)})
		part.Normals = append(part.Normals, [3]float32{n.x, n.y, n.z})
	}
	return part
}

// floor returns a level square about the Y axis.
func floor(m *mesh.Material, y, half float64) *mesh.Part {
	return quad(m, at(-half, y, half), at(half, y, half), at(half, y, -half), at(-half, y, -half))
}

// sceneOf puts parts under a white sun, with a black sky and no haze to speak of.
func sceneOf(parts ...*mesh.Part) *mesh.Scene {
	return &mesh.Scene{
		Roots: []*mesh.Node{{Mesh: &mesh.Mesh{Parts: parts}}},
		Sun:   mesh.Sun{Towards: at(0.6, 0.8, 0), Colour: [3]float32{1, 1, 1}},
	}
}

// hills returns rolling land, in 2n² triangles.
func hills(n int) *mesh.Part {
	height := func(x, z float64) float64 {
		return 2.5*math.Sin(x/7+math.Sin(z/9))*math.Cos(z/6) + 0.4*math.Sin(x*0.9+z*0.4)*math.Sin(z*1.1)
	}
	part := &mesh.Part{Material: paint(1, 1, 1)}
	for i := range (n + 1) * (n + 1) {
		col, row := i%(n+1), i/(n+1)
		// The land narrows towards hillsCamera, so that most of it is in the picture.
		z := 70*float64(row)/float64(n) - 36
		x := (2*float64(col)/float64(n) - 1) * (38.5 - 0.41*z)
		const step = 0.01
		y := height(x, z)
		normal := narrow(at(y-height(x+step, z), step, y-height(x, z+step)).Unit())
		part.Positions = append(part.Positions, [3]float32{float32(x), float32(y), float32(z)})
		part.Normals = append(part.Normals, [3]float32{normal.x, normal.y, normal.z})
		part.VertexColours = append(part.VertexColours, [3]float32{float32(0.15 + y/25), 0.3, float32(0.1 + 0.05*math.Sin(x))})
		if v, w := uint32(i), uint32(i+n+1); col < n && row < n {
			part.Indices = append(part.Indices, v, w, w+1, v, w+1, v+1)
		}
	}
	return part
}

// hillsCamera sees most of hills, and nothing else.
func hillsCamera() Camera { return Camera{Eye: at(0, 40, 43), Target: at(0, 0, 9.5), FOV: 0.68} }

func mustNew(t testing.TB, scene *mesh.Scene, options Options) *Renderer {
	t.Helper()
	r, err := New(t.Context(), scene, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func mustDraw(t testing.TB, r *Renderer, shot Shot) *image.RGBA {
	t.Helper()
	img, err := r.Draw(t.Context(), shot)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func toSRGB(x float64) float64 {
	if x <= 0.0031308 {
		return 12.92 * x
	}
	return 1.055*math.Pow(x, 1/2.4) - 0.055
}
