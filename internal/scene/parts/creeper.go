package parts

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A Creeper is ivy or a vine on a wall.
type Creeper struct {
	Leaves mesh.Pen // of a material with two sides
	Leaf   float64  // m long; larger ones take fewer triangles
	Random *rand.Rand
	// Surface, if set, returns how far an uneven wall stands out from the face, and whether a leaf can grow there.
	Surface func(Point) (out float64, holds bool)
}

// Grow draws leaves on a face, from a root to a tip that is over or under it. They spread to some width
// near the root, and thin out to a single shoot.
func (c Creeper) Grow(f Face, root, tip Point, width float64) {
	const wave = 1.1 // m between the bends of the shoot
	length, phase := math.Abs(tip.Y-root.Y), 2*math.Pi*c.Random.Float64()
	rows := max(int(length/(0.45*c.Leaf)), 2)
	for row := range rows {
		share := float64(row) / float64(rows-1)
		bend := math.Sin(phase + 2*math.Pi*share*length/wave)
		spread := width * (1 - share*share) * (0.8 + 0.2*math.Cos(1.7*phase+9*share))
		middle := Point{root.U + (tip.U-root.U)*share + 0.15*width*share*bend, root.Y + (tip.Y-root.Y)*share}
		across := int(spread/(0.62*c.Leaf)) + 1
		for i := range across {
			u := middle.U + spread*((float64(i)+c.Random.Float64())/float64(across)-0.5)
			c.leaf(f, Point{u, middle.Y + 0.3*c.Leaf*(c.Random.Float64()-0.5)}, c.Leaf*(1.1-0.35*share))
		}
	}
}

// leaf draws a kite that hangs from its stalk in the wall, folded along its midrib.
func (c Creeper) leaf(f Face, stalk Point, length float64) {
	sin, cos := math.Sincos(1.9 * (c.Random.Float64() - 0.5))
	lift := 0.07 + 0.045*c.Random.Float64()
	pen := c.Leaves.Shaded(0.5 + 0.5*c.Random.Float64())
	outline := [...]struct{ across, down, out float64 }{{0, 0, 0}, {-0.46, 0.36, 0.85}, {0, 1, 1}, {0.46, 0.36, 0.78}}
	var corners [len(outline)]geom.Vec3
	for i, k := range outline {
		p := Point{stalk.U + length*(k.across*cos+k.down*sin), stalk.Y + length*(k.across*sin-k.down*cos)}
		wall, holds := 0.0, true
		if c.Surface != nil {
			wall, holds = c.Surface(p)
		}
		corners[i] = f.At(p.U, p.Y, wall+k.out*lift)
		if stretched := corners[i].Dist(corners[0]) > length+2*lift; stretched || !holds {
			return
		}
	}
	vertex := func(i int) uint32 {
		return pen.Vertex(corners[i], f.Out.At(0.5).Add(f.Out.Left().Scale(outline[i].across+0.4*sin).At(0)), mesh.UV{})
	}
	pen.Quad(vertex(0), vertex(1), vertex(2), vertex(3))
}
