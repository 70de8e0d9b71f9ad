package theme

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/spelling"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// The plants of one model vary between these shares of its size.
const leastGrowth, mostGrowth = 0.8, 1.1

// UnknownKind returns the error for a model's kind that is none of some kinds.
func UnknownKind(kind string, kinds []string) error {
	if nearest, likely := spelling.Nearest(kind, kinds); likely {
		return fmt.Errorf("there is no kind of thing called %.60q; did you mean %s?", kind, nearest)
	}
	return fmt.Errorf("there is no kind of thing called %.60q; choose from %s", kind, strings.Join(kinds, ", "))
}

// upToMillimetre rounds a length up, so that it still holds its model once a course has saved it.
func upToMillimetre(metres float64) float64 {
	const perMetre, rounding = 1000, 1e-3
	return math.Ceil(metres*perMetre-rounding) / perMetre
}

// Extent returns the least box round every variant of a kind and the radius that holds them, or false if it has no
// model. The theme may be nil.
func (t *Theme) Extent(kind string) (box measure.Box, radius float64, ok bool) {
	if t == nil {
		return box, 0, false
	}
	var corners []geom.Vec3
	for _, m := range t.models[kind] {
		corners, radius = append(corners, m.Box.Min, m.Box.Max), max(radius, m.Radius)
	}
	return measure.BoxOf(slices.Values(corners)), radius, corners != nil
}

// HeightOf returns the height of a kind's tallest model, or the usual one if it has none. The theme may be nil.
func (t *Theme) HeightOf(kind string, usual float64) float64 {
	if box, _, ok := t.Extent(kind); ok {
		return box.Max.Y
	}
	return usual
}

// Props returns the catalogue of props, with the sizes of the artist's models.
func (t *Theme) Props() []prop.Kind {
	kinds := prop.Kinds()
	for i, k := range kinds {
		if box, radius, ok := t.Extent(k.Name); ok && k.Name != prop.Rock {
			k.SetBack += max(radius-k.Radius, 0)
			k.Height, k.Radius, k.Variants = upToMillimetre(box.Max.Y), upToMillimetre(radius), len(t.models[k.Name])
			kinds[i] = k
		}
	}
	return kinds
}

// Prop returns the one of Props that a constant of package prop names.
func (t *Theme) Prop(name string) prop.Kind {
	return t.Props()[slices.Index(prop.Names(), name)]
}

// PlantModels returns the models of a species, or else those of its layer.
func (t *Theme) PlantModels(s Species) []Model {
	if own := t.models[s.Name]; len(own) > 0 {
		return own
	}
	return t.models[s.Layer]
}

// Variant returns a species with the measurements of one of its models, or as it is if it has none.
func (t *Theme) Variant(s Species, variant int) Species {
	models := t.PlantModels(s)
	if len(models) == 0 {
		return s
	}
	m := models[max(variant, 0)%len(models)]
	s.Radius, s.Trunk, s.Stem = m.Radius/m.Top(), m.trunk/m.Top(), m.stem/m.Top()
	if !t.ownHeights[s.Name] {
		s.Height = Range{leastGrowth * m.Top(), mostGrowth * m.Top()}
	}
	return s
}

// measureTrunk finds how high a tree stays slim.
func (m *Model) measureTrunk() {
	const mostTrunk, slim, halvings = 0.7, 0.4, 6 // shares of its height and of its radius; a count
	reach := func(share float64) float64 { return m.Scale * measure.Reach(m.Mesh, share*m.Height) }
	widest := max(slim*m.Radius, reach(minTrunk))
	clear, leafy := minTrunk, mostTrunk
	for range halvings {
		if middle := (clear + leafy) / 2; reach(middle) <= widest {
			clear = middle
		} else {
			leafy = middle
		}
	}
	m.trunk, m.stem = clear*m.Top(), reach(clear)
}

func heightKey(species int) string { return tomlbind.Item("species", species) + ".height" }

// takeSizes describes the species and the rocks that have models by those.
func (t *Theme) takeSizes(given func(key string) bool) {
	t.ownHeights = map[string]bool{}
	for i, s := range t.Species {
		if len(t.PlantModels(s)) > 0 {
			t.ownHeights[s.Name] = len(t.models[s.Name]) > 0 && given(heightKey(i))
			t.Species[i] = t.likeItsModels(s)
		}
	}
	if rocks := t.models[prop.Rock]; len(rocks) > 0 {
		box, radius, _ := t.Extent(prop.Rock)
		share := min(max(box.Max.Y/radius, 0.2), 3)
		t.Rocks.Height, t.Rocks.Variants = Range{share, share}, len(rocks)
		t.Rocks.Radius = Range{min(max(leastGrowth*radius, 0.05), 3), min(max(mostGrowth*radius, 0.05), 3)}
	}
}

// likeItsModels returns a species that is as much like its first model as the ranges of its keys allow. Plans, and
// the plants that grow on landmarks, are drawn from that. Variant has the true measurements.
func (t *Theme) likeItsModels(s Species) Species {
	models, first := t.PlantModels(s), t.Variant(s, 0)
	s.Variants, s.Radius = len(models), min(max(first.Radius, 0.1), 1.5)
	lowest := 0.1
	if s.Layer == Trees {
		s.Trunk, s.Stem, lowest = max(first.Trunk, minTrunk), min(max(first.Stem, 0.01), 0.5, 0.9*s.Radius), minTreeHeight
	}
	if !t.ownHeights[s.Name] {
		s.Height = Range{min(max(first.Height.Min, lowest), 30), min(max(first.Height.Max, lowest), 30)}
	}
	s.Form = cmp.Or(s.Form, map[string]Form{Trees: Broadleaf, Shrubs: Bush, Flowers: Tuft, Reeds: Rushes}[s.Layer])
	s.Abundance = cmp.Or(s.Abundance, 1)
	if s.Leaf == [2]Colour{} {
		const shade = 0.5
		widest := slices.MaxFunc(models[0].Mesh.Parts, func(a, b *mesh.Part) int { return cmp.Compare(partReach(a), partReach(b)) })
		s.Leaf = [2]Colour{ColourOf(measure.Colour(widest), shade), ColourOf(measure.Colour(widest), 1)}
	}
	s.Bark = cmp.Or(s.Bark, s.Leaf[0])
	return s
}

func partReach(p *mesh.Part) float64 {
	return measure.Reach(&mesh.Mesh{Parts: []*mesh.Part{p}}, math.Inf(1))
}

// Passage is the part of a landmark's model that must be empty for a hole to be played through it. It
// leaves out a sill and a lining.
func Passage() measure.Opening {
	const sill, lining = 0.15, 0.05 // m
	return measure.Opening{Width: landmark.PassageWidth - 2*lining, Sill: sill, Top: landmark.PassageHeight - lining}
}

// LandmarkNames returns the name of each of LandmarkKinds. The theme may be nil.
func (t *Theme) LandmarkNames() []string {
	names := landmark.Names()
	if t == nil {
		return names
	}
	for _, name := range slices.Concat(t.Landmarks.Own, t.Landmarks.Shared) {
		if _, modelled := t.models[name]; modelled && !slices.Contains(names, name) && t.isFreeName(name) {
			names = append(names, name)
		}
	}
	return names
}

// isFreeName reports whether a new kind of landmark can have a name, so that its ids are nothing else's.
func (t *Theme) isFreeName(name string) bool {
	others := []string{FlagModel, FenceModel, KioskModel, GateModel, BollardModel, "none", "hole", "walkway", "bypass", "supports", "wall", "pond", "stream", "guard", "patch"}
	return isKindName(name) && t.layerOf(name) == "" && !slices.Contains(slices.Concat(others, prop.Names(), obstacle.ModelKinds()), name)
}

// LandmarkKinds returns the catalogue of landmarks with the sizes of the artist's models, and then the artist's new kinds.
func (t *Theme) LandmarkKinds() (kinds []landmark.Kind) {
	for _, name := range t.LandmarkNames() {
		kind, _ := t.Landmark(name)
		kinds = append(kinds, kind)
	}
	return kinds
}

// Landmark returns one of LandmarkKinds, or an error that lists the catalogue. The theme may be nil.
func (t *Theme) Landmark(name string) (landmark.Kind, error) {
	if t == nil || len(t.models[name]) == 0 || !slices.Contains(t.LandmarkNames(), name) {
		return landmark.Named(name)
	}
	const (
		mostEaves, leastEaves = 0.6, 0.05 // m; the packer keeps the first free round any footprint
		leastHalf             = 0.3       // m
	)
	kind := landmark.Like(name)
	box, _, _ := t.Extent(name)
	whole := box.HalfPlan()
	half, open := geom.Vec2{X: max(whole.X-mostEaves, leastHalf), Z: max(whole.Z-mostEaves, leastHalf)}, true
	for _, m := range t.models[name] {
		low := m.low.HalfPlan()
		half, open = geom.Vec2{X: max(half.X, low.X), Z: max(half.Z, low.Z)}, open && m.passable && min(-m.low.Min.X, m.low.Max.X) > 0
		kind.ModelHeights = append(kind.ModelHeights, upToMillimetre(m.Top()-dimension.BedDepth))
	}
	least := leastEaves
	if kind.Needs == landmark.Stream { // its wheel stands out over the water
		half.X, least = max(-box.Min.X, leastHalf), kind.Overhang
	}
	kind.Height = [2]float64{slices.Min(kind.ModelHeights), slices.Max(kind.ModelHeights)}
	if kind.Passable = open && kind.Needs != landmark.Stream && landmark.HoldsPassage(half.Scale(2)); kind.Passable {
		half = geom.Vec2{X: max(half.X, landmark.LeastPassableWidth/2), Z: max(half.Z, landmark.LeastPassableDepth/2)}
		if name == landmark.Windmill {
			least = max(least, landmark.SailRadius-half.X)
		}
	}
	kind.Width, kind.Depth = upToMillimetre(2*half.X), upToMillimetre(2*half.Z)
	kind.Overhang = upToMillimetre(max(whole.X-half.X, whole.Z-half.Z, least))
	return kind, nil
}
