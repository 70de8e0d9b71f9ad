package brief

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/landmarks"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// namesMill reports whether a slot of a new course asks for a water mill.
func (r Reader) namesMill() bool {
	return r.Recipe.Revise.From == "" && slices.ContainsFunc(r.Recipe.Holes.Slots, func(s recipe.Slot) bool {
		return site.Landmark{Kind: r.Recipe.LandmarkName(s.Landmark)}.Entry().Needs == landmark.Stream
	})
}

// hasNamedMill reports whether a hole has a water mill of its own, which only a slot gives it.
func (b *Brief) hasNamedMill() bool {
	return slices.ContainsFunc(b.mills, func(l site.Landmark) bool { return l.Hole > 0 })
}

// LacksMill reports whether a graded course is without a water mill that a slot names, and that another
// layout might leave a bank for.
func (b *Brief) LacksMill(c site.Course) bool {
	return len(c.Streams) > 0 && slices.ContainsFunc(b.named, func(l site.Landmark) bool {
		return l.Entry().Needs == landmark.Stream && !hasLandmark(c, l)
	})
}

// expectsStream reports whether the course will have a stream with a low bank, as far as can be told before it
// has holes. A canyon's runs in a gorge.
func (r Reader) expectsStream(land landform.Land) bool {
	b := &Brief{Terrain: land}
	b.Landform, b.Surveyed, b.Area = land.Form, land.Surveyed, r.siteArea()
	return len(r.Recipe.Streams) > 0 || land.Form != formation.Canyon && r.streamCount(b) > 0
}

// suitsMill reports whether a water mill should be among a count of landmarks. A brook that takes what room the
// holes leave seldom has a bank for one, so then it is chosen only if the recipe lists it.
func (r Reader) suitsMill(land landform.Land, count, holes int) bool {
	before := len(r.Recipe.Streams) > 0 || count >= landmarks.Usual(holes) && (land.Surveyed || land.Form != formation.Rolling)
	return r.expectsStream(land) && (before || len(r.Recipe.Landmarks.Kinds) > 0)
}

// reserveBanks keeps the packer off a stretch of bank for each mill, where the streams are known by now.
func (r Reader) reserveBanks(b *Brief) {
	const wading = 0.3 // m by which a bend of its stream may come under its wall
	taken := slices.Concat(r.dryGround(b), b.Unbuildable, b.Crossings, b.Ponds)
	wet := water.Outlines(b.Streams, 1)
	allowed := func(mill site.Landmark) bool {
		plot := mill.Footprint(landmarks.MillBerth)
		outside := func(p geom.Vec2) bool { return b.Boundary != nil && b.Boundary.Dist(p) > -dimension.EdgeClearance }
		return !slices.ContainsFunc(plot, outside) && footprint.Gap([]geom.Polygon{plot}, slices.Concat(taken, b.Banks), 1) > 0 &&
			footprint.Gap([]geom.Polygon{mill.Footprint(-wading)}, wet, 1) > 0
	}
	for _, mill := range b.mills {
		stands := b.Base != nil || mill.ID != "" // a revision's has its place, as has one that is placed
		if !stands {
			mill, stands = landmarks.LevelBank(mill, b.Streams, func(p geom.Vec2) float64 { return b.Land.Eval2(p.X, p.Z) }, allowed)
		}
		if stands {
			b.Banks = append(b.Banks, mill.Footprint(landmarks.MillBerth))
		}
	}
}
