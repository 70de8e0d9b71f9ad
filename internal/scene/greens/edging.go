package greens

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// An edging is what the rails of a hole are made of. Each has the same inner face, from which the ball rebounds.
type edging int

const (
	sleepers edging = iota
	setStones
	turfRoll
)

const (
	deepestEdging = 0.24 // m under the green that an edging reaches to meet the ground; below that is masonry
	widestEdging  = 0.3  // m from the wall
)

// chooseEdging favours what the theme's rails are made of. Turf needs ground to grow on, nearly all round,
// and would be lost under snow and out of place in sand.
func (g *green) chooseEdging() edging {
	const own, other, mostRaised, mostSnow = 0.38, 0.32, 0.25, 0.3 // shares of the holes, of a hole's walls, and of the land
	if slices.ContainsFunc(g.Objects, func(o hole.Object) bool { return o.Kind == obstacle.Sails }) {
		return sleepers // the others stand taller than a rail, and sails would cut through them
	}
	first, second := sleepers, setStones
	if g.Theme.Built.Rail.Pattern != theme.Planks {
		first, second = setStones, sleepers
	}
	// Steps of the golden ratio keep neighbours in the round from being all alike.
	_, pick := math.Modf(rng.New(uint64(g.Course.Seed), "edging").Float64() + float64(g.first)*(math.Phi-1))
	raised, whole := 0.0, 0.0
	for _, r := range slices.Concat(g.rails...) {
		length := r.start.foot.Dist(r.end.foot)
		if whole += length; r.start.foot.Y-g.Terrain.HeightAt(r.start.outer) > deepestEdging {
			raised += length
		}
	}
	switch {
	case pick < own || g.Course.Landform == "": // a course of format 1 was saved with the theme's own rails on every hole
		return first
	case pick < own+other || raised > mostRaised*whole || g.Theme.Ground.Snow > mostSnow || g.Theme.Ground.Cover == theme.Sand:
		return second
	}
	return turfRoll
}

func (g *green) drawRails(b *mesh.Builder) {
	g.drawEdging(b, g.chooseEdging())
	g.drawBrinks(b)
	g.drawLips(b)
	g.drawKerbs(b)
}

// An edger lays the edging of one hole.
type edger struct {
	*green
	out    *mesh.Builder
	random *rand.Rand
	taken  footprintList // the greens, paving and landmarks near by, onto which no edging spreads
}

func (g *green) drawEdging(b *mesh.Builder, kind edging) {
	e := &edger{green: g, out: b, random: rng.New(uint64(g.Course.Seed), "rails", g.first)}
	own := g.Outline()
	near := geom.Bounds(slices.Concat(own...)...).Grow(2 * widestEdging)
	taken := slices.Concat(own, g.Terrain.Footprints)
	for _, l := range g.Course.Landmarks {
		taken = append(taken, l.Footprint(0))
	}
	for _, outline := range taken {
		if bounds := geom.Bounds(outline...); bounds.Overlaps(near) {
			e.taken = append(e.taken, footprint{outline: outline, bounds: bounds.Grow(widestEdging)})
		}
	}
	lay := [...]func(side){sleepers: e.laySleepers, setStones: e.layStones, turfRoll: e.layTurf}[kind]
	for _, loop := range g.rails {
		for _, s := range sidesOf(slices.DeleteFunc(slices.Clone(loop), func(r railLength) bool { return r.ledge || r.lowered || g.isOpen(r) })) {
			s = s.faired(g.Materials.Chord)
			lay(s)
			e.layTrim(s)
		}
	}
}

// layTrim runs the theme's trim along the top of a side, if it has one.
func (e *edger) layTrim(s side) {
	const radius, setBack = 0.011, 0.4 // m; a share of the rail's width
	if trim, set := e.Materials.Trim(e.first); set {
		parts.Strip(e.out.With(trim()), radius, lists.Map(s.sections, func(at railSection) geom.Vec3 {
			return at.inner.Lerp(at.outer, setBack).At(at.foot.Y + dimension.RailHeight + radius/2)
		})...)
	}
}

// A side is a stretch of rail with no corner or break in it.
type side struct {
	sections []railSection
	along    []float64 // m to each section
	// capFirst and capLast say which ends meet no other side.
	capFirst, capLast bool
}

func sidesOf(loop []railLength) (sides []side) {
	n := len(loop)
	joined := func(i int) bool { return loop[(i+n-1)%n].end.meets(loop[i%n].start) }
	smooth := func(i int) bool { return joined(i) && loop[(i+n-1)%n].along.Dot(loop[i%n].along) >= cornerCosine }
	start := 0
	for start < n && smooth(start) {
		start++
	}
	for i := start; i < start+n; i++ {
		r := loop[i%n]
		if i == start || !smooth(i) {
			sides = append(sides, side{sections: []railSection{r.start}, along: []float64{0}, capFirst: !joined(i)})
		}
		s := &sides[len(sides)-1]
		s.sections, s.along = append(s.sections, r.end), append(s.along, s.length()+r.start.foot.Dist(r.end.foot))
		s.capLast = !joined(i + 1)
	}
	return sides
}

func (s side) length() float64 { return s.along[len(s.along)-1] }

// at returns the section at a distance along the side.
func (s side) at(distance float64) railSection {
	i, exact := slices.BinarySearch(s.along, distance)
	if exact || i == 0 || i == len(s.along) {
		return s.sections[min(i, len(s.along)-1)]
	}
	return s.sections[i-1].lerp(s.sections[i], (distance-s.along[i-1])/(s.along[i]-s.along[i-1]))
}

// stops returns some distances in order, with those of the side's own sections that lie between them.
func (s side) stops(marks ...float64) []float64 {
	const crowded = 0.004 // m
	stops := slices.Clone(marks)
	for _, d := range s.along {
		if marks[0] < d && d < marks[len(marks)-1] && !slices.ContainsFunc(marks, func(m float64) bool { return math.Abs(m-d) < crowded }) {
			stops = append(stops, d)
		}
	}
	slices.Sort(stops)
	return stops
}

// joints parts a side into pieces of about a length, which vary by a share of it. Both ends are included.
func (e *edger) joints(s side, usual, variety float64) []float64 {
	n := max(math.Round(s.length()/usual), 1)
	joints := []float64{0}
	for k := 1.0; k < n; k++ {
		joints = append(joints, s.length()*(k+variety*(e.random.Float64()-0.5))/n)
	}
	return append(joints, s.length())
}

// A mould is the shape of an edging at one section. Heights are over the green.
type mould struct {
	face, crown, shoulder float64 // m: the top of its inner face, its greatest height, and that of its outer edge
	spread                float64 // m beyond the rail's width, where there is room
	front, back           float64 // the shares of its width at which its top begins and ends
	toe                   float64 // the share of the spread that its foot takes, and its shoulder does not
}

func (m mould) lerp(n mould, share float64) mould {
	mix := func(a, b float64) float64 { return a + (b-a)*share }
	return mould{mix(m.face, n.face), mix(m.crown, n.crown), mix(m.shoulder, n.shoulder), mix(m.spread, n.spread), mix(m.front, n.front), mix(m.back, n.back), mix(m.toe, n.toe)}
}

// profile returns the corners of a mould at a section, counter-clockwise when seen from farther along:
// the outer and inner foot, the top of the face, the two edges of the top, and the shoulder.
func (e *edger) profile(s railSection, m mould) shape.Facet {
	const embedded = 0.04 // m
	out, y := s.outer.Sub(s.inner).Unit(), s.foot.Y
	spread := 0.0
	if m.spread > 0 {
		spread = m.spread * e.room(s, out)
	}
	toe, shoulder := s.outer.Add(out.Scale(spread)), s.outer.Add(out.Scale(spread*(1-m.toe)))
	bottom := y - deckDepth
	if ground := e.Terrain.HeightAt(toe); y-ground < deepestEdging {
		bottom = min(bottom, ground-embedded)
	}
	if _, set := e.Materials.Trim(e.first); set && m.crown > 0.7*dimension.RailHeight { // the strip needs a level bed
		m.crown, m.face, m.shoulder = dimension.RailHeight, min(m.face, 0.9*dimension.RailHeight), min(m.shoulder, 0.9*dimension.RailHeight)
	}
	if s.reach < dimension.RailWidth/2 { // it stands against another rail
		m.shoulder = max(m.shoulder, m.face)
	}
	return shape.Facet{
		toe.At(bottom), s.inner.At(bottom), s.inner.At(y + m.face),
		s.inner.Lerp(shoulder, m.front).At(y + m.crown), s.inner.Lerp(shoulder, m.back).At(y + m.crown), shoulder.At(y + m.shoulder),
	}
}

// room returns the share of its spread that an edging may take: none by paving, another lane or a drop.
func (e *edger) room(s railSection, out geom.Vec2) float64 {
	toe := s.foot.Plan().Add(out.Scale(widestEdging))
	free := widestEdging
	for _, f := range e.taken {
		if f.bounds.Contains(toe) {
			free = min(free, f.outline.Dist(toe))
		}
	}
	drop := s.foot.Y - e.Terrain.HeightAt(toe)
	return ease.Between(free, 0.4*widestEdging, 0.95*widestEdging) * (1 - ease.Between(drop, 0.65*deepestEdging, deepestEdging)) *
		ease.Between(s.reach, 0.9*dimension.RailWidth, dimension.RailWidth)
}

// capEnds closes the ends of a piece that are those of its side, if they meet no other.
func (s side) capEnds(pen mesh.Pen, stops []float64, profiles []shape.Facet) {
	last := len(stops) - 1
	if s.capFirst && stops[0] <= 0 {
		pen.Polygon(profiles[0].Reversed()...)
	}
	if s.capLast && stops[last] >= s.length() {
		pen.Polygon(profiles[last]...)
	}
}
