// Package water plans the courses of streams before the holes are packed round them.
//
// Places are in the layout's coordinates and the designer's levels.
package water

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// Along returns the stream that follows a line from its higher end, with provisional levels.
func Along(land terrain.Source, line []geom.Vec2, shape terrain.StreamShape) (site.Stream, error) {
	first, last := line[0], line[len(line)-1]
	if land.Eval2(first.X, first.Z) < land.Eval2(last.X, last.Z) {
		line = slices.Clone(line)
		slices.Reverse(line)
	}
	s, err := terrain.NewStream(line, shape)
	for i, p := range s.Points {
		if s.Points[i].Y = land.Eval2(p.X, p.Z) - 0.2; i > 0 {
			s.Points[i].Y = min(s.Points[i].Y, s.Points[i-1].Y)
		}
	}
	return site.Stream{Points: s.Points, Widths: s.Widths}, err
}
