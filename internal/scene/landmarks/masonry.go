package landmarks

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The sides of a parts.Oblong.
const (
	frontSide = iota
	rightSide
	backSide
	leftSide
)

const (
	doorstep  = 0.1                          // m from the level of the floor up to the sill of a door
	plinthGap = landmark.PassageWidth + 0.02 // m between the halves of a plinth that a passage parts
)

// shutPassage closes both ends of a passage that no hole runs through, each with a door that a function
// draws, and steps up to it. Its mouths are some reach from the middle.
func (m *building) shutPassage(passage parts.Opening, reach float64, steps mesh.Pen, door func(parts.Face, parts.Opening)) {
	const run, housing = 0.75, 0.02 // m; m by which the doors and the steps go into the walls
	passage.Width, passage.Sill = passage.Width+2*housing, doorstep
	passage.Spring += housing
	for _, heading := range []float64{0, math.Pi} {
		f := parts.Facing(heading, reach-run)
		door(f, passage)
		m.doorsteps(steps, f.Moved(0, -housing), passage.Width, run)
	}
}

// gates returns a function that draws doors of boards, for shutPassage.
func gates(boards, iron mesh.Pen) func(parts.Face, parts.Opening) {
	return func(f parts.Face, o parts.Opening) { f.Door(boards, boards, iron, o, 0) }
}

// doorsteps draws steps from the sill of a door in a face down to the ground.
func (m *building) doorsteps(pen mesh.Pen, f parts.Face, width, run float64) {
	const threshold = 0.01 // m by which the top step covers the sill
	f.Steps(pen, width, run, m.footing(), m.ground(f.At(0, 0, run).Plan()), doorstep+threshold)
}

// passageWalls returns the faces of the two walls of a passage of some width.
func passageWalls(width float64) [2]parts.Face {
	return [2]parts.Face{parts.Facing(math.Pi/2, -width/2), parts.Facing(-math.Pi/2, -width/2)}
}

// decal returns a pen for flat paint that lies just off a surface. It has two sides, and needs no texture.
func (m *building) decal(colour theme.Colour) mesh.Pen { return m.Coloured(m.Cloth, colour) }

// carve draws a figure in low relief. In a coarse scene it is flat, since its edges are most of its vertices.
func (m *building) carve(f parts.Face, pen mesh.Pen, o parts.Outline, depth float64) {
	if m.coarse() {
		f.Fill(pen, o, depth)
		return
	}
	f.Relief(pen, o, 0, depth)
}

// dress draws the surround and the sill of a window. A coarse scene has no sills.
func (m *building) dress(f parts.Face, pen mesh.Pen, o parts.Opening, width float64) {
	f.Surround(pen, o, width, 0.025)
	if !m.coarse() {
		f.Sill(pen, o, width+0.015, 0.06)
	}
}

// creeper returns a climbing plant with leaves of a colour, and of some length in metres.
func (m *building) creeper(colour theme.Colour, leaf float64) parts.Creeper {
	if m.coarse() {
		leaf *= 1.5
	}
	// It has its own random numbers, so that the rest of a coarse model is the same as a fine one.
	return parts.Creeper{Leaves: m.Coloured(m.Cloth, colour), Leaf: leaf, Random: m.fork()}
}

// pennant attaches a tapering flag that swings about a pole. Its top is at a point of the pole's axis,
// and it flies towards a heading.
func (m *building) pennant(colour theme.Colour, top geom.Vec3, heading, length, hoist float64) {
	const panels, ripple, swing, period = 6, 0.05, 14, 3 // a count, m, degrees, s
	flag := m.scene.NewModel()
	pen := flag.Coloured(m.Cloth, colour).Placed(geom.Vec3{}, heading)
	var upper, lower uint32
	for i := range panels + 1 {
		share := float64(i) / panels
		sin, cos := math.Sincos(7 * share)
		middle := shape.At(ripple*sin, -hoist/2-0.12*length*share*share, length*share)
		half, normal := geom.Vec3{Y: hoist / 2 * (1 - 0.9*share)}, shape.At(1, 0, -0.4*cos)
		a, b := pen.Vertex(middle.Add(half), normal, mesh.UV{}), pen.Vertex(middle.Sub(half), normal, mesh.UV{})
		if i > 0 {
			pen.Quad(upper, a, b, lower)
		}
		upper, lower = a, b
	}
	_, track := holeshape.Track(hole.Movement{Kind: hole.Swing, Axis: geom.Vec3{Y: 1}, Amplitude: swing, Period: period, Phase: m.random.Float64()})
	m.attach(fmt.Sprintf("pennant_%d", len(m.children)+1), flag, top, track)
}

// flagpole draws a pole from a foot up to a height, with a gilded point.
func (m *building) flagpole(pen mesh.Pen, foot geom.Vec3, radius, top float64) {
	const point = 0.16 // m
	pen.Tube([]geom.Vec3{foot, foot.Plan().At(top - point + 0.02)}, 6, radius, 0.02)
	m.In(m.Brass).Lathe(foot.Plan().At(top-point), 6, shape.Ring(0, 0), shape.Ring(0.045, 0.05), shape.Ring(0, point))
}

// disc returns the outline of a circle on a face.
func disc(u, y, radius float64, sides int) (o parts.Outline) {
	for _, p := range shape.Regular(geom.Vec2{}, radius, sides, 0) {
		o = append(o, parts.Point{U: u + p.X, Y: y - p.Z})
	}
	return o
}

// handed returns an outline as it is, or mirrored if hand is negative.
func handed(o parts.Outline, hand float64) parts.Outline {
	if hand < 0 {
		return o.Mirrored()
	}
	return o
}
