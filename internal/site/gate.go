package site

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// A Gate is the entrance: an arch, and behind it a level forecourt with a kiosk.
type Gate struct {
	Position  geom.Vec3    `json:"position"`
	Inward    geom.Vec2    `json:"inward"`
	Forecourt geom.Polygon `json:"forecourt"`
	Kiosk     geom.Polygon `json:"kiosk"`
}

// Place returns the motion from the gate's own coordinates, and the kiosk's side: 1 for +X, -1 for -X.
func (g Gate) Place() (place geom.Motion, side float64) {
	place = geom.Motion{Turn: g.Inward.Angle() - geom.Vec2{Z: 1}.Angle(), Shift: g.Position.Plan()}
	if len(g.Kiosk) == 0 {
		return place, 1
	}
	return place, math.Copysign(1, place.Inverse().Apply(geom.Bounds(g.Kiosk...).Centre()).X)
}

// Shifted returns the gate moved in plan.
func (g Gate) Shifted(by geom.Vec2) Gate {
	shift := func(p geom.Vec2) geom.Vec2 { return Round2(p.Add(by)) }
	g.Position = shift(g.Position.Plan()).At(g.Position.Y)
	g.Forecourt, g.Kiosk = lists.Map(g.Forecourt, shift), lists.Map(g.Kiosk, shift)
	return g
}

// Outline returns the forecourt and any kiosk.
func (g Gate) Outline() []geom.Polygon {
	if len(g.Kiosk) == 0 {
		return []geom.Polygon{g.Forecourt}
	}
	return []geom.Polygon{g.Forecourt, g.Kiosk}
}

// halfWidth returns the distance from the middle of the gate to either end of its arch.
func (g Gate) halfWidth() (half float64) {
	for _, corner := range g.Forecourt {
		half = max(half, corner.Sub(g.Position.Plan()).Dot(g.Inward.Left()))
	}
	return half
}

// Outside returns the point at a distance in front of the gate.
func (g Gate) Outside(distance float64) geom.Vec2 {
	return g.Position.Plan().Sub(g.Inward.Scale(distance))
}

// Approach returns the strip between two distances in front of the forecourt, widened on each side.
func (g Gate) Approach(from, to, widened float64) geom.Polygon {
	side := g.Inward.Left().Scale(g.halfWidth() + widened)
	near, far := g.Outside(from), g.Outside(to)
	return geom.Polygon{near.Add(side), far.Add(side), far.Sub(side), near.Sub(side)}
}

// Narrowing returns by how much each edge of the approach is set in from the arch's end. Only a jetty's are.
func (g Gate) Narrowing(sea *Sea) float64 {
	if sea == nil {
		return 0
	}
	return max(g.halfWidth()-dimension.JettyWidth/2, 0)
}

// ApproachWorks returns the ground in front of the gate that its banks and walls may take, boundary or no.
func (g Gate) ApproachWorks() geom.Polygon {
	const banks = 6.0 // m on each side
	return g.Approach(-1, dimension.ApproachLength+banks/2, banks)
}

// Gateway returns how far the arch reaches in from the gate, and whether there is a way through it.
func (c *Course) Gateway() (depth float64, open bool) {
	const ourDepth = 0.7 // m
	box, _, artists := c.Theme.Extent(theme.GateModel)
	if !artists {
		return ourDepth, len(c.Gate.Forecourt) > 0
	}
	return box.Size().Z, !slices.ContainsFunc(c.Theme.Models(theme.GateModel), func(m theme.Model) bool { return m.GateWarning(m.Scale) != "" })
}

// archFeatures returns the arch's two posts and its lintel, or one block if there is no way through.
func (c *Course) archFeatures() []Feature {
	const ourOpening, eaves = 1.5, 0.22 // m: the width that is clear up to a visitor's headroom in every style, and how far ours stand out
	g := c.Gate
	depth, open := c.Gateway()
	opening, outside := ourOpening, eaves
	if _, _, artists := c.Theme.Extent(theme.GateModel); artists {
		opening, outside = dimension.WalkwayWidth, 0
	}
	place, _ := g.Place()
	height, half := c.Theme.HeightOf(theme.GateModel, dimension.ArchHeight), g.halfWidth()+2*eaves
	block := func(fromX, toX, depthFromTop float64) Feature {
		outline := geom.Bounds(geom.Vec2{X: fromX, Z: -outside}, geom.Vec2{X: toX, Z: depth}).Polygon().Moved(place)
		return Feature{Use: Overhead, Outline: outline, Top: g.Position.Y + height, Depth: depthFromTop}
	}
	switch lintel := height - dimension.Headroom; {
	case !open:
		return []Feature{block(-half, half, 0)}
	case lintel <= 0:
		return []Feature{block(-half, -opening/2, 0), block(opening/2, half, 0)}
	default:
		return []Feature{block(-half, -opening/2, 0), block(opening/2, half, 0), block(-opening/2, opening/2, lintel)}
	}
}

// appendEntrance adds the gate, and the ground that is kept open before it. A hole that is shown alone has no gate.
func (c *Course) appendEntrance(all []Feature) []Feature {
	const (
		archLeafGap          = 0.4
		awning, kioskLeafGap = 0.3, 0.05
		trackWidth           = 3.0
	)
	g := c.Gate
	if len(g.Forecourt) == 0 {
		return all
	}
	across := func(middle geom.Vec2) geom.Polygon {
		side := g.Inward.Left().Scale(g.halfWidth())
		return geom.Polygon{middle.Sub(side), middle.Add(side)}
	}
	level, open := g.Position.Y-dimension.PavingDepth, Clearance{Headroom: openSky}
	add := func(kind string, parts ...Feature) {
		for _, f := range partsOf(kind, "the "+kind, parts) {
			f.Kind = kind
			all = append(all, f)
		}
	}
	add(ArchKind, append(c.archFeatures(), Feature{Use: Unplanted, Outline: across(g.Position.Plan()), Margin: archLeafGap, Clearance: open})...)
	if len(g.Kiosk) > 0 {
		add(KioskKind, Feature{
			Use: Solid, Outline: g.Kiosk, Top: g.Position.Y + c.Theme.HeightOf(theme.KioskModel, dimension.KioskHeight),
			Clearance: Clearance{Plants: kioskLeafGap, Camera: awning},
			Pads:      []terrain.Pad{{Outline: g.Kiosk, Floor: level, Ceiling: level}},
		})
	}
	add(ForecourtKind, Feature{
		Use: Paved, Outline: g.Forecourt, Top: g.Position.Y, Clearance: open,
		Pads: []terrain.Pad{{Outline: g.Forecourt, Floor: level, Ceiling: level, Solid: true}},
	})
	if c.Ground != nil {
		track := geom.Polygon{g.Position.Plan(), g.Outside(c.Ground.Bounds().Size().Len())}
		add(ApproachKind,
			Feature{Use: Reserved, Outline: g.Approach(0, dimension.GateSetBack, 0), Clearance: open},
			Feature{Use: Trodden, Outline: track, Margin: trackWidth / 2, Clearance: open})
	}
	return all
}
