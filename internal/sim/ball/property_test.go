package ball

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// crumpled returns a hole of triangles with gaps, thin walls, every surface and an object. Its
// corners are jostled in plan and in height, or on some holes left square and level.
func crumpled(random *rand.Rand) hole.Hole {
	const side, kinds = 5, "............ii rsg "
	rows := make([]string, side)
	for i := range rows {
		row := make([]byte, side)
		for j := range row {
			row[j] = kinds[random.IntN(len(kinds))]
		}
		row[random.IntN(side)] = "wABCT"[i]
		rows[i] = string(row)
	}
	cell := 0.2 + random.Float64()
	squares := holetest.Grid(cell, nil, rows...)
	relief, jostle, seed := cell*float64(random.IntN(4))/4, 0.3*cell*float64(random.IntN(2)), random.Uint64()
	h := hole.Hole{TeeTile: 2 * squares.TeeTile, CupTile: 2 * squares.CupTile}
	for _, s := range squares.Tiles {
		v, n := s.Vertices, s.Neighbours
		for i := range v {
			at := func(salt uint64) float64 { return rng.At(seed+salt, int(v[i].X/cell+0.5), int(v[i].Z/cell+0.5)) }
			v[i] = v[i].Add(geom.Vec3{X: jostle * at(0), Y: relief * at(1), Z: jostle * at(2)})
			if rng.At(seed, min(s.ID, n[i]), max(s.ID, n[i])) < 0.1 {
				n[i] = 0
			}
		}
		other := func(id int) int { return min(id, 1) * (2*id + 1) }
		h.Tiles = append(h.Tiles,
			hole.Tile{ID: 2 * s.ID, Surface: s.Surface, Target: 2 * s.Target, Vertices: v[:3], Neighbours: []int{other(n[0]), other(n[1]), 2*s.ID + 1}},
			hole.Tile{ID: 2*s.ID + 1, Surface: hole.Grass, Vertices: []geom.Vec3{v[2], v[3], v[0]}, Neighbours: []int{2 * n[2], 2 * n[3], 2 * s.ID}})
		if first := h.Tiles[len(h.Tiles)-2]; first.ID == h.TeeTile {
			h.Tee = first.Centre()
		} else if first.ID == h.CupTile {
			h.Cup = first.Centre()
		}
	}
	post := geom.Polygon{{X: 0.3 * cell}, {Z: -0.2 * cell}, {X: -0.1 * cell, Z: 0.2 * cell}}
	return holetest.Block(h, post.Moved(geom.Motion{Turn: random.Float64(), Shift: geom.Vec2{X: 2.5 * cell, Z: 2 * cell}}))
}

// barriers returns every wall and every side of an object.
func barriers(h hole.Hole) (all []geom.Segment) {
	for _, t := range h.Tiles {
		for i, n := range t.Neighbours {
			if n == 0 {
				all = append(all, geom.Plan(t.Vertices).Edge(i))
			}
		}
	}
	for _, o := range h.Objects {
		for i := range o.Outline {
			all = append(all, geom.Plan(o.Outline).Edge(i))
		}
	}
	return all
}

// audit checks a trace against the hole itself, with none of the green's own geometry.
func audit(h hole.Hole, trace Trace) error {
	walls := barriers(h)
	energy := func(m Moment) float64 { return m.Speed*m.Speed/2 + pull*m.Position.Y }
	for i, m := range trace[1:] {
		before := trace[i]
		if !slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
			return geom.Plan(t.Vertices).Dist(m.Position.Plan()) < 1e-6 && math.Abs(t.HeightAt(m.Position.Plan())-m.Position.Y) < 1e-6
		}) {
			return fmt.Errorf("it left the green at %v", m)
		}
		if m.Event == Appeared || m.Event == Holed {
			continue
		}
		if !(energy(m) <= energy(before)+1e-9 && m.Time >= before.Time) {
			return fmt.Errorf("it gained energy or went back in time from %v to %v", before, m)
		}
		run := geom.Segment{A: before.Position.Plan(), B: m.Position.Plan()}
		for _, wall := range walls {
			if gap := wall.Gap(run); gap < radius-1e-5 {
				return fmt.Errorf("it came %g m from a wall between %v and %v", gap, before, m)
			}
		}
	}
	if last := trace[len(trace)-1]; last.Event < Rested || last.Speed != 0 || last.Time > 60 || len(trace) > 5000 {
		return fmt.Errorf("it had not stopped in good time, at %v after %d moments", last, len(trace))
	}
	return nil
}

// stuck reports whether a ball at rest could still roll away, steeply enough to overcome friction,
// in a good share of the directions round it.
func stuck(g *Green, l Lie) bool {
	const probes, reach = 72, 0.001
	free := 0
	for i := range probes {
		end, arrived := g.Slide(l, l.At.Add(geom.Vec2{X: reach}.Rotate(2*math.Pi*float64(i)/probes)), nil)
		if drop := g.Position(l).Y - g.Position(end).Y; arrived && pull*drop/reach > 1.2*max(g.Friction(l.Tile), g.Friction(end.Tile)) {
			free++
		}
	}
	return free > probes/8 && !g.Holds(l.Tile)
}

func TestBallStaysInTheHoleGainsNoEnergyAndStops(t *testing.T) {
	ends := map[Event]int{}
	for seed := range uint64(scaled(150)) {
		random := rng.New(seed, "test")
		h := crumpled(random)
		g := NewGreen(h)
		lie := g.Tee()
		for range 20 {
			shot := Shot{Angle: 2 * math.Pi * random.Float64(), Speed: MaxSpeed * random.Float64(), Luck: seed}
			if random.IntN(4) == 0 { // straight along edges and into corners
				shot.Angle = math.Pi / 4 * float64(random.IntN(8))
			}
			result, trace := g.Trace(lie, shot)
			if err := audit(h, trace); err != nil {
				t.Fatalf("hole %d, %v from %v: %v", seed, shot, lie, err)
			}
			if n := len(trace); result.End == Rested && (trace[n-2].Speed > 0.1 && trace[n-2].Time == trace[n-1].Time || stuck(g, result.Lie)) {
				t.Errorf("hole %d, %v from %v: it stopped for no reason: %v", seed, shot, lie, trace[max(n-4, 0):])
			}
			ends[result.End]++
			if lie = result.Lie; result.End == Holed {
				lie = g.Tee()
			}
		}
	}
	if ends[Rested] == 0 || ends[Holed] == 0 || ends[Lost] == 0 {
		t.Errorf("the shots did not end in every way: %v", ends)
	}
}
