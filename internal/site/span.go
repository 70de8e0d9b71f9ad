package site

import "github.com/puttscape/puttscape/geom"

// A Span runs from one point of a walkway to a later one.
type Span struct {
	First    int    `json:"first"`
	Last     int    `json:"last"`
	Kind     string `json:"kind"`
	Support  string `json:"support"`
	Handrail bool   `json:"handrail,omitempty"`
}

// Edges returns the two sides of one of a walkway's spans, at the levels of its points.
func (w Walkway) Edges(s Span) (left, right []geom.Vec3) {
	for i := s.First; i <= s.Last; i++ {
		left, right = append(left, w.Left[i].At(w.Points[i].Y)), append(right, w.Right[i].At(w.Points[i].Y))
	}
	return left, right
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
