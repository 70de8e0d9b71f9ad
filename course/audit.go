package course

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
}
