package render

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func TestPassesAgreeWithRaysThroughTheMiddlesOfPixels(t *testing.T) {
	translucent := func(alpha float32) *mesh.Material {
		return &mesh.Material{Colour: [4]float32{1, 1, 1, alpha}, Blend: true}
	}
	water, foam := translucent(0.2), translucent(0.9)
	water.Flow, foam.Flow, water.NormalMap = [2]float32{1, 0}, [2]float32{1, 0}, flatNormals()
	// These are level squares about the Y axis, from the top.
	sheets := []struct {
		material *mesh.Material
		y, half  float64
		shows    func(p geom.Vec3) bool
	}{
		{translucent(0.3), 1.5, 1, func(geom.Vec3) bool { return false }},
		{translucent(0.8), 1.3, 0.3, func(geom.Vec3) bool { return true }},
		{cutDisc(paint(1, 1, 1)), 1, 1.5, func(p geom.Vec3) bool { return p.Plan().Len() < 3*discRadius }},
		{foam, 0.6, 2, func(geom.Vec3) bool { return false }},
		{water, 0.5, 2, func(geom.Vec3) bool { return true }},
		{paint(1, 1, 1), 0.2, 3, func(geom.Vec3) bool { return true }},
	}
	scene := sceneOf()
	scene.Roots = nil
	for _, s := range sheets {
		scene.Roots = append(scene.Roots, &mesh.Node{Mesh: &mesh.Mesh{Parts: []*mesh.Part{floor(s.material, s.y, s.half)}}})
	}
	shot := Shot{Camera: Camera{Eye: at(1, 3, 4), Target: at(0, 1.2, 0), FOV: 1.1}, Width: 150, Height: 90}
	cast := func(x, y float64) Hit {
		ray := rayThrough(shot, x, y)
		if ray.Y >= 0 {
			return Hit{}
		}
		for i, s := range sheets {
			depth := (s.y - shot.Eye.Y) / ray.Y
			if p := shot.Eye.Add(ray.Scale(depth)); max(math.Abs(p.X), math.Abs(p.Z)) < s.half && s.shows(p) {
				return Hit{depth, at(0, 1, 0), scene.Roots[i]}
			}
		}
		return Hit{-shot.Eye.Y / ray.Y, at(0, 1, 0), nil}
	}
	hits := make([]Hit, shot.Width*shot.Height)
	if err := mustNew(t, scene, plain()).Passes(t.Context(), shot, false, func(x, y int, h Hit) { hits[y*shot.Width+x] = h }); err != nil {
		t.Fatal(err)
	}
	seen, sky := map[*mesh.Node]bool{}, 0
	for i, got := range hits {
		x, y := float64(i%shot.Width)+0.5, float64(i/shot.Width)+0.5
		want := cast(x, y)
		const slack = 0.05 // pixels, for snapping; the cut-out's mask is good to a pixel
		near := map[bool]float64{false: slack, true: 1}[got.Node == scene.Roots[2] || want.Node == scene.Roots[2]]
		if got.Node != want.Node && (cast(x-near, y-near).Node == got.Node || cast(x+near, y-near).Node == got.Node ||
			cast(x-near, y+near).Node == got.Node || cast(x+near, y+near).Node == got.Node) {
			continue
		}
		if got.Node != want.Node || math.Abs(got.Depth-want.Depth) > 1e-3*want.Depth || got.Normal.Dist(want.Normal) > 0.01 {
			t.Fatalf("(%g, %g) has %+v, not %+v", x, y, got, want)
		}
		if seen[got.Node] = true; got.Depth == 0 {
			sky++
		}
	}
	if len(seen) != 5 || sky == 0 {
		t.Errorf("%d kinds of thing show, and %d pixels of sky", len(seen), sky)
	}
}
