// Package scenetest has small sites to model on, and measures of the triangles that result. It serves only tests.
package scenetest

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// Theme returns a built-in theme.
func Theme(t testing.TB, name string) *theme.Theme {
	t.Helper()
	named, err := theme.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return named
}

// Hillside returns the builder of a course with no holes, on ground that is at most at a level and
// falls away along X.
func Hillside(t testing.TB, level, fall float64) *kit.Builder {
	t.Helper()
	const side = 41
	ground := &terrain.Field{Min: geom.Vec2{X: -20, Z: -20}, Cell: 1, Cols: side, Rows: side}
	for i := range side * side {
		ground.Heights = append(ground.Heights, float32(level-fall*float64(i%side)))
	}
	s, err := kit.NewBuilder(t.Context(), &site.Course{Ground: ground, Theme: Theme(t, "parkland")}, kit.Options{Bounds: ground.Bounds()})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// meadowLand is rolling ground that is level at its edge, with a round hollow at (8, -6) whose water
// line lies 3 m from its middle.
type meadowLand struct{}

// MeadowWater is the level of the meadow's pond.
const MeadowWater = -0.1

func (meadowLand) Eval2(x, z float64) float64 {
	fromPond := math.Hypot(x-8, z+6)
	hills := (0.9 + 0.8*math.Sin(x/3)*math.Cos(z/4)) * texture.Step(30, 20, max(math.Abs(x), math.Abs(z)))
	return hills*texture.Step(4, 8, fromPond) + 2*MeadowWater*texture.Step(4, 2, fromPond)
}

// Meadow returns the builder of an L-shaped site with a gate, a path, a pond, plants and rocks.
func Meadow(t *testing.T, themeName string) *kit.Builder {
	t.Helper()
	ground, err := terrain.Sample(t.Context(), meadowLand{}, geom.Rect{}.Grow(32), 0.25)
	if err != nil {
		t.Fatal(err)
	}
	box := func(x0, z0, x1, z1 float64) geom.Polygon {
		return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
	}
	c := &site.Course{
		ThemeName: themeName, Theme: Theme(t, themeName), Ground: ground,
		Site: site.Plot{Boundary: geom.Polygon{{X: -14, Z: -12}, {X: -14, Z: 12}, {X: 4, Z: 12}, {X: 5, Z: 2}, {X: 14, Z: 2}, {X: 14, Z: -12}}},
		Gate: site.Gate{Position: geom.Vec3{X: -5, Z: 12}, Inward: geom.Vec2{Z: -1}, Forecourt: box(-7, 9, -3, 12), Kiosk: box(-3, 9.5, -1, 12)},
		Walkways: []site.Walkway{{
			To: 1, Points: []geom.Vec3{{X: -5, Z: 9}, {X: -5, Z: -8}}, Spans: []site.Span{{Last: 1, Kind: site.Path, Support: site.OnGround}},
			Left: []geom.Vec2{{X: -5.5, Z: 9}, {X: -5.5, Z: -8}}, Right: []geom.Vec2{{X: -4.5, Z: 9}, {X: -4.5, Z: -8}},
		}},
		Ponds: []site.Pond{{Level: MeadowWater, ID: "pond_01"}},
	}
	for i := range 48 {
		c.Ponds[0].Shore = append(c.Ponds[0].Shore, geom.Vec2{X: 3}.Rotate(2*math.Pi*float64(i)/48).Add(geom.Vec2{X: 8, Z: -6}))
	}
	s, err := kit.NewBuilder(t.Context(), c, kit.Options{Bounds: ground.Bounds()})
	if err != nil {
		t.Fatal(err)
	}
	Sow(t, s, 200)
	return s
}

// Sow replaces the plants with n of all the species, scattered at random.
func Sow(t testing.TB, s *kit.Builder, n int) {
	t.Helper()
	random := rng.New(1, "meadow")
	s.Course.Plants = nil
	for i := range n {
		species, at := s.Theme.Species[i%len(s.Theme.Species)], geom.Vec2{X: 50*random.Float64() - 25, Z: 50*random.Float64() - 25}
		height := species.Height.At(random.Float64())
		s.Course.Plants = append(s.Course.Plants, site.Plant{
			Layer: species.Layer, Species: species.Name, Variant: i, Position: at.At(s.Course.Ground.At(at)),
			Heading: float64(i), Height: height, Radius: height * species.Radius * (0.8 + 0.4*random.Float64()),
		})
	}
	sown, err := kit.NewBuilder(t.Context(), new(s.Course.WithIDs()), s.Options)
	if err != nil {
		t.Fatal(err)
	}
	*s = *sown
}

// Corners returns the triangles of some nodes and their children, in world space.
func Corners(nodes ...*mesh.Node) (all [][3]geom.Vec3) {
	for _, n := range nodes {
		all = append(all, Corners(n.Children...)...)
		if n.Mesh == nil {
			continue
		}
		place := n.At(0).Matrix()
		for _, part := range n.Mesh.Parts {
			for t := range slices.Chunk(part.Indices, 3) {
				var corners [3]geom.Vec3
				for k, i := range t {
					corners[k] = place.Point(mesh.Widen(part.Positions[i]))
				}
				all = append(all, corners)
			}
		}
	}
	return all
}

// HeightOver finds the height of the triangles over a point by trying every one.
func HeightOver(triangles [][3]geom.Vec3, p geom.Vec2) float64 {
	for _, t := range triangles {
		a, b, c := t[0].Plan().Sub(p), t[1].Plan().Sub(p), t[2].Plan().Sub(p)
		if u, v, w := b.Cross(c), c.Cross(a), a.Cross(b); u >= 0 && v >= 0 && w >= 0 && u+v+w > 0 {
			return (u*t[0].Y + v*t[1].Y + w*t[2].Y) / (u + v + w)
		}
	}
	return math.NaN()
}

// A Relief gives the height of some land.
type Relief func(x, z float64) float64

// Eval2 makes it a terrain.Source.
func (r Relief) Eval2(x, z float64) float64 { return r(x, z) }

// Scarp is level ground at 0, and a winding cliff near x = 0 that rises along X to a plateau at 4 m.
func Scarp(x, z float64) float64 { return 4 * texture.Step(-0.7, 0.7, x-math.Sin(z/3)) }

// OnLand returns the builder of a course on 24 m square of some land.
func OnLand(t *testing.T, land Relief, c site.Course, options kit.Options) *kit.Builder {
	t.Helper()
	var err error
	if c.Ground, err = terrain.Sample(t.Context(), land, geom.Rect{}.Grow(12), 0.2); err != nil {
		t.Fatal(err)
	}
	options.Bounds, options.Rim, options.Summit = c.Ground.Bounds(), float64(c.Ground.Heights[0]), float64(slices.Max(c.Ground.Heights))
	b, err := kit.NewBuilder(t.Context(), &c, options)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// Stretch returns the most by which a texture is stretched or squeezed along an edge of a part's
// triangles, if one repeat should cover a span.
func Stretch(part *mesh.Part, span float64) float64 {
	worst := 1.0
	for t := range slices.Chunk(part.Indices, 3) {
		for k, a := range t {
			b := t[(k+1)%3]
			onTexture := span * math.Hypot(float64(part.UVs[a][0]-part.UVs[b][0]), float64(part.UVs[a][1]-part.UVs[b][1]))
			if length := mesh.Widen(part.Positions[a]).Dist(mesh.Widen(part.Positions[b])); length > 0.01 {
				worst = max(worst, length/onTexture, onTexture/length)
			}
		}
	}
	return worst
}
