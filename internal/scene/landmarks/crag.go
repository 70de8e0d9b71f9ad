package landmarks

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/rock"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A crag is a landmark that is made of rock. It is described with its feature towards +X, and every other
// variant is the mirror image.
type crag struct {
	*building
	rock       *parts.Rock
	mirror     float64 // 1, or -1 in the mirror image
	side, face float64 // m from the middle to the side of the footprint, and to its front
}

func newCrag(m *building) crag {
	return crag{m, parts.NewRock(m.scene, m.Landmark, m.random, m.ground), float64(1 - 2*(m.Variant&1)), m.Size[0] / 2, m.Size[1] / 2}
}

// section returns a section of a mass, at a height and between two values of X and two of Z.
func (c crag) section(y, x0, x1, z0, z1 float64) rock.Section {
	return parts.RockSection(y, c.mirror*x0, c.mirror*x1, z0, z1)
}

// at returns a point of the description in the model.
func (c crag) at(x, y, z float64) geom.Vec3 { return shape.At(c.mirror*x, y, z) }

// room returns the box between two values of X, two heights and two values of Z, each pair in order.
func (c crag) room(x0, x1, y0, y1, z0, z1 float64) shape.Polyhedron {
	x0, x1 = c.mirror*x0, c.mirror*x1
	return shape.Cuboid(shape.At(min(x0, x1), y0, z0), shape.At(max(x0, x1), y1, z1))
}

// knoll adds a mass that tapers from a footprint on the ground to a height.
func (c crag) knoll(height, x0, x1, z0, z1 float64) {
	dx, dz := (x1-x0)*c.between(0.14, 0.24), (z1-z0)*c.between(0.14, 0.24)
	c.rock.Rise(c.section(0, x0, x1, z0, z1), c.section(height, x0+dx, x1-dx, z0+dz, z1-dz))
}

// outline returns the plan through some pairs of X and Z of the description, counter-clockwise.
func (c crag) outline(pairs ...float64) (plan geom.Polygon) {
	for pair := range slices.Chunk(pairs, 2) {
		plan = append(plan, c.at(pair[0], 0, pair[1]).Plan())
	}
	if plan.Area() < 0 {
		slices.Reverse(plan)
	}
	return plan
}

// wall adds a mass beside a passage, which rises from a footprint and leans in over the passage above
// a player's head. inner is the X of its face on the passage.
func (c crag) wall(height, inner, outer, z0, z1 float64) {
	const upright = 1.9 // m
	dz, way := (z1-z0)*c.between(0.12, 0.2), math.Copysign(1, inner)
	c.rock.Rise(
		c.section(0, inner, outer, z0, z1),
		c.section(upright, inner+0.05*way, inner+0.78*(outer-inner), z0+0.3*dz, z1-0.3*dz),
		c.section(height, 0.3*inner, inner+0.45*(outer-inner), z0+dz, z1-dz))
}

// grit returns a pen for a floor of rock that has been worn down.
func (c crag) grit() mesh.Pen {
	const span = 1.1 // m
	return c.Coloured(c.Boulder, c.scene.Theme.Rocks.Light).Span(span).Shaded(0.7)
}

// scatter beds stones about some points of the description, which are pairs of X and Z, under a height.
func (c crag) scatter(under, least, most float64, pairs ...float64) {
	for pair := range slices.Chunk(pairs, 2) {
		over := c.at(pair[0]+c.between(-0.06, 0.06), under, pair[1]+c.between(-0.06, 0.06))
		c.rock.Boulder(over, c.between(least, most), c.between(0.6, 1))
	}
}

// overgrow roots plants on the ledges that it finds, up to a number, where no plant would stand in the
// passage, out of the footprint or at a place that is to be spared.
func (c crag) overgrow(most int, spared func(geom.Vec3) bool, forms ...theme.Form) {
	const tries, radius = 60, 0.34 // a count, m
	var taken []geom.Vec3
	for range tries {
		over := shape.At((c.side-radius)*c.between(-1, 1), c.Height+1, (c.face-radius)*c.between(-1, 1))
		foot, _ := c.rock.Under(over)
		crowded := slices.ContainsFunc(taken, func(p geom.Vec3) bool { return p.Dist(foot) < 2*radius })
		inTheWay := math.Abs(foot.X) < landmark.PassageWidth/2+radius && foot.Y < landmark.PassageHeight+radius
		if len(taken) == most || crowded || inTheWay || foot.Y > c.Height-radius || spared(c.at(foot.X, foot.Y, foot.Z)) {
			continue
		}
		if c.rock.Plant(c.Model, over, radius*c.between(0.75, 1), forms...) {
			taken = append(taken, foot)
		}
	}
}

// drape hangs a creeper down the rock as it is seen from a heading, between two heights. It keeps inside the
// footprint, and out of the passage.
func (c crag) drape(heading, u, top, bottom float64) {
	const green, leaf, width, proud, deepest = 0x4f8a38, 0.19, 0.8, 0.12, 1.3 // a colour; m
	out := geom.Vec2{Z: 1}.Rotate(heading)
	f, vine := parts.Facing(heading, math.Abs(out.X)*c.side+math.Abs(out.Z)*c.face), c.creeper(green, leaf)
	vine.Surface = func(p parts.Point) (float64, bool) {
		from := f.At(p.U, p.Y, 0)
		at, _, met := c.rock.Cast(from, out.Scale(-1).At(0))
		depth := at.Dist(from)
		inTheWay := c.Through && math.Abs(at.X) < landmark.PassageWidth/2+proud && at.Y < landmark.PassageHeight
		return -depth, met && !inTheWay && depth < deepest && (depth > proud || at.Y > dimension.Headroom+leaf)
	}
	vine.Grow(f, parts.Point{U: u, Y: top}, parts.Point{U: u + c.between(-0.2, 0.2), Y: bottom}, width)
}
