package lighting

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// SkySide is the number of rows and of columns in a [SkyTable].
const SkySide = 32

// A SkyTable is the clear sky, to be read between its entries. Rows run from the horizon to the zenith, by
// the square root of the height's sine. Columns run from the sun's bearing to the opposite one, by the sine of
// half the angle. The first row is also the colour of haze.
type SkyTable [SkySide][SkySide]texture.RGB

// An atmosphere gives the sky's colour in any direction.
type atmosphere struct {
	palette
	bearing, disc geom.Vec3
}

// clear returns the sky without its clouds, in a direction of unit length.
func (a atmosphere) clear(direction geom.Vec3) texture.RGB {
	up := max(direction.Y, 0)
	sunward := (1 + direction.Dot(a.bearing)) / 2
	low := a.horizon.Mix(a.afterglow, sunward*sunward*sunward)
	// The glow under the sun reaches higher than the rest of the horizon.
	band := 0.13 + 0.1*sunward*sunward
	rise := (1 + band) * up / (up + band)
	c := low.Mix(a.zenith, rise*(1+0.35*rise*(1-rise)))
	near := max(direction.Dot(a.disc), 0)
	wide := near * near * near * near
	tight := wide * wide * wide * wide
	return sum(c, a.halo.Scale((0.25*wide+0.75*tight*tight*tight)*(0.4+0.6*texture.Step(0, 0.1, up))))
}

func (a atmosphere) table() (t SkyTable) {
	for row := range t {
		root := float64(row) / (SkySide - 1)
		up := root * root
		for column := range t[row] {
			turn := 2 * math.Asin(float64(column)/(SkySide-1))
			t[row][column] = a.clear(a.bearing.Plan().Rotate(turn).Scale(math.Sqrt(1 - up*up)).At(up))
		}
	}
	return t
}

// radiance returns the light that comes down from a direction: the clear sky and its share of cloud.
// The sky round the sun is far brighter than a picture can show, so its halo counts again, more widely.
func (a atmosphere) radiance(direction geom.Vec3) texture.RGB {
	const cloudShare, circumsolar = 0.16, 1.15
	sunward := (1 + direction.Dot(a.disc)) / 2
	c := a.clear(direction).Mix(a.cloud.Mix(a.cloudShade, 0.4), cloudShare).Scale(0.32 + 0.9*sunward)
	return sum(c, a.halo.Scale(circumsolar*sunward*sunward*sunward)).Mul(a.exposure)
}
