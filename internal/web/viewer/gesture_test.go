package viewer

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

func TestAGestureIsWrittenInTheCoursesUnit(t *testing.T) {
	c := &site.Course{Site: site.Plot{Origin: [3]float64{30.48, 15.24, 0}, Units: "ft"}}
	shift := gesture{Verb: shiftVerb, ID: "oak_0001", By: geom.Vec2{X: 0.3049, Z: 3.048}}.rounded(c.Site).keys(c)
	if by := shift.Revise.Shifts[0].By; !slices.Equal(by, []float64{1, -10}) {
		t.Errorf("the shift is by %v", by)
	}
	gesture{Verb: placeVerb, Kind: site.PondKind, At: geom.Vec2{X: 3.048}, Radius: 1.524}.rounded(c.Site).extend(&shift, c.Site)
	if pond := shift.Ponds[0]; !slices.Equal(pond.Centre, []float64{110, 50}) || pond.Radius != 5 {
		t.Errorf("the pond is %+v", pond)
	}
}
