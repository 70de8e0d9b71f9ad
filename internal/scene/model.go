package scene

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A model is something built about its own origin, facing along Z.
type model struct {
	*kit
	mesh.Builder
}

// node returns the model in its place.
func (m *model) node(name string, position geom.Vec3, heading float64) *mesh.Node {
	return &mesh.Node{Name: name, Mesh: m.Mesh(name), Position: position, Rotation: pose.Yaw(heading)}
}

func (m *model) in(finish finisher) mesh.Pen { return m.With(finish()) }

// block draws a box on an upright centre line, between two heights.
func block(pen mesh.Pen, x, z, width, depth, bottom, top float64) {
	pen.Box(at(x-width/2, bottom, z-depth/2), at(x+width/2, top, z+depth/2))
}

// level returns a level rectangle about a point, counter-clockwise from above.
func level(centre geom.Vec3, width, depth float64) facet {
	return flat(oblong(centre.Plan(), geom.Vec2{X: 1}, width, depth), centre.Y)
}

func (m *model) drawBall(pen mesh.Pen, centre geom.Vec3, radius float64) {
	const bands = 6
	var profile []mesh.Ring
	for i := range bands + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / bands)
		profile = append(profile, ring(radius*sin, -radius*cos))
	}
	pen.Lathe(centre, 8, profile...)
}

// drawRoof draws a hipped roof with a fascia and a soffit, and rolls along its ridge and hips.
func (m *model) drawRoof(eaves geom.Vec3, width, depth, height float64) {
	const fascia, roll, drip = 0.06, 0.032, 0.03 // m
	board := level(eaves.Add(at(0, fascia, 0)), width-2*roll-2*drip, depth-2*roll-2*drip)
	board.skirt(m.in(m.timber), eaves.Y)
	m.in(m.planks).Polygon(board.raised(-fascia).reversed()...)
	rim := level(eaves.Add(at(0, fascia, 0)), width-2*roll, depth-2*roll)
	m.in(m.timber).Polygon(rim.reversed()...)
	short := min(width, depth)
	ridge := level(eaves.Add(at(0, height-roll, 0)), width-short, depth-short)
	rolls := m.in(m.ridge)
	for i := range rim {
		k := (i + 1) % len(rim)
		m.in(m.roof).Polygon(rim[i], rim[k], ridge[k], ridge[i])
		rolls.Tube([]geom.Vec3{rim[i].Lerp(ridge[i], 0.02), ridge[i]}, 6, 0.8*roll)
	}
	if ridge[0] != ridge[2] {
		rolls.Tube([]geom.Vec3{ridge[0], ridge[2]}, 6, roll)
	}
}
