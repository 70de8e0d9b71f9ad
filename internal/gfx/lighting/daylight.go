// Package lighting works out the light of a scene as plain data: the sun or the moon, the sky, the light
// that reaches the shade, and the lamps. The rasteriser and the pages only look it up, so they agree.
//
// Colours are linear. A white surface that faces light of strength 1 shows as 1.
package lighting

import (
	"cmp"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// SunStrength is that of a white sun on a fine day.
const SunStrength = 1.45

// A Daylight is the light of the open air at one hour, by day or by night.
type Daylight struct {
	// Towards points to the sun, or at night to the moon, and Sun is the light that comes from there.
	Towards geom.Vec3   `json:"towards"`
	Sun     texture.RGB `json:"sun"`
	// Dark runs from 0 by day to 1 at night. It scales night glows, and lamps that are out by day.
	Dark float32 `json:"dark"`
	// Bloom is the share of very bright light that spreads round it in a picture.
	Bloom float32 `json:"bloom"`

	// Bearing is the level unit vector towards the sun, even when it has set. The sky is symmetrical about it.
	Bearing geom.Vec3 `json:"bearing"`
	Sky     SkyTable  `json:"sky"`
	// Skylight is what the sky sheds on a surface in the open, and Bounce is the light that the plain sends up.
	Skylight Harmonics   `json:"skylight"`
	Bounce   texture.RGB `json:"bounce"`

	// Mist is the share of a thing's light that each metre of nearby air replaces with haze.
	Mist float32 `json:"mist"`

	Disc   Disc    `json:"disc"`
	Clouds Clouds  `json:"clouds"`
	Stars  float32 `json:"stars"` // their strength, from 0 to 1
}

// A Disc is the sun or the moon as it is seen.
type Disc struct {
	Towards geom.Vec3   `json:"towards"`
	Colour  texture.RGB `json:"colour"`
	Radius  float32     `json:"radius"`  // radians
	Mottled float32     `json:"mottled"` // how far its markings darken it
}

// Clouds says how the sheet of cloud is coloured, and how much of the sky it covers.
type Clouds struct {
	Lit   texture.RGB `json:"lit"`
	Shade texture.RGB `json:"shade"`
	Edge  float32     `json:"edge"` // the value of [Noise] below which the sky is clear
	// Shift is the place in [Noise] that is overhead at the start, in its widths.
	Shift [2]float32 `json:"shift"`
}

// New lights a scene at its own hour, or with the sun moved to a direction that is not zero.
func New(scene *mesh.Scene, moved geom.Vec3) *Daylight {
	sun := cmp.Or(moved, scene.Sun.AtHour, scene.Sun.Towards).Unit()
	p := fineDay(scene)
	d := &Daylight{Towards: sun, Bearing: cmp.Or(sun.Plan().Unit(), geom.Vec2{X: 1}).At(0)}
	d.Disc = Disc{Towards: sun, Radius: sunRadius}
	if cmp.Or(moved, scene.Sun.AtHour) != (geom.Vec3{}) {
		p = p.atHeight(sun.Y, cmp.Or(scene.Horizon.Night, midnightBlue))
		d.followSun(sun)
	}
	overcast := texture.Clamp(float64(scene.Horizon.Overcast))
	p = p.underCloud(overcast)

	const fairEdge, overcastEdge = 0.57, 0.15
	d.Sun, d.Disc.Colour, d.Mist = p.sun, p.disc, float32(p.mist)
	weather := rng.New(scene.Horizon.Weather, "clouds")
	d.Clouds = Clouds{
		Lit: p.cloud, Shade: p.cloudShade, Edge: float32(fairEdge + (overcastEdge-fairEdge)*overcast),
		Shift: [2]float32{float32(weather.Float64()), float32(weather.Float64())},
	}
	d.Stars *= float32(1 - overcast)
	sky := atmosphere{p, d.Bearing, d.Disc.Towards}
	d.Sky, d.Skylight = sky.table(), project(sky.radiance, d.Bearing)
	onGround := sum(d.Skylight.At(0, 1), d.Sun.Scale(max(d.Towards.Y, 0)))
	d.Bounce = warmed(scene.Horizon.Ground).Mul(onGround)
	return d
}

// The sun and the moon are drawn larger than life, in radians.
const sunRadius, moonRadius = 0.02, 0.026

// followSun sets what depends on the sun's height, besides colours.
func (d *Daylight) followSun(sun geom.Vec3) {
	const (
		lampsOn, fullDark = 0.1, -0.12 // sines of the sun's height
		nightBloom        = 0.9
		// Light comes from no lower than this, since the least hill would otherwise shade the whole course.
		lowestLight = 0.17
		moonHeight  = 0.58
	)
	dark := texture.Step(0, 1, (lampsOn-sun.Y)/(lampsOn-fullDark))
	d.Dark, d.Bloom = float32(dark), float32(nightBloom*dark)
	d.Stars = float32(texture.Step(0, 1, (sun.Y-duskHeight)/(nightHeight-duskHeight)))
	at := func(bearing geom.Vec3, sine float64) geom.Vec3 {
		return bearing.Plan().Scale(math.Sqrt(1 - sine*sine)).At(sine)
	}
	switch {
	case sun.Y < duskHeight:
		d.Towards = at(d.Bearing.Scale(-1), moonHeight)
		d.Disc = Disc{Towards: d.Towards, Radius: moonRadius, Mottled: 0.6}
	case sun.Y < 2*lowestLight:
		height := max(sun.Y, 0)
		d.Towards = at(d.Bearing, lowestLight+height*height/(4*lowestLight))
	}
}

// warmed returns the colour that a surface gives to the light that it bounces. The green of a lawn
// would look sickly on stone and plaster, so it is mixed with a sandy colour as bright as itself.
// A redder one would join the blue of the sky to make shade mauve.
func warmed(albedo texture.RGB) texture.RGB {
	const earthiness, gain = 0.68, 0.95
	return albedo.Mix(texture.RGB{1.2, 0.98, 0.68}.Scale(albedo.Luminance()), earthiness).Scale(gain)
}

func sum(a, b texture.RGB) texture.RGB { return texture.RGB{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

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
