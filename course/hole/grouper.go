package hole

import (
	"slices"

	"github.com/puttscape/puttscape/internal/base/spelling"
)

// A grouper sorts a file's records into holes.
type grouper struct {
	*report
	file    File
	courses []record
	wrapper *record         // the begin_hole of the open hole, if it has one
	records []record        // of the open hole
	tiles   map[int]bool    // their IDs
	seen    map[string]bool // their keywords
	whole   int             // how many records it took to give a tile, a tee and a cup; 0 until then
}

func (g *grouper) add(r record) {
	switch r.keyword {
	case "course":
		g.courses = append(g.courses, r)
	case "begin_hole":
		// A name or a par just above the wrapper belongs inside it.
		if g.wrapper != nil || slices.ContainsFunc(g.records, func(r record) bool { return !isLabel(r) }) {
			g.closeUnended()
		}
		g.wrapper = &r
	case "end_hole":
		if g.wrapper == nil && len(g.records) == 0 {
			g.warn(r.at, 0, "this end_hole ends no hole, and is ignored")
		}
		g.close(len(g.records))
	default:
		if g.wrapper == nil && g.repeats(r) {
			g.close(g.boundary(r))
		}
		g.keep(r)
	}
}

func isLabel(r record) bool { return r.keyword == "name" || r.keyword == "par" }

func (g *grouper) keep(r record) {
	if len(g.records) == 0 {
		g.tiles, g.seen = map[int]bool{}, map[string]bool{}
	}
	g.records, g.seen[r.keyword] = append(g.records, r), true
	if r.isTile() {
		g.tiles[r.id()] = true
	}
	if g.whole == 0 && len(g.tiles) > 0 && g.seen["tee"] && g.seen["cup"] {
		g.whole = len(g.records)
	}
}

// repeats reports whether the open hole has such a record already, so that this one starts another.
func (g *grouper) repeats(r record) bool {
	switch {
	case r.isTile():
		return g.tiles[r.id()]
	case r.keyword == "tee", r.keyword == "cup", isLabel(r) && g.whole > 0:
		return g.seen[r.keyword]
	}
	return false
}

// boundary returns how many of the open records belong to the hole before the one that next starts.
// The new hole may have begun sooner: with tiles that the old one has no use for, or with a name or
// a par after a blank line.
func (g *grouper) boundary(next record) int {
	end := len(g.records)
	if g.whole == 0 {
		return end
	}
	if !isLabel(next) {
		used := usedTiles(g.records, g.whole)
		for i := end - 1; i >= g.whole && g.records[i].isTile() && !used[g.records[i].id()]; i-- {
			end = i
		}
		names := func(r record) bool { return r.id() == next.id() }
		if !next.isTile() && !slices.ContainsFunc(g.records[end:], names) {
			end = len(g.records)
		}
	}
	for i := end - 1; i >= g.whole && isLabel(g.records[i]); i-- {
		if g.records[i].spaced {
			return i
		}
	}
	return end
}

// usedTiles returns the IDs that the first few records lead to, through the tiles of all of them.
func usedTiles(records []record, first int) map[int]bool {
	var queue []number
	links := map[int][]number{}
	for i, r := range records {
		switch {
		case r.broken:
		case r.keyword == "surface":
			queue = append(queue, r.numbers...)
		case r.isTile():
			links[r.id()] = r.numbers[len(r.numbers)-int(r.numbers[1].value):]
			if i < first || r.keyword == "portal" {
				queue = append(queue, r.numbers[0])
			}
		case r.keyword == "tee", r.keyword == "cup":
			queue = append(queue, r.numbers[0])
		}
	}
	used := map[int]bool{}
	for i := 0; i < len(queue); i++ {
		if id := int(queue[i].value); !used[id] {
			used[id], queue = true, append(queue, links[id]...)
		}
	}
	return used
}

// close makes a hole of the first n open records, and leaves the others open.
func (g *grouper) close(n int) {
	if g.wrapper == nil && n == 0 {
		return
	}
	start, records := g.wrapper, g.records
	if start == nil {
		start = &records[0]
	}
	g.hole = len(g.file.Holes) + 1
	if n > 0 {
		g.claim(start.at, records[n-1].end)
	}
	// Once the list of errors is full, there is no use in keeping holes to show them on.
	if h := assemble(g.report, start.at, records[:n]); g.errors.count <= maxFaults {
		g.file.Holes = append(g.file.Holes, h)
	}
	g.hole, g.wrapper, g.records, g.tiles, g.seen, g.whole = 0, nil, nil, nil, nil, 0
	for _, r := range records[n:] {
		g.keep(r)
	}
}

func (g *grouper) closeUnended() {
	if g.wrapper != nil {
		g.warn(g.wrapper.at, 0, "this hole has no end_hole")
	}
	g.close(len(g.records))
}

// finish closes the last hole and compares the count of holes with what the file says of it.
func (g *grouper) finish() {
	g.closeUnended()
	if len(g.file.Holes) == 0 && g.errors.count == 0 {
		g.fail(place{1, 1}, 0, "the file holds no hole; a hole needs a tile, a tee and a cup")
	}
	said, counted := 0, false
	for _, c := range g.courses {
		// A title such as "Course notes" comes before the real record, and gives no count.
		if !counted {
			g.file.Name = c.text
		}
		said, counted = said+c.id(), counted || len(c.numbers) > 0
	}
	if counted && said != len(g.file.Holes) && g.errors.count == 0 {
		g.warn(g.courses[0].at, 0, "the course record says %s, but the file has %d", spelling.Counted(said, "hole"), len(g.file.Holes))
	}
}
