package obstacles

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// hasOpenFlame reports whether what glows in an ornament is its highest part. Any lower is a pane or a hearth.
func hasOpenFlame(o hole.Object) bool {
	const clear = 0.05 // m
	flame, rest := math.Inf(-1), math.Inf(-1)
	for _, f := range o.Faces {
		for _, p := range f.Vertices {
			if f.Colour == obstacle.Flame() {
				flame = max(flame, p.Y)
			} else {
				rest = max(rest, p.Y)
			}
		}
	}
	return flame > rest+clear && !math.IsInf(rest, -1)
}

// drawFlame fills the room that some points take up with tongues of fire, which waver and redden as they rise.
func drawFlame(m *kit.Model, room []geom.Vec3) {
	const sides = 4
	middle, foot, top := shape.Mean(room).Plan(), math.Inf(1), math.Inf(-1)
	radius := 0.0
	for _, p := range room {
		foot, top, radius = min(foot, p.Y), max(top, p.Y), max(radius, p.Plan().Dist(middle))
	}
	// Each ring is a height, a width and a sway, as shares of the tongue's height and of the radius.
	rings := [...][3]float64{{0, 0.3, 0.2}, {0.25, 0.62, 0.42}, {0.6, 0.32, 0.2}, {1, 0, 0.6}}
	for i, tall := range [...]float64{1, 0.78, 0.6} {
		height, out := tall*(top-foot), geom.Vec2{X: radius}.Rotate(2*math.Pi*float64(i)/3)
		heat := func(p geom.Vec3) mesh.UV { return mesh.UV{U: 0.5, V: 1 - (p.Y-foot)/height} }
		corner := func(ring, k int) geom.Vec3 {
			r := rings[ring]
			return middle.Add(out.Scale(r[2])).Add(out.Scale(r[1]).Rotate(2 * math.Pi * float64(k%sides) / sides)).At(foot + r[0]*height)
		}
		for ring := range len(rings) - 1 {
			for k := range sides {
				m.In(m.Flame).Mapped(heat, corner(ring, k), corner(ring, k+1), corner(ring+1, k))
				if rings[ring+1][1] > 0 {
					m.In(m.Flame).Mapped(heat, corner(ring, k+1), corner(ring+1, k+1), corner(ring+1, k))
				}
			}
		}
	}
}
