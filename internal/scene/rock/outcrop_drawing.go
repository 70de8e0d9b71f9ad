package rock

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// Draw adds the faces that show to a model.
func (o *Outcrop) Draw(out *mesh.Builder) {
	const gentleTurf = 0.86 // the least upward part of the normal of a face that holds turf
	const spoilSpan = 1.3   // m that one repeat of the gravel covers
	d, neighbours := o.drawing, o.neighbours()
	bare := d.crags[0]
	if d.Compact {
		bare = d.crags[1] // tangents would cost a download too much
	}
	var b mesh.Builder
	for i, p := range o.pieces {
		colour := func(p piece, corner, normal geom.Vec3) texture.RGB {
			wet := o.Wetness(corner)
			// Moss grows on steep faces too, where spray reaches them.
			damp := normal.Add(geom.Vec3{Y: 0.3 + 0.6*wet})
			return d.mossed(p, corner, damp).Scale(o.light(corner, normal, neighbours[i]) * (1 - 0.35*wet) * (1 - o.Gloom(corner)))
		}
		for _, f := range p.solid {
			if !o.shows(f.Corners, neighbours[i]) {
				continue
			}
			switch {
			case p.loose:
				b.With(d.Materials.Gravel()).Span(spoilSpan).Tinted(texture.Tint(texture.Grey(0.55), d.strata.light).Mix(texture.Grey(1), 0.4)).Polygon(f.Corners...)
			case d.snowedOn(f) && o.underTheSky(f):
				d.drawSnow(&b, f, false)
			default:
				d.drawBare(&b, bare, p, f, colour)
				if p.turfed && f.Normal.Y > gentleTurf && o.underTheSky(f) && o.hasRoomAt(crownOf(f)) {
					d.drawTurf(&b, f, p.turf, func(geom.Vec3) bool { return true })
				}
			}
		}
	}
	b.Smooth(d.creaseAngle())
	nodes := kit.NodeOf("outcrop", &b)
	kit.Recoloured(bare.Material, nodes)
	kit.Recoloured(d.sod.Material, nodes)
	for _, n := range nodes {
		out.Add(n.Mesh, geom.Vec3{}, 0, 1)
	}
}

// hasRoomAt reports whether a point is within the outcrop's bounds, and in none of its voids.
func (o *Outcrop) hasRoomAt(p geom.Vec3) bool {
	return o.bounds.Depth(p) > 0 && !slices.ContainsFunc(o.voids, func(void shape.Polyhedron) bool { return void.Depth(p) > 0 })
}

// neighbours returns for each piece the other solids that may touch it.
func (o *Outcrop) neighbours() [][]shape.Polyhedron {
	near := make([][]shape.Polyhedron, len(o.pieces))
	for i, a := range o.pieces {
		for k, b := range o.pieces[:i] {
			way := b.anchor.Sub(a.anchor).Unit()
			if a.solid.Support(way)+b.solid.Support(way.Scale(-1)) >= 0 {
				near[i], near[k] = append(near[i], b.solid), append(near[k], a.solid)
			}
		}
	}
	return near
}

// shows reports whether some part of a polygon is over the ground and outside all of some solids.
func (o *Outcrop) shows(polygon []geom.Vec3, solids []shape.Polyhedron) bool {
	const cover = 0.08 // m of ground, which allows for a hollow between two corners
	if !slices.ContainsFunc(polygon, func(c geom.Vec3) bool { return c.Y > o.ground(c.Plan())-cover }) {
		return false
	}
	if len(solids) == 0 {
		return true
	}
	return slices.ContainsFunc(solids[0].Outside(polygon), func(part []geom.Vec3) bool { return o.shows(part, solids[1:]) })
}

// underTheSky reports whether rain falls on some corner of a face.
func (o *Outcrop) underTheSky(f shape.Face) bool {
	return slices.ContainsFunc(f.Corners, func(c geom.Vec3) bool {
		_, _, covered := o.Cast(c.Add(geom.Vec3{Y: 0.01}), geom.Vec3{Y: 1})
		return !covered
	})
}

// light returns the share of its colour that a corner keeps. It is less in a joint and at the ground.
func (o *Outcrop) light(corner, normal geom.Vec3, neighbours []shape.Polyhedron) float64 {
	clearance := corner.Y - o.ground(corner.Plan())
	for _, solid := range neighbours {
		clearance = min(clearance, -solid.Depth(corner))
	}
	return (0.68 + 0.32*texture.Step(-0.25, 0.12, clearance)) * (1.12 + 0.08*normal.Y)
}
