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
	for _, to := range stations(pipe, r.tile(), target) {
		way := to.Sub(r.aloft)
		work := -Gravity*way.Y - pipeFriction*way.Plan().Len() // for each kilogram
		speed := min(math.Sqrt(max(r.speed*r.speed+2*work, pipeCrawl*pipeCrawl)), topSpeed)
		r.aloft, r.speed, r.time = to, speed, r.time+2*way.Len()/(r.speed+speed)
		r.note(Rolled)
	}
	r.piped = false
	r.launch(r.aloft, pipe[len(pipe)-1].Sub(pipe[len(pipe)-2]).Unit().Scale(r.speed), LeftPipe)
}

// stations returns the points under a ball that goes through a pipe. It rolls over the transporter to where the
// pipe starts, and does not come out sunk in the target.
func stations(pipe []geom.Vec3, mouth, target *tile) []geom.Vec3 {
	start := pipe[0].Plan().At(mouth.height(pipe[0].Plan()))
	points := append(make([]geom.Vec3, 0, len(pipe)+1), start)
	if pipe[0].Y > start.Y-radius {
		pipe = pipe[1:] // It is already in the mouth.
	}
	for _, p := range pipe {
		points = append(points, underCentre(p))
	}
	end := &points[len(points)-1]
	end.Y = max(end.Y, target.height(end.Plan()))
	return points
}

// Piped reports whether a tile is a transporter with a pipe.
func (g *Green) Piped(tile int) bool { return g.tiles[tile].pipe != nil }
