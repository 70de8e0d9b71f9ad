package obstacles

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const rockSpan = 0.8 // m that one repeat of the texture covers on a small stone

func rockPen(m *kit.Model, r theme.Rocks) mesh.Pen {
	return m.Coloured(m.Boulder, r.Light).Span(rockSpan)
}

// boulder chips a stone out of a convex object, but leaves it whole where a rolling ball meets it.
func boulder(m *kit.Model, r theme.Rocks, o hole.Object) bool {
	const chips, mostFaces = 14, 100
	var stone piece
	for _, f := range o.Faces {
		if concave(f) || len(o.Faces) > mostFaces {
			return false
		}
		stone = append(stone, shape.Face{Normal: mesh.Normal(f.Vertices), Corners: f.Vertices})
	}
	if len(stone) == 0 {
		return false
	}
	foot, top := extent(stone, up())
	base, random := stone.Cut(up(), foot+dimension.BallRadius), randomFor(o)
	for i := 0; i < chips && len(base) > 0 && convex(base); i++ {
		way := geom.Vec2{X: 1}.Rotate(2 * math.Pi * random.Float64()).At(0.25 + 2.5*random.Float64()*random.Float64()).Unit()
		stone = stone.Cut(way, max(stone.Support(way)-(top-foot)*(0.04+0.12*random.Float64()), base.Support(way)))
	}
	light := texture.Linear(r.Light)
	dark, moss := texture.Tint(light, texture.Linear(r.Dark)), texture.Tint(light, texture.Linear(r.Moss))
	for _, f := range stone {
		tint := dark.Mix(texture.Grey(1), 0.25+0.3*random.Float64()+0.3*f.Normal.Y)
		rockPen(m, r).Tinted(tint.Mix(moss, r.Mossiness*texture.Step(0.6, 1, f.Normal.Y))).Polygon(f.Corners...)
	}
	return true
}
