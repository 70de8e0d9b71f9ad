package recipe

// Reshape mirrors course.ReshapeRecipe.
type Reshape struct {
	ID      string
	Outline [][]float64
	Centre  []float64
	Radius  float64
	Level   *float64
	Line    [][]float64
	Width   float64
}

// Ground mirrors course.GroundRecipe.
type Ground struct {
	Outline [][]float64
	Centre  []float64
	Radius  float64
	Raise   float64
	Level   *float64
}
