package render

import (
	"sync"

	"github.com/puttscape/puttscape/geom"
)

// A lamp's shadows are a cube map, at two resolutions, whose faces are cut into pages as the sun's map
// is. A texel holds the inverse of the depth of the nearest surface, which like a height is linear over
// a plane and greater nearer to the light.

const (
	lampLevels = 2
	// finestLampPages is how many pages lie along a side of a face at level 0. Each level halves it.
	finestLampPages = 1 << (lampLevels - 1)
	// leastLampRadius keeps a light that is given no radius from being shadowed by its own bulb.
	leastLampRadius = 0.1 // m
)

// cubeFace returns the axes of one of the six faces.
func cubeFace(face int32) (right, down, forward vec) {
	axes := [...]vec{{x: 1}, {y: 1}, {z: 1}}
	return axes[(face/2+1)%3], axes[(face/2+2)%3], axes[face/2].scale(float32(1 - 2*(face&1)))
}

// faceOf returns the face of the cube that a direction points through.
func faceOf(direction vec) int32 {
	face, along := int32(4), direction.z
	switch x, y, z := abs(direction.x), abs(direction.y), abs(direction.z); {
	case x >= y && x >= z:
		face, along = 0, direction.x
	case y >= z:
		face, along = 2, direction.y
	}
	if along < 0 {
		face++
	}
	return face
}

// onFace returns a direction in the axes of a face.
func onFace(face int32, v vec) vec {
	switch face / 2 {
	case 0:
		v = vec{v.y, v.z, v.x}
	case 1:
		v = vec{v.z, v.x, v.y}
	}
	v.z *= float32(1 - 2*(face&1))
	return v
}

// lampShadows is the cube map of one lamp.
type lampShadows struct {
	*pageStore
	lamp    *lamp
	number  int32
	base    *lampShadows // nil, or a map whose shadows this one adds to
	casters func() []lampCaster
}

// A lampCaster is a cluster within a lamp's reach, with its bounds measured from the lamp.
type lampCaster struct {
	placedCluster
	bounds box
}

func newLampShadows(l *lamp, index int, pages *pageStore, base *lampShadows, lists ...[]object) *lampShadows {
	casters := sync.OnceValue(func() (near []lampCaster) {
		for _, objects := range lists {
			for i := range objects {
				o := &objects[i]
				if !o.casts() || !l.touches(&o.world) {
					continue
				}
				for k := range o.clusters {
					if b := o.clusters[k].bounds.mapped(&o.place); l.touches(&b) {
						near = append(near, lampCaster{placedCluster{o, &o.clusters[k]}, box{b.lo.sub(l.position), b.hi.sub(l.position)}})
					}
				}
			}
		}
		return near
	})
	return &lampShadows{pageStore: pages, lamp: l, number: int32(index) + 1, base: base, casters: casters}
}

func (s *lampShadows) page(key pageKey, scratch *target) *pageTexels {
	return s.get(key, func() *pageTexels {
		own := s.draw(key, scratch)
		if s.base == nil {
			return own
		}
		return merged(own, s.base.page(key, scratch))
	})
}

// clearWithin returns the depth within which nothing casts a shadow on a face. It is greater downwards,
// since a lantern's glass is wider than its post, and a point would leave a black square round the foot.
func (l *lamp) clearWithin(face int32) float32 {
	const downwards, deepest = 3, 0.9 // a face; m
	radius := atLeast(l.radius, leastLampRadius)
	if face == downwards {
		return atLeast(atMost(3*l.radius, deepest), radius)
	}
	return radius
}

// halfFace returns the texels from the middle of a face to its edge.
func halfFace(level int32) float32 { return float32(int32(finestLampPages*pageStride/2) >> level) }

func (s *lampShadows) draw(key pageKey, t *target) *pageTexels {
	// The page's sides, as slopes from the face's axis.
	half := halfFace(key.level)
	left, top := float32(key.x*pageStride-1)/half-1, float32(key.y*pageStride-1)/half-1
	span := pageSide / half

	right, down, forward := cubeFace(key.face)
	side := func(axis vec, slope float32) geom.Vec3 { return axis.plus(forward, -slope).scale(half / 2).wide() }
	from := s.lamp.position.wide()
	p := projection{
		toScreen:    affine{row(side(right, left), from), row(side(down, top), from), row(forward.wide(), from)},
		perspective: true, twoSided: true, near: float64(s.lamp.clearWithin(key.face)),
	}
	t.reset(0, 0, pageSide/2, pageSide/2)
	empty := true
	for _, c := range s.casters() {
		lo, hi := onFace(key.face, c.bounds.lo), onFace(key.face, c.bounds.hi)
		near, far := atLeast(min(lo.z, hi.z), float32(p.near)), max(lo.z, hi.z)
		between := func(lo, hi, slope float32) bool {
			return hi > min(slope*near, slope*far) && lo < max((slope+span)*near, (slope+span)*far)
		}
		if far >= near && between(lo.x, hi.x, left) && between(lo.y, hi.y, top) {
			t.cluster(&p, c.object, c.cluster, 0)
			empty = false
		}
	}
	if empty {
		return nil
	}
	return t.texels(float32(1/(p.near*nearScale)), 0)
}

// A cachedLampPage spares a worker the lock.
type cachedLampPage struct {
	key    pageKey // no lamp's number is zero, so an unused entry matches nothing
	texels *pageTexels
}

// lamplit returns the share of a lamp's light that reaches a surface.
func (w *worker) lamplit(l *tileLamp, s *surface) float32 {
	away := s.position.sub(l.position)
	// The finer level gives way where its texels are smaller than pixels.
	texelsInPixel := s.depth * halfFace(0) / (w.frame.lens.focal * l.reach / 3)
	switch coarse := 2*texelsInPixel - 0.6; {
	case coarse >= 1:
		return w.filterLamp(l, s, away, 1)
	case coarse > 0:
		return w.filterLamp(l, s, away, 0)*(1-coarse) + w.filterLamp(l, s, away, 1)*coarse
	}
	return w.filterLamp(l, s, away, 0)
}

// filterLamp compares the plane of a surface, which is some way from a lamp, with one level of its map.
func (w *worker) filterLamp(l *tileLamp, s *surface, away vec, level int32) float32 {
	half := halfFace(level)
	// The point is lifted by about a texel on the lamp's side, so that a curved surface doesn't shade itself.
	lift := 1.2 * sqrt(away.dot(away)) / half
	if s.material.thin() && s.smooth.dot(away) > 0 {
		lift = -lift
	}
	away = away.plus(s.smooth, lift)
	face := faceOf(away)
	at, normal := onFace(face, away), onFace(face, s.facing)
	inverse := 1 / (at.z + tiny)
	place := func(x float32) float32 { return atMost(atLeast((x*inverse+1)*half, 0), 2*half-0.01) }
	fx, fy := place(at.x), place(at.y)
	ix, iy := int32(fx), int32(fy)
	key := pageKey{level: level, x: ix / pageStride, y: iy / pageStride, lamp: l.shadows.number, face: face}
	cached := &l.pages[level]
	if cached.key != key {
		cached.key, cached.texels = key, l.shadows.page(key, w.scratch())
	}
	if cached.texels == nil {
		return 1
	}
	// Over a plane the inverse depth is normal·(x, y, 1) / normal·at. Its slope is limited where light grazes it.
	offset := normal.dot(at)
	k := offset / atLeast(offset*offset, normal.dot(normal)*at.z*at.z*(1.0/(steepest*steepest))+tiny) / half
	stepX, stepY := normal.x*k, normal.y*k
	margin := inverse/half + 0.3*(abs(stepX)+abs(stepY))
	lit, _ := cached.texels.filter(uint32(ix%pageStride), uint32(iy%pageStride), fx-float32(ix), fy-float32(iy), inverse+margin, stepX, stepY)
	return lit
}
