package access

import (
	"math"
	"sync"

	"github.com/puttscape/puttscape/geom"
)

const (
	cellSize  = 0.05    // m between the places at which a chair is tried
	mostCells = 1 << 24 // which cover about four hectares
	// headings is how many ways a chair can face in half a turn. It is the same backwards.
	headings = 32
)

// A compass is a set of headings.
type compass = uint32

// Bearings are a set of the ways in which a chair can travel, round a whole turn: each heading, and then each backwards.
type bearings = uint64

func bothWays(c compass) bearings { return bearings(c) | bearings(c)<<headings }

func reversed(b bearings) bearings { return b<<headings | b>>headings }

func headingsOf(b bearings) compass { return compass(b | b>>headings) }

// directions has the unit vector of each heading.
var directions = func() (all [headings]geom.Vec2) {
	for heading := range all {
		all[heading] = geom.Vec2{X: 1}.Rotate(math.Pi * float64(heading) / headings)
	}
	return all
}()

// A node is a place on the grid, in cells from the world's origin.
type node struct{ x, z int }

func nodeAt(p geom.Vec2) node {
	return node{int(math.Round(p.X / cellSize)), int(math.Round(p.Z / cellSize))}
}

func (n node) point() geom.Vec2 {
	return geom.Vec2{X: float64(n.x) * cellSize, Z: float64(n.z) * cellSize}
}

func (n node) add(by node) node { return node{n.x + by.x, n.z + by.z} }

var neighbours = [...]node{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

// A cell is what is known of a chair whose middle is at a node.
type cell struct {
	reached bearings // on which it gets there
	surface int32    // from 1, or 0 off the floor
	height  float32
	rolls   compass // in which it may roll
	tried   bool    // rolls is known
	stopped bool    // a barrier or the floor's edge runs through the cell
	queued  bool
}

// A grid has cells from the first to the last of the floor on each row, so a long, slanting way takes few.
type grid struct {
	firstRow int
	rows     []row
	cells    []cell
	// struck has the headings at which a chair would lie across a stop, and above those the same for a clear space.
	struck []uint64
}

type row struct{ first, end, start int } // columns, and the index of the first one's cell

// newGrid lays a grid over some surfaces. It has no cells if they spread too far.
func newGrid(surfaces []surface) (g grid) {
	bounds := geom.Bounds()
	for i := range surfaces {
		bounds = bounds.Union(surfaces[i].bounds)
	}
	if len(surfaces) == 0 || bounds.Size().Z > mostCells*cellSize {
		return g
	}
	g.firstRow = nodeAt(bounds.Min).z
	g.rows = make([]row, nodeAt(bounds.Max).z-g.firstRow+1)
	for i := range surfaces {
		surfaces[i].scan(func(z, first, end int) {
			r := &g.rows[z-g.firstRow]
			if r.first < r.end {
				first, end = min(first, r.first), max(end, r.end)
			}
			r.first, r.end = first, end
		})
	}
	count := 0
	for i := range g.rows {
		g.rows[i].start = count
		count += g.rows[i].end - g.rows[i].first
	}
	if count > mostCells {
		return grid{}
	}
	g.cells, g.struck = make([]cell, count), make([]uint64, count)
	for i := range surfaces {
		g.paint(surfaces, i)
	}
	return g
}

// scan visits the runs of nodes that are on the surface, or in a seam beside it.
func (s *surface) scan(visit func(z, first, end int)) {
	for z := nodeAt(s.bounds.Min).z; z <= nodeAt(s.bounds.Max).z; z++ {
		line := geom.Segment{A: geom.Vec2{X: s.bounds.Min.X, Z: float64(z) * cellSize}, B: geom.Vec2{X: s.bounds.Max.X, Z: float64(z) * cellSize}}
		if part := s.clip(line, seam/2); !part.empty() {
			line = part.of(line)
			if first, end := int(math.Ceil(line.A.X/cellSize)), int(math.Floor(line.B.X/cellSize))+1; first < end {
				visit(z, first, end)
			}
		}
	}
}

// paint gives a surface its cells. Of two that overlap, one that is passable has them, and then the higher.
func (g *grid) paint(surfaces []surface, i int) {
	s := &surfaces[i]
	s.scan(func(z, first, end int) {
		for n := (node{first, z}); n.x < end; n.x++ {
			c, height := &g.cells[g.index(n)], float32(s.heightAt(n.point()))
			if c.surface == 0 || s.grade != impassable && (surfaces[c.surface-1].grade == impassable || height > c.height+LevelChange) {
				c.surface, c.height = int32(i+1), height
			}
		}
	})
}

// index returns that of a node's cell, or -1.
func (g *grid) index(n node) int {
	if z := n.z - g.firstRow; z >= 0 && z < len(g.rows) {
		if r := &g.rows[z]; n.x >= r.first && n.x < r.end {
			return r.start + n.x - r.first
		}
	}
	return -1
}

// each visits the cells of the floor within a distance of a point.
func (g *grid) each(p geom.Vec2, within float64, visit func(n node, i int)) {
	area := geom.Bounds(p).Grow(within)
	from, to := nodeAt(area.Min), nodeAt(area.Max)
	for z := max(from.z, g.firstRow); z <= min(to.z, g.firstRow+len(g.rows)-1); z++ {
		r := g.rows[z-g.firstRow]
		for n := (node{max(from.x, r.first), z}); n.x <= min(to.x, r.end-1); n.x++ {
			if i := r.start + n.x - r.first; g.cells[i].surface != 0 && n.point().Dist(p) <= within {
				visit(n, i)
			}
		}
	}
}

const (
	stencilReach = 16 // cells, which hold half the diagonal of a chair or a clear space
	stencilSide  = 2*stencilReach + 1
	phases       = 4                             // places along a cell's side, at which a stencil can be centred
	spaceBits    = (1<<headings - 1) << headings // the part of a stencil that is for a clear space
)

// A stencil has, for each node round a point, the headings at which a chair or a clear space there would cover it.
type stencil [stencilSide][stencilSide]uint64

// stencils has one for each place that a point can have in its cell.
type stencils [phases][phases]stencil

// The chair is grown by a margin, in metres, for what slips between the samples. Most of it is at the ends, which
// count in a turn. A design gets more, so that it still passes when it stands at another angle to the grid.
var (
	finishedStencils = sync.OnceValue(func() *stencils { return newStencils(0.01, 0.03) })
	designStencils   = sync.OnceValue(func() *stencils { return newStencils(0.02, 0.065) })
)

func newStencils(atSides, atEnds float64) *stencils {
	all := new(stencils)
	offset := func(cell, phase int) float64 {
		return (float64(cell-stencilReach) - (float64(phase)+0.5)/phases + 0.5) * cellSize
	}
	for heading := range headings {
		ahead := directions[heading]
		for z := range phases * stencilSide {
			for x := range phases * stencilSide {
				p := geom.Vec2{X: offset(x/phases, x%phases), Z: offset(z/phases, z%phases)}
				along, across := math.Abs(p.Dot(ahead)), math.Abs(p.Cross(ahead))
				bits := &all[z%phases][x%phases][z/phases][x/phases]
				if along < ChairLength/2+atEnds && across < ChairWidth/2+atSides {
					*bits |= 1 << heading
				}
				if along < SpaceLength/2 && across < SpaceWidth/2 {
					*bits |= 1 << (headings + heading)
				}
			}
		}
	}
	return all
}

// strike rules out each chair or clear space that would lie across a stop.
func (g *grid) strike(s stop, all *stencils) {
	const stride = 0.03 // m
	keep := uint64(math.MaxUint64)
	if s.beyond != impassable {
		keep = spaceBits
	}
	samples := max(math.Ceil(s.A.Dist(s.B)/stride), 1)
	for k := 0.0; k <= samples; k++ {
		p := s.A.Lerp(s.B, k/samples)
		n := nodeAt(p)
		if i := g.index(n); i >= 0 && s.beyond == impassable {
			g.cells[i].stopped = true
		}
		phase := func(v float64, cell int) int {
			return min(max(int((v/cellSize-float64(cell)+0.5)*phases), 0), phases-1)
		}
		g.stamp(&all[phase(p.Z, n.z)][phase(p.X, n.x)], n, keep)
	}
}

func (g *grid) stamp(s *stencil, at node, keep uint64) {
	for z := max(at.z-stencilReach, g.firstRow); z <= min(at.z+stencilReach, g.firstRow+len(g.rows)-1); z++ {
		r := g.rows[z-g.firstRow]
		first, end := max(at.x-stencilReach, r.first), min(at.x+stencilReach+1, r.end)
		if first >= end {
			continue
		}
		cells := g.struck[r.start+first-r.first:][:end-first]
		for i, bits := range s[z-at.z+stencilReach][first-at.x+stencilReach:][:len(cells)] {
			cells[i] |= bits & keep
		}
	}
}

// cut keeps the middle of a chair from crossing a pinch. Near its ends the stops themselves do that.
func (g *grid) cut(p pinch) {
	const margin = ChairWidth/2 - cellSize
	length := p.A.Dist(p.B)
	last := nodeAt(p.A.Lerp(p.B, margin/length))
	for d := margin; d <= length-margin; d += cellSize / 2 {
		n := nodeAt(p.A.Lerp(p.B, d/length))
		// The cells touch side to side, so that no slanting step slips between two.
		for _, i := range [...]int{g.index(n), g.index(node{n.x, last.z})} {
			if i >= 0 {
				g.struck[i] = math.MaxUint64
			}
		}
		last = n
	}
}
