package kit

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

// How closely the terrain's triangles follow the ground.
const (
	closeTolerance = 0.008  // m, beside anything built and along shores
	closeReach     = 1.5    // m from those things
	loosening      = 0.0013 // m more for each metre farther away
	looseTolerance = 0.5    // m, at the very most
)

// Terrain is the ground as it is meshed, and what the things that stand on it need to know of it.
type Terrain struct {
	Mesh *terrain.Mesh
	// Footprints are the outlines of all that is walked or played on.
	Footprints []geom.Polygon
	// FromPlay is the distance from those, give or take a cell.
	FromPlay *ScalarField
}

func newTerrain(ctx context.Context, c *course.Course, detail Detail) (*Terrain, error) {
	const fieldSide = 400 // samples, at most
	area := c.Ground.Bounds()
	cell := max(0.5, area.Size().X/fieldSide, area.Size().Z/fieldSide)
	t := &Terrain{Footprints: Footprints(c), FromPlay: NewScalarField(area, cell, float32(area.Size().Len()))}
	for _, p := range t.Footprints {
		t.FromPlay.AddPolygon(p, cell)
	}
	fromDetail := &ScalarField{t.FromPlay.Field}
	fromDetail.Heights = slices.Clone(fromDetail.Heights)
	for _, pond := range c.Ponds {
		fromDetail.AddPolygon(pond.Shore, cell)
	}
	for _, wall := range c.Walls {
		for i := 1; i < len(wall.Top); i++ {
			fromDetail.AddSegment(geom.Segment{A: wall.Top[i-1].Plan(), B: wall.Top[i].Plan()}, cell)
		}
	}
	t.FromPlay.chamfer()
	fromDetail.chamfer()

	var err error
	slack := detail.Pick(2, 1, 0.5)
	t.Mesh, err = c.Ground.Mesh(ctx, func(p geom.Vec2) float64 {
		beyond := fromDetail.SamplerAt(p).Read(fromDetail) - closeReach - cell
		return slack * min(closeTolerance+loosening*max(beyond, 0), looseTolerance)
	})
	return t, err
}

// HeightAt returns the height of the meshed terrain.
func (t *Terrain) HeightAt(p geom.Vec2) float64 { return t.Mesh.At(p) }

// LowestAround returns about the least height of the terrain within a radius.
func (t *Terrain) LowestAround(p geom.Vec2, radius float64) float64 {
	const samples = 8
	y := t.HeightAt(p)
	for i := range samples {
		y = min(y, t.HeightAt(p.Add(geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/samples))))
	}
	return y
}

// Footprints returns the outlines of all that is walked or played on.
func Footprints(c *course.Course) []geom.Polygon {
	var all []geom.Polygon
	for _, h := range c.Holes {
		for _, t := range h.Tiles {
			all = append(all, geom.Plan(t.Vertices))
		}
	}
	for _, w := range slices.Concat(c.Walkways, c.Bypasses) {
		for i := 1; i < min(len(w.Left), len(w.Right)); i++ {
			all = append(all, geom.Polygon{w.Left[i-1], w.Right[i-1], w.Right[i], w.Left[i]})
		}
	}
	for _, p := range []geom.Polygon{c.Gate.Forecourt, c.Gate.Kiosk} {
		if len(p) > 0 {
			all = append(all, p)
		}
	}
	return all
}

// LowestAlong returns the least height of the land along an outline.
func (t *Terrain) LowestAlong(outline ...geom.Vec2) float64 {
	const stride = 0.2 // m
	low := math.Inf(1)
	for i := range outline {
		e := geom.Polygon(outline).Edge(i)
		for k, n := 0.0, math.Floor(e.A.Dist(e.B)/stride)+1; k < n; k++ {
			low = min(low, t.HeightAt(e.A.Lerp(e.B, k/n)))
		}
	}
	return low
}
