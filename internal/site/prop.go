package site

import (
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A Prop is a piece of furniture or a rock.
type Prop struct {
	Kind     string    `json:"kind"`
	Variant  int       `json:"variant,omitempty"`
	Hole     int       `json:"hole,omitempty"`
	Position geom.Vec3 `json:"position"`
	Heading  float64   `json:"heading"`
	Height   float64   `json:"height"`
	Radius   float64   `json:"radius"`
	ID       string    `json:"id,omitempty"`
}

// Feature returns the room that the prop takes: a circle, or the box of a model that is in a ledger.
func (p Prop) Feature(l Ledger) Feature {
	const leafGap = 0.05
	kind, _ := prop.Named(p.Kind) // an unknown kind, which is an error to draw, asks for no headroom
	f := Feature{
		ID: p.ID, Kind: p.Kind, Name: "a " + p.Kind, Use: Solid,
		Outline: geom.Polygon{p.Position.Plan()}, Margin: p.Radius, Heading: p.Heading, Top: p.Position.Y + p.Height,
		Clearance: Clearance{Plants: leafGap, Headroom: max(kind.Headroom-p.Height, 0)},
	}
	if m, ok := l.Model(p.Kind); ok {
		box := m.Shape.Box.Scaled(p.Height / m.Shape.Top())
		f.Outline, f.Margin = geom.Bounds(box.Min.Plan(), box.Max.Plan()).Polygon().Moved(p.Place()), 0
		f.Name = "the " + strings.ReplaceAll(p.Kind, "_", " ")
	}
	return f
}

// Place returns the motion from the prop's own plan, in which it faces along Z.
func (p Prop) Place() geom.Motion { return geom.Motion{Turn: p.Heading, Shift: p.Position.Plan()} }

// Stance returns the ground that a prop stands on, as an outline and a margin round it. That of a bench is less than
// its feature's, so that it can stand close to a walkway.
func (p Prop) Stance(t *theme.Theme, l Ledger) (outline geom.Polygon, margin float64) {
	if p.Kind != prop.Bench {
		f := p.Feature(l)
		return f.Outline, f.Margin
	}
	half := geom.Vec2{X: 0.93 * p.Radius, Z: prop.BenchDepth / 2}
	if box, _, ok := t.Extent(prop.Bench); ok {
		half = box.HalfPlan()
	}
	return geom.Bounds(half, half.Scale(-1)).Polygon().Moved(p.Place()), 0
}
