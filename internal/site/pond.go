package site

import "github.com/puttscape/puttscape/geom"

// A Pond is a sheet of level water.
type Pond struct {
	Shore geom.Polygon `json:"shore"`
	Level float64      `json:"level"`
	ID    string       `json:"id,omitempty"`
}

func (p Pond) feature() Feature {
	return Feature{ID: p.ID, Kind: PondKind, Name: "a pond", Use: Water, Outline: p.Shore, Top: p.Level}
}

// WaterAt returns the level of the water at a point, and whether there is any.
func (fs *Features) WaterAt(p geom.Vec2) (level float64, wet bool) {
	for f := range fs.Near(geom.Bounds(p), Water) {
		if f.Outline.Contains(p) {
			return f.Top, true
		}
	}
	return 0, false
}
