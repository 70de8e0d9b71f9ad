package web

import (
	"encoding/binary"
	"math"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/terrain"
)

// A sceneLand is a grid of heights that a camera must stay over: those of the sea, and of the ground
// with any rock that stands out of it.
type sceneLand struct {
	Min  geom.Vec2 `json:"min"`
	Cell geom.Vec2 `json:"cell"`
	Side int       `json:"side"`

	heights []byte // little-endian floats
	ground  *terrain.Field
	sea     float64 // its level, or far below
}

// rockProud is how far rock stands out of a cliff, in metres.
const rockProud = 0.4

// newSceneLand returns a course's grid. It samples only where the ground differs from that of the last, which may be nil.
func newSceneLand(c *course.Course, last *sceneLand) *sceneLand {
	const side, floatBytes = 256, 4
	bounds := c.Ground.Bounds()
	l := &sceneLand{bounds.Min, bounds.Size().Scale(1.0 / (side - 1)), side, make([]byte, floatBytes*side*side), c.Ground, math.Inf(-1)}
	if c.Sea != nil {
		l.sea = c.Sea.Level
	}
	cell := max(l.Cell.X, l.Cell.Z)
	stale := bounds.Grow(cell)
	if last != nil && last.ground.Bounds() == bounds && last.ground.Cell == c.Ground.Cell && last.sea == l.sea {
		copy(l.heights, last.heights)
		stale = kit.Differences(last.ground, c.Ground).Bounds().Grow(cell + 2*rockProud)
	}
	for i := range side * side {
		if p := bounds.Min.Add(geom.Vec2{X: l.Cell.X * float64(i%side), Z: l.Cell.Z * float64(i/side)}); stale.Contains(p) {
			top := math.Ceil(max(highestNear(c.Ground, p, cell), l.sea)*100) / 100
			binary.LittleEndian.PutUint32(l.heights[floatBytes*i:], math.Float32bits(float32(top)))
		}
	}
	return l
}

// highestNear returns the height of the ground at p. Beside a cliff, which a grid of that cell would
// cut through, it returns the height of the top.
func highestNear(ground *terrain.Field, p geom.Vec2, cell float64) float64 {
	const gentle, directions = 0.5, 8 // a slope; a count
	own, reach := ground.At(p), cell+rockProud
	top := own
	for i := range directions {
		top = max(top, ground.At(p.Add(geom.Vec2{X: reach}.Rotate(2*math.Pi*float64(i)/directions))))
	}
	if top-own < gentle*reach {
		return own
	}
	return top
}
