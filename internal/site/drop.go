package site

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// DropReach is how far out from an edge, in metres, a drop counts as beside it.
const DropReach = 0.9

// Standable reports whether a tile is gentle enough for people to stand on.
func Standable(t hole.Tile) bool {
	const steepest = 0.8 // the cosine of a slope of 3:4
	return t.Normal().Y > steepest
}

// DropBeside returns how far one could fall from the edge of a green or of paving, in a direction. What lies
// beyond another place to stand, a rise in the ground or a building does not count.
func (fs *Features) DropBeside(ground *terrain.Field, edge geom.Vec3, out geom.Vec2) (drop float64) {
	const (
		probes   = 6
		step     = 0.4 // m down to another surface that is no fall
		stepping = 0.2 // m; the ground alone settles a lesser drop
	)
	for k := 1.0; k <= probes; k++ {
		p := edge.Plan().Add(out.Scale(DropReach * k / probes))
		fall := edge.Y - ground.At(p)
		if fall < -dimension.HandrailHeight {
			break
		}
		if fall < stepping {
			continue
		}
		if top, found := fs.surfaceAt(p, edge.Y+dimension.Headroom); found {
			if fall = min(fall, edge.Y-top); fall < step {
				break
			}
		}
		drop = max(drop, fall)
	}
	if drop > 0 && fs.inPassage(edge.Plan(), guardStride) {
		return 0
	}
	return drop
}

// inPassage reports whether a point is within a margin of the way through a landmark, whose walls guard it.
func (fs *Features) inPassage(p geom.Vec2, margin float64) bool {
	for f := range fs.Near(geom.Bounds(p).Grow(margin), Unplanted) {
		if f.Kind == passageKind && f.Outline.Dist(p) < margin {
			return true
		}
	}
	return false
}

// surfaceAt returns the top of the highest green, paving or building at a point, leaving out decks above a height.
func (fs *Features) surfaceAt(p geom.Vec2, under float64) (top float64, found bool) {
	const seam = 0.01 // m
	top = math.Inf(-1)
	for f := range fs.Near(geom.Bounds(p).Grow(seam), Played|Paved|Solid) {
		if f.Use == Solid && f.Kind != KioskKind && f.Kind != LandmarkKind || f.Outline.Dist(p) > seam {
			continue
		}
		if y := f.floorAt(p); y < under || f.Use == Solid {
			top, found = max(top, y), true
		}
	}
	return top, found
}

// floorAt returns the height of the felt or the paving of a feature, near a point.
func (f *Feature) floorAt(p geom.Vec2) float64 {
	if f.Use != Played {
		return f.Top
	}
	return hole.Tile{Vertices: f.Roof()}.HeightAt(p) - dimension.RailHeight
}

// InTheWay reports whether a guard with its foot at a point would stand in a green or on paving, other
// than that which it guards: across a door, say, or up through a flyover. Nor can one stand on a kerb, in a landmark,
// or where something moves.
func (fs *Features) InTheWay(foot geom.Vec3, guarded string) bool {
	const berth, below, ownLevel = 0.06, 0.3, 0.2 // m
	if fs.inPassage(foot.Plan(), 0) {
		return true
	}
	for f := range fs.Near(geom.Bounds(foot.Plan()).Grow(berth), Solid) {
		built := f.Kind == LandmarkKind || f.Swept
		if built && f.Outline.Dist(foot.Plan()) < berth {
			return true
		}
	}
	for f := range fs.Near(geom.Bounds(foot.Plan()).Grow(berth), Trodden) {
		if f.Kind == kerbKind && f.ID == guarded && f.Outline.Dist(foot.Plan()) < berth && math.Abs(f.Top-foot.Y) < ownLevel {
			return true
		}
	}
	for f := range fs.Near(geom.Bounds(foot.Plan()).Grow(berth), Played|Paved) {
		d, rise := f.Outline.Dist(foot.Plan()), f.floorAt(foot.Plan())-foot.Y
		if d > berth || rise < -below || rise > dimension.HandrailHeight+dimension.PadDepth {
			continue
		}
		if f.ID != guarded || f.Use == Played && (d < 0 || rise > ownLevel) {
			return true
		}
	}
	return false
}
