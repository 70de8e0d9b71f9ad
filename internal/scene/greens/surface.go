package greens

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	basinDepth  = dimension.CupDepth // m, of a cup, a pit or a pool
	soffitDepth = deckDepth - 0.004  // m; the underside of a green is not quite flush with that of its rails
	waterDepth  = 0.022              // m from a pool's brim down to its water
)

// floorOffset returns the height, zero or less, of a surface's opaque floor over its tile.
func floorOffset(s hole.Surface) float64 {
	switch s {
	case hole.Sand, hole.Gravel:
		return -0.012
	case hole.Ice:
		return -0.03
	case hole.Water, hole.Pit:
		return -basinDepth
	default:
		return 0
	}
}

// A patch is a tile, or a part of one.
type patch struct {
	shape.Facet
	tile     *hole.Tile
	stripes  *mowing
	stitched bool // it has corners in the middle of its edges
}

func (g *green) drawSurfaces(b *mesh.Builder) {
	var patches []patch
	stripes := g.mow()
	soffits := !g.Compact || g.showsUnderside()
	for i := range g.Tiles {
		t := &g.Tiles[i]
		for _, f := range stripes[t].wedges(t.Vertices) {
			patches = append(patches, patch{Facet: f, tile: t, stripes: stripes[t]})
		}
		if soffits {
			b.With(g.Materials.Planks()).Polygon(shape.Facet(t.Vertices).Raised(-soffitDepth).Reversed()...)
		}
		g.drawBanks(b, t)
	}
	patches = g.cutOut(patches, g.Cup, cupLip)
	for _, p := range g.pipes() {
		patches = g.cutOut(patches, p.mouth, p.radius)
	}
	for _, p := range patches {
		g.drawPatch(b, p)
	}
	g.drawCollars(b, hole.Water, g.Materials.Stone)
	g.drawCollars(b, hole.Pit, g.Materials.Stone)
	g.drawCollars(b, hole.Sand, g.Materials.Rough)
	g.drawRough(b)
	g.drawStones(b)
	g.drawMarks(b)
}

func (g *green) drawPatch(b *mesh.Builder, p patch) {
	const steep = 0.6 // the least Y of a normal at which stripes laid in plan are not seen to stretch
	normal := p.tile.Normal()
	down := shape.At(1, 0, 0).Cross(normal).Unit()
	right := normal.Cross(down)
	uv := func(v geom.Vec3) mesh.UV { return mesh.UV{U: v.Dot(right), V: v.Dot(down)} }
	floor := floorOffset(p.tile.Surface)
	switch p.tile.Surface {
	case hole.Rough:
		p.draw(b.With(g.Materials.Rough()), floor, uv)
	case hole.Sand:
		p.draw(b.With(g.Materials.Sand()), floor, uv)
	case hole.Gravel:
		p.draw(b.With(g.Materials.Gravel()), floor, uv)
	case hole.Ice:
		p.draw(b.With(g.Materials.IceBed()), floor, uv)
		p.draw(b.With(g.Materials.Ice()), 0, uv)
	case hole.Water:
		p.draw(b.With(g.Materials.Gravel()).Shaded(0.55), floor, uv)
		p.draw(b.With(g.Materials.Water()), -waterDepth, uv)
	case hole.Pit:
		p.draw(b.With(g.Materials.Dark()), floor, uv)
	case hole.Transporter:
		p.draw(b.With(g.Materials.Mat()), floor, uv)
	default:
		if normal.Y > steep {
			uv = p.stripes.uv
		}
		p.draw(b.With(g.Materials.Felt()), floor, uv)
	}
}

// drawBanks closes the sides of a sunken tile, up to whatever lies next to it.
func (g *green) drawBanks(b *mesh.Builder, t *hole.Tile) {
	floor := floorOffset(t.Surface)
	for i := range t.Vertices {
		e := tileEdge{t, i}
		from, to := e.ends()
		next, brim := g.across(e), 0.0
		if next != nil {
			brim = floorOffset(next.Surface)
		}
		switch {
		case brim <= floor:
		case t.Surface == hole.Pit:
			g.drawPitSide(b, e, brim)
		case next == nil: // the rail goes deep enough
		case t.Surface == hole.Sand || t.Surface == hole.Gravel:
			b.With(g.Materials.Rough()).Wall(to.Add(shape.At(0, brim, 0)), from.Add(shape.At(0, brim, 0)), to.Y+floor, from.Y+floor, 0)
		default:
			b.With(g.Materials.Stone()).Wall(to.Add(shape.At(0, brim, 0)), from.Add(shape.At(0, brim, 0)), to.Y+floor, from.Y+floor, 0)
		}
	}
}

// drawPitSide lines a pit with stone that fades to black, since there is no room to dig it deep.
func (g *green) drawPitSide(b *mesh.Builder, e tileEdge, brim float64) {
	const proud = 0.003 // m in front of a rail
	from, to := e.ends()
	in := e.direction().Left().At(0)
	if g.across(e) == nil {
		from, to = from.Add(in.Scale(proud)), to.Add(in.Scale(proud))
	}
	pen := b.With(g.Materials.Stone())
	corner := func(p geom.Vec3, y, shade float64) uint32 {
		return pen.Shaded(shade).Vertex(p.Add(shape.At(0, y, 0)), in, mesh.UV{U: p.Dist(to), V: -y})
	}
	pen.Quad(corner(to, brim, 0.45), corner(to, -basinDepth, 0), corner(from, -basinDepth, 0), corner(from, brim, 0.45))
}

// drawCollars lays a narrow border on the felt round each area of a surface.
func (g *green) drawCollars(b *mesh.Builder, s hole.Surface, material kit.LazyMaterial) {
	const width, proud = 0.035, 0.006 // m
	for _, loop := range g.outlines(func(t *hole.Tile) bool { return t.Surface == s }) {
		lengths, felted := make([]railLength, len(loop)), make([]bool, len(loop))
		for i, e := range loop {
			from, to := e.ends()
			next := g.across(e)
			felted[i] = next != nil && next.Surface == hole.Grass
			lengths[i] = railLength{tile: e.tile, along: e.direction(), start: newSection(from, e.direction(), width), end: newSection(to, e.direction(), width)}
		}
		for i := range lengths {
			if next := (i + 1) % len(loop); felted[i] && felted[next] {
				mitre(&lengths[i], &lengths[next])
			}
		}
		untangle(lengths)
		run := 0.0
		for i, r := range lengths {
			if !felted[i] || r.outline().Dist(g.Cup.Plan()) < cupLip {
				continue
			}
			profile := func(s railSection) shape.Facet {
				outer := s.outer.At(g.across(loop[i]).HeightAt(s.outer))
				return shape.Facet{outer.Sub(shape.At(0, proud, 0)), s.foot, s.foot.Add(shape.At(0, proud, 0)), outer.Add(shape.At(0, proud, 0))}
			}
			pen, from, to := b.With(material()), profile(r.start), profile(r.end)
			shape.SweepSegment(pen, from, to, r.start.foot, r.end.foot, run)
			run += r.start.foot.Dist(r.end.foot)
			if !felted[(i+len(loop)-1)%len(loop)] || !felted[(i+1)%len(loop)] {
				pen.Polygon(from.Reversed()...)
				pen.Polygon(to...)
			}
		}
	}
}

// scatter calls place at random points of a surface, so many to the m² but no more than most in all.
// It leaves the cup and the tee clear.
func (g *green) scatter(s hole.Surface, density, most float64, place func(p geom.Vec3, random *rand.Rand)) {
	const aside = 0.1 // m
	var triangles []shape.Facet
	area := 0.0
	for _, t := range g.Tiles {
		for i := 2; t.Surface == s && i < len(t.Vertices); i++ {
			f := shape.Facet{t.Vertices[0], t.Vertices[i-1], t.Vertices[i]}
			triangles, area = append(triangles, f), area+geom.Plan(f).Area()
		}
	}
	random := rng.New(uint64(g.Course.Seed), string(s), g.first)
	for _, f := range triangles {
		for range int(geom.Plan(f).Area()*min(density, most/area) + random.Float64()) {
			p := f[0].Lerp(f[1].Lerp(f[2], random.Float64()), math.Sqrt(random.Float64()))
			if p.Dist(g.Cup) > aside && p.Dist(g.Tee) > aside {
				place(p.Add(shape.At(0, floorOffset(s), 0)), random)
			}
		}
	}
}

func (g *green) drawRough(b *mesh.Builder) {
	density, most := 900.0, 2500.0
	if g.Compact {
		density, most = density/2, most/2
	}
	g.scatter(hole.Rough, density, most, func(p geom.Vec3, random *rand.Rand) {
		drawBlade(b.With(g.Materials.Blades()), p, geom.Vec2{X: 0.006 + 0.004*random.Float64()}.Rotate(2*math.Pi*random.Float64()), random)
	})
}

// drawBlade grows a blade of grass whose root spreads to each side of a point. It leans to the left of that side.
func drawBlade(pen mesh.Pen, p geom.Vec3, side geom.Vec2, random *rand.Rand) {
	tip := p.Add(side.Left().Scale(0.5 + 2*random.Float64()).At(0.04 + 0.035*random.Float64()))
	// Blades are lit much as the turf is, or they would glitter.
	normal, shade := side.Left().Unit().Scale(-0.5).At(1), 0.65+0.35*random.Float64()
	root := pen.Shaded(0.45 * shade)
	pen.Triangle(root.Vertex(p.Sub(side.At(0)), normal, mesh.UV{}), root.Vertex(p.Add(side.At(0)), normal, mesh.UV{}), pen.Shaded(shade).Vertex(tip, normal, mesh.UV{}))
}

func (g *green) drawStones(b *mesh.Builder) {
	const density, most, sides = 90, 300, 5
	g.scatter(hole.Gravel, density, most, func(p geom.Vec3, random *rand.Rand) {
		pen := b.With(g.Materials.Paint()).Tinted(kit.PebbleColour(random.Float64()))
		radius := 0.011 + 0.012*random.Float64()
		top := pen.Vertex(p.Add(shape.At(0, 0.7*radius, 0)), shape.At(0, 1, 0), mesh.UV{})
		for _, out := range shape.Regular(geom.Vec2{}, radius, sides, 2*math.Pi*random.Float64()) {
			pen.Vertex(p.Add(out.Scale(0.8+0.5*random.Float64()).At(-0.002)), out.At(radius), mesh.UV{})
		}
		for i := range uint32(sides) {
			pen.Triangle(top, top+1+i, top+1+(i+1)%sides)
		}
	})
}

func (p patch) draw(pen mesh.Pen, lift float64, uv func(geom.Vec3) mesh.UV) {
	corners := p.Raised(lift)
	if p.stitched {
		corners = corners.CentreFan()
	}
	pen.Mapped(uv, corners...)
}
