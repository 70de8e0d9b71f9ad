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
)

const (
	squareSide   = 24.0 // m of land that one node covers
	squaresASide = 12   // at most
	splashHeight = 0.45 // m over the sea to which rock is wet
)

// A drawing gathers pieces into meshes, one for each square of the land.
type drawing struct {
	*quarry
	crag, sod mesh.TiledMaterial
	moss      texture.RGB
	squares   map[int]*mesh.Builder
	triangles int
}

func newDrawing(q *quarry) *drawing {
	return &drawing{
		quarry: q, crag: kit.Renamed(q.Materials.Crag(), "crag"), sod: kit.Renamed(q.Materials.Sod(), "crag_turf"),
		moss: texture.Linear(q.Theme.Rocks.Moss), squares: map[int]*mesh.Builder{},
	}
}

// add draws the faces of a piece that are above the ground, unless it has been cut loose from the ground.
func (d *drawing) add(p piece) {
	if !slices.ContainsFunc(p.solid.Corners(), d.underground) {
		return
	}
	b := d.squareOf(p.anchor.Plan())
	for _, f := range p.solid {
		if d.buried(f) {
			continue
		}
		turfed := p.turfed && f.Normal.Y > 0.62
		pen, uv := b.With(d.crag), d.mapping(f.Normal, p.anchor)
		if turfed {
			pen = b.With(d.sod)
		}
		var first uint32
		for i, c := range f.Corners {
			colour := p.turf.Scale(0.7 + 0.25*f.Normal.Y)
			if !turfed {
				colour = d.colour(p, c, f.Normal)
			}
			switch last := pen.Tinted(colour).Vertex(c, f.Normal, uv(c)); i {
			case 0:
				first = last
			case 1:
			default:
				pen.Triangle(first, last-1, last)
			}
		}
		d.triangles += len(f.Corners) - 2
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

// buried reports whether a face is under the terrain, all round its rim and across its middle.
func (d *drawing) buried(f shape.Face) bool {
	const stride = 0.15 // m
	if slices.ContainsFunc(f.Corners, func(c geom.Vec3) bool { return !d.underground(c) }) {
		return false
	}
	middle := shape.Mean(f.Corners)
	for i, a := range f.Corners {
		for _, b := range [2]geom.Vec3{f.Corners[(i+1)%len(f.Corners)], middle} {
			steps := math.Ceil(a.Plan().Dist(b.Plan()) / stride)
			for k := 1.0; k <= steps; k++ {
				if !d.underground(a.Lerp(b, k/steps)) {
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

// colour darkens a corner that lies deep in a joint, under a ledge or in the surf, and mosses one that faces the sky.
func (d *drawing) colour(p piece, corner, normal geom.Vec3) texture.RGB {
	step := texture.Step
	damp := texture.Noise(d.seed, (corner.X+corner.Y)/64, (corner.Z-corner.Y)/64, 24, 24)
	mossy := d.Theme.Rocks.Mossiness
	c := p.colour.Mix(d.moss, min(2*mossy, 0.9)*step(0.9, 1.5, 0.75*normal.Y+damp+0.6*mossy-0.1))
	proud := (corner.Y - d.Terrain.HeightAt(corner.Plan())) * p.facing.Y
	c = c.Scale((0.62 + 0.38*step(-0.3, 0.22, proud)) * (1 + 0.1*normal.Y))
	if sea := d.Course.Sea; sea != nil {
		c = c.Scale(1 - 0.5*step(sea.Level+2*splashHeight, sea.Level, corner.Y))
	}
	return c
}

// nodes finishes the meshes. Worn rock is shaded round its bevels, and fresh rock keeps its edges.
func (d *drawing) nodes() (nodes []*mesh.Node) {
	for _, square := range slices.Sorted(maps.Keys(d.squares)) {
		b := d.squares[square]
		b.Smooth(1.15 - 0.8*d.Theme.Rocks.Angularity)
		nodes = append(nodes, kit.NodeOf(fmt.Sprintf("crag_%02d", len(nodes)+1), b)...)
	}
	kit.Recoloured(d.crag.Material, nodes)
	kit.Recoloured(d.sod.Material, nodes)
	return nodes
}
