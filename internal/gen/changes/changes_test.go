package changes

import (
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// row returns a level course of straight holes, 8 m apart, with a tree far from them.
func row(t *testing.T, names ...string) *site.Course {
	t.Helper()
	const side = 121
	c := &site.Course{
		Site:   site.Plot{Boundary: geom.Bounds(geom.Vec2{}).Grow(30).Polygon()},
		Ground: &terrain.Field{Min: geom.Vec2{X: -30, Z: -30}, Cell: 0.5, Cols: side, Rows: side, Heights: make([]float32, side*side)},
		Plants: []site.Plant{{ID: "oak_0001", Position: geom.Vec3{X: -20, Z: -20}}, {ID: "oak_0002", Position: geom.Vec3{X: 20, Z: -20}}},
	}
	for i, name := range names {
		h, err := tiling.CentreLine([]tiling.Station{{Width: 1}, {Vec3: geom.Vec3{X: 4}, Width: 1}})
		if err != nil {
			t.Fatal(err)
		}
		h.Name, h.Par = name, 2
		c.Holes = append(c.Holes, site.Hole{Number: i + 1, Hole: h.Moved(geom.Motion{Shift: geom.Vec2{Z: 8 * float64(i)}}, 0)})
	}
	return c
}

func TestAReportTellsWhatDiffersAndCloudsOnlyThat(t *testing.T) {
	base, c := row(t, "Ash", "Elm", "Yew"), row(t, "Ash", "Elm", "Yew")
	report, err := Compare(t.Context(), base, c, []int{1, 2, 3})
	if err != nil || !slices.Equal(report.Sentences(), []string{Nothing}) || report.AddedTo(nil, "") != nil {
		t.Fatalf("the same course gives %q: %v", report.Sentences(), err)
	}
	c.Holes[2].Hole, c.Plants = c.Holes[2].Moved(geom.Motion{Shift: geom.Vec2{X: 3, Z: 4}}, 0), c.Plants[:1]
	for i := range 16 { // cells of a quarter of a square metre
		c.Ground.Heights[(100+i/4)*c.Ground.Cols+10+i%4] = 0.5
	}
	if report, err = Compare(t.Context(), base, c, []int{1, 2, 3}); err != nil {
		t.Fatal(err)
	}
	want := []string{"hole 3, Yew, has moved 5.0 m", "ground: 0.0 m³ cut and 2.0 m³ filled", "plants: 1 removed (oak_0002); 1 as they were"}
	if !slices.Equal(report.Sentences(), want) {
		t.Errorf("the report is %q", report.Sentences())
	}
	clouds := report.AddedTo(nil, "")[0].Clouds
	for p, want := range map[geom.Vec2]bool{{X: 5, Z: 20}: true, {X: 20, Z: -20}: true, {X: -24.5, Z: 20.5}: true, {X: 2, Z: 8}: false, {X: -20, Z: -20}: false} {
		if slices.ContainsFunc(clouds, func(cloud geom.Polygon) bool { return cloud.Contains(p) }) != want {
			t.Errorf("%v is in a cloud: %v", p, !want)
		}
	}
}

func TestASwapIsToldApartFromARenumbering(t *testing.T) {
	base, c := row(t, "Ash", "Elm", "Yew", "Fir"), row(t, "Ash", "Fir", "Yew", "Elm")
	c.Holes = c.Holes[1:]
	for i := range c.Holes {
		c.Holes[i].Number = i + 1
	}
	report, err := Compare(t.Context(), base, c, []int{4, 3, 2})
	want := []string{"the old hole 1, Ash, is dropped", "holes 2 and 4 have changed places: Elm is now hole 3, and Fir hole 1", "the old hole 3 is now hole 2"}
	if err != nil || !slices.Equal(report.Sentences(), want) {
		t.Errorf("the report is %q: %v", report.Sentences(), err)
	}
}
