package obstacles

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const leafGreen = 0x4c8a38

// ornament draws each face in the material that its colour stands for. The faces must be convex.
func ornament(m *kit.Model, t *theme.Theme, o hole.Object) bool {
	if len(o.Faces) == 0 || len(o.Outline) == 0 || slices.ContainsFunc(o.Faces, concave) {
		return false
	}
	axis, random := shape.Mean(o.Outline).Plan(), randomFor(o)
	var fire []geom.Vec3
	alight := hasOpenFlame(o)
	for _, f := range rounded(o, m.Sides) {
		if alight && f.Colour == obstacle.Flame() {
			fire = append(fire, f.Vertices...)
			continue
		}
		pen, grained := penFor(m, t, f.Colour)
		switch uv := wrapped(f.Vertices, axis, grained); {
		case uv != nil:
			pen.Mapped(uv, f.Vertices...)
		case grained:
			pen.Grained(longWay(piece{{Corners: f.Vertices}}), f.Vertices...)
		default:
			pen.Polygon(f.Vertices...)
		}
		if f.Colour == obstacle.Foliage() || f.Colour == obstacle.Flowers() {
			sprout(m, f, random)
		}
	}
	if len(fire) > 0 {
		drawFlame(m, fire)
	}
	return true
}

// randomFor returns random numbers that follow from where an object stands.
func randomFor(o hole.Object) *rand.Rand {
	const perMetre = 1000
	at := o.Faces[0].Vertices[0].Scale(perMetre)
	return rng.New(0, o.Kind, int(math.Round(at.X)), int(math.Round(at.Z)))
}

// concave reports whether a face has a reflex corner, or is no polygon.
func concave(f hole.Face) bool {
	const rounding = 1e-5 // m²
	normal, n := mesh.Normal(f.Vertices), len(f.Vertices)
	for i, a := range f.Vertices {
		b, c := f.Vertices[(i+1)%n], f.Vertices[(i+2)%n]
		if b.Sub(a).Cross(c.Sub(b)).Dot(normal) < -rounding {
			return true
		}
	}
	return n < 3
}

// penFor returns the pen for a colour, and whether its material has a grain.
func penFor(m *kit.Model, t *theme.Theme, colour [3]float64) (pen mesh.Pen, grained bool) {
	const foliageSpan, paintSpan = 0.5, 0.6 // m
	switch colour {
	case obstacle.Timber():
		return m.In(m.Timber), true
	case obstacle.Iron():
		return m.In(m.Metal), false
	case obstacle.Brass():
		return m.In(m.Brass), false
	case obstacle.Flame():
		return m.In(m.LampGlass).Tinted([3]float32{1, 0.6, 0.2}), false
	case obstacle.Masonry():
		return m.In(m.Masonry).Span(modelScale * m.Masonry().Span), false
	case obstacle.Roof():
		return m.In(m.Roof).Span(modelScale * m.Roof().Span), false
	case obstacle.Rock():
		return rockPen(m, t.Rocks), false
	case obstacle.Stone():
		return m.Coloured(m.Boulder, 0xc4bdab).Span(rockSpan), false
	case obstacle.Foliage(), obstacle.Flowers():
		return m.Coloured(m.Freestone, leafGreen).Span(foliageSpan).Shaded(0.45), false
	}
	return m.Painted(colour).Span(paintSpan), false
}

// wrapped returns a cylindrical mapping about an upright axis, so that no seam shows between the faces of
// something turned. It returns nil for a face that is level or broad, or that doesn't look away from the axis.
func wrapped(corners []geom.Vec3, axis geom.Vec2, grained bool) func(geom.Vec3) mesh.UV {
	const radius, steepest, aligned, widest = 0.15, 0.8, 0.97, 0.5 // m; cosines; radians each way
	normal, out := mesh.Normal(corners), shape.Mean(corners).Plan().Sub(axis).Unit()
	broad := func(p geom.Vec3) bool { return math.Abs(out.Cross(p.Plan().Sub(axis).Unit())) > math.Sin(widest) }
	if math.Abs(normal.Y) > steepest || normal.Plan().Unit().Dot(out) < aligned || slices.ContainsFunc(corners, broad) {
		return nil
	}
	return func(p geom.Vec3) mesh.UV {
		angle := p.Plan().Sub(axis).Angle()
		angle += 2 * math.Pi * math.Round((out.Angle()-angle)/(2*math.Pi))
		if grained {
			return mesh.UV{U: p.Y, V: radius * angle}
		}
		return mesh.UV{U: radius * angle, V: -p.Y}
	}
}

// sprout scatters loose leaves over a face of foliage, with flowers among them if it is in bloom.
func sprout(m *kit.Model, f hole.Face, random *rand.Rand) {
	const density, most, leaf = 210, 12, 0.075 // to a square metre; to a triangle; m
	normal := mesh.Normal(f.Vertices)
	downhill := across(normal).Cross(normal)
	if downhill.Y > 0 {
		downhill = downhill.Scale(-1)
	}
	for i := 2; i < len(f.Vertices); i++ {
		a, b, c := f.Vertices[0], f.Vertices[i-1], f.Vertices[i]
		for range int(min(density*b.Sub(a).Cross(c.Sub(a)).Len()/2+random.Float64(), most)) {
			at := a.Lerp(b.Lerp(c, random.Float64()), math.Sqrt(random.Float64()))
			spin := parts.Spoke(2.4 * (random.Float64() - 0.5))
			way := downhill.Scale(spin.X).Add(normal.Cross(downhill).Scale(spin.Y)).Add(normal.Scale(0.25 + 0.35*random.Float64())).Unit().Scale(leaf)
			side, middle := normal.Cross(way).Scale(0.3), at.Add(way.Scale(0.45))
			m.Coloured(m.Cloth, leafGreen).Shaded(0.55+0.45*random.Float64()).Polygon(at, middle.Sub(side), at.Add(way), middle.Add(side))
			if f.Colour == obstacle.Flowers() {
				flower(m, at.Add(normal.Scale(leaf*(0.4+0.3*random.Float64()))), normal, random)
			}
		}
	}
}

func flower(m *kit.Model, at, normal geom.Vec3, random *rand.Rand) {
	const petals, radius = 5, 0.024 // a count, m
	x := across(normal)
	var rim []geom.Vec3
	for i := range petals {
		out := parts.Spoke(2 * math.Pi * float64(i) / petals).Scale(radius)
		rim = append(rim, at.Add(x.Scale(out.X)).Add(normal.Cross(x).Scale(out.Y)))
	}
	colours := [...]theme.Colour{0xe0508a, 0xe0508a, 0xfff3d6}
	m.Coloured(m.Cloth, colours[random.IntN(len(colours))]).Polygon(rim...)
}
