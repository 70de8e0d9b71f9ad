package kit

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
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

func newTerrain(ctx context.Context, c *site.Course, detail Detail) (*Terrain, error) {
	const fieldSide = 400 // samples, at most
	area := c.Ground.Bounds()
	cell := max(0.5, area.Size().X/fieldSide, area.Size().Z/fieldSide)
	features := Built(c)
	t := &Terrain{Footprints: Footprints(features), FromPlay: NewScalarField(area, cell, float32(area.Size().Len()))}
	for _, p := range t.Footprints {
		t.FromPlay.AddPolygon(p, cell)
	}
	fromDetail := &ScalarField{t.FromPlay.Field}
	fromDetail.Heights = slices.Clone(fromDetail.Heights)
	for f := range features.All(site.Water | site.Solid) {
		if f.Use == site.Water {
			fromDetail.AddPolygon(f.Outline, cell)
		} else if f.Kind == site.WallKind {
			fromDetail.AddSegment(f.Outline.Edge(0), cell)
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

// Built returns the features of a course but for its plants, which are many and shape no ground.
func Built(c *site.Course) *site.Features {
	bare := *c
	bare.Plants = nil
	return bare.Features()
}

// Footprints returns the outlines of the features that the ground is graded for.
func Footprints(features *site.Features) (all []geom.Polygon) {
	for f := range features.All(site.Taken) {
		if f.Pads != nil {
			all = append(all, f.Outline)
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
