package land

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// Light returns the theme's sun, and the plain and sky round the land.
func (l *Land) Light() (mesh.Sun, mesh.Horizon) {
	const degree = math.Pi / 180
	sun := l.Theme.Light
	sin, cos := math.Sincos(sun.Elevation * degree)
	towards := geom.Vec2{Z: -cos}.Rotate(-(l.Course.Site.North + sun.Bearing) * degree).At(sin)
	return mesh.Sun{Towards: towards, Colour: texture.Linear(sun.Sun)}, mesh.Horizon{
		Level:  float64(l.Course.Ground.Heights[0]),
		Ground: newGroundPalette(l.Theme).plain().Scale(grainDimming), Haze: texture.Linear(sun.Haze), Sky: texture.Linear(sun.Sky),
	}
}
