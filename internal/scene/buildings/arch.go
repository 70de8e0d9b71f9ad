package buildings

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	pierWidth   = 0.44              // m
	archSetBack = pierWidth/2 + 0.1 // m from the boundary to the middle of the piers
	widestArch  = 3.3               // m between the middles of the piers
)

// drawArch draws two piers, a timber arch under the name board, and a little roof over that. Low
// walls close what the arch leaves of the forecourt's width.
func drawArch(m *kit.Model, width float64, name string, letters *kit.Lettering) {
	const pierTop, boardBottom, boardTop, timberSide = 1.35, 2.42, 2.98, 0.17 // m
	half := min(width-pierWidth-0.12, widestArch) / 2
	timber := m.In(m.Timber)
	for _, way := range []float64{-1, 1} {
		x := way * half
		shape.Block(m.In(m.Stone), x, 0, pierWidth+0.06, pierWidth+0.06, -0.02, 0.14)
		shape.Block(m.In(m.Masonry), x, 0, pierWidth, pierWidth, 0.14, pierTop)
		shape.Block(m.In(m.Stone), x, 0, pierWidth+0.08, pierWidth+0.08, pierTop, pierTop+0.06)
		m.In(m.Stone).Sleeve(shape.LevelRect(shape.At(x, pierTop+0.06, 0), pierWidth+0.08, pierWidth+0.08), shape.LevelRect(shape.At(x, pierTop+0.14, 0), timberSide, timberSide))
		timber.Beam(shape.At(x, pierTop, 0), shape.At(x, boardTop+0.05, 0), timberSide, timberSide)
		if wing := width/2 - half - pierWidth/2; wing > 0.15 {
			shape.Block(m.In(m.Masonry), way*(width-wing)/2, 0, wing, 0.26, -0.02, 0.75)
			shape.Block(m.In(m.Stone), way*(width-wing)/2, 0, wing, 0.32, 0.75, 0.81)
		}
	}
	opening := half - timberSide/2
	drawBow(m, opening, pierTop+0.4, boardBottom-0.04)
	timber.Beam(shape.At(-opening, boardBottom, 0), shape.At(opening, boardBottom, 0), 0.13, 0.09)
	timber.Beam(shape.At(-half-0.26, boardTop+0.02, 0), shape.At(half+0.26, boardTop+0.02, 0), 0.13, 0.09)
	shape.Block(m.In(m.Board), 0, 0, 2*opening, 0.06, boardBottom, boardTop)
	for _, heading := range []float64{0, math.Pi} {
		middle := (boardBottom + boardTop) / 2
		letters.Write(m.With(letters.Material).Placed(geom.Vec3{}, heading), name, shape.At(0, middle, 0.034), 2*opening-0.4, boardTop-boardBottom-0.12)
		for _, way := range []float64{-1, 1} {
			shape.Ball(m.In(m.Brass).Placed(geom.Vec3{}, heading), shape.At(way*(opening-0.1), middle, 0.03), 0.035)
		}
	}
	drawRoof(m, shape.At(0, boardTop+0.065, 0), 2*half+0.7, 2*archSetBack, dimension.ArchHeight-boardTop-0.065)
}

// drawBow draws half an ellipse of bent timber between two posts.
func drawBow(m *kit.Model, half, spring, crown float64) {
	const steps, depth, thickness = 20, 0.1, 0.1
	var profiles []shape.Facet
	for i := range steps + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / steps)
		outer := shape.At(-(half+depth/2)*cos, spring+(crown-spring)*sin, 0)
		inner := shape.At(-(half-depth/2)*cos, spring+(crown-spring-depth)*sin, 0)
		z := shape.At(0, 0, thickness/2)
		profiles = append(profiles, shape.Facet{inner.Add(z), inner.Sub(z), outer.Sub(z), outer.Add(z)})
	}
	shape.Sweep(m.In(m.Timber), profiles)
}
