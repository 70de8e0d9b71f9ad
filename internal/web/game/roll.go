package game

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/match"
)

const (
	frameRate   = 60 // points of a roll's path in a second
	longestRoll = 20 // s; a longer one is shown faster, which also bounds its message
)

// A roll is a stroke as the pages show it. They interpolate its points, and have no physics of their own.
type roll struct {
	Path     []geom.Vec3 `json:"path"` // at even times
	Duration float64     `json:"duration"`
	Jumps    []int       `json:"jumps"` // the points that a transporter takes the ball to
	End      string      `json:"end"`   // "rested", "holed" or "lost"
	Score    int         `json:"score"` // for the hole, if the stroke finished it
}

func rollOf(s match.Stroke) *roll {
	whole := s.Trace.Duration()
	r := &roll{Duration: min(whole, longestRoll), Jumps: []int{}, Score: s.Score}
	r.End = map[ball.Event]string{ball.Rested: "rested", ball.Holed: "holed", ball.Lost: "lost"}[s.End]
	frames := max(1, int(math.Ceil(r.Duration*frameRate)))
	for i := range frames + 1 {
		r.Path = append(r.Path, roundPoint(s.Trace.At(float64(i)/float64(frames)*whole)))
	}
	for _, m := range s.Trace {
		if m.Event == ball.Appeared && whole > 0 {
			r.Jumps = append(r.Jumps, max(1, int(math.Ceil(m.Time/whole*float64(frames)))))
		}
	}
	return r
}

// roundPoint rounds a point to a tenth of a millimetre, which halves its JSON.
func roundPoint(p geom.Vec3) geom.Vec3 {
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 }
	return geom.Vec3{X: round(p.X), Y: round(p.Y), Z: round(p.Z)}
}
