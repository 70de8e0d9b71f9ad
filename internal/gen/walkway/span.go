package walkway

// The kinds of span.
const (
	Apron   = "apron"
	Path    = "path"
	Ramp    = "ramp"
	Stairs  = "stairs"
	Landing = "landing"
	Stones  = "stones"
)

// Kinds returns every kind of span.
func Kinds() []string { return []string{Apron, Path, Ramp, Stairs, Landing, Stones} }

// A Span runs from one point of a ribbon to a later one.
type Span struct {
	First, Last int
	Kind        string
	Support     string
	Handrail    bool
}

// What a span rests on.
const (
	Ground = "ground"
	Posts  = "posts"
	Bridge = "bridge"
)

// Supports returns all that a span may rest on.
func Supports() []string { return []string{Ground, Posts, Bridge} }
