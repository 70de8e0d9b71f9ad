package site

import (
	"fmt"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/holeshape"
)

// A Hole is a hole in its place on the course.
type Hole struct {
	Number int `json:"number"`
	hole.Hole
	Line  []geom.Vec3 `json:"line"`
	Draft *hole.Hole  `json:"draft,omitempty"`

	StreamTiles []int    `json:"stream_tiles,omitempty"`
	Families    []string `json:"families,omitempty"`

	Kerbs [][]geom.Vec3 `json:"kerbs,omitempty"` // each is a Kerb
}

// HoleID returns the id of the hole that has a number.
func HoleID(number int) string { return fmt.Sprintf("hole_%02d", number) }

// StopName names the gate, which is 0, or a hole in a message.
func StopName(number int) string {
	if number == 0 {
		return "the gate"
	}
	return fmt.Sprint("hole ", number)
}

// Outline returns the hole's tiles in plan.
func (h Hole) Outline() []geom.Polygon { return holeshape.Outline(h.Hole) }
