package render

import "github.com/puttscape/puttscape/geom"

// The sun's shadow map (Williams, "Casting curved shadows on curved surfaces", 1978) covers the whole
// scene at every power of two of resolution, in pages that are drawn when a pixel first needs them.
// Its texels are fixed to the world, so shadows don't crawl as the camera moves.
//
// Still objects have one map, whose pages are kept between pictures. Moving objects have a new map for
// each picture, laid over that one. Both are cast by the finest level of detail, so that no page depends
// on the camera.

const (
	finestTexel  = 0.004 // m
	shadowLevels = 16
)

// A shadows is the sun's shadow map. A texel holds how far towards the sun the first surface lies.
type shadows struct {
	*pageStore
	toLight affine // across, down, and towards the sun, in metres
	axes    basis  // the same
	bounds  box    // of the scene, after toLight
	casters []caster
	base    *shadows // nil, or a map whose shadows this one adds to
}

// A caster is an object, with its bounds and those of its clusters after toLight.
type caster struct {
	object   *object
	bounds   box
	clusters []box
}

func newShadows(objects []object, towards vec, base *shadows) *shadows {
	right, up, forward := Camera{Eye: towards.wide()}.Axes()
	across, down, sunward := narrow(right), narrow(up.Scale(-1)), narrow(forward.Scale(-1))
	var origin geom.Vec3
	s := &shadows{
		toLight: affine{row(across.wide(), origin), row(down.wide(), origin), row(sunward.wide(), origin)},
		axes:    basis{vec{across.x, down.x, sunward.x}, vec{across.y, down.y, sunward.y}, vec{across.z, down.z, sunward.z}},
		bounds:  emptyBox(), base: base, pageStore: newPageStore(),
	}
	for i := range objects {
		o := &objects[i]
		if !o.casts() {
			continue
		}
		m := s.toLight.after(&o.place)
		c := caster{object: o, bounds: emptyBox(), clusters: make([]box, len(o.clusters))}
		for k := range o.clusters {
			c.clusters[k] = o.clusters[k].bounds.mapped(&m)
			c.bounds.join(c.clusters[k])
		}
		s.bounds.join(c.bounds)
		s.casters = append(s.casters, c)
	}
	return s
}

// casts reports whether an object casts shadows. What fades out by its vertices is a decal on the ground.
func (o *object) casts() bool {
	return !o.material.blend && !o.material.flows && !o.faded && o.zone != onSkyline && o.level == 0
}

func (s *shadows) page(key pageKey, scratch *target) *pageTexels {
	return s.get(key, func() *pageTexels {
		own := s.draw(key, scratch)
		if s.base == nil {
			return own
		}
		return merged(own, s.base.page(key, scratch))
	})
}

func texelSize(level int32) float32 { return finestTexel * float32(int32(1)<<level) }

func (s *shadows) draw(key pageKey, t *target) *pageTexels {
	texel := float64(texelSize(key.level))
	left, top := float64(key.x*pageStride-1)*texel, float64(key.y*pageStride-1)*texel
	floor, height := float64(s.bounds.lo.z)-1, float64(s.bounds.hi.z-s.bounds.lo.z)+2
	pixel := 2 * texel
	toPage := affine{{1 / pixel, 0, 0, -left / pixel}, {0, 1 / pixel, 0, -top / pixel}, {0, 0, 1 / height, -floor / height}}
	p := projection{toScreen: toPage.after(&s.toLight), twoSided: true}
	x0, y0, x1, y1 := float32(left), float32(top), float32(left+pageSide*texel), float32(top+pageSide*texel)
	touches := func(b *box) bool { return b.lo.x < x1 && b.hi.x > x0 && b.lo.y < y1 && b.hi.y > y0 }

	t.reset(0, 0, pageSide/2, pageSide/2)
	empty := true
	for i := range s.casters {
		c := &s.casters[i]
		if !touches(&c.bounds) {
			continue
		}
		for k := range c.clusters {
			if touches(&c.clusters[k]) {
				t.cluster(&p, c.object, &c.object.clusters[k], 0)
				empty = false
			}
		}
	}
	if empty {
		return nil
	}
	return t.texels(float32(height/nearScale), float32(floor))
}

// A pageCache spares a worker the lock: it holds the pages last read at each level, by their parity.
type pageCache [shadowLevels][4]struct {
	x, y    int32
	known   bool
	heights *pageTexels
}
