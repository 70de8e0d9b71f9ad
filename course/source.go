package course

// A source is what a course was made from: the recipe as resolved, and the files that it names.
type source struct {
	recipe Recipe
	files  map[string][]byte
}
