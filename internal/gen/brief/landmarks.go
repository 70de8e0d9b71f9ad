package brief

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// A restraint is how far the landmarks have given way. Those that slots name never do.
type restraint int

const (
	allLandmarks restraint = iota
	fewerLandmarks
	noLandmarks
)

// WithoutLandmarks returns a reader that builds only the landmarks that it must. It reports false if a
// brief has no others.
func (r Reader) WithoutLandmarks(b *Brief) (Reader, bool) {
	r.restraint = noLandmarks
	return r, b != nil && b.optional
}

// chooseLandmarks returns the landmarks of a running order on some land, given those that its holes have
// stand-ins for. The others have no places yet.
func (r Reader) chooseLandmarks(order []Entry, modelled []site.Landmark, land landform.Land) []site.Landmark {
	if land.Picked && !landform.Suits(len(order), r.Recipe.StepFreeRun()) {
		land = land.Rolling()
	}
	sails := *cmp.Or(r.Recipe.Holes.Moving, new(len(order)))
	o := landmarks.Options{
		Seed: r.Seed("holes"), Theme: r.Recipe.Theme.Landmarks, Catalogue: r.Recipe.Theme.LandmarkKinds(), Kinds: r.Recipe.LandmarkKinds(),
		Count: r.landmarkCount(order), Sails: sails, Still: r.still(), Island: land.Form == formation.Island,
	}
	o.Stream = r.suitsMill(land, o.Count, len(order))
	for i, e := range order {
		o.Slots = append(o.Slots, r.landmarkSlot(i, e))
	}
	for _, l := range r.rebuilt(order, modelled) {
		o.Slots[l.Hole-1].Rebuilt = &l
	}
	return landmarks.Choose(o)
}

func (r Reader) landmarkSlot(i int, e Entry) landmarks.Slot {
	named, moving := r.Recipe.LandmarkName(e.slot.Landmark), recipe.ObstacleName(e.slot.Obstacle)
	s := landmarks.Slot{
		Named: named, Barred: named == recipe.NoLandmark, Passage: e.Given == nil,
		Pinned: r.pinned(i + 1),
		// A first hole should be easy to finish, and a chair be spared the way round the sails, unless the designer says otherwise.
		Sails: moving == obstacle.Sails || moving == "" && (i > 0 && !r.accessible(i) || named != ""),
		Busy:  e.slot.Family != "" || moving != "" && moving != obstacle.None || len(r.Recipe.Holes.Families) > 0,
	}
	if s.Pinned && r.restraint != allLandmarks {
		s.Barred = true // a landmark that can't move is the likeliest to have been in the way
	}
	if e.Given != nil && len(site.Hole{Hole: *e.Given}.WithoutStandIns().Objects) < len(e.Given.Objects) {
		s.Barred = true // it has a building of its own
	}
	return s
}

func (r Reader) pinned(number int) bool {
	return slices.ContainsFunc(r.Recipe.Pins, func(pin recipe.Pin) bool { return pin.Hole == number })
}

// namesakes returns the landmarks that holes are drawn for and named after, leaving out those that may
// well find no place.
func (r Reader) namesakes(chosen []site.Landmark, land landform.Land) []site.Landmark {
	return slices.DeleteFunc(slices.Clone(chosen), func(l site.Landmark) bool {
		dry := l.Entry().Needs == landmark.Stream && !r.expectsStream(land)
		return l.Hole == 0 || dry || !l.Through && r.pinned(l.Hole)
	})
}

// landmarkCount returns how many landmarks to aim for: as many as the site can spare ground for, once its
// holes have their full size.
func (r Reader) landmarkCount(order []Entry) int {
	const groundEach = 35.0 // m², as holegen.Ground measures it
	spare := r.groundLeft(order)
	for _, e := range order {
		if e.Given == nil {
			spare -= holegen.GroundFor(cmp.Or(r.Recipe.Holes.Size, 1))
		}
	}
	count := *cmp.Or(r.Recipe.Landmarks.Count, new(landmarks.Usual(len(order))))
	count = int(max(min(float64(count), math.Floor(spare/groundEach)), 0))
	switch r.restraint {
	case fewerLandmarks:
		return count / 2
	case noLandmarks:
		return 0
	}
	return count
}

// giveLandmarks hands chosen landmarks to the slots of a brief. Those that are played through take the
// places that their holes were drawn with.
func (r Reader) giveLandmarks(b *Brief, order []Entry, chosen []site.Landmark, made []holegen.Made) {
	for _, l := range chosen {
		if l.Hole == 0 || r.Recipe.LandmarkName(order[l.Hole-1].slot.Landmark) != l.Kind {
			b.optional = true
		} else {
			b.named = append(b.named, l)
		}
		if l.Entry().Needs == landmark.Stream {
			if b.mills = append(b.mills, l); l.Hole > 0 {
				b.Slots[l.Hole-1].ByStream = true
			}
			continue
		}
		if i := slices.IndexFunc(made, func(m holegen.Made) bool { return m.Slot == l.Hole-1 }); l.Through && i >= 0 {
			l.Position, l.Heading = made[i].Passage, made[i].Heading
		}
		b.Slots[l.Hole-1].Landmark = &l
	}
}

// leaveOutInland removes the landmarks that were chosen for an island, if that has given way to other land.
func (r Reader) leaveOutInland(b *Brief) {
	if b.Sea != nil || b.Base != nil {
		return
	}
	o := landmarks.Options{Theme: r.Recipe.Theme.Landmarks, Catalogue: r.Recipe.Theme.LandmarkKinds(), Kinds: r.Recipe.LandmarkKinds()}
	for i := range b.Slots {
		s := &b.Slots[i]
		named := slices.ContainsFunc(b.named, func(l site.Landmark) bool { return l.Hole == i+1 })
		if s.Landmark != nil && !named && o.OnlyBySea(s.Landmark.Entry()) {
			s.Landmark, s.Access = nil, walkway.SurveyAs(s.Hole, nil, s.Accessible)
		}
	}
}

// survey finds the ways on and off the hole of a slot, and first a place for a landmark that has none.
// One that finds no place is left out.
func (r Reader) survey(b *Brief, i int) (walkway.Access, *site.Landmark) {
	s := b.Slots[i]
	if s.Landmark == nil || s.Landmark.Through || s.Kept || s.Draft != nil || s.Line != nil || s.Drafted && b.Base != nil {
		return walkway.SurveyAs(s.Hole, s.Landmark, s.Accessible), s.Landmark
	}
	l, access, ok := landmarks.Beside(s.Hole, s.Accessible, *s.Landmark, r.roomByPin(b, i))
	if !ok {
		return access, nil
	}
	return access, &l
}

// flankWindmills keeps other landmarks from under the overhang of a windmill that is rebuilt, or that a slot
// names. Those may be on a course too short for the packer to spread them.
func (r Reader) flankWindmills(b *Brief) {
	const kept = 0.7 // m of the overhang that the packer keeps free anyway
	for _, asked := range slices.Concat(b.named, b.modelled) {
		s := &b.Slots[asked.Hole-1]
		l := s.Landmark
		if l == nil || l.Kind != landmark.Windmill || !l.Through || b.Base != nil || r.pinned(l.Hole) || !b.hasOtherLandmark(l.Hole) {
			continue
		}
		half := geom.Vec2{X: l.Size[0]/2 + l.Entry().Overhang - kept, Z: l.Size[1] / 2}
		flanks := geom.Bounds(half, half.Scale(-1)).Polygon().Moved(l.Place())
		s.Access.Piece.Annex = append(slices.Clone(s.Access.Piece.Annex), flanks)
	}
}

func (b *Brief) hasOtherLandmark(hole int) bool {
	return slices.ContainsFunc(b.Slots, func(s layout.Slot) bool { return s.Landmark != nil && s.Landmark.Hole != hole })
}

// roomByPin returns a test of whether the site has some ground free, beside a hole that the recipe pins.
// Any other hole takes its landmark wherever there is room.
func (r Reader) roomByPin(b *Brief, slot int) func([]geom.Polygon) bool {
	gateRoom := b.GatePlan().Width() // m round the place that is asked for
	var place *geom.Motion
	taken := slices.Concat(b.Spared(), r.handPonds())
	for _, pin := range r.Recipe.Pins {
		if pin.Hole > len(b.Slots) {
			continue
		}
		h := b.Slots[pin.Hole-1].Hole
		if m, _ := pin.Place(h); pin.Hole == slot+1 {
			place = &m
		} else {
			taken = append(taken, footprint.Moved(site.Hole{Hole: h}.Outline(), m)...)
		}
	}
	for _, s := range r.Recipe.Streams {
		taken = append(taken, footprint.Line(s.Course())...)
	}
	if b.GateAt != nil {
		taken = append(taken, geom.Bounds(*b.GateAt).Grow(gateRoom/2).Polygon())
	}
	return func(grounds []geom.Polygon) bool {
		if place == nil {
			return true
		}
		grounds = footprint.Moved(grounds, *place)
		outside := func(p geom.Vec2) bool { return b.Boundary != nil && b.Boundary.Dist(p) > -dimension.EdgeClearance }
		return footprint.Gap(grounds, taken, dimension.MinGap) >= dimension.MinGap && !slices.ContainsFunc(slices.Concat(grounds...), outside)
	}
}

// still reports whether nothing on a landmark may turn.
func (r Reader) still() bool { return r.Recipe.Holes.Moving != nil && *r.Recipe.Holes.Moving == 0 }
