package scene

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/flora"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// meadowLand is rolling ground that is level at its edge, with a round hollow at (8, -6) whose water
// line lies 3 m from its middle.
type meadowLand struct{}

const meadowWater = -0.1

func (meadowLand) Eval2(x, z float64) float64 {
	fromPond := math.Hypot(x-8, z+6)
	hills := (0.9 + 0.8*math.Sin(x/3)*math.Cos(z/4)) * texture.Step(30, 20, max(math.Abs(x), math.Abs(z)))
	return hills*texture.Step(4, 8, fromPond) + 2*meadowWater*texture.Step(4, 2, fromPond)
}

// meadow returns the stage of an L-shaped site with a gate, a path, a pond, plants and rocks.
func meadow(t *testing.T, themeName string) *stage {
	t.Helper()
	ground, err := terrain.Sample(context.Background(), meadowLand{}, geom.Rect{}.Grow(32), 0.25)
	if err != nil {
		t.Fatal(err)
	}
	box := func(x0, z0, x1, z1 float64) geom.Polygon {
		return geom.Bounds(geom.Vec2{X: x0, Z: z0}, geom.Vec2{X: x1, Z: z1}).Polygon()
	}
	c := &course.Course{
		Theme: themeName, Ground: ground,
		Site:     course.Site{Boundary: geom.Polygon{{X: -14, Z: -12}, {X: -14, Z: 12}, {X: 4, Z: 12}, {X: 5, Z: 2}, {X: 14, Z: 2}, {X: 14, Z: -12}}},
		Gate:     course.Gate{Position: geom.Vec3{X: -5, Z: 12}, Inward: geom.Vec2{Z: -1}, Forecourt: box(-7, 9, -3, 12), Kiosk: box(-3, 9.5, -1, 12)},
		Walkways: []course.Walkway{{Left: []geom.Vec2{{X: -5.5, Z: 9}, {X: -5.5, Z: -8}}, Right: []geom.Vec2{{X: -4.5, Z: 9}, {X: -4.5, Z: -8}}}},
		Ponds:    []course.Pond{{Level: meadowWater}},
	}
	for i := range 48 {
		c.Ponds[0].Shore = append(c.Ponds[0].Shore, geom.Vec2{X: 3}.Rotate(2*math.Pi*float64(i)/48).Add(geom.Vec2{X: 8, Z: -6}))
	}
	s := &stage{ctx: context.Background(), course: c, whole: c.Ground.Bounds()}
	if s.theme, err = theme.Named(themeName); err != nil {
		t.Fatal(err)
	}
	sow(s, 200)
	if s.land, err = newLand(s.ctx, c, Medium); err != nil {
		t.Fatal(err)
	}
	s.kit = newKit(c, s.theme)
	return s
}

func sow(s *stage, n int) {
	random := rng.New(1, "meadow")
	s.course.Plants = nil
	for i := range n {
		species, at := s.theme.Species[i%len(s.theme.Species)], geom.Vec2{X: 50*random.Float64() - 25, Z: 50*random.Float64() - 25}
		height := species.Height.At(random.Float64())
		s.course.Plants = append(s.course.Plants, course.Plant{
			Layer: species.Layer, Species: species.Name, Variant: i, Position: at.At(s.course.Ground.At(at)),
			Heading: float64(i), Height: height, Radius: height * species.Radius * (0.8 + 0.4*random.Float64()),
		})
	}
}

// landTriangles returns the triangles of some nodes and their children, in world space.
func landTriangles(nodes ...*mesh.Node) (all [][3]geom.Vec3) {
	for _, n := range nodes {
		all = append(all, landTriangles(n.Children...)...)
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

// landHeight finds the height of the triangles over a point by trying every one.
func landHeight(triangles [][3]geom.Vec3, p geom.Vec2) float64 {
	for _, t := range triangles {
		a, b, c := t[0].Plan().Sub(p), t[1].Plan().Sub(p), t[2].Plan().Sub(p)
		if u, v, w := b.Cross(c), c.Cross(a), a.Cross(b); u >= 0 && v >= 0 && w >= 0 && u+v+w > 0 {
			return (u*t[0].Y + v*t[1].Y + w*t[2].Y) / (u + v + w)
		}
	}
	return math.NaN()
}

func TestTerrainIsAClosedBlockThatFollowsTheGround(t *testing.T) {
	s := meadow(t, "parkland")
	nodes := s.terrain()
	var sum geom.Vec3
	for _, c := range landTriangles(nodes...) {
		sum = sum.Add(c[1].Sub(c[0]).Cross(c[2].Sub(c[0])))
	}
	if sum.Len() > 0.01 {
		t.Errorf("the block's faces add up to %v, so it is open", sum)
	}
	surface, random := landTriangles(nodes[0]), rng.New(1, "points")
	for range 300 {
		beside := geom.Vec2{X: -6.5 + 3*random.Float64(), Z: -8 + 17*random.Float64()}
		if miss := landHeight(surface, beside) - s.course.Ground.At(beside); !(math.Abs(miss) <= 0.02) {
			t.Fatalf("beside the path at %v the mesh is %v m out", beside, miss)
		}
	}
}

func TestGroundMeetsThePlainWithoutASeam(t *testing.T) {
	for _, name := range theme.Names() {
		s := meadow(t, name)
		_, horizon := s.light()
		checked := 0
		for _, part := range s.terrain()[0].Mesh.Parts {
			for i, p := range part.Positions {
				if max(p[0], -p[0], p[2], -p[2]) < 32 {
					continue
				}
				checked++
				img := part.Material.Texture.Image
				colour := texture.Linear(img.At(int(part.UVs[i][0]*float32(img.Rect.Dx())), int(part.UVs[i][1]*float32(img.Rect.Dy()))))
				for k := range colour {
					if math.Abs(float64(grainDimming*colour[k]-horizon.Ground[k])) > 0.005 || float64(p[1]) != horizon.Level || part.Normals[i][1] != 1 {
						t.Fatalf("%s: the edge at %v is %v, and the plain %+v", name, p, colour, horizon)
					}
				}
			}
		}
		if checked < 4 {
			t.Errorf("%s: only %d vertices lie on the edge", name, checked)
		}
	}
}

func TestGroundChangesWithWetnessAndWear(t *testing.T) {
	s := meadow(t, "parkland")
	s.course.Plants = nil
	_, far := s.groundMaps()
	img := s.paintGround(far)
	greenness := func(x, z float64) float32 {
		at := geom.Vec2{X: x, Z: z}.Sub(far.area.Min).Scale(float64(far.pixels) / far.area.Size().X)
		c := texture.Linear(img.At(int(at.X), int(at.Z)))
		return c[1] / c[0]
	}
	lawn, verge, track, margin := greenness(-9, 0), greenness(-5.58, 0), greenness(-5.3, 14), greenness(8, -2.2)
	if !(track < verge && verge < lawn && lawn < margin) {
		t.Errorf("green over red: track %v, verge %v, lawn %v, pond's margin %v", track, verge, lawn, margin)
	}
}

func TestSunStandsWhereTheCompassSays(t *testing.T) {
	s := meadow(t, "parkland")
	s.theme.Light.Bearing, s.theme.Light.Elevation = 90, 30
	for north, want := range map[float64]geom.Vec2{0: {X: 1}, 90: {Z: 1}, -90: {Z: -1}} {
		s.course.Site.North = north
		if sun, _ := s.light(); sun.Towards.Dist(want.Scale(math.Sqrt(0.75)).At(0.5)) > 1e-9 {
			t.Errorf("with north at %v° an eastern sun is towards %v", north, sun.Towards)
		}
	}
}

func TestWaterFillsThePondToItsShore(t *testing.T) {
	s := meadow(t, "tropical")
	area := 0.0
	for _, c := range landTriangles(s.water()...) {
		area += geom.Plan(c[:]).Area()
		for _, p := range c {
			if math.Abs(p.Y-meadowWater) > 1e-6 || s.land.heightAt(p.Plan()) > p.Y+1e-4 {
				t.Fatalf("there is water at %v", p)
			}
		}
	}
	if want := math.Pi * 9; math.Abs(area/want-1) > 0.03 {
		t.Errorf("the water covers %v m², not %v", area, want)
	}
}

func TestPlantsStandOnTheMeshWithinTheirBounds(t *testing.T) {
	s := meadow(t, "alpine")
	surface, placed := landTriangles(s.terrain()[0]), 0
	for _, group := range s.plants(new(flora.Nursery)) {
		for _, n := range group.Children {
			if group.Name == "ground_cover" {
				if n.Position != (geom.Vec3{}) {
					t.Errorf("%s is moved", n.Name)
				}
				continue
			}
			placed++
			if miss := n.Position.Y - landHeight(surface, n.Position.Plan()); !(math.Abs(miss) < 1e-4) {
				t.Errorf("%s is %v m off the ground", n.Name, miss)
			}
			plant := s.course.Plants[slices.IndexFunc(s.course.Plants, func(p course.Plant) bool { return p.Position.Plan() == n.Position.Plan() })]
			for _, c := range landTriangles(n) {
				if d := c[0].Sub(n.Position); d.Y > plant.Height || d.Plan().Len() > plant.Radius {
					t.Fatalf("%s reaches %v, outside %+v", n.Name, d, plant)
				}
			}
		}
	}
	woody := slices.DeleteFunc(slices.Clone(s.course.Plants), func(p course.Plant) bool { return p.Layer == theme.Flowers || p.Layer == theme.Reeds })
	if placed != len(woody) {
		t.Errorf("%d nodes for %d trees and shrubs", placed, len(woody))
	}
}

func TestManyPlantsKeepToTheBudgets(t *testing.T) {
	s := meadow(t, "parkland")
	sow(s, 10_000)
	const budget = 2_000_000
	var nursery flora.Nursery
	all := s.specimens()
	shareDetail(all, &nursery, budget)
	triangles, nodes := 0, 0
	var nearOaks, farOaks []flora.Detail
	for _, p := range all {
		triangles += nursery.Plant(p.species, p.Variant, p.detail).Triangles
		if !p.merged {
			nodes++
		}
		if d := math.Abs(p.Position.X + 5); p.Species == "oak" && d < 1 && math.Abs(p.Position.Z) < 8 {
			nearOaks = append(nearOaks, p.detail)
		} else if p.Species == "oak" && d > 20 {
			farOaks = append(farOaks, p.detail)
		}
	}
	if triangles > budget || triangles < 0.99*budget || nodes != mostPlantNodes {
		t.Errorf("%d triangles and %d nodes", triangles, nodes)
	}
	if slices.Min(nearOaks) <= slices.Max(farOaks) {
		t.Errorf("oaks by the path have detail %v, and far ones %v", nearOaks, farOaks)
	}
}

func TestAWideWoodLeavesDetailByThePath(t *testing.T) {
	s := meadow(t, "parkland")
	sow(s, 10_000)
	all := s.specimens()
	shareDetail(all, new(flora.Nursery), plantTriangles)
	if !slices.ContainsFunc(all, func(p *specimen) bool { return p.detail == flora.Fine }) {
		t.Error("no plant has its fine model")
	}
}

func TestAPlantOfAnotherThemeStillGrows(t *testing.T) {
	s := meadow(t, "desert")
	s.course.Plants = []course.Plant{{Layer: theme.Trees, Species: "../oak", Variant: -7, Height: 4, Radius: 1}, {Layer: "moss"}}
	if groups := s.plants(new(flora.Nursery)); len(groups) != 1 || !slices.ContainsFunc(s.theme.Layer(theme.Trees), func(k theme.Species) bool { return k.Name == groups[0].Name }) {
		t.Errorf("got %d groups", len(groups))
	}
}

func TestRocksAreBeddedOnEverySide(t *testing.T) {
	s := meadow(t, "alpine")
	for i := range 30 {
		at := geom.Vec2{X: 12}.Rotate(float64(i))
		s.course.Props = append(s.course.Props, course.Prop{Kind: "rock", Variant: i, Position: at.At(s.course.Ground.At(at)), Heading: float64(i), Radius: 0.8, Height: 0.7})
	}
	rocks := s.rocks()[0].Children
	for _, n := range rocks {
		buried := map[[2]bool]bool{}
		for _, c := range landTriangles(n) {
			for k := range c { // a facet may span a whole side, so its edges are tried, not its corners
				p := c[k].Lerp(c[(k+1)%3], 0.5)
				if d := p.Sub(n.Position); d.Plan().Len() > 0.3 && p.Y < s.land.heightAt(p.Plan()) {
					buried[[2]bool{d.X > 0, d.Z > 0}] = true
				}
			}
		}
		if len(buried) != 4 {
			t.Errorf("%s is in the ground on %d sides", n.Name, len(buried))
		}
	}
	if len(rocks) != 30 {
		t.Errorf("%d rocks", len(rocks))
	}
}

func TestEdgeFollowsTheBoundaryAndLeavesTheGateOpen(t *testing.T) {
	for _, name := range theme.Names() {
		s := meadow(t, name)
		c, triangles := s.course, landTriangles(s.edge(new(flora.Nursery))...)
		for _, corners := range triangles {
			for _, p := range append(corners[:], corners[0].Lerp(corners[1], 0.5)) {
				if off, over := math.Abs(c.Site.Boundary.Dist(p.Plan())), p.Y-s.land.heightAt(p.Plan()); off > 0.45 || over > dimension.FenceHeight+0.05 {
					t.Fatalf("%s: %v is %.2f m off the line and %.2f m over the ground", name, p, off, over)
				}
				if c.Gate.Forecourt.Dist(p.Plan()) < -0.15 {
					t.Fatalf("%s: %v is in the forecourt", name, p)
				}
			}
		}
		for i := range 10 * len(c.Site.Boundary) {
			side := c.Site.Boundary.Edge(i / 10)
			p := side.A.Lerp(side.B, float64(i%10)/10)
			closed := slices.ContainsFunc(triangles, func(t [3]geom.Vec3) bool { return geom.Plan(t[:]).Dist(p) < 0.05 })
			if !closed && min(c.Gate.Forecourt.Dist(p), c.Gate.Kiosk.Dist(p)) > 0.3 {
				t.Errorf("%s: the boundary is open at %v", name, p)
			}
		}
	}
}

func TestChartDistancesMatchThePolygons(t *testing.T) {
	shape := geom.Polygon{{X: -6, Z: -5}, {X: -4, Z: 7}, {X: 0.3, Z: 1}, {X: 6, Z: 4.1}}
	c := newChart(geom.Rect{}.Grow(20), 0.25, 100)
	c.cover(shape, 1)
	c.spread()
	c.each(c.Bounds(), func(p geom.Vec2, value *float32) {
		if got, want := float64(*value), max(shape.Dist(p), 0); got < want-1e-4 || got > 1.09*want+1e-4 {
			t.Fatalf("at %v the chart has %v, and the distance is %v", p, got, want)
		}
	})
}
