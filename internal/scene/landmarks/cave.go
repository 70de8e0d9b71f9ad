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

// The measures of a cave, in metres.
const (
	caveBasin   = 0.2  // over its floor, of the water under the fall
	caveCeiling = 2.62 // of the underside of its roof
	cavePool    = 3.0  // of the water on the ledge over its mouth
	caveBrow    = 0.8  // from its middle to the front of that ledge
	caveCliff   = 0.1  // and to the cliff behind that
	waterFilm   = 0.04 // of water over a ledge
)

// A grotto is a cave while it is being modelled.
type grotto struct {
	crag
	water       *water.Cascade
	left, right float64 // the X of the sides of its mouth
	from, to    float64 // and of the ends of its curtain
}

// drawCave draws a dark mouth in a cliff. Water comes out of a cleft under the crest, onto a ledge, and hangs
// from that in a curtain: across all of the mouth, or across the part of it that is beside the passage.
func drawCave(m *building) {
	g := grotto{crag: newCrag(m), water: water.NewCascade(m.scene, m.ID, &m.Builder), left: -1.2, right: 1.2, from: -1.1, to: 1.1}
	if g.Through {
		g.left, g.right, g.from, g.to = -0.85, 2.05, 0.9, 2.05
	}
	g.rock.Coarsen(1.05)
	g.shade()
	g.pave(g.grit().Shaded(0.6), g.outline(-1.3, -1.2, -1.35, 0.9, -0.95, 1.42, -0.3, 1.56, 0.5, 1.52, 1.05, 1.25, 1.2, -1.2, 0.7, -1.45, -0.7, -1.45))
	g.basin()
	g.curtain()
	g.shell()
	g.cliff()
	g.dripstones()
	g.scatter(1, 0.18, 0.34, -2.3, 1.3, -1.15, -1.35, -2.3, -1.3, 2.3, -1.35)
	g.overgrow(5, func(p geom.Vec3) bool { return p.X > g.from-1 && p.X < g.to+0.3 && p.Z > -0.5 }, theme.Fern, theme.Tuft)
	// Seen from behind, U runs against X.
	g.drape(math.Pi, -g.mirror*g.between(1.1, 1.5), g.Height-0.7, g.between(1, 1.6))
	g.drape(0, -g.mirror*g.between(1.5, 1.8), 3.2, g.between(1.2, 1.8))
	g.drape(-g.mirror*math.Pi/2, g.between(-0.6, 0.2), 3.2, g.between(0.9, 1.4))
	g.rock.Draw(&m.Builder)
}

// cleft returns the middle of the sill that the water comes out over, in the description.
func (g grotto) cleft() geom.Vec3 {
	return shape.At(0.62*(g.from+g.to)/2, 0.4*g.Height+1.65, caveCliff)
}

// shade wets the rock round the curtain, and darkens the inside of the cave and of the cleft.
func (g grotto) shade() {
	const darkest = 0.88
	between := func(x, from, to, fade float64) float64 {
		return texture.Step(from-fade, from, x) * texture.Step(to+fade, to, x)
	}
	g.rock.Wetness = func(p geom.Vec3) float64 {
		return 0.8 * between(g.mirror*p.X, g.from, g.to, 0.6) * between(p.Y, -1, g.cleft().Y, 0.5) * texture.Step(-0.8, 0, p.Z)
	}
	g.rock.Gloom = func(p geom.Vec3) float64 {
		x, c := g.mirror*p.X, g.cleft()
		cave := between(x, g.left-0.1, g.right+0.1, 0.35) * between(p.Z, -0.95, 0.2, 0.45) * texture.Step(cavePool, caveCeiling+0.1, p.Y)
		cleft := between(x, c.X-0.5, c.X+0.5, 0.2) * between(p.Z, -0.7, -0.2, 0.2) * between(p.Y, c.Y-0.2, c.Y+0.45, 0.15)
		return darkest * max(cave, cleft)
	}
}

// shell adds the walls and the roof.
func (g grotto) shell() {
	back := 0.1 - g.face
	g.rock.Rise(g.section(0, g.left, -g.side, back, 1.3), g.section(2, g.left-0.05, -2.35, back+0.1, 1.05), g.section(g.between(3.3, 3.7), g.left+0.2, -2.05, back+0.3, 0.7))
	g.rock.Rise(g.section(0, g.right, g.side+0.2, -1.2, 1.15), g.section(2, g.right, g.side-0.1, -1.1, 1), g.section(g.between(3.2, 3.5), g.right-0.15, g.side-0.25, -1, 0.7))
	g.knoll(g.between(0.8, 1.5), -g.side, -1.5, 0.5, g.face)
	rear := g.left - 0.6
	if g.Through {
		rear = 0.8
	}
	g.rock.Rise(g.section(0, rear, 2.5, back, -0.45), g.section(cavePool, rear, 2.3, back+0.15, -0.5))
	g.rock.Span(g.section(caveCeiling, g.left-0.7, g.right+0.4, back+0.1, caveBrow-0.1), g.section(cavePool+0.3, g.left-0.5, g.right+0.3, back+0.2, caveCliff))
	// A haunch rounds the mouth off.
	g.rock.Span(g.section(1.9, g.left-0.6, g.left, 0, 1), g.section(cavePool+0.1, g.left-0.6, g.left+0.55, -0.1, 1))
}

// cliff adds the rock over the roof, with the cleft in it and the water's short fall to the ledge.
func (g grotto) cliff() {
	const half, gap, depth = 0.5, 0.42, 0.65 // m: of the cleft's width, its height and its depth
	c, back, foot := g.cleft(), 0.15-g.face, caveCeiling+0.15
	g.rock.Span(g.section(foot, c.X-1.5, c.X+1.4, back, caveCliff-0.3), g.section(g.Height, c.X-0.9, c.X+0.8, back+0.3, caveCliff-depth))
	g.rock.Span(g.section(foot, -2.3, c.X-half+0.2, back+0.1, caveCliff+0.6), g.section(g.Height-g.between(0.1, 0.3), c.X/4-1.85, c.X-half+0.1, back+0.3, caveCliff+0.2))
	g.rock.Span(g.section(foot, c.X+half-0.1, 2.45, back+0.2, caveCliff+0.35), g.section(g.Height-g.between(0.25, 0.5), c.X+half-0.1, c.X/2+1.75, back+0.4, caveCliff+0.15))
	g.rock.Span(g.section(c.Y+gap, c.X-1.2, c.X+1.05, -1, caveCliff+0.2), g.section(g.Height-0.05, c.X-1.1, c.X+0.8, -1.1, caveCliff))
	lip := g.lip(c.X-half, c.X+half, caveCliff+0.1, 4)
	shore := g.shore(lip, caveCliff-depth)
	g.rock.Ledge(shore, cavePool-0.1, c.Y-waterFilm, 0)
	g.water.Pool(shore, c.Y, waterFilm, geom.Vec2{Z: 1})
	g.water.Fall(water.Fall{Source: g.at(c.X, c.Y+0.012, -2), Lip: lip, Throw: 0.2, Level: cavePool})
}

// lip returns an edge between two values of X, in some strands. It bows out to a value of Z.
func (g grotto) lip(from, to, z float64, strands int) (lip []geom.Vec2) {
	const bow = 0.1 // m
	for i := range strands + 1 {
		share := float64(i) / float64(strands)
		lip = append(lip, g.at(from+(to-from)*share, 0, z-bow*(2*share-1)*(2*share-1)).Plan())
	}
	return lip
}

// shore returns the counter-clockwise outline of a pool that reaches back from a lip to a value of Z.
func (g grotto) shore(lip []geom.Vec2, z float64) geom.Polygon {
	shore := slices.Concat(geom.Polygon(lip), geom.Polygon{{X: lip[len(lip)-1].X, Z: z}, {X: lip[0].X, Z: z}})
	if shore.Area() < 0 {
		slices.Reverse(shore)
	}
	return shore
}

// curtain adds the ledge over the mouth, the pool on it, and the fall from that.
func (g grotto) curtain() {
	const widest, gap, strands = 0.8, 0.17, 5 // m of a ribbon, and between two; a count
	shore := g.shore(g.lip(min(g.from, g.cleft().X-0.6), g.to, caveBrow-0.02, 4), caveCliff-0.1)
	g.rock.Ledge(shore, caveCeiling+0.05, cavePool-waterFilm, 0.55)
	g.water.Pool(shore, cavePool, waterFilm, geom.Vec2{Z: 1})
	// Stones on the lip part the water into ribbons, between which the dark shows.
	ribbons := math.Ceil((g.to - g.from) / widest)
	pitch := (g.to - g.from + gap) / ribbons
	for i := range int(ribbons) {
		from := g.from + pitch*float64(i)
		lip := g.lip(from, from+pitch-gap*g.between(0.3, 1), caveBrow+0.03, strands)
		g.water.Fall(water.Fall{Source: g.at(from+(pitch-gap)/2, cavePool+0.012, -4), Lip: lip, Throw: g.between(0.14, 0.24), Level: caveBasin})
		if i > 0 {
			g.rock.Stone(g.at(from-gap/2, cavePool, caveBrow-0.04), 0.22, 0.9)
		}
	}
	if g.Through { // stones turn the water aside from the passage
		for _, x := range []float64{-0.05, 0.32, 0.68} {
			g.rock.Stone(g.at(x, cavePool-0.04, caveBrow-0.08), 0.3, 0.7)
		}
	}
}

// basin adds the pool that the curtain lands in, with a kerb of stones.
func (g grotto) basin() {
	from, to := g.from-0.15, g.to+0.15
	if g.Through {
		from = g.from + 0.06
	}
	shore := g.outline(from, 0.1, from, 1.2, from+0.25, 1.4, to-0.3, 1.4, to, 1.1, to, 0.1)
	g.rock.Ledge(parts.Grown(shore, 0.1), g.footing(), caveBasin-0.14, 0)
	g.water.Pool(shore, caveBasin, 0.15, geom.Vec2{Z: 1})
	g.bank(append(shore, shore[0]), caveBasin-0.1, 0.25)
}

// bank sets stones of about some radius close along a line, at a height.
func (g grotto) bank(line []geom.Vec2, y, radius float64) {
	const spacing = 0.45 // m
	for i, b := range line[1:] {
		stones := math.Ceil(line[i].Dist(b) / spacing)
		for k := range int(stones) {
			p := line[i].Lerp(b, float64(k)/stones)
			g.rock.Stone(p.At(y), radius*g.between(0.9, 1.2), g.between(0.45, 0.7)+0.6*float64(k%2)*g.random.Float64())
		}
	}
}

// dripstones hangs stalactites from the roof, short over the passage and long elsewhere.
func (g grotto) dripstones() {
	const eyeLevel = 1.7 // m, under all of the roof
	count := 12
	if g.coarse() {
		count = 8
	}
	for i := range count {
		over := g.at(g.between(g.left+0.25, g.right-0.3), eyeLevel, 0.55-1.4*float64(i)/float64(count))
		root, met := g.ceiling(over)
		if !met || root.Y < landmark.PassageHeight+0.2 || root.Y > cavePool-0.3 {
			continue
		}
		length := (root.Y - landmark.PassageHeight - 0.03) * g.between(0.7, 1)
		if math.Abs(root.X) > 1 || !g.Through {
			length = g.between(0.5, 1.1)
		}
		g.rock.Spike(root, -length, 0.06+0.07*length)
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
