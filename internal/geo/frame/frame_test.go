package frame

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

func TestAPointKnownInAllThreeSystems(t *testing.T) {
	f := Centred(geom.Vec2{X: 30.48, Z: -60.96}, 3.048, 90)
	f.Unit = Foot
	world := geom.Vec3{X: 3.048, Y: 0.3048, Z: 6.096}
	if x, y, level := f.ToDesigner(world); math.Abs(x-110)+math.Abs(y-180)+math.Abs(level-11) > 1e-9 {
		t.Errorf("the designer has it at %v, %v, level %v", x, y, level)
	}
	if got := f.ToWorld(110, 180, 11); got.Dist(world) > 1e-9 {
		t.Errorf("the world has it at %v", got)
	}
	inLayout := f.InLayout(110, 180)
	if x, y := f.OutOfLayout(inLayout); f.LayoutToWorld().Apply(inLayout).Dist(world.Plan()) > 1e-9 || math.Hypot(x-110, y-180) > 1e-9 {
		t.Errorf("the layout has it at %v", inLayout)
	}
	if east := f.Towards(90); east.Dist(geom.Vec2{Z: 1}) > 1e-9 {
		t.Errorf("with north to the right, east is %v", east)
	}
}

func TestMeasuresAreWrittenInTheirUnit(t *testing.T) {
	for want, got := range map[string]string{
		"1.5 m": Metre.Length(1.5, -1), "5280 ft": Foot.Length(1609.344, 0), "3937.000 ft": SurveyFoot.Length(1200, 3),
		"43560 ft²": Foot.Area(4046.856, 0), "1.0 yd³": Foot.Volume(0.764555, 1),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
