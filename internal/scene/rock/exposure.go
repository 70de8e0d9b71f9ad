package rock

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site/focus"
	"github.com/puttscape/puttscape/terrain"
)

const (
	samplePitch  = 0.2 // m between the points at which the ground is tried
	mostSamples  = 4e6 // in plan, beyond which they spread out
	outcropSlope = focus.OutcropSlope
	outcropSize  = 4.5  // m
	outcropReach = 25.0 // m from play, by which they are few
	deepestRock  = 1.2  // m under the sea, below which none is seen
)

// An exposure is a point of the ground that is bare rock.
type exposure struct {
	at, normal geom.Vec3
	area       float64 // m² of the face that it stands for
}

// pitch returns the metres between the points at which the ground is tried.
func (q *quarry) pitch() float64 {
	size := q.Course.Ground.Bounds().Size()
	pitch := max(samplePitch, math.Sqrt(size.X*size.Z/mostSamples))
	if q.Draft {
		return 1.5 * pitch
	}
	return pitch
}

// exposures samples the ground of a square that is steep, and the patches of gentler slopes where rock breaks through.
func (q *quarry) exposures(square geom.Rect) (all []exposure) {
	ground, pitch := q.Course.Ground, q.pitch()
	patchy := kit.Shared(q.Builder, pieceKey{kind: "outcrops"}, func() terrain.Source { return noise.NewFractal(q.seed, 2, 0.5) })
	// Points lie in the middles of the cells of a lattice, and each belongs to one square.
	from, to := square.Min.Sub(ground.Min).Scale(1/pitch), square.Max.Sub(ground.Min).Scale(1/pitch)
	for row := math.Round(from.Z); row < math.Round(to.Z); row++ {
		for col := math.Round(from.X); col < math.Round(to.X); col++ {
			x, z := ground.Min.X+(col+0.5)*pitch, ground.Min.Z+(row+0.5)*pitch
			p := geom.Vec2{X: x, Z: z}
			gradient := ground.Slope(p)
			slope := gradient.Len()
			if !(slope > outcropSlope) {
				continue
			}
			// The steeper the slope, the more of it is outcrop. Far from play, less is.
			rarity := 0.55 - 0.4*(slope-outcropSlope)/(kit.CliffSlope-outcropSlope)
			rarity += 0.25 * texture.Step(outcropReach/3, outcropReach, q.Terrain.FromFirstPlay.At(p))
			if slope < kit.CliffSlope && patchy.Eval2(x/outcropSize, z/outcropSize) < rarity || q.Terrain.Walled(p) {
				continue
			}
			all = q.appendFallLine(all, p, gradient, pitch)
		}
	}
	return all
}

// appendFallLine samples one square of the plan up its slope, so that a sheer face has points at every height.
func (q *quarry) appendFallLine(all []exposure, p, gradient geom.Vec2, pitch float64) []exposure {
	const most = 200
	normal, step := gradient.Scale(-1).At(1).Unit(), gradient.Unit().Scale(pitch)
	count := min(math.Ceil(gradient.Len()), most)
	for i := range int(count) {
		on := p.Add(step.Scale((float64(i)+0.5)/count - 0.5))
		at := on.At(q.Course.Ground.At(on))
		if sea := q.Course.Sea; sea == nil || at.Y > sea.Level-deepestRock {
			all = append(all, exposure{at, normal, pitch * pitch / normal.Y / count})
		}
	}
	return all
}
