package render

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/puttscape/puttscape/internal/geo/pose"
)

// A canvas draws triangles given in pixels.
type canvas struct {
	target
	projection projection
}

func newCanvas() *canvas {
	c := &canvas{target: target{pattern: rotatedGrid()}, projection: projection{toScreen: identity(), twoSided: true}}
	c.reset(0, 0, tileWidth, tileHeight)
	return c
}

func (c *canvas) draw(id int64, corners ...vec) {
	o := newObject(&shape{material: &material{}}, pose.Identity().Matrix())
	c.cluster(&c.projection, &o, &cluster{positions: corners, triangles: [][3]uint16{{0, 1, 2}}}, id)
}

// eachSample visits every sample with its place in pixels.
func (c *canvas) eachSample(visit func(i int, x, y float64, key int64)) {
	for i := range c.keys {
		for s, key := range c.keys[i] {
			visit(samples*i+s, float64(i%tileWidth)+float64(c.pattern.x[s])/8, float64(i/tileWidth)+float64(c.pattern.y[s])/8, key)
		}
	}
}

// covers is the plain rule: a sample is inside if it would be when nudged right, and much less down.
func covers(corners []vec, x, y float64) bool {
	x, y = x+1e-6, y+1e-10
	left := 0
	for i, a := range corners {
		b := corners[(i+1)%3]
		if side := float64(b.x-a.x)*(y-float64(a.y)) - float64(b.y-a.y)*(x-float64(a.x)); side > 0 {
			left++
		} else if side < 0 {
			left--
		}
	}
	return left == 3 || left == -3
}

func TestCoverageFollowsThePlainRule(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), newCanvas()
	covered := 0
	for i := range 600 {
		// Corners on the samples' own grid put many samples right on an edge.
		size, grid := []float64{1.5, 4, 7, 9, 30, 300}[i%6], []float64{8, 8, subPixel, 1}[i/6%4]
		x, y := random.Float64()*tileWidth, random.Float64()*tileHeight
		corners := make([]vec, 3)
		for k := range corners {
			near := func(v float64) float32 { return float32(math.Round((v+(random.Float64()-0.5)*size)*grid) / grid) }
			corners[k] = vec{near(x), near(y), 0.5}
		}
		if i%5 == 0 {
			corners[1].y = corners[0].y
		}
		c.reset(0, 0, tileWidth, tileHeight)
		c.draw(1, corners...)
		c.eachSample(func(_ int, x, y float64, key int64) {
			if covers(corners, x, y) != (key != 0) {
				t.Fatalf("triangle %v: the sample at (%g, %g) has the key %d", corners, x, y, key)
			}
			covered += int(key & idMask)
		})
	}
	if covered < 100_000 {
		t.Fatalf("only %d samples were covered", covered)
	}
}

// checkCoveredOnce draws each triangle alone, and wants every sample covered by just one.
func checkCoveredOnce(t *testing.T, c *canvas, triangles [][]vec) {
	t.Helper()
	counts := make([]int, samples*len(c.keys))
	for _, corners := range triangles {
		clear(c.keys[:])
		c.draw(1, corners...)
		for i := range counts {
			counts[i] += int(c.keys[i/samples][i%samples] & idMask)
		}
	}
	c.eachSample(func(i int, x, y float64, _ int64) {
		if counts[i] != 1 {
			t.Fatalf("the sample at (%g, %g) is covered %d times", x, y, counts[i])
		}
	})
}

// lattice returns the triangles between the points of a grid.
func lattice(cols, rows int, point func(col, row int) vec) (triangles [][]vec) {
	var points []vec
	for i := range (cols + 1) * (rows + 1) {
		points = append(points, point(i%(cols+1), i/(cols+1)))
	}
	for i := range cols * rows {
		p := points[i+i/cols:]
		triangles = append(triangles, []vec{p[0], p[1], p[cols+1]}, []vec{p[1], p[cols+2], p[cols+1]})
	}
	return triangles
}

func TestSharedEdgesLeaveNoGapAndNoOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, grid := range []float64{8, 1e6} {
		// Cells of this size give a mix of small triangles and large.
		checkCoveredOnce(t, newCanvas(), lattice(22, 12, func(col, row int) vec {
			jittered := func(i int) float32 { return float32(math.Round((6.5*float64(i)-6+2.5*random.Float64())*grid) / grid) }
			return vec{jittered(col), jittered(row), 0.5}
		}))
	}
}

func TestClippingLeavesNoGapAndNoOverlap(t *testing.T) {
	// The floor passes under and behind the eye, and far outside the guard band.
	c := newCanvas()
	c.projection = newLens(Camera{Eye: at(0.01, 0.06, 0.02), Target: at(0.3, -0.7, -1), FOV: 0.7}, tileWidth, tileHeight, image.Point{}).projection
	c.projection.twoSided = true
	lines := []float32{-900, -0.11, -0.05, 0.003, 0.07, 900}
	checkCoveredOnce(t, c, lattice(5, 5, func(col, row int) vec { return vec{lines[col], 0, lines[row]} }))
}

func TestTheNearerOfTwoCrossingTrianglesShows(t *testing.T) {
	// They cross along x = 40.2, in either order of drawing.
	rising := []vec{{-200, -10, 0.2598}, {400, -10, 0.8598}, {100, 900, 0.5598}}
	level := []vec{{-200, -10, 0.5}, {400, -10, 0.5}, {100, 900, 0.5}}
	for _, order := range [][2]int64{{1, 2}, {2, 1}} {
		c := newCanvas()
		for _, id := range order {
			c.draw(id, [][]vec{nil, level, rising}[id]...)
		}
		c.eachSample(func(_ int, x, y float64, key int64) {
			want := max(0.5, 0.5+(x-40.2)/1000)
			if got := float64(key>>idBits) / nearScale; (key&idMask == 2) != (x > 40.2) || math.Abs(got-want) > 1e-6 {
				t.Fatalf("at (%g, %g) triangle %d shows, with nearness %g, not %g", x, y, key&idMask, got, want)
			}
		})
	}
}
