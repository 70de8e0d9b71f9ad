package render

// The clouds lie on a level sheet at a height of 1, which curves down a little to meet the horizon.
const (
	cloudCurve = 0.12   // the sine that is added to a ray's elevation
	cloudScale = 0.11   // of the noise's width, for each unit along the sheet
	cloudDrift = 0.0006 // of the noise's width, each second
	cloudEdge  = 0.56   // the noise below which the sky is clear
)

// sky returns the light along a ray that points upwards.
func (f *frame) sky(ray vec) vec {
	b, light := &f.land, &f.light
	direction := ray.unit()
	c := light.clearSky(direction)
	const sunRadius = 0.02 // radians
	// off is the square of the chord, which near the sun is that of the angle.
	if off := 2 * (1 - direction.dot(light.towards)); off < 4*sunRadius*sunRadius {
		c = c.plus(light.sun, 4*smoothstep(2-sqrt(atLeast(off, 0))/sunRadius))
	}

	lifted := vec{ray.x, ray.y + cloudCurve*ray.dot(direction), ray.z}
	at := planeFootprint(&f.lens, lifted, lifted.scale(1/lifted.y), 1/lifted.y, cloudScale)
	at.u += f.time * cloudDrift
	thickness := float32(b.noise.isotropic(&at).red())*fromLane - cloudEdge
	if thickness > 0 {
		cloud := light.cloud.lerp(light.horizon.scale(0.95), smoothstep(thickness*3-0.25))
		c = c.lerp(cloud, 0.9*smoothstep(thickness*6)*smoothstep(direction.y*7))
	}
	return c
}
