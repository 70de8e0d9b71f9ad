package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A hull is the form of a ship that lies heeled along X. A place on it is given by u, from -1 at the stern
// to 1 at the stem, and by v, from 0 at the keel to 1 at the rail.
type hull struct {
	heel float64 // rad, about X
	trim float64 // rad by which the bow is up
}

const (
	hullStrakes  = 12    // from the keel to the rail
	hullDeck     = 0.885 // v of the main deck
	hullPoop     = 1.22  // v of the deck of the stern castle
	hullTaffrail = 1.25  // and of the top of its sides
	hullMizzen   = -0.72 // u of its mast
	hullCastle   = -0.5  // u of its front
	hullPlank    = 0.05  // m thick
)

// reach returns how far the hull runs along X, at a level, towards the bow or the stern.
func (hull) reach(towards, v float64) float64 {
	if towards > 0 {
		return 2.1 + 1.22*math.Sin(min(v, 1)*math.Pi/2)
	}
	return 2.55 + 0.55*v
}

// halfBreadth returns how far the planking is from the middle plane.
func (hull) halfBreadth(u, v float64) float64 {
	const beam, widest, stem = 1.04, 0.5, 0.06 // m; v; m
	across := 1 - 0.55*(v-widest)*(v-widest)
	if v < widest {
		across = math.Sqrt(1 - (1-v/widest)*(1-v/widest))
	}
	along := 1 - u*u*u*u
	if u < 0 {
		along = 1 + u*u*u*(0.25+0.5*max(1-v/hullDeck, 0))
	}
	return stem + beam*along*across
}

// place takes a point of the upright ship, from the middle of its keel, to the model.
func (h hull) place(p geom.Vec3) geom.Vec3 {
	const sunk, centred = 0.16, 1.45 // m; the height that stays over the middle of the footprint
	return h.tilt().Rotate(p.Sub(geom.Vec3{Y: centred})).Add(geom.Vec3{Y: centred - sunk})
}

func (h hull) tilt() pose.Quat {
	return pose.AxisAngle(geom.Vec3{Z: 1}, h.trim).Mul(pose.AxisAngle(geom.Vec3{X: 1}, h.heel))
}

// up returns a vector of some length along the ship's masts.
func (h hull) up(length float64) geom.Vec3 {
	return h.tilt().Rotate(geom.Vec3{Y: length})
}

// at returns a point that is some way out from the planking. side is 1 or -1 there, and 0 on the middle plane.
func (h hull) at(u, v, side, out float64) geom.Vec3 {
	sheer := 3.3 + 0.3*u*u
	return h.place(shape.At(u*h.reach(u, v), v*sheer, side*(h.halfBreadth(u, v)+out)))
}

// along returns u at some x and level.
func (h hull) along(x, v float64) float64 { return x / h.reach(x, v) }

// drawStrake draws one lapped plank, from stern to bow through some stations. Its lower edge is at the
// first u of each, and its upper edge at the second.
func (h hull) drawStrake(pen mesh.Pen, strake int, side, proud float64, stations [][2]float64) {
	const lap = 0.025 // m
	low, high := float64(strake)/hullStrakes, float64(strake+1)/hullStrakes
	var sections []shape.Facet
	for _, u := range stations {
		s := shape.Facet{h.at(u[0], low, side, proud+lap), h.at(u[0], low, side, -hullPlank), h.at(u[1], high, side, -hullPlank), h.at(u[1], high, side, proud)}
		if side < 0 {
			s = s.Reversed()
		}
		sections = append(sections, s)
	}
	shape.Sweep(pen.Shifted(mesh.UV{U: 0.31 * float64(strake), V: 0.17 * float64(strake)}), sections)
}

// stations returns the places at which planks bend between two values of u, and those two.
func (hull) stations(from, to float64) [][2]float64 {
	const shortest = 0.08
	all := [][2]float64{{from, from}}
	for _, u := range []float64{-0.78, hullCastle, 0, 0.55, 0.73, 0.88} {
		if u > from+shortest && u < to-shortest {
			all = append(all, [2]float64{u, u})
		}
	}
	return append(all, [2]float64{to, to})
}

// drawRib draws a frame inside the planking at some x, between two levels.
func (h hull) drawRib(pen mesh.Pen, x, side, from, to float64) {
	const half, depth = 0.055, 0.11 // m
	steps := int(math.Ceil((to - from) * 6))
	var sections []shape.Facet
	for i := range steps + 1 {
		v := from + (to-from)*float64(i)/float64(steps)
		aft, fore := h.along(x-half, v), h.along(x+half, v)
		s := shape.Facet{h.at(aft, v, side, -0.03), h.at(fore, v, side, -0.03), h.at(fore, v, side, -0.03-depth), h.at(aft, v, side, -0.03-depth)}
		if side < 0 {
			s = s.Reversed()
		}
		sections = append(sections, s)
	}
	shape.Sweep(pen, sections)
}

// drawBulkhead draws a wall across the ship between two levels, facing along X or against it. where gives
// its u at each level.
func (h hull) drawBulkhead(pen mesh.Pen, facing, from, to float64, where func(v float64) float64) {
	const inset = 0.9 * hullPlank // the planks run straight between stations, inside the hull's curve
	steps := int(math.Ceil((to - from) * hullStrakes))
	for i := range steps {
		low, high := from+(to-from)*float64(i)/float64(steps), from+(to-from)*float64(i+1)/float64(steps)
		pen.Polygon(h.at(where(low), low, facing, -inset), h.at(where(low), low, -facing, -inset), h.at(where(high), high, -facing, -inset), h.at(where(high), high, facing, -inset))
	}
}

// drawDeck draws a deck at a level, between two values of u.
func (h hull) drawDeck(pen mesh.Pen, v, from, to float64) {
	stations := h.stations(from, to)
	for i, next := range stations[1:] {
		aft, fore := stations[i][0], next[0]
		parts.Plank(pen, geom.Vec3{X: 1}, hullPlank, h.at(aft, v, 1, -0.02), h.at(fore, v, 1, -0.02), h.at(fore, v, -1, -0.02), h.at(aft, v, -1, -0.02))
	}
}
