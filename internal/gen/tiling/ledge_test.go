package tiling

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestDropsAndJumpsLeaveLedgesAcrossTheLane(t *testing.T) {
	for i := range 12 {
		heading := float64(i) * 0.55
		s := Sketch{Tee: geom.Vec2{X: 0.5}.Rotate(heading).At(0.6)}
		l := s.Lane(geom.Vec3{Y: 0.6}, heading, 0.9, 0.3)
		l.Fairing = 0.3 * float64(i%2)
		l.Straight(2)
		l.Drop(LeastDrop+0.1*float64(i%3), 0.7+0.2*float64(i%4))
		width := l.Width
		l.Straight(2)
		l.Jump(Jump{Ramp: 0.6, Rise: 0.15, Gap: 0.3, Fall: 0.1, Width: 1.4})
		l.Straight(2)
		s.Cup = l.Ahead(-0.5, 0)
		l.Stop()
		h, open := tiled(t, &s), 0.0
		Walls(h, func(a, b geom.Vec3) {
			if h.IsLedge(a, b) {
				open += a.Dist(b)
			}
		})
		near(t, "the wall with no rail", open, 0.9+width+1.4, 0.01)
		near(t, "the cup's height", h.Cup.Y, 0.6-LeastDrop-0.1*float64(i%3)-0.1, 0.001)
		near(t, "the length", h.Cup.Plan().Len(), 6.4, 0.003)
	}
}

func TestAPipeLeadsToTheTileUnderItsEnd(t *testing.T) {
	s := Sketch{Tee: geom.Vec3{X: 0.5, Y: 0.5}, Cup: geom.Vec3{X: 3, Z: -2.5}}
	upper, lower := s.Lane(geom.Vec3{Y: 0.5}, 0, 1, 0), s.Lane(geom.Vec3{X: 3, Z: -1}, math.Pi/2, 1, 0)
	upper.Straight(3)
	upper.Stop()
	if !s.Pipe(PipeLine(upper.Ahead(-0.5, 0), lower.Ahead(0.1, 0), lower.Heading), 0.1) {
		t.Fatal("the mouth doesn't fit")
	}
	lower.Straight(2)
	lower.Stop()
	h, pipes := tiled(t, &s), 0
	for _, tile := range h.Tiles {
		if tile.Pipe != nil {
			pipes++
			if tile.Surface != hole.Transporter || tile.Target != h.CupTile {
				t.Errorf("the pipe is on %v", tile)
			}
		}
	}
	near(t, "the count of pipes", float64(pipes), 1, 0)
}

func TestNothingIsSetInWhereAnObjectSweeps(t *testing.T) {
	s := Sketch{Tee: geom.Vec3{X: 0.5, Z: 0.5}, Cup: geom.Vec3{X: 6.5, Z: 0.5}}
	l := s.Lane(geom.Vec3{Z: 0.5}, 0, 1, 0)
	l.Straight(7)
	l.Stop()
	s.Place(holetest.Bar().Objects[0]) // 0.4 m in radius, about X = 3.5
	for x, want := range map[float64]bool{3.7: false, 3.9: false, 4.2: true} {
		if got := s.Fits(pad(geom.Vec3{X: x, Z: 0.5}, 0.05), 0, 0.02); got != want {
			t.Errorf("a patch at %v fits: %v", x, got)
		}
	}
	if o := tiled(t, &s).Objects[0]; o.Kind != "bar" || o.Movement == nil || o.Movement.Period != 4 {
		t.Errorf("the bar has become %v", o)
	}
}
