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
	// Ornament is a sundial, a bumper or the like. Each face is drawn in the material that its colour stands for.
	Ornament = "ornament"
	// Boulder is drawn as a stone of the theme's rock, within its faces.
	Boulder = "boulder"
)

// Kinds returns every kind, moving or still.
func Kinds() []string { return append(Moving(), Frame, StandIn, Ornament, Boulder) }

// None is what a recipe's slot says to have no moving obstacle.
const None = "none"

// Moving returns the kinds that move.
func Moving() []string { return []string{Sails, Bar, Gate, Pendulum, Wheel} }

// Loop is a time in seconds that the period of everything generated divides, so that one animation holds it all.
const Loop = 24.0

// ModelKind returns what an artist's model of a kind is called. A plain "gate" is the course's entrance.
func ModelKind(kind string) string {
	if kind == Gate {
		return "sliding_gate"
	}
	return kind
}

// FrameOf returns what an artist's model is called that carries a kind that moves.
func FrameOf(kind string) string { return ModelKind(kind) + "_" + Frame }

// ModelKinds returns what the models of obstacles are called.
func ModelKinds() (kinds []string) {
	for _, kind := range Moving() {
		kinds = append(kinds, ModelKind(kind), FrameOf(kind))
	}
	return append(kinds, Ornament, Boulder)
}
