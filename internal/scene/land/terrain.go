package land

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
)

const (
	nearMargin = 6.0 // m round the holes over which the ground's colour is judged finely
	blockDepth = 2.5 // m of earth under the lowest ground
	// The largest pixels of the two maps, unless a map would have more than mostPixels a side.
	nearPixel, farPixel = 0.11, 0.35 // m
	mostPixels          = 2048
)

// A groundMap is a square of the land, and the pixels a side at which its colour is judged.
type groundMap struct {
	area   geom.Rect
	pixels int
}

func (l *Land) newGroundMap(holding geom.Rect, largestPixel float64) groundMap {
	const margin = 1 // m, which keeps what it holds clear of its clamped edge
	side, pixels := max(holding.Size().X, holding.Size().Z), 256
	for pixels < mostPixels && side > largestPixel*float64(pixels) {
		pixels *= 2
	}
	if l.Draft {
		pixels /= 4
	}
	return groundMap{geom.Bounds(holding.Centre()).Grow(side/2 + margin), pixels}
}

// nearMap returns the ground that players see close by. It stays where the focus has it, until play comes near its edge.
func (l *Land) nearMap() groundMap {
	const leastMargin = 1.5 // m
	play, _ := l.Terrain.PlayBounds()
	first := l.newGroundMap(play.Grow(nearMargin), nearPixel)
	now := play.Union(geom.Bounds(slices.Concat(l.Terrain.Footprints...)...))
	if within := first.area.Grow(-leastMargin); within.Contains(now.Min) && within.Contains(now.Max) {
		return first
	}
	return l.newGroundMap(now.Grow(nearMargin), nearPixel)
}

// farMap returns all the land.
func (l *Land) farMap() groundMap { return l.newGroundMap(l.Course.Ground.Bounds(), farPixel) }

// farGround returns the material of the ground that is far from play, but for its colour map. That changes with
// any revision, and the squares that are drawn in it need not.
func (l *Land) farGround() mesh.TiledMaterial {
	const name = "far_ground"
	side := l.farMap().area.Size().X
	m := &mesh.Material{Name: name, Colour: texture.Grey(1).Alpha(1), Roughness: 1, Texture: &mesh.Texture{Name: name, Clamp: true, Lossy: true}}
	if !l.Draft && !l.Compact {
		t := tile{128, 4}
		lumps := func(u, v float64) (texture.RGB, float64) {
			return texture.RGB{}, 0.03*t.noise(25, u, v, 0.35) + 0.016*t.noise(26, u, v, 0.11)
		}
		m.NormalMap, m.NormalRepeat = &mesh.Texture{Name: name + "_normals", Image: grainNormals(t, lumps)}, float32(math.Ceil(side/t.span))
	}
	return mesh.TiledMaterial{Material: m, Span: side}
}

// withColourMap returns a copy of the far ground's material that has this scene's colour map.
func (l *Land) withColourMap(blank *mesh.Material) *mesh.Material {
	return kit.Renew(l.Builder, key{kind: "colour map"}, func(last *mesh.Material) *mesh.Material {
		p, m, colours := l.far(), *blank, *blank.Texture
		switch {
		case last == nil:
			colours.Image = texture.Paint(p.pixels, p.pixels, p.pixel)
		case len(p.changed) == 0:
			return last
		default:
			colours.Image = texture.Repaint(last.Texture.Image, lists.Map(p.changed, p.pixelsOver), p.pixel)
		}
		m.Texture = &colours
		return &m
	})
}

func (l *Land) painterAt(p geom.Vec2) *groundPainter {
	if near := l.near(); near.area.Contains(p) {
		return near
	}
	return l.far()
}

// coveringAt returns what lies on the ground at a point.
func (l *Land) coveringAt(p geom.Vec2) covering { return l.painterAt(p).covering(p, 0) }

// TurfAt returns the colour of the turf or the sand at a point, whatever lies over it.
func (l *Land) TurfAt(p geom.Vec2) texture.RGB { return l.coveringAt(p)[coverCoat].colour }

// ColourAt returns the mean colour of the ground at a point.
func (l *Land) ColourAt(p geom.Vec2) texture.RGB { return l.painterAt(p).colour(p, 0) }

// groundNormals returns the normal at each vertex, weighted by the areas of its triangles so that a
// short, steep bank does not shade the level ground beside it. Along the edge they match the plain.
func (l *Land) groundNormals() []geom.Vec3 {
	m := l.Terrain.Mesh
	normals := make([]geom.Vec3, len(m.Vertices))
	for t := range slices.Chunk(m.Indices, 3) {
		n := m.Vertices[t[1]].Sub(m.Vertices[t[0]]).Cross(m.Vertices[t[2]].Sub(m.Vertices[t[0]]))
		for _, v := range t {
			normals[v] = normals[v].Add(n)
		}
	}
	within := l.Course.Ground.Bounds().Grow(-l.Course.Ground.Cell / 2)
	for i, v := range m.Vertices {
		if !within.Contains(v.Plan()) {
			normals[i] = geom.Vec3{Y: 1}
		}
	}
	return normals
}

// earthBlock returns the sides and bottom that close the land, like a block cut from the ground.
// Under the sea it has the colour of the deep, and so does not show.
func (l *Land) earthBlock() []*mesh.Node {
	const span = 8 // m
	dark, light := texture.Linear(l.Theme.Ground.Earth[0]), texture.Linear(l.Theme.Ground.Earth[1])
	if l.edgeIsDrowned() {
		dark, light = l.plainColour(), l.plainColour()
	}
	strata := kit.Shared(l.Builder, key{kind: "earth"}, func() *image.NRGBA {
		return texture.Paint(128, 128, func(u, v float64) texture.RGB {
			return dark.Mix(light, texture.Step(0.2, 0.8, texture.Fractal(26, u, v, 1, 8, 3)))
		})
	})
	var b mesh.Builder
	pen := b.Pen(&mesh.Material{
		Name: "earth", Colour: texture.Grey(1).Alpha(1), Roughness: 1, Texture: &mesh.Texture{Name: "earth", Image: strata, Lossy: true},
	}).Span(span)
	bottom := float64(slices.Min(l.Course.Ground.Heights)) - blockDepth
	outline := l.Course.Ground.Bounds().Polygon()
	for i := range outline {
		side := outline.Edge(i)
		var rim []geom.Vec3
		beside := geom.Bounds(side.A, side.B).Grow(l.Course.Ground.Cell / 2)
		for _, v := range l.Terrain.Mesh.Vertices {
			if beside.Contains(v.Plan()) {
				rim = append(rim, v)
			}
		}
		slices.SortFunc(rim, func(a, b geom.Vec3) int { return cmp.Compare(side.Along(a.Plan()), side.Along(b.Plan())) })
		for k := 1; k < len(rim); k++ {
			pen.Wall(rim[k-1], rim[k], bottom, bottom, side.A.Dist(rim[k-1].Plan()))
		}
	}
	pen.Ceiling(outline, bottom)
	return []*mesh.Node{{Name: "earth", Mesh: b.Mesh("earth"), Buried: true}}
}
