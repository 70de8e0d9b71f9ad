package ball

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestBunchesChangeNoCast(t *testing.T) {
	random := rng.New(1, "casts")
	h := holetest.Grid(3, nil, "..")
	for _, centre := range []geom.Vec2{{X: 1, Z: 1}, {X: 2, Z: 2}, {X: 3, Z: 1}} {
		var post geom.Polygon
		for k := range 9 {
			post = append(post, centre.Add(geom.Vec2{X: 0.3}.Rotate(float64(k)*2*math.Pi/9)))
		}
		h = holetest.Block(h, post)
	}
	bunched := &NewGreen(h).tiles[0]
	plain := *bunched
	plain.rails = slices.Clone(plain.rails)
	for i := range plain.rails {
		plain.rails[i].group = nil
	}
	hits := 0
	for range 20000 {
		p := geom.Vec2{X: 3 * random.Float64(), Z: 3 * random.Float64()}
		d, limit := geom.Vec2{X: 0.1 + random.Float64()}.Rotate(7*random.Float64()), random.ExpFloat64()
		got, want := bunched.cast(p, d, limit), plain.cast(p, d, limit)
		if got != want {
			t.Fatalf("from %v along %v for %g: got %v, want %v", p, d, limit, got, want)
		}
		if want.away.X*want.away.Z != 0 {
			hits++
		}
	}
	if hits < 1000 {
		t.Errorf("only %d casts met a post", hits)
	}
}
