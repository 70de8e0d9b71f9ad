package assets

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// A joint is where one length of fence meets the next.
type joint struct {
	at     geom.Vec3 // on the ground
	across geom.Vec2 // the way that the lengths' Z goes; longer than 1 at a corner, to make a mitre
}

// fence repeats a model along the boundary. Each length is stretched from joint to joint, and sheared so that it
// follows the ground with its posts upright.
func (f *fitter) fence() error {
	const budget, shortest = 150_000, 0.3 // triangles; m
	node := f.nodes["boundary"]
	if node == nil {
		return nil
	}
	first, ok := f.pick(0, theme.FenceModel)
	if !ok {
		return nil
	}
	variants, lengths := f.variants(theme.FenceModel), [][2]joint(nil)
	usual := max(first.Box.Size().X*first.scale(dimension.FenceHeight, 1)/first.Scale, shortest)
	for _, run := range f.scene.Course.Fence() {
		joints := f.joints(run, usual)
		for i := 1; i < len(joints); i++ {
			lengths = append(lengths, [2]joint{joints[i-1], joints[i]})
		}
	}
	var whole bakery
	for i, ends := range lengths {
		c := variants[int(rng.At(uint64(f.scene.Course.Seed), i, 0)*float64(len(variants)))]
		parts, err := f.bakeable(c, 1, budget/len(lengths))
		if err != nil {
			return err
		}
		place, turn := f.between(c, ends[0], ends[1])
		whole.add(parts, c.Mesh.Lights, place, turn)
	}
	if count := measure.Count(whole.Parts); count > 2*budget {
		f.warn("the fence is %d lengths of %s, with %d triangles in all, so its files will be large", len(lengths), first.Path, count)
	}
	whole.Name = node.Name
	node.Mesh, node.Children = &whole.Mesh, nil
	return nil
}

// divided returns the ends of even lengths along a run, near a usual one, but for the run's own start. Where those
// would cut a corner, each side of it is divided alone.
func divided(run site.Run, usual float64) (ends []geom.Vec2) {
	const straightness = 0.05 // m
	count := max(math.Round(run.Length()/usual), 1)
	step, along := run.Length()/count, 0.0
	points, lengthOf := []geom.Vec2{run[0]}, make([]int, len(run)) // the second says which length each corner lies beside
	for i := 1; i < len(run); i++ {
		side := run[i-1].Dist(run[i])
		for next := step * float64(len(points)); len(points) < int(count) && next <= along+side; next += step {
			points = append(points, run[i-1].Lerp(run[i], (next-along)/side))
		}
		along, lengthOf[i] = along+side, len(points)-1
	}
	points = append(points, run[len(run)-1])
	worst, farthest := 0, straightness
	for i := 1; i < len(run)-1; i++ {
		if stray := (geom.Segment{A: points[lengthOf[i]], B: points[lengthOf[i]+1]}).Dist(run[i]); stray > farthest {
			worst, farthest = i, stray
		}
	}
	if worst == 0 {
		return points[1:]
	}
	return append(divided(run[:worst+1], usual), divided(run[worst:], usual)...)
}

// joints cuts a run into lengths, which go with the site on their +Z side.
func (f *fitter) joints(run site.Run, usual float64) (joints []joint) {
	const longestMitre = 1.5 // a share of the thickness
	points := append([]geom.Vec2{run[0]}, divided(run, usual)...)
	if f.scene.Course.Site.Boundary.Area() > 0 {
		slices.Reverse(points)
	}
	for i, p := range points {
		behind, ahead := p.Sub(points[max(i-1, 0)]).Unit(), points[min(i+1, len(points)-1)].Sub(p).Unit()
		along := behind.Add(ahead).Unit()
		mitre := 1 / max(along.Dot(ahead), along.Dot(behind), 1/longestMitre)
		joints = append(joints, joint{p.At(f.scene.Terrain.HeightAt(p)), along.Left().Scale(-mitre)})
	}
	return joints
}

// between returns what carries a model to its place between two joints. What stands on the ground is drawn
// down into it, so that no hollow leaves a post in the air.
func (f *fitter) between(c choice, from, to joint) (place func(geom.Vec3) geom.Vec3, turn pose.Matrix) {
	const sole, footing = 0.02, 0.1 // m
	box, scale := c.Box.Scaled(1/c.Scale), c.scale(dimension.FenceHeight, 1)
	length := max(box.Size().X, sole/scale)
	turn = pose.Matrix{X: to.at.Sub(from.at).Scale(1 / length), Y: geom.Vec3{Y: scale}, Z: from.across.Add(to.across).Unit().Scale(scale).At(0)}
	return func(p geom.Vec3) geom.Vec3 {
		share := (p.X - box.Min.X) / length
		at := from.at.Lerp(to.at, share).Add(from.across.Lerp(to.across, share).Scale(scale * (p.Z - box.Centre().Z)).At(scale * p.Y))
		if scale*p.Y < sole {
			at.Y = min(at.Y, f.scene.Terrain.HeightAt(at.Plan())+scale*p.Y) - footing
		}
		return at
	}, turn
}
