package mesh

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/geom"
)

// measured returns a part's area and, by the divergence theorem, the volume that it closes. It
// fails the test if a normal faces away from its triangle.
func measured(t *testing.T, p *Part) (area, volume, uvArea float64) {
	t.Helper()
	for i := 0; i < len(p.Indices); i += 3 {
		tri := p.Indices[i : i+3]
		a, b, c := Widen(p.Positions[tri[0]]), Widen(p.Positions[tri[1]]), Widen(p.Positions[tri[2]])
		cross := b.Sub(a).Cross(c.Sub(a))
		area += cross.Len() / 2
		volume += a.Dot(cross) / 6
		u, v, w := p.UVs[tri[0]], p.UVs[tri[1]], p.UVs[tri[2]]
		uvArea += float64((w[0]-u[0])*(v[1]-u[1])-(v[0]-u[0])*(w[1]-u[1])) / 2
		for _, k := range tri {
			if n := Widen(p.Normals[k]); math.Abs(n.Len()-1) > 1e-5 || n.Dot(cross.Unit()) < 0.7 {
				t.Fatalf("normal %v on a triangle that faces %v", n, cross.Unit())
			}
		}
	}
	return area, volume, uvArea
}

func TestSolidsAreClosedAndTheirTexturesTrueToSize(t *testing.T) {
	ell := geom.Polygon{{}, {X: 2}, {X: 2, Z: 1}, {X: 1, Z: 1}, {X: 1, Z: 3}, {Z: 3}}
	var ball []Ring
	for i := range 65 {
		sin, cos := math.Sincos(math.Pi * float64(i) / 64)
		ball = append(ball, Ring{sin, -cos})
	}
	far := geom.Vec3{X: 1, Y: 2, Z: 2}
	for _, c := range []struct {
		name         string
		draw         func(Pen)
		area, volume float64
		flat         bool // it can be unrolled
	}{
		{"box", func(p Pen) { p.Box(far, geom.Vec3{}) }, 16, 4, true},
		{"prism", func(p Pen) { p.Prism(ell, 1, 3) }, 28, 8, true},
		{"beam", func(p Pen) { p.Beam(geom.Vec3{}, far, 0.5, 0.2) }, 4.4, 0.3, true},
		{"post", func(p Pen) { p.Beam(geom.Vec3{}, geom.Vec3{Y: 3}, 0.5, 0.2) }, 4.4, 0.3, true},
		{"tube", func(p Pen) { p.Tube([]geom.Vec3{{}, far.Scale(0.5), far}, 128, 1) }, 8 * math.Pi, 3 * math.Pi, true},
		{"lathe", func(p Pen) { p.Lathe(far, 128, ball...) }, 4 * math.Pi, 4 * math.Pi / 3, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			var b Builder
			c.draw(b.With(TiledMaterial{&Material{Texture: &Texture{}}, 2}).Placed(geom.Vec3{X: 5, Y: 1}, 0.7))
			area, volume, uvArea := measured(t, b.Mesh("").Parts[0])
			if math.Abs(area/c.area-1) > 0.002 || math.Abs(volume/c.volume-1) > 0.002 {
				t.Errorf("area %v and volume %v, want %v and %v", area, volume, c.area, c.volume)
			}
			if c.flat && math.Abs(4*uvArea/area-1) > 0.002 {
				t.Errorf("%v m² of texture on %v m²", 4*uvArea, area)
			}
		})
	}
}

func TestAddMergesByMaterialAndKeepsTints(t *testing.T) {
	material, red := &Material{}, [3]float32{1, 0, 0}
	var small, all Builder
	small.Pen(material).Tinted(red).Polygon(geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{})
	all.Pen(material).Polygon(geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{})
	all.Pen(&Material{})
	all.Add(small.Mesh(""), geom.Vec3{Y: 5}, math.Pi/2, 2)
	parts := all.Mesh("").Parts
	if len(parts) != 1 || len(parts[0].Indices) != 6 || parts[0].VertexColours[2] != white() || parts[0].VertexColours[3] != red {
		t.Fatalf("got %+v", parts[0])
	}
	if got := Widen(parts[0].Positions[parts[0].Indices[3]]); got.Dist(geom.Vec3{Y: 5, Z: -2}) > 1e-6 {
		t.Errorf("the copy's first corner is at %v", got)
	}
}

func TestSmoothRoundsADrumAndKeepsItsRim(t *testing.T) {
	var outline geom.Polygon
	for i := range 24 {
		outline = append(outline, geom.Vec2{X: 1}.Rotate(2*math.Pi*float64(i)/24))
	}
	var b Builder
	b.Pen(&Material{}).Prism(outline, 0, 1)
	b.Smooth(0.4)
	part := b.Mesh("").Parts[0]
	for i, n := range part.Normals {
		if out := Widen(part.Positions[i]).Plan().At(0); Widen(n).Dist(out) > 1e-5 && math.Abs(float64(n[1])) != 1 {
			t.Fatalf("the normal at %v is %v", part.Positions[i], n)
		}
	}
}

func TestRoundShapesKeepWithinThePensTolerance(t *testing.T) {
	const tolerance = 0.003 // m
	for radius := 0.02; radius < 1; radius *= 1.3 {
		var b Builder
		pen := b.Pen(&Material{}).Within(tolerance)
		pen.Lathe(geom.Vec3{}, 5, Ring{Radius: radius}, Ring{Radius: radius, Y: 1})
		pen.Tube([]geom.Vec3{{}, {Y: 1}}, 5, radius)
		part, worst := b.Mesh("").Parts[0], 0.0
		for corners := range slices.Chunk(part.Indices, 3) {
			if from, to := Widen(part.Positions[corners[0]]), Widen(part.Positions[corners[1]]); part.Normals[corners[0]][1] == 0 {
				worst = max(worst, radius-from.Lerp(to, 0.5).Plan().Len())
			}
		}
		if worst > tolerance+1e-6 || worst < tolerance/2 {
			t.Errorf("at a radius of %.3f m the sides stray by %.4f m", radius, worst)
		}
	}
}
