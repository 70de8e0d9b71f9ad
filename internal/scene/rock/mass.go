package rock

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

const (
	uncut      = 12.0 // m from its middle to the faces of the cube that a piece of an outcrop is cut from
	squareness = 0.3  // of a section, from 0 for an ellipse to 1 for a rectangle
)

// A Section is a level cut through a mass of rock: a rounded rectangle, which reaches some distance each way
// from its centre along X and along Z.
type Section struct {
	Centre geom.Vec3
	Reach  geom.Vec2
}

// support returns how far the section reaches in a direction.
func (s Section) support(d geom.Vec3) float64 {
	x, z := math.Abs(d.X)*s.Reach.X, math.Abs(d.Z)*s.Reach.Z
	return s.Centre.Dot(d) + (1-squareness)*math.Hypot(x, z) + squareness*(x+z)
}

// A mass is sections from the lowest to the highest.
type mass []Section

// at returns the section at a height, or the nearer end.
func (m mass) at(y float64) Section {
	i := max(slices.IndexFunc(m, func(s Section) bool { return s.Centre.Y >= y }), 1)
	if y > m[len(m)-1].Centre.Y {
		i = len(m) - 1
	}
	a, b := m[i-1], m[i]
	t := texture.Clamp((y - a.Centre.Y) / (b.Centre.Y - a.Centre.Y))
	return Section{a.Centre.Lerp(b.Centre, t).Plan().At(y), a.Reach.Lerp(b.Reach, t)}
}

// Rise adds a mass that comes out of the ground, through two or more sections from the lowest to the highest.
func (o *Outcrop) Rise(sections ...Section) {
	foot := sections[0]
	lowest := foot.Centre.Y
	for _, corner := range shape.Regular(geom.Vec2{}, 1.2, 8, 0) {
		lowest = min(lowest, o.ground(foot.Centre.Plan().Add(geom.Vec2{X: corner.X * foot.Reach.X, Z: corner.Z * foot.Reach.Z})))
	}
	foot.Centre.Y = lowest - 2*kit.Footing
	o.pile(append(mass{foot}, sections...), true)
}

// Span adds a mass that other rock carries, such as the roof of a cave.
func (o *Outcrop) Span(sections ...Section) { o.pile(sections, false) }

// pile parts a mass at its bedding planes, and adds a block for each bed.
func (o *Outcrop) pile(m mass, rooted bool) {
	const mostBeds = 16 // of one mass; a taller one has thicker blocks
	s := o.drawing.strata
	bottom, summit := m[0].Centre.Y, m[len(m)-1].Centre.Y
	throw, thinnest := s.throw(o.random.Float64()), max(0.45*s.thickness, (summit-bottom)/mostBeds)
	for bed, first := s.bedAt(bottom-throw), true; bottom < summit; bed++ {
		top, least := s.floor(bed+1)+throw, thinnest
		if first && rooted {
			least += 2 * kit.Footing
		}
		if summit-top < thinnest {
			top = summit
		} else if top-bottom < least {
			continue
		}
		o.add(o.bedOf(m, bed, bottom, top, first && rooted))
		bottom, first = top, false
	}
}

// bedOf returns the block of a mass between two heights. Hard beds stand out, and soft ones are worn back.
func (o *Outcrop) bedOf(m mass, bed int, bottom, top float64, rooted bool) piece {
	s, random := o.drawing.strata, o.random
	massive, crown := 1-s.bedded, top == m[len(m)-1].Centre.Y
	low, high := m.at(bottom), m.at(top)
	middle := m.at((bottom + top) / 2)
	size := min(middle.Reach.X, middle.Reach.Z, top-bottom)
	// Each block runs down into the one below, so that the tilt of their faces opens no gap.
	floor := bottom
	if bottom > m[0].Centre.Y {
		floor -= 0.07 + 0.45*massive*min(1, top-bottom)
	}
	sole := geom.Vec3{X: spread(random, 0.05), Y: -1, Z: spread(random, 0.05)}.Unit()
	solid := shape.Cube(middle.Centre, uncut).Cut(sole, m.at(floor).Centre.Dot(sole))
	proud := min(1, 2*min(middle.Reach.X, middle.Reach.Z)) * s.bedded * (0.17*math.Sqrt(s.hardness(bed)) - 0.1)
	bearings := o.bearings(middle)
	for _, out := range bearings {
		batter := (low.support(out.At(0)) - high.support(out.At(0))) / (top - bottom)
		side := out.At(batter + spread(random, 0.08+0.14*massive)).Unit()
		solid = solid.Cut(side, middle.support(side)+side.Plan().Len()*(proud-size*(0.17*random.Float64()-0.03)))
	}
	tilt := 0.03 + 0.2*massive
	roof := geom.Vec3{X: spread(random, tilt), Y: 1, Z: spread(random, tilt)}.Unit()
	solid = solid.Cut(roof, high.Centre.Dot(roof))
	if crown {
		solid = solid.Cut(geom.Vec3{Y: 1}, top+0.01*random.Float64()-0.01)
	}
	solid = o.worn(solid, bearings, size, crown, rooted)
	wild := o.drawing.Theme.Ground.Wild
	return piece{
		solid: solid, colour: s.colour(bed, 1, 0.25+0.6*random.Float64()),
		turfed: !o.drawing.Theme.Rocks.Strata && random.Float64() < 0.25+1.2*o.drawing.Theme.Rocks.Mossiness,
		turf:   texture.Linear(wild[0]).Mix(texture.Linear(wild[1]), 0.5*random.Float64()).Mix(o.drawing.moss, 0.5),
	}
}

// bearings returns the level directions of a block's sides, which are more for a larger one.
func (o *Outcrop) bearings(s Section) []geom.Vec2 {
	sides := min(int(5+1.9*(s.Reach.X+s.Reach.Z)), 10)
	start, all := 2*math.Pi*o.random.Float64(), make([]geom.Vec2, sides)
	for i := range all {
		d := geom.Vec2{X: 1}.Rotate(start + 2*math.Pi*(float64(i)+spread(o.random, 0.25))/float64(sides))
		all[i] = geom.Vec2{X: d.X / math.Sqrt(s.Reach.X), Z: d.Z / math.Sqrt(s.Reach.Z)}.Unit()
	}
	return all
}

// worn chips the corners round the top of a block, and round its bottom unless that is in the ground.
func (o *Outcrop) worn(solid shape.Polyhedron, bearings []geom.Vec2, size float64, crown, rooted bool) shape.Polyhedron {
	d := o.drawing
	wear := size * (1.25 - 0.5*d.Theme.Rocks.Angularity) * (0.7 + 0.2*(1-d.strata.bedded))
	if crown {
		wear *= 1.3
	}
	coarse := d.Draft || d.Compact || d.Detail == kit.Low
	for i, out := range bearings {
		corner := out.Add(bearings[(i+1)%len(bearings)]).Unit()
		if !coarse || i%2 == 0 {
			solid = solid.Chip(corner.At(0.5+0.9*o.random.Float64()), wear*(0.16+0.2*o.random.Float64()))
		}
		if !rooted && !coarse && i%2 == 1 {
			solid = solid.Chip(corner.At(-0.5-0.7*o.random.Float64()), wear*(0.14+0.16*o.random.Float64()))
		}
	}
	return solid
}
