package rock

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// snowedOn reports whether the theme's snow lies on a face. The more has fallen, the more faces hold it,
// and the steeper they are.
func (d *drawing) snowedOn(f shape.Face) bool {
	const steepest = 0.42 // the least upward part of the normal, under full cover
	fall := d.Theme.Ground.Snow
	return fall > 0 && f.Normal.Y > 0.85-(0.85-steepest)*fall && texture.Step(0.2, 0.8, d.dampAt(shape.Mean(f.Corners))) < 1.3*fall
}

// drawSnow covers a face with snow, which close by is a pillow.
func (d *drawing) drawSnow(b *mesh.Builder, f shape.Face, near bool) {
	const deepest, shoulder = 0.09, 0.3 // m; a share of the way to the middle
	pen, n := b.With(d.Materials.Snow()), uint32(len(f.Corners))
	if !near || d.Draft || d.Compact {
		pen.Polygon(f.Corners...)
		return
	}
	middle := shape.Mean(f.Corners)
	var first uint32
	for i, c := range f.Corners {
		out := c.Sub(middle)
		rim := pen.Vertex(c, f.Normal.Add(out.Unit().Scale(0.7)), mesh.UV{U: c.X, V: c.Z})
		top := c.Lerp(middle, shoulder).Add(geom.Vec3{Y: min(deepest, shoulder*out.Len()/2)})
		pen.Vertex(top, f.Normal.Add(geom.Vec3{Y: 1}), mesh.UV{U: top.X, V: top.Z})
		if i == 0 {
			first = rim
		}
	}
	for i := range n {
		rim, next := first+2*i, first+2*((i+1)%n)
		pen.Quad(rim, next, next+1, rim+1)
		if 0 < i && i < n-1 {
			pen.Triangle(first+1, rim+1, next+1)
		}
	}
}

// crownOf returns the middle of the turf on a face, which stands proud of it.
func crownOf(f shape.Face) geom.Vec3 {
	const proud = 0.03 // m
	return shape.Mean(f.Corners).Add(f.Normal.Scale(proud))
}

// drawTurf lays a low cushion of turf over a bare face. It frays out towards each corner that is in the open, so that it
// doesn't look like a lid.
func (d *drawing) drawTurf(b *mesh.Builder, f shape.Face, colour texture.RGB, open func(geom.Vec3) bool) {
	pen, n := b.With(d.sod.TiledMaterial).Tinted(d.sod.Tint(colour)), uint32(len(f.Corners))
	add := func(p geom.Vec3, opacity float64) uint32 {
		return pen.Faded(opacity).Vertex(p, f.Normal, mesh.UV{U: p.X, V: p.Z})
	}
	middle := add(crownOf(f), 0.85)
	for _, c := range f.Corners {
		if open(c) {
			add(c, kit.FrayCutoff-0.1+0.2*d.dampAt(c.Scale(3)))
		} else {
			add(c, 1)
		}
	}
	for i := range n {
		pen.Triangle(middle, middle+1+i, middle+1+(i+1)%n)
	}
}

// creaseAngle returns the angle between two faces, in radians, from which their edge is shaded as sharp.
func (d *drawing) creaseAngle() float64 { return 1.25 - 0.55*d.Theme.Rocks.Angularity }
