package ball

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// What the rim does to a ball that is only just too fast to drop. Both were chosen, and both fade
// with the square of its speed.
const (
	lipTurn = 45 * degree // for a ball at the very edge; one that crosses the middle is not turned
	lipLoss = 0.3         // of its speed
)

// dropSpeed returns the speed below which a ball drops as it passes at an offset from the cup's centre.
func dropSpeed(offset float64) float64 {
	share := offset / dimension.CupRadius
	return captureSpeed * (1 - share*share)
}

// passCup cuts a run by the cup short where it comes nearest to the centre, if that is over the opening.
func (r *roller) passCup(t *tile, d geom.Vec2, s hit) (_ hit, over bool) {
	toCup := r.green.cup.At.Sub(r.At)
	nearest := toCup.Dot(d) / d.Dot(d)
	offset := toCup.Dist(d.Scale(min(max(nearest, 0), s.reach)))
	r.miss = min(r.miss, offset)
	r.lipped = r.lipped && toCup.Len() < dimension.CupRadius
	if !t.underCup || r.lipped || offset >= dimension.CupRadius || nearest < 0 || nearest > s.reach {
		return s, false
	}
	return hit{reach: nearest, side: none}, true
}

// drops holes the ball if it is over the cup and slow enough, and reports whether it did. One that comes
// down on the cup may go faster, by the speed of its fall.
func (r *roller) drops(fall float64) bool {
	if !r.tile().underCup || r.speed >= dropSpeed(r.At.Dist(r.green.cup.At))*(1+fall/captureSpeed) {
		return false
	}
	r.note(Rolled)
	r.Lie, r.miss = r.green.cup, 0
	r.finish(Holed)
	return true
}

// meetCup holes the ball, or lets the rim slow it and swing it round the cup.
func (r *roller) meetCup(t *tile) {
	if r.drops(0) {
		return
	}
	toCup := r.green.cup.At.Sub(r.At)
	grip := dropSpeed(toCup.Len()) / max(r.speed, stallSpeed)
	grip *= grip
	r.turn(t, math.Copysign(lipTurn*grip*toCup.Len()/dimension.CupRadius, r.heading.Plan().Cross(toCup)))
	r.speed *= 1 - lipLoss*grip
	r.lipped = true
	r.note(LippedOut)
}
