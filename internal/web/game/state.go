package game

import (
	"cmp"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/match"
)

// A state is all that one page needs to show the game, so a page that misses one, or reloads, loses nothing.
type state struct {
	Phase    phase       `json:"phase"`
	Host     bool        `json:"host"`           // the page is the host's
	Link     string      `json:"link,omitempty"` // for guests; only the host is told
	Patience float64     `json:"patience"`       // seconds of silence after which the host is lost
	Now      float64     `json:"now"`            // the host's time
	Clock    clock       `json:"clock"`
	Seats    []seatState `json:"seats"`
	Play     *playState  `json:"play,omitempty"`
	Best     []record    `json:"best"`
	Notice   notice      `json:"notice"`
	// Reason says why the last game ended early or, during a game, why this visitor lost their seat.
	Reason  string `json:"reason,omitempty"`
	Unsaved bool   `json:"unsaved,omitempty"` // the high scores can't be written
}

type seatState struct {
	ID      int        `json:"id"`
	Name    string     `json:"name"`
	Named   bool       `json:"named"` // the name was given, not made up
	Golfer  string     `json:"golfer"`
	Colour  int        `json:"colour"`
	Remote  bool       `json:"remote"`
	Yours   bool       `json:"yours"`
	Away    bool       `json:"away"`
	Left    bool       `json:"left"`
	Scores  []int      `json:"scores"`
	Strokes int        `json:"strokes"`
	Ball    *geom.Vec3 `json:"ball,omitempty"` // while it is on the green
}

type playState struct {
	Serial  int       `json:"serial"`
	Step    step      `json:"step"`
	Elapsed float64   `json:"elapsed"` // seconds of the step
	Hole    int       `json:"hole"`    // from 1
	Limit   int       `json:"limit"`
	Timed   bool      `json:"timed"` // something on the hole moves
	Seat    int       `json:"seat"`  // the ID of the player who aims, or whose ball rolls
	Aim     match.Aim `json:"aim"`
	Way     geom.Vec2 `json:"way"` // where the player faces
	Roll    *roll     `json:"roll,omitempty"`

	// Shortcut is the seconds in which the camera goes straight to the tee, if the course's own way there is too long.
	Shortcut     float64             `json:"shortcut,omitempty"`
	Transporters []match.Transporter `json:"transporters"`
}

type record struct {
	Name   string `json:"name"`
	Golfer string `json:"golfer"`
	Date   string `json:"date"`
	Total  int    `json:"total"`
	Fresh  bool   `json:"fresh"` // it is from the game just finished
}

// A notice is the latest event, which a page shows once.
type notice struct {
	Serial int    `json:"serial"`
	Text   string `json:"text"`
}

// stateFor returns the game as one visitor may see it. The result is safe to read without the hub's mutex.
func (r *room) stateFor(who visitor) *state {
	st := &state{Phase: r.phase, Host: who == host, Patience: r.Timeout.Seconds() * hostLostShare, Seats: []seatState{}, Best: r.best, Notice: r.notice}
	st.Reason, st.Unsaved = cmp.Or(r.endReason, r.unseated[who]), r.Unsaved
	st.Now, st.Clock = r.hostTime(r.now), r.clock
	if st.Host {
		st.Link = r.link
	}
	for player, s := range r.seats {
		shown := seatState{
			ID: s.id, Name: s.name, Named: s.named, Golfer: s.golfer, Colour: s.colour, Remote: s.owner != host,
			Yours: s.owner == who && !s.left, Away: r.phase != finished && !s.left && s.golfer == "" && r.away(s.owner),
			Left: s.left, Scores: []int{},
		}
		if r.round != nil {
			standing := r.round.standings[player]
			shown.Scores, shown.Strokes = append(shown.Scores, standing.Scores...), standing.Strokes
			if standing.onGreen && !s.left {
				shown.Ball = &standing.ball
			}
		}
		st.Seats = append(st.Seats, shown)
	}
	if r.round != nil {
		play := r.round.playState
		play.Elapsed = r.now.Sub(r.round.since).Seconds()
		st.Play = &play
	}
	return st
}
