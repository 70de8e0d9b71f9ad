package render

import (
	"github.com/puttscape/puttscape/internal/gfx/lighting"
)

// A daylight is a [lighting.Daylight], with what each pixel reads of it in the form that shading uses.
type daylight struct {
	*lighting.Daylight
	towards, sun vec // the sun, or at night the moon
	bearing      vec
	skylight     [len(lighting.Harmonics{})]vec
	bounce       vec
	dark         float32
}

func newDaylight(d *lighting.Daylight) daylight {
	out := daylight{
		Daylight: d, towards: narrow(d.Towards), sun: vecOf(d.Sun), bearing: narrow(d.Bearing), bounce: vecOf(d.Bounce), dark: d.Dark,
	}
	for i, term := range d.Skylight {
		out.skylight[i] = vecOf(term)
	}
	return out
}

// fromSky returns the light of the whole sky on a surface.
func (d *daylight) fromSky(normal vec) vec {
	h, s, y := &d.skylight, normal.x*d.bearing.x+normal.z*d.bearing.z, normal.y
	return h[0].plus(h[1], s).plus(h[2], y).plus(h[3], s*y).plus(h[4], s*s).plus(h[5], y*y)
}

// ambient returns the light from sky and ground on a surface that stands alone on the plain.
func (d *daylight) ambient(normal vec) vec {
	return d.fromSky(normal).plus(d.bounce, (1-normal.y)/2)
}

// skyColumn returns where a direction, of any length, lies along a row of the sky's table.
func (d *daylight) skyColumn(direction vec) (column int, share float32) {
	cosine := (direction.x*d.bearing.x + direction.z*d.bearing.z) / sqrt(direction.x*direction.x+direction.z*direction.z+tiny)
	return skyEntry((1 - cosine) / 2)
}

// skyEntry returns the entry of the sky's table at the root of a number from 0 to 1, and the share of the next.
func skyEntry(x float32) (entry int, share float32) {
	x = sqrt(saturate(x)) * (lighting.SkySide - 1.001)
	return int(x), x - float32(int(x))
}

// haze returns the colour of the horizon under a direction.
func (d *daylight) haze(direction vec) vec {
	column, share := d.skyColumn(direction)
	return vecOf(d.Sky[0][column]).lerp(vecOf(d.Sky[0][column+1]), share)
}

// clearSky returns the sky without clouds, in a direction of unit length.
func (d *daylight) clearSky(direction vec) vec {
	column, across := d.skyColumn(direction)
	row, up := skyEntry(direction.y)
	low, high := d.Sky[row][column:][:2], d.Sky[row+1][column:][:2]
	return vecOf(low[0]).lerp(vecOf(low[1]), across).lerp(vecOf(high[0]).lerp(vecOf(high[1]), across), up)
}

// reflected returns what a mirror shows in a direction: the sky, and low down a blur of land.
func (d *daylight) reflected(direction vec) vec {
	return d.bounce.lerp(d.clearSky(direction), smoothstep(0.45+direction.y*3))
}

// nightVision returns the change to a surface's light as the eye loses colour after dark: away from the
// lamps all things take the blue of the night, or the colour of what glows nearby, where a lawn would stay green.
func (d *daylight) nightVision(diffuse, dim, lamplight vec) vec {
	const colourLost, lampsKeep = 0.55, 5
	seen := grey(diffuse.dot(vec{0.25, 0.6, 0.15})).sub(diffuse).mul(dim)
	return seen.scale(colourLost * pow5(d.dark) / (1 + lampsKeep*lamplight.sum()))
}
