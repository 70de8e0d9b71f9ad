package flight

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// pierces reports whether a ball that is struck at some time is ever deep in a face of something that moves.
func pierces(h hole.Hole, r camera.Roll, start float64) bool {
	for _, o := range h.Objects {
		for i := 0; o.Movement != nil && i < len(r.Path); i++ {
			posed := holeshape.Pose(*o.Movement, start+float64(i)*r.Step)
			if slices.ContainsFunc(o.Faces, func(f hole.Face) bool { return sunkIn(lists.Map(f.Vertices, posed.Point), r.Path[i]) }) {
				return true
			}
		}
	}
	return false
}

func sunkIn(face []geom.Vec3, centre geom.Vec3) bool {
	normal := face[1].Sub(face[0]).Cross(face[2].Sub(face[0])).Unit()
	for i, a := range face {
		if face[(i+1)%len(face)].Sub(a).Cross(centre.Sub(a)).Dot(normal) < 0 {
			return false
		}
	}
	depth := centre.Sub(face[0]).Dot(normal)
	return max(depth, -depth) < 0.7*dimension.BallRadius
}

func TestARollRunsFromTheTeeIntoTheCupAndPastWhatMoves(t *testing.T) {
	mistimed := 0
	for _, h := range holetest.Features() {
		r, found := bestRoll(site.Hole{Hole: h, Number: 1})
		if !found {
			t.Errorf("%s has no roll", h.Name)
			continue
		}
		onTee, inCup := h.Tee.Add(geom.Vec3{Y: dimension.BallRadius}), h.Cup.Add(geom.Vec3{Y: dimension.BallRadius - dimension.CupDepth})
		if first, last := r.Path[0], r.Path[len(r.Path)-1]; first.Dist(onTee) > 0.002 || last.Dist(inCup) > 0.002 {
			t.Errorf("on %s the ball goes from %v to %v, not from %v to %v", h.Name, first, last, onTee, inCup)
		}
		for i, p := range r.Path[1:] {
			if speed := p.Dist(r.Path[i]) / r.Step; speed > 1.3*ball.MaxSpeed {
				t.Errorf("on %s the ball jumps at point %d, at %.1f m/s", h.Name, i, speed)
			}
		}
		if pierces(h, r, r.Start+7*r.Period) {
			t.Errorf("on %s the ball goes through what moves", h.Name)
		}
		for tenth := 1.0; tenth < 10; tenth++ {
			if pierces(h, r, r.Start+tenth/10*r.Period) {
				mistimed++
			}
		}
	}
	if mistimed == 0 {
		t.Error("no ball would go through anything at any time, so the holes prove nothing")
	}
}
