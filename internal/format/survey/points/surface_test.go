package points

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/geo/frame"
)

const east, north = 2600000, 5394000

func plane(x, y float64) float64 { return 500 + 0.05*x - 0.08*y }

// gridOf writes points 2 m apart over a square of 100 m, wherever a function gives a level.
func gridOf(level func(x, y float64) float64) string {
	var text strings.Builder
	for i := range 51 * 51 {
		if x, y := float64(i%51*2), float64(i/51*2); !math.IsNaN(level(x, y)) {
			fmt.Fprintf(&text, "%.3f,%.3f,%.3f\n", east+x, north+y, level(x, y))
		}
	}
	return text.String()
}

func surfaceOf(t *testing.T, text string, unit frame.Unit) *Surface {
	t.Helper()
	s, err := Read([]byte(text), "")
	if err != nil {
		t.Fatal(err)
	}
	f, err := s.Triangulate(unit)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *Surface) at(x, y float64) float64 { return f.Sample(east+x, north+y, 1, 1, 1)[0] }

func TestAPlaneComesBackWhole(t *testing.T) {
	random, scattered := rand.New(rand.NewPCG(3, 4)), ""
	for i := range 300 {
		x, y := math.Round(random.Float64()*100), math.Round(random.Float64()*100)
		if i < 44 { // along the sides
			along, side := float64(i/4*10), float64(i%2*100)
			if x, y = along, side; i%4 > 1 {
				x, y = y, x
			}
		}
		scattered += fmt.Sprintf("%.0f %.0f %.3f\n", east+x, north+y, plane(x, y))
	}
	for name, text := range map[string]string{"grid": gridOf(plane), "twice": gridOf(plane) + gridOf(plane), "scattered": scattered} {
		f := surfaceOf(t, text, frame.Metre)
		if f.Warnings != nil || f.Min != [2]float64{east, north} || f.Max != [2]float64{east + 100, north + 100} || f.Low != 492 || f.High != 505 {
			t.Errorf("%s: from %v to %v, and %g to %g, with the warnings %q", name, f.Min, f.Max, f.Low, f.High, f.Warnings)
		}
		const cell, side = 0.4, 253
		for i, level := range f.Sample(east-cell, north-cell, cell, side, side) {
			col, row := i%side, i/side
			if outside := min(col, row) == 0 || max(col, row) == side-1; outside != math.IsNaN(level) || math.Abs(level-plane(float64(col-1)*cell, float64(row-1)*cell)) > 1e-6 {
				t.Fatalf("%s: node %d, %d is at %v", name, col, row, level)
			}
		}
	}
}

func TestTheLimitLeavesOutBaysBigHolesAndSlivers(t *testing.T) {
	f := surfaceOf(t, gridOf(func(x, y float64) float64 {
		bay, big, small := x > 60 && y > 60, math.Hypot(x-30, y-30) < 15, math.Hypot(x-80, y-20) < 7.5
		if bay || big || small || y == 100 && x > 20 && x < 34 {
			return math.NaN()
		}
		return plane(x, y)
	})+"2599880,5394050,500\n2600027,5394099.5,493.4", frame.Metre)
	for _, c := range []struct {
		x, y     float64
		surveyed bool
	}{{75, 75, false}, {30, 30, false}, {-20, 50, false}, {27, 99.9, false}, {80, 20, true}, {59, 90, true}, {30, 47, true}} {
		if math.IsNaN(f.at(c.x, c.y)) == c.surveyed {
			t.Errorf("%v is at %v", c, f.at(c.x, c.y))
		}
	}
}

func TestSparseGroundBesideDenseIsSurveyed(t *testing.T) {
	f := surfaceOf(t, gridOf(func(x, y float64) float64 {
		if x > 40 && (math.Mod(x, 20) != 0 || math.Mod(y, 20) != 0) {
			return math.NaN()
		}
		return plane(x, y)
	}), frame.Metre)
	for i, level := range f.Sample(east, north, 1, 101, 101) {
		if math.IsNaN(level) {
			t.Fatalf("%d, %d is left out", i%101, i/101)
		}
	}
}

func TestPointsThatSeemWrongAreToldByLine(t *testing.T) {
	with := func(level float64) string {
		return gridOf(func(x, y float64) float64 {
			if x == 20 && y == 20 { // on line 521
				return level
			}
			return plane(x, y)
		})
	}
	usual, after := plane(20, 20), with(plane(20, 20))
	for _, c := range []struct {
		text, warning string
		level         float64
	}{
		{with(49.94), "line 521: the level 49.94 is far from those round it, which are about 499.", usual},
		{with(usual + 3), "line 521: the level 502.40 is far", usual + 3},
		{with(-9999), "line 521: the level is one that no land has", usual},
		{after + "0,0,500", "line 2602: the point [0.00, 0.00] is far from all the others", usual},
		{after + "2600020,5394020,490", "line 2602: the point is where that of line 521 is", usual},
		{after + "2600021,5394021,\n2600023,5394021,n/a", "line 2602: the point has no level, and is left out; 2 lines", usual},
		{after + "End of file", "line 2602: this is not a point", usual},
	} {
		f := surfaceOf(t, c.text, frame.Metre)
		if len(f.Warnings) != 1 || !strings.HasPrefix(f.Warnings[0], c.warning) || math.Abs(f.at(20, 20)-c.level) > 1e-6 {
			t.Errorf("want %q and the level %g, got %q and %g", c.warning, c.level, f.Warnings, f.at(20, 20))
		}
	}
	wall := surfaceOf(t, gridOf(func(x, y float64) float64 { return plane(x, y) + 3*math.Floor(x/45) }), frame.Metre)
	if wall.Warnings != nil {
		t.Errorf("a wall gives %q", wall.Warnings)
	}
}

func TestAHeaderMayStateTheUnit(t *testing.T) {
	for _, c := range []struct {
		header      string
		unit        frame.Unit
		side, level float64
	}{
		{"x,y,z", frame.Foot, 40 * 0.3048, 1.5 * 0.3048},
		{"x_m,y_m,z", frame.Foot, 40, 1.5},
		{"E,N,Elevation (ft)", frame.Metre, 40, 1.5 * 0.3048},
		{"E [ft],N [ft],Z [ft]", frame.SurveyFoot, 40 * 1200.0 / 3937, 1.5 * 1200.0 / 3937},
	} {
		if f := surfaceOf(t, c.header+"\n"+corners, c.unit); math.Abs(f.Max[0]-c.side)+math.Abs(f.High-c.level) > 1e-12 {
			t.Errorf("%s: it is %g m wide and %g m high", c.header, f.Max[0], f.High)
		}
	}
}
