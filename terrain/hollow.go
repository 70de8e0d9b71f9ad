package terrain

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/noise"
)

// A PondSearch says how many ponds are wanted, and where they may lie.
type PondSearch struct {
	Count     int
	Area      float64        // m² that a pond should cover if it has the room
	Within    geom.Polygon   // if set, the ponds lie well inside it
	Avoid     []geom.Polygon // areas, lines or points
	Clearance float64        // m from a shore to anything avoided
	Lowest    *float64       // if set, ground below this level is avoided too, as the sea and its beach are
	Seed      uint64
}

const (
	triesAPond    = 8
	pondBank      = 0.3  // the slope that a pond's bank is taken to have
	leastPond     = 7.0  // m²
	pondNeck      = 0.6  // m: half the width of the narrowest water
	pondRise      = 0.45 // m that the land may climb under a pond
	pondsApart    = 4.0  // m
	shoreSlack    = 0.22 // m of extra clearance, since grading moves a shore a little
	boundarySlack = 0.7  // m more than the clearance, from the edge of Within
	roomSought    = 4.0  // m out to which room is measured
	roomEnough    = 2.2  // m; more room than this makes a place no better
)

type pondFinder struct {
	*Field
	search      PondSearch
	room        []float32 // m to the nearest place where no water may be
	suitability []float32 // how well each sample suits a pond, leaving room out of account
	wobble      *noise.Fractal
}

// FindPonds returns places for ponds, the best first, and fewer than were asked for if there is no
// room for one with banks all round it. It prefers hollows that would hold water, and failing
// those, low and level ground. The outlines follow the land and the room there is.
// Grade digs them.
func (f *Field) FindPonds(ctx context.Context, search PondSearch) ([]Pond, error) {
	if err := cmp.Or(f.check(), search.check(), checkLevel(search.Lowest)); err != nil || search.Count <= 0 {
		return nil, err
	}
	finder := pondFinder{Field: f, search: search, wobble: noise.NewFractal(search.Seed, 2, 0.4)}
	finder.markRoom()
	finder.markSuitability()
	var ponds []Pond
	for try := 0; len(ponds) < search.Count && try < triesAPond*(search.Count+2) && ctx.Err() == nil; try++ {
		start := finder.best()
		if start == none {
			break
		}
		// Later ponds are smaller, so that a site has one main water.
		area := search.Area * (0.8 + 0.4*rng.At(search.Seed, len(ponds), 0)) * max(portable.Pow(0.7, float64(len(ponds))), 0.4)
		core := finder.grow(start, area)
		for _, i := range core {
			finder.suitability[i] = -infinity
		}
		shore := finder.shape(core)
		if shore == nil || shore.Area() < min(leastPond, area/2) {
			continue
		}
		if pond := f.PondIn(shore); !f.needsWall(pond) {
			ponds = append(ponds, pond)
			finder.avoid(shore, pondsApart)
		}
	}
	return ponds, ctx.Err()
}

// needsWall reports whether a pond's bank would still be cutting deep when it has run as far as it may.
func (f *Field) needsWall(pond Pond) (needed bool) {
	f.near(pond.Shore, bankReach+1, func(i int, d float32) {
		needed = needed || d > bankReach && float64(f.Heights[i]-pondBank*d) > pond.Level+deepBank
	})
	return needed
}

func (p *pondFinder) markRoom() {
	clearance := p.search.Clearance + shoreSlack
	p.room = p.layer(roomSought)
	if within := p.search.Within; within != nil {
		p.room = p.layer(-roomSought)
		p.near(within, roomSought+clearance+boundarySlack, func(i int, d float32) {
			p.room[i] = -d - float32(clearance+boundarySlack)
		})
		p.leaveRoomForBanks()
	}
	edge := p.Bounds().Polygon()
	for k := range edge {
		p.avoid(geom.Polygon{edge.Edge(k).A, edge.Edge(k).B}, pondRim+4*p.Cell)
	}
	if lowest := p.search.Lowest; lowest != nil {
		for i, d := range p.distances(func(i int) bool { return float64(p.Heights[i]) < *lowest }, float32(roomSought+clearance)) {
			p.room[i] = min(p.room[i], d-float32(clearance))
		}
	}
	open := p.room
	p.room = p.layer(roomSought)
	for _, area := range p.search.Avoid {
		p.avoid(area, clearance)
	}
	p.suitability = p.layer(0)
	for i, room := range p.room {
		// A pond scores higher near the pads, where visitors see it, than in a corner of the site.
		const remoteWeight, borderWeight = 0.4, 0.15
		p.suitability[i] = borderWeight*min(open[i], roomSought) - remoteWeight*max(room-roomEnough, 0)
		p.room[i] = min(room, open[i])
	}
}

// leaveRoomForBanks keeps ponds away from high land at the boundary, which only a wall could hold.
func (p *pondFinder) leaveRoomForBanks() {
	const dug = 0.25 // m that water usually lies below the land
	outside := func(i int) bool { return p.room[i] < -float32(p.search.Clearance+shoreSlack+boundarySlack) }
	fallen := p.layer(infinity)
	for i, h := range p.Heights {
		if outside(i) {
			fallen[i] = -h
		}
	}
	coneSweep{grid: p.Field, slope: pondBank}.lower(fallen, p.frontier(outside))
	for i, h := range p.Heights {
		p.room[i] = min(p.room[i], (h-dug+fallen[i])/pondBank)
	}
}

func (p *pondFinder) avoid(area geom.Polygon, clearance float64) {
	p.near(area, roomSought+clearance, func(i int, d float32) {
		if d -= float32(clearance); d < p.room[i] {
			p.room[i] = d
		}
	})
}

func (p *pondFinder) markSuitability() {
	const (
		neighbourhood = 8.0 // m
		footing       = 2.0 // m
		// The weights bring each term to metres of hollow.
		sunkenWeight, lowWeight, slopeWeight = 0.8, 0.15, 3.0
	)
	around, steepness := slices.Clone(p.Heights), p.layer(0)
	for i := range len(steepness) - p.Cols - 1 {
		steepness[i] = float32(min(p.cellSlope(i), 1))
	}
	blur(around, p.Cols, int(math.Ceil(neighbourhood/p.Cell)))
	blur(steepness, p.Cols, int(math.Ceil(footing/p.Cell)))
	for i, water := range p.fillDepressions() {
		h := p.Heights[i]
		p.suitability[i] += water - h + sunkenWeight*(around[i]-h) - lowWeight*h - slopeWeight*steepness[i]
	}
}

// fillDepressions returns the level to which rain would fill each sample before running off the field's edge
// (Barnes, Lehman and Mulla, "Priority-Flood", 2014).
func (f *Field) fillDepressions() []float32 {
	water := f.layer(infinity)
	var seeds []int
	for i, h := range f.Heights {
		if f.onRim(i, 2) {
			water[i], seeds = h, append(seeds, i)
		}
	}
	coneSweep{grid: f, floor: f.Heights}.lower(water, seeds)
	return water
}

// best returns the sample at which the next pond should start, or none.
func (p *pondFinder) best() int {
	const roomWeight = 0.7
	best, most := none, float32(-infinity/2)
	for i, room := range p.room {
		if room < pondNeck {
			continue
		}
		if suitability := p.suitability[i] + roomWeight*min(room, roomEnough); suitability > most {
			best, most = i, suitability
		}
	}
	return best
}

// grow returns the samples round which a pond's water lies. They spread as water would, to the
// lowest ground first, with a leaning towards a few lobes that gives a pond on level land its shape.
func (p *pondFinder) grow(start int, area float64) (core []int) {
	const (
		leaning = 0.2 // m of height that a metre from the lobes counts for
		bays    = 0.2 // m of height that the noise counts for
	)
	radius := math.Sqrt(area / math.Pi)
	wanted := math.Pi * portable.Pow(max(radius-1.15*pondNeck, p.Cell)/p.Cell, 2)
	lobes := p.lobes(start, radius)
	steps, seen := p.steps(), map[int]bool{start: true}
	var waiting minHeap
	for waiting.push(start, 0); len(waiting) > 0 && float64(len(core)) < wanted; {
		i, _ := waiting.pop()
		core = append(core, i)
		for _, step := range steps[:4] {
			next := i + step.offset
			rise := float64(p.Heights[next] - p.Heights[start])
			if seen[next] || p.room[next] < pondNeck || math.Abs(rise) > pondRise {
				continue
			}
			seen[next] = true
			at := p.point(next)
			bay := bays * p.wobble.Eval2(at.X/(1.6*radius), at.Z/(1.6*radius))
			away := math.Inf(1)
			for _, l := range lobes {
				along := l.spine.Along(at)
				away = min(away, l.spine.Dist(at)-l.radius*(1-3*along*(1-along)))
			}
			waiting.push(next, float32(math.Abs(rise)/2+leaning*away+bay))
		}
	}
	return core
}

// A lobe is an arm of a pond, with a waist between its two round ends.
type lobe struct {
	spine  geom.Segment
	radius float64
}

// lobes returns a long arm and a short one, at an angle, towards roomy and level ground.
func (p *pondFinder) lobes(start int, radius float64) []lobe {
	const headings = 24
	from, level, room := p.point(start), float64(p.Heights[start]), p.with(p.room)
	reach := func(length, first, sweep float64) (best geom.Segment) {
		most := math.Inf(-1)
		for k := range headings {
			to := from.Add(geom.Vec2{X: length}.Rotate(first + sweep*float64(k)/headings))
			suitability := min(room.At(to), radius/2) + min(room.At(from.Lerp(to, 0.5)), pondNeck) -
				2*math.Abs(p.At(to)-level) + 0.3*rng.At(p.search.Seed, start, k)
			if suitability > most {
				best, most = geom.Segment{A: from, B: to}, suitability
			}
		}
		return best
	}
	long := reach(1.5*radius, 0, 2*math.Pi)
	short := reach(radius, long.B.Sub(from).Angle()+0.55*math.Pi, 0.9*math.Pi)
	return []lobe{{long, 0.5 * radius}, {short, 0.35 * radius}}
}

// shape returns the smooth outline of the water round a core.
func (p *pondFinder) shape(core []int) geom.Polygon {
	const softness, reach = 0.4, pondNeck + 1.2 // m
	box := geom.Bounds()
	for _, i := range core {
		box = box.Union(geom.Bounds(p.point(i)))
	}
	room := p.with(p.room).Crop(box.Grow(reach + 2*p.Cell))
	inCore := make([]bool, len(room.Heights))
	for _, i := range core {
		inCore[room.nearest(p.point(i))] = true
	}
	water := room.distances(func(i int) bool { return inCore[i] }, reach)
	for i, d := range room.distances(func(i int) bool { return !inCore[i] }, reach) {
		water[i] = pondNeck + d - water[i]
	}
	for range 2 {
		blur(water, room.Cols, int(math.Round(softness/p.Cell)))
		for i := range water {
			water[i] = min(water[i], room.Heights[i])
		}
	}
	blur(water, room.Cols, int(softness/2/p.Cell))
	return room.with(water).outline()
}
