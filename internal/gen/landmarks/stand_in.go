package landmarks

import (
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

// Recognise returns the landmark that a hole's stand-ins are a model of, in its place, or false if they match
// none. Of kinds that share a size it takes the one that is named, or else the one that the options favour.
func (o Options) Recognise(h hole.Hole, named string) (best site.Landmark, ok bool) {
	var blocks [][]geom.Vec3
	for _, object := range h.Objects {
		if object.Kind == obstacle.StandIn {
			blocks = append(blocks, object.Outline)
		}
	}
	if len(blocks) != 2 || len(blocks[0]) != 4 || len(blocks[1]) != 4 {
		return best, false
	}
	left, right := geom.Bounds(geom.Plan(blocks[0])...).Centre(), geom.Bounds(geom.Plan(blocks[1])...).Centre()
	middle, front := left.Lerp(right, 0.5), right.Sub(left).Left()
	if front.Dot(h.Tee.Plan().Sub(middle)) < 0 {
		front = front.Scale(-1)
	}
	most := -1
	for _, kind := range o.catalogue() {
		l := site.NewLandmark(kind, true)
		l.Position, l.Heading = middle.At(blocks[0][0].Y), math.Atan2(front.X, front.Z)
		if kind.Name == landmark.Windmill && !hasSails(h, l) {
			l.Heading += math.Pi // its sails mark its front, even if the hole is played from the back
		}
		if favour := o.favour(kind, h.Name, named); favour > most && kind.Passable && covers(l, slices.Concat(blocks...)) && Suits(l, h) {
			best, most, ok = l, favour, true
		}
	}
	return best, ok
}

// favour ranks the kinds that fit the stand-ins of a hole with some name.
func (o Options) favour(kind landmark.Kind, holeName, named string) (rank int) {
	for _, reason := range []bool{ // the weightiest first
		kind.Name == named,
		slices.Contains(o.Kinds, kind.Name),
		slices.Contains(o.Theme.Own, kind.Name) || slices.Contains(o.Theme.Shared, kind.Name),
		slices.ContainsFunc(kind.Nouns, func(noun string) bool { return strings.Contains(holeName, noun) }),
		slices.Contains(o.Theme.Own, kind.Name),
	} {
		if rank *= 2; reason {
			rank++
		}
	}
	return rank
}

// covers reports whether each corner of a landmark's blocks is one of some points.
func covers(l site.Landmark, points []geom.Vec3) bool {
	const slack = 0.01 // m
	for _, corner := range slices.Concat(l.Blocks()...) {
		if !slices.ContainsFunc(points, func(p geom.Vec3) bool { return p.Dist(corner.At(l.Position.Y)) < slack }) {
			return false
		}
	}
	return true
}

// Suits reports whether a hole can be played through a landmark as both stand.
func Suits(l site.Landmark, h hole.Hole) bool {
	for _, block := range l.Blocks() {
		if slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool { return geom.Plan(t.Vertices).Gap(block) == 0 }) {
			return false
		}
	}
	return l.LevelWith(h) && (l.Kind != landmark.Windmill || hasSails(h, l))
}

// hasSails reports whether a hole has sails where a windmill's would be.
func hasSails(h hole.Hole, l site.Landmark) bool {
	const slack = 0.1 // m
	hub := geom.Bounds(l.Sails(0)...).Centre()
	return slices.ContainsFunc(h.Objects, func(o hole.Object) bool {
		return o.Kind == obstacle.Sails && geom.Bounds(geom.Plan(o.Outline)...).Centre().Dist(hub) < slack
	})
}
