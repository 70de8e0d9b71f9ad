package render

import (
	"cmp"
	"math"
	"sync"
)

// Shadow maps, the sun's and the lamps' alike, are cut into pages that are drawn when a pixel first needs them.

const (
	pageSide   = 2 * tileHeight // texels
	pageStride = pageSide - 2   // neighbours overlap, so that a filter reads only one page
	// keptPages is how many are kept between pictures, at 64 kB each, besides those just used.
	keptPages = 512
)

// A pageKey names a page. The lamp and the face are zero in the sun's map.
type pageKey struct{ level, x, y, lamp, face int32 }

// pageTexels hold a measure of the first surface that the light meets, which is greater nearer to the light.
type pageTexels [pageSide * pageSide]float32

type page struct {
	drawn  sync.Once
	texels *pageTexels // nil if nothing is there
	used   int         // the clock's reading
}

// A pageStore keeps the pages that have been drawn.
type pageStore struct {
	mutex sync.Mutex
	pages map[pageKey]*page
	clock int // counts pictures
}

func newPageStore() *pageStore { return &pageStore{pages: map[pageKey]*page{}} }

// get returns a page, and draws it if no one has.
func (s *pageStore) get(key pageKey, draw func() *pageTexels) *pageTexels {
	s.mutex.Lock()
	p := s.pages[key]
	if p == nil {
		p = new(page)
		s.pages[key] = p
	}
	p.used = s.clock
	s.mutex.Unlock()
	p.drawn.Do(func() { p.texels = draw() })
	return p.texels
}

// age ends a picture, and drops the pages that it didn't use if there are too many.
func (s *pageStore) age() {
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

// scratch returns the target in which the worker draws pages.
func (w *worker) scratch() *target {
	if w.spare == nil {
		w.spare = &target{pattern: squareGrid()}
	}
	return w.spare
}

// texels returns the page that a target holds, with each sample's nearness scaled and then offset.
func (t *target) texels(scale, offset float32) *pageTexels {
	texels := new(pageTexels)
	for y := range pageSide {
		row, out := t.keys[y/2*tileWidth:][:pageSide/2], texels[y*pageSide:][:pageSide]
		for x := range out {
			out[x] = -math.MaxFloat32
			if key := row[x/2][y&1<<1|x&1]; key != 0 {
				out[x] = offset + float32(key>>idBits)*scale
			}
		}
	}
	return texels
}

// merged returns the greater of two pages at each texel. It may change own, but never base.
func merged(own, base *pageTexels) *pageTexels {
	if own == nil || base == nil {
		return cmp.Or(own, base)
	}
	for i, height := range base {
		own[i] = atLeast(own[i], height)
	}
	return own
}

// filter weighs three by three texels with a quadratic B-spline, round a point that is (tx, ty) into a
// texel. It returns the share that let the light reach a plane through that point, and the mean distance to
// those that don't, counting the others as zero. The steps are the plane's, for a texel.
func (p *pageTexels) filter(x, y uint32, tx, ty, plane, stepX, stepY float32) (lit, gap float32) {
	plane -= stepX*(0.5+tx) + stepY*(0.5+ty)
	h := p[y*pageSide+x:][:2*pageSide+3]
	left, right := (1-tx)*(1-tx)/2, tx*tx/2
	upper, lower := (1-ty)*(1-ty)/2, ty*ty/2
	middle := 1 - left - right
	var shaded float32
	for i, weight := range [3]float32{upper, 1 - upper - lower, lower} {
		row := h[i*pageSide:][:3]
		if d := row[0] - plane; d > 0 {
			shaded, gap = shaded+weight*left, gap+weight*left*d
		}
		if d := row[1] - plane - stepX; d > 0 {
			shaded, gap = shaded+weight*middle, gap+weight*middle*d
		}
		if d := row[2] - plane - 2*stepX; d > 0 {
			shaded, gap = shaded+weight*right, gap+weight*right*d
		}
		plane += stepY
	}
	const rounding = 1e-3 // full shade must come out as exactly 0
	return atLeast(1-shaded*(1+rounding), 0), gap
}
