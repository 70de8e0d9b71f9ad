package game

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/match"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

const (
	frameRate   = 60 // points of a roll's path in a second
	longestRoll = 20 // s; a longer one is shown faster, which also bounds its message
	noFloor     = -1 // the height of a ball that is in a pipe, or over no tile
)

// A roll is a stroke as the pages show it. They interpolate its points, and have no physics of their own.
// Its times are those of the course's clock.
type roll struct {
	Time     float64     `json:"time"` // of the putt
	Duration float64     `json:"duration"`
	Path     []geom.Vec3 `json:"path"`              // at even times
	Heights  []float64   `json:"heights,omitempty"` // of each point over the green, if the ball ever leaves it
	Jumps    []int       `json:"jumps"`             // the points that a transporter takes the ball to
	Knocks   []knock     `json:"knocks"`
	End      string      `json:"end"`                // "rested", "holed" or "lost"
	Fell     bool        `json:"fell,omitempty"`     // it was lost off the green, and not in water or a pit
	Relieved bool        `json:"relieved,omitempty"` // it was lifted clear of something that moves
	Score    int         `json:"score"`              // for the hole, if the stroke finished it
}

// A knock is a blow from something that moves, or a landing.
type knock struct {
	After float64   `json:"after"` // s since the putt
	At    geom.Vec3 `json:"at"`
}

// rollOf samples a stroke that was played on a hole at a time.
func rollOf(s match.Stroke, h hole.Hole, time float64) *roll {
	whole := s.Trace.Duration()
	r := &roll{Time: time, Duration: whole, Jumps: []int{}, Knocks: knocksOf(s.Trace), Relieved: s.Relieved, Score: s.Score}
	r.End = map[ball.Event]string{ball.Rested: "rested", ball.Holed: "holed", ball.Lost: "lost"}[s.End]
	frames := max(1, int(math.Ceil(min(whole, longestRoll)*frameRate)))
	leaves := slices.ContainsFunc(s.Trace, func(m ball.Moment) bool { return m.Flying || m.Event == ball.EnteredPipe })
	outlines := holeshape.Outline(h)
	for i := range frames + 1 {
		after := float64(i) / float64(frames) * whole
		p := s.Trace.At(after)
		r.Path = append(r.Path, roundPoint(p))
		switch {
		case !leaves:
		case inPipe(s.Trace, after):
			r.Heights = append(r.Heights, noFloor)
		default:
			r.Heights = append(r.Heights, roundLength(heightOver(h.Tiles, outlines, p)))
		}
	}
	r.Fell = s.End == ball.Lost && leaves && r.Heights[frames] == noFloor
	for _, m := range s.Trace {
		if m.Event == ball.Appeared && whole > 0 {
			r.Jumps = append(r.Jumps, max(1, int(math.Ceil(m.Time/whole*float64(frames)))))
		}
	}
	return r
}

// knocksOf returns a trace's blows and landings. Those that follow closely on another count with it.
func knocksOf(trace ball.Trace) []knock {
	const apart, most = 0.15, 32 // s; a count
	knocks, last := []knock{}, math.Inf(-1)
	for _, m := range trace {
		if m.Event != ball.Struck && m.Event != ball.Landed {
			continue
		}
		if m.Time-last >= apart && len(knocks) < most {
			knocks = append(knocks, knock{m.Time, roundPoint(m.Position)})
		}
		last = m.Time
	}
	return knocks
}

// inPipe reports whether the ball is in a pipe, some seconds after the putt.
func inPipe(trace ball.Trace, after float64) (in bool) {
	for _, m := range trace {
		if m.Time > after {
			break
		}
		in = m.Event == ball.EnteredPipe || in && m.Event != ball.LeftPipe
	}
	return in
}

// heightOver returns how high a point is over the nearest tile below it, or noFloor.
func heightOver(tiles []hole.Tile, outlines []geom.Polygon, p geom.Vec3) float64 {
	const sunk = 0.02 // m that a point may be under its tile, which need not be quite flat
	least := math.Inf(1)
	for i, outline := range outlines {
		if !outline.Contains(p.Plan()) {
			continue
		}
		if height := p.Y - tiles[i].HeightAt(p.Plan()); height > -sunk {
			least = min(least, max(height, 0))
		}
	}
	if math.IsInf(least, 1) {
		return noFloor
	}
	return least
}

// roundLength rounds to a tenth of a millimetre, which halves a number's JSON.
func roundLength(metres float64) float64 { return math.Round(metres*1e4) / 1e4 }

func roundPoint(p geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: roundLength(p.X), Y: roundLength(p.Y), Z: roundLength(p.Z)}
}
