package render

// A cut-out's alpha is tested at each sample, so that its outline is as smooth as a triangle's edge, and
// only where the sample has passed the depth test.

// A cutout is the triangle of a cut-out material that is being drawn.
type cutout struct {
	mask      *mask
	threshold float32 // what the texture's alpha, times the vertices', must reach
	faded     bool    // the vertices' alphas are not all 1
	// corners and attributes are those of the whole triangle, before any clipping. The z of a corner is
	// what its x and y are divided by.
	corners    [3]point
	attributes [3]*vertexAttributes

	// q is one over the depth, and the others are attributes over the depth.
	q, u, v, opacity gradient
	density          float64 // texels in a pixel, times q³
}

// A gradient is a linear function of the place on the screen, in pixels from a triangle's first.
type gradient struct{ dx, dy, first float64 }

func (g *gradient) at(x, y float64) float64 { return g.first + g.dx*x + g.dy*y }

// A coverage is how much of a triangle its alpha leaves.
type coverage uint8

const (
	coversNone coverage = iota
	coversSome
	coversAll
)

// load takes up a triangle of a cluster, whose vertices are at points after a projection's toScreen.
func (c *cutout) load(m *material, cl *cluster, corners *[3]uint16, points *[3 * clusterTriangles]point) coverage {
	for k, i := range corners {
		c.corners[k], c.attributes[k] = points[i], &cl.attributes[i]
	}
	p, q, r := c.attributes[0].opacity, c.attributes[1].opacity, c.attributes[2].opacity
	least, most := atMost(atMost(p, q), r), atLeast(atLeast(p, q), r)
	c.mask, c.threshold, c.faded = m.mask, m.threshold, least < 1
	switch {
	case most*c.mask.most < c.threshold:
		return coversNone
	case least*c.mask.least >= c.threshold:
		return coversAll
	}
	return coversSome
}

// setUp finds the gradients from a pixel of the picture, by Olano and Greer, "Triangle scan conversion
// using 2D homogeneous coordinates" (1997). It reports false for a triangle that is seen edge on.
func (c *cutout) setUp(x, y int) bool {
	from := func(p *point) point { return point{p.x - float64(x)*p.z, p.y - float64(y)*p.z, p.z} }
	a, b, d := from(&c.corners[0]), from(&c.corners[1]), from(&c.corners[2])
	ea, eb, ed := b.cross(d), d.cross(a), a.cross(b)
	determinant := a.x*ea.x + a.y*ea.y + a.z*ea.z
	if determinant == 0 {
		return false
	}
	k := 1 / determinant
	over := func(p, q, r float32) gradient {
		wa, wb, wd := float64(p)*k, float64(q)*k, float64(r)*k
		return gradient{ea.x*wa + eb.x*wb + ed.x*wd, ea.y*wa + eb.y*wb + ed.y*wd, ea.z*wa + eb.z*wb + ed.z*wd}
	}
	p, q, r := c.attributes[0], c.attributes[1], c.attributes[2]
	c.q, c.u, c.v = over(1, 1, 1), over(p.u, q.u, r.u), over(p.v, q.v, r.v)
	if c.faded {
		c.opacity = over(p.opacity, q.opacity, r.opacity)
	}
	t := c.mask.texture
	c.density = k * float64(((q.u-p.u)*(r.v-p.v)-(r.u-p.u)*(q.v-p.v))*t.width*t.height)
	return true
}

func (a point) cross(b point) point {
	return point{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// level returns the level of the mask whose texels are between a half and a whole pixel across, at a q.
func (c *cutout) level(q float64) int {
	texels := abs(float32(c.density / (q * q * q)))
	return min(max(int(fastLog2(texels)/2+1), 0), len(c.mask.levels)-1)
}

// solid makes the test at a place on the screen.
func (c *cutout) solid(x, y float64, level int) bool {
	k := 1 / c.q.at(x, y)
	u, v, opacity := c.u.at(x, y)*k, c.v.at(x, y)*k, float32(1)
	if c.faded {
		opacity = float32(c.opacity.at(x, y) * k)
		if surely := opacity*c.mask.least >= c.threshold; surely || opacity*c.mask.most < c.threshold {
			return surely
		}
	} else {
		l := &c.mask.levels[level]
		if texel := l.at(u*l.width, v*l.height); texel != maskOutline {
			return texel == maskSolid
		}
	}
	return opacity*c.mask.alpha(float32(u), float32(v), level) >= c.threshold
}

// fillSpan draws one sample of each of a row of pixels. The first is at (x, y), and has a key.
func (c *cutout) fillSpan(pixels [][samples]int64, sample int, x, y float64, key, step int64) {
	sample &= samples - 1
	for pixels[0][sample] >= key {
		if pixels, x, key = pixels[1:], x+1, key+step; len(pixels) == 0 {
			return
		}
	}
	q := c.q.at(x, y)
	level := c.level(q + c.q.dx*float64(len(pixels)/2))
	if c.faded {
		for i := range pixels {
			if key > pixels[i][sample] && c.solid(x+float64(i), y, level) {
				pixels[i][sample] = key
			}
			key += step
		}
		return
	}
	l := &c.mask.levels[level]
	u, v := c.u.at(x, y)*l.width, c.v.at(x, y)*l.height
	du, dv, dq := c.u.dx*l.width, c.v.dx*l.height, c.q.dx
	for i := range pixels {
		if p := &pixels[i][sample]; key > *p {
			k := 1 / q
			if texel := l.at(u*k, v*k); texel != maskOutline {
				*p = max(*p, key&int64(texel))
			} else if c.mask.alpha(float32(u*k/l.width), float32(v*k/l.height), 0) >= c.threshold {
				*p = key
			}
		}
		u, v, q, key = u+du, v+dv, q+dq, key+step
	}
}

// fillSmallCutout is fillSmall with the alpha test. The triangle is set up only if some of it is in front.
func (t *target) fillSmallCutout(s *setup) {
	const unknown = -1
	c, level := s.cutout, unknown
	a, b, d := t.pattern.lanes(&s.edges[0]), t.pattern.lanes(&s.edges[1]), t.pattern.lanes(&s.edges[2])
	for y := range s.height {
		ea, eb, ed := a.first, b.first, d.first
		pixels := t.keys[s.first+y*tileWidth:][:s.width]
		for x := range pixels {
			for inside := ea & eb & ed & laneTops; inside != 0; inside &= inside - 1 {
				sample := firstLane(inside)
				key := s.keys[sample] + int64(y)*s.keyY + int64(x)*s.keyX
				if key <= pixels[x][sample] {
					continue
				}
				sx, sy := float64(x)+float64(t.pattern.x[sample])/8, float64(y)+float64(t.pattern.y[sample])/8
				if level == unknown {
					if !c.setUp(t.origin(s)) {
						return
					}
					level = c.level(c.q.at(sx, sy))
				}
				if c.solid(sx, sy, level) {
					pixels[x][sample] = key
				}
			}
			ea, eb, ed = ea+a.perX, eb+b.perX, ed+d.perX
		}
		a.first, b.first, d.first = a.first+a.perY, b.first+b.perY, d.first+d.perY
	}
}

// solidAt makes the test at the point of a triangle where its second and third corners have some weights.
func (m *material) solidAt(cl *cluster, corners [3]uint16, wb, wc float32) bool {
	if m.mask == nil {
		return true
	}
	a, b, c, wa := &cl.attributes[corners[0]], &cl.attributes[corners[1]], &cl.attributes[corners[2]], 1-wb-wc
	alpha := m.mask.alpha(a.u*wa+b.u*wb+c.u*wc, a.v*wa+b.v*wb+c.v*wc, 0)
	return alpha*(a.opacity*wa+b.opacity*wb+c.opacity*wc) >= m.threshold
}
