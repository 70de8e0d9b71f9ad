package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// BambooColour is that of a dry cane, in sRGB.
const BambooColour = 0xe6c078

// Cane draws a stout bamboo, which swells at its joints.
func Cane(pen mesh.Pen, from, to geom.Vec3, radius float64) {
	const length = 0.6 // m between joints
	joints := math.Ceil(from.Dist(to) / length)
	var path []geom.Vec3
	var radii []float64
	for i := range int(joints) {
		path = append(path, from.Lerp(to, float64(i)/joints), from.Lerp(to, (float64(i)+0.07)/joints))
		radii = append(radii, 1.2*radius, 0.92*radius)
	}
	pen.Tube(append(path, to), 5, append(radii, 1.2*radius)...)
}

// Canes stands split canes of about some width side by side, along a length about the face's middle and
// between two heights. They stop at an opening.
func (f Face) Canes(pen mesh.Pen, length, width, bottom, top float64, o Opening) {
	count := math.Round(length / width)
	for i := range int(count) {
		left, right := length*(float64(i)/count-0.5), length*(float64(i+1)/count-0.5)
		spans := [][2]float64{{bottom, top}}
		if right > o.U-o.Width/2 && left < o.U+o.Width/2 {
			spans = [][2]float64{{bottom, o.Sill - 0.01}, {o.Spring + 0.02, top}}
		}
		for _, span := range spans {
			at := func(y float64) shape.Facet {
				return shape.Facet{f.At(left, y, -0.004), f.At(left+0.3*width, y, 0.03), f.At(right-0.3*width, y, 0.03), f.At(right, y, -0.004)}
			}
			shaded := pen.Shaded(1 - 0.07*float64(i*3%5))
			shaded.Sleeve(at(span[0]), at(span[1]))
			shaded.Polygon(at(span[1])...)
		}
	}
}
