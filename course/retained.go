package course

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
)

// Retained is what stood on the site before the course, and stays with the ground under it.
type Retained struct {
	Trees     []ExistingTree     `json:"trees,omitempty"`
	Buildings []ExistingBuilding `json:"buildings,omitempty"`
}

// An ExistingTree is a tree that is retained. It is not among the course's Plants.
type ExistingTree struct {
	ID       string    `json:"id"`
	Species  string    `json:"species"`  // a tree of the course's theme, or of a built-in one
	Position geom.Vec3 `json:"position"` // its foot
	Height   float64   `json:"height"`
	Spread   float64   `json:"spread"` // the diameter of its crown
}

// An ExistingBuilding is a building that is retained.
type ExistingBuilding struct {
	ID      string       `json:"id"`
	Outline geom.Polygon `json:"outline"` // of its walls, counter-clockwise
	Floor   float64      `json:"floor"`   // the height of the highest ground along them
	Height  float64      `json:"height"`  // from there to the top of its roof
	// TicketOffice is set if it serves in place of a kiosk.
	TicketOffice bool `json:"ticket_office,omitempty"`
}

func (r Retained) toSite() site.Retained {
	return site.Retained{
		Trees:     lists.Map(r.Trees, func(t ExistingTree) site.ExistingTree { return site.ExistingTree(t) }),
		Buildings: lists.Map(r.Buildings, func(b ExistingBuilding) site.ExistingBuilding { return site.ExistingBuilding(b) }),
	}
}

func retainedFromSite(r site.Retained) Retained {
	return Retained{
		Trees:     lists.Map(r.Trees, func(t site.ExistingTree) ExistingTree { return ExistingTree(t) }),
		Buildings: lists.Map(r.Buildings, func(b site.ExistingBuilding) ExistingBuilding { return ExistingBuilding(b) }),
	}
}
