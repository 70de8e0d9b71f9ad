package course

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A brief is what a layout must satisfy, in the layout frame and the designer's levels.
type brief struct {
	name      string // of the course, if the holes or the base give one
	land      terrain.Source
	boundary  geom.Polygon // nil if the holes set it
	keepClear []geom.Polygon
	north     float64
	gateAt    *geom.Vec2
	slots     []slot
	generated bool // some holes are generated, and could be asked for smaller

	// What a revision keeps.
	base *Course
	gate *Gate
	ways []*site.Walkway // way i leads to slot i; nil where it is laid afresh
}

// A slot is a hole in the playing order, in coordinates of its own.
type slot struct {
	hole   hole.Hole
	line   []geom.Vec3 // of play, if it is known already
	access walkway.Access
	level  *float64 // of its lowest point, if that is fixed
	kept   bool     // from the base of a revision, in its old place
}

// newBrief gathers the holes and the site. The higher tighten is, the smaller the generated holes.
func (j *job) newBrief(land terrain.Source, tighten int) (*brief, error) {
	b := &brief{land: land, boundary: j.recipe.boundary(), keepClear: j.recipe.keepClear(), north: j.recipe.Site.North}
	if at := j.recipe.Site.Gate; at != nil {
		b.gateAt = new(inLayout(at))
	}
	if j.recipe.Revise.From != "" {
		if err := j.takeFromBase(b); err != nil {
			return nil, err
		}
	} else {
		holes, generated, err := j.chooseHoles(tighten)
		if err != nil {
			return nil, err
		}
		b.name, b.generated = j.course.Name, generated
		for _, h := range holes {
			b.slots = append(b.slots, slot{hole: h})
		}
	}
	if err := parallel.For(j.ctx, len(b.slots), func(i int) { b.slots[i].access = walkway.Survey(b.slots[i].hole) }); err != nil {
		return nil, err
	}
	if err := j.pin(b); err != nil {
		return nil, err
	}
	b.ways = make([]*site.Walkway, len(b.slots)+1)
	if b.base != nil {
		b.keepUnchanged()
	}
	return b, nil
}

// pin fixes the holes that the recipe pins.
func (j *job) pin(b *brief) error {
	const farthest = 12 // m from a pinned level to the land
	var pins []PinRecipe
	for i, pin := range j.recipe.Pins {
		key := itemKey("pin", i)
		if pin.Hole > len(b.slots) {
			return j.recipe.fault(key+".hole", "there is no hole %d in a course of %d", pin.Hole, len(b.slots))
		}
		s, at := &b.slots[pin.Hole-1], inLayout(pin.Tee)
		if ground := b.land.Eval2(at.X, at.Z); pin.Level != nil && math.Abs(*pin.Level-ground) > farthest {
			return j.recipe.fault(key+".level", "%g is too far from the land, which lies at %.1f there: "+
				"give a heightmap in the same datum, or leave the level out", *pin.Level, ground)
		}
		place, unmoved := pin.place(s.hole)
		if unmoved && slices.Contains(j.recipe.Revise.Move, pin.Hole) {
			continue // a pin from the course under revision, which the move undoes
		}
		if s.kept = s.kept && unmoved; s.kept {
			place = geom.Motion{}
		}
		if s.access.Piece.Pin = &place; pin.Level != nil {
			s.level = new(*pin.Level - s.hole.Tee.Y + s.access.Base)
		}
		pins = append(pins, pin)
	}
	j.recipe.Pins = pins
	return nil
}

// stepFree reports whether link i, which leads to slot i, must have no stairs. If every hole is
// step-free, so is the way out.
func (j *job) stepFree(link, holes int) bool {
	return link < j.recipe.StepFree || j.recipe.StepFree >= holes
}
