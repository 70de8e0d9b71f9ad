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

func init() { register("mine", drawMine) }

const (
	pitProp = 0.18                                    // m, the side of the adit's timbers
	aditCap = landmark.PassageHeight + 0.02 + pitProp // m, the top of those across its roof
	// An adit that is not played through has a floor of rock, and ends in the dark.
	aditFloor, aditEnd = 0.02, -0.3 // m high, and along Z
)

// A diggings is a mine while it is being modelled.
type diggings struct {
	crag
	timber, boards, iron mesh.Pen
}

// drawMine draws a timbered adit through an outcrop, with a headframe on top, a tramway out of a low drift
// on one side, and spoil on the other.
func drawMine(m *building) {
	d := diggings{newCrag(m), m.In(m.Timber).Shaded(0.8), m.In(m.Timber), m.In(m.Metal)}
	d.rock.Coarsen(0.8)
	d.tramway()
	d.outcrop()
	d.adit()
	d.headframe()
	d.spoil()
	d.overgrow(3, func(p geom.Vec3) bool { return p.X > -1.3 || p.Z > 0 }, theme.Tuft)
	if !m.Through {
		d.store()
	}
	d.rock.Draw(&m.Builder)
}

func (d diggings) outcrop() {
	const inner = 0.95 // m from the middle to the walls of the adit
	if d.Through {
		d.pave(d.grit(), d.outline(-1.25, -1.2, -1.25, 1.2, -0.9, 1.47, 0.9, 1.47, 1.25, 1.2, 1.25, -1.2, 0.9, -1.47, -0.9, -1.47))
	} else {
		d.rock.Ledge(d.outline(-1.1, -0.6, -1.15, 1.2, -0.7, 1.49, 0.6, 1.49, 1.15, 1.3, 1.1, -0.6), d.footing(), aditFloor, 0)
		d.rock.KeepClear(d.room(-inner, inner, aditFloor+0.01, aditCap, aditEnd-0.1, d.face))
		d.rock.Rise(d.section(0, -1.4, 1.4, 0.4-d.face, -0.45), d.section(2.9, -1.3, 1.3, 0.45-d.face, -0.45))
	}
	d.rock.Ledge(d.outline(1.3, -0.9, 1.35, 1.38, 1.55, 1.49, 2.25, 1.49, 2.38, 1.2, 2.38, -0.5, 2.2, -0.9), d.footing(), tramBed, 0)
	d.rock.Tunnel(0, 2*inner, aditCap+0.05, -2*d.face, 2*d.face)
	// The rock leaves room for the portals' boards and lanterns, and for the deck.
	for _, way := range []float64{-1, 1} {
		d.rock.KeepClear(shape.Cuboid(shape.At(-1.35, 1.8, way*(d.face+0.3)-0.53), shape.At(1.35, d.Height, way*(d.face+0.3)+0.53)))
	}
	d.rock.KeepClear(d.room(-0.9, 2, mineDeck-0.12, d.Height, mineShaft-0.8, mineShaft+0.8))
	d.rock.Rise(d.section(0, 1.3, d.side, -d.face, -0.3), d.section(2.1, 1.2, d.side-0.15, 0.15-d.face, -0.35))
	d.rock.Span(d.section(1.47, 1.2, d.side-0.03, -0.9, 0), d.section(2.3, 1.1, 2, -0.9, -0.1))
	d.rock.KeepClear(d.room(1.55, 2.3, tramBed+0.02, 1.45, -0.2, d.face+1))
	d.wall(d.between(3.7, 4.5), -inner, -2.3, 0.1-d.face, 0.3)
	d.wall(d.between(3.2, 3.6), -inner, -1.85, -0.4, d.face-0.15)
	d.knoll(d.between(1.4, 2.3), -d.side, -1.5, -0.9, 0.45)
	d.wall(d.between(3.1, 3.3), inner, 2.2, 0.1-d.face, -0.1)
	d.wall(3.1, inner, 1.62, -0.7, d.face-0.15)
	d.rock.Span(d.section(aditCap+0.06, -1.5, 1.55, -0.3, d.face-0.2), d.section(3.45, -1.1, 0.9, 0.3, d.face-0.45))
	d.rock.Span(d.section(aditCap+0.06, -1.5, 1.6, 0.15-d.face, 0.5), d.section(mineDeck-0.2, -1.2, 1.3, 0.3-d.face, 0.4))
	d.scatter(0.6, 0.16, 0.28, -1.35, -1.3, -2.15, -1.2, 1.35, -1.3)
}

// adit draws sets of two props and a cap along the passage, with lagging behind them, and a portal at each end.
func (d diggings) adit() {
	const lagging = 0.035 // m
	reach, prop := d.face-0.17, landmark.PassageWidth/2+pitProp/2+0.012
	back, sets := -reach, 4
	if !d.Through {
		back, sets = aditEnd, 3
		shape.Block(d.In(d.Dark), 0, back-0.06, 2*prop, 0.04, d.footing(), aditCap)
		d.rails(0, back-0.06, d.face-0.04, aditFloor)
		for i, y := range []float64{0.75, 1.2, 1.7} { // it has been boarded up
			tilt, z := d.between(0.05, 0.2)*float64(1-2*(i%2)), back+0.1+0.004*float64(i)
			parts.Beam(d.boards, shape.At(-prop, y-tilt, z), shape.At(prop, y+tilt, z), geom.Vec3{Z: 1}, 0.16, lagging)
		}
	}
	for i := range sets {
		z := back + (reach-back)*float64(i)/float64(sets-1)
		for _, way := range []float64{-1, 1} {
			parts.Beam(d.timber, shape.At(way*(prop+0.07), d.footing(), z), shape.At(way*prop, aditCap-pitProp/2, z), geom.Vec3{Z: 1}, pitProp, pitProp)
		}
		ends := prop + 0.2
		if math.Abs(z) > reach-0.01 {
			ends = prop + 0.48
			d.portal(z)
		}
		parts.Beam(d.timber, shape.At(-ends, aditCap-pitProp/2, z), shape.At(ends, aditCap-pitProp/2, z), geom.Vec3{Z: 1}, pitProp, pitProp+0.04)
	}
	for _, x := range []float64{-0.75, -0.45, -0.15, 0.15, 0.45, 0.75} {
		y := aditCap + lagging/2 - d.between(0.002, 0.008)
		parts.Beam(d.boards.Shaded(d.between(0.7, 1)), shape.At(x, y, back-d.between(0.11, 0.16)), shape.At(x, y, reach+d.between(0.12, 0.3)), geom.Vec3{Y: 1}, 0.26, lagging)
	}
	for _, way := range []float64{-1, 1} {
		for _, y := range []float64{0.45, 1.22, 1.52, 2.05} {
			x := way * (prop + 0.095)
			parts.Beam(d.boards.Shaded(d.between(0.65, 0.95)), shape.At(x, y, back), shape.At(x, y+d.between(-0.04, 0.04), reach), geom.Vec3{X: 1}, 0.2, lagging)
		}
	}
}

// portal draws what an end set has besides: iron straps, lanterns, and a board with crossed hammers.
func (d diggings) portal(z float64) {
	heading := 0.0
	if z < 0 {
		heading = math.Pi
	}
	placed := func(pen mesh.Pen) mesh.Pen { return pen.Placed(geom.Vec3{Z: z}, heading) }
	for _, way := range []float64{-1, 1} {
		shape.Block(placed(d.iron), way*0.855, 0, 0.05, pitProp+0.06, aditCap-0.42, aditCap-0.04)
		d.lantern(placed, shape.At(way*1.22, aditCap-pitProp, 0.04))
	}
	face, top := parts.Facing(0, 0.06), aditCap+0.52
	face.Wall(placed(d.In(d.Planks)), parts.Figure(-0.55, aditCap, 0.55, aditCap, 0.55, top-0.14, 0, top, -0.55, top-0.14), -0.05, 0)
	for i, way := range []float64{-1, 1} {
		out := 0.066 + 0.006*float64(i)
		foot, head := shape.At(-way*0.15, aditCap+0.08, out), shape.At(way*0.12, aditCap+0.35, out)
		across := shape.At(way*0.07, -0.07, 0)
		parts.Beam(placed(d.In(d.Ivory)), foot, head, geom.Vec3{Z: 1}, 0.03, 0.02)
		parts.Beam(placed(d.In(d.Ivory)), head.Sub(across), head.Add(across), geom.Vec3{Z: 1}, 0.07, 0.04)
	}
}

// lantern hangs an oil lamp from a hook.
func (d diggings) lantern(placed func(mesh.Pen) mesh.Pen, hook geom.Vec3) {
	const sides = 6
	ring, foot := shape.Ring, hook.Sub(geom.Vec3{Y: 0.42})
	parts.Rope(placed(d.iron), hook.Add(geom.Vec3{Y: 0.01}), foot.Add(geom.Vec3{Y: 0.28}), 0, 0.009)
	placed(d.iron).Lathe(foot, sides, ring(0, 0), ring(0.075, 0), ring(0.055, 0.05))
	placed(d.In(d.LampGlass)).Lathe(foot, sides, ring(0.055, 0.05), ring(0.075, 0.12), ring(0.055, 0.22))
	placed(d.iron).Lathe(foot, sides, ring(0.055, 0.22), ring(0.1, 0.21), ring(0, 0.31))
}

// store draws the ladder up to the deck, and a powder keg, behind a mine that no hole runs through.
func (d diggings) store() {
	const bedded = 0.03 // m
	grounded := func(x, z float64) geom.Vec3 {
		p := d.at(x, 0, z).Plan()
		return p.At(d.ground(p) - bedded)
	}
	parts.Ladder(d.boards, grounded(0.45, 0.05-d.face), d.at(0.45, mineDeck+0.5, mineShaft-0.78), geom.Vec3{X: 0.4})
	parts.Barrel(d.boards, d.iron, grounded(-0.4, 0.26-d.face), 0.62)
}

// spoil heaps broken rock against the outcrop, with lumps on it and a pick left in it.
func (d diggings) spoil() {
	const sides, repose = 10, 1.05 // a count, and the heap's slope
	height := d.between(0.8, 1)
	apex := d.at(-1.7, height, 0.78)
	apex.Y += min(d.ground(apex.Plan()), 0)
	var rim shape.Facet
	for _, out := range shape.Regular(geom.Vec2{}, 1, sides, 0) {
		p := d.at(apex.X, 0, apex.Z).Plan().Add(out.Scale(d.between(0.9, 1.05) * height / repose))
		p = geom.Vec2{X: min(max(p.X, 0.02-d.side), -1.05), Z: min(p.Z, d.face-0.02)}
		p = d.at(p.X, 0, p.Z).Plan()
		rim = append(rim, p.At(min(d.ground(p), 0.3)-0.06))
	}
	if d.mirror < 0 {
		rim = rim.Reversed()
	}
	d.rock.Heap(apex, rim)
	for i, foot := range rim {
		d.rock.Stone(foot.Lerp(apex, 0.15+0.25*float64(i%3)), d.between(0.09, 0.17), 0.8)
	}
	foot, _ := d.rock.Under(d.at(-1.9, 1.2, 1.12))
	head := foot.Add(d.at(-0.1, 0.55, 0.18))
	parts.Log(d.boards, d.boards, foot.Lerp(head, -0.3), head, 0.02, 5)
	d.iron.Tube([]geom.Vec3{head.Add(d.at(-0.24, -0.17, -0.06)), head.Add(geom.Vec3{Y: -0.02}), head.Add(d.at(0.27, -0.02, 0.03))}, 4, 0.005, 0.034, 0.005)
}
