package landmarks

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/obstacles"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register(landmark.Windmill, drawWindmill) }

// A windmill is a smock mill or a tower mill with eight sides. One that is played through stands on the
// ground, with a porch at each end of its passage. One that stands alone is raised on a base with a stage.
type windmill struct {
	carpenter
	body, trim, paint, roofing mesh.Pen
	lapped                     bool // the body is weatherboarded
	colour                     theme.Colour
	hub                        geom.Vec3
	curb                       float64 // the height of the ring that the cap turns on
}

const (
	millSides   = 8
	millStage   = 2.3  // m, the height of its deck
	millHubRise = 0.42 // m over the curb
)

func drawWindmill(m *building) {
	w := windmill{carpenter: newCarpenter(m), trim: m.Coloured(m.Freestone, whitePaint), roofing: m.In(m.Roof)}
	w.hub = shape.At(0, m.Height-landmark.SailRadius, m.Size[1]/2+landmark.SailStandOff)
	w.curb = w.hub.Y - millHubRise
	w.colour = pick[theme.Colour](m, 0xb23a2e, 0x2f6f5e, 0x35628f)
	w.paint = m.Coloured(m.Boards, w.colour)
	switch m.random.IntN(4) {
	case 0:
		w.body, w.lapped, w.trim = m.Coloured(m.Boards, whitePaint), true, m.Coloured(m.Freestone, w.colour)
	case 1:
		w.body, w.lapped, w.roofing = m.Coloured(m.Boards, 0x54483f), true, m.Coloured(m.Boards, whitePaint)
	case 2:
		w.body, w.lapped, w.roofing = w.paint, true, m.Coloured(m.Shingles, 0x66707a)
	default:
		w.body = m.In(m.Masonry)
		w.roofing = m.Coloured(m.Shingles, 0x5f9484)
	}
	if m.Through {
		w.drawGroundSailer()
	} else {
		w.drawStageMill()
	}
}

func (w windmill) drawGroundSailer() {
	const foot, head, plinth = 1.42, 1.02, 0.45 // m
	tower := parts.Tower{Plan: parts.Polygonal(geom.Vec2{}, foot, millSides), Bottom: plinth, Top: w.curb, Batter: (foot - head) / w.curb}
	parts.Foundation(w.In(w.Masonry), parts.Polygonal(geom.Vec2{}, 1.49, millSides), w.footing(), plinth, liningInside+liningOutside)
	w.clad(tower, plinth, liningCeiling+0.03, liningInside+0.05)
	w.clad(tower, liningCeiling+0.03, w.curb, 0)
	w.drawCornerBoards(tower, 2, 3, 6, 7)
	for _, side := range []int{2, 6} {
		w.boxWindow(tower.Face(side), parts.Opening{Width: 0.42, Sill: 1.35, Spring: 2}, w.trim)
	}
	w.drawPorches()
	w.drawFantail(w.drawCap(head))
}

// drawPorches draws one gabled gallery that runs right through the tower.
func (w windmill) drawPorches() {
	const reach, eaves, halfRoof, rise = 1.45, 2.36, 1.04, 0.4 // m
	w.linePassage(w.Coloured(w.Boards, whitePaint), reach-0.1)
	w.pavePassage(w.In(w.Planks), reach+0.02)
	door := parts.Opening{Width: landmark.PassageWidth + 0.04, Sill: w.footing(), Spring: landmark.PassageHeight + 0.02}
	half := liningOutside + 0.02
	shoulder := eaves + rise*(1-half/halfRoof) + 0.02
	for _, heading := range []float64{0, math.Pi} {
		f := parts.Facing(heading, reach)
		f.Upright = true
		f.Wall(w.paint, parts.Figure(-half, door.Sill, half, door.Sill, half, shoulder, 0, eaves+rise+0.02, -half, shoulder), -0.12, 0, door)
		f.Surround(w.Coloured(w.Freestone, whitePaint), door, 0.08, 0.035)
		f.Relief(w.In(w.Brass), parts.Figure(0, 2.47, 0.09, 2.56, 0, 2.65, -0.09, 2.56), 0, 0.02)
	}
	roof := parts.RoofOf(w.Model)
	roof.Trim = w.Coloured(w.Freestone, whitePaint)
	roof.Gable(shape.At(0, eaves, 0), 2*halfRoof, 2*reach+0.18, rise)
}

func (w windmill) drawStageMill() {
	foot, head := 1.14, w.between(0.76, 0.88)
	batter := (foot - head) / (w.curb - millStage)
	tower := parts.Tower{Plan: parts.Polygonal(geom.Vec2{}, foot+batter*millStage, millSides), Bottom: millStage, Top: w.curb, Batter: batter}
	w.drawBase()
	w.drawStage()
	w.clad(tower, millStage, w.curb, 0)
	w.drawCornerBoards(tower, 0, 1, 2, 3, 4, 5, 6, 7)
	for i, side := range []int{0, 2, 6, 4} {
		sill := w.curb - 1.05 - 0.9*float64(min(i%3, 1))
		w.boxWindow(tower.Face(side), parts.Opening{Width: 0.32, Sill: sill, Spring: sill + 0.5}, w.trim)
	}
	door := parts.Opening{Width: 0.56, Sill: millStage + 0.05, Spring: millStage + 1.45}
	w.boxDoor(tower.Face(pick(w.building, 0, 4)), door, w.trim, w.In(w.Planks))
	tail := w.drawCap(head)
	if w.chance(0.5) {
		w.drawFantail(tail)
	} else {
		w.drawTailPole(tail)
	}
	w.drawSails()
}

func (w windmill) drawBase() {
	const plinth = 0.14 // m
	stone, dressing := w.In(w.Masonry), w.Coloured(w.Dressing, 0xd8cdb4)
	base := parts.Tower{Plan: parts.Polygonal(geom.Vec2{}, 1.3, millSides), Top: millStage - 0.05, Batter: 0.07}
	door := parts.Opening{Width: 0.66, Sill: plinth + 0.03, Spring: 1.62, Head: parts.RoundHead}
	window := parts.Opening{Width: 0.36, Sill: 1.05, Spring: 1.55}
	parts.Foundation(w.Coloured(w.Ashlar, 0xb9b09c), parts.Polygonal(geom.Vec2{}, 1.49, millSides), w.footing(), plinth, 0)
	base.Draw(stone, map[int][]parts.Opening{0: {door}, 2: {window}, 4: {window}, 6: {window}})
	base.Face(0).Door(stone, w.paint, w.iron, door, 0.12)
	base.Face(0).Surround(dressing, door, 0.1, 0.03)
	for _, side := range []int{2, 4, 6} {
		w.glaze(base.Face(side), window, stone, dressing)
	}
	// A spare millstone leans on the wall.
	f := base.Face(pick(w.building, 1, 7))
	f.Batter = 0.12
	lean := f.Out.At(f.Batter).Unit()
	centre := f.At(0, plinth+0.39, 0.09)
	dressing.Shaded(0.8).Tube([]geom.Vec3{centre.Sub(lean.Scale(0.05)), centre.Add(lean.Scale(0.05))}, 12, 0.4)
	w.iron.Tube([]geom.Vec3{centre, centre.Add(lean.Scale(0.06))}, 6, 0.07)
}

// drawStage draws the gallery round the foot of the smock, which stays behind the sails.
func (w windmill) drawStage() {
	plan := parts.Polygonal(geom.Vec2{}, 1.54, millSides)
	parts.Cornice(w.In(w.Planks), plan, shape.Ring(0, millStage-0.07), shape.Ring(0, millStage))
	parts.Moulding(w.trim, plan, shape.Ring(-0.03, millStage-0.11), shape.Ring(0.015, millStage-0.11), shape.Ring(0.015, millStage-0.02), shape.Ring(-0.01, millStage-0.02))
	var posts []geom.Vec3
	rail := parts.Grown(plan, -0.06)
	for i, p := range rail {
		posts = append(posts, p.At(millStage))
		if !w.coarse() {
			posts = append(posts, p.Lerp(rail[(i+1)%millSides], 0.5).At(millStage))
		}
		parts.Strut(w.oak, p.Scale(0.78).At(millStage-0.85), p.Scale(0.97).At(millStage-0.04), p.At(0), 0.07, 0.07)
	}
	parts.Railing(w.Coloured(w.Freestone, whitePaint), append(posts, posts[0]), 0.8)
}

// clad covers a tower between two heights, but for what is within some distance of the passage's middle.
func (w windmill) clad(t parts.Tower, bottom, top, gap float64) {
	const board = 0.21 // m
	courses, lap := 1, 0.0
	if w.lapped {
		courses, lap = max(int((top-bottom)/board), 1), 0.028
	}
	rise := (top - bottom) / float64(courses)
	for i := range courses {
		y := bottom + rise*float64(i)
		under, lower, upper := shape.Flat(t.At(y), y), shape.Flat(parts.Grown(t.At(y), lap), y), shape.Flat(t.At(y+rise), y+rise)
		for k := range millSides {
			next, pen, along := (k+1)%millSides, w.body, t.Face(k).Out.Left()
			uv := func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.Plan().Dot(along), V: -p.Y} }
			if w.lapped {
				// Each board shows one plank of the texture.
				pen = pen.Shaded(w.between(0.88, 1))
				uv = func(p geom.Vec3) mesh.UV {
					return mesh.UV{U: p.Plan().Dot(along), V: kit.PlankWidth * (float64(i+k) + (y+rise-p.Y)/rise)}
				}
			}
			for _, f := range []shape.Facet{{lower[k], lower[next], upper[next], upper[k]}, {under[k], under[next], lower[next], lower[k]}} {
				if gap > 0 {
					side := math.Copysign(1, f[0].X)
					f, _ = f.Split(func(p geom.Vec2) float64 { return side*p.X - gap })
				}
				pen.Mapped(uv, f...)
			}
		}
	}
}

func (w windmill) drawCornerBoards(t parts.Tower, corners ...int) {
	if !w.lapped {
		return
	}
	for _, i := range corners {
		parts.Beam(w.trim, t.At(t.Bottom)[i].At(t.Bottom-0.02), t.At(t.Top)[i].At(t.Top), t.Plan[i].At(0), 0.09, 0.09)
	}
}

// drawSails draws the sails of a mill that stands alone, which turn counter-clockwise from the front.
func (w windmill) drawSails() {
	const thickness, radius = 0.08, landmark.SailRadius - 0.01 // m
	part, count := w.scene.NewModel(), pick(w.building, 4, 4, 4, 5)
	solids := []shape.Polyhedron{obstacles.Plate(parts.Polygonal(geom.Vec2{}, obstacle.HubShare*landmark.SailWidth, 8), 2*thickness)}
	for i := range count {
		turn := geom.Motion{Turn: math.Pi/4 + 2*math.Pi*float64(i)/float64(count)}
		solids = append(solids, obstacles.Plate(obstacle.Blade(radius, landmark.SailWidth).Moved(turn), thickness))
	}
	obstacles.Sails(part, w.scene.Theme, w.colour, solids)
	w.turn("sails", part, w.hub, geom.Vec3{Z: 1}, 2)
}
