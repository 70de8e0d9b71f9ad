// Package buildings models the entrance, with its arch and kiosk, and the hedge, fence or wall on the boundary.
package buildings

import (
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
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

// gateShine is how brightly the name over the gate shines after dark, against its colour by day.
const gateShine = 1.8

// An entrance is the gate while it is being modelled.
type entrance struct{ *kit.Builder }

// Entrance models the forecourt, the arch over its outer side, the kiosk, and an island's jetty.
func Entrance(b *kit.Builder) (paving, structures []*mesh.Node) {
	en, gate := &entrance{b}, b.Course.Gate
	if !roomy(gate.Forecourt, gate.Inward) {
		return nil, nil
	}
	var court, base mesh.Builder
	en.drawTerrace(&court, &base, gate.Forecourt, true)
	en.drawJetty(&base)
	_, width := extent(gate.Forecourt, gate.Inward)
	name := typeface.Legible(b.Course.Name, "Minigolf")
	a := arch{
		Model: en.NewModel(), theme: b.Theme, width: width, half: min(width-pierWidth-0.12, widestArch) / 2,
		name: name, letters: b.BoardLettering("gate_letters", name, 128, gateShine),
	}
	styleOf(b.Theme.Built.Style).arch(a)
	a.Smooth(shape.GentleBend)
	structures = []*mesh.Node{a.Node("arch", gate.Position.Add(gate.Inward.Scale(archSetBack).At(0)), shape.Heading(gate.Inward))}
	if roomy(gate.Kiosk, gate.Inward) {
		en.drawTerrace(&court, &base, gate.Kiosk, false)
		structures = append(structures, en.kiosk())
	}
	for _, building := range structures {
		building.Mesh.Weld()
		b.LaySnow(building.Mesh, 0)
	}
	return kit.NodeOf("forecourt", &court), append(structures, kit.NodeOf("forecourt_structure", &base)...)
}
