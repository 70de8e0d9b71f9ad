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
