package lights

import (
	"fmt"
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
)

const (
	floodHeight = 0.28 // m from the ground to a floodlight's lens
	floodAim    = 0.6  // of a landmark's height
	// A floodlight stands up to this far beyond a landmark's corners, and this far above or below its foot.
	floodSetBack, floodDrop = 2.6, 2.0 // m
	floodLight              = 0.9      // on a wall that faces it, where it aims
)

// floodReach returns the box in which a landmark's floodlights stand and shine.
func floodReach(l site.Landmark) box {
	reach := halfDiagonal(l) + floodSetBack + postRadius
	return boxOf(l.Position.Sub(geom.Vec3{X: reach, Y: floodDrop, Z: reach}), l.Position.Add(geom.Vec3{X: reach, Y: l.Height + floodDrop, Z: reach}))
}

func halfDiagonal(l site.Landmark) float64 { return math.Hypot(l.Size[0], l.Size[1]) / 2 }

// floodlights returns up to two spots that light a landmark from the ground, one before it and one behind.
func (p *planner) floodlights(b *kit.Builder, l site.Landmark, round scenery) (nodes []*mesh.Node) {
	const aslant = 0.6 // radians from its front, so that each lights two of its sides
	aim := l.Position.Add(geom.Vec3{Y: floodAim * l.Height})
	for i, side := range [...]float64{aslant, aslant + math.Pi} {
		if lens, found := p.placeFlood(b, l, l.Heading+side, aim, round); found {
			name := fmt.Sprintf("floodlight_%s_%d", l.ID, i+1)
			to := aim.Sub(lens)
			nodes = append(nodes, &mesh.Node{
				Name: name, Mesh: drawFlood(b, name, shape.At(0, to.Y, to.Plan().Len())), Position: lens, Rotation: pose.Yaw(shape.Heading(to.Plan())),
			})
		}
	}
	return nodes
}

// placeFlood returns the place for a lens that is nearest to a heading from a landmark, and has a clear view of it.
func (p *planner) placeFlood(b *kit.Builder, l site.Landmark, heading float64, aim geom.Vec3, round scenery) (best geom.Vec3, found bool) {
	const turns, turn = 11, 0.26 // a count; radians
	least := math.Inf(1)
	for i := range 2 * turns {
		// The turns go to each side in turn, first far back and then close.
		steps := float64((i%turns + 1) / 2 * (1 - 2*(i%turns&1)))
		out := geom.Vec2{Z: halfDiagonal(l) + floodSetBack*[...]float64{1, 0.35}[i/turns]}.Rotate(heading + steps*turn)
		at := l.Position.Plan().Add(out)
		ground := b.Terrain.HeightAt(at)
		s := stand{lantern: at.At(ground + floodHeight)}
		dry := (b.Course.Sea == nil || ground > b.Course.Sea.Level) && p.features.Dist(at, site.Water, 1) > postRadius
		if !dry || !b.Course.Ground.Bounds().Contains(at) || math.Abs(ground-l.Position.Y) > floodDrop-floodHeight || p.obstructs(s) {
			continue
		}
		cost := 0.03*float64(i) + p.crowding(s, aim)
		// A rock just before it would be burnt out by the lower part of its beam.
		const burnsWithin, burnCost = 1.8, 1 // m
		if low := aim.Sub(s.lantern).Plan().Unit(); round.blocks(s.lantern, s.lantern.Add(low.Scale(burnsWithin).At(floodHeight))) {
			cost += burnCost
		}
		if cost >= least || round.blocks(at.At(aim.Y+floodDrop), at.At(ground+floodHeight/2)) {
			continue
		}
		// What its beam first meets must be the landmark.
		if hit := min(round.firstHit(s.lantern, aim), 1); l.Footprint(0.5).Contains(s.lantern.Lerp(aim, hit).Plan()) {
			best, found, least = s.lantern, true, cost
		}
	}
	if found {
		p.taken = append(p.taken, best)
	}
	return best, found
}

// drawFlood returns a can on a spike, with its lens at the origin, that shines on a point.
func drawFlood(b *kit.Builder, name string, aim geom.Vec3) *mesh.Mesh {
	const length, radius, spike = 0.17, 0.07, 0.012 // m
	m, along := b.NewModel(), aim.Unit()
	back := along.Scale(-length)
	m.In(m.Metal).Tube([]geom.Vec3{back, back.Scale(0.8), {}}, 8, 0.3*radius, 0.8*radius, radius)
	m.In(m.Metal).Tube([]geom.Vec3{back.Scale(0.6).Plan().At(-floodHeight - kit.Footing), back.Scale(0.6)}, 4, spike)
	m.AddLight(mesh.Light{
		Colour: kit.LampColour(b.Theme), Strength: floodLight * aim.Dot(aim), Range: 2 * aim.Len(), Radius: 0.4,
		Direction: along, InnerCone: 0.2, OuterCone: 0.72, AfterDark: true,
	})
	return m.Mesh(name)
}
