// Package tiling turns the drawing of a hole into linked, flat, convex tiles.
//
// A Sketch is a set of regions, which are linked wherever two share an edge. A Lane lays regions down
// as it moves along; patches, mounds and obstacles are then set into the level ones.
package tiling

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
)

const (
	perMetre = 1000 // coordinates are whole millimetres, so that a saved hole is easy to edit
	// flat is how far, in metres, a corner of a sloping region may be off its plane before it is cut in two.
	flat = 0.0005
)

// A Sketch is a hole that is being drawn. The zero Sketch is empty.
type Sketch struct {
	Tee, Cup geom.Vec3
	regions  []*region
	objects  []hole.Object
	taken    []geom.Polygon // the ground that each object stands on or sweeps
	ledges   []hole.Ledge
	points   map[[3]int]geom.Vec3
	overlap  *OverlapError // the first thing drawn that can't be tiled
}

// A region is either level, of any shape and with openings, or a sloping convex quadrilateral.
type region struct {
	outline  []geom.Vec3   // counter-clockwise
	openings [][]geom.Vec3 // counter-clockwise too
	surface  hole.Surface
	target   *region
	pipe     []geom.Vec3 // of a transporter with no target region
}

func (r *region) level() bool {
	return !slices.ContainsFunc(r.outline, func(p geom.Vec3) bool { return p.Y != r.outline[0].Y })
}

// clearance returns the distance from p to the region's nearest edge, which is negative outside it.
func (r *region) clearance(p geom.Vec2) float64 {
	d := -geom.Plan(r.outline).Dist(p)
	for _, o := range r.openings {
		d = min(d, geom.Plan(o).Dist(p))
	}
	return d
}

func rounded(p geom.Vec3) geom.Vec3 {
	round := func(v float64) float64 { return math.Round(v*perMetre)/perMetre + 0 } // adding 0 turns -0 to 0
	return geom.Vec3{X: round(p.X), Y: round(p.Y), Z: round(p.Z)}
}

// snap rounds a point, to one that is in use already if that is next to it.
func (s *Sketch) snap(p geom.Vec3) geom.Vec3 {
	x, y, z := int(math.Round(p.X*perMetre)), int(math.Round(p.Y*perMetre)), int(math.Round(p.Z*perMetre))
	for k := range 3 * 3 * 3 { // the millimetre itself and all that touch it
		if q, ok := s.points[[3]int{x + k%3 - 1, y + k/3%3 - 1, z + k/9 - 1}]; ok {
			return q
		}
	}
	if s.points == nil {
		s.points = map[[3]int]geom.Vec3{}
	}
	s.points[[3]int{x, y, z}] = rounded(p)
	return rounded(p)
}

// add lays down a region with its corners counter-clockwise.
func (s *Sketch) add(surface hole.Surface, corners ...geom.Vec3) {
	r := &region{surface: surface}
	for _, p := range corners {
		r.outline = append(r.outline, s.snap(p))
	}
	if r.outline = slices.Compact(r.outline); len(r.outline) > 1 && r.outline[0] == r.outline[len(r.outline)-1] {
		r.outline = r.outline[1:]
	}
	if at, intersects := selfIntersection(geom.Plan(r.outline)); intersects {
		s.recordOverlap(at)
	} else {
		s.regions = append(s.regions, r)
	}
}

// Sound reports whether every region that has been drawn is a simple outline.
func (s *Sketch) Sound() bool { return s.overlap == nil }

func (s *Sketch) recordOverlap(at geom.Vec2) { s.overlap = cmp.Or(s.overlap, &OverlapError{at}) }

// selfIntersection returns a place where an outline crosses itself or runs clockwise, if it does.
func selfIntersection(p geom.Polygon) (at geom.Vec2, intersects bool) {
	for i := range p {
		for j := range i - 1 {
			if e, f := p.Edge(i), p.Edge(j); e.Crosses(f) {
				return e.A.Lerp(e.B, f.Dist(e.A)/(f.Dist(e.A)+f.Dist(e.B))), true
			}
		}
	}
	return p[0], p.Area() <= 0
}

func atHeight(p geom.Polygon, y float64) []geom.Vec3 {
	points := make([]geom.Vec3, len(p))
	for i, q := range p {
		points[i] = q.At(y)
	}
	return points
}

// Hole tiles the sketch. The hole is valid, and reads back from the hole format as it is.
func (s *Sketch) Hole() (hole.Hole, error) {
	for i, o := range s.objects {
		if s.covered(s.taken[i], o.Outline[0].Y) {
			s.recordOverlap(o.Outline[0].Plan())
		}
	}
	if s.overlap != nil {
		return hole.Hole{}, s.overlap
	}
	h := hole.Hole{Tee: rounded(s.Tee), Cup: rounded(s.Cup), Objects: s.objects, Ledges: s.ledges}
	first := map[*region]int{}
	var from []*region
	for _, r := range s.regions {
		first[r] = len(h.Tiles) + 1
		for _, corners := range r.pieces(s.Cup.Plan()) {
			h.Tiles, from = append(h.Tiles, hole.Tile{ID: len(h.Tiles) + 1, Surface: r.surface, Vertices: corners}), append(from, r)
		}
	}
	for i, r := range from {
		t := &h.Tiles[i]
		t.Target, t.Pipe = first[r.target], r.pipe
		if r.pipe != nil {
			_, t.Target = projectOntoTiles(h.Tiles, r.pipe[len(r.pipe)-1])
		}
	}
	link(h.Tiles)
	h.Tee, h.TeeTile = projectOntoTiles(h.Tiles, h.Tee)
	h.Cup, h.CupTile = projectOntoTiles(h.Tiles, h.Cup)
	if at, clashes := clash(h); clashes {
		return hole.Hole{}, &OverlapError{at}
	}
	return ReadBack(h)
}

// ReadBack passes a hole through its format. The reader checks it, and finds the tiles that each object
// stands on or sweeps.
func ReadBack(h hole.Hole) (hole.Hole, error) {
	var text bytes.Buffer
	if err := hole.Write(&text, hole.File{Holes: []hole.Hole{h}}); err != nil {
		return hole.Hole{}, err
	}
	file, err := hole.Parse("sketch", text.Bytes())
	if err != nil {
		return hole.Hole{}, err
	}
	if len(file.Warnings) > 0 {
		return hole.Hole{}, fmt.Errorf("the tiles need mending: %s", file.Warnings[0].Message)
	}
	return file.Holes[0], nil
}

// pieces returns the region as flat, convex tiles, whose edges keep off the cup where they can.
func (r *region) pieces(cup geom.Vec2) [][]geom.Vec3 {
	if r.level() {
		return convexParts(r.outline, r.openings, cup)
	}
	c := r.outline
	t := hole.Tile{Vertices: c}
	if len(c) == 3 || math.Abs(c[0].Sub(t.Centre()).Dot(t.Normal())) <= flat/2 && math.Abs(c[1].Sub(t.Centre()).Dot(t.Normal())) <= flat/2 {
		return [][]geom.Vec3{c}
	}
	// A fold always runs the same way across a lane, so that the facets of a ramp look regular.
	return [][]geom.Vec3{{c[0], c[1], c[2]}, {c[0], c[2], c[3]}}
}

// link makes neighbours of the tiles that share an edge.
func link(tiles []hole.Tile) {
	across := Across(tiles)
	for k, t := range tiles {
		for i := range t.Vertices {
			id, _ := across(t, i)
			tiles[k].Neighbours = append(tiles[k].Neighbours, id)
		}
	}
}

// Across returns a function that finds which of some tiles shares an edge of one. Its ID is 0 if none does.
func Across(tiles []hole.Tile) func(t hole.Tile, edge int) (id int, shared bool) {
	owner := map[[2]geom.Vec3]int{}
	for _, t := range tiles {
		for i, v := range t.Vertices {
			owner[[2]geom.Vec3{v, t.Vertices[(i+1)%len(t.Vertices)]}] = t.ID
		}
	}
	return func(t hole.Tile, edge int) (int, bool) {
		id, shared := owner[[2]geom.Vec3{t.Vertices[(edge+1)%len(t.Vertices)], t.Vertices[edge]}]
		return id, shared
	}
}

// projectOntoTiles puts a point on the tile that is nearest to it.
func projectOntoTiles(tiles []hole.Tile, p geom.Vec3) (on geom.Vec3, id int) {
	least := math.Inf(1)
	for _, t := range tiles {
		y := t.HeightAt(p.Plan())
		if d := max(geom.Plan(t.Vertices).Dist(p.Plan()), 0)*perMetre + math.Abs(y-p.Y); d < least {
			least, on, id = d, rounded(p.Plan().At(y)), t.ID
		}
	}
	return on, id
}
