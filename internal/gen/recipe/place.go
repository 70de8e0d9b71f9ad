package recipe

// Place mirrors course.PlaceRecipe.
type Place struct {
	Kind    string
	Model   string
	At      []float64
	Heading float64
	Height  float64
}

// Clear mirrors course.ClearRecipe.
type Clear struct {
	Outline [][]float64
	Centre  []float64
	Radius  float64
	Layers  []string
}

// Replant mirrors course.ReplantRecipe.
type Replant struct {
	Outline [][]float64
	Centre  []float64
	Radius  float64
	Layers  []string
	Species []string
	Density *float64
}
