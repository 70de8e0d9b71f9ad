package kit

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/focus"
	"github.com/puttscape/puttscape/internal/site/raster"
	"github.com/puttscape/puttscape/terrain"
)

// CliffSlope is the slope, about 40°, from which the ground is bare rock.
const CliffSlope = focus.CliffSlope

// Terrain is the ground as it is meshed, and what the things that stand on it need to know of it.
type Terrain struct {
	*focus.Gauge
	Mesh *Mesh

	ground     *terrain.Field
	fromDetail *raster.Field // the distance from what the mesh must meet exactly
}

// newTerrain returns the terrain with no mesh yet.
func newTerrain(c *site.Course) *Terrain {
	t := &Terrain{Gauge: focus.Of(c), ground: c.Ground}
	t.fromDetail = t.From(func(field *raster.Field) {
		cell := field.Cell
		for f := range t.Features.All(site.Water | site.Solid) {
			switch {
			case f.Kind == site.StreamKind:
				// A stream's sheet runs on into its banks, so the steep ones need not be met exactly.
				field.Each(geom.Bounds(f.Outline...).Grow(cell), func(_ geom.Vec2, d *float32) { *d = min(*d, float32(cell+streamSlack)) })
			case f.Use == site.Water:
				field.AddPolygon(f.Outline, cell)
			case f.Kind == site.WallKind:
				field.AddSegment(f.Outline.Edge(0), cell)
			}
		}
	})
	return t
}

// HeightAt returns the height of the ground itself.
func (t *Terrain) HeightAt(p geom.Vec2) float64 { return t.ground.At(p) }

// FootAt returns the height at which a plant or a prop stands. It follows from the ground alone, so the thing stays where it is
// however the land round it is meshed. A twisted cell can be split along either diagonal, and this is the lower
// of the two, so the mesh is never more than [Options.FootTolerance] under it.
func (t *Terrain) FootAt(p geom.Vec2) float64 {
	g := t.ground
	x, z := within((p.X-g.Min.X)/g.Cell, g.Cols-1), within((p.Z-g.Min.Z)/g.Cell, g.Rows-1)
	col, row := min(int(x), g.Cols-2), min(int(z), g.Rows-2)
	u, v, h := x-float64(col), z-float64(row), g.Heights[row*g.Cols+col:]
	twist := float64(h[0]) + float64(h[g.Cols+1]) - float64(h[1]) - float64(h[g.Cols])
	return g.At(p) + min(twist*(min(u, v)-u*v), twist*(max(u+v-1, 0)-u*v))
}

// LowestAround returns about the least height of the terrain within a radius.
func (t *Terrain) LowestAround(p geom.Vec2, radius float64) float64 {
	const samples = 8
	y := t.HeightAt(p)
	for i := range samples {
		y = min(y, t.HeightAt(p.Add(geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/samples))))
	}
	return y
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
