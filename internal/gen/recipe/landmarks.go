package recipe

// Landmarks mirrors course.LandmarksRecipe.
type Landmarks struct {
	Count *int
	Kinds []string
}
