package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("wreck", drawWreck) }

// A wreck is a galleon aground, with a breach right through its hold.
type wreck struct {
	carpenter
	hull
	heading             float64 // 0 or π: which way its bow points
	planks, paint, gilt mesh.Pen
	colour              theme.Colour
}

// The distances from the middle of a wreck's breach, in metres.
const (
	wreckRib      = landmark.PassageWidth/2 + 0.19
	wreckBulkhead = 1.7
	wreckMast     = 1.35
)

func drawWreck(m *building) {
	w := wreck{carpenter: newCarpenter(m), hull: hull{heel: m.hand() * m.between(0.13, 0.17), trim: m.between(0.05, 0.08)}, heading: pick(m, 0, math.Pi)}
	w.colour = pick[theme.Colour](m, 0x9c3428, 0x2b7480, 0x3a6496)
	w.drawSand()
	w.drawReef()
	for _, pen := range []*mesh.Pen{&w.oak, &w.wood, &w.iron, &w.rope} {
		*pen = w.turned(*pen)
	}
	w.planks, w.paint, w.gilt = w.turned(m.In(m.Planks)), w.turned(m.Coloured(m.Boards, w.colour)), w.turned(m.Coloured(m.Freestone, 0xbf9340))
	w.drawPlanking()
	w.drawHold()
	w.drawCastle()
	w.drawTransom()
	w.drawBow()
	if !m.coarse() {
		w.drawGuns()
	}
	w.drawMainmast()
	w.drawAnchor()
	m.Smooth(shape.GentleBend)
}

// turned returns a pen that draws with the bow towards +X, whichever way it points in the model.
func (w wreck) turned(pen mesh.Pen) mesh.Pen { return pen.Placed(geom.Vec3{}, w.heading) }

// lee returns the side that the ship leans to.
func (w wreck) lee() float64 { return math.Copysign(1, w.heel) }

func (w wreck) drawPlanking() {
	const weedy, lowerWale, upperWale = 3, 6, 9 // strakes
	weathered := pick(w.building, [3]float32{1, 1, 1}, [3]float32{0.85, 0.95, 1}, [3]float32{0.72, 0.95, 1})
	for _, side := range []float64{-1, 1} {
		for strake := 1; strake < hullStrakes; strake++ { // the lowest is buried
			pen, proud := w.wood.Tinted(weathered).Shaded(w.between(0.7, 1)), 0.0
			switch {
			case strake <= weedy:
				pen = w.wood.Tinted([3]float32{0.3, 0.55, 0.62}).Shaded(w.between(0.7, 1))
			case strake == lowerWale || strake == upperWale:
				pen, proud = w.oak, 0.03
			case strake > upperWale:
				pen = w.paint.Shaded(w.between(0.7, 1))
			}
			for _, piece := range w.broken(strake, side) {
				w.drawStrake(pen, strake, side, proud, piece)
			}
		}
	}
	w.drawRail(-w.lee(), 1, hullCastle, 1)
	w.drawRail(w.lee(), 1, 0.36, 1)
	w.drawDeck(w.planks, hullDeck, -0.99, 0.99)
}

// broken returns the stations of each piece of a strake. The breach is widest half way up, and on the lee
// side it goes right up through the rail. Each plank ends in a splinter.
func (w wreck) broken(strake int, side float64) [][][2]float64 {
	v := float64(strake) / hullStrakes
	if strake == hullStrakes-1 && side != w.lee() {
		return [][][2]float64{w.stations(-1, 1)}
	}
	end := func(towards float64) [2]float64 {
		x := wreckRib + 0.1 + w.between(0, 0.42)*math.Sin(v*math.Pi/0.9)
		if w.at(0, v, side, 0.06).Y > landmark.PassageHeight+0.12 {
			x = w.between(0.55, 0.8)
			if side != w.lee() {
				x = w.between(0.3, 0.5) + 4*(hullDeck-0.05-v)
			}
		}
		splinter := w.between(-0.14, 0.14)
		return [2]float64{w.along(towards*(x+splinter), v), w.along(towards*(x-splinter), v+1.0/hullStrakes)}
	}
	aft, fore := end(-1), end(1)
	stern, bow := w.stations(-1, min(aft[0], aft[1])), w.stations(max(fore[0], fore[1]), 1)
	stern[len(stern)-1], bow[0] = aft, fore
	return [][][2]float64{stern, bow}
}

// drawRail caps the planking at a level, between two values of u.
func (w wreck) drawRail(side, v, from, to float64) {
	var path []geom.Vec3
	for _, u := range w.stations(from, to) {
		path = append(path, w.at(u[0], v, side, -hullPlank/2))
	}
	w.gilt.Tube(path, 4, 0.06)
}

// drawHold draws what the breach lays bare: ribs, beams, bulkheads and cargo.
func (w wreck) drawHold() {
	ribs := w.wood.Shaded(0.8)
	for _, towards := range []float64{-1, 1} {
		for _, side := range []float64{-1, 1} {
			w.drawRib(ribs, towards*wreckRib, side, 0.02, 0.98)
			w.drawRib(ribs, towards*(wreckRib+0.32), side, 0.02, 0.98)
		}
		u := w.along(towards*wreckRib, hullDeck)
		parts.Beam(w.oak, w.at(u, hullDeck-0.04, -1, -0.06), w.at(u, hullDeck-0.04, 1, -0.06), geom.Vec3{X: 1}, 0.16, 0.14)
		w.drawBulkhead(w.planks.Shaded(0.7), -towards, 0, hullDeck, func(v float64) float64 { return w.along(towards*wreckBulkhead, v) })
	}
	for _, x := range []float64{-0.5, 0, 0.5} {
		u := w.along(x, hullDeck)
		parts.Strut(ribs, w.at(u, hullDeck-0.02, -1, -0.06), w.at(u, hullDeck-0.02, 1, -0.06), geom.Vec3{X: 1}, 0.09, 0.08)
		for _, side := range []float64{-1, 1} {
			// These ribs are snapped off over the passage, and reach above the rail where that is gone.
			short := (w.at(u, hullDeck, side, 0).Y - landmark.PassageHeight - w.between(0.05, 0.14)) / w.at(u, 1, side, 0).Dist(w.at(u, 0, side, 0))
			top := 0.98
			if side == w.lee() {
				top = w.between(0.95, 1.12)
			}
			w.drawRib(ribs, x, side, hullDeck-short, top)
		}
	}
	middle := w.at(0, 0.15, 0, 0).Z
	parts.Barrel(w.wood, w.iron, shape.At(-1.28, 0.1, middle), 0.85)
}

// drawBow draws the stem, which ends in a scroll.
func (w wreck) drawBow() {
	var stem []geom.Vec3
	for i := range 9 {
		stem = append(stem, w.at(1, float64(i)/8, 0, 0))
	}
	w.oak.Tube(stem, 4, 0.14)
	var scroll []geom.Vec3
	for i := range 9 {
		turn := parts.Spoke(-2.2 + 0.95*float64(i)).Scale(0.3 - 0.028*float64(i))
		scroll = append(scroll, w.at(1, 0.86, 0, 0).Add(geom.Vec3{X: 0.25 + turn.X}).Add(w.up(turn.Y)))
	}
	w.gilt.Tube(scroll, 5, 0.08, 0.08, 0.07, 0.06, 0.05)
}

// drawGuns draws a port with a muzzle at each end of each side, between the wales.
func (w wreck) drawGuns() {
	const low, high, half = 0.6, 0.73, 0.065 // v, v and u
	for _, side := range []float64{-1, 1} {
		for _, u := range []float64{-0.72, 0.68} {
			port := shape.Facet{w.at(u-side*half, low, side, 0.045), w.at(u+side*half, low, side, 0.045), w.at(u+side*half, high, side, 0.045), w.at(u-side*half, high, side, 0.045)}
			out, middle := mesh.Normal(port), port[0].Lerp(port[2], 0.5)
			parts.Plank(w.paint, geom.Vec3{X: 1}, 0.08, port...)
			for i := range port {
				port[i] = middle.Lerp(port[i], 0.72).Add(out.Scale(0.006))
			}
			w.iron.Shaded(0.2).Polygon(port...)
			muzzle := middle.Add(out.Scale(0.12))
			w.iron.Tube([]geom.Vec3{middle, middle.Lerp(muzzle, 0.7), muzzle}, 6, 0.085, 0.07, 0.095)
			w.iron.Shaded(0.1).Tube([]geom.Vec3{middle, muzzle.Add(out.Scale(0.006))}, 6, 0.055)
		}
	}
}
