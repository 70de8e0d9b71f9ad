package water

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
)

// A hoop is one row of a sheet that goes round the foot of a fall.
type hoop struct {
	out     float64 // m from the line on which the fall lands
	height  float64 // m over the pool
	travel  float64 // s
	opacity float64
}

// force is how hard a fall lands, from 0 to 1.
func (s station) force() float64 { return math.Sqrt(texture.Clamp(s.plunge / 2)) }

// boil returns the foam that wells up under a fall and spreads over its pool. It stops short of the next drop.
func boil(foot station, stations []station) [][]vertex {
	const spreading = 0.55 // m/s
	reach := 0.45 + 0.9*foot.force()
	for _, at := range stations {
		if at.centre.Y < foot.centre.Y-sameLevel {
			reach = min(reach, max(at.centre.Plan().Dist(foot.centre.Plan()), 0.25))
		}
	}
	var hoops []hoop
	for _, t := range []float64{0, 0.35, 0.65, 1} {
		hoops = append(hoops, hoop{t * reach, 2*foamLift + 0.12*foot.force()*(1-t)*(1-t), t * reach / spreading, texture.Step(1, 0.3, t)})
	}
	return lathe(foot, hoops)
}

// spray returns the crown of drops and mist that a fall throws up.
func spray(foot station) [][]vertex {
	const rising = 0.6 // m/s
	height := min(0.2+0.8*foot.force(), 0.7*foot.plunge)
	var hoops []hoop
	for _, t := range []float64{0, 0.35, 0.7, 1} {
		hoops = append(hoops, hoop{0.22 + height*t*(0.55-0.2*t), t * height, t * height / rising, texture.Step(1, 0.2, t)})
	}
	return lathe(foot, hoops)
}

// lathe sweeps hoops round the downstream half of an oval that is as wide as the fall. V runs outwards.
func lathe(foot station, hoops []hoop) (rows [][]vertex) {
	const sectors = 10
	ahead, half := foot.right.Left(), 0.36*foot.width
	for _, h := range hoops {
		row := make([]vertex, sectors+1)
		for k := range row {
			t := float64(k) / sectors
			sin, cos := math.Sincos(math.Pi * (1.2*t - 0.1))
			p := foot.place(-cos * (half + 0.6*h.out)).Add(ahead.Scale(sin * h.out))
			row[k] = vertex{
				position: p.At(foot.centre.Y + h.height), normal: geom.Vec3{Y: 1}, colour: texture.Grey(1),
				uv:      mesh.UV{U: t * (foot.width + 1) / repeatWidth, V: h.travel / repeatTime},
				opacity: h.opacity * texture.Step(0, 0.2, min(t, 1-t)),
			}
		}
		rows = append(rows, row)
	}
	return rows
}
