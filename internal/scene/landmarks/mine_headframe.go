package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/holeshape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

const (
	mineDeck     = 3.5   // m over the floor, the boards that the headframe stands on
	mineShaft    = -0.4  // m along Z, the middle of the headframe
	sheaveRadius = 0.62  // m
	mineCable    = 0.014 // m, its radius
)

// headframe draws the tower over the shaft, with its back stays, its sheave and its winch, on a deck.
func (d diggings) headframe() {
	const leg, half, top = 0.13, 0.62, 0.27 // m: a leg's side, and half the tower's depth at its foot and head
	hub := d.at(0.5, d.Height-sheaveRadius, mineShaft)
	bearers := hub.Y - 0.13
	d.deck(half + 0.14)
	feet := shape.LevelRect(shape.At(0, mineDeck-0.03, mineShaft), 2*half, 2*half)
	heads := shape.LevelRect(shape.At(0, bearers, mineShaft), 0.8, 2*top)
	// The highest girts pass under the sheave.
	highest := 1 - (sheaveRadius+0.02)/(bearers-mineDeck)
	parts.Trestle(d.timber, feet, heads, leg, 0.08, (0.08+highest)/2, highest)
	for _, way := range []float64{-1, 1} {
		z := mineShaft + way*top
		parts.Beam(d.timber, d.at(-0.62, bearers, z), d.at(0.82, bearers, z), geom.Vec3{Y: 1}, leg+0.05, leg)
		parts.Beam(d.timber, d.at(1.72, mineDeck-0.03, mineShaft+way*half), d.at(0.62, bearers, z), geom.Vec3{Z: 1}, 0.11, 0.11)
		shape.Block(d.iron, hub.X, z, 0.22, 0.11, bearers, hub.Y+0.07)
	}
	d.sheave(hub, top+0.09)
	d.kibble(hub.Add(d.at(0.05-sheaveRadius, 0, 0)))
	drum := d.at(1.38, mineDeck+0.3, mineShaft)
	d.winch(drum)
	tangent := d.at(drum.Y-hub.Y, -math.Abs(drum.X-hub.X), 0).Unit().Scale(-1)
	parts.Rope(d.iron, hub.Add(tangent.Scale(sheaveRadius-0.05)), drum.Add(tangent.Scale(0.15)), 0, mineCable)
}

// deck draws boards on two bearers, with posts down to the rock, and the collar of the shaft.
func (d diggings) deck(half float64) {
	const from, to = -0.8, 1.9 // m along X
	d.In(d.Planks).Box(d.at(from, mineDeck-0.05, mineShaft-half), d.at(to, mineDeck, mineShaft+half))
	for _, way := range []float64{-1, 1} {
		z, y := mineShaft+way*(half-0.14), mineDeck-0.11
		parts.Beam(d.timber, d.at(from-0.08, y, z), d.at(to+0.08, y, z), geom.Vec3{Y: 1}, 0.14, 0.14)
		for _, x := range []float64{-0.6, 0.6} {
			parts.Strut(d.timber, d.at(x, aditCap+0.2, z), d.at(x, y, z), geom.Vec3{Z: 1}, 0.11, 0.11)
		}
		parts.Beam(d.timber, d.at(1.1, 2.2, z), d.at(to-0.18, y, z), geom.Vec3{Z: 1}, 0.1, 0.1)
	}
	collar := parts.Oblong(d.at(-0.07, 0, mineShaft).Plan(), 0.6, 0.6)
	parts.Moulding(d.timber, collar, shape.Ring(0.07, mineDeck-0.01), shape.Ring(0.07, mineDeck+0.12), shape.Ring(0, mineDeck+0.12), shape.Ring(0, mineDeck))
	d.In(d.Dark).Polygon(shape.Flat(parts.Grown(collar, 0.01), mineDeck+0.02)...)
}

// sheave attaches the grooved wheel, on an axle that reaches some way each side.
func (d diggings) sheave(hub geom.Vec3, axle float64) {
	const sides = 16
	wheel := d.scene.NewModel()
	paint, iron := wheel.In(wheel.Accent), wheel.In(wheel.Metal)
	for _, z := range []float64{-0.034, 0.034} {
		parts.Rim(paint, geom.Vec3{Z: z}, sheaveRadius-0.1, sheaveRadius, 0.03, sides)
	}
	parts.Rim(iron, geom.Vec3{}, sheaveRadius-0.115, sheaveRadius-0.055, 0.05, sides)
	spokes := pick(d.building, 6, 8)
	for i := range spokes {
		parts.Strut(paint, geom.Vec3{}, parts.Spoke(2*math.Pi*float64(i)/float64(spokes)).Scale(sheaveRadius-0.09), geom.Vec3{Z: 1}, 0.045, 0.03)
	}
	parts.Log(iron, iron, geom.Vec3{Z: -0.07}, geom.Vec3{Z: 0.07}, 0.1, 8)
	parts.Log(iron, iron, geom.Vec3{Z: -axle}, geom.Vec3{Z: axle}, 0.035, 6)
	_, track := holeshape.Track(hole.Movement{Kind: hole.Turn, Period: obstacle.Loop / 4, Pivot: hub, Axis: geom.Vec3{Z: d.mirror}})
	d.attach("sheave", wheel, hub, track)
}

// kibble runs the cable down the shaft from a point of the sheave, and leaves a spare ore bucket on the deck.
func (d diggings) kibble(from geom.Vec3) {
	parts.Rope(d.iron, from, from.Plan().At(mineDeck), 0, mineCable)
	parts.Barrel(d.boards, d.iron, d.at(0.92, mineDeck-0.005, mineShaft+0.5), 0.42)
}

// winch draws a drum of cable between two cheeks.
func (d diggings) winch(drum geom.Vec3) {
	along := func(z float64) geom.Vec3 { return drum.Add(geom.Vec3{Z: z}) }
	parts.Log(d.iron, d.iron, along(-0.3), along(0.3), 0.16, 8)
	for _, way := range []float64{-1, 1} {
		parts.Log(d.In(d.Accent), d.In(d.Accent), along(way*0.2), along(way*0.24), 0.25, 10)
		cheek := parts.Figure(-0.28, mineDeck-0.01, 0.28, mineDeck-0.01, 0.09, drum.Y+0.19, -0.09, drum.Y+0.19).Moved(drum.X, 0, 1)
		parts.Facing(0, drum.Z+way*0.3).Wall(d.timber, cheek, -0.035, 0.035)
	}
}
