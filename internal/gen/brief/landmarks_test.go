package brief

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestALighthouseGoesWithItsSeaUnlessASlotNamesIt(t *testing.T) {
	r := Reader{Recipe: recipe.Recipe{Theme: theme.All()[0]}}
	for _, sea := range []*site.Sea{nil, {}} {
		b := &Brief{named: []site.Landmark{{Kind: "lighthouse", Hole: 2}}}
		for _, kind := range []string{"lighthouse", "lighthouse", "keep"} {
			b.Slots = append(b.Slots, layout.Slot{Hole: holetest.Grid(1, nil, "T..C"), Landmark: &site.Landmark{Kind: kind}})
		}
		b.Sea = sea
		r.leaveOutInland(b)
		if (b.Slots[0].Landmark == nil) != (sea == nil) || b.Slots[1].Landmark == nil || b.Slots[2].Landmark == nil {
			t.Errorf("with the sea %v, the landmarks are %v, %v and %v", sea, b.Slots[0].Landmark, b.Slots[1].Landmark, b.Slots[2].Landmark)
		}
	}
}

func TestARebuiltWindmillKeepsOtherLandmarksFromUnderIt(t *testing.T) {
	mill := site.Landmark{Kind: "windmill", Size: [2]float64{3, 3}, Hole: 1, Through: true}
	b := &Brief{modelled: []site.Landmark{mill}}
	b.Slots = []layout.Slot{{Landmark: &mill}, {Landmark: &site.Landmark{Kind: "keep", Hole: 2}}}
	Reader{}.flankWindmills(b)
	const packed = 0.8 // m from an annex to another landmark's footprint
	if annex := b.Slots[0].Access.Piece.Annex; len(annex) != 1 || geom.Bounds(annex[0]...).Max.X+packed < 1.5+mill.Entry().Overhang {
		t.Errorf("its annex is %v", annex)
	}
}
