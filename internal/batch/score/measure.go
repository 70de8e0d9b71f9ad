package score

// A Measure is a figure by which courses can be compared. Its key is the audit's, where it has one.
type Measure struct {
	Key      string
	Label    string
	Unit     string
	Decimals int
	HighWins bool // more is better, or at least more sought after
	Of       func(Facts) float64
}

// Cost is the measure that the reports add for a batch whose recipe has rates.
func Cost() Measure { return Measure{"cost", "Cost", "", 2, false, Facts.Cost} }

// Measures returns every figure that the reports give.
func Measures() []Measure {
	const high, low = true, false
	return []Measure{
		{"holes", "Holes", "", 0, high, func(f Facts) float64 { return float64(f.Holes) }},
		{"par", "Par", "", 0, high, func(f Facts) float64 { return float64(f.Par) }},
		{"width", "Site width", "m", 1, low, func(f Facts) float64 { return f.Size[0] }},
		{"depth", "Site depth", "m", 1, low, func(f Facts) float64 { return f.Size[1] }},
		{"site_area", "Site area", "m²", 0, low, func(f Facts) float64 { return f.Audit.SiteArea }},
		{"least_gap", "Least gap between holes", "m", 2, high, func(f Facts) float64 { return f.Audit.LeastGap }},
		{"mean_link", "Mean walk to the next tee", "m", 2, low, func(f Facts) float64 { return f.Audit.MeanLink }},
		{"longest_link", "Longest walk to a tee", "m", 2, low, func(f Facts) float64 { return f.Audit.LongestLink }},
		{"walk_length", "Length of walkways", "m", 1, low, func(f Facts) float64 { return f.Audit.WalkLength }},
		{"steepest_path", "Steepest path", "", 3, low, func(f Facts) float64 { return f.Audit.SteepestPath }},
		{"flights", "Flights of stairs", "", 0, low, func(f Facts) float64 { return float64(f.Audit.Flights) }},
		{"risers", "Steps", "", 0, low, func(f Facts) float64 { return float64(f.Audit.Risers) }},
		{"step_free", "Step-free holes", "", 0, high, func(f Facts) float64 { return float64(f.Audit.StepFree) }},
		{"accessible", "Accessible holes", "", 0, high, func(f Facts) float64 { return float64(f.Audit.Accessible) }},
		{"steepest_bank", "Steepest bank", "", 3, low, func(f Facts) float64 { return f.Audit.SteepestBank }},
		{"wall_length", "Retaining walls", "m", 1, low, func(f Facts) float64 { return f.Audit.WallLength }},
		{"cut", "Cut", "m³", 1, low, func(f Facts) float64 { return f.Audit.Cut }},
		{"fill", "Fill", "m³", 1, low, func(f Facts) float64 { return f.Audit.Fill }},
		{"paved_area", "Paving", "m²", 1, low, func(f Facts) float64 { return f.Audit.PavedArea }},
		{"turf_area", "Turf", "m²", 1, high, func(f Facts) float64 { return f.Audit.TurfArea }},
		{"water_area", "Water", "m²", 1, high, func(f Facts) float64 { return f.Audit.WaterArea }},
		{"ponds", "Ponds", "", 0, high, func(f Facts) float64 { return float64(f.Ponds) }},
		{"plants", "Plants", "", 0, high, func(f Facts) float64 { return float64(f.Plants) }},
		{"camera_clearance", "Camera clearance", "m", 2, high, func(f Facts) float64 { return f.Audit.CameraClearance }},
	}
}
