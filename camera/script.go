package camera

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/portable"
)

const (
	keyTime = 0.5 // s between keys, at the usual pace
	deg     = math.Pi / 180
)

// A script is the keyframes of the ideal flight, before they are moved to avoid obstacles.
type script struct {
	keys  []key
	shots []Shot // timed in keys

	sky         *skyline
	random      *rand.Rand
	fieldOfView float64
	lines       [][]geom.Vec3
	landmarks   []geom.Vec3
	middle      geom.Vec3
}

// How each part is shot. Distances are for the usual lens.
const (
	teeTime, teeDistance, teeElevation = 2.0, 4.0, 29 * deg // s, m
	cupTime, cupDistance, cupElevation = 1.5, 3.1, 30 * deg
	// The camera stands back a little while it glides, to show the lane.
	glideDistance, glideElevation = 4.6, 33 * deg
	sweepDistance, sweepElevation = 8.5, 29 * deg
	wideTime, wideElevation       = 4.0, 32 * deg

	glideTurn = 16 * deg // a second, at most
	sweepTurn = 21 * deg // a second, on average
	wideTurn  = 26 * deg // over a wide shot
	// subjectHeight is that of the point that must be seen, over a tee or a cup.
	subjectHeight = 0.1 // m
)

func newScript(sky *skyline, fieldOfView float64, random *rand.Rand) *script {
	site := sky.site
	s := &script{sky: sky, random: random, fieldOfView: fieldOfView, lines: site.Lines, landmarks: site.Landmarks}
	s.middle, _ = site.extent()
	front := site.Front
	if front == (geom.Vec2{}) {
		front = s.middle.Sub(site.Lines[0][0]).Plan()
	}
	for i, line := range site.Lines {
		keys := s.hole(line)
		if i == 0 {
			s.open(front.Angle(), keys[0])
			s.cut(Opening, 0)
		} else {
			s.sweep(keys[0])
			s.cut(Transition, i)
		}
		// Keep the yaw unwrapped as the move to this hole left it.
		turns := s.last().yaw - keys[0].yaw
		for _, k := range keys[1:] {
			k.yaw += turns
			s.keys = append(s.keys, k)
		}
		s.cut(Hole, i+1)
	}
	s.close()
	s.cut(Closing, 0)
	return s
}

func (s *script) last() key { return s.keys[len(s.keys)-1] }

// cut ends a shot at the last key. The film itself runs on unbroken.
func (s *script) cut(kind Kind, hole int) {
	shot := Shot{Kind: kind, Hole: hole, End: float64(len(s.keys) - 1)}
	if len(s.shots) > 0 {
		shot.Start = s.shots[len(s.shots)-1].End
	}
	s.shots = append(s.shots, shot)
}

// span returns the orbit's span for a distance that suits the usual lens. A longer lens stands back.
func (s *script) span(distance float64) float64 {
	const share = 0.7 // of full compensation, so that a longer lens still frames more tightly
	return math.Log(distance) + share*math.Log(math.Tan(usualFieldOfView/2)/math.Tan(s.fieldOfView/2))
}

// jitter returns a random number from -most to most, so that no two holes are shot quite alike.
func (s *script) jitter(most float64) float64 { return most * (2*s.random.Float64() - 1) }

// steps returns how many keys fill a time.
func steps(seconds float64) int { return max(int(math.Round(seconds/keyTime)), 1) }

// arch goes from 0 up to 1 and back, starting and ending at rest.
func arch(t float64) float64 { return 16 * t * t * (1 - t) * (1 - t) }

// nearest returns the angle that points the same way as to, and is within half a turn of from.
func nearest(from, to float64) float64 { return from + math.Remainder(to-from, 2*math.Pi) }

// hole returns the keys of a hole: a pause at the tee, a glide along the line and a look at the cup.
func (s *script) hole(points []geom.Vec3) []key {
	const (
		ahead              = 7.0      // m of the lane that the view from the tee takes in
		rounding           = 1.5      // m to each side, over which the subject is averaged
		chordBack, chordOn = 2.0, 3.5 // m, between which the lane's direction is taken
	)
	line := newLine(points)
	length := line.length()
	tee := key{subject: line.at(0), orbit: orbit{0, teeElevation, s.span(teeDistance)}, drop: 0.48, focus: 1, calm: 1}
	tee.yaw = line.mean(0, ahead).Sub(tee.subject).Plan().Angle() + s.jitter(12*deg)
	cup := key{subject: line.at(length), orbit: orbit{0, cupElevation, s.span(cupDistance)}, drop: 0.36, focus: 1, calm: 0.5}
	high := key{orbit: orbit{0, glideElevation, s.span(glideDistance)}, drop: 0.4, focus: 0.5}

	keys := []key{tee}
	for range steps(teeTime) {
		keys = append(keys, tee)
	}
	// A long lane is flown faster, but not so much faster that it gets no more time.
	count := steps(1.2 + 1.25*portable.Pow(length, 0.7))
	yaw := tee.yaw
	for i := 1; i <= count; i++ {
		t := float64(i) / float64(count)
		k := tee.lerp(cup, ease.InOut(t))
		k = k.lerp(high, arch(t))
		along := length * (ease.InOut(t) + t) / 2
		// The subject cuts the corners, and the camera turns only for a lane that keeps its direction.
		reach := min(along, length-along, rounding)
		k.subject = line.mean(along-reach, along+reach)
		from, to := max(along-chordBack, 0), min(along+chordOn, length)
		chord := line.at(to).Sub(line.at(from)).Plan()
		straight := chord.Len() / max(to-from, 1e-9)
		turn := straight * straight * (nearest(yaw, chord.Angle()) - yaw) / 4
		yaw += min(max(turn, -glideTurn*keyTime), glideTurn*keyTime)
		k.yaw = yaw
		keys = append(keys, k)
	}
	cup.yaw = yaw
	for range steps(cupTime) {
		keys = append(keys, cup)
	}
	return keys
}

// sweep rises from the last key, swings round to show the land, and comes down to a tee.
func (s *script) sweep(tee key) {
	const rise, reach = 0.6, 1.8                 // m that the subject moves up and away, to bring in the land beyond
	const leastAcross, mostSwing = 2.6, 28 * deg // m/s
	from := s.last()
	inward := s.middle.Sub(from.subject.Lerp(tee.subject, 0.5)).Plan().Angle()
	tee.yaw = nearest(from.yaw, tee.yaw)
	// Where either way round is about as far, take the one that looks over the course.
	if turn := tee.yaw - from.yaw; math.Abs(turn) > 160*deg && math.Cos(from.yaw+turn/2-inward) < 0 {
		tee.yaw -= math.Copysign(2*math.Pi, turn)
	}
	turn, link := tee.yaw-from.yaw, tee.subject.Sub(from.subject)
	seconds := max(4+1.1*math.Sqrt(link.Len()), 1+math.Abs(turn)/sweepTurn)
	top := key{orbit: orbit{0, sweepElevation + s.jitter(3*deg), s.span(sweepDistance+link.Len()/4) + s.jitter(0.15)}, drop: 0.4}

	// With too little sideways speed at the top, the camera would back away and retrace its path. It flies a
	// loop instead: out on one side, across the top and in from the other.
	radius := portable.Exp(top.span)*math.Cos(top.elevation) - reach
	across := (1.25*turn*radius - 1.5*geom.Vec2{X: 1}.Rotate(from.yaw+turn/2).Cross(link.Plan())) / seconds
	swing := math.Copysign(min(max(leastAcross-math.Abs(across), 0)*seconds/(2*math.Pi*radius), mostSwing), across)

	count := steps(seconds)
	for i := 1; i <= count; i++ {
		t := float64(i) / float64(count)
		flat := from.lerp(tee, ease.InOut(t))
		k := flat.lerp(top, arch(t))
		k.yaw = from.yaw + turn*(ease.InOut(t)+t)/2 - swing*math.Sin(math.Pi*t)*math.Sin(2*math.Pi*t)
		k.subject = flat.subject.Add(geom.Vec2{X: reach}.Rotate(k.yaw).At(rise).Scale(arch(t)))
		k.calm = 0
		s.keys = append(s.keys, k)
	}
}
