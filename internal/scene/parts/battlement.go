package parts

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// Crenels returns the top edge of a battlement from right to left, to end an outline with. It has a merlon
// at each end, and the gaps between them go down by a depth.
func Crenels(right, left, top, depth float64, merlons int) (edge Outline) {
	const gapShare = 0.65 // of a merlon's width
	width := (right - left) / (float64(merlons) + gapShare*float64(merlons-1))
	for i := range merlons {
		u := right - float64(i)*width*(1+gapShare)
		if i > 0 {
			edge = append(edge, Point{u + gapShare*width, top - depth}, Point{u, top - depth})
		}
		edge = append(edge, Point{u, top}, Point{u - width, top})
	}
	return edge
}

// BrokenTop returns the top edge of a ruined wall between two points, from right to left. It rises and
// falls by whole courses of some height, as stones come away, and is nowhere under a least height.
func BrokenTop(random *rand.Rand, right, left Point, course, least float64) Outline {
	const stone = 0.27 // m long, on average
	stones := max(int((right.U-left.U)/stone), 2)
	edge := Outline{right}
	for i := 1; i < stones; i++ {
		share := float64(i) / float64(stones-1)
		u := right.U + (left.U-right.U)*(float64(i)+0.5*(random.Float64()-0.5))/float64(stones)
		y := course * math.Round((right.Y+(left.Y-right.Y)*share)/course+1.6*(random.Float64()-0.5))
		y = max(y, least)
		if i == stones-1 {
			y = left.Y
		}
		if before := edge[len(edge)-1].Y; math.Abs(y-before) > embed {
			edge = append(edge, Point{u, before}, Point{u, y})
		}
	}
	return append(edge, Point{left.U, edge[len(edge)-1].Y})
}

// RoundParapet draws a wall of some thickness inside a convex plan, with a height for each side.
// Those make it a battlement or a ruin.
func RoundParapet(pen mesh.Pen, plan geom.Polygon, thickness, bottom float64, top func(side int) float64) {
	inner := Grown(plan, -thickness)
	for i := range plan {
		next := (i + 1) % len(plan)
		pen.Shifted(mesh.UV{U: float64(i) * plan[i].Dist(plan[next])}).Prism(geom.Polygon{plan[i], plan[next], inner[next], inner[i]}, bottom, top(i))
	}
}
