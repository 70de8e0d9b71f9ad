package lights

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	farthest     = 2.2  // m in plan from a fixture to what it lights
	bestAway     = 0.8  // m; farther would light the green at a graze
	teeElbow     = 0.85 // m that a fixture keeps from a tee, for the player's stance and swing
	cupElbow     = 0.5  // and from a cup, for its flag
	flagBerth    = 0.35 // m that it keeps from the line of sight from a tee to its flag, and beyond
	postRadius   = 0.11 // m, with its hood
	cameraBerth  = 0.55 // m from a fixture's axis to the camera's path
	plannerReach = 1.0  // m beyond where a fixture may stand that anything counts
	// longestPost is how far under the green a post may stand. Over a greater drop it hangs from the green's side.
	longestPost  = 0.35 // m
	shortestPost = 0.22 // m, from its foot to its lantern
)

// A stand is a place for a fixture.
type stand struct {
	lantern geom.Vec3 // the middle of its glass
	wall    geom.Vec3 // the nearest point of the green's edge
	foot    float64   // the height of the ground under it
	hangs   bool      // it is on a bracket, and has no foot
	cost    float64
}

// A planner finds places for fixtures on one course.
type planner struct {
	theme    *theme.Theme
	features *site.Features
	camera   *kit.FlightPath
	taken    []geom.Vec3 // the lanterns so far
}

// newPlanner returns a planner that knows what reaches into some boxes.
func newPlanner(b *kit.Builder, boxes []box) *planner {
	var index spatial.Index[bool]
	for _, in := range boxes {
		index.Add(in.plan().Grow(plannerReach), true)
	}
	reaches := func(area geom.Rect) bool {
		for some := range index.Overlapping(area) {
			return some
		}
		return false
	}
	near := &site.Course{Theme: b.Theme}
	for _, plant := range b.Course.Plants {
		if reaches(geom.Bounds(plant.Position.Plan()).Grow(plant.Radius)) {
			near.Plants = append(near.Plants, plant)
		}
	}
	var all []site.Feature
	for _, features := range []*site.Features{b.Terrain.Features, near.Features()} {
		for f := range features.All(^site.Use(0)) {
			if reaches(f.Bounds()) {
				all = append(all, *f)
			}
		}
	}
	return &planner{theme: b.Theme, features: site.NewFeatures(all...), camera: b.Flight}
}

// candidates returns places along the outside of a hole's walls, each with a cost by its position alone.
func candidates(h *site.Hole, target geom.Vec3) (all []stand) {
	const spacing = 0.2 // m along a wall
	// Each pair is metres out from the rail, and up from the green. The later ones are for tight places.
	offsets := [...][2]float64{{0.14, 0.45}, {0.4, 0.48}, {0.14, 0.6}, {0.8, 0.6}}
	for _, tile := range h.Tiles {
		for i, a := range tile.Vertices {
			b := tile.Vertices[(i+1)%len(tile.Vertices)]
			if tile.Neighbours[i] != 0 {
				continue
			}
			out, count := b.Sub(a).Plan().Unit().Left().Scale(-1), int(a.Dist(b)/spacing)+1
			for n := range count * len(offsets) {
				wall, choice := a.Lerp(b, (float64(n/len(offsets))+0.5)/float64(count)), n%len(offsets)
				lantern := wall.Add(out.Scale(dimension.RailWidth + offsets[choice][0]).At(offsets[choice][1]))
				away := lantern.Plan().Dist(target.Plan())
				if away <= farthest && lantern.Y > target.Y+shortestPost && !crowdsPlay(h, lantern.Plan()) {
					cost := grazing(away) + math.Abs(wall.Y-target.Y) + 0.3*float64(choice) + inView(h, lantern.Plan())
					all = append(all, stand{lantern: lantern, wall: wall, cost: cost})
				}
			}
		}
	}
	return all
}

// grazing returns the cost of a fixture's distance from what it lights. It rises steeply, as a low light's pool ends soon.
func grazing(away float64) float64 {
	beyond := max(away-bestAway, 0)
	return math.Abs(away-bestAway) + 2*beyond*beyond*beyond
}

// crowdsPlay reports whether a place is too near a hole's tee or cup, or is in line with the flag from the tee.
func crowdsPlay(h *site.Hole, at geom.Vec2) bool {
	tee, cup := h.Tee.Plan(), h.Cup.Plan()
	sight := geom.Segment{A: tee, B: cup.Add(cup.Sub(tee).Unit().Scale(farthest))}
	return at.Dist(tee) < teeElbow || at.Dist(cup) < cupElbow || sight.Dist(at) < flagBerth
}

// inView returns the cost of standing between a player at the tee and the cup, or right behind that player.
func inView(h *site.Hole, at geom.Vec2) float64 {
	const behind, width, cost = 2.0, 0.7, 1.5 // m, m, and metres of distance that it is worth
	tee, cup := h.Tee.Plan(), h.Cup.Plan()
	ahead := cup.Sub(tee).Unit()
	view := geom.Segment{A: tee.Sub(ahead.Scale(behind)), B: cup.Sub(ahead.Scale(width))}
	return cost * max(1-view.Dist(at)/width, 0)
}

// place returns the best stand from which to light a point of a hole, if there is any.
func (p *planner) place(h *site.Hole, target geom.Vec3, round scenery) (best stand, found bool) {
	all := candidates(h, target)
	round = round.within(boxOf(target).grown(farthest + postRadius))
	// Costs are rounded, so that places that are alike come in the same order on any processor.
	rank := func(s stand) float64 { return math.Floor(s.cost*1000 + 0.37) }
	slices.SortStableFunc(all, func(a, b stand) int { return cmp.Compare(rank(a), rank(b)) })
	for _, s := range all {
		if found && rank(s) >= rank(best) {
			break
		}
		if p.obstructs(s) {
			continue
		}
		s.cost += p.crowding(s, target)
		if found && rank(s) >= rank(best) || !s.settle(round) {
			continue
		}
		const shadeCost = 8 // for a target that is wholly in shadow
		if s.cost += shadeCost * s.shaded(target, round); !found || rank(s) < rank(best) {
			best, found = s, true
		}
	}
	if found {
		p.taken = append(p.taken, best.lantern)
	}
	return best, found
}

// placeBy returns a stand that lights a tee or a cup, and a second if the first can't stand near it.
func (p *planner) placeBy(h *site.Hole, target geom.Vec3, round scenery) (stands []stand) {
	const nearEnough = 1.213 // m in plan; not a round figure, which a regular hole might meet exactly
	for range 2 {
		s, found := p.place(h, target, round)
		if !found {
			break
		}
		stands = append(stands, s)
		if s.lantern.Plan().Dist(target.Plan()) < nearEnough {
			break
		}
	}
	return stands
}

// placeAlong returns stands that light the stretches of a hole's line of play that the fixtures so far leave dark.
func (p *planner) placeAlong(h *site.Hole, round scenery) (stands []stand) {
	const (
		step      = 0.25 // m between the points that are tried
		poolReach = 2.4  // m from a fixture, within which a ball is easy to see
		lead      = 5    // steps, at most, past the first dark point at which the next fixture aims
	)
	var line []geom.Vec3
	for i := 1; i < len(h.Line); i++ {
		a, b := h.Line[i-1], h.Line[i]
		for n, count := 0, int(a.Dist(b)/step+0.63); n < count; n++ {
			line = append(line, a.Lerp(b, float64(n)/float64(count)))
		}
	}
	dark := func(at geom.Vec3) bool {
		return !slices.ContainsFunc(p.taken, func(lantern geom.Vec3) bool { return lantern.Y > at.Y && lantern.Dist(at) < poolReach })
	}
	for i := 0; i < len(line); i++ {
		if !dark(line[i]) {
			continue
		}
		last := i
		for last+1 < len(line) && last < i+2*lead && dark(line[last+1]) {
			last++
		}
		if s, found := p.place(h, line[(i+last)/2], round); found {
			stands = append(stands, s)
		}
		i = last
	}
	return stands
}

// obstructs reports whether a fixture would be in the way of a ball, a visitor, the camera or another thing.
func (p *planner) obstructs(s stand) bool {
	at, top := s.lantern.Plan(), s.lantern.Y+capHeight
	for f := range p.features.Near(geom.Bounds(at).Grow(postRadius), site.Played|site.Paved|site.Reserved|site.Trodden|site.Solid) {
		// A landmark's outline takes in its passages, so its own triangles are asked instead. Plants are only a cost.
		mayShare := f.Use == site.Solid && f.Kind == site.LandmarkKind && !f.Swept || p.isPlant(f)
		if !mayShare && f.Outline.Dist(at) < f.Margin+postRadius {
			return true
		}
	}
	for _, c := range p.camera.Within(geom.Bounds(at).Grow(cameraBerth)) {
		if c.Dist(at.At(min(c.Y, top))) < cameraBerth {
			return true
		}
	}
	return slices.ContainsFunc(p.taken, func(other geom.Vec3) bool { return other.Plan().Dist(at) < 4*postRadius })
}

func (p *planner) isPlant(f *site.Feature) bool {
	_, known := p.theme.Plant(f.Kind)
	return known
}

// crowding returns the cost of the plants and the moving things that a fixture stands in or shines through.
func (p *planner) crowding(s stand, target geom.Vec3) (cost float64) {
	const amongLeaves, overLeaves, throughLeaves, inWater = 6, 0.3, 3, 0.6
	beam := geom.Segment{A: s.lantern.Plan(), B: target.Plan()}
	for f := range p.features.Near(geom.Bounds(beam.A, beam.B).Grow(postRadius), site.Solid|site.Overhead|site.Water) {
		under := f.Outline.Dist(beam.A) < f.Margin+postRadius
		switch {
		case f.Use&site.Water != 0 && under:
			cost += inWater
		case p.isPlant(f) && f.Depth == 0 && under && f.Top > s.lantern.Y-glassHalf:
			cost += amongLeaves
		case p.isPlant(f) && f.Depth == 0 && under:
			cost += overLeaves
		}
		if !p.isPlant(f) && !f.Swept {
			continue
		}
		const steps = 8
		for i := range steps {
			q := s.lantern.Lerp(target, float64(i)/steps)
			if q.Y < f.Top+capHeight && (f.Depth == 0 || q.Y > f.Top-f.Depth) && f.Outline.Dist(q.Plan()) < f.Margin+postRadius {
				cost += throughLeaves
				break
			}
		}
	}
	return cost
}

// settle finds a stand's foot, and reports whether there is room for its post and its lantern.
func (s *stand) settle(round scenery) bool {
	top, lowest := s.lantern.Add(geom.Vec3{Y: capHeight}), s.wall.Y-longestPost
	round = round.within(boxOf(top, s.wall.Plan().At(lowest)).grown(postRadius))
	share := round.firstHit(top, s.lantern.Plan().At(lowest))
	if s.hangs = share > 1; !s.hangs {
		s.foot = top.Y + (lowest-top.Y)*share
	}
	const longestBracket = 0.4 // m
	if s.hangs && s.lantern.Plan().Dist(s.wall.Plan()) > longestBracket || !s.hangs && s.lantern.Y-s.foot < shortestPost {
		return false
	}
	// A lantern that can't be seen from over the green is inside something.
	if round.blocks(s.wall.Plan().At(s.lantern.Y), s.lantern) {
		return false
	}
	for _, across := range [...]geom.Vec3{{X: postRadius}, {Z: postRadius}} {
		if round.blocks(s.lantern.Sub(across), s.lantern.Add(across)) {
			return false
		}
	}
	return true
}

// shaded returns the share of the green round a target that is hidden from a stand. The middle counts most.
func (s *stand) shaded(target geom.Vec3, round scenery) (share float64) {
	const lift, spread = 0.03, 0.2 // m
	// The middle is taken on the lantern's side of a cup's flagstick.
	towards := s.lantern.Sub(target).Plan().Unit()
	round = round.within(boxOf(s.lantern, target.Add(geom.Vec3{X: 2 * spread, Z: 2 * spread}), target.Add(geom.Vec3{X: -2 * spread, Y: lift, Z: -2 * spread})))
	for i, off := range [...]geom.Vec2{towards.Scale(lift), towards.Scale(spread), towards.Left().Scale(spread), towards.Left().Scale(-spread)} {
		if round.blocks(s.lantern, target.Add(off.At(lift))) {
			share += [...]float64{0.7, 0.1, 0.1, 0.1}[i]
		}
	}
	return share
}
