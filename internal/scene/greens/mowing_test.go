package greens

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/samples"
)

func TestStripesCrossABendAtRightAngles(t *testing.T) {
	const quads, inner, outer, turn = 6, 1.0, 2.0, 0.3
	point := func(radius float64, i int) geom.Vec3 { return geom.Vec2{X: radius}.Rotate(turn * float64(i)).At(0) }
	h := hole.Hole{TeeTile: 1}
	for i := range quads {
		h.Tiles = append(h.Tiles, hole.Tile{ID: i + 1, Neighbours: []int{i, 0, (i + 2) % (quads + 1), 0},
			Vertices: []geom.Vec3{point(inner, i), point(outer, i), point(outer, i+1), point(inner, i+1)}})
	}
	g := newGreen(scenetest.Hillside(t, -1, 0), &site.Hole{Hole: h})
	stripes := g.mow()
	for i := 1; i < quads-1; i++ {
		tile := &g.Tiles[i]
		v, uv := tile.Vertices, stripes[tile].uv
		if in, out := uv(v[0].Lerp(v[3], 0.3)).U, uv(v[1].Lerp(v[2], 0.3)).U; math.Abs(in-out) > 1e-6 {
			t.Errorf("tile %d: the stripe from %v on the inside meets the outside at %v", tile.ID, in, out)
		}
		if leaving, entering := uv(v[2]).U, stripes[&g.Tiles[i+1]].uv(v[2]).U; math.Abs(leaving-entering) > 1e-6 {
			t.Errorf("tile %d: the stripes jump from %v to %v", tile.ID, leaving, entering)
		}
	}
}

// holesOfEveryKind returns a hole of each family, the sample's holes and the awkward ones.
func holesOfEveryKind(t *testing.T) (holes []hole.Hole) {
	usual, err := theme.Named("")
	if err != nil {
		t.Fatal(err)
	}
	var slots []holegen.Slot
	for _, family := range append(holegen.Families(), "split-route", "split-route") {
		slots = append(slots, holegen.Slot{Family: family})
	}
	made, err := holegen.Generate(t.Context(), holegen.Options{Seed: 1, Theme: usual, Slots: slots, Difficulty: 0.5})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range made {
		holes = append(holes, m.Hole)
	}
	sample, err := hole.Parse("sample", samples.Course())
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range awkwardHoles(t) {
		holes = append(holes, h)
	}
	return append(holes, sample.Holes...)
}

// stripeAt returns how many stripes along the felt a point is, as a GPU would interpolate it.
func stripeAt(felt *scenetest.Soup, p geom.Vec3) (stripes float64, onFelt bool) {
	s, hit := felt.Cast(p.Add(shape.At(0, 0.01, 0)), p.Sub(shape.At(0, 0.01, 0)))
	if s == nil || s.Material.Name != "felt" || s.Normal.Y <= 0.6 {
		return 0, false
	}
	for k, u := range s.U {
		stripes += 2 * u * s.Corners[(k+1)%3].Sub(hit).Cross(s.Corners[(k+2)%3].Sub(hit)).Len() / (2 * s.Area)
	}
	return stripes, true
}

func TestStripesRunUnbrokenFromTileToTile(t *testing.T) {
	const aside, step = 0.0005, 0.03 // m from an edge; stripes
	s, compared := scenetest.Hillside(t, -9, 0), 0
	for _, h := range holesOfEveryKind(t) {
		g := newGreen(s, &site.Hole{Hole: h})
		felt, worst := scenetest.Drawn(g.drawSurfaces), 0.0
		for i := range g.Tiles {
			for k := range g.Tiles[i].Vertices {
				e := tileEdge{&g.Tiles[i], k}
				a, b := e.ends()
				for share := 0.1; share < 1 && g.across(e) != nil; share += 0.2 {
					p, in := a.Lerp(b, share), e.direction().Left().Scale(aside).At(0)
					here, hereFelt := stripeAt(felt, p.Add(in))
					if there, thereFelt := stripeAt(felt, p.Sub(in)); hereFelt && thereFelt {
						worst, compared = max(worst, math.Abs(here-there)), compared+1
					}
				}
			}
		}
		if worst > step {
			t.Errorf("%q: the felt jumps by %.2f stripes between two tiles", h.Name, worst)
		}
	}
	if compared < 5000 {
		t.Errorf("only %d points were compared", compared)
	}
}
