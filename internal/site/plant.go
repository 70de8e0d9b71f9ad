package site

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A Plant is one tree, shrub or tuft.
type Plant struct {
	Layer    string    `json:"layer"`
	Species  string    `json:"species"`
	Variant  int       `json:"variant"`
	Position geom.Vec3 `json:"position"`
	Heading  float64   `json:"heading"`
	Height   float64   `json:"height"`
	Radius   float64   `json:"radius"`
	ID       string    `json:"id,omitempty"`
}

// AppendFeatures gives a tree a crown and a trunk, which leaves open the view between them.
func (p Plant) AppendFeatures(all []Feature, t *theme.Theme) []Feature {
	whole := Feature{
		ID: p.ID, Kind: p.Species, Name: "a plant", Use: Solid,
		Outline: geom.Polygon{p.Position.Plan()}, Margin: p.Radius, Top: p.Position.Y + p.Height,
	}
	species, _ := t.Plant(p.Species)
	if species = t.Variant(species, p.Variant); species.Trunk == 0 {
		return append(all, whole)
	}
	crown, trunk := whole, whole
	crown.Use, crown.Depth = Overhead, (1-species.Trunk)*p.Height
	trunk.Margin, trunk.Top = species.Stem*p.Height, p.Position.Y+species.Trunk*p.Height
	return append(all, crown, trunk)
}
