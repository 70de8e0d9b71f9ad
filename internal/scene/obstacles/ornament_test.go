package obstacles

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// block returns an object that is a cube of some side, on the origin.
func block(kind string, side float64, colour [3]float64) hole.Object {
	o := hole.Object{Kind: kind, Outline: shape.LevelRect(geom.Vec3{}, side, side), Faces: holetest.Cuboid(shape.At(-side/2, 0, -side/2), shape.At(side/2, side, side/2))}
	for i := range o.Faces {
		o.Faces[i].Colour = colour
	}
	return o
}

func drawn(t *testing.T, b *kit.Builder, o hole.Object) *scenetest.Soup {
	t.Helper()
	m := b.NewModel()
	if !Draw(m, b.Theme, o, hole.Object{}) {
		t.Fatalf("the %s is not modelled", o.Kind)
	}
	return scenetest.SoupOf(kit.NodeOf(o.Kind, &m.Builder)...)
}

func TestAnOrnamentsColoursStandForMaterials(t *testing.T) {
	const mostTriangles = 1000
	b := scenetest.Hillside(t, -1, 0)
	for want, colour := range map[string][3]float64{
		"timber": obstacle.Timber(), "masonry": obstacle.Masonry(), "roof": obstacle.Roof(), "boulder": obstacle.Rock(),
		"cloth": obstacle.Flowers(), "enamel": {0.1, 0.2, 0.9},
	} {
		for _, side := range []float64{0.3, 100} {
			triangles := drawn(t, b, block(obstacle.Ornament, side, colour)).Triangles
			inMaterial := func(s scenetest.Triangle) bool { return strings.HasPrefix(s.Material.Name, want) }
			if !slices.ContainsFunc(triangles, inMaterial) || len(triangles) > mostTriangles {
				t.Errorf("a block of %v has %d triangles, of which the first is %v; want some %s", colour, len(triangles), triangles[0], want)
			}
		}
	}
}

func TestABoulderIsChippedOnlyOverTheBall(t *testing.T) {
	const side, exact = 0.3, 1e-5 // m
	o := block(obstacle.Boulder, side, obstacle.Rock())
	stone := drawn(t, scenetest.Hillside(t, -1, 0), o)
	if share := stone.Volume(geom.Vec3{}) / (side * side * side); share < 0.5 || share > 0.98 {
		t.Errorf("it fills %.3f of its faces", share)
	}
	for _, corner := range o.Outline {
		from := corner.Scale(2).Add(shape.At(0.01, dimension.BallRadius-exact, 0))
		if hit, at := stone.Cast(from, geom.Vec3{Y: from.Y}); hit == nil || Solids(o)[0].Depth(at) > exact {
			t.Errorf("a ball from %.3f would reach the stone at %.3f", from, at)
		}
	}
}

func TestAConcaveFaceIsLeftToThePlainDrawing(t *testing.T) {
	b := scenetest.Hillside(t, -1, 0)
	for _, kind := range []string{obstacle.Ornament, obstacle.Boulder} {
		o, m := block(kind, 1, obstacle.Timber()), b.NewModel()
		o.Faces = append(o.Faces, hole.Face{Vertices: []geom.Vec3{{}, {X: 1}, {X: 0.2, Y: 0.2}, {Y: 1}}})
		if Draw(m, b.Theme, o, hole.Object{}) || m.Mesh("") != nil {
			t.Errorf("the %s is modelled", kind)
		}
	}
}

func TestATurnedOrnamentIsRoundedWithinItsFaces(t *testing.T) {
	const radius, height = 0.15, 0.4 // m
	b := scenetest.Hillside(t, -1, 0)
	// An octagon becomes the 16-gon whose corners lie on its incircle, and a hexagon stays as it is.
	for sides, area := range map[int]float64{8: 8 * math.Sin(math.Pi/8) * math.Cos(math.Pi/8) * math.Cos(math.Pi/8), 6: 1.5 * math.Sqrt(3)} {
		foot := shape.Flat(shape.Regular(geom.Vec2{X: 2}, radius, sides, 0.3), 0)
		top := foot.Raised(height)
		o := hole.Object{Kind: obstacle.Ornament, Outline: foot, Faces: []hole.Face{{Vertices: foot.Reversed()}}}
		for i := range sides {
			k := (i + 1) % sides
			o.Faces = append(o.Faces, hole.Face{Vertices: []geom.Vec3{foot[i], foot[k], top[k], top[i]}},
				hole.Face{Vertices: []geom.Vec3{top[i], top[k], {X: 2, Y: 2 * height}}})
		}
		if got, want := drawn(t, b, o).Volume(geom.Vec3{X: 5, Y: 1}), area*radius*radius*height*4/3; math.Abs(got-want) > 1e-6 {
			t.Errorf("a pencil of %d sides holds %.6f m³, want %.6f", sides, got, want)
		}
	}
}
