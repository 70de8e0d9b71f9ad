package water

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	rippleSpan = 3.0  // m that one repeat of the ripples covers
	shoreSlack = 0.25 // m by which the meshed shore may lie outside a pond's own
	mouthReach = 0.6  // m inside a pond's shore, over which a stream's water becomes the pond's
)

// ponds returns a level sheet for each pond. Each is a node of its own, and so has its own reflection.
func ponds(b *kit.Builder) (nodes []*mesh.Node) {
	if len(b.Course.Ponds) == 0 {
		return nil
	}
	material := kit.Reuse(b, key{kind: "pond water"}, nil, 0, func() (mesh.TiledMaterial, geom.Rect) { return pondMaterial(b), geom.Rect{} })
	for _, pond := range b.Course.Ponds {
		nodes = append(nodes, kit.CopyOf(kit.Reuse(b, key{"pond", pond.ID}, []any{pond, b.Course.Streams}, kit.Meshed, func() ([]*mesh.Node, geom.Rect) {
			var sheet mesh.Builder
			flood(sheet.With(material), b.Terrain.Mesh, pond, mouths(pond, b.Course.Streams))
			return kit.NodeOf(pond.ID, &sheet), geom.Bounds(pond.Shore...).Grow(2 * shoreSlack)
		}))...)
	}
	return nodes
}

func pondMaterial(b *kit.Builder) mesh.TiledMaterial {
	if b.Theme.Water.Frozen {
		return mesh.TiledMaterial{Material: ice(b), Span: iceSpan}
	}
	material := &mesh.Material{
		Name: "pond_water", Colour: colourOf(b).Alpha(b.Theme.Water.Opacity),
		Roughness: 0.1, Blend: true, Flow: [2]float32{0.022, 0.012}, NormalMap: ripples("pond_ripples", pixels(b, 256), 1),
	}
	return mesh.TiledMaterial{Material: material, Span: restyled(b, material, rippleSpan)}
}

// flood covers just those parts of the terrain's triangles that lie under a pond, so that the water
// meets the meshed ground exactly.
func flood(pen mesh.Pen, m *kit.Mesh, pond site.Pond, opacity func(geom.Vec2) float64) {
	near := geom.Bounds(pond.Shore...).Grow(shoreSlack)
	drowned := make([]bool, len(m.Vertices))
	for i, v := range m.Vertices {
		drowned[i] = v.Y < pond.Level && near.Contains(v.Plan()) && pond.Shore.Dist(v.Plan()) < shoreSlack
	}
	for t := range slices.Chunk(m.Indices, 3) {
		if !drowned[t[0]] && !drowned[t[1]] && !drowned[t[2]] {
			continue
		}
		var corners []uint32
		wet, _ := submerged(m, t, pond.Level)
		for i, p := range wet {
			corners = append(corners, pen.Faded(opacity(p)).Vertex(p.At(pond.Level), geom.Vec3{Y: 1}, mesh.UV{U: p.X, V: p.Z}))
			if i >= 2 {
				pen.Triangle(corners[0], corners[i-1], corners[i])
			}
		}
	}
}

// submerged returns the part of a triangle that is under a level, and the ends of its waterline if it has one.
func submerged(m *kit.Mesh, triangle []uint32, level float64) (wet, waterline []geom.Vec2) {
	for k, v := range triangle {
		a, b := m.Vertices[v], m.Vertices[triangle[(k+1)%3]]
		if a.Y < level {
			wet = append(wet, a.Plan())
		}
		if (a.Y < level) != (b.Y < level) {
			p := a.Lerp(b, (level-a.Y)/(b.Y-a.Y)).Plan()
			wet, waterline = append(wet, p), append(waterline, p)
		}
	}
	return wet, waterline
}

// pondShare returns how much of the water at a point of a stream's mouth is the pond's, from 0 to 1.
func pondShare(pond site.Pond, p geom.Vec2) float64 {
	if !geom.Bounds(pond.Shore...).Grow(shoreSlack).Contains(p) {
		return 0
	}
	outside := math.Inf(1)
	for i := range pond.Shore {
		outside = min(outside, pond.Shore.Edge(i).Dist(p))
	}
	if pond.Shore.Contains(p) {
		outside = -outside
	}
	return texture.Step(shoreSlack, -mouthReach, outside)
}

// mouths returns the opacity of a pond, which fades out just where a stream that meets it fades in.
func mouths(pond site.Pond, streams []site.Stream) func(geom.Vec2) float64 {
	var meeting []station
	for _, s := range streams {
		for _, at := range resample(s, rowSpacing) {
			if math.Abs(at.centre.Y-pond.Level) < sameLevel && pond.Shore.Dist(at.centre.Plan()) < 2*shoreSlack {
				meeting = append(meeting, at)
			}
		}
	}
	return func(p geom.Vec2) float64 {
		covered := 0.0
		for _, at := range meeting {
			covered = max(covered, texture.Step(at.width/2+tuck, at.width/2, at.centre.Plan().Dist(p)))
		}
		if covered > 0 {
			return 1 - covered*(1-pondShare(pond, p))
		}
		return 1
	}
}
