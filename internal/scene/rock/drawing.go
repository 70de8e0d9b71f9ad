package rock

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	squareSide   = 24.0 // m of land that one node covers
	squaresASide = 12   // at most
	buriedReach  = 2.0  // m that the faces of a piece may run on under the ground, past those that are drawn
	splashHeight = 0.45 // m over the sea to which rock is wet
	snowDrift    = 4.0  // m over which the snow line wanders
	// The least upward part of the normal of a face that holds snow on a summit, and turf.
	snowLie, turfLie = 0.2, 0.62
)

// A drawing has the materials in which pieces are drawn.
type drawing struct {
	*quarry
	crags      [2]kit.Tintable
	sod        kit.Tintable
	moss, soil texture.RGB
}

// newDrawing returns a drawing whose materials have a name. They are grey as yet, and their pens take colours as they are.
func newDrawing(q *quarry, name string) *drawing {
	crags := q.Materials.Crags(name)
	return &drawing{
		quarry: q, crags: [2]kit.Tintable{{TiledMaterial: crags[0]}, {TiledMaterial: crags[1]}}, sod: kit.Tintable{TiledMaterial: kit.Renamed(q.Materials.Sod(), name+"_turf")},
		moss: texture.Linear(q.Theme.Rocks.Moss).Scale(0.7), soil: texture.Linear(q.Theme.Ground.Litter),
	}
}

// A shownPiece is one that has been cut to fit its place.
type shownPiece struct {
	piece
	bounds geom.Rect
	faces  []shape.Face // those that are above the ground
}

// show cuts a piece back. It returns none if that cuts it loose from the ground, or if it is beyond the budget.
func (q *quarry) show(p piece) []*shownPiece {
	if q.fromPlay(p.anchor) > q.limits.blocks {
		return nil
	}
	p.solid = q.trim(p.solid, p.anchor)
	corners := p.solid.Corners()
	if !slices.ContainsFunc(corners, q.underground) {
		return nil
	}
	return []*shownPiece{{p, geom.Bounds(geom.Plan(corners)...), slices.DeleteFunc(slices.Clone(p.solid), q.buried)}}
}

// draw returns a node for each square of the land that holds any of some pieces. It is named by its place.
func (q *quarry) draw(pieces []*shownPiece) []*mesh.Node {
	if len(pieces) == 0 {
		return nil
	}
	d, squares := q.cliffDrawing(), q.Terrain.Mesh.Squares(squareSide, squaresASide)
	own, nodes := make([][]*shownPiece, squares.Count()), make([][]*mesh.Node, squares.Count())
	for _, p := range pieces {
		own[squares.Of(p.anchor.Plan())] = append(own[squares.Of(p.anchor.Plan())], p)
	}
	parallel.Each(len(own), func(i int) {
		if own[i] == nil {
			return
		}
		area := geom.Bounds()
		for _, p := range own[i] {
			area = area.Union(p.bounds)
		}
		round := slices.DeleteFunc(slices.Clone(pieces), func(p *shownPiece) bool { return !p.bounds.Overlaps(area) })
		nodes[i] = q.ReuseNode(pieceKey{kind: "crag", square: i}, round, kit.Meshed, buriedReach, func() []*mesh.Node {
			var b mesh.Builder
			d.drawExposed(&b, own[i], round)
			// Worn rock is shaded round its bevels, and fresh rock keeps its edges.
			b.Smooth(d.creaseAngle())
			return kit.NodeOf(fmt.Sprintf("crag_%02d", i+1), &b)
		})
	})
	return slices.Concat(nodes...)
}

// cliffDrawing returns a drawing whose materials have about the brightest colours that the land's rock and its turf can.
func (q *quarry) cliffDrawing() *drawing {
	d := newDrawing(q, "crag")
	const lit = 1.1 // of its colour, that a face which looks up has
	rock := q.strata.light
	for _, other := range append([]texture.RGB{d.moss}, q.strata.seams...) {
		rock = rock.Max(q.strata.light.Mix(other, 0.5))
	}
	materials := kit.Shared(q.Builder, pieceKey{kind: "materials"}, func() [3]kit.Tintable {
		return [3]kit.Tintable{
			kit.Brightened(d.crags[0].TiledMaterial, rock.Scale(lit)), kit.Brightened(d.crags[1].TiledMaterial, rock.Scale(lit)),
			kit.Brightened(d.sod.TiledMaterial, q.cover.BrightestTurf()),
		}
	})
	d.crags, d.sod = [2]kit.Tintable(materials[:]), materials[2]
	return d
}

// drawCover draws the snow and the turf on a piece, and returns the faces that have no snow.
func (d *drawing) drawCover(b *mesh.Builder, p *shownPiece) (bare []shape.Face) {
	snow, near := d.cover.Snow(p.anchor.Y+snowDrift*(d.dampAt(p.anchor)-0.5)), d.CragAt(p.anchor.Plan()) == 0
	for _, f := range p.faces {
		if snow > 0 && f.Normal.Y > turfLie-(turfLie-snowLie)*min(1.5*snow, 1) || d.snowedOn(f) {
			d.drawSnow(b, f, near)
			continue
		}
		bare = append(bare, f)
		if f.Normal.Y > d.coverLie() && p.turfed {
			d.drawTurf(b, f, p.turf.Scale(0.8+0.2*f.Normal.Y), func(c geom.Vec3) bool { return !d.underground(c) })
		}
	}
	return bare
}

// coverLie returns the least upward part of the normal of a face that holds the ground's cover. Sand slides off sooner than turf.
func (d *drawing) coverLie() float64 {
	const sandLie = 0.92
	if d.Theme.Ground.Cover == theme.Sand {
		return sandLie
	}
	return turfLie
}

func (d *drawing) drawBare(b *mesh.Builder, m kit.Tintable, p piece, f shape.Face, colour func(p piece, corner, normal geom.Vec3) texture.RGB) {
	pen, uv := b.With(m.TiledMaterial), d.mapping(f.Normal, p.anchor)
	for i, c := range f.Corners {
		if last := pen.Tinted(m.Tint(colour(p, c, f.Normal))).Vertex(c, f.Normal, uv(c)); i >= 2 {
			pen.Triangle(last-uint32(i), last-1, last)
		}
	}
}

func (q *quarry) underground(p geom.Vec3) bool { return p.Y < q.Terrain.Mesh.At(p.Plan())-0.02 }

func (q *quarry) buried(f shape.Face) bool { return allOver(f, q.underground) }

// allOver reports whether something holds all round a face's rim and across its middle.
func allOver(f shape.Face, holds func(geom.Vec3) bool) bool {
	const stride = 0.15 // m
	if slices.ContainsFunc(f.Corners, func(c geom.Vec3) bool { return !holds(c) }) {
		return false
	}
	middle := shape.Mean(f.Corners)
	for i, a := range f.Corners {
		for _, b := range [2]geom.Vec3{f.Corners[(i+1)%len(f.Corners)], middle} {
			steps := math.Ceil(a.Plan().Dist(b.Plan()) / stride)
			for k := 1.0; k <= steps; k++ {
				if !holds(a.Lerp(b, k/steps)) {
					return false
				}
			}
		}
	}
	return true
}

// mapping lays the texture flat on a face, with its laminae along the beds. On the upright faces of a
// piece they are at the same heights as on its neighbours'.
func (d *drawing) mapping(normal, anchor geom.Vec3) func(geom.Vec3) mesh.UV {
	right := d.strata.up().Cross(normal)
	if right.Len() < 0.01 {
		right = geom.Vec3{Z: 1}.Cross(normal)
	}
	right = right.Unit()
	down, level := right.Cross(normal), d.strata.level(anchor)
	return func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.Dot(right), V: p.Sub(anchor).Dot(down) - level} }
}

// dampAt returns noise from 0 to 1, in patches a few metres across.
func (d *drawing) dampAt(p geom.Vec3) float64 {
	const period, patches = 64, 24
	return texture.Noise(d.seed, (p.X+p.Y)/period, (p.Z-p.Y)/period, patches, patches)
}

// mossed returns the colour of a piece at a corner, with moss where that is damp and faces the sky.
func (d *drawing) mossed(p piece, corner, normal geom.Vec3) texture.RGB {
	damp, mossy := d.dampAt(corner), d.Theme.Rocks.Mossiness
	return p.colour.Mix(d.moss, min(1.6*mossy, 0.85)*texture.Step(0.95, 1.5, 0.55*normal.Y+1.2*damp+0.6*mossy-0.15))
}

// colour darkens a corner that lies deep in a joint, under a ledge or in the surf, and soils one that is in the ground.
func (d *drawing) colour(p piece, corner, normal geom.Vec3) texture.RGB {
	step, c := texture.Step, d.mossed(p, corner, normal)
	proud := (corner.Y - d.Terrain.Mesh.At(corner.Plan())) * p.facing.Y
	c = c.Mix(d.soil, 0.6*step(0.1, -0.15, proud)*step(0.5, 0.85, p.facing.Y))
	c = c.Scale((0.56 + 0.44*step(-0.3, 0.25, proud)) * (1 + 0.1*normal.Y))
	if sea := d.Course.Sea; sea != nil {
		c = c.Scale(1 - 0.5*step(sea.Level+2*splashHeight, sea.Level, corner.Y))
	}
	return c
}
