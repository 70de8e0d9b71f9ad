package kit

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// CliffSlope is the slope, about 40°, from which the ground is bare rock.
const CliffSlope = 0.84

// Terrain is the ground as it is meshed, and what the things that stand on it need to know of it.
type Terrain struct {
	Mesh *terrain.Mesh
	// Features are those of the course, but for its plants.
	Features *site.Features
	// Footprints are the outlines of all that is walked or played on.
	Footprints []geom.Polygon
	// FromPlay is the distance from those, give or take a cell.
	FromPlay *ScalarField
}

func newTerrain(ctx context.Context, c *site.Course, options Options) (*Terrain, error) {
	const fieldSide = 400 // samples, at most
	area := c.Ground.Bounds()
	cell := max(0.5, area.Size().X/fieldSide, area.Size().Z/fieldSide)
	features := Built(c)
	t := &Terrain{Features: features, Footprints: Footprints(features), FromPlay: NewScalarField(area, cell, float32(area.Size().Len()))}
	for _, p := range t.Footprints {
		t.FromPlay.AddPolygon(p, cell)
	}
	fromDetail := &ScalarField{t.FromPlay.Field}
	fromDetail.Heights = slices.Clone(fromDetail.Heights)
	for f := range features.All(site.Water | site.Solid) {
		switch {
		case f.Kind == site.StreamKind:
			// A stream's sheet runs on into its banks, so the steep ones need not be met exactly.
			fromDetail.Each(geom.Bounds(f.Outline...).Grow(cell), func(_ geom.Vec2, d *float32) { *d = min(*d, float32(cell+streamSlack)) })
		case f.Use == site.Water:
			fromDetail.AddPolygon(f.Outline, cell)
		case f.Kind == site.WallKind:
			fromDetail.AddSegment(f.Outline.Edge(0), cell)
		}
	}
	t.FromPlay.chamfer()
	fromDetail.chamfer()

	var err error
	t.Mesh, err = c.Ground.Mesh(ctx, func(p geom.Vec2) float64 {
		return options.tolerance(c, p, fromDetail.SamplerAt(p).Read(fromDetail)-cell)
	})
	return t, err
}

// Walled reports whether a point is on the step in the ground that a retaining wall hides.
func (t *Terrain) Walled(p geom.Vec2) bool {
	const blur = 0.3 // m by which a step's slope spreads beyond the wall
	for f := range t.Features.Near(geom.Bounds(p).Grow(blur), site.Solid) {
		if f.Kind == site.WallKind && f.Outline.Edge(0).Dist(p) < f.Margin+blur {
			return true
		}
	}
	return false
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
