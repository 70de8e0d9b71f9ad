package obstacles

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

// machines returns each kind of obstacle with its frames, as new holes have them, and then as plain boxes.
func machines(t *testing.T) (objects []hole.Object) {
	text, err := os.ReadFile("testdata/machines.json")
	if err == nil {
		err = json.Unmarshal(text, &objects)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range holetest.Features() {
		objects = append(objects, h.Moved(geom.Motion{Turn: 0.7}, 0).Objects...)
	}
	return objects
}

// outside returns about how far a point is from the nearest of some solids.
func outside(solids []shape.Polyhedron, p geom.Vec3) float64 {
	least := math.Inf(1)
	for _, solid := range solids {
		most := 0.0
		for _, f := range solid {
			most = max(most, p.Sub(shape.Mean(f.Corners)).Dot(f.Normal))
		}
		least = min(least, most)
	}
	return least
}

func TestWhatIsSeenIsWhatIsHit(t *testing.T) {
	const (
		proud, sunken = 0.003, 0.016 // m
		mostTriangles = 1000
	)
	b := scenetest.Hillside(t, -1, 0)
	var carried hole.Object
	floor := 0.0
	for _, o := range machines(t) {
		solids, m := Solids(o), b.NewModel()
		if !Draw(m, b.Theme, o, carried) {
			t.Fatalf("a %s is not modelled", o.Kind)
		}
		if o.Movement != nil {
			carried = o
		} else {
			floor, _ = extent(slices.Concat(solids...), up())
		}
		nodes := kit.NodeOf(o.Kind, &m.Builder)
		model := scenetest.SoupOf(nodes...)
		if n := mesh.Triangles(nodes); n > mostTriangles {
			t.Errorf("a %s has %d triangles", o.Kind, n)
		}
		for _, triangle := range model.Triangles {
			for _, p := range triangle.Corners {
				if d := outside(solids, p); d > proud && (o.Movement != nil || p.Y < floor+overhead) {
					t.Fatalf("%v of a %s is %.3f m outside its faces", triangle, carried.Kind, d)
				}
			}
		}
		for _, p := range lowest(solids) {
			if hit, at := model.Cast(p.Corners[0].Add(p.Normal.Scale(proud)), p.Corners[0].Sub(p.Normal.Scale(sunken))); hit == nil {
				t.Errorf("the ball meets the %s of a %s at %.3f, where nothing is drawn", o.Kind, carried.Kind, at)
			}
		}
		anywhere := func(geom.Vec2) float64 { return floor - 1 }
		scenetest.WantNone(t, model.ZFights(model, anywhere))
	}
}

// lowest returns the middle of each side of the solids' lowest part, which a rolling ball meets, with its normal.
func lowest(solids []shape.Polyhedron) (points []shape.Face) {
	foot, _ := extent(slices.Concat(solids...), up())
	for _, solid := range solids {
		for _, f := range solid.Cut(up(), foot+2*dimension.BallRadius) {
			if math.Abs(f.Normal.Y) < 0.9 {
				points = append(points, shape.Face{Normal: f.Normal, Corners: []geom.Vec3{shape.Mean(f.Corners)}})
			}
		}
	}
	return points
}

func TestOnlyAKnownKindMadeOfConvexSolidsIsModelled(t *testing.T) {
	b, box := scenetest.Hillside(t, -1, 0), holetest.Cuboid(geom.Vec3{}, geom.Vec3{X: 1, Y: 1, Z: 1})
	insideOut := slices.Clone(box)
	for i, f := range insideOut {
		insideOut[i].Vertices = shape.Facet(f.Vertices).Reversed()
	}
	for name, o := range map[string]hole.Object{
		"of another kind": {Kind: "dragon", Faces: box},
		"with no faces":   {Kind: obstacle.Gate},
		"with no floor":   {Kind: obstacle.Gate, Faces: box[:5]},
		"with two lids":   {Kind: obstacle.Gate, Faces: append(box[:5:5], box[4])},
		"inside out":      {Kind: obstacle.Gate, Faces: insideOut},
	} {
		if m := b.NewModel(); Draw(m, b.Theme, o, hole.Object{}) || m.Mesh("") != nil {
			t.Errorf("an object %s is modelled", name)
		}
	}
}

func TestAnyKindCanBeMadeOfABoxOfAnyProportions(t *testing.T) {
	b := scenetest.Hillside(t, -1, 0)
	carriers := slices.Concat(holetest.Sails().Objects, holetest.Wheel().Objects)
	sides := []float64{0.002, 0.4, 40}
	for _, kind := range append(obstacle.Moving(), obstacle.Frame, obstacle.StandIn) {
		for i := range 27 {
			corner := geom.Vec3{X: sides[i%3], Y: sides[i/3%3], Z: sides[i/9]}
			faces := slices.Concat(holetest.Cuboid(geom.Vec3{}, corner), holetest.Cuboid(corner, corner.Scale(2)), holetest.Cuboid(corner.Scale(2), corner.Scale(3)))
			for _, carried := range carriers {
				m := b.NewModel()
				Draw(m, b.Theme, hole.Object{Kind: kind, Faces: faces}, carried)
				drawn := m.Mesh("")
				if drawn == nil {
					t.Fatalf("a %s of %v is not drawn", kind, corner)
				}
				for _, part := range drawn.Parts {
					if slices.ContainsFunc(part.Positions, func(p [3]float32) bool { return !(mesh.Widen(p).Len() < 1000) }) {
						t.Fatalf("a %s of %v has a vertex that is astray", kind, corner)
					}
				}
			}
		}
	}
}
