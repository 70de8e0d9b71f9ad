package render

import (
	"cmp"
	"math"
	"sync"

	"github.com/puttscape/puttscape/geom"
)

// The sun's shadow map (Williams, "Casting curved shadows on curved surfaces", 1978) covers the whole
// scene at every power of two of resolution, in pages that are drawn when a pixel first needs them.
// Its texels are fixed to the world, so shadows don't crawl as the camera moves.
//
// Still objects have one map, whose pages are kept between pictures. Moving objects have a new map for
// each picture, laid over that one. Both are cast by the finest level of detail, so that no page depends
// on the camera.

const (
	pageSide     = 2 * tileHeight // texels
	pageStride   = pageSide - 2   // neighbours overlap, so that a filter reads only one page
	finestTexel  = 0.004          // m
	shadowLevels = 16
	// keptPages is how many are kept between pictures, at 64 kB each, besides those just used.
	keptPages = 512
)

// A shadows holds the pages of a scene's shadow map.
type shadows struct {
	toLight affine // across, down, and towards the sun, in metres
	axes    basis  // the same
	bounds  box    // of the scene, after toLight
	casters []caster
	base    *shadows // nil, or a map whose shadows this one adds to

	mutex sync.Mutex
	pages map[pageKey]*page
	clock int // counts pictures
}

// A caster is an object, with its bounds and those of its clusters after toLight.
type caster struct {
	object   *object
	bounds   box
	clusters []box
}

type pageKey struct{ level, x, y int32 }

// A page holds, for each texel, how far towards the sun the first surface lies.
type page struct {
	drawn   sync.Once
	heights *[pageSide * pageSide]float32 // nil if nothing is there
	used    int                           // the clock's reading
}

func newShadows(objects []object, towards vec, base *shadows) *shadows {
	right, up, forward := Camera{Eye: towards.wide()}.Axes()
	across, down, sunward := narrow(right), narrow(up.Scale(-1)), narrow(forward.Scale(-1))
	var origin geom.Vec3
	s := &shadows{
		toLight: affine{row(across.wide(), origin), row(down.wide(), origin), row(sunward.wide(), origin)},
		axes:    basis{vec{across.x, down.x, sunward.x}, vec{across.y, down.y, sunward.y}, vec{across.z, down.z, sunward.z}},
		bounds:  emptyBox(), base: base, pages: map[pageKey]*page{},
	}
	for i := range objects {
		o := &objects[i]
		if o.material.blend || o.material.flows || o.zone == onSkyline || o.level > 0 {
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

// age ends a picture, and drops the pages that it didn't use if there are too many.
func (s *shadows) age() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var idle int
	for _, p := range s.pages {
		if p.used < s.clock {
			idle++
		}
	}
	if idle > keptPages {
		for key, p := range s.pages {
			if p.used < s.clock-1 {
				delete(s.pages, key)
			}
		}
	}
	s.clock++
}

func (s *shadows) page(key pageKey, scratch *target) *page {
	s.mutex.Lock()
	p := s.pages[key]
	if p == nil {
		p = new(page)
		s.pages[key] = p
	}
	p.used = s.clock
	s.mutex.Unlock()
	p.drawn.Do(func() {
		if p.heights = s.draw(key, scratch); s.base != nil {
			p.heights = merged(p.heights, s.base.page(key, scratch).heights)
		}
	})
	return p
}

// merged returns the greater of two pages' heights at each texel. It may change own, but never base.
func merged(own, base *[pageSide * pageSide]float32) *[pageSide * pageSide]float32 {
	if own == nil || base == nil {
		return cmp.Or(own, base)
	}
	for i, height := range base {
		own[i] = atLeast(own[i], height)
	}
	return own
}

func texelSize(level int32) float32 { return finestTexel * float32(int32(1)<<level) }

func (s *shadows) draw(key pageKey, t *target) *[pageSide * pageSide]float32 {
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
	heights := new([pageSide * pageSide]float32)
	scale, base := float32(height/nearScale), float32(floor)
	for y := range pageSide {
		row, out := t.keys[y/2*tileWidth:][:pageSide/2], heights[y*pageSide:][:pageSide]
		for x := range out {
			out[x] = -math.MaxFloat32
			if key := row[x/2][y&1<<1|x&1]; key != 0 {
				out[x] = base + float32(key>>idBits)*scale
			}
		}
	}
	return heights
}

// A pageCache spares a worker the lock: it holds the pages last read at each level, by their parity.
type pageCache [shadowLevels][4]struct {
	x, y    int32
	known   bool
	heights *[pageSide * pageSide]float32
}

func (w *worker) fetchPage(level, x, y int32) *[pageSide * pageSide]float32 {
	if w.spare == nil {
		w.spare = &target{pattern: squareGrid()}
	}
	return w.frame.shadows.page(pageKey{level, x, y}, w.spare).heights
}
