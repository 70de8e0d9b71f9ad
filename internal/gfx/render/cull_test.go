package render

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func TestCullingChangesNoSample(t *testing.T) {
	random, scene := rand.New(rand.NewPCG(7, 8)), sceneOf(hills(20))
	materials := []*mesh.Material{paint(1, 1, 1), cutDisc(paint(1, 1, 1))}
	for i := range 300 {
		centre := at(40*random.Float64()-20, 6*random.Float64(), 60*random.Float64()-30)
		scene.Roots = append(scene.Roots, &mesh.Node{Mesh: &mesh.Mesh{Parts: []*mesh.Part{wall(materials[i%2], centre, 0.2+3*random.Float64()*random.Float64())}}})
	}
	// The tile is not a whole number of blocks.
	shot := Shot{Camera: Camera{Eye: at(0, 5, 36), Target: at(0, 2, 0), FOV: 0.4}, Width: tileWidth - 3, Height: tileHeight - 5}
	f, err := mustNew(t, scene, plain()).at(0, shot.lens()).newFrame(t.Context(), shot.lens(), image.Pt(shot.Width, shot.Height))
	if err != nil {
		t.Fatal(err)
	}
	w, alone, want := &worker{target: target{pattern: rotatedGrid()}}, newCanvas(), newCanvas()
	w.start(f, 0)
	// No other cluster can hide one that is drawn by itself.
	for i, s := range f.bins[0].solid {
		alone.reset(0, 0, shot.Width, shot.Height)
		alone.cluster(&f.lens.projection, s.object, s.cluster, int64(i+1)<<clusterBits)
		for p := range alone.keys {
			for k, key := range alone.keys[p] {
				want.keys[p][k] = max(want.keys[p][k], key)
			}
		}
	}
	if w.keys != want.keys {
		t.Error("the clusters drawn together differ from the nearest of each drawn alone")
	}
	if w.least == (blockKeys{}) {
		t.Error("nothing was ever hidden")
	}
}
