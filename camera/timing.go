package camera

import (
	"math"
	"sort"

	"github.com/puttscape/puttscape/geom"
)

// kinematics holds a camera's rates of motion at one time, or limits on them.
type kinematics struct {
	speed        float64 // m/s
	acceleration float64 // m/s²
	turn         float64 // radians a second
}

// over returns by how many times a flight must be slowed to bring a motion within a limit.
func (m kinematics) over(limit kinematics) float64 {
	return max(m.speed/limit.speed, math.Sqrt(m.acceleration/limit.acceleration), m.turn/limit.turn)
}

// kinematicsAt measures a flight round a time.
func (f *Flight) kinematicsAt(t float64) kinematics {
	const dt = frameTime
	a, b, c := f.At(t-dt), f.At(t), f.At(t+dt)
	from, to := a.Target.Sub(a.Position), c.Target.Sub(c.Position)
	// With no roll the whole picture turns with the heading, however steeply the camera looks down.
	yaw := math.Atan2(from.Plan().Cross(to.Plan()), from.Plan().Dot(to.Plan()))
	pitch := math.Atan2(to.Y, to.Plan().Len()) - math.Atan2(from.Y, from.Plan().Len())
	return kinematics{
		speed:        a.Position.Dist(c.Position) / (2 * dt),
		acceleration: a.Position.Add(c.Position).Dist(b.Position.Scale(2)) / (dt * dt),
		turn:         math.Hypot(yaw, pitch) / (2 * dt),
	}
}

// excess returns by how many times a flight must be slowed to keep within what Options.Pace promises, or 1 if it does.
func (f *Flight) excess() float64 {
	strict := kinematics{speed: 11.8, acceleration: 4.8, turn: 44 * deg}
	worst := 1.0
	for frame := range int(f.Duration()/frameTime/2) + 1 {
		worst = max(worst, f.kinematicsAt(float64(2*frame)*frameTime).over(strict))
	}
	return worst
}

// paced returns the same path with new timing: at the given pace, but slowing smoothly wherever
// that would be too fast for comfort. The path, and so its clearance, does not change.
func (f *Flight) paced(pace float64) *Flight {
	// The comfortable limits leave room for the slowing's own acceleration, under the strict ones.
	comfortable := kinematics{speed: 10.5, acceleration: min(max(pace, 1)*3, 4.1), turn: min(max(pace, 1)*30, 39) * deg}
	const slowingKeys = 4    // to each side, over which a slowing is spread
	const controlTime = 0.35 // s between control points, at the usual pace

	spans := len(f.Positions) - degree
	slowing := make([]float64, len(f.Positions))
	for i := range slowing {
		slowing[i] = 1 / pace
		for _, offset := range [...]float64{-0.25, 0.25} {
			slowing[i] = max(slowing[i], f.kinematicsAt((float64(i-(degree-1)/2)+offset)*f.Step).over(comfortable))
		}
	}
	warp := newTimeWarp(envelope(slowing, slowingKeys), f.Step)
	whole := warp.timeOf(float64(spans))
	count := int(math.Ceil(whole * pace / controlTime))
	out := &Flight{FieldOfView: f.FieldOfView, Step: whole / float64(count)}
	var positions, targets []geom.Vec3
	for i := range count + 1 {
		pose := f.At(warp.parameterAt(float64(i)*out.Step) * f.Step)
		positions, targets = append(positions, pose.Position), append(targets, pose.Target)
	}
	out.Positions, out.Targets = padded(prefiltered(positions)), padded(prefiltered(targets))

	// Whatever still passes the strict limits slows the whole flight.
	out.Step *= out.excess()
	start := 0.0
	for _, s := range f.Shots {
		s.Start, s.End = start, keyParameter(warp.timeOf(keyParameter(s.End))/whole*float64(count))*out.Step
		out.Shots, start = append(out.Shots, s), s.End
	}
	out.Shots[len(out.Shots)-1].End = out.Duration()
	return out
}

// prefiltered returns control points whose spline passes through evenly timed samples, near enough.
// The spline blurs by a variance of half a step squared, and this takes as much away. The results
// are rounded, to keep a saved flight small.
func prefiltered(samples []geom.Vec3) []geom.Vec3 {
	points := make([]geom.Vec3, len(samples))
	for i, p := range samples {
		p = p.Scale(1.5).Sub(samples[max(i-1, 0)].Add(samples[min(i+1, len(samples)-1)]).Scale(0.25))
		points[i] = rounded(p)
	}
	return points
}

func rounded(p geom.Vec3) geom.Vec3 {
	const perMetre = 1e4
	round := func(x float64) float64 { return math.Round(x*perMetre)/perMetre + 0 } // adding 0 turns -0 to 0
	return geom.Vec3{X: round(p.X), Y: round(p.Y), Z: round(p.Z)}
}

// A timeWarp holds the time at which each tick of a spline's parameter is reached.
type timeWarp []float64

const ticksPerSpan = 32

// newTimeWarp takes how much each control point is slowed, and the time of a span that is not.
func newTimeWarp(slowing []float64, step float64) timeWarp {
	c := make(timeWarp, (len(slowing)-degree)*ticksPerSpan+1)
	for tick := 1; tick < len(c); tick++ {
		first, weights := basis((float64(tick)-0.5)/ticksPerSpan, len(slowing))
		c[tick] = c[tick-1]
		for i, w := range weights {
			c[tick] += w * slowing[first+i] * step / ticksPerSpan
		}
	}
	return c
}

// timeOf returns the time at which a whole-numbered parameter is reached.
func (c timeWarp) timeOf(parameter float64) float64 { return c[int(parameter)*ticksPerSpan] }

func (c timeWarp) parameterAt(time float64) float64 {
	tick := min(max(sort.SearchFloat64s(c, time), 1), len(c)-1)
	return (float64(tick) - (c[tick]-time)/(c[tick]-c[tick-1])) / ticksPerSpan
}
