package site

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/prop"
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

func (p Prop) feature() Feature {
	const leafGap = 0.05
	kind, _ := prop.Named(p.Kind) // an unknown kind, which is an error to draw, asks for no headroom
	return Feature{
		ID: p.ID, Kind: p.Kind, Name: "a " + p.Kind, Use: Solid,
		Outline: geom.Polygon{p.Position.Plan()}, Margin: p.Radius, Heading: p.Heading, Top: p.Position.Y + p.Height,
		Clearance: Clearance{Plants: leafGap, Headroom: max(kind.Headroom-p.Height, 0)},
	}
}
