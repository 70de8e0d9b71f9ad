package rock

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// drawExposed draws some pieces. Blocks overlap, and a bare face is left out if all of it that is above the ground
// lies inside one of those round it. Several together don't count, since a joint may open between them.
func (d *drawing) drawExposed(b *mesh.Builder, pieces, round []*shownPiece) {
	var index spatial.Index[*shownPiece]
	for _, p := range round {
		index.Add(p.bounds, p)
	}
	for _, p := range pieces {
		for _, f := range d.drawCover(b, p) {
			if !d.hidden(f, p, &index) {
				d.drawBare(b, d.crags[d.CragAt(p.anchor.Plan())], p.piece, f, d.colour)
			}
		}
	}
}

func (d *drawing) hidden(f shape.Face, own *shownPiece, others *spatial.Index[*shownPiece]) bool {
	above := slices.IndexFunc(f.Corners, func(c geom.Vec3) bool { return !d.underground(c) })
	if above < 0 {
		return false
	}
	for other := range others.Overlapping(geom.Bounds(f.Corners[above].Plan())) {
		if other != own && other.holds(f.Corners[above]) && allOver(f, func(p geom.Vec3) bool { return other.holds(p) || d.underground(p) }) {
			return true
		}
	}
	return false
}

// holds reports whether a point is inside the piece, and clear of its faces.
func (p *piece) holds(at geom.Vec3) bool {
	const depth = 0.002 // m
	return !slices.ContainsFunc(p.solid, func(f shape.Face) bool { return at.Sub(f.Corners[0]).Dot(f.Normal) > -depth })
}
