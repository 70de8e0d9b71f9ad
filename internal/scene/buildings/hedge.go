package buildings

import (
	"math"
	"math/rand/v2"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/site"
)

const hedgeHeight, hedgeHalfWidth = 0.95, 0.25 // m

func (f *fence) hedge(b *mesh.Builder, runs []site.Run, stride float64, nursery *flora.Nursery) {
	const lumpiness, bushWidth = 0.055, 1.3 // m
	const depth = 0.85                      // how much light reaches the body, under its sprigs
	bushes := noise.New(rng.Derive(uint64(f.Course.Seed), "hedge"))
	e := f.Theme.Edge
	body, sprigs := b.Pen(nursery.Foliage("hedge", e.Light)).Span(0.7), nursery.Sprigs(b, "hedge", e.Light)
	shade := texture.Tint(texture.Linear(e.Light), texture.Linear(e.Dark))
	// Each bush in the hedge swells a little, and has a green of its own.
	swell := func(p geom.Vec3) float64 { return bushes.Eval2(p.X/bushWidth, p.Z/bushWidth) }
	tint := func(up, lump float64) texture.RGB {
		return shade.Mix(texture.Grey(1), 0.15+0.72*up/hedgeHeight+0.34*lump)
	}
	outline := mirrored(
		geom.Vec2{X: -0.8 * hedgeHalfWidth}, geom.Vec2{X: -hedgeHalfWidth, Z: 0.84 * hedgeHeight}, geom.Vec2{X: -0.68 * hedgeHalfWidth, Z: hedgeHeight})
	random := rng.New(uint64(f.Course.Seed), "hedge")
	sprigStride := stride
	if f.Compact {
		sprigStride *= 2
	}
	for _, r := range runs {
		stations := f.stations(r, 0.6*stride)
		f.sweep(stations, outline, func(p geom.Vec3, up float64, normal geom.Vec3) (mesh.Pen, geom.Vec3) {
			return body.Tinted(tint(up, swell(p))).Shaded(depth), p.Add(normal.Scale(lumpiness * swell(p)))
		})
		overHedge(stations, sprigStride, random, func(at, normal geom.Vec3, up float64) {
			const length = 0.38 // m
			sprigs.Add(at.Add(normal.Scale(lumpiness*swell(at))), normal, length, tint(up, swell(at)+random.Float64()-0.5), random)
		})
		if f.Theme.Ground.Snow > 0 {
			f.snowOnHedge(b, stations, swell)
		}
	}
}

// overHedge visits places spread evenly over a hedge's sides and top, with their heights over the ground.
func overHedge(stations []station, stride float64, random *rand.Rand, visit func(at, normal geom.Vec3, up float64)) {
	const perMetre, lowest = 26, 0.25                          // and m
	const side, top = hedgeHeight - lowest, 2 * hedgeHalfWidth // m
	const goldenRatio = 0.6180339887                           // steps round the hedge, so that no two sprigs in a row are close
	round := 0.0
	for i := 1; i < len(stations); i++ {
		from, to, left := stations[i-1], stations[i], stations[i].left.Unit()
		n := int(perMetre*(to.along-from.along)/(stride*stride) + random.Float64())
		for k := range n {
			_, round = math.Modf(round + goldenRatio)
			fromRidge := (round - 0.5) * (2*side + top)
			across, up := min(max(fromRidge, -top/2), top/2), hedgeHeight-max(math.Abs(fromRidge)-top/2, 0)
			sin, cos := math.Sincos(math.Copysign(math.Pi/2, fromRidge) * texture.Step(0.2*top, 0.8*top, math.Abs(fromRidge)))
			at := from.at.Lerp(to.at, (float64(k)+random.Float64())/float64(n)).Add(left.Scale(0.85 * across).At(0.96 * up))
			visit(at, left.Scale(sin).At(cos), up)
		}
	}
}

// snowOnHedge lays a blanket along the top, which is deeper and wider the more snow there is.
func (f *fence) snowOnHedge(b *mesh.Builder, stations []station, swell func(geom.Vec3) float64) {
	const deepest = 0.17 // m
	snow := f.Theme.Ground.Snow
	half, depth := hedgeHalfWidth*(0.6+0.55*snow), deepest*(0.4+0.6*snow)
	blanket := mirrored(geom.Vec2{X: -half, Z: hedgeHeight - 0.4*depth}, geom.Vec2{X: -0.7 * half, Z: hedgeHeight + 0.65*depth}, geom.Vec2{Z: hedgeHeight + depth})
	pen := b.With(f.Materials.Snow())
	var last []uint32
	for i, st := range stations {
		row := make([]uint32, len(blanket))
		for k, point := range blanket {
			normal := st.left.Unit().Scale(point.X / half).At(0.3 + (point.Z-hedgeHeight)/depth).Unit()
			at := st.at.Add(st.left.Scale(point.X).At(point.Z))
			if i == 0 || i == len(stations)-1 { // it thins out to each end
				at.Y = st.at.Y + blanket[0].Z
			}
			row[k] = pen.Vertex(at.Add(normal.Scale(0.4*depth*swell(at))), normal, mesh.UV{})
			if i > 0 && k > 0 {
				pen.Quad(last[k-1], row[k-1], row[k], last[k])
			}
		}
		last = row
	}
}
