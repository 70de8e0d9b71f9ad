package ways

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	longestScribe = 0.3 // m by which an end is lengthened or shortened to meet a rail
	scribeFall    = 1.0 / 40
	scribeStrips  = 8 // across the paving
)

// scribeEnds shapes each end of a walkway to its hole, since a square end would leave slots beside
// a round green, or lie on the felt in a bay.
func (w *walk) scribeEnds() {
	last := len(w.transects) - 1
	for _, end := range []struct{ hole, span, at, next int }{{w.From, 0, 0, 1}, {w.To, len(w.Spans) - 1, last, last - 1}} {
		kind := w.Spans[end.span].Kind
		index := slices.IndexFunc(w.Course.Holes, func(h site.Hole) bool { return h.Number == end.hole })
		if index < 0 || kind == site.Stones || kind == site.Stairs {
			continue
		}
		h := &w.Course.Holes[index]
		t, next := w.transects[end.at], w.transects[end.next]
		if short := -slices.Min(scribed(h, faceOut(t, end.at == 0), kerbWidth)); short > dimension.RailWidth/4 {
			t = t.Lerp(next, min(short/t.Middle().Dist(next.Middle()), 0.9))
			w.transects[end.at] = t
		}
		w.drawScribe(h, faceOut(t, end.at == 0), end.span)
	}
}

// faceOut returns an end of a walkway as one who walks off it sees it.
func faceOut(t shape.Transect, first bool) shape.Transect {
	if first {
		t.Edges[0], t.Edges[1] = t.Edges[1], t.Edges[0]
	}
	return t
}

// scribeMarks returns the points that part an end, from the right, into a kerb, strips and a kerb.
func scribeMarks(end shape.Transect, kerb float64) []geom.Vec3 {
	marks := []geom.Vec3{end.In(shape.Right, 0, 0)}
	for i := range scribeStrips + 1 {
		marks = append(marks, end.In(shape.Right, kerb, 0).Lerp(end.In(shape.Left, kerb, 0), float64(i)/scribeStrips))
	}
	return append(marks, end.In(shape.Left, 0, 0))
}

// scribed returns how far ahead of each mark the middle of the hole's rail lies. Where the hole
// falls away out of reach, it is as far as the farthest that is found.
func scribed(h *site.Hole, end shape.Transect, kerb float64) []float64 {
	const sameLevel = 0.15 // m
	var near []geom.Polygon
	reach := geom.Bounds(end.Edges[:]...).Grow(longestScribe + dimension.RailWidth)
	for _, tile := range h.Tiles {
		outline := geom.Plan(tile.Vertices)
		onLevel := func(v geom.Vec3) bool { return math.Abs(v.Y-end.Y) < sameLevel }
		if geom.Bounds(outline...).Overlaps(reach) && (slices.ContainsFunc(tile.Vertices, onLevel) || onLevel(shape.At(0, tile.HeightAt(end.Middle().Plan()), 0))) {
			near = append(near, outline)
		}
	}
	var gaps []float64
	for _, m := range scribeMarks(end, kerb) {
		gaps = append(gaps, gapToRail(m.Plan(), end.Ahead(), near))
	}
	farthest := 0.0
	for _, gap := range gaps {
		if !math.IsInf(gap, 1) {
			farthest = max(farthest, gap)
		}
	}
	for i := range gaps {
		gaps[i] = min(gaps[i], farthest)
	}
	return gaps
}

// gapToRail walks a line up to the middle of the rail round some tiles, each step as long as is sure
// not to pass it. It returns how far ahead of p that is, or infinity if it is out of reach.
func gapToRail(p, ahead geom.Vec2, tiles []geom.Polygon) float64 {
	const arrived = 0.002 // m
	for gap := -longestScribe; gap <= longestScribe; {
		step := math.Inf(1)
		for _, outline := range tiles {
			step = min(step, outline.Dist(p.Add(ahead.Scale(gap)))-dimension.RailWidth/2)
		}
		if step < arrived {
			return gap
		}
		gap += step
	}
	return math.Inf(1)
}

// drawScribe fills the slots between the end of a span and the rail, in the span's own materials.
func (w *walk) drawScribe(h *site.Hole, end shape.Transect, span int) {
	deck := isDeck(w.Spans[span])
	edge, depth, edging := kerbWidth, KerbDepth, w.surface.With
	material := w.Materials.Kerb
	if deck {
		edge, depth, edging, material = stringWidth, stringDepth, w.structure.With, w.Materials.Timber
	}
	marks, gaps := scribeMarks(end, edge), scribed(h, end, edge)
	if slices.Max(gaps) < dimension.RailWidth/4 {
		return
	}
	for i := range marks[1:] {
		// It falls a little, to pass under any sharp corner of the felt that lies between two marks.
		tip := func(k int) geom.Vec3 {
			return marks[k].Add(end.Ahead().Scale(max(gaps[k], 1e-3)).At(-scribeFall * max(gaps[k], 0)))
		}
		top := shape.Facet{marks[i], tip(i), tip(i + 1), marks[i+1]}
		switch {
		case i == 0 || i == len(marks)-2:
			edging(material()).Loft(top.Raised(-depth), top.Raised(kerbHeight))
		case deck:
			pen := w.structure.With(w.Materials.Planks())
			pen.Mapped(func(p geom.Vec3) mesh.UV {
				from := p.Sub(end.Middle()).Plan()
				return mesh.UV{U: -from.Dot(end.Ahead().Left()), V: -from.Dot(end.Ahead())}
			}, top...)
			pen.Polygon(top.Raised(-boardThickness).Reversed()...)
			pen.Wall(top[1], top[2], end.Y-boardThickness, end.Y-boardThickness, 0)
		default:
			pen, uv := w.pavingOf(span)
			pen.Mapped(uv, top...)
			edging(material()).Wall(top[1], top[2], end.Y-depth, end.Y-depth, 0)
		}
		if !deck {
			w.drawScribeBase(top.Raised(-depth), end, i == 0, i == len(marks)-2)
		}
	}
}

// drawScribeBase carries the tip of one strip, and its side if it is an outer one, down to the ground.
func (w *walk) drawScribeBase(top shape.Facet, end shape.Transect, right, left bool) {
	bottom := w.Terrain.LowestAlong(geom.Plan(top)...) - kit.Footing
	pen, reveal := w.structure.With(w.Materials.Masonry()), end.Ahead().Left().Scale(wallReveal).At(0)
	if right {
		top[0], top[1] = top[0].Add(reveal), top[1].Add(reveal)
		pen.Wall(top[0], top[1], bottom, bottom, 0)
	}
	if left {
		top[2], top[3] = top[2].Sub(reveal), top[3].Sub(reveal)
		pen.Wall(top[2], top[3], bottom, bottom, 0)
	}
	pen.Wall(top[1], top[2], bottom, bottom, top[1].Plan().Dot(end.Ahead().Left()))
}
