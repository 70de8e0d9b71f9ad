// Package game hosts rounds of minigolf for web pages: the lobby, the turns, the high scores, and a
// socket to each page. The pages only send commands and draw. The host alone rolls the ball and keeps the score.
package game

import (
	"cmp"
	"math/rand/v2"
	"time"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/web/highscore"
)

// defaultTimeout is a second short of 15, so that every screen shows a dropped player within 15 s.
const defaultTimeout = 14 * time.Second

// hostLostShare is the share of the timeout after which a page reports that the host is lost. It is
// less than 1 because a page checks only periodically.
const hostLostShare = 0.75

const (
	tickPeriod      = 50 * time.Millisecond
	heartbeatPeriod = time.Second // or less, if the timeout is short
)

// Options set up a game. Only Scores is required.
type Options struct {
	Scores *highscore.Store
	// Assets gives the paths of models that stand in for ours, by kind.
	Assets map[string]string
	// Timeout is how long a page may say nothing before its player is dropped.
	Timeout time.Duration
	// Speed divides the time that flights, rolls and computer golfers are given. The default is 1.
	Speed float64
	// Seed gives each round's seed. By default it is random.
	Seed func() uint64
	// Unsaved says that Scores can't be written, which the pages then show. Each attempt to save resets it.
	Unsaved bool
	// Finished is told the complete rounds of each game as it ends, and Warn of what went wrong.
	Finished func([]highscore.Round)
	Warn     func(message string)
}

func (o Options) withDefaults() Options {
	o.Timeout, o.Speed = cmp.Or(o.Timeout, defaultTimeout), cmp.Or(o.Speed, 1)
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
