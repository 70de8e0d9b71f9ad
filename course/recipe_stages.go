package course

import (
	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// These are the names by which the stages in this package use package recipe.
const (
	usualHoleCount  = recipe.DefaultHoleCount
	holeCountLimit  = recipe.MaxHoles
	usualDifficulty = recipe.DefaultDifficulty
	usualLaneWidth  = recipe.DefaultLaneWidth
	maxSiteSide     = recipe.MaxSiteSide
	gateOffBoundary = recipe.MaxGateOffset
	maxNameLength   = recipe.MaxNameLength
)

func itemKey(list string, i int) string { return tomlbind.Item(list, i) }
func slotKey(i int, name string) string { return recipe.SlotKey(i, name) }
func stampKey(i int) string             { return recipe.StampKey(i) }
func familyName(typed string) string    { return recipe.FamilyName(typed) }
func inLayout(xy []float64) geom.Vec2   { return recipe.InLayout(xy) }

func selfCrossing(outline geom.Polygon) (first, second int, crosses bool) {
	return recipe.SelfCrossing(outline)
}

func (r *Recipe) boundary() geom.Polygon    { return r.settings().Boundary() }
func (r *Recipe) keepClear() []geom.Polygon { return r.settings().KeepClear() }
func (r TerrainRecipe) extent() geom.Rect   { return recipe.Terrain(r).Bounds() }
func (r PondRecipe) shore() geom.Polygon    { return recipe.Pond(r).Shore() }
func (r CameraRecipe) fieldOfView() float64 { return recipe.Camera(r).FieldOfView() }

func (pin PinRecipe) place(h hole.Hole) (m geom.Motion, unmoved bool) {
	return recipe.Pin(pin).Place(h)
}

func (s StampRecipe) species(t *theme.Theme) (_ theme.Species, field string, _ error) {
	return recipe.Stamp(s).SpeciesIn(t)
}
