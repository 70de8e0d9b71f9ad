package walkway

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
)

// A rib is a cross-section of a straight hole.
type rib struct{ z, y, halfWidth float64 }

func lane(ribs ...rib) hole.Hole {
	first, last := ribs[0], ribs[len(ribs)-1]
	h := hole.Hole{Tee: geom.Vec3{Y: first.y, Z: first.z + 0.4}, Cup: geom.Vec3{Y: last.y, Z: last.z - 0.4}, TeeTile: 1, CupTile: len(ribs) - 1}
	for i, b := range ribs[1:] {
		a := ribs[i]
		h.Tiles = append(h.Tiles, hole.Tile{ID: i + 1, Surface: hole.Grass, Neighbours: []int{0, (i + 2) % len(ribs), 0, i}, Vertices: []geom.Vec3{
			{X: -a.halfWidth, Y: a.y, Z: a.z}, {X: -b.halfWidth, Y: b.y, Z: b.z}, {X: b.halfWidth, Y: b.y, Z: b.z}, {X: a.halfWidth, Y: a.y, Z: a.z},
		}})
	}
	return h
}

func TestBypassLeadsRoundWhatCannotBeWalked(t *testing.T) {
	wet := lane(rib{0, 0, 0.6}, rib{3, 0, 0.6}, rib{4, 0, 0.6}, rib{7, 0, 0.6})
	wet.Tiles[1].Surface = hole.Water
	for name, c := range map[string]struct {
		hole hole.Hole
		kind string // that the bypass must have; "" for no bypass
	}{
		"gentle":   {lane(rib{0, 0, 0.6}, rib{2, 0, 0.6}, rib{5, 0.6, 0.6}, rib{7, 0.6, 0.6}), ""},
		"one step": {lane(rib{0, 0, 0.6}, rib{3, 0, 0.6}, rib{3.2, 0.2, 0.6}, rib{7, 0.2, 0.6}), ""},
		"narrow":   {lane(rib{0, 0, 0.6}, rib{3, 0, 0.6}, rib{3.5, 0, 0.1}, rib{4, 0, 0.6}, rib{7, 0, 0.6}), site.Stones},
		"steep":    {lane(rib{0, 1.3, 0.6}, rib{3, 1.3, 0.6}, rib{4, 0, 0.6}, rib{7, 0, 0.6}), site.Stairs},
		"wet":      {wet, site.Stones},
	} {
		t.Run(name, func(t *testing.T) {
			if err := c.hole.Validate(); err != nil {
				t.Fatal(err)
			}
			a := Survey(c.hole)
			if len(a.Piece.Entrances) == 0 || len(a.Piece.Exits) == 0 || a.Stranded || (a.Bypasses != nil) != (c.kind != "") {
				t.Fatalf("got %+v", a)
			}
			for _, d := range a.Piece.Entrances {
				if d.At.Dist(c.hole.Tee.Plan()) > 2.5 || math.Abs(d.Height+a.Base-c.hole.Tee.Y) > 1e-9 {
					t.Errorf("the entrance %+v is not by the tee", d)
				}
			}
			if a.Bypasses != nil {
				checkBypass(t, c.hole, a, c.kind)
			}
		})
	}
}

func checkBypass(t *testing.T, h hole.Hole, a Access, kind string) {
	t.Helper()
	r := a.Bypasses[0]
	checkRibbon(t, r, false)
	from, to := r.Points[0], r.Points[len(r.Points)-1]
	if from.Z > 3.5 || to.Z < 3.5 || math.Abs(from.Y-h.Tee.Y) > 0.002 || math.Abs(to.Y-h.Cup.Y) > 0.002 {
		t.Errorf("it runs from %v to %v", from, to)
	}
	if !slices.ContainsFunc(r.Spans, func(s site.Span) bool { return s.Kind == kind }) {
		t.Errorf("it has no %s: %v", kind, r.Spans)
	}
	if footprint.Gap(a.Piece.Annex, a.Piece.Outline, 1) == 0 {
		t.Error("it runs over the hole")
	}
}

func TestAreaOfARectangle(t *testing.T) {
	a := Survey(lane(rib{0, 0, 1}, rib{5, 0, 1}))
	if got, want := a.Area(1.2), 10+14*1.2+math.Pi*1.2*1.2; math.Abs(got-want) > 0.05*want {
		t.Errorf("area = %v, want %v", got, want)
	}
}
