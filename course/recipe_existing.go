package course

import (
	"cmp"
	"slices"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
)

// An ExistingRecipe lists what stands on the site already, and is to be kept.
type ExistingRecipe struct {
	Trees     []TreeRecipe     `toml:"tree,omitempty"`
	Buildings []BuildingRecipe `toml:"building,omitempty"`
}

// A TreeRecipe is an existing tree, or all those of a drawing.
type TreeRecipe struct {
	At      []float64 `toml:"at,omitempty"`               // its trunk
	Spread  float64   `toml:"spread,omitempty"`           // the diameter of its crown, 1 to 40 m
	Height  float64   `toml:"height,omitempty"`           // 1 to 45 m; in its species' proportion to the spread
	Species string    `toml:"species,omitempty"`          // a tree of any theme; the theme's that is most like it
	File    string    `toml:"file,omitempty" path:"file"` // a drawing, each of whose points, circles and blocks is a tree; the boundary's, if there is a layer
	Layer   string    `toml:"layer,omitempty"`            // only those on this layer
}

// A BuildingRecipe is an existing building, or all those of a drawing.
type BuildingRecipe struct {
	Outline [][]float64 `toml:"outline,omitempty"` // the corners of its walls, either way round
	Height  float64     `toml:"height,omitempty"`  // to the top of its roof, 2.2 to 40 m; one storey
	// TicketOffice has it serve in place of a kiosk, and brings the gate to it.
	TicketOffice bool   `toml:"ticket_office,omitempty"`
	File         string `toml:"file,omitempty" path:"file"` // a drawing, each of whose outlines is a building; the boundary's, if there is a layer
	Layer        string `toml:"layer,omitempty"`            // only those on this layer
}

func (r ExistingRecipe) settings() recipe.Existing {
	return recipe.Existing{
		Trees:     lists.Map(r.Trees, func(t TreeRecipe) recipe.Tree { return recipe.Tree(t) }),
		Buildings: lists.Map(r.Buildings, func(b BuildingRecipe) recipe.Building { return recipe.Building(b) }),
	}
}

// spellOutExisting gives each tree and building of a drawing a table of its own, as spellOutPonds does.
func (r *Recipe) spellOutExisting() {
	typed := func(metres float64) float64 { return site.Round(r.unit().FromMetres(metres)) }
	point := func(xy []float64) []float64 { return lists.Map(xy, typed) }
	r.Existing.Trees = spelledOut(r.Existing.Trees, r.drawn.Trees, func(table TreeRecipe, t recipe.Tree) TreeRecipe {
		return TreeRecipe{At: point(t.At), Spread: cmp.Or(table.Spread, typed(t.Spread)), Height: table.Height, Species: table.Species}
	})
	r.Existing.Buildings = spelledOut(r.Existing.Buildings, r.drawn.Buildings, func(table BuildingRecipe, b recipe.Building) BuildingRecipe {
		return BuildingRecipe{Outline: lists.Map(b.Outline, point), Height: table.Height, TicketOffice: table.TicketOffice}
	})
}

// spelledOut puts the first thing that was found for each table in its place, and the rest last, so that faults keep their lines.
func spelledOut[Table, Thing any](tables []Table, found map[int][]Thing, spell func(Table, Thing) Table) []Table {
	all := slices.Clone(tables)
	for i, table := range tables {
		for k, thing := range found[i] {
			if k == 0 {
				all[i] = spell(table, thing)
			} else {
				all = append(all, spell(table, thing))
			}
		}
	}
	return all
}
