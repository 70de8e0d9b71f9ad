package assets

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene/greens"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A piece is the objects of a hole that one model stands for: one alone, or all the frames of one that moves.
type piece struct {
	kind    string // of the model
	indices []int
	// leader is the object that it is, or that it carries.
	leader hole.Object
}

// piecesOf lists what models could stand for on a hole. The kerbs beside a frame stay ours.
func piecesOf(h *site.Hole) (pieces []piece) {
	var carried hole.Object
	for i, o := range h.Objects {
		switch {
		case len(o.Faces) == 0:
		case slices.Contains(obstacle.Moving(), o.Kind):
			carried, pieces = o, append(pieces, piece{obstacle.ModelKind(o.Kind), []int{i}, o})
		case o.Movement != nil:
		case o.Kind == obstacle.Ornament || o.Kind == obstacle.Boulder:
			carried, pieces = hole.Object{}, append(pieces, piece{o.Kind, []int{i}, o})
		case o.Kind == obstacle.Frame && carried.Kind != "" && measure.BoxOf(slices.Values(cornersOf(o))).Size().Y > dimension.RailHeight:
			if kind := obstacle.FrameOf(carried.Kind); pieces[len(pieces)-1].kind != kind {
				pieces = append(pieces, piece{kind: kind, leader: carried})
			}
			last := &pieces[len(pieces)-1]
			last.indices = append(last.indices, i)
		}
	}
	return pieces
}

func cornersOf(objects ...hole.Object) (corners []geom.Vec3) {
	for _, o := range objects {
		for _, face := range o.Faces {
			corners = append(corners, face.Vertices...)
		}
	}
	return corners
}

// Bare returns a hole as we are to model it: without the still objects that have models.
func (l *Library) Bare(h *site.Hole) *site.Hole {
	bare := *h
	bare.Objects = slices.Clone(h.Objects)
	for _, p := range piecesOf(h) {
		for _, i := range p.indices {
			if l.Has(p.kind) && h.Objects[i].Movement == nil {
				bare.Objects[i] = hole.Object{}
			}
		}
	}
	return &bare
}

// obstacles fits the models of a hole's obstacles. One that moves keeps its node, and so its track.
func (f *fitter) obstacles(h *site.Hole) error {
	const budget = 20_000 // triangles, for each
	var still bakery
	for _, p := range piecesOf(h) {
		c, ok := f.pick(h.Number+p.indices[0], p.kind)
		if !ok {
			continue
		}
		parts, err := f.bakeable(c, 1, budget)
		if err != nil {
			return err
		}
		fit, into := f.fit(c, p, h), &still
		if node := f.nodes[greens.MovingName(h.Number, p.indices[0])]; node != nil {
			into = &bakery{Mesh: mesh.Mesh{Name: node.Name}}
			node.Mesh, fit.Origin = &into.Mesh, fit.Origin.Sub(p.leader.Movement.Pivot)
		}
		into.add(parts, c.Mesh.Lights, fit.Point, fit)
	}
	if len(still.Parts) == 0 {
		return nil
	}
	name := site.HoleID(h.Number) + "_obstacles"
	node := f.nodes[name]
	if node == nil {
		node = &mesh.Node{Name: name, Mesh: &mesh.Mesh{Name: name}}
		parent := f.nodes[site.HoleID(h.Number)]
		parent.Children = append(parent.Children, node)
	}
	node.Mesh.Parts, node.Mesh.Lights = append(node.Mesh.Parts, still.Parts...), append(node.Mesh.Lights, still.Lights...)
	return nil
}

// fit returns the map from a model to the place of a piece in the world.
func (f *fitter) fit(c choice, p piece, h *site.Hole) pose.Matrix {
	var objects []hole.Object
	for _, i := range p.indices {
		objects = append(objects, h.Objects[i])
	}
	t := target{turn: pose.Yaw(headingOf(p.leader, h.Tee)), objects: objects}
	var local pose.Matrix
	switch kind, m := objects[0].Kind, objects[0].Movement; {
	case kind == obstacle.Ornament || kind == obstacle.Boulder:
		local = t.byFoot(c)
	case kind == obstacle.Frame:
		local = stretch(c.Box.Scaled(1/c.Scale), t.box())
		f.checkDoorway(c, p, local, t.box())
	case m != nil && m.Kind != hole.Turn, kind == obstacle.Gate, kind == obstacle.Pendulum:
		local = stretch(c.Box.Scaled(1/c.Scale), t.box())
	default:
		local = t.byRadius(c)
	}
	fit := pose.Transform{Rotation: t.turn, Scale: even(1)}.Matrix().Mul(local)
	const mostStray = 0.06 // m, in the mean
	if objects[0].Movement != nil && t.stray(samplesOf(c.Mesh), fit) > mostStray {
		f.warn("%s is not the shape of the %s that the ball meets, so the ball will pass through parts of it", c.Path, p.kind)
	}
	return fit
}

// checkDoorway warns if the model of a frame shuts the way that the ball takes through ours.
func (f *fitter) checkDoorway(c choice, p piece, fit pose.Matrix, box measure.Box) {
	if p.leader.Kind == obstacle.Bar { // its frame is a post
		return
	}
	fit.Origin = fit.Origin.Sub(box.Centre().Plan().At(box.Min.Y))
	var fitted bakery
	fitted.add(c.Mesh.Parts, nil, fit.Point, fit)
	const width = 0.2 // m, which is under that of any doorway
	if measure.Blocks(&fitted.Mesh, 1, measure.Opening{Width: width, Sill: dimension.BallRadius, Top: 2 * dimension.BallRadius}) {
		f.warn("%s blocks the way of the ball; a %s needs a doorway along Z, in the middle of its foot", c.Path, p.kind)
	}
}

// headingOf returns the turn that makes a model face the ball. What moves shows that by its axis. Anything else
// has its longer side along X, and the front that is nearer the tee.
func headingOf(o hole.Object, tee geom.Vec3) float64 {
	const level = 0.5 // the least share of an axis that lies in plan
	if m := o.Movement; m != nil && m.Axis.Unit().Plan().Len() > level {
		if o.Kind == obstacle.Wheel || m.Kind == hole.Slide {
			return math.Atan2(-m.Axis.Z, m.Axis.X)
		}
		return math.Atan2(m.Axis.X, m.Axis.Z)
	}
	outline := geom.Plan(footOf(o))
	toTee := tee.Plan().Sub(geom.Bounds(outline...).Centre()).Unit()
	const facingWeight = 0.02 // m of depth that facing the tee is worth
	best, least := toTee, math.Inf(1)
	for i := range outline {
		for _, way := range []float64{1, -1} {
			front := outline.Edge(i).B.Sub(outline[i]).Unit().Left().Scale(way)
			depth := geom.Bounds(outline.Moved(geom.Motion{Turn: -front.Angle()})...).Size().X
			if cost := depth - facingWeight*front.Dot(toTee); front != (geom.Vec2{}) && cost < least {
				best, least = front, cost
			}
		}
	}
	return math.Atan2(best.X, best.Z)
}

// footOf returns the outline that an object stands on.
func footOf(o hole.Object) []geom.Vec3 {
	if len(o.Outline) < 3 {
		return cornersOf(o)
	}
	return o.Outline
}
