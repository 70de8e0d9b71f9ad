package game

import (
	"math"
	"slices"
	"time"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/golfer"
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
	longestFlight   = 12 // from a cup to the next tee; a flight that turns aside for a landmark or a bridge takes longer
	shortcutTime    = 3
	longestWait     = 10 // of a computer golfer for its moment; the course's clock runs faster through a longer one
)

const (
	// latencyAllowance is how long before it arrives a putt may be struck, at the moment that its page gives.
	latencyAllowance = 0.25 // s
	// forewarning is how long before its moment a computer's putt is sent, so that the pages show its start.
	forewarning = 0.25 // s
)

const (
	initialStrength = 0.4          // of a person's aim at the start of a turn
	aimSnap         = math.Pi / 12 // the initial aim is rounded to this, so that it doesn't aim for the player
)

// A round is a match as it is shown, a step at a time.
type round struct {
	playState
	match     *match.Match
	standings []standing        // as the step began, so that no score gives away a roll
	results   []highscore.Round // complete and saved, but not yet shown
	began     float64           // the course's time at which the step did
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
	case r.phase == playing:
		return nil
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
	g.Timed = slices.ContainsFunc(r.course.Holes[m.Hole()].Objects, func(o hole.Object) bool { return o.Movement != nil })
	r.steadyClock()
	g.began, g.since, g.until, g.standings = r.courseTime(), r.now, time.Time{}, nil
	for player := range r.seats {
		g.standings = append(g.standings, standing{m.Card(player), roundPoint(m.Ball(player)), m.Playing(player)})
	}
	r.version++
}

func (r *room) endAfter(seconds float64) {
	r.round.until = r.now.Add(time.Duration(seconds / r.Speed * float64(time.Second)))
}

// fly starts the flight to the present tee, which lasts as long as the course's own shot, unless that would hold up the game.
func (r *room) fly() {
	r.begin(flying)
	r.endAfter(0)
	if r.course.Flight == nil {
		return
	}
	for _, s := range r.course.Flight.Shots {
		switch {
		case s.Hole != r.round.match.Hole():
		case s.Kind == camera.Transition && s.End-s.Start > longestFlight:
			r.round.Shortcut = shortcutTime
			r.endAfter(shortcutTime)
		case s.Kind == camera.Opening || s.Kind == camera.Transition:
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
		r.clear("")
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
	r.plan(level, computerAimTime)
}

// plan has a computer golfer choose a putt, for a moment that is at least some seconds away, and wait for it.
func (r *room) plan(level golfer.Level, delay float64) {
	g, asked := r.round, r.courseTime()
	plan, serial := g.match.Plan(level, asked+delay), g.Serial
	r.background(func() func() {
		aim := plan()
		return func() {
			if r.round != g || g.Serial != serial {
				return
			}
			now := r.courseTime()
			if !g.Timed {
				aim.Time = now + computerAimTime
			} else if aim.Time < now { // the moment passed while it thought
				r.plan(level, computerAimTime+2*(now-asked))
				return
			}
			g.Aim = aim
			r.endAfter(r.runTo(aim.Time-forewarning, longestWait))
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
	switch {
	case r.active(who, c):
		c.Time = r.momentOf(c.Pressed)
		return r.strike(c.Aim)
	case c.Serial > 0 && (r.round == nil || c.Serial < r.round.Serial):
		return nil // its turn has passed
	}
	return match.ErrTurn
}

// momentOf decides when a person's putt is struck. Where timing counts, that is when the page says it was
// pressed, but never in the future, before the turn, or longer ago than the allowance.
func (r *room) momentOf(pressed *float64) float64 {
	now := r.courseTime()
	if pressed == nil || !r.round.Timed {
		return now
	}
	return min(max(*pressed, now-latencyAllowance, r.round.began), now)
}

func (r *room) strike(aim match.Aim) error {
	g, player := r.round, r.round.match.Turn()
	stroke, err := g.match.Putt(player, aim)
	if err != nil {
		return err
	}
	r.saveRound(player)
	g.Serial, g.Step, g.Aim, g.since = r.nextSerial(), rolling, aim, r.now
	g.Roll = rollOf(stroke, r.course.Holes[g.match.Hole()].Hole, aim.Time)
	pause := restPause
	if g.Roll.End != "rested" || stroke.Score > 0 || stroke.Relieved {
		pause = resultPause
	}
	r.endAfter(r.runTo(aim.Time+g.Roll.Duration, longestRoll) + pause)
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

// finish shows the scorecard and the high scores.
func (r *room) finish() {
	r.phase = finished
	r.begin(scored)
	r.round.until = r.now.Add(scorecardTime * time.Second)
	r.publishResults()
}
