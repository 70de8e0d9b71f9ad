package holegen

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

// The scene gives an ornament its materials only if all its faces are convex.
func TestOrnamentsHaveFlatConvexFacesAndKeepNearTheirFeet(t *testing.T) {
	const exact, reach = 1e-9, 0.34 // m
	for seed := range 4 {
		for _, o := range ornaments(options(seed, 1).Theme) {
			for _, f := range o.at(geom.Vec3{}, 0).Faces {
				v, normal := f.Vertices, hole.Tile{Vertices: f.Vertices}.Normal()
				for i, a := range v {
					b, c := v[(i+1)%len(v)], v[(i+2)%len(v)]
					if math.Abs(a.Sub(v[0]).Dot(normal)) > exact || b.Sub(a).Cross(c.Sub(b)).Dot(normal) <= exact || a.Plan().Len() > reach || a.Y < 0 {
						t.Fatalf("the %s has the face %.3f", o.kind, v)
					}
				}
			}
		}
	}
}

func TestAnOrnamentSeldomComesTwiceInACourse(t *testing.T) {
	const courses = 40
	repeats := 0
	for seed := range courses {
		uses := map[string]int{}
		for _, b := range plan(t, withLandmarks(options(seed, 18))) {
			if b.extraGround() == 0 {
				repeats += min(uses[b.ornament.kind], 1)
				uses[b.ornament.kind]++
			}
		}
	}
	if repeats > courses/2 {
		t.Errorf("%d ornaments are repeats, in %d courses", repeats, courses)
	}
}
