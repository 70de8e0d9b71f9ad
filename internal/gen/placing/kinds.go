package placing

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/prop"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The sorts of kind, besides the layers of the planting.
const (
	Props     = "prop"
	Landmarks = "landmark"
)

// A Kind is something that can be placed by its name.
type Kind struct {
	Name  string `json:"name"`
	Label string `json:"label"` // in a sentence
	Sort  string `json:"sort"`  // Props, Landmarks or a layer
}

// Kinds lists the props, the landmarks and the species of a theme.
func Kinds(t *theme.Theme) (all []Kind) {
	for _, name := range prop.Names() {
		all = append(all, Kind{name, name, Props})
	}
	for _, k := range t.LandmarkKinds() {
		all = append(all, Kind{k.Name, k.Label, Landmarks})
	}
	for _, layer := range theme.Layers() {
		for _, s := range t.Layer(layer) {
			all = append(all, Kind{s.Name, strings.ReplaceAll(s.Name, "_", " "), layer})
		}
	}
	return all
}

// A HeightError says that a thing can't have the height that was asked for.
type HeightError struct {
	Kind              string
	Asked, Least, Top float64
}

func (e HeightError) Error() string { return e.In(frame.Metre) }

// In words it in a unit.
func (e HeightError) In(u frame.Unit) string {
	if e.Least == e.Top {
		return u.Sprintf("the %s is always %.3g tall, not %#g", e.Kind, frame.Length(e.Top), frame.Length(e.Asked))
	}
	return u.Sprintf("must be from %#.3g to %.3g for the %s, not %#g", frame.AtLeast(e.Least), frame.AtMost(e.Top), e.Kind, frame.Length(e.Asked))
}

// heightIn returns a height that was asked for, or the usual one for 0.
func heightIn(kind string, asked, usual float64, r theme.Range) (float64, error) {
	const rounding = 0.006 // a share that a message may hide
	if asked == 0 {
		return site.Round(usual), nil
	} else if asked < r.Min*(1-rounding) || asked > r.Max*(1+rounding) {
		return 0, HeightError{kind, asked, r.Min, r.Max}
	}
	return site.Round(min(max(asked, r.Min), r.Max)), nil
}

// New returns a thing of some kind at the origin. A height of 0 is its usual one, or less if a plant is short of
// room. A species may be that of any built-in theme.
func New(t *theme.Theme, kind string, height float64) (Thing, error) {
	return NewVariant(t, kind, height, 0)
}

// NewVariant is New with some number to pick the thing's looks by.
func NewVariant(t *theme.Theme, kind string, height float64, variant int) (Thing, error) {
	var names []string
	for _, k := range Kinds(t) {
		names = append(names, k.Name)
	}
	kind = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(kind)))
	for _, k := range Kinds(t) {
		if !slices.Contains(names, kind) && (strings.ReplaceAll(k.Label, " ", "_") == kind || k.Name == prop.Rock && kind == site.RockStem) {
			kind = k.Name
		}
	}
	if slices.Contains(prop.Names(), kind) {
		return newProp(t, kind, height, variant)
	} else if k, err := t.Landmark(kind); err == nil {
		return newLandmark(t, k, height, variant)
	} else if species, ok := t.Plant(kind); ok {
		return newPlant(t, species, height, variant)
	}
	return Thing{}, theme.UnknownKind(kind, names)
}

func newProp(t *theme.Theme, name string, height float64, variant int) (Thing, error) {
	const least, most, tallestRock = 0.75, 1.5, 4 // shares of its usual height; m
	kind, p := t.Prop(name), site.Prop{Kind: name}
	usual, limits := kind.Height, theme.Range{Min: least * kind.Height, Max: most * kind.Height}
	if name == prop.Rock {
		kind.Variants, kind.Radius = t.Rocks.Variants, t.Rocks.Radius.At(0.7)
		usual, limits = kind.Radius*t.Rocks.Height.At(0.5), theme.Range{Min: 0.1, Max: tallestRock}
	} else if kind.Variants > 0 {
		limits = theme.Range{Min: usual, Max: usual} // an artist's keeps its size
	}
	height, err := heightIn(name, height, usual, limits)
	p.Height, p.Radius, p.Variant = height, kind.Radius, variant%max(kind.Variants, 1)
	if name == prop.Rock {
		p.Radius = site.Round(kind.Radius * height / usual)
	}
	return Thing{Prop: &p, theme: t}, err
}

func newLandmark(t *theme.Theme, kind landmark.Kind, height float64, variant int) (_ Thing, err error) {
	l := site.NewLandmark(kind, false)
	l.Variant = variant % site.MostVariants
	limits := theme.Range{Min: kind.Height[0], Max: kind.Height[1]}
	if n := len(kind.ModelHeights); n > 0 {
		limits = theme.Range{Min: kind.ModelHeights[l.Variant%n], Max: kind.ModelHeights[l.Variant%n]}
	}
	l.Height, err = heightIn(kind.Label, height, limits.At(0.5), limits)
	return Thing{Landmark: &l, theme: t}, err
}

func newPlant(t *theme.Theme, s theme.Species, height float64, variant int) (Thing, error) {
	const grown, least, most = 0.6, 0.4, 2 // of its range; shares of the two ends of that
	p := site.Plant{Layer: s.Layer, Species: s.Name}
	if len(s.Blooms) < 2 { // flowers that are placed together are of one colour
		p.Variant = variant % s.Variants
	}
	s = t.Variant(s, p.Variant)
	thing := Thing{Plant: &p, theme: t}
	if height == 0 {
		thing.least = 2 * least * s.Height.Min
	}
	height, err := heightIn(s.Name, height, s.Height.At(grown), theme.Range{Min: least * s.Height.Min, Max: most * s.Height.Max})
	p.Height, p.Radius = height, site.Round(height*s.Radius)
	return thing, err
}

// The limits of a placed model, in metres.
const leastModel, tallestModel, widestModel = 0.02, 40, 40

// newModel returns an artist's model at the origin. A height of 0 is its own.
func newModel(t *theme.Theme, m site.Model, height float64) (Thing, error) {
	scale := cmp.Or(height/m.Shape.Top(), 1)
	size, top := m.Shape.Box.Scaled(scale).Size(), scale*m.Shape.Top()
	if top < leastModel || top > tallestModel || max(size.X, size.Z) > widestModel {
		return Thing{}, frame.Errorf("it would be %.3g tall and %#.3g by %.3g in plan, and a model is from %#g to %g tall and at most %g long; "+
			"give it a height in %v", frame.Length(top), frame.Length(size.X), frame.Length(size.Z), frame.AtLeast(leastModel), frame.AtMost(tallestModel), frame.AtMost(widestModel), frame.UnitName{})
	}
	p := site.Prop{Kind: m.Kind, Height: site.Round(top), Radius: site.Round(scale*m.Shape.Radius + 0.5/site.StepsPerMetre)}
	return Thing{Prop: &p, theme: t, ledger: site.Ledger{Models: []site.Model{m}}}, nil
}

var notInKinds = regexp.MustCompile(`[^a-z0-9]+`)

// ModelKind returns the kind that a model's file is known by: its own name, unless that would give it the ids, the
// nodes or the looks of something else.
func ModelKind(t *theme.Theme, file string, others []site.Model) string {
	const longest = 28
	stem := notInKinds.ReplaceAllString(strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file))), "_")
	stem = strings.Trim(stem[:min(len(stem), longest)], "_")
	if stem == "" || stem[0] <= '9' {
		stem = strings.TrimSuffix("model_"+stem, "_")
	}
	kind := stem
	for n := 1; isTaken(t, kind) || slices.ContainsFunc(others, func(m site.Model) bool { return m.Kind == kind }); n++ {
		if kind = stem + "_model"; n > 1 {
			kind += fmt.Sprint(n)
		}
	}
	return kind
}

func isTaken(t *theme.Theme, kind string) bool {
	first, _, _ := strings.Cut(kind, "_")
	numbered := []string{"hole", "walkway", "bypass", "supports"} // stems that more than one number may follow
	stems := []string{
		site.RockStem, site.WallKind, site.PondKind, site.StreamKind, site.FoundStream, site.RillStream, site.GuardKind, site.ArchKind, site.GreenKind,
		site.ObstacleKind, site.PavingKind, site.HandrailKind, site.ForecourtKind, site.ApproachKind, site.LandmarkKind, site.KeepClearKind, site.ViewKind,
		site.ExistingTreeKind, site.ExistingBuildingKind, "patch",
	}
	_, grows := t.Plant(kind)
	return grows || slices.Contains(t.ModelKinds(), kind) || slices.Contains(stems, kind) ||
		slices.Contains(numbered, first) && !strings.Contains(kind, "_model")
}
