package flight

import (
	"math"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

// An underpass is the way under a high bridge, along the stream that it crosses. No pier stands in a stream.
type underpass struct {
	camera.Passage
	pieces []camera.Obstacle // the bridge's walkway, in place of its features, which reach the ground
}

// underpassOf returns the way under a walkway, if it has one with room to fly through.
func underpassOf(w site.Walkway, features *site.Features, ground func(geom.Vec2) float64) (u underpass, ok bool) {
	const (
		stride, kerb           = 0.2, 0.1 // m
		leastWidth, leastClear = 1.2, 1.7 // m
	)
	type piece struct {
		quad   []geom.Vec3
		stream *site.Feature
	}
	var pieces []piece
	deepest, run, widest, end := 0.0, 0.0, 0.0, 0
	for i := range len(w.Points) - 1 {
		top, length := max(w.Points[i].Y, w.Points[i+1].Y), w.Length(i, i+1)
		for k, n := 0.0, math.Ceil(length/stride); k < n; k++ {
			var p piece
			for _, corner := range [...]geom.Vec2{
				w.Left[i].Lerp(w.Left[i+1], k/n), w.Right[i].Lerp(w.Right[i+1], k/n), w.Right[i].Lerp(w.Right[i+1], (k+1)/n), w.Left[i].Lerp(w.Left[i+1], (k+1)/n),
			} {
				p.quad, deepest = append(p.quad, corner.At(top)), max(deepest, top-ground(corner))
			}
			p.stream = streamAt(features, w.Points[i].Lerp(w.Points[i+1], (k+0.5)/n).Plan())
			if pieces, run = append(pieces, p), run+length/n; p.stream == nil {
				run = 0
			} else if run > widest {
				widest, end = run, len(pieces)
			}
		}
	}
	if widest < leastWidth {
		return u, false
	}
	first := end - 1
	for first > 0 && pieces[first-1].stream != nil {
		first--
	}
	middle := pieces[(first+end)/2]
	depth := dimension.DeckDepth + min(dimension.BridgeRise*w.Length(0, len(w.Points)-1), deepest/2)
	if middle.quad[0].Y-depth-middle.stream.Top < leastClear || middle.stream.Flow == (geom.Vec2{}) {
		return u, false
	}
	at := geom.Bounds(geom.Plan(append(pieces[first].quad, pieces[end-1].quad...))...).Centre().At(middle.stream.Top)
	along := middle.stream.Flow.Unit().Scale(dimension.WalkwayWidth / 2).At(0)
	u.From, u.To = at.Sub(along), at.Add(along)
	for i, p := range pieces {
		o := camera.Obstacle{Top: p.quad, Radius: kerb}
		if i >= first && i < end {
			o.Depth = depth
		}
		u.pieces = append(u.pieces, o)
	}
	return u, true
}

func streamAt(features *site.Features, p geom.Vec2) *site.Feature {
	for f := range features.Near(geom.Bounds(p), site.Water) {
		if f.Kind == site.StreamKind && f.Outline.Contains(p) {
			return f
		}
	}
	return nil
}
