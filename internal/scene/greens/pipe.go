package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	pipeSides   = 12
	pipeBore    = dimension.BallRadius + 0.006 // m in radius
	pipeRadius  = pipeBore + 0.005             // m
	collarDepth = 0.006                        // m that a collar stands out from the tube
	funnelDepth = 0.04                         // m, which is less than the green is over its ground
)

// A pipe is a tube from a funnel in a transporter to an outlet.
type pipe struct {
	tile  *hole.Tile
	mouth geom.Vec3 // on the tile
	// radius is that of the funnel, which is as wide as its transporter has room for.
	radius float64
	paint  kit.LazyMaterial
}

// Piped returns one transporter for each of a hole's pipes, though several may lead into it.
func Piped(h hole.Hole) (tiles []*hole.Tile) {
	for i, t := range h.Tiles {
		if len(t.Pipe) >= 2 && !slices.ContainsFunc(tiles, func(other *hole.Tile) bool { return slices.Equal(other.Pipe, t.Pipe) }) {
			tiles = append(tiles, &h.Tiles[i])
		}
	}
	return tiles
}

// pipes returns the hole's pipes, each in a colour of its own.
func (g *green) pipes() (all []pipe) {
	const widest = 0.16 // m in radius
	paints := append([]kit.LazyMaterial{g.Materials.Accent}, g.Materials.Marks...)
	for _, t := range Piped(g.Hole.Hole) {
		at, radius := t.Pipe[0].Plan(), widest
		_, rim := g.plate(t)
		for _, e := range rim {
			radius = min(radius, 0.9*e.plan().Dist(at))
		}
		all = append(all, pipe{t, at.At(t.HeightAt(at)), max(radius, pipeRadius), paints[len(all)%len(paints)]})
	}
	return all
}

func (p pipe) outline(radius float64) geom.Polygon {
	return shape.Regular(p.mouth.Plan(), radius, cupSides, 0)
}

func (g *green) drawPipes(b *mesh.Builder) {
	const collar, recess = 0.05, 0.02 // m along the outlet
	for _, p := range g.pipes() {
		pen, line := b.With(p.paint()), p.line()
		p.drawFunnel(pen, b.With(g.Materials.Dark()))
		last := len(line) - 1
		end, way := line[last], line[last].Sub(line[last-1])
		line[last] = end.Sub(way.Unit().Scale(min(recess, way.Len()/2)))
		pen.Tube(line, pipeSides, pipeRadius)
		const clear = 0.001 // m between the tube's end and the dark disc that stands for its inside
		b.With(g.Materials.Dark()).Polygon(ring(line[last].Add(way.Unit().Scale(clear)), way, pipeRadius)...)
		drawCollar(b.With(g.Materials.Brass()), end.Sub(way.Unit().Scale(collar)), end)
	}
}

// drawFunnel draws a flange on the green, and a cone that darkens down to the bore.
func (p pipe) drawFunnel(pen, dark mesh.Pen) {
	const flange, proud = 0.008, 0.003 // m
	level := func(radius, y float64) shape.Facet { return shape.Draped(p.outline(radius), p.tile.HeightAt).Raised(y) }
	levels := []shape.Facet{
		level(p.radius+flange, 0), level(p.radius, proud), level((p.radius+2*pipeBore)/3, -funnelDepth/2), level(pipeBore, -funnelDepth),
	}
	for k, shade := range []float64{1, 0.75, 0.25} {
		for i := range cupSides {
			next := (i + 1) % cupSides
			pen.Shaded(shade).Polygon(levels[k][i], levels[k][next], levels[k+1][next], levels[k+1][i])
		}
	}
	dark.Polygon(levels[len(levels)-1]...)
}

// line returns the centre line of the tube, from under the funnel, with its corners rounded.
func (p pipe) line() []geom.Vec3 {
	const bend, steps = 0.06, 5 // m on each side of a corner
	points := slices.Clone(p.tile.Pipe)
	points[0] = p.mouth.Sub(shape.At(0, funnelDepth+0.002, 0))
	for len(points) > 2 && points[1].Y > points[0].Y-pipeRadius/2 && points[1].Plan().Dist(p.mouth.Plan()) < pipeRadius {
		points = slices.Delete(points, 1, 2) // it is within the funnel
	}
	line := points[:1:1]
	for i := 1; i < len(points)-1; i++ {
		corner := points[i]
		towards := func(q geom.Vec3) geom.Vec3 { return corner.Lerp(q, min(bend/corner.Dist(q), 0.45)) }
		from, to := towards(points[i-1]), towards(points[i+1])
		for k := range steps + 1 {
			share := float64(k) / steps
			line = append(line, from.Lerp(corner, share).Lerp(corner.Lerp(to, share), share)) // a quadratic Bézier curve
		}
	}
	return append(line, points[len(points)-1])
}

// ring returns a circle about an axis, counter-clockwise from beyond it.
func ring(centre, axis geom.Vec3, radius float64) shape.Facet {
	side := axis.Cross(shape.At(0, 1, 0))
	if side.Len() < 1e-3*axis.Len() {
		side = shape.At(1, 0, 0)
	}
	side = side.Unit()
	corners := make(shape.Facet, pipeSides)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / pipeSides)
		corners[i] = centre.Add(side.Scale(radius * cos)).Add(axis.Unit().Cross(side).Scale(radius * sin))
	}
	return corners
}

// drawCollar draws a hollow sleeve round a length of the tube.
func drawCollar(pen mesh.Pen, from, to geom.Vec3) {
	const outer = pipeRadius + collarDepth
	axis := to.Sub(from)
	rings := []shape.Facet{ring(from, axis, pipeBore), ring(from, axis, outer), ring(to, axis, outer), ring(to, axis, pipeBore)}
	for i, r := range rings[:3] {
		pen.Sleeve(r, rings[i+1])
	}
	pen.Shaded(0.3).Sleeve(rings[3], rings[0])
}

// drawPipePosts carries each pipe on posts, wherever it is in the open and clear of the lanes.
func (g *green) drawPipePosts(b *mesh.Builder, lanes footprintList) {
	const stride, spacing, width, strap = 0.1, 0.6, 0.045, 0.035 // m
	for _, p := range g.pipes() {
		line, since := p.line(), spacing/2
		for i, to := range line[1:] {
			from := line[i]
			length, way := from.Dist(to), to.Sub(from).Unit()
			for along := strap; along < length-strap && math.Abs(way.Y) < math.Sqrt2/2; along += stride {
				at := from.Add(way.Scale(along))
				outline := shape.Rectangle(at.Plan(), way.Plan().Unit(), width, width)
				ground := g.Terrain.LowestAlong(outline...)
				if at.Y < ground+pipeRadius || lanes.block(outline, math.Inf(1)) {
					continue
				}
				if since += stride; since >= spacing {
					since = 0
					g.DrawPost(b, shape.Flat(outline, at.Y-pipeRadius/2), ground, true)
					drawCollar(b.With(g.Materials.Metal()), at.Sub(way.Scale(strap)), at.Add(way.Scale(strap)))
				}
			}
		}
	}
}
