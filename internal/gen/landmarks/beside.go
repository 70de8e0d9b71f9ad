package landmarks

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/packing"
)

// standOff is the room in metres between a hole and its landmark's grounds, in which a putter can be swung.
const standOff = 0.8

// A stance is a place for a landmark, and how bad it is in metres of walkway.
type stance struct {
	site.Landmark
	cost float64
}

// A backdrop finds the place for a landmark by one hole.
type backdrop struct {
	hole.Hole
	access walkway.Access // without the landmark
	taken  []geom.Polygon
	ground *footprint.Map // of those
	view   geom.Vec2      // the direction in which a player at the tee looks
}

// Beside stands a landmark beside or behind a hole, facing it, as the backdrop of the view from the tee. It
// returns the ways on and off the hole then, or false if each place is in their way or is not allowed.
func Beside(h hole.Hole, accessible bool, l site.Landmark, allowed func(grounds []geom.Polygon) bool) (site.Landmark, walkway.Access, bool) {
	const mostSurveys = 6
	b := backdrop{Hole: h, access: walkway.SurveyAs(h, nil, accessible)}
	b.taken = slices.Concat(b.access.Piece.Outline, b.access.Piece.Annex)
	b.ground = footprint.NewMap(b.taken, 2*standOff)
	b.view = h.Cup.Plan().Lerp(footprint.Bounds(b.access.Piece.Outline).Centre(), 0.5).Sub(h.Tee.Plan()).Unit()
	surveys := 0
	for _, s := range b.stances(l) {
		if footprint.Gap(s.Grounds(), b.taken, standOff/2) < standOff/2 || !allowed(s.Grounds()) {
			continue
		}
		a := b.access.With(h, &s.Landmark)
		if len(a.Piece.Entrances) > 0 && len(a.Piece.Exits) > 0 && (!a.Stranded || b.access.Stranded) && (a.LeftByTwo() || !b.access.LeftByTwo()) {
			return s.Landmark, a, true
		}
		if surveys++; surveys == mostSurveys {
			break
		}
	}
	return l, b.access, false
}

// stances lists places all round the hole, the best first.
func (b backdrop) stances(l site.Landmark) (all []stance) {
	const bearings = 24
	for _, anchor := range b.anchors() {
		for i := range bearings {
			l = b.pushedClear(l, anchor, b.view.Rotate(2*math.Pi*float64(i)/bearings))
			all = append(all, stance{l, b.cost(l)})
		}
	}
	slices.SortStableFunc(all, func(a, b stance) int { return cmp.Compare(a.cost, b.cost) })
	return slices.DeleteFunc(all, func(s stance) bool { return math.IsInf(s.cost, 1) })
}

// anchors returns the cup, and a few points spread over the hole.
func (b backdrop) anchors() []geom.Vec3 {
	const most = 8
	anchors := []geom.Vec3{b.Cup}
	for i := 0; i < len(b.Tiles); i += 1 + len(b.Tiles)/most {
		anchors = append(anchors, b.Tiles[i].Centre())
	}
	return anchors
}

// pushedClear moves a landmark out from a point until it is clear of the hole. It faces back the way that
// it came, and partly towards the tee.
func (b backdrop) pushedClear(l site.Landmark, from geom.Vec3, out geom.Vec2) site.Landmark {
	const step, teeShare = 0.2, 0.8 // m; the weight of the way to the tee
	for distance := l.Size[1] / 2; ; distance += step {
		l.Position = from.Add(out.Scale(distance).At(0))
		facing := b.Tee.Sub(l.Position).Plan().Unit().Scale(teeShare).Sub(out)
		if l.Heading = math.Atan2(facing.X, facing.Z); !slices.ContainsFunc(l.Grounds(), b.crowds) {
			return l
		}
	}
}

// crowds reports whether an outline comes too near the hole.
func (b backdrop) crowds(outline geom.Polygon) bool {
	for i := range outline {
		if side := outline.Edge(i); b.ground.Intrusion(side.A, side.B, standOff, false) > 0 {
			return true
		}
	}
	return false
}

func (b backdrop) cost(l site.Landmark) float64 {
	const (
		asidePrice  = 4.0 // for each radian from the view
		spreadPrice = 0.6 // for each metre from the middle of the hole, since a compact piece packs well
		nearPrice   = 1.0 // for each metre by which it is too near the tee to be taken in
		doorPrice   = 2.5 // for taking all the doors at one end
	)
	way, grounds := l.Position.Sub(b.Tee).Plan(), l.Grounds()
	cost := asidePrice*math.Abs(math.Atan2(b.view.Cross(way), b.view.Dot(way))) + nearPrice*max(l.Height-way.Len(), 0)
	cost += spreadPrice * l.Position.Plan().Dist(b.ground.Bounds.Centre())
	for _, doors := range [][]packing.Door{b.access.Piece.Entrances, b.access.Piece.Exits} {
		open := slices.DeleteFunc(slices.Clone(doors), func(d packing.Door) bool { return blocks(grounds, d) })
		if len(open) == 0 {
			return math.Inf(1)
		}
		cost += open[0].Cost + doorPrice*(1-float64(len(open))/float64(len(doors)))
	}
	return cost
}

// blocks reports whether some ground stands in the way of a walkway that leaves by a door.
func blocks(grounds []geom.Polygon, d packing.Door) bool {
	const run, clearance = 2.5, 0.7 // m
	return footprint.Gap(grounds, []geom.Polygon{{d.At, d.At.Add(d.Out.Scale(run))}}, clearance) < clearance
}
