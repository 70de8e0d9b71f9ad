package greens

import (
	"maps"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

const (
	baseReveal   = 0.15 // the share of a rail's width by which it overhangs its base
	tunnelHeight = 0.36 // m over a lane that passes through a base
	postSpacing  = 1.1  // m, at least, along a straight or a curve
)

// A bay is a short length of rail, and what lies beneath it.
type bay struct {
	railLength
	ground float64 // the lowest under it
	lane   float64 // the highest green or rail under it; -Inf if there is none
	solid  bool    // it stands on masonry
	arched bool    // a stream passes under it
}

// drop is how far the ground lies under the green, at the most.
func (b bay) drop() float64 { return max(b.start.foot.Y, b.end.foot.Y) - b.ground }

func (b bay) bridges() bool { return !math.IsInf(b.lane, -1) }

// A footprint is the plan of a tile or a rail, which nothing from above may come down on.
type footprint struct {
	outline geom.Polygon
	bounds  geom.Rect
	height  func(geom.Vec2) float64 // of the green
}

// footprintList are all those of a hole.
type footprintList []footprint

func (g *green) footprints() footprintList {
	var all footprintList
	add := func(outline geom.Polygon, height func(geom.Vec2) float64) {
		all = append(all, footprint{outline, geom.Bounds(outline...), height})
	}
	for _, t := range g.Tiles {
		add(geom.Plan(t.Vertices), t.HeightAt)
	}
	for _, r := range slices.Concat(g.rails...) {
		add(r.outline(), r.heightBeside)
	}
	return all
}

// heightBeside returns the height of the green at the point of the wall that is nearest to p.
func (r railLength) heightBeside(p geom.Vec2) float64 {
	return r.start.foot.Lerp(r.end.foot, geom.Segment{A: r.start.foot.Plan(), B: r.end.foot.Plan()}.Along(p)).Y
}

// block reports whether an outline, reaching down from a green at some height, meets a lower lane.
func (all footprintList) block(outline geom.Polygon, height float64) bool {
	bounds := geom.Bounds(outline...)
	return slices.ContainsFunc(all, func(f footprint) bool {
		return f.bounds.Overlaps(bounds) && f.height(bounds.Centre()) < height-deckDepth && f.outline.Gap(outline) == 0
	})
}

// drawSupports carries every rail down to the ground, on masonry or on posts, but for where a lane
// passes beneath it.
func (g *green) drawSupports(b *mesh.Builder) {
	below := g.footprints()
	loops := make([][]bay, len(g.rails))
	open := g.openTiles()
	seenInto, bridged := len(open) > 0, g.bridged()
	for i, loop := range g.rails {
		for _, r := range loop {
			loops[i] = append(loops[i], g.baysOf(r, below)...)
		}
		seenInto = seenInto || slices.ContainsFunc(loops[i], bay.bridges)
	}
	frame, masonry := trestles{green: g, builder: b, below: below}, b.With(g.Materials.Masonry())
	for _, loop := range loops {
		for i, bay := range loop {
			loop[i].solid = !open[bay.tile] || bay.drop() <= site.LowestPost && !bay.bridges()
			loop[i].arched = bridged && g.isOpen(bay.railLength)
		}
		openLongSpans(loop)
		drawBase(masonry, loop, seenInto)
		frame.carry(loop)
	}
	g.drawAbutments(masonry, open, below)
	g.drawPipePosts(b, below)
	g.drawFootings(masonry, below)
}

// drawFootings carries the stand-ins of a landmark, which are beside the lane, down to the ground.
func (g *green) drawFootings(pen mesh.Pen, lanes footprintList) {
	for _, o := range g.Objects {
		if outline := geom.Plan(o.Outline); o.Kind == obstacle.StandIn && g.standsStill(o) && len(outline) >= 3 && !lanes.block(outline, math.Inf(1)) {
			shape.Facet(o.Outline).DrawSkirt(pen, g.Terrain.LowestAlong(outline...)-kit.Footing)
		}
	}
}

// showsUnderside reports whether there is anywhere to stand and see under a lane.
func (g *green) showsUnderside() bool {
	return len(g.openings) > 0 || len(g.openTiles()) > 0 || slices.Contains(g.Decks(), true)
}

// openTiles returns the tiles that stand on posts: those high over the ground, with no earth to hold.
func (g *green) openTiles() map[*hole.Tile]bool {
	open := map[*hole.Tile]bool{}
	for i := range g.Tiles {
		t := &g.Tiles[i]
		least, most := math.Inf(1), 0.0
		for _, v := range t.Vertices {
			for _, share := range []float64{0, 0.33, 0.67, 1} {
				p := t.Centre().Lerp(v, share)
				drop := p.Y - g.Terrain.HeightAt(p.Plan())
				least, most = min(least, drop), max(most, drop)
			}
		}
		if least > site.LowestPost && most > site.TallestBase && !g.holdsEarth(t) {
			open[t] = true
		}
	}
	return open
}

// holdsEarth reports whether the ground steps up under a tile, as it does inside masonry.
func (g *green) holdsEarth(t *hole.Tile) bool {
	const leastStep = 0.5 // m
	inside := g.Terrain.HeightAt(t.Centre().Plan())
	for i, neighbour := range t.Neighbours {
		if wall := (tileEdge{t, i}).plan(); neighbour == 0 && inside-g.Terrain.LowestAlong(wall.A, wall.B) > leastStep {
			return true
		}
	}
	return false
}

// drawAbutments closes the base wherever a lane leaves it for posts, or to pass over another lane.
func (g *green) drawAbutments(pen mesh.Pen, open map[*hole.Tile]bool, below footprintList) {
	hollow := maps.Clone(open)
	for i, decked := range g.Decks() {
		hollow[&g.Tiles[i]] = hollow[&g.Tiles[i]] || decked
	}
	for i := range g.Tiles {
		for k := range g.Tiles[i].Vertices {
			e := tileEdge{&g.Tiles[i], k}
			a, b := e.ends()
			if hollow[e.tile] || !hollow[g.across(e)] || below.block(geom.Polygon{a.Plan(), b.Plan()}, min(a.Y, b.Y)) {
				continue
			}
			bottom, down := g.Terrain.LowestAlong(a.Plan(), b.Plan())-kit.Footing, geom.Vec3{Y: soffitDepth}
			pen.Wall(a.Sub(down), b.Sub(down), bottom, bottom, 0)
			pen.Wall(b.Sub(down), a.Sub(down), bottom, bottom, 0)
		}
	}
}

// openLongSpans takes the masonry from over a lane wherever that is too far for a lintel to carry it.
func openLongSpans(loop []bay) {
	const longestLintel = 1.6 // m
	start := max(slices.IndexFunc(loop, func(b bay) bool { return !b.bridges() }), 0)
	var span []*bay
	length := 0.0
	for i := range len(loop) + 1 {
		if i < len(loop) && loop[(start+i)%len(loop)].bridges() {
			b := &loop[(start+i)%len(loop)]
			span, length = append(span, b), length+b.start.foot.Dist(b.end.foot)
			continue
		}
		for _, b := range span {
			b.solid = b.solid && length <= longestLintel
		}
		span, length = nil, 0
	}
}

// baysOf divides a length of rail evenly, and wherever it starts or stops passing over a lane.
func (g *green) baysOf(r railLength, below footprintList) []bay {
	const longest = 0.5 // m
	// A lane that starts under a ledge only grazes the one above.
	grazing := 0.0
	if len(g.Ledges) > 0 {
		grazing = 2 * wallOverlap
	}
	middle := geom.Segment{A: r.start.inner.Lerp(r.start.outer, 0.5), B: r.end.inner.Lerp(r.end.outer, 0.5)}
	length, bounds := middle.A.Dist(middle.B), geom.Bounds(middle.A, middle.B)
	var marks, heights []float64
	var over []shape.Interval
	for _, f := range below {
		if !f.bounds.Overlaps(bounds) {
			continue
		}
		in := shape.ClipSegment(middle, f.outline)
		if p := middle.A.Lerp(middle.B, (in.From+in.To)/2); (in.To-in.From)*length > grazing && f.height(p) < r.heightBeside(p)-deckDepth {
			over, heights, marks = append(over, in), append(heights, f.height(p)), append(marks, in.From, in.To)
		}
	}
	for i, n := 1.0, math.Ceil(length/longest); i < n; i++ {
		marks = append(marks, i/n)
	}
	var bays []bay
	for _, part := range shape.IntervalsBetween(marks, length) {
		next := bay{railLength: r.part(part.From, part.To), lane: math.Inf(-1)}
		next.ground = g.Terrain.LowestAlong(next.start.outer, next.end.outer)
		for i, in := range over {
			if share := (part.From + part.To) / 2; in.From < share && share < in.To {
				next.lane = max(next.lane, heights[i])
			}
		}
		bays = append(bays, next)
	}
	return bays
}

// drawBase draws the masonry under a loop of rail. Its back is only needed if there is a way to see in.
func drawBase(pen mesh.Pen, loop []bay, backed bool) {
	run := 0.0
	for i, b := range loop {
		face := func(s railSection) geom.Vec3 { return s.outer.Lerp(s.inner, baseReveal).At(s.foot.Y - deckDepth) }
		back := func(s railSection) geom.Vec3 { return s.inner.At(s.foot.Y - deckDepth) }
		start := run
		run += face(b.start).Plan().Dist(face(b.end).Plan())
		bottom := max(b.ground-kit.Footing, b.lane+tunnelHeight)
		if !b.solid || b.arched || b.drop() < deckDepth && !backed || bottom >= max(b.start.foot.Y, b.end.foot.Y)-deckDepth {
			continue
		}
		pen.Wall(face(b.start), face(b.end), bottom, bottom, start)
		if backed {
			pen.Wall(back(b.end), back(b.start), bottom, bottom, -run)
		}
		if b.bridges() {
			under := func(p geom.Vec3) geom.Vec3 { return p.Plan().At(min(bottom, p.Y)) }
			pen.Polygon(under(face(b.end)), under(face(b.start)), under(back(b.start)), under(back(b.end)))
		}
		if before := loop[(i+len(loop)-1)%len(loop)]; !before.solid || before.lane > b.lane || !before.end.meets(b.start) {
			pen.Wall(back(b.start), face(b.start), bottom, bottom, start)
		}
		if after := loop[(i+1)%len(loop)]; !after.solid || after.lane > b.lane || !after.start.meets(b.end) {
			pen.Wall(face(b.end), back(b.end), bottom, bottom, run)
		}
	}
}
