package hole

import (
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// A draft is a hole between its records and its finished form.
type draft struct {
	*report
	start    place
	tiles    []*draftTile
	lastID   int // the highest that any tile has had
	byID     map[int]*draftTile
	unusable map[int]bool      // IDs of tiles that have been reported, and cause no further faults
	refused  []Tile            // those of them that are not among the tiles, but can be shown
	single   map[string]record // the name, par, tee and cup
	surfaces []record
	ledges   []record
	pipes    []record
	moving   int        // how many objects have a movement
	objects  [][]record // each starts with its begin_object
}

// A draftTile is a tile that remembers where in the file it came from.
type draftTile struct {
	id      int
	at      place
	portal  bool
	surface Surface
	target  int
	corners []corner
}

// A corner is a vertex of a tile, with the edge that starts there.
type corner struct {
	geom.Vec3
	neighbour int
	at        place // of the neighbour's ID
	cut       bool  // the edge is part of one that was longer in the file
}

func (t *draftTile) edge(i int) (a, b geom.Vec3) {
	return t.corners[i].Vec3, t.corners[(i+1)%len(t.corners)].Vec3
}

func (t *draftTile) names(id int) bool {
	return slices.ContainsFunc(t.corners, func(c corner) bool { return c.neighbour == id })
}

func (t *draftTile) tile() Tile {
	n := len(t.corners)
	tile := Tile{ID: t.id, Surface: t.surface, Target: t.target, Vertices: make([]geom.Vec3, n), Neighbours: make([]int, n)}
	for i, c := range t.corners {
		tile.Vertices[i], tile.Neighbours[i] = c.Vec3, c.neighbour
	}
	return tile
}

// assemble makes a hole of its records, mending what it can and reporting the rest.
func assemble(r *report, start place, records []record) Hole {
	before := r.errors.count
	d := draft{report: r, start: start, byID: map[int]*draftTile{}, unusable: map[int]bool{}, single: map[string]record{}}
	d.sort(records)
	h := Hole{Name: d.single["name"].text, Par: d.par()}
	if !d.withinLimits() {
		return h
	}
	d.cover()
	d.mendShapes()
	d.mendLinks()
	pieces := d.splitTiles()
	h.Ledges = d.cutAtLedges()
	for _, t := range d.tiles {
		h.Tiles = append(h.Tiles, t.tile())
	}
	// A tile that was refused, or a surface that was, would make its ledges and pipes look wrong too.
	if r.errors.count == before && len(d.unusable) == 0 {
		d.checkLedges(h)
		d.layPipes(h.Tiles, pieces)
	}
	h.Tee, h.TeeTile = d.marker("tee", h.Tiles, pieces)
	h.Cup, h.CupTile = d.marker("cup", h.Tiles, pieces)
	for _, records := range d.objects {
		if o, ok := d.object(records, h); ok {
			h.Objects = append(h.Objects, o)
		}
	}
	h.Tiles = append(h.Tiles, d.refused...)
	if r.errors.count > before || slices.ContainsFunc(records, func(r record) bool { return r.broken }) {
		return h
	}
	h.validate(func(tile int, format string, args ...any) { r.fail(d.placeOf(tile), tile, format, args...) })
	if r.errors.count == before {
		d.judgePlay(h)
	}
	return h
}

// placeOf returns where a tile is in the file, or else where its hole starts.
func (d *draft) placeOf(id int) place {
	if t := d.byID[id]; t != nil {
		return t.at
	}
	return d.start
}

// sort files each record under its kind.
func (d *draft) sort(records []record) {
	inObject := false
	for _, r := range records {
		switch r.keyword {
		case "tile", "portal":
			d.addTile(r)
		case "name", "par", "tee", "cup":
			d.addSingle(r)
		case "surface":
			d.surfaces = append(d.surfaces, r)
		case "ledge":
			d.ledges = appendSound(d.ledges, r)
		case "pipe":
			d.pipes = appendSound(d.pipes, r)
		case "begin_object":
			d.objects, inObject = append(d.objects, []record{r}), true
		default:
			if !inObject {
				d.warn(r.at, 0, "this %s is in no object, and is ignored; put begin_object before it", r.keyword)
				continue
			}
			last := &d.objects[len(d.objects)-1]
			*last, inObject = append(*last, r), r.keyword != "end_object"
		}
	}
}

func appendSound(records []record, r record) []record {
	if r.broken {
		return records
	}
	return append(records, r)
}

func (d *draft) addSingle(r record) {
	first, repeated := d.single[r.keyword]
	sameValue := func(a, b number) bool { return a.value == b.value }
	switch {
	case !repeated:
		d.single[r.keyword] = r
	case isLabel(r) || slices.EqualFunc(first.numbers, r.numbers, sameValue):
		d.warn(r.at, 0, "the hole has a %s already, on line %d, so this one is ignored", r.keyword, first.at.line)
	default:
		d.fail(r.at, 0, "the hole has a %s already, on line %d; keep one", r.keyword, first.at.line)
	}
}

func (d *draft) addTile(r record) {
	id := r.id()
	if d.lastID = max(d.lastID, id); r.broken {
		d.unusable[id] = true
		return
	}
	t := &draftTile{id: id, at: r.at, portal: r.keyword == "portal", surface: Grass}
	n := int(r.numbers[1].value)
	for i, neighbour := range r.numbers[2+3*n:] {
		t.corners = append(t.corners, corner{Vec3: vec3(r.numbers[2+3*i:]), neighbour: int(neighbour.value), at: neighbour.at})
	}
	same := func(a, b corner) bool { return a.Vec3 == b.Vec3 && a.neighbour == b.neighbour }
	switch first := d.byID[id]; {
	case id < 1:
		d.fail(r.numbers[0].at, 0, "a tile's id is 1 or more, not %d, since 0 stands for a wall", id)
		d.unusable[id] = true
	case first == nil:
		d.tiles, d.byID[id] = append(d.tiles, t), t
	case slices.EqualFunc(first.corners, t.corners, same):
		d.warn(r.at, id, "tile %d repeats line %d, and is ignored", id, first.at.line)
	default:
		d.fail(r.at, id, "the hole has a tile %d already, on line %d; give this one another id", id, first.at.line)
	}
}

func (d *draft) par() int {
	r, given := d.single["par"]
	switch {
	case !given || r.broken:
		return 0
	case r.id() < 1 || r.id() > maxPar:
		d.warn(r.at, 0, "a par is from 1 to %d, so par %d is ignored", maxPar, r.id())
		return 0
	}
	return r.id()
}

// withinLimits reports whether the hole is small enough to work on.
func (d *draft) withinLimits() bool {
	var box box
	for _, t := range d.tiles {
		for _, c := range t.corners {
			box.add(c.Vec3)
		}
		if box.across() > maxAcross {
			d.fail(t.at, t.id, "with tile %d the hole is %.6g m across, past the limit of %d m; lengths are in metres", t.id, box.across(), maxAcross)
			return false
		}
	}
	switch {
	case len(d.tiles) > maxTiles:
		d.fail(d.tiles[maxTiles].at, 0, "the hole has %d tiles, past the limit of %d", len(d.tiles), maxTiles)
	case len(d.objects) > maxObjects:
		d.fail(d.objects[maxObjects][0].at, 0, "the hole has %d objects, past the limit of %d", len(d.objects), maxObjects)
	case len(d.ledges) > maxLedges:
		d.fail(d.ledges[maxLedges].at, 0, "the hole has %d ledges, past the limit of %d", len(d.ledges), maxLedges)
	case len(d.tiles) == 0 && len(d.unusable) == 0:
		d.fail(d.start, 0, "the hole that starts here has no tile")
	default:
		return true
	}
	return false
}

// cover pairs up the portals, then applies the surface records.
func (d *draft) cover() {
	var open *draftTile
	for _, t := range d.tiles {
		switch {
		case !t.portal:
		case open == nil:
			open = t
		default:
			open.surface, open.target, t.surface, t.target = Transporter, t.id, Transporter, open.id
			open = nil
		}
	}
	if open != nil && len(d.unusable) == 0 {
		d.warn(open.at, open.id, "portal %d has no partner, and is read as a tile", open.id)
	}
	lines := map[int]int{}
	for _, r := range d.surfaces {
		if r.broken || !d.allExist(r.numbers) {
			continue
		}
		t, target := d.byID[r.id()], 0
		if len(r.numbers) > 1 {
			target = int(r.numbers[1].value)
		}
		switch line, repeated := lines[t.id]; {
		case target == t.id:
			d.fail(r.numbers[1].at, t.id, "transporter %d leads to itself; name another tile", t.id)
		case repeated && (t.surface != Surface(r.text) || t.target != target):
			d.fail(r.at, t.id, "tile %d has another surface on line %d; keep one", t.id, line)
		default:
			t.surface, t.target, lines[t.id] = Surface(r.text), target, r.at.line
		}
	}
}

// allExist reports whether each number of a surface record is the ID of a usable tile.
func (d *draft) allExist(ids []number) bool {
	for _, n := range ids {
		if id := int(n.value); d.byID[id] == nil {
			if !d.unusable[id] {
				d.fail(n.at, 0, "the surface names tile %d, which the hole doesn't have", id)
			}
			return false
		}
	}
	return true
}
