package landform

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

const (
	steepestBuilt = 0.42 // of ground that a hole may stand on
	leastDry      = 0.5  // m over the sea, likewise
	rimMargin     = 0.3  // m from a gorge's rim, likewise
	smallestPatch = 1.5  // m² of steep ground; grading takes away any less
	smallestLawn  = 60.0 // m² of level ground among cliffs; any less is out of reach
)

// A survey maps where holes can stand within a boundary. Its fields are above 0 where they can't.
type survey struct {
	steep, gorge *terrain.Field
	inside       []bool
	open, lost   float64 // m² that holes can take, less their berth from cliffs and streams; and that they can't
}

func surveyOf(ctx context.Context, f formation.Formation, boundary geom.Polygon) (*survey, error) {
	const finest, mostCells, overrun = 0.6, 300, 1.5 // m, along a side, and m beyond the boundary
	bounds := geom.Bounds(boundary...)
	cell := max(finest, max(bounds.Size().X, bounds.Size().Z)/mostCells)
	ground, err := terrain.Sample(ctx, LevelFunc(f.Height), bounds.Grow(overrun+2*cell), cell)
	if err != nil {
		return nil, err
	}
	s := &survey{steep: filled(ground, -1), gorge: filled(ground, -1), inside: make([]bool, len(ground.Heights))}
	boundary = coarse(boundary)
	sample := func(i int) {
		h, p := ground.Heights[i], ground.Point(i%ground.Cols, i/ground.Cols)
		out := boundary.Dist(p)
		if s.inside[i] = out < 0; out > overrun {
			return
		}
		steep, gorge := ground.Slope(p).Len()/steepestBuilt-1, -1.0
		if f.Sea {
			steep = max(steep, leastDry-float64(h))
		}
		if f.Gorge != nil {
			gorge = rimMargin - f.Gorge(p)
		}
		if s.gorge.Heights[i] = float32(gorge); gorge < -cell && s.inside[i] {
			s.steep.Heights[i] = float32(min(steep, 1))
		}
	}
	parallel.Each(ground.Rows, func(row int) {
		for col := range ground.Cols {
			sample(row*ground.Cols + col)
		}
	})
	s.measure(f.Valleys, boundary)
	return s, nil
}

func filled(like *terrain.Field, value float32) *terrain.Field {
	f := *like
	f.Heights = slices.Repeat([]float32{value}, len(like.Heights))
	return &f
}

func (s *survey) barred(i int) bool { return s.steep.Heights[i] > 0 || s.gorge.Heights[i] > 0 }

func (s *survey) measure(valleys [][]geom.Vec2, boundary geom.Polygon) {
	const streamWidth = 2.0 // m, with its banks
	cols, area := s.steep.Cols, s.steep.Cell*s.steep.Cell
	for i, inside := range s.inside {
		switch {
		case !inside:
		case s.barred(i):
			s.lost += area
		case !s.barred(i-1) && !s.barred(i+1) && !s.barred(i-cols) && !s.barred(i+cols):
			s.open += area
		}
	}
	for _, line := range valleys {
		for i, p := range line[1:] {
			if boundary.Contains(p) && s.gorge.At(p) < 0 {
				s.open -= streamWidth * p.Dist(line[i])
			}
		}
	}
}

func (s *survey) unbuildable() []geom.Polygon { return patches(s.steep) }

func (s *survey) crossings() []geom.Polygon { return patches(s.gorge) }

// patches outlines the parts of a field that are above 0. A polygon can have no opening, so a small one
// is filled, and a ring round a large one is cut through.
func patches(f *terrain.Field) (outlines []geom.Polygon) {
	const tolerance = 0.15 // m
	for _, line := range f.Contours(0) {
		if ring := geom.Polygon(line); ring.Area() < -smallestLawn {
			west := slices.MinFunc(line, func(a, b geom.Vec2) int { return int(math.Copysign(1, a.X-b.X)) }).Sub(f.Min).Scale(1 / f.Cell)
			row := f.Heights[int(math.Round(west.Z))*f.Cols:]
			for col := int(west.X); col >= 0 && row[col] > 0; col-- {
				row[col] = -1
			}
		}
	}
	for _, line := range f.Contours(0) {
		if outline := geom.Polygon(line[1:]); outline.Area() > smallestPatch {
			outlines = append(outlines, site.RoundOutline(simplified(outline, tolerance)))
		}
	}
	return outlines
}

// nearestOpen returns the nearest place to p with room for a hole round it.
func (s *survey) nearestOpen(p geom.Vec2) geom.Vec2 {
	const room = 2.5 // m
	f, best, least := s.steep, p, math.Inf(1)
	reach := int(math.Ceil(room / f.Cell))
	for i := range s.inside {
		if q := f.Point(i%f.Cols, i/f.Cols); s.inside[i] && q.Dist(p) < least && s.openRound(i, reach) {
			best, least = q, q.Dist(p)
		}
	}
	return site.Round2(best)
}

// openRound reports whether holes can stand on every sample within some cells of one.
func (s *survey) openRound(i, reach int) bool {
	for row := -reach; row <= reach; row++ {
		for col := -reach; col <= reach; col++ {
			if k := i + row*s.steep.Cols + col; k < 0 || k >= len(s.inside) || !s.inside[k] || s.barred(k) {
				return false
			}
		}
	}
	return true
}
