package render

// A surface is the point of a triangle, or of the backdrop, that a fragment shows.
type surface struct {
	fragment
	material *material
	ray      vec     // from the eye, one metre in depth
	depth    float32 // m; 0 for the sky
	position vec
	facing   vec // the triangle's own normal, on the viewer's side, of any length
	smooth   vec // the interpolated normal, of about unit length
	normal   vec // and with the normal map; of unit length after face
	albedo   vec
	alpha    float32
	// These are the material's, times its maps.
	roughness, metallic float32
	glow                vec // what multiplies the material's emissive and nightGlow

	fade    float32 // the vertex alpha of a translucent surface, which scales its reflections too
	open    float32 // the share of the sky's light that the material lets in
	sunward float32 // the diffuse term for the sun: N·L, or more for a leaf
	lit     float32 // the share of the sun that is not shadowed
	// These are the lamps' diffuse light and their highlights.
	lamplight, glint vec

	// These are set for a textured material.
	footprint          footprint
	tangent, bitangent vec
}

// triangleCacheSize is how many triangles a worker keeps set up: enough for most to last from one row to the next.
const triangleCacheSize = 256

// A shadingTriangle is a triangle set up for shading. A ray from the eye meets it at the depth reach / (ray·plane),
// where its second and third corners have the weights (ray·toB, ray·toC) / (ray·plane). This holds in
// perspective, and whether or not the triangle was clipped.
type shadingTriangle struct {
	id              int32
	reach           float32
	material        *material
	plane, toB, toC vec
	// first is the first corner's attributes, and b and c are how the others differ from it.
	first, b, c vertexAttributes
	// perX and perY are the steps of ray·plane, ray·toB and ray·toC for a pixel.
	perX, perY vec
	// tangent and bitangent are the directions of a normal map's red and green.
	tangent, bitangent vec
}

func (f *shadingTriangle) setUp(p placedCluster, triangle int, l *lens) {
	o, t := p.object, &p.cluster.triangles[triangle]
	origin := p.cluster.positions[t[0]]
	ab, ac := p.cluster.positions[t[1]].sub(origin), p.cluster.positions[t[2]].sub(origin)
	a, b, c := &p.cluster.attributes[t[0]], &p.cluster.attributes[t[1]], &p.cluster.attributes[t[2]]
	na, nb, nc := a.normal, b.normal, c.normal
	if o.transformed {
		origin, ab, ac = o.axes.apply(origin).add(o.origin), o.axes.apply(ab), o.axes.apply(ac)
		na, nb, nc = o.normal(na), o.normal(nb), o.normal(nc)
	}
	away := origin.sub(l.eye)
	f.material, f.plane, f.toB, f.toC = o.material, ab.cross(ac), ac.cross(away), away.cross(ab)
	f.reach = away.dot(f.plane)
	if o.material.twoSided && (f.reach > 0) != o.mirrored {
		na, nb, nc = backNormal(na, f.plane, o.material), backNormal(nb, f.plane, o.material), backNormal(nc, f.plane, o.material)
	}
	f.first.normal, f.b.normal, f.c.normal = na, nb.sub(na), nc.sub(na)
	f.first.colour, f.b.colour, f.c.colour = a.colour, b.colour.sub(a.colour), c.colour.sub(a.colour)
	f.first.opacity, f.b.opacity, f.c.opacity = a.opacity, b.opacity-a.opacity, c.opacity-a.opacity
	if !o.material.textured {
		return
	}
	f.first.u, f.b.u, f.c.u = a.u, b.u-a.u, c.u-a.u
	f.first.v, f.b.v, f.c.v = a.v, b.v-a.v, c.v-a.v
	f.perX = vec{l.perX.dot(f.plane), l.perX.dot(f.toB), l.perX.dot(f.toC)}
	f.perY = vec{l.perY.dot(f.plane), l.perY.dot(f.toB), l.perY.dot(f.toC)}
	if o.material.normalMap != nil {
		k := 1 / (f.b.u*f.c.v - f.c.u*f.b.v + tiny)
		f.tangent = ab.scale(f.c.v*k).plus(ac, -f.b.v*k).unit()
		f.bitangent = ab.scale(f.c.u*k).plus(ac, -f.b.u*k).unit()
	}
}

// backNormal returns the normal of a triangle's back, given its plane's normal. That is the opposite of
// the front's, but a cut-out's is mirrored in the plane: foliage has normals that are bent up and out of
// its crown, and they must still point up when a card is seen from behind.
func backNormal(n, plane vec, m *material) vec {
	if m.mask == nil {
		return n.scale(-1)
	}
	return n.plus(plane, -2*n.dot(plane)/(plane.dot(plane)+tiny))
}

// centre returns the middle of some of a pixel's samples, from its top left corner.
func (p *pattern) centre(mask uint8) (x, y float32) {
	c := &p.centres[mask&allSamples]
	return c[0], c[1]
}

// locate finds the point that a fragment shows, and interpolates its triangle's vertices there.
func (w *worker) locate(s *surface) {
	l := &w.frame.lens
	px, py := float32(w.left+int(s.x)), float32(w.top+int(s.y))
	x, y := w.pattern.centre(s.mask)
	ray := l.ray(px+x, py+y)
	s.alpha, s.open, s.lit, s.lamplight, s.glint = 1, 1, 1, vec{}, vec{}
	if s.id == 0 {
		s.roughness, s.metallic = 1, 0
		w.frame.land.locate(s, l, ray)
		return
	}
	const fibonacci = 0x9e3779b1 // 2³² over the golden ratio, which spreads near numbers over the top byte
	f := &w.triangleCache[uint32(s.id)*fibonacci>>24%triangleCacheSize]
	if f.id != s.id {
		f.id = s.id
		f.setUp(w.placed[s.id>>clusterBits], int(s.id%clusterTriangles), l)
	}
	k := 1 / ray.dot(f.plane)
	b, c := ray.dot(f.toB)*k, ray.dot(f.toC)*k
	const stray = 1.5 // how far outside its triangle a point may be shaded, in weights
	if !(b > -stray && c > -stray && b+c < 1+stray) {
		x, y = w.pattern.centre(s.own)
		ray = l.ray(px+x, py+y)
		k = 1 / ray.dot(f.plane)
		b = saturate(ray.dot(f.toB) * k)
		c = atMost(saturate(ray.dot(f.toC)*k), 1-b)
	}
	m := f.material
	s.material, s.ray, s.facing = m, ray, f.plane.scale(-k)
	s.depth = atMost(atLeast(f.reach*k, nearest), farthest)
	s.position = l.eye.plus(ray, s.depth)
	s.smooth = f.first.normal.plus(f.b.normal, b).plus(f.c.normal, c)
	s.normal, s.roughness, s.metallic, s.glow = s.smooth, m.roughness, m.metallic, grey(1)
	s.albedo = f.first.colour.plus(f.b.colour, b).plus(f.c.colour, c).mul(m.colour)
	if m.blend {
		s.alpha, s.fade = m.alpha, saturate(f.first.opacity+f.b.opacity*b+f.c.opacity*c)
	}
	if m.textured {
		bx, cx := (f.perX.y-b*f.perX.x)*k, (f.perX.z-c*f.perX.x)*k
		by, cy := (f.perY.y-b*f.perY.x)*k, (f.perY.z-c*f.perY.x)*k
		at := &s.footprint
		at.u, at.v = f.first.u+f.b.u*b+f.c.u*c, f.first.v+f.b.v*b+f.c.v*c
		at.ux, at.vx, at.uy, at.vy = f.b.u*bx+f.c.u*cx, f.b.v*bx+f.c.v*cx, f.b.u*by+f.c.u*cy, f.b.v*by+f.c.v*cy
		s.tangent, s.bitangent = f.tangent, f.bitangent
	}
}

// readTextures reads a surface's textures.
func (w *worker) readTextures(s *surface) {
	m := s.material
	if m.texture != nil {
		at := &s.footprint
		if m.flows && !m.texture.clamp {
			at = new(at.drifted(m.flowU*w.frame.time, m.flowV*w.frame.time))
		}
		var t texel
		if m.mask != nil && m.twoSided {
			t = m.texture.byArea(at)
		} else {
			t = m.texture.anisotropic(at)
		}
		s.albedo = s.albedo.mul(w.frame.curves.colour(t))
		if m.blend {
			s.alpha *= float32(t.alpha()) * fromLane
		}
	}
	if m.roughnessMap != nil {
		t := m.roughnessMap.approximate(&s.footprint)
		s.roughness *= float32(t.green()) * fromLane
		s.metallic *= float32(t.blue()) * fromLane
	}
	if m.emissiveMap != nil {
		s.glow = w.frame.curves.colour(m.emissiveMap.anisotropic(&s.footprint))
	}
	if m.normalMap != nil {
		s.bump(w.frame.time)
	}
}

const (
	farthest = 1e6          // m
	fromLane = 1.0 / 0xff00 // takes a filtered channel to the range 0 to 1
)

// bump tilts the normal by the normal map.
func (s *surface) bump(time float32) {
	m, at := s.material, &s.footprint
	n := m.normalRepeat
	at.u, at.v, at.ux, at.vx, at.uy, at.vy = at.u*n, at.v*n, at.ux*n, at.vx*n, at.uy*n, at.vy*n
	var t texel
	if m.flows {
		// Two copies that drift across each other ripple, where one would only slide. Both go the same
		// way along V, which is downstream.
		du, dv := m.flowU*n*time, m.flowV*n*time
		first := at.drifted(du, dv)
		at.u, at.v = 0.37+0.73*at.u, 0.61+0.73*at.v
		second := at.drifted(-0.55*du, 0.55*dv)
		t = (m.normalMap.isotropic(&first).coarse() + m.normalMap.isotropic(&second).coarse()) * 128
	} else {
		t = m.normalMap.isotropic(at)
	}
	tilt := vec{float32(t.red()), float32(t.green()), float32(t.blue())}.scale(2 * fromLane).sub(grey(1))
	s.normal = s.smooth.scale(tilt.z).plus(s.tangent, tilt.x).plus(s.bitangent, tilt.y)
	if m.occluded {
		s.open = float32(t.alpha()) * fromLane
	}
}
