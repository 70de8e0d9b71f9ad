package scene

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// trestles are the posts and braces of one hole.
type trestles struct {
	*green
	builder *mesh.Builder
	below   berths
	posts   []post
}

// A post stands from the ground up to the underside of a deck.
type post struct {
	at          geom.Vec2
	ground, top float64
}

// carry stands posts under the open bays of a loop, at corners, beside each bridge and at even
// intervals, and braces each to the one before.
func (t *trestles) carry(loop []bay) {
	var last *post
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
func (t *trestles) stand(b bay, end railSection, inwards float64, last *post) *post {
	const setBack = postWidth/2 + 0.006 // m from the rail's outer face
	beside := end.foot.Plan().Add(b.along.Left().Scale(setBack - end.reach))
	if end.outer.Sub(end.foot.Plan()).Dot(b.along)*inwards < -postWidth/2 { // an outside corner
		beside = beside.Sub(b.along.Scale(inwards * (end.reach - setBack)))
	}
	if last != nil && last.at.Dist(beside) < postSpacing/3 {
		return last
	}
	for _, shift := range []float64{0, postWidth, 2 * postWidth} {
		p := beside.Add(b.along.Scale(inwards * shift))
		outline := oblong(p, b.along, postWidth, postWidth)
		next := post{p, t.lowestGround(outline...), b.heightBeside(p) - deckDepth}
		if t.below.block(outline, next.top+deckDepth) {
			continue
		}
		if i := slices.IndexFunc(t.posts, func(o post) bool { return o.at.Dist(p) < 2*postWidth && o.top > next.top-deckDepth }); i >= 0 {
			next = t.posts[i]
		} else {
			t.posts = append(t.posts, next)
			top := draped(outline, b.heightBeside).raised(-(deckDepth + basinDepth) / 2)
			t.drawPost(t.builder, top, next.ground, !t.below.block(oblong(p, b.along, 2*postWidth, 2*postWidth), next.top+deckDepth))
		}
		if last != nil && !t.below.block(geom.Polygon{last.at, next.at}, max(last.top, next.top)+deckDepth/2) {
			t.drawBraces(t.builder, *last, next)
		}
		return &next
	}
	return last
}

// drawPost draws a timber post from its top face down into the ground, with or without a pad of stone.
func (s *stage) drawPost(b *mesh.Builder, top facet, ground float64, padded bool) {
	const padHeight = 0.07 // m
	outline := geom.Plan(top)
	b.With(s.kit.timber()).Shaded(underShade).Sleeve(flat(outline, ground-footing), top)
	if padded && top[0].Y > ground+4*padHeight {
		side := outline[1].Sub(outline[0])
		pad := oblong(outline[0].Lerp(outline[2], 0.5), side.Unit(), 1.8*side.Len(), 1.8*side.Len())
		flat(pad, ground+padHeight).slab(b.With(s.kit.stone()), padHeight+footing)
	}
}

// drawBraces crosses two boards between posts that are tall enough, and far enough apart, to need them.
func (s *stage) drawBraces(b *mesh.Builder, one, other post) {
	const (
		shortest, nearest = 0.6, 0.62 // m
		thickness, depth  = 0.022, 0.055
		offGround, under  = 0.18, 0.09
	)
	if min(one.top-one.ground, other.top-other.ground) < shortest || one.at.Dist(other.at) < nearest {
		return
	}
	pen := b.With(s.kit.timber()).Shaded(underShade)
	aside := other.at.Sub(one.at).Unit().Left().Scale(thickness / 2)
	pen.Beam(one.at.Add(aside).At(one.ground+offGround), other.at.Add(aside).At(other.top-under), thickness, depth)
	pen.Beam(one.at.Sub(aside).At(one.top-under), other.at.Sub(aside).At(other.ground+offGround), thickness, depth)
}
