package land

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/raster"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	screeSlope = 0.5 // at which the first stones show through the turf
	talusReach = 1.8 // m from the foot of a cliff
	gorgeReach = 7.0 // m from the middle of a gorge's floor to its walls
	bareRelief = 6.0 // m over the plain that a summit must rise to be bare
	snowRelief = 9.0 // m, and to hold snow
)

// An upland gives the heights at which the turf thins out and at which snow lies, on land that has them.
type upland struct {
	bare, snowy        bool
	bareLine, snowLine float64
	blend              float64 // m of height over which one gives way to the next
}

// upland finds those heights on a mountain. Other land is green to its top.
func (l *Land) upland() upland {
	c := l.Course
	if c.Landform != "mountain" {
		return upland{}
	}
	top, relief := l.Summit, l.Summit-l.Rim
	return upland{
		bare: relief > bareRelief, snowy: relief > snowRelief && wintry(l.Theme),
		bareLine: top - 0.45*relief, snowLine: top - 0.33*relief, blend: 0.1 * relief,
	}
}

// Snow returns how far a height is from the snow line, at 0, towards the summit, at 1. With no snow line it is 0.
func (l *Land) Snow(height float64) float64 {
	if u := l.upland(); u.snowy {
		return (height - u.snowLine) / (l.Summit - u.snowLine)
	}
	return 0
}

// wintry reports whether a theme is cold enough for snow, which one with ice on its holes is.
func wintry(t *theme.Theme) bool {
	return slices.ContainsFunc(t.Surfaces, func(s theme.Surface) bool { return s.Name == "ice" })
}

// sampleCliffs finds the feet of cliffs and the floors of gorges. The step behind a wall is no cliff.
func (p *groundPainter) sampleCliffs(l *Land) {
	for _, wall := range l.Course.Walls {
		for i := 1; i < len(wall.Top); i++ {
			side, reach := geom.Segment{A: wall.Top[i-1].Plan(), B: wall.Top[i].Plan()}, wall.Thickness/2+2*l.Course.Ground.Cell
			p.slope.Each(geom.Bounds(side.A, side.B).Grow(reach), func(at geom.Vec2, slope *float32) {
				if side.Dist(at) < reach {
					*slope = 0
				}
			})
		}
	}
	ground := l.Course.Ground
	compass := [...]geom.Vec2{{X: 1}, {X: 0.7, Z: 0.7}, {Z: 1}, {X: -0.7, Z: 0.7}}
	const cell = 0.5 // m, at the least
	talus, gorge := coarser(p.talus, cell), coarser(p.gorge, cell)
	talus.Each(p.bounds, func(at geom.Vec2, value *float32) {
		level := ground.At(at)
		for i := range 4 * len(compass) {
			to := at.Add(compass[i/4].Scale(talusReach * [...]float64{1, 0.5, -0.5, -1}[i%4]))
			if p.slope.At(to) > kit.CliffSlope {
				*value += float32(0.3 * texture.Step(0.2, 1, ground.At(to)-level))
			}
		}
	})
	gorge.Each(p.bounds, func(at geom.Vec2, value *float32) {
		for _, d := range compass {
			walls := min(ground.At(at.Add(d.Scale(gorgeReach))), ground.At(at.Sub(d.Scale(gorgeReach)))) - ground.At(at)
			*value = max(*value, float32(texture.Step(1.8, 3.5, walls)))
		}
	})
	p.talus.Each(p.bounds, func(at geom.Vec2, value *float32) { *value = float32(min(talus.SamplerAt(at).Read(talus), 1)) })
	p.gorge.Each(p.bounds, func(at geom.Vec2, value *float32) { *value = float32(gorge.SamplerAt(at).Read(gorge)) })
}

// highGround dries the floor of a gorge, and thins the turf towards a summit.
func (p *groundPainter) highGround(c *covering, here raster.Sampler, ragged, fine float64) {
	step := texture.Step
	if gorge := here.Read(p.gorge); gorge > 0 {
		c.stain(p.dry.Mix(p.worn, 0.6), 0.6*gorge)
		c.lay(earthCoat, p.gravel.Mix(p.worn, 0.3), 1.3*(gorge+0.45*ragged-1.1))
	}
	if u := p.upland; u.bare {
		if high := (here.Read(p.height) - u.bareLine) / u.blend; high > -3 {
			c.stain(p.dry, 0.55*step(-3, 0, high))
			c.lay(earthCoat, p.steep.Scale(1+0.15*fine), 0.6*(high+1.3*ragged))
		}
	}
}

// stony lays scree under cliffs, and bare rock on them.
func (p *groundPainter) stony(c *covering, here raster.Sampler, ragged, fine float64) {
	step, slope := texture.Step, here.Read(p.slope)
	if talus := here.Read(p.talus); talus > 0 || slope > screeSlope/2 {
		c.stain(p.dry, 0.25*step(screeSlope, kit.CliffSlope, slope))
		scree := p.steep.Mix(p.worn, 0.3)
		c.stain(scree, 0.5*step(screeSlope+0.1, kit.CliffSlope+0.1, slope+0.12*ragged))
		c.lay(earthCoat, scree, talus*(1+0.7*ragged)-0.95)
		// What shows of the face lies between the modelled blocks, in their shade.
		for k := range earthCoat + 1 {
			c[k].colour = c[k].colour.Mix(p.steep.Scale(0.66+0.08*fine), step(kit.CliffSlope, 1.3*kit.CliffSlope, slope))
		}
	}
}
