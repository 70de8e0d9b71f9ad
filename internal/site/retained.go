package site

import (
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// The kinds of the features of what is retained, which start its ids too.
const (
	ExistingTreeKind     = "existing_tree"
	ExistingBuildingKind = "existing_building"
)

// The measurements of what is retained, in metres.
const (
	// RetainedBerth is kept free round a crown or a building's walls, for the eaves and for any wall that holds its ground.
	RetainedBerth = 0.7
	// RetainedWaterBerth is the same for water that is drawn by hand, whose bank takes more.
	RetainedWaterBerth = 1.5
	// BuildingEaves is how far a building's roof stands out from its outline.
	BuildingEaves = 0.35

	LeastSpread     = 1
	WidestSpread    = 40
	LowestTree      = 1
	TallestTree     = 45
	LowestBuilding  = 2.2
	TallestBuilding = 40
)

// The most that a course retains.
const (
	MostExistingTrees     = 1000
	MostExistingBuildings = 100
	MostBuildingCorners   = 200
)

// Retained is what stood on the site before the course, and stays with the ground under it.
type Retained struct {
	Trees     []ExistingTree     `json:"trees,omitempty"`
	Buildings []ExistingBuilding `json:"buildings,omitempty"`
}

// An ExistingTree is a tree that is retained.
type ExistingTree struct {
	ID       string    `json:"id"`
	Species  string    `json:"species"`
	Position geom.Vec3 `json:"position"`
	Height   float64   `json:"height"`
	Spread   float64   `json:"spread"`
}

// An ExistingBuilding is a building that is retained.
type ExistingBuilding struct {
	ID           string       `json:"id"`
	Outline      geom.Polygon `json:"outline"`
	Floor        float64      `json:"floor"`
	Height       float64      `json:"height"`
	TicketOffice bool         `json:"ticket_office,omitempty"`
}

// IsRetained reports whether an id has the form of an existing tree's or building's.
func IsRetained(id string) bool {
	return strings.HasPrefix(id, ExistingTreeKind+"_") || strings.HasPrefix(id, ExistingBuildingKind+"_")
}

// RetainedName returns what messages call the thing with such an id: "existing tree 2".
func RetainedName(id string) string {
	return strings.NewReplacer("_0", " ", "_", " ").Replace(id)
}

// Crown returns the ground under the tree: a polygon that holds the circle of its spread.
func (t ExistingTree) Crown() (outline geom.Polygon) {
	const sides = 20
	corner := geom.Vec2{X: t.Spread / 2 / math.Cos(math.Pi/sides)}
	for i := range sides {
		outline = append(outline, t.Position.Plan().Add(corner.Rotate(2*math.Pi*float64(i)/sides)))
	}
	return outline
}

// Plant returns the tree as it is drawn. Its looks follow from its size and its id, so that no seed changes them.
func (t ExistingTree) Plant(th *theme.Theme) Plant {
	species, _ := th.Plant(t.Species)
	random := rng.New(uint64(StepsPerMetre*t.Spread), t.ID)
	return Plant{
		ID: t.ID, Layer: theme.Trees, Species: t.Species, Variant: random.IntN(max(species.Variants, 1)),
		Position: t.Position, Heading: Round(2 * math.Pi * random.Float64()), Height: t.Height, Radius: t.Spread / 2,
	}
}

// Empty reports whether nothing is retained.
func (r Retained) Empty() bool { return len(r.Trees)+len(r.Buildings) == 0 }

// Office returns the building that serves as the ticket office, in place of a kiosk.
func (r Retained) Office() (ExistingBuilding, bool) {
	if i := slices.IndexFunc(r.Buildings, func(b ExistingBuilding) bool { return b.TicketOffice }); i >= 0 {
		return r.Buildings[i], true
	}
	return ExistingBuilding{}, false
}

// Plots returns a feature for the ground of each thing, which stays as it is.
func (r Retained) Plots() (all []Feature) {
	add := func(id, kind string, outline geom.Polygon) {
		all = append(all, Feature{ID: id, Kind: kind, Name: RetainedName(id), Use: Reserved, Outline: outline, Clearance: Clearance{Headroom: openSky}})
	}
	for _, t := range r.Trees {
		add(t.ID, ExistingTreeKind, t.Crown())
	}
	for _, b := range r.Buildings {
		add(b.ID, ExistingBuildingKind, b.Outline)
	}
	return all
}

// Ground returns the outlines of the Plots with their berth, on which nothing is built.
func (r Retained) Ground() []geom.Polygon {
	return lists.Map(r.Plots(), func(f Feature) geom.Polygon { return footprint.Offset(f.Outline, RetainedBerth) })
}

// Nearest names the thing whose plot is nearest to some outlines, or returns "" if none is within a distance.
func (r Retained) Nearest(outlines []geom.Polygon, within float64) (name string) {
	for _, f := range r.Plots() {
		if gap := footprint.Gap(outlines, []geom.Polygon{f.Outline}, within); gap < within {
			name, within = f.Name, gap
		}
	}
	return name
}

// Shifted returns the things moved in plan, and rounded as a course saves them.
func (r Retained) Shifted(by geom.Vec2) Retained {
	r.Trees, r.Buildings = slices.Clone(r.Trees), slices.Clone(r.Buildings)
	for i, t := range r.Trees {
		r.Trees[i].Position = Round2(t.Position.Plan().Add(by)).At(t.Position.Y)
	}
	for i, b := range r.Buildings {
		r.Buildings[i].Outline = RoundOutline(b.Outline.Moved(geom.Motion{Shift: by}))
	}
	return r
}

// Seated returns the things with their levels. A building's floor is at the highest ground along its walls.
func (r Retained) Seated(ground *terrain.Field) Retained {
	r.Trees, r.Buildings = slices.Clone(r.Trees), slices.Clone(r.Buildings)
	for i, t := range r.Trees {
		r.Trees[i].Position.Y = Round(ground.At(t.Position.Plan()))
	}
	for i, b := range r.Buildings {
		walls := Run(append(slices.Clone(b.Outline), b.Outline[0]))
		r.Buildings[i].Floor = Round(slices.Max(lists.Map(walls.Divided(ground.Cell), ground.At)))
	}
	return r
}

// appendRetained adds the plots, and once the course has its ground and its theme, what stands on them.
func (c *Course) appendRetained(all []Feature) []Feature {
	const berth = 0.3 // m beyond the eaves
	all = append(all, c.Retained.Plots()...)
	if c.Ground == nil || c.Theme == nil {
		return all
	}
	for _, t := range c.Retained.Trees {
		for _, f := range partsOf(t.ID, RetainedName(t.ID), t.Plant(c.Theme).AppendFeatures(nil, c.Theme)) {
			f.Kind = ExistingTreeKind
			all = append(all, f)
		}
	}
	for _, b := range c.Retained.Buildings {
		all = append(all, Feature{
			ID: b.ID, Kind: ExistingBuildingKind, Name: RetainedName(b.ID), Use: Solid, Outline: b.Outline, Margin: BuildingEaves,
			Top: b.Floor + b.Height, Clearance: Clearance{Props: berth, Camera: berth, Headroom: openSky},
		})
	}
	return c.appendWayToOffice(all)
}

// stopsFence reports whether a point is in a building or a trunk, which a fence then runs up to.
func (r Retained) stopsFence(p geom.Vec2) bool {
	const wall, trunk = 0.05, 0.03 // m; the radius of one, as a share of its tree's height
	return slices.ContainsFunc(r.Buildings, func(b ExistingBuilding) bool { return b.Outline.Dist(p) < wall }) ||
		slices.ContainsFunc(r.Trees, func(t ExistingTree) bool { return t.Position.Plan().Dist(p) < trunk*t.Height })
}

func (m *checker) retained(c *Course) {
	r := c.Retained
	if !m.need(len(r.Trees) <= MostExistingTrees && len(r.Buildings) <= MostExistingBuildings, "existing",
		"must have at most %d trees and %d buildings", MostExistingTrees, MostExistingBuildings) {
		return
	}
	for i, t := range r.Trees {
		key := tomlbind.Item("existing.trees", i)
		species, _ := c.Theme.Plant(t.Species)
		m.need(species.Layer == theme.Trees, key+".species", "must be a tree of some theme, not %.40q", t.Species)
		m.need(numberIn(t.Spread, LeastSpread, WidestSpread) && numberIn(t.Height, LowestTree, TallestTree), key,
			"must have a spread from %d to %d m, and a height from %d to %d m", LeastSpread, WidestSpread, LowestTree, TallestTree)
	}
	for i, b := range r.Buildings {
		key := tomlbind.Item("existing.buildings", i)
		m.need(len(b.Outline) <= MostBuildingCorners && b.Outline.Area() > 0 && geom.Bounds(b.Outline...).Size().Len() <= mostSavedSide,
			key+".outline", "must have up to %d corners, counter-clockwise round some area", MostBuildingCorners)
		m.need(numberIn(b.Height, LowestBuilding, TallestBuilding) && math.Abs(b.Floor) <= farthestReach, key,
			"must have a floor within reach, and a height from %g to %d m", LowestBuilding, TallestBuilding)
	}
}
