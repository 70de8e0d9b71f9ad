package brief

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/packing"
)

func TestTheAdvisedCountEndsOnAHoleThatCanBeLeftForTheGate(t *testing.T) {
	exits := func(doors ...packing.Door) walkway.Access {
		return walkway.Access{Accessible: true, Piece: packing.Piece{Exits: doors}}
	}
	narrow, broad := exits(packing.Door{}), exits(packing.Door{}, packing.Door{At: geom.Vec2{X: 3}})
	undrawn, faulty := walkway.Access{}, walkway.Access{Accessible: true, Fault: &access.Fault{}}
	for want, surveys := range [][]walkway.Access{
		{narrow, narrow}, {broad, faulty, broad}, {narrow, undrawn, narrow}, {narrow, narrow, broad},
	} {
		if got := lowerCount(surveys); got != want {
			t.Errorf("the count is %d, want %d", got, want)
		}
	}
}
