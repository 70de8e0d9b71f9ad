package flora

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func vec(v [3]float32) geom.Vec3 {
	return geom.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

func eachTriangle(m Model, visit func(part *mesh.Part, indices []uint32, corners [3]geom.Vec3)) {
	for _, part := range m.Mesh.Parts {
		for t := range slices.Chunk(part.Indices, 3) {
			visit(part, t, [3]geom.Vec3{vec(part.Positions[t[0]]), vec(part.Positions[t[1]]), vec(part.Positions[t[2]])})
		}
	}
}

type grown struct {
	species theme.Species
	model   Model
}

// nurseries holds one for each built-in theme, in its own season.
var nurseries = sync.OnceValue(func() (all []*Nursery) {
	for _, t := range theme.All() {
		all = append(all, &Nursery{Season: t.Season, Snow: t.Ground.Snow})
	}
	return all
})

// variantsTried returns the variants of a species to test, in the theme at some place in the list. The later
// themes extend the first four and use the same forms, so one variant of each of theirs is enough.
func variantsTried(place int, s theme.Species) int {
	const wholeThemes = 4
	if place >= wholeThemes {
		return 1
	}
	return s.Variants
}

// everyPlant is the variants of each theme's species, at each detail.
var everyPlant = sync.OnceValue(func() (all []grown) {
	for i, t := range theme.All() {
		n := nurseries()[i]
		for _, s := range t.Species {
			for variant := range variantsTried(i, s) {
				for detail := range Fine + 1 {
					all = append(all, grown{s, n.Plant(s, variant, detail)})
				}
			}
		}
	}
	return all
})

func eachPlant(visit func(s theme.Species, m Model)) {
	for _, g := range everyPlant() {
		visit(g.species, g.model)
	}
}

func eachModel(visit func(m Model)) {
	eachPlant(func(_ theme.Species, m Model) { visit(m) })
	for _, t := range theme.All() {
		for _, m := range Rocks(t.Rocks) {
			visit(m)
		}
	}
}

func TestModelsFillTheirBoundsAndAreRooted(t *testing.T) {
	eachModel(func(m Model) {
		top, bottom, reach, triangles := 0.0, 0.0, 0.0, 0
		eachTriangle(m, func(_ *mesh.Part, _ []uint32, corners [3]geom.Vec3) {
			triangles++
			for _, p := range corners {
				top, bottom, reach = max(top, p.Y), min(bottom, p.Y), max(reach, p.Plan().Len())
			}
		})
		// A herb that has died back is lower.
		filled := top > 0.999*m.Height || math.Abs(top/m.Height-withered) < 1e-3
		if top > m.Height || !filled || reach > m.Radius || reach < 0.999*m.Radius {
			t.Errorf("%s is %v by %v, not %v by %v", m.Mesh.Name, top, reach, m.Height, m.Radius)
		}
		if bottom > -0.02*m.Height {
			t.Errorf("%s reaches only %v m into the ground", m.Mesh.Name, -bottom)
		}
		if triangles != m.Triangles {
			t.Errorf("%s has %d triangles, not %d", m.Mesh.Name, triangles, m.Triangles)
		}
	})
}

// voxels returns the cubes of a side that a model's triangles pass through.
func voxels(m Model, side float64) map[[3]int]bool {
	filled := map[[3]int]bool{}
	eachTriangle(m, func(_ *mesh.Part, _ []uint32, c [3]geom.Vec3) {
		steps := math.Ceil(max(c[0].Dist(c[1]), c[1].Dist(c[2]), c[2].Dist(c[0])) / side)
		for i := 0.0; i <= steps; i++ {
			for j := 0.0; i+j <= steps; j++ {
				p := c[0].Add(c[1].Sub(c[0]).Scale(i / steps)).Add(c[2].Sub(c[0]).Scale(j / steps)).Scale(1 / side)
				filled[[3]int{int(math.Floor(p.X)), int(math.Floor(p.Y)), int(math.Floor(p.Z))}] = true
			}
		}
	})
	return filled
}

func TestNoPartOfAPlantFloats(t *testing.T) {
	eachPlant(func(_ theme.Species, m Model) {
		loose := voxels(m, m.Height/18)
		var reach func(v [3]int)
		reach = func(v [3]int) {
			if loose[v] {
				delete(loose, v)
				for i := range 27 {
					reach([3]int{v[0] + i%3 - 1, v[1] + i/3%3 - 1, v[2] + i/9 - 1})
				}
			}
		}
		for v := range loose {
			if v[1] < 0 {
				reach(v)
			}
		}
		if len(loose) > 0 {
			t.Errorf("%d cubes of %s are not joined to the ground", len(loose), m.Mesh.Name)
		}
	})
}

func TestTrunksAreClearOfBranches(t *testing.T) {
	eachPlant(func(s theme.Species, m Model) {
		level, reach := s.Trunk*m.Height-1e-4, 0.0
		eachTriangle(m, func(_ *mesh.Part, _ []uint32, corners [3]geom.Vec3) {
			for i, a := range corners {
				b := corners[(i+1)%3]
				if 0 <= a.Y && a.Y < level {
					reach = max(reach, a.Plan().Len())
				}
				if (a.Y < level) != (b.Y < level) {
					reach = max(reach, a.Lerp(b, (level-a.Y)/(b.Y-a.Y)).Plan().Len())
				}
			}
		})
		if s.Trunk > 0 && reach > s.Stem*m.Height {
			t.Errorf("below its crown %s spreads to %.3f of its height, but its Stem is %v", m.Mesh.Name, reach/m.Height, s.Stem)
		}
	})
}

func TestModelsAreFitToExport(t *testing.T) {
	eachModel(func(m Model) {
		area, inverted := 0.0, 0.0
		eachTriangle(m, func(part *mesh.Part, indices []uint32, c [3]geom.Vec3) {
			var normal geom.Vec3
			for _, i := range indices {
				n := vec(part.Normals[i])
				if normal = normal.Add(n); !(math.Abs(n.Len()-1) < 1e-4) {
					t.Fatalf("%s has the normal %v", m.Mesh.Name, n)
				}
				if part.UVs != nil && !(math.Hypot(float64(part.UVs[i][0]), float64(part.UVs[i][1])) < 1000) {
					t.Fatalf("%s has the UV %v", m.Mesh.Name, part.UVs[i])
				}
				if part.VertexColours != nil && !(slices.Min(part.VertexColours[i][:]) >= 0 && slices.Max(part.VertexColours[i][:]) <= 1) {
					t.Fatalf("%s has the tint %v", m.Mesh.Name, part.VertexColours[i])
				}
			}
			if part.Material.Blend || (part.Material.Texture != nil) != (len(part.UVs) == len(part.Positions)) {
				t.Fatalf("%s is translucent, or its UVs don't suit its material", m.Mesh.Name)
			}
			face := c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
			if area += face.Len(); face.Dot(normal) < 0 {
				inverted += face.Len()
			}
		})
		// Normals are bent to soften the light, so a few faces deep in a crown may disagree with theirs.
		if inverted > 0.12*area {
			t.Errorf("%.0f%% of %s faces away from its normals", 100*inverted/area, m.Mesh.Name)
		}
	})
}

// A saved course's theme may hold any species that the theme loader accepts.
func TestEveryFormTakesTheExtremesOfAThemeFile(t *testing.T) {
	summer, winter := Nursery{Draft: true}, Nursery{Draft: true, Season: theme.Winter, Snow: 1}
	random := rng.New(1, "extremes")
	either := func(least, most float64) float64 { return []float64{least, most}[random.IntN(2)] }
	for _, form := range theme.Forms() {
		hasBark := false
		for i := range 24 {
			s := theme.Species{Name: string(form), Form: form, Variants: 24, Radius: either(0.1, 1.5), Leaf: [2]theme.Colour{0, theme.Colour(either(0, 0xffffff))}}
			height := either(0.1, 30)
			if form.IsTree() && i%3 > 0 {
				height, s.Trunk, s.Stem = max(height, 1.5), either(0.05, 0.7), either(0.001, min(0.5, s.Radius))
			}
			s.Height, s.Blooms = theme.Range{Min: height, Max: height}, make([]theme.Colour, i%2)
			s.Autumn[1], s.Flower = theme.Colour(random.IntN(2)), append(theme.FlowerKinds(), "")[random.IntN(6)]
			m := []*Nursery{&summer, &winter}[random.IntN(2)].Plant(s, i, Detail(random.IntN(3)))
			eachTriangle(m, func(part *mesh.Part, indices []uint32, c [3]geom.Vec3) {
				hasBark = hasBark || strings.HasSuffix(part.Material.Name, "_bark")
				if !(c[0].Len()+vec(part.Normals[indices[0]]).Len() < 1000) {
					t.Fatalf("%+v has the vertex %v, %v", s, c[0], part.Normals[indices[0]])
				}
			})
			if m.Triangles == 0 || m.Triangles > 5000 {
				t.Errorf("%+v has %d triangles", s, m.Triangles)
			}
		}
		if hasBark != form.HasBark() && form != theme.Bush { // whose stems have a colour by default
			t.Errorf("the form %s has bark: %v, but HasBark says otherwise", form, hasBark)
		}
	}
}

func TestDetailCostsMoreAndVariantsDiffer(t *testing.T) {
	for i, th := range theme.All() {
		n := nurseries()[i]
		for _, s := range th.Species {
			for variant := range variantsTried(i, s) {
				coarse, medium, fine := n.Plant(s, variant, Coarse), n.Plant(s, variant, Medium), n.Plant(s, variant, Fine)
				if coarse.Triangles >= medium.Triangles || medium.Triangles >= fine.Triangles || coarse.Triangles > 500 || fine.Triangles > 3500 {
					t.Errorf("%s has %d, %d and %d triangles", fine.Mesh.Name, coarse.Triangles, medium.Triangles, fine.Triangles)
				}
				if next := n.Plant(s, variant+1, Fine); slices.Equal(next.Mesh.Parts[0].Positions, fine.Mesh.Parts[0].Positions) {
					t.Errorf("%s and %s are alike", fine.Mesh.Name, next.Mesh.Name)
				}
			}
		}
	}
}

func TestAModelDoesNotDependOnWhatWasGrownBefore(t *testing.T) {
	busy := Nursery{Draft: true}
	for _, s := range theme.All()[0].Species {
		fresh := Nursery{Draft: true}
		if !reflect.DeepEqual(busy.Plant(s, 1, Medium), fresh.Plant(s, 1-s.Variants, Medium)) {
			t.Errorf("%s came out differently", s.Name)
		}
	}
}

func TestRocksAreClosed(t *testing.T) {
	for _, th := range theme.All() {
		for _, m := range Rocks(th.Rocks) {
			// The faces of a closed solid, taken as vectors, add up to nothing.
			var sum geom.Vec3
			eachTriangle(m, func(_ *mesh.Part, _ []uint32, c [3]geom.Vec3) { sum = sum.Add(c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))) })
			if sum.Len() > 1e-4 {
				t.Errorf("%s's %s has a gap of %v m²", th.Name, m.Mesh.Name, sum.Len()/2)
			}
		}
	}
}
