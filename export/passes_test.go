package export

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// board returns a node with an upright, glowing red square about a point.
func board(name string, centre geom.Vec3, facing geom.Vec2, half float64) *mesh.Node {
	part := &mesh.Part{Material: &mesh.Material{Emissive: [3]float32{0.5, 0, 0}, Roughness: 1, DoubleSided: true}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
	across := geom.Vec3{Y: 1}.Cross(facing.At(0))
	for _, corner := range [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		part.Positions = append(part.Positions, mesh.Narrow(raised(centre.Add(across.Scale(corner[0]*half)), corner[1]*half)))
		part.Normals = append(part.Normals, mesh.Narrow(facing.At(0)))
	}
	return &mesh.Node{Name: name, Mesh: &mesh.Mesh{Parts: []*mesh.Part{part}}}
}

func TestPassesDecodeToWhatThePictureShows(t *testing.T) {
	centre, facing := geom.Vec3{Y: 60}, geom.Vec2{X: 0.6, Z: 0.8}
	s := staged(t).studio(t, board("board", centre, facing, 15))
	shot := render.Shot{Camera: render.Camera{Eye: geom.Vec3{X: 9, Y: 50, Z: 90}, Target: geom.Vec3{Y: 40}, FOV: 1}, Width: 96, Height: 64}
	picture, err := s.still(t.Context(), shot, false)
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.passes(t.Context(), shot, false)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[color.RGBA]int{}
	right, up, forward := shot.Axes()
	for i := range shot.Width * shot.Height {
		x, y := i%shot.Width, i/shot.Width
		id, depth, n, pixel := p.ID.RGBAAt(x, y), p.Depth.Gray16At(x, y).Y, p.Normal.RGBA64At(x, y), picture.RGBAAt(x, y)
		counts[id]++
		normal := geom.Vec3{X: float64(n.R), Y: float64(n.G), Z: float64(n.B)}.Scale(2.0 / 65535).Sub(geom.Vec3{X: 1, Y: 1, Z: 1})
		k := math.Tan(shot.FOV/2) / 32
		ray := forward.Add(right.Scale((float64(x) + 0.5 - 48) * k)).Add(up.Scale((32 - float64(y) - 0.5) * k))
		off := shot.Eye.Add(ray.Scale(float64(depth) * p.DepthUnit)).Sub(centre).Dot(facing.At(0))
		switch {
		case id == p.Legend["board"] && (math.Abs(off) > p.DepthUnit || normal.Dist(facing.At(0)) > 1e-3):
			t.Fatalf("(%d, %d) is %g m off the board, with the normal %v", x, y, off, normal)
		case id == p.Legend["(sky)"] && (depth != 65535 || normal.Len() > 1e-3):
			t.Fatalf("the sky at (%d, %d) has the depth %d and the normal %v", x, y, depth, normal)
		case id != p.Legend["board"] && pixel.R > 170 && pixel.G < 50 && y < 32, id == p.Legend["board"] && pixel.G > 200:
			t.Fatalf("(%d, %d) is %v in the picture, but its id is %v", x, y, pixel, id)
		}
	}
	if len(counts) != len(p.Legend) || len(counts) < 10 || p.DepthUnit != 0.002 {
		t.Errorf("%d colours show and the legend has %d; a step of depth is %g m", len(counts), len(p.Legend), p.DepthUnit)
	}
	for _, name := range []string{"board", "(sky)", "(horizon)"} {
		if n := counts[p.Legend[name]]; n < 100 {
			t.Errorf("%s has only %d pixels", name, n)
		}
	}
}

func TestEachNameHasItsOwnColourWhateverElseIsThere(t *testing.T) {
	// Among this many, some hashes are the same.
	nodes := make([]*mesh.Node, 20_000)
	for i := range nodes {
		nodes[i] = &mesh.Node{Name: fmt.Sprintf("oak_%05d", i)}
	}
	all, distinct := idColours(nodes), map[color.RGBA]bool{}
	for _, id := range all {
		distinct[id] = true
	}
	if len(distinct) != len(nodes)+2 {
		t.Errorf("%d nodes, the sky and the horizon have %d colours", len(nodes), len(distinct))
	}
	if alone := idColours(nodes[7:8])["oak_00007"]; alone != all["oak_00007"] {
		t.Errorf("a name has %v alone, and %v among others", alone, all["oak_00007"])
	}
}

func TestABadLensIsRefusedByName(t *testing.T) {
	for want, options := range map[string]PictureOptions{
		"exposure": {Exposure: math.NaN()}, "f-number": {Aperture: -1}, "focus must": {Aperture: 2, Focus: math.Inf(1)},
		"needs an aperture": {Focus: 3}, "sheet": {View: "holes"}, "no hole 4": {View: "tee:4"},
	} {
		if _, _, err := PictureWithPasses(t.Context(), staged(t).course, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error should name %q, but is %v", want, err)
		}
	}
}
