package landmarks

import (
	"fmt"
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/pose"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func sampleOf(t *testing.T, kind string, variant int) site.Landmark {
	t.Helper()
	k, err := landmark.Named(kind)
	if err != nil {
		t.Fatal(err)
	}
	return sample(k, variant)
}

// axisOf returns the axis that a node turns counter-clockwise about.
func axisOf(n *mesh.Node) geom.Vec3 {
	q := n.At(n.Track.Period / 4).Rotation
	return shape.At(q.X, q.Y, q.Z).Scale(q.W).Unit()
}

// fouls lists where the circles that a turning node's edges sweep meet something, away from its bearing.
func fouls(n *mesh.Node, fixed *scenetest.Soup) (faults []string) {
	const bearing, step, chords = 0.2, 0.04, 24 // m; m
	axis, seen := axisOf(n), map[[2]int]bool{}
	for _, triangle := range scenetest.SoupOf(n).Triangles {
		for i, a := range triangle.Corners {
			b := triangle.Corners[(i+1)%3]
			for run := 0.0; run < a.Dist(b); run += step {
				arm := a.Lerp(b, run/a.Dist(b)).Sub(n.Position)
				radius := arm.Cross(axis).Len()
				circle := [2]int{int(radius / step), int(math.Floor(2 * arm.Dot(axis) / step))}
				if radius < bearing || seen[circle] {
					continue
				}
				seen[circle] = true
				for range chords {
					next := pose.AxisAngle(axis, 2*math.Pi/chords).Rotate(arm)
					if hit, p := fixed.Cast(n.Position.Add(arm), n.Position.Add(next)); hit != nil {
						faults = append(faults, fmt.Sprintf("%s strikes %v at %.2f", n.Name, hit, p))
					}
					arm = next
				}
			}
		}
	}
	return faults
}

func TestWhatTurnsLoopsAndStrikesNothing(t *testing.T) {
	p := newPlot(t, "parkland", geom.Vec2{})
	for _, kind := range []string{landmark.Windmill, "watermill", "windpump"} {
		for variant := range *variants {
			node := p.build(t, sampleOf(t, kind, variant))
			if len(node.Children) == 0 {
				t.Errorf("nothing turns on the %s", kind)
			}
			for _, child := range node.Children {
				if turns := obstacle.Loop / child.Track.Period; math.Abs(turns-math.Round(turns)) > 1e-9 {
					t.Errorf("%s turns %g times in a loop", child.Name, turns)
				}
				scenetest.WantNone(t, fouls(child, scenetest.SoupOf(&mesh.Node{Name: kind, Mesh: node.Mesh})))
			}
		}
	}
}

func TestAWindmillOffersItsShaftToTheHolesSails(t *testing.T) {
	const shaft, halfSail = 0.12, 0.1 // m
	p := newPlot(t, "parkland", geom.Vec2{})
	for variant := 0; variant < 8; variant += 2 {
		l := sampleOf(t, landmark.Windmill, variant)
		hub := shape.At(0, l.Height-landmark.SailRadius, l.Size[1]/2+landmark.SailStandOff)
		s := scenetest.SoupOf(p.build(t, l))
		if _, end := s.Cast(hub.Add(geom.Vec3{Z: 1}), hub.Sub(geom.Vec3{Z: 1})); end.Dist(hub) > slack {
			t.Errorf("variant %d: the shaft ends at %.3f, want %.3f", variant, end, hub)
		}
		for _, c := range cornersOf(s) {
			if c.Z > hub.Z-halfSail && c.Dist(hub) > shaft {
				t.Fatalf("variant %d: %.3f is in the way of the sails", variant, c)
			}
		}
	}
}

func TestAWatermillIsBuiltInItsThemesStyle(t *testing.T) {
	p := newPlot(t, "parkland", geom.Vec2{})
	styles := map[int]theme.Style{}
	for _, style := range []theme.Style{theme.Cottage, theme.Chalet, theme.Pueblo, theme.Tiki} {
		restyled := *p.Theme
		restyled.Built.Style = style
		p.Theme = &restyled
		node := p.build(t, sampleOf(t, "watermill", 1))
		house := scenetest.SoupOf(&mesh.Node{Mesh: node.Mesh})
		if other, taken := styles[len(house.Triangles)]; taken {
			t.Errorf("the %s mill is like the %s one", style, other)
		}
		styles[len(house.Triangles)] = style
		scenetest.WantNone(t, fouls(node.Children[0], house))
	}
}

func TestAMillWheelDipsIntoItsStreamAndTurnsWithIt(t *testing.T) {
	p := newPlot(t, "alpine", geom.Vec2{})
	for _, c := range []struct{ level, edge, flow float64 }{{-0.5, 1.5, 1}, {-0.5, 1.7, -1}, {-1.2, 2, 1}, {-0.1, 1.3, -1}} {
		const width = 0.8 // m
		point := func(z float64) geom.Vec3 {
			return geom.Vec2{X: c.edge + width/2, Z: z}.Rotate(plotHeading).At(plotLevel + c.level)
		}
		p.Course.Streams = []site.Stream{{Points: []geom.Vec3{point(-5 * c.flow), point(5 * c.flow)}, Widths: []float64{width, width}}}
		wheel := p.build(t, sampleOf(t, "watermill", 1)).Children[0]
		lowest := wheel.Position
		for _, corner := range cornersOf(scenetest.SoupOf(wheel)) {
			if corner.Y < lowest.Y {
				lowest = corner
			}
		}
		if dip := c.level - lowest.Y; dip < 0.08 || dip > 0.18 || wheel.Position.X < c.edge || wheel.Position.X > c.edge+width {
			t.Errorf("%+v: the wheel is about %.2f, and dips by %.2f m", c, wheel.Position, dip)
		}
		if speed := axisOf(wheel).Cross(lowest.Sub(wheel.Position)); speed.Z*c.flow <= 0 {
			t.Errorf("%+v: the lowest paddle moves along %.2f", c, speed)
		}
	}
}
