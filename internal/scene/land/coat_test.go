package land

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const halfPath = 0.5 // m

// besidePath returns level land with a path along Z through its middle.
func besidePath(t *testing.T, c site.Course, options kit.Options) *Land {
	t.Helper()
	c.Walkways = []site.Walkway{{
		To: 1, Points: []geom.Vec3{{Y: 0.1, Z: 8}, {Y: 0.1, Z: -8}}, Spans: []site.Span{{Last: 1, Kind: site.Path, Support: site.OnGround}},
		Left: []geom.Vec2{{X: -halfPath, Z: 8}, {X: -halfPath, Z: -8}}, Right: []geom.Vec2{{X: halfPath, Z: 8}, {X: halfPath, Z: -8}},
	}}
	c.Site.Boundary = geom.Rect{}.Grow(11).Polygon()
	b := scenetest.OnLand(t, func(_, _ float64) float64 { return 0 }, c, options)
	b.Bounds = b.Bounds.Grow(fadeWidth)
	return New(b)
}

// An overhead is some nodes as core glTF defines their look from straight above, with no light.
type overhead []facet

type facet struct {
	part    *mesh.Part
	indices []uint32
}

// overheadOf keeps the triangles that reach into an area.
func overheadOf(nodes []*mesh.Node, area geom.Rect) (o overhead) {
	for n := range mesh.All(nodes) {
		if n.Mesh == nil || n.Buried {
			continue
		}
		for _, part := range n.Mesh.Parts {
			for t := range slices.Chunk(part.Indices, 3) {
				if geom.Bounds(planOf(part, t[0]), planOf(part, t[1]), planOf(part, t[2])).Overlaps(area) {
					o = append(o, facet{part, t})
				}
			}
		}
	}
	return o
}

func planOf(part *mesh.Part, i uint32) geom.Vec2 { return mesh.Widen(part.Positions[i]).Plan() }

// at returns the base colour of the topmost surface over a point, and the name of its material.
func (o overhead) at(p geom.Vec2) (colour texture.RGB, name string) {
	top := math.Inf(-1)
	for _, f := range o {
		a, b, c := planOf(f.part, f.indices[0]).Sub(p), planOf(f.part, f.indices[1]).Sub(p), planOf(f.part, f.indices[2]).Sub(p)
		weights := [3]float64{b.Cross(c), c.Cross(a), a.Cross(b)}
		if min(weights[0], weights[1], weights[2]) < 0 {
			continue
		}
		mix := func(of func(i uint32) float32) (sum float64) {
			for k, i := range f.indices {
				sum += weights[k] * float64(of(i))
			}
			return sum / (weights[0] + weights[1] + weights[2])
		}
		m := f.part.Material
		pixel := func(axis, side int) int {
			uv := mix(func(i uint32) float32 { return f.part.UVs[i][axis] })
			return int((uv - math.Floor(uv)) * float64(side))
		}
		texel := m.Texture.Image.NRGBAAt(pixel(0, m.Texture.Image.Rect.Dx()), pixel(1, m.Texture.Image.Rect.Dy()))
		alpha, y := float64(texel.A)/255, mix(func(i uint32) float32 { return f.part.Positions[i][1] })
		if f.part.Opacities != nil {
			alpha *= mix(func(i uint32) float32 { return f.part.Opacities[i] })
		}
		if y < top || alpha < float64(m.Cutoff) {
			continue
		}
		texel.A = 255
		top, name, colour = y, m.Name, texture.Linear(texel)
		for k := range colour {
			if colour[k] *= m.Colour[k]; f.part.VertexColours != nil {
				colour[k] *= float32(mix(func(i uint32) float32 { return f.part.VertexColours[i][k] }))
			}
		}
	}
	return colour, name
}

// A centimetre is about three pixels of a 1080p picture, on ground 3 m from an eye 1.6 m up. The base
// colour is what shows in shade, and in every importer.
func TestTheGroundHasContrastAcrossACentimetreAndKeepsItsMeanColour(t *testing.T) {
	for name, least := range map[string]float64{"parkland": 0.15, "desert": 0.05} {
		l := besidePath(t, site.Course{Theme: scenetest.Theme(t, name)}, kit.Options{})
		corner := geom.Vec2{X: 2}
		view := overheadOf(l.Ground(), geom.Bounds(corner).Grow(2))
		var change, level, want float64
		for i := range 1600 {
			p := corner.Add(geom.Vec2{X: float64(i % 40), Z: float64(i / 40)}.Scale(0.047))
			here, _ := view.at(p)
			next, _ := view.at(p.Add(geom.Vec2{X: 0.01}))
			change += math.Abs(here.Luminance() - next.Luminance())
			level, want = level+here.Luminance(), want+l.ColourAt(p).Luminance()
		}
		t.Logf("%s: contrast %.3f", name, change/level)
		if change/level < least || math.Abs(level/want-1) > 0.06 {
			t.Errorf("%s: the contrast is %.3f, and the brightness %.2f of the theme's", name, change/level, level/want)
		}
	}
}

func TestAWornEdgeIsRaggedAndKeepsToThePath(t *testing.T) {
	l := besidePath(t, site.Course{Theme: scenetest.Theme(t, "tropical")}, kit.Options{Compact: true})
	view := overheadOf(l.Ground(), geom.Bounds(geom.Vec2{Z: -2}, geom.Vec2{X: 2.5, Z: 2}))
	const rows, step = 80, 0.02 // a count; m
	var widths []float64
	for row := range rows {
		width := 0.0
		for x := halfPath; x < 2.5; x += step {
			if _, name := view.at(geom.Vec2{X: x, Z: 0.05*float64(row) - 2}); strings.HasPrefix(name, "ground_earth") {
				width = x - halfPath
			}
		}
		widths = append(widths, width)
	}
	jumps := 0
	for i, width := range widths[1:] {
		if math.Abs(width-widths[i]) > 1.5*step {
			jumps++
		}
	}
	if widest := slices.Max(widths); jumps < rows/5 || widest < 0.3 || widest > wearReach {
		t.Errorf("the edge jumps %d times, and lies at %.2f", jumps, widths)
	}
}

func TestDividingTheGroundOpensNoCrack(t *testing.T) {
	l := besidePath(t, site.Course{Theme: scenetest.Theme(t, "parkland")}, kit.Options{Draft: true})
	sides := map[[2]geom.Vec3]bool{}
	for _, c := range scenetest.Corners(l.Ground()[0]) {
		for i := range c {
			sides[[2]geom.Vec3{c[i], c[(i+1)%3]}] = true
		}
	}
	inland := l.Course.Ground.Bounds().Grow(-0.01)
	for side := range sides {
		if !sides[[2]geom.Vec3{side[1], side[0]}] && inland.Contains(side[0].Lerp(side[1], 0.5).Plan()) {
			t.Fatalf("the side %v has a triangle on one hand only", side)
		}
	}
	if len(sides) < 10*len(l.Terrain.Mesh.Indices) {
		t.Errorf("%d sides were divided into only %d", len(l.Terrain.Mesh.Indices), len(sides))
	}
}

func TestAnArtistsTextureTilesAllTheLandAtItsSizeAndInItsHues(t *testing.T) {
	const size = 1.5
	red, blue := texture.RGB{0.6, 0.1, 0.1}, texture.RGB{0.1, 0.1, 0.6}
	stripes := &mesh.Texture{Image: texture.Paint(16, 16, func(u, _ float64) texture.RGB { return red.Mix(blue, math.Round(u)) })}
	own := scenetest.Theme(t, "parkland").WithMaterial("ground", theme.Material{Texture: stripes, Size: size, Glow: 0xff0000})
	l := besidePath(t, site.Course{Theme: own}, kit.Options{Draft: true})
	view := overheadOf(l.Ground(), l.Bounds)
	for repeat := 2.0; repeat < 8; repeat++ {
		first, _ := view.at(geom.Vec2{X: size * (repeat + 0.25), Z: 11})
		second, _ := view.at(geom.Vec2{X: size * (repeat + 0.75), Z: 11})
		if math.Abs(float64(first[0]/first[1])-6) > 0.3 || math.Abs(float64(second[2]/second[1])-6) > 0.3 || first[0] < 0.4 {
			t.Errorf("repeat %v is %v and %v", repeat, first, second)
		}
	}
	if plain, glow := l.plainColour(), l.coats[coverCoat]().Material.Emissive; plain[0] < 3*plain[1] || glow != [3]float32{1, 0, 0} {
		t.Errorf("the plain is %v, and the glow %v", plain, glow)
	}
}

func TestSnowGrowsFromPatchesToFullCoverAndIsSweptFromThePath(t *testing.T) {
	for _, c := range []struct{ snow, least, most float64 }{{0, 0, 0}, {0.3, 0.05, 0.4}, {0.6, 0.4, 0.9}, {1, 1, 1}} {
		cold := *scenetest.Theme(t, "alpine")
		cold.Ground.Snow = c.snow
		l := besidePath(t, site.Course{Theme: &cold}, kit.Options{Draft: true})
		view, white := overheadOf(l.Ground(), l.Bounds), 0.0
		for i := range 400 {
			p := geom.Vec2{X: math.Copysign(2+0.6*float64(i%10), float64(i%20)-9.5), Z: 0.8*float64(i/20) - 7.9}
			if _, name := view.at(p); strings.HasPrefix(name, "ground_snow") {
				white++
			}
		}
		if share := white / 400; share < c.least || share > c.most {
			t.Errorf("snow of %v covers %.2f", c.snow, share)
		}
		for _, triangle := range scenetest.Corners(besidePath(t, site.Course{Theme: &cold}, kit.Options{Compact: true}).Tufts()...) {
			if p := triangle[0]; math.Abs(p.X) < halfPath && math.Abs(p.Z) < 8 {
				t.Fatalf("with snow of %v there is something on the path at %v", c.snow, p)
			}
		}
	}
}

func TestLawnsTurnToStrawInAutumnAndWinter(t *testing.T) {
	greenness := func(season theme.Season) float32 {
		seasonal := *scenetest.Theme(t, "parkland")
		seasonal.Season = season
		lawn := newGroundPalette(&seasonal).lawn[0]
		return lawn[1] / lawn[0]
	}
	if summer, autumn, winter := greenness(theme.Summer), greenness(theme.Autumn), greenness(theme.Winter); max(autumn, winter) > 0.7*summer {
		t.Errorf("green over red: %v in summer, %v in autumn, %v in winter", summer, autumn, winter)
	}
}

func TestTuftsCrowdTheKerbAndKeepOffPavingWaterAndClearGround(t *testing.T) {
	box := func(x0, z0, x1, z1 float64) geom.Polygon {
		return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
	}
	path, pond, clear := box(-halfPath, -8, halfPath, 8), box(0.6, 2, 3, 5), box(-3, -5, -0.6, -2)
	for _, name := range []string{"parkland", "desert"} {
		c := site.Course{Theme: scenetest.Theme(t, name), Ponds: []site.Pond{{Shore: pond}}, Site: site.Plot{KeepClear: []geom.Polygon{clear}}}
		l := besidePath(t, c, kit.Options{})
		triangles, against, open := scenetest.Corners(l.Tufts()...), 0.0, 0.0
		for _, corners := range triangles {
			plan := geom.Plan(corners[:])
			for _, forbidden := range []geom.Polygon{path, pond, clear} {
				if forbidden.Gap(plan) == 0 {
					t.Fatalf("%s: %v is over %v", name, corners, forbidden)
				}
			}
			if low := min(corners[0].Y, corners[1].Y, corners[2].Y); low > 0 || low < -0.11 || plan.Area() <= 0 {
				t.Fatalf("%s: %v is not rooted, or faces down", name, corners)
			}
			share := 1.0 / clumpSides // of a tuft
			// Only a strip has two corners in the ground.
			if roots := slices.DeleteFunc(slices.Clone(corners[:]), func(c geom.Vec3) bool { return c.Y > 0 }); len(roots) == 2 && roots[0].Plan().Dist(roots[1].Plan()) > 0.2 {
				share = 0.5
				for _, root := range roots {
					if from := min(path.Dist(root.Plan()), pond.Dist(root.Plan())); from > 0.35 {
						t.Fatalf("%s: a strip ends at %v, %.2f m into the open", name, root, from)
					}
				}
			}
			if from := path.Dist(plan[0]); from < 0.3 {
				against += share
			} else if from > 1 && from < 1.3 {
				open += share
			}
		}
		if budget := l.tuftBudget(); against < 2*open || open == 0 || len(triangles) < budget/4 || len(triangles) > budget {
			t.Errorf("%s: %.0f tufts against the kerb, %.0f in as much open lawn, %d triangles in all", name, against, open, len(triangles))
		}
	}
}
