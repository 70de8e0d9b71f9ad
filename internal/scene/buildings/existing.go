package buildings

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The measurements of an existing building, in metres.
const (
	storeyHeight  = 2.8
	lowestEaves   = 2.1
	roofPitch     = 0.65 // rise over run
	parapetHeight = 0.35
	plinthHeight  = 0.3 // over the highest ground of its bay
	plinthProud   = 0.04
	houseReveal   = 0.1
	mostWindows   = 150 // about, on a building; a larger one has wider bays
)

// A house is an existing building while it is being modelled, about the middle of its floor.
type house struct {
	*kit.Model
	builder *kit.Builder
	plan    geom.Polygon
	origin  geom.Vec3
	eaves   float64
	bottom  float64 // of its walls, which is under the lowest ground
	wall    mesh.Pen
}

// A bay is a stretch of a wall with one window to each storey.
type bay struct {
	side     int
	u, width float64 // of its middle, on the side's face
	ground   float64 // the highest along it
}

// Existing models a building that is retained: walls on its outline down to the ground, windows, a door towards
// the gate, and a roof. A ticket office has a counter and a sign too.
func Existing(b *kit.Builder, own site.ExistingBuilding) *mesh.Node {
	origin := geom.Bounds(own.Outline...).Centre().At(own.Floor)
	h := &house{Model: b.NewModel(), builder: b, origin: origin, plan: own.Outline.Moved(geom.Motion{Shift: origin.Plan().Scale(-1)})}
	h.bottom = min(b.Terrain.LowestAlong(own.Outline...)-own.Floor, 0) - 2*kit.Footing
	h.wall = h.In(h.Plaster)
	if style := b.Theme.Built.Style; style == theme.Chalet || style == theme.Tiki {
		h.wall = h.In(h.Planks)
	}
	h.roof(own.Height)
	bays, openings := h.bays(), map[int][]parts.Opening{}
	fronts := h.nearestTheGate(bays, own.TicketOffice)
	for i, bay := range bays {
		switch rank := slices.Index(fronts, i); {
		case own.TicketOffice && rank == 0:
			openings[bay.side] = append(openings[bay.side], h.counter(bay)...)
		case own.TicketOffice && rank == 1 || !own.TicketOffice && rank == 0:
			openings[bay.side] = append(openings[bay.side], h.doorway(bay)...)
		default:
			h.plinth(bay, bay.u-bay.width/2, bay.u+bay.width/2)
			openings[bay.side] = append(openings[bay.side], h.windows(bay, bay.ground+2*plinthHeight)...)
		}
	}
	parts.Tower{Plan: h.plan, Bottom: h.bottom, Top: h.eaves}.Draw(h.wall, openings)
	node := h.Node(own.ID, origin, 0)
	node.Mesh.Weld()
	b.LaySnow(node.Mesh, 0)
	return node
}

// roof draws the roof up to a height, and sets the level of the eaves.
func (h *house) roof(height float64) {
	const thickness, flattest = 0.14, 0.5 // m; m of rise, under which a roof is flat
	room := height - max(lowestEaves+thickness, min(storeyHeight, 0.7*height), height/2)
	eaves := parts.Grown(h.plan, site.BuildingEaves)
	// The eaves of a sharp corner would stand far out.
	spiky := slices.ContainsFunc(eaves, func(p geom.Vec2) bool { return !(math.Abs(h.plan.Dist(p)-site.BuildingEaves) < site.BuildingEaves) })
	if h.builder.Theme.Built.Style == theme.Pueblo || room < flattest || spiky {
		h.parapet(height)
		return
	}
	hips := parts.HipRoofOn(eaves, 2*room/roofPitch) // a wide roof is flatter, to half the usual pitch
	h.eaves = height - min(roofPitch*hips.Run+thickness, room)
	roof := parts.RoofOf(h.Model)
	roof.Thickness = thickness
	roof.OnPlan(hips, h.eaves, height-h.eaves)
}

// parapet draws a flat roof inside a coping.
func (h *house) parapet(height float64) {
	const coping, proud, thickness = 0.1, 0.06, 0.25 // m
	h.eaves = height - coping
	deck := height - min(parapetHeight, coping+(height-site.LowestBuilding)/2)
	parts.Slab(h.In(h.Slate), h.plan, deck, true)
	for side := range h.plan {
		f, half := h.face(side), h.plan.Edge(side).A.Dist(h.plan.Edge(side).B)/2
		lift := 0.004 * float64(side%3) // so that two which overlap at a corner share no face
		f.Wall(h.In(h.Stone), parts.Rect(-half-proud/2, half+proud/2, h.eaves-lift, height-lift), -thickness, proud)
		f.Wall(h.wall, parts.Rect(proud-half, half-proud, deck-coping, h.eaves), proud-thickness, -proud)
	}
}

func (h *house) face(side int) parts.Face { return parts.Tower{Plan: h.plan}.Face(side) }

// bays divides every wall evenly.
func (h *house) bays() (all []bay) {
	const stride = 0.25 // m
	perimeter := site.Run(append(slices.Clone(h.plan), h.plan[0])).Length()
	usual := max(site.BayWidth, perimeter*math.Ceil(h.eaves/storeyHeight)/mostWindows)
	for side := range h.plan {
		f, length := h.face(side), h.plan.Edge(side).A.Dist(h.plan.Edge(side).B)
		count := max(math.Round(length/usual), 1)
		for i := range int(count) {
			b := bay{side: side, u: length * ((float64(i)+0.5)/count - 0.5), width: length / count, ground: math.Inf(-1)}
			for along := 0.0; along < b.width+stride; along += stride {
				b.ground = max(b.ground, h.groundAt(f.At(b.u-b.width/2+min(along, b.width), 0, 0).Plan()))
			}
			all = append(all, b)
		}
	}
	return all
}

func (h *house) groundAt(p geom.Vec2) float64 {
	return h.builder.Terrain.HeightAt(p.Add(h.origin.Plan())) - h.origin.Y
}

// nearestTheGate ranks the bays that are wide enough for a door, by how well they face the forecourt.
// In a ticket office the first is that to which the path leads.
func (h *house) nearestTheGate(bays []bay, office bool) (ranked []int) {
	const before, outside = 2.0, 6.0 // m in front of a wall; m that count against one which faces off the site
	c, far := h.builder.Course, make([]float64, len(bays))
	way, led := c.Retained.WayToOffice(c.Gate)
	for i, b := range bays {
		front := h.face(b.side).At(b.u, 0, before).Add(h.origin).Plan()
		if far[i] = front.Dist(geom.Bounds(c.Gate.Forecourt...).Union(geom.Bounds(c.Gate.Position.Plan())).Centre()); !c.Site.Boundary.Contains(front) {
			far[i] += outside
		}
		if office && led {
			far[i] = h.face(b.side).At(b.u, 0, 0).Add(h.origin).Plan().Dist(way.Middle(1))
		}
		if b.width >= site.NarrowestBay && !h.plan.Contains(front.Sub(h.origin.Plan())) {
			ranked = append(ranked, i)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(far[a], far[b]) })
	return ranked
}

// plinth draws the masonry at the foot of part of a bay. It steps down a slope from bay to bay.
func (h *house) plinth(b bay, from, to float64) {
	top := plinthHeight * math.Ceil(b.ground/plinthHeight+1-0.1)
	h.face(b.side).Relief(h.In(h.Masonry), parts.Rect(from, to, h.bottom, top), -plinthProud, plinthProud)
}

// windows draws those of a bay that are over a level, cut short if need be, and returns their openings.
func (h *house) windows(b bay, over float64) (openings []parts.Opening) {
	const width, sill, head, lintel, shortest = 1.05, 0.95, 2.15, 0.22, 0.55 // m
	if b.width < site.NarrowestBay {
		return nil
	}
	f, white := h.face(b.side), h.In(h.Ivory)
	for floor := storeyHeight * math.Ceil((over+shortest-head)/storeyHeight); max(floor+sill, over)+shortest+lintel <= h.eaves; floor += storeyHeight {
		o := parts.Opening{U: b.u, Width: min(width, b.width/2), Sill: max(floor+sill, over), Spring: min(floor+head, h.eaves-lintel)}
		f.Recess(h.wall, h.In(h.Glass), o, houseReveal)
		f.GlazingBars(white, o, houseReveal, 1)
		f.Surround(white, o, 0.07, 0.025)
		f.Sill(h.In(h.Stone), o, 0.12, 0.09)
		openings = append(openings, o)
	}
	return openings
}

// doorway draws a door with a step at the level of its own ground, and the windows over it.
func (h *house) doorway(b bay) []parts.Opening {
	const width, height, frame, tread = 0.95, 2.05, 0.1, 0.32 // m
	f := h.face(b.side)
	sill := 0.08 + max(h.groundAt(f.At(b.u-width/2, 0, 0).Plan()), h.groundAt(f.At(b.u+width/2, 0, 0).Plan()))
	o := parts.Opening{U: b.u, Width: width, Sill: sill, Spring: min(sill+height, h.eaves-1.5*frame)}
	f.Door(h.wall, h.Coloured(h.Boards, h.builder.Theme.Built.Accent), h.In(h.Metal), o, houseReveal)
	f.Surround(h.In(h.Ivory), o, frame, 0.06)
	f.Relief(h.In(h.Stone), parts.Rect(b.u-width/2-2*frame, b.u+width/2+2*frame, h.bottom, sill+0.01), -houseReveal/2, tread)
	h.plinth(b, b.u-b.width/2, b.u-width/2-frame/2)
	h.plinth(b, b.u+width/2+frame/2, b.u+b.width/2)
	return append(h.windows(b, o.Spring+4*frame), o)
}

// counter draws the hatch at which tickets are sold and putters lent, under a sign, and the windows over it.
func (h *house) counter(b bay) []parts.Opening {
	const widest, sign = 1.8, 0.36 // m
	f := h.face(b.side).Moved(b.u, 0)
	floor := min(h.groundAt(f.Middle), h.eaves-hatchTop-sign-0.12)
	width, heading := min(widest, b.width-0.5), shape.Heading(f.Out)
	o := parts.Opening{Width: width, Sill: floor + counterHeight, Spring: floor + hatchTop}
	f.Recess(h.wall, h.wall, o, hatchDepth)
	f.Surround(h.In(h.Ivory), o, 0.08, 0.04)
	stall := h.builder.NewModel()
	parts.Beam(stall.In(h.Timber), shape.At(-width/2-0.1, counterHeight, -0.03), shape.At(width/2+0.1, counterHeight, -0.03), geom.Vec3{Y: 1}, 0.52, 0.05)
	drawStock(stall, width, -hatchDepth, 0)
	shape.Block(stall.In(h.Board), 0, 0.03, width+0.16, 0.08, hatchTop+0.1, hatchTop+0.1+sign)
	letters := h.builder.BoardLettering("office_letters", "Tickets", 64, gateShine)
	letters.Write(stall.With(letters.Material), "Tickets", shape.At(0, hatchTop+0.1+sign/2, 0.073), width-0.1, 0.75*sign)
	h.Add(stall.Mesh("counter"), f.Middle.At(floor), heading, 1)
	h.plinth(b, b.u-b.width/2, b.u+b.width/2)
	o.U = b.u
	return append(h.windows(b, o.Spring+2*sign), o)
}
