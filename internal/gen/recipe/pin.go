package recipe

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// Pin mirrors course.PinRecipe.
type Pin struct {
	Hole    int
	Tee     []float64 `unit:"length"`
	Heading float64   `unit:"none"`
	Level   *float64  `unit:"length"`
}

func checkPins(c *checker) {
	pinned := map[int]bool{}
	for i, pin := range c.recipe.Pins {
		key := tomlbind.Item("pin", i)
		switch {
		case pin.Hole < 1:
			c.Fault(key+".hole", "must be the number of a hole, from 1")
		case pinned[pin.Hole]:
			c.Fault(key+".hole", "hole %d is pinned twice", pin.Hole)
		}
		pinned[pin.Hole] = true
		if pin.Tee == nil {
			c.Fault(key, "needs a tee, such as tee = [12, 8]")
		} else {
			checkPoint(c, key+".tee", pin.Tee)
		}
		if math.Abs(pin.Heading) > 360 {
			c.Fault(key+".heading", "must be in degrees, from -360 to 360, not %g", pin.Heading)
		}
		if pin.Level != nil && math.Abs(*pin.Level) > maxPinLevel {
			c.Fault(key+".level", "must be in %v, within %#g of zero", frame.UnitName{}, frame.AtMost(maxPinLevel))
		}
	}
}

// Place returns the rigid motion that takes a hole to the pin, and whether the hole is there already.
func (pin Pin) Place(h hole.Hole) (m geom.Motion, unmoved bool) {
	const same = 0.002 // m
	tee, cup := h.Tee.Plan(), h.Cup.Plan()
	m.Turn = (90-pin.Heading)*math.Pi/180 - cup.Sub(tee).Angle()
	m.Shift = InLayout(pin.Tee).Sub(tee.Rotate(m.Turn))
	return m, m.Apply(tee).Dist(tee) < same && m.Apply(cup).Dist(cup) < same && (pin.Level == nil || math.Abs(*pin.Level-h.Tee.Y) < same)
}
