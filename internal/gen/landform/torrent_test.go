package landform

import (
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/formation"
)

func TestAFlattenedMountainHasAFallBeyondItsSite(t *testing.T) {
	boundary := geom.Rect{Max: geom.Vec2{X: 18, Z: 15}}.Polygon()
	for seed := range uint64(8) {
		land := landOf(formation.Mountain, seed)
		for land.Sited = true; land.conceded+1 < len(land.concessions()); {
			land, _ = land.Gentler()
		}
		s := shaped(t, land, Want{Boundary: boundary})
		line := s.Setting.Torrent
		if len(line) == 0 || s.at(line[0])-s.at(line[len(line)-1]) < 2.5 {
			t.Fatalf("seed %d: the way down is %v", seed, line)
		}
		for i, p := range line[1:] {
			if boundary.Dist(p) < 4 || s.at(p) > s.at(line[i])+0.2 {
				t.Errorf("seed %d: %v is %.1f m from the site, and %.2f m over the point before", seed, p, boundary.Dist(p), s.at(p)-s.at(line[i]))
			}
		}
	}
}
