package access

import (
	"container/heap"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/geo/polyline"
)

// Line returns a way that the chair can take between two places that it reaches, which keeps to the middle.
func (s *Survey) Line(from, to geom.Vec2) []geom.Vec3 {
	const tolerance = 0.06 // m
	cost := func(i int) float64 {
		if s.cells[i].reached == 0 {
			return math.Inf(1)
		}
		return 1 + float64(bits.OnesCount64(s.struck[i]))/headings
	}
	goal := s.nearest(from, func(c *cell) bool { return c.reached != 0 })
	path := s.cheapest(s.nearest(to, func(c *cell) bool { return c.reached != 0 }), cost, func(n node) bool { return n == goal })
	return polyline.Simplify3(lists.Map(path, func(n node) geom.Vec3 { return n.point().At(float64(s.cells[s.index(n)].height)) }), tolerance)
}

// SteepestGreen returns the slope of the steepest tile under a line.
func (s *Survey) SteepestGreen(line []geom.Vec3) (steepest float64) {
	for k := 1; k < len(line); k++ {
		for i := range s.surfaces {
			under := &s.surfaces[i]
			if under.green && under.grade != impassable && !under.clip(geom.Segment{A: line[k-1].Plan(), B: line[k].Plan()}, 0).empty() {
				steepest = max(steepest, under.slope)
			}
		}
	}
	return steepest
}

// nearest returns the node of the nearest cell to a place that is of some sort, and within a chair's length of it.
func (s *Survey) nearest(p geom.Vec2, wanted func(*cell) bool) node {
	best, least := nodeAt(p), math.Inf(1)
	s.each(p, ChairLength, func(n node, i int) {
		if d := n.point().Dist(p); d < least && wanted(&s.cells[i]) {
			best, least = n, d
		}
	})
	return best
}

// Blocked returns nil if the chair can get to a place, and otherwise the first thing that stops it on the likeliest way.
func (s *Survey) Blocked(to geom.Vec2) *Fault {
	const overSurface, overStop, overGap = 10, 200, 400 // what a cell costs that no chair can cross
	switch {
	case s.cells == nil:
		return &Fault{WidthClause, to, errors.New("the route spreads over too much ground to be measured")}
	case s.Reaches(to):
		return nil
	}
	cost := func(i int) float64 {
		switch c := &s.cells[i]; {
		case c.surface == 0:
			return overGap
		case s.surfaces[c.surface-1].grade == impassable:
			return overSurface
		case c.stopped:
			return overStop
		}
		return 1
	}
	start := nodeAt(s.from)
	path := s.cheapest(s.nearest(to, func(*cell) bool { return true }), cost, func(n node) bool { return n == start || s.cells[s.index(n)].reached != 0 })
	if path == nil {
		return &Fault{SurfaceClause, to, errors.New("no paving leads there")}
	}
	const ahead = 48 // cells, which are twice the length of a chair
	return s.diagnose(path[:min(len(path), ahead)])
}

// diagnose says what stops a chair at the start of a path.
func (s *Survey) diagnose(path []node) *Fault {
	line := lists.Map(path, node.point)
	for k, n := range path {
		if c := s.cells[s.index(n)]; c.surface != 0 && s.surfaces[c.surface-1].why != nil {
			why := *s.surfaces[c.surface-1].why
			why.At = line[k]
			return &why
		}
	}
	for _, named := range []bool{true, false} {
		for _, stop := range s.stops {
			at, crossed := crossing(line, stop.Segment)
			switch {
			case !crossed || stop.beyond != impassable || named != (stop.name != ""):
			case !named:
				return &Fault{StepClause, at, errors.New("a step or a gap is in the way")}
			case stop.name == railName:
				return &Fault{GreenRouteClause, at, errors.New("a rail is in the way, with no kerb to cross it by")}
			default:
				return &Fault{WidthClause, at, fmt.Errorf("%s is in the way", stop.name)}
			}
		}
	}
	if fault := s.narrowest(line); fault != nil {
		return fault
	}
	for k, n := range path {
		i := s.index(n)
		if s.try(n, i); ^compass(s.struck[i])&^s.cells[i].rolls != 0 && s.cells[i].reached == 0 {
			return &Fault{SlopeClause, line[k], errors.New("the route slopes more than 1:48 across, or 1:12 along a wheelchair")}
		}
	}
	return &Fault{WidthClause, line[0], errors.New("a wheelchair has no room to turn")}
}

// narrowest returns the fault of the narrowest pinch that a line crosses, or nil.
func (s *Survey) narrowest(line []geom.Vec2) (fault *Fault) {
	least := math.Inf(1)
	for p := range pinches(s.stops, 0) {
		if _, crossed := crossing(line, p.Segment); !crossed || p.A.Dist(p.B) >= least {
			continue
		}
		least = p.A.Dist(p.B)
		beside := ""
		if p.name != "" {
			beside = " beside " + p.name
		}
		fault = &Fault{WidthClause, p.A.Lerp(p.B, 0.5), frame.Errorf("the route is %.3f wide%s, and needs %.3f", frame.Length(least), beside, frame.Length(p.need))}
	}
	return fault
}

// crossing returns where a line first meets a segment.
func crossing(line []geom.Vec2, s geom.Segment) (at geom.Vec2, crossed bool) {
	const touch = 1e-9 // m
	bounds := geom.Bounds(s.A, s.B).Grow(2 * cellSize)
	for i := 1; i < len(line); i++ {
		if bounds.Contains(line[i]) && s.Gap(geom.Segment{A: line[i-1], B: line[i]}) < touch {
			return line[i], true
		}
	}
	return at, false
}

// cheapest returns the cheapest path to a node from any that is a goal, or nil (Dijkstra 1959).
func (s *Survey) cheapest(to node, cost func(cell int) float64, goal func(node) bool) (path []node) {
	if s.index(to) < 0 {
		return nil
	}
	// Each cell keeps the least cost of getting to the node, from 1, and which neighbour is next on that path.
	costs, next := make([]float32, len(s.cells)), make([]uint8, len(s.cells))
	costs[s.index(to)] = 1
	for open := (&frontier{{to, 1}}); open.Len() > 0; {
		v := heap.Pop(open).(visit)
		if v.cost > costs[s.index(v.at)] {
			continue
		}
		if goal(v.at) {
			for path = []node{v.at}; v.at != to; path = append(path, v.at) {
				v.at = v.at.add(neighbours[next[s.index(v.at)]])
			}
			return path
		}
		for k, by := range neighbours {
			n := node{v.at.x - by.x, v.at.z - by.z}
			i := s.index(n)
			if i < 0 || math.IsInf(cost(i), 1) {
				continue
			}
			if sum := v.cost + float32(cost(i)*by.point().Len()); costs[i] == 0 || sum < costs[i] {
				costs[i], next[i] = sum, uint8(k)
				heap.Push(open, visit{n, sum})
			}
		}
	}
	return nil
}

type visit struct {
	at   node
	cost float32
}

// A frontier is a heap of visits, with the cheapest on top.
type frontier []visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, k int) bool { return f[i].cost < f[k].cost }
func (f frontier) Swap(i, k int)      { f[i], f[k] = f[k], f[i] }
func (f *frontier) Push(v any)        { *f = append(*f, v.(visit)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
