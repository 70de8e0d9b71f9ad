package theme

import (
	"slices"
	"sync"
)

// The layers of the planting.
const (
	Trees   = "trees"
	Shrubs  = "shrubs"
	Flowers = "flowers" // and grasses
	Reeds   = "reeds"
)

// Layers returns the layers, tallest first.
func Layers() []string { return []string{Trees, Shrubs, Flowers, Reeds} }

// Plants holds the settings of each layer.
type Plants struct {
	Trees   LayerSettings `toml:"trees,omitempty"`
	Shrubs  LayerSettings `toml:"shrubs,omitempty"`
	Flowers LayerSettings `toml:"flowers,omitempty"`
	Reeds   LayerSettings `toml:"reeds,omitempty"`
}

// Of returns the settings of a layer.
func (p Plants) Of(layer string) LayerSettings {
	return map[string]LayerSettings{Trees: p.Trees, Shrubs: p.Shrubs, Flowers: p.Flowers, Reeds: p.Reeds}[layer]
}

// LayerSettings say how one layer grows.
type LayerSettings struct {
	// Lushness widens or narrows the layer's habitat: -0.3 is sparse, 0 usual and 0.3 dense. Below 0,
	// plants stand farther apart too.
	Lushness float64 `toml:"lushness,omitempty" range:"-1,1"`
	// Rule and Generations, unless they are zero, take the place of the layer's own automaton. A recipe's win over both.
	Rule        string `toml:"rule,omitempty"`
	Generations int    `toml:"generations,omitempty" range:"0,1000"`
}

// A Species is one kind of plant.
type Species struct {
	Name   string  `toml:"name"`
	Layer  string  `toml:"layer"`
	Form   Form    `toml:"form"`
	Height Range   `toml:"height" range:"0.1,30"`  // from young to fully grown
	Radius float64 `toml:"radius" range:"0.1,1.5"` // of the crown, as a share of the height
	// Trunk is the share of the height that is clear of branches. Below it, no part is farther from
	// the stem's foot in plan than Stem, which is a share of the height too. Only trees have them.
	Trunk     float64 `toml:"trunk,omitempty" range:"0,0.7"`
	Stem      float64 `toml:"stem,omitempty" range:"0,0.5"`
	Variants  int     `toml:"variants" range:"1,16"`
	Abundance float64 `toml:"abundance" range:"0.001,1000"` // relative to the others of its layer
	Habitat   Habitat `toml:"habitat,omitempty"`

	Leaf   [2]Colour `toml:"leaf"` // in shade and in sun
	Bark   Colour    `toml:"bark,omitempty"`
	Blooms []Colour  `toml:"blooms,omitempty"` // of its flowers or fruit; the variants take them in turn
	// Foliage and Flower shape the leaves and the blooms of a crown or a bush. Each form has a default.
	Foliage Foliage `toml:"foliage,omitempty"`
	Flower  Flower  `toml:"flower,omitempty"`
	// Seasons are those in which its blooms show; none means all. Autumn, if set, is its leaf in autumn, and
	// says that it is bare in winter.
	Seasons []Season  `toml:"seasons,omitempty"`
	Autumn  [2]Colour `toml:"autumn,omitempty"`
	// Glow is how brightly its blooms shine after dark, or its leaves if it has none.
	Glow float64 `toml:"glow,omitempty" range:"0,20"`
}

// In returns the species as it looks in a season: with its autumn leaf once that has turned, and with no
// blooms if they are over. With no season it is unchanged. Planting goes by the species itself, so that
// a change of season moves no plant.
func (s Species) In(season Season) Species {
	if season != "" && len(s.Seasons) > 0 && !slices.Contains(s.Seasons, season) {
		s.Blooms = nil
	}
	if s.deciduous() && (season == Autumn || season == Winter) {
		s.Leaf = s.Autumn
	}
	if s.Dormant(season) {
		const shadedStraw, straw = 0x75613f, 0xc2ab7c
		s.Leaf = [2]Colour{shadedStraw, straw}
	}
	return s
}

// Dormant reports whether the species is bare in a season, or has died back if it is not woody.
func (s Species) Dormant(season Season) bool { return season == Winter && s.deciduous() }

func (s Species) deciduous() bool { return s.Autumn != [2]Colour{} }

// A Foliage is the shape of a plant's leaves.
type Foliage string

// The kinds of foliage.
const (
	Oval     Foliage = "oval"     // as a beech's
	Small    Foliage = "small"    // as a birch's, or box
	Lobed    Foliage = "lobed"    // as an oak's
	Palmate  Foliage = "palmate"  // as a maple's
	Whorled  Foliage = "whorled"  // long and in rosettes, as a rhododendron's
	Feathery Foliage = "feathery" // rows of leaflets, as an acacia's
	Needles  Foliage = "needles"  // in brushes, as a pine's
)

// Foliages returns every kind of foliage.
func Foliages() []Foliage { return []Foliage{Oval, Small, Lobed, Palmate, Whorled, Feathery, Needles} }

func (Foliage) choices() []string { return spelled(Foliages()...) }

// A Flower is the way in which a woody plant bears its blooms.
type Flower string

// The kinds of flower.
const (
	Truss   Flower = "truss"   // domes of a few bells, as a rhododendron's
	Mophead Flower = "mophead" // balls of florets, as a hydrangea's
	Trumpet Flower = "trumpet" // large and single, as a hibiscus's
	Blossom Flower = "blossom" // sprays along the twigs, as a cherry's
	Berries Flower = "berries" // bunches of fruit, as a holly's
)

// FlowerKinds returns every kind of flower.
func FlowerKinds() []Flower { return []Flower{Truss, Mophead, Trumpet, Blossom, Berries} }

func (Flower) choices() []string { return spelled(FlowerKinds()...) }

// A Habitat says where a species thrives. Each preference runs from -1 (shuns it) through 0
// (indifferent) to 1 (seeks it).
type Habitat struct {
	Wet   float64 `toml:"wet,omitempty" range:"-1,1"`   // damp ground and shores
	High  float64 `toml:"high,omitempty" range:"-1,1"`  // hilltops
	Steep float64 `toml:"steep,omitempty" range:"-1,1"` // banks
	Shade float64 `toml:"shade,omitempty" range:"-1,1"` // the ground under trees
	// Tended is the ground inside the site, near to play, as against the land round about.
	Tended float64 `toml:"tended,omitempty" range:"-1,1"`
}

// A Form is a way of growing, which picks the model that is built for a species.
type Form string

// The forms of trees.
const (
	Broadleaf Form = "broadleaf" // a rounded crown on forking limbs
	Slender   Form = "slender"   // a tall, open crown on a banded stem
	Column    Form = "column"    // a narrow spire of foliage
	Weeping   Form = "weeping"   // curtains that hang from a dome
	Umbrella  Form = "umbrella"  // flat plates of foliage on spreading limbs
	Conifer   Form = "conifer"   // tiers of drooping boughs
	Palm      Form = "palm"      // feathered fronds on a curving stem
	Saguaro   Form = "saguaro"   // a ribbed column with upturned arms
	Yucca     Form = "yucca"     // crooked limbs that end in spiky tufts
)

// The forms of shrubs and ground cover.
const (
	Bush    Form = "bush"    // stems that fan out from the ground into a mound of leaves
	Paddles Form = "paddles" // great oblong leaves on stalks
	Rosette Form = "rosette" // stiff, pointed leaves from one heart
	Pads    Form = "pads"    // flat joints, one growing from another
	Barrel  Form = "barrel"  // a cluster of ribbed globes
	Fern    Form = "fern"    // arching fronds from the ground
	Tuft    Form = "tuft"    // blades of grass
	Daisies Form = "daisies" // open flowers over a cushion of leaves
	Spires  Form = "spires"  // upright spikes of flower
	Rushes  Form = "rushes"  // tall blades, with seed heads if it has blooms
)

func treeForms() []Form {
	return []Form{Broadleaf, Slender, Column, Weeping, Umbrella, Conifer, Palm, Saguaro, Yucca}
}

// Forms returns every form.
func Forms() []Form {
	return append(treeForms(), Bush, Paddles, Rosette, Pads, Barrel, Fern, Tuft, Daisies, Spires, Rushes)
}

func (Form) choices() []string { return spelled(Forms()...) }

// IsTree reports whether the form has a trunk, as the species of the layer of trees must.
func (f Form) IsTree() bool { return slices.Contains(treeForms(), f) }

// HasBark reports whether the form's model uses the colour Bark.
func (f Form) HasBark() bool { return f.IsTree() && f != Saguaro || f == Paddles }

// Layer returns the species of one layer.
func (t *Theme) Layer(layer string) []Species {
	var of []Species
	for _, s := range t.Species {
		if s.Layer == layer {
			of = append(of, s)
		}
	}
	return of
}

// Find returns the species of a name, if the theme has one.
func (t *Theme) Find(name string) (Species, bool) {
	for _, s := range t.Species {
		if s.Name == name {
			return s, true
		}
	}
	return Species{}, false
}

// Plant returns the species of a plant on a course. That is the theme's, or else a built-in theme's, since what the
// designer placed outlives a change of theme.
func (t *Theme) Plant(name string) (Species, bool) {
	if s, ok := t.Find(name); ok {
		return s, true
	}
	s, ok := builtinSpecies()[name]
	return s, ok
}

// builtinSpecies holds the species of all the built-in themes. Of those that share a name, it has the first theme's.
var builtinSpecies = sync.OnceValue(func() map[string]Species {
	all := map[string]Species{}
	for _, t := range slices.Backward(All()) {
		for _, s := range t.Species {
			all[s.Name] = s
		}
	}
	return all
})
