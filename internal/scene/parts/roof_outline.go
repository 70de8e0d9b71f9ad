package parts

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/earclip"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// A HipRoof is the shape of a hipped roof on any counter-clockwise plan. Its slopes rise at one pitch from every side,
// as in the plan's straight skeleton, up to where the plan would fall into parts. What is left there is a flat top.
type HipRoof struct {
	bands []hipBand
	top   geom.Polygon
	// Run is how far in from the eaves the slopes reach, in plan.
	Run float64
}

// A hipBand is a ring of slopes, between two plans with the same number of corners.
type hipBand struct {
	outer, inner geom.Polygon
	from, to     float64 // m in from the eaves
}

// HipRoofOn returns the roof whose slopes run in from some eaves by at most a distance.
func HipRoofOn(eaves geom.Polygon, mostRun float64) HipRoof {
	const gone = 0.01 // m; a side so short has met its neighbours
	r := HipRoof{top: eaves}
	for len(r.top) >= 3 {
		step := farthestIn(r.top, mostRun-r.Run)
		if step < gone/10 {
			break
		}
		inner := Grown(r.top, -step)
		r.bands, r.Run = append(r.bands, hipBand{r.top, inner, r.Run, r.Run + step}), r.Run+step
		r.top = slices.CompactFunc(slices.Clone(inner), func(a, b geom.Vec2) bool { return a.Dist(b) < gone })
		if last := len(r.top) - 1; last > 0 && r.top[last].Dist(r.top[0]) < gone {
			r.top = r.top[:last]
		}
		if len(r.top) == len(inner) {
			break
		}
	}
	return r
}

// farthestIn returns how far every side of a plan can move in, up to a limit, before one vanishes or two meet.
func farthestIn(plan geom.Polygon, limit float64) float64 {
	const stride, precision = 0.2, 1e-4 // m
	good := 0.0
	for step := stride; step > precision; step /= 2 {
		for good+step <= limit && holdsShape(plan, Grown(plan, -good-step)) {
			good += step
		}
	}
	return good
}

// holdsShape reports whether each side of a shrunken plan still runs the way that it did, and crosses no other.
func holdsShape(plan, shrunk geom.Polygon) bool {
	for i := range plan {
		was, is := plan.Edge(i), shrunk.Edge(i)
		if !(is.B.Sub(is.A).Dot(was.B.Sub(was.A)) > 0) {
			return false
		}
		for k := range i {
			if is.Crosses(shrunk.Edge(k)) {
				return false
			}
		}
	}
	return shrunk.Area() > 0
}

// OnPlan draws such a roof with its fascia and soffit, from the level of its eaves up to a height over them.
func (r Roof) OnPlan(hips HipRoof, eaves, height float64) {
	level := func(run float64) float64 {
		return eaves + r.Thickness + (height-r.Thickness-ridgeRoll)*run/max(hips.Run, ridgeRoll)
	}
	rim := hips.top
	if len(hips.bands) > 0 {
		rim = hips.bands[0].outer
	}
	shape.Flat(rim, level(0)).DrawSkirt(r.Trim, eaves)
	Slab(r.Lining, rim, eaves, false)
	r.outline(shape.Flat(rim, level(0))...)
	roll := func(a, b geom.Vec3) {
		if a.Dist(b) > 4*ridgeRoll {
			r.Ridge.Tube([]geom.Vec3{a, b}, 6, 2*ridgeRoll)
		}
	}
	for _, band := range hips.bands {
		low, high := shape.Flat(band.outer, level(band.from)), shape.Flat(band.inner, level(band.to))
		for i := range low {
			k, out := (i+1)%len(low), outwards(band.outer, i)
			r.Cover.Mapped(func(p geom.Vec3) mesh.UV {
				run := band.from - p.Plan().Sub(band.outer[i]).Dot(out)
				return mesh.UV{U: p.Plan().Dot(out.Left()), V: -math.Hypot(run, p.Y-level(0))}
			}, low[i], low[k], high[k], high[i])
			if math.Abs(out.Cross(outwards(band.outer, k))) > hipTurn {
				roll(low[k], high[k])
			}
		}
	}
	Slab(r.Ridge, hips.top, level(hips.Run), true)
	for i := range hips.top {
		if side := hips.top.Edge(i); len(hips.top) > 2 || i == 0 {
			roll(side.A.At(level(hips.Run)), side.B.At(level(hips.Run)))
		}
	}
}

// hipTurn is the sine of the least turn of the eaves that has a roll up its hip or its valley.
const hipTurn = 0.4

// Slab draws a level face on a plan that may be concave, seen from above or from below.
func Slab(pen mesh.Pen, plan geom.Polygon, y float64, up bool) {
	if len(plan) < 3 {
		return
	}
	for _, t := range earclip.Triangulate(plan) {
		if face := shape.Flat(geom.Polygon{plan[t[0]], plan[t[1]], plan[t[2]]}, y); up {
			pen.Polygon(face...)
		} else {
			pen.Polygon(face.Reversed()...)
		}
	}
}
