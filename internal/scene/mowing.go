package scene

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
)

// A mowing lays the stripes over a room: the tiles between one neck of a lane and the next. They
// lie parallel to the neck that leads in, or run on from the room before. On a bend they fan round
// to the neck that leads out.
type mowing struct {
	entry  geom.Segment // with the room on its left
	start  float64      // m mown before the entry
	exit   geom.Segment // with the room on its left; only on a bend
	length float64      // m from entry to exit; 0 but on a bend
}

// uv returns how far a point is along the stripes' course, and across it.
func (m *mowing) uv(v geom.Vec3) mesh.UV {
	p := v.Plan()
	in, across := leftOf(m.entry)(p), m.entry.B.Sub(m.entry.A).Unit()
	if m.length > 0 {
		out := leftOf(m.exit)(p)
		in = m.length * (math.Abs(in) + 1e-9) / (math.Abs(in) + math.Abs(out) + 2e-9)
		across = across.Add(m.exit.A.Sub(m.exit.B).Unit()).Unit()
	}
	return mesh.UV{U: m.start + in, V: p.Dot(across)}
}

// wedges cuts a facet on a bend so finely that stripes stay straight across each part's triangles.
func (m *mowing) wedges(f facet) []facet {
	const widest = 3 * math.Pi / 180
	if m.length == 0 {
		return []facet{f}
	}
	var parts []facet
	n, in, out := math.Ceil(m.bend()/widest), leftOf(m.entry), leftOf(m.exit)
	for i := 1.0; i < n && f != nil; i++ {
		var wedge facet
		if f, wedge = f.cut(func(p geom.Vec2) float64 { return in(p)*(1-i/n) - out(p)*i/n }); wedge != nil {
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

// A mower works through a hole room by room, from the tee.
type mower struct {
	*green
	wallsAt map[[3]int][]geom.Vec2 // the directions of the walls that end at a place
	mown    map[*hole.Tile]*mowing
}

func millimetres(p geom.Vec3) [3]int {
	return [3]int{int(math.Round(p.X * 1000)), int(math.Round(p.Y * 1000)), int(math.Round(p.Z * 1000))}
}

// mow returns the stripes of every tile.
func (g *green) mow() map[*hole.Tile]*mowing {
	m := mower{g, map[[3]int][]geom.Vec2{}, map[*hole.Tile]*mowing{}}
	for _, loop := range g.walls {
		for _, e := range loop {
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
	type visit struct {
		tile           *hole.Tile
		stripe, before *mowing
	}
	for queue := []visit{{first, &mowing{}, nil}}; len(queue) > 0; queue = queue[1:] {
		tile, stripe, before := queue[0].tile, queue[0].stripe, queue[0].before
		if m.mown[tile] != nil {
			continue
		}
		necks, walls := m.fillRoom(tile, stripe)
		if tile == first {
			stripe.entry = m.firstStripe(tile, necks)
		}
		if len(necks) == 2 && walls <= 2 {
			stripe.fan(necks[0].plan(), necks[1].plan())
		}
		if before != nil && before.length == 0 && stripe.length == 0 && (squareTo(before.entry, stripe.entry) || !m.opensOnLane(tile, stripe.entry)) {
			*stripe = *before
		}
		for _, neck := range necks {
			a, b := neck.ends()
			queue = append(queue, visit{m.across(neck), &mowing{entry: geom.Segment{A: b.Plan(), B: a.Plan()}, start: stripe.uv(a.Lerp(b, 0.5)).U}, stripe})
		}
	}
}

// squareTo reports whether two lines are parallel or at right angles. Stripes look well along a lane too.
func squareTo(s, t geom.Segment) bool {
	const slight = 0.03
	a, b := s.B.Sub(s.A).Unit(), t.B.Sub(t.A).Unit()
	return math.Abs(a.Dot(b)*a.Cross(b)) < slight
}

// opensOnLane reports whether a neck into a tile has a lane ahead of it that is long enough to be
// worth stripes of its own. Turning them in every nook would make a patchwork.
func (m *mower) opensOnLane(tile *hole.Tile, neck geom.Segment) bool {
	const shortest, mostTiles = 1.6, 100 // m; a count
	from := neck.A.Lerp(neck.B, 0.5)
	ahead := geom.Segment{A: from, B: from.Add(neck.B.Sub(neck.A).Unit().Left().Scale(max(shortest, neck.A.Dist(neck.B))))}
	for range mostTiles {
		leaves := crossing(ahead, geom.Plan(tile.Vertices)).to
		if leaves >= 1 {
			return true
		}
		out := tileEdge{tile: tile}
		for i := range tile.Vertices {
			if e, p := (tileEdge{tile, i}), ahead.A.Lerp(ahead.B, leaves); e.plan().Dist(p) < out.plan().Dist(p) {
				out = e
			}
		}
		if tile = m.across(out); tile == nil {
			break
		}
	}
	return false
}

// fan makes the stripes of a room with two necks, one of them its entry, turn if the lane bends gently.
func (m *mowing) fan(one, other geom.Segment) {
	const least, most = 0.002, 1.1 // radians
	middle := func(s geom.Segment) geom.Vec2 { return s.A.Lerp(s.B, 0.5) }
	m.exit = other
	if middle(one).Dist(middle(m.entry)) > middle(other).Dist(middle(m.entry)) {
		m.exit = one
	}
	if bend := m.bend(); least < bend && bend < most {
		m.length = middle(m.entry).Dist(middle(m.exit))
	}
}

// firstStripe returns the edge that the stripes of a room with no entry are parallel to.
func (m *mower) firstStripe(tile *hole.Tile, necks []tileEdge) geom.Segment {
	if len(necks) > 0 {
		return necks[0].plan()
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

// fillRoom gives every tile of a room the same stripes. It returns the room's necks, and how many walls it has.
func (m *mower) fillRoom(first *hole.Tile, stripe *mowing) (necks []tileEdge, walls int) {
	m.mown[first] = stripe
	for queue := []*hole.Tile{first}; len(queue) > 0; queue = queue[1:] {
		for i := range queue[0].Vertices {
			e := tileEdge{queue[0], i}
			switch next := m.across(e); {
			case next == nil:
				walls++
			case m.isNeck(e, next):
				necks = append(necks, e)
			case m.mown[next] == nil:
				m.mown[next], queue = stripe, append(queue, next)
			}
		}
	}
	return necks, walls
}

// isNeck reports whether an edge runs squarely across its lane, from wall to wall.
func (m *mower) isNeck(e tileEdge, next *hole.Tile) bool {
	const askew = 0.45 // the greatest cosine between a neck and a wall at its end
	a, b := e.ends()
	if isDiagonal(e.tile, a.Dist(b)) && isDiagonal(next, a.Dist(b)) {
		return false
	}
	square := func(end geom.Vec3) bool {
		for _, wall := range m.wallsAt[millimetres(end)] {
			if math.Abs(wall.Dot(e.direction())) < askew {
				return true
			}
		}
		return false
	}
	return square(a) && square(b)
}

// isDiagonal reports whether a tile is a triangle with no side longer than a length, as is half of a
// twisted piece of lane when that length is its diagonal.
func isDiagonal(t *hole.Tile, length float64) bool {
	v := t.Vertices
	return len(v) == 3 && max(v[0].Dist(v[1]), v[1].Dist(v[2]), v[2].Dist(v[0])) < length+1e-6
}
