package site

import "github.com/puttscape/puttscape/geom"

// An AccessibleHole is the audit's measure of how a hole is played from a wheelchair.
type AccessibleHole struct {
	Hole       int            `json:"hole"`
	KerbHeight float64        `json:"kerb_height"`
	KerbWidth  float64        `json:"kerb_width"`
	Start      geom.Polygon   `json:"start"`
	StartSlope float64        `json:"start_slope"`
	StartGap   float64        `json:"start_gap"`
	Reach      float64        `json:"reach"`
	Spaces     []geom.Polygon `json:"spaces"`
	Unmet      []string       `json:"unmet,omitempty"`
}

// An AccessibleLeg is its measure of the accessible route from one start of play to the next.
type AccessibleLeg struct {
	From       int         `json:"from"`
	To         int         `json:"to"`
	Line       []geom.Vec3 `json:"line"`
	Width      float64     `json:"width"`
	Slope      float64     `json:"slope"`
	GreenSlope float64     `json:"green_slope"`
	RampRise   float64     `json:"ramp_rise"`
	Landing    float64     `json:"landing"`
	Extension  float64     `json:"extension"`
	Unmet      []string    `json:"unmet,omitempty"`
}
