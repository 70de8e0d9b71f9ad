package greens

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// kerbedHoles each have a kerb: on the end of a lane, along its side, and on a round wall.
func kerbedHoles(t *testing.T) map[string]site.Hole {
	const sides = 28
	rim := shape.Regular(geom.Vec2{}, 0.95, sides, 0)
	round := hole.Hole{Cup: geom.Vec3{X: 0.2, Z: 0.2}, TeeTile: 1, CupTile: 1, Tiles: []hole.Tile{
		{ID: 1, Surface: hole.Grass, Vertices: shape.Flat(rim, 0), Neighbours: make([]int, sides)},
	}}
	lane, holes := holetest.Grid(1, nil, "T.C"), map[string]site.Hole{}
	for name, c := range map[string]struct {
		hole.Hole
		wall geom.Segment
	}{"end": {lane, geom.Segment{B: geom.Vec2{Z: 1}}}, "side": {lane, geom.Segment{A: geom.Vec2{X: 2.2}}}, "round": {round, rim.Edge(3)}} {
		h := site.Hole{Number: 1, Hole: c.Hole}
		k := h.KerbAt(c.wall.A.Lerp(c.wall.B, 0.5).At(0), c.wall.A.Sub(c.wall.B).Unit().Left(), dimension.RouteWidth)
		if h.Kerbs = append(h.Kerbs, k); k == nil {
			t.Fatalf("%s takes no kerb", name)
		}
		holes[name] = h
	}
	return holes
}

func TestAKerbIsLowAndUnbrokenFromTheFeltToThePaving(t *testing.T) {
	const clear, tallest = 0.915, 0.025 // m, by the standard
	for name, h := range kerbedHoles(t) {
		g, sill := newGreen(scenetest.Hillside(t, -0.06, 0), &h), h.LoweredRails()[0].Sill()
		middle, across := sill.A.Lerp(sill.B, 0.5), sill.B.Sub(sill.A).Unit()
		for _, kind := range []edging{sleepers, setStones, turfRoll} {
			all := scenetest.Drawn(func(b *mesh.Builder) { g.drawSurfaces(b); g.drawEdging(b, kind); g.drawKerbs(b) })
			for aside := -clear / 2; aside <= clear/2; aside += clear / 12 {
				highest := 0.0
				for in := 0.002; in < 0.45; in += 0.011 {
					hit, y := all.Under(middle.Add(across.Scale(aside)).Add(across.Left().Scale(in)).At(1))
					if highest = max(highest, y); hit == nil || y < -1e-6 || y > tallest {
						t.Fatalf("%s, edging %d: %.2f m aside and %.2f m in, a wheel is at %.3f m on %v", name, kind, aside, in, y, hit)
					}
				}
				if highest <= dimension.BallRadius {
					t.Errorf("%s, edging %d: %.2f m aside the kerb is %.3f m high, which a ball would ride over", name, kind, aside, highest)
				}
			}
		}
	}
}

func TestNoBallGetsOutOverAKerb(t *testing.T) {
	for name, h := range kerbedHoles(t) {
		k := h.LoweredRails()[0]
		s, green := scenetest.Hillside(t, -0.06, 0), ball.NewGreen(h.Hole)
		colliders := scenetest.Drawn(func(b *mesh.Builder) {
			for _, solid := range BodyOf(s, &h).Rails {
				shape.Sweep(b.With(s.Materials.Stone()), []shape.Facet{solid.From, solid.To})
			}
		})
		for share := 0.01; share < 1; share += 0.07 {
			way := k.Sill().A.Lerp(k.Sill().B, share).Sub(h.Tee.Plan())
			// An engine's ball meets a collider level with its middle, and a wheel passes over that.
			beyond := h.Tee.Plan().Add(way.Scale(1.01))
			if hit, _ := colliders.Cast(h.Tee.Plan().At(dimension.BallRadius), beyond.At(dimension.BallRadius)); hit == nil {
				t.Errorf("%s: no collider stops a ball at %.2f of the kerb", name, share)
			}
			if _, y := colliders.Under(k.Sill().A.Lerp(k.Sill().B, share).Lerp(h.Tee.Plan(), 0.01).At(1)); share > 0.1 && share < 0.9 && math.Abs(y-dimension.KerbHeight) > 1e-6 {
				t.Errorf("%s: the collider is %.3f m high at %.2f of the kerb", name, y, share)
			}
			r := green.Roll(green.Tee(), ball.Shot{Angle: way.Angle(), Speed: ball.MaxSpeed})
			if r.End == ball.Lost || !slices.ContainsFunc(h.Outline(), func(tile geom.Polygon) bool { return tile.Dist(r.Lie.At) <= 0 }) {
				t.Errorf("%s: the hardest putt at %.2f of the kerb ends %v at %v", name, share, r.End, r.Lie.At)
			}
		}
	}
}
