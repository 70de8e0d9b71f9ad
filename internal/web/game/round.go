package game

import (
	"math"
	"slices"
	"time"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/match"
	"github.com/puttscape/puttscape/internal/web/highscore"
)

// A step is what everyone is watching.
type step string

const (
	flying  step = "flying"  // to the tee
	aiming  step = "aiming"  // a player lines up
	rolling step = "rolling" // the ball rolls, and lies a moment
	scored  step = "scored"  // the scorecard
)

// How long things are shown, in seconds.
const (
	computerAimTime = 1.6
	restPause       = 0.5
	resultPause     = 1.8 // a ball holed, lost or picked up
	scorecardTime   = 120
)

const (
	highScoreRows   = 10
	initialStrength = 0.4          // of a person's aim at the start of a turn
	aimSnap         = math.Pi / 12 // the initial aim is rounded to this, so that it doesn't aim for the player
)

// A round is a match as it is shown, a step at a time.
type round struct {
	playState
	match     *match.Match
	standings []standing // as the step began, so that no score gives away a roll
	since     time.Time
	until     time.Time // zero while the step waits for a player
}

type standing struct {
	match.Card
	ball    geom.Vec3
	onGreen bool
}

func (r *room) start(command) error {
	switch {
	case r.phase != lobby:
		return errNoLobby
	case len(r.seats) == 0:
		return errEmpty
	}
	r.phase = playing
	r.round = &round{match: match.New(Holes(r.course), len(r.seats), r.Seed())}
	r.fly()
	return nil
}

// begin starts a step with no deadline; endAfter sets one.
func (r *room) begin(s step) {
	g, m := r.round, r.round.match
	g.playState = playState{Serial: r.nextSerial(), Step: s, Hole: m.Hole() + 1, Limit: m.Limit(), Transporters: m.Transporters()}
	g.since, g.until, g.standings = r.now, time.Time{}, nil
	for player := range r.seats {
		g.standings = append(g.standings, standing{m.Card(player), roundPoint(m.Ball(player)), m.Playing(player)})
	}
	r.version++
}

func (r *room) endAfter(seconds float64) {
	r.round.until = r.now.Add(time.Duration(seconds / r.Speed * float64(time.Second)))
}

// fly starts the flight to the present tee, which lasts as long as the course's own shot.
func (r *room) fly() {
	r.begin(flying)
	r.endAfter(0)
	if r.course.Flight == nil {
		return
	}
	for _, s := range r.course.Flight.Shots {
		if s.Hole == r.round.match.Hole() && (s.Kind == camera.Opening || s.Kind == camera.Transition) {
			r.endAfter(s.End - s.Start)
		}
	}
}

func (r *room) skip(c command) error {
	if r.phase == playing && r.round.Step == flying && r.round.Serial == c.Serial {
		r.proceed()
	}
	return nil
}

// proceed ends the present step.
func (r *room) proceed() {
	g, m := r.round, r.round.match
	switch {
	case g.Step == scored:
		r.clear()
	case g.Step == aiming && m.Turn() >= 0 && r.seats[m.Turn()].id == g.Seat:
		_ = r.strike(g.Aim) // only a computer golfer's aiming ends by itself, and its putts are valid
	case m.Over():
		r.finish()
	case m.Turn() < 0:
		m.Advance()
		r.fly()
	default:
		r.beginTurn()
	}
}

// beginTurn starts a player's turn.
func (r *room) beginTurn() {
	r.begin(aiming)
	g, m := r.round, r.round.match
	s := r.seats[m.Turn()]
	g.Seat, g.Way = s.id, m.Way(m.Turn())
	g.Aim.Angle = math.Round(g.Way.Sub(m.Ball(m.Turn()).Plan()).Angle()/aimSnap) * aimSnap
	level, computer := levelNamed(s.golfer)
	if !computer {
		g.Aim.Strength = initialStrength
		return
	}
	plan, serial := m.Plan(level), g.Serial
	r.background(func() func() {
		aim := plan()
		return func() {
			if r.round == g && g.Serial == serial {
				g.Aim = aim
				r.aimVersion++
				r.endAfter(computerAimTime)
			}
		}
	})
}

// active reports whether a command comes from the person whose turn it is, and is meant for this turn.
func (r *room) active(who visitor, c command) bool {
	if r.phase != playing || r.round.Step != aiming || r.round.Serial != c.Serial {
		return false
	}
	s := r.seats[r.round.match.Turn()]
	return s.owner == who && s.golfer == ""
}

// aim shares the active player's aim. Any other is ignored, since one may well
// arrive just after its turn.
func (r *room) aim(who visitor, c command) {
	if r.active(who, c) && c.Valid() {
		r.round.Aim = c.Aim
		r.aimVersion++
	}
}

func (r *room) putt(who visitor, c command) error {
	if !r.active(who, c) {
		return match.ErrTurn
	}
	return r.strike(c.Aim)
}

func (r *room) strike(aim match.Aim) error {
	g := r.round
	stroke, err := g.match.Putt(g.match.Turn(), aim)
	if err != nil {
		return err
	}
	g.Serial, g.Step, g.Aim, g.Roll, g.since = r.nextSerial(), rolling, aim, rollOf(stroke), r.now
	pause := restPause
	if g.Roll.End != "rested" || stroke.Score > 0 {
		pause = resultPause
	}
	r.endAfter(g.Roll.Duration + pause)
	r.version++
	return nil
}

// withdraw takes a player out of the round, which goes on at once if it was waiting for them.
func (r *room) withdraw(player int) {
	g := r.round
	g.match.Leave(player)
	if g.Step == aiming && g.Seat == r.seats[player].id {
		r.proceed()
	}
}

// finish shows the scorecard, and records each round that was played to the end.
func (r *room) finish() {
	r.phase = finished
	r.begin(scored)
	r.round.until = r.now.Add(scorecardTime * time.Second)
	var rounds []highscore.Round
	for player, s := range r.seats {
		if scores := r.round.standings[player].Scores; len(scores) == len(r.course.Holes) {
			rounds = append(rounds, highscore.Round{Name: s.name, Golfer: s.golfer, Date: r.now.Format(time.DateOnly), Scores: scores})
		}
	}
	earlier := r.Scores.Len()
	if err := r.Scores.Add(rounds...); err != nil {
		r.announce("The host could not save the high scores.")
		r.Warn("the high scores were not saved: " + err.Error())
	}
	r.rank(earlier)
	r.Finished(slices.Clone(rounds))
}

// rank draws up the high scores. Those after the earlier rounds are marked as fresh.
func (r *room) rank(earlier int) {
	r.best = []record{}
	for _, e := range r.Scores.Best(highScoreRows) {
		r.best = append(r.best, record{cleanName(e.Name), cleanName(e.Golfer), cleanName(e.Date), e.Total(), e.Index >= earlier})
	}
}
