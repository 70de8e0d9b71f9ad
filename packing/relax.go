package packing

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

const (
	beadSpacing = 2.0 // m
	relaxSweeps = 70
	mostShift   = 0.25 // m that a bead moves in a sweep, too little to pass through the tour
)

// relax treats the tour as a string of beads that push each other apart, as in differential growth.
// Spikes open into loops that are wide enough for pieces on both sides, and each run comes to the
// length that it wants.
func (t *tour) relax() {
	pitch := 0.0
	for _, s := range t.stops {
		pitch += s.pitch
	}
	// Strands keep as far apart as the pieces are wide on average, with the gap, and a little more.
	apart := 1.45 * t.demand / pitch
	for k := range t.runs {
		r := &t.runs[k]
		if r.count == 0 {
			continue
		}
		line, length, steps := r.points, lengthOf(r.points), math.Ceil(r.want/beadSpacing)+1
		r.points = nil
		for i := 0.0; i <= steps; i++ {
			r.points = append(r.points, pointAlong(line, length*i/steps))
		}
	}
	var beads []bead
	for range relaxSweeps {
		beads = t.beads(beads[:0])
		repel(beads, apart, pitch)
		t.drawToVia(beads)
		for _, b := range beads {
			if r := &t.runs[b.run]; b.index > 0 && b.index < len(r.points)-1 {
				push := b.push.Add(t.springForce(r, b.index)).Add(t.obstacleForce(b.at, apart))
				r.points[b.index] = b.at.Add(push.Scale(min(1, mostShift/max(push.Len(), 1e-9))))
			}
		}
	}
}

type bead struct {
	at, push   geom.Vec2
	station    float64 // m along the circuit, were every run of the length that it wants
	run, index int
}

// beads lists the tour's points in order of X.
func (t *tour) beads(beads []bead) []bead {
	station := 0.0
	for k, r := range t.runs {
		for i, p := range r.points {
			beads = append(beads, bead{at: p, station: station + r.want*float64(i)/float64(len(r.points)-1), run: k, index: i})
		}
		if k+1 < len(t.runs) && t.free(t.runs[k+1].after) {
			station += r.want + t.usualLink()
		} else {
			station += r.want + t.stops[t.next(r.after+r.count)].pitch - t.usualLink()
		}
	}
	slices.SortStableFunc(beads, func(a, b bead) int { return cmp.Compare(a.at.X, b.at.X) })
	return beads
}

// repel pushes apart the beads, in order of X, of a closed string of a given length.
func repel(beads []bead, apart, length float64) {
	const strength = 0.08
	for i := range beads {
		a := &beads[i]
		for k := i + 1; k < len(beads) && beads[k].at.X-a.at.X < apart; k++ {
			b := &beads[k]
			// Near each other on the string, two beads need be only as far apart as on a half circle.
			along := math.Abs(a.station - b.station)
			want := min(apart, min(along, max(length-along, beadSpacing))*2/math.Pi)
			if d := a.at.Sub(b.at); d.Dot(d) < want*want {
				push := d.Unit().Scale(strength * (want - d.Len()))
				a.push, b.push = a.push.Add(push), b.push.Sub(push)
			}
		}
	}
}

// springForce draws a bead to the right distance from its two neighbours, and a little into line.
func (t *tour) springForce(r *run, i int) geom.Vec2 {
	const stiffness, straightening = 0.3, 0.06
	p, rest := r.points[i], r.want/float64(len(r.points)-1)
	push := r.points[i-1].Lerp(r.points[i+1], 0.5).Sub(p).Scale(straightening)
	for _, q := range [2]geom.Vec2{r.points[i-1], r.points[i+1]} {
		push = push.Add(q.Sub(p).Unit().Scale(stiffness * (p.Dist(q) - rest)))
	}
	return push
}

// obstacleForce pushes a bead away from the boundary, the pockets and the fixed stops.
func (t *tour) obstacleForce(p geom.Vec2, apart float64) geom.Vec2 {
	const strength, step = 0.35, 0.3 // the share of its missing clearance that a bead recovers; m, the step of the finite difference
	room := func(p geom.Vec2) float64 {
		room := t.room(p)
		for _, k := range t.pockets {
			room = min(room, p.Dist(k.centre)-k.radius)
		}
		if t.chord != nil {
			room = min(room, geom.Segment{A: t.chord[0], B: t.chord[1]}.Dist(p)-linkClearance)
		}
		for _, r := range t.runs {
			if t.free(r.after) {
				continue
			}
			at := &t.places[r.after]
			room = min(room, t.stops[r.after].bodies()[0].At(at.local(p))-t.Gap/2+max(0, p.Dist(at.centre)-t.stops[r.after].radius-t.Gap))
		}
		return room
	}
	here := room(p)
	lack := (apart-t.Gap)/2.6 - here
	if lack <= 0 {
		return geom.Vec2{}
	}
	uphill := geom.Vec2{X: room(p.Add(geom.Vec2{X: step})) - here, Z: room(p.Add(geom.Vec2{Z: step})) - here}
	return uphill.Unit().Scale(strength * lack)
}
