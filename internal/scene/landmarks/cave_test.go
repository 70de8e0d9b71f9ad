package landmarks

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

func TestACurtainHangsBeforeTheCavesMouthFromWellUnderItsCrest(t *testing.T) {
	const step, waist, hollow, crest = 0.05, 1.2, 1.0, 0.8 // m
	p := newPlot(t, "parkland", geom.Vec2{})
	for variant, want := range []float64{0.6, 1.5} { // m of curtain: played through, and alone
		l := sampleOf(t, "cave", variant)
		var wet, dry mesh.Mesh
		for _, part := range p.build(t, l).Mesh.Parts {
			if part.Material.Flow != [2]float32{} {
				wet.Parts = append(wet.Parts, part)
			} else {
				dry.Parts = append(dry.Parts, part)
			}
		}
		water, rock := scenetest.SoupOf(&mesh.Node{Mesh: &wet}), scenetest.SoupOf(&mesh.Node{Mesh: &dry})
		veiled := 0.0
		for x := -l.Size[0] / 2; x < l.Size[0]/2; x += step {
			from, to := shape.At(x, waist, l.Size[1]), shape.At(x, waist, -l.Size[1])
			fall, near := water.Cast(from, to)
			wall, far := rock.Cast(from, to)
			if fall != nil && wall != nil && near.Z-far.Z > hollow {
				veiled += step
			}
		}
		top := 0.0
		for _, c := range cornersOf(water) {
			top = math.Max(top, c.Y)
		}
		if veiled < want || top > l.Height-crest {
			t.Errorf("variant %d: %.2f m of curtain has a hollow behind it, and the water starts %.2f m under the crest", variant, veiled, l.Height-top)
		}
	}
}
