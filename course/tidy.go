package course

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// Coordinates are saved to a tenth of a millimetre, which keeps course.json short and readable.
const savedPerMetre = 1e4

func tidy(v float64) float64 { return math.Round(v*savedPerMetre)/savedPerMetre + 0 } // adding 0 turns -0 into 0

func tidy2(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: tidy(p.X), Z: tidy(p.Z)} }

func tidy3(p geom.Vec3) geom.Vec3 { return tidy2(p.Plan()).At(tidy(p.Y)) }

// each returns what f makes of every item, and nil for none.
func each[S ~[]T, T any](items S, f func(T) T) (out S) {
	for _, item := range items {
		out = append(out, f(item))
	}
	return out
}

// tidyHole rounds the coordinates of a hole that is the caller's own.
func tidyHole(h hole.Hole) hole.Hole {
	h.Tee, h.Cup = tidy3(h.Tee), tidy3(h.Cup)
	for i := range h.Tiles {
		h.Tiles[i].Vertices = each(h.Tiles[i].Vertices, tidy3)
	}
	for i := range h.Objects {
		o := &h.Objects[i]
		o.Outline = each(o.Outline, tidy3)
		for k := range o.Faces {
			o.Faces[k].Vertices = each(o.Faces[k].Vertices, tidy3)
		}
	}
	return h
}
