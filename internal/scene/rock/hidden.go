package rock

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A drawnPiece is a piece that has its place in a drawing.
type drawnPiece struct {
	piece
	square *mesh.Builder
	bare   []shape.Face // those that are above the ground, and have no snow
}

// drawExposed draws the bare faces of the pieces. Blocks overlap, and a face is left out if all of it that is
// above the ground lies inside one other piece. Several together don't count, since a joint may open between them.
func (d *drawing) drawExposed() {
	var index spatial.Index[*drawnPiece]
	for i := range d.pieces {
		index.Add(geom.Bounds(geom.Plan(d.pieces[i].solid.Corners())...), &d.pieces[i])
	}
	for i := range d.pieces {
		p := &d.pieces[i]
		for _, f := range p.bare {
			if !d.hidden(f, p, &index) {
				d.drawBare(p.square.With(d.crags[d.CragAt(p.anchor.Plan())]), p.piece, f, d.colour)
			}
		}
	}
}

func (d *drawing) hidden(f shape.Face, own *drawnPiece, others *spatial.Index[*drawnPiece]) bool {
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
