package render

import "math"

const (
	// texelPixels is about the width of a shadow texel on the screen. Any finer and edges would shimmer.
	texelPixels = 1.6
	// softness is the width of a texel for each metre from a shadow to what casts it.
	softness = 0.016
	// searchLevel is where that distance is found, and the softest that it can make a shadow.
	searchLevel = 5
	// levelBlend is the share of the way to the next level over which the two are mixed.
	levelBlend = 0.5
	// steepest limits the slope of a surface as the sun sees it.
	steepest = 6
)

// A receiver is a point and its surface, in the shadow map's axes.
type receiver struct {
	at, normal     vec
	slopeX, slopeY float32
	margin         float32 // texels; by how much a surface must be higher to cast a shadow here
	lift           float32 // texels; how far off the surface the map is read
}

// castShadows finds how much of the sun reaches each surface of a batch. A shadow's edge is at least
// three pixels wide, so where two pixels of a surface that far apart are both in full sun, or both
// in full shade, those between them need no lookup.
func (w *worker) castShadows(batch []surface) {
	const stride = 3
	lookUp := func(s *surface) {
		if s.sunward > 0 && s.depth > 0 {
			s.lit = w.sunlit(s)
		}
	}
	w.blockerSearch.at.x = math.MaxFloat32
	for i := range batch[:min(len(batch), 1)] {
		lookUp(&batch[i])
	}
	for i := 0; i+1 < len(batch); i += stride {
		next := min(i+stride, len(batch)-1)
		a, b := &batch[i], &batch[next]
		lookUp(b)
		even := a.lit == b.lit && (a.lit == 0 || a.lit == 1) && a.sunward > 0 && b.sunward > 0 && a.y == b.y && a.adjoins(b)
		for k := i + 1; k < next; k++ {
			if s := &batch[k]; even && a.adjoins(s) {
				s.lit = a.lit
			} else {
				lookUp(s)
			}
		}
	}
}

// adjoins reports whether a surface a few pixels away is the same triangle, or as near in the world as on the screen.
func (s *surface) adjoins(other *surface) bool {
	const sameDepth = 0.01 // of the depth
	return s.id == other.id || s.material == other.material && abs(s.depth-other.depth) < sameDepth*s.depth
}

// A blockerSearch is the last search for how far away a shadow's caster is. That changes slowly, so it serves
// for points close by.
type blockerSearch struct {
	at  vec
	lod float32
}

// sunlit returns the share of the sun that reaches a surface. Shadows are sharp where they start and
// soften with distance, after Fernando's "Percentage-closer soft shadows" (2005); but a coarser level
// of the map stands in for a wider filter.
func (w *worker) sunlit(s *surface) float32 {
	shadows := w.frame.shadows
	plane := shadows.axes.apply(s.facing)
	r := receiver{at: shadows.axes.apply(s.position), normal: shadows.axes.apply(s.smooth)}
	if r.normal.z < 0 {
		r.normal = r.normal.scale(-1) // the back of a leaf
	}
	k := -plane.z / atLeast(plane.z*plane.z, plane.dot(plane)*(1.0/(steepest*steepest))+tiny)
	r.slopeX, r.slopeY = plane.x*k, plane.y*k
	r.margin = 0.5 + 0.3*(abs(r.slopeX)+abs(r.slopeY))
	// Where the sun only grazes a surface, the limited slope is not its own, so the whole filter must clear it.
	const usualLift, filterReach = 0.6, 1.5
	r.lift = usualLift + filterReach*saturate(1-r.normal.z*r.normal.z*(steepest*steepest))

	lod := fastLog2(s.depth * (texelPixels / finestTexel) / w.frame.lens.focal)
	if lod < searchLevel-1 {
		const nearby = 0.025 // m
		if moved := r.at.sub(w.blockerSearch.at); moved.dot(moved) > nearby*nearby {
			_, gap := w.filter(&r, searchLevel)
			w.blockerSearch = blockerSearch{r.at, atMost(fastLog2(gap*(softness/finestTexel)), searchLevel-1)}
		}
		lod = atLeast(lod, w.blockerSearch.lod)
	}
	lod = atMost(atLeast(lod, 0), shadowLevels-1)
	level := int32(lod)
	lit, _ := w.filter(&r, level)
	if next := (lod - float32(level) - (1 - levelBlend)) * (1 / levelBlend); next > 0 {
		coarse, _ := w.filter(&r, level+1)
		lit += (coarse - lit) * next
	}
	return lit
}

// filter compares a receiver's plane with one level of the map, as [pageTexels.filter] does.
func (w *worker) filter(r *receiver, level int32) (lit, gap float32) {
	texel := texelSize(level)
	at := r.at.plus(r.normal, r.lift*texel)
	// The offset, a whole number of pages, makes the conversions round down.
	const offsetPages = 1 << 20
	const offset = offsetPages * pageStride
	perMetre := float64(1 / texel)
	fx, fy := float64(at.x)*perMetre+offset, float64(at.y)*perMetre+offset
	if !(fx > 0 && fy > 0 && fx+fy < 4*offset) {
		return 1, 0
	}
	ix, iy := uint32(fx), uint32(fy)
	px, py := int32(ix/pageStride)-offsetPages, int32(iy/pageStride)-offsetPages
	cached := &w.pages[level][py&1<<1|px&1]
	if !cached.known || cached.x != px || cached.y != py {
		cached.known, cached.x, cached.y, cached.heights = true, px, py, w.frame.shadows.page(pageKey{level: level, x: px, y: py}, w.scratch())
	}
	if cached.heights == nil {
		return 1, 0
	}
	tx, ty := float32(fx-float64(ix)), float32(fy-float64(iy))
	stepX, stepY := r.slopeX*texel, r.slopeY*texel
	const leastMargin = 0.002 // m
	return cached.heights.filter(ix%pageStride, iy%pageStride, tx, ty, at.z+r.margin*texel+leastMargin, stepX, stepY)
}
