package render

import "math"

// guard is how far from the picture's corner, in pixels, a vertex may lie before its triangle is clipped.
const guard = 1 << 15

// The planes that a vertex can lie beyond.
const (
	beyondLeft = 1 << iota
	beyondRight
	beyondTop
	beyondBottom
	beyondNear
	beyondGuard
	beyondFloor
)

// A projection takes the world to pixels. In perspective the rows of toScreen give x·w, y·w and the
// depth w. Otherwise they give x, y and a nearness from 0 to 1.
type projection struct {
	toScreen    affine
	perspective bool
	near        float64 // m; in perspective, what is nearer is clipped
	twoSided    bool    // no face is culled
	// If it clips, a point is kept where overFloor, a row that applies after toScreen, is not negative.
	clips     bool
	overFloor [4]float64
}

// A point is a position after toScreen.
type point struct{ x, y, z float64 }

// cluster draws a cluster of an object, numbering its triangles from id.
func (t *target) cluster(p *projection, o *object, c *cluster, id int64) {
	m := p.toScreen
	if o.transformed {
		m = m.after(&o.place)
	}
	vertices, cutsOut := t.vertices[:len(c.positions)], o.material.mask != nil
	for i, position := range c.positions {
		x, y, z := m.apply(position)
		t.project(&vertices[i], p, point{x, y, z})
		if p.clips && p.inside(floorPlane, point{x, y, z}) < 0 {
			vertices[i].outside |= beyondFloor
		}
		if cutsOut {
			t.points[i] = p.homogeneous(point{x, y, z})
		}
	}
	twoSided := p.twoSided || o.material.twoSided
	for i := range c.triangles {
		i0, i1, i2 := c.triangles[i][0], c.triangles[i][1], c.triangles[i][2]
		if o.mirrored {
			i1, i2 = i2, i1
		}
		u, v, w := &vertices[i0], &vertices[i1], &vertices[i2]
		if u.outside&v.outside&w.outside&^beyondGuard != 0 {
			continue // all beyond one plane, so unseen
		}
		var cut *cutout
		if cutsOut {
			switch t.cutout.load(o.material, c, &c.triangles[i], &t.points) {
			case coversNone:
				continue
			case coversSome:
				cut = &t.cutout
			case coversAll:
			}
		}
		if (u.outside|v.outside|w.outside)&(beyondNear|beyondGuard|beyondFloor) == 0 {
			t.triangle(u, v, w, id+int64(i), twoSided, cut)
			continue
		}
		var corners [3]point
		for k, index := range [3]uint16{i0, i1, i2} {
			corners[k].x, corners[k].y, corners[k].z = m.apply(c.positions[index])
		}
		t.clipTriangle(p, corners, id+int64(i), twoSided, cut)
	}
}

// homogeneous returns a point with, as its z, what its x and y are divided by to give pixels.
func (p *projection) homogeneous(q point) point {
	if !p.perspective {
		q.z = 1
	}
	return q
}

// project snaps a point to the tile, and notes the planes that it lies beyond.
func (t *target) project(v *vertex, p *projection, q point) {
	scale, nearness := float64(subPixel), q.z*nearScale
	if p.perspective {
		if q.z < p.near {
			v.outside = beyondNear
			return
		}
		k := 1 / q.z
		scale, nearness = k*subPixel, k*p.near*nearScale
	}
	x, y := q.x*scale, q.y*scale
	if !(math.Abs(x)+math.Abs(y) <= 2*guard*subPixel) {
		v.outside = beyondGuard
		return
	}
	// The offset makes the conversion round to nearest on both sides of zero.
	const offset = 4 * guard * subPixel
	sx, sy := int32(x+(offset+0.5))-offset, int32(y+(offset+0.5))-offset
	v.fx, v.fy, v.nearness = float32(x-float64(sx)), float32(y-float64(sy)), nearness
	sx, sy = sx-int32(t.left<<subBits), sy-int32(t.top<<subBits)
	v.x, v.y = sx, sy
	v.outside = uint8(sx>>31&beyondLeft | (int32(t.width<<subBits)-sx)>>31&beyondRight |
		sy>>31&beyondTop | (int32(t.height<<subBits)-sy)>>31&beyondBottom)
}

// clipTriangle draws what lies inside the clipping planes (Sutherland and Hodgman,
// "Reentrant polygon clipping", 1974).
func (t *target) clipTriangle(p *projection, corners [3]point, id int64, twoSided bool, cut *cutout) {
	const most = 3 + planes // each plane can add a corner
	var store [2][most]point
	polygon := append(store[0][:0], corners[:]...)
	for plane := range planes {
		kept := store[1-plane&1][:0]
		for i, a := range polygon {
			b := polygon[(i+1)%len(polygon)]
			da, db := p.inside(plane, a), p.inside(plane, b)
			if da >= 0 {
				kept = append(kept, a)
			}
			// Both triangles on an edge must find the same point, so it is measured from the inner end.
			if da >= 0 && db < 0 {
				kept = append(kept, a.towards(b, da/(da-db)))
			} else if db >= 0 && da < 0 {
				kept = append(kept, b.towards(a, db/(db-da)))
			}
		}
		polygon = kept
	}
	var vertices [most]vertex
	for i, q := range polygon[:min(len(polygon), most)] {
		if p.perspective {
			q.z = max(q.z, p.near)
		}
		t.project(&vertices[i], p, q)
		if vertices[i].outside&beyondGuard != 0 {
			return // not a number
		}
		if i >= 2 {
			t.triangle(&vertices[0], &vertices[i-1], &vertices[i], id, twoSided, cut)
		}
	}
}

// The clipping planes are the near plane, the four sides of the guard band, and the floor.
const floorPlane, planes = 5, 6

// inside returns how far q lies inside a clipping plane.
func (p *projection) inside(plane int, q point) float64 {
	if plane == floorPlane {
		return p.overFloor[0]*q.x + p.overFloor[1]*q.y + p.overFloor[2]*q.z + p.overFloor[3]
	}
	near, side := 1.0, float64(guard-1)
	if p.perspective {
		near, side = q.z-p.near, side*q.z
	}
	return [5]float64{near, side - q.x, side + q.x, side - q.y, side + q.y}[plane]
}

func (a point) towards(b point, t float64) point {
	return point{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t, a.z + (b.z-a.z)*t}
}
