package greens

import (
	"math"
	"testing"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/scene/scenetest"
	"github.com/puttscape/puttscape/internal/site"
)

func TestAMatIsSquareWithItsLaneThoughTheNearestWallIsNot(t *testing.T) {
	lane := geom.Polygon{{X: -0.5, Z: 0.1}, {X: -0.1, Z: 0.5}, {X: 4, Z: 0.5}, {X: 4, Z: -0.5}, {X: -0.5, Z: -0.5}}
	for _, turn := range []float64{0, 0.4, math.Pi / 4, 2} {
		tile := hole.Tile{ID: 1, Neighbours: make([]int, len(lane))}
		for _, p := range lane {
			tile.Vertices = append(tile.Vertices, p.Rotate(turn).At(0))
		}
		along := geom.Vec2{X: 1}.Rotate(turn)
		h := hole.Hole{Tiles: []hole.Tile{tile}, TeeTile: 1, CupTile: 1, Cup: along.Scale(3).At(0)}
		g := newGreen(scenetest.Hillside(t, -1, 0), &site.Hole{Number: 1, Hole: h})
		if axis := g.teeAxis(); math.Abs(axis.Dot(along)*axis.Cross(along)) > 1e-6 {
			t.Errorf("the mat lies along %.2f, and the lane along %.2f", axis, along)
		}
		// The corner of a square of this size just touches the splay.
		if half := g.squareAt(h.Tee, along); math.Abs(half-0.3) > 1e-6 {
			t.Errorf("there is room for %.3f m each way", half)
		}
	}
}
