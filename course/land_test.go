package course

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// bareLand returns a job whose site runs from the designer's (0, 0) to (44, 32), with its natural land.
func bareLand(t testing.TB, recipe Recipe) (*job, error) {
	t.Helper()
	recipe, err := recipe.resolved()
	if err != nil {
		return nil, err
	}
	j := &job{ctx: t.Context(), recipe: recipe, course: &Course{Size: [2]float64{44, 32}}}
	c := j.course
	c.Site = Site{Origin: [3]float64{22, 16, 0}, Boundary: landBox(-22, -16, 22, 16)}
	c.Gate = Gate{Position: geom.Vec3{Z: 16}, Inward: geom.Vec2{Z: -1}, Forecourt: landBox(-2, 13.5, 2, 16), Kiosk: landBox(2, 13.5, 4, 16)}
	land, err := j.landform()
	if err != nil {
		return nil, err
	}
	return j, j.raiseLand(land)
}

func landBox(left, top, right, bottom float64) geom.Polygon {
	return geom.Bounds(geom.Vec2{X: left, Z: top}, geom.Vec2{X: right, Z: bottom}).Polygon()
}

// builtLand adds two rows of lanes at the land's own height, with a straight walkway between each pair.
func builtLand(t testing.TB, recipe Recipe) *job {
	t.Helper()
	j, err := bareLand(t, recipe)
	if err != nil {
		t.Fatal(err)
	}
	c := j.course
	c.Gate.Position.Y = c.Ground.At(c.Gate.Position.Plan())
	for x := -15.0; x <= 15; x += 15 {
		for _, z := range []float64{-8, 8} {
			tile := hole.Tile{ID: 1}
			for _, p := range landBox(x-3, z-0.6, x+3, z+0.6) {
				tile.Vertices = append(tile.Vertices, p.At(c.Ground.Eval2(x, z)))
			}
			c.Holes = append(c.Holes, Hole{Number: len(c.Holes) + 1, Hole: hole.Hole{Tiles: []hole.Tile{tile}}})
		}
		w := Walkway{Spans: []Span{{Last: 2, Kind: "apron", Support: "ground"}, {First: 2, Last: 35, Kind: "path", Support: "ground"}, {First: 35, Last: 37, Kind: "apron", Support: "ground"}}}
		from, to := geom.Vec3{X: x, Y: c.Ground.Eval2(x, -8), Z: -7.4}, geom.Vec3{X: x, Y: c.Ground.Eval2(x, 8), Z: 7.4}
		for i := range 38 {
			p := from.Lerp(to, float64(i)/37)
			w.Points = append(w.Points, p)
			w.Left, w.Right = append(w.Left, geom.Vec2{X: x + 0.52, Z: p.Z}), append(w.Right, geom.Vec2{X: x - 0.52, Z: p.Z})
		}
		c.Walkways = append(c.Walkways, w)
	}
	return j
}

func TestEveryThemesLandHasItsReliefAndALevelEdge(t *testing.T) {
	for _, th := range theme.All() {
		j, err := bareLand(t, Recipe{Theme: th.Name, Seed: 3})
		if err != nil {
			t.Fatal(err)
		}
		ground := j.course.Ground
		site := ground.Crop(geom.Bounds(j.course.Site.Boundary...)).Heights
		if share := float64(slices.Max(site)-slices.Min(site)) / th.Land.Relief; share < 0.5 || share > 1.5 {
			t.Errorf("%s: the site spans %.2f of the relief", th.Name, share)
		}
		for i, h := range ground.Heights {
			if col, row := i%ground.Cols, i/ground.Cols; min(col, row, ground.Cols-1-col, ground.Rows-1-row) == 0 && h != ground.Heights[0] {
				t.Fatalf("%s: the edge is at %v and at %v", th.Name, h, ground.Heights[0])
			}
		}
	}
}

func TestNoReliefIsLevelLand(t *testing.T) {
	j, err := bareLand(t, Recipe{Theme: "alpine", Terrain: TerrainRecipe{Relief: new(0.0)}})
	if err != nil || slices.Max(j.course.Ground.Heights) != 0 || slices.Min(j.course.Ground.Heights) != 0 {
		t.Errorf("the land is not level, or %v", err)
	}
}

func TestTheGroundCoarsensOnlyForBigSites(t *testing.T) {
	for size, want := range map[geom.Vec2]float64{{X: 96, Z: 84}: 0.2, {X: 400, Z: 400}: 0.2, {X: 2120, Z: 125}: 0.3, {X: 2120, Z: 2120}: 0.5} {
		if got := groundCell(size); got != want {
			t.Errorf("%v: got %v, want %v", size, got, want)
		}
	}
}

// tiltedMap writes a heightmap of the level 100 + x/10 + y/20, from (-10, -10) to (50, 50).
func tiltedMap(t *testing.T) TerrainRecipe {
	var data []byte
	for i := range 61 * 61 {
		x, y := float64(i%61-10), float64(50-i/61)
		data = binary.LittleEndian.AppendUint16(data, uint16(math.Round((5+x/10+y/20)/20*65535)))
	}
	path := filepath.Join(t.TempDir(), "plot.R16")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return TerrainRecipe{Heightmap: path, Extent: []float64{-10, -10, 50, 50}, HeightRange: []float64{95, 115}}
}

func TestAStretchedHeightmapIsWarnedOf(t *testing.T) {
	var picture bytes.Buffer
	path := filepath.Join(t.TempDir(), "plot.png")
	if err := errors.Join(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 7, 5))), os.WriteFile(path, picture.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	for size, stretched := range map[[2]float64]bool{{70, 50}: false, {60, 40}: false, {50, 70}: true, {60, 60}: true} {
		recipe, err := Recipe{Terrain: TerrainRecipe{Heightmap: path, Extent: []float64{0, 0, size[0], size[1]}, HeightRange: []float64{0, 1}}}.resolved()
		if err != nil {
			t.Fatal(err)
		}
		warning := ""
		j := &job{ctx: t.Context(), recipe: recipe, options: Options{Warn: func(message string) { warning = message }}}
		if _, err := j.landform(); err != nil || strings.Contains(warning, "7 by 5 pixels") != stretched {
			t.Errorf("%v: got %q, %v", size, warning, err)
		}
	}
}

func TestAHeightmapIsLaidInTheDesignersCoordinatesAndNotEroded(t *testing.T) {
	j, err := bareLand(t, Recipe{Terrain: tiltedMap(t)})
	if err != nil {
		t.Fatal(err)
	}
	for x := 0.0; x <= 44; x += 5.5 {
		for y := 0.0; y <= 32; y += 4 {
			if got, want := j.course.Ground.Eval2(x-22, 16-y), 100+x/10+y/20; math.Abs(got-want) > 0.001 {
				t.Fatalf("at (%v, %v): got %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestBadLandSettingsNameTheirKeyAndCause(t *testing.T) {
	changed := func(change func(*TerrainRecipe)) Recipe {
		r := tiltedMap(t)
		change(&r)
		return Recipe{Terrain: r}
	}
	pond := func(p PondRecipe) Recipe { return Recipe{Ponds: []PondRecipe{p}} }
	for want, recipe := range map[string]Recipe{
		"relief: must be from 0":          {Terrain: TerrainRecipe{Relief: new(-1.0)}},
		"feature_size: must be from 5":    {Terrain: TerrainRecipe{FeatureSize: 1}},
		"erosion: must be from 0 to 4":    {Terrain: TerrainRecipe{Erosion: new(1e9)}},
		"ponds: must be from 0":           {Terrain: TerrainRecipe{Ponds: new(-1)}},
		"extent: is for a heightmap":      changed(func(r *TerrainRecipe) { r.Heightmap = "" }),
		"relief: shapes noise":            changed(func(r *TerrainRecipe) { r.Relief = new(2.0) }),
		"needs terrain.extent":            changed(func(r *TerrainRecipe) { r.Extent = nil }),
		"extent: must be four numbers":    changed(func(r *TerrainRecipe) { r.Extent = []float64{60, 40} }),
		"extent: must be least x":         changed(func(r *TerrainRecipe) { r.Extent = []float64{0, 50, 50, 0} }),
		"needs terrain.height_range":      changed(func(r *TerrainRecipe) { r.HeightRange = nil }),
		"runs from (0, 0) to (44, 32)":    changed(func(r *TerrainRecipe) { r.Extent = []float64{5, 0, 65, 60} }),
		"plot.R16.png":                    changed(func(r *TerrainRecipe) { r.Heightmap += ".png" }),
		"needs an outline":                pond(PondRecipe{}),
		"must be from 1 to 200 m":         pond(PondRecipe{Centre: []float64{1, 1}}),
		"not both":                        pond(PondRecipe{Outline: [][]float64{}, Radius: 2}),
		"corner 2 must be two numbers":    pond(PondRecipe{Outline: [][]float64{{0, 0}, {1}, {2, 2}}}),
		"crosses itself after corners 1 ": pond(PondRecipe{Outline: [][]float64{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}),
		"encloses 0.5 m²":                 pond(PondRecipe{Outline: [][]float64{{0, 0}, {1, 0}, {0, 1}}}),
	} {
		if _, err := bareLand(t, recipe); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNothingIsBuriedOrAfloatThroughAMesh(t *testing.T) {
	for seed, relief := range []float64{0, 2.4, 6, 15} {
		j := builtLand(t, Recipe{Seed: int64(seed), Terrain: TerrainRecipe{Relief: &relief}})
		c := j.course
		natural := builtLand(t, j.recipe)
		if err := natural.raiseKnolls(); err != nil {
			t.Fatal(err)
		}
		before := natural.course.Ground.Heights
		if err := j.shapeLand(); err != nil {
			t.Fatal(err)
		}
		mesh, err := c.Ground.Mesh(t.Context(), func(geom.Vec2) float64 { return 0.02 })
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range c.Holes {
			v, least := h.Tiles[0].Vertices, math.Inf(1)
			for i := range 61 * 13 {
				p := v[0].Lerp(v[3], float64(i%61)/60).Add(v[1].Sub(v[0]).Scale(float64(i/61) / 12))
				least = min(least, p.Y-mesh.At(p.Plan()))
			}
			if math.Abs(least-dimension.PadDepth) > 0.045 {
				t.Errorf("relief %v: hole %d comes within %v m of the ground", relief, h.Number, least)
			}
		}
		for _, w := range c.Walkways {
			for i, p := range w.Points {
				if max(mesh.At(p.Plan()), mesh.At(w.Left[i]), mesh.At(w.Right[i])) > p.Y-0.03 {
					t.Fatalf("relief %v: the paving is buried at %v", relief, p)
				}
			}
		}
		gained := 0.0
		for i, h := range c.Ground.Heights {
			gained += float64(h-before[i]) * c.Ground.Cell * c.Ground.Cell
			if mm := float64(h) * 1000; math.Abs(mm-math.Round(mm)) > 0.01 {
				t.Fatalf("relief %v: a height of %v m", relief, h)
			}
		}
		if a := c.Audit; math.Abs(a.Fill-a.Cut-gained) > 1 || a.SteepestBank > dimension.BankSlope || (a.WallLength > 0) != (len(c.Walls) > 0) {
			t.Errorf("relief %v: the land gained %v m³, and the audit is %+v", relief, gained, a)
		}
	}
}

func TestFoundPondsStayOffTheHolesAndUnderTheBridges(t *testing.T) {
	for seed := range int64(4) {
		j := builtLand(t, Recipe{Seed: seed, Terrain: TerrainRecipe{Ponds: new(3), Relief: new(1.0)}})
		c := j.course
		c.Site.KeepClear = []geom.Polygon{landBox(4, -5, 11, 5)}
		if err := j.shapeLand(); err != nil || len(c.Ponds) != 3 {
			t.Fatalf("seed %d: %d ponds, and %v", seed, len(c.Ponds), err)
		}
		for _, a := range append(c.holeAreas(), areaOf(c.Gate.Forecourt, c.Gate.Kiosk, c.Site.KeepClear[0])) {
			for _, pond := range c.Ponds {
				if gap := a.gap(areaOf(pond.Shore), 1); gap < pondClearance {
					t.Errorf("seed %d: a pond is %v m from %v", seed, gap, a.bounds)
				}
			}
		}
		pointsOverWater(t, c)
	}
}

// pointsOverWater counts the points of walkways that are over water, which must all be on bridges.
func pointsOverWater(t *testing.T, c *Course) (count int) {
	t.Helper()
	for _, w := range c.Walkways {
		for _, span := range w.Spans {
			for _, p := range w.Points[span.First : span.Last+1] {
				for _, pond := range c.Ponds {
					if !pond.Shore.Contains(p.Plan()) {
						continue
					}
					if count++; span.Support != "bridge" || p.Y-pond.Level < underBridge-0.001 {
						t.Fatalf("a span on %s is %v m over the water", span.Support, p.Y-pond.Level)
					}
				}
			}
		}
	}
	return count
}

func TestAPondPlacedByHandLiesWhereItWasPut(t *testing.T) {
	j := builtLand(t, Recipe{Ponds: []PondRecipe{{Centre: []float64{23, 18}, Radius: 3}}})
	c := j.course
	if err := j.shapeLand(); err != nil || len(c.Ponds) != 1 {
		t.Fatalf("%d ponds, and %v", len(c.Ponds), err)
	}
	for _, p := range c.Ponds[0].Shore {
		if r := p.Dist(geom.Vec2{X: 1, Z: -2}); math.Abs(r-3) > 0.2 {
			t.Fatalf("the shore is %v m from the centre", r)
		}
	}
	if pointsOverWater(t, c) == 0 || math.Abs(c.Audit.WaterArea-9*math.Pi) > 2 {
		t.Errorf("no bridge, or %v m² of water", c.Audit.WaterArea)
	}
}

func TestAPondThatCannotBeDugSaysWhy(t *testing.T) {
	for want, centre := range map[string][]float64{"outside the site": {43, 16}, "part of hole 3": {22, 25}, "area 1 of site.keep_clear": {29, 16}} {
		j := builtLand(t, Recipe{Ponds: []PondRecipe{{Centre: centre, Radius: 2}}})
		j.course.Site.KeepClear = []geom.Polygon{landBox(8, -5, 11, 5)}
		if err := j.shapeLand(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPondsMayBeNoneOrTooMany(t *testing.T) {
	for _, count := range []int{0, 40} {
		j, warned := builtLand(t, Recipe{Terrain: TerrainRecipe{Ponds: &count}}), false
		j.options.Warn = func(string) { warned = true }
		if err := j.shapeLand(); err != nil || (len(j.course.Ponds) > 0) != (count > 0) || warned != (count > 0) {
			t.Errorf("%d asked for: got %d, warned %v, %v", count, len(j.course.Ponds), warned, err)
		}
	}
}

func TestALaneTooNarrowToHoldFillStandsOnAPier(t *testing.T) {
	j := builtLand(t, Recipe{Terrain: TerrainRecipe{Relief: new(0.0), Ponds: new(0)}})
	c := j.course
	tile := hole.Tile{ID: 1}
	for _, p := range landBox(-21, -3, -20.75, 0) {
		tile.Vertices = append(tile.Vertices, p.At(2))
	}
	c.Holes = append(c.Holes, Hole{Number: 7, Hole: hole.Hole{Tiles: []hole.Tile{tile}}})
	if err := j.shapeLand(); err != nil {
		t.Fatal(err)
	}
	if err := c.groundRule(); err != nil || len(c.Walls) != 1 || c.Walls[0].Top[0].Y >= 2 {
		t.Errorf("%v, with walls %v", err, c.Walls)
	}
}

func TestTheWayInMeetsAGateThatStandsOverTheLand(t *testing.T) {
	for _, recipe := range []Recipe{{Seed: 2, Terrain: TerrainRecipe{Relief: new(15.0)}}, {Terrain: tiltedMap(t)}} {
		j := builtLand(t, recipe)
		c := j.course
		c.Gate.Position.Y++
		if err := j.shapeLand(); err != nil {
			t.Fatal(err)
		}
		last := c.Gate.Position.Y - dimension.PavingDepth
		for d := 0.1; d < 9; d += 0.5 {
			here := c.Ground.At(c.Gate.outside(d))
			if math.Abs(here-last) > 0.2 {
				t.Fatalf("the way steps from %v to %v, %v m from the gate", last, here, d)
			}
			last = here
		}
	}
}

func TestKnollsRiseOnlyBetweenTheWorks(t *testing.T) {
	j := builtLand(t, Recipe{})
	c := j.course
	before := c.Ground.Crop(c.Ground.Bounds())
	if err := j.raiseKnolls(); err != nil {
		t.Fatal(err)
	}
	tallest := float32(0)
	for i, h := range c.Ground.Heights {
		tallest = max(tallest, h-before.Heights[i])
	}
	if tallest < 0.8 || !slices.Equal(c.Ground.Heights[:before.Cols], before.Heights[:before.Cols]) {
		t.Errorf("the tallest is %v m, or the field's edge moved", tallest)
	}
	for _, h := range c.Holes {
		if p := h.Tiles[0].Centre().Plan(); math.Abs(c.Ground.At(p)-before.At(p)) > 0.1 {
			t.Errorf("the land under hole %d moved", h.Number)
		}
	}
}

func BenchmarkLand(b *testing.B) {
	for b.Loop() {
		if err := builtLand(b, Recipe{}).shapeLand(); err != nil {
			b.Fatal(err)
		}
	}
}
