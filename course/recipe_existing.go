package course

import (
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/recipe"
)

// An ExistingRecipe lists what stands on the site already, and is to be kept.
type ExistingRecipe struct {
	Trees     []TreeRecipe     `toml:"tree,omitempty"`
	Buildings []BuildingRecipe `toml:"building,omitempty"`
}

// A TreeRecipe is an existing tree.
type TreeRecipe struct {
	At      []float64 `toml:"at,omitempty"`      // its trunk
	Spread  float64   `toml:"spread,omitempty"`  // the diameter of its crown, 1 to 40 m
	Height  float64   `toml:"height,omitempty"`  // 1 to 45 m; in its species' proportion to the spread
	Species string    `toml:"species,omitempty"` // a tree of any theme; the theme's that is most like it
}

// A BuildingRecipe is an existing building.
type BuildingRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"` // the corners of its walls, either way round
	Height  float64     `toml:"height,omitempty"`  // to the top of its roof, 2.2 to 40 m; one storey
	// TicketOffice has it serve in place of a kiosk, and brings the gate to it.
	TicketOffice bool `toml:"ticket_office,omitempty"`
}

func (r ExistingRecipe) settings() recipe.Existing {
	return recipe.Existing{
		Trees:     lists.Map(r.Trees, func(t TreeRecipe) recipe.Tree { return recipe.Tree(t) }),
		Buildings: lists.Map(r.Buildings, func(b BuildingRecipe) recipe.Building { return recipe.Building(b) }),
	}
}
