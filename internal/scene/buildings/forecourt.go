package buildings

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/scene/ways"
)

// drawTerrace paves a rectangle at the gate's level, inside a flush border of setts, on a base that
// reaches the ground. It may have a medallion in its middle.
func (en *entrance) drawTerrace(court, base *mesh.Builder, outline geom.Polygon, medallion bool) {
	const border = 0.33 // m
	gate := en.Course.Gate
	depth, width := extent(outline, gate.Inward)
	centre := outline[0].Lerp(outline[len(outline)/2], 0.5).At(gate.Position.Y)
	pen := func(b *mesh.Builder, f kit.LazyMaterial) mesh.Pen {
		return b.With(f()).Placed(centre, shape.Heading(gate.Inward))
	}
	whole := shape.LevelRect(geom.Vec3{}, width, depth)
	field, rim := whole.Clip(geom.Plan(shape.LevelRect(geom.Vec3{}, width-2*border, depth-2*border)))
	fields, inlays := []shape.Facet{field}, rim
	if radius := min(width, depth)/2 - 2*border; medallion && radius > border {
		var disc shape.Facet
		disc, fields = field.Clip(shape.Regular(geom.Vec2{}, min(radius, 0.8), 24, 0))
		inlays = append(inlays, disc)
	}
	var corners []geom.Vec3
	for _, f := range append(fields, inlays...) {
		corners = append(corners, f...)
	}
	inPlan := func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.X + width/2, V: p.Z + depth/2} }
	for _, f := range fields {
		pen(court, en.Materials.Paving).Mapped(inPlan, f.Stitched(corners).CentreFan()...)
	}
	for _, f := range inlays {
		pen(court, en.Materials.Apron).Mapped(inPlan, f.Stitched(corners).CentreFan()...)
	}
	whole.DrawSkirt(pen(court, en.Materials.Kerb), -ways.KerbDepth)
	whole.Raised(-ways.KerbDepth).DrawSkirt(pen(base, en.Materials.Masonry), min(en.Terrain.LowestAlong(outline...)-centre.Y, -ways.KerbDepth)-2*kit.Footing)
}
