package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("keep", drawKeep) }

// The keep's sizes, in metres.
const (
	keepWidth, keepDepth = 3.2, 2.2
	keepFloor            = 15 * kit.AshlarCourse // the roofless upper floor
	keepWall             = 0.3                   // thick, over that floor
	keepPlinth           = 0.34
	keepCrenel           = 1.5 * kit.AshlarCourse
	turretRadius         = 0.52
)

// A keep is a gatehouse whose upper storey has fallen in, on the side away from its turret.
type keep struct {
	*building
	stone, trim, rough mesh.Pen
	arms               theme.Colour
	side               float64 // the sign of the turret's X
	top                float64 // of the battlements
	shoulder           float64 // the height to which the front wall is broken down
	gate               parts.Opening
	body               parts.Tower
}

func drawKeep(m *building) {
	colours := pick(m, [2]theme.Colour{0xa29f96, 0xcdc6b4}, [2]theme.Colour{0xb9a582, 0xdccba6}, [2]theme.Colour{0xa48a7c, 0xd0bca6})
	k := keep{
		building: m, stone: m.Coloured(m.Ashlar, colours[0]), trim: m.Coloured(m.Dressing, colours[1]),
		arms: pick[theme.Colour](m, 0xb3262b, 0x27509e, 0x6a2c7c), side: m.hand(),
		top:  kit.AshlarCourse * math.Floor((m.Height-1.7)/kit.AshlarCourse),
		gate: parts.Opening{Width: 1.64, Spring: 2.05, Head: pick(m, parts.PointedHead, parts.RoundHead)},
		body: parts.Tower{Plan: parts.Oblong(geom.Vec2{}, keepWidth, keepDepth), Top: keepFloor},
	}
	k.shoulder = k.top - kit.AshlarCourse*pick(m, 3.0, 4)
	k.rough = k.stone.Shaded(0.7)
	k.drawGateway()
	k.drawUpperWalls()
	k.drawTurret()
	if m.chance(0.5) {
		k.drawStump()
	} else {
		k.drawButtress(parts.Facing(-k.side*math.Pi/2, keepWidth/2).Moved(k.side*0.68, 0))
	}
	k.drawButtress(parts.Facing(k.side*math.Pi/2, keepWidth/2).Moved(k.side*0.68, 0))
	k.drawBanner(k.body.Face(frontSide), keepFloor+0.2, k.top-0.85)
	k.drawDecay()
	m.Smooth(shape.GentleBend)
}

func arrowSlit(u, sill float64) parts.Opening {
	return parts.Opening{U: u, Width: 0.09, Sill: sill, Spring: sill + 0.55}
}

// drawGateway draws the lower storey, with its vaulted passage.
func (k keep) drawGateway() {
	parts.Foundation(k.rough, parts.Grown(k.body.Plan, 0.1), k.footing(), keepPlinth, plinthGap)
	k.pavePassage(k.rough.Span(1.1), keepDepth/2+0.08)
	slit := arrowSlit(0, 1.7)
	k.body.Draw(k.stone, map[int][]parts.Opening{frontSide: {k.gate}, backSide: {k.gate}, rightSide: {slit}, leftSide: {slit}})
	k.body.Face(frontSide).Tunnel(k.stone, k.body.Face(backSide), k.gate)
	arch := k.gate
	arch.Sill = keepPlinth - 0.04
	for _, side := range []int{frontSide, backSide} {
		if side == backSide && k.coarse() {
			k.body.Face(side).Surround(k.trim, arch, 0.24, 0.05)
		} else {
			k.body.Face(side).Voussoirs(k.trim, arch, 0.24, -0.2, 0.05)
		}
		k.drawSlit(k.body.Face(side+1), slit)
	}
	for _, wall := range passageWalls(k.gate.Width) {
		wall.Relief(k.trim, parts.Rect(0.2-keepDepth/2, keepDepth/2-0.2, 1.93, 2.03), 0, 0.04)
		if k.Through {
			k.drawShield(wall, 1.3, 0.55)
		}
	}
	parts.Cornice(k.trim, k.body.Plan, shape.Ring(0, keepFloor-0.08), shape.Ring(0.07, keepFloor-0.02), shape.Ring(0.07, keepFloor+0.03), shape.Ring(-0.02, keepFloor+0.1))
	k.drawPortcullis(k.body.Face(frontSide).Moved(0, -0.3))
	if !k.Through {
		k.shutPassage(k.gate, keepDepth/2+0.1, k.trim.Shaded(0.7), gates(k.Coloured(k.Boards, 0x7a5636), k.In(k.Metal)))
	}
}

func (k keep) drawSlit(f parts.Face, slit parts.Opening) {
	f.Recess(k.stone, k.In(k.Glass), slit, 0.1)
	f.Surround(k.trim, slit, 0.06, 0.025)
}

// drawPortcullis draws the part of a raised grating that shows under the vault.
func (k keep) drawPortcullis(f parts.Face) {
	const bars, pitch, half, spike = 7, 0.21, 0.022, 0.12
	iron, points := k.Coloured(k.Freestone, 0x4a4038), landmark.PassageHeight+0.01
	for i := range bars {
		f.Wall(iron, parts.Symmetrical(0, points, half, points+spike, half, keepFloor-0.2).Moved(pitch*float64(i-bars/2), 0, 1), -half, half)
	}
	for y := points + 1.6*spike; y < k.gate.Crown(); y += pitch {
		f.Wall(iron, parts.Rect(-k.gate.Width/2, k.gate.Width/2, y-half, y+half), 0, 1.6*half)
	}
}

// drawUpperWalls draws four thick walls, whose tops fall from the battlements to a breach at the far back corner.
func (k keep) drawUpperWalls() {
	const long, short = keepWidth / 2, keepDepth/2 - keepWall
	breach := keepFloor + kit.AshlarCourse*pick(k.building, 1.0, 2)
	near, far := rightSide, leftSide
	if k.side < 0 {
		near, far = far, near
	}
	window := parts.Opening{Width: 0.4, Sill: keepFloor + 0.35, Spring: k.top - 1.15, Head: k.gate.Head}
	k.drawUpperWall(frontSide, k.side, long, -0.55, k.shoulder, arrowSlit(0.7*k.side, keepFloor+0.3))
	k.drawUpperWall(near, k.side, short, -short, k.top, window)
	window.U = -0.75 * k.side
	k.drawUpperWall(backSide, -k.side, long, 0.15, breach, window)
	k.drawUpperWall(far, k.side, short, short, breach)
	for corner, p := range k.body.Plan {
		top := k.top
		switch {
		case p.X*k.side > 0 && p.Z > 0:
			continue // it is in the turret
		case p.X*k.side < 0:
			top = breach
		}
		k.body.Quoins(k.trim, corner, keepPlinth, keepFloor-0.08)
		k.body.Quoins(k.trim, corner, keepFloor+0.05, top-0.02)
	}
}

// drawUpperWall draws a wall that reaches some way to each side of its middle. From the end that hand points
// to it has battlements as far as a U, and is then broken down to a height.
func (k keep) drawUpperWall(side int, hand, reach, whole, low float64, windows ...parts.Opening) {
	const merlonPitch, corbelPitch = 0.62, 0.3 // m
	f, edge := k.body.Face(side), parts.Outline{{U: -reach, Y: keepFloor}, {U: reach, Y: keepFloor}}
	from := parts.Point{U: whole, Y: k.top - 5*kit.AshlarCourse}
	if whole < reach {
		from.Y = k.top - 2*kit.AshlarCourse
		edge = append(edge, parts.Crenels(reach, whole, k.top, keepCrenel, int((reach-whole)/merlonPitch)+1)...)
		ledge := k.top - keepCrenel - 0.16
		f.Relief(k.trim, handed(parts.Rect(whole+0.02, reach-0.02, ledge, ledge+0.09), hand), 0, 0.1)
		for u := whole + 0.1; u < reach-0.1 && !k.coarse(); u += corbelPitch {
			f.Relief(k.trim, handed(parts.Rect(u, u+0.1, ledge-0.13, ledge), hand), 0, 0.07)
		}
	}
	if whole > -reach {
		edge = append(edge, parts.BrokenTop(k.random, from, parts.Point{U: -reach, Y: low}, kit.AshlarCourse, keepFloor+kit.AshlarCourse)...)
	}
	f.Wall(k.stone, handed(edge, hand), -keepWall, 0, windows...)
	for _, o := range windows {
		k.dress(f, k.trim, o, 0.08)
	}
}

// turret returns the shaft of a round tower at a front corner.
func (k keep) turret(side, top float64) parts.Tower {
	t := parts.Tower{Plan: parts.Polygonal(geom.Vec2{X: side * keepWidth / 2, Z: 0.89}, turretRadius, 12), Top: top}
	parts.Foundation(k.rough, parts.Grown(t.Plan, 0.07), k.footing(), keepPlinth+0.2, 0)
	return t
}

// drawTurret draws the stair turret, which ends in battlements or a conical roof, and a flag.
func (k keep) drawTurret() {
	const corbel = 0.12 // m
	roofed := k.chance(0.5)
	t := k.turret(k.side, k.Height-1.5)
	slits, outer := map[int][]parts.Opening{}, (12+3*int(k.side))%12
	for i, side := range []int{0, outer, 0, outer} {
		if slit := arrowSlit(0, 1.3+1.3*float64(i)); slit.Spring < t.Top-0.3 {
			slits[side] = append(slits[side], slit)
			k.drawSlit(t.Face(side), slit)
		}
	}
	t.Draw(k.stone, slits)
	t.StringCourse(k.trim, keepFloor-0.05, 0.14, 0.05)
	centre := shape.Mean(shape.Flat(t.Plan, t.Top))
	if roofed {
		parts.Cornice(k.trim, t.Plan, shape.Ring(0, t.Top-0.2), shape.Ring(corbel, t.Top-0.06), shape.Ring(corbel, t.Top))
		roof := parts.RoofOf(k.Model)
		roof.Cover, roof.Ridge = k.Coloured(k.Shingles, 0x56606e), k.In(k.Metal)
		roof.Turret(centre, 12, false, shape.Ring(turretRadius+0.24, roof.Thickness), shape.Ring(0.45, 0.36), shape.Ring(0, 1.1))
	} else {
		parts.Cornice(k.trim, t.Plan, shape.Ring(0, t.Top-0.2), shape.Ring(corbel+0.03, t.Top-0.04), shape.Ring(corbel+0.03, t.Top+0.03))
		parts.RoundParapet(k.stone, parts.Grown(t.Plan, corbel), 0.16, t.Top, func(side int) float64 { return t.Top + 0.3 + 0.3*float64(side%2) })
	}
	k.flagpole(k.In(k.Timber), centre, 0.03, k.Height)
	k.pennant(k.arms, centre.Plan().At(k.Height-0.14), -k.side*1.7, 0.85, 0.25)
}

// drawStump draws what is left of the turret's twin.
func (k keep) drawStump() {
	t := k.turret(-k.side, kit.AshlarCourse*pick(k.building, 8.0, 10))
	slit := arrowSlit(0, 1.1)
	t.Draw(k.stone, map[int][]parts.Opening{0: {slit}})
	k.drawSlit(t.Face(0), slit)
	k.Coloured(k.Freestone, k.scene.Theme.Rocks.Moss).Polygon(shape.Flat(parts.Grown(t.Plan, -0.1), t.Top+0.05)...)
	parts.RoundParapet(k.stone, t.Plan, 0.17, t.Top, func(side int) float64 {
		towardsWall := t.Face(side).Out.Dot(geom.Vec2{X: k.side, Z: -1}.Unit())
		return t.Top + kit.AshlarCourse*math.Round(2.6+1.6*towardsWall+k.between(-0.5, 0.5))
	})
}

// drawButtress draws a stepped pier against a face, at its middle.
func (k keep) drawButtress(f parts.Face) {
	const half = 0.19 // m
	side := f.Section()
	side.Wall(k.stone, parts.Figure(-0.02, k.footing(), 0.5, k.footing(), 0.5, 1.2, 0.28, 1.5, 0.28, 2.5, -0.02, 2.9), -half, half)
	for _, coping := range []parts.Outline{parts.Figure(0.54, 1.12, 0.54, 1.2, 0.26, 1.58, 0.26, 1.46), parts.Figure(0.32, 2.42, 0.32, 2.5, -0.01, 2.95, -0.01, 2.82)} {
		side.Wall(k.trim, coping, -half-0.025, half+0.025)
	}
}

func (k keep) drawShield(f parts.Face, y, height float64) {
	shield := parts.Symmetrical(0, -0.5, 0.28, -0.25, 0.4, 0.1, 0.4, 0.5)
	k.carve(f, k.In(k.Brass), shield.Moved(0, y, height), 0.025)
	k.carve(f, k.Coloured(k.Freestone, k.arms), shield.Moved(0, y, 0.86*height), 0.035)
	k.carve(f, k.In(k.Brass), parts.Symmetrical(0, 0.04, 0.26, -0.14, 0.3, 0.02, 0, 0.24).Moved(0, y, height), 0.045)
}

// drawBanner hangs a swallow-tailed banner with a tower on it from a rod, between two heights.
func (k keep) drawBanner(f parts.Face, bottom, top float64) {
	const half, hang = 0.3, 0.06 // m
	bottom = max(bottom, top-1.35)
	cloth, gold := k.Coloured(k.Cloth, k.arms), k.Coloured(k.Cloth, 0xe3b23c)
	f.Fill(gold, parts.Symmetrical(0, bottom+0.16, half, bottom-0.06, half, top), hang)
	f.Fill(cloth, parts.Symmetrical(0, bottom+0.21, half-0.04, bottom+0.02, half-0.04, top), hang+0.004)
	tower := parts.Symmetrical(0, -0.2, 0.12, -0.25, 0.12, -0.5, 0.4, -0.5, 0.3, 0.15, 0.42, 0.22, 0.42, 0.5, 0.24, 0.5, 0.24, 0.36, 0.1, 0.36, 0.1, 0.5)
	f.Fill(gold, tower.Moved(0, (bottom+top)/2+0.1, 0.36), hang+0.008)
	k.In(k.Metal).Tube([]geom.Vec3{f.At(-half-0.1, top, hang), f.At(half+0.1, top, hang)}, 6, 0.02)
	for _, u := range []float64{-half - 0.05, half + 0.05} {
		f.Relief(k.In(k.Metal), parts.Rect(u-0.015, u+0.015, top-0.04, top+0.01), 0, hang+0.03)
	}
}

// drawDecay grows ivy up the walls, and strews the fallen stones under the breach and on the upper floor.
func (k keep) drawDecay() {
	const green, red = 0x4a7d36, 0xb5502a
	leaf := theme.Colour(green)
	if k.scene.Theme.Season == theme.Autumn {
		leaf = red
	}
	ivy := k.creeper(leaf, 0.17)
	far, back := parts.Facing(-k.side*math.Pi/2, keepWidth/2), k.body.Face(backSide)
	ivy.Grow(far, parts.Point{U: -k.side * 0.6, Y: keepPlinth + 0.14}, parts.Point{U: -k.side * 0.5, Y: keepFloor + 0.1}, 0.75)
	ivy.Grow(back, parts.Point{U: k.side * 1.0, Y: keepFloor - 0.12}, parts.Point{U: k.side * 1.3, Y: 1.6}, 0.7)
	front := k.body.Face(frontSide)
	ivy.Grow(front, parts.Point{U: -k.side * 1.15, Y: k.shoulder - 0.08}, parts.Point{U: -k.side * 1.2, Y: 3.1}, 0.7)
	for _, fallen := range []struct{ x, z, size float64 }{{1.92, -0.95, 0.38}, {1.98, -0.62, 0.24}, {1.72, -1.28, 0.28}, {1.88, -0.12, 0.33}, {2.06, -1.32, 0.16}, {1.1, -1.33, 0.2}} {
		p := geom.Vec2{X: -k.side * fallen.x, Z: fallen.z}
		parts.Block(k.trim.Shaded(k.between(0.5, 0.8)), k.random, p.At(k.ground(p)+0.24*fallen.size), shape.At(1, 0.7, 0.68).Scale(fallen.size), 3)
	}
	k.Coloured(k.Freestone, k.scene.Theme.Rocks.Moss).Polygon(shape.Flat(parts.Grown(k.body.Plan, 0.02-keepWall), keepFloor+0.11)...)
	for i := range 3 {
		parts.Block(k.trim.Shaded(0.7), k.random, shape.At(-k.side*(0.95-0.45*float64(i)), keepFloor+0.18, k.between(-0.5, 0.4)), shape.At(0.36, 0.22, 0.24), 2)
	}
}
