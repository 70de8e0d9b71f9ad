package chair

import (
	"math"
	"slices"
	"strings"
)

const (
	pixel       = 0.02   // m
	tallestStep = 0.0251 // m, with what single precision may add
	headroom    = 2.03   // m
	nothing     = -1e9   // the height where there is no floor
)

// A ground is a picture from above of some nodes that a chair may roll on.
type ground struct {
	west, north float64
	cols, rows  int
	height      []float32
	green       []bool
	// cause says why no part of a chair may be over a pixel, as an index of causes from 1, and count how many such
	// pixels come before each.
	cause  []uint16
	causes []string
	count  []int32
}

// loose are the materials of a green that a wheel sinks into or slips on.
var loose = []string{"sand", "gravel", "ice", "hazard_water"}

// newGround draws the nodes that are floor, and marks their steps and all that stands on them or hangs over them.
func newGround(m *model, isFloor func(node string) bool) *ground {
	const border = 1.0 // m
	bounds := emptyBox()
	for _, p := range m.parts {
		if isFloor(p.node) {
			bounds.add(p.triangles...)
		}
	}
	// All grounds share their pixels, so that a chair which fits on one still fits on the next.
	edge := func(low float64) float64 { return math.Floor((low-border)/pixel) * pixel }
	g := &ground{west: edge(bounds.low[0]), north: edge(bounds.low[2]), causes: []string{""}}
	g.cols, g.rows = int((bounds.high[0]+border-g.west)/pixel), int((bounds.high[2]+border-g.north)/pixel)
	g.height, g.cause = slices.Repeat([]float32{nothing}, g.cols*g.rows), make([]uint16, g.cols*g.rows)
	g.green = make([]bool, len(g.height))
	for _, p := range m.parts {
		floor, green := isFloor(p.node), strings.HasSuffix(p.node, "_green")
		for i := 0; floor && i < len(p.triangles); i++ {
			g.draw(p.triangles[i], func(at int, y float32) { g.height[at], g.green[at] = max(g.height[at], y), g.green[at] || green })
		}
	}
	g.bridgeJoints()
	near := g.nearFloor()
	for _, p := range m.parts {
		cause, over := g.named(p.node+" ("+p.material+")"), float32(tallestStep)
		if isFloor(p.node) && !slices.Contains(loose, p.material) {
			continue
		} else if isFloor(p.node) {
			over = -tallestStep
		}
		for _, t := range p.triangles {
			if near(t) {
				g.draw(t, func(at int, y float32) {
					if rise := y - g.height[at]; rise > over && rise < headroom {
						g.cause[at] = cause
					}
				})
			}
		}
	}
	g.markSteps()
	g.count = make([]int32, len(g.cause)+1)
	for i, cause := range g.cause {
		g.count[i+1] = g.count[i] + int32(min(cause, 1))
	}
	return g
}

func (g *ground) named(cause string) uint16 {
	g.causes = append(g.causes, cause)
	return uint16(len(g.causes) - 1)
}

// at returns the index of the pixel at a place, or -1.
func (g *ground) at(x, z float64) int {
	col, row := int(math.Round((x-g.west)/pixel)), int(math.Round((z-g.north)/pixel))
	if col < 0 || col >= g.cols || row < 0 || row >= g.rows {
		return -1
	}
	return row*g.cols + col
}

// draw visits the pixels of a triangle with its height there. One that is upright covers none, so its sides are drawn too.
func (g *ground) draw(t triangle, visit func(at int, y float32)) {
	a, b, c := t[0], t[1], t[2]
	area := (b[0]-a[0])*(c[2]-a[2]) - (c[0]-a[0])*(b[2]-a[2])
	bounds := emptyBox()
	bounds.add(t)
	for row := max(int((bounds.low[2]-g.north)/pixel), 0); area != 0 && row <= min(int((bounds.high[2]-g.north)/pixel), g.rows-1); row++ {
		for col := max(int((bounds.low[0]-g.west)/pixel), 0); col <= min(int((bounds.high[0]-g.west)/pixel), g.cols-1); col++ {
			x, z := g.west+float64(col)*pixel-a[0], g.north+float64(row)*pixel-a[2]
			if u, v := (x*(c[2]-a[2])-z*(c[0]-a[0]))/area, (z*(b[0]-a[0])-x*(b[2]-a[2]))/area; u >= 0 && v >= 0 && u+v <= 1 {
				visit(row*g.cols+col, float32(a[1]+u*(b[1]-a[1])+v*(c[1]-a[1])))
			}
		}
	}
	for i, from := range t {
		to := t[(i+1)%3]
		for k, n := 0.0, math.Ceil(math.Hypot(math.Hypot(to[0]-from[0], to[2]-from[2]), to[1]-from[1])/pixel); k < n; k++ {
			if at := g.at(from[0]+k/n*(to[0]-from[0]), from[2]+k/n*(to[2]-from[2])); at >= 0 {
				visit(at, float32(from[1]+k/n*(to[1]-from[1])))
			}
		}
	}
}

// bridgeJoints fills grooves one pixel wide, such as those between boards, which a wheel rolls over.
func (g *ground) bridgeJoints() {
	drawn := slices.Clone(g.height)
	for at := g.cols; at < len(drawn)-g.cols; at++ {
		g.height[at] = max(drawn[at], min(drawn[at-1], drawn[at+1]), min(drawn[at-g.cols], drawn[at+g.cols]))
	}
}

// nearFloor returns a quick test of whether a triangle can stand on the floor.
func (g *ground) nearFloor() func(triangle) bool {
	const block = 32 // pixels a side
	cols, rows := g.cols/block+1, g.rows/block+1
	lowest := slices.Repeat([]float32{-nothing}, cols*rows)
	for at, y := range g.height {
		if y > nothing {
			i := at/g.cols/block*cols + at%g.cols/block
			lowest[i] = min(lowest[i], y)
		}
	}
	return func(t triangle) bool {
		b := emptyBox()
		b.add(t)
		index := func(v, from float64) int { return int(math.Floor(math.Round((v-from)/pixel) / block)) }
		for row := max(index(b.low[2], g.north), 0); row <= min(index(b.high[2], g.north), rows-1); row++ {
			for col := max(index(b.low[0], g.west), 0); col <= min(index(b.high[0], g.west), cols-1); col++ {
				if b.high[1] > float64(lowest[row*cols+col])-tallestStep {
					return true
				}
			}
		}
		return false
	}
}

// markSteps marks the top of each step that is too tall, and all that is off the floor. A tall step may be bevelled
// into two short ones, so it looks two pixels away too, where the steepest slope that is allowed adds a little.
func (g *ground) markSteps() {
	const twoPixels = tallestStep + 2*pixel/4
	off, step := g.named("the edge of the floor"), g.named("a step")
	for at, y := range g.height {
		if y == nothing {
			g.cause[at] = off
			continue
		}
		for _, by := range [...]int{1, -1, g.cols, -g.cols} {
			if next, after := g.height[at+by], g.height[at+2*by]; next > nothing && (y-next > tallestStep || after > nothing && y-after > twoPixels) {
				g.cause[at] = step
			}
		}
	}
}
