package render

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A daylight is the light from the sun and the sky. A white surface that faces light of strength 1
// shows as 1.
type daylight struct {
	towards         vec // the sun, or at night the moon
	sun             vec
	above, below    vec // the ambient light on surfaces that face up and down
	zenith, horizon vec
	halo            vec // round the sun
	cloud           vec
	dark            float32 // from 0 by day to 1 at night
	glow            float32 // the strength of what is emissive
}

const (
	sunStrength = 1.38
	skyStrength = 0.48
)

// newDaylight lights a scene as it asks, or with the sun moved.
func newDaylight(scene *mesh.Scene, moved geom.Vec3) daylight {
	h := scene.Horizon
	sky := vecOf(h.Sky)
	d := daylight{
		towards: narrow(scene.Sun.Towards.Unit()), sun: vecOf(scene.Sun.Colour).scale(sunStrength),
		zenith: sky, horizon: vecOf(h.Haze), cloud: vec{1.05, 1.02, 0.98}, glow: 1,
		// Clouds and haze make skylight paler than the sky's blue.
		above: grey(1).lerp(sky.scale(3/(sky.sum()+tiny)), 0.36).scale(skyStrength),
	}
	d.halo = d.sun.scale(0.3)
	if moved != (geom.Vec3{}) {
		d.moveSun(narrow(moved.Unit()))
	}
	onGround := d.above.plus(d.sun, atLeast(d.towards.y, 0))
	d.below = d.above.scale(0.35).plus(vecOf(h.Ground).lerp(grey(0.2), 0.4).mul(onGround), 0.6)
	return d
}

// moveSun turns the light of a fine day to that of evening, dusk or night, by the sun's height.
func (d *daylight) moveSun(towards vec) {
	height := towards.y
	low := 1 - smoothstep((height-0.02)/0.45)
	d.towards = towards
	// A low sun is redder, and the exposure rises to make up for its slanting light.
	d.sun = d.sun.mul(grey(1).lerp(vec{2.1, 1.15, 0.48}, low)).scale(smoothstep((height + 0.01) / 0.07))
	d.halo = d.halo.lerp(vec{0.9, 0.42, 0.12}, low)
	// Much of the land is then in shade, which is lit by the glow of the sky.
	d.above = d.above.mul(grey(1).lerp(vec{2.6, 1.85, 1.45}, low))
	d.zenith = d.zenith.mul(grey(1).lerp(vec{0.7, 0.6, 0.62}, low))
	d.horizon = d.horizon.lerp(vec{0.85, 0.55, 0.38}, low*low)
	d.cloud = d.cloud.lerp(vec{1, 0.62, 0.48}, low*low)

	d.dark = smoothstep((0.08 - height) / 0.25)
	d.above = d.above.lerp(vec{0.06, 0.085, 0.19}, d.dark)
	d.zenith = d.zenith.lerp(vec{0.004, 0.009, 0.035}, d.dark)
	d.horizon = d.horizon.lerp(vec{0.025, 0.04, 0.085}, d.dark)
	d.cloud = d.cloud.lerp(vec{0.04, 0.05, 0.085}, d.dark)
	d.halo = d.halo.scale(1 - d.dark)
	d.glow = 1 + 2*d.dark
	if moon := smoothstep((-0.1 - height) / 0.1); moon > 0 {
		d.towards = vec{-towards.x, 0.8, -towards.z}.unit()
		d.sun = vec{0.09, 0.125, 0.23}.scale(moon)
	}
}

// ambient returns the light from sky and ground on a surface.
func (d *daylight) ambient(normal vec) vec { return d.below.lerp(d.above, 0.5+0.5*normal.y) }

// clearSky returns the sky without clouds, in a direction of unit length.
func (d *daylight) clearSky(direction vec) vec {
	up := atLeast(direction.y, 0)
	c := d.horizon.lerp(d.zenith, 1.2*up/(up+0.2))
	near := atLeast(direction.dot(d.towards), 0)
	near *= near
	near *= near
	return c.plus(d.halo, (near*0.35+pow5(near*near)*0.65)*smoothstep(up*12))
}

// reflected returns what a mirror shows in a direction: the sky, and low down a blur of land.
func (d *daylight) reflected(direction vec) vec {
	return d.below.lerp(d.clearSky(direction), smoothstep(0.45+direction.y*3))
}

// SunAt returns the direction of the sun at an hour of local solar time, on a day of early summer at a
// middle latitude of the northern hemisphere. North is a unit vector in plan.
func SunAt(hour float64, north geom.Vec2) geom.Vec3 {
	const latitude, declination = 45 * math.Pi / 180, 15 * math.Pi / 180
	sinLat, cosLat := math.Sincos(latitude)
	sinDec, cosDec := math.Sincos(declination)
	sinHour, cosHour := math.Sincos((hour - 12) * math.Pi / 12)
	plan := north.Scale(cosLat*sinDec - sinLat*cosDec*cosHour).Add(north.Left().Scale(cosDec * sinHour))
	return plan.At(sinLat*sinDec + cosLat*cosDec*cosHour)
}
