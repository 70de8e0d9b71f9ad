package course

import (
	"math"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A bounding is a list of shapes that between them hold all that stands on the ground.
type bounding []camera.Obstacle

func (b *bounding) add(radius, depth float64, top ...geom.Vec3) {
	*b = append(*b, camera.Obstacle{Top: top, Radius: radius, Depth: depth})
}

func above(p geom.Vec3, height float64) geom.Vec3 { return p.Add(geom.Vec3{Y: height}) }

func levelled(outline geom.Polygon, y float64) []geom.Vec3 {
	points := make([]geom.Vec3, len(outline))
	for i, p := range outline {
		points[i] = p.At(y)
	}
	return points
}

func (b *bounding) addHole(h Hole) {
	const deckDepth, flagReach, flagDepth = 0.25, 0.4, 0.25 // m
	// A raised green may stand on solid walls, so the camera looks under one only where it must.
	depth := 0.0
	for _, t := range h.Tiles {
		for _, p := range []geom.Vec3{h.Tee, h.Cup} {
			if t.HeightAt(p.Plan()) > p.Y+dimension.RailHeight && geom.Plan(t.Vertices).Contains(p.Plan()) {
				depth = deckDepth
			}
		}
	}
	for _, t := range h.Tiles {
		b.add(dimension.RailWidth, depth, each(t.Vertices, func(v geom.Vec3) geom.Vec3 { return above(v, dimension.RailHeight) })...)
	}
	b.add(flagReach, flagDepth, above(h.Cup, dimension.FlagHeight))
	for _, o := range h.Objects {
		for _, face := range o.Faces {
			const thickness = 0.1 // m, without which an upright face would hide nothing
			low, high := math.Inf(1), math.Inf(-1)
			for _, v := range face.Vertices {
				low, high = min(low, v.Y), max(high, v.Y)
			}
			b.add(thickness, high-low+thickness, levelled(geom.Plan(face.Vertices), high)...)
		}
	}
}

func (b *bounding) addWalkway(w Walkway) {
	const kerb, railRadius, railDepth = 0.1, 0.08, 0.15 // m
	for _, span := range w.Spans {
		for i := span.First; i < span.Last; i++ {
			y := max(w.Points[i].Y, w.Points[i+1].Y)
			b.add(kerb, 0, levelled(geom.Polygon{w.Left[i], w.Right[i], w.Right[i+1], w.Left[i+1]}, y)...)
			if span.Handrail {
				y += dimension.HandrailHeight
				b.add(railRadius, railDepth, w.Left[i].At(y), w.Left[i+1].At(y))
				b.add(railRadius, railDepth, w.Right[i].At(y), w.Right[i+1].At(y))
			}
		}
	}
}

func (b *bounding) addEntrance(g Gate) {
	const archRadius, awning = 0.45, 0.3 // m
	middle, side := g.Position.Plan().Add(g.Inward.Scale(archRadius/2)), g.Inward.Left().Scale(g.halfWidth())
	b.add(archRadius, 0, levelled(geom.Polygon{middle.Sub(side), middle.Add(side)}, g.Position.Y+dimension.ArchHeight)...)
	b.add(awning, 0, levelled(g.Kiosk, g.Position.Y+dimension.KioskHeight)...)
	b.add(0, 0, levelled(g.Forecourt, g.Position.Y)...)
}

func (b *bounding) addFence(c *Course) {
	top := func(p geom.Vec2) geom.Vec3 { return p.At(c.Ground.At(p) + dimension.FenceHeight) }
	for _, panel := range c.fencePanels() {
		b.add(dimension.FenceReach+0.1, 0, top(panel.A), top(panel.B))
	}
}

// addPlant leaves open the view under a tree's crown.
func (b *bounding) addPlant(p Plant, t *theme.Theme) {
	top := above(p.Position, p.Height)
	species, ok := t.Find(p.Species)
	if !ok || species.Trunk == 0 {
		b.add(p.Radius, 0, top)
		return
	}
	b.add(p.Radius, (1-species.Trunk)*p.Height, top)
	b.add(species.Stem*p.Height, 0, above(p.Position, species.Trunk*p.Height))
}
