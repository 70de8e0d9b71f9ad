package game

import (
	"slices"
	"time"

	"github.com/puttscape/puttscape/internal/web/highscore"
)

const highScoreRows = 10

// saveRound stores a player's round if it is complete. It is called as each stroke is played, so
// nothing that later happens to the game or the program can lose the round.
func (r *room) saveRound(player int) {
	g, s := r.round, r.seats[player]
	scores := g.match.Card(player).Scores
	if len(scores) < len(r.course.Holes) {
		return
	}
	result := highscore.Round{Name: s.name, Golfer: s.golfer, Date: r.now.Format(time.DateOnly), Scores: scores}
	g.results = append(g.results, result)
	err := r.Scores.Add(result)
	if r.Unsaved = err != nil; r.Unsaved {
		r.Warn("the high scores were not saved: " + err.Error())
	}
}

// publishResults shows the game's complete rounds in the high scores. It waits for the game's end,
// so that the table doesn't give away a roll.
func (r *room) publishResults() {
	results := slices.Clone(r.round.results)
	r.round.results = nil
	r.rank(r.Scores.Len() - len(results))
	if len(results) > 0 {
		r.Finished(results)
	}
}

// rank draws up the high scores. Those after the earlier rounds are marked as fresh.
func (r *room) rank(earlier int) {
	r.best = []record{}
	for _, e := range r.Scores.Best(highScoreRows) {
		r.best = append(r.best, record{cleanName(e.Name), cleanName(e.Golfer), cleanName(e.Date), e.Total(), e.Index >= earlier})
	}
}
