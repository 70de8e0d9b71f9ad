package render

const (
	// brightest caps a highlight, so that a glint on part of a pixel doesn't flood the whole of it.
	brightest = 2.5
	// leafGlow is the share of the sun that comes through a two-sided surface, such as a leaf.
	leafGlow = 0.3
	// sunOcclusion is how much ambient occlusion dims sunlight. It stands for the bounced light that
	// a corner loses, and keeps things grounded where there is no shadow.
	sunOcclusion = 0.45
	// waterShade is the strength of a shadow on water, which light scatters through.
	waterShade = 0.6
	// dielectric is the share of light that anything but metal reflects head on.
	dielectric = 0.04
)

// face finishes a surface's normal, and finds how squarely it takes the sun.
func (s *surface) face(light *daylight) {
	s.normal = s.normal.unit()
	cosine := s.normal.dot(light.towards)
	s.sunward = (cosine + abs(cosine)) / 2
	if m := s.material; m.twoSided && !m.blend {
		s.sunward = s.sunward*(1-leafGlow) + (1+abs(cosine))*(leafGlow/2)
	}
}

// shade lights a surface and adds its share to its pixel.
func (w *worker) shade(s *surface) {
	f, m, out := w.frame, s.material, &w.pixels[s.pixel()]
	share := float32(sampleCounts>>(4*s.mask&63)&15) * (1.0 / samples)
	if s.depth == 0 {
		out.light = out.light.plus(f.sky(s.ray), share)
		return
	}
	day := &f.light
	ambient, direct := day.ambient(s.normal).scale(s.open), day.sun.scale(s.sunward*s.lit)
	if m.flows {
		direct = day.sun.scale(s.sunward * (1 - waterShade*(1-s.lit)))
	}
	if len(w.lamps) > 0 {
		direct = direct.add(w.lamplight(s))
	}
	diffuse := s.albedo.scale(s.alpha * (1 - m.metallic*0.75))
	light, dimmable := diffuse.mul(ambient.add(direct)), diffuse.dot(ambient.plus(direct, sunOcclusion))
	if m.glossy {
		light = w.reflect(s, light)
	}
	haze := f.land.haze(s, f.lens.eye)
	light = light.plus(m.emissive, day.glow).scale(share*(1-haze)).plus(day.horizon, share*haze*s.alpha)
	dimmable *= share * (1 - haze)
	if m.blend {
		under := &w.under[s.pixel()]
		light, dimmable = light.plus(under.light, -s.alpha*share), -under.ambient*s.alpha*share
	}
	out.light, out.ambient = out.light.add(light), out.ambient+dimmable
}

// sampleCounts holds the number of bits in each mask of samples, four bits to each.
const sampleCounts uint64 = 0x4332322132212110

// reflect adds the sky's reflection and the sun's highlight to a surface's diffuse light. The highlight
// is GGX (Walter and others, 2007), with Schlick's Fresnel term and Kelemen's visibility term.
func (w *worker) reflect(s *surface, diffuse vec) vec {
	light := &w.frame.light
	m, view := s.material, s.ray.unit().scale(-1)
	facing := atLeast(s.normal.dot(view), 0.02)
	headOn := grey(dielectric).lerp(s.albedo, m.metallic)
	polish := 1 - m.roughness
	edge := fifth(1-facing) * polish * polish
	if m.blend {
		// A real sky is far brighter than ours can be, so water is made to reflect more of it.
		edge = (0.12 + 0.88*(1-facing)*(1-facing)) * polish * polish
	}
	var sky vec
	if w.mirror != nil {
		sky = w.reflection(s)
	} else {
		bounce := s.normal.scale(2 * facing).sub(view)
		sky = light.ambient(bounce).lerp(light.reflected(bounce), polish*polish)
	}
	out := diffuse.scale((1 - edge) * (1 - edge/2)).add(sky.mul(headOn.lerp(grey(1), edge)).scale(0.4 + 0.6*polish))
	s.alpha += (1 - s.alpha) * edge

	if sunward := s.normal.dot(light.towards); s.lit > 0 && sunward > 0 {
		const sunWidth = 0.012 // widens the lobe of a mirror to a little more than the sun's disc
		half := view.add(light.towards).unit()
		along, across := s.normal.dot(half), atLeast(half.dot(view), 0.3)
		width := m.roughness*m.roughness + sunWidth
		d := along*along*(width*width-1) + 1
		lobe := width * width * sunward / (4 * d * d * across * across)
		gleam := headOn.lerp(grey(1), fifth(1-across)).scale(lobe)
		gleam = vec{atMost(gleam.x, brightest), atMost(gleam.y, brightest), atMost(gleam.z, brightest)}
		out = out.plus(gleam.mul(light.sun), s.lit)
	}
	return out
}

func fifth(x float32) float32 { return x * x * x * x * x }
