package holegen

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// placeOf returns the middle of an object, which tells it from any other of its hole.
func placeOf(o hole.Object) geom.Vec2 { return geom.Bounds(geom.Plan(o.Outline)...).Centre() }

func sameObject(a, b hole.Object) bool {
	const slack = 0.005 // m
	return a.Kind == b.Kind && placeOf(a).Dist(placeOf(b)) < slack
}

// removing returns the edit that takes out some objects.
func removing(objects []hole.Object) edit {
	return func(h hole.Hole) (hole.Hole, bool) {
		count := len(h.Objects)
		h.Objects = slices.DeleteFunc(slices.Clone(h.Objects), func(o hole.Object) bool {
			return slices.ContainsFunc(objects, func(gone hole.Object) bool { return sameObject(o, gone) })
		})
		return h, len(h.Objects) < count
	}
}

// changing returns the edit that changes a copy of a moving object.
func changing(mover hole.Object, change func(*hole.Object)) edit {
	return func(h hole.Hole) (hole.Hole, bool) {
		i := slices.IndexFunc(h.Objects, func(o hole.Object) bool { return o.Movement != nil && sameObject(o, mover) })
		if i < 0 {
			return h, false
		}
		h.Objects = slices.Clone(h.Objects)
		h.Objects[i].Movement = new(*h.Objects[i].Movement)
		change(&h.Objects[i])
		return amending(func(*tiling.Reopened) bool { return true })(h)
	}
}

// setting returns the edit that stands objects on level grass. They are drawn in a frame, on a green at height 0.
func setting(frame geom.Motion, objects ...hole.Object) edit {
	return amending(func(s *tiling.Reopened) bool {
		y, level := s.LawnAt(frame.Shift)
		for _, o := range objects {
			s.Place(placed(o, frame, y))
		}
		return level
	})
}

// ofLandmark reports whether an object stands for a part of the landmark that its hole is played through.
func ofLandmark(o hole.Object) bool {
	wide := len(o.Outline) > 0 && geom.Bounds(geom.Plan(o.Outline)...).Size().Len() > landmark.SailRadius
	return o.Kind == obstacle.StandIn || o.Kind == obstacle.Sails && wide
}

// assemblies sorts the objects of a hole, but for those of its landmark, into sets that stand or go together:
// a moving part with its frames, and others that overlap from above, as a gateway's piers and lintel do.
func assemblies(h hole.Hole) (sets [][]hole.Object) {
	const frameReach = 1.5 // m
	plan := func(o hole.Object) geom.Polygon {
		points := geom.Plan(o.Outline)
		for _, f := range o.Faces {
			points = append(points, geom.Plan(f.Vertices)...)
		}
		return footprint.Hull(points)
	}
	carries := func(frame, o hole.Object) bool {
		return frame.Kind == obstacle.Frame && o.Movement != nil && plan(frame).Gap(plan(o)) < frameReach
	}
	for _, o := range slices.DeleteFunc(slices.Clone(h.Objects), ofLandmark) {
		set, own := []hole.Object{o}, plan(o)
		sets = slices.DeleteFunc(sets, func(other []hole.Object) bool {
			joined := slices.ContainsFunc(other, func(p hole.Object) bool { return carries(o, p) || carries(p, o) || own.Gap(plan(p)) == 0 })
			if joined {
				set = append(set, other...)
			}
			return joined
		})
		sets = append(sets, set)
	}
	return sets
}

func isMoving(o hole.Object) bool { return o.Movement != nil }
