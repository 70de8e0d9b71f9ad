package ball

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// plainCast tries every edge and every rail in full.
func plainCast(t *tile, p, d geom.Vec2, limit float64) hit {
	s := hit{reach: math.Inf(1), side: none}
	for i, e := range t.edges {
		if closing := e.out.Dot(d); closing > parallel && max(e.offset-e.out.Dot(p), 0)/closing < s.reach {
			s.reach, s.side = max(e.offset-e.out.Dot(p), 0)/closing, i
		}
	}
	if s.reach > limit {
		s = hit{reach: limit, side: none}
	}
	for _, r := range t.rails {
		if reach := r.timeOfImpact(p, d, s.reach); reach < s.reach {
			at := p.Add(d.Scale(reach))
			if q, level := r.nearest(at, t.height(at)); level && at != q {
				s = hit{reach, none, at.Sub(q).Unit()}
			}
		}
	}
	return s
}

func TestShortCutsChangeNoCast(t *testing.T) {
	const sides = 80
	random := rng.New(1, "casts")
	h := holetest.Grid(3, nil, "..")
	round := &h.Tiles[0]
	h.Tiles, round.Vertices, round.Neighbours = h.Tiles[:1], nil, make([]int, sides)
	for k := range sides {
		round.Vertices = append(round.Vertices, geom.Vec2{X: 1.5, Z: 1.5}.Add(geom.Vec2{X: 2}.Rotate(float64(k)*2*math.Pi/sides)).At(0))
	}
	for _, centre := range []geom.Vec2{{X: 1, Z: 1}, {X: 2, Z: 2}, {X: 3, Z: 1}} {
		var post geom.Polygon
		for k := range 9 {
			post = append(post, centre.Add(geom.Vec2{X: 0.3}.Rotate(float64(k)*2*math.Pi/9)))
		}
		h = holetest.Block(h, post)
	}
	court := &NewGreen(h).tiles[0]
	hits := 0
	for range scaled(20000) {
		p := geom.Vec2{X: 3 * random.Float64(), Z: 3 * random.Float64()}
		d, limit := geom.Vec2{X: 0.1 + random.Float64()}.Rotate(7*random.Float64()), random.ExpFloat64()
		got, want := court.cast(p, d, limit), plainCast(court, p, d, limit)
		if got != want {
			t.Fatalf("from %v along %v for %g: got %v, want %v", p, d, limit, got, want)
		}
		if want.away.X*want.away.Z != 0 {
			hits++
		}
	}
	if hits < scaled(1000) {
		t.Errorf("only %d casts met a rail", hits)
	}
}
