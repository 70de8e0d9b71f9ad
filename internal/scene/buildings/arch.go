package buildings

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	pierWidth   = 0.44              // m
	archSetBack = pierWidth/2 + 0.1 // m from the boundary to the middle of the piers
	widestArch  = 3.3               // m between the middles of the piers
	underPaving = -0.02             // m, where what stands on the paving starts
)

// An arch is the gateway while it is being modelled, about the middle of its threshold.
type arch struct {
	*kit.Model
	theme   *theme.Theme
	width   float64 // m, of the forecourt
	half    float64 // m from the middle to that of each pier
	name    string
	letters *kit.Lettering
}

// bothWays are the headings of a thing's front and back.
func bothWays() []float64 { return []float64{0, math.Pi} }

// nameBoard draws a board of some outline and thickness, and letters both its faces within a box at a height.
func (a arch) nameBoard(outline parts.Outline, thickness, y, width, height float64) {
	const proud, strip, setIn = 0.004, 0.012, 0.03 // m
	parts.Facing(0, 0).Wall(a.In(a.Board), outline, -thickness/2, thickness/2)
	for _, heading := range bothWays() {
		a.letters.Write(a.With(a.letters.Material).Placed(geom.Vec3{}, heading), a.name, shape.At(0, y, thickness/2+proud), width, height)
		if trim, set := a.Trim(0); set {
			face := parts.Facing(heading, thickness/2)
			parts.Loop(a.In(trim), strip, lists.Map(outline, func(p parts.Point) geom.Vec3 {
				return face.At(p.U*(1-setIn/(width/2)), y+(p.Y-y)*(1-setIn/(height/2)), strip/2)
			})...)
		}
	}
}

// lanterns hangs one on the outer face of each pier, which is some way from the middle and some way out.
func (a arch) lanterns(aside, out, y float64) {
	for _, way := range []float64{-1, 1} {
		parts.WallLantern(a.Model, parts.Facing(math.Pi, out), way*aside, y)
	}
}

// wings closes what the piers leave of the forecourt's width with low walls.
func (a arch) wings() {
	if wing := a.width/2 - a.half - pierWidth/2; wing > 0.15 {
		for _, way := range []float64{-1, 1} {
			shape.Block(a.In(a.Masonry), way*(a.width-wing)/2, 0, wing, 0.26, underPaving, 0.75)
			shape.Block(a.In(a.Stone), way*(a.width-wing)/2, 0, wing, 0.32, 0.75, 0.81)
		}
	}
}
