package ball

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// Both were chosen, not measured.
const (
	pipeFriction = 0.4 // m/s² on the level
	// pipeCrawl is the least speed in a pipe, so that no ball sticks in one that is too flat.
	pipeCrawl = 0.5 // m/s
)

// ride carries the ball's centre along a pipe's centre line, and lets it out along the last segment, over a tile.
func (r *roller) ride(pipe []geom.Vec3, target *tile) {
	r.aloft, r.piped, r.speed = r.position(), true, max(r.speed, pipeCrawl)
	r.note(EnteredPipe)
	for i, point := range pipe {
		to := underCentre(point)
		// A line that starts or ends right on the green must not sink the ball into it.
		if i == 0 {
			to = to.Plan().At(r.tile().height(to.Plan()))
		} else if i == len(pipe)-1 {
			to.Y = max(to.Y, target.height(to.Plan()))
		}
		way := to.Sub(r.aloft)
		work := -Gravity*way.Y - pipeFriction*way.Plan().Len() // for each kilogram
		speed := min(math.Sqrt(max(r.speed*r.speed+2*work, pipeCrawl*pipeCrawl)), topSpeed)
		r.aloft, r.speed, r.time = to, speed, r.time+2*way.Len()/(r.speed+speed)
		r.note(Rolled)
	}
	r.piped = false
	r.launch(r.aloft, pipe[len(pipe)-1].Sub(pipe[len(pipe)-2]).Unit().Scale(r.speed), LeftPipe)
}

// Piped reports whether a tile is a transporter with a pipe.
func (g *Green) Piped(tile int) bool { return g.tiles[tile].pipe != nil }
