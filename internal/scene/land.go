package scene

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/terrain"
)

// How closely the terrain's triangles follow the ground.
const (
	closeTolerance = 0.008  // m, beside anything built and along shores
	closeReach     = 1.5    // m from those things
	loosening      = 0.0013 // m more for each metre farther away
	looseTolerance = 0.5    // m, at the very most
)

// land is the ground as it is meshed, and what the pieces that stand on it need to know of it.
type land struct {
	mesh *terrain.Mesh
	// footprints are the outlines of all that is walked or played on.
	footprints []geom.Polygon
	// fromPlay is the distance from those, give or take a cell.
	fromPlay *chart
}

func newLand(ctx context.Context, c *course.Course, detail Detail) (*land, error) {
	const chartSide = 400 // samples, at most
	area := c.Ground.Bounds()
	cell := max(0.5, area.Size().X/chartSide, area.Size().Z/chartSide)
	l := &land{footprints: footprints(c), fromPlay: newChart(area, cell, float32(area.Size().Len()))}
	for _, p := range l.footprints {
		l.fromPlay.cover(p, cell)
	}
	fromDetail := &chart{l.fromPlay.Field}
	fromDetail.Heights = slices.Clone(fromDetail.Heights)
	for _, pond := range c.Ponds {
		fromDetail.cover(pond.Shore, cell)
	}
	for _, wall := range c.Walls {
		for i := 1; i < len(wall.Top); i++ {
			fromDetail.approach(geom.Segment{A: wall.Top[i-1].Plan(), B: wall.Top[i].Plan()}, cell)
		}
	}
	l.fromPlay.spread()
	fromDetail.spread()

	var err error
	slack := detail.pick(2, 1, 0.5)
	l.mesh, err = c.Ground.Mesh(ctx, func(p geom.Vec2) float64 {
		beyond := fromDetail.probe(p).read(fromDetail) - closeReach - cell
		return slack * min(closeTolerance+loosening*max(beyond, 0), looseTolerance)
	})
	return l, err
}

// heightAt returns the height of the meshed terrain.
func (l *land) heightAt(p geom.Vec2) float64 { return l.mesh.At(p) }

// lowestAround returns about the least height of the terrain within a radius.
func (l *land) lowestAround(p geom.Vec2, radius float64) float64 {
	const samples = 8
	y := l.heightAt(p)
	for i := range samples {
		y = min(y, l.heightAt(p.Add(geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/samples))))
	}
	return y
}

func footprints(c *course.Course) []geom.Polygon {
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

// light returns the theme's sun, and the plain and sky round the land.
func (s *stage) light() (mesh.Sun, mesh.Horizon) {
	const degree = math.Pi / 180
	l := s.theme.Light
	sin, cos := math.Sincos(l.Elevation * degree)
	towards := geom.Vec2{Z: -cos}.Rotate(-(s.course.Site.North + l.Bearing) * degree).At(sin)
	return mesh.Sun{Towards: towards, Colour: texture.Linear(l.Sun)}, mesh.Horizon{
		Level:  float64(s.course.Ground.Heights[0]),
		Ground: newGroundPalette(s.theme).plain().Scale(grainDimming), Haze: texture.Linear(l.Haze), Sky: texture.Linear(l.Sky),
	}
}
