package lighting

import (
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A palette is the colours of the light and the sky at one time of day.
type palette struct {
	sun, disc         texture.RGB
	zenith, horizon   texture.RGB
	afterglow         texture.RGB // the horizon under the sun
	halo              texture.RGB // round the sun or the moon
	cloud, cloudShade texture.RGB
	// exposure multiplies the light that the sky sheds. It stands for the eye, which adapts as the day fades.
	exposure texture.RGB
	mist     float64 // the share of a thing's light that each metre of nearby air replaces
}

// The sines of the sun's height at which each palette holds. At dusk the moon takes the sun's place.
const (
	dayHeight    = 0.55
	goldenHeight = 0.2
	sunsetHeight = 0.03
	duskHeight   = -0.07
	nightHeight  = -0.21
)

// midnightBlue is the sky overhead at night, unless a scene has its own.
var midnightBlue = [3]float32{0.003, 0.009, 0.05}

func fineDay(scene *mesh.Scene) palette {
	sun := texture.RGB(scene.Sun.Colour).Scale(SunStrength)
	sky, haze := texture.RGB(scene.Horizon.Sky), texture.RGB(scene.Horizon.Haze)
	// A theme whose horizon is darker than a fine day's has darker clouds too.
	const fineHaze = 0.6
	clouds := min(haze.Luminance()/fineHaze, 1)
	return palette{
		sun: sun, disc: sun.Scale(4), zenith: sky.Mul(texture.RGB{0.8, 0.88, 0.97}), horizon: haze,
		afterglow: haze.Mul(texture.RGB{1.15, 1.08, 1}), halo: sun.Scale(0.26),
		cloud: texture.RGB{1.45, 1.35, 1.2}.Scale(clouds), cloudShade: haze.Mix(sky, 0.3).Mix(texture.Grey(0.55*clouds), 0.5),
		exposure: texture.RGB{0.6, 0.69, 0.76}, mist: 0.0006,
	}
}

// atHeight turns a fine day's palette into that of the sun at some height.
func (p palette) atHeight(height float64, night texture.RGB) palette {
	keys := []struct {
		height float64
		palette
	}{{dayHeight, p}, {goldenHeight, p.golden()}, {sunsetHeight, p.sunset()}, {duskHeight, dusk(night)}, {nightHeight, moonlit(night)}}
	for i, next := range keys[1:] {
		if last := keys[i]; height > next.height {
			return last.mix(next.palette, texture.Clamp((last.height-height)/(last.height-next.height)))
		}
	}
	return keys[len(keys)-1].palette
}

// golden is an hour before sunset. The sun is stronger than by day, to make up for its slant.
func (p palette) golden() palette {
	return palette{
		sun: p.sun.Mul(texture.RGB{2, 1.32, 0.62}), disc: texture.RGB{8, 6, 3},
		zenith: p.zenith.Mul(texture.RGB{0.75, 0.68, 0.72}), horizon: p.horizon.Mix(texture.RGB{0.82, 0.62, 0.5}, 0.75),
		afterglow: texture.RGB{1.3, 0.74, 0.26}, halo: texture.RGB{0.8, 0.42, 0.08},
		cloud: texture.RGB{1.35, 0.9, 0.5}, cloudShade: texture.RGB{0.42, 0.39, 0.5},
		exposure: texture.RGB{0.6, 0.82, 1.18}, mist: 0.0015,
	}
}

func (p palette) sunset() palette {
	return palette{
		sun: p.sun.Mul(texture.RGB{1.2, 0.42, 0.15}), disc: texture.RGB{8, 3.4, 0.9},
		zenith: p.zenith.Mul(texture.RGB{0.5, 0.36, 0.45}), horizon: texture.RGB{0.56, 0.36, 0.42},
		afterglow: texture.RGB{1.4, 0.55, 0.12}, halo: texture.RGB{0.75, 0.26, 0.05},
		cloud: texture.RGB{1.35, 0.52, 0.28}, cloudShade: texture.RGB{0.24, 0.17, 0.3},
		exposure: texture.RGB{0.74, 1.25, 1.7}, mist: 0.0018,
	}
}

// dusk has neither the sun nor the moon, so that one can take the other's place unseen.
func dusk(night texture.RGB) palette {
	return palette{
		zenith: sum(night, texture.RGB{0.016, 0.036, 0.13}), horizon: texture.RGB{0.13, 0.12, 0.3},
		afterglow: texture.RGB{0.95, 0.3, 0.11},
		cloud:     texture.RGB{0.26, 0.12, 0.2}, cloudShade: texture.RGB{0.04, 0.04, 0.12},
		exposure: texture.RGB{1.2, 2.9, 3.2}, mist: 0.002,
	}
}

func moonlit(night texture.RGB) palette {
	horizon := sum(night.Scale(2.2), texture.RGB{0.006, 0.018, 0.036})
	// The moon takes some of the sky's hue, so that a violet night is violet all through.
	hue := night.Scale(1 / float64(max(night[0], night[1], night[2])))
	moon := texture.RGB{0.5, 0.72, 1}.Mix(hue, 0.66)
	return palette{
		sun: moon.Scale(0.42), disc: texture.RGB{1.25, 1.25, 1.15},
		zenith: night, horizon: horizon, afterglow: horizon.Scale(1.15), halo: moon.Scale(0.07),
		cloud: sum(horizon, moon.Mix(texture.Grey(1), 0.12).Scale(0.09)), cloudShade: night.Mix(horizon, 0.45),
		exposure: texture.RGB{1.3, 1.7, 2.1}, mist: 0.004,
	}
}

func (p palette) mix(q palette, t float64) palette {
	return palette{
		p.sun.Mix(q.sun, t), p.disc.Mix(q.disc, t), p.zenith.Mix(q.zenith, t), p.horizon.Mix(q.horizon, t),
		p.afterglow.Mix(q.afterglow, t), p.halo.Mix(q.halo, t), p.cloud.Mix(q.cloud, t), p.cloudShade.Mix(q.cloudShade, t),
		p.exposure.Mix(q.exposure, t), p.mist + (q.mist-p.mist)*t,
	}
}

// underCloud hides some share of the sun, and gives part of its light to a pale, even sky.
func (p palette) underCloud(overcast float64) palette {
	veil := p.horizon.Mix(p.cloudShade, 0.45)
	return p.mix(palette{
		sun: p.sun.Scale(0.1), zenith: veil, horizon: p.horizon, afterglow: p.afterglow.Mix(p.horizon, 0.6), halo: p.halo.Scale(0.5),
		cloud: p.cloud.Mix(veil, 0.65), cloudShade: p.cloudShade.Mix(veil, 0.4),
		exposure: texture.Grey(p.exposure.Luminance() + 0.6), mist: 0.004,
	}, overcast)
}
