package buildings

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/scene/ways"
)

const (
	widestMedallion = 0.8 // m in radius
	medallionSides  = 24
)

// drawMedallion lays rings of setts round a disc of dressed stone, and meets the corners of the paving round it.
func drawMedallion(setts, stone mesh.Pen, radius float64, corners []geom.Vec3) {
	const rings = 3
	inside := max(radius-rings*kit.Sett, radius/2)
	outer, inner := shape.Regular(geom.Vec2{}, radius, medallionSides, 0), shape.Regular(geom.Vec2{}, inside, medallionSides, 0)
	// A whole number of setts goes round, so that none is cut.
	perRadian := kit.Sett * math.Round(math.Pi*(radius+inside)/kit.Sett) / (2 * math.Pi)
	for i := range outer {
		next, first := (i+1)%medallionSides, outer[i].Angle()
		polar := func(p geom.Vec3) mesh.UV {
			return mesh.UV{U: perRadian * (first + math.Remainder(p.Plan().Angle()-first, 2*math.Pi)), V: radius - p.Plan().Len()}
		}
		sector := shape.Flat(geom.Polygon{inner[i], outer[i], outer[next], inner[next]}, 0)
		setts.Mapped(polar, sector.Stitched(corners).CentreFan()...)
	}
	stone.Polygon(shape.Flat(inner, 0)...)
}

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
	radius := min(min(width, depth)/2-2*border, widestMedallion)
	if medallion = medallion && radius > border; medallion {
		_, fields = field.Clip(shape.Regular(geom.Vec2{}, radius, medallionSides, 0))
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
	if medallion {
		drawMedallion(pen(court, en.Materials.Apron), pen(court, en.Materials.Stone), radius, corners)
	}
	whole.DrawSkirt(pen(court, en.Materials.Kerb), -ways.KerbDepth)
	whole.Raised(-ways.KerbDepth).DrawSkirt(pen(base, en.Materials.Masonry), min(en.Terrain.LowestAlong(outline...)-centre.Y, -ways.KerbDepth)-2*kit.Footing)
}
