package walkway

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/access"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/packing"
)

// An Access says how players get on, off and round a hole, in the hole's own coordinates.
type Access struct {
	Piece packing.Piece // its doors' heights are measured from Base
	Base  float64       // the height of the hole's lowest point
	// Bypasses lead round a lane that can't be walked. Only an accessible hole may have more than one.
	Bypasses []site.Walkway
	// Stranded is set if a bypass is needed but there is no way to build one.
	Stranded bool
	// Works is the ground beside the lanes that the hole's landmark, moving parts, ledges and pipes take.
	Works []geom.Polygon

	// Accessible says that the hole is to be played from a wheelchair. Fault is why it can't be, and Reach the
	// farthest that a player must then reach for the ball, in metres.
	Accessible bool
	Fault      *access.Fault
	Reach      float64

	paving          paving  // that the hole needs
	area, perimeter float64 // of the hole with its narrow bays filled in
}

// Area estimates the ground in m² within a margin of the hole.
func (a *Access) Area(margin float64) float64 {
	return a.area + a.perimeter*margin + math.Pi*margin*margin
}

// A door is a place where a walkway could meet a wall.
type door struct {
	footprint.Door
	height float64
	cost   float64
}

const (
	doorStride = 0.3 // m
	// levelWith is how near in height a door must be to count as on the level of a tee or a cup.
	levelWith = 0.25 // m
)

func (g gauge) passage() footprint.Gauge {
	if g == pathGauge { // it runs into corners, where the map reads short, and is measured exactly once it is built
		return footprint.Gauge{HalfWidth: g.width/2 - 0.05, Stub: g.stub, Clearance: g.stub - 0.07}
	}
	return footprint.Gauge{HalfWidth: g.width / 2, Stub: g.stub, Clearance: min(g.stub, g.width/2+0.16) - 0.025}
}

// Survey finds the ways on and off a hole.
func Survey(h hole.Hole) Access { return SurveyWith(h, nil) }

// SurveyWith is Survey for a hole that may have a landmark, in the same coordinates.
func SurveyWith(h hole.Hole, l *site.Landmark) Access {
	a, f := AsBuilt(h, l, nil), newFooting(h)
	ground, entrances, exits := a.findDoors(f, l)
	if len(entrances) > 0 && len(exits) > 0 && f.region[entrances[0].Part] != f.region[exits[0].Part] {
		if bypass := f.bypass(ground, a.Works, a.Base, entrances, exits); bypass != nil {
			a.KeepBypasses([]site.Walkway{*bypass})
		}
		a.Stranded = a.Bypasses == nil
	}
	a.offer(entrances, exits, usualChoice)
	return a
}

// AsBuilt returns the ground that a hole takes with the landmark and the bypasses that it has, either of which may be
// nil. It is quick, as it finds no doors and no area.
func AsBuilt(h hole.Hole, l *site.Landmark, bypasses []site.Walkway) Access {
	a := Access{Base: holeshape.Lowest(h), Works: works(site.Hole{Hole: h}, l)}
	a.Piece = packing.Piece{Outline: holeshape.Outline(h), Entry: h.Tee.Plan(), Exit: h.Cup.Plan()}
	a.KeepBypasses(bypasses)
	return a
}

// FindDoors gives the access of a hole and its landmark the usual doors, or else all that would serve.
func (a *Access) FindDoors(h hole.Hole, l *site.Landmark, all bool) {
	var entrances, exits []door
	offered := usualChoice
	if a.Accessible {
		offered = chairChoice
		if t := a.newChairSurvey(h, l).tryOpen(a.Bypasses); t.fault == nil {
			entrances, exits = t.entrances, t.exits
		}
	} else {
		_, entrances, exits = a.findDoors(newFooting(h), l)
	}
	if all {
		offered = choice{math.Inf(1), 3 * usualChoice.most}
	}
	a.offer(entrances, exits, offered)
}

// gauge returns that of the walkways that meet the hole.
func (a *Access) gauge() gauge {
	if a.Accessible {
		return routeGauge
	}
	return mainGauge
}

func (a *Access) findDoors(f *footing, l *site.Landmark) (ground *footprint.Map, entrances, exits []door) {
	ground = a.mapGround(f, l)
	doors := mainGauge.beside(f.doors(ground, mainGauge), a.Works...)
	return ground, f.serving(doors, ground, f.Tee, f.TeeTile, mainGauge), f.serving(doors, ground, f.Cup, f.CupTile, mainGauge)
}

// mapGround measures the hole's area, and returns a map of it with its works.
func (a *Access) mapGround(f *footing, l *site.Landmark) *footprint.Map {
	reach := 2*a.gauge().stub + 0.3
	ground := footprint.NewMap(f.outlines, reach)
	a.measure(ground, l)
	if len(a.Works) > 0 {
		ground = footprint.NewMap(slices.Concat(f.outlines, a.Works), reach)
	}
	return ground
}

func (a *Access) offer(entrances, exits []door, c choice) {
	if paved := outlines(a.Bypasses); paved != nil {
		entrances, exits = a.gauge().beside(entrances, paved...), a.gauge().beside(exits, paved...)
	}
	a.Piece.Entrances, a.Piece.Exits = c.offered(entrances, a.Base), c.offered(exits, a.Base)
}

// measure fits Steiner's formula for the area round a convex shape to two margins round the lanes. A
// landmark needs no gap, so it adds only its grounds.
func (a *Access) measure(lanes *footprint.Map, l *site.Landmark) {
	const near, far = 0.5, 1.0 // m
	a.area = 0
	a.perimeter = (lanes.Area(far)-lanes.Area(near))/(far-near) - math.Pi*(far+near)
	if a.area = max(lanes.Area(near)-a.Area(near), 0); l != nil {
		for _, part := range l.Grounds() {
			a.area += math.Abs(part.Area())
		}
	}
}

func works(h site.Hole, l *site.Landmark) []geom.Polygon {
	if l == nil {
		return h.Outworks()
	}
	if l.Through {
		h = h.WithoutStandIns()
	}
	return slices.Concat(l.Grounds(), h.Outworks())
}

// KeepBypasses gives the hole the bypasses that it already has, in place of any that were found for it.
func (a *Access) KeepBypasses(ways []site.Walkway) {
	a.Bypasses, a.Stranded, a.Piece.Annex = ways, false, slices.Concat(a.Works, outlines(ways))
}

func outlines(ways []site.Walkway) (all []geom.Polygon) {
	for _, w := range ways {
		all = append(all, w.Outline())
	}
	return all
}

// doors lists the places on the hole's walls where a walkway of a gauge fits, each with the cost of
// its awkwardness.
func (f *footing) doors(ground *footprint.Map, g gauge) (doors []door) {
	const (
		overhangPrice = 2.5
		slopePrice    = 4.0 // times the wall's gradient, since the sill is level
		softPrice     = 1.2 // for a tile that one can't stand on
	)
	for _, d := range ground.Doors(g.passage(), doorStride) {
		if d.Part >= len(f.Tiles) || f.Tiles[d.Part].Neighbours[d.Side] != 0 {
			continue
		}
		t := f.Tiles[d.Part]
		w := sideOf(t, d.Side)
		cost := overhangPrice*d.Overhang + slopePrice*math.Abs(w.to-w.from)/w.A.Dist(w.B)
		if !f.firm[d.Part] {
			cost += softPrice
		}
		doors = append(doors, door{d, w.heightAt(d.At), cost})
	}
	return doors
}

// serving picks the doors that lead to a tee or a cup from outside the hole, best first. All of
// them can be walked to from the best.
func (f *footing) serving(doors []door, ground *footprint.Map, goal geom.Vec3, tileID int, g gauge) (best []door) {
	const (
		heightPrice = 2.0
		offLevel    = 2.0 // for a door that is not on the goal's level
		cutOffPrice = 1.5 // for one from which the goal can't be walked to
		fencedPrice = 1.0 // for one with a wall between it and the goal
		widest      = 2.5 // m by which a door may cost more than the best, should a bypass take that one
	)
	tile := max(slices.IndexFunc(f.Tiles, func(t hole.Tile) bool { return t.ID == tileID }), 0)
	doors = slices.Clone(doors)
	for i := range doors {
		d := &doors[i]
		off := math.Abs(d.height - goal.Y)
		if d.cost += d.At.Dist(goal.Plan()) + heightPrice*min(off, 1); off > levelWith {
			d.cost += offLevel
		}
		if f.region[d.Part] != f.region[tile] {
			d.cost += cutOffPrice
		}
	}
	byCost := func(a, b door) int { return cmp.Compare(a.cost, b.cost) }
	slices.SortStableFunc(doors, byCost)
	for _, d := range doors {
		if len(best) > 0 && d.cost > best[0].cost+widest+fencedPrice {
			break
		}
		if ground.Open(d.Door, g.passage()) {
			if f.fenced(d.At.At(d.height), goal) {
				d.cost += fencedPrice
			}
			best = append(best, d)
		}
	}
	slices.SortStableFunc(best, byCost)
	if len(best) == 0 {
		return nil
	}
	first := best[0]
	return slices.DeleteFunc(best, func(d door) bool {
		return d.cost > first.cost+widest || f.region[d.Part] != f.region[first.Part] ||
			math.Abs(d.height-goal.Y) > levelWith && math.Abs(first.height-goal.Y) <= levelWith
	})
}

// beside keeps the doors that some other ground leaves free.
func (g gauge) beside(doors []door, taken ...geom.Polygon) []door {
	clearance := g.width/2 + 0.12 // m
	return slices.DeleteFunc(slices.Clone(doors), func(d door) bool {
		return footprint.Gap(taken, []geom.Polygon{g.approach(d.At, d.Out())}, clearance) < clearance
	})
}

// approach returns the centre line by which a walkway comes to a door. That of an accessible one stops short, since
// a path may lie just across a narrow lane.
func (g gauge) approach(door, out geom.Vec2) geom.Polygon {
	const short = 0.4 // m
	if g.accessible {
		return geom.Polygon{door.Add(out.Scale(short)), door.Add(out.Scale(g.stub))}
	}
	return geom.Polygon{door, door.Add(out.Scale(g.stub))}
}

// A choice limits the doors that the packer is offered.
type choice struct {
	spread float64 // m by which a door's cost may pass the best one's
	most   int
}

var usualChoice = choice{1.3, 24}

// offered is the best of the doors, as the packer takes them.
func (c choice) offered(doors []door, base float64) (offers []packing.Door) {
	for _, d := range doors {
		if d.cost > doors[0].cost+c.spread || len(offers) == c.most {
			break
		}
		offers = append(offers, packing.Door{At: d.At, Out: d.Out(), Height: d.height - base, Cost: d.cost - doors[0].cost})
	}
	return offers
}

// DoorsOf returns the doors at the two ends of a walkway that was built before.
func DoorsOf(r site.Walkway) (first, last packing.Door) {
	c := Retrace(r)
	first.At, first.Out = c.at(0)
	last.At, last.Out = c.at(c.Length())
	first.Height, last.Height, last.Out = r.Points[0].Y, r.Points[len(r.Points)-1].Y, last.Out.Scale(-1)
	return first, last
}

// Leaves reports whether what stands beside the hole leaves a door free.
func (a *Access) Leaves(d packing.Door) bool {
	clearance := a.gauge().width / 2
	return footprint.Gap(a.Piece.Annex, []geom.Polygon{a.gauge().approach(d.At, d.Out)}, clearance) >= clearance
}
