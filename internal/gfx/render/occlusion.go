package render

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/internal/base/parallel"
)

// Ambient occlusion is found on the screen, after McGuire and others, "The Alchemy screen-space
// ambient obscurance algorithm" (2011), at half resolution. Each cell of a block of four by four
// samples its own directions, and a blur of just that size averages them, which leaves no noise.

const (
	occlusionTaps     = 8
	occlusionReach    = 0.3   // m, close to the eye
	occlusionGrowth   = 0.022 // m more for each metre of depth, so that far views show larger hollows
	occlusionWidest   = 0.09  // of the picture's height
	occlusionStrength = 3.2
	occlusionDarkest  = 0.8
	// sameSurface is the difference in depth, as a share of it, at which two cells stop mixing.
	sameSurface = 0.06
)

// An occlusion holds what the tiles leave for the pass that darkens corners.
type occlusion struct {
	width, height int
	depth         []halfFloat // for each pixel; 0 for the sky
	share         []uint8     // of each pixel's light that may be taken away

	cols, rows    int // cells, of two by two pixels
	cellDepth     []float32
	cellNormal    [][3]int8
	amount, spare []float32 // how occluded each cell is; the same, half blurred
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (o *occlusion) resize(width, height int) {
	o.width, o.height, o.cols, o.rows = width, height, (width+1)/2, (height+1)/2
	o.depth, o.share = resized(o.depth, width*height), resized(o.share, width*height)
	n := o.cols * o.rows
	o.cellDepth, o.cellNormal = resized(o.cellDepth, n), resized(o.cellNormal, n)
	o.amount, o.spare = resized(o.amount, n), resized(o.spare, n)
}

// record notes the surface in a pixel.
func (o *occlusion) record(x, y int, s *surface) {
	o.depth[y*o.width+x] = toHalf(s.depth)
	if (x|y)&1 == 0 {
		i, n := y/2*o.cols+x/2, s.facing.unit().scale(math.MaxInt8)
		o.cellDepth[i], o.cellNormal[i] = s.depth, [3]int8{int8(n.x), int8(n.y), int8(n.z)}
	}
}

// A tapSet is where a cell takes its samples, within the unit disc.
type tapSet [occlusionTaps][2]float32

// tapSets returns the set of each cell in a block, row by row. Together they make one even spiral.
func tapSets() (sets [16]tapSet) {
	const golden = 2.399963229728653 // radians
	// Bayer's dither matrix keeps the sets of neighbouring cells far apart.
	order := [16]int{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}
	for i := range sets {
		for k := range occlusionTaps {
			n := float64(k*len(sets) + order[i])
			sin, cos := math.Sincos(float64(k)*golden + float64(order[i])*7*math.Pi/8)
			radius := 0.06 + 0.94*n/float64(occlusionTaps*len(sets))
			sets[i][k] = [2]float32{float32(cos * radius), float32(sin * radius)}
		}
	}
	return sets
}

// apply darkens the picture.
func (o *occlusion) apply(ctx context.Context, l *lens, hdr []halfVec) error {
	taps := tapSets()
	for _, pass := range []func(y int){
		func(y int) { o.measure(y, l, &taps) },
		func(y int) { o.blur(y, o.spare, o.amount, 1, 0) },
		func(y int) { o.blur(y, o.amount, o.spare, 0, 1) },
		func(y int) {
			for py := 2 * y; py < min(2*y+2, o.height); py++ {
				o.darken(py, hdr[py*o.width:])
			}
		},
	} {
		const band = 8 // rows
		err := parallel.For(ctx, (o.rows+band-1)/band, func(i int) {
			for y := i * band; y < min((i+1)*band, o.rows); y++ {
				pass(y)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// measure finds how occluded each cell of a row is. It works in the camera's axes: right, down and forward.
func (o *occlusion) measure(y int, l *lens, taps *[16]tapSet) {
	perCell := 2 / l.focal
	rayY := (float32(2*y) + 0.5 - float32(o.height)/2) / l.focal
	for x := range o.cols {
		i := y*o.cols + x
		depth := o.cellDepth[i]
		o.amount[i] = 0
		if depth == 0 {
			continue
		}
		n := o.cellNormal[i]
		world := vec{float32(n[0]), float32(n[1]), float32(n[2])}.scale(1.0 / math.MaxInt8)
		normal := vec{world.dot(l.right), -world.dot(l.up), world.dot(l.forward)}
		rayX := (float32(2*x) + 0.5 - float32(o.width)/2) / l.focal
		cells := atMost((occlusionReach/depth+occlusionGrowth)/perCell, occlusionWidest*float32(o.rows))
		reach := cells * perCell * depth
		fade := 1 / (4 * reach * reach)
		var sum float32
		for _, tap := range &taps[y&3<<2|x&3] {
			dx, dy := int(tap[0]*cells), int(tap[1]*cells)
			if uint(x+dx) >= uint(o.cols) || uint(y+dy) >= uint(o.rows) {
				continue
			}
			there := o.cellDepth[i+dy*o.cols+dx]
			rise := there - depth
			to := vec{rayX*rise + float32(dx)*perCell*there, rayY*rise + float32(dy)*perCell*there, rise}
			const slack = 0.1 // of the reach: gentle bends in a mesh cast nothing
			above, squared := to.dot(normal)-slack*reach*0.5, to.dot(to)
			if weight := 1 - squared*fade; above > 0 && weight > 0 && there > 0 {
				sum += weight * above / sqrt(squared)
			}
		}
		o.amount[i] = sum * (occlusionStrength / occlusionTaps)
	}
}

// blur averages five cells along one axis, with the outer two at half weight.
func (o *occlusion) blur(y int, to, from []float32, dx, dy int) {
	step := dy*o.cols + dx
	for x := range o.cols {
		i := y*o.cols + x
		depth := o.cellDepth[i]
		sum, total, limit := from[i], float32(1), depth*sameSurface*2
		at, size := x*dx+y*dy, o.cols*dx+o.rows*dy
		for k := max(-2, -at); k <= min(2, size-1-at); k++ {
			if j := i + k*step; abs(o.cellDepth[j]-depth) < limit {
				weight := [5]float32{0.5, 1, 0, 1, 0.5}[k+2]
				sum, total = sum+from[j]*weight, total+weight
			}
		}
		to[i] = sum / total
	}
}

// darken applies the cells round each pixel of a row that lie on its surface.
func (o *occlusion) darken(y int, row []halfVec) {
	upper, lower := y/2*o.cols, min((y+1)/2, o.rows-1)*o.cols
	for x, stored := range o.depth[y*o.width:][:o.width] {
		left, right := x/2, min((x+1)/2, o.cols-1)
		cells := [4]int{upper + left, upper + right, lower + left, lower + right}
		if o.amount[cells[0]]+o.amount[cells[1]]+o.amount[cells[2]]+o.amount[cells[3]] == 0 || stored == 0 {
			continue
		}
		depth := stored.float()
		var sum, total float32
		for _, i := range &cells {
			weight := float32(0.01)
			if abs(o.cellDepth[i]-depth) < depth*sameSurface {
				weight = 1
			}
			sum, total = sum+o.amount[i]*weight, total+weight
		}
		taken := occlusionDarkest * sum / (total + 0.6*sum) * 1.25 * float32(o.share[y*o.width+x]) * (1.0 / 255)
		row[x].set(row[x].vec().scale(1 - atMost(taken, occlusionDarkest)))
	}
}
