package lighting

import (
	"image"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

const (
	finestCell = 0.6 // m
	// mostCells bounds a grid's time and memory. A large site has larger cells.
	mostCells = 300_000
	// gridMargin is the empty cells round a scene, in which its light fades to that of the open plain.
	gridMargin = 3
)

// A Grid is cubes in rows along X, which lie side by side along Z, in layers up Y.
type Grid struct {
	Origin geom.Vec3 `json:"origin"` // the middle of the first cell
	Cell   float64   `json:"cell"`   // m
	Size   [3]int    `json:"size"`   // along X, Y and Z
}

// gridRound returns a grid that holds all that keeps still, and whether there is any such thing.
func gridRound(nodes []*mesh.Node) (Grid, bool) {
	whole, local := emptyBounds(), map[*mesh.Mesh]mesh.Box{}
	EachMesh(nodes, 0, func(m *mesh.Mesh, world pose.Matrix, moves bool) {
		if moves {
			return
		}
		if _, known := local[m]; !known {
			local[m] = m.Box()
		}
		for _, corner := range local[m].Corners(world) {
			whole.include(corner)
		}
	})
	size := whole[1].Sub(whole[0])
	if !(size.Len() < math.MaxFloat32) {
		return Grid{}, false
	}
	for cell := finestCell; ; cell *= 1.05 {
		count := func(side float64) float64 { return math.Ceil(side/cell) + 1 + 2*gridMargin }
		if x, y, z := count(size.X), count(size.Y), count(size.Z); x*y*z <= mostCells {
			return Grid{whole[0].Sub(geom.Vec3{X: 1, Y: 1, Z: 1}.Scale(gridMargin * cell)), cell, [3]int{int(x), int(y), int(z)}}, true
		}
	}
}

// bounds is the least and the greatest corner of a box.
type bounds [2]geom.Vec3

func emptyBounds() bounds {
	far := geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	return bounds{far, far.Scale(-1)}
}

func (b *bounds) include(p geom.Vec3) {
	b[0] = geom.Vec3{X: min(b[0].X, p.X), Y: min(b[0].Y, p.Y), Z: min(b[0].Z, p.Z)}
	b[1] = geom.Vec3{X: max(b[1].X, p.X), Y: max(b[1].Y, p.Y), Z: max(b[1].Z, p.Z)}
}

func (g *Grid) cells() int { return g.Size[0] * g.Size[1] * g.Size[2] }

// index returns the cell nearest to a point.
func (g *Grid) index(p geom.Vec3) int {
	p = p.Sub(g.Origin).Scale(1 / g.Cell)
	along := func(x float64, axis int) int { return min(max(int(x+0.5), 0), g.Size[axis]-1) }
	return (along(p.Y, 1)*g.Size[2]+along(p.Z, 2))*g.Size[0] + along(p.X, 0)
}

// A voxel sums the surfaces in a cell. Each sum is weighted by area, in units of a cell's face.
type voxel struct {
	blocking float32     // how much light they stop
	area     float32     // of those that face upwards
	colour   texture.RGB // of those, as bounced light takes it
	sunward  float32     // how squarely those face the sun
}

// voxels is a scene as a coarse fog, through which light can be swept.
type voxels struct {
	Grid
	light   *Daylight
	all     []voxel
	emitted []texture.RGB // nil until something glows
}

// A deposit is what one mesh adds to some cells.
type deposit struct {
	cells   []int32
	voxels  []voxel
	emitted []texture.RGB // for those cells; it ends with the last that glows
}

func (v *voxels) add(d *deposit) {
	for k, i := range d.cells {
		cell, more := &v.all[i], &d.voxels[k]
		*cell = voxel{cell.blocking + more.blocking, cell.area + more.area, sum(cell.colour, more.colour), cell.sunward + more.sunward}
	}
	for k, light := range d.emitted {
		v.addGlow(int(d.cells[k]), light)
	}
}

func (v *voxels) addGlow(i int, light texture.RGB) {
	if v.emitted == nil {
		v.emitted = make([]texture.RGB, len(v.all))
	}
	v.emitted[i] = sum(v.emitted[i], light)
}

// A surveyor finds the deposits of meshes, one at a time.
type surveyor struct {
	Grid
	light    *Daylight
	finishes map[*mesh.Material]finish
	placed   []geom.Vec3 // the vertices of the part that is being added
	found    deposit
	slots    []int32 // for each cell, its place in that from 1, or 0
}

func (v *surveyor) depositOf(m *mesh.Mesh, world pose.Matrix) *deposit {
	for _, part := range m.Parts {
		v.addPart(part, world)
	}
	f := v.found
	for _, i := range f.cells {
		v.slots[i] = 0
	}
	v.found = deposit{f.cells[:0], f.voxels[:0], f.emitted[:0]}
	return &deposit{slices.Clone(f.cells), slices.Clone(f.voxels), slices.Clone(f.emitted)}
}

// slot returns a cell's place in the deposit.
func (v *surveyor) slot(i int) int {
	if v.slots[i] == 0 {
		v.found.cells, v.found.voxels = append(v.found.cells, int32(i)), append(v.found.voxels, voxel{})
		v.slots[i] = int32(len(v.found.cells))
	}
	return int(v.slots[i]) - 1
}

func (v *surveyor) addGlow(i int, light texture.RGB) {
	k := v.slot(i)
	for len(v.found.emitted) <= k {
		v.found.emitted = append(v.found.emitted, texture.RGB{})
	}
	v.found.emitted[k] = sum(v.found.emitted[k], light)
}

// A finish is a material's mean over its textures.
type finish struct {
	colour, glow texture.RGB
	cover        float32 // the share of it that is there
	opacity      float32
}

func (v *surveyor) finishOf(m *mesh.Material) finish {
	// A solid's skin is shared between two cells, and must stop light all the same. Leaves let some through.
	const solid, leaf = 1.5, 0.45
	f, known := v.finishes[m]
	if known {
		return f
	}
	colour, alpha := meanOf(m.Texture)
	glow, _ := meanOf(m.EmissiveMap)
	f = finish{colour: colour.Mul(texture.RGB(m.Colour[:3])), cover: 1, opacity: solid}
	f.glow = sum(m.Emissive, texture.RGB(m.NightGlow).Scale(float64(v.light.Dark))).Mul(glow)
	if m.Cutoff > 0 {
		f.cover = alpha
	}
	switch {
	case m.Blend:
		f.opacity, f.cover = 0, alpha*m.Colour[3]
	case m.DoubleSided:
		f.opacity = leaf
	}
	v.finishes[m] = f
	return f
}

// meanOf returns a texture's mean colour where it is opaque, and its mean alpha. No texture is white.
func meanOf(t *mesh.Texture) (colour texture.RGB, alpha float32) {
	if t == nil {
		return texture.Grey(1), 1
	}
	// A Fibonacci lattice keeps out of step with any pattern.
	const probes, stride = 377, 233
	size := t.Image.Rect.Size()
	for i := range probes {
		at := t.Image.Rect.Min.Add(image.Pt(i*size.X/probes, i*stride%probes*size.Y/probes))
		texel := t.Image.NRGBAAt(at.X, at.Y)
		share := float32(texel.A) / (math.MaxUint8 * probes)
		texel.A = math.MaxUint8
		colour, alpha = sum(colour, texture.Linear(texel).Scale(float64(share))), alpha+share
	}
	return colour.Scale(1 / max(float64(alpha), 1e-6)), alpha
}

func (v *surveyor) addPart(part *mesh.Part, world pose.Matrix) {
	f := v.finishOf(part.Material)
	v.placed = v.placed[:0]
	for _, p := range part.Positions {
		v.placed = append(v.placed, world.Point(mesh.Widen(p)))
	}
	for i := 0; i+2 < len(part.Indices); i += 3 {
		tinted, first := f, part.Indices[i]
		if part.VertexColours != nil {
			tinted.colour = f.colour.Mul(part.VertexColours[first])
		}
		v.addTriangle(v.placed[first], v.placed[part.Indices[i+1]], v.placed[part.Indices[i+2]], &tinted)
	}
}

// addTriangle halves a triangle's longest side until it is no longer than a cell, and adds each piece at its middle.
func (v *surveyor) addTriangle(a, b, c geom.Vec3, f *finish) {
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	switch p, q, r := ab.Dot(ab), bc.Dot(bc), ca.Dot(ca); {
	case !(max(p, q, r) > v.Cell*v.Cell):
		v.addPiece(a.Add(b).Add(c).Scale(1.0/3), ab.Cross(bc).Scale(float64(f.cover)/(2*v.Cell*v.Cell)), f)
		return
	case q >= p && q >= r:
		a, b, c = b, c, a
	case r >= p:
		a, b, c = c, a, b
	}
	middle := a.Lerp(b, 0.5)
	v.addTriangle(a, middle, c, f)
	v.addTriangle(middle, b, c, f)
}

// addPiece adds a small surface, whose normal is as long as its area.
func (v *surveyor) addPiece(at, normal geom.Vec3, f *finish) {
	k, area := v.slot(v.index(at)), normal.Len()
	cell := &v.found.voxels[k]
	cell.blocking += float32(area) * f.opacity
	if normal.Y > 0 && f.opacity > 0 {
		cell.area += float32(area)
		cell.colour = sum(cell.colour, f.colour.Scale(area))
		cell.sunward += float32(max(normal.Dot(v.light.Towards), 0))
	}
	if f.glow != (texture.RGB{}) {
		v.emit(at, f.glow.Scale(area), v.addGlow)
	}
}

// emit shares some light between the eight cells round a point, so that a glowing line shows no steps.
func (g *Grid) emit(at geom.Vec3, light texture.RGB, add func(cell int, light texture.RGB)) {
	p := at.Sub(g.Origin).Scale(1 / g.Cell)
	first := geom.Vec3{X: math.Floor(p.X), Y: math.Floor(p.Y), Z: math.Floor(p.Z)}
	for k := range 8 {
		corner := first.Add(geom.Vec3{X: float64(k & 1), Y: float64(k >> 1 & 1), Z: float64(k >> 2)})
		off, i := p.Sub(corner), g.index(g.Origin.Add(corner.Scale(g.Cell)))
		add(i, light.Scale((1-math.Abs(off.X))*(1-math.Abs(off.Y))*(1-math.Abs(off.Z))))
	}
}
