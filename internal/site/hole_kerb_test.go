package site

import (
	"math"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/tools/holetest"
	"github.com/puttscape/puttscape/terrain"
)

func TestAKerbNeedsALevelWallThatIsLongEnough(t *testing.T) {
	slope := func(p geom.Vec2) float64 { return 0.02 * p.X }
	west, north := geom.Vec2{X: -1}, geom.Vec2{Z: -1}
	for _, c := range []struct {
		name   string
		cell   float64
		height func(geom.Vec2) float64
		door   geom.Vec3
		out    geom.Vec2
		want   float64 // m clear, or 0
	}{
		{"the end of a lane", 1, nil, geom.Vec3{Z: 0.5}, west, 1},
		{"the end of a narrow lane", 0.9, nil, geom.Vec3{Z: 0.45}, west, 0},
		{"a side, across two tiles", 1, nil, geom.Vec3{X: 1.1}, north, 1.1},
		{"a side, too near its end", 1, nil, geom.Vec3{X: 0.3}, north, 0},
		{"a side that slopes", 1, slope, geom.Vec3{X: 1.5, Y: 0.03}, north, 0},
		{"the level end of a slope", 1, slope, geom.Vec3{Z: 0.5}, west, 1},
		{"no wall", 1, nil, geom.Vec3{X: 1, Z: 0.5}, west, 0},
	} {
		k := Hole{Hole: holetest.Grid(c.cell, c.height, "T.C")}.KerbAt(c.door, c.out, 1.1)
		if k == nil || c.want == 0 {
			if k != nil || c.want != 0 {
				t.Errorf("%s: the kerb is %v, and should be %g m long", c.name, k, c.want)
			}
			continue
		}
		if sill := k.Sill(); math.Abs(sill.A.Dist(sill.B)-c.want) > 1e-9 || math.Abs(k.Outline().Area()-c.want*dimension.RailWidth) > 1e-9 {
			t.Errorf("%s: the kerb is %v, and should be %g m by a rail's width", c.name, k, c.want)
		}
	}
}

func TestAKerbThatIsNotOnAWallIsRefused(t *testing.T) {
	h := Hole{Hole: holetest.Grid(1, nil, "T.C")}
	good := h.KerbAt(geom.Vec3{Z: 0.5}, geom.Vec2{X: -1}, 1.1)
	for want, k := range map[string]Kerb{
		"":                  good,
		"from 4 to":         good[:3],
		"counter-clockwise": {good[1], good[0], good[3], good[2]},
		"follow a wall":     {good[0], good[1], good[2].Add(geom.Vec3{Y: 1}), good[3]},
	} {
		var m checker
		h.Kerbs = [][]geom.Vec3{k}
		if m.kerbs("holes[1]", h); (m.fault == nil) != (want == "") || m.fault != nil && !strings.Contains(m.fault.Error(), want) {
			t.Errorf("the fault is %v, want one with %q", m.fault, want)
		}
	}
}

func TestNoGuardStandsOnAKerb(t *testing.T) {
	h := Hole{Number: 1, Hole: holetest.Grid(1, nil, "T.C").Moved(geom.Motion{}, 2)}
	k := h.KerbAt(geom.Vec3{X: 1.5, Y: 2}, geom.Vec2{Z: -1}, 1.1)
	for _, cut := range []bool{false, true} {
		if cut {
			h.Kerbs = append(h.Kerbs, k)
		}
		c := Course{Holes: []Hole{h}, Ground: &terrain.Field{Min: geom.Vec2{X: -10, Z: -10}, Cell: 20, Cols: 2, Rows: 2, Heights: make([]float32, 4)}}
		guards, barred := c.Guards(), false
		for _, g := range guards {
			barred = barred || footprint.Gap(footprint.Line(geom.Plan(g.Foot)), []geom.Polygon{k.Outline()}, 1) == 0
		}
		if len(guards) == 0 || barred == cut {
			t.Errorf("with a kerb %v, there are %d guards, and one across its place is %v", cut, len(guards), barred)
		}
	}
}
