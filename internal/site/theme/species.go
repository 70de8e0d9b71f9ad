package theme

// The layers of the planting.
const (
	Trees   = "trees"
	Shrubs  = "shrubs"
	Flowers = "flowers" // and grasses
	Reeds   = "reeds"
)

// A Species is one kind of plant.
type Species struct {
	Name   string // from a-z and _
	Layer  string
	Height Range   // from young to fully grown
	Radius float64 // of the crown, as a share of the height
	// Trunk is the share of the height that is clear of branches. Below it, no part is farther from
	// the stem's foot in plan than Stem, which is a share of the height too.
	Trunk, Stem float64
	Variants    int
	Habitat     Habitat
	Abundance   float64 // relative to the others of its layer

	Form   Form
	Leaf   [2]Colour // in shade and in sun
	Bark   Colour
	Blooms []Colour // of its flowers or fruit; the variants take them in turn
}

// A Habitat says where a species thrives. Each preference runs from -1 (shuns it) through 0
// (indifferent) to 1 (seeks it).
type Habitat struct {
	Wet   float64 // damp ground and shores
	High  float64 // hilltops
	Steep float64 // banks
	Shade float64 // the ground under trees
	// Tended is the ground inside the site, near to play, as against the land round about.
	Tended float64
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
	Bush    Form = "bush"    // a mound of leaves, in flower if it has blooms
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
