package site

import (
	"github.com/puttscape/puttscape/geom"
)

// A Landmark is a building or a set piece. Package landmark describes its parts.
type Landmark struct {
	ID       string     `json:"id"`
	Kind     string     `json:"kind"`
	Position geom.Vec3  `json:"position"`
	Height   float64    `json:"height"`
	Heading  float64    `json:"heading"`
	Size     [2]float64 `json:"size"`
	Variant  int        `json:"variant,omitempty"`
	Hole     int        `json:"hole,omitempty"`
	Through  bool       `json:"through,omitempty"`
	Still    bool       `json:"still,omitempty"`
}
