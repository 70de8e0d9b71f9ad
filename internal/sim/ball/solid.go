package ball

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// A box is aligned with the axes.
type box struct{ lo, hi geom.Vec3 }

func boxOf(points ...geom.Vec3) box {
	b := box{points[0], points[0]}
	for _, p := range points[1:] {
		b = b.with(p)
	}
	return b
}

func (b box) with(p geom.Vec3) box {
	return box{
		geom.Vec3{X: min(b.lo.X, p.X), Y: min(b.lo.Y, p.Y), Z: min(b.lo.Z, p.Z)},
		geom.Vec3{X: max(b.hi.X, p.X), Y: max(b.hi.Y, p.Y), Z: max(b.hi.Z, p.Z)},
	}
}

func (b box) grown(margin float64) box {
	by := geom.Vec3{X: margin, Y: margin, Z: margin}
	return box{b.lo.Sub(by), b.hi.Add(by)}
}

func (b box) plan() geom.Rect { return geom.Rect{Min: b.lo.Plan(), Max: b.hi.Plan()} }

// dist is 0 for a point inside.
func (b *box) dist(p geom.Vec3) float64 {
	outside := func(x, lo, hi float64) float64 {
		if x < lo {
			return lo - x
		}
		if x > hi {
			return x - hi
		}
		return 0
	}
	return geom.Vec3{X: outside(p.X, b.lo.X, b.hi.X), Y: outside(p.Y, b.lo.Y, b.hi.Y), Z: outside(p.Z, b.lo.Z, b.hi.Z)}.Len()
}

// soonest returns a time before which a point can't be in the box, if its velocity changes steadily from
// one value to another. It is infinite if the point never enters, and 0 if it is inside.
func (b *box) soonest(p, from, to geom.Vec3) float64 {
	slab := func(x, lo, hi, v0, v1 float64) float64 {
		var gap, speed float64
		switch {
		case x < lo:
			gap, speed = lo-x, max(v0, v1)
		case x > hi:
			gap, speed = x-hi, -min(v0, v1)
		default:
			return 0
		}
		if speed <= 0 {
			return math.Inf(1)
		}
		return gap / speed
	}
	return max(slab(p.X, b.lo.X, b.hi.X, from.X, to.X), slab(p.Y, b.lo.Y, b.hi.Y, from.Y, to.Y), slab(p.Z, b.lo.Z, b.hi.Z, from.Z, to.Z))
}

// A face is a flat polygon in space. It may be concave.
type face struct {
	corners      []geom.Vec3
	normal, u, v geom.Vec3    // u and v lie in it
	outline      geom.Polygon // along u and v, from the first corner
	bounds       box
}

func newFace(corners ...geom.Vec3) face {
	f := face{corners: corners, normal: hole.Tile{Vertices: corners}.Normal(), bounds: boxOf(corners...)}
	f.u = squareTo(f.normal)
	f.v = f.normal.Cross(f.u)
	for _, c := range corners {
		f.outline = append(f.outline, f.project(c))
	}
	return f
}

// squareTo returns a level unit vector at right angles to a unit vector.
func squareTo(n geom.Vec3) geom.Vec3 {
	const upright = 1e-6
	if n.Plan().Len() < upright {
		return geom.Vec3{X: 1}
	}
	return n.Plan().Left().Unit().At(0)
}

func (f *face) project(p geom.Vec3) geom.Vec2 {
	from := p.Sub(f.corners[0])
	return geom.Vec2{X: from.Dot(f.u), Z: from.Dot(f.v)}
}

// nearest returns the face's nearest point to p.
func (f *face) nearest(p geom.Vec3) geom.Vec3 {
	q := f.project(p)
	best := q
	if !f.outline.Contains(q) {
		least := math.Inf(1)
		for i := range f.outline {
			side := f.outline.Edge(i)
			on := side.A.Lerp(side.B, side.Along(q))
			if to := on.Sub(q); to.Dot(to) < least {
				best, least = on, to.Dot(to)
			}
		}
	}
	return f.corners[0].Add(f.u.Scale(best.X)).Add(f.v.Scale(best.Z))
}

// A solid is a bounding volume hierarchy of faces.
type solid struct {
	bounds box
	faces  []face  // all that it holds
	halves []solid // none in a leaf
}

// newSolid takes at least one face, and reorders them.
func newSolid(faces []face) solid {
	const leafFaces = 3
	s := solid{bounds: faces[0].bounds, faces: faces}
	middle := func(f face) geom.Vec3 { return f.bounds.lo.Lerp(f.bounds.hi, 0.5) }
	middles := boxOf(middle(faces[0]))
	for _, f := range faces {
		s.bounds, middles = s.bounds.with(f.bounds.lo).with(f.bounds.hi), middles.with(middle(f))
	}
	if len(faces) <= leafFaces {
		return s
	}
	longest := geom.Vec3{Z: 1}
	if size := middles.hi.Sub(middles.lo); size.X >= max(size.Y, size.Z) {
		longest = geom.Vec3{X: 1}
	} else if size.Y >= size.Z {
		longest = geom.Vec3{Y: 1}
	}
	slices.SortStableFunc(faces, func(a, b face) int { return cmp.Compare(middle(a).Dot(longest), middle(b).Dot(longest)) })
	s.halves = []solid{newSolid(faces[:len(faces)/2]), newSolid(faces[len(faces)/2:])}
	return s
}

// closeRange is the distance from a ball's centre within which a query is exact.
const closeRange = 3 * radius

// A query looks for the point of a solid that is nearest to another.
type query struct {
	from geom.Vec3
	// oneSided leaves out the faces that the point is behind, and the upright ones that it is leaving.
	oneSided bool
	travel   geom.Vec2

	dist  float64 // only a lower bound beyond closeRange
	point geom.Vec3
}

// search improves the query's answer with a solid whose bounds are at some distance.
func (q *query) search(s *solid, bound float64) {
	switch {
	case bound >= q.dist:
	case bound > closeRange:
		q.dist = bound
	case s.halves == nil:
		for i := range s.faces {
			q.try(&s.faces[i])
		}
	default:
		a, b := &s.halves[0], &s.halves[1]
		toA, toB := a.bounds.dist(q.from), b.bounds.dist(q.from)
		if toB < toA {
			a, b, toA, toB = b, a, toB, toA
		}
		q.search(a, toA)
		q.search(b, toB)
	}
}

func (q *query) try(f *face) {
	const upright = 1e-6
	height := q.from.Sub(f.corners[0]).Dot(f.normal)
	if math.Abs(height) >= q.dist {
		return
	}
	if q.oneSided && (height < 0 || math.Abs(f.normal.Y) < upright && f.normal.Plan().Dot(q.travel) > 0) {
		return
	}
	if bound := max(math.Abs(height), f.bounds.dist(q.from)); bound >= q.dist || bound > closeRange {
		q.dist = min(q.dist, bound)
		return
	}
	point := f.nearest(q.from)
	if dist := point.Dist(q.from); dist < q.dist {
		q.dist, q.point = dist, point
	}
}

// encloses reports whether the faces wind round a point: whether their solid angles, each by Van Oosterom
// and Strackee's formula, add up to most of a sphere. Parts may overlap, or lack a side.
func (s *solid) encloses(p geom.Vec3) bool {
	if s.bounds.dist(p) > 0 {
		return false
	}
	angle := 0.0
	for _, f := range s.faces {
		a, b := f.corners[0].Sub(p).Unit(), f.corners[1].Sub(p).Unit()
		for _, corner := range f.corners[2:] {
			c := corner.Sub(p).Unit()
			angle += 2 * math.Atan2(a.Dot(b.Cross(c)), 1+a.Dot(b)+b.Dot(c)+c.Dot(a))
			b = c
		}
	}
	return math.Abs(angle) > 2*math.Pi
}
