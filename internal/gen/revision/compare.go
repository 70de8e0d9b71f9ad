package revision

import (
	"reflect"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site"
)

// Built returns the region within Reach of each hole, walkway, bypass and landmark, and of the gate, that only one
// of two courses in the same frame has. Numbers, names, pars and ids count for nothing.
func Built(base, c *site.Course) Region { return Around(Reach, built(base, c)...) }

// Changed is Built with the ponds, the streams and the boundary too.
func Changed(base, c *site.Course) Region {
	return Around(Reach, slices.Concat(
		built(base, c),
		differing(base.Ponds, c.Ponds, samePond, func(p site.Pond) []geom.Polygon { return []geom.Polygon{p.Shore} }),
		differing(stretches(base.Streams), stretches(c.Streams), equal, stretch.outline),
		differing(sides(base.Site.Boundary), sides(c.Site.Boundary), equal, func(s geom.Segment) []geom.Polygon { return []geom.Polygon{{s.A, s.B}} }),
	)...)
}

func built(base, c *site.Course) []geom.Polygon {
	return slices.Concat(
		differing(base.Holes, c.Holes, SameHole, site.Hole.Outline),
		differing(base.Ways(), c.Ways(), SameWay, func(w site.Walkway) []geom.Polygon { return []geom.Polygon{w.Outline()} }),
		differing(base.Landmarks, c.Landmarks, SameLandmark, site.Landmark.Grounds),
		differing([]site.Gate{base.Gate}, []site.Gate{c.Gate}, func(a, b site.Gate) bool { return reflect.DeepEqual(a, b) }, site.Gate.Outline),
	)
}

// differing returns the outlines of the things that are in only one of two lists.
func differing[T any](was, now []T, same func(a, b T) bool, outline func(T) []geom.Polygon) (all []geom.Polygon) {
	for _, pair := range [][2][]T{{was, now}, {now, was}} {
		for _, a := range pair[0] {
			if !slices.ContainsFunc(pair[1], func(b T) bool { return same(a, b) }) {
				all = append(all, outline(a)...)
			}
		}
	}
	return all
}

func equal[T comparable](a, b T) bool { return a == b }

// Unchanged returns, for each hole of a course, the number in its base of the same hole in the same place, or 0.
func Unchanged(base, c *site.Course) []int {
	return lists.Map(c.Holes, func(h site.Hole) int {
		return 1 + slices.IndexFunc(base.Holes, func(was site.Hole) bool { return SameHole(was, h) })
	})
}

// SameHole reports whether two holes have the same shape in the same place.
func SameHole(a, b site.Hole) bool {
	sameTile := func(a, b hole.Tile) bool {
		return a.Surface == b.Surface && slices.Equal(a.Vertices, b.Vertices) && slices.Equal(a.Pipe, b.Pipe)
	}
	sameObject := func(a, b hole.Object) bool {
		return a.Kind == b.Kind && slices.Equal(a.Outline, b.Outline) && reflect.DeepEqual(a.Movement, b.Movement)
	}
	return a.Tee == b.Tee && a.Cup == b.Cup && slices.EqualFunc(a.Tiles, b.Tiles, sameTile) &&
		slices.EqualFunc(a.Objects, b.Objects, sameObject) && slices.Equal(a.Ledges, b.Ledges)
}

// SameWay reports whether two walkways are built alike in the same place.
func SameWay(a, b site.Walkway) bool {
	return slices.Equal(a.Points, b.Points) && slices.Equal(a.Left, b.Left) && slices.Equal(a.Right, b.Right) && slices.Equal(a.Spans, b.Spans)
}

// SameLandmark reports whether two landmarks are of one kind and size, in the same place.
func SameLandmark(a, b site.Landmark) bool {
	a.ID, a.Hole, a.Still = b.ID, b.Hole, b.Still
	return a == b
}

func samePond(a, b site.Pond) bool { return a.Level == b.Level && slices.Equal(a.Shore, b.Shore) }

// A stretch is a stream between two of its points. Streams are compared by those, as one may change only in part.
type stretch struct {
	ends   [2]geom.Vec3
	widths [2]float64
}

func stretches(streams []site.Stream) (all []stretch) {
	for _, s := range streams {
		for i := 1; i < len(s.Points); i++ {
			all = append(all, stretch{[2]geom.Vec3(s.Points[i-1:]), [2]float64(s.Widths[i-1:])})
		}
	}
	return all
}

func (s stretch) outline() []geom.Polygon {
	a, b := s.ends[0].Plan(), s.ends[1].Plan()
	left := b.Sub(a).Unit().Left()
	first, last := left.Scale(s.widths[0]/2), left.Scale(s.widths[1]/2)
	return []geom.Polygon{{a.Add(first), a.Sub(first), b.Sub(last), b.Add(last)}}
}

func sides(boundary geom.Polygon) (all []geom.Segment) {
	for i := range boundary {
		all = append(all, boundary.Edge(i))
	}
	return all
}
