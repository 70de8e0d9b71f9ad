package circuit

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

type hillside struct{}

func (hillside) Eval2(_, z float64) float64 { return -z / 8 }

func TestOnAHillsideTheHolesTakeTheDescent(t *testing.T) {
	plans := [][]string{{"T....C"}, {"T...", "   .", "   C"}, {"T..  ", "  ..C"}}
	b := &layout.Brief{Land: hillside{}, Boundary: geom.Rect{Min: geom.Vec2{X: -16, Z: -16}, Max: geom.Vec2{X: 16, Z: 16}}.Polygon(), Seed: 1}
	for i := range 8 {
		h := holetest.Grid(1, nil, plans[i%len(plans)]...)
		// The last is a designer's, and the recipe gives the first its par.
		h.Par = 5
		b.Slots = append(b.Slots, layout.Slot{Hole: h, Drafted: i < 7, OwnPar: i == 0, Access: walkway.Survey(h)})
	}
	b.Ways = make([]*site.Walkway, len(b.Slots)+1)
	l, err := layout.Pack(t.Context(), b, 0)
	if err != nil {
		t.Fatal(err)
	}
	stakes, err := l.StakeOut()
	if err != nil {
		t.Fatal(err)
	}
	natural, err := terrain.Sample(t.Context(), hillside{}, stakes.Bounds().Grow(2), 1)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Build(t.Context(), l, stakes, natural)
	if err != nil {
		t.Fatal(err)
	}
	played, walked, last := 0.0, 0.0, c.Gate.Position
	for _, h := range c.Holes {
		played, walked, last = played+max(h.Tee.Y-h.Cup.Y, 0), walked+max(last.Y-h.Tee.Y, 0), h.Cup
		if off := max(math.Abs(h.Tee.Y+h.Tee.Z/8), math.Abs(h.Cup.Y+h.Cup.Z/8)); off > 1.2 {
			t.Errorf("hole %d is %.2f m from the ground", h.Number, off)
		}
	}
	if walked += max(last.Y-c.Gate.Position.Y, 0); played < 0.7*(played+walked) || played < 1 {
		t.Errorf("%.2f m of the way down is played, and %.2f m walked", played, walked)
	}
	if own := c.Holes[7]; own.Draft != nil || own.Tee.Y != own.Cup.Y || len(own.Tiles) != len(b.Slots[7].Hole.Tiles) {
		t.Error("the designer's hole has lost its shape")
	}
	if first := c.Holes[0]; first.Par != 5 || first.Draft.Par != 0 || first.Draft.Tee != first.Tee {
		t.Errorf("the first hole has a par of %d, and its draft is %v", first.Par, first.Draft)
	}
}
