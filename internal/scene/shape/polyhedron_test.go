package shape

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

func volumeOf(p Polyhedron) (sum float64) {
	for _, f := range p {
		for i := 2; i < len(f.Corners); i++ {
			sum += f.Corners[0].Dot(f.Corners[i-1].Cross(f.Corners[i])) / 6
		}
	}
	return sum
}

func TestChippingACubesCornerTakesATetrahedron(t *testing.T) {
	chipped := Cube(At(3, 4, 5), 1).Chip(At(1, 1, 1), 1/math.Sqrt(3))
	if got, want := volumeOf(chipped), 8-1.0/6; math.Abs(got-want) > 1e-9 || len(chipped) != 7 {
		t.Errorf("%d faces hold %v, not %v", len(chipped), got, want)
	}
	if left := chipped.Cut(At(0, 1, 0), 2); len(left) != 0 {
		t.Errorf("a cut below the solid leaves %v", left)
	}
}

func TestTheTwoSidesOfACutMakeUpTheWhole(t *testing.T) {
	random := rng.New(1, "cuts")
	for range 50 {
		solid := Cube(geom.Vec3{X: 7}, 1)
		for range 12 {
			normal := At(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
			offset := 7*normal.X + 0.2 + random.Float64()
			kept, lost := solid.Cut(normal, offset), solid.Cut(normal.Scale(-1), -offset)
			if miss := volumeOf(kept) + volumeOf(lost) - volumeOf(solid); math.Abs(miss) > 1e-6 {
				t.Fatalf("the parts are out by %v m³", miss)
			}
			solid = kept
		}
		for _, f := range solid {
			if mesh.Normal(f.Corners).Dot(f.Normal) < 0 {
				t.Fatalf("a face is wound backwards: %v", f)
			}
		}
	}
}

func TestABoxIsMetAndMeasuredAsItsClosedFormSays(t *testing.T) {
	box := Cuboid(At(-1, 0, 2), At(3, 2, 5))
	if inside, outside := box.Depth(At(0, 1.5, 3)), box.Depth(At(0, 1, 7)); math.Abs(inside-0.5) > 1e-9 || math.Abs(outside+2) > 1e-9 {
		t.Errorf("depths of %g and %g", inside, outside)
	}
	for _, ray := range []struct {
		from, way, normal geom.Vec3
		distance          float64
	}{
		{At(0, 7, 3), At(0, -1, 0), At(0, 1, 0), 5},
		{At(-4, 1, -1), At(0.6, 0, 0.8), At(-1, 0, 0), 5},
		{At(0, 1, 3), At(1, 0, 0), geom.Vec3{}, 0},
	} {
		if distance, normal := box.Entry(ray.from, ray.way); math.Abs(distance-ray.distance) > 1e-9 || normal != ray.normal {
			t.Errorf("%+v enters at %g, where the normal is %v", ray, distance, normal)
		}
	}
	for _, way := range []geom.Vec3{{Y: 1}, {X: 1}, {X: 0.8, Y: -0.6}} {
		if distance, _ := box.Entry(At(0, 7, 3), way); !math.IsInf(distance, 1) {
			t.Errorf("a ray along %v misses, but enters at %g", way, distance)
		}
	}
	// A level square of 36 m² shares 4 by 1 m with the box, unless it is over it.
	for y, want := range map[float64]float64{1: 32, 3: 36} {
		area := 0.0
		for _, part := range box.Outside(LevelRect(At(0, y, 0), 6, 6)) {
			area += geom.Plan(part).Area()
		}
		if math.Abs(area-want) > 1e-6 {
			t.Errorf("at a height of %g, %g m² is outside, want %g", y, area, want)
		}
	}
}
