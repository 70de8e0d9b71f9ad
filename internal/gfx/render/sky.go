package render

import "math"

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

	const highestRidge = 0.11 // the sine of an elevation that no hill reaches
	if direction.y > highestRidge {
		return c
	}
	slope := ray.y / sqrt(ray.x*ray.x+ray.z*ray.z)
	step := (float32(math.Atan2(float64(ray.z), float64(ray.x)))/(2*math.Pi) + 0.5) * ridgeSteps
	k := min(max(int(step), 0), ridgeSteps-1)
	land := b.ground.colour.mul(light.above.plus(light.sun, atLeast(light.towards.y, 0)))
	foot := land.lerp(light.horizon, thickestHaze)
	for i := range b.ridges {
		top := b.ridges[i][k] + (b.ridges[i][k+1]-b.ridges[i][k])*(step-float32(k))
		if inside := (top - slope) * f.lens.focal; inside > 0 {
			hill := land.lerp(light.zenith, 0.55).lerp(light.horizon, [...]float32{0.76, 0.66, 0.62}[i])
			c = c.lerp(foot.lerp(hill, saturate(slope/top)), atMost(inside*0.7, 1))
		}
	}
	return c
}
