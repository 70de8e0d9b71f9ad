package grading

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	jettyFreeboard = 0.7 // m from the sea to the deck
	jettyLength    = dimension.JettyLength
)

// hasJetty reports whether the way to the gate comes from the sea.
func (g *grader) hasJetty() bool {
	return g.stakes.Sea != nil && g.Ground.At(g.Gate.Outside(jettyLength)) < g.stakes.Sea.Level
}

// buildJetty carries the approach out to sea from the last of its levels, as fill between stone walls.
// It returns the levels with the jetty's added.
func (g *grader) buildJetty(levels []float64) []float64 {
	start, deck := float64(len(levels)-1)*approachStride, g.stakes.Sea.Level+jettyFreeboard
	slope := approachSlope
	if g.Accessible > 0 {
		slope = accessibleSlope
	}
	for float64(len(levels)-1)*approachStride < jettyLength {
		levels = append(levels, max(levels[len(levels)-1]-slope*approachStride, deck))
	}
	ground, thickness := g.Ground, g.approachWall()
	fill := g.approach(start, jettyLength, -thickness/2)
	bounds := geom.Bounds(fill...)
	for i, h := range ground.Heights {
		if p := ground.Point(i%ground.Cols, i/ground.Cols); bounds.Contains(p) && fill.Contains(p) {
			stride := min(int(g.Gate.Position.Plan().Sub(p).Dot(g.Gate.Inward)/approachStride), len(levels)-1)
			ground.Heights[i] = max(h, float32(math.Round(levels[stride]*1000)/1000))
			g.Fill += float64(ground.Heights[i]-h) * ground.Cell * ground.Cell
		}
	}
	head, top := g.approach(jettyLength, jettyLength, 0), levels[len(levels)-1]+approachKerb
	g.addWall([]geom.Vec3{head[0].At(top), head[3].At(top)}, thickness)
	return levels
}
