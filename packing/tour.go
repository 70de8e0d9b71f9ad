package packing

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A tour is a first guess at the circuit: a closed line through the gate and the pinned pieces that
// winds evenly over the ground. It grows by farthest insertion (Rosenkrantz, Stearns and Lewis
// 1977) until it is long enough to hold the other pieces.
type tour struct {
	*circuit
	runs  []run
	chord []geom.Vec2 // the line that is left free for the way back, if there is one
}

// A run is the part of a tour between two fixed stops, or one of those and the turn after the last accessible stop.
type run struct {
	after       int     // the stop that it leaves
	count       int     // of free stops on it
	want        float64 // m; the length that would hold them
	lead, trail float64 // m of it before the first of them, and after the last
	points      []geom.Vec2
}

// start places the free stops along the best of a few tours.
func (c *circuit) start(round int) {
	// On a plain rectangle most tours will do. Elsewhere more are tried, as far as their size allows.
	const fewest, effort = 2, 120 // tours; stops in all of them
	choices := fewest
	c.via = c.inReach()
	if c.pinned() || len(c.plot.boundary) > 4 || len(c.KeepClear)+len(c.Water)+len(c.via) > 0 {
		choices = max(fewest, effort/len(c.stops))
	}
	if c.Accessible > 0 { // few tours keep to the contours
		choices = max(fewest, 2*effort/len(c.stops))
	}
	ground, area := c.openGround()
	c.choosePockets(ground, area)
	var best *tour
	least := math.Inf(1)
	for range choices {
		t := c.newTour(round)
		t.thread()
		t.grow(ground)
		t.relax()
		if defectCost := t.defectCost(); best == nil || defectCost < least {
			best, least = t, defectCost
		}
	}
	for _, r := range best.runs {
		c.placeStops(r)
	}
}

// openGround samples the ground that the circuit may use, and gives its area. Of a site that is too
// large it takes the part nearest to the gate and the pins.
func (c *circuit) openGround() (points []geom.Vec2, area float64) {
	anchors := append(geom.Polygon{c.places[0].centre}, c.via...)
	for i, s := range c.stops[1:] {
		if s.Pin != nil {
			anchors = append(anchors, c.places[i+1].centre)
		}
	}
	const (
		perPiece, mostAcross = 5, 400 // samples across a usual piece, and across all the ground
		widening             = 1.08   // of the reach, until it takes in enough
	)
	enough := c.demand * roominess * 1.4 // m²
	step := math.Sqrt(c.demand/float64(len(c.stops))) / perPiece
	for reach := math.Sqrt(enough) / 3; ; reach *= widening {
		points = points[:0]
		b, site := geom.Bounds(anchors...).Grow(reach), c.plot.Bounds
		step = max(step, math.Sqrt(b.Size().X*b.Size().Z)/mostAcross)
		for z := max(b.Min.Z, site.Min.Z); z < min(b.Max.Z, site.Max.Z); z += step {
			for x := max(b.Min.X, site.Min.X); x < min(b.Max.X, site.Max.X); x += step {
				if p := (geom.Vec2{X: x, Z: z}); c.room(p) > 0 && (c.plot.own || anchors.Dist(p) < reach) {
					points = append(points, p)
				}
			}
		}
		if area = float64(len(points)) * step * step; area >= enough || reach > site.Size().Len() {
			return points, area
		}
	}
}

// newTour joins the fixed stops with straight runs.
func (c *circuit) newTour(round int) *tour {
	t := &tour{circuit: c}
	// The circuit leaves the gate to one side and comes back from the other.
	front := geom.Vec2{X: 2, Z: c.stops[0].bodies()[0].Bounds.Max.Z + c.Gap + 1.5}
	if c.hasChord() {
		front.X += chordRoom / 2
	}
	if c.random.IntN(2) == 0 {
		front.X = -front.X
	}
	for i, s := range c.stops {
		if c.free(i) {
			t.runs[len(t.runs)-1].count++
			continue
		}
		exit := s.Exit
		if i == 0 {
			exit = front
		} else {
			r := &t.runs[len(t.runs)-1]
			r.points, r.trail = append(r.points, c.places[i].world(s.Entry)), c.lead(i)
		}
		t.runs = append(t.runs, run{after: i, lead: c.lead(i), points: []geom.Vec2{c.places[i].world(exit)}})
	}
	last := &t.runs[len(t.runs)-1]
	last.points = append(last.points, c.places[0].world(geom.Vec2{X: -front.X, Z: front.Z}))
	if c.hasChord() {
		t.turnNearGate(front, round)
	}
	for i := range t.runs {
		if r := &t.runs[i]; r.count > 0 {
			for _, s := range c.stops[r.after+1:][:r.count] {
				r.want += s.pitch
			}
			r.want += r.lead + r.trail - c.usualLink()
		}
	}
	return t
}

func (p *problem) usualLink() float64 { return p.Gap + usualDetour }

// lead is the length of tour between a fixed stop and the free piece next to it. The tour's ends at
// the gate are already where the first entry and the last exit belong.
func (p *problem) lead(fixed int) float64 {
	if fixed == 0 {
		return 0
	}
	return p.usualLink()
}

// grow inserts points far from the tour so far, while any run is short.
func (t *tour) grow(ground []geom.Vec2) {
	const choices, patience = 10, 60 // points drawn for one insertion; failures in a row
	const longEnough = 0.97          // of what a run wants
	for failures := 0; failures < patience && len(ground) > 0; {
		if !slices.ContainsFunc(t.runs, func(r run) bool { return r.count > 0 && lengthOf(r.points) < longEnough*r.want }) {
			return
		}
		best, farthest := geom.Vec2{}, math.Inf(-1)
		for range max(1, choices-failures/3) {
			p := ground[t.random.IntN(len(ground))]
			if d := t.openness(p); d > farthest {
				best, farthest = p, d
			}
		}
		if failures++; t.insert(best, float64(failures)) {
			failures = 0
		}
	}
}

// openness is how much room a piece would have at p.
func (t *tour) openness(p geom.Vec2) float64 {
	// The boundary needs no gap, and no piece stands on its far side.
	room := 3 * t.room(p)
	for _, k := range t.pockets {
		room = min(room, 3*(p.Dist(k.centre)-k.radius))
	}
	for _, r := range t.runs {
		if !t.free(r.after) {
			room = min(room, p.Dist(t.places[r.after].centre)-t.stops[r.after].radius)
		}
		for i := 1; i < len(r.points); i++ {
			room = min(room, geom.Segment{A: r.points[i-1], B: r.points[i]}.Dist(p))
		}
	}
	return room
}

// insert adds p where it costs least, to a run that is short, without making the tour cross itself. It must not
// add more than some steepness.
func (t *tour) insert(p geom.Vec2, mostSteepness float64) bool {
	var home *run
	index, least := 0, math.Inf(1)
	for k := range t.runs {
		r := &t.runs[k]
		short := r.want - lengthOf(r.points)
		for i := 1; i < len(r.points) && short > 0; i++ {
			a, b := r.points[i-1], r.points[i]
			added := a.Dist(p) + p.Dist(b) - a.Dist(b)
			if added > short+t.usualLink() || added > least+t.usualLink() {
				continue
			}
			steeper := t.steepness(r, a, p) + t.steepness(r, p, b) - t.steepness(r, a, b)
			if cost := added + steeper + t.trespass(a, p) + t.trespass(p, b) - t.trespass(a, b); cost < least && steeper <= mostSteepness {
				home, index, least = r, i, cost
			}
		}
	}
	if home == nil {
		return false
	}
	a, b := home.points[index-1], home.points[index]
	if t.crossings(a, p)+t.crossings(p, b) > t.crossings(a, b) {
		return false
	}
	home.points = slices.Insert(home.points, index, p)
	t.straighten(home)
	return true
}

// straighten moves single points to where they lengthen the run least, which removes spikes.
func (t *tour) straighten(r *run) {
	for i := 1; i < len(r.points)-1; i++ {
		a, p, b := r.points[i-1], r.points[i], r.points[i+1]
		saved := a.Dist(p) + p.Dist(b) - a.Dist(b)
		if a.Sub(p).Dot(b.Sub(p)) < 0 || slices.Contains(t.via, p) {
			continue
		}
		for k := 1; k < len(r.points); k++ {
			u, v := r.points[k-1], r.points[k]
			if k == i || k == i+1 || u.Dist(p)+p.Dist(v)-u.Dist(v) >= saved ||
				t.trespass(a, b)+t.trespass(u, p)+t.trespass(p, v) > t.trespass(a, p)+t.trespass(p, b)+t.trespass(u, v) ||
				t.crossings(a, b)+t.crossings(u, p)+t.crossings(p, v) > 0 {
				continue
			}
			r.points = slices.Insert(r.points, k, p)
			if k < i {
				i++
			}
			r.points = slices.Delete(r.points, i, i+1)
			return
		}
	}
}

// trespass is the cost of the forbidden ground that a leg of the tour crosses.
func (t *tour) trespass(a, b geom.Vec2) float64 {
	const clearance = 1.0 // m
	cost := 4 * (t.plot.Intrusion(a, b, clearance, true) + t.keep.Intrusion(a, b, clearance, false))
	cost += t.water.Intrusion(a, b, waterGap, false)
	for _, k := range t.pockets {
		cost += 2 * max(0, k.radius+clearance-geom.Segment{A: a, B: b}.Dist(k.centre))
	}
	return cost
}

// crossings counts the legs of the tour, those through pinned pieces included, that a leg crosses.
func (t *tour) crossings(a, b geom.Vec2) (count int) {
	leg := geom.Segment{A: a, B: b}
	if t.chord != nil && leg.Crosses(geom.Segment{A: t.chord[0], B: t.chord[1]}) {
		count++
	}
	lastRun := t.runs[len(t.runs)-1].points
	from := lastRun[len(lastRun)-1]
	for _, r := range t.runs {
		for _, to := range r.points {
			if leg.Crosses(geom.Segment{A: from, B: to}) {
				count++
			}
			from = to
		}
	}
	return count
}

// defectCost weighs what the annealing would have to put right.
func (t *tour) defectCost() (sum float64) {
	const crossingCost = 30 // m
	sum = t.viaMissed()
	for _, r := range t.runs {
		sum += math.Abs(lengthOf(r.points) - r.want)
		for i := 1; i < len(r.points); i++ {
			a, b := r.points[i-1], r.points[i]
			sum += t.trespass(a, b) + t.steepness(&r, a, b) + crossingCost*float64(t.crossings(a, b))
		}
	}
	return sum
}

// placeStops spreads a run's stops along it. Where it crosses water they are shared among the dry
// reaches, since annealing is slow to move a piece off a stream that it straddles.
func (c *circuit) placeStops(r run) {
	reaches, dry := c.dryReaches(r.points), 0.0
	for _, k := range reaches {
		dry += k.length()
	}
	first, last := r.after+1, r.after+r.count
	station, passed := r.lead, 0.0
	for n, k := range reaches {
		lead, trail := c.usualLink()/2, c.usualLink()/2
		if n == 0 {
			lead = r.lead
		}
		end := first
		for passed += k.length(); end <= last && station+c.stops[end].pitch/2 < r.want*passed/dry; end++ {
			station += c.stops[end].pitch
		}
		if n == len(reaches)-1 {
			end, trail = last+1, r.trail
		}
		c.spreadStops(r.points, k, first, end, lead, trail)
		first = end
	}
}

// spreadStops lays the stops from first up to end along a reach of a line, each facing the way that it goes.
func (c *circuit) spreadStops(line []geom.Vec2, k reach, first, end int, lead, trail float64) {
	want := lead + trail - c.usualLink()
	for _, s := range c.stops[first:end] {
		want += s.pitch
	}
	scale, station := k.length()/max(want, 1), lead
	for i := first; i < end; i++ {
		s := c.stops[i]
		span := max(s.pitch-c.usualLink(), 1)
		from, to := pointAlong(line, k.from+station*scale), pointAlong(line, k.from+(station+span)*scale)
		turn := to.Sub(from).Angle() - s.Exit.Sub(s.Entry).Angle()
		middle := s.Entry.Lerp(s.Exit, 0.5).Lerp(s.centre, 0.5)
		c.setPlace(i, geom.Motion{Turn: turn, Shift: from.Lerp(to, 0.5).Sub(middle.Rotate(turn))})
		station += s.pitch
	}
}
