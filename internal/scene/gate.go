package scene

import (
	"math"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// extent returns how far an outline stretches along a direction, and across it.
func extent(outline geom.Polygon, direction geom.Vec2) (along, across float64) {
	size := geom.Bounds(outline.Moved(geom.Motion{Turn: -direction.Angle()})...).Size()
	return size.X, size.Z
}

// roomy reports whether an outline has four corners, and is large enough to build on.
func roomy(outline geom.Polygon, direction geom.Vec2) bool {
	const leastSide = 1.5 // m
	along, across := extent(outline, direction)
	return len(outline) == 4 && min(along, across) >= leastSide
}

func gateName(c *course.Course) string { return typeface.Legible(c.Name, "Minigolf") }

// gate builds the forecourt, the arch over its outer side, and the kiosk.
func (s *stage) gate() groups {
	gate := s.course.Gate
	if !roomy(gate.Forecourt, gate.Inward) {
		return nil
	}
	var court, base mesh.Builder
	s.drawTerrace(&court, &base, gate.Forecourt, true)
	s.guardForecourt(&base)
	_, width := extent(gate.Forecourt, gate.Inward)
	arch := &model{kit: s.kit}
	arch.drawArch(width, gateName(s.course))
	structures := []*mesh.Node{arch.node("arch", gate.Position.Add(gate.Inward.Scale(archSetBack).At(0)), facing(gate.Inward))}
	if roomy(gate.Kiosk, gate.Inward) {
		s.drawTerrace(&court, &base, gate.Kiosk, false)
		structures = append(structures, s.kiosk())
	}
	return groups{"walkways": nodeOf("forecourt", &court), "structures": append(structures, nodeOf("forecourt_structure", &base)...)}
}

// drawTerrace paves a rectangle at the gate's level, inside a flush border of setts, on a base that
// reaches the ground. It may have a medallion in its middle.
func (s *stage) drawTerrace(court, base *mesh.Builder, outline geom.Polygon, medallion bool) {
	const border = 0.33 // m
	gate := s.course.Gate
	depth, width := extent(outline, gate.Inward)
	centre := outline[0].Lerp(outline[len(outline)/2], 0.5).At(gate.Position.Y)
	pen := func(b *mesh.Builder, f finisher) mesh.Pen { return b.With(f()).Placed(centre, facing(gate.Inward)) }
	whole := level(geom.Vec3{}, width, depth)
	field, rim := whole.punched(geom.Plan(level(geom.Vec3{}, width-2*border, depth-2*border)))
	fields, inlays := []facet{field}, rim
	if radius := min(width, depth)/2 - 2*border; medallion && radius > border {
		var disc facet
		disc, fields = field.punched(regular(geom.Vec2{}, min(radius, 0.8), 24, 0))
		inlays = append(inlays, disc)
	}
	var corners []geom.Vec3
	for _, f := range append(fields, inlays...) {
		corners = append(corners, f...)
	}
	inPlan := func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.X + width/2, V: p.Z + depth/2} }
	for _, f := range fields {
		patch{facet: f.stitched(corners), stitched: true}.draw(pen(court, s.kit.paving), 0, inPlan)
	}
	for _, f := range inlays {
		patch{facet: f.stitched(corners), stitched: true}.draw(pen(court, s.kit.apron), 0, inPlan)
	}
	whole.skirt(pen(court, s.kit.kerb), -kerbDepth)
	whole.raised(-kerbDepth).skirt(pen(base, s.kit.masonry), min(s.lowestGround(outline...)-centre.Y, -kerbDepth)-2*footing)
}

const (
	pierWidth   = 0.44              // m
	archSetBack = pierWidth/2 + 0.1 // m from the boundary to the middle of the piers
	widestArch  = 3.3               // m between the middles of the piers
)

// drawArch draws two piers, a timber arch under the name board, and a little roof over that. Low
// walls close what the arch leaves of the forecourt's width.
func (m *model) drawArch(width float64, name string) {
	const pierTop, boardBottom, boardTop, timberSide = 1.35, 2.42, 2.98, 0.17 // m
	half := min(width-pierWidth-0.12, widestArch) / 2
	timber := m.in(m.timber)
	for _, way := range []float64{-1, 1} {
		x := way * half
		block(m.in(m.stone), x, 0, pierWidth+0.06, pierWidth+0.06, -0.02, 0.14)
		block(m.in(m.masonry), x, 0, pierWidth, pierWidth, 0.14, pierTop)
		block(m.in(m.stone), x, 0, pierWidth+0.08, pierWidth+0.08, pierTop, pierTop+0.06)
		m.in(m.stone).Sleeve(level(at(x, pierTop+0.06, 0), pierWidth+0.08, pierWidth+0.08), level(at(x, pierTop+0.14, 0), timberSide, timberSide))
		timber.Beam(at(x, pierTop, 0), at(x, boardTop+0.05, 0), timberSide, timberSide)
		if wing := width/2 - half - pierWidth/2; wing > 0.15 {
			block(m.in(m.masonry), way*(width-wing)/2, 0, wing, 0.26, -0.02, 0.75)
			block(m.in(m.stone), way*(width-wing)/2, 0, wing, 0.32, 0.75, 0.81)
		}
	}
	opening := half - timberSide/2
	m.drawBow(opening, pierTop+0.4, boardBottom-0.04)
	timber.Beam(at(-opening, boardBottom, 0), at(opening, boardBottom, 0), 0.13, 0.09)
	timber.Beam(at(-half-0.26, boardTop+0.02, 0), at(half+0.26, boardTop+0.02, 0), 0.13, 0.09)
	block(m.in(m.board), 0, 0, 2*opening, 0.06, boardBottom, boardTop)
	letters := m.gateLetters()
	for _, heading := range []float64{0, math.Pi} {
		middle := (boardBottom + boardTop) / 2
		letters.write(m.With(letters.finish).Placed(geom.Vec3{}, heading), name, at(0, middle, 0.034), 2*opening-0.4, boardTop-boardBottom-0.12)
		for _, way := range []float64{-1, 1} {
			m.drawBall(m.in(m.brass).Placed(geom.Vec3{}, heading), at(way*(opening-0.1), middle, 0.03), 0.035)
		}
	}
	m.drawRoof(at(0, boardTop+0.065, 0), 2*half+0.7, 2*archSetBack, dimension.ArchHeight-boardTop-0.065)
}

// drawBow draws half an ellipse of bent timber between two posts.
func (m *model) drawBow(half, spring, crown float64) {
	const steps, depth, thickness = 20, 0.1, 0.1
	var profiles []facet
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / steps)
		outer := at(-(half+depth/2)*cos, spring+(crown-spring)*sin, 0)
		inner := at(-(half-depth/2)*cos, spring+(crown-spring-depth)*sin, 0)
		z := at(0, 0, thickness/2)
		profiles = append(profiles, facet{inner.Add(z), inner.Sub(z), outer.Sub(z), outer.Add(z)})
	}
	mouldingThrough(m.in(m.timber), profiles)
}
