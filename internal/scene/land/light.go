package land

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/lighting"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/skyline"
	"github.com/puttscape/puttscape/internal/scene/water"
)

// Light returns the theme's sun, and what lies round the land: the plain or the open sea, the skyline and the sky.
func (l *Land) Light() (mesh.Sun, mesh.Horizon) {
	type light struct {
		mesh.Sun
		mesh.Horizon
	}
	made := kit.Reuse(l.Builder, key{kind: "light"}, nil, 0, func() (made light, _ geom.Rect) {
		made.Sun, made.Horizon = l.light()
		return made, geom.Rect{}
	})
	return made.Sun, made.Horizon
}

func (l *Land) light() (mesh.Sun, mesh.Horizon) {
	const degree = math.Pi / 180
	const seaAir = 0.55 // clearness, without which the sea would have no horizon
	sun := l.Theme.Light
	sin, cos := math.Sincos(sun.Elevation * degree)
	towards := geom.Vec2{Z: -cos}.Rotate(-(l.Course.Site.North + sun.Bearing) * degree).At(sin)
	plain := l.palette.plain()
	h := mesh.Horizon{Level: float64(l.Course.Ground.Heights[0]), Ground: plain, Haze: texture.Linear(sun.Haze), Sky: texture.Linear(sun.Sky)}
	if sea := l.Course.Sea; sea != nil && h.Level < sea.Level {
		h.Level, h.Clearness = sea.Level, seaAir
		h.Skyline, h.Ground = water.OpenSea(l.Builder)
		h.Skyline = append(h.Skyline, skyline.Islets(l.Builder, h.Level, plain)...)
	} else {
		h.Skyline, h.Clearness = skyline.Hills(l.Builder, h.Level, plain)
	}
	h.Night, h.Overcast = texture.Linear(sun.Night), float32(sun.Overcast)
	h.Weather = uint64(l.Course.Seed)
	light := mesh.Sun{Towards: towards, Colour: texture.Linear(sun.Sun)}
	if sun.Hour != 0 {
		light.AtHour = lighting.SunAt(sun.Hour, l.Course.Site.Frame().Towards(0))
	}
	return light, h
}

// Water returns a node for each pond and each stream, and one for the sea.
func (l *Land) Water() []*mesh.Node { return water.Build(l.Builder) }
