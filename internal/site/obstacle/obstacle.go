// Package obstacle names the kinds of object that new holes have, so that the generator, the recipe and
// the scene agree on them. They are the values of hole.Object.Kind that are modelled in detail.
package obstacle

// The kinds that move.
const (
	Sails    = "sails"
	Bar      = "bar"
	Gate     = "gate"
	Pendulum = "pendulum"
	Wheel    = "wheel"
)

// The kinds that stand still.
const (
	// Frame carries a moving obstacle.
	Frame = "frame"
	// StandIn is a plain model of the landmark that a hole is played through. It is drawn only where the
	// hole has no landmark, as when it has been saved to a file.
	StandIn = "landmark"
	// Ornament is a sundial, a cairn or the like, which is drawn as its faces are.
	Ornament = "ornament"
)

// Kinds returns every kind, moving or still.
func Kinds() []string { return append(Moving(), Frame, StandIn, Ornament) }

// None is what a recipe's slot says to have no moving obstacle.
const None = "none"

// Moving returns the kinds that move.
func Moving() []string { return []string{Sails, Bar, Gate, Pendulum, Wheel} }

// Loop is a time in seconds that the period of everything generated divides, so that one animation holds it all.
const Loop = 24.0

// Timber is the colour of faces that stand for the theme's timber, as Iron, Stone and Cloth do for theirs.
// Any other colour is paint.
func Timber() [3]float64 { return [3]float64{0.45, 0.31, 0.19} }

// Iron is the colour of metal.
func Iron() [3]float64 { return [3]float64{0.19, 0.2, 0.22} }

// Stone is the colour of masonry.
func Stone() [3]float64 { return [3]float64{0.62, 0.6, 0.55} }

// Cloth is the colour of canvas and plaster.
func Cloth() [3]float64 { return [3]float64{0.95, 0.91, 0.8} }
