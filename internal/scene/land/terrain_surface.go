package land

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/site"
)

// How finely the ground is divided, so that its vertices can carry its colours.
const (
	closeReach = 10.0 // m from play within which the ground has tiling textures
	edgeSide   = 0.75 // m, the longest side of a triangle beside play that a coat's edge may cross
	plainSide  = 1.3  // m, and that of any other
	sideGrowth = 0.11 // of those, for each metre from play
)

// How far the edges of coats lie over the ground, so that no depth buffer confuses them.
const edgeLift, coatLift = 0.003, 0.002 // m, and m more for each coat

// A groundVertex is a vertex of the divided ground.
type groundVertex struct {
	position, normal geom.Vec3
	fromUse          float64
	close            bool
	covering         covering // if it is close
}

// lift returns how far the edge of a coat lies over a vertex. Where it or a coat over it is whole, the
// edge comes almost down to the ground, or a slot would show between it and the opaque triangles.
func (v *groundVertex) lift(k coat) float64 {
	const settled = 0.02 // of the lift
	lift := edgeLift + coatLift*float64(k)
	for _, on := range v.covering[k:] {
		if on.inside >= frayWidth {
			return settled * lift
		}
	}
	return lift
}

// A surface is one square of the ground while it is being drawn. Close to play it has tiling textures, which its vertices
// tint. Farther off it has one colour map.
type surface struct {
	*Land
	vertices   []groundVertex
	midpoints  map[[2]uint32]uint32
	coarseness float64
	body       mesh.Builder
	fringe     mesh.Builder
	steep      steepFaces
	mapped     mesh.TiledMaterial
	placed     map[placement]uint32
	ownCover   bool // the artist has changed the cover, so all the ground is close
}

// A placement is a vertex in one of the surface's materials.
type placement struct {
	vertex   uint32
	material *mesh.Material
}

// coarseness returns how many times the usual size the ground's triangles may be.
func (l *Land) coarseness() float64 {
	if l.Draft || l.Compact {
		return l.Detail.Pick(2.4, 2, 1.2)
	}
	return l.Detail.Pick(1.8, 1, 0.7)
}

func (s *surface) add(position, normal geom.Vec3) uint32 {
	p := position.Plan()
	v := groundVertex{position: position, normal: normal.Unit(), fromUse: s.fromUse(p)}
	if v.close = s.ownCover || v.fromUse < closeReach; v.close {
		v.covering = s.coveringAt(p)
	}
	s.vertices = append(s.vertices, v)
	return uint32(len(s.vertices) - 1)
}

// fromUse returns about how far a point is from play. The track to the gate and the shores of ponds draw
// the eye, so they count as nearer than they are.
func (l *Land) fromUse(p geom.Vec2) float64 {
	const share = 0.25 // of their distance
	from := l.Terrain.FromPlay.At(p)
	if near := l.painterAt(p); near.fromTrack.At(p) < 0.99*trackReach || near.fromShore.At(p) < 0.99*shoreReach {
		return share * from
	}
	return from
}

// refined returns some triangles, with each side that is too long halved, up to some times.
// Whether a side is split depends on that side alone, so neighbours agree and no crack opens.
func (s *surface) refined(pending [][3]uint32) (done [][3]uint32) {
	const passes = 6
	for range passes {
		var next [][3]uint32
		old := uint32(len(s.vertices))
		for _, t := range pending {
			if s.sideToSplit(t, old) < 0 {
				done = append(done, t)
			} else {
				next = s.appendPieces(next, t, old)
			}
		}
		pending = next
	}
	return append(done, pending...)
}

// appendPieces bisects a triangle along each side that is too long, and that joins two of the first old vertices.
func (s *surface) appendPieces(pieces [][3]uint32, t [3]uint32, old uint32) [][3]uint32 {
	split := s.sideToSplit(t, old)
	if split < 0 {
		return append(pieces, t)
	}
	a, b, c := t[split], t[(split+1)%3], t[(split+2)%3]
	side := [2]uint32{min(a, b), max(a, b)}
	middle, known := s.midpoints[side]
	if !known {
		from, to := s.vertices[a], s.vertices[b]
		middle = s.add(from.position.Add(to.position).Scale(0.5), from.normal.Add(to.normal))
		s.midpoints[side] = middle
	}
	return s.appendPieces(s.appendPieces(pieces, [3]uint32{a, middle, c}, old), [3]uint32{middle, b, c}, old)
}

// sideToSplit returns the longest such side, or -1 if there is none.
func (s *surface) sideToSplit(t [3]uint32, old uint32) int {
	split, longest := -1, edgeSide*s.coarseness
	for i := range t {
		first, second := min(t[i], t[(i+1)%3]), max(t[i], t[(i+1)%3])
		a, b := &s.vertices[first], &s.vertices[second]
		if length := a.position.Plan().Dist(b.position.Plan()); second < old && length > longest && length > s.longestSide(a, b) {
			split, longest = i, length
		}
	}
	return split
}

// longestSide returns how far apart two vertices may be.
func (s *surface) longestSide(a, b *groundVertex) float64 {
	from := min(a.fromUse, b.fromUse, s.fromUse(a.position.Add(b.position).Scale(0.5).Plan()))
	scale := s.coarseness * (1 + sideGrowth*from)
	if from > closeReach && !s.ownCover {
		return math.Inf(1)
	}
	for k := coverCoat + 1; k < coatCount && a.close && b.close; k++ {
		if one, other := a.covering[k].inside, b.covering[k].inside; min(one, other) < frayWidth && max(one, other) > -frayWidth {
			return edgeSide * scale
		}
	}
	return plainSide * scale
}

func (s *surface) draw(t [3]uint32) {
	if s.steep.add(t) {
		return
	}
	if slices.ContainsFunc(t[:], func(v uint32) bool { return !s.vertices[v].close }) {
		s.drawMapped(t)
		return
	}
	// The topmost coat that covers the whole triangle is opaque, and those over it are cut-outs.
	for k := coatCount - 1; ; k-- {
		a, b, c := s.vertices[t[0]].covering[k].inside, s.vertices[t[1]].covering[k].inside, s.vertices[t[2]].covering[k].inside
		if min(a, b, c) >= frayWidth {
			s.drawCoat(t, k)
			return
		}
		if max(a, b, c) > -frayWidth && !s.hidden(t) {
			s.drawEdge(t, k)
		}
	}
}

// hidden reports whether a triangle lies under a green that is set into the ground.
func (s *surface) hidden(t [3]uint32) bool {
	const setIn = 0.3 // m from the ground to the top of its rail
	a, b, c := s.vertices[t[0]].position, s.vertices[t[1]].position, s.vertices[t[2]].position
	for _, p := range [...]geom.Vec3{a, b, c, a.Lerp(b, 0.5), b.Lerp(c, 0.5), c.Lerp(a, 0.5)} {
		covered := false
		for f := range s.Terrain.Features.Near(geom.Bounds(p.Plan()), site.Played) {
			if covered = f.Top < p.Y+setIn && f.Outline.Dist(p.Plan()) <= f.Margin; covered {
				break
			}
		}
		if !covered {
			return false
		}
	}
	return true
}

// place returns the index of a vertex in a material, which it adds the first time.
func (s *surface) place(v uint32, m *mesh.Material, add func(*groundVertex) uint32) uint32 {
	index, known := s.placed[placement{v, m}]
	if !known {
		index = add(&s.vertices[v])
		s.placed[placement{v, m}] = index
	}
	return index
}

func (s *surface) drawMapped(t [3]uint32) {
	material, corner := s.mapped, s.far().area.Min
	pen := s.body.With(material)
	for i, v := range t {
		t[i] = s.place(v, material.Material, func(v *groundVertex) uint32 {
			return pen.Vertex(v.position, v.normal, mesh.UV{U: v.position.X - corner.X, V: v.position.Z - corner.Z})
		})
	}
	pen.Triangle(t[0], t[1], t[2])
}

func (s *surface) drawCoat(t [3]uint32, k coat) {
	material := s.coats[k]()
	pen := s.body.With(material)
	for i, v := range t {
		t[i] = s.place(v, material.Material, func(v *groundVertex) uint32 {
			return s.coatVertex(pen, k, v.position, v.normal, v.covering[k].colour)
		})
	}
	pen.Triangle(t[0], t[1], t[2])
}

func (s *surface) drawEdge(t [3]uint32, k coat) {
	material := s.edges[k]()
	pen := s.fringe.With(material)
	for i, v := range t {
		t[i] = s.place(v, material.Material, func(v *groundVertex) uint32 {
			on := v.covering[k]
			return s.coatVertex(pen.Faded(edgeAlpha(on.inside)), k, v.position.Add(geom.Vec3{Y: v.lift(k)}), v.normal, on.colour)
		})
	}
	pen.Triangle(t[0], t[1], t[2])
}

// coatVertex adds a vertex of a coat. A painted texture is laid on a gently warped plan, so that its
// repeats don't line up. An artist's is laid true.
func (l *Land) coatVertex(pen mesh.Pen, k coat, position, normal geom.Vec3, colour texture.RGB) uint32 {
	const period, waves, warp = 512.0, 56, 1.5 // m, a count, m
	uv := mesh.UV{U: position.X, V: position.Z}
	u, v := position.X/period, position.Z/period
	if own := l.ownMaterial(k).Texture; own != nil {
		uv.V *= float64(own.Image.Rect.Dx()) / float64(own.Image.Rect.Dy())
	} else {
		uv.U += warp * (texture.Noise(61, u, v, waves, waves) - 0.5)
		uv.V += warp * (texture.Noise(62, u, v, waves, waves) - 0.5)
	}
	if k == snowCoat && l.Bounds.Grow(-l.Course.Ground.Cell/2).Contains(position.Plan()) { // the plain has no drifts
		normal = normal.Unit().Add(driftTilt(position.Plan()).At(0))
	}
	return pen.Tinted(texture.Tint(l.brightest[k], colour)).Vertex(position, normal, uv)
}
