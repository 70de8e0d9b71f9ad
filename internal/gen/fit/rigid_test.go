package fit

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/tools/holetest"
)

func block(kind string, x, z, length float64) hole.Object {
	faces := holetest.Cuboid(geom.Vec3{X: x, Z: z}, geom.Vec3{X: x + length, Y: 2, Z: z + 0.3})
	o := hole.Object{Kind: kind, Faces: faces}
	for _, side := range faces[:4] {
		o.Outline = append(o.Outline, side.Vertices[0])
	}
	return o
}

// A feature is drawn into a lane along X, which has come from X = -2 to 3. It must stay rigid from there to an end.
type feature struct {
	draw func(s *tiling.Sketch, l *tiling.Lane)
	end  float64
}

func features() map[string]feature {
	return map[string]feature{
		"wheel": {func(s *tiling.Sketch, _ *tiling.Lane) {
			s.Place(holetest.Wheel().Objects[0])
			s.Place(block(obstacle.Frame, 4.6, 1.1, 0.2))
		}, 4.8},
		"windmill": {func(s *tiling.Sketch, _ *tiling.Lane) {
			s.Place(holetest.Sails().Moved(geom.Motion{Shift: geom.Vec2{X: -0.5}}, 0).Objects[0])
			s.Place(block(obstacle.StandIn, 4.5, 1.5, 1.5))
			s.Place(block(obstacle.StandIn, 4.5, -0.8, 1.5))
		}, 6.39},
		"drop": {func(_ *tiling.Sketch, l *tiling.Lane) { l.Straight(1); l.Drop(0.3, 0) }, 5},
		"jump": {func(_ *tiling.Sketch, l *tiling.Lane) { l.Jump(tiling.Jump{Ramp: 0.6, Rise: 0.1, Gap: 0.3}) }, 4.9},
		"pipe": {func(s *tiling.Sketch, l *tiling.Lane) {
			l.Straight(0.5)
			l.Stop()
			mouth := l.Ahead(-0.3, 0)
			*l = *s.Lane(l.Ahead(1, 0).Sub(geom.Vec3{Y: 0.5}), 0, 1, 0)
			s.Pipe(tiling.PipeLine(mouth, l.Ahead(0.1, 0), 0), 0.1)
		}, 4.9},
	}
}

func TestWhatIsBuiltOnAHoleIsLoweredWhole(t *testing.T) {
	for name, f := range features() {
		t.Run(name, func(t *testing.T) {
			s := tiling.Sketch{Tee: geom.Vec3{X: -1.5, Z: 0.5}}
			l := s.Lane(geom.Vec3{X: -2, Z: 0.5}, 0, 1, 0)
			l.Straight(5)
			f.draw(&s, l)
			l.Straight(10 - l.At.X)
			s.Cup = l.Ahead(-0.5, 0)
			l.Stop()
			draft, err := s.Hole()
			if err != nil {
				t.Fatal(err)
			}
			p := Study(draft, Doors{})
			h, err := p.folded(p.folds(func(p geom.Vec2) float64 { return -p.X / 15 }, -0.7, true, rng.New(1, name)))
			if err != nil || math.Abs(h.Cup.Y-draft.Cup.Y+0.7) > 0.001 {
				t.Fatalf("with a give of %v the cup went from %v to %v", p.Fall, draft.Cup, h.Cup)
			}
			by := heightsAt(h, 3.01, 0.2)[0] - heightsAt(draft, 3.01, 0.2)[0]
			if by > -0.1 || by < -0.6 {
				t.Errorf("it is raised by %v, so the lane doesn't fall on both sides of it", by)
			}
			want := draft.Moved(geom.Motion{}, by)
			same := func(want, got any) {
				t.Helper()
				if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.0011), cmpopts.IgnoreFields(hole.Object{}, "Tiles")); diff != "" {
					t.Errorf("(-want +got)\n%s", diff)
				}
			}
			for x := 3.013; x < f.end; x += 0.05 {
				same(heightsAt(want, x, 0.11), heightsAt(h, x, 0.11))
			}
			same(want.Objects, h.Objects)
			same(want.Ledges, h.Ledges)
			same(pipes(want), pipes(h))
		})
	}
}

func pipes(h hole.Hole) (points []geom.Vec3) {
	for _, t := range h.Tiles {
		points = append(points, t.Pipe...)
	}
	return points
}

func TestAShelfThatEndsOnASeamHoldsBothItsCorners(t *testing.T) {
	lane, region := holetest.Grid(1, nil, "T...C"), geom.Rect{Min: geom.Vec2{X: 1.4, Z: -1}, Max: geom.Vec2{X: 2.6, Z: 2}}.Polygon()
	for i := range 50 {
		place := geom.Motion{Turn: float64(i), Shift: geom.Vec2{X: 3.3}}
		spots := newDraft(lane.Moved(place, 0)).under(region.Moved(place), 0.4)
		for _, corner := range (geom.Rect{Min: geom.Vec2{X: 1}, Max: geom.Vec2{X: 3, Z: 1}}).Polygon() {
			if !slices.ContainsFunc(spots, func(s spot) bool { return s.at.Dist(place.Apply(corner)) < 1e-6 }) {
				t.Fatalf("turned by %d, it lacks %v", i, corner)
			}
		}
	}
}
