package tiling

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
)

// Pipe sets a round mouth into level grass at the start of a centre line, and reports whether it fitted.
// The pipe leads to whatever tile is under the line's end, which may be drawn later.
func (s *Sketch) Pipe(line []geom.Vec3, radius float64) bool {
	if !s.Patch(pad(line[0], radius), line[0].Y, hole.Transporter) {
		return false
	}
	s.regions[len(s.regions)-1].pipe = lists.Map(line, rounded)
	return true
}

// PipeLine returns a centre line that goes straight down from a mouth, falls from there to an outlet, and
// leaves that on a heading. The outlet is a point of the lower green, and the line ends just over it.
func PipeLine(mouth, outlet geom.Vec3, heading float64) []geom.Vec3 {
	const (
		over             = 0.04       // m from the green up to the line's end: about the radius of a pipe
		spout, spoutFall = 0.35, 0.01 // m along the last segment, and down it
		throat           = 0.2        // m straight down, or half of the whole fall if that is less
	)
	end := outlet.Add(geom.Vec3{Y: over})
	bend := end.Add(geom.Vec2{X: -spout}.Rotate(heading).At(spoutFall))
	return []geom.Vec3{mouth, mouth.Sub(geom.Vec3{Y: min(throat, (mouth.Y-bend.Y)/2)}), bend, end}
}
