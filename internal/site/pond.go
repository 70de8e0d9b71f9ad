package site

import (
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
)

// IsWater reports whether an id has the form of a pond's or a stream's.
func IsWater(id string) bool {
	stem, _, _ := strings.Cut(id, "_")
	return stem == PondKind || stem == StreamKind || stem == FoundStream || stem == RillStream
}

// A Pond is a sheet of level water.
type Pond struct {
	Shore geom.Polygon `json:"shore"`
	Level float64      `json:"level"`
	ID    string       `json:"id,omitempty"`
}

// Pond returns the pond that has an id.
func (c *Course) Pond(id string) (Pond, bool) {
	if i := slices.IndexFunc(c.Ponds, func(p Pond) bool { return p.ID == id }); i >= 0 && id != "" {
		return c.Ponds[i], true
	}
	return Pond{}, false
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
