package land

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	grainSpan   = 2.5 // m that one repeat of the ground's fine grain covers
	nearMargin  = 6.0 // m round the holes that the sharper colour map covers
	blockDepth  = 2.5 // m of earth under the lowest ground
	largestNear = 110 // m, the widest near map that is not painted twice as large
)

// grainDimming is the share of the light that the grain leaves to the ground. The plain has no grain,
// so it is dimmed by as much.
const grainDimming = 0.972

// A groundMap is a square of the land with a colour map of its own. Its sides lie on whole repeats of
// the grain, which so runs unbroken from one map to the next.
type groundMap struct {
	name   string
	area   geom.Rect
	pixels int
}

func newGroundMap(name string, holding geom.Rect, pixels int) groundMap {
	side := (math.Ceil(max(holding.Size().X, holding.Size().Z)/grainSpan) + 1) * grainSpan
	corner := holding.Centre().Sub(geom.Vec2{X: side / 2, Z: side / 2})
	corner = geom.Vec2{X: math.Round(corner.X / grainSpan), Z: math.Round(corner.Z / grainSpan)}.Scale(grainSpan)
	return groundMap{name, geom.Rect{Min: corner, Max: corner.Add(geom.Vec2{X: side, Z: side})}, pixels}
}

// groundMaps returns a sharp map of the ground that players see close by, and one of all the land.
func (l *Land) groundMaps() (near, far groundMap) {
	play := geom.Bounds(geom.Vec2{})
	if len(l.Terrain.Footprints) > 0 {
		play = geom.Bounds(slices.Concat(l.Terrain.Footprints...)...)
	}
	near, far = newGroundMap("ground", play.Grow(nearMargin), 1024), newGroundMap("far_ground", l.Course.Ground.Bounds(), 512)
	if near.area.Size().X > largestNear {
		near.pixels *= 2
	}
	for far.pixels < 2048 && far.area.Size().X > 0.35*float64(far.pixels) {
		far.pixels *= 2
	}
	if l.Draft {
		near.pixels, far.pixels = near.pixels/4, far.pixels/4
	}
	return near, far
}

func (l *Land) paintMaterials() (painted [2]mesh.TiledMaterial) {
	grain := mesh.Material{Colour: texture.Grey(grainDimming).Alpha(1), Roughness: 1}
	if !l.Draft {
		grain = groundGrain(l.Theme.Ground.Cover)
	}
	for i, g := range l.maps() {
		material := grain
		material.Name, material.NormalRepeat = g.name, float32(math.Round(g.area.Size().X/grainSpan))
		material.Texture = &mesh.Texture{Name: g.name, Image: l.paintGround(g), Clamp: true, Lossy: true}
		painted[i] = mesh.TiledMaterial{Material: &material, Span: g.area.Size().X}
	}
	return painted
}

// Ground returns the land's surface, and the block of earth that it lies on.
func (l *Land) Ground() []*mesh.Node {
	m := l.Terrain.Mesh
	maps := l.maps()
	normals := l.groundNormals()
	var b mesh.Builder
	pens, placed := make([]mesh.Pen, len(maps)), make([][]uint32, len(maps))
	for i, material := range l.groundMaterials() {
		pens[i], placed[i] = b.With(material), make([]uint32, len(m.Vertices))
	}
	inner := maps[0].area.Grow(-0.5) // clear of the clamped edge
	faces := &steepFaces{Land: l, builder: &b, normals: normals}
	for triangle := range slices.Chunk(m.Indices, 3) {
		if faces.add(triangle) {
			continue
		}
		on := 0
		if slices.ContainsFunc(triangle, func(v uint32) bool { return !inner.Contains(m.Vertices[v].Plan()) }) {
			on = 1
		}
		for _, v := range triangle {
			if placed[on][v] == 0 {
				from := m.Vertices[v].Plan().Sub(maps[on].area.Min)
				placed[on][v] = 1 + pens[on].Vertex(m.Vertices[v], normals[v], mesh.UV{U: from.X, V: from.Z})
			}
		}
		pens[on].Triangle(placed[on][triangle[0]]-1, placed[on][triangle[1]]-1, placed[on][triangle[2]]-1)
	}
	nodes := kit.NodeOf("ground", &b)
	faces.finish(nodes)
	return append(nodes, l.earthBlock()...)
}

// ColourAt returns the colour that the ground is painted at a point.
func (l *Land) ColourAt(p geom.Vec2) texture.RGB {
	maps, on := l.maps(), 0
	if !maps[0].area.Contains(p) {
		on = 1
	}
	g := maps[on]
	pixel := p.Sub(g.area.Min).Scale(float64(g.pixels) / g.area.Size().X)
	img := l.groundMaterials()[on].Material.Texture.Image
	return texture.Linear(img.NRGBAAt(min(max(int(pixel.X), 0), g.pixels-1), min(max(int(pixel.Z), 0), g.pixels-1)))
}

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

// groundGrain returns a material with the relief of turf or of blown sand, and as yet no colour.
func groundGrain(cover theme.Cover) mesh.Material {
	const pixels = 512
	surface := func(u, v float64) (texture.RGB, float64) {
		ripple := math.Sin(2*math.Pi*(5*u+12*v+2.2*texture.Noise(21, u, v, 4, 4))) * (0.2 + texture.Noise(22, u, v, 3, 3))
		grit := texture.Hash(23, int(u*pixels), int(v*pixels))
		return texture.Grey(0.78 + 0.1*ripple + 0.2*grit), 0.002*ripple + 0.0005*grit
	}
	if cover == theme.Turf {
		blades := texture.Scatter{Seed: 24, Count: 9000, Length: 0.04, Width: 0.0085, Spread: math.Pi}.Draw(pixels)
		surface = func(u, v float64) (texture.RGB, float64) {
			blade, tussock := blades(u, v), texture.Noise(25, u, v, 22, 22)
			return texture.Grey(0.4 + 0.4*blade.Depth + 0.25*blade.Along + 0.2*tussock), 0.0021*blade.Along + 0.0008*blade.Depth + 0.0065*tussock
		}
	}
	// Occlusion is read as linear, so its sRGB bytes make it paler than is painted here, and evenly so.
	occlusion, normals := texture.PaintRelief(pixels, pixels, surface)
	return mesh.Material{
		Colour: texture.Grey(1).Alpha(1), Roughness: 1,
		NormalMap: &mesh.Texture{Name: "ground_grain", Image: normals},
		Occlusion: &mesh.Texture{Name: "ground_occlusion", Image: occlusion, Lossy: true},
	}
}

// earthBlock returns the sides and bottom that close the land, like a block cut from the ground.
// Under the sea it has the colour of the deep, and so does not show.
func (l *Land) earthBlock() []*mesh.Node {
	const span = 8 // m
	dark, light := texture.Linear(l.Theme.Ground.Earth[0]), texture.Linear(l.Theme.Ground.Earth[1])
	if l.edgeIsDrowned() {
		dark, light = l.plainColour(), l.plainColour()
	}
	strata := texture.Paint(128, 128, func(u, v float64) texture.RGB {
		return dark.Mix(light, texture.Step(0.2, 0.8, texture.Fractal(26, u, v, 1, 8, 3)))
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
		for _, v := range l.Terrain.Mesh.Vertices {
			if side.Dist(v.Plan()) < l.Course.Ground.Cell/2 {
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
