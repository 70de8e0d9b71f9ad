// Package game hosts rounds of minigolf for web pages: the lobby, the turns, the high scores, and a
// socket to each page. The pages only ask and show. The host alone rolls the ball and keeps the score.
package game

import (
	"cmp"
	"math/rand/v2"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/web/highscore"
)

// usualSilence leaves a second in hand, so that a loss is known on every screen within 15.
const usualSilence = 14 * time.Second

// patience is the share of the silence after which a page calls its host lost. It is less than the
// whole because a page looks at its clock only now and then.
const patience = 0.75

const (
	tickPeriod = 50 * time.Millisecond
	beatPeriod = time.Second // or less, if the silence is short
)

// Options set up a game. Only Scores is required.
type Options struct {
	Scores *highscore.Book
	// Silence is how long a page may say nothing before its player is dropped.
	Silence time.Duration
	// Pace divides the time that flights and rolls are given. The default is 1.
	Pace float64
	// Seed gives each round's seed. By default it is random.
	Seed func() uint64
	// Finished is told the rounds of each game that is played to the end, and Warn of what went wrong.
	Finished func([]highscore.Round)
	Warn     func(message string)
}

func (o Options) withDefaults() Options {
	o.Silence, o.Pace = cmp.Or(o.Silence, usualSilence), cmp.Or(o.Pace, 1)
	if o.Seed == nil {
		o.Seed = rand.Uint64
	}
	if o.Finished == nil {
		o.Finished = func([]highscore.Round) {}
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	return o
}

// Holes returns a course's holes, where they stand.
func Holes(c *course.Course) []hole.Hole {
	var holes []hole.Hole
	for _, h := range c.Holes {
		holes = append(holes, h.Hole)
	}
	return holes
}
