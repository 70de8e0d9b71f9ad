package parts

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// wantSolid checks the volume of what is drawn from two origins. They agree only if it is closed.
func wantSolid(t *testing.T, name string, want float64, draw func(mesh.Pen)) {
	t.Helper()
	s := scenetest.Drawn(func(b *mesh.Builder) { draw(b.Pen(&mesh.Material{})) })
	for _, origin := range []geom.Vec3{{}, {X: 7, Y: -5, Z: 3}} {
		if got := s.Volume(origin); math.Abs(got-want) > 1e-4 {
			t.Errorf("from %v the %s holds %.5f m³, want %.5f", origin, name, got, want)
		}
	}
}

func TestAWallLosesTheVolumeOfItsOpenings(t *testing.T) {
	random := rng.New(1, "walls")
	for range 60 {
		wall := append(Outline{{-3, 0}, {3, 0}}, BrokenTop(random, Point{3, 6}, Point{-3, 5}, 0.25, 4.5)...)
		if random.IntN(2) == 0 {
			wall = wall.Mirrored()
		}
		area := wall.plan().Area()
		var openings []Opening
		for _, cell := range random.Perm(8)[:random.IntN(9)] {
			o := Opening{U: 1.4*float64(cell%4) - 2.1, Width: 0.2 + random.Float64(), Head: Head(random.IntN(4))}
			o.Sill = 2.2*float64(cell/4) + 0.3*float64(random.IntN(2))
			o.Spring = o.Sill + 0.8
			openings, area = append(openings, o), area-o.Outline().plan().Area()
		}
		f := Facing(6*random.Float64(), 1)
		wantSolid(t, "wall", 0.3*area, func(pen mesh.Pen) { f.Wall(pen, wall, -0.3, 0, openings...) })
	}
}

func TestHeadsHaveTheirTextbookRise(t *testing.T) {
	for head, rise := range map[Head]float64{SquareHead: 0, RoundHead: 1, PointedHead: math.Sqrt(1.5*1.5 - 0.5*0.5), CorbelledHead: 0.8} {
		if got := (Opening{Width: 2, Spring: 3, Head: head}).Crown(); math.Abs(got-3-rise) > 1e-9 {
			t.Errorf("head %d has its crown at %v m, want %v", head, got, 3+rise)
		}
	}
}

func TestABatteredTowerWithATunnelIsAFrustumLessAPrism(t *testing.T) {
	tower, gate := Tower{Plan: Oblong(geom.Vec2{}, 4, 4), Top: 5, Batter: 0.1}, Opening{Width: 1.5, Spring: 2}
	wantSolid(t, "tower", 5.0/3*(16+12+9)-1.5*2*3.8, func(pen mesh.Pen) {
		tower.Draw(pen, map[int][]Opening{0: {gate}, 2: {gate}})
		tower.Face(0).Tunnel(pen, tower.Face(2), gate)
		pen.Polygon(shape.Flat(tower.At(5), 5)...)
		for _, x := range []float64{-1.375, 1.375} {
			pen.Ceiling(Oblong(geom.Vec2{X: x}, 1.25, 4), 0)
		}
	})
}

func TestStepsRiseEvenlyByNoMoreThanARiser(t *testing.T) {
	// A climb of 0.5 m takes three risers, so the treads are 1/6, 2/6 and 3/6 m over the ground.
	wantSolid(t, "flight", 1.2*0.3*(1+3*0.2), func(pen mesh.Pen) { Facing(1, 2).Steps(pen, 1.2, 0.9, -0.7, -0.5, 0) })
}

func TestAFoundationLeavesItsGap(t *testing.T) {
	s := scenetest.Drawn(func(b *mesh.Builder) {
		Foundation(b.Pen(&mesh.Material{}), Polygonal(geom.Vec2{}, 2, 12), -1, 0.3, 1.5)
	})
	for x, solid := range map[float64]bool{-1.9: true, -0.76: true, -0.74: false, 0: false, 0.74: false, 0.76: true, 2.01: false} {
		if hit, _ := s.Under(shape.At(x, 1, 0.1)); (hit != nil) != solid {
			t.Errorf("under x = %v there is %v", x, hit)
		}
	}
}
