package tiling

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// A smoothing spline scales a wave of angular frequency ω by 1/(1 + (fairing·ω)⁴), and a circle is
// such a wave with ω = 1/radius.
func TestFairingACircleMatchesTheClosedForm(t *testing.T) {
	for _, radius := range []float64{0.4, 1, 2.5} {
		const fairing = 0.3
		ratio := fairing * fairing / (radius * radius)
		want, got := radius/(1+ratio*ratio), Fair(Regular(200, radius), fairing)
		for i, p := range got {
			near(t, "a corner's radius", p.Len(), want, 0.002)
			near(t, "a chord's sagitta", p.Len()-got.Edge(i).Dist(geom.Vec2{}), sagitta, 0.0005)
		}
	}
}

func TestABayAndACapMakeAStadium(t *testing.T) {
	var s Sketch
	l := s.Bay(geom.Vec3{}, 2, 1, 0.1)
	l.Straight(1)
	l.Run(Stretch{Length: 2, Rise: 0.2, Bulge: Bulge{Left: 0.4, Right: -0.1}})
	l.Straight(1)
	s.Cup = l.Ahead(0, 0)
	l.Cap(1)
	areas, _ := measure(tiled(t, &s))
	// The mean of sin² is a half.
	near(t, "the area", areas[hole.Grass], 2*4+math.Pi+2*(0.4-0.1)/2, 0.03)
}

// sharpest returns the greatest turn from one wall of a hole to the next.
func sharpest(h hole.Hole) (turn float64) {
	leaving := map[geom.Vec3]geom.Vec2{}
	Walls(h, func(a, b geom.Vec3) { leaving[a] = b.Sub(a).Plan() })
	Walls(h, func(a, b geom.Vec3) {
		in, out := b.Sub(a).Plan(), leaving[b]
		turn = max(turn, math.Abs(math.Atan2(in.Cross(out), in.Dot(out))))
	})
	return turn
}

func TestAFlowingLaneHasNoKinkButKeepsItsBoards(t *testing.T) {
	draw := func(cornerFairing float64) hole.Hole {
		var s Sketch
		l := s.Bay(geom.Vec3{}, 1, 0.5, 0.3)
		l.Straight(2)
		l.Fairing = cornerFairing
		l.Corner(math.Pi/2, 0.75)
		l.Fairing = 0.3
		l.Straight(1)
		l.Run(Stretch{Length: 1.5, Rise: 0.2, Width: 1.3, Turn: -0.5})
		s.Cup = l.Room(Box(2.5, 2.5), 0.2, nil).Shift.At(l.Y)
		return tiled(t, &s)
	}
	if turn := sharpest(draw(0.3)); turn > 25*degree {
		t.Errorf("a flowing wall turns by %.0f°", turn/degree)
	}
	var walls [][2]geom.Vec3
	Walls(draw(0), func(a, b geom.Vec3) { walls = append(walls, [2]geom.Vec3{a, b}) })
	if board := [2]geom.Vec3{{X: 2.25, Z: 0.5}, {X: 3, Z: -0.25}}; !slices.Contains(walls, board) {
		t.Errorf("there is no board from %v to %v", board[0], board[1])
	}
}
