package site

// A Span runs from one point of a walkway to a later one.
type Span struct {
	First    int    `json:"first"`
	Last     int    `json:"last"`
	Kind     string `json:"kind"`
	Support  string `json:"support"`
	Handrail bool   `json:"handrail,omitempty"`
}

// The kinds of span.
const (
	Apron   = "apron"
	Path    = "path"
	Ramp    = "ramp"
	Stairs  = "stairs"
	Landing = "landing"
	Stones  = "stones"
)

// SpanKinds returns every kind of span.
func SpanKinds() []string { return []string{Apron, Path, Ramp, Stairs, Landing, Stones} }

// What a span rests on.
const (
	OnGround = "ground"
	OnPosts  = "posts"
	OnBridge = "bridge"
)

// Supports returns all that a span may rest on.
func Supports() []string { return []string{OnGround, OnPosts, OnBridge} }
