package revision

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func TestARegionAgreesWithAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(spread float64) geom.Vec2 {
		return geom.Vec2{X: random.Float64(), Z: random.Float64()}.Scale(spread)
	}
	var outlines []geom.Polygon
	for i := range 30 {
		corner := point(50)
		outlines = append(outlines, geom.Polygon{corner, corner.Add(point(5)), corner.Add(point(5))}[:1+i%3])
	}
	region := Around(2, outlines[:10]...).With(outlines[10:]...)
	for range 500 {
		p, want := point(60), math.Inf(1)
		for _, outline := range outlines {
			want = min(want, max(outline.Dist(p), 0))
		}
		if got := region.Dist(p, 8); got != min(want, 8) || region.Contains(p) != (want <= 2) || want <= 2 && !region.Bounds().Contains(p) {
			t.Fatalf("%v is %v m away, and was found %v m away", p, want, got)
		}
	}
	if empty := (Region{}); empty.Contains(geom.Vec2{}) || empty.Dist(geom.Vec2{}, 3) != 3 {
		t.Error("the zero region has some ground")
	}
}

func TestCoursesAreComparedByGeometry(t *testing.T) {
	lane := func(number int, z float64) site.Hole {
		return site.Hole{Number: number, Hole: holetest.Grid(1, nil, "T..C").Moved(geom.Motion{Shift: geom.Vec2{Z: z}}, 0)}
	}
	brook := func(lastZ float64) []site.Stream {
		return []site.Stream{{Points: []geom.Vec3{{X: 50}, {X: 50, Z: 20}, {X: 50, Z: lastZ}}, Widths: []float64{1, 1, 1}}}
	}
	base := &site.Course{Holes: []site.Hole{lane(1, 0), lane(2, 20), lane(3, 40)}, Streams: brook(40)}
	c := &site.Course{Holes: []site.Hole{lane(1, 20), lane(2, 60)}, Streams: brook(41)}
	c.Holes[0].Name = "Renamed"
	if got := Unchanged(base, c); !slices.Equal(got, []int{2, 0}) {
		t.Errorf("the holes were %v", got)
	}
	for p, want := range map[geom.Vec2]bool{{}: true, {Z: 20}: false, {Z: 40}: true, {Z: 60}: true, {X: 50}: false, {X: 50, Z: 30}: true} {
		if Changed(base, c).Contains(p) != want || Built(base, c).Contains(p) != (want && p.X == 0) {
			t.Errorf("whether %v has changed is not %v", p, want)
		}
	}
}
