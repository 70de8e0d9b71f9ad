package land

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/raster"
)

// drift returns the height of the snow's drifts, from -0.5 to 0.5. They are drawn out along the wind.
func drift(p geom.Vec2) float64 {
	const period = 512 // m
	return texture.Noise(63, p.X/period, (p.Z+0.3*p.X)/period, 110, 200) - 0.5
}

// driftTilt returns how far drifts tip the ground's normal. They are only shaded, so that they bury nothing.
func driftTilt(p geom.Vec2) geom.Vec2 {
	const height, probe = 0.55, 0.2 // m
	here := drift(p)
	return geom.Vec2{X: here - drift(p.Add(geom.Vec2{X: probe})), Z: here - drift(p.Add(geom.Vec2{Z: probe}))}.Scale(height / probe)
}

// snowed lays the snow of a high summit and that of the theme. The second lies first in hollows and last
// under plants, and is swept from paving, greens and the track.
func (p *groundPainter) snowed(c *covering, at geom.Vec2, here raster.Sampler, ragged float64) {
	inside := outside
	if u := p.upland; u.snowy {
		inside = (here.Read(p.height)-u.snowLine)/u.blend + 0.8*ragged
	}
	shade, hollow := here.Read(p.shade), here.Read(p.hollow)
	if p.snowfall > 0 {
		depth := 1.5*(p.snowfall-0.45) + 2.4*texture.Step(0.7, 1, p.snowfall) - texture.Step(0.1, 0, p.snowfall)
		lying := depth + 0.55*here.Read(p.broad) + 0.9*ragged + min(max(2*hollow, -0.4), 0.4) - 0.7*shade
		swept := here.Read(p.fromWay) + 0.12*ragged + 0.5*(p.snowfall-0.9)
		ruts := max(here.Read(p.fromTrack)-0.75-0.3*ragged, -0.3)
		inside = max(inside, min(lying, swept, ruts))
	}
	if !p.upland.snowy && p.snowfall == 0 {
		return
	}
	inside = min(inside, 2.5*kit.CliffSlope-here.Read(p.slope), p.fromOpenWater(here)-0.15+0.1*ragged)
	blue := 0.3 - 1.1*drift(at) + 0.5*texture.Step(0, 0.3, hollow) + 0.45*shade
	// What shows through is dusted, and the track is slush.
	c[earthCoat].colour = c[earthCoat].colour.Mix(p.snowHollow, 0.6*p.snowfall)
	c.lay(snowCoat, p.snow.Mix(p.snowHollow, blue), inside)
}

// fromOpenWater returns about how many metres a place is from water that melts snow. It is negative under water or ice.
func (p *groundPainter) fromOpenWater(here raster.Sampler) float64 {
	const beachRun = 4 // m of beach for each metre of height
	const onIce = 0.55 // m by which snow runs on under the edge of ice
	from := here.Read(p.fromShore)
	if p.frozen {
		from += onIce
	}
	from = min(from, here.Read(p.fromStream))
	if p.sea != nil {
		from = min(from, beachRun*(here.Read(p.height)-p.sea.Level-swashHeight))
	}
	return from
}
