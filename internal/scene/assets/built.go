package assets

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/lights"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A fitter replaces what is built in one scene.
type fitter struct {
	*Library
	scene *kit.Builder
	nodes map[string]*mesh.Node // by name
	load  load
	baked int // triangles that are copied, not shared

	lamps    map[*mesh.Mesh]*mesh.Mesh
	faces    map[faceKey][]face
	stencils map[stencilKey]*kit.Lettering
}

// Built replaces all but the plants, under the roots of a scene.
func (l *Library) Built(b *kit.Builder, roots []*mesh.Node, props, landmarks []kit.Placed) error {
	f := &fitter{
		Library: l, scene: b, nodes: map[string]*mesh.Node{},
		lamps: map[*mesh.Mesh]*mesh.Mesh{}, faces: map[faceKey][]face{}, stencils: map[stencilKey]*kit.Lettering{},
	}
	for n := range mesh.All(roots) {
		f.nodes[n.Name] = n
	}
	for i := range props {
		if !f.placed(&props[i], b.Course.Ledger) {
			f.prop(&props[i])
		}
	}
	for i := range landmarks {
		f.landmark(&landmarks[i], b.Course.Landmarks[i])
	}
	f.gate()
	f.kiosk()
	for i := range b.Course.Holes {
		f.flag(&b.Course.Holes[i])
		if err := f.obstacles(&b.Course.Holes[i]); err != nil {
			return err
		}
	}
	return cmp.Or(f.fence(), f.weigh("props and buildings", f.load))
}

// put stands a model for a thing, and counts its triangles.
func (f *fitter) put(c choice, p *kit.Placed, scale float64) {
	c.stand(p, scale)
	f.load.add(c, c.Mesh)
}

func (f *fitter) prop(p *kit.Placed) {
	c, ok := f.pick(p.Variant, p.Kind)
	if !ok || !(p.Height > 0) {
		return
	}
	scale := c.scale(p.Height, min(p.Height/c.Top(), p.Radius/c.Radius))
	if p.Kind == prop.Rock {
		scale = c.grown(p.Height, p.Radius)
	} else {
		f.warnIfShrunk(c, scale, "a "+p.Kind)
	}
	ours := p.Mesh
	f.put(c, p, scale)
	c.bed(p, f.scene.Terrain)
	switch p.Kind {
	case prop.Lamp:
		if f.lamps[c.Mesh] == nil {
			alone := []*mesh.Node{{Mesh: ours}}
			f.scene.Restyle(alone)
			lights.Kindle(alone)
			f.lamps[c.Mesh] = lamp(c, scale, ours)
		}
		p.Mesh = f.lamps[c.Mesh]
		p.Node.Mesh = p.Mesh
	case prop.Sign:
		if i := slices.IndexFunc(f.scene.Course.Holes, func(h site.Hole) bool { return h.Number == p.Node.Extras["hole"] }); i >= 0 {
			f.letterSign(c, p.Node, f.scene.Course.Holes[i])
		}
	}
}

func (f *fitter) landmark(p *kit.Placed, l site.Landmark) {
	c, ok := f.pick(l.Variant, l.Kind)
	if !ok {
		return
	}
	half, eaves := c.Box.HalfPlan(), l.Entry().Overhang
	scale := c.scale(l.Height, min((l.Height+dimension.BedDepth)/c.Top(), (l.Size[0]/2+eaves)/half.X, (l.Size[1]/2+eaves)/half.Z))
	f.put(c, p, scale)
	if c.trueSize {
		p.Node.Position.Y -= dimension.BedDepth // to the ground, which lies that far under a floor
	}
	ours, _ := landmark.Named(l.Kind)
	switch shrunk := f.warnIfShrunk(c, scale, l.ID); {
	case !l.Through && (shrunk || !c.trueSize || !ours.Passable), !measure.Blocks(c.Mesh, scale, theme.Passage()):
	case shrunk && !measure.Blocks(c.Mesh, c.Scale, theme.Passage()):
		f.warn("at that scale, the passage of %s is too small for hole %d, which is played through it", c.Path, l.Hole)
	case l.Through:
		f.warn("hole %d is played through %s, and %s blocks the way; at a height of %.4g m it needs a passage %g m wide and %g m high along Z",
			l.Hole, l.ID, c.Path, scale*c.Height, landmark.PassageWidth, landmark.PassageHeight)
	default:
		f.warn("%s has no passage %g m wide and %g m high along Z, so no hole is played through %s", c.Path, landmark.PassageWidth, landmark.PassageHeight, l.Name())
	}
}

// gate stands a model on the forecourt, with its front on the outer edge.
func (f *fitter) gate() {
	node, gate := f.nodes[site.ArchKind], f.scene.Course.Gate
	if node == nil {
		return
	}
	c, ok := f.pick(int(uint16(f.scene.Course.Seed)), theme.GateModel)
	if !ok {
		return
	}
	place, _ := gate.Place()
	court := geom.Bounds(gate.Forecourt.Moved(place.Inverse())...).Size()
	scale := c.scale(dimension.ArchHeight, min(court.X/2/c.Box.HalfPlan().X, court.Z/c.Box.Size().Z))
	f.put(c, &kit.Placed{Node: node}, scale)
	node.Position = gate.Position.Add(gate.Inward.Scale(c.Box.Max.Z * scale / c.Scale).At(0))
	node.Rotation = pose.Yaw(shape.Heading(gate.Inward.Scale(-1)))
	f.warnIfShrunk(c, scale, "the gate")
	if warning := c.GateWarning(scale); warning != "" {
		f.warn("%s", warning)
	}
	f.letterGate(c, node)
}

// kiosk stands a model in the middle of the kiosk's plot, facing as ours does.
func (f *fitter) kiosk() {
	node, gate := f.nodes[site.KioskKind], f.scene.Course.Gate
	if node == nil {
		return
	}
	c, ok := f.pick(int(uint16(f.scene.Course.Seed)), theme.KioskModel)
	if !ok {
		return
	}
	place, _ := gate.Place()
	plot := geom.Bounds(gate.Kiosk.Moved(place.Inverse())...)
	scale := c.scale(dimension.KioskHeight, min(plot.Size().Z/c.Box.Size().X, plot.Size().X/c.Box.Size().Z))
	f.put(c, &kit.Placed{Node: node}, scale)
	f.warnIfShrunk(c, scale, "the kiosk")
	middle := node.Rotation.Rotate(c.Box.Centre().Plan().Scale(scale / c.Scale).At(0))
	node.Position = place.Apply(plot.Centre()).At(gate.Position.Y).Sub(middle)
}

// flag stands a model in a hole's cup. Under another lane it is no taller than ours.
func (f *fitter) flag(h *site.Hole) {
	const cupDepth, slack = 0.08, 0.02 // m
	node := f.nodes[site.HoleID(h.Number)+"_flag"]
	c, ok := f.pick(h.Number-1, theme.FlagModel)
	if !ok || node == nil {
		return
	}
	height, room := measure.Bounds(node.Mesh).Max.Y, math.Inf(1)
	if height < dimension.FlagHeight-slack {
		room = height / c.Top()
	}
	f.put(c, &kit.Placed{Node: node}, c.scale(height+cupDepth, room))
	node.Position.Y -= cupDepth
	f.letterFlag(c, node, strconv.Itoa(h.Number))
}
