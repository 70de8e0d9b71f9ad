package buildings

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// ampleBoundary is the length in metres past which the site's edge is built of longer pieces.
const ampleBoundary = 600

// fenceCoarsening loosens the tolerance of a fence's poles, which are many, and stand back from the paths.
const fenceCoarsening = 2

// A fence is the boundary while it is being modelled.
type fence struct{ *kit.Builder }

// Boundary returns the hedge, fence or wall along the boundary.
func Boundary(builder *kit.Builder, nursery *flora.Nursery) []*mesh.Node {
	f := &fence{builder}
	runs := f.Course.Fence()
	length := 0.0
	for _, r := range runs {
		length += r.Length()
	}
	stride := math.Sqrt(max(length/ampleBoundary, 1))
	var b mesh.Builder
	switch f.Theme.Edge.Kind {
	case theme.Hedge:
		f.hedge(&b, runs, stride, nursery)
	case theme.Rails:
		f.railFence(&b, runs, stride)
	case theme.Adobe:
		f.adobeWall(&b, runs, stride)
	case theme.Palisade:
		f.palisade(&b, runs, stride)
	}
	f.endPiers(&b, runs)
	nodes := kit.NodeOf("boundary", &b)
	for _, n := range nodes {
		f.LaySnow(n.Mesh, math.Inf(-1))
	}
	return nodes
}

// mirrored returns the section whose right half is given, from its foot upwards.
func mirrored(half ...geom.Vec2) section {
	whole := slices.Clone(half)
	for _, p := range slices.Backward(half) {
		if p.X != 0 {
			whole = append(whole, geom.Vec2{X: -p.X, Z: p.Z})
		}
	}
	return whole
}

// posts returns those of some stations that need a post: the ends, the sharp corners, and others
// between them about a spacing apart.
func posts(stations []station, spacing float64) []station {
	const sharp = 0.35 // radians
	kept := stations[:1:1]
	for i, st := range stations[1:] {
		if i == len(stations)-2 || st.bend > sharp || st.kink || st.along-kept[len(kept)-1].along > 0.5*spacing {
			kept = append(kept, st)
		}
	}
	return kept
}

// boundaryMaterial returns a material that is painted between the edge's two colours. at gives the share of
// the way from dark to light, and the relief in metres.
func (f *fence) boundaryMaterial(name string, span float64, at func(u, v float64) (light, relief float64)) mesh.TiledMaterial {
	dark, light := texture.Linear(f.Theme.Edge.Dark), texture.Linear(f.Theme.Edge.Light)
	return kit.Textured(name, kit.ProceduralTexture{Pixels: 256, Span: span, Roughness: 0.85, At: func(u, v float64) (texture.RGB, float64) {
		t, relief := at(u, v)
		return texture.Ramp((t+1)/2, dark.Scale(0.3), dark, light), relief
	}})()
}

func (f *fence) railFence(b *mesh.Builder, runs []site.Run, stride float64) {
	const spacing, height, postRadius, railRadius = 2.2, 1.05, 0.07, 0.045 // m
	pen := b.With(f.boundaryMaterial("fence_timber", 1, func(u, v float64) (float64, float64) {
		grain := texture.Fractal(41, u, v, 2, 24, 3)
		return 1.5*grain - 0.25, 0.003 * grain
	})).Within(fenceCoarsening * f.Materials.Chord)
	random := rng.New(uint64(f.Course.Seed), "fence")
	for _, r := range runs {
		all := posts(f.stations(r, spacing*stride), spacing)
		for i, post := range all {
			top := post.at.Add(geom.Vec3{Y: height + 0.08*random.Float64()})
			pen := pen.Shifted(mesh.UV{U: random.Float64(), V: random.Float64()})
			pen.Shaded(0.8).Tube([]geom.Vec3{post.at.Sub(geom.Vec3{Y: 2 * boundaryFooting}), top.Sub(geom.Vec3{Y: 0.04}), top}, 6, postRadius, postRadius, 0.55*postRadius)
			if i == 0 {
				continue
			}
			for _, level := range []float64{0.42, 0.85} {
				lift := func() geom.Vec3 { return geom.Vec3{Y: level + 0.05*random.Float64()} }
				// A rail is a whole pole, so it tapers.
				pen.Shaded(0.7+0.3*random.Float64()).Tube([]geom.Vec3{all[i-1].at.Add(lift()), post.at.Add(lift())}, 5, railRadius, 0.8*railRadius)
			}
		}
	}
}

func (f *fence) adobeWall(b *mesh.Builder, runs []site.Run, stride float64) {
	const spacing, height, halfWidth, pierHeight, pierHalf = 4.5, 0.72, 0.15, 0.98, 0.21 // m
	pen := b.With(f.boundaryMaterial("adobe", 2, func(u, v float64) (float64, float64) {
		daub := texture.Fractal(42, u, v, 5, 5, 4)
		return 0.15 + daub, 0.02 * daub
	}))
	outline := mirrored(
		geom.Vec2{X: -1.15 * halfWidth}, geom.Vec2{X: -1.05 * halfWidth, Z: 0.3 * height},
		geom.Vec2{X: -halfWidth, Z: 0.88 * height}, geom.Vec2{X: -0.55 * halfWidth, Z: height})
	for _, r := range runs {
		f.sweep(f.stations(r, 0.9*stride), outline, func(p geom.Vec3, up float64, _ geom.Vec3) (mesh.Pen, geom.Vec3) {
			return pen.Shaded(0.72 + 0.28*texture.Step(0, 0.4*height, up)), p
		})
		for _, pier := range posts(f.stations(r, spacing*stride), spacing) {
			corner := func(half, y float64) (geom.Vec3, geom.Vec3) {
				return geom.Vec3{X: -half, Y: y, Z: -half}, geom.Vec3{X: half, Y: y, Z: half}
			}
			heading := pier.left.Angle() + pier.bend/2
			foot, _ := corner(pierHalf, f.Terrain.LowestAround(pier.at.Plan(), pierHalf)-pier.at.Y-boundaryFooting)
			_, top := corner(pierHalf, pierHeight)
			pen.Placed(pier.at, heading).Box(foot, top)
			const eaves = 1.414 * (pierHalf + 0.03)
			b.With(f.Materials.Paint()).Tinted(texture.Linear(f.Theme.Built.Roof.Light)).Placed(pier.at, heading+math.Pi/4).Lathe(geom.Vec3{Y: pierHeight}, 4,
				mesh.Ring{}, mesh.Ring{Radius: eaves}, mesh.Ring{Radius: eaves, Y: 0.05}, mesh.Ring{Y: 0.15})
		}
	}
}

func (f *fence) palisade(b *mesh.Builder, runs []site.Run, stride float64) {
	const spacing, height, halfWidth, canes = 2.0, 0.9, 0.025, 16 // m, and canes to a repeat
	pen := b.With(f.boundaryMaterial("canes", 1.2, func(u, v float64) (float64, float64) {
		cane, across := math.Modf(u * canes)
		round := math.Sqrt(4 * across * (1 - across))
		_, along := math.Modf(3*v + texture.Hash(43, int(cane), 0))
		node := texture.Step(0.045, 0.015, math.Abs(along-0.5))
		return 0.15 + 0.85*texture.Hash(44, int(cane), 0) - 1.6*(1-round) - 0.7*node, 0.022*round + 0.003*node
	}))
	frame := b.With(f.Materials.Timber()).Within(fenceCoarsening * f.Materials.Chord)
	outline := mirrored(geom.Vec2{X: -halfWidth}, geom.Vec2{X: -halfWidth, Z: height - 0.01}, geom.Vec2{Z: height})
	for _, r := range runs {
		stations := f.stations(r, spacing*stride)
		f.sweep(stations, outline, func(p geom.Vec3, _ float64, _ geom.Vec3) (mesh.Pen, geom.Vec3) { return pen, p })
		for i := 1; i < len(stations); i++ {
			for _, level := range []geom.Vec3{{Y: 0.28}, {Y: height - 0.02}} {
				parts.Regrained(frame, stations[i].at.Add(level)).Tube([]geom.Vec3{stations[i-1].at.Add(level), stations[i].at.Add(level)}, 5, 0.048)
			}
		}
		for _, post := range posts(stations, spacing) {
			parts.Regrained(frame, post.at).Tube([]geom.Vec3{post.at.Sub(geom.Vec3{Y: 2 * boundaryFooting}), post.at.Add(geom.Vec3{Y: height + 0.2})}, 6, 0.075)
		}
	}
}
