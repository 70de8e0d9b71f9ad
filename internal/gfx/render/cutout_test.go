package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// painted returns a square texture, given the colour at each texel's middle.
func painted(side int, colour func(u, v float64) color.NRGBA) *mesh.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		img.SetNRGBA(x, y, colour((float64(x)+0.5)/float64(side), (float64(y)+0.5)/float64(side)))
	}
	return &mesh.Texture{Image: img}
}

const discRadius = 0.35

// cutDisc makes a material a white disc in the middle of its texture, with magenta in the hole round it.
func cutDisc(m *mesh.Material) *mesh.Material {
	const side = 128
	m.Cutoff, m.DoubleSided = 0.5, true
	m.Texture = painted(side, func(u, v float64) color.NRGBA {
		alpha := uint8(255*min(max(0.5+(discRadius-math.Hypot(u-0.5, v-0.5))*side/2, 0), 1) + 0.5)
		if alpha < 128 {
			return color.NRGBA{255, 0, 255, alpha}
		}
		return color.NRGBA{255, 255, 255, alpha}
	})
	return m
}

// cutFloor returns a level square of 2 m, in n by n quads, which share one repeat of the texture.
func cutFloor(m *mesh.Material, y float64, n int) *mesh.Part {
	part := &mesh.Part{Material: m}
	for i := range (n + 1) * (n + 1) {
		u, v := float64(i%(n+1))/float64(n), float64(i/(n+1))/float64(n)
		part.Positions = append(part.Positions, mesh.Narrow(at(2*u-1, y, 2*v-1)))
		part.Normals, part.UVs = append(part.Normals, [3]float32{0, 1, 0}), append(part.UVs, [2]float32{float32(u), float32(v)})
		if a, b := uint32(i), uint32(i+n+1); u < 1 && v < 1 {
			part.Indices = append(part.Indices, a, b, b+1, a, b+1, a+1)
		}
	}
	return part
}

// eachSampleOnFloor draws one tile, and visits each sample with the point where its ray meets the plane y = 0.
func eachSampleOnFloor(t *testing.T, part *mesh.Part, camera Camera, visit func(p geom.Vec3, covered bool)) {
	t.Helper()
	c, o := newCanvas(), &mustNew(t, sceneOf(part), plain()).still[0]
	c.projection = newLens(camera, tileWidth, tileHeight, image.Point{}).projection
	for i := range o.clusters {
		c.cluster(&c.projection, o, &o.clusters[i], clusterTriangles)
	}
	shot := Shot{Camera: camera, Width: tileWidth, Height: tileHeight}
	c.eachSample(func(_ int, x, y float64, key int64) {
		if ray := rayThrough(shot, x, y); ray.Y < 0 {
			visit(camera.Eye.Add(ray.Scale(-camera.Eye.Y/ray.Y)), key != 0)
		}
	})
}

// rayThrough returns the ray through a place in a picture, one metre in depth.
func rayThrough(shot Shot, x, y float64) geom.Vec3 {
	right, up, forward := shot.Axes()
	k := math.Tan(shot.FOV/2) / (float64(shot.Height) / 2)
	return forward.Add(right.Scale(k * (x - float64(shot.Width)/2))).Add(up.Scale(k * (float64(shot.Height)/2 - y)))
}

func TestACutoutCoversTheSamplesInsideItsOutline(t *testing.T) {
	for _, c := range []struct {
		name  string
		eye   geom.Vec3
		quads int
		slack float64 // m
	}{
		{"magnified", at(0.6, 0.3, 0.5), 1, 0.002},
		{"clipped by the near plane", at(0.1, 0.1, 0.3), 1, 0.03},
		{"in small triangles", at(0.6, 0.3, 0.5), 100, 0.002},
		{"minified", at(1, 3, 1.5), 1, 0.05},
		{"minified, in small triangles", at(1, 3, 1.5), 16, 0.05},
	} {
		var inside, outside int
		camera := Camera{Eye: c.eye, Target: at(c.eye.X/(1+c.eye.Y*c.eye.Y), 0, c.eye.Z/(1+c.eye.Y*c.eye.Y)-0.1), FOV: 0.7}
		eachSampleOnFloor(t, cutFloor(cutDisc(paint(1, 1, 1)), 0, c.quads), camera, func(p geom.Vec3, covered bool) {
			beyond := p.Len() - 2*discRadius
			if math.Abs(beyond) > c.slack && covered != (beyond < 0) {
				t.Fatalf("%s: %g m outside the disc, covered is %v", c.name, beyond, covered)
			}
			if covered {
				inside++
			} else {
				outside++
			}
		})
		if inside < 1000 || outside+inside < 20_000 {
			t.Errorf("%s: %d samples are inside and %d outside", c.name, inside, outside)
		}
	}
}

func TestACutoutsAlphaIsThatOfTheMaterialTheTextureAndTheVertices(t *testing.T) {
	for _, texture := range []*mesh.Texture{nil, painted(4, func(_, _ float64) color.NRGBA { return color.NRGBA{A: 204} })} {
		for _, quads := range []int{1, 40} {
			m := &mesh.Material{Colour: [4]float32{1, 1, 1, 0.5}, Cutoff: 0.25, Texture: texture}
			part := cutFloor(m, 0, quads)
			for _, uv := range part.UVs {
				part.Opacities, part.VertexColours = append(part.Opacities, uv[0]), append(part.VertexColours, [3]float32{1, 1, 1})
			}
			edge := 0.0 // where the vertices' alpha is a half
			if texture != nil {
				edge = 2*0.5/0.8 - 1
			}
			eachSampleOnFloor(t, part, Camera{Eye: at(0.1, 0.6, 0.4), FOV: 0.6}, func(p geom.Vec3, covered bool) {
				if math.Abs(p.X-edge) > 0.001 && covered != (p.X > edge) {
					t.Fatalf("the edge is at %g, but at %g covered is %v", edge, p.X, covered)
				}
			})
		}
	}
}

func TestEveryLevelOfAMaskKeepsTheCoverageOfEachPart(t *testing.T) {
	// The left half is thin blades, which averaged alpha would lose, and the right half is specks.
	random := rand.New(rand.NewPCG(5, 6))
	shares := [2]float64{0.125, 0.7}
	source := painted(256, func(u, _ float64) color.NRGBA {
		if u < 0.5 && int(u*256)%8 == 0 || u > 0.5 && random.Float64() < shares[1] {
			return color.NRGBA{A: 255}
		}
		return color.NRGBA{}
	})
	levels := newMask(newTexture(source, nil), 0.5).levels[1:]
	if len(levels) != 5 {
		t.Fatalf("there are %d levels", len(levels))
	}
	for _, l := range levels {
		var solid [2]float64
		for i, texel := range l.texels {
			solid[2*(i%int(l.width))/int(l.width)] -= float64(texel) * 2 / float64(len(l.texels))
		}
		if math.Abs(solid[0]-shares[0]) > 0.015 || math.Abs(solid[1]-shares[1]) > 0.015 {
			t.Errorf("at %g texels across, the halves cover %.3f, not %v", l.width, solid, shares)
		}
	}
}

func TestACutoutHasNoFringe(t *testing.T) {
	// A white disc on a white floor can't be seen, unless the colour of its holes leaks in.
	r := mustNew(t, sceneOf(floor(paint(0.3, 0.3, 0.3), 0, 50), cutFloor(cutDisc(paint(0.3, 0.3, 0.3)), 0.01, 1)), plain())
	for _, height := range []float64{2.5, 10, 40} {
		img := mustDraw(t, r, fromAbove(height, 64))
		for i := 0; i < len(img.Pix); i += 4 {
			if green, want := int(img.Pix[i+1]), int(img.Pix[1]); green < want-2 {
				t.Fatalf("from %g m a pixel's green is %d, not %d", height, green, want)
			}
		}
	}
}

func TestACutoutShadesAndHidesOnlyWhereItIsSolid(t *testing.T) {
	// Under a sun at 3:4, the shadow of a disc 1.6 m up lies about x = -1.2.
	ground := floor(paint(0.3, 0.3, 0.3), 0, 50)
	r := mustNew(t, sceneOf(ground, cutFloor(cutDisc(paint(1, 1, 1)), 1.6, 1)), Options{NoOcclusion: true})
	shot := Shot{Camera: Camera{Eye: at(-1.2, 1.4, 0), Target: at(-1.2, 0, 0), FOV: 1.4}, Width: 96, Height: 96}
	img := mustDraw(t, r, shot)
	open, corner, middle := colourAt(img, shot, at(-2.3, 0, 1.1)), colourAt(img, shot, at(-1.95, 0, 0.75)), colourAt(img, shot, at(-1.2, 0, 0.55))
	if int(corner.G) < int(open.G)-6 || int(middle.G) > int(open.G)-30 {
		t.Errorf("open ground is %v, that under the card's corner %v, and that under the disc %v", open, corner, middle)
	}
	for x, want := range map[float64]int{0: 1, 0.9: 1, 1: 0, 1.3: 0} {
		// The line from the eye crosses the card half way.
		if got := r.Hidden(at(0, 3.2, 0), []geom.Vec3{at(x, 0, x)}); got != want {
			t.Errorf("Hidden counts %d at %g, not %d", got, x, want)
		}
	}
}

func TestABentNormalStillPointsUpFromBehind(t *testing.T) {
	card := quad(cutDisc(paint(0.3, 0.3, 0.3)), at(-1, 1, 0), at(1, 1, 0), at(1, 3, 0), at(-1, 3, 0))
	for i := range card.Normals {
		card.Normals[i] = [3]float32{0, 1, 0}
	}
	r := mustNew(t, sceneOf(card), plain())
	from := func(z float64) color.RGBA {
		return mustDraw(t, r, Shot{Camera: Camera{Eye: at(0, 2, z), Target: at(0, 2, 0), FOV: 0.2}, Width: 8, Height: 8}).RGBAAt(4, 4)
	}
	if front, back := from(3), from(-3); front != back || front.G < 100 {
		t.Errorf("the front is %v, and the back %v", front, back)
	}
}

func flatNormals() *mesh.Texture {
	return painted(1, func(_, _ float64) color.NRGBA { return color.NRGBA{128, 128, 255, 255} })
}

func TestMapsMultiplyGlowRoughnessAndMetal(t *testing.T) {
	even := func(c color.NRGBA) *mesh.Texture { return painted(2, func(_, _ float64) color.NRGBA { return c }) }
	mapped, plainly := glowing(0.4, 0.4, 0.4), glowing(0.4, 0, 0.4*0.2159)
	mapped.Colour, plainly.Colour = [4]float32{0.2, 0.2, 0.2, 1}, [4]float32{0.2, 0.2, 0.2, 1}
	mapped.EmissiveMap, mapped.RoughnessMap, mapped.Metallic = even(color.NRGBA{255, 0, 128, 255}), even(color.NRGBA{0, 102, 153, 255}), 1
	plainly.Roughness, plainly.Metallic = 0.4, 0.6
	shot := Shot{Camera: Camera{Eye: at(-1.2, 1.6, 0), FOV: 1}, Width: 16, Height: 16} // the sun's highlight is in the middle
	got, want := mustDraw(t, mustNew(t, sceneOf(floor(mapped, 0, 9)), plain()), shot), mustDraw(t, mustNew(t, sceneOf(floor(plainly, 0, 9)), plain()), shot)
	for i := range got.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); d < -1 || d > 1 {
			t.Fatalf("byte %d is %d with maps, and %d with the same values in the material", i, got.Pix[i], want.Pix[i])
		}
	}
}

func TestAnOcclusionMapMayHaveItsOwnSize(t *testing.T) {
	both := withAlpha(flatNormals(), stripes(8, 1)).Image
	if left, right := both.NRGBAAt(1, 5), both.NRGBAAt(6, 5); left != (color.NRGBA{128, 128, 255, 255}) || right != (color.NRGBA{128, 128, 255, 0}) {
		t.Errorf("the open half is %v, and the occluded half %v", left, right)
	}
}
