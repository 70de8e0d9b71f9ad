package site

import "github.com/puttscape/puttscape/geom"

// A Wall is a retaining wall in open ground.
type Wall struct {
	Top       []geom.Vec3 `json:"top"`
	Thickness float64     `json:"thickness"`
	ID        string      `json:"id,omitempty"`
}

func (w Wall) appendFeatures(all []Feature) []Feature {
	for i := 1; i < len(w.Top); i++ {
		all = append(all, Feature{ID: w.ID, Kind: WallKind, Name: "a retaining wall", Use: Solid, Margin: w.Thickness / 2}.roofed(w.Top[i-1], w.Top[i]))
	}
	return all
}
