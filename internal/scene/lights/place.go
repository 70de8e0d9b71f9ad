package lights

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/spatial"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	farthest    = 3.0  // m in plan from a fixture to what it lights
	bestAway    = 1.25 // m; nearer would crowd a player, and farther would light the green at a graze
	teeElbow    = 0.9  // m that a fixture keeps from a tee, for the player's stance and swing
	cupElbow    = 0.5  // and from a cup, for its flag
	postRadius  = 0.12 // m, with its lantern
	cameraBerth = 0.55 // m from a fixture's axis to the camera's path
	// longestPost is how far under the green a post may stand. Over a greater drop it hangs from the green's side.
	longestPost  = 0.9 // m
	shortestPost = 0.4 // m, from its foot to its lantern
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
	camera   spatial.Index[geom.Vec3] // its path
	taken    []geom.Vec3              // the lanterns so far
}

func newPlanner(c *site.Course) *planner {
	p := &planner{theme: c.Theme, features: c.Features()}
	if c.Flight != nil {
		const samples = 4 // between two control points
		for i := range samples * len(c.Flight.Positions) {
			at := c.Flight.At(min(float64(i)*c.Flight.Step/samples, c.Flight.Duration())).Position
			p.camera.Add(geom.Bounds(at.Plan()), at)
		}
	}
	return p
}

// candidates returns places along the outside of a hole's walls, each with a cost by its position alone.
func candidates(h *site.Hole, target geom.Vec3, elbow float64) (all []stand) {
	const spacing = 0.3 // m along a wall
	// Each pair is metres out from the rail, and up from the green. The later ones are for tight places.
	offsets := [...][2]float64{{0.22, 1.05}, {0.55, 1.15}, {0.22, 0.6}, {1.1, 1.3}}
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
				if away >= elbow && away <= farthest && lantern.Y > target.Y+shortestPost {
					cost := math.Abs(away-bestAway) + math.Abs(wall.Y-target.Y) + 0.3*float64(choice) + inView(h, lantern.Plan())
					all = append(all, stand{lantern: lantern, wall: wall, cost: cost})
				}
			}
		}
	}
	return all
}

// inView returns the cost of standing between a player at the tee and the cup, or right behind that player.
func inView(h *site.Hole, at geom.Vec2) float64 {
	const behind, width, cost = 2.0, 1.0, 2.5 // m, m, and metres of distance that it is worth
	tee, cup := h.Tee.Plan(), h.Cup.Plan()
	ahead := cup.Sub(tee).Unit()
	view := geom.Segment{A: tee.Sub(ahead.Scale(behind)), B: cup.Sub(ahead.Scale(width))}
	return cost * max(1-view.Dist(at)/width, 0)
}

// place returns the best stand from which to light a point of a hole, if there is any.
func (p *planner) place(h *site.Hole, target geom.Vec3, elbow float64, round scenery) (best stand, found bool) {
	all := candidates(h, target, elbow)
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
	for c := range p.camera.Overlapping(geom.Bounds(at).Grow(cameraBerth)) {
		if c.Dist(at.At(min(c.Y, top))) < cameraBerth {
			return true
		}
	}
	return slices.ContainsFunc(p.taken, func(other geom.Vec3) bool { return other.Plan().Dist(at) < 4*postRadius })
}

func (p *planner) isPlant(f *site.Feature) bool {
	_, known := p.theme.Find(f.Kind)
	return known
}

// crowding returns the cost of the plants and the moving things that a fixture stands in or shines through.
func (p *planner) crowding(s stand, target geom.Vec3) (cost float64) {
	const amongLeaves, throughLeaves, inWater = 0.25, 3, 0.6
	beam := geom.Segment{A: s.lantern.Plan(), B: target.Plan()}
	for f := range p.features.Near(geom.Bounds(beam.A, beam.B).Grow(postRadius), site.Solid|site.Overhead|site.Water) {
		under := f.Outline.Dist(beam.A) < f.Margin+postRadius
		switch {
		case f.Use&site.Water != 0 && under:
			cost += inWater
		case p.isPlant(f) && f.Depth == 0 && under:
			cost += amongLeaves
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
	for i, off := range [...]geom.Vec2{towards.Scale(lift), towards.Scale(spread), towards.Left().Scale(spread), towards.Left().Scale(-spread)} {
		if round.blocks(s.lantern, target.Add(off.At(lift))) {
			share += [...]float64{0.7, 0.1, 0.1, 0.1}[i]
		}
	}
	return share
}
