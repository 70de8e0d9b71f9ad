package placing

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// A Room says where on a course things can be placed. Ordinary props and plants are in nobody's way.
type Room struct {
	course *site.Course // which may have no ground yet
	built  *site.Features
	placed []Thing
	// Passes, if set, picks features that are no obstacle, as they are about to change.
	Passes func(*site.Feature) bool
}

// NewRoom prepares a course for any number of questions.
func NewRoom(c *site.Course) *Room {
	r := emptyRoom(c)
	for _, id := range c.Ledger.Placed {
		if t, ok := Find(c, id); ok && t.Landmark == nil {
			r.placed = append(r.placed, t)
		}
	}
	return r
}

// emptyRoom is NewRoom without the props and plants that were placed.
func emptyRoom(c *site.Course) *Room {
	bare := *c
	bare.Props, bare.Plants = nil, nil
	return &Room{course: c, built: bare.Features()}
}

// A Clash is the error of a thing that has something in its way.
type Clash struct {
	text string
	// Minor is set if the course would still be sound: the two only touch, or one hangs over the other.
	Minor bool
}

func (c Clash) Error() string { return c.text }

// Stand returns a thing as it would stand at its place: on the ground or the water, pruned if it may be, and if it
// is a mill, on the nearest bank. The error says why it can't stand there.
func (r *Room) Stand(t Thing) (Thing, error) {
	const pruning = 0.9 // a plant that is short of room tries again at this share of its height
	if g := r.course.Ground; g != nil && slices.ContainsFunc(t.Outline(), func(p geom.Vec2) bool { return !g.Bounds().Contains(p) }) {
		return t, errors.New("it would be off the edge of the land")
	}
	if t.Landmark != nil {
		return r.standLandmark(t)
	}
	t = r.seated(t)
	err := r.check(t)
	for smaller := t; err != nil && t.least > 0 && smaller.Plant.Height*pruning >= t.least; {
		smaller = smaller.copied()
		smaller.Plant.Height, smaller.Plant.Radius = site.Round(smaller.Plant.Height*pruning), site.Round(smaller.Plant.Radius*pruning)
		if r.check(smaller) == nil {
			return smaller, nil
		}
	}
	return t, err
}

// seated returns a prop or a plant at the level of the ground. A model is let down until no side of it is in the
// air, or else floats.
func (r *Room) seated(t Thing) Thing {
	const draught = 0.08 // the share of a model's height that is under water
	ground := r.course.Ground
	if ground == nil {
		return t
	}
	level := ground.At(t.Middle())
	if t.IsModel() {
		m, _ := t.ledger.Model(t.Kind())
		scale := t.Prop.Height / m.Shape.Top()
		for _, corner := range t.Ground() {
			way := corner.Sub(t.Middle())
			level = min(level, ground.At(t.Middle().Add(way.Unit().Scale(min(way.Len(), scale*m.Shape.Stance)))))
		}
		if water, wet := r.waterAt(t.Middle()); wet {
			level = max(level, water-draught*t.Prop.Height)
		}
	}
	return t.atLevel(level)
}

func (r *Room) waterAt(p geom.Vec2) (level float64, wet bool) {
	if sea := r.course.Sea; sea != nil && r.course.Ground != nil && r.course.Ground.At(p) < sea.Level {
		return sea.Level, true
	}
	return r.built.WaterAt(p)
}

// check returns what is in the way of a prop or a plant that is seated.
func (r *Room) check(t Thing) error {
	outline, margin := t.stance()
	uses := site.Taken | site.Trodden
	if t.wades() {
		uses &^= site.Water
	} else if sea := r.course.Sea; sea != nil && r.course.Ground != nil && r.course.Ground.At(t.Middle()) < sea.Level {
		return Clash{text: "it would stand in the sea"}
	}
	var minor error
	for f := range r.near(t, outline, margin, uses) {
		clash := clashWith(f)
		if !clash.Minor {
			return clash
		}
		minor = clash
	}
	if err := r.clearOfPlaced(t); err != nil {
		return err
	} else if minor != nil || t.Plant == nil {
		return minor
	}
	return r.clearOverhead(t)
}

// near yields the features of some uses that come within a margin of an outline, but for a thing's own.
func (r *Room) near(t Thing, outline geom.Polygon, margin float64, uses site.Use) iter.Seq[*site.Feature] {
	return func(yield func(*site.Feature) bool) {
		for f := range r.built.Near(geom.Bounds(outline...).Grow(margin), uses) {
			if f.ID != "" && f.ID == t.ID() || r.Passes != nil && r.Passes(f) {
				continue
			}
			if f.Outline.Gap(outline) <= margin+f.Margin && !yield(f) {
				return
			}
		}
	}
}

func clashWith(f *site.Feature) Clash {
	switch {
	case f.Kind == site.ApproachKind:
		return Clash{text: "it would stand in the way up to the gate"}
	case f.Use&(site.Water|site.Reserved) != 0:
		return Clash{text: "it would stand in " + f.Name}
	case f.Use&(site.Played|site.Paved) != 0:
		return Clash{text: "it would stand on " + f.Name}
	}
	return Clash{"it would run into " + f.Name, f.Kind == site.WallKind || f.Kind == site.FenceKind}
}

// clearOverhead keeps the crown of a tree from the greens, from what is as high as it, and from people's heads.
func (r *Room) clearOverhead(t Thing) error {
	crown := t.Plant.AppendFeatures(nil, t.theme)[0]
	if crown.Use != site.Overhead {
		return nil
	}
	for f := range r.near(t, crown.Outline, crown.Margin, site.Played|site.Paved|site.Solid) {
		switch underside := crown.Top - crown.Depth; {
		case f.Use == site.Played:
			return Clash{"its crown would hang over " + f.Name, true}
		case f.Use == site.Paved && underside < f.Top+dimension.Headroom:
			return Clash{"its crown would hang too low over " + f.Name, true}
		case f.Use == site.Solid && underside < f.Top && !clashWith(f).Minor:
			return Clash{"its crown would run into " + f.Name, true}
		}
	}
	return nil
}

// clearOfPlaced keeps a thing off the others that the designer placed.
func (r *Room) clearOfPlaced(t Thing) error {
	const nestling = 0.5 // the share of their radii at which plants and rocks meet
	outline, margin := t.stance()
	for _, other := range r.placed {
		if other.ID() == t.ID() && t.ID() != "" || other.Middle().Dist(t.Middle()) > 2*widestModel {
			continue
		}
		theirs, theirMargin := other.stance()
		gap := margin + theirMargin
		if t.nestles() && other.nestles() {
			gap *= nestling
		}
		if outline.Gap(theirs) <= gap {
			return Clash{text: fmt.Sprintf("it would run into %s, which was placed by hand", other.ID())}
		}
	}
	return nil
}

func (r *Room) standLandmark(t Thing) (Thing, error) {
	const steepest = 3 // m between the highest and the lowest ground round it
	ground := r.course.Ground
	if t.IsMill() && ground != nil {
		mill, ok := OnBank(*t.Landmark, r.course.Streams)
		if !ok {
			return t, ErrNoBank
		}
		t.Landmark = &mill
	} else if ground != nil {
		t = t.atLevel(landmarks.NaturalFloor(*t.Landmark, ground.At))
	}
	if err := r.checkLandmark(t); err != nil || ground == nil {
		return t, err
	}
	low, high := landmarks.GroundUnder(*t.Landmark, ground.At)
	if r.course.Sea.Washes(t.Landmark.Position.Y + low) {
		return t, Clash{text: "it would stand in the sea"}
	} else if high-low > steepest {
		return t, Clash{text: r.course.Site.Frame().Unit.Sprintf("the ground falls %.1f across it, and a landmark can be levelled in no more than %g", frame.Length(high-low), frame.AtMost(steepest))}
	}
	return t, nil
}

func (r *Room) checkLandmark(t Thing) error {
	const wading, berth = 0.3, 0.06 // m by which a bend of its stream may come under a mill's wall; m round its grounds
	l := *t.Landmark
	if boundary := r.course.Site.Boundary; boundary != nil && !within(l.Footprint(dimension.EdgeClearance/2), boundary) {
		return Clash{text: "a landmark must stand inside the boundary, clear of the fence"}
	}
	for _, grounds := range l.Grounds() {
		for f := range r.near(t, grounds, berth, site.Taken) {
			millrace := t.IsMill() && f.Kind == site.StreamKind && f.Outline.Gap(l.Footprint(-wading)) > 0
			if clash := clashWith(f); !clash.Minor && !millrace {
				return clash
			}
		}
	}
	others := slices.Clone(r.course.Landmarks)
	for _, other := range r.placed {
		if other.Landmark != nil {
			others = append(others, *other.Landmark)
		}
	}
	for _, other := range others {
		passed := r.Passes != nil && r.Passes(&site.Feature{ID: other.ID, Kind: site.LandmarkKind})
		if other.ID != l.ID && !passed && other.Footprint(0).Gap(l.Footprint(0)) < max(l.Entry().Overhang, other.Entry().Overhang) {
			return Clash{text: "it would be too near " + other.Name()}
		}
	}
	return r.clearOfPlaced(t)
}

func within(outline, boundary geom.Polygon) bool {
	for i := range boundary {
		if side := boundary.Edge(i); outline.Gap(geom.Polygon{side.A, side.B}) == 0 {
			return false
		}
	}
	return boundary.Contains(outline[0])
}

// BankReach is how far a mill is moved from its place, to stand on a bank.
const BankReach = 4 // m

// ErrNoBank is the error of a mill that is placed far from any stream.
var ErrNoBank = frame.Errorf("a water mill stands on the bank of a stream, and there is none within %g", frame.Length(BankReach))

// OnBank returns a mill on the bank that is nearest to its place, if one is within BankReach.
func OnBank(mill site.Landmark, streams []site.Stream) (site.Landmark, bool) {
	places := landmarks.Banks(mill, streams)
	away := lists.Map(places, func(l site.Landmark) float64 { return l.Position.Plan().Dist(mill.Position.Plan()) })
	least := slices.Min(append(away, math.Inf(1)))
	if least > BankReach {
		return mill, false
	}
	return places[slices.Index(away, least)].Rounded(), true
}
