package vector

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// A welder numbers places, and gives one that is near an earlier one the same number.
type welder struct {
	near   float64
	places []geom.Vec2
	cells  map[[2]float64][]int
}

func newWelder(near float64) *welder { return &welder{near: near, cells: map[[2]float64][]int{}} }

func (w *welder) number(p geom.Vec2) int {
	cell := [2]float64{math.Floor(p.X/w.near) + 0, math.Floor(p.Z/w.near) + 0}
	for k := range 9 {
		for _, i := range w.cells[[2]float64{cell[0] + float64(k%3-1), cell[1] + float64(k/3-1)}] {
			if w.places[i].Dist(p) <= w.near {
				return i
			}
		}
	}
	w.cells[cell], w.places = append(w.cells[cell], len(w.places)), append(w.places, p)
	return len(w.places) - 1
}

// Loose tells of the lines of a layer that close no outline.
type Loose struct {
	Bounds geom.Rect
	Cause  error // where they fail to close, in the measures of package frame
}

// A network is open lines, which meet at nodes where their ends are.
type network struct {
	nodes *welder
	lines []line
	at    map[int][]int // the lines that end at each node
	left  map[int]int   // how many of those are not yet used
}

type line struct {
	shape
	ends [2]int
	used bool
}

// closeUp returns the rings that paths make, alone or end to end.
func closeUp(paths []shape) (rings []Area, loose *Loose) {
	n := network{nodes: newWelder(sameEnd), at: map[int][]int{}, left: map[int]int{}}
	middles, seen := newWelder(sameEnd), map[[3]int]bool{}
	for _, s := range paths {
		first, last := s.path[0], s.path[len(s.path)-1]
		a, b := n.nodes.number(first), n.nodes.number(last)
		if a == b {
			rings = append(rings, Area{Outline: s.path, Name: s.name})
			continue
		}
		// A line that is drawn twice counts once.
		middle := s.path[len(s.path)/2].Lerp(s.path[(len(s.path)-1)/2], 0.5)
		if key := [3]int{min(a, b), max(a, b), middles.number(middle)}; !seen[key] {
			seen[key] = true
			for _, node := range []int{a, b} {
				n.at[node], n.left[node] = append(n.at[node], len(n.lines)), n.left[node]+1
			}
			n.lines = append(n.lines, line{shape: s, ends: [2]int{a, b}})
		}
	}
	ends := n.nodesWith(func(lines int) bool { return lines == 1 })
	spurs := n.pruneSpurs(ends)
	if forks := n.nodesWith(func(lines int) bool { return lines > 2 }); forks != nil {
		p := n.nodes.places[forks[0]]
		return rings, &Loose{n.bounds(func(int) bool { return true }), frame.Errorf("%d of its lines meet at [%#.2f, %#.2f], so they close in more than one way: join the outline into one polyline",
			n.left[forks[0]], frame.Length(p.X), frame.Length(p.Z))}
	}
	for i := range n.lines {
		if !n.lines[i].used {
			rings = append(rings, Area{Outline: n.follow(i), Name: n.lines[i].name})
		}
	}
	if len(spurs) > 0 {
		loose = &Loose{n.bounds(func(i int) bool { return spurs[i] }), n.explainGap(ends)}
	}
	return rings, loose
}

func (n *network) nodesWith(lines func(int) bool) (nodes []int) {
	for node := range n.nodes.places {
		if lines(n.left[node]) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (n *network) bounds(counts func(line int) bool) geom.Rect {
	var corners []geom.Vec2
	for i, l := range n.lines {
		if counts(i) {
			corners = append(corners, l.path...)
		}
	}
	return geom.Bounds(corners...)
}

// leave uses up a line that ends at a node, and returns it and its other end.
func (n *network) leave(node int) (line, other int) {
	line = n.at[node][slices.IndexFunc(n.at[node], func(i int) bool { return !n.lines[i].used })]
	l := &n.lines[line]
	l.used, other = true, l.ends[0]+l.ends[1]-node
	n.left[node]--
	n.left[other]--
	return line, other
}

// pruneSpurs uses up the lines that lead only to loose ends, and returns them.
func (n *network) pruneSpurs(ends []int) map[int]bool {
	spurs := map[int]bool{}
	for _, node := range ends {
		for n.left[node] == 1 {
			var line int
			line, node = n.leave(node)
			spurs[line] = true
		}
	}
	return spurs
}

// follow goes round the ring that a line is in, once every node has two lines or none.
func (n *network) follow(first int) (ring geom.Polygon) {
	for node := n.lines[first].ends[0]; n.left[node] > 0; {
		i, next := n.leave(node)
		path := slices.Clone(n.lines[i].path)
		if n.lines[i].ends[0] != node {
			slices.Reverse(path)
		}
		ring, node = append(ring, path[:len(path)-1]...), next
	}
	return ring
}

// explainGap names the two loose ends that are nearest together.
func (n *network) explainGap(ends []int) error {
	const mostCompared = 500
	ends = ends[:min(len(ends), mostCompared)]
	a, b, gap := n.nodes.places[ends[0]], geom.Vec2{}, math.Inf(1)
	for i, first := range ends {
		for _, second := range ends[:i] {
			if p, q := n.nodes.places[first], n.nodes.places[second]; p.Dist(q) < gap {
				a, b, gap = q, p, p.Dist(q)
			}
		}
	}
	if len(ends) == 1 {
		return frame.Errorf("one of its lines ends loose at [%#.2f, %#.2f]", frame.Length(a.X), frame.Length(a.Z))
	}
	return frame.Errorf("its lines don't close: there is a gap of %#.2f from [%#.2f, %#.2f] to [%#.2f, %#.2f]",
		frame.Length(gap), frame.Length(a.X), frame.Length(a.Z), frame.Length(b.X), frame.Length(b.Z))
}
