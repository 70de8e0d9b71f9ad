// Package match holds the rules of a round of minigolf: whose turn it is, what a putt costs and when
// a hole is done. It has no clock and knows nothing of networks, and the same seed and putts always
// give the same round.
package match

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
)

// The reasons for which a putt is refused.
var (
	ErrTurn = errors.New("it is not your turn")
	ErrAim  = errors.New("a putt needs a direction, and a strength above 0 and up to 1")
)

// An Aim is a putt before it is struck.
type Aim struct {
	Angle    float64 `json:"angle"`    // radians in plan, as geom.Vec2.Angle gives them
	Strength float64 `json:"strength"` // a share of the hardest putt's speed
	// Time is the moment of the putt on the course's clock, in seconds. It is not for a page to choose.
	Time float64 `json:"-"`
}

// Valid reports whether a player may hold an aim. Its strength may still be zero.
func (a Aim) Valid() bool {
	return math.Abs(a.Angle) <= 2*math.Pi && a.Strength >= 0 && a.Strength <= 1
}

// A Card is one player's round so far.
type Card struct {
	Scores  []int // of the holes that the player has finished
	Strokes int   // on the present hole, with penalties
	Left    bool  // the player takes no more turns

	lie     ball.Lie
	nearest float64 // the shortest distance to the cup so far, as Golfer.Remaining measures it
	stuck   int     // strokes since then
}

// A Stroke is a putt and what came of it.
type Stroke struct {
	Trace ball.Trace
	End   ball.Event // Rested, Holed or Lost
	// Relieved says that the ball was lifted to its lie, out of the way of something that moves, with no penalty.
	Relieved bool
	// Score is the player's score for the hole if this stroke finished it, and otherwise 0.
	Score int
}

// A Match is a round in which the players putt in turn, a stroke each. Their balls never meet.
type Match struct {
	holes   []hole.Hole
	cards   []Card
	seed    uint64
	at      int // the present hole
	turn    int
	putts   int // in the whole match; it seeds each putt's random numbers
	green   *ball.Green
	golfers map[golfer.Level]*golfer.Golfer
}

// New starts a match on the first tee. There must be a hole and a player, and the holes must be valid.
func New(holes []hole.Hole, players int, seed uint64) *Match {
	m := &Match{holes: holes, cards: make([]Card, players), seed: seed}
	m.teeUp()
	return m
}

func (m *Match) teeUp() {
	m.green, m.golfers = ball.NewGreen(m.holes[m.at]), map[golfer.Level]*golfer.Golfer{}
	for i := range m.cards {
		c := &m.cards[i]
		c.lie, c.Strokes, c.stuck = m.green.Tee(), 0, 0
		c.nearest = m.golfer(golfer.Expert).Remaining(c.lie)
	}
	m.turn = -1
	m.passTurn()
}

func (m *Match) golfer(level golfer.Level) *golfer.Golfer {
	if m.golfers[level] == nil {
		m.golfers[level] = golfer.New(m.holes[m.at], m.green, level)
	}
	return m.golfers[level]
}

// passTurn gives the turn to the next player who is still on the hole, if there is one.
func (m *Match) passTurn() {
	for step := range m.cards {
		if next := (m.turn + 1 + step) % len(m.cards); m.Playing(next) {
			m.turn = next
			return
		}
	}
	m.turn = -1
}

// Hole returns the index of the present hole.
func (m *Match) Hole() int { return m.at }

// Limit returns the most strokes that the present hole allows. A ball that is not holed in them
// scores one more.
func (m *Match) Limit() int { return m.golfer(golfer.Expert).Limit() }

// Turn returns the player who putts next, or -1 if the hole is done.
func (m *Match) Turn() int { return m.turn }

// Playing reports whether a player has yet to finish the present hole.
func (m *Match) Playing(player int) bool {
	return !m.cards[player].Left && len(m.cards[player].Scores) == m.at
}

// Card returns a copy of a player's card.
func (m *Match) Card(player int) Card {
	c := m.cards[player]
	c.Scores = slices.Clone(c.Scores)
	return c
}

// Ball returns the point of the green on which a player's ball lies.
func (m *Match) Ball(player int) geom.Vec3 { return m.green.Position(m.cards[player].lie) }

// Way returns a point on the way to the cup that a player's ball can reach in a straight line.
func (m *Match) Way(player int) geom.Vec2 { return m.golfer(golfer.Expert).Way(m.cards[player].lie) }

// Putt rolls a player's ball, scores the stroke and passes the turn on.
func (m *Match) Putt(player int, aim Aim) (Stroke, error) {
	if player < 0 || player != m.turn {
		return Stroke{}, ErrTurn
	}
	if !aim.Valid() || aim.Strength == 0 {
		return Stroke{}, ErrAim
	}
	c := &m.cards[player]
	shot := ball.Shot{Angle: aim.Angle, Speed: aim.Strength * ball.MaxSpeed, Time: aim.Time, Luck: rng.Derive(m.seed, "luck", m.putts)}
	result, trace := m.green.Trace(c.lie, shot)
	m.putts++
	c.lie, c.Strokes, c.stuck = result.Lie, c.Strokes+1+result.Penalty(), c.stuck+1
	if left := m.golfer(golfer.Expert).Remaining(c.lie); left < c.nearest-golfer.Headway {
		c.nearest, c.stuck = left, 0
	}
	stroke := Stroke{Trace: trace, End: result.End, Relieved: result.Relieved}
	if result.End == ball.Holed {
		stroke.Score = c.Strokes
	} else if c.Strokes >= m.Limit() {
		stroke.Score = m.Limit() + 1
	}
	if stroke.Score > 0 {
		c.Scores = append(c.Scores, stroke.Score)
	}
	m.passTurn()
	return stroke, nil
}

// Plan returns a function that chooses a computer golfer's putt for the player whose turn it is. It
// may take a while, and may run on another goroutine whatever becomes of the match.
// The golfer is ready at some time on the course's clock, and the aim's Time is then or later.
func (m *Match) Plan(level golfer.Level, ready float64) func() Aim {
	const softest = 0.001 // so that the putt is never refused
	g, c, random := m.golfer(level), m.cards[m.turn], rng.New(m.seed, "plan", m.putts)
	return func() Aim {
		shot := g.Putt(c.lie, c.stuck, ready, random)
		return Aim{math.Remainder(shot.Angle, 2*math.Pi), min(max(shot.Speed/ball.MaxSpeed, softest), 1), shot.Time}
	}
}

// Leave takes a player out of the match. The holes that they finished stay on their card.
func (m *Match) Leave(player int) {
	m.cards[player].Left = true
	if m.turn == player {
		m.passTurn()
	}
}

// Over reports whether the last hole is done, or everyone has left.
func (m *Match) Over() bool {
	return m.turn < 0 && (m.at == len(m.holes)-1 || !slices.ContainsFunc(m.cards, func(c Card) bool { return !c.Left }))
}

// Advance moves to the next tee, if the hole is done and the match is not over.
func (m *Match) Advance() {
	if m.turn < 0 && !m.Over() {
		m.at++
		m.teeUp()
	}
}
