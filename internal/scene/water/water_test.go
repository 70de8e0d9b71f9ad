package water

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/format/gltf"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

type heights func(x, z float64) float64

func (h heights) Eval2(x, z float64) float64 { return h(x, z) }

func builderOf(t *testing.T, c site.Course, half float64, ground heights) *kit.Builder {
	t.Helper()
	var err error
	if c.Ground, err = terrain.Sample(t.Context(), ground, geom.Rect{}.Grow(half), half/40); err != nil {
		t.Fatal(err)
	}
	c.Theme = scenetest.Theme(t, "alpine")
	b, err := kit.NewBuilder(t.Context(), &c, kit.Options{Bounds: c.Ground.Bounds(), Draft: true})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// brook runs along +X, 2 m wide: a pool to X = -4, a run to 0, a fall of 2 m, and a pool that enters a pond at 6.
func brook(t *testing.T) *kit.Builder {
	stream := site.Stream{
		ID: "stream_01", Widths: []float64{2, 2, 2, 2, 2},
		Points: []geom.Vec3{{X: -9, Y: 2.4}, {X: -4, Y: 2.4}, {Y: 2}, {X: 0.12}, {X: 7}},
	}
	pond := site.Pond{ID: "pond_01", Shore: geom.Bounds(geom.Vec2{X: 6, Z: -3}, geom.Vec2{X: 10, Z: 3}).Polygon()}
	return builderOf(t, site.Course{Streams: []site.Stream{stream}, Ponds: []site.Pond{pond}}, 10, func(x, z float64) float64 {
		if x < -0.3 {
			return 1.8 + min(-x, 4)/10 + 0.2*z*z
		}
		return -0.2 + 0.2*z*z
	})
}

func partOf(t *testing.T, nodes []*mesh.Node, material string) *mesh.Part {
	t.Helper()
	for _, n := range nodes {
		if i := slices.IndexFunc(n.Mesh.Parts, func(p *mesh.Part) bool { return p.Material.Name == material }); i >= 0 {
			return n.Mesh.Parts[i]
		}
	}
	t.Fatalf("nothing is made of %s", material)
	return nil
}

// A glb is as much of a file as these tests read.
type glb struct {
	Materials []struct {
		Name   string
		Extras struct{ Flow [2]float64 }
	}
	Meshes []struct {
		Primitives []struct {
			Attributes map[string]int
			Material   int
		}
	}
	Accessors   []struct{ BufferView int }
	BufferViews []struct{ ByteOffset, ByteLength int }
	data        []byte
}

func encoded(t *testing.T, nodes []*mesh.Node) *glb {
	var file bytes.Buffer
	if err := gltf.Encode(t.Context(), &file, &mesh.Scene{Roots: nodes}, gltf.Options{NoSun: true, AsDrawn: true}); err != nil {
		t.Fatal(err)
	}
	end := 20 + binary.LittleEndian.Uint32(file.Bytes()[12:])
	g := &glb{data: file.Bytes()[end+8:]}
	if err := json.Unmarshal(file.Bytes()[20:end], g); err != nil {
		t.Fatal(err)
	}
	return g
}

func attribute[V any](t *testing.T, g *glb, accessor int) []V {
	view := g.BufferViews[g.Accessors[accessor].BufferView]
	values := make([]V, view.ByteLength/binary.Size(*new(V)))
	if _, err := binary.Decode(g.data[view.ByteOffset:], binary.LittleEndian, values); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestOneSpeedOfScrollingSuitsEveryReachInTheGLB(t *testing.T) {
	g := encoded(t, streams(brook(t)))
	p := g.Meshes[0].Primitives[0]
	points, uvs := attribute[[3]float32](t, g, p.Attributes["POSITION"]), attribute[[2]float32](t, g, p.Attributes["TEXCOORD_0"])
	material := g.Materials[p.Material]
	var pool, run, fall float64
	last := -1
	for i, point := range points {
		if math.Abs(float64(point[2])) > 1e-3 {
			continue // it is off the middle line
		}
		if last >= 0 {
			speed := mesh.Widen(point).Dist(mesh.Widen(points[last])) / float64(uvs[i][1]-uvs[last][1]) * material.Extras.Flow[1]
			switch {
			case speed <= 0:
				t.Fatalf("at %v the water runs upstream", point)
			case point[0] < -5:
				pool = speed
			case point[0] < -1:
				run = speed
			case point[1] > 0.5:
				fall = speed
			}
		}
		last = i
	}
	if material.Name != "stream_water" || pool < 0.1 || pool > 0.4 || run < 2*pool || fall < 2*run {
		t.Errorf("%s moves at %.2f m/s in a pool, %.2f in a run and %.2f down a fall", material.Name, pool, run, fall)
	}
	alphas := attribute[[4]uint16](t, g, p.Attributes["COLOR_0"])
	if mouth, middle := alphas[last][3], alphas[len(alphas)/2][3]; mouth > math.MaxUint16/20 || middle < math.MaxUint16/4 {
		t.Errorf("its alpha is %d in the pond and %d halfway", mouth, middle)
	}
}

func TestOnlyTheWaterChangesWithTime(t *testing.T) {
	const side, metres = 120, 12.0 // across the picture
	scene := &mesh.Scene{
		Roots: streams(brook(t)), Sun: mesh.Sun{Towards: geom.Vec3{X: 0.6, Y: 0.8}, Colour: [3]float32{1, 1, 1}},
		Horizon: mesh.Horizon{Level: -1, Ground: [3]float32{0.1, 0.1, 0.1}},
	}
	r, err := render.New(t.Context(), scene, render.Options{})
	if err != nil {
		t.Fatal(err)
	}
	draw := func(time float64) []byte {
		camera := render.Camera{Eye: geom.Vec3{Y: 100}, FOV: 2 * math.Atan(metres/2/100)}
		img, err := r.Draw(t.Context(), render.Shot{Camera: camera, Width: side, Height: side, Time: time})
		if err != nil {
			t.Fatal(err)
		}
		return img.Pix
	}
	before, after, changed := draw(0), draw(0.4), 0
	for i := range before {
		if z := (float64(i/4/side)/side - 0.5) * metres; before[i] != after[i] {
			if changed++; math.Abs(z) > 1.7 {
				t.Fatalf("the picture changes %.1f m from the middle of the stream", z)
			}
		}
	}
	if changed < side*20 {
		t.Errorf("only %d bytes change", changed)
	}
}

func TestAPondTakesOverWhereItsStreamFadesOut(t *testing.T) {
	b := brook(t)
	pond, r := b.Course.Ponds[0], ribbon{Builder: b}
	opacity := mouths(pond, b.Course.Streams)
	for x := 5.7; x < 7; x += 0.1 {
		p := geom.Vec2{X: x}
		if sum := opacity(p) + r.shown(&station{travel: 9}, p); math.Abs(sum-1) > 0.01 {
			t.Errorf("at %.1f m their shares add up to %.2f", x, sum)
		}
	}
	if got := opacity(geom.Vec2{X: 6, Z: 2.5}); got != 1 {
		t.Errorf("away from the stream, the pond's shore has an opacity of %v", got)
	}
}

// cone is an island whose shore is 20 m from its middle.
func cone(t *testing.T) *kit.Builder {
	return builderOf(t, site.Course{Sea: &site.Sea{Level: 1}}, 50, func(x, z float64) float64 { return max(3-math.Hypot(x, z)/10, 0) })
}

func TestTheSeaIsOpaqueAtTheEdgeOfTheGroundAndRunsOnWithoutAGap(t *testing.T) {
	b := cone(t)
	near := sea(b)
	for _, p := range partOf(t, near, "sea_shallows").Positions {
		if max(p[0], -p[0], p[2], -p[2]) > 49.99 {
			if _, opacity := newSeascape(b).colour(newSeascape(b).depth(mesh.Widen(p).Plan())); opacity < 0.999 {
				t.Fatalf("the bed shows at %v", p)
			}
		}
	}
	far, _ := OpenSea(b)
	triangles := scenetest.Corners(append(near, far...)...)
	for i := range 200 {
		p := geom.Vec2{X: 20.5 + math.Pow(float64(i)/10, 3)}.Rotate(float64(i))
		if y := scenetest.HeightOver(triangles, p); !(math.Abs(y-1) < 0.02) {
			t.Fatalf("at %v the sea is at %v", p, y)
		}
	}
}

func TestSurfRollsInToEveryShore(t *testing.T) {
	surf := partOf(t, sea(cone(t)), "surf")
	inward := 0
	for c := range slices.Chunk(surf.Indices, 3) {
		origin := mesh.Widen(surf.Positions[c[0]]).Plan()
		ab, ac := mesh.Widen(surf.Positions[c[1]]).Plan().Sub(origin), mesh.Widen(surf.Positions[c[2]]).Plan().Sub(origin)
		v := func(k int) float64 { return float64(surf.UVs[c[k]][1] - surf.UVs[c[0]][1]) }
		if gradient := ab.Left().Scale(v(2)).Sub(ac.Left().Scale(v(1))).Scale(1 / ab.Cross(ac)); gradient.Dot(origin) < 0 {
			inward++
		}
		if out := origin.Len() - 20; out < -3 || out > 6.5 {
			t.Fatalf("there is surf %.1f m from the shore", out)
		}
	}
	if all := len(surf.Indices) / 3; surf.Material.Flow[1] <= 0 || inward < all*99/100 {
		t.Errorf("V rises towards the land on %d triangles of %d, and the flow is %v", inward, all, surf.Material.Flow)
	}
}
