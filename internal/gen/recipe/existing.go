package recipe

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Existing mirrors course.ExistingRecipe.
type Existing struct {
	Trees     []Tree
	Buildings []Building
}

// Tree mirrors course.TreeRecipe.
type Tree struct {
	At      []float64 `unit:"length"`
	Spread  float64   `unit:"length"`
	Height  float64   `unit:"length"`
	Species string
	File    string
	Layer   string
}

// Building mirrors course.BuildingRecipe.
type Building struct {
	Outline      [][]float64 `unit:"length"`
	Height       float64     `unit:"length"`
	TicketOffice bool
	File         string
	Layer        string
}

const (
	// ExistingReach is how far outside the boundary an existing thing may stand, in metres.
	ExistingReach = 15

	// NarrowestBuilding is the least breadth of a building, in metres.
	NarrowestBuilding = 1.5

	longestBuilding = 300 // m
)

// TreeKey returns the key of existing tree i.
func TreeKey(i int) string { return tomlbind.Item("existing.tree", i) }

// BuildingKey returns the key of existing building i.
func BuildingKey(i int) string { return tomlbind.Item("existing.building", i) }

func (r Existing) check(c *checker) {
	switch {
	case len(r.Trees) > site.MostExistingTrees:
		c.Fault("existing.tree", "there are %d, past the limit of %d", len(r.Trees), site.MostExistingTrees)
		return
	case len(r.Buildings) > site.MostExistingBuildings:
		c.Fault("existing.building", "there are %d, past the limit of %d", len(r.Buildings), site.MostExistingBuildings)
		return
	}
	for i, t := range r.Trees {
		t.check(c, TreeKey(i))
	}
	for i, b := range r.Buildings {
		if b.check(c, BuildingKey(i)); b.TicketOffice && slices.ContainsFunc(r.Buildings[:i], func(b Building) bool { return b.TicketOffice }) {
			c.Fault(BuildingKey(i)+".ticket_office", "only one building can be the ticket office")
		}
	}
}

// Drawn reports whether the table stands for the trees of a drawing.
func (t Tree) Drawn() bool { return t.File != "" || t.Layer != "" }

// Drawn reports whether the table stands for the buildings of a drawing.
func (b Building) Drawn() bool { return b.File != "" || b.Layer != "" }

// checkDrawings checks the keys that name drawings, before those are read.
func (r Existing) checkDrawings(c *checker) {
	check := func(key, file string, placed bool) {
		if placed {
			c.Fault(key, "takes its places from a file or a layer, so it has none of its own")
		} else if file == "" && c.recipe.Site.BoundaryFile == "" {
			c.Fault(key+".layer", "needs a file here, or site.boundary_file, the drawing that has the layer")
		}
	}
	for i, t := range r.Trees {
		if t.Drawn() {
			check(TreeKey(i), t.File, t.At != nil)
		}
	}
	for i, b := range r.Buildings {
		if b.Drawn() {
			check(BuildingKey(i), b.File, b.Outline != nil)
		}
	}
	if len(r.Trees) > site.MostExistingTrees || len(r.Buildings) > site.MostExistingBuildings {
		r.check(c)
	}
}

func checkSize(c *checker, key string, size, least, most float64) {
	if size != 0 && (size < least || size > most) {
		c.Fault(key, "must be from %#g to %g, not %#g", frame.AtLeast(least), frame.AtMost(most), frame.Length(size))
	}
}

func (t Tree) check(c *checker, key string) {
	switch {
	case t.Drawn(): // and the drawing could not be read
	case t.At == nil:
		c.Fault(key, "needs at = [x, y], the place of its trunk, or a layer")
	case checkPoint(c, key+".at", t.At) && t.Spread == 0:
		c.Fault(key, "needs a spread, the width of its crown")
	}
	checkSize(c, key+".spread", t.Spread, site.LeastSpread, site.WidestSpread)
	checkSize(c, key+".height", t.Height, site.LowestTree, site.TallestTree)
	if th := c.recipe.Theme; th != nil && t.Species != "" && spelled(t.Species, treeNames(th)) == "" { // a bad theme is reported elsewhere
		faultUnknown(c, key+".species", "tree", t.Species, treeNames(th))
	}
}

// treeNames lists the trees of a theme and of the built-in ones.
func treeNames(own *theme.Theme) (names []string) {
	for _, t := range append([]*theme.Theme{own}, theme.All()...) {
		for _, s := range t.Layer(theme.Trees) {
			if drawn, _ := own.Plant(s.Name); drawn.Layer == theme.Trees && !slices.Contains(names, s.Name) {
				names = append(names, s.Name)
			}
		}
	}
	return names
}

func (b Building) check(c *checker, key string) {
	switch {
	case b.Drawn(): // and the drawing could not be read
	case b.Outline == nil:
		c.Fault(key, "needs an outline, the corners of its walls, or a layer")
	case len(b.Outline) > site.MostBuildingCorners:
		c.Fault(key+".outline", "has %d corners, past the limit of %d", len(b.Outline), site.MostBuildingCorners)
	case !checkArea(c, key+".outline", b.Outline):
	case geom.Bounds(b.walls()...).Size().Len() > longestBuilding:
		c.Fault(key+".outline", "is more than %g across; coordinates are in %v", frame.AtMost(longestBuilding), frame.UnitName{})
	case b.TooNarrow():
		c.Fault(key+".outline", "must be at least %g wide; list a smaller thing in site.keep_clear", frame.AtLeast(NarrowestBuilding))
	}
	checkSize(c, key+".height", b.Height, site.LowestBuilding, site.TallestBuilding)
}

// walls returns the outline in the layout frame, without the corners that a course is too coarse to tell apart.
func (b Building) walls() geom.Polygon {
	const apart = 0.02 // m
	outline := slices.CompactFunc(outlineInLayout(b.Outline), func(p, q geom.Vec2) bool { return p.Dist(q) < apart })
	if last := len(outline) - 1; last > 0 && outline[last].Dist(outline[0]) < apart {
		return outline[:last]
	}
	return outline
}

// TooNarrow reports whether the outline could hold no building.
func (b Building) TooNarrow() bool { return b.breadth() < NarrowestBuilding }

func (b Building) breadth() float64 {
	_, atMost := footprint.Breadth(b.walls())
	return atMost
}

// Retained returns the existing things in the layout frame, with no ids and no levels.
func (r *Recipe) Retained() (all site.Retained) {
	const eaves, pitch, tallestRoof = 2.9, 0.3, 2.6 // m; m of roof for each of the building's breadth; m
	for _, t := range r.Existing.Trees {
		species := t.speciesIn(r.Theme)
		height := cmp.Or(t.Height, min(max(t.Spread/2/species.Radius, site.LowestTree), site.TallestTree))
		all.Trees = append(all.Trees, site.ExistingTree{Species: species.Name, Position: InLayout(t.At).At(0), Height: site.Round(height), Spread: site.Round(t.Spread)})
	}
	for _, b := range r.Existing.Buildings {
		height := cmp.Or(b.Height, eaves+min(pitch*b.breadth(), tallestRoof))
		all.Buildings = append(all.Buildings, site.ExistingBuilding{Outline: b.walls(), Height: site.Round(height), TicketOffice: b.TicketOffice})
	}
	return all
}

// speciesIn returns the species that is named, or else the theme's whose shape and size would be stretched the least.
func (t Tree) speciesIn(th *theme.Theme) theme.Species {
	if named, ok := th.Plant(spelled(t.Species, treeNames(th))); ok {
		return named
	}
	stretch := func(s theme.Species) float64 {
		const sizeWeight = 0.5 // against its shape
		wider := t.Spread / 2 / (s.Radius * s.Height.Max)
		taller := cmp.Or(t.Height/s.Height.Max, wider)
		return math.Abs(math.Log(wider/taller)) + sizeWeight*math.Abs(math.Log(wider))
	}
	return slices.MinFunc(th.Layer(theme.Trees), func(a, b theme.Species) int { return cmp.Compare(stretch(a), stretch(b)) })
}
