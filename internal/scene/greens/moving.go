package greens

import (
	"fmt"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// movingNodes returns a node for each object that moves, with its origin at the pivot.
func (g *green) movingNodes() (nodes []*mesh.Node) {
	for i, o := range g.Objects {
		if o.Movement == nil {
			continue
		}
		m := g.modelOf(aboutPivot(o), hole.Object{})
		for _, node := range kit.NodeOf(MovingName(g.Number, i), &m.Builder) {
			rest, track := holeshape.Track(*o.Movement)
			node.Position, node.Track, node.Extras = rest.Position, track, movementExtras(o)
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// MovingName names the node of an object by its index. Its kind is the designer's text, so that goes in the extras.
func MovingName(hole, index int) string {
	return fmt.Sprintf("%s_moving_%d", site.HoleID(hole), index+1)
}

// aboutPivot returns a moving object in the coordinates of its node.
func aboutPivot(o hole.Object) hole.Object {
	pivot := o.Movement.Pivot
	return hole.Hole{Objects: []hole.Object{o}}.Moved(geom.Motion{Shift: pivot.Plan().Scale(-1)}, -pivot.Y).Objects[0]
}

// movementExtras tells an engine's script how an object moves, in the terms of the hole format.
func movementExtras(o hole.Object) map[string]any {
	m := o.Movement
	extras := map[string]any{"movement": m.Kind, "period": m.Period, "phase": m.Phase, "axis": [3]float64{m.Axis.X, m.Axis.Y, m.Axis.Z}}
	if m.Kind != hole.Turn {
		extras["amplitude"] = m.Amplitude
	}
	if o.Kind != "" {
		extras["kind"] = o.Kind
	}
	return extras
}
