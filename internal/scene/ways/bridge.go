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
	stationSpacing = 0.3  // m at most between the places at which a deck may be carried
	tallestBent    = 1.25 // m; a higher deck spans between piers
	longestSpan    = 7.5  // m, if there is dry ground for a pier
	widestTurn     = 0.9  // radians, within one span
	pierLength     = 0.36 // m along the deck, at its top
	pierBatter     = 0.05 // by which each face spreads, for each metre down
	ribWidth       = 0.09 // m
	ribShade       = 0.85 // what carries a deck is stained darker
	ribDepth       = 0.14 // m
)

// A station is a place along a deck, and what lies under it.
type station struct {
	shape.Transect
	along     float64 // m from the start of the deck
	turned    float64 // radians since then, either way
	clearance float64 // m down to the ground or the water
	wet       bool
	running   bool // it is over or beside a stream, where nothing may stand
}

func (s station) needsSpan() bool { return s.wet || s.clearance > tallestBent }

// carry holds up a run of decks: on bents where it is low and dry, and elsewhere on arches between piers.
func (w *walk) carry(spans []site.Span) {
	line := shape.Inset(w.along(spans), dimension.RailWidth+kit.PostWidth/2)
	stations := w.stations(line)
	if !slices.ContainsFunc(stations, station.needsSpan) || len(stations) < 4 {
		w.drawBents(uprights(spans, line, bentSpacing, shape.Transect.Middle))
		return
	}
	next := 0
	for _, gap := range gapsOf(stations) {
		w.drawLowDeck(stations[next:gap[0]+1], next > 0, true)
		w.drawViaduct(stations, gap[0], gap[1])
		next = gap[1]
	}
	w.drawLowDeck(stations[next:], true, false)
}

func (w *walk) stations(line []shape.Transect) (all []station) {
	const bank = 0.3 // m from the water that is kept free
	water := w.Course.Waters()
	for i, t := range shape.Resampled(line, stationSpacing, shape.Transect.Middle) {
		floor := w.Terrain.LowestAlong(t.Edges[:]...)
		s := station{Transect: t}
		if sea := w.Course.Sea; sea != nil && floor < sea.Level {
			s.wet, floor = true, sea.Level
		}
		for f := range water.Near(geom.Bounds(t.Edges[:]...).Grow(bank), site.Water) {
			if f.Outline.Gap(t.Edges[:]) < bank {
				s.wet, s.running, floor = true, s.running || f.Kind == site.StreamKind, max(floor, f.Top)
			}
		}
		if s.clearance = t.Y - floor; i > 0 {
			last := all[i-1]
			s.along = last.along + last.Middle().Plan().Dist(t.Middle().Plan())
			s.turned = last.turned + math.Abs(last.Ahead().Cross(t.Ahead()))
		}
		all = append(all, s)
	}
	return all
}

// gapsOf returns the first and last station of each stretch that must be spanned. Those are the
// stations on either side of it, where its abutments stand.
func gapsOf(stations []station) (gaps [][2]int) {
	const crowded = 3 // stations; abutments any nearer each other, or the deck's end, are one
	last := len(stations) - 1
	for i, s := range stations {
		if !s.needsSpan() {
			continue
		}
		from, to := i-1, i+1
		if from < crowded {
			from = 0
		}
		if to > last-crowded {
			to = last
		}
		if n := len(gaps) - 1; n >= 0 && from-gaps[n][1] < crowded {
			gaps[n][1] = to
		} else {
			gaps = append(gaps, [2]int{from, to})
		}
	}
	return gaps
}

// drawLowDeck stands some stations on bents, but for an end that rests on an abutment.
func (w *walk) drawLowDeck(stations []station, firstRests, lastRests bool) {
	if len(stations) < 2 {
		return
	}
	line := make([]shape.Transect, len(stations))
	for i, s := range stations {
		line[i] = s.Transect
	}
	places := shape.Resampled(line, bentSpacing, shape.Transect.Middle)
	if firstRests {
		places = places[1:]
	}
	if lastRests {
		places = places[:len(places)-1]
	}
	w.drawBents(places)
}

// drawViaduct carries a deck from one station to another, in as few spans as its length and its curves allow.
func (w *walk) drawViaduct(stations []station, first, last int) {
	piers := slices.Concat([]int{first}, piersBetween(stations, first, last), []int{last})
	for k, at := range piers {
		if !stations[at].running { // if it is, this is the deck's end, and rests on what it joins
			w.drawPier(stations, at)
		}
		if k > 0 {
			w.drawArch(stations[piers[k-1] : at+1])
		}
	}
}

// piersBetween shares a stretch evenly among piers, and moves each out of running water.
func piersBetween(stations []station, first, last int) (piers []int) {
	const nearest = 5 // stations
	from, to := stations[first], stations[last]
	spans := math.Ceil(max((to.along-from.along)/longestSpan, (to.turned-from.turned)/widestTurn))
	for k, previous := 1.0, first; k < spans; k++ {
		ideal := first + int(float64(last-first)*k/spans)
		for try := range last - first {
			at := ideal + (try+1)/2*(1-try%2*2)
			if at >= previous+nearest && at <= last-nearest && !stations[at].running {
				piers, previous = append(piers, at), at
				break
			}
		}
	}
	return piers
}

// transectAt returns the transect at a distance along a deck, or at its end if that is nearer.
func transectAt(stations []station, along float64) shape.Transect {
	i := slices.IndexFunc(stations[1:], func(s station) bool { return s.along >= along })
	if i < 0 {
		return stations[len(stations)-1].Transect
	}
	from, to := stations[i], stations[i+1]
	return from.Lerp(to.Transect, max(along-from.along, 0)/(to.along-from.along))
}

// drawPier builds battered masonry under a station, from the ground up to a stone that bears the deck.
// It keeps within the deck's plan, and so off all that the deck passes.
func (w *walk) drawPier(stations []station, at int) {
	const bearing, reveal = 0.07, 0.018 // m
	middle := min(max(stations[at].along, pierLength/2), stations[len(stations)-1].along-pierLength/2)
	course := func(length, setIn, up float64) shape.Facet {
		return shape.Strip(transectAt(stations, middle-length/2), transectAt(stations, middle+length/2), setIn, up)
	}
	seat := course(pierLength, reveal, bearing/2-stringDepth)
	level := min(seat[0].Y, seat[1].Y) - bearing
	head := geom.Plan(course(pierLength-2*reveal, 2*reveal, 0))
	height := level - w.Terrain.LowestAlong(head...)
	w.structure.With(w.Materials.Stone()).Loft(shape.Flat(geom.Plan(seat), level), seat)
	if height < 0 {
		return
	}
	foot := geom.Plan(course(pierLength+2*pierBatter*height, 2*reveal, 0))
	top, base := shape.Flat(head, level), shape.Flat(foot, min(w.Terrain.LowestAlong(foot...), level)-2*kit.Footing)
	for i := range top {
		k, along := (i+1)%len(top), head.Edge(i).B.Sub(head[i]).Unit()
		w.structure.With(w.Materials.Masonry()).Mapped(func(p geom.Vec3) mesh.UV { return mesh.UV{U: p.Plan().Dot(along), V: -p.Y} }, top[i], base[i], base[k], top[k])
	}
}

// drawArch springs a timber rib under each side of a span, with a web of struts up to the deck. Over
// low water there is room only for a haunched beam.
func (w *walk) drawArch(span []station) {
	const freeboard, setIn = 0.12, 0.045 // m
	first, length := span[0], span[len(span)-1].along-span[0].along
	sag := func(s station) float64 { t := 2*(s.along-first.along)/length - 1; return t * t }
	rise, deepest := dimension.BridgeRise*length, 0.0
	for _, s := range span {
		if deepest = max(deepest, s.clearance); s.wet {
			rise = min(rise, max(s.clearance-stringDepth-ribDepth-freeboard, 0)/max(sag(s), 0.01))
		}
	}
	rise = min(rise, deepest/2)
	timber := w.structure.With(w.Materials.Timber()).Shaded(ribShade)
	under := func(s station) float64 { return -stringDepth + ribDepth/3 - rise*sag(s) }
	for _, from := range []shape.Side{shape.Left, shape.Right} {
		var rib []shape.Transect
		for _, s := range span {
			rib = append(rib, s.At(s.Y+under(s)))
		}
		w.drawLengths(timber, rib, func(s shape.Transect) shape.Facet { return s.Section(from, setIn, setIn+ribWidth, -ribDepth, 0) })
		drawWeb(timber, span, func(s station, up float64) geom.Vec3 { return s.In(from, setIn+ribWidth/2, up) }, under)
	}
	for i := 2; i < len(span)-2; i += 3 {
		up := under(span[i]) - ribDepth/2
		timber.Beam(span[i].In(shape.Left, setIn+ribWidth/2, up), span[i].In(shape.Right, setIn+ribWidth/2, up), ribWidth/2, ribDepth/2)
	}
}

// drawWeb fills the spandrels of a rib with posts, and braces each towards the crown.
func drawWeb(pen mesh.Pen, span []station, place func(station, float64) geom.Vec3, under func(station) float64) {
	const panel, leastPost, strut = 2, 0.12, 0.05 // stations, m, m
	for _, way := range []int{1, -1} {
		start := (1 - way) / 2 * (len(span) - 1)
		for k := panel; k < len(span)/2; k += panel {
			s, outer := span[start+way*k], span[start+way*(k-panel)]
			if -stringDepth-under(outer) < 2*leastPost {
				break
			}
			head := place(s, -stringDepth/2)
			pen.Beam(place(outer, under(outer)-ribDepth/2), head.Sub(geom.Vec3{Y: strut}), 0.8*strut, strut)
			if -stringDepth-under(s) > leastPost {
				post := shape.Flat(shape.Rectangle(head.Plan(), s.Ahead(), strut, strut), head.Y)
				pen.Loft(post.Raised(under(s)+(stringDepth-ribDepth)/2), post)
			}
		}
	}
}
