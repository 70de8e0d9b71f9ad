package render

import "math/bits"

// Triangles are filled by edge functions (Pineda, "A parallel algorithm for polygon rasterization",
// 1988) in fixed point, with the top-left rule, so that those that share an edge neither overlap
// nor leave a gap.

const (
	tileWidth  = 128 // pixels
	tileHeight = 64
	samples    = 4 // a pixel

	subBits  = 5 // vertices snap to 1/32 of a pixel
	subPixel = 1 << subBits

	// A key holds a sample's nearness over the number of the triangle seen there, so that a depth test
	// and both of its writes are one max. Zero is an empty sample.
	idBits    = 26
	idMask    = 1<<idBits - 1
	nearScale = 1 << 35 // the nearness 1, in a key's units
)

// A pattern places a pixel's samples, in eighths of a pixel from its top left corner.
type pattern struct {
	x, y [samples]int64
	// lanesX and lanesY hold the same, a sample to each 16 bits.
	lanesX, lanesY uint64
	centres        [1 << samples][2]float32 // of each set of samples, in pixels
}

func newPattern(x, y [samples]int64) pattern {
	p := pattern{x: x, y: y}
	for s := range samples {
		p.lanesX |= uint64(x[s]) << (16 * s)
		p.lanesY |= uint64(y[s]) << (16 * s)
		for mask := range p.centres {
			if mask>>s&1 != 0 {
				eighths := float32(8 * bits.OnesCount(uint(mask)))
				p.centres[mask][0] += float32(x[s]) / eighths
				p.centres[mask][1] += float32(y[s]) / eighths
			}
		}
	}
	return p
}

// rotatedGrid is the pattern that smooths near-level and near-upright edges best.
func rotatedGrid() pattern { return newPattern([samples]int64{3, 7, 1, 5}, [samples]int64{1, 3, 5, 7}) }

// squareGrid makes each pixel two by two texels.
func squareGrid() pattern { return newPattern([samples]int64{2, 6, 2, 6}, [samples]int64{2, 2, 6, 6}) }

// A target is one tile's visibility buffer.
type target struct {
	keys          [tileWidth * tileHeight][samples]int64
	least         blockKeys
	pattern       pattern
	left, top     int // the tile's place in the picture
	width, height int
	vertices      [3 * clusterTriangles]vertex // of the cluster being drawn
	points        [3 * clusterTriangles]point  // the same before they are projected, if it is a cut-out
	cutout        cutout
}

// reset empties the target and moves it.
func (t *target) reset(left, top, width, height int) {
	t.left, t.top, t.width, t.height = left, top, width, height
	t.least = blockKeys{}
	for y := range height {
		clear(t.keys[y*tileWidth:][:width])
	}
}

// A vertex is a projected point, measured from the tile's top left corner.
type vertex struct {
	x, y     int32   // snapped, in subpixels
	fx, fy   float32 // what snapping took off, in subpixels
	nearness float64 // in a key's units
	outside  uint8   // the planes that it lies beyond
}

// An edge is a function of position in eighths of a pixel, which is negative outside the triangle.
type edge struct{ at, dx, dy int64 }

// newEdge returns the edge from a to b, with its origin at (x, y) in subpixels.
func newEdge(a, b *vertex, x, y int64) edge {
	dx, dy := int64(b.y-a.y), int64(a.x-b.x)
	// A sample on the edge is inside if dx > 0 (a left edge), or if dx = 0 and dy > 0 (a top edge).
	owned := (dx<<32 + dy - 1) >> 63
	return edge{(dx*(x-int64(a.x)) + dy*(y-int64(a.y)) + owned) >> (subBits - 3), dx, dy}
}

// A setup is a triangle ready to fill, measured from the first pixel of its bounds in the tile.
type setup struct {
	edges         [3]edge
	first         int // the index of that pixel
	width, height int
	keys          [samples]int64 // at that pixel
	keyX, keyY    int64          // steps for a pixel
	cutout        *cutout        // or nil
}

// origin returns a triangle's first pixel in the picture.
func (t *target) origin(s *setup) (x, y int) {
	return t.left + s.first%tileWidth, t.top + s.first/tileWidth
}

// triangle draws a triangle if it runs counter-clockwise on the screen, or either way if twoSided.
func (t *target) triangle(a, b, c *vertex, id int64, twoSided bool, cut *cutout) {
	area := int64(b.y-a.y)*int64(c.x-a.x) - int64(b.x-a.x)*int64(c.y-a.y)
	if area <= 0 {
		if area == 0 || !twoSided {
			return
		}
		b, c, area = c, b, -area
	}
	x0, x1 := int(min(a.x, b.x, c.x)>>subBits), int(max(a.x, b.x, c.x)>>subBits)+1
	y0, y1 := int(min(a.y, b.y, c.y)>>subBits), int(max(a.y, b.y, c.y)>>subBits)+1
	small := (x1-x0)*(y1-y0) <= smallArea
	semiperimeter := x1 - x0 + y1 - y0
	x0, y0 = max(x0, 0), max(y0, 0)
	var s setup
	s.first, s.width, s.height = y0*tileWidth+x0, min(x1, t.width)-x0, min(y1, t.height)-y0
	if s.width <= 0 || s.height <= 0 {
		return
	}
	// Snapping can take a triangle's plane a little past its corners.
	most, least := max(int64(a.nearness), int64(b.nearness), int64(c.nearness)), min(int64(a.nearness), int64(b.nearness), int64(c.nearness))
	if t.hides(x0, y0, x0+s.width, y0+s.height, (most+(most-least)/4+1)<<idBits, !small) {
		return
	}
	x, y := int64(x0)<<subBits, int64(y0)<<subBits
	s.edges[0], s.edges[1], s.edges[2] = newEdge(a, b, x, y), newEdge(b, c, x, y), newEdge(c, a, x, y)
	if !small && s.misses() {
		return
	}

	// Depth comes from the true corners, so that snapping doesn't tilt close surfaces through each
	// other. A sliver is the exception: its true plane may be far away at the samples that it covers.
	bx, by, cx, cy := float64(b.x-a.x), float64(b.y-a.y), float64(c.x-a.x), float64(c.y-a.y)
	ox, oy := float64(x-int64(a.x)), float64(y-int64(a.y))
	if area > int64(semiperimeter)*2*subPixel {
		bx, by, cx, cy = bx+float64(b.fx-a.fx), by+float64(b.fy-a.fy), cx+float64(c.fx-a.fx), cy+float64(c.fy-a.fy)
		ox, oy = ox-float64(a.fx), oy-float64(a.fy)
	}
	k := 1 / (bx*cy - by*cx)
	bz, cz := (b.nearness-a.nearness)*k, (c.nearness-a.nearness)*k
	slopeX, slopeY := bz*cy-cz*by, cz*bx-bz*cx
	s.keyX, s.keyY = int64(slopeX*subPixel)<<idBits, int64(slopeY*subPixel)<<idBits
	key := int64(a.nearness+slopeX*ox+slopeY*oy)<<idBits | id
	eighthX, eighthY := int64(slopeX*(subPixel/8))<<idBits, int64(slopeY*(subPixel/8))<<idBits
	p := &t.pattern
	s.keys[0], s.keys[1] = key+eighthX*p.x[0]+eighthY*p.y[0], key+eighthX*p.x[1]+eighthY*p.y[1]
	s.keys[2], s.keys[3] = key+eighthX*p.x[2]+eighthY*p.y[2], key+eighthX*p.x[3]+eighthY*p.y[3]
	s.cutout = cut
	switch {
	case small && cut == nil:
		t.fillSmall(&s)
	case small:
		t.fillSmallCutout(&s)
	case cut == nil || cut.setUp(t.origin(&s)):
		t.fillSpans(&s)
	}
}

// smallArea is the most pixels in a triangle's bounds for its edge functions to fit in 16 bits.
const smallArea = 1<<15/(2*8*subPixel) - 1

// An edgeLanes holds an edge function for all four samples in the lanes of one word, offset so that a
// lane's top bit means inside.
type edgeLanes struct{ first, perX, perY uint64 }

const laneOnes, laneTops = 0x0001000100010001, 0x8000800080008000

func (p *pattern) lanes(e *edge) edgeLanes {
	dx, dy := uint64(e.dx), uint64(e.dy)
	return edgeLanes{laneTops + uint64(e.at)*laneOnes + dx*p.lanesX + dy*p.lanesY, dx * (8 * laneOnes), dy * (8 * laneOnes)}
}

// firstLane returns the first sample whose lane is not zero.
func firstLane(lanes uint64) int { return bits.TrailingZeros64(lanes) / 16 % samples }

// fillSmall tests every pixel in the bounds.
func (t *target) fillSmall(s *setup) {
	a, b, c := t.pattern.lanes(&s.edges[0]), t.pattern.lanes(&s.edges[1]), t.pattern.lanes(&s.edges[2])
	for y := range s.height {
		ea, eb, ec, key := a.first, b.first, c.first, int64(y)*s.keyY
		pixels := t.keys[s.first+y*tileWidth:][:s.width]
		for x := range pixels {
			in, p := int64(ea&eb&ec), &pixels[x]
			p[0] = max(p[0], (key+s.keys[0])&(in<<48>>63))
			p[1] = max(p[1], (key+s.keys[1])&(in<<32>>63))
			p[2] = max(p[2], (key+s.keys[2])&(in<<16>>63))
			p[3] = max(p[3], (key+s.keys[3])&(in>>63))
			ea, eb, ec, key = ea+a.perX, eb+b.perX, ec+c.perX, key+s.keyX
		}
		a.first, b.first, c.first = a.first+a.perY, b.first+b.perY, c.first+c.perY
	}
}

// fillSpans works out where each row of samples enters and leaves the triangle, and fills between.
func (t *target) fillSpans(s *setup) {
	// An edge crosses a row at -value/dx. Half a unit added to the value keeps that clear of whole
	// numbers, so rounding errors can't move a sample from one side to the other.
	var perValue, perRow [3]float64
	var right [3]int // all ones for an edge that ends spans
	for i, e := range s.edges {
		perValue[i], right[i] = -4*tileWidth, int(e.dx>>63) // a level edge takes a row whole or not at all
		if e.dx != 0 {
			perValue[i] = -1 / float64(8*e.dx)
		}
		perRow[i] = float64(8*e.dy) * perValue[i]
	}
	for sample := range samples {
		var start [3]float64
		for i, e := range s.edges {
			start[i] = (float64(e.at+e.dx*t.pattern.x[sample]+e.dy*t.pattern.y[sample])+0.5)*perValue[i] + 1
		}
		for y := range s.height {
			fy := float64(y)
			a, b, c := int(start[0]+perRow[0]*fy), int(start[1]+perRow[1]*fy), int(start[2]+perRow[2]*fy)
			from := max(0, a&^right[0], b&^right[1], c&^right[2])
			to := s.width + min(0, (a-s.width)&right[0], (b-s.width)&right[1], (c-s.width)&right[2])
			if from >= to {
				continue
			}
			key, step := s.keys[sample]+int64(y)*s.keyY+int64(from)*s.keyX, s.keyX
			pixels := t.keys[s.first+y*tileWidth:][from:to]
			if s.cutout != nil {
				s.cutout.fillSpan(pixels, sample, float64(from)+float64(t.pattern.x[sample])/8, fy+float64(t.pattern.y[sample])/8, key, step)
				continue
			}
			for x := range pixels {
				pixels[x][sample] = max(pixels[x][sample], key)
				key += step
			}
		}
	}
}
