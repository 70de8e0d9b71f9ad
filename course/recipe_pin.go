package course

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// A PinRecipe fixes a hole in its place.
type PinRecipe struct {
	Hole    int       `toml:"hole"`
	Tee     []float64 `toml:"tee"`             // where its tee stands
	Heading float64   `toml:"heading"`         // from the tee to the cup, in degrees clockwise from the y axis
	Level   *float64  `toml:"level,omitempty"` // of the tee
}

func checkPins(c *recipeCheck) {
	pinned := map[int]bool{}
	for i, pin := range c.recipe.Pins {
		key := itemKey("pin", i)
		switch {
		case pin.Hole < 1:
			c.fault(key+".hole", "must be the number of a hole, from 1")
		case pinned[pin.Hole]:
			c.fault(key+".hole", "hole %d is pinned twice", pin.Hole)
		}
		pinned[pin.Hole] = true
		if pin.Tee == nil {
			c.fault(key, "needs a tee, such as tee = [12, 8]")
		} else {
			checkPlace(c, key+".tee", pin.Tee)
		}
		if math.Abs(pin.Heading) > 360 {
			c.fault(key+".heading", "must be in degrees, from -360 to 360, not %g", pin.Heading)
		}
		if pin.Level != nil && math.Abs(*pin.Level) > maxPinLevel {
			c.fault(key+".level", "must be in metres, within %d of zero", maxPinLevel)
		}
	}
}

// place gives the motion that takes a hole to the pin, and says whether it is there already.
func (pin PinRecipe) place(h hole.Hole) (m geom.Motion, unmoved bool) {
	const same = 0.002 // m
	tee, cup := h.Tee.Plan(), h.Cup.Plan()
	m.Turn = (90-pin.Heading)*math.Pi/180 - cup.Sub(tee).Angle()
	m.Shift = inLayout(pin.Tee).Sub(tee.Rotate(m.Turn))
	return m, m.Apply(tee).Dist(tee) < same && m.Apply(cup).Dist(cup) < same && (pin.Level == nil || math.Abs(*pin.Level-h.Tee.Y) < same)
}
