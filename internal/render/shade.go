package render

const (
	// brightest caps a highlight, so that a glint on part of a pixel doesn't flood the whole of it.
	brightest = 2.5
	// leafGlow is the share of the sun that comes through a two-sided surface, such as a leaf.
	leafGlow = 0.3
	// sunOcclusion is how much ambient occlusion dims sunlight. It stands for the bounced light that
	// a corner loses, and keeps things grounded where there is no shadow.
	sunOcclusion = 0.45
	// dielectric is the share of light that anything but metal reflects head on.
	dielectric = 0.04
)

// shade lights a surface. For a translucent one the light comes multiplied by its alpha, which
// reflection raises.
func (w *worker) shade(s *surface) pixel {
	f, m := w.frame, s.material
	light := &f.light
	sunward := s.normal.dot(light.towards)
	if m.twoSided && !m.blend {
		sunward = atLeast(sunward, 0)*(1-leafGlow/2) + leafGlow/2 + atLeast(-sunward, 0)*(leafGlow/2)
	}
	var lit float32
	if sunward > 0 {
		lit = 1
		if f.shadows != nil {
			lit = w.sunlit(s)
		}
	}
	ambient := light.ambient(s.normal).scale(s.open)
	direct := light.sun.scale(sunward * lit)
	if len(w.lamps) > 0 {
		direct = direct.add(w.lamplight(s))
	}
	diffuse := s.albedo.scale(s.alpha * (1 - m.metallic*0.75))
	out := pixel{diffuse.mul(ambient.add(direct)), diffuse.dot(ambient.plus(direct, sunOcclusion))}
	if m.glossy {
		out.light = s.reflect(out.light, light, lit)
	}
	out.light = out.light.plus(m.emissive, light.glow)
	if haze := f.land.haze(s, f.lens.eye); haze > 0 {
		out.light, out.ambient = out.light.lerp(light.horizon.scale(s.alpha), haze), out.ambient*(1-haze)
	}
	return out
}

// reflect adds the sky's reflection and the sun's highlight to a surface's diffuse light. The highlight
// is GGX (Walter and others, 2007), with Schlick's Fresnel term and Kelemen's visibility term.
func (s *surface) reflect(diffuse vec, light *daylight, lit float32) vec {
	m, view := s.material, s.ray.unit().scale(-1)
	facing := atLeast(s.normal.dot(view), 0.02)
	headOn := grey(dielectric).lerp(s.albedo, m.metallic)
	polish := 1 - m.roughness
	edge := fifth(1-facing) * polish * polish
	if m.blend {
		edge = (1 - facing) * (1 - facing) * (1 - facing) * polish * polish * 0.8 // water shows the sky sooner
	}
	mirror := s.normal.scale(2 * facing).sub(view)
	sky := light.ambient(mirror).lerp(light.reflected(mirror), polish*polish)
	out := diffuse.scale(1 - edge).add(sky.mul(headOn.lerp(grey(1), edge)).scale(0.4 + 0.6*polish))
	s.alpha += (1 - s.alpha) * edge

	if sunward := s.normal.dot(light.towards); lit > 0 && sunward > 0 {
		const sunWidth = 0.012 // widens the lobe of a mirror to a little more than the sun's disc
		half := view.add(light.towards).unit()
		along, across := s.normal.dot(half), atLeast(half.dot(view), 0.3)
		width := m.roughness*m.roughness + sunWidth
		d := along*along*(width*width-1) + 1
		lobe := width * width * sunward / (4 * d * d * across * across)
		gleam := headOn.lerp(grey(1), fifth(1-across)).scale(lobe)
		gleam = vec{atMost(gleam.x, brightest), atMost(gleam.y, brightest), atMost(gleam.z, brightest)}
		out = out.plus(gleam.mul(light.sun), lit)
	}
	return out
}

func fifth(x float32) float32 { return x * x * x * x * x }
