package render

// The clouds lie on a level sheet at a height of 1, which curves down a little to meet the horizon.
const (
	cloudCurve = 0.22   // the sine that is added to a ray's elevation
	cloudScale = 0.15   // of the noise's width, for each unit along the sheet
	cloudDrift = 0.0006 // of the noise's width, each second
	// Billows, this many times finer than the clouds, move their edges by up to billowDepth of the noise.
	billowScale, billowDepth = 5.3, 0.18
	// A cloud is lit where it is thinner a step towards the light, in the noise's width.
	cloudLightStep = 0.014
)

// sky returns the light along a ray that points upwards.
func (f *frame) sky(ray vec) vec {
	direction := ray.unit()
	c := f.light.clearSky(direction)
	if f.light.Stars > 0 {
		c = c.plus(starlight(direction, 1/f.lens.focal), f.light.Stars*smoothstep(direction.y*5))
	}
	return f.withClouds(f.withDisc(c, direction), ray, direction)
}

// withDisc lays the sun or the moon over the sky.
func (f *frame) withDisc(sky, direction vec) vec {
	disc := &f.light.Disc
	off := direction.sub(narrow(disc.Towards)).scale(1 / disc.Radius)
	squared := off.dot(off)
	const glareReach = 5 // radii
	if squared > glareReach*glareReach {
		return sky
	}
	colour, radii := vecOf(disc.Colour), sqrt(squared)
	const glare, markings = 0.06, 0.055 // of its light; of the noise's width, for each radius
	sky = sky.plus(colour, glare*pow5(atMost((glareReach-radii)/(glareReach-1), 1)))
	across := off.x*f.light.bearing.z - off.z*f.light.bearing.x
	seas := float32(f.land.noise.trilinear(across*markings, off.y*markings, 0, 0).red()) * fromLane
	colour = colour.scale(1 - disc.Mottled*smoothstep(seas*3-1.1))
	pixels := disc.Radius * f.lens.focal
	return sky.plus(colour, smoothstep((1-radii)*pixels/2+0.5))
}

// withClouds lays the clouds over the sky.
func (f *frame) withClouds(sky, ray, direction vec) vec {
	light, noise := &f.light, f.land.noise
	lifted := vec{ray.x, ray.y + cloudCurve*ray.dot(direction), ray.z}
	at := planeFootprint(&f.lens, lifted, lifted.scale(1/lifted.y), 1/lifted.y, cloudScale)
	at.u += light.Clouds.Shift[0] + f.time*cloudDrift
	at.v += light.Clouds.Shift[1]
	broad := float32(noise.isotropic(&at).red())*fromLane - light.Clouds.Edge
	if broad < -billowDepth/2 {
		return sky
	}
	const k = billowScale
	fine := footprint{at.u * k, at.v * k, at.ux * k, at.vx * k, at.uy * k, at.vy * k}
	billow := float32(noise.isotropic(&fine).green())*fromLane - 0.5
	const finer = 3.7
	wisps := footprint{fine.v * finer, fine.u * finer, fine.vx * finer, fine.ux * finer, fine.vy * finer, fine.uy * finer}
	wisp := float32(noise.isotropic(&wisps).green())*fromLane - 0.5
	thickness := broad + (0.8*billow+0.24*wisp)*billowDepth
	if thickness <= 0 {
		return sky
	}
	// A cloud's near edge shows as its top, so that side is lit as well as the sun's.
	step := light.bearing.scale(0.6).sub(vec{x: direction.x, z: direction.z}).scale(cloudLightStep)
	at.u, at.v = at.u+step.x, at.v+step.z
	fine.u, fine.v = fine.u+step.x*k*0.25, fine.v+step.z*k*0.25
	slope := broad + light.Clouds.Edge - float32(noise.isotropic(&at).red())*fromLane
	relief := billow + 0.5 - float32(noise.isotropic(&fine).green())*fromLane
	lit := smoothstep(0.72 + 3.2*slope + 0.5*relief + 0.1*wisp - 1.5*atMost(thickness, 0.25))
	// Clouds take some of the colour of the horizon under them, so they burn brightest over a sunset.
	cloud := vecOf(light.Clouds.Shade).lerp(vecOf(light.Clouds.Lit).lerp(light.haze(direction), 0.3), lit)
	// Far clouds fade into the haze.
	return sky.lerp(cloud, smoothstep(thickness*24)*smoothstep(direction.y*6.5)*(0.8+0.2*saturate(thickness*6)))
}
