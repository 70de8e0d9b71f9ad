package planting

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// A Site is the land to plant, and all that stands on it. Lengths are in metres.
type Site struct {
	Ground   *terrain.Field
	Boundary geom.Polygon
	Holes    int
	Greens   []geom.Polygon // the holes' tiles, rails not included
	Paths    []Obstacle     // what people walk on; Top is the level of their headroom
	Things   []Obstacle     // all else that plants keep off
	Air      []Obstacle     // what plants may grow under, but not into; Top is the level of its underside
	Ponds    []site.Pond    // all still water, and each piece of a stream
	Streams  []geom.Polygon // those pieces
	Falls    []Obstacle     // the lips of the waterfalls that are worth a view
	Sea      *site.Sea
	Bold     bool // it is a landform that is meant to be seen from afar
	Stepped  bool // that is terraces
	Gate     geom.Vec2
	Outward  geom.Vec2 // the direction of a visitor who leaves by the gate
	Sunward  geom.Vec2 // the direction of the sun in plan

	// What the designer has settled by hand.
	Placed  []site.Plant
	Removed []site.Removal
	Beds    []site.Bed
}

// An Obstacle is a point, a segment or a filled outline, with a margin round it. A crown may hang over
// it only above the level Top.
type Obstacle struct {
	Outline     geom.Polygon
	Margin, Top float64
}

// siteOf returns the site of a course, whose plants are those that the designer placed.
func siteOf(c site.Course) Site {
	bare := c
	bare.Plants = nil
	return siteWith(c, bare.Features())
}

// siteWith sorts some features of a course by how plants treat them.
func siteWith(c site.Course, features *site.Features) Site {
	obstacles := func(uses site.Use) (all []Obstacle) {
		for f := range features.All(uses) {
			all = append(all, Obstacle{Outline: f.Outline, Margin: f.Margin + f.Clearance.Plants, Top: f.Top + f.Clearance.Headroom})
		}
		return all
	}
	s := Site{
		Ground: c.Ground, Sea: c.Sea, Stepped: c.Landform == formation.Terraces, Bold: c.Landform != "" && c.Landform != formation.Rolling, Boundary: c.Site.Boundary, Holes: len(c.Holes), Greens: features.Outlines(site.Played),
		Paths: obstacles(site.Paved | site.Trodden), Things: obstacles(site.Solid | site.Reserved | site.Unplanted), Air: obstacles(site.Airspace),
		Gate: c.Gate.Position.Plan(), Outward: c.Gate.Inward.Scale(-1), Sunward: c.Site.Frame().Towards(c.Theme.Light.Bearing),
		Placed: c.Plants, Removed: c.Ledger.Removed, Beds: c.Ledger.Beds,
	}
	for f := range features.All(site.Water) {
		s.Ponds = append(s.Ponds, site.Pond{Shore: f.Outline, Level: f.Top})
		if f.Kind != site.StreamKind {
			continue
		}
		if s.Streams = append(s.Streams, f.Outline); f.Top-slices.Min(f.Tops) > showyFall {
			s.Falls = append(s.Falls, Obstacle{Outline: f.Outline})
		}
	}
	return s
}

const (
	greenMargin = 0.05 // m between a rail and any leaf
	pathMargin  = 0.06 // m between paving and any leaf, which covers a kerb or a handrail
	crownReach  = 5    // m, more than the radius of any crown
	playReach   = 6    // m beyond which a green or a path makes no difference
	showyFall   = 0.9  // m
	streamView  = 4    // m from a stream, in which the same holds
	fallView    = 6    // m round such a fall, in which little grows tall
	waterReach  = 7    // m beyond which a pond wets nothing
)

// land is a site made quick to ask about.
type land struct {
	Site
	greens, paths, things, water *index
	streams, falls               *index
	air                          *index    // upside down; see clearOfAir
	foot, summit                 float64   // the least and the greatest height of the land round the holes
	highestGreen                 float64   // the level of the ground there
	stamped                      *index    // the ground that is kept for stamps
	play                         geom.Rect // holds the greens and the gate
}

// survey prepares a site for questions about the points of an area.
func survey(s Site, stamps []Stamp, all geom.Rect) *land {
	var stamped, shores []geom.Polygon
	for _, stamp := range stamps {
		stamped = append(stamped, stamp.outline())
	}
	for _, pond := range s.Ponds {
		shores = append(shores, pond.Shore)
	}
	l := &land{Site: s, play: geom.Bounds(slices.Concat(s.Greens...)...).Union(geom.Bounds(s.Gate))}
	parallel.Do(
		func() { l.greens = newIndex(all, playReach, openToTheSky(s.Greens), dimension.RailWidth+greenMargin) },
		func() { l.paths = newIndex(all, crownReach, s.Paths, pathMargin) },
		func() { l.things = newIndex(all, crownReach, s.Things, 0) },
		func() { l.water = newIndex(all, waterReach, openToTheSky(shores), 0) },
		func() { l.stamped = newIndex(all, crownReach, openToTheSky(stamped), 0) },
		func() { l.streams = newIndex(all, streamView, openToTheSky(s.Streams), 0) },
		func() { l.falls = newIndex(all, fallView, s.Falls, 0) },
		func() { l.air = newIndex(all, crownReach, lists.Map(s.Air, upsideDown), 0) },
	)
	heights := s.Ground.Crop(l.play).Heights
	l.foot, l.summit = float64(slices.Min(heights)), float64(slices.Max(heights))
	l.highestGreen = l.foot
	for _, green := range s.Greens {
		l.highestGreen = max(l.highestGreen, s.Ground.At(geom.Bounds(green...).Centre()))
	}
	return l
}

func upsideDown(o Obstacle) Obstacle {
	o.Top = -o.Top
	return o
}

// clearOfAir returns how far a point is from any airspace that comes down below a level. An index
// finds what stands above a level, so it is given the levels negated.
func (l *land) clearOfAir(p geom.Vec2, level float64) float64 {
	if d := l.air.distAt(p, -level); d < crownReach {
		return d
	}
	return math.Inf(1)
}

func openToTheSky(outlines []geom.Polygon) (obstacles []Obstacle) {
	for _, outline := range outlines {
		obstacles = append(obstacles, Obstacle{Outline: outline, Top: math.Inf(1)})
	}
	return obstacles
}

// nearPlay returns the ground within some distance of the holes.
func (l *land) nearPlay(distance float64) geom.Rect { return l.onGround(l.play.Grow(distance)) }

// nearWater returns the ground that holds the ponds and their banks.
func (l *land) nearWater() geom.Rect {
	r := geom.Bounds()
	for _, pond := range l.Ponds {
		r = r.Union(geom.Bounds(pond.Shore...))
	}
	return l.onGround(r.Grow(2 * reedBank))
}

func (l *land) onGround(r geom.Rect) geom.Rect { return intersection(r, l.Ground.Bounds()) }

func intersection(r, all geom.Rect) geom.Rect {
	return geom.Rect{
		Min: geom.Vec2{X: max(r.Min.X, all.Min.X), Z: max(r.Min.Z, all.Min.Z)},
		Max: geom.Vec2{X: min(r.Max.X, all.Max.X), Z: min(r.Max.Z, all.Max.Z)},
	}
}

// wild returns how untended a place is, from 0 on the site to 1 well outside it.
func (l *land) wild(p geom.Vec2) float64 { return ramp(l.Boundary.Dist(p), 2, 9) }

// barren reports whether a point is on a cliff, in the sea or on its wet beach.
func (l *land) barren(p geom.Vec2) bool {
	return l.Sea.Washes(l.Ground.At(p)) || l.Ground.Slope(p).Len() > steepest
}

// coast returns how near the sea's level a point lies, from 0 at some height over it to 1 on the wet beach.
func (l *land) coast(p geom.Vec2, height float64) float64 {
	if l.Sea == nil {
		return 0
	}
	return ramp(l.Ground.At(p)-l.Sea.Level, height, height/3)
}

// exposed returns how much a point is on the top of a real hill, from 0 to 1. Its skyline should be bare.
func (l *land) exposed(p geom.Vec2) float64 {
	const knoll, hill = 4, 7 // m of relief
	relief := l.summit - l.foot
	if relief <= knoll || !l.play.Contains(p) {
		return 0
	}
	return ramp(relief, knoll, hill) * ramp((l.Ground.At(p)-l.foot)/relief, 0.65, 0.9) * ramp(l.rise(p), 0, 1)
}

// altitude returns how high a point lies on a landform: 0 at the gate, 1 at the highest green, and more on the summits.
func (l *land) altitude(p geom.Vec2) float64 {
	const leastRise = 3 // m
	gate := l.Ground.At(l.Gate)
	return max(l.Ground.At(p)-gate, 0) / max(l.highestGreen-gate, leastRise)
}

// underCliff returns how much a tree at a point would hide a face of rock behind it, from 0 to 1.
func (l *land) underCliff(p geom.Vec2) (most float64) {
	const bearings, step, steps = 8, 1.5, 4 // a count, m, a count
	for i := range bearings {
		way, last := geom.Vec2{X: step}.Rotate(2*math.Pi*float64(i)/bearings), l.Ground.At(p)
		for k := 1.0; k <= steps; k++ {
			level := l.Ground.At(p.Add(way.Scale(k)))
			most, last = max(most, ramp((level-last)/step, 0.6, 1)*ramp(k, steps+2, steps-2)), level
		}
	}
	return most
}

// clearOfStreams returns the radius of the widest crown at a point that leaves the streams open to the sky.
func (l *land) clearOfStreams(p geom.Vec2) float64 {
	if d := l.streams.dist(p); d < streamView {
		return d
	}
	return math.Inf(1)
}

// screening returns how much something tall at a point would hide running water, from 0 to 1.
func (l *land) screening(p geom.Vec2) float64 {
	return max(ramp(l.falls.dist(p), fallView, fallView/2), 0.6*ramp(l.streams.dist(p), streamView, streamView/2))
}

// inset returns how far p is inside a rectangle, which is negative outside.
func inset(r geom.Rect, p geom.Vec2) float64 {
	return min(p.X-r.Min.X, r.Max.X-p.X, p.Z-r.Min.Z, r.Max.Z-p.Z)
}

// depth returns how deep the water is at a point inside a pond.
func (l *land) depth(p geom.Vec2) float64 {
	for _, pond := range l.Ponds {
		if pond.Shore.Contains(p) {
			return pond.Level - l.Ground.At(p)
		}
	}
	return 0
}

// rise returns how a point stands to the land round it, from -1 in a hollow to 1 on a knoll.
func (l *land) rise(p geom.Vec2) float64 {
	const around, marked = 8, 0.7 // m away, and m of height
	mean := 0.0
	for _, step := range [...]geom.Vec2{{X: around}, {X: -around}, {Z: around}, {Z: -around}} {
		mean += l.Ground.At(p.Add(step)) / 4
	}
	return min(max((l.Ground.At(p)-mean)/marked, -1), 1)
}

// ramp rises from 0 to 1 as x goes from one value to another, which may be the lesser.
func ramp(x, from, to float64) float64 { return min(max((x-from)/(to-from), 0), 1) }
