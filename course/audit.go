package course

import "github.com/puttscape/puttscape/geom"

// An Audit is a course's measurements of itself, in metres, m² and m³. Slopes are rise over run.
type Audit struct {
	LeastGap        float64   `json:"least_gap"` // between any two holes; 0 if there is only one
	Links           []float64 `json:"links"`     // in plan, from each cup to the next tee
	MeanLink        float64   `json:"mean_link"`
	LongestLink     float64   `json:"longest_link"`
	WalkLength      float64   `json:"walk_length"`   // of all the walkways
	SteepestPath    float64   `json:"steepest_path"` // of paths and ramps
	Flights         int       `json:"flights"`       // of stairs, on the walkways and the bypasses
	Risers          int       `json:"risers"`
	StepFree        int       `json:"step_free"` // how many holes are reached from the gate with no stairs
	SteepestBank    float64   `json:"steepest_bank"`
	WallLength      float64   `json:"wall_length"`
	Cut             float64   `json:"cut"`
	Fill            float64   `json:"fill"`
	SiteArea        float64   `json:"site_area"`
	PavedArea       float64   `json:"paved_area"`
	TurfArea        float64   `json:"turf_area"` // of the holes' tiles
	WaterArea       float64   `json:"water_area"`
	CameraClearance float64   `json:"camera_clearance"`
	// SeenFromGate is the ID of the landmark that a visitor sees on walking in, if there is one.
	SeenFromGate string `json:"seen_from_gate,omitempty"`
	// Warnings are those that Generate gave of this course. They name an input without its folder, and
	// a key of the recipe without its line, so they are the same wherever the course is made.
	Warnings []string `json:"warnings,omitempty"`

	// The rest measures the holes that were made accessible against the 2010 ADA Standards. It is no certificate.

	Accessible      int              `json:"accessible,omitempty"` // how many holes, from the first, meet every clause that is checked
	AccessibleHoles []AccessibleHole `json:"accessible_holes,omitempty"`
	AccessibleRoute []AccessibleLeg  `json:"accessible_route,omitempty"` // from the gate, and back to it
	// Unmet lists the clauses that the course doesn't meet: "239.2" if under half its holes are accessible, and any
	// that a revision found broken and left so.
	Unmet []string `json:"unmet,omitempty"`
}

// An AccessibleHole is the measure of how a hole is played from a wheelchair.
type AccessibleHole struct {
	Hole       int            `json:"hole"`
	KerbHeight float64        `json:"kerb_height"` // of the tallest
	KerbWidth  float64        `json:"kerb_width"`  // of the narrowest
	Start      geom.Polygon   `json:"start"`       // the clear space at the start of play
	StartSlope float64        `json:"start_slope"`
	StartGap   float64        `json:"start_gap"` // from that space to the tee
	Reach      float64        `json:"reach"`     // the farthest that a ball can rest from a clear space on the route
	Spaces     []geom.Polygon `json:"spaces"`    // a few such spaces, which between them have every ball within reach
	Unmet      []string       `json:"unmet,omitempty"`
}

// An AccessibleLeg is the measure of the accessible route from one start of play to the next, with any paths beside the
// hole that it leads to. The gate is hole 0. The figures of ramps are 0 where there is nothing to measure.
type AccessibleLeg struct {
	From       int         `json:"from"`
	To         int         `json:"to"`
	Line       []geom.Vec3 `json:"line"`        // that a wheelchair can take
	Width      float64     `json:"width"`       // the least that is clear, on the paving
	Slope      float64     `json:"slope"`       // the steepest, along the paving
	GreenSlope float64     `json:"green_slope"` // of the steepest tile under the line
	RampRise   float64     `json:"ramp_rise"`   // of the tallest run
	Landing    float64     `json:"landing"`     // the length of the shortest
	Extension  float64     `json:"extension"`   // the least by which a handrail runs on past its ramp
	Unmet      []string    `json:"unmet,omitempty"`
}
