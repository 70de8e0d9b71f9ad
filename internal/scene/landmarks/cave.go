package landmarks

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/scene/water"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func init() { register("cave", drawCave) }

// The levels of a cave, in metres over its floor.
const (
	caveBasin   = 0.2  // the water under the fall
	caveCeiling = 2.72 // the underside of its roof
	cavePool    = 3.2  // the water on its roof
	waterFilm   = 0.04 // m of water over a ledge
)

// A grotto is a cave while it is being modelled.
type grotto struct {
	crag
	water *water.Cascade
}

// drawCave draws a grotto under an overhang. A spring near the summit feeds a pool on the roof, which
// spills in a curtain round the open front and side, into a basin beside the passage.
func drawCave(m *building) {
	g := grotto{newCrag(m), water.NewCascade(m.scene, m.ID, &m.Builder)}
	g.rock.Coarsen(0.92)
	plunge := g.at(1.6, 0, 0.2).Plan()
	g.rock.Wetness = func(p geom.Vec3) float64 { return 0.8 * texture.Step(1.3, 0.6, p.Plan().Dist(plunge)) }
	g.pave(g.grit(), g.outline(-1.3, -1.2, -1.35, 0.9, -0.95, 1.42, -0.3, 1.56, 0.5, 1.52, 1.05, 1.25, 1.2, -1.2, 0.7, -1.45, -0.7, -1.45))
	g.basin()
	g.overhang()
	g.spring()
	g.shell()
	g.dripstones()
	g.scatter(1, 0.18, 0.34, -1.2, 1.35, -2.3, 1.3, -1.15, -1.35, -2.3, -1.3, 2.3, -1.35)
	g.overgrow(5, func(p geom.Vec3) bool { return p.X > 0.3 && p.Z > -0.85 }, theme.Fern, theme.Tuft)
	for _, over := range []geom.Vec3{g.at(2.2, 1.5, 1.22), g.at(2.25, 1.5, -0.62), g.at(0.55, 4.2, 1)} {
		g.rock.Plant(m.Model, over, 0.34, theme.Fern, theme.Tuft)
	}
	// Seen from behind, U runs against X.
	g.drape(math.Pi, -g.mirror*g.between(1.1, 1.5), g.Height-0.7, g.between(1, 1.6))
	g.drape(math.Pi, g.mirror*g.between(0.2, 0.9), 3.6, g.between(1.6, 2.2))
	g.drape(-g.mirror*math.Pi/2, g.between(-0.6, 0.6), 3.2, g.between(0.9, 1.4))
	g.rock.Draw(&m.Builder)
}

// shell adds the walls, the roof over the passage, and the peak behind the pool.
func (g grotto) shell() {
	g.wall(g.between(3.1, 3.5), -0.9, -g.between(2.2, 2.5), -0.1, g.face-0.05)
	g.wall(g.between(3.7, g.Height-0.5), -0.85, -2.45, 0.2-g.face, 0.4)
	g.knoll(g.between(1.3, 2.4), -g.side, -1.5, -0.5, 0.9)
	g.knoll(g.between(0.7, 1.3), -g.side, -1.6, 0.5, g.face)
	g.rock.Rise(
		g.section(0, 0.82, 2.45, 0.12-g.face, -0.55), g.section(2, 0.85, 2.25, 0.25-g.face, -0.65),
		g.section(cavePool, 0, 2.3, 0.15-g.face, -0.5), g.section(g.Height, 0.3, 1.7, 0.25-g.face, -0.65))
	g.knoll(g.between(0.8, 1.3), 1.1, 2.1, -g.face, -0.9)
	g.knoll(g.between(1.2, 2), 1.8, g.side, -1.4, -0.45)
	g.rock.Span(g.section(caveCeiling-0.1, -1.2, 1.2, -1.35, 0.1), g.section(g.between(3.9, 4.3), -0.9, 0.6, -1.4, -0.3))
	g.rock.Span(g.section(caveCeiling, -1.2, 1.15, -0.3, 1.4), g.section(g.between(3.55, 3.8), -1.1, 0.5, -0.4, 1.15))
	// Haunches round the mouths off.
	g.rock.Span(g.section(2, -1.5, -0.8, 0.4, 1.4), g.section(3, -1.4, 0.1, 0.3, 1.45))
	g.rock.Span(g.section(2, 0.8, 1.4, -1.45, -0.65), g.section(2.9, 0, 1.4, -1.45, -0.5))
	if !g.Through {
		g.rock.Rise(g.section(0, -1.3, 1.3, 0.35-g.face, -0.35), g.section(3, -1.3, 1.3, 0.5-g.face, -0.4))
		g.knoll(g.between(1.2, 1.8), -1, 0.1, -g.face, -0.7)
		g.rock.Stone(g.at(0.5, 0, -1.25), 0.4, 1)
	}
}

// basin adds the pool that the curtain lands in, with a low kerb along the passage and boulders round the rest.
func (g grotto) basin() {
	shore := g.outline(0.98, -0.8, 0.98, 1.3, 1.55, 1.36, 2.1, 1.1, 2.36, 0.55, 2.36, -0.3, 2.1, -0.8)
	g.rock.Ledge(parts.Grown(shore, 0.1), g.footing(), caveBasin-0.14, 0)
	g.water.Pool(shore, caveBasin, 0.15, g.at(1, 0, 1).Plan().Unit())
	g.bank(append(shore, shore[0]), caveBasin-0.1, func(p geom.Vec2) float64 {
		if p.Z < -0.75 {
			return 0 // the peak's foot is the bank here
		}
		return 0.24 + 0.08*texture.Step(1, 1.6, math.Abs(p.X))
	})
	for _, foot := range [][4]float64{{1.9, 2.6, -0.5, 0.7}, {1.6, 2.55, 0.5, 1.55}, {0.8, 1.9, 0.9, 1.6}} {
		if g.ground(g.at(foot[1], 0, foot[3]).Plan()) < -0.3 { // on a slope, the basin stands on a shelf
			g.rock.Rise(g.section(-0.2, foot[0], foot[1], foot[2], foot[3]), g.section(0.05, foot[0], foot[1], foot[2], foot[3]))
		}
	}
}

// bank sets stones close along a line, at a height. Their radii are about what a function gives, unless that is 0.
func (g grotto) bank(line []geom.Vec2, y float64, radius func(geom.Vec2) float64) {
	const spacing = 0.42 // m
	for i, b := range line[1:] {
		stones := math.Ceil(line[i].Dist(b) / spacing)
		for k := range int(stones) {
			p := line[i].Lerp(b, float64(k)/stones)
			if r := radius(p); r > 0 {
				g.rock.Stone(p.At(y), r*g.between(0.9, 1.2), g.between(0.45, 0.7)+0.6*float64(k%2)*g.random.Float64())
			}
		}
	}
}

// overhang adds the ledge over the basin, the pool on it, and the curtain.
func (g grotto) overhang() {
	const strands = 10
	source, from, to := g.at(1.08, cavePool, 0), g.between(-0.35, -0.1), 1.5
	var lip geom.Polygon
	for i := range strands + 1 {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/strands)
		lip = append(lip, source.Add(g.at(cos, 0, sin).Scale(0.8)).Plan())
	}
	inland := []geom.Vec2{g.at(0.7, 0, 0.7).Plan(), g.at(0.4, 0, 0.1).Plan(), g.at(0.6, 0, -0.7).Plan(), g.at(1.7, 0, -0.7).Plan()}
	shore := slices.Concat(lip, inland)
	if shore.Area() < 0 {
		slices.Reverse(shore)
	}
	g.rock.Ledge(shore, caveCeiling+0.05, cavePool-waterFilm, 0.55)
	g.water.Pool(shore, cavePool, waterFilm, g.at(1, 0, 1).Plan().Unit())
	g.water.Fall(water.Fall{Source: source.Add(geom.Vec3{Y: 0.012}), Lip: lip, Throw: 0.27, Level: caveBasin})
	g.rock.Stone(g.at(0.88, cavePool-0.02, 0.78), 0.32, 0.8)
	g.rock.Stone(g.at(0.55, cavePool, 0.5), 0.34, 0.9)
	g.rock.Stone(lip[0].At(cavePool).Add(g.at(-0.08, 0, -0.27)), 0.3, 0.9)
}

// spring adds the water that comes out of a cleft in the peak, and its short fall to the pool.
func (g grotto) spring() {
	source := g.at(g.between(0.95, 1.2), g.Height-0.62, -1.05)
	var lip []geom.Vec2
	for _, x := range []float64{-0.26, -0.13, 0, 0.13, 0.26} {
		lip = append(lip, source.Plan().Add(geom.Vec2{X: x, Z: 0.68 - x*x}))
	}
	shore := slices.Concat(geom.Polygon(lip), geom.Polygon{source.Plan().Add(geom.Vec2{X: 0.24}), source.Plan().Add(geom.Vec2{X: -0.24})})
	g.rock.Ledge(shore, source.Y-0.5, source.Y-waterFilm, 0.2)
	g.water.Pool(shore, source.Y, waterFilm, geom.Vec2{Z: 1})
	g.water.Fall(water.Fall{Source: source.Add(geom.Vec3{Y: 0.012}), Lip: lip, Throw: 0.2, Level: cavePool})
	for _, x := range []float64{-0.42, 0.42} {
		g.rock.Stone(source.Add(shape.At(x, 0, 0.36)), 0.28, 0.9)
	}
}

// dripstones hangs stalactites from the roof, short over the passage and long over the basin, and stands
// stalagmites under the longest.
func (g grotto) dripstones() {
	const eyeLevel = 1.7 // m, under all of the roof
	count := 16
	if g.coarse() {
		count = 8
	}
	for i := range count {
		over := g.at(g.between(-0.6, 1.4), eyeLevel, 1-2.1*float64(i)/float64(count))
		root, met := g.ceiling(over)
		if !met || root.Y < landmark.PassageHeight+0.2 || root.Y > cavePool-0.3 {
			continue
		}
		length := (root.Y - landmark.PassageHeight - 0.03) * g.between(0.7, 1)
		if math.Abs(root.X) > 1 {
			length = g.between(0.5, 1.1)
		}
		g.rock.Spike(root, -length, 0.06+0.07*length)
	}
	for _, p := range []geom.Vec3{g.at(1.02, 0.15, -0.4), g.at(1.22, 0.1, -0.52)} {
		g.rock.Spike(p, g.between(0.6, 1.1), 0.2)
	}
}

// ceiling returns the point of the roof over a point, if the roof is about level for some way round it.
func (g grotto) ceiling(over geom.Vec3) (at geom.Vec3, level bool) {
	const room, uneven = 0.17, 0.1 // m
	up := geom.Vec3{Y: 1}
	at, _, level = g.rock.Cast(over, up)
	for _, p := range shape.Regular(over.Plan(), room, 5, 0) {
		beside, _, met := g.rock.Cast(p.At(over.Y), up)
		level = level && met && beside.Y < at.Y+uneven
	}
	return at, level
}
