package camera

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
)

const (
	ballLead, ballTail = 3, 2 // stations before the ball is struck, and after it drops
	// ballRange is the farthest from which a ball is easy to see through the usual lens. It is then 10 pixels across in 720.
	ballRange = 3.7 // m
)

// ballAt returns the point just over the ball, some seconds after it is struck.
func (r *Roll) ballAt(seconds float64) geom.Vec3 {
	const overRails = 0.1 // m
	at := min(max(seconds/r.Step, 0), float64(len(r.Path)-1))
	i := min(int(at), len(r.Path)-2)
	return r.Path[i].Lerp(r.Path[i+1], at-float64(i)).Add(geom.Vec3{Y: overRails})
}

// smoothed returns points with Whittaker's smoother applied to each coordinate.
func smoothed(points []geom.Vec3, stiffness float64) []geom.Vec3 {
	x, y, z := make([]float64, len(points)), make([]float64, len(points)), make([]float64, len(points))
	for i, p := range points {
		x[i], y[i], z[i] = p.X, p.Y, p.Z
	}
	even, none := slices.Repeat([]float64{1}, len(points)), make([]float64, len(points))
	x, y, z = whittakerSmooth(x, even, none, stiffness), whittakerSmooth(y, even, none, stiffness), whittakerSmooth(z, even, none, stiffness)
	out := make([]geom.Vec3, len(points))
	for i := range out {
		out[i] = geom.Vec3{X: x[i], Y: y[i], Z: z[i]}
	}
	return out
}

// followSketches returns moves that keep up with a ball. The camera rides a smoother path than the
// ball's, and its gaze takes up some of the difference.
func (c *crew) followSketches(l line, r *Roll) (all []sketch) {
	const longest, rideStiffness, gazeShare = 30, 14, 0.45 // s
	if r.duration() > longest {
		return nil
	}
	ball := make([]geom.Vec3, ballLead+int(math.Ceil(r.duration()/c.step))+ballTail+1)
	for i := range ball {
		ball[i] = r.ballAt(float64(i-ballLead) * c.step)
	}
	ride := smoothed(ball, rideStiffness)
	from, to := l.bearings()
	for _, stance := range [...][2]float64{{2.7, 1.05}, {2.7, 1.45}, {2.3, 2}} { // m away, and m up
		for _, angle := range [...]float64{-115, -80, -55, -32, -12, 12, 32, 55, 80, 115} {
			s := holeSketch(l)
			s.move, s.roll, s.scale = followMove, r, 0.6
			for i := range ball {
				t := float64(i) / float64(len(ball)-1)
				out := heading(mix(from, to, ease.InOut(t)) + angle*deg).Scale(-stance[0] * c.standBack())
				s.cues = append(s.cues, cue{
					eye: ride[i].Add(out.At(stance[1])), subject: ride[i].Lerp(ball[i], gazeShare), progress: t,
					across: -math.Copysign(third, angle) * min(math.Abs(angle)/45, 1) * (1 - 1.6*ease.InOut(t)), tilt: -2 * deg,
				})
			}
			all = append(all, s)
		}
	}
	return all
}

// watchBall adds the cost of a ball that is hidden or small. A take that loses it from the picture is
// unsound. The ball may be half a step early or late, to be in time with what moves on its hole.
func (c *crew) watchBall(t *take, views []view) {
	const edgeCost, hiddenCost, smallCost, mostHidden = 8, 14, 4, 0.3
	reach := ballRange * math.Tan(usualFieldOfView/2) / float64(c.lens)
	share, hidden, lost := 1/float64(len(views)), 0.0, false
	for i := range views {
		v, time := &views[i], float64(i-ballLead)*c.step
		for _, slip := range [...]float64{-c.step / 2, c.step / 2} {
			held := v.holds(t.roll.ballAt(time + slip))
			t.cost, lost = t.cost+edgeCost*share*(1-held), lost || held == 0
		}
		ball := t.roll.ballAt(time)
		hidden += share * c.hidden(v.eye, ball, halo)
		t.cost += smallCost * share * max(v.eye.Dist(ball)/reach-1, 0)
	}
	t.cost += hiddenCost * hidden
	if t.sound && (lost || hidden > mostHidden) {
		t.sound, t.cost = false, t.cost+unsoundCost
	}
}

// leap returns 1 if the ball goes steeply up or down, as it does in a jump or a pipe, and else 0.
func (r *Roll) leap() float64 {
	const steep, dropIn = 0.9, 0.4 // m/s; s at the end, in which it falls into the cup
	for i := 1; i < len(r.Path)-int(dropIn/r.Step); i++ {
		if math.Abs(r.Path[i].Y-r.Path[i-1].Y) > steep*r.Step {
			return 1
		}
	}
	return 0
}
