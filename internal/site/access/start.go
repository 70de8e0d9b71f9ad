package access

import (
	"cmp"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A Space is a clear rectangle of floor.
type Space struct {
	Centre        geom.Vec3
	Ahead         geom.Vec2 // the unit direction of its length
	Width, Length float64
}

// Outline returns the space in plan, counter-clockwise.
func (s Space) Outline() geom.Polygon {
	middle, front, left := s.Centre.Plan(), s.Ahead.Scale(s.Length/2), s.Ahead.Left().Scale(s.Width/2)
	return geom.Polygon{middle.Sub(front).Sub(left), middle.Add(front).Sub(left), middle.Add(front).Add(left), middle.Sub(front).Add(left)}
}

// Dist returns the distance in plan from the space to a ball. It is infinite if that is more than a club's reach above or below.
func (s Space) Dist(ball geom.Vec3) float64 {
	if math.Abs(ball.Y-s.Centre.Y) > ClubReach {
		return math.Inf(1)
	}
	to := ball.Plan().Sub(s.Centre.Plan())
	along, across := max(math.Abs(to.Dot(s.Ahead))-s.Length/2, 0), max(math.Abs(to.Cross(s.Ahead))-s.Width/2, 0)
	return geom.Vec2{X: along, Z: across}.Len()
}

// Slope returns that of the steepest surface under a space.
func (s *Survey) Slope(space Space) (steepest float64) {
	space.Width, space.Length = space.Width-2*seam, space.Length-2*seam
	s.each(space.Centre.Plan(), space.Length, func(n node, i int) {
		if space.Dist(n.point().At(space.Centre.Y)) == 0 {
			steepest = max(steepest, s.surfaces[s.cells[i].surface-1].slope)
		}
	})
	return steepest
}

// startReach is the farthest that the middle of the space at the start of play can be from the tee.
var startReach = ClubReach + geom.Vec2{X: StartWidth, Z: StartLength}.Len()/2

// Start returns the level space at the start of play that the chair can get to, and that is nearest the tee.
// The standard doesn't say how near that must be; here it is within a club's reach.
func (s *Survey) Start(tee geom.Vec3) (Space, *Fault) {
	var stops []geom.Segment
	for _, stop := range s.stops {
		if stop.Dist(tee.Plan()) < 2*startReach-ClubReach {
			stops = append(stops, stop.Segment)
		}
	}
	search := startSearch{Survey: s, tee: tee, least: math.Inf(1)}
	for _, ahead := range alignments(stops, tee.Plan()) {
		search.along(ahead, stops)
		if search.along(ahead.Left(), stops); search.found && search.best.Dist(tee) == 0 {
			break
		}
	}
	if !search.found {
		return Space{}, &Fault{StartClause, tee.Plan(), frame.Errorf("the route has no level space of %#.3f by %.3f at the tee", frame.Length(StartWidth), frame.Length(StartLength))}
	}
	return search.best, nil
}

// alignments returns the directions in which to try a space: those of the longest stops near a place, and then a few others.
// A lane that is only just wide enough takes a space that is exactly in line with it.
func alignments(stops []geom.Segment, p geom.Vec2) (all []geom.Vec2) {
	const most, others, alike = 8, 8, 1e-3
	add := func(d geom.Vec2) {
		if !slices.ContainsFunc(all, func(e geom.Vec2) bool { return math.Abs(d.Dot(e)*d.Cross(e)) < alike }) {
			all = append(all, d)
		}
	}
	weight := func(s geom.Segment) float64 { return min(s.A.Dist(s.B), StartLength) / (StartWidth + s.Dist(p)) }
	slices.SortStableFunc(stops, func(a, b geom.Segment) int { return cmp.Compare(weight(b), weight(a)) })
	for _, s := range stops {
		if len(all) < most && s.A != s.B {
			add(s.B.Sub(s.A).Unit())
		}
	}
	for k := range others {
		add(directions[k*headings/2/others])
	}
	return all
}

// A startSearch keeps the best space so far.
type startSearch struct {
	*Survey
	tee   geom.Vec3
	best  Space
	least float64
	found bool
}

// along tries spaces that point one way. It slides each along its length, at a few offsets to the side:
// evenly spaced, and flush with each stop's end.
func (s *startSearch) along(ahead geom.Vec2, stops []geom.Segment) {
	const flush = 1e-3 // m
	left, tee := ahead.Left(), s.tee.Plan()
	local := make([]geom.Segment, len(stops)) // X ahead and Z to the left, from the tee
	var offsets []float64
	for k := -math.Floor(startReach / cellSize); k*cellSize < startReach; k++ {
		offsets = append(offsets, k*cellSize)
	}
	turn := func(p geom.Vec2) geom.Vec2 { return geom.Vec2{X: p.Sub(tee).Dot(ahead), Z: p.Sub(tee).Dot(left)} }
	for i, stop := range stops {
		local[i] = geom.Segment{A: turn(stop.A), B: turn(stop.B)}
		offsets = append(offsets, max(local[i].A.Z, local[i].B.Z)+StartWidth/2+flush, min(local[i].A.Z, local[i].B.Z)-StartWidth/2-flush)
	}
	slices.SortStableFunc(offsets, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	for _, offset := range offsets {
		if aside := math.Abs(offset); aside-StartWidth/2 > ClubReach || s.rank(aside-StartWidth/2, aside) >= s.least {
			return
		}
		for _, part := range uncovered(struckAlong(local, offset), 0) {
			shift := min(max(0, (2*part.from-1)*startReach), (2*part.to-1)*startReach)
			s.consider(tee.Add(ahead.Scale(shift)).Add(left.Scale(offset)), ahead)
		}
	}
}

// struckAlong returns where a space would lie across some stops, as it slides along X at some Z. The whole
// slide is from startReach before the origin to as far past it.
func struckAlong(stops []geom.Segment, z float64) (struck []interval) {
	share := func(x float64) float64 { return min(max((x/startReach+1)/2, 0), 1) }
	for _, s := range stops {
		a, b := s.A.Z-z, s.B.Z-z
		if min(a, b) >= StartWidth/2 || max(a, b) <= -StartWidth/2 {
			continue
		}
		if a != b {
			enter, leave := (-StartWidth/2-a)/(b-a), (StartWidth/2-a)/(b-a)
			s = interval{max(min(enter, leave), 0), min(max(enter, leave), 1)}.of(s)
		}
		struck = append(struck, interval{share(min(s.A.X, s.B.X) - StartLength/2), share(max(s.A.X, s.B.X) + StartLength/2)})
	}
	return struck
}

// rank orders spaces by the gap from the tee to their edge, and then by that to their middle.
func (*startSearch) rank(toEdge, toMiddle float64) float64 { return max(toEdge, 0) + toMiddle/100 }

// consider takes a space that crosses no stop, if it is the best yet and the chair gets on to it.
func (s *startSearch) consider(middle, ahead geom.Vec2) {
	i := s.index(nodeAt(middle))
	if i < 0 || s.cells[i].reached == 0 || s.surfaces[s.cells[i].surface-1].grade != level {
		return
	}
	space := Space{middle.At(float64(s.cells[i].height)), ahead, StartWidth, StartLength}
	gap := space.Dist(s.tee)
	if rank := s.rank(gap, middle.Dist(s.tee.Plan())); gap <= ClubReach && rank < s.least {
		s.best, s.least, s.found = space, rank, true
	}
}
