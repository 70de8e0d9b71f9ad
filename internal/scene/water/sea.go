package water

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

const (
	seaCells    = 24       // along each side of the ground
	deepest     = 3.0      // m of water that hide the bed
	shelfWidth  = 16.0     // m inside the ground's edge, over which an open sea turns deep whatever its bed does
	swellSpan   = 9.0      // m that one repeat of the waves covers
	swellSpeed  = 0.45     // m/s
	seaDistance = 20_000.0 // m to which the open sea is drawn
)

// A seascape is the sea over a scene's ground. Its colour map is a square that holds the ground.
type seascape struct {
	*kit.Builder
	level, side  float64
	bounds       geom.Rect
	lagoon, deep texture.RGB
	material     *mesh.Material // of the deep
	span         float64        // m to a unit of UV
	glow         [3]float32     // of the shallows
	open         bool           // it covers the plain too
}

func newSeascape(b *kit.Builder) *seascape {
	bounds, level := b.Course.Ground.Bounds(), b.Course.Sea.Level
	s := &seascape{
		Builder: b, level: level, bounds: bounds, side: max(bounds.Size().X, bounds.Size().Z),
		open:   float64(b.Course.Ground.Heights[0]) < level,
		lagoon: texture.Linear(b.Theme.Water.Colour), deep: texture.Linear(b.Theme.Water.Bed).Mix(texture.RGB{0.002, 0.055, 0.2}, 0.75),
	}
	if mean, own := kit.OwnColour(b.Theme, ownName); own {
		s.lagoon, s.deep = mean, mean.Scale(0.6)
	}
	s.material = s.deepMaterial()
	s.span = restyled(b, s.material, s.side)
	if !hasOwnMaps(b) {
		// An even glow out to the horizon would outshine the night sky, so the deep is left dark.
		s.glow, s.material.Emissive = s.material.Emissive, [3]float32{}
	}
	return s
}

// sea returns the water over the ground: translucent shallows, the opaque deep, and surf.
func sea(b *kit.Builder) []*mesh.Node {
	if b.Course.Sea == nil || float64(slices.Min(b.Course.Ground.Heights)) >= b.Course.Sea.Level {
		return nil
	}
	s := newSeascape(b)
	open := kit.Reuse(b, key{kind: "sea"}, s.bedDigest(), 0, func() (*mesh.Mesh, geom.Rect) { return s.openWater(), geom.Rect{} })
	shore := s.shore()
	return b.ReuseNode(key{kind: "surf"}, []any{open, shore}, 0, 0, func() []*mesh.Node {
		var model mesh.Builder
		if open != nil {
			model.Add(open, geom.Vec3{}, 0, 1)
		}
		s.surf(&model, shore)
		return kit.NodeOf("sea", &model)
	})
}

var bedSeed = maphash.MakeSeed()

// bedDigest returns a hash of the ground's samples that are under the sea, and of those round them.
func (s *seascape) bedDigest() uint64 {
	g, level := s.Course.Ground, float32(s.level)+0.001 // m, for rounding
	if !s.Piecewise {
		return 0
	}
	heights := make([]byte, 0, 8*len(g.Heights))
	for i, h := range g.Heights {
		drowned := h < level
		for _, step := range [...]int{1, g.Cols - 1, g.Cols, g.Cols + 1} {
			drowned = drowned || g.Heights[max(i-step, 0)] < level || g.Heights[min(i+step, len(g.Heights)-1)] < level
		}
		if drowned {
			heights = binary.LittleEndian.AppendUint64(heights, uint64(i)<<32|uint64(math.Float32bits(h)))
		}
	}
	return maphash.Bytes(bedSeed, heights)
}

// openWater returns the shallows, the deep and its sides.
func (s *seascape) openWater() *mesh.Mesh {
	b, deep := s.Builder, s.material
	shallow, side := *deep, pixels(b, 512)
	shallow.Name, shallow.Blend, shallow.Colour = "sea_shallows", true, texture.Grey(1).Alpha(1)
	shallow.Texture = &mesh.Texture{Name: "sea_shallows", Clamp: true, Image: texture.PaintTranslucent(side, side, func(u, v float64) (texture.RGB, float64) {
		return s.colour(s.depth(s.bounds.Min.Add(geom.Vec2{X: u, Z: v}.Scale(s.side))))
	})}
	if s.glow != [3]float32{} {
		shallow.Emissive, shallow.EmissiveMap = s.glow, s.glowMap(side/2)
	}
	var model mesh.Builder
	for i := range seaCells * seaCells {
		col, row := i%seaCells, i/seaCells
		cell := geom.Rect{Min: s.corner(col, row), Max: s.corner(col+1, row+1)}
		material := deep
		least, most := s.depths(cell.Grow(2 * s.side / float64(side)))
		if least < deepest && !hasOwnMaps(b) { // an artist's tiling images can't share UVs with the map of depth
			material = &shallow
		}
		if most > 0 {
			s.face(model.Pen(material), cell.Min, s.corner(col, row+1), cell.Max, s.corner(col+1, row))
		}
	}
	s.sides(model.Pen(deep))
	return model.Mesh("sea")
}

// glowMap returns a mask of some pixels a side, which fades from the shore to nothing in the deep.
func (s *seascape) glowMap(side int) *mesh.Texture {
	return &mesh.Texture{Name: "sea_glow", Clamp: true, Image: texture.Paint(side, side, func(u, v float64) texture.RGB {
		left := 1 - texture.Clamp(s.depth(s.bounds.Min.Add(geom.Vec2{X: u, Z: v}.Scale(s.side)))/deepest)
		return texture.Grey(left * left)
	})}
}

// OpenSea returns the sea from the edge of the ground to the horizon, and its colour. The course must have a sea.
func OpenSea(b *kit.Builder) ([]*mesh.Node, texture.RGB) {
	const rings = 4
	s := newSeascape(b)
	var model mesh.Builder
	pen, rim, centre := model.Pen(s.material), s.rim(), s.bounds.Centre()
	growth := math.Sqrt(math.Sqrt(max(seaDistance/(s.bounds.Size().Len()/2), 2)))
	for range rings {
		outer := make(geom.Polygon, len(rim))
		for i, p := range rim {
			outer[i] = centre.Lerp(p, growth)
		}
		for i := range rim {
			s.face(pen, rim[i], outer[i], outer.Edge(i).B, rim.Edge(i).B)
		}
		rim = outer
	}
	colour, _ := s.colour(deepest)
	return kit.NodeOf("open_sea", &model), colour
}

func (s *seascape) deepMaterial() *mesh.Material {
	colour, _ := s.colour(deepest)
	waves := kit.Shared(s.Builder, key{kind: "waves"}, func() *mesh.Texture { return ripples("sea_waves", pixels(s.Builder, 256), 1.7) })
	speed := float32(swellSpeed / s.side)
	return &mesh.Material{
		Name: "sea", Colour: colour.Alpha(1), Roughness: 0.44, Flow: [2]float32{0.6 * speed, 0.8 * speed},
		NormalMap: waves, NormalRepeat: float32(s.side / swellSpan),
	}
}

// colour returns that of water of a depth, and its opacity. The deep is the theme's bed, turned to blue
// as red and then green are absorbed.
func (s *seascape) colour(depth float64) (texture.RGB, float64) {
	lagoon, deep, t := s.lagoon, s.deep, texture.Clamp(depth/deepest)
	return texture.Ramp(t, lagoon.Mix(white(), 0.2), lagoon, lagoon.Mix(deep, 0.55), lagoon.Mix(deep, 0.9), deep), 1 - (1-t)*(1-t)*(1-t)*(0.92-0.2*texture.Step(0, 0.08, t))
}

// depth returns how deep the sea looks at a point. It is negative on land.
func (s *seascape) depth(p geom.Vec2) float64 {
	depth := s.level - s.Course.Ground.At(p)
	if !s.open || depth <= 0 {
		return depth
	}
	// Shallows that reached the edge of the ground would show it. The corners are rounded off.
	inside := func(from, x, to float64) float64 { return texture.Step(1, shelfWidth, min(x-from, to-x)) }
	b := s.Bounds
	shelf := inside(b.Min.X, p.X, b.Max.X) * inside(b.Min.Z, p.Z, b.Max.Z)
	return depth + deepest*(1-shelf)
}

// depths returns the least and the greatest depth in an area.
func (s *seascape) depths(area geom.Rect) (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	step := max(s.Course.Ground.Cell, s.side/512)
	for z := area.Min.Z; z < area.Max.Z+step; z += step {
		for x := area.Min.X; x < area.Max.X+step; x += step {
			depth := s.depth(geom.Vec2{X: x, Z: z})
			least, most = min(least, depth), max(most, depth)
		}
	}
	return least, most
}

func (s *seascape) corner(col, row int) geom.Vec2 {
	size := s.bounds.Size()
	return s.bounds.Min.Add(geom.Vec2{X: size.X * float64(col) / seaCells, Z: size.Z * float64(row) / seaCells})
}

// rim returns the corners of the cells round the edge, anticlockwise from above. The open sea shares
// them all, so that no crack opens.
func (s *seascape) rim() geom.Polygon {
	rim := make(geom.Polygon, 4*seaCells)
	for i := range seaCells {
		rim[i], rim[seaCells+i] = s.corner(0, i), s.corner(i, seaCells)
		rim[2*seaCells+i], rim[3*seaCells+i] = s.corner(seaCells, seaCells-i), s.corner(seaCells-i, 0)
	}
	return rim
}

func (s *seascape) face(pen mesh.Pen, corners ...geom.Vec2) {
	var level []geom.Vec3
	for _, p := range corners {
		level = append(level, p.At(s.level))
	}
	pen.Span(s.span).Mapped(func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.X - s.bounds.Min.X, V: p.Z - s.bounds.Min.Z} }, level...)
}

// sides closes the water down to the block of earth, for a viewer that shows the scene with nothing round it.
func (s *seascape) sides(pen mesh.Pen) {
	const inset = 0.02 // m, which keeps them from showing through the open sea
	rim := s.rim()
	for i := range rim {
		a, b := rim[i], rim.Edge(i).B
		if bed := s.Terrain.LowestAlong(a, b); bed < s.level-2*inset {
			pen.Span(s.span).Polygon(a.At(bed), b.At(bed), b.At(s.level-inset), a.At(s.level-inset))
		}
	}
}
