// Package placing stands what the designer places by hand, and keeps it there through revisions. The ordinary
// props and plants come after it, and give way to it.
//
// Lengths are in metres, and places are in world space.
package placing

import (
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A Thing is a plant, a prop or a landmark: one of the three is set. An artist's model is a prop. What a thing
// points to never changes.
type Thing struct {
	Plant    *site.Plant
	Prop     *site.Prop
	Landmark *site.Landmark

	theme  *theme.Theme
	ledger site.Ledger // for the shape of a model
	least  float64     // the height to which a plant may be pruned; 0 if it has to keep its own
}

// Find returns the thing of an id, if that is a plant's, a prop's or a landmark's.
func Find(c *site.Course, id string) (Thing, bool) {
	t := Thing{theme: c.Theme, ledger: c.Ledger}
	if i := slices.IndexFunc(c.Props, func(p site.Prop) bool { return p.ID == id }); i >= 0 {
		t.Prop = &c.Props[i]
	} else if i := slices.IndexFunc(c.Landmarks, func(l site.Landmark) bool { return l.ID == id }); i >= 0 {
		t.Landmark = &c.Landmarks[i]
	} else if i := slices.IndexFunc(c.Plants, func(p site.Plant) bool { return p.ID == id }); i >= 0 {
		t.Plant = &c.Plants[i]
	} else {
		return t, false
	}
	return t, true
}

// fields are what all things have.
type fields struct {
	id, kind        *string
	foot            *geom.Vec3
	heading, height *float64
}

func (t Thing) fields() fields {
	switch p, l := t.Prop, t.Landmark; {
	case p != nil:
		return fields{&p.ID, &p.Kind, &p.Position, &p.Heading, &p.Height}
	case l != nil:
		return fields{&l.ID, &l.Kind, &l.Position, &l.Heading, &l.Height}
	}
	p := t.Plant
	return fields{&p.ID, &p.Species, &p.Position, &p.Heading, &p.Height}
}

// copied returns a thing that can be changed.
func (t Thing) copied() Thing {
	switch {
	case t.Prop != nil:
		t.Prop = new(*t.Prop)
	case t.Landmark != nil:
		t.Landmark = new(*t.Landmark)
	default:
		t.Plant = new(*t.Plant)
	}
	return t
}

// ID returns the thing's id, which is empty until it is on a course.
func (t Thing) ID() string { return *t.fields().id }

// Kind returns the thing's kind or species.
func (t Thing) Kind() string { return *t.fields().kind }

// Middle returns where the thing's foot is. It turns about that.
func (t Thing) Middle() geom.Vec2 { return t.fields().foot.Plan() }

// Heading returns the thing's turn in radians about Y. At 0 it faces along Z.
func (t Thing) Heading() float64 { return *t.fields().heading }

// At returns the thing at another place, to the nearest millimetre. Its level is left for [Room.Stand].
func (t Thing) At(p geom.Vec2, heading float64) Thing {
	t = t.copied()
	f := t.fields()
	*f.foot, *f.heading = site.Round2(p).At(f.foot.Y), site.Round(math.Remainder(heading, 2*math.Pi))
	return t
}

// atLevel returns the thing with its foot at a level.
func (t Thing) atLevel(y float64) Thing {
	t = t.copied()
	t.fields().foot.Y = site.Round(y)
	return t
}

// Fixed returns why the thing can't be moved by itself, or nil if it can.
func (t Thing) Fixed() error {
	if l := t.Landmark; l != nil && l.Through {
		return fmt.Errorf("hole %d is played through %s, so that moves only with its hole: shift %s",
			l.Hole, l.ID, site.HoleID(l.Hole))
	}
	return nil
}

// Outline returns what the thing covers in plan: a footprint, or the circle of a crown.
func (t Thing) Outline() geom.Polygon {
	switch {
	case t.Plant != nil:
		return circle(t.Middle(), t.Plant.Radius)
	case t.isProp(prop.Rock):
		return circle(t.Middle(), t.Prop.Radius)
	case t.Landmark != nil:
		return t.Landmark.Footprint(0)
	}
	return t.Ground()
}

// Ground returns what the thing takes of the ground itself. That of a tree is its trunk's.
func (t Thing) Ground() geom.Polygon {
	outline, margin := t.stance()
	if len(outline) == 1 {
		return circle(outline[0], margin)
	}
	return outline
}

// Claim returns the ground that the layout keeps for the thing. In a new course that is all that it covers, with a
// verge. In a revision it is a little less than it stands on, so that it may stand close to a walkway that stays.
func (t Thing) Claim(generous bool) []geom.Polygon {
	const verge, inset, least = 0.3, 0.07, 0.01 // m
	outline, margin := t.stance()
	switch {
	case t.Landmark != nil && generous && !t.IsMill():
		return t.Landmark.Grounds()
	case t.Landmark != nil:
		return nil
	case generous:
		return []geom.Polygon{footprint.Offset(t.Outline(), verge)}
	case len(outline) == 1:
		return []geom.Polygon{circle(outline[0], max(0.98*margin-inset, least))}
	case min(outline[0].Dist(outline[1]), outline[1].Dist(outline[2])) > 3*inset:
		return []geom.Polygon{footprint.Offset(outline, -inset)}
	}
	return []geom.Polygon{circle(geom.Bounds(outline...).Centre(), least)}
}

// stance returns the thing's ground as an outline and a margin round it.
func (t Thing) stance() (outline geom.Polygon, margin float64) {
	switch {
	case t.isProp(prop.Rock): // its foot is narrower than its girth
		const foot = 0.7
		return geom.Polygon{t.Middle()}, foot * t.Prop.Radius
	case t.Prop != nil:
		return t.Prop.Stance(t.theme, t.ledger)
	case t.Landmark != nil:
		return t.Landmark.Footprint(0), 0
	}
	parts := t.Plant.AppendFeatures(nil, t.theme)
	low := parts[len(parts)-1]
	return low.Outline, low.Margin
}

// circle returns a polygon that holds a circle.
func circle(centre geom.Vec2, radius float64) (outline geom.Polygon) {
	const sides = 16
	for i := range sides {
		outline = append(outline, centre.Add(geom.Vec2{X: radius / math.Cos(math.Pi/sides)}.Rotate(2*math.Pi*float64(i)/sides)))
	}
	return outline
}

// IsModel reports whether the thing is an artist's file.
func (t Thing) IsModel() bool {
	_, ok := t.ledger.Model(t.Kind())
	return ok && t.Prop != nil
}

// IsMill reports whether the thing is a landmark that stands on the bank of a stream.
func (t Thing) IsMill() bool { return t.Landmark != nil && t.Landmark.Entry().Needs == landmark.Stream }

func (t Thing) isProp(kind string) bool { return t.Prop != nil && t.Prop.Kind == kind }

// wades reports whether the thing may stand in water.
func (t Thing) wades() bool {
	return t.isProp(prop.Rock) || t.IsModel() || t.Plant != nil && t.Plant.Layer == theme.Reeds
}

// nestles reports whether the thing may lean on others that are placed, as in a hedge or a heap.
func (t Thing) nestles() bool { return t.isProp(prop.Rock) || t.Plant != nil }

// removal returns the record of taking the thing away.
func (t Thing) removal() site.Removal {
	r := site.Removal{ID: t.ID(), Kind: t.Kind(), At: site.Round2(t.Middle())}
	switch {
	case t.Plant != nil:
		r.Kind, r.Radius = t.Plant.Layer, site.Round(t.Plant.Radius)
	case t.Prop != nil:
		r.Radius, r.Hole = t.Prop.Radius, t.Prop.Hole
	}
	return r
}
