package greens

import (
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// The cloth of a flag is three panels, each hinged upright to the one before.
const (
	fly, hoist = 0.36, 0.23 // m
	firstHinge = 0.56       // the share of the fly that is flat, and bears the number
	lastHinge  = 0.76
	// downwind is the heading of every flag. It turns X to -X, the way that the clouds drift.
	downwind = math.Pi
)

// flag returns the pin that stands in the cup.
func (g *green) flag(name string) *mesh.Node {
	const (
		pole         = 0.008 // m in radius
		leastForFlag = 0.55  // m of pole
	)
	var b mesh.Builder
	height := g.headroomAt(g.Cup, fly) - 2*pole
	b.With(g.Materials.Ivory()).Lathe(geom.Vec3{}, 8, shape.Ring(pole, -basinDepth), shape.Ring(pole, height))
	b.With(g.Materials.Brass()).Lathe(shape.At(0, height, 0), 8, shape.Ring(0, -2.2*pole), shape.Ring(1.6*pole, -pole), shape.Ring(1.6*pole, 0.6*pole), shape.Ring(0, 2*pole))
	node := kit.NodeOf(name, &b)[0]
	node.Position = g.Cup
	const eddy = 0.5 // radians between the flags that differ most
	node.Rotation = pose.Yaw(downwind + eddy*(rng.At(uint64(g.Course.Seed), g.first, 0)-0.5))
	if height > leastForFlag {
		cloth := g.pennant(name)
		cloth.Position.Y = height - 3*pole - hoist/2
		node.Children = []*mesh.Node{cloth}
	}
	return node
}

// headroomAt returns the height of a flag at a point: less than usual beneath another lane.
func (g *green) headroomAt(p geom.Vec3, radius float64) float64 {
	const overhead = 0.2 // m
	height := dimension.FlagHeight
	for _, t := range g.Tiles {
		if over := t.HeightAt(p.Plan()) - p.Y; over > overhead && geom.Plan(t.Vertices).Dist(p.Plan()) < min(radius, 1.5*dimension.RailWidth) {
			height = min(height, over-deckDepth-0.02)
		}
	}
	return height
}

// pennant returns a swallow-tailed flag, down which a wave runs from the pole.
func (g *green) pennant(name string) *mesh.Node {
	const notch = 0.15 * fly // m
	var flat, fold, tail mesh.Builder
	g.drawPanel(&flat, 0, firstHinge, 0)
	g.drawNumber(&flat)
	g.drawPanel(&fold, firstHinge, lastHinge, 0)
	g.drawPanel(&tail, lastHinge, 1, notch)
	nodes := slices.Concat(kit.NodeOf(name+"_cloth", &flat), kit.NodeOf(name+"_fold", &fold), kit.NodeOf(name+"_tail", &tail))
	nodes[0].Children, nodes[1].Children = nodes[1:2:2], nodes[2:]
	nodes[1].Position.X, nodes[2].Position.X = firstHinge*fly, (lastHinge-firstHinge)*fly

	// Phases are whole keys, so that a file holds a few tracks for any number of flags. Neighbours are far apart in phase.
	const stride, lag = 5, 2 // keys from one hole to the next, and from one panel to the next
	phase := g.first * stride
	nodes[0].Track = flutter(phase, 0.1, 0.2)
	nodes[1].Track = flutter(phase-lag, 0.45, 0)
	nodes[2].Track = flutter(phase-2*lag, 0.6, 0)
	return nodes[0]
}

// flutter returns the track of a panel that swings twice by one angle while it veers once by another, in
// radians. Its period divides obstacle.Loop.
func flutter(phase int, swing, veer float64) *pose.Track {
	const period, keys = 3.0, 16 // s; a count
	track := &pose.Track{Period: period}
	for i := range keys {
		angle := 2 * math.Pi * float64((i+phase%keys+keys)%keys) / keys
		turn := pose.Yaw(swing*math.Sin(2*angle) + veer*math.Sin(angle))
		track.Rotations = append(track.Rotations, pose.Key[pose.Quat]{Time: period * float64(i) / keys, Value: turn})
	}
	return track
}

// drawPanel draws the cloth between two shares of the fly, about its own hinge, with a notch in its far edge.
func (g *green) drawPanel(b *mesh.Builder, from, to, notch float64) {
	const taper = 0.12 // the share of the hoist that the cloth loses along the fly
	edge := func(share, up float64) geom.Vec3 { return shape.At((share-from)*fly, up*hoist/2*(1-taper*share), 0) }
	pen, middle := b.With(g.Materials.Flag()), edge(to, 0).Sub(shape.At(notch, 0, 0))
	for _, up := range []float64{-1, 1} {
		shape.Facet{edge(from, 0), edge(from, up), edge(to, up), middle}.DrawBothSides(pen)
	}
}

// drawNumber writes the hole's number on both sides of the first panel.
func (g *green) drawNumber(b *mesh.Builder) {
	const proud = 0.0015 // m
	numerals := g.Materials.Numerals()
	for _, heading := range []float64{0, math.Pi} {
		face := b.With(numerals.Material).Placed(shape.At(0.53*firstHinge*fly, 0, 0), heading)
		numerals.Write(face, strconv.Itoa(g.Number), shape.At(0, 0, proud), 0.86*firstHinge*fly, 0.88*hoist)
	}
}
