package rock

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	squareSide   = 24.0 // m of land that one node covers
	squaresASide = 12   // at most
	splashHeight = 0.45 // m over the sea to which rock is wet
	snowDrift    = 4.0  // m over which the snow line wanders
	// The least upward part of the normal of a face that holds snow on a summit, and turf.
	snowLie, turfLie = 0.2, 0.62
)

// A drawing gathers pieces into meshes, one for each square of the land.
type drawing struct {
	*quarry
	crags      [2]mesh.TiledMaterial
	sod        mesh.TiledMaterial
	moss, soil texture.RGB
	squares    map[int]*mesh.Builder
	triangles  int
	// The bare faces of pieces wait until all that might hide them are known.
	pieces []drawnPiece
}

// newDrawing returns an empty drawing whose materials have a name.
func newDrawing(q *quarry, name string) *drawing {
	return &drawing{
		quarry: q, crags: q.Materials.Crags(name), sod: kit.Renamed(q.Materials.Sod(), name+"_turf"),
		moss: texture.Linear(q.Theme.Rocks.Moss).Scale(0.7), soil: texture.Linear(q.Theme.Ground.Litter),
		squares: map[int]*mesh.Builder{},
	}
}

// add draws the faces of a piece that are above the ground, unless it has been cut loose from the ground.
func (d *drawing) add(p piece) {
	if !slices.ContainsFunc(p.solid.Corners(), d.underground) {
		return
	}
	b, snow := d.squareOf(p.anchor.Plan()), d.cover.Snow(p.anchor.Y+snowDrift*(d.dampAt(p.anchor)-0.5))
	drawn := drawnPiece{piece: p, square: b}
	for _, f := range p.solid {
		if d.buried(f) {
			continue
		}
		d.triangles += len(f.Corners) - 2 // snow is not counted, so that winter takes no block away
		crag := d.CragAt(p.anchor.Plan())
		if snow > 0 && f.Normal.Y > turfLie-(turfLie-snowLie)*min(1.5*snow, 1) || d.snowedOn(f) {
			d.drawSnow(b, f, crag == 0)
			continue
		}
		drawn.bare = append(drawn.bare, f)
		if f.Normal.Y > d.coverLie() && p.turfed {
			d.triangles += d.drawTurf(b, f, p.turf.Scale(0.8+0.2*f.Normal.Y), func(c geom.Vec3) bool { return !d.underground(c) })
		}
	}
	d.pieces = append(d.pieces, drawn)
}

// coverLie returns the least upward part of the normal of a face that holds the ground's cover. Sand slides off sooner than turf.
func (d *drawing) coverLie() float64 {
	const sandLie = 0.92
	if d.Theme.Ground.Cover == theme.Sand {
		return sandLie
	}
	return turfLie
}

func (d *drawing) drawBare(pen mesh.Pen, p piece, f shape.Face, colour func(p piece, corner, normal geom.Vec3) texture.RGB) {
	uv := d.mapping(f.Normal, p.anchor)
	for i, c := range f.Corners {
		if last := pen.Tinted(colour(p, c, f.Normal)).Vertex(c, f.Normal, uv(c)); i >= 2 {
			pen.Triangle(last-uint32(i), last-1, last)
		}
	}
}

func (d *drawing) squareOf(p geom.Vec2) *mesh.Builder {
	land := d.Course.Ground.Bounds()
	at := p.Sub(land.Min).Scale(1 / max(squareSide, land.Size().X/squaresASide, land.Size().Z/squaresASide))
	square := int(at.Z)*(squaresASide+1) + int(at.X)
	if d.squares[square] == nil {
		d.squares[square] = &mesh.Builder{}
	}
	return d.squares[square]
}

func (d *drawing) underground(p geom.Vec3) bool { return p.Y < d.Terrain.HeightAt(p.Plan())-0.02 }

func (d *drawing) buried(f shape.Face) bool { return allOver(f, d.underground) }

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
	proud := (corner.Y - d.Terrain.HeightAt(corner.Plan())) * p.facing.Y
	c = c.Mix(d.soil, 0.6*step(0.1, -0.15, proud)*step(0.5, 0.85, p.facing.Y))
	c = c.Scale((0.56 + 0.44*step(-0.3, 0.25, proud)) * (1 + 0.1*normal.Y))
	if sea := d.Course.Sea; sea != nil {
		c = c.Scale(1 - 0.5*step(sea.Level+2*splashHeight, sea.Level, corner.Y))
	}
	return c
}

// nodes finishes the meshes. Worn rock is shaded round its bevels, and fresh rock keeps its edges.
func (d *drawing) nodes() (nodes []*mesh.Node) {
	d.drawExposed()
	for _, square := range slices.Sorted(maps.Keys(d.squares)) {
		b := d.squares[square]
		b.Smooth(d.creaseAngle())
		nodes = append(nodes, kit.NodeOf(fmt.Sprintf("crag_%02d", len(nodes)+1), b)...)
	}
	for _, m := range []mesh.TiledMaterial{d.crags[0], d.crags[1], d.sod} {
		kit.Recoloured(m.Material, nodes)
	}
	return nodes
}
