package web

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/terrain"
)

func foamFlowsAndFades(t *testing.T, p stagePage) {
	stripe := texture.PaintTranslucent(64, 64, func(_, v float64) (texture.RGB, float64) {
		return texture.Grey(1), texture.Step(0.1, 0.08, math.Abs(v-0.25))
	})
	foam := &mesh.Material{Colour: [4]float32{1, 1, 1, 1}, Roughness: 1, Blend: true, Flow: [2]float32{0, 0.25}, Texture: &mesh.Texture{Image: stripe}}
	var b mesh.Builder
	// V runs from 0 to 1 between Z = 0 and 2. The sheet on the left is faded out.
	for x, opacity := range []float64{0, 1} {
		left := 2*float64(x) - 2
		b.Pen(foam).Span(2).Faded(opacity).Mapped(func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.X, V: p.Z} },
			at(left, 0.1, 2), at(left+2, 0.1, 2), at(left+2, 0.1, 0), at(left, 0.1, 0))
	}
	p.load(&mesh.Scene{
		Sun: mesh.Sun{Towards: at(0.6, 0.8, 0), Colour: [3]float32{1, 1, 1}}, Horizon: mesh.Horizon{Level: -1, Sky: [3]float32{1, 1, 1}},
		Roots: []*mesh.Node{{Name: "floor", Mesh: slab(9, 0, 0.01, 0.01, 0.01)}, {Name: "water", Mesh: b.Mesh("foam")}},
	})
	for time, stripeAt := range []float64{0.5, 1} {
		shot := above(8, float64(time))
		picture := p.show(shot)
		for _, spot := range []geom.Vec3{at(1, 0.1, 0.5), at(1, 0.1, 1), at(-1, 0.1, stripeAt)} {
			x, y := pixelOf(shot, spot)
			if _, green, _, _ := picture.At(int(x), int(y)).RGBA(); (green > 0x8000) != (spot.X > 0 && spot.Z == stripeAt) {
				t.Errorf("after %d s, green at %v is %#x", time, spot, green)
			}
		}
	}
}

func TestThePagesCameraStaysOverCliffsAndTheSea(t *testing.T) {
	// A cliff 6 m high rises out of the sea at X = 100.3, on ground that is finer than the page's grid.
	ground := &terrain.Field{Cols: 2001, Rows: 2, Cell: 0.1, Heights: make([]float32, 4002)}
	for i := range ground.Heights {
		if i%ground.Cols >= 1003 {
			ground.Heights[i] = 7
		}
	}
	land := newSceneLand(&course.Course{Ground: ground, Sea: &course.Sea{Level: 1}}, nil)
	cell, heights := land.Cell, make([]float32, land.Side)
	if _, err := binary.Decode(land.heights, binary.LittleEndian, heights); err != nil {
		t.Fatal(err)
	}
	for x, want := range map[float64]float32{50: 1, 97: 1, 99.95: 7, 100.3: 7, 150: 7} {
		if i := int(x / cell.X); heights[i] != want || heights[i+1] != want {
			t.Errorf("either side of %v m the camera must be over %v, not %v", x, heights[i:i+2], want)
		}
	}
}
