package greens

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/scene/shape"
)

// leastBend is the angle up to which two lines count as parallel.
const leastBend = 0.002 // radians

// A mowing maps the felt's stripes onto some tiles. The stripes are parallel to the entry line. In a
// fan, those past the entry turn steadily until they are parallel to the exit.
type mowing struct {
	entry  geom.Segment // the stripes advance to its left
	start  float64      // m mown before the entry
	exit   geom.Segment // of a fan, which lies on its left
	length float64      // m from entry to exit; 0 but in a fan
}

// uv returns how far a point is along the stripes' course, and across it.
func (m *mowing) uv(v geom.Vec3) mesh.UV {
	p := v.Plan()
	in, across := shape.LeftOf(m.entry)(p), m.entry.B.Sub(m.entry.A).Unit()
	if m.length > 0 && in > 0 {
		in *= m.length / (in + shape.LeftOf(m.exit)(p))
	}
	return mesh.UV{U: m.start + in, V: p.Dot(across)}
}

// wedges cuts a facet in a fan so finely that stripes stay straight across each part's triangles.
func (m *mowing) wedges(f shape.Facet) []shape.Facet {
	const widest = 3 * math.Pi / 180
	if m.length == 0 {
		return []shape.Facet{f}
	}
	var parts []shape.Facet
	n, in, out := math.Ceil(m.bend()/widest), shape.LeftOf(m.entry), shape.LeftOf(m.exit)
	for i := 0.0; i < n && f != nil; i++ {
		var wedge shape.Facet
		if f, wedge = f.Split(func(p geom.Vec2) float64 { return in(p)*(1-i/n) - out(p)*i/n }); wedge != nil {
			parts = append(parts, wedge)
		}
	}
	if f != nil {
		parts = append(parts, f)
	}
	return parts
}

// bend returns the angle between the entry and the exit.
func (m *mowing) bend() float64 {
	return math.Acos(min(max(m.entry.B.Sub(m.entry.A).Unit().Dot(m.exit.A.Sub(m.exit.B).Unit()), -1), 1))
}

// beyond returns straight stripes that carry on from m through a neck with no seam. Their entry is
// the first stripe that is wholly past the neck.
func (m *mowing) beyond(neck tileEdge) mowing {
	const aligned = 0.003 // m; a smaller step in a stripe can't be seen
	a, b := neck.ends()
	atA, atB := m.uv(a).U, m.uv(b).U
	entry := geom.Segment{A: b.Plan(), B: a.Plan()}
	along := m.entry.B.Sub(m.entry.A)
	switch {
	case math.Abs(atA-atB) < aligned:
		return mowing{entry: entry, start: (atA + atB) / 2}
	case atA > atB:
		return mowing{entry: geom.Segment{A: entry.B, B: entry.B.Add(along)}, start: atA}
	default:
		return mowing{entry: geom.Segment{A: entry.A, B: entry.A.Add(along)}, start: atB}
	}
}

// fanned returns the stripes turned to meet an exit, if over some tiles that takes a gentle turn and
// pinches no stripe.
func (m *mowing) fanned(exit geom.Segment, tiles []*hole.Tile) (fan mowing, ok bool) {
	const (
		mostBend = 1.1  // radians
		pinch    = 4.0  // the most that a stripe is wider at one end than at the other
		onLine   = 1e-4 // m
	)
	fan = mowing{entry: m.entry, start: m.start, exit: exit}
	in, out := shape.LeftOf(m.entry), shape.LeftOf(exit)
	narrowest, widest := min(in(exit.A), in(exit.B)), max(in(exit.A), in(exit.B))
	for _, t := range tiles {
		for _, p := range geom.Plan(t.Vertices) {
			if out(p) < -onLine {
				return fan, false
			}
			if in(p) > -onLine {
				narrowest, widest = min(narrowest, in(p)+out(p)), max(widest, in(p)+out(p))
			}
		}
	}
	fan.length = (narrowest + widest) / 2
	return fan, leastBend < fan.bend() && fan.bend() < mostBend && widest < pinch*narrowest
}

// A room is the tiles between necks. Since each neck parts the hole in two, the rooms form a tree, and
// stripes that spread from room to room never meet again. Both branches of a lane that splits and
// rejoins are in one room.
type room struct {
	tiles []*hole.Tile
	necks []tileEdge
	walls int
}

// A mower works through a hole room by room, from the tee.
type mower struct {
	*green
	wallsAt map[[3]int][]geom.Vec2 // the directions of the walls that end at a place
	loopOf  map[tileEdge]int       // the index in walls of each wall's loop
	rooms   map[*hole.Tile]*room
	mown    map[*hole.Tile]*mowing
}

func millimetres(p geom.Vec3) [3]int {
	return [3]int{int(math.Round(p.X * 1000)), int(math.Round(p.Y * 1000)), int(math.Round(p.Z * 1000))}
}

// mow returns the stripes of every tile. They run on unbroken from each tile to its neighbours.
func (g *green) mow() map[*hole.Tile]*mowing {
	m := mower{g, map[[3]int][]geom.Vec2{}, map[tileEdge]int{}, map[*hole.Tile]*room{}, map[*hole.Tile]*mowing{}}
	for i, loop := range g.walls {
		for _, e := range loop {
			m.loopOf[e] = i
			a, b := e.ends()
			for _, end := range [][3]int{millimetres(a), millimetres(b)} {
				m.wallsAt[end] = append(m.wallsAt[end], e.direction())
			}
		}
	}
	if tee := g.tiles[g.TeeTile]; tee != nil {
		m.spread(tee)
	}
	for i := range g.Tiles { // islands that only a transporter reaches
		m.spread(&g.Tiles[i])
	}
	return m.mown
}

// spread mows a tile's room and all that lies beyond it.
func (m *mower) spread(first *hole.Tile) {
	if m.mown[first] != nil {
		return
	}
	start := m.roomOf(first)
	m.lay(start.tiles, mowing{entry: m.firstStripe(first, start.necks)})
	for necks := slices.Clone(start.necks); len(necks) > 0; necks = necks[1:] {
		if m.mown[m.across(necks[0])] == nil {
			necks = append(necks, m.mowBeyond(necks[0])...)
		}
	}
}

// mowBeyond mows the room past a neck, and returns the necks to go on from. Along a lane it fans the
// stripes round to lie square across it, over as many rooms as that takes.
func (m *mower) mowBeyond(neck tileEdge) []tileEdge {
	const mostRooms = 16
	straight, first := m.mown[neck.tile].beyond(neck), m.roomOf(m.across(neck))
	var tiles []*hole.Tile
	for range mostRooms {
		r := m.roomOf(m.across(neck))
		if len(r.necks) != 2 || r.walls > 2 {
			break
		}
		from := neck.tile
		if neck = r.necks[0]; m.across(neck) == from {
			neck = r.necks[1]
		}
		tiles = append(tiles, r.tiles...)
		fan, ok := straight.fanned(neck.plan(), tiles)
		if ok {
			m.lay(tiles, fan)
			return []tileEdge{neck}
		}
		if fan.bend() <= leastBend {
			break
		}
	}
	m.lay(first.tiles, straight)
	return first.necks
}

func (m *mower) lay(tiles []*hole.Tile, stripes mowing) {
	for _, t := range tiles {
		m.mown[t] = &stripes
	}
}

// firstStripe returns the edge that the stripes of a room with no entry are parallel to.
func (m *mower) firstStripe(tile *hole.Tile, necks []tileEdge) geom.Segment {
	if len(necks) > 0 {
		return geom.Segment{A: necks[0].plan().B, B: necks[0].plan().A}
	}
	play := m.Cup.Sub(m.Tee).Plan()
	best := tileEdge{tile: tile}
	for i := range tile.Vertices {
		if e := (tileEdge{tile, i}); math.Abs(e.direction().Dot(play)) < math.Abs(best.direction().Dot(play)) {
			best = e
		}
	}
	return best.plan()
}

// roomOf returns a tile's room, which it finds by flood fill the first time.
func (m *mower) roomOf(tile *hole.Tile) *room {
	if r := m.rooms[tile]; r != nil {
		return r
	}
	r := &room{tiles: []*hole.Tile{tile}}
	m.rooms[tile] = r
	for k := 0; k < len(r.tiles); k++ {
		for i := range r.tiles[k].Vertices {
			e := tileEdge{r.tiles[k], i}
			switch next := m.across(e); {
			case next == nil:
				r.walls++
			case m.isNeck(e, next):
				r.necks = append(r.necks, e)
			case m.rooms[next] == nil:
				m.rooms[next], r.tiles = r, append(r.tiles, next)
			}
		}
	}
	return r
}

// isNeck reports whether an edge runs squarely across its lane from wall to wall, with no way round it.
func (m *mower) isNeck(e tileEdge, next *hole.Tile) bool {
	const askew = 0.45 // the greatest cosine between a neck and a wall at its end
	a, b := e.ends()
	if isDiagonal(e.tile, a.Dist(b)) && isDiagonal(next, a.Dist(b)) {
		return false
	}
	square := func(end geom.Vec3) bool {
		return slices.ContainsFunc(m.wallsAt[millimetres(end)], func(wall geom.Vec2) bool { return math.Abs(wall.Dot(e.direction())) < askew })
	}
	if !square(a) || !square(b) {
		return false
	}
	// An edge between two different loops of wall crosses only one branch of a split.
	previous := tileEdge{e.tile, (e.index + len(e.tile.Vertices) - 1) % len(e.tile.Vertices)}
	loopA, walledA := m.loopOf[m.nextEdge(previous, m.across)]
	loopB, walledB := m.loopOf[m.nextEdge(e, m.across)]
	return walledA && walledB && loopA == loopB
}

// isDiagonal reports whether a tile is a triangle with no side longer than a length, as is half of a
// twisted piece of lane when that length is its diagonal.
func isDiagonal(t *hole.Tile, length float64) bool {
	v := t.Vertices
	return len(v) == 3 && max(v[0].Dist(v[1]), v[1].Dist(v[2]), v[2].Dist(v[0])) < length+1e-6
}
