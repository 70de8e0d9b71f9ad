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

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// naturalGround returns the ground of a recipe, for a site from the designer's (0, 0) to (44, 32).
func naturalGround(t *testing.T, recipe Recipe, warn func(brief.Warning)) (*terrain.Field, error) {
	t.Helper()
	recipe.Site.Size = []float64{44, 32}
	recipe, err := recipe.resolved()
	if err != nil {
		return nil, err
	}
	land, err := recipe.reader(warn).Land()
	if err != nil {
		return nil, err
	}
	return land.Raise(t.Context(), layout.Stakeout{
		Size: [2]float64{44, 32}, Plot: site.Plot{Origin: [3]float64{22, 16, 0}},
		Gate: site.Gate{Position: geom.Vec3{Z: 16}, Inward: geom.Vec2{Z: -1}},
	})
}

func ignore(brief.Warning) {}

func TestNoReliefIsLevelLand(t *testing.T) {
	ground, err := naturalGround(t, Recipe{Theme: "alpine", Terrain: TerrainRecipe{Relief: new(0.0)}}, ignore)
	if err != nil || slices.Max(ground.Heights) != 0 || slices.Min(ground.Heights) != 0 {
		t.Errorf("the land is not level, or %v", err)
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
		if _, err := recipe.reader(func(w brief.Warning) { warning = w.Message }).Land(); err != nil || strings.Contains(warning, "7 by 5 pixels") != stretched {
			t.Errorf("%v: got %q, %v", size, warning, err)
		}
	}
}

func TestAHeightmapIsLaidInTheDesignersCoordinatesAndNotEroded(t *testing.T) {
	ground, err := naturalGround(t, Recipe{Terrain: tiltedMap(t)}, ignore)
	if err != nil {
		t.Fatal(err)
	}
	for x := 0.0; x <= 44; x += 5.5 {
		for y := 0.0; y <= 32; y += 4 {
			if got, want := ground.Eval2(x-22, 16-y), 100+x/10+y/20; math.Abs(got-want) > 0.001 {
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
		if _, err := naturalGround(t, recipe, ignore); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooManyPondsAreWarnedOf(t *testing.T) {
	recipe := sampleRecipe(1)
	recipe.Terrain.Ponds, recipe.Terrain.Streams = new(40), new(0) // a stream may end in a pond of its own
	if c := mustGenerate(t, recipe); !strings.Contains(fmt.Sprint(c.Audit.Warnings), fmt.Sprintf("room for %d of the 40 ponds", len(c.Ponds))) {
		t.Errorf("%d ponds, with the warnings %q", len(c.Ponds), c.Audit.Warnings)
	}
}
