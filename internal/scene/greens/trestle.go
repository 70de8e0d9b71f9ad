package greens

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// trestles are the posts and braces of one hole.
type trestles struct {
	*green
	builder *mesh.Builder
	below   footprintList
	posts   []kit.Post
}

// carry stands posts under the open bays of a loop, at corners, beside each bridge and at even
// intervals, and braces each to the one before.
func (t *trestles) carry(loop []bay) {
	var last *kit.Post
	since := 0.0
	for i, b := range loop {
		before, after := loop[(i+len(loop)-1)%len(loop)], loop[(i+1)%len(loop)]
		if b.solid || b.bridges() {
			last, since = nil, 0
			continue
		}
		if !before.solid && (last == nil && before.bridges() || i == 0 || before.along.Dot(b.along) < cornerCosine) {
			last, since = t.stand(b, b.start, 1, last), 0
		}
		since += b.start.foot.Dist(b.end.foot)
		if !after.solid && (since >= postSpacing || after.bridges() || i == len(loop)-1 || after.along.Dot(b.along) < cornerCosine) {
			last, since = t.stand(b, b.end, -1, last), 0
		}
	}
}

// stand puts a post under one end of a bay, or a little way along it to miss a lane, unless one is
// there already. It returns that post, or else the last.
func (t *trestles) stand(b bay, end railSection, inwards float64, last *kit.Post) *kit.Post {
	const setBack = kit.PostWidth/2 + 0.006 // m from the rail's outer face
	beside := end.foot.Plan().Add(b.along.Left().Scale(setBack - end.reach))
	if end.outer.Sub(end.foot.Plan()).Dot(b.along)*inwards < -kit.PostWidth/2 { // an outside corner
		beside = beside.Sub(b.along.Scale(inwards * (end.reach - setBack)))
	}
	if last != nil && last.At.Dist(beside) < postSpacing/3 {
		return last
	}
	for _, shift := range []float64{0, kit.PostWidth, 2 * kit.PostWidth} {
		p := beside.Add(b.along.Scale(inwards * shift))
		outline := shape.Rectangle(p, b.along, kit.PostWidth, kit.PostWidth)
		next := kit.Post{At: p, Ground: t.Terrain.LowestAlong(outline...), Top: b.heightBeside(p) - deckDepth}
		if t.below.block(outline, next.Top+deckDepth) {
			continue
		}
		if i := slices.IndexFunc(t.posts, func(o kit.Post) bool { return o.At.Dist(p) < 2*kit.PostWidth && o.Top > next.Top-deckDepth }); i >= 0 {
			next = t.posts[i]
		} else {
			t.posts = append(t.posts, next)
			top := shape.Draped(outline, b.heightBeside).Raised(-(deckDepth + basinDepth) / 2)
			t.DrawPost(t.builder, top, next.Ground, !t.below.block(shape.Rectangle(p, b.along, 2*kit.PostWidth, 2*kit.PostWidth), next.Top+deckDepth))
		}
		if last != nil && !t.below.block(geom.Polygon{last.At, next.At}, max(last.Top, next.Top)+deckDepth/2) {
			t.DrawBraces(t.builder, *last, next)
		}
		return &next
	}
	return last
}
