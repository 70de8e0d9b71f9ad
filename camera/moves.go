package camera

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/portable"
)

// The names of moves that are not in laneMoves.
const (
	followMove  = "follow"
	chaseMove   = "chase" // a move that was made for a ball which could not be timed
	throughMove = "through"
	highMove    = "high"
	gateMove    = "gate"
	skylineMove = "skyline"
	circleMove  = "circle"
	revealMove  = "reveal"
	underMove   = "under"
	riseMove    = "rise"
	panMove     = "pan"
)

const (
	eyeLevel = 1.55 // m, of a player or a visitor
	// markHeight is that of the points of a lane that a picture should show. It is just over the rails.
	markHeight = subjectHeight + 0.04 // m
)

// A laneMove carries the subject from tee to cup. Each pair is for its start and its end.
type laneMove struct {
	name             string
	angle            [2]float64 // degrees between the gaze and the way of play
	distance, height [2]float64 // m from the subject, through the usual lens
	centred          float64    // how far the subject keeps to the middle of the hole, from 0 to 1
	linger           float64    // s more than the usual
	bias             float64    // the low moves are favoured, as it is harder to find room for them
}

var laneMoves = []laneMove{
	{name: "walk", angle: [2]float64{12, 22}, distance: [2]float64{3.1, 3.1}, height: [2]float64{eyeLevel, eyeLevel}, linger: 0.4, bias: -1.3},
	{name: "track", angle: [2]float64{42, 58}, distance: [2]float64{3, 2.8}, height: [2]float64{1.05, 0.95}, linger: 0.2, bias: -1.1},
	{name: "crane", angle: [2]float64{18, 34}, distance: [2]float64{2.9, 6.6}, height: [2]float64{1.3, 3.5}},
	{name: "swoop", angle: [2]float64{38, 16}, distance: [2]float64{6.2, 2.7}, height: [2]float64{3.3, 1.15}},
	{name: "orbit", angle: [2]float64{20, 115}, distance: [2]float64{5, 4.6}, height: [2]float64{1.9, 2.1}, centred: 0.55, linger: 0.3, bias: 0.6},
	{name: "lead", angle: [2]float64{112, 140}, distance: [2]float64{3.6, 3.2}, height: [2]float64{1.6, 1.35}, bias: 0.9},
}

// standBack is how many times farther than the usual lens this one stands from its subject.
func (l lens) standBack() float64 {
	const share = 0.7 // of full compensation, so that a longer lens still frames more tightly
	return portable.Pow(math.Tan(usualFieldOfView/2)/float64(l), share)
}

// glide goes from 0 to 1 as t does, slowly at the ends but never at rest.
func glide(t float64) float64 { return mix(t, ease.InOut(t), 0.62) }

// marks returns points along the line, with the tee first and the cup last.
func (l line) marks() []geom.Vec3 {
	const spacing, most = 1.3, 9 // m; a count
	marks := make([]geom.Vec3, min(int(l.length()/spacing)+2, most))
	for i := range marks {
		marks[i] = l.at(l.length() * float64(i) / float64(len(marks)-1)).Add(geom.Vec3{Y: markHeight - subjectHeight})
	}
	return marks
}

// rounded returns the point at a distance along the line, with the corners cut over some reach.
func (l line) rounded(along, reach float64) geom.Vec3 {
	reach = min(along, l.length()-along, reach)
	return l.mean(along-reach, along+reach)
}

// bearings returns the way of play at the start and at the end, as far as a camera should turn with it.
func (l line) bearings() (from, to float64) {
	const ahead, followed, mostTurn = 5.0, 0.6, 60 * deg // m; a share
	length := l.length()
	from = l.mean(0, ahead).Sub(l.at(0)).Plan().Angle()
	middle := nearest(from, l.at(0.75*length).Sub(l.at(0.25*length)).Plan().Angle())
	to = nearest(middle, l.at(length).Sub(l.mean(max(length-ahead, 0), length)).Plan().Angle())
	return from, from + min(max(followed*(to-from), -mostTurn), mostTurn)
}

// holeSketch returns what all the sketches of a hole share.
func holeSketch(l line) sketch {
	marks := l.marks()
	return sketch{marks: marks, needs: []geom.Vec3{marks[0], marks[len(marks)-1]}, seconds: 1.5 + 0.75*portable.Pow(l.length(), 0.72), scale: 0.9}
}

// laneSketches returns each of laneMoves from both sides, at several angles and heights.
func (c *crew) laneSketches(l line) (all []sketch) {
	const rounding, liftCost, pullBack = 1.6, 0.9, 1.3 // m; for each metre; m for each metre of lift
	from, to := l.bearings()
	middle, back, base := l.mean(0, l.length()), c.standBack(), holeSketch(l)
	lane := cuesOf(func(t float64) cue { return cue{subject: l.rounded(glide(t)*l.length(), rounding), progress: t} })
	for _, m := range laneMoves {
		for _, side := range [...]float64{-1, 1} {
			for _, variant := range [...][2]float64{{0, 0}, {18, 0}, {36, 0.1}, {-12, 0.35}, {10, 0.9}, {0, 2}} {
				s, wider, lift := base, variant[0], variant[1]
				s.move, s.seconds, s.bias, s.cues = m.name, s.seconds+m.linger, m.bias+liftCost*lift, slices.Clone(lane)
				for i := range s.cues {
					q := &s.cues[i]
					t := glide(q.progress)
					yaw := mix(from, to, t) + side*(mix(m.angle[0], m.angle[1], t)+wider)*deg
					// The tee stands on one third with its lane before it, and the cup on the other with its lane behind.
					q.across = side * third * (2*ease.InOut(q.progress) - 1)
					q.subject = q.subject.Lerp(middle, m.centred)
					distance := min(back*(mix(m.distance[0], m.distance[1], t)+pullBack*lift), sightRange-1.5)
					q.eye = q.subject.Add(heading(yaw).Scale(-distance).At(mix(m.height[0], m.height[1], t) + lift - subjectHeight))
				}
				all = append(all, s)
			}
		}
	}
	return all
}

// threading returns 1 for an eye in a passage or at its mouth, and 0 for one well away from it.
func (p Passage) threading(eye geom.Vec3) float64 {
	const mouth, open = 0.9, 2.8 // m
	return 1 - ease.Between(geom.Segment{A: p.From.Plan(), B: p.To.Plan()}.Dist(eye.Plan()), mouth, open)
}

// throughSketches returns moves that start behind the tee and follow the lane through a passage.
func (c *crew) throughSketches(l line, p Passage) (all []sketch) {
	const (
		height, behindTee = 1.35, 3.2 // m
		lineUp, runOut    = 1.7, 0.8  // m before the passage and after it, in which the camera is on its axis
		fromCup           = 2.7       // m at which it stops following the lane
		speed, gain       = 1.85, 9.5 // m/s; off the cost, as no other move is as good
	)
	tee, cup := l.points[0], l.points[len(l.points)-1]
	axis := p.To.Sub(p.From).Unit()
	before, after := p.From.Sub(axis.Scale(lineUp)), p.To.Add(axis.Scale(runOut))
	onward := cup.Sub(after)
	end := after.Add(axis.Add(onward.Unit()).Unit().Scale(max(onward.Len()-fromCup, 0.2)))
	// The gaze ends on the cup, unless that is too near or too far round.
	last := end.Add(axis.Lerp(cup.Sub(end).Unit(), 0.4).Plan().Unit().Scale(fromCup + 0.5).At(0))
	if to := cup.Sub(end); to.Len() > fromCup-0.6 && to.Unit().Dot(axis) > 0.3 {
		last = cup
	}
	for variant := range 15 {
		// It may start to one side, and higher, to clear what stands behind the tee.
		swing, lift := [...]float64{0, -22, 22, -50, 50}[variant%5]*deg, [...]float64{0, 0.7, 1.5}[variant/5]
		start := tee.Add(p.From.Sub(tee).Plan().Unit().Rotate(swing).Scale(-(behindTee + lift) * c.standBack()).At(lift))
		path, gaze := newLine([]geom.Vec3{start, before, after, end}), newLine([]geom.Vec3{tee, p.From, after, last})
		s := holeSketch(l)
		s.move, s.seconds, s.bias = throughMove, 1+path.length()/speed, lift/2-gain
		s.marks = append(s.marks, last.Add(geom.Vec3{Y: markHeight}))
		s.cues = cuesOf(func(t float64) cue {
			eye := path.rounded(glide(t)*path.length(), 0.7).Add(geom.Vec3{Y: height - subjectHeight})
			return cue{eye: eye, subject: gaze.rounded(glide(t)*gaze.length(), 1), progress: t, threaded: p.threading(eye)}
		})
		all = append(all, s)
	}
	return all
}
