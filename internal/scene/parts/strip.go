package parts

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// Strip draws a tube of a theme's trim along a path. It keeps its girth round sharp corners.
func Strip(pen mesh.Pen, radius float64, path ...geom.Vec3) {
	const sides, sharpest = 4, 0.5 // a count; the least cosine of half a turn that is mitred
	radii := make([]float64, len(path))
	for i, p := range path {
		radii[i] = radius
		if i > 0 && i < len(path)-1 {
			turn := p.Sub(path[i-1]).Unit().Dot(path[i+1].Sub(p).Unit())
			radii[i] /= max(math.Sqrt(max(1+turn, 0)/2), sharpest)
		}
	}
	pen.Tube(path, sides, radii...)
}

// Loop is a [Strip] that closes. Its ends meet in the middle of its last side.
func Loop(pen mesh.Pen, radius float64, corners ...geom.Vec3) {
	joint := corners[0].Lerp(corners[len(corners)-1], 0.5)
	Strip(pen, radius, append(append([]geom.Vec3{joint}, corners...), joint)...)
}
