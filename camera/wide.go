package camera

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/portable"
)

const aspect = 16.0 / 9 // the shape of the picture that shots are framed for

// wide returns a view that the whole course just fills.
func (s *script) wide(yaw, elevation float64) key {
	const verge, landmarkVerge = 3.0, 0.8 // m of land round the lines of play, and round the landmarks
	k := key{orbit: orbit{yaw: yaw, elevation: elevation}, composed: 1}
	back, right := k.outward(), geom.Vec2{Z: 1}.Rotate(yaw).At(0)
	up := back.Cross(right)
	// Each edge of the picture is a plane through the eye. Slide each in until it touches the course:
	// opposite pairs then meet where the eye must be, or behind.
	fit := func(axis geom.Vec3, tan float64) (aside, behind float64) {
		high, low := math.Inf(-1), math.Inf(-1)
		hold := func(points []geom.Vec3, verge float64) {
			for _, p := range points {
				high = max(high, p.Dot(back)+(p.Dot(axis)+verge)/tan)
				low = max(low, p.Dot(back)-(p.Dot(axis)-verge)/tan)
			}
		}
		for _, line := range s.lines {
			hold(line, verge)
		}
		hold(s.landmarks, landmarkVerge)
		return (high - low) * tan / 2, (high + low) / 2
	}
	tan := math.Tan(s.fieldOfView / 2)
	x, behindX := fit(right, tan*aspect)
	y, behindY := fit(up, tan)
	eye := right.Scale(x).Add(up.Scale(y)).Add(back.Scale(max(behindX, behindY)))
	distance := max((eye.Y-s.middle.Y)/back.Y, verge/tan)
	k.subject, k.span = eye.Sub(back.Scale(distance)), math.Log(distance)
	return k
}

// clearestWide returns the wide view, near to a heading, that has the least in its way as it drifts
// to either side. A low one is best, since it shows the hills.
func (s *script) clearestWide(yaw float64) (best key) {
	const turns, turnStep, turnCost = 4, 13 * deg, 0.012
	const rises, riseStep, riseCost = 4, 8 * deg, 0.07
	least := math.Inf(1)
	for rise := range rises {
		for turn := -turns; turn <= turns; turn++ {
			cost := riseCost*float64(rise) + turnCost*portable.Pow(math.Abs(float64(turn)), 1.5)
			if cost >= least {
				continue
			}
			k := s.wide(yaw+turnStep*float64(turn), wideElevation+riseStep*float64(rise))
			for _, drift := range [...]float64{-wideTurn / 2, 0, wideTurn / 2} {
				cost += s.obscured(k, drift)
			}
			if cost < least {
				best, least = k, cost
			}
		}
	}
	return best
}

// obscured returns the share of a wide view that is filled by things in its foreground.
func (s *script) obscured(k key, drift float64) float64 {
	const across, down, samples = 11, 7, 24
	const foreground = 0.72   // of the way down from the eye to the subject's level
	const landmarkReach = 2.2 // m, within which a thing is part of a landmark, and so worth seeing
	k.yaw += drift
	eye, back, right := k.eye(k.subject), k.outward(), geom.Vec2{Z: 1}.Rotate(k.yaw).At(0)
	up, tan, height := back.Cross(right), math.Tan(s.fieldOfView/2), eye.Y-k.subject.Y
	hits := 0
	for i := range across * down {
		x, y := (2*float64(i%across)+1)/across-1, (2*float64(i/across)+1)/down-1
		ray := right.Scale(x * tan * aspect).Add(up.Scale(y * tan)).Sub(back)
		ray = ray.Scale(foreground * height / max(-ray.Y, back.Y))
		for n := 1.0; n <= samples; n++ {
			if p := eye.Add(ray.Scale(n / samples)); s.sky.at(p).hides(p.Y) {
				if !slices.ContainsFunc(s.landmarks, func(l geom.Vec3) bool { return l.Dist(p) < landmarkReach }) {
					hits++
				}
				break
			}
		}
	}
	return float64(hits) / (across * down)
}

// open drifts round the whole course, and then comes down to the first tee.
func (s *script) open(front float64, tee key) {
	view := s.clearestWide(front + s.jitter(15*deg))
	tee.yaw = nearest(view.yaw, tee.yaw)
	drift := math.Copysign(wideTurn, tee.yaw-view.yaw)
	s.keys = []key{s.wide(view.yaw-drift/2, view.elevation)}
	s.crane(tee, drift, false)
}

// close rises from the last cup, and ends drifting round the whole course.
func (s *script) close() {
	const mostTurn = 70 * deg
	cup := s.last()
	// The camera faces the middle of the course, so that backing away takes it off the site.
	turn := min(max(nearest(cup.yaw, s.middle.Sub(cup.subject).Plan().Angle())-cup.yaw, -mostTurn), mostTurn)
	view := s.clearestWide(cup.yaw + turn)
	drift := math.Copysign(wideTurn, view.yaw-cup.yaw)
	s.crane(s.wide(view.yaw+drift/2, view.elevation), drift, true)
}

// crane adds the long move between a wide view and a close one, and the drift at its wide end.
func (s *script) crane(to key, drift float64, rising bool) {
	near, far := to, s.last()
	if rising {
		near, far = far, near
		drift = -drift
	}
	turn := near.yaw - far.yaw - drift
	moving := max(2.5*(far.span-near.span)+1, 1+math.Abs(turn)/sweepTurn, 4)
	whole := moving + wideTime
	count := steps(whole)
	for i := 1; i <= count; i++ {
		t := whole * float64(i) / float64(count) // s from the wide end
		if rising {
			t = whole - t
		}
		share := ease.InOut(max(t-wideTime, 0) / moving)
		k := far.lerp(near, share)
		k.yaw = far.yaw + drift*ease.InOut(min(t/min(whole, 2*wideTime), 1)) + turn*share
		// Moving the subject in step with the distance keeps the close one's place in the picture.
		if gap := portable.Exp(far.span) - portable.Exp(near.span); gap > 1 {
			k.subject = near.subject.Lerp(far.subject, (portable.Exp(k.span)-portable.Exp(near.span))/gap)
		}
		k.focus, k.calm = near.focus*portable.Pow(share, 8), 0
		k.composed = max(1-t/wideTime, 0)
		s.keys = append(s.keys, k)
	}
}
