package landmarks

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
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
	w.colour = pick[theme.Colour](m, 0x9c3428, 0x2b7480, 0x2f4f7d)
	w.drawSand()
	for _, pen := range []*mesh.Pen{&w.oak, &w.wood, &w.iron, &w.rope} {
		*pen = w.turned(*pen)
	}
	w.planks, w.paint, w.gilt = w.turned(m.In(m.Planks)), w.turned(m.Coloured(m.Boards, w.colour)), w.turned(m.Coloured(m.Freestone, 0xbf9340))
	w.drawPlanking()
	w.drawHold()
	w.drawCastle()
	w.drawBow()
	if !m.coarse() {
		w.drawGuns()
	}
	w.drawMainmast()
	w.drawAnchor()
}

// turned returns a pen that draws with the bow towards +X, whichever way it points in the model.
func (w wreck) turned(pen mesh.Pen) mesh.Pen { return pen.Placed(geom.Vec3{}, w.heading) }

// lee returns the side that the ship leans to.
func (w wreck) lee() float64 { return math.Copysign(1, w.heel) }

func (w wreck) drawPlanking() {
	const weedy, lowerWale, upperWale = 3, 6, 9 // strakes
	weathered := pick(w.building, [3]float32{0.85, 0.85, 0.85}, [3]float32{0.55, 0.62, 0.7}, [3]float32{0.7, 0.88, 1})
	for _, side := range []float64{-1, 1} {
		for strake := range hullStrakes {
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
		parts.Strut(w.oak, w.at(u, hullDeck-0.04, -1, -0.06), w.at(u, hullDeck-0.04, 1, -0.06), geom.Vec3{X: 1}, 0.16, 0.14)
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
	parts.Barrel(w.wood, w.iron, shape.At(-1.28, 0.1, middle+0.3), 0.8)
	if !w.coarse() {
		parts.Crate(w.planks, w.oak, shape.At(-1.26, 0.1, middle-0.32), 0.52, 0.2)
	}
}

// drawCastle draws the cabin at the stern, with its windows, its lantern and the rudder.
func (w wreck) drawCastle() {
	const strakes = 3
	top := float64(hullStrakes+strakes) / hullStrakes
	var rail []geom.Vec3
	for _, side := range []float64{-1, 1} {
		for i := range strakes {
			w.drawStrake([]mesh.Pen{w.oak, w.paint, w.paint}[i], hullStrakes+i, side, 0, w.stations(-1, hullCastle))
		}
		w.drawRail(side, top, -1, hullCastle)
		parts.Beam(w.oak, w.at(hullCastle, hullDeck, side, -0.03), w.at(hullCastle, top, side, 0), geom.Vec3{X: 1}, 0.14, 0.1)
		for _, u := range []float64{-0.88, -0.72} {
			w.drawLight(w.at(u-0.045*side, 1.08, side, 0.03), w.at(u+0.045*side, 1.08, side, 0.03), w.at(u, 1.18, side, 0.03).Sub(w.at(u, 1.08, side, 0.03)))
		}
		rail = append(rail, w.at(hullCastle-0.03, hullPoop, side, -0.12), w.at(-0.76, hullPoop, side, -0.12), w.at(-0.97, hullPoop, side, -0.12))
		slices.Reverse(rail[len(rail)-3*int(side+1)/2:])
		var quarter []geom.Vec3
		for i := range 7 {
			quarter = append(quarter, w.at(-1, top*float64(i)/6, side, -0.01))
		}
		w.oak.Tube(quarter, 4, 0.1)
	}
	parts.Railing(w.wood, rail, 0.5)
	w.drawDeck(w.planks, hullPoop, -0.99, hullCastle+0.03)
	stern, front := func(float64) float64 { return -0.995 }, func(float64) float64 { return hullCastle }
	w.drawBulkhead(w.planks.Shaded(0.7), -1, 0, hullDeck, stern)
	w.drawBulkhead(w.paint, -1, hullDeck, top, stern)
	w.drawBulkhead(w.paint, 1, hullPoop, top, func(float64) float64 { return -0.985 })
	w.drawBulkhead(w.paint, 1, hullDeck, hullPoop, front)
	for _, v := range []float64{hullDeck, top} {
		w.gilt.Tube([]geom.Vec3{w.at(-1, v, -1, 0), w.at(-1, v, 1, 0)}, 4, 0.065)
	}
	for _, across := range []float64{-0.56, 0, 0.56} {
		w.drawLight(w.at(-1, 0.96, across-0.2, 0), w.at(-1, 0.96, across+0.2, 0), w.at(-1, 1.13, 0, 0).Sub(w.at(-1, 0.96, 0, 0)))
	}
	for _, across := range []float64{-0.45, 0.45} {
		u := hullCastle + 0.005
		w.drawLight(w.at(u, 1.02, across+0.17, 0), w.at(u, 1.02, across-0.17, 0), w.at(u, 1.15, 0, 0).Sub(w.at(u, 1.02, 0, 0)))
	}
	w.drawRudder()
	w.drawLantern(w.at(-1, top, 0, 0))
	step := w.at(-0.72, hullPoop, 0, 0)
	w.drawBrokenSpar(step.Sub(w.up(0.03)), step.Add(w.up(w.between(0.8, 1.4))), 0.1, 0.085)
}

// drawLight draws a window of four panes in a gilt frame, from the ends of its sill, left first, and the way to its head.
func (w wreck) drawLight(left, right, rise geom.Vec3) {
	const proud, bar = 0.035, 0.07 // m; of the window's size
	across := right.Sub(left)
	out := across.Cross(rise).Unit()
	rect := func(u0, u1, v0, v1, depth float64) shape.Facet {
		at := func(u, v float64) geom.Vec3 {
			return left.Add(across.Scale(u)).Add(rise.Scale(v)).Add(out.Scale(depth))
		}
		return shape.Facet{at(u0, v0), at(u1, v0), at(u1, v1), at(u0, v1)}
	}
	parts.Plank(w.gilt, rise, 3*proud, rect(-bar, 1+bar, -bar, 1+bar, proud)...)
	for _, u := range []float64{bar, 0.5 + bar/2} {
		for _, v := range []float64{bar / 2, 0.5 + bar/2} {
			w.turned(w.In(w.Glass)).Polygon(rect(u, u+0.5-1.5*bar, v, v+0.5-bar, proud+0.004)...)
		}
	}
}

func (w wreck) drawRudder() {
	heel, head, aft := w.at(-1, 0.02, 0, 0), w.at(-1, 0.8, 0, 0), geom.Vec3{X: -1}
	aside := w.up(1).Cross(aft).Scale(0.04)
	blade := shape.Facet{heel, head, head.Add(aft.Scale(0.16)), heel.Lerp(head, 0.35).Add(aft.Scale(0.48)), heel.Add(aft.Scale(0.55))}
	for i := range blade {
		blade[i] = blade[i].Add(aside)
	}
	parts.Plank(w.planks.Shaded(0.6), head.Sub(heel), 0.08, blade...)
	for _, share := range []float64{0.25, 0.5, 0.75} {
		hinge := heel.Lerp(head, share)
		parts.Beam(w.iron, hinge.Sub(aft.Scale(0.03)), hinge.Add(aft.Scale(0.52-0.4*share)), aside, 0.06, 0.11)
	}
}

func (w wreck) drawLantern(bracket geom.Vec3) {
	foot := bracket.Add(shape.At(-0.25, 0.22, 0))
	w.iron.Tube([]geom.Vec3{bracket, bracket.Add(shape.At(-0.22, 0.04, 0)), foot}, 4, 0.025)
	w.gilt.Lathe(foot, 6, shape.Ring(0, -0.04), shape.Ring(0.11, 0.04), shape.Ring(0, 0.04))
	w.turned(w.In(w.LampGlass)).Lathe(foot, 6, shape.Ring(0.09, 0.03), shape.Ring(0.14, 0.3))
	w.gilt.Lathe(foot, 6, shape.Ring(0, 0.3), shape.Ring(0.18, 0.3), shape.Ring(0.05, 0.42), shape.Ring(0, 0.55))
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

// drawAnchor stands the anchor in the sand under the bow, on its cable.
func (w wreck) drawAnchor() {
	side := -w.lee()
	crown, ring := shape.At(2.5, 0.06, side*1.0), shape.At(2.42, 1.3, side*0.95)
	shank, across := ring.Sub(crown).Unit(), shape.At(1, 0.12, 0).Unit()
	w.iron.Tube([]geom.Vec3{crown, ring}, 5, 0.05, 0.04)
	var arms []geom.Vec3
	for i := range 7 {
		sin, cos := math.Sincos(0.4 * float64(i-3))
		arms = append(arms, crown.Add(across.Scale(0.48*sin)).Add(shank.Scale(0.55*(1-cos))))
	}
	w.iron.Tube(arms, 5, 0.03, 0.045, 0.055, 0.06, 0.055, 0.045, 0.03)
	for _, arm := range [][2]geom.Vec3{{arms[1], arms[0]}, {arms[5], arms[6]}} {
		w.iron.Tube([]geom.Vec3{arm[0].Lerp(arm[1], 0.7), arm[0].Lerp(arm[1], 1.7)}, 4, 0.1, 0.005)
	}
	stock := crown.Lerp(ring, 0.86)
	parts.Beam(w.wood, stock.Sub(across.Scale(0.36)), stock.Add(across.Scale(0.36)), shank, 0.11, 0.09)
	parts.Rim(w.iron, ring.Add(shank.Scale(0.07)), 0.06, 0.1, 0.035, 6)
	parts.Rope(w.rope, ring.Add(shank.Scale(0.15)), w.at(0.86, 0.86, side, 0), 0.06, 0.028)
}

// drawSand draws a drift round each half of the hull. Its edges go down into the ground.
func (w wreck) drawSand() {
	const rays = 16
	pen := w.In(w.Freestone).Tinted(texture.Linear(w.scene.Theme.Built.Sand).Mul(texture.RGB{1, 0.85, 0.62}))
	inner, outer := landmark.PassageWidth/2+0.01, w.Size[0]/2-0.01
	for _, towards := range []float64{-1, 1} {
		centre, radii := geom.Vec2{X: towards * (inner + outer) / 2}, geom.Vec2{X: (outer - inner) / 2, Z: w.Size[1]/2 - 0.01}
		var rings [5][]uint32
		for _, d := range shape.Regular(geom.Vec2{}, 1, rays, 0) {
			// The outline is between an ellipse and its box.
			d = d.Scale(1 / math.Sqrt(math.Sqrt(d.X*d.X*d.X*d.X+d.Z*d.Z*d.Z*d.Z)))
			drift := w.between(0.7, 1.2) * (1 + 0.6*towards*d.X)
			for i, r := range []mesh.Ring{{Radius: 1, Y: w.footing()}, {Radius: 1}, {Radius: 0.82, Y: 0.03 + 0.05*drift}, {Radius: 0.5, Y: 0.17 + 0.24*drift}, {Y: 0.5}} {
				p := centre.Add(geom.Vec2{X: d.X * radii.X, Z: d.Z * radii.Z}.Scale(r.Radius))
				if i == 1 {
					r.Y = max(min(w.ground(p), 0), -0.1)
				}
				rings[i] = append(rings[i], pen.Vertex(p.At(r.Y), d.Scale(r.Radius*(1.3-r.Radius)).At(min(float64(i), 1)), mesh.UV{U: p.X, V: p.Z + r.Y}))
			}
		}
		for i, upper := range rings[1:] {
			for k := range rays {
				pen.Quad(rings[i][k], rings[i][(k+1)%rays], upper[(k+1)%rays], upper[k])
			}
		}
	}
}
