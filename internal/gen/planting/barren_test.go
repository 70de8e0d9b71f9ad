package planting

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/theme"
)

func TestTheSeaCliffsAndStreamsStayOpen(t *testing.T) {
	plot := testSite(t, 2, 1)
	// A shore at x = -5, and a cliff from x = 20 to 23.
	for i := range plot.Ground.Heights {
		x := plot.Ground.Point(i%plot.Ground.Cols, 0).X
		plot.Ground.Heights[i] = float32(min((x+5)/4, 2) + 4*ramp(x, 20, 23))
	}
	stream := geom.Rect{Min: geom.Vec2{X: 4, Z: -15}, Max: geom.Vec2{X: 5.2, Z: 25}}.Polygon()
	plot.Sea, plot.Streams, plot.Ponds = &site.Sea{}, []geom.Polygon{stream}, []site.Pond{{Shore: stream, Level: 2.1}}
	reeds := 0
	for _, p := range grow(t, plot, parkland()).Plants {
		at := p.Position.Plan()
		if d := stream.Dist(at); at.X < -4 || math.Abs(at.X-21.5) < 1.1 || d < -0.13 || p.Layer == theme.Trees && d < p.Radius-1e-6 {
			t.Fatalf("%s at %v", p.Species, at)
		}
		if p.Layer == theme.Reeds {
			reeds++
		}
	}
	if reeds < 10 {
		t.Errorf("%d reeds line the stream", reeds)
	}
}
