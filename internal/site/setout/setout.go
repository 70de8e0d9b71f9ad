// Package setout chooses and numbers the points from which a builder sets a course out on the ground.
// The table of points, the DXF and the holes' sheets all show these.
package setout

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/site"
)

// Straight lines between the points are within these of the true line, in plan and level together, in metres.
const (
	Tolerance      = 0.010 // of lanes, obstacles, walkways and buildings
	RoughTolerance = 0.050 // of retaining walls and the edges of water
)

// A Code says what a point marks.
type Code string

// The codes. A patch of a lane that is not grass has the name of its surface in capitals, such as SAND.
const (
	Tee       Code = "TEE"
	Cup       Code = "CUP"
	Lane      Code = "LANE"  // the edge of the playing surface, which is the inner face of the rail
	Level     Code = "LEVEL" // a peak, a hollow or a corner of a slope, inside the lane
	Obstacle  Code = "OBSTACLE"
	Pivot     Code = "PIVOT"
	Pipe      Code = "PIPE"
	Ledge     Code = "LEDGE"
	Kerb      Code = "KERB" // the top of the slab at a door of an accessible hole
	LeftEdge  Code = "LEFT" // of a walkway, as it is walked
	RightEdge Code = "RIGHT"
	Gate      Code = "GATE"
	Forecourt Code = "FORECOURT"
	Kiosk     Code = "KIOSK"
	Boundary  Code = "BOUNDARY"
	Landmark  Code = "LANDMARK"
	Wall      Code = "WALL"
	Shore     Code = "SHORE"
	Bank      Code = "BANK"
)

// A Point is one peg.
type Point struct {
	Number int       // unique in the course
	At     geom.Vec3 // in world space, at the finished level
	Note   string    // what starts here, such as "ramp". Most have none.
}

// A Line is a row of points that are joined in turn, or one point alone.
type Line struct {
	Of     string // the id of its thing, such as "hole_07"
	Code   Code
	Closed bool // the last point joins the first
	Points []Point
}

// Each part of the course has a block of numbers, so that a revision of one part renumbers no other.
const (
	block     = 1000 // hole 7 has 7001 onwards
	waysFrom  = 500  // and the ways that leave it have 7501 onwards
	siteBlock = 10 * block
	siteFrom  = 10 * siteBlock // the boundary, and then a block each for the landmarks, the walls and the water
)

// Lines returns all the points of a course, in the order of their numbers.
func Lines(c *site.Course) []Line {
	ways := map[int][]Line{}
	for id, w := range c.NamedWays() {
		ways[w.From] = append(ways[w.From], wayLines(id, w)...)
	}
	var n numbering
	n.add(0, gateLines(c))
	n.add(waysFrom, ways[0])
	for _, h := range c.Holes {
		if c.PlayedThrough(h.Number) {
			h = h.WithoutStandIns()
		}
		n.add(h.Number*block, holeLines(h))
		n.add(h.Number*block+waysFrom, ways[h.Number])
	}
	for i, lines := range [][]Line{boundaryLines(c), landmarkLines(c), wallLines(c), waterLines(c)} {
		n.add(siteFrom+i*siteBlock, lines)
	}
	return n.lines
}

// Of returns the lines of the thing that has an id.
func Of(lines []Line, id string) []Line {
	return slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return l.Of != id })
}

type numbering struct {
	lines []Line
	last  int
}

// add numbers some lines from the start of a block, or from the next free number if the last block ran over.
func (n *numbering) add(start int, lines []Line) {
	n.last = max(n.last, start)
	for _, l := range lines {
		for i := range l.Points {
			n.last++
			l.Points[i].Number = n.last
		}
	}
	n.lines = append(n.lines, lines...)
}
