package render

const (
	// brightest caps a highlight, so that a glint on part of a pixel doesn't flood the whole of it.
	brightest = 2.5
	// leafGlow is the share of the sun that comes through a two-sided surface, such as a leaf.
	leafGlow = 0.3
	// leafBacklight is the share more that comes through it straight towards the viewer.
	leafBacklight = 0.55
	// sunOcclusion is how much ambient occlusion dims sunlight. It stands for the bounced light that
	// a corner loses, and keeps things grounded where there is no shadow.
	sunOcclusion = 0.45
	// waterShade is the strength of a shadow on water, which light scatters through.
	waterShade = 0.6
	// dielectricF0 is the reflectance at normal incidence of anything but metal.
	dielectricF0 = 0.04
)

// face finishes a surface's normal, and finds the diffuse term for the sun.
func (s *surface) face(light *daylight) {
	s.normal = s.normal.unit()
	cosine := s.normal.dot(light.towards)
	s.sunward = (cosine + abs(cosine)) / 2
	if s.material.thin() {
		s.sunward = throughLeaf(cosine)
	}
}

// thin reports whether light comes through the material, as it does through a leaf.
func (m *material) thin() bool { return m.twoSided && !m.blend && !m.solid && m.metallic < 1 }

// throughLeaf returns the diffuse term of a thin surface, for the cosine of the light's angle.
func throughLeaf(cosine float32) float32 {
	return atLeast(cosine, 0)*(1-leafGlow) + (1+abs(cosine))*(leafGlow/2)
}

// backlight returns the sunlight that a thin surface scatters on towards a viewer who faces the sun.
// It has been through the leaf, and so is yellower than what the leaf reflects.
func (s *surface) backlight(day *daylight) vec {
	facing := atLeast(s.ray.dot(day.towards), 0)
	squared := facing * facing / s.ray.dot(s.ray)
	return day.sun.mul(vec{1.15, 1, 0.45}).scale(leafBacklight * squared * s.lit)
}

// shade lights a surface and adds its share to its pixel.
func (w *worker) shade(s *surface) {
	f, m, out := w.frame, s.material, &w.pixels[s.pixel()]
	share := float32(sampleCounts>>(4*s.mask&63)&15) * (1.0 / samples)
	if s.depth == 0 {
		out.light = out.light.plus(f.sky(s.ray), share)
		return
	}
	if m.blend {
		share *= s.fade
	}
	day := &f.light
	ambient, direct := w.ambient(s).scale(s.open), day.sun.scale(s.sunward*s.lit)
	if m.flows {
		direct = day.sun.scale(s.sunward * (1 - waterShade*(1-s.lit)))
	}
	if m.thin() {
		direct = direct.add(s.backlight(day))
	}
	direct = direct.add(s.lamplight)
	diffuse := s.albedo.scale(s.alpha * (1 - s.metallic*0.75))
	light, dimmable := diffuse.mul(ambient.add(direct)), diffuse.dot(ambient.plus(direct, sunOcclusion))
	if day.dark > 0 {
		light = light.add(day.nightVision(diffuse, ambient.plus(day.sun, s.sunward*s.lit), s.lamplight))
	}
	if gloss := s.gloss(); gloss > 0 {
		light = light.lerp(w.reflect(s, light, ambient), gloss)
	}
	haze := f.land.haze(s, f.lens.eye, day.Mist)
	light = light.add(m.emissive.plus(m.nightGlow, day.dark).mul(s.glow)).scale(share * (1 - haze))
	if haze > 0 {
		light = light.plus(w.hazeColour(s), share*haze*s.alpha)
	}
	dimmable *= share * (1 - haze)
	if m.blend {
		under := &w.under[s.pixel()]
		light, dimmable = light.plus(under.light, -s.alpha*share), -under.ambient*s.alpha*share
	}
	out.light, out.ambient = out.light.add(light), out.ambient+dimmable
}

// A hazeRun is the colour of the haze over a few pixels of a row, which it hardly changes across.
type hazeRun struct {
	number int // from 1, in the tile
	colour vec
}

func (w *worker) hazeColour(s *surface) vec {
	const runPixels = 8
	if number := s.pixel()/runPixels + 1; number != w.haze.number {
		w.haze = hazeRun{number, w.frame.light.haze(s.ray)}
	}
	return w.haze.colour
}

// gloss returns how much of a surface's reflection is drawn. That of a rough one would only grey its colour.
func (s *surface) gloss() float32 {
	const fade = 0.15 // of roughness, short of matte
	if !s.material.glossy {
		return 0
	}
	return saturate((matte-s.roughness)*(1/fade) + s.metallic*4)
}

// sampleCounts holds the number of bits in each mask of samples, four bits to each.
const sampleCounts uint64 = 0x4332322132212110

// reflect adds the sky's reflection and the highlights to a surface's diffuse light. A rough surface
// reflects its ambient light instead of the sky.
func (w *worker) reflect(s *surface, diffuse, ambient vec) vec {
	light := &w.frame.light
	m, view := s.material, s.ray.unit().scale(-1)
	nDotV := atLeast(s.normal.dot(view), 0.02)
	f0 := grey(dielectricF0).lerp(s.albedo, s.metallic)
	smoothness := 1 - s.roughness
	fresnel := schlick(nDotV) * smoothness * smoothness
	if m.blend || m.flows {
		// A real sky is far brighter than ours can be, so water is made to reflect more of it.
		fresnel = (0.12 + 0.88*(1-nDotV)*(1-nDotV)) * smoothness * smoothness
	}
	var sky vec
	if w.mirror != nil {
		sky = w.reflection(s)
	} else {
		reflected := s.normal.scale(2 * nDotV).sub(view)
		sky = ambient.lerp(light.reflected(reflected), smoothness*smoothness)
	}
	out := diffuse.scale((1 - fresnel) * (1 - fresnel/2)).add(sky.mul(f0.lerp(grey(1), fresnel)).scale(0.4 + 0.6*smoothness))
	s.alpha += (1 - s.alpha) * fresnel

	if s.lit > 0 && s.normal.dot(light.towards) > 0 {
		out = out.plus(s.highlight(view, light.towards).mul(light.sun), s.lit)
	}
	return out.add(s.glint)
}

// highlight returns the share of a light that a surface mirrors to the viewer. It is GGX (Walter and others,
// 2007), with Schlick's Fresnel term and Kelemen's visibility term.
func (s *surface) highlight(view, towards vec) vec {
	const sunWidth = 0.012 // widens the lobe of a mirror to a little more than the sun's disc
	half := view.add(towards).unit()
	nDotH, vDotH := s.normal.dot(half), atLeast(half.dot(view), 0.3)
	alpha := s.roughness*s.roughness + sunWidth
	d := nDotH*nDotH*(alpha*alpha-1) + 1
	lobe := alpha * alpha * s.normal.dot(towards) / (4 * d * d * vDotH * vDotH)
	specular := grey(dielectricF0).lerp(s.albedo, s.metallic).lerp(grey(1), schlick(vDotH)).scale(lobe)
	return vec{atMost(specular.x, brightest), atMost(specular.y, brightest), atMost(specular.z, brightest)}
}

// schlick returns the Schlick term: how far reflectance has risen from F0 towards 1, at an angle's cosine.
func schlick(cosine float32) float32 { return pow5(1 - cosine) }

func pow5(x float32) float32 { return x * x * x * x * x }
